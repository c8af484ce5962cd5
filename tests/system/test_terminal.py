"""What `solve` leaves on the screen, and how it shows swaps, wildcards and tiers."""
import itertools
import random
import re
import unicodedata

from client_test import ClientTest, rows
from terminal import on_terminal, without_colour

LATIN, CYRILLIC, WIDE = "aeilnrst", "аеиклнор", "あいうえおかきく"


def width_of(line):
    return sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in line)


def board_of(letters, side):
    draw = random.Random(side)
    return "/".join("".join(draw.choices(letters, k=side)) for _ in range(side))


def words_in(lines, letters):
    """The words of a list's paragraphs, which are indented or start with an initial."""
    text = " ".join(line[3:] for line in lines if not line.endswith(":"))
    return [word for word in re.sub(r"\(.*?\)", "", text).split() if set(word) <= set(letters)]


class Screens(ClientTest):
    def setUp(self):
        super().setUp()
        draw = random.Random(1)
        self.serve(words=" ".join("".join(draw.choices(letters, k=draw.randint(3, 7)))
                                  for letters in (LATIN, CYRILLIC, WIDE) for _ in range(20000)))

    def shown(self, *arguments, **size):
        return without_colour(on_terminal(self, "solve", *arguments, **size)).splitlines()

    def test_the_board_the_best_words_and_the_totals_stay_on_the_screen(self):
        for letters, side, options, height, width in [
            (LATIN, 4, "", 24, 80), (LATIN, 5, "--letter-values=aeio:1,nrst:2 --swaps=2", 24, 80),
            (LATIN, 10, "", 24, 80), (LATIN, 10, "--sort=alphabet", 24, 80),
            (LATIN, 20, "", 24, 80), (CYRILLIC, 5, "", 24, 80), (WIDE, 5, "--swaps=1", 24, 80),
            (LATIN, 4, "", 12, 50), (LATIN, 5, "--top=900", 24, 80),
        ]:
            with self.subTest(letters=letters, side=side, options=options, height=height):
                board = board_of(letters, side)
                [answer] = self.objects("solve", board, *options.split())
                lines = self.shown(board, *options.split(), rows=height, columns=width)
                self.assertGreater(len(lines), height)
                self.assertLessEqual(max(map(width_of, lines)), width)
                screen = "\n".join(lines[1 - height:])  # the prompt takes a line
                self.assertRegex(screen, ".*\n.*".join(" +".join(row.upper())
                                                       for row in board.split("/")))
                best = max(answer["solution"], key=lambda word: word["score"])
                self.assertRegex(screen, rf"{best['score']} points +{best['word']}\b")
                self.assertRegex(lines[-1], rf"^{answer['words']} words.* {answer['score']} points")

    def test_every_word_comes_before_that_screen(self):
        for options in [[], ["--sort=length"], ["--sort=alphabet"], ["--swaps=1"]]:
            with self.subTest(options):
                board = board_of(LATIN, 4)
                listed = itertools.takewhile(bool, self.shown(board, *options))
                self.assertEqual(words_in([re.sub(r"^ *\d+ \w+", "   ", line) for line in listed],
                                          LATIN),
                                 [row[0] for row in rows(self.output("solve", board, *options))])

    def test_a_solution_that_fits_or_goes_to_a_pipe_starts_with_its_board(self):
        board = board_of(LATIN, 4)
        piped = self.output("solve", board, "--format=text").splitlines()
        self.assertEqual(piped[0].split(), list(board[:4].upper()))
        self.assertEqual(self.shown(board, rows=len(piped) + 1), piped)
        self.assertNotEqual(self.shown(board, rows=len(piped))[0], piped[0])

    def test_a_board_too_wide_to_draw_is_said_to_be(self):
        self.assertIn("The board is too large to draw here.", self.shown(board_of(LATIN, 45))[-23:])

    def test_any_size_of_terminal_gets_the_totals_last(self):
        for height, width in [(1, 1), (2, 200), (200, 3), (5, 40), (0, 0)]:
            with self.subTest(height=height, width=width):
                lines = self.shown(board_of(LATIN, 4), rows=height, columns=width)
                self.assertRegex(lines[-1], r"^\d+ words")


