"""bogglectl prove, against scoring every board."""
import itertools
import os
import pty
import random
import re
import shutil
import socketserver
import subprocess
import tempfile
import threading
import unittest

from client_test import ClientTest, column, rows
from harness import (BUILD, ENABLE, PATIENCE, ROOT, SANITIZER, SHARED, fields, needs_shared,
                     wait_until)

FORMATS = ROOT / "tests/formats"

is_slow = unittest.skipIf(SANITIZER, "too slow under a sanitizer")
is_slow_for_threads = unittest.skipIf(SANITIZER == "thread", "too slow under a sanitizer")


def grid(board):
    return tuple(tuple(re.findall(r"\(.*?\)|.", re.sub(r"\(qu?\)", "q", row)))
                 for row in board.strip("/").split("/"))


def wire(tiles):
    return "".join("".join(row) + "/" for row in tiles)


def views(tiles):
    turned = tuple(zip(*tiles))
    for view in [tiles] + [turned] * (len(turned) == len(tiles)):
        for flipped in view, view[::-1]:
            yield flipped
            yield tuple(row[::-1] for row in flipped)


def every_board(frame, letters):
    for filling in itertools.product(letters, repeat=frame.count("*")):
        yield frame.replace("*", "{}").format(*filling)


def random_words(chance, letters, count, longest):
    spellings = [letter + "u" * (letter == "q" and chance.random() < 0.8) for letter in letters]
    return sorted({"".join(chance.choices(spellings, k=chance.randint(2, longest)))
                   for _ in range(count)} | set(spellings))


class ProofTest(ClientTest):
    def scored(self, frame, letters, options):
        """The score and the words of each board, by its first view in alphabetical order."""
        q_tile = "(q)" if "--q" in options else "(qu)"
        boards = [board.replace("q", q_tile) for board in every_board(frame, letters)]
        totals = rows(self.output("score", "--batch", *options, stdin="\n".join(boards) + "\n"))
        scores = {grid(board): row[:2] for board, row in zip(boards, totals, strict=True)}
        return {min(view for view in views(tiles) if view in scores): row
                for tiles, row in scores.items()}

    def stand_in(self, answer):
        """From now on, the client meets a daemon that gives the lines of `answer(request)`."""
        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                for line in self.rfile:
                    self.wfile.write("\n".join([*answer(line.decode().rstrip()), ""]).encode())

        self.environment["BOGGLED_SOCKET"] = path = f"{tempfile.mkdtemp(dir=self.directory)}/socket"
        server = socketserver.UnixStreamServer(path, Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)

    def assert_lists(self, text, scored, target, goal=0):
        found = [(grid(board), totals) for board, *totals in rows(text)]
        expected = [(tiles, row) for tiles, row in scored.items() if int(row[goal]) >= target]
        self.assertEqual(sorted(found), sorted(expected))


