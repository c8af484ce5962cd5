"""Word searches through the client: solving one, entries as they are written, and its sheet."""
import math
import random
import re
from xml.etree import ElementTree

from client_test import ServedTest, column, rows
from test_sheets import SheetTest, text_of, tiles_in, tiles_of

STEPS = dict(zip("n ne e se s sw w nw".split(),
                 [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]))
GRID = ["CATH", "OEIE", "WLLS", "OAES"]


def scan(grid, word, directions):
    """Every path of the word, by looking from each cell in each direction."""
    height, width = len(grid), len(grid[0])
    lines = ([(row + i * down, column + i * right) for i in range(len(word))]
             for row in range(height) for column in range(width)
             for down, right in map(STEPS.get, directions))
    return {",".join(str(y * width + x) for y, x in line) for line in lines
            if all(0 <= y < height and 0 <= x < width and grid[y][x] == letter
                   for (y, x), letter in zip(line, word))}


def ringed(figure, columns):
    """The first and last cell of each ring."""
    ends = []
    for ring in figure.iter():
        if ring.get("class") == "ring":
            x, y, angle = map(int, re.findall(r"\d+", ring.get("transform")))
            length = int(ring.get("width")) - int(ring.get("height"))
            far = (x + length * math.cos(math.radians(angle)),
                   y + length * math.sin(math.radians(angle)))
            ends.append([int(y // 100 * columns + x // 100) for x, y in [(x, y), far]])
    return ends


class Solving(ServedTest):
    def test_every_command_agrees_with_a_plain_scan(self):
        chance = random.Random(21)
        words = sorted({"".join(chance.choices("abc", k=chance.randint(3, 5))) for _ in range(30)})
        self.serve(words=" ".join(words))
        for _ in range(12):
            width = chance.randint(2, 7)
            grid = ["".join(chance.choices("aabbcc.", k=width))
                    for _ in range(chance.randint(3, 6))]
            directions = chance.sample(list(STEPS), chance.randint(1, 8))
            board = ["/".join(grid), "--directions", ",".join(directions)]
            paths = {word: found for word in words if (found := scan(grid, word, directions))}
            with self.subTest(board):
                self.assertEqual({(word, path) for word, _, path in
                                  rows(self.output("solve", *board, "--all-paths"))},
                                 {(word, path) for word in paths for path in paths[word]})
                self.assertEqual(column(self.output("score", *board), 1), [str(len(paths))])
                for word, answer, path in rows(self.ctl("find", *board, *words).stdout):
                    self.assertIn(path, paths.get(word, {""}))
                verdicts = self.output("check", *board, self.words(" ".join(words), "ann"))
                self.assertEqual([row[1] for row in rows(verdicts) if row[2] == "ok"],
                                 list(paths))

    def test_a_path_that_turns_is_bad(self):
        self.assertEqual(column(self.output("trace", "te/as", "0,1,2", "--rules=wordsearch",
                                            status=1), 1), ["bad-path"])

    def test_what_cannot_serve_the_rule_refuses_it_by_name(self):
        for command in ["optimize", "prove --size=2x2", "cover te/as", "solve te/as --swaps=1",
                        "solve te/as --reuse=revisit", "solve te/as --directions=up",
                        "solve te/as --directions=ne --adjacency=rook"]:
            with self.subTest(command):
                self.refused("directions", "--rules=wordsearch", *command.split())

    def test_a_rules_file_may_list_directions(self):
        rules = self.file("r.yaml", "extends: wordsearch\ndirections: [S, e]\n")
        self.assertIn("directions\te,s\n", self.output("rules", rules, "--format=tsv"))

    def test_a_list_is_picked_out_on_a_grid_however_that_was_saved(self):
        words = self.file("list.txt", "Cat\nCow\nHe's\nsea lion\n")
        for separator in ["", " ", "\t", ",", ";"]:
            with self.subTest(separator):
                grid = self.file("grid", "".join(separator.join(row) + "\r\n" for row in GRID))
                self.assertEqual(
                    self.output("find", "--rules=wordsearch", "-f", grid, "--list", words,
                                "--format=text", "--svg=found.svg", status=1),
                    "     1  2  3  4\n"
                    "  1  C  A  T  H\n"
                    "  2  O  ·  ·  E\n"
                    "  3  W  ·  ·  S\n"
                    "  4  ·  ·  ·  ·\n\n"
                    "  Cat   r1c1 →\n  Cow   r1c1 ↓\n  He's  r1c4 ↓\n\n"
                    "Not found: sea lion\nLeft over: EILLOAES\n")
        self.assertEqual(ringed(ElementTree.parse(self.directory / "found.svg"), 4),
                         [[0, 2], [0, 8], [3, 11]])

    def test_a_word_is_found_apart_from_those_that_spell_it_too(self):
        for board, words, paths in [
                ("rainbow/xxxxxxx/xniarxx", "rain rainbow", ["18,17,16,15", "0,1,2,3,4,5,6"]),
                ("rainbow/", "rainbow rain", ["0,1,2,3,4,5,6", "0,1,2,3"]),
                ("stop/xxxx/pots", "stop pots", ["11,10,9,8", "3,2,1,0"])]:
            found = self.output("find", "--rules=wordsearch", board, *words.split())
            self.assertEqual(column(found, 2), paths)

    def test_an_argument_may_be_a_phrase(self):
        self.assertEqual(self.output("find", "--rules=wordsearch", "icecream/", "Ice cream"),
                         "icecream\tyes\t0,1,2,3,4,5,6,7\n")


class Sheets(SheetTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_entries_are_placed_by_their_letters_and_shown_as_given(self):
        entries = ["ice cream", "don't", "Wednesday", "X-ray"]
        for given in [entries, ["-f", self.file("list.txt", "\n".join(entries))]]:
            printed, [(page, answer)] = self.sheet("fit", *given, "--seed=1", "--format=text")
            self.assertEqual([item.text for item in page.findall("ul[@class='given']/li")], entries)
            self.assertEqual([name.text for name in answer.iter("b")], entries)
            for entry in entries:
                self.assertRegex(printed, f"\n  {entry} +r")
            [made] = self.objects("fit", *given, "--seed=1")
            self.assertEqual([(each["word"], each["entry"]) for each in made["placements"]],
                             list(zip(["icecream", "dont", "wednesday", "xray"], entries)))

    def test_entries_with_the_same_letters_are_all_shown(self):
        entries = ["its", "it's", "its", "Polish", "polish"]
        _, [(page, _)] = self.sheet("fit", *entries, "--seed=1")
        self.assertEqual([item.text for item in page.findall("ul[@class='given']/li")],
                         ["its/it's", "Polish/polish"])
        self.assertIn("\"its\" also stands for \"it's\"", self.ctl("fit", *entries).stderr)

    def test_a_long_list_gets_a_board_that_a_sheet_holds(self):
        chance = random.Random(1)
        words = ["".join(chance.choices("bdghlmnrvw", k=8)) for _ in range(70)]
        _, [(page, _)] = self.sheet("fit", "--rules=wordsearch", *words, "--seed=1")
        self.assertEqual(len(page.findall("ul[@class='given long']/li")), 70)
        self.assertEqual(len(tiles_of(page)), 30 * 30)

    def test_a_board_that_comes_twice_gets_a_warning(self):
        command = ["fit", "tea", "--size=1x3", "--seed=1", "--sheet=s.html"]
        self.assertRegex(self.ctl(*command, "--count=9").stderr, r"\A.*puzzle \d has.*\n\Z")
        self.assertEqual(self.ctl(*command).stderr, "")

    def test_few_enough_answers_are_each_drawn(self):
        _, [(_, answer)] = self.sheet("solve", "te/as")
        self.assertEqual([(copy.findtext("b"), len(tiles_of(copy)))
                          for copy in answer.findall("ul[@class='copies small']/li")],
                         [("seat", 4), ("teas", 4), ("sea", 4), ("set", 4), ("tea", 4)])

    def test_a_title_heads_each_page_as_text_above_a_line_for_a_name(self):
        title = "<b>Week 3</b> & more"
        _, puzzles = self.sheet("roll", "--count=2", "--title", title)
        for number, (page, _) in enumerate(puzzles, 1):
            self.assertEqual(text_of(page.find("h1")), f"{title} Puzzle {number}")
            self.assertEqual(page.findtext("p[@class='name']"), "Name ")
        self.refused("--title goes with --sheet", "roll", "--title", title)

    def test_a_word_search_says_its_directions_and_rings_each_answer(self):
        command = ["fit", "otter", "heron", "newt", "toad", "--directions=e,s", "--count=3",
                   "--seed=1"]
        _, puzzles = self.sheet(*command)
        for made, (page, answer) in zip(self.objects(*command), puzzles, strict=True):
            self.assertEqual(tiles_of(page), tiles_in(made["board"]))
            self.assertIn("straight line, from left to right or from top to bottom.",
                          page.findtext("p[@class='rules']"))
            self.assertEqual(ringed(page, made["columns"]), [])
            self.assertEqual(ringed(answer, made["columns"]),
                             [[each["path"][0], each["path"][-1]] for each in made["placements"]])
