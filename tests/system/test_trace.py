"""A player's path, and the words that start on each tile, through the real programs."""
from client_test import ClientTest, ServedTest, rows
from harness import fields


class Spellings(ClientTest):
    def test_trace_and_check_give_every_other_spelling(self):
        server = self.serve("--fold-accents", words="cote côte côté toc")
        for word, others in [("", "côte,côté"), ("côte", "cote,côté"), ("CÔTÉ", "cote,côte"),
                             ("cotè", "cote,côte,côté")]:
            with self.subTest(word):
                [reply] = server.ask(f"trace cote/ 0,1,2,3 {word}")
                self.assertEqual(fields(reply)["also"], others)
                verdict = server.ask(f"check cote/ ann:{word or 'cote'}")[0]
                self.assertEqual(fields(verdict)["also"], others)
        self.assertNotIn("also", fields(server.ask("trace cote/ 2,1,0")[0]))
        self.assertEqual(self.objects("trace", "cote/", "0,1,2,3")[0]["also"], ["côte", "côté"])


class Trace(ServedTest):
    def test_an_empty_word_is_no_word(self):
        for word in "", " ":
            self.assertEqual(self.output("trace", "te/as", "0,1,2", word), "tea\tok\t1\tyes\tyes\n")

    def test_a_path_gets_the_first_verdict_that_applies(self):
        connection = self.server.connect()
        for request, expected in [
            ("te/as 0,1,2", "tea ok 1 true"), ("te/as 0,1,2,3", "teas ok 1 false"),
            ("te/as 0", "t too-short 0 true"), ("te/as 2,0", "at too-short 0 false"),
            ("te/as 0,1,2,3 max_length=3", "teas too-long 0 false"),
            ("te/as 1,2,0", "eat not-a-word 0 false"), ("qi/te 0,1", "qui not-a-word 0 true"),
            ("te/as 0,1,2 TEA", "tea ok 1 true"), ("te/as 0,1,2 sea", "sea not-on-board 0 true"),
            ("te/as 0,1,2 t'a", "t'a not-a-word 0 false"),
            ("tea/ 0,2,1", "tae bad-path 0 false"), ("te/as 0,1,0 tea", "tea bad-path 0 false"),
            ("t.a/ 0,1,2 tea swaps=1", "tea bad-path 0 false"),
            ("t.a/ 0,1,2", "t.a bad-path 0 false"),
            ("te/as 0,1,2 rules=leetcode", "tea bad-path 0 false"),
            ("eat/ 2,0,1", "tea bad-path 0 false"), ("eat/ 2,0,1 wrap=true", "tea ok 1 true"),
            ("be/ 0,1,1 reuse=revisit", "bee bad-path 0 false"),
            ("be/ 0,1,1 reuse=repeat", "bee ok 1 true"),
            ("(se-)a(-t)/ 0,1,2", "seat ok 1 false"), ("t(e-)a/ 0,1,2", "tea bad-path 0 false"),
            ("t(e-)a/ 0,1,2 tea swaps=1", "tea ok 1 true"),
        ]:
            with self.subTest(request):
                [reply] = connection.ask(f"trace {request}")
                names = "word", "verdict", "score", "prefix"
                self.assertEqual(" ".join(fields(reply)[name] for name in names), expected)

    def test_the_score_is_this_paths_and_not_the_words_best(self):
        for word, score, path in rows(self.output("paths", "se/(e:dw)a", "sea")):
            self.assertEqual(rows(self.output("trace", "se/(e:dw)a", path)),
                             [[word, "ok", score, "yes", "no"]])

    def test_the_word_chooses_a_reading_or_else_the_best_counts(self):
        for request, expected in [
            ("(s|t)ea/ 0,1,2", "word=sea verdict=ok score=1 prefix=true"),
            ("(s|t)ea/ 0,1,2 letter_values=t:4", "word=tea verdict=ok score=5 prefix=true"),
            ("?e(a:gem)/ 0,1,2 tea", "word=tea verdict=ok score=1 prefix=true wild=0:t gems=1"),
            ("?ea/ 0,1,2 ban=sea", "word=tea verdict=ok score=1 prefix=true wild=0:t"),
            ("?ea/ 0,1,2 ban=sea,tea", "word=sea verdict=banned score=0 prefix=true"),
            ("?xa/ 0,1,2", "word=?xa verdict=not-a-word score=0 prefix=false"),
            ("xea/ 0,1,2 swaps=3", "word=xea verdict=not-a-word score=0 prefix=false"),
            ("xea/ 0,1,2 tea swaps=3", "word=tea verdict=ok score=1 prefix=true swapped=0:t"),
            ("xxa/ 0,1,2 tea swaps=1", "word=tea verdict=not-on-board score=0 prefix=true"),
        ]:
            with self.subTest(request):
                [reply] = self.server.ask(f"trace {request}")
                self.assertEqual(reply.replace(" onward=false", ""), f"ok {expected}")

    def test_a_prefix_heeds_extra_words_and_bans(self):
        connection = self.server.connect()
        connection.ask("use extra=cattle ban=cats")
        for keys, expected in ("", "true"), ("ban=cattle", "false"):
            for word in "", "cat":
                [reply] = connection.ask(f"trace cat/ 0,1,2 {word} {keys}")
                self.assertEqual(fields(reply)["prefix"], expected)

    def test_cells_that_the_board_lacks_are_an_error(self):
        for cells in "0,1,4", "0,-1", "a", "0.5", "99999999999999999999999":
            self.refused("cells are numbers from 0 to 3, not", "trace", "te/as", cells)
        self.refused("at least one cell", "trace", "te/as", "")
        self.refused("usage", "trace", "te/as")
        self.refused("usage", "trace", "-f", self.file("board", "te/as"), "0", "a", "b")

    def test_a_score_past_the_limit_is_an_error(self):
        board = "".join(f"({letter}:1000000{':tw' * 6})" for letter in "seat") + "/"
        self.assertRegex(self.server.ask(f"trace {board} 0,1,2,3")[-1], "^err too-large")

    def test_a_long_path_on_a_large_board_is_judged(self):
        cells = ",".join(map(str, range(100000)))
        [reply] = self.server.ask(f"trace {'?' * 100000}/ {cells}")
        self.assertEqual(fields(reply)["verdict"], "too-long")

    def test_each_format_and_the_status(self):
        self.assertEqual(self.output("trace", "te/as", "0, 1, 2"), "tea\tok\t1\tyes\tyes\n")
        self.assertEqual(self.output("trace", "te/as", "0,1,2", "+1+1", status=1),
                         "'+1+1\tnot-a-word\t0\tno\tno\n")
        self.assertEqual(self.objects("trace", "t?/as", "0,1,2"), [{
            "board": "t?/as", "rows": 2, "columns": 2, "word": "tea", "verdict": "ok", "score": 1,
            "prefix": True, "onward": True, "wild": [{"cell": 1, "letter": "e"}],
            "path": [0, 1, 2]}])
        text = self.output("trace", "te/as", "3,1,2,0", "--format=text")
        self.assertRegex(text, r"(?s)\[S\].*\nseat: 1 point\n$")
        self.assertRegex(self.output("trace", "tea/", "0,2,0", "--format=text", status=1),
                         "tat: bad-path\n$")


