"""The clients in docs/examples work against a real daemon, and keep the protocol's rules."""
import os
import socket
import threading

from harness import PATIENCE, ROOT, Test

EXAMPLES = ROOT / "docs/examples"


class Solvers(Test):
    def setUp(self):
        super().setUp()
        built = self.run_program(os.environ.get("CC", "cc"), "-Wall", "-Wextra", "-Werror",
                                 "-o", "solve", EXAMPLES / "solve.c")
        self.assertEqual(built.returncode, 0, built.stderr)
        self.clients = [EXAMPLES / "solve.sh", EXAMPLES / "solve.py", self.directory / "solve"]

    def serve_once(self, reply):
        """The path of a socket that answers one request with these bytes, and closes."""
        path = self.directory / "scripted"
        path.unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        listener.settimeout(PATIENCE)
        listener.bind(str(path))
        listener.listen()

        def answer():
            with listener, listener.accept()[0] as peer, peer.makefile("rb") as requests:
                requests.readline()
                peer.sendall(reply)

        thread = threading.Thread(target=answer)
        thread.start()
        self.addCleanup(thread.join)
        return path

    def check(self, result, status, stdout, stderr):
        self.assertEqual((result.returncode, result.stdout), (status, stdout), result.stderr)
        self.assertRegex(result.stderr, stderr)

    def test_each_prints_a_daemons_words_or_its_error(self):
        daemon = self.daemon("--dict", f"en={self.words('tea quite été')}")
        for client in self.clients:
            for board, *expected in [
                ("qi/te", 0, "quite 2\n", "^$"),
                ("été/", 0, "été 1\n", "^$"),
                ("xx/xx", 0, "", "^$"),
                ("abc/de", 1, "", "^bad-board row 2 "),
            ]:
                with self.subTest(client=client.name, board=board):
                    self.check(self.run_program(client, daemon.path, board), *expected)

    def test_each_ignores_what_is_new_and_prints_no_part_of_a_reply(self):
        for client in self.clients:
            for reply, *expected in [
                (b"okay x\nword tea top_score=9 score=1 new=2\nok new=1\n", 0, "tea 1\n", "^$"),
                (b"word tea score=1\nerr new-code why\n", 1, "", "^new-code why"),
                (b"word tea score=1\n", 1, "", "the connection ended"),
            ]:
                with self.subTest(client=client.name, reply=reply):
                    self.check(self.run_program(client, self.serve_once(reply), "tea/"), *expected)

    def test_each_fails_without_a_daemon(self):
        for client in self.clients:
            with self.subTest(client=client.name):
                self.check(self.run_program(client, self.directory / "absent", "tea/"),
                           1, "", "No such file")


class Round(Test):
    def test_a_hint_leaves_out_every_spelling_of_a_word_that_was_found(self):
        daemon = self.daemon("--dict", f"fr={self.words('cote côte côté')}", "--fold-accents")
        for move in "0,1,2,3", "cote", "côté", "cotè":
            with self.subTest(move):
                result = self.run_program("python3", "-B", EXAMPLES / "round.py", daemon.path,
                                          "fixed=cote/", stdin=f"? {move} ?\n\n")
                self.assertEqual([line for line in result.stdout.splitlines() if "hint" in line],
                                 ["one gets a hint: 4 letters from cell 0",
                                  "one gets a hint: no word is left"], result.stderr)

    def test_two_players_type_drag_and_get_hints_and_are_refereed(self):
        daemon = self.daemon("--dict", f"en={self.words('tea sea seat')}")
        for typed, expected in [
            ("tea sea\nSEA, zzz\n", ["one tea ok 1", "one sea shared 0", "two sea shared 0",
                                     "two zzz not-a-word 0", "winner: one"]),
            ("\nseat\n", ["two seat ok 1", "winner: two"]),
            ("tea\nsea\n", ["one tea ok 1", "two sea ok 1", "winner: one,two"]),
            ("3,1,2 0,1,0 0,3 9\n3,1,2,0\n", [
                "one drags 3,1,2: sea ok, and it can go on", "one drags 0,1,0: tet bad-path",
                "one drags 0,3: ts too-short", "one drags 9: off the board",
                "two drags 3,1,2,0: seat ok", "one sea ok 1", "two seat ok 1", "winner: one,two"]),
            ("? SEA ? 3,1,2,0 ? tea a1 ?\n?\n", [
                "one gets a hint: 3 letters from cell 3", "one gets a hint: 4 letters from cell 3",
                "one drags 3,1,2,0: seat ok", "one gets a hint: 3 letters from cell 0",
                "one gets a hint: no word is left", "two gets a hint: 3 letters from cell 3",
                "one sea ok 1", "one seat ok 1", "one tea ok 1", "one a1 not-a-word 0",
                "winner: one"]),
        ]:
            with self.subTest(typed=typed):
                result = self.run_program("python3", "-B", EXAMPLES / "round.py", daemon.path,
                                          "fixed=te/as", stdin=typed)
                self.assertEqual(result.stdout.splitlines(), ["te", "as", *expected], result.stderr)


class Pipelining(Test):
    def test_all_requests_go_before_a_reply_and_the_lost_ones_go_again(self):
        heard = []
        listener = socket.create_server(str(self.directory / "scripted"), family=socket.AF_UNIX)
        listener.settimeout(PATIENCE)

        def answer():
            for count, reply in (3, b"ok score=1\nword half"), (2, b"ok score=2\nok score=3\n"):
                with listener.accept()[0] as peer, peer.makefile("rb") as requests:
                    heard.append([requests.readline().split()[1] for _ in range(count)])
                    peer.sendall(reply)

        with listener:
            thread = threading.Thread(target=answer)
            thread.start()
            result = self.run_program(EXAMPLES / "pipeline.py", "scripted", stdin="a/ b/ c/")
            thread.join()
        self.assertEqual(heard[0], [b"a/", b"b/", b"c/"])
        self.assertCountEqual(heard[1], [b"b/", b"c/"])
        self.assertCountEqual(result.stdout.splitlines(), ["a/ 1", f"{heard[1][0].decode()} 2",
                                                           f"{heard[1][1].decode()} 3"])
