"""Rows that list or count a board's words, against the yardstick, which only scores."""

import json
from functools import partial
from typing import Callable, Iterator

import workloads
from report import Line, ratio
from rig import Rig, agree, reported, wall


def totals_of_tsv(output: str) -> Iterator[tuple[int, int]]:
    scores: list[int] = []
    for line in [*output.splitlines(), ""]:
        if line:
            scores.append(int(line.split("\t")[1]))
        else:
            yield sum(scores), len(scores)
            scores = []


def totals_of_json(output: str) -> Iterator[tuple[int, int]]:
    for line in output.splitlines():
        words = json.loads(line)["solution"]
        yield sum(word["score"] for word in words), len(words)


def totals_of_summary(output: str) -> Iterator[tuple[int, int]]:
    for board in output.split("\n\n"):
        rows = [line.split("\t") for line in board.splitlines() if line.startswith("length")]
        yield sum(int(row[3]) for row in rows), sum(int(row[2]) for row in rows)


Totals = Callable[[str], Iterator[tuple[int, int]]]

# The workload, its boards, the command, and how its output gives the totals.
LISTINGS: dict[str, tuple[str, int, list[str], Totals]] = {
    "list-dice4": ("dice4", 20000, ["solve"], totals_of_tsv),
    "list-dense4": ("dense4", 4000, ["solve"], totals_of_tsv),
    "list-dense5": ("dense5", 1200, ["solve"], totals_of_tsv),
    "list-json": ("dense4", 2500, ["solve", "--format=json"], totals_of_json),
    "summary": ("dense4", 6000, ["summary"], totals_of_summary),
}


def listing(name: str, rig: Rig) -> Iterator[Line]:
    workload, count, command, totals = LISTINGS[name]
    boards = rig.save(workloads.boards(workload, count))
    with rig.daemon() as daemon:
        rig.warm(daemon)
        plain, listed = rig.interleave(
            partial(rig.yardstick, boards),
            partial(rig.run, rig.client(daemon, *command, "--batch"), boards))
    agree(name, "".join(f"{score}\t{words}\n" for score, words in totals(listed[0].output)),
          "".join(line.rpartition("\t")[0] + "\n" for line in plain[0].output.splitlines()))
    for run in listed:
        agree(name, run.output, listed[0].output)
    yield ratio(f"{' '.join(command)}, {workload}", reported(plain), wall(listed),
                "yardstick {}, boggled {} a board", per=count)


def straight(rig: Rig) -> Iterator[Line]:
    small, large = (rig.save(workloads.boards(f"english{side}", 1)) for side in (1000, 4096))
    words = rig.run([rig.tools / "tests/reference", rig.words, "directions=straight"], small).output
    with rig.daemon() as daemon:
        rig.warm(daemon)
        bent, lines, more_lines = rig.interleave(
            partial(rig.score, daemon, small),
            *(partial(rig.score, daemon, grid, "--directions=straight") for grid in (small, large)),
            most=3)
    agree("score", lines[0].output, words)
    yield ratio("straight against bent, english1000", wall(lines), wall(bent),
                "straight {}, bent {}", at_most=1)
    yield ratio("straight, time at 16.8× the cells", wall(more_lines), wall(lines),
                "4096×4096 {}, 1000×1000 {}", at_most=16.8)
