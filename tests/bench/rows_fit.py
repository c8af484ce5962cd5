"""Rows on how many sets of words `fit` solves, and how soon it covers a board."""

import json
import random
from statistics import median
from typing import Iterator, Sequence

import workloads
from report import Line, duration
from rig import Failure, Rig, Run, Server

SECONDS = 3
SETS_SOLVED = {"dice4": 29, "dice5": 26}
COVERS = 31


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


def fit(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        rig.warm(daemon)
        for workload, least in SETS_SOLVED.items():
            size = f"{workload[-1]}x{workload[-1]}"
            runs = [run_fit(rig, daemon, words, "--size", size)
                    for words in word_sets(rig, daemon, workload)]
            times = [run.seconds for run in runs]
            yield Line(f"fit {size} within {SECONDS} s",
                       sum(bool(run.output) and run.seconds <= SECONDS for run in runs),
                       " of 30 sets", at_least=least,
                       detail=f"median {duration(median(times))}, slowest {duration(max(times))}")
        chance = random.Random("cover")
        listed = [word for word in rig.words.read_text().split()
                  if word.isascii() and word.isalpha() and word.islower()]
        runs = [run_fit(rig, daemon, cover_words(listed, chance), "--cover", "--size=8x6")
                for _ in range(COVERS)]
        times = [run.seconds if run.output else float("inf") for run in runs]
        yield Line("fit --cover 8x6, median", median(times), " s", at_most=1,
                   detail=f"{sum(bool(run.output) for run in runs)} of {COVERS} sets covered")
