"""The presets of phone and party games, and what a shared word scores."""
from client_test import ClientTest, ServedTest, column, rows
from harness import PATIENCE, fields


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

    def test_squaredle_scores_as_its_script_does(self):
        self.serve(words="tea teas seat east set sea " + " ".join("b" * n for n in range(1, 128)))
        self.assertEqual(column(self.output("score", "--rules=squaredle", "te/as")), ["15"])
        points = [5, 8, 12, 16, 22, 30, 38, 46, 58, 68, 80, 90, 100,
                  *((n - 1) * (n - 2) // 2 for n in range(17, 128))]
        for rules in "squaredle", self.file("saved.yaml", self.output("rules", "squaredle")):
            solution = self.output("solve", "b" * 127 + "/", "--rules", rules, "--sort=alphabet")
            self.assertEqual(list(map(int, column(solution, 1))), points)

    def test_a_rules_file_with_nothing_in_it_is_refused(self):
        self.serve()
        self.file("c.yaml", "rules: empty.yaml\n")
        for text in "", "\n", "# min_length: 4\n", "---\n", "{}\n", "\ufeff":
            with self.subTest(text):
                self.file("empty.yaml", text)
                self.refused("empty.yaml", "score", "te/as", "--rules=empty.yaml")
                daemon = self.daemon("--config=c.yaml", "--dict=en=en.txt", ready=False)
                self.assertNotEqual(daemon.process.wait(PATIENCE), 0)
                self.assertIn("empty.yaml", daemon.log)

    def test_moves_lengths_and_q_are_the_games_own(self):
        self.serve(words="a qi qat qats quit quat quip tsa")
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


class LetterValues(ClientTest):
    def score(self, board, *options):
        return int(column(self.output("score", board, *options))[0])

    def test_an_accented_letter_has_its_plain_letters_value(self):
        self.serve(words="cafe café łódź lodz")
        self.assertEqual(self.score("café/", "--rules=ruzzle"), 10)
        for name in "ruzzle", "spellcast", "wordament", "wordblitz":
            for accented, plain in [("café/", "cafe/"), ("ŁÓDŹ/", "lodz/"),
                                    ("caf(é:tl)/", "caf(e:tl)/")]:
                with self.subTest(name, board=accented):
                    self.assertEqual(self.score(accented, "--rules", name),
                                     self.score(plain, "--rules", name))

    def test_every_search_gives_it_that_value(self):
        self.serve(words="café été fée faféé tête")
        for board, keys in [("caét/féêe", "swaps=1"), ("caét/féê?", "reuse=revisit"),
                            ("cafétêteéfa/" * 11, "wrap=false")]:
            expected = self.reference(board, "--solve", "rules=ruzzle", keys)
            for top in [], ["--top=100"]:
                found = self.output("solve", board, "--rules=ruzzle", f"--{keys}", *top)
                self.assertEqual([row[:2] for row in rows(found)], rows(expected))

    def test_a_letter_with_no_value_is_refused_wherever_it_would_score(self):
        self.serve(words="κατα tea")
        self.file("ann", "κατα")
        for command in ("solve κατα/", "score tea(x|κ)/", "summary κατα/", "find κατα/ κατα",
                        "check κατα/ ann", "trace κατα/ 0,1", "solve tea/ --swaps=1", "fit κατα",
                        "roll --dice=κκ,aa,aa,aa --size=2", "roll", "optimize --boards=10"):
            with self.subTest(command):
                self.refused("letter [κατ];.*--letter-values", *command.split(), "--rules=ruzzle")
        self.refused("tile 1: .*letter κ", "solve", "κατα/", "--rules=ruzzle")
        self.assertEqual(self.score("(κ:2)???/", "--rules=ruzzle"), 2)

    def test_a_file_keeps_the_presets_meaning_until_a_user_gives_values(self):
        self.serve(words="café κατα")
        same = "aeilnorst:1,du:2,gm:3,bcfhpvwy:4,k:5,x:8,jqz:10"
        self.file("saved.yaml", self.output("rules", "ruzzle"))
        self.file("extends.yaml", "extends: ruzzle\nwrap: true\n")
        self.file("asked.yaml", f"other_letters: plain\npoints: none\nletter_values: '{same}'\n")
        self.file("own.yaml", f"extends: ruzzle\nletter_values: '{same}'\n")
        for rules in "ruzzle", "saved.yaml", "extends.yaml", "asked.yaml":
            with self.subTest(rules):
                self.assertEqual(self.score("café/", "--rules", rules), 10)
                self.refused("letter κ", "score", "κατα/", "--rules", rules)
                self.assertEqual(self.score("café/", "--rules", rules, "--letter-values", same), 9)
                self.assertEqual(self.score("κατα/", "--rules", rules, "--letter-values=Κ:3"), 3)
        self.assertEqual([self.score(board, "--rules=own.yaml") for board in ("café/", "κατα/")],
                         [9, 0])


class AutoQ(ClientTest):
    def test_q_is_qu_unless_most_words_with_it_have_no_u_after_it(self):
        for words, options, tile in [
            ("qen qaj qymyr", "", "q"), ("qen qaj quit", "", "q"), ("qen quit", "", "(qu)"),
            ("tea", "", "(qu)"), ("qen qúa qúe", "--fold-accents", "(qu)"),
            ("qen qaj", "--q=qu", "(qu)"), ("quit", "--q=q", "q"), ("qen", "--rules=big", "q"),
            ("qen", "--rules=ruzzle --q=auto", "q"), ("quit", "--rules=ruzzle --q=auto", "(qu)"),
        ]:
            with self.subTest(words, options=options):
                [answer] = self.objects("--words", self.words(words), "score", "q/",
                                        *options.split())
                self.assertEqual(answer["board"], tile + "/")

    def test_each_request_goes_by_its_own_dictionary(self):
        self.serve("--dict", f"sq={self.words('qen qaj qymyr', 'sq.txt')}", words="quen")
        connection = self.server.connect()
        self.assertEqual(connection.ask("use dict=sq min_length=2"), ["ok"])
        for keys, word in ("", "qen"), ("dict=en", "quen"), ("wrap=true", "qen"), ("", "qen"):
            self.assertEqual(fields(connection.ask(f"score qen/ {keys}")[0])["longest"], word)
        self.assertIn("rule q value=auto", connection.ask("rules"))

    def test_no_dead_qu_is_dealt(self):
        self.serve(words="qen qaj qymyr")
        self.assertEqual(column(self.output("solve", "qen/")), ["qen"])
        boards = "".join(column(self.output("roll", "--seed=1", "--count=20")))
        self.assertIn("q", boards)
        self.assertNotIn("u", boards)


class SharedWords(ServedTest):
    def test_the_rule_decides(self):
        cancel, keep, double = "ok:1 shared:0 shared:0", "ok:1 ok:1 ok:1", "ok:2 ok:1 ok:1"
        for keys, expected in [
            ("", cancel), ("shared_words=keep", keep), ("shared_words=unique-double", double),
            ("rules=boggle-party", double), ("rules=boggle-party shared_words=cancel", cancel),
        ]:
            with self.subTest(keys):
                reply = [fields(line) for line in
                         self.server.ask(f"check te/as ann:tea,sea bo:sea {keys}")]
                self.assertEqual(" ".join(f"{line['verdict']}:{line['score']}"
                                          for line in reply[:3]), expected)
                self.assertEqual(int(reply[3]["score"]),
                                 int(reply[0]["score"]) + int(reply[1]["score"]))

    def test_the_phone_games_cancel_nothing(self):
        players = self.file("ann", "teas"), self.file("bo", "teas")
        for name in "wordhunt", "wordblitz", "ruzzle", "wordament", "spellcast", "squaredle":
            with self.subTest(name):
                [score] = [row[1] for row in rows(self.output("solve", "te/as", "--rules", name))
                           if row[0] == "teas"]
                verdicts = rows(self.output("check", "te/as", *players, "--rules", name))
                self.assertEqual([row[2:4] for row in verdicts], [["ok", score]] * 2)
        players = self.file("ann", "tea"), self.file("bo", "tea")
        self.assertEqual(column(self.output("check", "--rules=wordhunt", "te/as", *players), 3),
                         ["100", "100"])

    def test_the_client_leaves_it_to_the_rules(self):
        self.file("ann", "teas sea")
        self.file("bo", "sea")
        self.file("party.yaml", self.output("rules", "boggle-party"))
        for options, scores in [("--rules=boggle-party", "411"), ("--rules=party.yaml", "411"),
                                ("--rules=boggle-party --shared-words=keep", "211"),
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
