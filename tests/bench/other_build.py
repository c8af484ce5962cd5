"""Times any row with another build beside this one, to show that a change made nothing slower."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Callable, Iterator

from report import Line, ratio
from rig import Failure, Rig, Skip

Row = Callable[[Rig], Iterator[Line]]
NOISE = 1.05


def time_row(row: Row, rig: Rig) -> Counter[str]:
    """The seconds of each command in one round of a row, which checks its answers as usual."""
    once = replace(rig, rounds=1, peers=[], spent=Counter())
    for _ in row(once):
        pass
    return once.spent


def compare(name: str, row: Row, rig: Rig, other_build: Path) -> Iterator[Line]:
    """The builds take turns. Each has a cache of its own, since their formats may differ."""
    other = replace(rig, build=other_build, directory=rig.directory / "other")
    other.directory.mkdir(exist_ok=True)
    ours, theirs = [], []
    for _ in range(rig.rounds):
        ours.append(time_row(row, rig))
        if not ours[0]:
            raise Skip("it times no command")
        try:
            theirs.append(time_row(row, other))
        except Failure as failure:
            raise Skip(f"the other build cannot run it: {' '.join(str(failure).split())}") from None
    for command in (command for command in ours[0] if command in theirs[0]):
        yield ratio(f"{name}: {command}", [each[command] for each in ours],
                    [each[command] for each in theirs], "this build {}, the other {}",
                    at_most=NOISE)
