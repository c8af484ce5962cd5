"""cover: solving puzzles like Strands."""
import json
import random
import unicodedata
from dataclasses import dataclass

from client_test import ClientTest, ServedTest, rows
from harness import BUILD, SHARED, fields, needs_shared
from test_english import needs_scowl

ORCHARD = "orchard apple cherry plum quince peach lime pear melon".split()


@dataclass
class Puzzle:
    """A small puzzle, and its covers by brute force. A blocked tile is empty."""

    tiles: list
    columns: int
    words: set
    known: list
    strands: int = 0
    spanning: bool = True
    min_length: int = 3
    max_length: int = 127
    adjacency: str = "king"

    def request(self):
        tiles = [f"({tile})" if len(tile) > 1 else tile or "." for tile in self.tiles]
        board = "".join("".join(tiles[at:at + self.columns]) + "/"
                        for at in range(0, len(tiles), self.columns))
        return (f"cover {board} spanning={str(self.spanning).lower()} adjacency={self.adjacency} "
                f"min_length={self.min_length} max_length={self.max_length}"
                + (f" strands={self.strands}" if self.strands else "")
                + (f" known={','.join(self.known)}" if self.known else ""))

    def open_cells(self):
        return {cell for cell, tile in enumerate(self.tiles) if tile}

    def touches(self, a, b):
        down, right = (abs(x - y) for x, y in zip(divmod(a, self.columns), divmod(b, self.columns)))
        return (down + right if self.adjacency == "rook" else max(down, right)) == 1

    def spelt(self, path):
        return "".join(self.tiles[cell] for cell in path)

    def squares(self, path):
        """The middle of each diagonal move. Two moves cross where they have the same."""
        moves = [(divmod(a, self.columns), divmod(b, self.columns)) for a, b in zip(path, path[1:])]
        return {(a[0] + b[0], a[1] + b[1]) for a, b in moves if a[0] != b[0] and a[1] != b[1]}

    def spans(self, path):
        def places(cells, axis):
            return {divmod(cell, self.columns)[axis] for cell in cells}
        sides = [places(self.open_cells(), axis) for axis in (0, 1)]
        return any({min(sides[axis]), max(sides[axis])} <= places(path, axis) for axis in (0, 1))

    def paths(self, word, path=()):
        if self.spelt(path) == word:
            yield path
        elif word.startswith(self.spelt(path)):
            for cell in self.open_cells() - set(path):
                if not path or self.touches(path[-1], cell):
                    yield from self.paths(word, path + (cell,))

    def chains(self, parts, path=(), count=0):
        """Up to four paths run together. No part or join crosses another."""
        if count > 1:
            yield path
        for part in parts if count < 4 else []:
            if not path or (self.touches(path[-1], part[0]) and not set(path) & set(part)
                            and not self.squares(path) & self.squares(path[-1:] + part)
                            and not self.squares(part) & self.squares(path[-1:] + part[:1])):
                yield from self.chains(parts, path + part, count + 1)

    def has_length(self, path):
        return self.min_length <= len(self.spelt(path)) <= self.max_length

    def covers(self):
        """Every cover, as its spanning path and the set of the others."""
        listed = [path for word in self.words for path in self.paths(word)]
        plain = set(filter(self.has_length, listed))
        chains = set(filter(self.has_length, self.chains(listed))) if self.spanning else set()
        known = {path for word in self.known for path in self.paths(word)}

        def has_each_known_word(laid):
            """Only the dictionary can give one a second time."""
            unlisted = [self.spelt(path) for path in laid
                        if path not in plain and not (path is laid[0] and path in chains)]
            return (set(self.known) <= set(map(self.spelt, laid))
                    and len(unlisted) == len(set(unlisted)))

        def fill(laid):
            squares = {square for path in laid for square in self.squares(path)}
            empty = self.open_cells().difference(*laid)
            if not empty and self.strands in (0, len(laid)) and has_each_known_word(laid):
                yield laid
            for path in plain | known if empty else []:
                if min(empty) in path and set(path) <= empty and not squares & self.squares(path):
                    yield from fill(laid + [path])

        starts = [[path] for path in plain | known | chains if self.spans(path)]
        return {self.as_cover(laid)
                for start in (starts if self.spanning else [[]]) for laid in fill(start)}

    def as_cover(self, paths):
        return (paths[0], frozenset(paths[1:])) if self.spanning else ((), frozenset(paths))

    def words_of(self, cover):
        return tuple(sorted(self.spelt(path) for path in (cover[0], *cover[1]) if path))


