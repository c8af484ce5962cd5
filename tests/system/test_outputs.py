"""A command's output files are written whole or not at all, and it never hides a lost daemon."""
import itertools
import os
import random
import signal
import subprocess

from client_test import ClientTest, ServedTest
from harness import BUILD, PATIENCE, wait_until

WRITERS = [["solve", "te/as", "--svg"], ["summary", "te/as", "--svg"], ["roll", "--svg"],
           ["optimize", "--boards=9", "--svg"], ["prove", "--size=1x3", "--svg"],
           ["solve", "te/as", "--sheet"], ["roll", "--sheet"], ["fit", "tea", "--sheet"]]


class Files(ServedTest):
    def shell(self, script, *arguments):
        return self.run_program("sh", "-c", script, BUILD / "bogglectl", *arguments)

    def partial_files(self):
        return list(self.directory.glob("*.partial"))

    def test_a_write_that_fails_leaves_the_old_file(self):
        for command in WRITERS:
            with self.subTest(command):
                old = self.file("old", "an older one")
                result = self.shell('ulimit -f 0; exec "$0" "$@" old', *command)
                self.assertEqual(result.returncode, 2)
                self.assertIn("old: cannot write", result.stderr)
                self.assertEqual((old.read_text(), self.partial_files()), ("an older one", []))

    def test_a_file_keeps_its_mode_and_a_link_stays_a_link(self):
        for number, command in enumerate(WRITERS):
            with self.subTest(command):
                old = self.file("old", "an older one")
                old.chmod(0o640)
                link = self.directory / f"link{number}"
                link.symlink_to("old")
                self.output(*command, link)
                self.assertIn("<svg", old.read_text())
                self.assertEqual((old.stat().st_mode & 0o777, link.is_symlink()), (0o640, True))

    def test_a_place_that_cannot_be_written_is_refused_before_the_search(self):
        self.file("plain", "")
        for command, path in itertools.product(WRITERS, ["absent/x", "plain/x", ".", ""]):
            with self.subTest(command=command, path=path):
                self.refused("cannot write", *command, path)
        self.assertEqual(self.requests("use"), 0)

    def test_a_name_may_be_as_long_as_the_system_allows(self):
        self.output("roll", "--svg", "x" * 255)
        self.assertIn("<svg", (self.directory / ("x" * 255)).read_text())

    def test_a_folder_that_forbids_replacing_is_blamed(self):
        folder = self.directory / "closed"
        folder.mkdir()
        self.file("closed/old", "")
        folder.chmod(0o500)
        self.addCleanup(folder.chmod, 0o700)
        plainly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        result = self.run_program(*plainly, BUILD / "bogglectl", "roll", "--svg", "closed/old")
        self.assertEqual(result.returncode, 2)
        self.assertIn("its folder does not let it be replaced", result.stderr)

    def test_a_sheet_is_not_named_as_a_pdf(self):
        self.refused("a sheet is HTML", "roll", "--sheet", "class.PDF")

    def test_two_outputs_cannot_share_a_file_that_does_not_exist_yet(self):
        (self.directory / "link").symlink_to("x")
        for first, other in itertools.product([["prove", "--size=2x2", "--state", "x"],
                                               ["roll", "--sheet", "x"]], ["x", "./x", "link"]):
            with self.subTest(first=first, other=other):
                self.refused("name the same file", *first, "--svg", other)
                self.assertFalse((self.directory / "x").exists())

    def test_a_file_is_written_though_the_reader_of_the_output_leaves(self):
        self.file("boards", "te/as\n" * 900)
        for command in ["roll --count 900 --seed 1", "solve --batch -f boards"]:
            with self.subTest(command):
                sheet = self.file("sheet.html", "")
                result = self.shell(f'"$0" {command} --format text --sheet sheet.html | true')
                self.assertEqual(result.stderr, "")
                self.assertEqual(sheet.read_text().count('class="puzzle"'), 900)

    def test_an_interrupt_during_the_write_leaves_no_partial_file(self):
        """The client is stopped, again and again, until it is caught with such a file."""
        sheet = self.directory / "sheet.html"
        for _ in range(50):
            client = subprocess.Popen(
                [BUILD / "bogglectl", "roll", "--count=300", "--size=12x12", "--sheet", sheet],
                env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            while client.poll() is None and not self.partial_files():
                pass
            client.send_signal(signal.SIGSTOP)
            is_caught = bool(self.partial_files())
            client.send_signal(signal.SIGINT)
            client.send_signal(signal.SIGCONT)
            status = client.wait(PATIENCE)
            self.assertEqual(self.partial_files(), [])
            if is_caught:
                self.assertEqual(status, -signal.SIGINT)
                self.assertTrue(sheet.read_text().endswith("</html>\n"))
                return
        self.fail("the client was never caught while it wrote")


class ManyRequests(ClientTest):
    COMMANDS = [("optimize", ["optimize", "--size=5x5", "--boards=900000000", "--seed=1"]),
                ("roll", ["roll", "--count=900000000", "--seed=1"]),
                ("fit", ["fit", "tea", "--count=900000000", "--seed=1"])]

    def setUp(self):
        super().setUp()
        chance = random.Random(1)
        self.some = " ".join("".join(chance.choices("aeinrst", k=4)) for _ in range(300))

    def start(self, verb, command):
        output = open(self.directory / "output", "wb")
        self.addCleanup(output.close)
        client = subprocess.Popen([BUILD / "bogglectl", *command], env=self.environment, text=True,
                                  stdin=subprocess.PIPE, stdout=output, stderr=subprocess.PIPE)
        self.addCleanup(client.kill)
        if verb == "score":
            client.stdin.write("te/as\n")
            client.stdin.flush()
        wait_until(lambda: self.requests(verb) > 2 * (verb != "score"), "some requests")
        return client

    def test_losing_the_daemon_gives_status_3(self):
        for (verb, command), how in itertools.product(self.COMMANDS,
                                                      [signal.SIGTERM, signal.SIGKILL]):
            with self.subTest(verb=verb, how=how):
                self.serve(words=self.some)
                client = self.start(verb, command)
                self.server.process.send_signal(how)
                _, messages = client.communicate(timeout=PATIENCE)
                self.server.process.wait(PATIENCE)
                self.assertEqual(client.returncode, 3, messages)
                if verb == "optimize":
                    self.assertEqual((self.directory / "output").read_text(), "")
                    self.assertIn("cut short", messages)

    def test_a_reload_that_changes_the_words_ends_the_command(self):
        for verb, command in [*self.COMMANDS, ("score", ["score", "--batch"])]:
            with self.subTest(verb):
                self.serve(words=self.some)
                client = self.start(verb, command)
                self.words(self.some + " tea", "en.txt")
                self.output("reload")
                _, messages = client.communicate("te/as\nte/as\n", PATIENCE)
                self.assertEqual(client.returncode, 2, messages)
                self.assertEqual(messages.count("fingerprint"), 1)
                if verb == "score":
                    self.assertRegex((self.directory / "output").read_text(),
                                     r"\A\d.*\n!dict-changed\n\Z")

    def test_a_reload_changes_no_rule_of_a_command_that_is_under_way(self):
        self.words("tea")
        config = self.file("config.yaml", "dictionaries: {en: {words: words.txt}}\n")
        self.server = self.daemon("--config", config)
        self.environment["BOGGLED_SOCKET"] = str(self.server.path)
        client = self.start("score", ["score", "--batch"])
        config.write_text(config.read_text() + "rules: wordhunt\n")
        self.output("reload")
        client.communicate("te/as\n", PATIENCE)
        self.assertEqual((self.directory / "output").read_text(), "1\t1\ttea\n" * 2)
        self.assertEqual(self.output("score", "te/as"), "100\t1\ttea\n")
