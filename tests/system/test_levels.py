"""Puzzles at a level, as the reference solver judges them."""
import json
import re

from client_test import ClientTest, column, rows
from harness import BUILD, ROOT, SANITIZER
from test_docs import examples_in
from test_english import needs_scowl, plain, words_of

# The least and most required words on 16 cells, and the letters of the longest.
LEVELS = {"easy": (18, 30, 7), "medium": (31, 50, 8), "hard": (51, 80, 9)}


class LevelTest(ClientTest):
    def serve_tiers(self, *arguments):
        """Writes the words that the daemon has to required.txt and all.txt."""
        self.server = self.daemon(*arguments)
        self.environment["BOGGLED_SOCKET"] = str(self.server.path)
        for name, keys in ("required.txt", "max_tier=1"), ("all.txt", ""):
            (self.directory / name).write_text("\n".join(words_of(self.server, keys)), "utf-8")

    def judge(self, puzzles, *rules, least_length=3):
        """Each puzzle is a level and a row of `roll`."""
        boards = "\n".join(row[0] for _, row in puzzles)
        self.assertEqual(len(set(boards.split())), len(puzzles))
        offences = self.reference(boards, "q=q", words=BUILD / "data/offensive.txt")
        self.assertEqual(column(offences, 1), ["0"] * len(puzzles))
        for (level, row), solution, required, whole in zip(
                puzzles,
                self.reference(boards, "--solve", *rules, words="required.txt").split("\n\n"),
                rows(self.reference(boards, "--dead", *rules, words="required.txt")),
                rows(self.reference(boards, *rules, words="all.txt")), strict=True):
            with self.subTest(level=level, board=row[0]):
                least, most, longest = LEVELS[level]
                cells = len(re.findall(r"\(.*?\)|\w", row[0]))
                words = {plain(word) for word in column(solution)}
                lengths = [len(word) for word in words]
                self.assertEqual((row[1:3], required[3]), (required[:2], "0"))
                self.assertTrue(least * cells <= 16 * len(words) <= most * cells, len(words))
                self.assertGreaterEqual(max(lengths), min(longest, cells))
                self.assertLessEqual(100 * lengths.count(least_length), 60 * len(words))
                self.assertLessEqual(100 * sum(word[:-1] in words for word in words),
                                     15 * len(words))
                self.assertLessEqual(int(whole[1]) - len(words), 1.5 * len(words))

    def puzzles(self, level, *options, count=1 if SANITIZER else 4):
        text = self.output("roll", "--level", level, "--seed=1", "--count", str(count), *options)
        self.assertEqual(len(rows(text)), count)
        return [(level, row) for row in rows(text)]