def random_puzzle(chance):
    """Most of its words are read off the board, along paths that may cross."""
    height, width = chance.choice([(1, 6), (2, 3), (2, 4), (3, 3), (3, 3), (4, 2), (3, 4)])
    letters = chance.choice(["abcdef", "abcdefghijkl", "αβγδεζη"])
    faces = list(letters) * 3 + chance.choice([[], [""] * 3, [letters[:2]] * 2])
    puzzle = Puzzle([letters[0]] + chance.choices(faces, k=height * width - 1), width, set(), [],
                    strands=chance.choice([0, 0, 2, 3]), spanning=chance.random() < 0.7,
                    min_length=chance.randint(2, 3), max_length=chance.choice([5, 127, 127]),
                    adjacency=chance.choice(["king", "king", "rook"]))
    for _ in range(chance.randint(1, 3)):
        empty = puzzle.open_cells()
        while empty:
            path, choices = [], empty
            while choices and len(path) < chance.randint(1, 6):
                path.append(chance.choice(sorted(choices)))
                empty = empty - set(path)
                choices = {cell for cell in empty if puzzle.touches(path[-1], cell)}
            puzzle.words.add(puzzle.spelt(path))
    puzzle.known = chance.sample(sorted(puzzle.words), min(chance.choice([0, 0, 1, 2]),
                                                           len(puzzle.words)))
    if chance.random() < 0.5:
        puzzle.words = puzzle.words - set(puzzle.known) | {"zzz"}
    return puzzle


def covers_in(reply):
    """Each cover's words, with their paths."""
    covers = []
    for line in reply:
        tag, name, *_ = line.split(" ")
        if tag == "cover":
            covers.append([])
        elif tag == "placed":
            covers[-1].append((name, tuple(map(int, fields(line)["path"].split(",")))))
    return covers


class BruteForce(ClientTest):
    def test_the_covers_of_small_boards_are_those_of_brute_force(self):
        connection = self.serve().connect()
        sizes = []
        for seed in range(250):
            puzzle = random_puzzle(random.Random(seed))
            for line in ["upload own", "append " + " ".join(puzzle.words), "commit"]:
                self.assertRegex(connection.ask(line)[-1], "^ok")
            with self.subTest(seed=seed, puzzle=puzzle):
                sizes.append(self.compare(puzzle, connection))
        self.assertGreater(sizes.count(0), 30)
        self.assertGreater(sum(size > 3 for size in sizes), 30)

    def compare(self, puzzle, connection):
        expected = puzzle.covers()
        reply = connection.ask(puzzle.request() + " dict=own top=1000")
        if not expected:
            self.assertRegex(reply[-1], "^err unmet there is no cover")
            return 0
        self.assertEqual(fields(reply[-1]).get("complete"), "true", reply[-1])
        found = []
        for placed in covers_in(reply):
            words, paths = zip(*placed)
            self.assertEqual(words, tuple(map(puzzle.spelt, paths)))
            self.assertIn(puzzle.as_cover(paths), expected)
            found.append(tuple(sorted(words)))
        self.assertEqual(sorted(found), sorted(set(map(puzzle.words_of, expected))))
        # A search for few covers prunes far more, and must still find the first ones.
        for top in 1, 3:
            few = covers_in(connection.ask(f"{puzzle.request()} dict=own top={top}"))
            self.assertEqual([tuple(sorted(word for word, _ in placed)) for placed in few],
                             found[:top])
        return len(found)


