"""Rows on dealing boards, and on refereeing many players."""

import json
import random
from functools import partial
from pathlib import Path
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Argument, Failure, Rig, Run, Server, Skip, agree, wall
from rows_boards import first_columns

ROLLS, AVOIDING_ROLLS = 20000, 1000
AVOIDED = 30000
PLAYERS, WORDS_EACH = 1000, 100


def roll(rig: Rig, daemon: Server, count: int, *options: Argument) -> Run:
    return rig.run(rig.client(daemon, "roll", "--seed", "bench", "--count", count, *options))


def boards_of(rig: Rig, run: Run) -> Path:
    return rig.save(first_columns(run.output, 1).replace("(qu)", "q").splitlines())


def check_rolls(rig: Rig, runs: list[Run], count: int) -> None:
    rows = [line.split("\t") for line in runs[0].output.splitlines()]
    agree("boards dealt", str(len(rows)), str(count))
    agree("roll", "".join(f"{row[1]}\t{row[2]}\n" for row in rows),
          first_columns(rig.yardstick(boards_of(rig, runs[0])).output, 2))
    for run in runs:
        agree("roll", run.output, runs[0].output)


def plain_roll(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        boards = boards_of(rig, roll(rig, daemon, ROLLS))
        rolled, scored = rig.interleave(partial(roll, rig, daemon, ROLLS),
                                        partial(rig.score, daemon, boards))
    check_rolls(rig, rolled, ROLLS)
    agree("score", scored[0].output, rig.yardstick(boards).output)
    yield ratio("roll against score", wall(rolled), wall(scored), "roll {}, score {} a board",
                at_most=1.3, per=ROLLS)
    yield from clean_roll(rig)


def clean_roll(rig: Rig) -> Iterator[Line]:
    for option, count in ("--dice=new4", ROLLS), ("--size=30x30", 25):
        with rig.daemon() as daemon:
            rig.warm(daemon)
            clean, plain = rig.interleave(partial(roll, rig, daemon, count, option, "--clean"),
                                          partial(roll, rig, daemon, count, option))
        found = rig.run([rig.tools / "tests/reference", rig.build / "data/offensive.txt"],
                        rig.save(first_columns(clean[0].output, 1).splitlines()))
        agree("offensive words", first_columns(found.output, 2), "0\t0\n" * count)
        yield ratio(f"roll {option}, clean against not", wall(clean), wall(plain),
                    "clean {}, not {} a board", at_most=3, per=count)


def avoid(rig: Rig) -> Iterator[Line]:
    """Few boards have a long word, so the time is that of looking, and not of dealing again."""
    long_words = [word for word in rig.words.read_text().split() if len(word) >= 8]
    if len(long_words) < AVOIDED:
        raise Skip(f"the list has fewer than {AVOIDED:,} words of eight letters or more")
    sample = random.Random("avoid").sample(long_words, AVOIDED)
    for words, target in (sample, 15), (long_words, None):
        avoided = rig.save(words)
        with rig.daemon() as daemon:
            rig.warm(daemon)
            avoiding, plain = rig.interleave(
                partial(roll, rig, daemon, AVOIDING_ROLLS, "--avoid", avoided),
                partial(roll, rig, daemon, AVOIDING_ROLLS), most=3)
        for runs in avoiding, plain:
            check_rolls(rig, runs, AVOIDING_ROLLS)
        found = rig.run([rig.tool("yardstick"), avoided], boards_of(rig, avoiding[0]))
        agree("avoided words", found.output, "0\t0\t\n" * AVOIDING_ROLLS)
        yield ratio(f"roll avoiding {len(words):,} words", wall(avoiding), wall(plain),
                    f"avoiding {{}}, plain {{}} for {AVOIDING_ROLLS:,} boards", at_most=target)


def player_files(rig: Rig, words: list[str]) -> list[Path]:
    chance, folder = random.Random("players"), rig.new_path().parent
    files = [folder / f"player{number:04}" for number in range(PLAYERS)]
    for file in files:
        file.write_text("\n".join(chance.choices(words, k=WORDS_EACH)) + "\n")
    return files


def check(rig: Rig) -> Iterator[Line]:
    board = workloads.wire(workloads.BEST_KNOWN[4], 4)
    with rig.daemon() as daemon:
        solution = first_columns(rig.run(rig.client(daemon, "solve", board)).output, 1).split()
        files = player_files(rig, solution + rig.words.read_text().split()[::1000])
        command = ["check", board, *files, "--shared-words=keep", "--format"]
        expected = first_columns(rig.run(rig.client(daemon, *command, "tsv")).output, 4)
        tsv, text, objects = rig.interleave(
            *(partial(rig.run, rig.client(daemon, *command, form))
              for form in ("tsv", "text", "json")), most=3)
    for run in tsv:
        agree("check", first_columns(run.output, 4), expected)
    for run in objects:
        agree("check in JSON", "".join(
            f"{player['player']}\t{word['word']}\t{word['verdict']}\t{word['score']}\n"
            for player in json.loads(run.output)["players"] for word in player["verdicts"]),
            expected)
    if not all(file.name in run.output for run in text for file in files):
        raise Failure("check in text leaves out a player")
    for form, runs in ("text", text), ("JSON", objects):
        yield ratio(f"check of {PLAYERS:,} players, {form} against tsv", wall(runs), wall(tsv),
                    f"{form} {{}}, tsv {{}}; {WORDS_EACH} words each", at_most=3)
