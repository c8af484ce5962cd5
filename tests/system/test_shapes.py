"""Boards that are no full rectangle, and marks on the cells that are dealt."""
import re

from client_test import ServedTest, column, rows

DONUT = ".xxx./xxxxx/xx.xx/xxxxx/.xxx."
CROSS = "xx.xx/xxxxx/.xxx./xxxxx/xx.xx"
LAID = ".abc./defgh/ij.kl/mnopr/.stv."


def outline(board):
    return re.sub(r"\(.*?\)|[^./]", "x", board)


class GivenLetters(ServedTest):
    def test_letters_are_laid_into_the_open_cells_however_they_are_typed(self):
        for text in ["abcdefghijklmnoprstv", "abc/defgh/ijkl/mnopr/stv", "abc defgh ijkl mnopr stv",
                     " ".join("ABCDEFGHIJKLMNOPRSTV"), "abc\ndefgh\nijkl\nmnopr\nstv", LAID,
                     "  a b c\nd e f g h\ni j   k l\nm n o p r\n  s t v",
                     "abc\ndefgh\nij kl\nmnopr\nstv", " abc /defgh/ij kl/mnopr/ stv ",
                     LAID.replace(".", "#").replace("/", "\n")]:
            with self.subTest(text):
                [answer] = self.objects("score", "--shape", "donut", stdin=text + "\n")
                self.assertEqual(answer["board"], LAID)

    def test_spaces_stand_for_holes_only_where_the_shape_has_them(self):
        for shape, text, board in [("xxxx.x/xxxxxx", "abcd e/fghijk", "abcd.e/fghijk"),
                                   ("xx.x/xxxx", "qui e:dl/abcd", "(qu)i.(e:dl)/abcd")]:
            self.assertEqual(self.objects("score", "--shape", shape, text)[0]["board"], board)
        self.refused("there are 6 tiles", "score", "--shape", "xx.x/xxxx", "a th/abcd")

    def test_tiles_of_several_letters_and_marks_take_one_cell(self):
        for text, board in [("quite", ".(qu)./ite"), ("quit", ".(qu)./uit"),
                            ("Th e:dl a #", ".(th)./(e:dl)a."), ("?(a|e)st", ".?./(a|e)st")]:
            with self.subTest(text):
                [answer] = self.objects("score", "--shape", ".x./xxx", text)
                self.assertEqual(answer["board"], board)

    def test_a_shaped_board_scores_as_the_reference_does(self):
        expected = self.reference(".t./sea/.c.")
        self.assertEqual(self.output("score", "--shape", ".x./xxx/.x.", "tseac"), expected)
        self.assertEqual(self.output("score", "--shape", "#X#XXX#X#", "--batch",
                                     stdin="tseac\nt/sea/c\n"), expected * 2)
        self.assertEqual(column(self.output("paths", "--shape", ".x./xxx/.x.", "tseac", "cat"), 2),
                         ["7,5,1"])

    def test_the_daemon_lays_letters_too(self):
        for board in "tseac", "t/sea/c", ".t./sea/.c.":
            with self.subTest(board):
                self.assertEqual(self.server.ask(f"solve {board} shape=.x./xxx/.x. echo=true"),
                                 self.server.ask("solve .t./sea/.c. echo=true"))
        self.assertRegex(self.server.ask("score cat shape=donut")[-1], "^err bad-board .*20 open")

    def test_letters_that_do_not_suit_the_shape_are_refused(self):
        for pattern, shape, *rest in [
            ("3 tiles, but the shape has 20 open cells", "donut", "abc"),
            ("row 1 has 5 tiles, but the shape's has 3", "donut", "abcde/fghij/klmno/prstv"),
            ('row 1, tile 1: "a" is in a hole', ".x/xx", "ab/cd"),
            ('--shape takes .*did you mean "donut"', "dount", "abc"),
            ("row 2 has 1 cell, row 1 has 2", "xx/x", "abc"),
            ("3 cells do not make a square", "xxx", "abc"),
            ("no open cell", "../..", "abc"),
            ("--shape is 5x5, but size is 4x4", "donut", "--size", "4x4", "abc"),
        ]:
            with self.subTest(pattern):
                self.refused(pattern, "score", "--shape", shape, *rest)


