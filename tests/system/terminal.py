"""Runs bogglectl on a terminal of a chosen size."""
import contextlib
import fcntl
import os
import re
import struct
import subprocess
import termios

from harness import BUILD


def on_terminal(test, *arguments, rows=24, columns=80, **environment):
    """All that a command writes to the terminal. It must succeed."""
    ours, theirs = os.openpty()
    test.addCleanup(os.close, ours)
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
    shown = b""
    with subprocess.Popen([BUILD / "bogglectl", *arguments], stdout=theirs, cwd=test.directory,
                          env=test.environment | {"TERM": "xterm"} | environment) as client:
        os.close(theirs)
        with contextlib.suppress(OSError):  # a terminal ends with EIO
            while data := os.read(ours, 65536):
                shown += data
    test.assertEqual(client.returncode, 0)
    return shown.decode().replace("\r\n", "\n")


def without_colour(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)
