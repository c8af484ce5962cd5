"""The rows on `prove`, on one worker: every 3x3 board from 500 points up, and a sample of 4x4."""

import random
import socket
from functools import partial
from typing import Iterator, TextIO

import workloads
from report import Line, ratio
from rig import Failure, Rig, Skip, agree, reported, wall

YARDSTICK_BOARDS = 30000
UNIT = 150000  # the target is the yardstick's time for this many dense4 boards
PUBLISHED_COUNT = 42

CENTRAL_CELLS = (5, 6, 9, 10)
SAMPLED_CLASSES = 11  # the first of the list, whose order is as good as random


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


def ask(connection: TextIO, request: str) -> list[list[str]]:
    """The words of each line of the reply."""
    print(request, file=connection, flush=True)
    lines = []
    for line in connection:
        lines.append(line.split())
        if lines[-1][0] == "ok":
            return lines
        if lines[-1][0] == "err":
            break
    raise Failure(f"{request}: {lines[-1:]}")


def sample_pieces(connection: TextIO) -> Iterator[str]:
    """A whole class takes minutes, so two central cells of each get a random one of their letters.
    The commoner letters, which hold most of the work, are the likelier."""
    reply = ask(connection, "classes size=4x4")
    groups = {line[1]: line[2].removeprefix("value=") for line in reply if line[0] == "group"}
    chooser = random.Random(19)
    for cells in [line[1].split(",") for line in reply if line[0] == "class"][:SAMPLED_CLASSES]:
        for cell in chooser.sample(CENTRAL_CELLS, 2):
            letters = groups[cells[cell]]
            cells[cell] = chooser.choices(letters, weights=range(len(letters), 0, -1))[0]
        yield ",".join(cells)


def search(connection: TextIO, piece: str) -> tuple[float, set[str]]:
    """The processor time of the search, and the boards that it found."""
    seconds, boards, left = 0.0, set(), [piece]
    while left:
        *lines, end = ask(connection, f"prove {left.pop(0)} size=4x4 at_least=3500 seconds=300")
        seconds += int(dict(field.split("=") for field in end[1:])["microseconds"]) / 1e6
        boards |= {line[1] for line in lines if line[0] == "board"}
        left[:0] = [line[1] for line in lines if line[0] == "rest"]
    return seconds, boards


def four_by_four(rig: Rig) -> Iterator[Line]:
    if not rig.is_enable2k:
        raise Skip("the answer is known only for ENABLE2K")
    with rig.daemon() as daemon, socket.socket(socket.AF_UNIX) as link:
        rig.warm(daemon)
        link.connect(str(daemon.path))
        with link.makefile("rw") as connection:
            results = [search(connection, piece) for piece in sample_pieces(connection)]
            _, best = search(connection, "2,1,2,2,2,a,t,g,s,i,n,1,2,1,2,2")
    if "pers/latg/sine/ters" not in best:
        raise Failure(f"the best board is not among {sorted(best)}")
    if any(boards for _, boards in results):
        raise Failure("the sample has none of the published boards, but a board was found")
    seconds = sum(seconds for seconds, _ in results)
    rig.spent["prove"] += seconds
    yield Line("prove 4x4 from 3500, a sample", seconds, " s",
               detail=f"processor time for {len(results)} pieces of classes")
