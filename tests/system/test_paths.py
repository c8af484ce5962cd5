"""What pages and helpers need: all paths, the order for swiping, and a path's future."""
import math
import random
import statistics

from client_test import ClientTest, ServedTest, column, rows


def cells_of(path):
    return [int(cell) for cell in path.split(",")]


class AllPaths(ServedTest):
    def test_each_word_has_the_rows_of_paths_and_the_totals_stay(self):
        for board, options in [("eat/sea/tse", []), ("t(e:dw)a/?se", ["--rules=ruzzle"]),
                               ("tea/eea/aaa", ["--directions=straight"]),
                               ("te/as", ["--reuse=revisit", "--wrap"])]:
            with self.subTest(board):
                [plain] = self.objects("solve", board, *options)
                expected = [row for word in plain["solution"]
                            for row in rows(self.output("paths", board, word["word"], *options))]
                listed = self.output("solve", board, "--all-paths", *options)
                self.assertEqual(rows(listed), expected)
                [whole] = self.objects("solve", board, "--all-paths", *options)
                self.assertEqual([(word["word"], path) for word in whole["solution"]
                                  for path in word["paths"]],
                                 [(word, cells_of(path)) for word, _, path in expected])
                self.assertEqual({**whole, "solution": [(word["word"], word["score"])
                                                        for word in whole["solution"]]},
                                 {**plain, "solution": [(word["word"], word["score"])
                                                        for word in plain["solution"]]})

    def test_top_counts_words_and_through_chooses_paths(self):
        self.assertEqual(column(self.output("solve", "ca/tt", "--all-paths", "--top=1"), 2),
                         ["1,0,2", "1,0,3"])
        self.assertEqual(column(self.output("solve", "ca/tt", "--all-paths", "--through=3"), 2),
                         ["1,0,3", "0,1,3"])

    def test_too_many_paths_are_refused(self):
        self.refused("limit of 1000000 paths", "--extra-words", "a" * 16, "solve", "a" * 25,
                     "--all-paths", status=4)


class Swiping(ClientTest):
    def travel(self, listed):
        paths = [cells_of(path) for path in column(listed, 2)]
        return sum(math.dist(divmod(one[-1], 4), divmod(next_one[0], 4))
                   for one, next_one in zip(paths, paths[1:]))

    def test_it_halves_the_travel_between_the_same_words(self):
        self.environment["BOGGLED_SOCKET"] = str(self.daemon("--default-dict").path)
        boards = column(self.output("roll", "--dice=new4", "--min-words=60", "--count=30",
                                    "--seed=1"))
        plain, swiped = (self.output("solve", "--batch", "--top=40", f"--sort={order}",
                                     "--format=tsv", stdin="\n".join(boards)).split("\n\n")
                         for order in ("score", "swipe"))
        ratios = []
        for before, after in zip(plain, swiped, strict=True):
            self.assertCountEqual(column(before), column(after))
            ratios.append(self.travel(after) / self.travel(before))
        self.assertLess(statistics.mean(ratios), 0.5)
        self.assertLess(max(ratios), 0.75)

    def test_its_text_gives_first_cells_and_arrows(self):
        self.serve(words="tea set")
        self.assertIn("  set  r2c2 ↑ ←\n  tea  r1c1 → ↙\n",
                      self.output("solve", "te/as", "--sort=swipe", "--format=text"))

    def test_too_many_words_are_refused(self):
        chance = random.Random(1)
        self.serve(words=" ".join("".join(chance.choices("abcdefgh", k=6)) for _ in range(11000)))
        self.refused("at most 10000 words", "solve", "??????/", "--sort=swipe", status=4)


class Rounds(ServedTest):
    def test_onward_looks_at_the_board_and_prefix_does_not(self):
        for board, answers in [("te/as", ["yes", "yes"]), ("te/ax", ["yes", "no"])]:
            self.assertEqual(rows(self.output("trace", board, "0,1,2"))[0][3:], answers)

    def test_common_words_are_missed_before_rarer_ones(self):
        [answer] = self.objects("--words", self.words("sea seats tea"), "--tier",
                                self.words("tea sea", "common.txt"), "check", "sea/stx",
                                self.words("zzz", "ann"))
        self.assertEqual([word["word"] for word in answer["missed"]], ["sea", "tea", "seats"])

    def test_a_players_name_may_have_any_letters(self):
        self.assertRegex(self.server.ask("check te/as Zoë:tea 李明:seat,sea")[-1], " winner=李明$")
        for name in ["a/b", "", "é" * 65]:
            self.assertRegex(self.server.ask(f"check te/as {name}:tea")[-1], "^err bad-request ")