class EveryBoard(ProofTest):
    @is_slow_for_threads
    def test_trees_of_sixteen_levels_lose_no_board(self):
        for seed in range(1 if SANITIZER else 4):
            chance = random.Random(seed)
            self.serve(words=" ".join(random_words(chance, "aeiotsrn", 6000, 7)))
            sets = ["".join(chance.sample("aeiotsrn", 2)) for _ in range(16)]
            boards = ["".join(tiles) for tiles in itertools.product(*sets)]
            scores = column(self.output("score", "--batch", stdin="\n".join(boards) + "\n"))
            target = sorted(map(int, scores))[-200]
            expected = {(min(views(tuple(zip(*[iter(board)] * 4)))), score)
                        for board, score in zip(boards, scores) if int(score) >= target}
            found, classes = set(), [",".join(sets)]
            while classes:
                reply = self.server.ask(f"prove {classes.pop()} size=4x4 at_least={target}")
                classes += [line.split()[1] for line in reply if line.startswith("rest ")]
                found |= {(grid(line.split()[1]), fields(line)["score"])
                          for line in reply if line.startswith("board ")}
            self.assertEqual(found, expected)

    def random_proof(self, chance):
        height, width = chance.choice([(1, 4), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (3, 4)])
        letters = chance.choice(["at", "aet", "aqu", "aets", "aetqu"])
        words = random_words(chance, letters, chance.randint(5, 150), 6)
        options = ["--words", self.words(" ".join(words)), "--min-length", chance.choice("123")]
        for option in [["--wrap"], ["--adjacency", "rook"], ["--q", "q"], ["--max-length", "4"],
                       ["--points", "2:100,4:400+400"], ["--points", "1:1,3:999983"],
                       ["--ban-words", ",".join(words[::3])], ["--extra-words", "tax,axe"],
                       ["--tier", self.words(" ".join(words[::2]), "tier.txt"), "--max-tier", "1"]]:
            options += option * (chance.random() < 0.25)
        options += ["--q=qu"] * ("--q" not in options)
        letters = sorted(set(letters + "taxe" * ("--extra-words" in options)))
        tiles = ["*"] * (height * width)
        while len(letters) ** tiles.count("*") > 7000 or chance.random() < 0.3:
            cell, tile = chance.randrange(len(tiles)), chance.choice(["a", "t", "#", "#", "(ta)"])
            for place in [cell, -1 - cell][:chance.randint(1, 2)]:
                tiles[place] = tile
        return wire(zip(*[iter(tiles)] * width)), letters, options

    def test_random_proofs_agree_with_scoring_every_board(self):
        for seed in range({"thread": 4, "address": 10}.get(SANITIZER, 60)):
            chance = random.Random(seed)
            frame, letters, options = self.random_proof(chance)
            with self.subTest(seed=seed, frame=frame, options=options):
                scored = self.scored(frame.replace("#", "."), letters, options)
                goal = chance.randrange(2)
                merits = sorted((int(row[goal]) for row in scored.values()), reverse=True)
                target = merits[chance.randrange(min(len(merits), 300))]
                command = ["prove", "--fixed", frame, "--goal", ["score", "words"][goal], *options]

                text = self.output(*command, "--at-least", str(target))
                self.assert_lists(text, scored, target, goal)
                listed = list(map(int, column(text, 1 + goal)))
                self.assertEqual(listed, sorted(listed, reverse=True))

                [(board, *totals)] = rows(self.output(*command))
                self.assertEqual((totals, int(totals[goal])), (scored[grid(board)], merits[0]))
                self.assertEqual(self.output(*command, "--at-least", str(merits[0] + 1), status=1),
                                 "")

                count, lines = chance.randint(2, 4), set()
                for part in range(1, count + 1):
                    result = self.ctl(*command, "--at-least", str(target),
                                      "--part", f"{part}/{count}")
                    self.assertEqual(result.returncode, 0 if result.stdout else 1, result.stderr)
                    lines |= set(result.stdout.splitlines())
                self.assertEqual(lines, set(text.splitlines()))

    def test_an_alphabet_too_wide_for_one_tree_is_searched_whole(self):
        letters = [chr(0x4e00 + i) for i in range(37)]
        words = random_words(random.Random(1), letters, 9000, 4)
        options = ["--words", self.words(" ".join(words))]
        scored = self.scored(f"*{letters[0]}/**/", letters, options)
        self.assert_lists(self.output("prove", "--fixed", f"*{letters[0]}/**", "--at-least", "5",
                                      *options), scored, 5)

    def test_a_shape_is_its_blocked_cells(self):
        self.serve()
        text = self.output("prove", "--shape", ".x./xxx/.x.", "--at-least", "5")
        self.assertTrue(text)
        self.assertEqual(text, self.output("prove", "--fixed", "#*#/***/#*#", "--at-least", "5"))

    def test_the_dice_of_a_preset_do_not_narrow_the_search(self):
        self.serve()
        self.assertEqual(self.output("prove", "--size", "2x2", "--rules", "big"),
                         self.output("prove", "--size", "2x2", "--min-length", "4"))


