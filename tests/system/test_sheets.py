"""--sheet: the HTML is parsed, and compared with what the commands print."""
import collections
import itertools
import os
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

from client_test import WORDS, ClientTest, ServedTest, column, rows
from harness import BUILD

TAGS = set("html head meta title style body section div figure svg rect path circle text "
           "h1 h2 h3 p ul li b span small hr".split())


class Parser(HTMLParser):
    """Builds a tree, and fails on an element that a sheet should not have or that is left open."""

    def __init__(self):
        super().__init__()
        self.builder = ElementTree.TreeBuilder()
        self.open = []

    def handle_starttag(self, tag, attributes):
        assert tag in TAGS, tag
        self.builder.start(tag, dict(attributes))
        self.open.append(tag)
        if tag in ("meta", "hr"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, tag
        self.builder.end(tag)

    def handle_data(self, data):
        if self.open:
            self.builder.data(data)


def text_of(element):
    return "".join(element.itertext())


def tiles_of(section):
    """The labels that are drawn, by row and column."""
    return {(int(text.get("y")) // 100, int(text.get("x")) // 100): text.text
            for text in section.iter("text")
            if text.get("font-weight") and not text.get("fill")}


def tiles_in(board):
    return {(y, x): tile.strip("()").split(":")[0].capitalize()
            for y, row in enumerate(board.split("/"))
            for x, tile in enumerate(re.findall(r"\(.*?\)|.", row)) if tile != "."}


def counts_of(page):
    items = page.findall("ul[@class='counts']/li")
    return {int(length): int(count)
            for count, length in (re.findall(r"\d+", text_of(item)) for item in items)}


def answers_of(answer, kind="common"):
    """Each word with its score, in code-point order."""
    found = []
    for label, *items in answer.findall(f"div[@class='{kind}']/ul"):
        alike = re.search(r"(\d+) point", label.text)
        found += [[item.findtext("span"),
                   alike[1] if alike else re.match(r"\d+", item.findtext("small"))[0]]
                  for item in items]
    return sorted(found)


def paths_of(answer, columns):
    """Each word with its cells, followed from its first along the arrows or the stroke."""
    steps = dict(zip("↖↑↗←·→↙↓↘", itertools.product((-1, 0, 1), repeat=2)))
    paths = {}
    for item in answer.findall("ul[@class='paths']/li"):
        cells = paths[item.findtext("b")] = []
        for step in item.findtext("small").split():
            if named := re.fullmatch(r"r(\d+)c(\d+)", step):
                cells.append((int(named[1]) - 1) * columns + int(named[2]) - 1)
            else:
                cells.append(cells[-1] + steps[step][0] * columns + steps[step][1])
    for item in answer.findall("ul[@class='copies']/li"):
        strokes = "".join(stroke.get("d") for stroke in item.iter("path"))
        points = (int(y) // 100 * columns + int(x) // 100
                  for x, y in re.findall(r"(\d+) (\d+)", strokes))
        paths[item.findtext("b")] = [cell for cell, _ in itertools.groupby(points)]
    return paths


class SheetTest(ClientTest):
    def sheet(self, *arguments, **options):
        """What the command prints, and each puzzle's page with its answer."""
        path = self.file("sheet.html", "")
        printed = self.output(*arguments, "--sheet", path, **options)
        parser = Parser()
        parser.feed(path.read_text(encoding="utf-8"))
        self.assertEqual(parser.open, [])
        root = parser.builder.close()
        self.assertNotRegex(root.findtext("head/style"), r"url\(|@import")
        self.assertFalse([name for element in root.iter() for name in element.attrib
                          if re.search("src|href|^on", name)])
        sections = root.findall("body/section")
        pages, answers = sections[:len(sections) // 2], sections[len(sections) // 2:]
        self.assertEqual([section.get("class").split()[0] for section in sections],
                         ["puzzle"] * len(pages) + ["answer"] * len(pages))
        return printed, list(zip(pages, answers))

    def check_puzzle(self, puzzle, board, common, bonus=()):
        """`common` and `bonus` are rows of solve's tsv."""
        page, answer = puzzle
        self.assertEqual((tiles_of(page), tiles_of(answer.find("figure"))), (tiles_in(board),) * 2)
        self.assertEqual(counts_of(page), collections.Counter(len(row[0]) for row in common))
        self.assertEqual(re.findall(r"\d+", page.findtext("h2")),
                         [str(len(common)), str(sum(int(row[1]) for row in common))])
        self.assertEqual(answers_of(answer), sorted(row[:2] for row in common))
        self.assertEqual(answers_of(answer, "bonus"), sorted(row[:2] for row in bonus))


class Solving(SheetTest, ServedTest):
    def test_a_sheet_has_the_board_and_words_of_solve_and_leaves_its_output_alone(self):
        for board, options in [
            ("te/as", ""), ("(qu)i/te", ""), ("xx/xx", ""), ("c.s/ate", "--min-length=2"),
            ("(t:tl)e/(a:dw)s", "--rules=ruzzle"), ("t?/as", "--swaps=1"),
            ("te/as", "--ban-words=tea --extra-words=ate"), ("tea/cas", "--through=3"),
            ("(se)a/t.", "--format=json"), ("teas/", "--wrap --format=text"),
        ]:
            with self.subTest(board=board, options=options):
                command = ["solve", board, *options.split()]
                printed, [puzzle] = self.sheet(*command)
                self.assertEqual(printed, self.output(*command))
                self.check_puzzle(puzzle, board, rows(self.output(*command, "--format=tsv")))
                self.assertNotRegex(text_of(puzzle[0]), r"\b(tea|seat|quit|cat)\b")

    def test_it_has_every_word_whatever_is_shown(self):
        for options in ["--top=1", "--top=1 --sort=alphabet", "--show=sea", "--heat --svg=h.svg"]:
            with self.subTest(options):
                _, [puzzle] = self.sheet("solve", "te/as", *options.split())
                self.check_puzzle(puzzle, "te/as", rows(self.output("solve", "te/as")))

    def test_each_board_of_a_batch_is_a_puzzle(self):
        boards = ["te/as", "cats/", "beef/"]
        self.file("boards", "\n\n".join(boards) + "\n")
        for options in [["-f", "boards"], ["--batch"]]:
            _, puzzles = self.sheet("solve", *options, stdin="\n\n".join(boards))
            self.assertEqual(
                [(page.findtext("h1"), answer.findtext("h2")) for page, answer in puzzles],
                [(f"Puzzle {number}",) * 2 for number in (1, 2, 3)])
            for puzzle, board in zip(puzzles, boards):
                self.check_puzzle(puzzle, board, rows(self.output("solve", board)))

    def test_a_shape_is_drawn_with_its_gaps(self):
        _, [(page, _)] = self.sheet("solve", "teasc", "--shape", ".x./xxx/.x.")
        self.assertEqual(tiles_of(page), tiles_in(".t./eas/.c."))
        self.assertEqual(len(list(page.iter("rect"))), 5)

    def test_the_rules_that_matter_are_stated(self):
        plain = text_of(self.sheet("solve", "tea/sea/cat")[1][0][0])
        self.assertIn("at least 3 letters. Points: 1 from 3 letters, 2 from 5, 3 from 6,", plain)
        for board, options, sentence in [
            ("te/as", "--adjacency=rook", "not diagonally"), ("te/as", "--wrap", "Opposite edges"),
            ("te/as", "--reuse=revisit", "come back to a tile"), ("te/as", "--swaps=2", "2 tiles"),
            ("te/as", "--max-length=5", "3 to 5 letters"), ("t?/as", "", "? is any one letter"),
            ("tea/sea", "--min-length=4 --points=3:1+1", "2 from 4 letters and 1 more"),
            ("teas/seat", "--rules=wordament", "1.5 from 5 letters, 2 from 6, 2.5 from 8"),
            ("tea/sea", "--rules=spellcast", "j x = 7; q z = 8. Last, add 10 from 6 letters"),
            ("(t:dl)e/as", "", "DL doubles"), ("(t:tw)e/as", "", "TW triples"),
            ("(t:7)e/as", "", "its value"), ("(t|s)e/as", "", "one of its choices"),
            ("(te-)e/as", "", "only start a word"), ("qi/te", "", "used together"),
            ("tea/cas", "--through=5", "row 2, column 3"), ("te/a.", "", "crosses a gap"),
        ]:
            with self.subTest(sentence):
                _, [(page, _)] = self.sheet("solve", board, *options.split())
                self.assertIn(sentence, text_of(page))
                self.assertNotIn(sentence, plain)

    def test_the_rules_stop_at_the_longest_word_that_the_board_could_hold(self):
        for board, options, ending in [
            ("te/as", "", "Points: 1 from 3 letters."),
            ("t(a|ea)/(-s)q", "", "2 from 5, 3 from 6."), ("tea/s.t", "", "2 from 5."),
            ("te/as", "--reuse=revisit", "11 from 8."),
            ("tea/sea", "--max-length=5", "2 from 5."),
            ("te/as", "--rules=spellcast", "q z = 8."),
            ("tea/sea", "--rules=wordblitz",
             "Last, add 3 from 2 letters, 4 from 3, 6 from 4, 9 from 5, 11 from 6."),
            ("teas/seat", "--rules=wordblitz", "11 from 6 and 3 more for each further letter."),
        ]:
            with self.subTest(board=board, options=options):
                _, [(page, _)] = self.sheet("solve", board, *options.split())
                rules = page.findtext(".//p[@class='rules']").strip()
                self.assertEqual(rules[-len(ending):], ending)

    def test_the_given_words_have_all_their_spellings(self):
        _, [(page, _)] = self.sheet("fit", "côte", "côté", "--words=en.txt", "--fold-accents")
        self.assertEqual([item.text for item in page.findall("ul[@class='given']/li")],
                         ["côte/côté"])

    def test_an_answer_says_what_a_swapped_tile_stands_for(self):
        _, [(_, answer)] = self.sheet("solve", "be/.x/.f", "--swaps=1", "--min-length=4")
        self.assertIn("beef (r2c2=e)", text_of(answer))


class Languages(SheetTest):
    def test_any_script_is_drawn(self):
        for board, words in [("של/םו", "שלום לום"), ("日本/語人", "日本語 日本人"), ("ёж/ик", "ёжик")]:
            with self.subTest(board):
                command = ["--words", self.words(words), "solve", board]
                printed, [puzzle] = self.sheet(*command)
                self.assertCountEqual(column(printed), words.split())
                self.check_puzzle(puzzle, board, rows(printed))

    def test_lengths_are_those_that_the_rules_count(self):
        _, [(page, answer)] = self.sheet("--words", self.words("bär bar rabe"),
                                         "--fold-letters=ä:ae", "solve", "ba/re")
        self.assertEqual(counts_of(page), {3: 1, 4: 2})
        self.assertRegex(text_of(answer), r"4 letters, 1 point\s+bär\s+rabe\s+3 letters")


class Tiers(SheetTest):
    def test_bonus_words_are_those_that_max_tier_hides_or_else_all_after_the_first_tier(self):
        lists = ["--words", self.words(WORDS), "--tier", self.words("tea sea", "first"),
                 "--tier", self.words("set", "second")]
        every = rows(self.output(*lists, "solve", "te/as"))
        for command, (last, bound) in itertools.product(
            ["solve te/as", "roll --fixed te/a* --contains sea --seed 1"],
            [(1, []), (1, ["--max-tier=1"]), (2, ["--max-tier=2"]), (3, ["--max-tier=9"])]
        ):
            with self.subTest(command=command, bound=bound):
                _, [puzzle] = self.sheet(*lists, *command.split(), *bound)
                bonus = [row for row in every if int(row[3]) > last]
                self.assertEqual(len(bonus), [3, 2, 0][last - 1])
                common = [row for row in every if row not in bonus]
                self.check_puzzle(puzzle, "te/as", common, bonus)


class Dealing(SheetTest, ServedTest):
    def test_each_rolled_board_is_a_puzzle(self):
        for options in ["--count=7", "--shape=donut", "--fixed=(*:dw)*/#(qu)/**"]:
            with self.subTest(options):
                command = ["roll", "--seed=1", "--min-words=1", options]
                printed, puzzles = self.sheet(*command)
                self.assertEqual(printed, self.output(*command, "--clean"))
                for puzzle, board in zip(puzzles, column(printed), strict=True):
                    self.check_puzzle(puzzle, board, rows(self.output("solve", board)))

    def test_a_seed_stays_text(self):
        for seed, shown in [("<script>a&amp;b</h1>", None), (b"a\xff\x01", r"a\xff\x01")]:
            _, [(page, _)] = self.sheet("roll", "--seed", seed)
            self.assertEqual(page.findtext("h1/small/span"), shown or seed)


class Fitting(SheetTest, ServedTest):
    def test_the_given_words_are_listed_and_the_answers_are_their_paths(self):
        words = ["zebra", "bear", "brazen"]
        for options in [["--count=2"], ["--wrap", "--size=2x3"]]:
            command = ["fit", *words, "--seed=1", *options]
            _, puzzles = self.sheet(*command)
            for (page, answer), made in zip(puzzles, self.objects(*command), strict=True):
                self.assertEqual(tiles_of(page), tiles_in(made["board"]))
                self.assertEqual([item.text for item in page.findall("ul/li")], words)
                self.assertEqual(paths_of(answer, made["columns"]),
                                 {one["word"]: one["path"] for one in made["placements"]})

    def test_a_cover_gives_only_the_lengths_and_its_answer_draws_every_word(self):
        words = ["planet", "moon", "comet", "orbit"]
        command = ["fit", *words, "--cover", "--span=planet", "--size=5x4", "--seed=1"]
        _, [(page, answer)] = self.sheet(*command)
        [made] = self.objects(*command)
        self.assertEqual(counts_of(page), {4: 1, 5: 2, 6: 1})
        self.assertIn("two opposite sides", text_of(page))
        self.assertNotRegex(text_of(page), "|".join(words))
        self.assertEqual([len(list(part.iter("path"))) for part in (page, answer)], [0, 20 - 4])
        self.assertEqual(paths_of(answer, 4),
                         {one["word"]: one["path"] for one in made["placements"]})


class Failures(ServedTest):
    def fails(self, status, pattern, *arguments, **options):
        """The sheet of an earlier run stays as it was, and no other file appears."""
        old = self.file("sheet.html", "older")
        before = set(os.listdir(self.directory))
        result = self.ctl(*arguments, "--sheet", old.name, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertRegex(result.stderr, pattern)
        self.assertEqual((old.read_text(), set(os.listdir(self.directory))), ("older", before))

    def test_a_run_that_fails_writes_no_sheet(self):
        self.fails(2, "sheet.html is not written", "solve", "--batch", stdin="te/as\nabc/d\ncat/")
        self.fails(2, "no board", "solve", "--batch")
        self.fails(1, "not on the board", "solve", "te/as", "--show=cat")
        self.fails(1, "min_words", "roll", "--min-words=99", "--tries=9")
        self.fails(1, "cannot fit", "fit", "abcde", "--size=2x2")
        self.fails(2, "is not for", "best", "te/as")

    def test_what_is_past_a_limit_is_refused_before_it_is_solved(self):
        self.fails(4, "at most 30 rows", "solve", "/".join(["a" * 31] * 31))
        self.fails(4, "at most 30 rows", "roll", "--size=31x2")
        self.fails(4, "at most 1000 boards", "roll", "--count=1001")
        self.assertEqual((self.requests("solve"), self.requests("roll")), (0, 0))
        self.fails(4, "at most 30 rows", "solve", "a" * 31 + "/")
        self.fails(4, ":1001: .*at most 1000 boards", "solve", "--batch", stdin="cat/\n" * 1001)
        self.output("solve", "/".join(["a" * 30] * 30), "--sheet=sheet.html")
        self.output("solve", "--batch", "--sheet=sheet.html", stdin="cat/\n" * 1000)

    def test_too_many_words_are_refused(self):
        words = " ".join(map("".join, itertools.product("abcdefghij", repeat=4)))
        self.serve(words=words)
        self.fails(4, "at most 500000 words", "solve", "--batch", "--top=1", stdin="??/??\n" * 51)

    def test_a_file_that_cannot_be_written_whole_is_left_as_it_was(self):
        old = self.file("sheet.html", "older")
        result = self.run_program(
            "sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$0" solve te/as --sheet sheet.html',
            BUILD / "bogglectl")
        self.assertEqual((result.returncode, old.read_text()), (2, "older"))
        self.assertIn("sheet.html: cannot write", result.stderr)
        self.assertEqual(list(self.directory.glob("sheet*")), [old])

    def test_a_sheet_replaces_an_older_one_through_a_link_and_keeps_its_permissions(self):
        old = self.file("old.html", "older")
        old.chmod(0o600)
        os.symlink(old.name, self.directory / "link")
        self.output("solve", "te/as", "--sheet=link")
        self.assertEqual((old.read_text()[-8:], old.stat().st_mode & 0o777), ("</html>\n", 0o600))

    def test_no_output_replaces_an_input_by_any_name(self):
        self.file("rules.yaml", "dice: beside.txt\n")
        for name, contents, commands in [
            ("w", "tea\n", ["solve te/as --words w", "solve te/as --ban w", "roll --avoid w",
                            "roll --words en.txt --tier w", "roll --words en.txt --tier w:1",
                            "fit -f w", "fit --file w.soft"]),
            ("b", "te/as\n", ["solve -f b"]),
            ("r.yaml", "min_length: 4\n", ["solve te/as --rules r.yaml"]),
            ("dice.txt", "ab\ncd\nef\ngh\n", ["roll --dice dice.txt"]),
            ("beside.txt", "ab\ncd\nef\ngh\n", ["roll --rules rules.yaml"]),
        ]:
            path = self.file(name, contents)
            os.symlink(name, f"{path}.soft")
            os.link(path, f"{path}.hard")
            for command, flag, output in itertools.product(commands, ["--sheet", "--svg"],
                                                           [path, f"{name}.soft", f"{name}.hard"]):
                with self.subTest(command=command, flag=flag, output=output):
                    self.refused(f"{flag} would overwrite", *command.split(), flag, output)
                    self.assertEqual(path.read_text(), contents)

    def test_a_sheet_takes_the_place_of_no_other_stream_or_output(self):
        self.refused("takes a file", "solve", "te/as", "--sheet", "-")
        self.refused("same file", "solve", "te/as", "--sheet", "new", "--svg", "./new")
        for redirection, pattern in [("< b", "standard input"), ("te/as >> b", "standard output")]:
            path = self.file("b", "te/as\n")
            result = self.run_program("sh", "-c", f'"$0" solve --sheet b {redirection}',
                                      BUILD / "bogglectl")
            self.assertEqual((result.returncode, path.read_text()), (2, "te/as\n"))
            self.assertIn(pattern, result.stderr)


class Clean(SheetTest):
    def answers(self, *arguments):
        _, puzzles = self.sheet(*arguments)
        return [(sum(counts_of(page).values()), [word for word, _ in answers_of(answer)])
                for page, answer in puzzles]

    def test_a_given_board_has_no_crude_word_in_its_answers_or_counts(self):
        self.serve(words="shit this hit")
        self.assertEqual(self.answers("solve", "sh/it"), [(2, ["hit", "this"])])
        self.assertEqual(self.answers("solve", "sh/it", "--clean=no"),
                         [(3, ["hit", "shit", "this"])])

    def test_rolled_boards_spell_none_unless_asked(self):
        self.serve(words="shit this hit")
        roll = ["roll", "--size=3x3", "--seed=1", "--count=40"]
        for switch, has_any in [([], False), (["--clean=no"], True)]:
            printed, _ = self.sheet(*roll, *switch)
            words = self.reference("\n".join(column(printed)))
            self.assertEqual("shit" in words, has_any)
        self.assertIn("shit", self.answers("roll", "--size=2x2", "--contains=SHIT")[0][1])
