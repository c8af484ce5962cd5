"""Dealing boards, refereeing players and searching for the best boards."""
import signal
import subprocess

from client_test import ClientTest, ServedTest, column, rows
from harness import BUILD, ENABLE, PATIENCE, SANITIZER, needs_shared, wait_until


def tiles(board):
    return [list(row) for row in board.replace("(qu)", "q").rstrip("/").split("/")]


def symmetries(board):
    grid = tiles(board)
    for _ in range(4):
        grid = list(zip(*reversed(grid)))
        yield tuple(grid)
        yield tuple(reversed(grid))


def keeps_fixed_tiles(board):
    return (tiles(board)[0][0], tiles(board)[1][1]) == ("z", ".")


def is_a_roll(board, dice):
    """The dice have no face in common, so each must show once."""
    faces = sum(tiles(board), [])
    return all(sum(face in die for face in faces) == 1 for die in dice.split(","))


class GameTest(ClientTest):
    def solution(self, board):
        return {row[0]: int(row[1]) for row in rows(self.reference(board, "--solve"))}


class Roll(GameTest):
    def test_an_unseeded_roll_differs_and_its_seed_repeats_it(self):
        self.serve()
        [first], [second] = self.objects("roll"), self.objects("roll")
        self.assertNotEqual(first["board"], second["board"])
        self.assertEqual(self.objects("roll", "--seed", first["seed"]), [first])

    def test_a_percent_sign_in_a_seed_is_escaped_like_a_space(self):
        self.serve()
        for seed, sent in ("a b", "a%20b"), ("a%20b", "a%2520b"):
            with self.subTest(seed):
                [board] = column(self.output("roll", "--seed", seed))
                self.assertIn(board, self.server.ask(f"roll seed={sent}")[0].split())

    def test_every_board_meets_its_constraints(self):
        self.serve()
        self.words("tea bee", "avoid")
        for options, holds in [
            ("--min-words 5", lambda board, words, score: len(words) >= 5),
            ("--max-words 0", lambda board, words, score: not words),
            ("--min-score 3 --max-score 3", lambda board, words, score: score == 3),
            ("--contains beef --contains cats", lambda board, words, score: {"beef", "cats"} <= words),
            ("--avoid avoid --min-words 2", lambda board, words, score: not {"tea", "bee"} & words),
            ("--fixed z**/*.*/***", lambda board, words, score: keeps_fixed_tiles(board)),
            ("--dice ab,cd,ef,gh,ij,kl,mn,op,st",
             lambda board, words, score: is_a_roll(board, "ab,cd,ef,gh,ij,kl,mn,op,st")),
            ("--no-dead-tiles", lambda board, words, score:
             column(self.reference(board, "--dead"), -1) == ["0"]),
        ]:
            with self.subTest(options):
                dealt = rows(self.output("roll", "--seed=1", "--size=3x3", "--count=5",
                                         *options.split()))
                self.assertEqual(len(dealt), 5)
                for board, score, count in dealt:
                    found = self.solution(board)
                    self.assertEqual((sum(found.values()), len(found)), (int(score), int(count)))
                    self.assertTrue(holds(board, set(found), int(score)), board)

    def test_a_constraint_that_cannot_be_met_is_named(self):
        self.serve()
        for options, name in [("--min-words 16", "min.words"), ("--min-score 99", "min.score"),
                              ("--contains beef --contains cats", "contains"),
                              ("--fixed z*/** --no-dead-tiles", "no.dead.tiles"),
                              ("--fixed te/a* --max-words 0", "max.words")]:
            with self.subTest(options):
                self.refused(name, "roll", "--size=2x2", "--tries=200", *options.split(), status=1)

    def test_every_constraint_that_the_closest_board_missed_is_named(self):
        self.serve()
        self.words("tea", "avoid")
        for options, message in [
            ("--fixed te/as --min-words 9", r"min_words: no board met it in 200 tries; "
             r"the closest missed min_words \(5 words\)$"),
            ("--fixed tez/asz --min-score 6 --avoid avoid --no-dead-tiles",
             r"min_score: .* missed min_score \(5 points\), no_dead_tiles \(2 dead tiles\), "
             r"avoid \(1 avoided word\)$"),
            # Either is easily met alone.
            ("--fixed te/s* --avoid avoid --min-words 3",
             r"avoid: no board met it together with the other constraints"),
        ]:
            with self.subTest(options):
                self.refused(message, "roll", "--seed=1", "--tries=200", *options.split(), status=1)


