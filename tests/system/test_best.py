"""best, gems, and the other answers that are found without listing everything."""
import itertools
import random
import re

from client_test import ClientTest, ServedTest, column, rows
from harness import fields
from terminal import on_terminal, without_colour

LETTERS = "aeinrstdlqz"
MARKS = ["dl", "tl", "dw", "tw", "gem", "dw:gem", "7"]


def moves(reply):
    """The word and score of each line. Of equally good paths, any may be shown."""
    return [(line.split(" ")[1], int(fields(line)["score"])) for line in reply[:-1]]


def random_word(chance):
    return "".join(chance.choices(LETTERS, k=chance.randint(2, 7)))


def random_tile(chance):
    letter = chance.choice(LETTERS)
    special = ["?", ".", "(st)", "(a|e)", "(re-)", f"({letter}:{chance.choice(MARKS)})"]
    return chance.choices([letter, *special], [24, 1, 1, 1, 1, 1, 6])[0]


def random_board(chance, side):
    return "/".join("".join(random_tile(chance) for _ in range(side)) for _ in range(side))


class HeadOfSolve(ClientTest):
    def setUp(self):
        super().setUp()
        self.chance = random.Random(1)
        self.serve(words=" ".join(random_word(self.chance) for _ in range(4000)))
        self.connection = self.server.connect()

    def ask(self, request):
        reply = self.connection.ask(request)
        self.assertRegex(reply[-1], "^ok", request)
        return reply

    def check_head(self, question):
        """Returns all the board's words."""
        everything = moves(self.ask(f"solve {question}"))
        for key, top in [("", 1), (" top=0", 0), (" top=7", 7), (" top=100000", 100000)]:
            reply = self.ask(f"best {question}{key}")
            self.assertEqual(moves(reply), everything[:top], question + key)
            self.assertEqual(reply[-1], f"ok shown={len(everything[:top])}")
        return everything

    def test_best_is_the_head_of_solve_ties_included(self):
        ties = 0
        for rules, keys, side in itertools.product(
                ["classic", "spellcast", "ruzzle", "wordament"],
                ["", "swaps=1", "swaps=2", "through=4", "through=0 swaps=1", "wrap=true",
                 "reuse=revisit", "adjacency=rook swaps=1", "max_length=4 swaps=1"], [3, 5]):
            words = self.check_head(f"{random_board(self.chance, side)} rules={rules} {keys}")
            ties += len(words) > 7 and words[6][1] == words[7][1]
        self.assertGreater(ties, 10)

    def test_it_is_so_on_a_large_board(self):
        self.assertTrue(self.check_head(f"{random_board(self.chance, 12)} rules=ruzzle"))

    def test_bans_and_extra_words_change_the_head(self):
        for swaps in range(3):
            question = f"ze?t/(d:dw)ail/rnse/tqia rules=spellcast swaps={swaps}"
            self.ask("use ban= extra=")
            first, second, *rest = self.check_head(question)
            self.ask(f"use ban={first[0]},{second[0]}")
            self.assertEqual(self.check_head(question), rest)
            self.ask("use extra=zextliadrnseaiqt")
            head, *others = self.check_head(question)
            self.assertEqual((head[0], others), ("zextliadrnseaiqt", rest))

    def test_each_swap_is_best_for_each_bound_in_turn(self):
        for top, swaps in itertools.product([1, 3], range(4)):
            question = f"{random_board(self.chance, 4)} rules=spellcast top={top}"
            reply = self.ask(f"best {question} swaps={swaps} each_swap=true")
            bounds = [int(fields(line)["swaps"]) for line in reply[:-1]]
            self.assertEqual(
                list(zip(bounds, moves(reply))),
                [(bound, move) for bound in range(swaps + 1)
                 for move in moves(self.ask(f"solve {question} swaps={bound}"))])
            self.assertEqual(reply[-1], f"ok shown={top * (swaps + 1)}")
            for bound, line in zip(bounds, reply):
                self.assertLessEqual(fields(line).get("swapped", "").count(":"), bound)

    def test_the_client_prints_the_head_of_the_full_list(self):
        for options in ["", "--rules spellcast --swaps 1", "--through 5", "--sort length",
                        "--sort score --ban-words tea"]:
            with self.subTest(options):
                question = ["ze?t/(d:dw)ail/rnse/tqia", *options.split()]
                head = [row[:2] for row in rows(self.output("solve", *question))[:5]]
                self.assertEqual(len(head), 5)
                for command in ["solve"] if "--sort" in options else ["solve", "best"]:
                    shown = rows(self.output(command, *question, "--top", "5"))
                    self.assertEqual([row[:2] for row in shown], head)


