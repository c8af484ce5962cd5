"""Boards that `fit` and `roll` make under the rule `directions`, judged by a plain scan."""
import random
import re
from collections import Counter, defaultdict

from client_test import ClientTest, column
from harness import BUILD, fields

STEPS = {"n": (-1, 0), "ne": (-1, 1), "e": (0, 1), "se": (1, 1),
         "s": (1, 0), "sw": (1, -1), "w": (0, -1), "nw": (-1, -1)}
FRUIT = """apple banana cherry damson elderberry fig grape guava kiwi lemon lime mango melon olive
    orange papaya peach pear plum quince raisin satsuma tangerine walnut""".split()
# Rolls and filler take their letters from these, which often spell an offensive word by chance.
LISTED = "sit its tis sat tas tat ass tit sis its ait ais sati tits stat asst tass".split()
OFFENSIVE = [word for line in (BUILD / "data/offensive.txt").read_text().splitlines()
             if not line.startswith("#") for word in line.split()]


class Grid:
    """A board in wire notation, where q is a plain letter."""

    def __init__(self, text, wraps=False):
        rows = [re.findall(r"\(.*?\)|.", row) for row in text.strip("/").split("/")]
        self.rows, self.columns, self.wraps = len(rows), len(rows[0]), wraps
        self.tiles = [tile for row in rows for tile in row]
        self.faces = [tile.strip("()").split(":")[0].split("|") for tile in self.tiles]
        self.starts = defaultdict(set)
        for cell, faces in enumerate(self.faces):
            for face in faces:
                self.starts[face.strip("-")[0]].add(cell)

    def line(self, cell, direction, most):
        """The cells from one towards the edge, or to just before itself."""
        cells = []
        row, column = divmod(cell, self.columns)
        while 0 <= row < self.rows and 0 <= column < self.columns and len(cells) < most:
            if cells and row * self.columns + column == cell:
                break
            cells.append(row * self.columns + column)
            row, column = row + STEPS[direction][0], column + STEPS[direction][1]
            if self.wraps:
                row, column = row % self.rows, column % self.columns
        return cells

    def spellings(self, line, word, wild, count=0):
        """The starts of a line that spell a word."""
        if not word:
            yield tuple(line[:count])
        for face in self.faces[line[count]] if word and count < len(line) else []:
            letters = word[0] if face == "?" and wild else face.strip("-")
            if (word.startswith(letters) and not (face.endswith("-") and count)
                    and not (face.startswith("-") and word != letters)):
                yield from self.spellings(line, word[len(letters):], wild, count + 1)

    def paths(self, word, directions=STEPS, wild=True):
        starts = self.starts[word[0]] | self.starts["?"]
        return {path for cell in starts for direction in directions
                for path in self.spellings(self.line(cell, direction, len(word)), word, wild)}


def is_part(part, whole):
    return part in whole or part[::-1] in whole


def lies_on_a_host(word, path, placed):
    return any(is_part(word, host) and set(path) <= set(cells) for host, cells in placed.items())


def random_frame(chance, letters, rows, columns):
    def tile():
        a, b = chance.choices(letters, k=2)
        return chance.choice([a, a, "#", "#", "?", f"({a}{b})", f"({a}|{b}{a})", f"({a}{b}-)",
                              f"(-{a}{b})", f"({a}:dl)", "(*:dw)"])
    share = chance.choice([0, 0.05, 0.2])
    return "".join("".join(tile() if chance.random() < share else "*" for _ in range(columns)) + "/"
                   for _ in range(rows))


def random_words(chance, letters, count):
    """Some are parts of others, reversed, or palindromes."""
    words = []
    for _ in range(count):
        word = "".join(chance.choices(letters, k=chance.randint(2, 5)))
        other = chance.choice(words or [word])
        words.append(chance.choice([word] * 5 + [other[::-1], other[:3], word[:2] + word[0]]))
    return list(dict.fromkeys(words))


