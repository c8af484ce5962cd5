"""Boards that spell no slur or crude word, as the reference solver judges."""
import random
import re

from client_test import ClientTest, column, rows
from harness import BUILD

LISTED = BUILD / "data/offensive.txt"
# None of these holds a listed word, forwards or backwards.
SCHOOL = """after animal answer apple autumn basket because before bridge brother castle children
    circle clock cloud country dinner early earth family father field flower forest friend garden
    great happy history horse house island kitchen letter light listen market minute money month
    mother mountain music number ocean orange paper pencil people picture planet pupil question
    quiet rabbit river school science season second shirt sister south spring square station story
    street student summer table teacher thing think this today train travel water winter""".split()
PRESETS = """classic big super-big boj9202 algospot ruzzle spellcast wordament wordhunt wordblitz
    boggle-party squaredle leetcode""".split()


def tiles(board):
    return re.findall(r"\(.*?\)|[^/]", board)


def paths_of(word, board):
    """Every path of a word on a board of single letters, under the classic rules."""
    cells, width = tiles(board), len(tiles(board.split("/")[0]))
    paths = [[cell] for cell, tile in enumerate(cells) if tile == word[0]]
    for letter in word[1:]:
        paths = [path + [cell] for path in paths for cell, tile in enumerate(cells)
                 if tile == letter and cell not in path
                 and abs(cell // width - path[-1] // width) <= 1
                 and abs(cell % width - path[-1] % width) <= 1]
    return paths


class CleanTest(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve(words=" ".join(SCHOOL) + " class title")

    def boards(self, *arguments):
        return column(self.output(*arguments, "--seed=1"))

    def offences(self, boards, *options):
        """The listed words that any of the boards spells."""
        text = self.reference("\n".join(boards), "--solve", "min_length=1", *options, words=LISTED)
        return set(column(text)) - {""}

    def expect_on_own_cells(self, answer):
        for word in self.offences([answer["board"]]):
            hosts = [set(place["path"]) for place in answer["placements"]
                     if word in place["word"] or word in place["word"][::-1]]
            for path in paths_of(word, answer["board"]):
                self.assertTrue(any(set(path) <= cells for cells in hosts), answer)


class Fit(CleanTest):
    def test_school_words_make_clean_boards_unless_that_is_turned_off(self):
        words = random.Random(1).sample(SCHOOL, 14)
        boards = self.boards("fit", *words, "--size=8", "--count=25")
        self.assertEqual((len(set(boards)), self.offences(boards)), (25, set()))
        self.assertEqual(self.offences(self.boards("fit", *words)), set())
        self.assertTrue(self.offences(self.boards("fit", *words, "--size=8", "--clean=no")))

    def test_large_boards_and_covers_are_clean(self):
        for count, option in (len(SCHOOL), "--size=30"), (7, "--cover"), (12, "--cover"):
            with self.subTest(count):
                words = random.Random(count).sample(SCHOOL, count)
                self.assertEqual(self.offences(self.boards("fit", *words, option)), set())

    def test_a_part_of_a_given_word_stands_only_on_its_cells(self):
        for arguments, parts in [("class grass pass title", {"ass", "tit"}),
                                 ("class grass pass title --size=12", {"ass", "tit"}),
                                 ("class grass title night --cover", {"ass", "tit", "nig"}),
                                 ("message sister --size=4", {"ass"}),
                                 ("pass --size=2", {"ass"}), ("damn dams", {"damn"})]:
            with self.subTest(arguments):
                answers = self.objects("fit", "--seed=1", "--count=10", *arguments.split())
                self.assertEqual(self.offences([answer["board"] for answer in answers]), parts)
                for answer in answers:
                    self.expect_on_own_cells(answer)

    def test_the_message_names_clean_and_not_the_word(self):
        for command in ["fit", "this", "--steps=1000"], ["roll", "--contains=this", "--clean"]:
            with self.subTest(command):
                result = self.ctl(*command, "--size=2")
                self.assertEqual(result.returncode, 1)
                self.assertIn("clean=false (--clean=no)", result.stderr)
                self.assertNotIn("shit", result.stderr)
                self.output(*command, "--size=2", "--clean=no")

    def test_clean_is_not_blamed_where_it_was_no_obstacle(self):
        result = self.ctl("fit", "abc", "ca", "--size=1x3", "--steps=999")
        self.assertRegex(result.stderr, "steps: .* a larger size$")


class Roll(CleanTest):
    def test_it_is_clean_only_on_request(self):
        for options in ["--dice=new4 --count=200", "--count=200", "--size=30 --count=3",
                        "--dice=superbig6 --count=50", "--dice=big5 --shape=donut --count=50",
                        "--min-words=3 --count=10", "--size=3x3 --wrap --count=50"]:
            with self.subTest(options):
                rules = ["wrap=true"] * ("--wrap" in options)
                command = "roll", *options.split()
                self.assertEqual(self.offences(self.boards(*command, "--clean"), *rules), set())
                self.assertTrue(self.offences(self.boards(*command), *rules))
                self.assertEqual(self.boards(*command, "--clean=no"), self.boards(*command))

    def test_mended_boards_are_ones_that_the_dice_can_show(self):
        dice = "--dice=a,s,s,ax,s,e,b,o,w"
        boards = self.boards("roll", dice, "--size=2x4", "--clean", "--count=20")
        self.assertEqual(self.offences(boards), set())
        for board in boards:
            self.output("roll", dice, "--fixed", board)

    def test_what_the_user_asks_for_stays_and_nothing_else(self):
        for option, word, most in ("--contains=class", "ass", 2), ("--fixed=damn/****", "damn", 1):
            with self.subTest(option):
                boards = self.boards("roll", "--clean", "--count=50", option)
                self.assertEqual(self.offences(boards), {word})
                for board in boards:
                    paths = paths_of(word, board)
                    self.assertLessEqual(len(paths), most)
                    self.assertEqual(len({frozenset(path) for path in paths}), 1)

    def test_dice_that_can_only_offend_are_refused_by_name(self):
        for command in ["roll", "--tries=20"], ["optimize", "--boards=20"]:
            self.refused(r"clean: .*offensive word.*--clean=no", *command, "--dice=a,s,s,e",
                         "--clean", status=1)


class Everywhere(CleanTest):
    def test_every_preset_gives_a_board_that_is_clean_under_its_rules(self):
        moves = {"algospot": ["reuse=revisit"], "leetcode": ["adjacency=rook"]}
        for preset in PRESETS:
            with self.subTest(preset):
                boards = self.boards("fit", "--rules", preset, "garden", "flower", "summer")
                for options in ["--count=10"], ["--size=30"]:
                    boards += self.boards("roll", "--rules", preset, "--clean", *options)
                self.assertEqual(self.offences(boards, "q=q", *moves.get(preset, [])), set())

    def test_swaps_and_wildcards_spell_nothing(self):
        for option in "--swaps=3", "--fixed=?*?*/*?*?/****/****":
            for command in ["fit", "garden", "flower"], ["roll", "--clean"]:
                with self.subTest(option, command=command):
                    boards = self.boards(*command, option, "--count=10")
                    self.assertEqual(self.offences([b.replace("?", ".") for b in boards]), set())

    def test_a_word_may_spell_what_it_cannot_help_by_reusing_tiles(self):
        for reuse, word, part in ("revisit", "tiger", "tit"), ("repeat", "kind", "kkk"):
            boards = self.boards("fit", word, "--reuse", reuse, "--count=10")
            self.assertEqual(self.offences(boards, f"reuse={reuse}"), {part})

    def test_it_goes_with_a_list_to_avoid(self):
        avoided = self.words("tee ten hit the", "avoid.txt")
        for command in ["fit", "otter", "--size=6"], ["roll", "--clean"]:
            boards = self.boards(*command, "--avoid", avoided, "--count=20")
            self.assertEqual(self.offences(boards), set())
            counts = column(self.reference("\n".join(boards), words=avoided), 1)
            self.assertEqual(set(counts), {"0"})

    def test_the_list_is_folded_as_each_dictionary_is(self):
        folds = {"soft": "c:s", "hard": "s:z"}
        self.serve("--config", self.file("c.yaml", "dictionaries:\n" + "".join(
            f"  {name}: {{words: en.txt, fold_letters: '{fold}'}}\n"
            for name, fold in folds.items())))
        for name in [*folds, *folds]:
            boards = self.boards("roll", "--dict", name, "--clean", "--size=12", "--count=3")
            self.assertEqual(self.offences(boards, f"--fold-letters={folds[name]}"), set())

    def test_optimize_keeps_to_clean_boards(self):
        self.serve(words="ass asses sass sea seas seat seats tea teas east sate class")
        for options, parts in ([], set()), (["--contains=class"], {"ass"}):
            command = "optimize", "--size=3x3", "--boards=3000", "--seed=1", *options
            best = rows(self.output(*command, "--clean"))
            self.assertEqual(self.offences([row[0] for row in best]), parts)
            self.assertLess(int(best[0][1]), int(rows(self.output(*command))[0][1]))

    def test_a_proof_refuses_it_by_name(self):
        self.refused("cannot keep to clean", "prove", "--size=2x2", "--clean")
        self.output("prove", "--size=2x2", "--clean=no")
