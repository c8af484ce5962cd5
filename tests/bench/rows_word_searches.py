"""Rows on making crowded word searches."""

import json
import random
from collections import Counter
from statistics import median
from typing import Iterator, Sequence

import workloads
from report import Line, duration
from rig import Failure, Rig, Run

SETS = 30
SIDE = 15
LETTERS = 214  # 95% of the cells
DICE_BOARDS = 20000
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def is_apart(word: str, others: Sequence[str]) -> bool:
    """Neither is a part of the other, forwards or backwards."""
    return not any(form in other or other in form
                   for other in others for form in (word, word[::-1]))


def word_sets(listed: Sequence[str]) -> list[list[str]]:
    """Words of four to ten letters, so many that each set has exactly LETTERS."""
    chance = random.Random("word searches")
    usable = [word for word in listed
              if 4 <= len(word) <= 10 and word.isascii() and word.isalpha() and word.islower()]
    sets: list[list[str]] = [[] for _ in range(SETS)]
    for words in sets:
        while left := LETTERS - sum(map(len, words)):
            word = chance.choice(usable)
            if (len(word) == left or len(word) <= left - 4) and is_apart(word, words):
                words.append(word)
    return sets


def count_places(rows: Sequence[str], word: str) -> int:
    """How many sets of cells spell the word in a straight line."""
    letters = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    lines = ([(r + i * down, c + i * right) for i in range(len(word))]
             for (r, c), letter in letters.items() if letter == word[0] for down, right in STEPS)
    return len({frozenset(line) for line in lines if list(map(letters.get, line)) == list(word)})


def check_puzzle(run: Run, words: Sequence[str]) -> Counter[int]:
    """Returns how many words go in each direction."""
    answer = json.loads(run.output)
    for word in words:
        if count_places(answer["board"].split("/"), word) != 1:
            raise Failure(f'{answer["board"]} does not have {word} exactly once')
    return Counter(place["path"][1] - place["path"][0] for place in answer["placements"])


def crowded(rig: Rig) -> Iterator[Line]:
    sets = word_sets(rig.words.read_text().split())
    boards = rig.save(workloads.boards("dice4", DICE_BOARDS))
    with rig.daemon() as daemon:
        rig.warm(daemon)
        command = rig.client(daemon, "fit", "--rules=wordsearch", f"--size={SIDE}", "--seed=1",
                             "--format=json")
        runs = [rig.run([*command, *words], statuses=(0, 1)) for words in sets]
        scoring = min(rig.score(daemon, boards).seconds for _ in range(rig.rounds))
    spreads = [check_puzzle(run, words) for run, words in zip(runs, sets) if run.output]
    gaps = [max(spread.values()) - min(spread[SIDE * down + right] for down, right in STEPS)
            for spread in spreads]
    times = [run.seconds if run.output else float("inf") for run in runs]
    name = f"fit a word search, {LETTERS} letters in {SIDE}x{SIDE}"
    yield Line(name, len(spreads), f" of {SETS} sets", at_least=SETS,
               detail=f"directions differ by at most {max(gaps, default=0)} words")
    yield Line(f"{name}, median", median(times) / scoring * DICE_BOARDS, " dice boards",
               at_most=DICE_BOARDS,
               detail=f"median {duration(median(times))}, slowest {duration(max(times))}")
