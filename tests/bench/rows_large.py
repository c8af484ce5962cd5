"""Rows on large boards with special tiles, other rules or other questions.

No other solver answers these at full size in good time. So each is checked against what the plain
board's totals imply, and special tiles and rules against the reference solver on a smaller board.
"""

import random
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Argument, Failure, Rig, Run, Server, agree, reported, wall

CHECKED_SIDE, SIDE, LARGEST_SIDE = 40, 500, 1000
DEFAULT_SECONDS = 30  # the daemon's default request_seconds
LIMIT_STATUS = 4
YARDSTICK_BOARDS = 20000
MARKS = ("dl", "tl", "dw", "tw")


@dataclass
class Variant:
    label: str
    target: float = 1  # times the plain board's time; for summary, the yardstick's
    command: str = "score"
    rules: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()  # each replaces a letter, for which {} stands
    through: bool = False


PLAIN = Variant("plain")
VARIANTS = {
    "bonus": Variant("five bonus tiles", 3,
                     tiles=("({}:dl)", "({}:tl)", "({}:dw)", "({}:dw)", "({}:tw)")),
    "wildcards": Variant("three wildcards", 3, tiles=("?", "?", "?")),
    "wrap": Variant("wrap", 3, rules=("wrap=true",)),
    "reuse": Variant("reuse", 5, rules=("reuse=revisit",)),
    "through": Variant("through", through=True),
    "summary": Variant("summary", command="summary"),
}


def board(variant: Variant, side: int) -> str:
    """Every variant of one size has the same letters."""
    chance = random.Random(f"large{side}")
    tiles = workloads.draw("english", side, chance)
    # A q is left alone, since it would no longer be Qu.
    cells = [cell for cell in chance.sample(range(len(tiles)), 50) if tiles[cell] != "q"]
    for cell, tile in zip(cells, variant.tiles):
        tiles[cell] = tile.format(tiles[cell])
    return workloads.wire(tiles, side)


def question(rig: Rig, daemon: Server, variant: Variant, side: int) -> partial[Run]:
    options: list[Argument] = [variant.command, "--batch"]
    options += [f"--{rule}" for rule in variant.rules]
    if variant.through:
        options += ["--through", side * (side // 2) + side // 2]
    return partial(rig.run, rig.client(daemon, *options, "--timeout", DEFAULT_SECONDS),
                   rig.save([board(variant, side)]))


def check_against_reference(rig: Rig, daemon: Server, variant: Variant) -> None:
    expected = rig.run([rig.tools / "tests/reference", rig.words, *variant.rules],
                       rig.save([board(variant, CHECKED_SIDE)])).output
    agree(variant.label, question(rig, daemon, variant, CHECKED_SIDE)().output, expected)


def check_totals(variant: Variant, output: str, plain: str) -> None:
    plain_score, plain_words = map(int, plain.split("\t")[:2])
    if variant.command == "summary":
        lengths = [line.split("\t") for line in output.splitlines() if line.startswith("length")]
        score, words = (sum(int(row[column]) for row in lengths) for column in (3, 2))
        is_right = (score, words) == (plain_score, plain_words)
    else:
        score, words = map(int, output.split("\t")[:2])
        if variant.through:
            is_right = score < plain_score and words < plain_words
        elif variant is VARIANTS["bonus"]:
            is_right = score > plain_score and words == plain_words
        else:
            is_right = score >= plain_score and words >= plain_words
    if not is_right:
        raise Failure(f"{variant.label}: {score} points and {words} words, where the plain board "
                      f"has {plain_score} and {plain_words}")


def against_plain(name: str, rig: Rig) -> Iterator[Line]:
    variant = VARIANTS[name]
    yardstick = partial(rig.yardstick, rig.save([board(PLAIN, SIDE)]))
    with rig.daemon() as daemon:
        if variant.tiles or variant.rules:
            check_against_reference(rig, daemon, variant)
        ask = question(rig, daemon, variant, SIDE)
        if variant.command == "summary":
            ours, plain = rig.interleave(ask, yardstick, most=3)
            base, times = "yardstick", reported(plain)
        else:
            ours, plain = rig.interleave(ask, question(rig, daemon, PLAIN, SIDE), most=3)
            base, times = "plain", wall(plain)
            agree("score", plain[0].output, yardstick().output)
    for run in ours:
        agree(variant.label, run.output, ours[0].output)
    check_totals(variant, ours[0].output, plain[0].output)
    yield ratio(f"{SIDE}×{SIDE}, {variant.label}", wall(ours), times,
                f"{variant.label} {{}}, {base} {{}}", at_most=variant.target)


def within_the_limit(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        plain = question(rig, daemon, PLAIN, LARGEST_SIDE)().output
        for variant in VARIANTS.values():
            run = question(rig, daemon, variant, LARGEST_SIDE)(statuses=(0, LIMIT_STATUS))
            name = f"{LARGEST_SIDE}×{LARGEST_SIDE}, {variant.label}"
            if run.output.startswith("!"):
                yield Line(name, inf, " s", detail=run.output.strip(), at_most=DEFAULT_SECONDS)
            else:
                check_totals(variant, run.output, plain)
                yield Line(name, run.seconds, " s", detail="one run", at_most=DEFAULT_SECONDS)


def marked_board(tiles: list[str], side: int) -> str:
    """Marks a tenth of the tiles."""
    chance = random.Random(f"marked{side}")
    return workloads.wire([f"({tile}:{chance.choice(MARKS)})" if chance.random() < 0.1 else tile
                           for tile in tiles], side)


def english_with_marks(side: int) -> str:
    return marked_board(list(workloads.draw("english", side, random.Random(side))), side)


def score_ruzzle(rig: Rig, daemon: Server, tiles: str) -> partial[Run]:
    return partial(rig.run, rig.client(daemon, "score", "--batch", "--rules", "ruzzle"),
                   rig.save([tiles]))


def many_marks(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        small = english_with_marks(CHECKED_SIDE)
        expected = rig.run([rig.tools / "tests/reference", rig.words, "rules=ruzzle"],
                           rig.save([small])).output
        agree("many marks", score_ruzzle(rig, daemon, small)().output, expected)
        ours, plain = rig.interleave(
            score_ruzzle(rig, daemon, english_with_marks(LARGEST_SIDE)),
            partial(rig.yardstick, rig.save(workloads.boards("dense4", YARDSTICK_BOARDS))), most=2)
    yield ratio(f"{LARGEST_SIDE}×{LARGEST_SIDE}, a tenth marked", wall(ours), reported(plain),
                f"boggled {{}}, yardstick {{}} for {YARDSTICK_BOARDS:,} dense4 boards", at_most=5)

    side = 300
    with rig.daemon() as daemon:
        rig.warm(daemon)
        score_ruzzle(rig, daemon, marked_board(random.Random(side).choices("es", k=side * side),
                                               side))()
        yield Line(f"{side}×{side} of e and s, a tenth marked", daemon.memory_mb("VmHWM"), " MB",
                   detail="the daemon's peak", at_most=60)