@is_slow_for_threads
class Limits(ProofTest):
    """A dictionary on which every class is some work."""

    LETTERS = "aet"
    PROOF = ["prove", "--size", "3x3", "--at-least"]

    def setUp(self):
        super().setUp()
        self.list = " ".join(random_words(random.Random(2), self.LETTERS, 1500, 9))

    def serve_with(self, *limits, workers="2"):
        config = self.file("c.yaml", "limits:\n" + "".join(f"  {line}\n" for line in limits))
        return self.serve("--config", config, "--workers", workers, words=self.list)

    def expected(self):
        scored = self.scored("***/***/***/", self.LETTERS, [])
        return scored, sorted(int(row[0]) for row in scored.values())[-40]

    def test_work_too_large_for_a_request_is_split(self):
        self.serve_with("request_bytes: 2400K")
        scored, target = self.expected()
        reply = self.server.ask(f"prove aet{',aet' * 8} size=3x3 at_least={target} count=1")
        self.assertEqual(fields(reply[-1])["rest"], "3")  # a piece for each letter of the centre
        self.assert_lists(self.output(*self.PROOF, str(target)), scored, target)

    def test_a_request_stops_in_time_and_leaves_the_rest(self):
        self.serve(words=self.list)
        scored, target = self.expected()
        connection, classes, lines, requests = self.server.connect(), ["aet" + ",aet" * 8], set(), 0
        while classes:
            *reply, end = connection.ask(f"prove {classes.pop()} size=3x3 at_least={target} " +
                                         ("timeout=0.002" if requests < 30 else "seconds=0.001"))
            self.assertTrue(end.startswith("ok"), end)
            classes[:0] = [line.split()[1] for line in reply if line.startswith("rest ")]
            lines |= {"{}\t{score}\t{words}".format(line.split()[1], **fields(line))
                      for line in reply if line.startswith("board ")}
            requests += 1
        self.assertGreater(requests, 1)
        self.assert_lists("\n".join(lines), scored, target)

    def test_more_boards_than_fit_in_a_reply_all_arrive(self):
        self.serve(words=self.list)
        frame = "a***/****/**.t/"
        reply = self.server.ask(f"prove aet{',aet' * 8} fixed={frame} at_least=0")
        self.assertEqual(fields(reply[-1])["boards"], "4096")
        self.assert_lists(self.output("prove", "--fixed", frame, "--at-least", "0"),
                          self.scored(frame, self.LETTERS, []), 0)

    def test_a_board_that_time_cuts_short_comes_back(self):
        self.serve(words=self.list)
        tiles = "*" + "".join(random.Random(5).choices(self.LETTERS, k=99))
        request = f"prove a e t fixed={wire(zip(*[iter(tiles)] * 10))} at_least=0"
        connection, milliseconds, totals = self.server.connect(), 1, {}
        while totals.get("rest") != "0":
            end = connection.ask(f"{request} timeout={milliseconds / 1000}")[-1]
            milliseconds += milliseconds // 4 + 1
            if not end.startswith("err timeout "):
                totals = fields(end)
                self.assertEqual(int(totals["boards"]) + int(totals["rest"]), 3, end)

    def test_a_busy_daemon_is_asked_again(self):
        connection = self.serve_with("request_bytes: 1G", workers="1").connect()
        scored, target = self.expected()
        refusals = itertools.cycle([True, True, False])
        self.stand_in(lambda line: ["err busy no room"]
                      if line.startswith("prove ") and next(refusals) else connection.ask(line))
        self.assert_lists(self.output(*self.PROOF, str(target)), scored, target)
        refusals = itertools.repeat(True)
        self.refused("no room", *self.PROOF, "1000000", status=3)

    def test_a_limit_never_reads_as_none_found(self):
        self.serve_with("request_bytes: 1K")
        self.refused("request_bytes", *self.PROOF, "1000000", status=4)

    def test_words_that_change_under_a_proof_end_it(self):
        self.serve(words=self.list)
        problem = fields(self.server.ask("classes size=2x2")[-1])["problem"]
        request = f"prove 1,1,2,2 size=2x2 at_least=9999 problem={problem}"
        self.assertRegex(self.server.ask(request)[-1], "^ok boards=0 rest=0 ")
        self.words(self.list + " ttttttttttt", "en.txt")
        self.output("reload")
        self.assertRegex(self.server.ask(request)[-1], "^err dict-changed ")


