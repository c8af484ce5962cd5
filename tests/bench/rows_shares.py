"""The row on one user's requests beside another user's flood."""

import multiprocessing
import os
import socket
import statistics
import threading
import time
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Iterator

from report import Line, duration
from rig import Failure, Rig, Skip, agree

FLOODER, BYSTANDER = 64002, 64003  # user ids that need no account
SMALL = "score pers/latg/sine/ters"
MEDIUM = "roll seed=1 min_words=100"
SLOW_REQUESTS = 40  # more than the long lane runs at once


class Client:
    def __init__(self, path: Path, user: int) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        os.seteuid(user)
        try:
            self.socket.connect(str(path))
        finally:
            os.seteuid(0)
        self.reader = self.socket.makefile("rb")

    def send(self, request: str) -> None:
        self.socket.sendall(request.encode() + b"\n")

    def ask(self, request: str) -> tuple[float, str]:
        """The seconds that a request took, and its reply."""
        start = time.perf_counter()
        self.send(request)
        lines = [self.reader.readline()]
        while lines[-1] and not lines[-1].startswith((b"ok", b"err ")):
            lines.append(self.reader.readline())
        if not lines[-1].startswith(b"ok"):
            raise Failure(f"{request}: {lines[-1]!r}")
        return time.perf_counter() - start, b"".join(lines).decode()

    def send_forever(self, data: bytes) -> None:
        while True:
            self.socket.sendall(data)

    def read_forever(self) -> None:
        while self.socket.recv(1 << 20):
            pass


def flood(path: Path, words: list[str], has_begun: Event) -> None:
    slow = [Client(path, FLOODER) for _ in range(SLOW_REQUESTS)]
    appends = (f"append {' '.join(words[at:at + 50_000])}\n" for at in range(0, len(words), 50_000))
    upload = f"upload list\n{''.join(appends)}commit\n".encode()
    rolls = b"roll count=100\n" * 1000
    streams = [(Client(path, FLOODER), data) for data in (upload, upload, rolls, rolls)]
    for client, data in streams:
        threading.Thread(target=client.send_forever, args=[data], daemon=True).start()
        threading.Thread(target=client.read_forever, daemon=True).start()
    # These end now and then, so that the uploads get threads too.
    for number, client in enumerate(slow):
        client.send("\n".join([f"optimize boards={10 ** 12} timeout={1 + number / 20:.2f}"] * 500))
    has_begun.set()
    threading.Event().wait()


@contextmanager
def flooding(path: Path, words: list[str]) -> Iterator[None]:
    context = multiprocessing.get_context("fork")
    has_begun = context.Event()
    process = context.Process(target=flood, args=(path, words, has_begun))
    process.start()
    try:
        if not has_begun.wait(60):
            raise Failure("the flood did not start")
        time.sleep(0.5)
        yield
        if not process.is_alive():
            raise Failure("the flood ended early")
    finally:
        process.kill()
        process.join()


def sample(client: Client, request: str, expected: str, count: int) -> list[float]:
    """In milliseconds. The pauses let the flood have the daemon to itself before each request."""
    times = []
    for _ in range(count):
        time.sleep(0.002)
        seconds, reply = client.ask(request)
        agree(request, reply, expected)
        times.append(seconds * 1000)
    return times


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def fairness(rig: Rig) -> Iterator[Line]:
    if os.geteuid() != 0:
        raise Skip("needs root, to act as two users")
    for workers in (1, 2):
        with rig.daemon(workers) as daemon:
            rig.warm(daemon)
            for path, mode in ((rig.directory, 0o711), (daemon.path.parent, 0o711),
                               (daemon.path, 0o666)):
                path.chmod(mode)
            client = Client(daemon.path, BYSTANDER)
            # It is sized to this machine. Its cost cannot be foreseen, so it starts in the quick
            # lane, and again in the long one.
            trial = min(client.ask(f"{MEDIUM} count=50")[0] for _ in range(21))
            medium = f"{MEDIUM} count={round(50 * 0.02 / trial)}"
            requests = [(request, client.ask(request)[1], count * rig.rounds)
                        for request, count in ((SMALL, 300), (medium, 20))]
            idle = [sample(client, *request) for request in requests]
            with flooding(daemon.path, rig.words.read_text().split()):
                beside = [sample(client, *request) for request in requests]
        label = f"beside another user's flood, {workers} worker{'s' * (workers > 1)}"
        yield Line(f"small request {label}", p99(beside[0]) - p99(idle[0]), " ms", (),
                   f"p99 {duration(p99(beside[0]) / 1000)}, less that of an idle daemon, "
                   f"{duration(p99(idle[0]) / 1000)}", at_most=5)
        yield Line(f"20 ms request {label}", p99(beside[1]), " ms", (),
                   f"p99; median {duration(statistics.median(beside[1]) / 1000)}, and on an idle "
                   f"daemon {duration(statistics.median(idle[1]) / 1000)}", at_most=100)
