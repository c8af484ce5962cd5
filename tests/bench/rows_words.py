"""Rows on questions whose answer is far shorter than the list behind it."""

import json
from functools import partial
from itertools import product
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, agree, reported, wall
from rows_service import probe, score_requests

SIDE, LENGTH = 5, 10


def count_walks() -> int:
    """The king's walks of LENGTH cells, which are the paths of a word of one letter with reuse."""
    cells = list(product(range(SIDE), repeat=2))
    ending_at = dict.fromkeys(cells, 1)
    for _ in range(LENGTH - 1):
        ending_at = {(row, column): sum(count for (y, x), count in ending_at.items()
                                        if max(abs(y - row), abs(x - column)) == 1)
                     for row, column in cells}
    return sum(ending_at.values())


def paths(rig: Rig) -> Iterator[Line]:
    count = count_walks()
    with rig.daemon() as daemon:
        rig.warm(daemon)
        runs, = rig.interleave(partial(rig.run, rig.client(
            daemon, "paths", workloads.wire("a" * SIDE * SIDE, SIDE), "a" * LENGTH, "--top", 1,
            "--reuse", "revisit", "--format", "json")), most=3)
        peak = daemon.memory_mb("VmHWM")
    for run in runs:
        answer = json.loads(run.output)
        agree("paths", f"{answer['paths']} {[len(move['path']) for move in answer['solution']]}",
              f"{count} {[LENGTH]}")
    times = [seconds * 1e3 for seconds in wall(runs)]
    name = f"the best of {count:,} paths"
    yield Line(name, min(times), " ms", times, at_most=1000,
               detail=f"{LENGTH} a's on a {SIDE}×{SIDE} of a's, with reuse")
    yield Line(f"{name}, peak memory", peak, " MB", at_most=50, detail="the daemon")


def prefix(rig: Rig) -> Iterator[Line]:
    count = 2000
    words = {word for word in rig.words.read_text().split() if word.startswith("s")}
    reply = f"found {min(words)}\nok found={len(words)} shown=1\n"
    with rig.daemon() as daemon:
        lookups, scores = rig.interleave(
            partial(probe, rig, daemon, rig.save(["lookup prefix=s top=1"] * count), reply * count,
                    reply_lines=2),
            partial(probe, rig, daemon, *score_requests(rig, count)))
    yield ratio("first word of a prefix against a round trip", reported(lookups), reported(scores),
                "median lookup prefix=s top=1 {}, score {}", at_most=1)
