"""Boards, word lists and rules files, as people type and save them."""
import gzip
import unicodedata

from client_test import ClientTest, ServedTest, column


def as_saved(text):
    yield "plain", text
    yield "CRLF", text.replace("\n", "\r\n")
    yield "CR", text.replace("\n", "\r")
    yield "no last line end", text.rstrip()
    yield "trailing spaces", text.replace("\n", "  \n") + "\n\n"
    yield "byte-order mark", "\ufeff" + text
    yield "decomposed", unicodedata.normalize("NFD", text)
    for order in "le", "be":
        yield f"UTF-16{order}", ("\ufeff" + text.replace("\n", "\r\n")).encode(f"utf-16-{order}")


class Boards(ServedTest):
    def read(self, *arguments, **options):
        return " ".join(each["board"] for each in self.objects("score", *arguments, **options))

    def test_encodings_and_line_ends_change_nothing(self):
        for options, text in ([], "CA\nFÉ\n\nte\nas\n"), (["--batch"], "CAFÉ\nte/as\n"):
            for name, saved in as_saved(text):
                with self.subTest(name, options=options):
                    self.assertEqual(self.read(*options, stdin=saved), "ca/fé te/as")
                    self.assertEqual(self.read(*options, "-f", self.file("b", saved)), "ca/fé te/as")

    def test_typed_boards_are_read(self):
        for text, board, *options in [
            ("teas", "te/as"), ("T E A S", "te/as"), ("te as", "te/as"), ("cats/", "cats/"),
            (" t e / a s ", "te/as"), ("t\te\na\ts", "te/as"), ("t, e\na, s", "te/as"),
            ("t;e\na;s", "te/as"), ('"t","e"\n"a","s"', "te/as"), ("t\u00a0e\na\u00a0s", "te/as"),
            ("t#\n_s", "t./.s"), ("# e\na _", ".e/a."), ("2 3\nT E A\nH N S", "tea/hns"),
            ("teahns", "te/ah/ns", "--size=3x2"), ("t e a h n s", "tea/hns", "--size=2x3"),
            ("Qu I\nTh E", "(qu)i/(th)e"), ("Ttl Odw/A B", "(t:tl)(o:dw)/ab"),
            ("th e n s", "(th)e/ns"), ("pers latg sine ters", "pers/latg/sine/ters"),
            ("pers late sind", "pers/late/sind"),
            ("quaic/drne/etas/nnil", "(qu)aic/drne/etas/nnil"),
            ("quaicdrneetasnnil", "(qu)aic/drne/etas/nnil"), ("qu/it", "(qu)u/it"),
            ("quit/", "(q)uit/", "--q=q"), ("(a|e)?/(re-)(-ing)", "(a|e)?/(re-)(-ing)"),
            ("t,e\na,s\n,\nc,a\nt,s", "te/as ca/ts"),
            ("\tt\te\n\ta\ts", "te/as"), ("(tion) e\na s", "(tion)e/as"),
            ("te/as\nca/ts", "te/as ca/ts"), ("\n\nte\nas\n \n\nca\nts", "te/as ca/ts"),
            ("abcdefghi\nabcdefghi", "abc/def/ghi abc/def/ghi", "--batch"),
            ("abcdefghi\nabcdefghi", "abcdefghi/abcdefghi", "--size=2x9"),
            ("abcdefghi\n" * 9, "/".join(["abcdefghi"] * 9)),
        ]:
            with self.subTest(text, options=options):
                # Under q: q, both ways of writing a plain q are right.
                self.assertIn(self.read(*options, stdin=text), {board, board.replace("(q)", "q")})

    def test_a_board_may_be_several_arguments(self):
        for arguments in ["te", "as"], ["t", "e", "a", "s"], ["te\nas"], ["t", "e", "/", "a", "s"]:
            with self.subTest(arguments):
                self.assertEqual(self.read(*arguments), "te/as")

    def test_a_file_s_name_is_not_taken_for_a_board(self):
        (self.directory / "grid").mkdir()
        for name in "board.txt", "grid/next", "abc.defgh", "teas":
            self.file(name, "ca\nts\n")
        for name in "board.txt", "other.CSV", "grid/next", "abc.defgh", "gone/b.json":
            for command, *rest in ["solve"], ["find", "tea"], ["check", "teas"]:
                with self.subTest(name, command=command):
                    self.refused("file's name.* -f", command, name, *rest)
        for board in "abcde/f.txt", "te./as.":
            self.assertEqual(self.read(board), board)
        self.assertEqual(self.read("te.as.xyz"), "te./as./xyz")
        self.assertEqual(self.read("teas"), "te/as")
        self.assertIn("-f", self.ctl("score", "teas").stderr)

    def test_a_refusal_gives_the_line_and_the_cause_or_way_out(self):
        for text, pattern, *options in [
            ("abc\nde", r":[12]: row 2 has 2 tiles"), ("\n\nteahns", r":3: .*square.*--size"),
            ("quit/", r":1: .*\(qu\)"), ("abcdefghi\nabcdefghi", r":1: .*--batch.*--size"),
            ("t,,a\nh,n,s", r":1: .*empty"), ("3 3\na b c\nd e f", r":\d: .*3"),
            ("teas", r":1: .*3", "--size=3x3"), ("te/as", r":1: ", "--size=1x4"),
            ("t4/as", r":1: .*4"), ("(te/as", r":1: "), (b"ca\nf\xe9\n", r":[12]: .*UTF-8"),
            ("# my first board\np e r s\nl a t g", r':1: "first" would be one tile'),
            ("pers latg\nsine ters", r":1: .*\(pers\)"), ("t\te\t\n\ta\ts", r":[12]: row 2 .*empty"),
            ("2\nte\nas", r":[12]: row 2 has 2 tiles, row 1 has 1"),
            ("", "board"), (",1,2,3\n1,t,e,a\n2,a,s,t", ":2: .*numbered"),
            ("1 t e\n2 a s\n3 x y", ":2: .*numbered"),
        ]:
            with self.subTest(text, options=options):
                result = self.ctl("score", *options, stdin=text)
                self.assertEqual(result.returncode, 2, result.stdout)
                self.assertRegex(result.stdout, r"\A(![a-z-]+\n)?\Z")
                self.assertRegex(result.stderr, pattern)


