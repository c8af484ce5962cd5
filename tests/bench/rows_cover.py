"""Rows on how well and how soon `cover` solves real Strands puzzles."""

import unicodedata
from dataclasses import dataclass
from statistics import median
from typing import Iterator

import workloads
from report import Line, duration
from rig import Failure, Rig, Run, Server, Skip, reported

PUZZLES = workloads.ROOT.parent / "shared/data/strands/puzzles.tsv"
YARDSTICK_BOARDS = 2000


@dataclass
class Puzzle:
    board: str
    words: list[str]


def read_puzzles() -> list[Puzzle]:
    """Each row has a date, a board, the spanning word and the other words."""
    if not PUZZLES.exists():
        raise Skip("the Strands puzzles are not in ../shared")
    rows = [line.split("\t") for line in PUZZLES.read_text().splitlines()]
    return [Puzzle(row[1], sorted([row[2], *row[3].split()])) for row in rows]


def solve(rig: Rig, daemon: Server, puzzle: Puzzle, top: int, is_told: bool = True) -> Run:
    told = [f"--strands={len(puzzle.words)}"] if is_told else []
    return rig.run(rig.client(daemon, "cover", puzzle.board, "--rules=strands", f"--top={top}",
                              *told), statuses=(0, 1))


def has_answer(puzzle: Puzzle, run: Run) -> bool:
    """Every cover must spell its words, but for their accents, and use each cell once."""
    tiles = puzzle.board.replace("/", "")
    covers = []
    for row in run.output.splitlines():
        spellings, routes = row.split("\t")
        words = unicodedata.normalize("NFD", spellings).encode("ascii", "ignore").decode().split()
        paths = [[int(cell) for cell in route.split(",")] for route in routes.split()]
        if (sorted(cell for path in paths for cell in path) != list(range(len(tiles)))
                or words != ["".join(tiles[cell] for cell in path) for path in paths]):
            raise Failure(f"{row} is no cover of {puzzle.board}")
        covers.append(sorted(words))
    return puzzle.words in covers


def count_right(name: str, puzzles: list[Puzzle], runs: list[Run], least: int) -> Line:
    """The costs were tuned on every other puzzle, from the first."""
    right = [has_answer(puzzle, run) for puzzle, run in zip(puzzles, runs)]
    return Line(name, sum(right), f" of {len(right)}", at_least=least or None,
                detail=f"{sum(right[1::2])} of the {len(right[1::2])} that tuning did not see")


def cover(rig: Rig) -> Iterator[Line]:
    puzzles = read_puzzles()
    dense = rig.save(workloads.boards("dense4", YARDSTICK_BOARDS))
    with rig.daemon(words=rig.build / "data/en.trie") as daemon:
        rig.warm(daemon)
        for top, name, least, boards in (1, "first", 125, 100), (10, "among ten", 178, 400):
            yardstick, *runs = rig.interleave(
                lambda: rig.yardstick(dense),
                *(lambda one=puzzle: solve(rig, daemon, one, top) for puzzle in puzzles), most=2)
            times = [min(run.seconds for run in rounds) for rounds in runs]
            allowed = min(reported(yardstick)) * boards / YARDSTICK_BOARDS
            yield count_right(f"cover: the official answer is {name}", puzzles,
                              [rounds[0] for rounds in runs], least)
            yield Line(f"cover --top {top}, median, over the yardstick on {boards} dense4 boards",
                       median(times) / allowed, "×", at_most=1,
                       detail=f"{duration(median(times))} and {duration(allowed)}")
            if top == 1:
                yield Line("cover, slowest", max(times), " s", at_most=2)
                yield Line("cover, the daemon's peak memory", daemon.memory_mb("VmHWM"), " MB",
                           at_most=50)
        yield count_right("cover: first, without the number of words", puzzles,
                          [solve(rig, daemon, puzzle, 1, is_told=False) for puzzle in puzzles], 0)
