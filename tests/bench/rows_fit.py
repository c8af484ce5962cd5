"""Rows on how many sets of words `fit` solves, how soon it covers a board, and what clean costs."""

import json
import random
from statistics import median
from typing import Iterator, Sequence

import workloads
from report import Line, duration, ratio
from rig import Failure, Rig, Run, Server

SECONDS = 3
SETS_SOLVED = {"dice4": 29, "dice5": 26}
COVERS = 31
CLEAN_SETS, CLEAN_WORDS = 10, 14


def word_sets(rig: Rig, daemon: Server, workload: str) -> Iterator[list[str]]:
    """Ten sets each of 10, 20 and 40 words. Each is drawn from one board's solution."""
    chance = random.Random(workload)
    boards = iter(workloads.boards(workload, 10000))
    for count in [10, 20, 40] * 10:
        words: list[str] = []
        while len(words) < count:
            solution = rig.run(rig.client(daemon, "solve", next(boards))).output
            words = [line.split("\t")[0] for line in solution.splitlines()]
        yield chance.sample(words, count)


def cover_words(words: Sequence[str], chance: random.Random) -> list[str]:
    """Five to nine words of 48 letters in all."""
    count = chance.randint(5, 9)
    while True:
        lengths = [chance.randint(4, 12) for _ in range(count)]
        if sum(lengths) == 48:
            return [chance.choice([word for word in words if len(word) == length])
                    for length in lengths]


def run_fit(rig: Rig, daemon: Server, words: Sequence[str], *options: str) -> Run:
    """The reference solver must find every word on a board that is printed."""
    run = rig.run(rig.client(daemon, "fit", "--seed=1", "--format=json", *options, *words),
                  statuses=(0, 1))
    if run.output:
        board = json.loads(run.output)["board"]
        found = rig.run([rig.tools / "tests/reference", rig.save(words)], rig.save([board])).output
        if int(found.split("\t")[1]) != len(set(words)):
            raise Failure(f"{board} lacks some of {words}")
    return run


def solved_sets(rig: Rig, daemon: Server) -> Iterator[Line]:
    """The sets come from boards that need not be clean, so not all have a clean one."""
    for workload, least in SETS_SOLVED.items():
        size = f"{workload[-1]}x{workload[-1]}"
        sets = list(word_sets(rig, daemon, workload))
        for option, target in ("--clean=no", least), ("--clean", None):
            runs = [run_fit(rig, daemon, words, "--size", size, option) for words in sets]
            times = [run.seconds for run in runs]
            yield Line(f"fit {option} {size} within {SECONDS} s",
                       sum(bool(run.output) and run.seconds <= SECONDS for run in runs),
                       " of 30 sets", at_least=target,
                       detail=f"median {duration(median(times))}, slowest {duration(max(times))}")


def covers(rig: Rig, daemon: Server, listed: Sequence[str]) -> Iterator[Line]:
    chance = random.Random("cover")
    sets = [cover_words(listed, chance) for _ in range(COVERS)]
    for option in "--clean=no", "--clean":
        runs = [run_fit(rig, daemon, words, "--cover", "--size=8x6", option) for words in sets]
        times = [run.seconds if run.output else float("inf") for run in runs]
        yield Line(f"fit {option} --cover 8x6, median", median(times), " s", at_most=1,
                   detail=f"{sum(bool(run.output) for run in runs)} of {COVERS} sets covered")


def cost_of_clean(rig: Rig, daemon: Server, listed: Sequence[str]) -> Iterator[Line]:
    chance = random.Random("clean")
    short = [word for word in listed if 4 <= len(word) <= 8]
    sets = [chance.sample(short, CLEAN_WORDS) for _ in range(CLEAN_SETS)]
    for name, options in ("no size", []), ("10x10", ["--size=10", "--count=25"]):
        seconds = {"--clean": 0.0, "--clean=no": 0.0}
        for words in sets:
            for option in seconds:
                command = rig.client(daemon, "fit", "--seed=1", option, *options, *words)
                seconds[option] += rig.run(command).seconds
        yield ratio(f"fit of {CLEAN_WORDS} words, {name}, clean against not",
                    [seconds["--clean"]], [seconds["--clean=no"]], "clean {}, not {} a set",
                    at_most=3, per=CLEAN_SETS)


def fit(rig: Rig) -> Iterator[Line]:
    listed = [word for word in rig.words.read_text().split()
              if word.isascii() and word.isalpha() and word.islower()]
    with rig.daemon() as daemon:
        rig.warm(daemon)
        yield from solved_sets(rig, daemon)
        yield from covers(rig, daemon, listed)
        yield from cost_of_clean(rig, daemon, listed)
