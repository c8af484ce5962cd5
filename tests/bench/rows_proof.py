"""The row on `prove`: every 3x3 board from 500 points up, on one worker."""

from functools import partial
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, Skip, agree, reported, wall

YARDSTICK_BOARDS = 30000
UNIT = 150000  # the target is the yardstick's time for this many dense4 boards
PUBLISHED_COUNT = 42


def three_by_three(rig: Rig) -> Iterator[Line]:
    if not rig.is_enable2k:
        raise Skip("the answer is known only for ENABLE2K")
    with rig.daemon() as daemon:
        rig.warm(daemon)
        plain, proofs = rig.interleave(
            partial(rig.yardstick, rig.save(workloads.boards("dense4", YARDSTICK_BOARDS))),
            partial(rig.run, rig.client(daemon, "prove", "--size", "3x3", "--at-least", 500)))
    for proof in proofs:
        found = [line.split("\t") for line in proof.output.splitlines()]
        agree("boards proved", str(len(found)), str(PUBLISHED_COUNT))
        checked = rig.yardstick(rig.save(row[0].replace("(qu)", "q") for row in found)).output
        agree("their totals", "".join(f"{row[1]} {row[2]}\n" for row in found),
              "".join("{} {}\n".format(*line.split("\t")) for line in checked.splitlines()))
    unit = [seconds * UNIT / YARDSTICK_BOARDS for seconds in reported(plain)]
    yield ratio("prove 3x3 from 500", wall(proofs), unit,
                f"boggled {{}}, yardstick {{}} for {UNIT:,} dense4 boards", at_most=1)
