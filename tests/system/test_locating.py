"""Which daemon bogglectl uses, and the private one that it may start."""
import select
import shutil
import subprocess

from client_test import ClientTest, column, needs_no_system_daemon
from harness import BUILD, PATIENCE


class Sockets(ClientTest):
    def setUp(self):
        super().setUp()
        self.words("cat")

    def name(self, *arguments):
        return column(self.output("dicts", *arguments))

    def test_a_flag_beats_words_then_the_environment_then_the_users_socket(self):
        self.daemon("--dict=user=words.txt", path=self.directory / "boggled.sock")
        self.assertEqual(self.name(), ["user"])
        self.serve()
        self.assertEqual(self.name(), ["en"])
        self.assertEqual(self.name("--words=words.txt"), ["words"])
        self.assertEqual(self.name("--socket", self.daemon("--dict=flag=words.txt").path), ["flag"])

    def test_a_named_or_existing_socket_that_fails_is_an_error(self):
        self.refused("absent", "--socket=absent", "score", "cat/", status=3)
        self.refused("absent", "--socket=absent", "--words=words.txt", "score", "cat/", status=3)
        self.refused("absent", "ping", environment={"BOGGLED_SOCKET": "absent"}, status=3)
        dead = self.daemon("--dict=user=words.txt", path=self.directory / "boggled.sock")
        dead.process.kill()
        dead.process.wait()
        self.refused("boggled.sock", "score", "cat/", status=3)


class PrivateDaemon(ClientTest):
    @needs_no_system_daemon
    def test_with_no_socket_it_says_so_in_one_line(self):
        board = "pers/latg/sine/ters"
        result = self.ctl("score", board)
        named = self.output("--words", "builtin:en", "score", board)
        self.assertEqual((result.returncode, result.stdout), (0, named))
        self.assertRegex(result.stderr, r"\A.*private.*\n\Z")

    @needs_no_system_daemon
    def test_it_does_not_answer_for_a_daemon_that_is_not_running(self):
        for command in ("ping", "stats", "reload"):
            with self.subTest(command):
                self.refused("no daemon is running", command, status=3)

    @needs_no_system_daemon
    def test_no_spawn_forbids_it(self):
        self.refused("--no-spawn", "--no-spawn", "score", "cat/", status=3)

    def test_it_is_silent_and_reuses_the_cache_until_the_list_changes(self):
        def run(words):
            result = self.ctl("--words", self.words(words), "score", "ca/tx")
            self.assertEqual((result.stdout, result.stderr), (f"1\t1\t{words}\n", ""))
            return {path: path.stat().st_ino for path in self.directory.glob(".cache/boggled/*")}

        first = run("cat")
        self.assertEqual(len(first), 1)
        self.assertEqual(run("cat"), first)
        self.assertNotEqual(run("act"), first)

    def test_it_is_found_beside_the_client_or_else_on_the_path(self):
        arguments = ["--words", self.words("cat"), "score", "cat/"]
        alone = shutil.copy(BUILD / "bogglectl", self.directory)
        for client, path, status in (BUILD / "bogglectl", "/absent", 0), (alone, str(BUILD), 0), \
                (alone, "/absent", 3):
            with self.subTest(client=client, path=path):
                result = self.run_program(client, *arguments, environment={"PATH": path})
                self.assertEqual(result.returncode, status, result.stderr)

    def test_it_dies_with_its_client(self):
        command = [BUILD / "bogglectl", "--words", self.words("cat"), "score", "--batch"]
        with subprocess.Popen(command, env=self.environment, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as client:
            client.stdin.write(b"cat/\n")
            self.assertEqual(client.stdout.readline(), b"1\t1\tcat\n")
            client.kill()
            # The daemon shares the client's standard error, which ends only when both are gone.
            self.assertTrue(select.select([client.stderr], [], [], PATIENCE)[0])
            self.assertEqual(client.stderr.read(), b"")