class DealtShapes(ServedTest):
    def check(self, text, mask):
        for board, score, words in rows(text):
            self.assertEqual(outline(board), mask)
            self.assertEqual([score, words], rows(self.reference(board))[0][:2])

    def test_roll_and_optimize_fill_the_open_cells(self):
        for shape, mask in ("donut", DONUT), ("cross", CROSS), ("x#x/xxx", "x.x/xxx"):
            for command in [("roll", "--count=5", "--min-words=2"), ("optimize", "--boards=500"),
                            ("roll", "--count=5", "--dice=big5", "--min-words=2"),
                            ("optimize", "--boards=500", "--dice=big5")]:
                with self.subTest(shape, command=command):
                    self.check(self.output(*command, "--shape", shape, "--seed=1"), mask)

    def test_a_hole_takes_no_die(self):
        for frame in ("--shape", ".x./xxx"), ("--fixed", "#*#/***"), ("--fixed", ".*./***"):
            for command in (("roll", "--count=20", "--min-words=3"), ("optimize", "--boards=9000")):
                with self.subTest(frame, command=command):
                    text = self.output(*command, *frame, "--dice=t,e,a,sc", "--seed=1")
                    self.check(text, ".x./xxx")
                    for board in column(text):
                        self.assertIn("".join(sorted(board)).strip("./"), ["aest", "acet"])
        self.refused("16 dice cannot fill 20 open cells", "roll", "--dice=new4", "--shape=donut")

    def test_the_dice_of_the_rules_serve_the_whole_frame_or_its_open_cells(self):
        for shape, used in [("donut", "true"), ("x.x/xxx", "false"), ("x" * 25 + "./", "true")]:
            with self.subTest(shape):
                self.assertIn(f"dice={used}", self.server.ask(f"roll rules=big shape={shape}")[-1])

    def test_fixed_tiles_stand_in_the_open_cells_or_on_the_whole_frame(self):
        boards = {self.output("roll", "--seed=1", "--shape=.x./xxx", "--fixed", fixed)
                  for fixed in ["z**y", "z/**y", "*z*/**y", "#z./**y"]}
        self.assertRegex(*boards, r"^\.z\./..y\t")
        self.refused('fixed: row 1, tile 1: "z" is in a hole', "roll", "--shape=.x./xxx",
                     "--fixed=z**/***")

    def test_marks_stay_with_their_cells(self):
        tile = r"(?:[a-z]|qu)"
        pattern = rf"^\({tile}:dw\)\(?{tile}\)?\./\(?{tile}\)?e\({tile}:5:tl:gem\)$"
        for command in [("roll", "--count=9", "--min-words=4"), ("roll", "--contains=seat"),
                        ("optimize", "--boards=9000"), ("optimize", "--boards=900", "--dice=new4")]:
            with self.subTest(command):
                text = self.output(*command, "--seed=1", "--fixed=(*:dw)*#/(*)e(*:tl:gem:5)")
                self.check(text, "xx./xxx")
                for board in column(text):
                    self.assertRegex(board, pattern)

    def test_optimize_finds_the_best_letters_for_the_marks(self):
        letters = "abcefist"
        frame = "({}:tw){}/{}({}:9)"
        every = [frame.format(a, b, c, d)
                 for a in letters for b in letters for c in letters for d in letters]
        best = max(map(int, column(self.reference("\n".join(every)))))
        text = self.output("optimize", "--fixed", frame.format(*"****"), "--boards=20000",
                           "--seed=1", "--top=1")
        self.assertEqual(int(column(text, 1)[0]), best)

    def test_the_marks_of_a_cell_join_those_of_a_die(self):
        text = self.output("roll", "--fixed=(*:dl:3)(*:dl:3)/", "--dice=(e:dl:7),.", "--seed=1")
        self.assertIn(column(text)[0], ["(e:3:dl:dl)./", ".(e:3:dl:dl)/"])

    def test_bad_marks_are_refused(self):
        for fixed, pattern in [("(*:xx)*/", r'"\(\*:xx\)" is not a tile: a mark is'),
                               ("(*a)*/", "only marks may follow"), ("*(*:dw/", "not closed")]:
            with self.subTest(fixed):
                self.refused(pattern, "roll", "--fixed", fixed)
