"""Rows on puzzles at a level, and on large boards with no dead tile."""

from functools import partial
from statistics import median
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Failure, Rig, agree, reported, wall
from rows_games import boards_of, roll

LEVELS = {"easy": range(18, 31), "medium": range(31, 51), "hard": range(51, 81)}
SEEDS = range(1, 42)


def levels(rig: Rig) -> Iterator[Line]:
    dice = rig.save(workloads.boards("dice4", 5000))
    with rig.daemon(words=rig.build / "data/en.trie") as daemon:
        rig.warm(daemon)
        for level, counts in LEVELS.items():
            scored, *rolled = rig.interleave(
                partial(rig.score, daemon, dice),
                *(partial(rig.run, rig.client(daemon, "roll", "--level", level, "--seed", seed))
                  for seed in SEEDS), most=3)
            for runs in rolled:
                if int(runs[0].output.split("\t")[2]) not in counts:
                    raise Failure(f"roll --level {level} printed {runs[0].output!r}")
            medians = [median(wall(runs)) for runs in zip(*rolled)]
            yield ratio(f"roll --level {level}", medians, wall(scored),
                        "median {}, score of 5,000 dice4 boards {}", at_most=1)


def dead_tiles(rig: Rig) -> Iterator[Line]:
    dense = rig.save(workloads.boards("dense4", 20000))
    with rig.daemon() as daemon:
        rig.warm(daemon)
        yardstick, small, large = rig.interleave(
            partial(rig.yardstick, dense),
            *(partial(roll, rig, daemon, 1, "--no-dead-tiles", "--size", size)
              for size in ("50x50", "200x200")))
    judged = rig.run([rig.tools / "tests/reference", rig.words, "--dead"], boards_of(rig, small[0]))
    agree("dead tiles", judged.output.split()[3], "0")
    yield ratio("roll 50x50 with no dead tile", wall(small), reported(yardstick),
                "roll {}, yardstick on 20,000 dense4 boards {}", at_most=2)
    yield ratio("the same with 16 times the cells", wall(large), wall(small),
                "200x200 {}, 50x50 {}", at_most=32)
