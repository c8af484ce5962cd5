#!/usr/bin/env python3
"""Looks for cliffs: requests that take far longer than a plain one of their size. It sends seeded
requests with random rules, tiles and sizes, and prints the slowest, each beside its plain
neighbour, which has the same letters and verb but no special tile or rule.

`make bench-sweep` runs it, and takes each option as a variable: make bench-sweep SEED=7 COUNT=100
"""

import argparse
import ctypes
import os
import random
import socket
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, TextIO

import workloads
from bench import read_words
from report import duration
from rig import Failure, Rig, Server

VERBS = ["solve", "score", "best", "summary", "find", "paths", "check"]
SIZES = [(3, 3), (4, 4), (4, 4), (5, 5), (5, 5), (5, 5), (2, 12), (6, 6), (8, 8), (10, 10),
         (20, 20)]
PRESETS = ["classic", "classic", "ruzzle", "spellcast", "wordament"]
# Each rule with its chance, and its values.
RULES = {"reuse": (0.3, ["revisit", "repeat"]), "swaps": (0.25, ["1", "1", "2", "3"]),
         "adjacency": (0.1, ["rook"]), "wrap": (0.1, ["true"])}
# Each kind of tile with the chance that a board has it. {0} is the letter, and {1} another.
TILES = {"?": 0.5, ".": 0.1, "({0}{1})": 0.1, "({0}|{1})": 0.1, "({0}{1}-)": 0.05,
         "(-{0}{1})": 0.05, "({0}:dl)": 0.3, "({0}:tl)": 0.2, "({0}:dw)": 0.3, "({0}:tw)": 0.1,
         "({0}:7)": 0.1, "({0}:gem)": 0.15, "(?:dw)": 0.05}
SHARES = [0, 0, 0, 0.1, 0.1, 0.25, 0.5]  # of the cells, beyond the first such tile
LETTERS = [*["".join(workloads.dice("new4"))] * 6, "aeilnrst", "es"]
SHOWN_WIDTH = 300


@dataclass
class Case:
    number: int
    request: str
    plain: str


@dataclass
class Timing:
    seconds: float
    outcome: str  # ok, or the code of the error

    def __str__(self) -> str:
        return duration(self.seconds) + ("" if self.outcome == "ok" else f", {self.outcome}")


def special_tiles(chance: random.Random, letters: list[str]) -> list[str]:
    tiles = list(letters)
    for form, likelihood in TILES.items():
        if chance.random() < likelihood:
            count = 1 + int(chance.choice(SHARES) * len(tiles))
            for cell in chance.sample(range(len(tiles)), count):
                tiles[cell] = form.format(letters[cell], chance.choice(letters))
    return tiles


def arguments_for(verb: str, chance: random.Random, words: list[str]) -> list[str]:
    """What follows the board."""
    if verb == "find":
        return [*chance.sample(words, 100), f"best={chance.choice(['true', 'false'])}"]
    if verb == "paths":
        return [chance.choice(words), "top=10"]
    if verb == "check":
        return [f"{name}:{','.join(chance.sample(words, 50))}" for name in ("ann", "bo")]
    return ["top=10"] if verb in ("solve", "best") else []


def make_case(seed: str, number: int, words: list[str]) -> Case:
    chance = random.Random(f"{seed}/{number}")
    verb, (rows, columns) = chance.choice(VERBS), chance.choice(SIZES)
    letters = chance.choices(chance.choice(LETTERS), k=rows * columns)
    keys = [f"rules={chance.choice(PRESETS)}"]
    keys += [f"{key}={chance.choice(values)}" for key, (likelihood, values) in RULES.items()
             if chance.random() < likelihood]
    if verb in ("solve", "score", "best", "summary") and chance.random() < 0.2:
        keys.append(f"through={chance.randrange(len(letters))}")
    arguments = arguments_for(verb, chance, words)

    def line(tiles: list[str], keys: list[str]) -> str:
        board = "/".join("".join(tiles[at:at + columns]) for at in range(0, len(tiles), columns))
        return " ".join([verb, *keys, board, *arguments])

    return Case(number, line(special_tiles(chance, letters), keys), line(letters, []))


def processor_seconds(daemon: Server) -> float:
    """Unlike wall time, this does not grow when the machine is busy."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(daemon.pid, ctypes.byref(clock)):
        raise Failure("the daemon has ended")
    return time.clock_gettime(clock.value)


def time_request(daemon: Server, stream: TextIO, request: str) -> Timing:
    start = processor_seconds(daemon)
    print(request, file=stream, flush=True)
    for line in stream:
        status, *rest = line.split()
        if status in ("ok", "err"):
            return Timing(processor_seconds(daemon) - start, rest[0] if status == "err" else "ok")
    raise Failure(f"the daemon hung up on {request}")


def sweep(rig: Rig, words: list[str], options: argparse.Namespace) -> Iterator[str]:
    cases = [make_case(options.seed, number, words) for number in range(options.count)]
    with rig.daemon() as daemon, socket.socket(socket.AF_UNIX) as connection:
        rig.warm(daemon)
        connection.connect(str(daemon.path))
        stream = connection.makefile("rw", encoding="utf-8")
        timed = [(time_request(daemon, stream, f"{case.request} timeout={options.timeout}"), case)
                 for case in cases]
        timed.sort(key=lambda pair: -pair[0].seconds)
        late = sum(timing.outcome == "timeout" for timing, _ in timed)
        yield (f"{len(timed)} requests took {duration(sum(t.seconds for t, _ in timed))} of the "
               f"daemon's processor time. The median took {timed[len(timed) // 2][0]}, and {late} "
               f"ran out of their {options.timeout} s.\n")
        yield "| Case | Takes | Its plain neighbour | Request |\n| ---: | ---: | ---: | --- |"
        for timing, case in timed[:options.top]:
            plain = time_request(daemon, stream, f"{case.plain} timeout={options.timeout}")
            shown = case.request[:SHOWN_WIDTH] + "…" * (len(case.request) > SHOWN_WIDTH)
            yield f"| {case.number} | {timing} | {plain} | `{shown}` |"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=workloads.ROOT / "build",
                        help="the folder of the programs to measure")
    parser.add_argument("--tools", type=Path, default=workloads.ROOT / "build",
                        help="the build that has the stopwatch")
    parser.add_argument("--words", type=Path, help="the word list, as for bench.py")
    parser.add_argument("--seed", default="1", help="any text (default: 1)")
    parser.add_argument("--count", type=int, default=300, help="requests to send (default: 300)")
    parser.add_argument("--top", type=int, default=20, help="requests to list (default: 20)")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for each (default: 5)")
    parser.add_argument("--case", type=int, help="only print the whole request of this case")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be 1 or more")
    return options


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="boggled-sweep-") as name:
        os.environ["XDG_CACHE_HOME"] = name
        try:
            _, words = read_words(options.words)
            if options.case is not None:
                print(make_case(options.seed, options.case, words).request)
                return
            rig = Rig(options.build.resolve(), options.tools.resolve(), Path(name),
                      Path(name) / "words.txt", is_enable2k=False, rounds=1, peers=[])
            rig.words.write_text("\n".join(words) + "\n")
            for line in sweep(rig, words, options):
                print(line, flush=True)
        except (Failure, OSError) as failure:
            sys.exit(f"sweep: {failure}")


if __name__ == "__main__":
    main()
