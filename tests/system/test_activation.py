"""The daemon as systemd starts and watches it."""
import os
import shutil
import signal
import socket
import subprocess
import unittest

from harness import BUILD, PATIENCE, Connection, wait_until, wait_until_signals_arrive
from probes import CAT, CAT_REPLY, WORDS, ServiceTest

ACTIVATE = shutil.which("systemd-socket-activate")


@unittest.skipUnless(ACTIVATE, "needs systemd-socket-activate")
class Activation(ServiceTest):
    def setUp(self):
        super().setUp()
        self.words(WORDS)
        self.configure("socket: unused\n")
        self.path = self.directory / "socket"
        self.log = self.file("log", "")
        self.supervisor = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.addCleanup(self.supervisor.close)
        self.supervisor.bind(str(self.directory / "notify"))
        self.supervisor.settimeout(PATIENCE)

    def listen(self, *options, **variables):
        """The activator becomes the daemon when the first client comes."""
        variables |= {"NOTIFY_SOCKET": self.supervisor.getsockname(), "HOME": self.directory}
        with open(self.log, "ab") as log:
            process = subprocess.Popen(
                [ACTIVATE, "--listen", self.path, *options,
                 *(f"--setenv={name}={value}" for name, value in variables.items()),
                 BUILD / "boggled", "--config", "boggled.yaml"],
                stdin=subprocess.DEVNULL, stderr=log, cwd=self.directory,
                env=self.environment | {"SYSTEMD_LOG_TARGET": "console"})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        wait_until(lambda: f"Listening on {self.path} " in self.log.read_text(), "the socket")
        return process

    def connect(self):
        connection = Connection(self.path)
        self.addCleanup(connection.close)
        return connection

    def notice(self):
        return dict(line.split("=", 1) for line in self.supervisor.recv(4096).decode().splitlines())

    def stop(self, process):
        wait_until_signals_arrive(process)
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 0, self.log.read_text())

    def test_the_first_client_starts_it_and_the_socket_outlives_it(self):
        process = self.listen()
        self.assertEqual(self.connect().ask(CAT), CAT_REPLY)
        self.assertEqual(self.notice(), {"READY": "1", "STATUS": "Serving 1 dictionary"})
        self.assertFalse((self.directory / "unused").exists())
        self.stop(process)
        self.assertEqual(self.notice()["STOPPING"], "1")
        self.assertTrue(self.path.is_socket())

    def test_a_reload_is_announced_and_then_its_result(self):
        process = self.listen()
        connection = self.connect()
        self.assertIn("READY", self.notice())
        for settings, status in (("worker: 1\n", 'reload failed: .*unknown key "worker"'),
                                 ("", "^Serving 1 dictionary$")):
            for ask in (lambda: connection.ask("reload"),
                        lambda: process.send_signal(signal.SIGHUP)):
                self.configure(settings)
                ask()
                self.assertEqual(self.notice()["RELOADING"], "1")
                result = self.notice()
                self.assertEqual(result["READY"], "1")
                self.assertRegex(result["STATUS"], status)
        self.stop(process)

    def test_a_stop_asks_for_the_time_that_its_grace_needs(self):
        self.configure(grace_seconds=600)
        process = self.listen()
        self.connect()
        self.assertIn("READY", self.notice())
        self.stop(process)
        self.assertGreater(int(self.notice()["EXTEND_TIMEOUT_USEC"]), 602_000_000)

    def test_a_private_daemon_says_nothing_on_an_inherited_socket(self):
        ours, theirs = socket.socketpair()
        with ours, theirs, subprocess.Popen(
                [BUILD / "boggled", f"--serve-fd={theirs.fileno()}", "--dict", "en=words.txt"],
                pass_fds=[theirs.fileno()], cwd=self.directory,
                env=self.environment | {"NOTIFY_SOCKET": self.supervisor.getsockname()}) as process:
            ours.sendall(b"reload\n")
            self.assertEqual(ours.recv(100), b"ok dicts=1\n")
            self.stop(process)
        self.supervisor.setblocking(False)
        self.assertRaises(BlockingIOError, self.notice)

    def test_it_keeps_telling_the_watchdog(self):
        process = self.listen(WATCHDOG_USEC=100_000)
        self.connect()
        self.assertIn("READY", self.notice())
        self.assertEqual([self.notice() for _ in range(3)], [{"WATCHDOG": "1"}] * 3)
        self.stop(process)

    def test_a_start_that_fails_never_says_ready(self):
        self.words("")
        process = self.listen()
        self.connect()
        self.assertEqual(process.wait(PATIENCE), 2)
        self.supervisor.setblocking(False)
        self.assertRaises(BlockingIOError, self.notice)

    def test_a_second_socket_is_refused(self):
        process = self.listen("--listen", self.directory / "second")
        self.connect()
        self.assertEqual(process.wait(PATIENCE), 2)
        self.assertIn("one listening Unix stream socket", self.log.read_text())

    def log_of_each_level(self, stream):
        status = os.stat(stream)
        process = self.listen(JOURNAL_STREAM=f"{status.st_dev}:{status.st_ino}")
        connection = self.connect()
        connection.ask("ping")
        for settings in ("socket: other\n", "worker: 1\n"):
            self.configure(settings)
            connection.ask("reload")
        self.stop(process)
        return self.log.read_text()

    def test_lines_for_the_journal_have_priorities(self):
        self.assertRegex(self.log_of_each_level(self.log),
                         r"(?s)\n<6>listening on .*\n<4>changes to .*\n<3>reload failed")

    def test_lines_that_go_elsewhere_have_none(self):
        self.assertRegex(self.log_of_each_level(self.directory),
                         r"(?s)\nboggled: listening on .*\nboggled: warning: .*\nboggled: reload f")