@needs_scowl
class Levels(LevelTest):
    def test_every_level_is_met_on_every_kind_of_board(self):
        self.serve_tiers("--default-dict")
        puzzles = [puzzle for level in LEVELS for size in ("3x3", "4x4", "5x5")
                   for puzzle in self.puzzles(level, "--size", size)]
        puzzles += self.puzzles("easy", "--size=2x3") + self.puzzles("medium", "--shape=donut")
        puzzles += self.puzzles("medium", "--dice=new4")
        themed = self.puzzles("medium", "--contains=plum")
        self.judge(puzzles + themed)
        for _, row in themed:
            self.output("find", row[0], "plum")

    def test_the_size_is_that_of_the_rules_dice(self):
        [(_, row)] = self.puzzles("easy", "--words=builtin:en", "--rules=big", count=1)
        self.assertEqual(row[0].count("/"), 4)

    def test_no_letter_or_ending_fills_a_puzzle_unless_it_must(self):
        self.serve_tiers("--default-dict")
        boards = [row[0] for _, row in self.puzzles("easy", count=3 if SANITIZER else 40)]
        solutions = self.reference("\n".join(boards), "--solve", words="required.txt").split("\n\n")
        for board, solution in zip(boards, solutions, strict=True):
            endings = [word[-2:] for word in column(solution)]
            self.assertLessEqual(max(map(board.count, board)), 4, board)
            self.assertLessEqual(4 * max(map(endings.count, endings)), len(endings), board)
        self.judge(self.puzzles("easy", "--fixed=e*e*/****/*e*e/e***", count=1))

    def test_a_given_key_replaces_the_levels(self):
        self.serve_tiers("--default-dict")
        for options, (least, most), longest in [
                (["--min-words=35", "--max-words=36"], (35, 36), 7),
                (["--min-longest=12"], (18, 30), 12)]:
            boards = "\n".join(row[0] for _, row in self.puzzles("easy", *options))
            for row in rows(self.reference(boards, words="required.txt")):
                self.assertTrue(least <= int(row[1]) <= most and len(row[2]) >= longest, row)
        for _, row in self.puzzles("easy", "--max-bonus-words=8"):
            self.assertLessEqual(int(column(self.output("score", row[0]), 1)[0]), int(row[2]) + 8)
        for _, row in self.puzzles("easy", "--max-tier=3"):
            self.assertEqual(rows(self.output("score", row[0], "--max-tier=3"))[0][:2], row[1:3])

    def test_dice_are_used_only_if_named_and_a_board_needs_no_earlier_one(self):
        daemon = self.daemon("--default-dict")
        three = daemon.ask("roll level=easy seed=1 count=3")
        self.assertIn("dice=false", three[-1])
        self.assertEqual(daemon.ask("roll level=easy seed=1 first=2")[0], three[2])
        self.assertIn("dice=true", daemon.ask("roll level=easy seed=1 dice=new4")[-1])

    def test_what_cannot_be_met_is_refused_by_name(self):
        for pattern, options, status in [
                ("min_words: 40 is above max_words, 30", "--level=easy --min-words=40", 1),
                ("min_longest: it is above max_length", "--min-longest=9 --max-length=8", 1),
                ("min_longest: no board met it", "--min-longest=12 --size=3x3 --tries=500", 1),
                ("directions", "--level=easy --rules=wordsearch", 2)]:
            with self.subTest(options):
                self.refused(pattern, "--words=builtin:en", "roll", *options.split(), status=status)

    def test_a_sheet_requires_the_words_that_the_totals_count(self):
        for options in [], ["--max-tier=2"]:
            puzzles = self.puzzles("easy", "--words=builtin:en", "--sheet=sheet.html", *options)
            answers = (self.directory / "sheet.html").read_text().split('<section class="answer')
            for (_, row), answer in zip(puzzles, answers[1:], strict=True):
                required = answer.partition('class="bonus"')[0]
                self.assertEqual(required.count("<span>"), int(row[2]))

    def test_the_month_in_the_docs_ends_in_all_that_a_page_needs(self):
        page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
        recipe = page.partition("## A month of puzzles")[2].partition("\n#")[0]
        script = "\n".join(example.command for example in examples_in(recipe))
        result = self.run_program("bash", "-e", "-c", script)
        self.assertEqual(result.returncode, 0, result.stderr)
        month = rows((self.directory / "month.tsv").read_text())
        self.assertEqual(len(month), 30)
        for row, line in zip(month, (self.directory / "month.jsonl").read_text().splitlines(),
                             strict=True):
            day = json.loads(line)
            required = [word for word in day["solution"] if word["tier"] == 1]
            cells = {cell for word in required for path in word["paths"] for cell in path}
            self.assertEqual((day["board"], len(required), len(cells)), (row[0], int(row[2]), 16))
        self.serve_tiers("--default-dict")
        self.judge([("medium", row) for row in month], "rules=squaredle", least_length=4)


class DeadTiles(ClientTest):
    def test_a_large_board_has_none_after_a_few_tries(self):
        """Single steps could not mend so many tiles in so few tries."""
        self.serve(words="ate eat tea sea set seat east rest rate tear star zest quiz jazz")
        for rules in [], ["wrap=true"], ["adjacency=rook"], ["directions=straight"]:
            with self.subTest(rules):
                board = column(self.output("roll", "--size=14x19", "--no-dead-tiles", "--seed=1",
                                           "--tries=1000", *(f"--{rule}" for rule in rules)))[0]
                self.assertEqual(column(self.reference(board, "--dead", *rules), 3), ["0"])
