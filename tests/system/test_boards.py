"""Boards in frames, in arrays, under titles and from our own output; and dice from files."""
import json
import random
import subprocess

from client_test import ServedTest, column
from harness import BUILD

# A tile on the wire, and ways to type it.
TILES = {**{letter: [letter, letter.upper()] for letter in "aeinrstéж"},
         "(qu)": ["Qu"], "(th)": ["Th", "(th)"], "?": ["?", "*"], ".": ["#", "_", "."],
         "(t:dw)": ["T2W", "Tdw", "T:dw"], "(a:tl)": ["A3L"], "(e:gem)": ["E:gem", "(e:gem)"],
         "(a|e)": ["(a|e)"], "(ा)": ["ा", "◌ा"], "(re-)": ["Re-"]}


def forms_of(rows):
    def lines(between, before="", after=""):
        return [before + between.join(row) + after for row in rows]

    def framed(rule, bar):
        return rule + "\n" + "".join(f"{line}\n{rule}\n" for line in lines(f" {bar} ", bar, bar))

    markdown = lines(" | ", "| ", " |")
    yield from (json.dumps(rows), json.dumps(rows, indent=2), json.dumps({"board": rows}),
                repr(rows), f"board = {rows}", "\n".join(map(repr, rows)),
                repr(rows).replace("],", "]\n").replace(",", ""),
                repr(rows).replace("[", "{").replace("]", "}"), framed("+---+---+", "|"),
                framed("├───┼───┤", "│"), "\n".join([markdown[0], "|---|:-:|", *markdown[1:]]))
    yield from ("\n".join(lines(between)) for between in (" ", "\t", ",", ";", " | "))
    yield from (title + "\n".join(lines(" ")) for title in ("Sunday puzzles\n\n", "Board 12:\n"))


