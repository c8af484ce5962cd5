"""Rows on `best`, on SpellCast boards with swaps or wildcards."""

import json
import random
from functools import partial
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, Server, agree, reported, wall

BOARDS = 100
CHECKED = 3  # of those boards; a whole solve can take a second
YARDSTICK_BOARDS = 2000
UNIT = 20  # the target is the yardstick's time for this many dense5 boards

Moves = list[list[tuple[str, int]]]  # each board's words and scores


def spellcast_boards(letters: str, wildcards: int) -> list[str]:
    """Each has one double letter and one double word."""
    chance = random.Random(f"best{wildcards}")
    boards = []
    for _ in range(BOARDS):
        tiles = chance.choices(letters, k=25)
        double_letter, double_word, *wild = chance.sample(range(25), 2 + wildcards)
        tiles[double_letter] = f"({tiles[double_letter]}:dl)"
        tiles[double_word] = f"({tiles[double_word]}:dw)"
        for cell in wild:
            tiles[cell] = "?"
        boards.append(workloads.wire(tiles, 5))
    return boards


def read_moves(tsv: str) -> Moves:
    moves: Moves = [[]]
    for line in tsv.splitlines():
        if line:
            word, score = line.split("\t")[:2]
            moves[-1].append((word, int(score)))
        else:
            moves.append([])
    return moves


def listing(moves: Moves, top: int) -> str:
    return "".join(f"{board[:top]}\n" for board in moves)


def measure(rig: Rig, daemon: Server, name: str, boards: list[str], swaps: int) -> Iterator[Line]:
    options = ["--batch", "--rules", "spellcast", "--swaps", str(swaps)]
    source = rig.save(boards)
    # JSON has the totals, so this solves each board whole.
    solved = rig.run(rig.client(daemon, "solve", *options, "--top", 10, "--format", "json"),
                     rig.save(boards[:CHECKED]))
    expected = [[(move["word"], move["score"]) for move in json.loads(line)["solution"]]
                for line in solved.output.splitlines()]
    rig.run(rig.client(daemon, "best", *options), rig.save(boards[:1]))  # warms it for these rules
    plain, ones, tens = rig.interleave(
        partial(rig.yardstick, rig.save(workloads.boards("dense5", YARDSTICK_BOARDS))),
        partial(rig.run, rig.client(daemon, "best", *options), source),
        partial(rig.run, rig.client(daemon, "best", *options, "--top", 10), source))
    for one, ten in zip(ones, tens):
        first, first_ten = read_moves(one.output), read_moves(ten.output)
        agree("boards answered", str(len(first_ten)), str(len(boards)))
        agree("best --top 10", listing(first_ten[:CHECKED], 11), listing(expected, 10))
        agree("best", listing(first, 2), listing(first_ten, 1))
    unit = [seconds * UNIT / YARDSTICK_BOARDS for seconds in reported(plain)]
    for label, runs, target in ("best move", ones, 1), ("best ten", tens, 3):
        yield ratio(f"{label}, {name}", [seconds / len(boards) for seconds in wall(runs)], unit,
                    f"boggled {{}} a board, yardstick {{}} for {UNIT} dense5 boards",
                    at_most=target)


def word_letters(rig: Rig) -> str:
    """Each letter as often as the list has it."""
    return rig.words.read_text().replace("\n", "")


def swaps(rig: Rig) -> Iterator[Line]:
    boards = spellcast_boards(word_letters(rig), 0)
    with rig.daemon() as daemon:
        for count in 1, 2, 3:
            yield from measure(rig, daemon, f"{count} swap{'s' * (count > 1)}", boards, count)


def wildcards(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        for count in 1, 2, 3, 4:
            boards = spellcast_boards(word_letters(rig), count)
            yield from measure(rig, daemon, f"{count} wildcard{'s' * (count > 1)}", boards, 0)
