"""Rows on tiers, and on the words that one request adds or bans."""

from functools import partial
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, agree, reported, wall
from rows_service import probe

BANS = 40


def max_tier(rig: Rig) -> Iterator[Line]:
    """Every fourth word is common."""
    count = 50000
    boards = rig.save(workloads.boards("dice4", count))
    common, compiled = rig.save(rig.words.read_text().split()[::4]), rig.new_path()
    rig.run([rig.build / "boggled", "compile", rig.words, "--tier", common, "-o", compiled])
    expected = rig.run([rig.tool("yardstick"), common], boards).output
    with rig.daemon(words=compiled) as tiered, rig.daemon() as plain:
        rig.warm(tiered)
        rig.warm(plain)
        hiding, whole = rig.interleave(partial(rig.score, tiered, boards, "--max-tier", 1),
                                       partial(rig.score, plain, boards))
    for run in hiding:
        agree("score", run.output, expected)
    yield ratio("score under max_tier against no tiers", wall(hiding), wall(whole),
                "max_tier=1 {}, no tiers {} a board", at_most=1.5, per=count)


def own_bans(rig: Rig) -> Iterator[Line]:
    """A hint that leaves out what a player has found."""
    count, board = 2000, workloads.wire(workloads.BEST_KNOWN[4], 4)
    with rig.daemon() as daemon:
        lines = rig.run(rig.client(daemon, "solve", board, "--sort", "alphabet")).output
        found = [line.split("\t")[0] for line in lines.splitlines()][:BANS]
        rest = rig.save(set(rig.words.read_text().split()) - set(found))
        replies = ["ok score={} words={} longest={}\n".format(*rig.run(
            [rig.tool("yardstick"), words], rig.save([board])).output.split())
            for words in (rest, rig.words)]
        banning, plain = rig.interleave(
            partial(probe, rig, daemon, rig.save([f"score {board} ban={','.join(found)}"] * count),
                    replies[0] * count),
            partial(probe, rig, daemon, rig.save([f"score {board}"] * count), replies[1] * count))
    yield ratio(f"a request with {BANS} bans against one with none", reported(banning),
                reported(plain), "median score with ban= {}, without {}", at_most=3)