class MadePuzzles(ClientTest):
    def test_it_recovers_the_words_of_what_fit_makes(self):
        self.serve(words=" ".join(ORCHARD))
        for rules, made, solved in [
                ("strands", ["--span=orchard"], []), ("classic", ["--span=orchard"], []),
                ("strands", [], ["--spanning=no"]),
                ("strands", ["--span=orchard", "--adjacency=rook"], ["--adjacency=rook"])]:
            with self.subTest(rules=rules, made=made):
                boards = self.output("fit", "--cover", f"--rules={rules}", *made, *ORCHARD,
                                     "--seed=1", "--count=10")
                boards = "".join(row[0] + "\n" for row in rows(boards))
                answers = self.objects("cover", "--batch", f"--rules={rules}", *solved,
                                       f"--strands={len(ORCHARD)}", stdin=boards)
                self.assertEqual(
                    [sorted(one["word"] for one in answer["covers"][0]["placements"])
                     for answer in answers], [sorted(ORCHARD)] * 10)
                # Without their number, two words run together may be a likelier spanning one.
                for answer in self.objects("cover", "--batch", f"--rules={rules}", *solved,
                                           "--top=10", stdin=boards):
                    self.assertIn(sorted(ORCHARD),
                                  [sorted(one["word"] for one in cover["placements"])
                                   for cover in answer["covers"]])

    def test_fit_tells_of_another_cover_that_is_as_likely(self):
        """A word's path spells its reverse too, so that is a rival on any board."""
        fit = ["fit", "--cover", "--span=orchard", "drawer", "fig", "--seed=1", "--format=json",
               "--words", self.words("drawer reward orchard")]
        rival = ["fig", "orchard", "reward"]
        for options, expected in [([], rival), (["--tier", self.words("reward", "a")], rival),
                                  (["--tier", self.words("drawer", "b")], []),
                                  (["--ban-words=reward"], [])]:
            with self.subTest(options):
                result = self.ctl(*fit, *options)
                self.assertCountEqual(json.loads(result.stdout).get("rival", []), expected)
                self.assertEqual("another cover" in result.stderr, bool(expected))

    def test_a_shape_may_have_64_open_cells_and_no_more(self):
        words = ["abcdefgh", "ijklmnop"]
        self.serve(words=" ".join(words))
        board = "/".join(f".{word}." for word in words * 4)
        [[found, paths]] = rows(self.output("cover", board, "--strands=8"))
        self.assertEqual(sorted(found.split()), sorted(words * 4))
        self.assertIn("71,72,73,74,75,76,77,78", paths.split())
        self.refused("65 open cells.*up to 64", "cover", "x" + board[1:], status=4)