class WordSearchTest(ClientTest):
    def setUp(self):
        super().setUp()
        self.connection = self.serve(words=" ".join(FRUIT + LISTED * 9)).connect()

    def ask(self, verb, *words, **keys):
        keys = {"rules": "wordsearch", "seed": 1, **keys}
        self.request = " ".join([verb, *words, *(f"{key}={keys[key]}" for key in keys)])
        return self.connection.ask(self.request)

    def read(self, reply, wraps=False):
        """The grid, and each word's path."""
        self.assertRegex(reply[-1], "^ok", self.request)
        placed = {line.split()[1]: tuple(map(int, fields(line)["path"].split(",")))
                  for line in reply[1:-1]}
        return Grid(reply[0].split()[1], wraps), placed

    def check(self, words, grid, placed, directions=STEPS):
        note = self.request, grid.tiles
        self.assertEqual(list(placed), list(words), note)
        for word, own in placed.items():
            others = {other: path for other, path in placed.items() if other != word}
            paths = grid.paths(word, directions)
            self.assertIn(own, paths, note)
            places = {frozenset(path) for path in paths if not lies_on_a_host(word, path, others)}
            self.assertEqual(places, {frozenset(own)}, (word, note))
            self.assertLessEqual(max((len(set(own) & set(path)) for path in others.values()),
                                     default=0), 1, note)

    def fit(self, words, **keys):
        grid, placed = self.read(self.ask("fit", *words, **keys))
        self.check(words, grid, placed, keys["directions"].split(",") if "directions" in keys
                   else STEPS)
        return grid, placed

    def offences(self, grid):
        letters = set("".join(grid.tiles))
        return [(word, path) for word in OFFENSIVE if letters >= set(word)
                for path in grid.paths(word, wild=False)]


