"""Boards in frames, in arrays, under titles and from our own output; and dice from files."""
import json
import random
import select
import subprocess
import time
from itertools import product, zip_longest

from client_test import ServedTest, column
from harness import BUILD, PATIENCE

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
            ("A|E t\na s", "(a|e)t/as"),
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
        for title in ("Monday puzzle\n\n", "Monday puzzle\n", "Puzzle,\n,\n", "MY PUZZLE\n",
                      "# saved: 2027-01-01\n# by: me\n", "# Monday\n\n"):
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
            ('[["t","e"],["a","s"]', ":1: .*brackets"), ('[["t",""],["a","s"]]', "row 1 .*empty"),
            ('[[["t","e"],["a","s"]]]', ":1: .*own line"), ('["te/as","ca/ts"]', "one board"),
            ('{"error":"bad-board"}', 'no "board"'), ('[["t","e"],"a"]', "outside"),
            ("```csv\nt,e\na,s\n```", ":1: .*fence"),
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

    def test_a_drawing_of_a_path_or_of_counts_is_refused(self):
        board = "x.(e:gem)/x(qu)(a|e:dl)/t?(s:7)/xxx"
        best = self.output("best", "te(x:dl)/(a:dw)s(x:gem)", "--top=1", "--format=text")
        paths = [self.output("solve", board, "--show", word, "--format=text")
                 for word in ("tea", "set", "quit")]
        for drawing in best, best.partition("\n")[2], *paths:
            with self.subTest(drawing):
                result = self.ctl("score", stdin=drawing)
                self.assertRegex(result.stdout, r"\A(!bad-board\n)*\Z")
                self.assertIn("the drawing of a path", result.stderr)
        counts = self.output("summary", "te/as", "--format=text").split("\n\n")[0]
        self.refused('"4" is not a tile', "score", stdin=counts)

    def test_a_drawing_that_was_edited_is_not_lost_to_its_caption(self):
        printed = self.output("roll", "--fixed=te/as", "--seed=1", "--format=text")
        self.assertEqual(self.read(stdin=printed.replace("T", "B")), ["be/as", "te/as"])

    def test_a_random_drawing_is_read_back_or_refused(self):
        tiles = [*"aeist?.", "(q)", "(qu)", "(q:dl)", "(th)", "(tion)", "(atw)", "(e:gem)", "(re-)",
                 "(s:7:dw:gem)", "(a|e)", "(ा)", "ı"]
        draw = random.Random(1)
        for rows, columns in [(1, 1), (1, 2), (1, 4), (2, 1), (4, 1), (2, 2), (3, 2), (4, 4)] * 6:
            board = "".join("".join(draw.choices(tiles, k=columns)) + "/" for _ in range(rows))
            drawing = self.output("solve", board, "--format=text").split("\n\n")[0]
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

    def test_a_title_as_wide_as_its_grid_is_not_taken_as_a_row_in_silence(self):
        for title, rows in [("TEST", "teas xxxx xxxx xxxx"), ("Test", "TEAS XXXX XXXX XXXX"),
                            ("test", "TEAS XXXX XXXX XXXX"), ("TEST", "t,e,a,s " * 4),
                            ("TEST\n", "teas xxxx xxxx xxxx"), ("ТЕСТ", "окно " * 4)]:
            with self.subTest(title, rows=rows):
                text = "\n".join([title, *rows.split()])
                self.assertRegex(self.ctl("score", stdin=text).stderr, ":1: .*title or tiles")
                [board] = self.read("--size=4x4", stdin=text)
                self.assertEqual(board, "/".join(rows.lower().replace(",", "").split()))
        result = self.ctl("score", stdin="Spices\n" + "ABCDEF\n" * 8)
        self.assertRegex(result.stderr, ':1: "Spices" is read as a row')

    def test_an_array_of_strings_is_rows(self):
        for text, board in [
            ('["tea","h s","set"]', "tea/h.s/set"), ("[' ea', 'hns', 'se ']", ".ea/hns/se."),
            ('["tea","   ","set"]', "tea/.../set"), ('[["t"," "],["a","s"]]', "t./as"),
            ('["t e a","h n s"]', "tea/hns"), ('["Qu e","a s"]', "(qu)e/as"),
            ('["t,e","a,s"]', "te/as"), ('["teas"]', "teas/"), ('["cat"]', "cat/"),
            ("['c a t']", "cat/"), ('[["teas"]]', "teas/"), ('["te/as"]', "te/as"),
            ('{"board": ["teas"]}', "teas/"),
            ('["tea"]\n["hns"]', "tea/hns"), ('["caf\\u00e9"]', "café/"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.read(stdin=text), [board])
        self.refused("gaps or separate tiles", "score", stdin='["ab c","d ef"]')

    def test_the_member_of_an_object_that_is_a_board_is_taken_and_named(self):
        puzzle = {"id": 7, "printDate": "01/02/2027", "themeWords": ["TEA", "SEA"], "clue": "x",
                  "startingBoard": ["TE", "AS"], "solutions": ["TEA", "SEAT"],
                  "themeCoords": {"TEA": [[0, 0], [0, 1]]}, "spangramCoords": [[0, 0], [1, 1]]}
        for name, value in [("grid", {"theme": "x", "grid": [["t", "e"], ["a", "s"]]}),
                            ("letters", {"letters": ["te", "as"], "words": ["tea", "seat"]}),
                            ("grid", {"size": 2, "grid": "te/as"}), ("startingBoard", puzzle)]:
            for text in json.dumps(value), json.dumps(value, indent=2).replace("\n", "\n\n"):
                with self.subTest(text):
                    self.assertEqual(self.read(stdin=text), ["te/as"])
                    self.assertIn(f'"{name}" is taken', self.ctl("score", stdin=text).stderr)
        self.refused('"rows" and "tiles"', "score", stdin='{"rows": ["te", "as"], "tiles": "cats"}')
        for text in '{"words": ["tea", "sea"], "letters": "teas"}', '{"a": [["t","e"],["a","s"]]}':
            self.assertEqual(self.read(stdin=text), ["te/as"])
        for name in "words", "animals", "boardWords":
            for words in ["cat", "dog"], [["cat", "dog"], ["pig", "hen"]]:
                self.refused('no "board"', "score", stdin=json.dumps({name: words}))
        self.refused("duplicate", "score", stdin='{"board": "te/as", "board": "ca/ts"}')

    def test_a_lone_hyphen_is_a_gap(self):
        for text, board in [
            ("te-\nas-\n-xx", "te./as./.xx"), ("t e -\n- a s", "te./.as"), ("te-/-as", "te./.as"),
            ("t,-\nRe-,s", "t./(re-)s"), ('[["t","-"],["a","s"]]', "t./as"),
            ("tea\n---\nhns", "tea/hns"),
            ("| t | - |\n|---|---|\n| a | s |", "t./as"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.read(stdin=text), [board])
        for text in ("---\nte-\n-xx", "te-\n---\nxxx", "te-\nxxx\n---",
                     "| t | - |\n| - | - |\n| a | s |"):
            self.refused("border or a row of gaps", "score", stdin=text)
        for text in "t-e-a\nh-n-s", "- tea\n- hns":
            self.refused("hyphen in the same place", "score", stdin=text)

    def test_slashes_that_could_be_alternatives_in_every_row(self):
        text = "T E/A S\nA S/O X\nA B/C D\n"
        self.refused(":1: .*--batch.*--size", "score", stdin=text)
        self.assertEqual(self.read("--batch", stdin=text), ["te/as", "as/ox", "ab/cd"])
        self.assertEqual(self.read("--size=2x2", stdin=text), ["te/as", "as/ox", "ab/cd"])
        self.assertEqual(self.read("--size=3x3", stdin=text), ["t(e|a)s/a(s|o)x/a(b|c)d"])
        self.assertRegex(self.ctl("score", stdin=text[:16]).stderr, ":1: .*--size")

    def test_a_spreadsheet_s_separator_line_and_margin_are_left_out(self):
        for text in ["sep=;\nt;e\na;s", '"sep=,"\r\nt,e\r\na,s', "sep=\t\nt\te\na\ts",
                     "sep=|\nt|e\na|s", ",,,\n,t,e,\n,a,s,"]:
            with self.subTest(text):
                self.assertEqual(self.read(stdin=text), ["te/as"])
        for row, text in [(1, ",t,e\na,s,"), (1, "t,e,\na,s,x"), (2, "t,e,x,\na,s,,"),
                          (1, "t,,e\na,,s"), (1, "| t | e |   |\n| a | s | x |")]:
            self.refused(f":{row}: row {row} has an empty cell", "score", stdin=text)

    def test_a_word_search_is_read_as_pages_and_spreadsheets_give_it(self):
        draw = random.Random(1)
        for height in 15, 12:
            rows = ["".join(draw.choices("ABCDEFGHIKLMNOPRSTU", k=15)) for _ in range(height)]
            board = "/".join(rows).lower()
            titles = "", "ANIMAL WORD SEARCH\n", "Animals\n\n", "Puzzle 1/2\n\nName:\n"
            for title, between, end in product(titles, ["", " ", "\t", ","], ["\n", "\n\n"]):
                with self.subTest(title, height=height, between=between, end=end):
                    text = title + "".join(between.join(row) + end for row in rows)
                    self.assertEqual(self.read(stdin=text), [board])
            self.assertEqual(self.read(f"--size={height}x15", stdin="\n".join("".join(rows))),
                             [board])
        self.refused("--size 4x4", "score", stdin="\n".join("perslatgsineters"))

    def start(self, *options):
        client = subprocess.Popen([BUILD / "bogglectl", "score", *options], env=self.environment,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE, bufsize=0)
        self.addCleanup(client.wait)
        self.addCleanup(client.kill)
        return client

    def test_a_board_is_answered_at_once_if_no_later_line_could_change_it(self):
        for texts, *options in [
            (["te/as\n", "t e / a s\n", "te\nas\n\n", "te as\n\n", "teas\n\n\n",
              "texasxxxx\n\n", "t e x/a s x/x x x\n", '{"board":\n"te/as"}\n'],),
            (["teas\n", "t e/a s\n"], "--batch"),
        ]:
            client = self.start(*options)
            for text in texts:
                client.stdin.write(text.encode())
                self.assertTrue(select.select([client.stdout], [], [], PATIENCE)[0], text)
                self.assertEqual(client.stdout.readline(), b"5\t5\tseat\n")
            client.communicate()

    def test_the_same_bytes_give_the_same_boards_however_slowly_they_arrive(self):
        texts = ["teas\n\nsxxa\n\nyyya\n\nabcd\n", "tea\n\nhns\n\nxyz\n",
                 "Monday puzzle\n\nte\nas\n", "S E/A T\nX X X\n", "tea\nhns\n\nxyz\n",
                 "  T  E\n  A  S\n\nte/as: 5 words, 5 points\n"]
        clients = [self.start() for _ in texts]
        for lines in zip_longest(*(text.splitlines(True) for text in texts), fillvalue=""):
            for client, line in zip(clients, lines):
                client.stdin.write(line.encode())
            time.sleep(0.3)
        for client, text in zip(clients, texts):
            with self.subTest(text):
                slow = [stream.decode() for stream in client.communicate(timeout=PATIENCE)]
                fast = self.ctl("score", stdin=text)
                self.assertEqual([*slow, client.returncode],
                                 [fast.stdout, fast.stderr, fast.returncode])
        self.refused("double-spaced", "score", stdin=texts[0])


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