class Boards(ServedTest):
    def read(self, *arguments, **options):
        return [each["board"] for each in self.objects("score", *arguments, **options)]

    def test_random_boards_read_back_from_every_form(self):
        for seed in range(25):
            draw = random.Random(seed)
            width = draw.randint(2, 6)
            rows = [draw.choices(list(TILES), k=width) for _ in range(draw.randint(2, 6))]
            texts = list(forms_of([[draw.choice(TILES[tile]) for tile in row] for row in rows]))
            with self.subTest(seed=seed, text=texts[0]):
                self.assertEqual(self.read(f"--size={len(rows)}x{width}", stdin="\n\n".join(texts)),
                                 ["/".join(map("".join, rows))] * len(texts))

    def test_frames_and_other_games_signs_come_off(self):
        for text, boards, *options in [
            ('[["t","e"],["a","s"]]', "te/as"), ('["tea", "hns"]', "tea/hns"),
            ('["t","e","a","s"]', "te/as"), ('[["t","e","a","s"]]', "teas/"),
            ("[t,e,a],[h,n,s]", "tea/hns"), ("[T] [E]\n[A] [S]", "te/as"),
            ('[["t","e"],["a","s"]]\n[["c","a"],["t","s"]]', "te/as ca/ts"),
            ('[["t","e"],["a","s"]]\n["ca","ts"]', "te/as ca/ts", "--batch"),
            ("+---+---+\n| T | E |\n+---+---+\n| A | S |\n+---+---+", "te/as"),
            ("|   |   |\n|---|---|\n|Qu|E |\n|A |S |", "(qu)e/as"), ("t|e\na|s", "te/as"),
            ("```\nt e\na s\n```", "te/as"), ("A|E t\na s", "(a|e)t/as"),
            ("T *\nA S", "t?/as"), ("t*/as", "t?/as"), ("T2W E\nA3L S", "(t:dw)e/(a:tl)s"),
            ("T2W E2L A3L S3W", "(t:dw)(e:dl)/(a:tl)(s:tw)"),
            ("S E/A T\nX X X\nX X X", "s(e|a)t/xxx/xxx"), ("X X X\nS E/A T", "xxx/s(e|a)t"),
            ("t e/a s\nc a/t s", "te/as ca/ts"), ("t e/a s\nc a t s", "te/as ca/ts"),
            ("t\u200e e\na s\u00ad", "te/as"), ("Pers\nLatg\nSine\nTers", "pers/latg/sine/ters"),
            ("t e a\n\nh n s\n\nx y z\n", "tea/hns/xyz"), ("tea\n\nhns\n\nxyz\n", "tea/hns/xyz"),
            ("a b c d e\n\n" * 5, "/".join(["abcde"] * 5)), ("teas\n\ncats\n", "te/as ca/ts"),
            ("pers latg sine ters\n\n" * 4, "pers/latg/sine/ters " * 4),
            ("t,e,a\nh,n,s\n,,\nx,y,z", "tea/hns/xyz"), ("pers\nlatg\n\n" * 2, "pers/latg " * 2),
            ("abcdefghi\n\n" * 9, "abc/def/ghi " * 9), ("teas\n\nca\nts\n", "te/as ca/ts"),
        ]:
            with self.subTest(text, options=options):
                self.assertEqual(self.read(*options, stdin=text), boards.split())

    def test_a_title_is_left_out_with_a_remark(self):
        for title in "Monday puzzle\n\n", "Monday puzzle\n", "Puzzle,\n,\n", "# Monday\n\n":
            with self.subTest(title):
                result = self.ctl("score", stdin=title + "t e\na s\n")
                self.assertEqual((result.returncode, result.stdout), (0, "5\t5\tseat\n"))
                self.assertRegex(result.stderr, ":1: .* title")

    def test_what_has_two_readings_is_refused_and_each_way_out_works(self):
        spaced = "p e r s\n\nl a t g\n\ns i n e\n\nt e r s\n"
        self.refused(":1: .*--size.*double-spaced.*--batch", "score", stdin=spaced)
        self.assertEqual(self.read("--size=4x4", stdin=spaced), ["pers/latg/sine/ters"])
        self.assertEqual(self.read("--batch", stdin=spaced), ["pe/rs", "la/tg", "si/ne", "te/rs"])
        titled = "Game\npers\nlatg\nsine\nters\n"
        self.refused(":1: .*title.*--size", "score", stdin=titled)
        self.assertEqual(self.read("--size=5x4", stdin=titled), ["game/pers/latg/sine/ters"])
        self.assertEqual(self.read("--size=4x4", stdin=titled), ["pers/latg/sine/ters"])
        result = self.ctl("score", stdin="monday puzzle\n\nt e\na s\n")
        self.assertEqual((result.returncode, result.stdout), (2, "!bad-board\n5\t5\tseat\n"))
        self.assertEqual(self.read(stdin="monday/puzzle\n\nte\nas"), ["monday/puzzle", "te/as"])

    def test_boards_that_could_be_parts_of_one_are_read_with_one_remark(self):
        for text, boards, size in [
            ("pers\n\nlatg\nsine\nters\n", "pe/rs latg/sine/ters", "4x4"),
            ("pers\nlatg\nsine\n\nters\n", "pers/latg/sine te/rs", "4x4"),
            ("p,e,r,s\nl,a,t,g\n,,,\ns,i,n,e\nt,e,r,s\n", "pers/latg sine/ters", "4x4"),
            ("teas\n\ncats\n\nseat\n", "te/as ca/ts se/at", "3x4"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.read(stdin=text), boards.split())
                self.assertRegex(self.ctl("score", stdin=f"{text}\n" * 3).stderr,
                                 r"\A[^\n]*:1: [^\n]*blank line[^\n]*--size[^\n]*\n\Z")
                [whole] = self.read("--size", size, stdin=text)
                self.assertEqual(whole.replace("/", ""), "".join(filter(str.isalpha, text)))

    def test_a_broken_frame_is_refused_with_its_line(self):
        for text, pattern in [
            ('[["t","e"],["a","s"]', ":1: .*brackets"), ('[["t",""],["a","s"]]', ":1: row 2"),
            ('[[["t","e"],["a","s"]]]', ":1: .*own line"), ('["te/as","ca/ts"]', "one board"),
            ('{"error":"bad-board"}', 'no "board"'), ('[["t","e"],"a"]', "outside"),
            ("+-+\n| t | e |\n+-+\n|   | s |\n+-+", ":4: row 2 .*empty"),
        ]:
            with self.subTest(text):
                self.refused(pattern, "score", stdin=text)

    def test_what_a_command_prints_as_a_board_is_read(self):
        for fixed in "(e:dl:gem)*./(qu:tw)(a|e)?/(re-)(-ing)(e:7)", "(q)*(tion)*/", "*/*/*/(th)":
            for command in "roll --count=3", "optimize --boards=50 --top=3":
                arguments = [*command.split(), "--seed=1", "--fixed", fixed]
                dealt = column(self.output(*arguments))
                for form, *options in (["tsv"], ["json"], ["text"], ["tsv", "--batch"],
                                       ["json", "--batch"]):
                    with self.subTest(fixed, command=command, form=form, options=options):
                        printed = self.output(*arguments, "--format", form)
                        self.assertEqual(self.read(*options, stdin=printed), dealt)

    def test_a_drawing_is_read(self):
        board = "x.(e:gem)/x(qu)(a|e:dl)/t?(s:7)/xxx"
        for command in "solve", "summary":
            drawing = self.output(command, board, "--format=text").split("\n\n")[0]
            self.assertEqual(self.read(stdin=drawing), [board], drawing)
        for word in "tea", "set", "quit":
            drawing = self.output("solve", board, "--show", word, "--format=text")
            self.assertEqual(self.read(stdin=drawing), [board], drawing)

    def test_a_random_drawing_is_read_back_or_refused(self):
        tiles = [*"aeist?.", "(q)", "(qu)", "(q:dl)", "(th)", "(tion)", "(atw)", "(e:gem)", "(re-)",
                 "(s:7:dw:gem)", "(a|e)", "(ा)", "ı"]
        draw = random.Random(1)
        for rows, columns in [(1, 1), (1, 2), (1, 4), (2, 1), (4, 1), (2, 2), (3, 2), (4, 4)] * 6:
            board = "".join("".join(draw.choices(tiles, k=columns)) + "/" for _ in range(rows))
            for command in "solve", "summary":
                drawing = self.output(command, board, "--format=text").split("\n\n")[0]
                with self.subTest(board, drawing=drawing):
                    if (rows, columns) == (1, 2) and "/" not in drawing:
                        self.refused("do not make a square", "score", stdin=drawing)
                    else:
                        self.assertEqual(self.read(stdin=drawing), self.read(board))

    def test_a_drawing_has_the_capitals_of_its_dictionary(self):
        options = "--words", self.words("ilk ılık", "tr.txt"), "--turkish-case"
        for board, first in ("il/ka", "İ"), ("ıl/ka", "I"):
            drawing = self.output(*options, "solve", board, "--format=text").split("\n\n")[0]
            self.assertEqual(drawing.split()[0], first)
            self.assertEqual(self.read(*options, stdin=drawing), [board])

    def test_the_drawings_of_best_are_refused(self):
        drawings = self.output("best", "te(x:dl)/(a:dw)s(x:gem)", "--top=2", "--format=text")
        self.refused(":1: the drawings of best", "score", stdin=drawings)

    def test_a_board_is_answered_before_the_next_is_typed(self):
        with subprocess.Popen([BUILD / "bogglectl", "score"], stdin=subprocess.PIPE, text=True,
                              stdout=subprocess.PIPE, env=self.environment) as client:
            for text in "t e a s\n\n", "t e/a s\n", "te\nas\n\n", "te/as\n":
                print(text, end="", file=client.stdin, flush=True)
                self.assertEqual(client.stdout.readline(), "5\t5\tseat\n")


class Dice(ServedTest):
    DICE = ["A A E E G N", "H I M N Qu U", "# # # E I O", "An Er He In Qu Th"]
    INLINE = "aaeegn,himn(qu)u,...eio,(an)(er)(he)(in)(qu)(th)"

    def roll(self, *options):
        return self.output("roll", "--seed=1", "--count=20", *options)

    def test_a_file_deals_as_its_faces_do(self):
        for between in " ", ",", "\t", "; ", "":
            with self.subTest(between):
                lines = ["# some dice", *(die.replace(" ", between) for die in self.DICE)]
                self.file("my dice", "\ufeff" + "\r\n\r\n".join(lines))
                self.assertEqual(self.roll("--dice", "my dice"), self.roll("--dice", self.INLINE))

    def test_a_rules_file_names_dice_beside_it(self):
        (self.directory / "game").mkdir()
        self.file("game/dice.txt", "\n".join(self.DICE))
        self.file("game/r.yaml", "dice: dice.txt\n")
        self.assertEqual(self.roll("--rules=game/r.yaml"), self.roll("--dice", self.INLINE))

    def test_the_size_chooses_among_sets(self):
        self.file("dice", "A,A\n" * 4 + "\n" + "B,B\n" * 9)
        for board, *options in (["aa/aa"], ["bbb/bbb/bbb", "--size=3"],
                                ["bbb/bbb", "--fixed=***/***"]):
            self.assertEqual(set(column(self.roll("--dice=dice", *options))), {board})

    def test_a_set_s_name_wins_and_the_daemon_opens_no_file(self):
        named = self.roll("--dice=new4")
        self.file("new4", "\n".join(self.DICE))
        self.assertEqual(self.roll("--dice=new4"), named)
        self.assertNotEqual(self.roll("--dice=./new4"), named)
        self.assertRegex(self.server.ask("roll dice=./new4")[-1], "^err bad-value")

    def test_a_mistake_names_its_line(self):
        for text, pattern in [("AAEEGN\nHIMNUQU\n", "dice:2: .*7 faces"), ("", "no set of dice"),
                              ("Danish dice\nA B\nC D\n", 'dice:1: "Danish"'),
                              ("A B\nC 4\n", 'dice:2: "4"'),
                              ("A B\nC D\x16-\n", "dice:2: .* no face")]:
            self.file("dice", text)
            self.refused(pattern, "roll", "--dice=dice")
        self.refused("classic4.*new5: cannot read", "roll", "--dice=new5")
