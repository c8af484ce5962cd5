"""The two online judges' formats."""
import itertools
import random

from client_test import ClientTest, needs_no_system_daemon

BOJ = ("5\nICPC\nACM\nCONTEST\nGCPC\nPROGRAMM\n\n3\nACMA\nAPCA\nTOGI\nNEST\n\n"
       "PCMM\nRXAI\nORCN\nGPCG\n\nICPC\nGCPC\nICPC\nGCPC\n")
ALGOSPOT = ("1\nURLPM\nXPRET\nGIAET\nXTNZY\nXOQRS\n6\n"
            "PRETTY\nGIRL\nREPEAT\nKARA\nPANDORA\nGIAZAPX\n")
SAMPLES = [
    ("boj9202", BOJ, "8 CONTEST 4\n14 PROGRAMM 4\n2 GCPC 2\n"),
    ("boj9202", "3\nABC\nAB\nA\n\n1\nABCX\nXXXX\nXXXX\nXXXX\n", "1 ABC 3\n"),
    ("boj9202", "1\nABC\n\n1\nXXXX\nXXXX\nXXXX\nXXXX\n", "0  0\n"),
    ("boj9202", "3\nQUA\nQAT\nQAT\n\n1\nQATX\nXXXX\nXXXX\nXXXX\n", "1 QAT 1\n"),
    ("algospot", ALGOSPOT, "PRETTY YES\nGIRL YES\nREPEAT YES\nKARA NO\nPANDORA NO\nGIAZAPX YES\n"),
]


def boj_answer(board, words, prefixes):
    found = set()

    def walk(cell, word, used):
        word += board[cell]
        if word in words:
            found.add(word)
        if word in prefixes:
            for other in range(16):
                if abs(other // 4 - cell // 4) < 2 > abs(other % 4 - cell % 4) and other not in used:
                    walk(other, word, used | {other})

    for cell in range(16):
        walk(cell, "", {cell})
    score = sum([0, 0, 0, 1, 1, 2, 3, 5, 11][len(word)] for word in found)
    return f"{score} {min(found, key=lambda word: (-len(word), word))} {len(found)}\n"


class Judges(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_samples_are_answered_whatever_their_line_ends(self):
        for judge, text, expected in SAMPLES:
            for form in (text, text.replace("\n", "\r\n"), text.replace("\n\n", "\n").rstrip(),
                         "\n" + text.replace("\n", " \n\n")):
                with self.subTest(form):
                    self.assertEqual(self.output("judge", judge, stdin=form), expected)

    @needs_no_system_daemon
    def test_they_need_no_daemon_and_no_word_list(self):
        for judge, text, expected in SAMPLES:
            result = self.ctl("judge", judge, stdin=text, environment={"BOGGLED_SOCKET": ""})
            self.assertEqual((result.returncode, result.stdout, result.stderr), (0, expected, ""))

    def test_a_wrong_count_names_the_line_and_answers_nothing(self):
        for judge, text, line in [
            ("boj9202", BOJ.replace("5", "4"), 6), ("boj9202", BOJ.replace("5", "6"), 8),
            ("boj9202", BOJ.replace("3", "2"), 19), ("boj9202", BOJ.replace("3", "4"), 22),
            ("boj9202", BOJ.replace("TOGI", "TOG"), 11), ("boj9202", "", 1),
            ("algospot", ALGOSPOT.replace("6", "5"), 13), ("algospot", ALGOSPOT.replace("6", "7"), 13),
            ("algospot", ALGOSPOT.replace("1", "2"), 13),
        ]:
            with self.subTest(text):
                self.refused(f":{line}: ", "judge", judge, stdin=text)

    def test_options_that_would_change_the_game_are_refused(self):
        for option in ("--rules=big", "--min-length=4", "--ban-words=acm", "--ban=en.txt",
                       "--extra-words=nest"):
            with self.subTest(option):
                self.refused("is not for judge", "judge", "boj9202", option, stdin=BOJ)

    def test_the_largest_boj_input_is_answered(self):
        draw = random.Random(9202)
        alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        words = ["".join(draw.choices(alphabet, k=draw.randint(1, 8))) for _ in range(300_000)]
        boards = ["".join(draw.choices(alphabet, k=16)) for _ in range(30)]
        grids = ["".join(board[i:i + 4] + "\n" for i in range(0, 16, 4)) for board in boards]
        known, prefixes = set(words), {word[:i] for word in words for i in range(1, len(word))}
        self.assertEqual(
            self.output("judge", "boj9202", stdin="\n".join(["300000", *words, "", "30", *grids])),
            "".join(boj_answer(board, known, prefixes) for board in boards))

    def test_the_worst_algospot_input_is_answered(self):
        # The C is out of the B's reach, which a plain search learns at the end of every path.
        answers = {"AAAAAAAABC": "NO", "AAAAAAAAAB": "YES", "AAAAAAAAAZ": "NO", "AAAAAAAABB": "NO",
                   "BAAAAAAAAC": "YES"}
        words = list(itertools.islice(itertools.cycle(answers), 10))
        case = "\n".join(["BAAAA", "AAAAA", "AAAAA", "AAAAA", "AAAAC", "10", *words, ""])
        self.assertEqual(self.output("judge", "algospot", stdin="50\n" + case * 50),
                         "".join(f"{word} {answers[word]}\n" for word in words) * 50)
