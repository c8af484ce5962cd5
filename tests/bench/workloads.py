"""Seeded boards in wire notation.

dice4, dice5     rolls of the real dice
dense4, dense5   the best known board with two tiles changed, as a hill climb visits
uniformN         N x N, every letter equally likely
englishN         N x N, letters drawn from the faces of the 4x4 dice
"""

import random
from pathlib import Path
from string import ascii_lowercase
from typing import Sequence

ROOT = Path(__file__).resolve().parents[2]
BEST_KNOWN = {4: "perslatgsineters", 5: "ligdrmanesietildsracsepes"}
# The benchmark has its own dice, so that every build that it measures gets the same boards.
DICE = {
    "new4": """aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw
        eiosst elrtty himnqu hlnnrz""",
    "big5": """aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz ccenst ceiilt ceilpt
        ceipst ddhnot dhhlor dhlnor dhlnor eiiitt emottt ensssu fiprsy gorrvw iprrry nootuw
        ooottu""",
}


def dice(name: str) -> list[str]:
    """Each die of a set, as six letters; q stands for Qu."""
    return DICE[name].split()


def wire(tiles: Sequence[str], side: int) -> str:
    return "/".join("".join(tiles[row * side:(row + 1) * side]) for row in range(side))


def draw(kind: str, side: int, chance: random.Random) -> list[str]:
    if kind == "dice":
        tiles = [chance.choice(die) for die in dice({4: "new4", 5: "big5"}[side])]
        chance.shuffle(tiles)
        return tiles
    if kind == "dense":
        tiles = list(BEST_KNOWN[side])
        for cell in chance.choices(range(side * side), k=2):
            tiles[cell] = chance.choice(ascii_lowercase)
        return tiles
    letters = {"uniform": ascii_lowercase, "english": "".join(dice("new4"))}[kind]
    return chance.choices(letters, k=side * side)


def boards(name: str, count: int) -> list[str]:
    kind = name.rstrip("0123456789")
    side = int(name[len(kind):])
    chance = random.Random(name)
    return [wire(draw(kind, side, chance), side) for _ in range(count)]
