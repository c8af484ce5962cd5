"""Rows on how soon `optimize`, on one worker, reaches the best known boards of ENABLE2K."""

import re
from math import inf
from statistics import median
from typing import Iterator

import workloads
from report import Line, duration, number, ratio
from rig import Failure, Rig, Server, Skip, agree

OPTIMA = {"3x3": 545, "3x4": 1651, "4x4": 3625}
MOST_WORDS = 2552  # the most that are known on 5x5
SEEDS = range(1, 11)


def search(rig: Rig, daemon: Server, size: str, seed: int) -> tuple[float, float]:
    """The boards and the seconds needed; both are infinite if the optimum was not reached."""
    run = rig.run(rig.client(daemon, "optimize", "--size", size, "--seed", seed, "--target",
                             OPTIMA[size], "--boards", 1000000, "--format", "text"),
                  statuses=(0, 1))
    best = re.search(r"^(\S+): (\d+) words, (\d+) points", run.output, re.MULTILINE)
    tried = re.search(r"Tried (\d+) boards", run.output + run.errors)
    if not best or not tried:
        raise Failure(f"optimize printed {run.output!r}")
    checked = rig.yardstick(rig.save([best[1].replace("(qu)", "q")])).output
    agree(best[1], f"{best[3]}\t{best[2]}", checked.rpartition("\t")[0])
    return (int(tried[1]), run.seconds) if int(best[3]) >= OPTIMA[size] else (inf, inf)


def optimize(rig: Rig) -> Iterator[Line]:
    if not rig.is_enable2k:
        raise Skip("the optima are known only for ENABLE2K")
    dense = rig.save(workloads.boards("dense4", 50000))
    plain = [rig.yardstick(dense).reported()]
    times = {}
    with rig.daemon() as daemon:
        rig.warm(daemon)
        for size, optimum in OPTIMA.items():
            boards, times[size] = zip(*(search(rig, daemon, size, seed) for seed in SEEDS))
            yield Line(f"optimize {size} to {optimum}", sum(count < inf for count in boards),
                       " of 10 seeds", at_least=9,
                       detail=f"median {number(median(boards))} boards, "
                              f"{duration(median(times[size]))}")
    plain.append(rig.yardstick(dense).reported())
    line = ratio("time to 3625", [median(times["4x4"])], [min(plain)],
                 "median {}, yardstick on 50,000 dense4 boards {}", at_most=1)
    line.rounds = [seconds / min(plain) for seconds in times["4x4"]]
    yield line


def most_words(rig: Rig) -> Iterator[Line]:
    """Three million boards take about two minutes, so a miss stays well within ten."""
    if not rig.is_enable2k:
        raise Skip("the best board is known only for ENABLE2K")
    times = []
    with rig.daemon() as daemon:
        rig.warm(daemon)
        for seed in SEEDS[:5]:
            run = rig.run(rig.client(daemon, "optimize", "--size=5x5", "--goal=words", "--seed", seed,
                                     "--target", MOST_WORDS, "--boards=3000000"), statuses=(0, 1))
            board, score, words = run.output.partition("\n")[0].split("\t")[:3]
            checked = rig.yardstick(rig.save([board.replace("(qu)", "q")])).output
            agree(board, f"{score}\t{words}", checked.rpartition("\t")[0])
            times.append(run.seconds if int(words) >= MOST_WORDS else inf)
    yield Line(f"optimize 5x5 to {MOST_WORDS} words", sum(time < inf for time in times),
               " of 5 seeds", at_least=3, detail=f"median {duration(median(times))}")
