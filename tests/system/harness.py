"""Starts real daemons, and talks to them through their sockets and through bogglectl."""
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BOGGLED_BUILD", ROOT / "build"))
SANITIZER = os.environ.get("BOGGLED_SANITIZER", "")
SHARED = ROOT.parent / "shared"
ENABLE = SHARED / "data/words/enable2k.txt"
SYSTEM_WORDS = Path("/usr/share/dict/words")  # in any language
ENGLISH_WORDS = Path("/usr/share/dict/american-english")
PATIENCE = 120  # seconds; only a hang takes this long

needs_shared = unittest.skipUnless(ENABLE.exists(), "needs the data in ../shared")
measures_memory = unittest.skipIf(SANITIZER, "a sanitizer distorts memory use")


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return value


def wait_until_idle(process):
    """Returns once no thread has run between two looks."""
    def look():
        threads = sorted(Path(f"/proc/{process.pid}/task").iterdir())
        try:
            return [re.findall(r"^(?:State|voluntary_ctxt_switches):\s+(\w+)",
                               (thread / "status").read_text(), re.MULTILINE) for thread in threads]
        except (FileNotFoundError, ProcessLookupError):  # an idle thread has just ended
            return [("ending", "")]

    def is_idle():
        first = look()
        return all(state == "S" for state, _ in first) and look() == first

    wait_until(is_idle, "the daemon to rest")


def wait_until_signals_arrive(process):
    """ThreadSanitizer can lose a signal that comes as a thread begins its first blocking call."""
    if SANITIZER == "thread":
        wait_until_idle(process)


def fields(line):
    return dict(word.split("=", 1) for word in line.split(" ") if "=" in word)


class Connection:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.socket.settimeout(PATIENCE)
        self.reader = self.socket.makefile("rb")

    def send(self, *lines):
        self.socket.sendall(b"".join(as_bytes(line) + b"\n" for line in lines))

    def reply(self):
        """The lines of the next reply; the last is its ok or err."""
        lines = []
        while not lines or lines[-1].split(" ")[0] not in ("ok", "err"):
            line = self.reader.readline()
            if not line.endswith(b"\n"):
                raise EOFError(f"the connection ended after {lines + [line]}")
            lines.append(line[:-1].decode())
        return lines

    def ask(self, line):
        self.send(line)
        return self.reply()

    def close(self):
        self.reader.close()
        self.socket.close()


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


class Daemon:
    def __init__(self, test, arguments, path, **options):
        self.test = test
        self.path = path
        self.log_path = Path(tempfile.mkdtemp(dir=test.directory)) / "log"
        with open(self.log_path, "wb") as log:
            self.process = subprocess.Popen(
                [BUILD / "boggled", "--socket", path, *arguments],
                stdin=subprocess.DEVNULL, stderr=log, cwd=test.directory, env=test.environment,
                **options)
        test.addCleanup(self.stop)

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def wait_until_ready(self):
        wait_until(lambda: "listening on" in self.log or self.process.poll() is not None, "a start")
        self.test.assertIsNone(self.process.poll(), self.log)
        wait_until_signals_arrive(self.process)

    def connect(self):
        connection = Connection(self.path)
        self.test.addCleanup(connection.close)
        return connection

    def ask(self, line):
        """One request, on a connection of its own."""
        connection = Connection(self.path)
        try:
            return connection.ask(line)
        finally:
            connection.close()

    def ctl(self, *arguments, **options):
        return self.test.ctl("--socket", self.path, *arguments, **options)

    def stop(self):
        """Unless the test has seen it end, it must now stop cleanly, with no sanitizer report."""
        if self.process.returncode is not None:
            return
        self.process.terminate()
        try:
            self.test.assertEqual(self.process.wait(PATIENCE), 0, self.log)
        finally:
            self.process.kill()
            self.process.wait()


class Test(unittest.TestCase):
    """Each test has a directory of its own, which is also its home, cache and working directory."""

    maxDiff = None

    def setUp(self):
        self.directory = Path(tempfile.mkdtemp(prefix="boggled-"))
        self.addCleanup(shutil.rmtree, self.directory)
        inherited = ("BOGGLED_SOCKET", "NO_COLOR", "CACHE_DIRECTORY", "NOTIFY_SOCKET")
        self.environment = {
            name: value for name, value in os.environ.items()
            if name not in inherited and not name.startswith("XDG_")
        } | {
            "HOME": str(self.directory),
            "BOGGLED_TEST_ROOT": str(self.directory),  # hides the machine's cgroups
            "XDG_RUNTIME_DIR": str(self.directory),
            "PATH": f"{BUILD}:{os.environ['PATH']}",
        }

    def file(self, name, contents):
        path = self.directory / name
        path.write_bytes(as_bytes(contents))
        return path

    def words(self, words, name="words.txt"):
        """A list of the words, which are parted by spaces."""
        return self.file(name, "".join(word + "\n" for word in words.split()))

    def daemon(self, *arguments, path=None, ready=True, **options):
        path = path or Path(tempfile.mkdtemp(dir=self.directory)) / "socket"
        daemon = Daemon(self, arguments, path, **options)
        if ready:
            daemon.wait_until_ready()
        return daemon

    def run_program(self, *command, stdin="", environment=None):
        """Its stdout and stderr must be UTF-8, and are returned as text."""
        result = subprocess.run(
            command, input=as_bytes(stdin), capture_output=True, cwd=self.directory,
            env=self.environment | (environment or {}), timeout=PATIENCE, check=False)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        return result

    def ctl(self, *arguments, **options):
        return self.run_program(BUILD / "bogglectl", *arguments, **options)