class WordLists(ServedTest):
    """A private daemon reads a list itself; for a named socket the client does."""

    def ways(self):
        return [["--words", "list"], ["--words", "list", "--socket", self.server.path]]

    def test_the_layout_of_a_list_changes_nothing(self):
        for name, text in [
            *as_saved("café\ntea\nzoo\n"),
            ("untidy", "# mine\n\n  ZOO\t\nTea\ntea\nCAFÉ\n"),
            ("counts", "tea 30\nzoo 2\ncafé 1\n"),
            ("quoted", '"tea","a drink"\n"zoo","a park"\n"café","a bar"\n'),
            *((mark, f"tea{mark}a drink\nzoo{mark}park\ncafé{mark}bar\n") for mark in "\t,;"),
            ("unspellable", "tea\nzoo\ncafé\ntea\nzoo\nit's\nx-ray\nice age\nb2b\n"),
        ]:
            self.file("list", text)
            for way in self.ways():
                with self.subTest(name, way=way):
                    self.assertEqual(column(self.output(*way, "lookup", "--prefix=")),
                                     ["café", "tea", "zoo"])

    def test_a_pipe_serves_as_a_list(self):
        for socket in [], ["--socket", self.server.path]:
            text = self.output(*socket, "--words=/dev/stdin", "score", "te/as", stdin="eta\n")
            self.assertEqual(text, "1\t1\teta\n")

    def test_skips_and_the_choice_of_a_column_are_reported(self):
        self.file("list", "a\nb\nc\nd\ne\nit's\nx-ray\nice age\nb2b\n")
        [report] = self.objects("--words=list", "dicts")
        self.assertEqual({skip["reason"]: skip["count"] for skip in report["skips"]},
                         {"apostrophe": 1, "hyphen": 1, "space": 1, "digit": 1})
        self.assertFalse(report["dictionaries"][0]["first_column"])
        self.file("list", "tea 30\nzoo 2\n")
        self.assertTrue(self.objects("--words=list", "dicts")[0]["dictionaries"][0]["first_column"])

    def test_an_unusable_list_is_refused_with_its_cause(self):
        for text, pattern in [
            ("tea sea seat set teas eat\n", "one line"), ("tea,sea,seat,set,teas,eat", "one line"),
            (b"tea\ncaf\xe9\n", "UTF-8.*iconv"), (gzip.compress(b"tea\n"), "compressed"),
            ("3\ntea/S\nsea/MS\nset\n", "Hunspell"), ("1tea\n2sea\n3set\n", "skipped|spell"),
            ("", "empty"), ("# nothing\n", "empty"),
        ]:
            self.file("list", text)
            for way in self.ways():
                with self.subTest(text, way=way):
                    self.refused(pattern, *way, "score", "te/as")

    def test_a_list_to_ban_avoid_or_unite_is_refused_if_it_is_mostly_not_words(self):
        self.file("list", "tea2\nseat2\nsea\n")
        for command in ("score te/as --ban list", "roll --avoid list",
                        "score te/as --words en.txt --words list",
                        f"score te/as --words en.txt --words list --socket {self.server.path}"):
            with self.subTest(command):
                self.refused("list:1: 2 of 3 entries would be skipped", *command.split())

    def test_commas_or_spaces_part_the_words_of_an_option(self):
        for words in "tea,seat", "tea seat", " tea, seat ":
            with self.subTest(words):
                self.assertEqual(self.output("score", "te/as", "--ban-words", words), "3\t3\tteas\n")

    def test_lists_of_bans_and_of_players_are_read_as_saved(self):
        for name, text in as_saved("TEA\nseat\n"):
            with self.subTest(name):
                self.file("list", text)
                self.assertEqual(self.output("score", "te/as", "--ban=list"), "3\t3\tteas\n")
                self.assertEqual(self.output("check", "te/as", "list"),
                                 "list\ttea\tok\t1\nlist\tseat\tok\t1\n")