class Fit(WordSearchTest):
    def test_random_puzzles_agree_with_a_plain_scan(self):
        chance = random.Random("word searches")
        made = 0
        for seed in range(200):
            letters = chance.choice(["aeilmnop", "aelmn", "αβγδεζηθικ", "山川日月火水木金土"])
            words = random_words(chance, letters, chance.randint(1, 7))
            directions = chance.sample(list(STEPS), chance.randint(1, 8))
            frame = random_frame(chance, letters, chance.randint(1, 9), chance.randint(5, 9))
            avoided = "".join(chance.choices(letters, k=3))
            wraps = chance.random() < 0.3
            reply = self.ask("fit", *words, directions=",".join(directions), fixed=frame, seed=seed,
                             avoid=avoided, wrap=str(wraps).lower(), steps=3000)
            if reply[0].startswith("err"):
                self.assertRegex(reply[0], "^err unmet (words|steps):", self.request)
                continue
            made += 1
            grid, placed = self.read(reply, wraps)
            self.check(words, grid, placed, directions)
            self.assertEqual(grid.paths(avoided), set(), self.request)
            for asked, tile in zip(Grid(frame.replace("#", ".")).tiles, grid.tiles):
                pattern = re.escape(asked).replace(r"\*", r"\w")
                self.assertRegex(tile, f"^{pattern}$", self.request)
        self.assertGreater(made, 120)

    def test_directions_are_spread_evenly_and_words_cross(self):
        for directions in list(STEPS), ["e", "s"], ["ne", "e", "se"]:
            _, placed = self.fit(FRUIT, directions=",".join(directions))
            counts = Counter(path[1] - path[0] for path in placed.values())
            self.assertEqual(list(counts.values()), [24 // len(directions)] * len(directions))
            uses = Counter(cell for path in placed.values() for cell in path)
            crossing = sum(any(uses[cell] > 1 for cell in path) for path in placed.values())
            self.assertGreaterEqual(crossing, 18)

    def test_a_crowded_board_holds_every_word(self):
        self.assertEqual(sum(map(len, FRUIT)), 133)
        self.fit(FRUIT, size="12x12")

    def test_a_word_is_found_again_only_where_that_cannot_be_helped(self):
        for words, directions, counts in [
                ("level noon", "e,w,s,n", [1, 1]),
                ("catalog cat log", "e,s", [1, 2, 2]),
                ("dogs god", "e,w", [1, 2]),
                ("dogs god", "e,w,s", [1, 1]),
                ("stressed desserts", "e,s", [1, 1]),
                ("stressed desserts", "e,w,s,n", [2, 2]),
                ("a an", "e,s", [2, 1])]:
            for seed in range(5):
                grid, _ = self.fit(words.split(), directions=directions, seed=seed)
                self.assertEqual([len(set(map(frozenset, grid.paths(word, directions.split(",")))))
                                  for word in words.split()], counts, self.request)

    def test_a_word_that_the_fixed_tiles_spell_lies_there(self):
        frame = "/".join(["*" * 30] * 20 + ["*" * 10 + "p?ums" + "*" * 15])
        _, placed = self.fit(["plum", "plums", "lemon"], fixed=frame)
        self.assertEqual(placed["plums"], tuple(range(610, 615)))

    def test_the_size_leaves_room_to_hide_the_words(self):
        for words, side in (["fig"], 6), (["elderberry", "fig"], 11), (FRUIT, 17):
            grid, _ = self.fit(words)
            self.assertEqual((grid.rows, grid.columns), (side, side))

    def test_words_may_have_more_letters_than_a_dictionary_can(self):
        self.fit(["".join(chr(0x4e00 + 4 * i + k) for k in range(4)) for i in range(80)])

    def test_the_filler_is_clean_in_all_eight_directions(self):
        keys = {"size": "16x16", "directions": "e"}
        grid, _ = self.fit(["lemon"], clean="false", **keys)
        self.assertNotEqual(self.offences(grid), [])
        for more in {}, {"adjacency": "rook"}:
            grid, placed = self.fit(["lemon", "glass"], **keys, **more)
            self.assertEqual(self.offences(grid), [("ass", placed["glass"][2:])])

    def test_a_seed_gives_the_same_puzzles_with_any_kernel(self):
        command = "fit", "--rules=wordsearch", "--seed=1", "--count=25", "--directions=e,s", *FRUIT
        boards = column(self.output(*command))
        self.assertEqual(len(set(boards)), 25)
        self.serve("--workers", "3", "--kernel", "portable", words=" ".join(FRUIT + LISTED * 9))
        self.assertEqual(column(self.output(*command)), boards)

    def test_a_refusal_names_the_words_or_the_key(self):
        for words, keys, message in [
                ("fig banana plum cherry", {"size": "5x5"},
                 'unmet words: .* no line .* can hold "banana" and "cherry"$'),
                ("fig plum", {"size": "3x9", "directions": "s"}, 'unmet words: .* hold "plum"$'),
                ("fig", {"fixed": "fig*/*gif"}, 'unmet words: .* fixed tiles spell "fig" twice'),
                ("pear peach plum", {"size": "2x5", "steps": 500},
                 'unmet steps: .* no place for "(pear|peach|plum)", but'),
                (" ".join(FRUIT), {"size": "5x10", "steps": 2000}, 'unmet steps: .*", ".* and "'),
                (" ".join(a + b for a in FRUIT for b in "aeiou"),
                 {"size": "5x12", "steps": 9000}, r'unmet steps: .*" and \d+ more, but'),
                ("fig", {"cover": "true"}, "bad-value cover cannot go with the rule directions"),
                ("fig", {"span": "plum"}, "bad-value span cannot go with the rule directions")]:
            self.assertRegex(self.ask("fit", *words.split(), **keys)[0], "^err " + message)


class Roll(WordSearchTest):
    def test_random_rolls_agree_with_a_plain_scan(self):
        chance = random.Random("straight rolls")
        made = 0
        for seed in range(40):
            directions = chance.sample(list(STEPS), chance.randint(1, 8))
            frame = random_frame(chance, "aeilst", chance.randint(4, 6), chance.randint(4, 6))
            contained = chance.sample(["fig", "plum", "lime", "pear", "sit", "sati"], 2)
            wraps = chance.random() < 0.3
            reply = self.ask("roll", directions=",".join(directions), fixed=frame, seed=seed,
                             wrap=str(wraps).lower(), contains=",".join(contained), avoid="ear,ele",
                             min_words=3, max_words=5, clean="true", tries=1500)
            if reply[0].startswith("err"):
                self.assertRegex(reply[0], "^err unmet", self.request)
                continue
            made += 1
            grid, _ = self.read(reply, wraps)
            found = {word for word in FRUIT + LISTED if grid.paths(word, directions)}
            self.assertEqual(len(found), int(fields(reply[0])["words"]), self.request)
            self.assertTrue(3 <= len(found) <= 5 and found >= set(contained), self.request)
            self.assertEqual(grid.paths("ear") | grid.paths("ele"), set(), self.request)
            self.assertEqual(self.offences(grid), [], self.request)
        self.assertGreater(made, 16)

    def test_no_tile_is_dead_in_the_allowed_directions(self):
        grid, _ = self.read(self.ask("roll", size="3x3", directions="s", no_dead_tiles="true"))
        self.assertEqual({cell for word in FRUIT + LISTED for path in grid.paths(word, ["s"])
                          for cell in path}, set(range(9)))

    def test_words_to_contain_may_lie_along_each_other(self):
        reply = self.ask("roll", size="1x4", directions="e", contains="sat,sati")
        self.assertEqual(reply[0].split()[1], "sati/")

    def test_dice_show_the_words_to_contain(self):
        grid, _ = self.read(self.ask("roll", dice="new4", directions="ne,s", contains="fig,lime"))
        self.assertTrue(grid.paths("fig", ["ne", "s"]) and grid.paths("lime", ["ne", "s"]))

    def test_a_bent_path_is_neither_an_offence_nor_avoided(self):
        reply = self.ask("roll", fixed="as/#*", dice="a,s,s", clean="true", avoid="sas")
        self.assertEqual(reply[0].split()[1], "as/.s")
