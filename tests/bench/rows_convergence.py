"""Rows on `optimize` of 4x4 against the release, and on a second word list."""

from dataclasses import dataclass, replace
from math import inf
from statistics import median
from typing import Iterator

from report import Line, duration, ratio
from rig import Argument, Rig, Server, Skip, agree
from rows_optimize import OPTIMA, SEEDS
from workloads import ROOT

SECOND_LIST = ROOT.parent / "shared/data/words/yawl.txt"
SECONDS = 20
TIMED_SEEDS = range(1, 16)


@dataclass
class Outcome:
    board: str
    score: int
    seconds: float


def search(rig: Rig, daemon: Server, seed: int, *options: Argument) -> Outcome:
    run = rig.run(rig.client(daemon, "optimize", "--size", "4x4", "--seed", seed, *options),
                  statuses=(0, 1))
    board, score, words = run.output.partition("\n")[0].split("\t")[:3]
    checked = rig.yardstick(rig.save([board.replace("(qu)", "q")])).output
    agree(board, f"{score}\t{words}", checked.rpartition("\t")[0])
    return Outcome(board, int(score), run.seconds)


def seconds_to_optimum(rig: Rig, daemon: Server, seed: int) -> float:
    outcome = search(rig, daemon, seed, "--target", OPTIMA["4x4"])
    return outcome.seconds if outcome.score >= OPTIMA["4x4"] else inf


def against_release(rig: Rig) -> Iterator[Line]:
    if not rig.is_enable2k:
        raise Skip("the optimum is known only for ENABLE2K")
    release = rig.released()
    with rig.daemon() as daemon, release.daemon() as old:
        rig.warm(daemon)
        release.warm(old)
        ours, theirs = zip(*((seconds_to_optimum(rig, daemon, seed),
                              seconds_to_optimum(release, old, seed)) for seed in TIMED_SEEDS))
    yield ratio(f"time to {OPTIMA['4x4']} against the release", [median(ours)], [median(theirs)],
                f"median of {len(TIMED_SEEDS)} seeds {{}}, the release's {{}}", at_most=0.5)


def second_list(rig: Rig) -> Iterator[Line]:
    """No optimum is known, so the seeds after the first stop at the best score so far."""
    if not SECOND_LIST.exists():
        raise Skip(f"{SECOND_LIST.name} is not in ../shared")
    rig = replace(rig, words=SECOND_LIST)
    with rig.daemon(workers=2) as daemon:
        rig.warm(daemon)
        first, *waiting = SEEDS
        best = search(rig, daemon, first, "--seconds", SECONDS)
        agreeing = {first: best}
        while waiting:
            seed = waiting.pop(0)
            outcome = search(rig, daemon, seed, "--seconds", SECONDS, "--target", best.score)
            if outcome.score > best.score:
                # Those that stopped at the lower score get their time again.
                waiting += [other for other in agreeing if other != first]
                best, agreeing = outcome, {}
            if outcome.score == best.score:
                agreeing[seed] = outcome
    times = [outcome.seconds for seed, outcome in agreeing.items() if seed != first]
    yield Line(f"optimize 4x4 on {SECOND_LIST.name}, two workers", len(agreeing),
               f" of {len(SEEDS)} seeds", at_least=9,
               detail=f"reach {best.score}, {best.board}, within {SECONDS} s each"
               + (f"; median {duration(median(times))}" if times else ""))
