"""Rows on the hardest inputs of the two online judges."""

import random
from functools import partial
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, agree, reported, wall


def boj9202(rig: Rig) -> Iterator[Line]:
    # The judge scores q and short words unlike the yardstick, so the input has neither.
    letters = "".join(workloads.dice("new4")).replace("q", "")
    chance = random.Random("boj9202")
    words: dict[str, None] = {}
    while len(words) < 299999:
        words["".join(chance.choices(letters, k=chance.randint(3, 8))).upper()] = None
    boards = [workloads.wire(chance.choices(letters, k=16), 4) for _ in range(29)]
    grids = "\n\n".join(boards).replace("/", "\n").upper()
    problem = rig.save([str(len(words)), *words, "", str(len(boards)), grids])
    with rig.daemon() as daemon:
        rig.warm(daemon)
        ours, plain = rig.interleave(
            partial(rig.run, rig.client(daemon, "judge", "boj9202"), problem),
            partial(rig.run, [rig.tool("yardstick"), rig.save(words)], rig.save(boards)))
    answers = (line.split("\t") for line in plain[0].output.upper().splitlines())
    expected = "".join(f"{score} {longest} {count}\n" for score, count, longest in answers)
    for run in ours:
        agree("judge", run.output, expected)
    yield ratio("largest BOJ 9202 input", wall(ours), reported(plain, 0),
                "whole judge {}, yardstick's load {}", at_most=1)


def algospot(rig: Rig) -> Iterator[Line]:
    cases = 50
    words = ["A" * 9 + last for last in "BCDEFGHIJK"]
    problem = rig.save([str(cases), *(["AAAAA"] * 5 + [str(len(words)), *words]) * cases])
    with rig.daemon() as daemon:
        rig.warm(daemon)
        runs, = rig.interleave(partial(rig.run, rig.client(daemon, "judge", "algospot"), problem))
    for run in runs:
        agree("judge", run.output, "".join(f"{word} NO\n" for word in words) * cases)
    times = [seconds * 1e3 for seconds in wall(runs)]
    yield Line("worst Algospot input", min(times), " ms", times, at_most=100,
               detail="50 boards of one letter, each with 10 words that fail at their last")
