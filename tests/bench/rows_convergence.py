"""A row on `optimize` of 4x4 with a second word list."""

from dataclasses import dataclass, replace
from statistics import median
from typing import Iterator

from report import Line, duration
from rig import Argument, Rig, Server, Skip, agree
from rows_optimize import SEEDS
from workloads import ROOT

SECOND_LIST = ROOT.parent / "shared/data/words/yawl.txt"
SECONDS = 20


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
