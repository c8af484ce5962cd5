"""Rows on other languages and rules, against the reference solver."""

import random
from functools import partial
from pathlib import Path
from typing import Iterator

import workloads
from report import Line, number, ratio
from rig import Rig, Skip, agree, reported, wall


def system_list(name: str) -> Path:
    path = Path("/usr/share/dict") / name
    if not path.exists():
        raise Skip(f"{path} is missing; Debian's w{name} has it")
    return path


def compile_polish(rig: Rig) -> Iterator[Line]:
    polish, compiled = system_list("polish"), rig.new_path()
    command = [rig.build / "boggled", "compile", "-o"]
    large, small = rig.interleave(partial(rig.run, [*command, compiled, polish]),
                                  partial(rig.run, [*command, rig.new_path(), rig.words]), most=3)
    sample = [word for word in polish.read_text(encoding="utf-8").split()[::5000]
              if word.isalpha() and word.islower()]
    with rig.daemon(words=compiled) as daemon:
        found = rig.run(rig.client(daemon, "lookup", *sample)).output  # fails if one is missing
    agree("lookup", str(len(found.splitlines())), str(len(sample)))
    yield ratio("Polish compile, time a byte",
                [seconds / polish.stat().st_size for seconds in wall(large)],
                [seconds / rig.words.stat().st_size for seconds in wall(small)],
                f"Polish {{}}, main list {{}}; {number(min(wall(large)))} s in all", at_most=2)
    peaks = [run.peak_mb for run in large]
    yield Line("Polish compile, peak memory", max(peaks), " MB", peaks, at_most=1000)


def against_reference(rig: Rig, name: str, words: Path, boards: list[str], target: float,
                      **rules: str) -> Line:
    source = rig.save(boards)
    flags = [part for key, value in rules.items() for part in (f"--{key}", value)]
    reference = [rig.tools / "tests/reference", words, *map("=".join, rules.items())]
    with rig.daemon(words=words) as daemon:
        rig.warm(daemon)
        plain, ours = rig.interleave(partial(rig.run, reference, source),
                                     partial(rig.score, daemon, source, *flags), most=3)
    for run in ours:
        agree("score", run.output, plain[0].output)
    return ratio(name, reported(plain), wall(ours), "reference {}, boggled {} a board",
                 at_least=target, per=len(boards))


def french(rig: Rig) -> Iterator[Line]:
    words = system_list("french")
    letters = [c for c in words.read_text(encoding="utf-8").lower() if c.isalpha()]
    chance = random.Random("french")
    boards = [workloads.wire(chance.choices(letters, k=16), 4) for _ in range(20000)]
    yield against_reference(rig, "French 4×4", words, boards, 3)


def spellcast(rig: Rig) -> Iterator[Line]:
    boards = []
    chance = random.Random("spellcast")
    for _ in range(3):
        tiles = workloads.draw("dice", 5, chance)
        for cell, mark in zip(chance.sample(range(25), 2), ("dl", "dw")):
            tiles[cell] = f"({tiles[cell]}:{mark})"
        boards.append(workloads.wire(tiles, 5))
    yield against_reference(rig, "SpellCast 5×5, two swaps", rig.words, boards, 2,
                            rules="spellcast", swaps="2")


def wildcards(rig: Rig) -> Iterator[Line]:
    boards = []
    chance = random.Random("wildcards")
    for _ in range(200):
        tiles = workloads.draw("dice", 4, chance)
        for cell in chance.sample(range(16), 2):
            tiles[cell] = "?"
        boards.append(workloads.wire(tiles, 4))
    yield against_reference(rig, "4×4, two wildcards", rig.words, boards, 2)