class Moves(ServedTest):
    def test_a_bound_with_no_move_has_no_line(self):
        self.assertEqual(self.server.ask("best cax/ swaps=1 each_swap=true"),
                         ["word cat score=1 path=0,1,2 swapped=2:t swaps=1", "ok shown=1"])
        self.assertEqual(self.server.ask("best xx/xx swaps=1 each_swap=true"), ["ok shown=0"])

    def test_no_move_is_a_negative_answer_but_not_for_solve(self):
        self.assertEqual(self.output("best", "xx/xx", status=1), "")
        self.assertEqual(self.output("best", "xx/xx", "--swaps=1", "--each-swap", status=1), "")
        self.assertEqual(self.objects("best", "xx/xx", status=1)[0]["solution"], [])
        for question in (["xx/xx"], ["tex/asx", "--through=5"], ["te/as", "--top=0"]):
            self.assertEqual(self.output("best", *question, "--format=text", status=1),
                             "There is no move.\n")
        self.assertEqual(self.output("solve", "xx/xx", "--top=1"), "")

    def test_a_batch_is_printed_as_solve_prints_it(self):
        boards = "te/as\nxx/xx\nabc/de\ncat/\n"
        self.assertEqual(self.output("best", "--batch", stdin=boards, status=2),
                         "sea\t1\t3,1,2\n\n\n!bad-board\n\ncat\t1\t0,1,2\n")

    def test_solve_keeps_its_totals_where_it_prints_them(self):
        [answer] = self.objects("solve", "te/as", "--top=1")
        self.assertEqual((answer["words"], len(answer["solution"])), (5, 1))
        self.assertIn("5 words", self.output("solve", "te/as", "--top=1", "--format=text"))

    def test_json_has_the_bound_the_swaps_and_the_gems(self):
        [answer] = self.objects("best", "(c:gem)ax/", "--swaps=1", "--each-swap")
        self.assertEqual(answer["solution"], [
            {"word": "cat", "score": 1, "path": [0, 1, 2], "gems": 1, "swaps": 1,
             "swapped": [{"cell": 2, "letter": "t"}]}])


class Gems(ServedTest):
    def test_the_most_gems_win_among_equal_paths_and_never_beat_a_score(self):
        for board, score, path, gems in [
            ("ca/(t:gem)t", "1", "0,1,2", "1"),
            ("ca/t(t:gem)", "1", "0,1,3", "1"),
            ("(c:gem)a/t(t:GEM)", "1", "0,1,3", "2"),
            ("ca/(t:dw)(t:gem)", "2", "0,1,2", "0"),
            ("ca/(t:dw)(t:dw:gem)", "2", "0,1,3", "1"),
            ("cat/..(s|t:gem)", "1", "0,1,5", "1"),
            ("/".join(["cat" + "x" * 9, "(t:gem)" + "x" * 11] + ["x" * 12] * 10),
             "1", "0,1,12", "1"),
        ]:
            for request in ["solve {}", "best {} top=9", "find {} cat best=true", "check {} a:cat"]:
                with self.subTest(board=board, request=request):
                    reply = self.server.ask(request.format(board))
                    [found] = [fields(line) for line in reply if line.split(" ")[1] == "cat"]
                    self.assertEqual([found["score"], found["path"], found["gems"]],
                                     [score, path, gems])

    def test_a_gem_changes_no_score(self):
        plain = self.server.ask("solve t(e:dl)/as rules=spellcast")
        with_gems = self.server.ask("solve (t:gem)(e:dl:gem)/as rules=spellcast")
        self.assertEqual((moves(with_gems), with_gems[-1]), (moves(plain), plain[-1]))
        self.assertNotIn("gems=", "".join(plain))

    def test_a_tile_has_one_gem(self):
        self.refused("one gem", "best", "(t:gem:gem)e/as")


