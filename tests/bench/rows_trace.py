"""Rows on `trace`, one request at a time."""

from functools import partial
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, Run, Server, agree, reported
from rows_service import probe, score_requests

REQUESTS = 5000


def best_moves(rig: Rig, daemon: Server, boards: list[str], swaps: int) -> list[list[str]]:
    """A board, a word, its score and its path, for each board that has a word."""
    command = rig.client(daemon, "best", "--batch", "--swaps", swaps)
    lines = iter(rig.run(command, rig.save(boards), statuses=(0, 1)).output.splitlines())
    moves = []
    for board in boards:
        if line := next(lines, ""):
            moves.append([board, *line.split("\t")[:3]])
            next(lines, "")
    return moves


def drag(rig: Rig, daemon: Server, moves: list[list[str]], keys: str, is_named: bool) -> Run:
    requests = rig.save(f"trace {board} {path} {word if is_named else ''} {keys}"
                        for board, word, _, path in moves)
    run = rig.run([rig.tool("probe"), daemon.path, 1, 1], requests)
    agree("trace", "\n".join(line.split(" prefix=")[0] for line in run.output.splitlines()),
          "\n".join(f"ok word={word} verdict=ok score={score}" for _, word, score, _ in moves))
    return run


def trace(rig: Rig) -> Iterator[Line]:
    boards = workloads.boards("dice4", REQUESTS)
    requests, replies = score_requests(rig, REQUESTS)
    with rig.daemon() as daemon:
        plain = best_moves(rig, daemon, boards, 0)
        swapped = best_moves(rig, daemon, boards[:REQUESTS // 10], 3) * 10
        cases = {"trace": (plain, "", False),
                 "trace, three swaps allowed": (plain, "swaps=3", False),
                 "trace of a word with three swaps": (swapped, "swaps=3", True)}
        scores, *traces = rig.interleave(
            partial(probe, rig, daemon, requests, replies),
            *(partial(drag, rig, daemon, *case) for case in cases.values()))
    for name, runs in zip(cases, traces):
        yield ratio(f"{name}, against a lone score", reported(runs), reported(scores),
                    "median trace {}, score {}", at_most=1)