class Check(ServedTest):
    def setUp(self):
        super().setUp()
        self.words("sea", "bo")

    def test_every_verdict_is_given(self):
        self.words("TEA sea sea at seat set eta cat", "ann")
        text = self.output("check", "te/as", "ann", "bo", "--max-length=3", "--ban-words=set")
        self.assertEqual([" ".join(row) for row in rows(text)], [
            "ann tea ok 1", "ann sea shared 0", "ann sea duplicate 0", "ann at too-short 0",
            "ann seat too-long 0", "ann set banned 0", "ann eta not-a-word 0",
            "ann cat not-on-board 0", "bo sea shared 0"])

    def test_totals_name_the_winners_and_the_missed_words(self):
        self.words("teas sea", "ann")
        self.words("", "cy")
        for arguments, scores, winners in [(["ann", "bo", "cy"], [1, 0, 0], ["ann"]),
                                           (["ann", "bo", "--shared-words=keep"], [2, 1], ["ann"])]:
            with self.subTest(arguments):
                [game] = self.objects("check", "te/as", *arguments)
                self.assertEqual([player["score"] for player in game["players"]], scores)
                self.assertEqual(game["winner"], winners)
                self.assertEqual([each["word"] for each in game["missed"]], ["seat", "set", "tea"])
        self.words("tea", "cy")
        self.assertEqual(self.objects("check", "te/as", "bo", "cy")[0]["winner"], ["bo", "cy"])


class Optimize(GameTest):
    def best(self, *options, **checks):
        return rows(self.output("optimize", "--seed=1", *options, **checks))

    def test_a_seed_gives_the_same_distinct_boards_with_any_workers(self):
        answers = []
        for workers in "1", "3":
            self.serve("--workers", workers)
            answers.append(self.best("--size=3x3", "--boards=60000"))
        self.assertEqual(answers[0], answers[1])
        boards, scores, _ = zip(*answers[0])
        self.assertEqual(len({min(symmetries(board)) for board in boards}), 10)
        self.assertEqual(list(scores), sorted(scores, key=int, reverse=True))
        self.assertEqual(list(scores), [str(sum(self.solution(each).values())) for each in boards])

    def test_every_board_keeps_to_fixed_tiles_words_and_dice(self):
        self.serve()
        for options, holds in [
            ("--fixed z**/*.*/***", lambda board: keeps_fixed_tiles(board)),
            ("--size 2x3 --contains beef", lambda board: "beef" in self.solution(board)),
            ("--size 2x2 --dice tb,ec,af,sz", lambda board: is_a_roll(board, "tb,ec,af,sz")),
        ]:
            with self.subTest(options):
                boards = [row[0] for row in self.best("--boards=3000", *options.split())]
                self.assertEqual({holds(board) for board in boards}, {True}, boards)

    def test_a_missed_target_exits_with_1_and_prints_the_best(self):
        self.serve()
        self.assertEqual(self.best("--size=2x2", "--boards=5000", "--target=99", status=1)[0][1], "5")

    def test_a_search_outlasts_the_limit_on_one_request(self):
        self.serve()
        self.file("c.yaml", "dictionaries:\n  en: {words: en.txt}\nlimits: {request_seconds: 1}\n")
        socket = self.daemon("--config=c.yaml").path
        self.assertEqual(self.best("--socket", socket, "--size=2x2", "--seconds=2")[0][1], "5")

    def test_an_interrupt_prints_the_best_so_far(self):
        self.serve("--workers=1")
        with subprocess.Popen([BUILD / "bogglectl", "optimize", "--size=2x2", "--seconds=1000"],
                              env=self.environment, stdout=subprocess.PIPE, text=True,
                              stderr=subprocess.DEVNULL) as client:
            try:
                wait_until(lambda: self.requests("optimize") > 4, "some of the search")
                client.send_signal(signal.SIGINT)
                board, score, _ = rows(client.communicate(timeout=PATIENCE)[0])[0]
            finally:
                client.kill()
        self.assertEqual(sum(self.solution(board).values()), int(score))

    @needs_shared
    def test_it_reaches_the_proven_best_small_boards(self):
        if SANITIZER:
            self.skipTest("too slow under a sanitizer")
        socket = self.daemon("--dict", f"en={ENABLE}").path
        for size, target in ("3x3", "545"), ("3x4", "1651"):
            with self.subTest(size):
                best = self.best("--socket", socket, "--size", size, "--target", target)
                self.assertEqual(best[0][1], target)