class Drawing(ClientTest):
    def on_terminal(self, *arguments):
        """The lines on a terminal of 80 by 24, without their colours."""
        return without_colour(on_terminal(self, *arguments)).splitlines()

    def test_spellcast_with_each_of_three_swaps_fits_one_screen(self):
        words = ["plaster", "plasters", "plastering", "replastering", "replasterings"]
        self.serve(words=" ".join(words))
        for board in [
            "plast/onire/goooo/ooooo/ooooo",
            "(p:tl:gem)e(r:gem)so/l(a:dw:gem)t(g:gem)o/(s:gem)in(e:gem)o/t(e:gem)rsx/oo(o:gem)oo",
            "(p:dl)l(a:dw)st/xnire/gxxxx/xxxxx/(x:gem)xxxx",
        ]:
            with self.subTest(board):
                question = ["best", board, "--rules=spellcast", "--swaps=3", "--each-swap"]
                [answer] = self.objects(*question)
                lines = self.on_terminal(*question)
                screen = "\n".join(lines)
                self.assertLess(len(lines), 24, screen)
                self.assertLessEqual(max(map(len, lines)), 80, screen)
                self.assertEqual(len(answer["solution"]), 4)
                self.assertEqual(
                    re.findall(r"(\w+): (\d+) points", screen),
                    [(move["word"], str(move["score"])) for move in answer["solution"]])
                swapped = [swap["letter"].upper() for move in answer["solution"]
                           for swap in move.get("swapped", [])]
                self.assertTrue(swapped)
                self.assertCountEqual(re.findall(r"[A-Z]=([A-Z])", screen), swapped)

    def test_the_moves_of_a_large_board_are_listed(self):
        self.serve()
        board = "/".join(["cat" + "x" * 9] + ["x" * 12] * 11)
        self.assertEqual(self.on_terminal("best", board), ["cat  1 point  0,1,2"])


class Counting(ServedTest):
    def test_paths_that_reuse_tiles_are_counted_without_being_listed(self):
        board = "/".join(["aaaaa"] * 5)
        self.assertEqual(
            self.server.ask(f"paths {board} {'a' * 10} reuse=revisit top=1"),
            [f"word {'a' * 10} score=11 path=0,1,0,1,0,1,0,1,0,1", "ok paths=424734192 shown=1"])

    def test_the_first_paths_are_the_head_of_them_all(self):
        for keys in ["reuse=never", "reuse=revisit", "reuse=repeat", "reuse=revisit swaps=1"]:
            with self.subTest(keys):
                request = f"paths a(a:dw)b/?a(a:dl) aaaaa rules=ruzzle {keys}"
                *everything, end = self.server.ask(request)
                self.assertEqual(end, f"ok paths={len(everything)}")
                self.assertEqual(self.server.ask(f"{request} top=3"),
                                 [*everything[:3], f"{end} shown=3"])

    def test_a_count_past_the_limit_is_refused(self):
        reply = self.server.ask(f"paths aa/aa {'a' * 27} reuse=repeat top=1")
        self.assertRegex(reply[-1], r"^err too-large .*2\^53")
        reply = self.server.ask(f"paths aa/aa {'a' * 26} reuse=repeat top=1")
        self.assertEqual(reply[-1], f"ok paths={4 ** 26} shown=1")

    def test_a_prefix_counts_every_word_whatever_is_shown(self):
        connection = self.server.connect()
        for keys, words in [
            ("ban= extra=", "sea seat set"),
            ("ban=sea,sea,tea extra=", "seat set"),
            ("ban= extra=sad,set,sew,tax", "sad sea seat set sew"),
            ("ban=sad,seat extra=sad,sew", "sea set sew"),
        ]:
            self.assertEqual(connection.ask(f"use {keys}"), ["ok"])
            for top in range(7):
                with self.subTest(keys=keys, top=top):
                    shown = words.split()[:top]
                    self.assertEqual(connection.ask(f"lookup prefix=s top={top}"),
                                     [*(f"found {word}" for word in shown),
                                      f"ok found={len(words.split())} shown={len(shown)}"])
        self.assertEqual(column(self.output("lookup", "--prefix=s", "--top=2")), ["sea", "seat"])
