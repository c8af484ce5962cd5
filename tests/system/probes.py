"""Ways to load a daemon and to look at it from outside, for the tests of the service."""
import contextlib
import itertools
import os
import re
import select
import shutil
import string
import unittest
from pathlib import Path

from harness import BUILD, Test, fields, wait_until

KIB = 1024
MIB = KIB * KIB
OWNER, STRANGER = 64001, 64002  # user and group ids that need no account

WORDS = "act cat cats sea seat set tea teas"
CAT = "score cat/"
CAT_REPLY = ["ok score=1 words=1 longest=cat"]

ENDLESS = "optimize seed=1 boards=1000000000000"
# A rook alternates colours, and this board has 41 cells of one and 38 of the other. So no path
# covers all 79, and a search takes for ever to learn that.
HOPELESS = f"find a.a.aaaaa/{'/'.join(['a' * 9] * 8)} {'a' * 79} adjacency=rook"

needs_root = unittest.skipUnless(os.geteuid() == 0, "needs root, to act as other users")


def filler(count):
    """Words, parted by spaces, that are on no board without a z."""
    endings = itertools.product(string.ascii_lowercase, repeat=4)
    return " ".join("zz" + "".join(ending) for ending in itertools.islice(endings, count))


def square(side, letter="x"):
    return "/".join([letter * side] * side)


def stat(daemon, name):
    """A counter that has no label."""
    line, = (line for line in daemon.ask("stats") if line.startswith(f"stat {name} "))
    return int(fields(line)["value"])


def stat_by_user(connection, name):
    lines = [fields(line) for line in connection.ask("stats") if line.startswith(f"stat {name} ")]
    return {int(line["user"]): int(line["value"]) for line in lines}


def process_status(daemon, name):
    text = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(re.search(rf"^{name}:\s+(\d+)", text, re.MULTILINE)[1])


def resident(daemon):
    return process_status(daemon, "VmRSS") * KIB


def peak(daemon):
    return process_status(daemon, "VmHWM") * KIB


def descriptors(daemon):
    return len(os.listdir(f"/proc/{daemon.process.pid}/fd"))


def is_answered(connection):
    return bool(select.select([connection.socket], [], [], 0)[0])


def start_work(daemon, request):
    """Returns a connection whose request has been read: the line sent with it is answered."""
    connection = daemon.connect()
    connection.send("use", request)
    assert connection.reply() == ["ok"]
    return connection


@contextlib.contextmanager
def acting_as(user, group=None):
    groups = os.getgroups()
    own_group = os.getegid()
    os.setgroups([])
    os.setegid(group or user)
    os.seteuid(user)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(own_group)
        os.setgroups(groups)


class ServiceTest(Test):
    def configure(self, settings="", **limits):
        """Writes a configuration whose dictionary is words.txt."""
        return self.file("boggled.yaml", "dictionaries:\n  en:\n    words: words.txt\nlimits:\n"
                         + "".join(f"  {name}: {value}\n" for name, value in limits.items())
                         + settings)

    def serve(self, words=WORDS, workers=2, **limits):
        """No time limit ends a request unless the test sets one."""
        self.words(words)
        return self.daemon("--config", self.configure(**{"request_seconds": 86400} | limits),
                           "--workers", str(workers))

    def daemon_of(self, user, *arguments, **options):
        """The user may not be able to reach the build, so this runs a copy."""
        os.chown(self.directory, user, user)
        self.directory.chmod(0o755)
        for path in self.directory.iterdir():
            if path.is_file():
                path.chmod(0o644)
        program = shutil.copy(BUILD / "boggled", self.directory)
        os.chmod(program, 0o755)
        return self.daemon(*arguments, path=self.directory / "socket", executable=program,
                           user=user, group=user, extra_groups=[], **options)

    def boggled(self, *arguments, **options):
        """Runs a boggled that is expected to end by itself."""
        return self.run_program(BUILD / "boggled", *arguments, **options)

    def assert_refused(self, reply, code, naming=""):
        self.assertRegex(reply[-1], rf"^err {code} .*{re.escape(naming)}")