class Starts(ServedTest):
    def starts(self, *arguments):
        return [row[4] for row in rows(self.output("summary", *arguments)) if row[0] == "tile"]

    def test_a_word_counts_once_on_each_tile_where_a_path_begins(self):
        self.assertEqual(self.starts("tet/xax"), list("101000"))
        self.assertEqual(self.starts("tet/xax", "--through", "2"), list("001000"))
        self.assertEqual(self.starts("te/as"), list("2003"))

    def test_json_and_text_have_them(self):
        [summary] = self.objects("summary", "te./as.")
        self.assertEqual([tile["starts"] for tile in summary["tiles"]], [2, 0, 0, 0, 3, 0])
        self.assertIn("start on each tile:\n  2  0  .\n  0  3  .\n",
                      self.output("summary", "te./as.", "--format=text"))


class BonusWords(ServedTest):
    """Only tea, sea and set are common."""

    def tiered(self, command, *arguments):
        return (command, "--words", "en.txt", "--tier", self.words("tea sea set"), *arguments)

    def test_trace_gives_a_hidden_word_no_score_and_no_prefix(self):
        for cells, status, expected in [("0,1,2", 0, "tea\tok\t1\tno\tno\n"),
                                        ("0,1,2,3", 1, "teas\tbonus\t0\tno\tno\n")]:
            self.assertEqual(self.output(*self.tiered("trace", "te/as", cells, "--max-tier=1"),
                                         status=status), expected)
        [answer] = self.objects(*self.tiered("trace", "te/as", "0,1,2,3"))
        self.assertEqual((answer["verdict"], answer["tier"]), ("ok", 2))

    def test_check_calls_it_bonus_before_shared_and_never_missed(self):
        self.file("ann", "teas tea cat")
        self.file("bo", "teas")
        [result] = self.objects(*self.tiered("check", "te/as", "ann", "bo", "--max-tier=1"))
        self.assertEqual([[(one["verdict"], one["score"]) for one in player["verdicts"]]
                          for player in result["players"]],
                         [[("bonus", 0), ("ok", 1), ("not-on-board", 0)], [("bonus", 0)]])
        self.assertEqual([missed["word"] for missed in result["missed"]], ["sea", "set"])
        self.assertEqual((result["score"], result["words"], result["longest"]), (3, 3, "sea"))

    def test_summary_counts_by_tier(self):
        def tiers(*arguments):
            return [row[1:] for row in rows(self.output(*arguments)) if row[0] == "tier"]

        command = self.tiered("summary", "te/as", "--points=3:1,4:5")
        self.assertEqual(tiers(*command), [["1", "3", "3"], ["2", "2", "10"]])
        self.assertEqual(tiers(*command, "--max-tier=1"), [["1", "3", "3"]])
        self.assertEqual(tiers("summary", "te/as"), [])
        self.assertEqual(self.objects(*command)[0]["tiers"][1],
                         {"tier": 2, "words": 2, "score": 10})
        self.assertRegex(self.output(*command, "--format=text"),
                         r"tier +words +points\n1 +3 +3\n2 +2 +10\n")
