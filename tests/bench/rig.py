"""Runs and times programs and servers, in a directory of their own."""

import os
import re
import socket
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Callable, ContextManager, Iterable, Iterator, Sequence, Union

Argument = Union[str, int, Path]
NOTHING = Path(os.devnull)


class Failure(Exception):
    """A program failed, or gave a wrong answer."""


class Skip(Exception):
    """This machine lacks something that a row needs."""


@dataclass
class Run:
    seconds: float
    peak_mb: float
    output: str
    errors: str

    def reported(self, line: int = -1) -> float:
        """The seconds that the program gave on a line of its standard error."""
        try:
            return float(self.errors.splitlines()[line])
        except (IndexError, ValueError):
            raise Failure(f"expected seconds on standard error, got {self.errors!r}") from None


@dataclass
class Server:
    path: Path
    pid: int

    def memory_mb(self, field: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


@dataclass
class Peer:
    label: str
    workloads: list[str]  # empty for all
    command: list[str]


def agree(what: str, got: str, expected: str) -> None:
    if not expected:
        raise Failure(f"{what}: there is no output to compare with")
    if got != expected:
        pairs = zip_longest(got.splitlines(True), expected.splitlines(True))
        line, (left, right) = next((n, p) for n, p in enumerate(pairs, 1) if p[0] != p[1])
        raise Failure(f"{what}: line {line} is {left!r}, but should be {right!r}")


def wall(runs: Iterable[Run]) -> list[float]:
    return [run.seconds for run in runs]


def reported(runs: Iterable[Run], line: int = -1) -> list[float]:
    return [run.reported(line) for run in runs]


@dataclass
class Rig:
    build: Path  # has the programs that are measured
    tools: Path  # the build that has the yardstick, the reference solver and the stopwatch
    directory: Path
    words: Path
    is_enable2k: bool
    rounds: int
    peers: list[Peer]
    # The seconds that have gone to each command of the programs under test.
    spent: Counter[str] = field(default_factory=Counter)

    def new_path(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.directory)) / "f"

    def save(self, lines: Iterable[str]) -> Path:
        path = self.new_path()
        path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        return path

    def tool(self, name: str) -> Path:
        return self.tools / "tests/bench" / name

    def run(self, command: Sequence[Argument], source: Path = NOTHING, repeat: int = 1,
            statuses: Sequence[int] = (0,)) -> Run:
        """With `repeat`, the time is the median and the outputs are joined."""
        output = self.new_path()
        watch = [self.tool("stopwatch"), repeat, source, output, *command]
        done = subprocess.run([str(part) for part in watch], capture_output=True, text=True)
        if done.returncode not in statuses:
            raise Failure(f"{command[0]} exited with {done.returncode}: {done.stderr[-500:]}")
        seconds, peak_kib = map(float, done.stdout.split())
        text = output.read_bytes().decode()
        output.unlink()
        if command[0] in (self.build / "bogglectl", self.build / "boggled", self.tool("probe")):
            words = (word for word in command[1:] if isinstance(word, str) and word.isalpha())
            self.spent[next(words, "requests")] += seconds
        return Run(seconds, peak_kib * 1024 / 1e6, text, done.stderr)

    def yardstick(self, boards: Path) -> Run:
        return self.run([self.tool("yardstick"), self.words], boards)

    def client(self, daemon: Server, *arguments: Argument) -> list[Argument]:
        return [self.build / "bogglectl", "--socket", daemon.path, *arguments]

    def score(self, daemon: Server, boards: Path, *options: Argument) -> Run:
        return self.run(self.client(daemon, "score", "--batch", *options), boards)

    def interleave(self, *contenders: Callable[[], Run], most: int = 0) -> list[list[Run]]:
        """Each contender's runs. They take turns, so that a busy moment slows them all."""
        count = min(self.rounds, most or self.rounds)
        rounds = [[contender() for contender in contenders] for _ in range(count)]
        return [list(runs) for runs in zip(*rounds)]

    @contextmanager
    def serve(self, command: Sequence[Argument], *options: Argument) -> Iterator[Server]:
        """Starts a server whose command ends with the path of its socket, then `options`."""
        path, log = self.new_path(), self.new_path()
        with log.open("w") as file:
            process = subprocess.Popen([str(part) for part in (*command, path, *options)],
                                       stdout=file, stderr=file, cwd=self.directory)
        try:
            deadline = time.monotonic() + 120
            while not is_listening(path):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise Failure(f"{command[0]} did not start: {log.read_text()}")
                time.sleep(0.01)
            yield Server(path, process.pid)
        finally:
            process.kill()
            process.wait()

    def daemon(self, workers: int = 1, kernel: str = "auto",
               words: Union[Path, None] = None) -> ContextManager[Server]:
        config = self.save(["limits:", "  request_seconds: 600"])
        return self.serve([self.build / "boggled", "--socket"], "--config", config,
                          "--dict", f"main={words or self.words}", "--workers", workers,
                          "--kernel", kernel, "--cache-dir", self.directory / "cache")

    def warm(self, daemon: Server) -> None:
        """Waits until the dictionary is loaded and has been used."""
        replace(self, spent=Counter()).run(self.client(daemon, "score", "pers/latg/sine/ters"))


def is_listening(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        return connection.connect_ex(str(path)) == 0