class Command(ServedTest):
    def test_tsv_has_the_words_and_then_their_paths_with_the_spanning_one_first(self):
        self.assertEqual(self.output("cover", "seatset/.bee.../..f....", "--strands=2"),
                         "seatset beef\t0,1,2,3,4,5,6 8,9,10,16\n")

    def test_json_nests_placements_in_covers(self):
        [answer] = self.objects("cover", "tea/", "--top=5")
        self.assertEqual(answer, {
            "board": "tea/", "rows": 1, "columns": 3, "shown": 1, "complete": True,
            "covers": [{"cover": 1, "placements": [{"word": "tea", "path": [0, 1, 2]}]}]})

    def test_each_format_keeps_several_covers_apart(self):
        arguments = ["cover", "te/as", "--top=9", "--min-length=4"]
        self.assertEqual(sorted(rows(self.output(*arguments))),
                         [["seat", "3,1,2,0"], ["teas", "0,1,2,3"]])
        [answer] = self.objects(*arguments)
        self.assertEqual([len(cover["placements"]) for cover in answer["covers"]], [1, 1])
        self.assertRegex(self.output(*arguments, "--format=text"),
                         r"(?s)^Cover 1\n.*\n  \w+  r.*\nCover 2\n.*\n  \w+  r")

    def test_text_draws_a_cover_as_fit_does(self):
        words = ["--cover", "--span=quite", "beef", "cats", "--seed=1"]
        board = rows(self.output("fit", *words))[0][0]
        drawn = self.output("cover", board, "--known=quite,beef,cats", "--format=text")
        made = self.output("fit", *words, "--format=text")
        self.assertEqual(drawn.split("\n\n")[0], made.split("\n\n")[0])

    def test_known_words_need_not_be_listed(self):
        self.refused("no cover: the tile at r1c1 is in no word", "cover", "zyx/cat/jkl", status=1)
        self.assertEqual(
            sorted(rows(self.output("cover", "zyx/cat/jkl", "--known", "XYZ", "--known", "jkl",
                                    "--known", "xyz"))[0][0].split()), ["cat", "jkl", "xyz"])

    def test_a_known_phrase_is_one_word(self):
        for known in "sea lion", "Sea-Lion", "cat, sea lion":
            self.assertEqual(self.output("cover", "sealion/cat....", "--known", known),
                             "sealion cat\t0,1,2,3,4,5,6 7,8,9\n")

    def test_a_join_of_the_spanning_word_does_not_cross_the_part_after_it(self):
        words = self.words("a bcd")
        for board, expected in ("ab/dc", ["abcd", "bcda"]), ("ac/db", ["bcda"]):
            covers = rows(self.output("cover", board, "--words", words, "--top=9", "--strands=1"))
            self.assertCountEqual([word for word, _ in covers], expected)

    def test_extra_and_banned_words_count(self):
        self.assertEqual(self.output("cover", "dog/", "--extra-words=dog"), "dog\t0,1,2\n")
        self.refused("no cover", "cover", "sea/", "--ban-words=sea", status=1)

    def test_a_puzzles_own_file_goes_in_as_it_is(self):
        puzzle = {"id": 7, "clue": "Hush", "spangram": "QUITE", "themeWords": ["SEATS"],
                  "startingBoard": ["QUITE", "SEATS"], "solutions": ["QUIT"]}
        path = self.file("puzzle.json", json.dumps(puzzle))
        for rules in [], ["--rules=strands"]:
            [[words, _]] = rows(self.output("cover", "-f", path, "--known=seats", *rules))
            self.assertCountEqual(words.split(), ["quite", "seats"])

    def test_a_tile_on_each_line_is_no_column_in_silence(self):
        said = self.ctl("cover", stdin="\n".join("seatsetteas")).stderr
        self.assertIn("read as one column; give --size", said)

    def test_a_q_may_be_plain_or_qu_unless_the_board_or_the_rules_say_which(self):
        for board in "qi/ut", "qit/", "(qu)it/":
            self.assertEqual(rows(self.output("cover", board))[0][0], "quit")
        for arguments in ["(qu)uit/"], ["qi/ut", "--q=qu"], ["qit/", "--rules=strands"]:
            self.refused("no cover", "cover", *arguments, status=1)

    def test_it_says_why_there_is_no_cover(self):
        for pattern, *arguments in [
                ('no cover: "dog" is not on the board', "cat/sea", "--known=dog"),
                ("no cover of that many words", "cat/sea", "--strands=3"),
                ("no cover.*check the known words", "cat/sea", "--known=cat,tea"),
                ("more words are known than strands=1", "cat/sea", "--known=cat,sea",
                 "--strands=1"),
                ("gave up after 1 step, but there may be a cover; try more steps",
                 "seatseat/teasteas/seatseat", "--steps=1")]:
            with self.subTest(pattern):
                self.refused(pattern, "cover", *arguments, status=1)

    def test_a_search_that_gives_up_lists_what_it_found_and_says_so(self):
        result = self.ctl("cover", "/".join(["sesesese", "atatatat"] * 4), "--steps=5000",
                          "--top=1000", "--spanning=no", "--format=json")
        answer = json.loads(result.stdout)
        self.assertEqual((result.returncode, answer["complete"]), (0, False))
        self.assertIn("gave up", result.stderr)
        for cover in answer["covers"]:
            self.assertEqual(sorted(cell for one in cover["placements"] for cell in one["path"]),
                             list(range(64)))

    def test_what_it_cannot_serve_is_refused(self):
        for pattern, status, *arguments in [
                ("no wildcard", 2, "c?t/"), ("only start or end", 2, "(c-)at/"),
                ("no open cell", 2, "../.."), ("wrap", 2, "cat/", "--wrap"),
                ("reuse", 2, "cat/", "--reuse=repeat"), ("swaps", 2, "cat/", "--swaps=1"),
                ('no tiles can spell "c4t"', 2, "cat/", "--known=c4t"),
                ("top", 2, "cat/", "--top=0"),
                ("more paths than", 4, "/".join(["a" * 8] * 8), "--known=" + "a" * 9),
                ("past its time", 4, "/".join(["a" * 8] * 8), "--known=" + "a" * 40 + "b",
                 "--steps=9999999999", "--timeout=0.05")]:
            with self.subTest(pattern):
                self.refused(pattern, "cover", *arguments, status=status)


class Ranking(ClientTest):
    def test_the_commoner_of_two_anagrams_comes_first(self):
        words = self.words("seat teas")
        for common in "seat", "teas":
            answer = self.output("--words", words, "--tier", self.words(common, "common.txt"),
                                 "cover", "te/as")
            self.assertEqual(rows(answer)[0][0], common)

    @needs_shared
    @needs_scowl
    def test_english_finds_the_answers_of_real_puzzles(self):
        server = self.daemon("--dict", f"en={BUILD / 'data/en.trie'}")
        connection = server.connect()
        puzzles = rows((SHARED / "data/strands/puzzles.tsv").read_text())[:40]
        right = 0
        for _, board, spanning, others in puzzles:
            words = sorted([spanning, *others.split()])
            reply = connection.ask(f"cover {board} rules=strands strands={len(words)} steps=50000")
            right += [words] == [
                sorted(unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
                       for word, _ in placed) for placed in covers_in(reply)]
        self.assertGreaterEqual(right, 26)