class RulesFiles(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_a_file_extends_a_preset_and_flags_win_over_it(self):
        for name, text in as_saved("# house\nextends: big\npoints:\n  3: 7\n"):
            with self.subTest(name):
                self.file("r.yml", text)
                self.assertEqual(self.output("score", "te/as", "--rules=r.yml"), "14\t2\tseat\n")
        self.file("big", "points: '3:7'\n")
        self.assertEqual(self.output("--min-length=4", "score", "te/as", "--rules=./big"),
                         "14\t2\tseat\n")
        self.assertEqual(self.output("score", "te/as", "--rules=big"), "2\t2\tseat\n")

    def test_every_preset_prints_as_a_file_that_reads_back(self):
        names = self.objects("rules")[0]["names"]
        self.assertIn("ruzzle", names)
        for name in names:
            with self.subTest(name):
                self.file("r.yaml", self.output("rules", name))
                self.assertEqual(self.objects("rules", "--rules=r.yaml"), self.objects("rules", name))

    def test_a_mistake_names_its_file_and_line(self):
        for line in ["min_lenght: 4", "min_length: four", "reuse: often", "q: q", "wrap: [",
                     "extends: nothing", "\tswaps: 1"]:
            with self.subTest(line):
                self.file("r.yaml", f"q: qu\n{line}\n")
                self.refused(r"r\.yaml:[23]:", "score", "te/as", "--rules=r.yaml")