class StandIns(ClientTest):
    def test_a_swap_or_wildcard_is_named_by_the_row_and_column_that_are_drawn(self):
        self.serve(words="beast")
        command = ["solve", "..be/...?/.xs./", "--swaps=1"]
        [answer] = self.objects(*command)
        self.assertEqual(answer["solution"][0]["wild"], [{"cell": 7, "letter": "a"}])
        self.assertEqual(answer["solution"][0]["swapped"], [{"cell": 9, "letter": "t"}])
        lines = without_colour(on_terminal(self, *command)).splitlines()
        self.assertEqual(lines[:4], ["     1  2  3  4", "  1  #  #  B  E", "  2  #  #  #  ?",
                                     "  3  #  X  S  #"])
        self.assertIn("beast(r2c4=a,r3c2=t)", lines[5])
        self.assertIn("row 2, column 3", lines[-2])

    def test_a_drawing_with_rulers_is_never_misread(self):
        self.serve()
        for board in ["?e/as", "c?t/", "c/?/t", "te?/asx", "te/a?/xx", "te?x/xxxx/xxxx/xxxx"]:
            with self.subTest(board):
                drawing = without_colour(on_terminal(self, "solve", board)).split("\n\n")[0]
                self.assertEqual(drawing.split()[0], "1")
                result = self.ctl("score", "--format=json", stdin=drawing)
                self.assertTrue(result.returncode == 2 and '"score"' not in result.stdout
                                or f'"board":"{board}"' in result.stdout, result.stdout)


class Tiers(ClientTest):
    def setUp(self):
        super().setUp()
        self.plain = ["--words", self.words("tea sea seat teas ate tease côte cote"),
                      "--fold-accents"]
        self.tiered = [*self.plain, "--tier", self.words("tea sea côte", "first"),
                       "--tier", self.words("seat", "second")]

    def test_tsv_and_json_have_the_tier_only_if_there_are_tiers(self):
        tiers = {"tea": 1, "sea": 1, "cote": 1, "côte": 1, "seat": 2}
        for command in ["solve te/as", "solve te/as --top=3", "best te/as --top=9", "solve t?/as",
                        "solve (t:gem)e/as", "solve co/te", "best te/ax --swaps=1 --each-swap"]:
            with self.subTest(command):
                plain = rows(self.output(*self.plain, *command.split()))
                expected = [tiers.get(row[0], 3) for row in plain]
                self.assertEqual({len(row) for row in plain}, {3})
                self.assertEqual(rows(self.output(*self.tiered, *command.split())),
                                 [[*row, str(tier)] for row, tier in zip(plain, expected)])
                [answer] = self.objects(*self.tiered, *command.split())
                self.assertEqual([word["tier"] for word in answer["solution"]], expected)

    def test_text_sets_the_common_words_apart(self):
        text = self.output(*self.tiered, "solve", "te/as", "--format=text")
        self.assertEqual([" ".join(part.split()) for part in text.split("\n\n")[1:3]],
                         ["2 common words: 1 point sea tea",
                          "3 rarer words: 1 point ate seat teas"])
        self.assertNotRegex(self.output(*self.plain, "solve", "te/as", "--format=text"),
                            "common|rarer")
        self.assertEqual(
            re.findall(r"(\w+): 1 point(, rarer)?",
                       self.output(*self.tiered, "best", "te/as", "--top=2", "--format=text")),
            [("ate", ", rarer"), ("sea", "")])

    def test_show_says_that_a_hidden_word_would_not_score(self):
        for word, remark in [("seat", '"seat" is a bonus word'), ("sea", r"\A\Z")]:
            result = self.ctl(*self.tiered, "--max-tier=1", "solve", "te/as", "--show", word)
            self.assertEqual(result.returncode, 0)
            self.assertRegex(result.stderr, remark)

    def test_the_last_screen_has_the_best_of_both_kinds(self):
        words = ["".join(letters) for size in (3, 4, 5, 6)
                 for letters in itertools.permutations("abcdef", size)]
        text = on_terminal(self, "--words", self.words(" ".join(words), "all"), "--tier",
                           self.words("abe abed", "few"), "solve", "abc/def", rows=16)
        self.assertRegex("\n".join(without_colour(text).splitlines()[-15:]),
                         r"A  B  C(.*\n)+The best common words:\n +1 point +abe abed\n"
                         r"The best rarer words:\n +3 points +abcfed")