class State(ProofTest):
    PROOF = ["prove", "--size", "3x3", "--state", "state"]

    def setUp(self):
        super().setUp()
        self.state = self.directory / "state"

    def start(self, *arguments):
        process = subprocess.Popen([BUILD / "bogglectl", *arguments], cwd=self.directory,
                                   env=self.environment, stdout=subprocess.PIPE,
                                   stderr=subprocess.DEVNULL)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def work_done(self):
        found = self.state.exists() and re.search(r"microseconds (\d+)", self.state.read_text())
        return int(found[1]) if found else 0

    @is_slow
    def test_a_proof_goes_on_after_its_client_or_its_daemon_is_killed(self):
        self.list = " ".join(random_words(random.Random(3), "aeiotsrnl", 30000, 8))
        self.serve("--workers", "1", words=self.list)
        best = self.output("prove", "--size", "3x3")
        target = str(int(rows(best)[0][1]) * 9 // 10)
        for options, expected in [
            ([], best),
            (["--at-least", target], self.output("prove", "--size", "3x3", "--at-least", target)),
        ]:
            self.state.unlink(missing_ok=True)
            for victim, status in ("client", -9), ("daemon", 3), ("terminated", -15):
                before, client = self.work_done(), self.start(*self.PROOF, *options)
                wait_until(lambda: self.work_done() > before, "some progress")
                if victim == "daemon":
                    self.server.process.kill()
                    self.server.process.wait()
                    self.serve("--workers", "1", words=self.list)
                else:
                    client.send_signal(-status)
                self.assertEqual((client.wait(PATIENCE), client.stdout.read()), (status, b""))
            self.assertEqual(column(self.output(*self.PROOF, *options), 1), column(expected, 1))
            requests = self.requests("prove")
            again = self.output(*self.PROOF, *options)
            self.assertEqual(self.requests("prove"), requests)
        self.assertEqual(again, expected)

    def test_the_file_of_another_proof_is_refused_and_left_alone(self):
        self.serve()
        proof = ["prove", "--size", "2x2", "--state", "state", "--at-least", "3"]
        self.output(*proof)
        saved = self.state.read_text()
        for options in [["--size", "2x3"], ["--goal", "words"], ["--min-length", "2"], ["--wrap"],
                        ["--points", "3:2"], ["--ban-words", "cat"], ["--extra-words", "tac"],
                        ["--words", self.words("cat act")], ["--fixed", "c*/**"], ["--q", "q"],
                        ["--adjacency", "rook"]]:
            with self.subTest(options):
                self.refused("state:2: .*other words, rules", *proof, *options)
        tiers = ["--words", "en.txt", "--tier", self.words("tea sea"), "--state", "tiers"]
        self.output(*proof[:3], *tiers)
        self.refused("tiers:2: ", *proof[:3], *tiers, "--max-tier", "1")
        self.refused("state:3: it is for --at-least 3 ", *proof, "--at-least", "4")
        self.refused("state:3: .*--part 1/2", *proof, "--part", "1/2")
        self.refused("state:3: .*not the best board", *proof[:-2])
        self.assertEqual(self.state.read_text(), saved)
        for contents, message in [
            ("cat\ndog\n", "state:1: it is not the state"),
            (saved.replace("state 1", "state 2"), "state:1: .*later release"),
            (saved[:-30], "cut short"),
            (re.sub("board .*\n", "", saved, count=1), "has been changed"),
        ]:
            self.file("state", contents)
            self.refused(message, *proof)
            self.assertEqual(self.state.read_text(), contents)
        self.refused("cannot write", *proof[:3], "--state", "absent/state")

    def test_a_state_of_format_1_is_finished(self):
        proof = ["--words", FORMATS / "proof-1.txt", "prove", "--size", "3x3", "--at-least", "44"]
        shutil.copy(FORMATS / "proof-1.state", self.state)
        self.assertEqual(self.output(*proof, "--state", "state"), self.output(*proof))

    def test_the_classes_of_a_part_never_change(self):
        daemon = self.daemon("--dict", f"en={FORMATS / 'proof-1.txt'}")
        self.assertEqual(daemon.ask("classes size=2x3 part=2/4"), [
            "group 1 value=eisa", "group 2 value=ntro", "class 2,1,2,1,1,1", "class 2,1,1,1,1,1",
            "class 1,2,2,2,1,1", "class 2,2,1,1,1,1", "class 2,1,2,2,2,1", "class 1,2,1,1,2,1",
            "ok classes=6 problem=a22d7c9639bf78b2"])


class Command(ProofTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_what_a_proof_cannot_do_is_refused_by_name(self):
        for pattern, *options in [
            ("rule reuse", "--reuse", "revisit"), ("rule swaps", "--swaps", "1"),
            ("rule letter_values", "--rules", "ruzzle"), ("dice", "--dice", "new4"),
            ("row 1, tile 2: .*wildcard", "--fixed", "a?/**"), ("marks", "--fixed", "a(*:dw)/**"),
            ("marks", "--fixed", "(a:tl)*/**"), ("several faces", "--fixed", "(a|b)*/**"),
            ("suffix", "--fixed", "(-ed)*/**"), ("--part needs --at-least", "--part", "1/2"),
            ("I/N", "--part", "0/2", "--at-least", "1"), ("I/N", "--part", "3", "--at-least", "1"),
            ("--state", "--estimate", "--state", "s"), ("--estimate", "--seconds", "1"),
        ]:
            with self.subTest(options):
                self.refused(pattern, "prove", "--size", "2x2", *options)
        self.refused("needs --size", "prove")
        self.refused("25 free cells .* 16", "prove", "--size", "5x5", status=4)
        self.refused("1089 cells .* 1024", "prove", "--size", "33x33", status=4)

    def test_an_accent_that_is_no_letter_is_refused_until_it_is_folded(self):
        proof = ["--words", self.words("ẹ́ba bẹ́a abẹ́ tab"), "prove", "--size", "2x2"]
        self.refused(r"U\+0301.*fold_accents", *proof)
        self.assertEqual(column(self.output(*proof, "--fold-accents"), 1), ["4"])

    def test_a_piece_of_a_class_stands_for_all_in_an_estimate(self):
        """Each board takes a second, and each class has 4 x 2 of them."""
        replies = {"use": ["ok workers=1"],
                   "classes": ["group 1 value=aeio", "group 2 value=st", *["class 1,2"] * 50,
                               "ok classes=50 problem=0"],
                   "1,2": ["rest eio,2", "rest a,t", "ok rest=2 microseconds=1000000"],
                   "eio,2": ["ok rest=0 microseconds=6000000"],
                   "a,t": ["ok rest=0 microseconds=1000000"]}
        self.stand_in(lambda line: replies[line.split()[-1 if line.startswith("prove") else 0]])
        self.assertEqual(self.output("prove", "--size", "1x2", "--at-least", "1", "--estimate"),
                         "400.000\t0.000\t50\t50\n")

    def test_bad_classes_are_refused(self):
        for request, message in [("1,2,1", "3 cells, but 4"), ("1,2,,1", "cell 3: .*no letters"),
                                 ("1,2,az,1", '"z" is not a letter')]:
            self.assertRegex(self.server.ask(f"prove {request} size=2x2 at_least=1")[-1],
                             "^err bad-value .*" + message)

    def test_text_and_json_say_the_same_as_tsv(self):
        [(board, score, words)] = rows(self.output("prove", "--size", "2x2"))
        self.assertEqual(self.objects("prove", "--size", "2x2"), [
            {"board": board, "rows": 2, "columns": 2, "score": int(score), "words": int(words)}])
        self.assertIn(f"no board has more than {score} points",
                      self.output("prove", "--size", "2x2", "--format", "text"))
        self.assertIn("0 boards have 99 points or more", self.output(
            "prove", "--size", "2x2", "--at-least", "99", "--format", "text", status=1))

    def test_an_estimate_of_a_small_proof_samples_all_of_it(self):
        [estimate] = self.objects("prove", "--size", "2x3", "--estimate")
        self.assertGreater(estimate.pop("seconds"), 0)
        self.assertEqual(estimate, {"margin": 0, "sampled": 24, "classes": 24})

    def test_an_estimate_ends_at_its_deadline_and_says_if_it_sampled_too_little(self):
        """The daemon answers so many classes, and then never again."""
        for answered, status, rest in [(0, 4, "for an estimate"), (5, 0, "to trust")]:
            with self.subTest(answered):
                left = iter([["ok rest=0 microseconds=1000000"]] * answered)
                replies = {"use": ["ok workers=1"],
                           "classes": [*["class 1,2"] * 50, "ok classes=50 problem=0"]}
                self.stand_in(lambda line: replies.get(line.split()[0]) or next(left, []))
                result = self.ctl("prove", "--size=1x2", "--at-least=1", "--estimate",
                                  "--seconds=1")
                self.assertEqual((result.returncode, column(result.stdout, 2)),
                                 (status, [str(answered)] * (answered > 0)))
                self.assertIn(f"sampled too little {rest}", result.stderr)

    def test_a_terminal_sees_progress(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([BUILD / "bogglectl", "prove", "--size", "2x3", "--at-least", "5"],
                       env=self.environment | {"TERM": "xterm"}, stdout=subprocess.DEVNULL,
                       stderr=terminal, timeout=PATIENCE, check=True)
        self.assertRegex(os.read(screen, 4096), rb"\d+ of \d+ classes; found: ")


@needs_shared
@is_slow
class Published(ProofTest):
    def test_3x3_from_500_has_42_boards(self):
        scores = column(self.output("--words", ENABLE, "prove", "--size", "3x3",
                                    "--at-least", "500"), 1)
        self.assertEqual((len(scores), scores[0]), (42, "545"))

    def test_the_middle_rows_of_the_best_4x4_lead_to_it_alone(self):
        board, score = rows((SHARED / "data/proofs/enable2k-4x4-from-3500.tsv").read_text())[0]
        frame = "/".join(["****", *board.split("/")[1:3], "****"])
        found = rows(self.output("--words", ENABLE, "prove", "--fixed", frame,
                                 "--at-least", "3500"))
        self.assertEqual([row[:2] for row in found], [[board, score]])
