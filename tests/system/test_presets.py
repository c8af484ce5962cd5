"""The presets of phone and party games, and what a shared word scores."""
from client_test import ClientTest, ServedTest, column, rows
from harness import fields


class Presets(ClientTest):
    def test_each_length_scores_as_in_its_game(self):
        self.serve(words=" ".join("a" * length for length in range(1, 40)))
        for name, least, points in [
            ("wordhunt", 3, lambda n: {3: 100, 4: 400, 5: 800}.get(n, 400 * n - 1000)),
            ("wordblitz", 2, lambda n: n + round(n ** 1.35)),
            ("boggle-party", 3, lambda n: n - 2),
        ]:
            with self.subTest(name):
                solution = rows(self.output("solve", "a" * 39 + "/", "--rules", name))
                self.assertEqual({len(row[0]): int(row[1]) for row in solution},
                                 {n: points(n) for n in range(least, 40)})

    def test_moves_lengths_and_q_are_the_games_own(self):
        self.serve(words="a qi qat qats quit quat tsa")
        for name, words in [("wordhunt", "qat qats tsa"), ("wordblitz", "qat qats qi tsa"),
                            ("boggle-party", "quat quit tsa"), ("squaredle", "qats"),
                            ("leetcode", "a qat qats qi")]:
            with self.subTest(name):
                solution = self.output("solve", "qax/its", "--rules", name, "--sort=alphabet")
                self.assertEqual(column(solution), words.split())

    def test_wordblitz_adds_its_bonus_after_the_marks(self):
        self.serve()
        self.assertEqual(column(self.output("solve", "(c:tl)a(t:dw)/", "--rules=wordblitz"), 1),
                         [str((3 * 3 + 1 + 1) * 2 + 4), str((1 + 1) * 2 + 3)])

    def test_a_configured_rule_set_keeps_a_name_that_a_preset_has(self):
        self.file("leetcode.yaml", "points: '3:9'\n")
        config = self.file("boggled.yaml", "rules: wordhunt\nrule_sets:\n"
                           "  wordhunt: {points: '3:7'}\n  squaredle: wordhunt\n"
                           "  leetcode: leetcode.yaml\n")
        self.serve("--config", config)
        for options, score in [([], "7"), (["--rules=wordhunt"], "7"), (["--rules=squaredle"], "7"),
                               (["--rules=leetcode"], "9"), (["--rules=leetcode.yaml"], "9")]:
            self.assertEqual(column(self.output("score", "cat/", *options)), [score])
        names = fields(self.server.ask("rules")[-1])["names"].split(",")
        self.assertEqual(names.count("wordhunt"), 1)


class SharedWords(ServedTest):
    def test_the_rule_decides_unless_the_request_does(self):
        cancel, keep, double = "ok:1 shared:0 shared:0", "ok:1 ok:1 ok:1", "ok:2 ok:1 ok:1"
        for keys, expected in [
            ("", cancel), ("shared_words=keep", keep), ("shared_words=unique-double", double),
            ("rules=boggle-party", double), ("rules=boggle-party cancel_shared=true", cancel),
            ("rules=boggle-party cancel_shared=false", keep),
            ("shared_words=keep cancel_shared=true", cancel),
        ]:
            with self.subTest(keys):
                reply = [fields(line) for line in
                         self.server.ask(f"check te/as ann:tea,sea bo:sea {keys}")]
                self.assertEqual(" ".join(f"{line['verdict']}:{line['score']}"
                                          for line in reply[:3]), expected)
                self.assertEqual(int(reply[3]["score"]),
                                 int(reply[0]["score"]) + int(reply[1]["score"]))

    def test_the_client_leaves_it_to_the_rules_without_keep_shared(self):
        self.file("ann", "teas sea")
        self.file("bo", "sea")
        self.file("party.yaml", self.output("rules", "boggle-party"))
        for options, scores in [("--rules=boggle-party", "411"), ("--rules=party.yaml", "411"),
                                ("--rules=boggle-party --keep-shared", "211"),
                                ("--rules=boggle-party --shared-words=cancel", "200")]:
            with self.subTest(options):
                verdicts = self.output("check", "te/as", "ann", "bo", *options.split())
                self.assertEqual(column(verdicts, 3), list(scores))

    def test_a_doubled_score_past_the_limit_is_an_error(self):
        request = f"check (c:1000000{':tw' * 6})(a:1000000{':tw' * 6})(t:1000000{':tw' * 6})/ " \
            "ann:cat length_factor=3:5"
        self.assertRegex(self.server.ask(request)[-1], "^ok")
        self.assertRegex(self.server.ask(f"{request} shared_words=unique-double")[-1],
                         "^err too-large")
