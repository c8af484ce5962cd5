"""Boards with published answers, and the mistakes that solvers commonly make."""
from client_test import ClientTest, column, rows
from harness import ENABLE, SHARED, needs_shared

PRINCETON = SHARED / "data/princeton"


@needs_shared
class Published(ClientTest):
    def test_record_boards_have_their_published_totals(self):
        daemon = self.daemon("--dict", f"en={ENABLE}")
        for board, *totals in [
            ("pers/latg/sine/ters", "3625", "1045", "replastering"),
            ("qaic/drne/etas/nnil", "1391", "456", "quadricentennials"),
            ("str/eae/dlp", "545"),
            ("pers/late/sind", "1651"),
            ("ligdr/manes/ietil/dsrac/sepes", "10406"),
        ]:
            with self.subTest(board):
                [row] = rows(self.output("--socket", daemon.path, "score", board))
                self.assertEqual(row[:len(totals)], totals)
                scores = column(self.output("--socket", daemon.path, "solve", board), 1)
                self.assertEqual([str(sum(map(int, scores))), str(len(scores))], row[:2])

    def test_every_princeton_board_has_its_score_and_count(self):
        table = rows((PRINCETON / "expected.tsv").read_text())[1:]
        self.assertTrue(table)
        lists = sorted({row[1] for row in table})
        daemon = self.daemon(*(f"--dict={name}={PRINCETON / name}" for name in lists))
        for board, name, *totals in table:
            with self.subTest(board=board, words=name):
                text = self.output("--socket", daemon.path, "--dict", name, "score",
                                   "-f", PRINCETON / board)
                self.assertEqual([row[:2] for row in rows(text)], [totals])

    def test_a_board_of_one_letter_is_solved_within_the_limits(self):
        text = self.output("--words", PRINCETON / "dictionary-16q.txt", "solve",
                           "-f", PRINCETON / "board-16q.txt")
        self.assertEqual((sum(map(int, column(text, 1))), len(rows(text))), (147, 15))


class Pitfalls(ClientTest):
    def test_boards_give_exactly_these_words(self):
        for kind, words, arguments, expected in [
            ("two paths", "bee beef fee ebb", ["ebe/efe"], "bee beef fee"),
            ("qu", "qat quat", ["qa/tx"], "quat"),
            ("plain q", "qat quat", ["qa/tx", "--q", "q"], "qat"),
            ("blocked", "cat", ["c.at/"], ""),
            ("digraph", "ljut lut", ["(lj)ut/"], "ljut"),
            ("spelling", "café", ["ca/fe", "--fold-accents"], "café"),
            ("ban and fold", "cote côte", ["co/te", "--fold-accents", "--ban-words=côte"], "cote"),
            ("ban the plain", "cote côte", ["co/te", "--fold-accents", "--ban-words=cote"], "côte"),
            ("ban", "cat act", ["ca/tx", "--ban", self.words("act", "ban")], "cat"),
            ("never", "non noon", ["no/", "--reuse", "never"], ""),
            ("revisit", "non noon", ["no/", "--reuse", "revisit"], "non"),
            ("repeat", "non noon", ["no/", "--reuse", "repeat"], "non noon"),
        ]:
            with self.subTest(kind):
                text = self.output("--words", self.words(words), "solve", *arguments)
                self.assertEqual(column(text), expected.split())

    def test_ruzzle_scores_a_published_board(self):
        self.serve(words="cohesive heroic chores cohen echo")
        text = self.output("solve", "--rules", "ruzzle",
                           "(t:tl)rs(n:dl)/(o:dw)(h:tw)ei/(c:dw)inv/(e:tl)ade")
        self.assertEqual([(word, int(score)) for word, score, _ in rows(text)], [
            ("cohesive", 224), ("chores", 154), ("heroic", 154), ("cohen", 149), ("echo", 144)])

    def test_the_best_path_counts(self):
        self.serve(words="tea")
        for command, expected in ("solve", "tea\t9\t2,1,3\n"), ("score", "9\t1\ttea\n"):
            self.assertEqual(self.output(command, "--rules=ruzzle", "(t:dl)e/(t:tw)a"), expected)

    def test_a_printed_board_with_qu_reads_back(self):
        self.serve(words="quit quite")
        [first] = self.objects("score", "Qu I/T E")
        self.assertEqual((first["rows"], first["columns"], first["score"]), (2, 2, 3))
        self.assertEqual(self.objects("score", first["board"]), [first])
        picture = self.output("solve", "Qu I/T E", "--format", "text").split("\n\n")[0]
        self.assertEqual(self.objects("score", stdin=picture), [first])

    def test_repeated_letters_do_not_explode_a_search(self):
        self.serve()
        word = "a" * 20 + "b"
        for reuse in "never", "revisit", "repeat":
            with self.subTest(reuse):
                text = self.output("find", "a" * 25, word, "--reuse", reuse, status=1)
                self.assertEqual(text, f"{word}\tno\t\n")

    def test_a_tile_counts_the_words_with_any_path_through_it(self):
        self.serve(words="cat")
        for board, counts, dead in ("ca/tt", [1, 1, 1, 1], 0), ("catx/", [1, 1, 1, 0], 1):
            with self.subTest(board):
                [summary] = self.objects("summary", board)
                self.assertEqual([tile["words"] for tile in summary["tiles"]], counts)
                self.assertEqual(summary["dead"], dead)
