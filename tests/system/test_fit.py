"""Boards made from given words, and rolls that need the same search."""
import json
import random

from client_test import ClientTest, ServedTest, column, rows

FRUIT = "apple cherry plum quince peach lime fig".split()
# The new4 dice can show all of these, but only if they share their tiles closely.
CROWDED = "bin bint fetch hefty hint ibex itch myth nib nth oft they thin yet".split()


class FitTest(ClientTest):
    def found(self, board, words, *options):
        """Those of the words that the reference solver finds, whatever their length."""
        self.words(" ".join(words), "sought.txt")
        return set(column(self.reference(board, "--solve", "min_length=1", *options,
                                         words="sought.txt")))

    def fit(self, *arguments):
        [answer] = self.objects("fit", "--seed=1", *arguments)
        return answer


class Fit(FitTest, ServedTest):
    def test_a_board_holds_every_word_listed_or_not(self):
        words = ["happy", "birthday", "maria", "cats", "ox"]
        [[board, score, count]] = rows(self.output("fit", "--seed=1", *words))
        self.assertEqual(self.found(board, words), set(words))
        self.assertEqual([score, count], rows(self.reference(board))[0][:2])

    def test_placements_spell_each_word_once_in_the_order_given(self):
        answer = self.fit("Zebra", "ant,ZEBRA", "bat")
        tiles = answer["board"].replace("(qu)", "q").replace("/", "")
        self.assertEqual([(place["word"], "".join(tiles[cell] for cell in place["path"]))
                          for place in answer["placements"]],
                         [("zebra", "zebra"), ("ant", "ant"), ("bat", "bat")])

    def test_text_shows_the_board_and_where_the_words_lie(self):
        self.assertEqual(self.output("fit", "cat", "ta", "--fixed=c*t/", "--format=text"),
                         "     1  2  3\n  1  C  A  T\n\n  cat  r1c1 → →\n"
                         "  ta   r1c3 ←\n\ncat/: 1 word, 1 point\n")
        text = self.output("fit", "cat", "--fixed=c**/", "--cover", "--format=text")
        self.assertIn("[C]→A→T", text.replace(" ", ""))

    def test_a_seed_gives_the_same_boards_with_any_workers_and_kernel(self):
        self.words("tee bet fee hit thy", "avoid.txt")
        command = "fit", "--seed=pin", "--count=4", "--avoid=avoid.txt", "--size=5", "hint", "fetch"
        boards = column(self.output(*command))
        self.assertEqual(len(set(boards)), 4)
        self.serve("--workers", "3", "--kernel", "portable")
        self.assertEqual(column(self.output(*command)), boards)

    def test_words_come_from_lists_too(self):
        (self.directory / "a.csv").write_text("word,count\nOtter,3\nheron,1\n")
        answer = self.fit("newt", "-f", "a.csv", "--file", self.words("toad", "b.txt"))
        self.assertEqual([place["word"] for place in answer["placements"]],
                         ["newt", "otter", "heron", "toad"])
        self.assertEqual(len(rows(self.output("fit", "-f", "-", stdin="otter\nheron\n"))), 1)

    def test_bad_requests_are_refused(self):
        (self.directory / "bad.txt").write_text("otter\nheron\nr2d2\nnewt\n")
        for pattern, *arguments in [
            ("usage",), ('no tiles can spell "r2d2"', "r2d2"),
            ("uses no dice", "a", "--dice=new4"),
            ('bad.txt:3: "r2d2"', "-f", "bad.txt"), ("missing.txt", "-f", "missing.txt"),
            ("may not allow reuse", "cat", "--cover", "--reuse=repeat"),
            ('no tiles can spell "a&b"', "cat", "--span", "a&b"),
        ]:
            with self.subTest(pattern):
                self.refused(pattern, "fit", *arguments)
        self.refused("limit of 127", "fit", "ab" * 64, status=4)
        self.refused("limit of 2500", "fit", "cat", "--cover", "--size=51", status=4)
        self.assertRegex(self.server.ask("fit cat r2d2")[-1], "^err bad-words .*r2d2")

    def test_status_1_says_why_words_cannot_fit(self):
        self.words("room", "room.txt")
        star = " ".join("e" + letter for letter in "abcdfghij")
        for pattern, arguments in [
            ('"elephant" needs 8 cells, and there are only 4', "elephant --size=2"),
            ("6 different letters, and there are only 4 cells", "cat dog --size=2"),
            ("need 5 tiles, and there are only 4", "aab bbc --size=2"),
            ("2 different letters besides the fixed tiles", "cat --fixed=c*/xy"),
            ('"e" must be next to 9 different letters', f"{star} --size=2x5"),
            ('"classroom" also has "room"', "classroom --avoid=room.txt"),
            ('fixed tiles spell "room"', "cat --avoid=room.txt --fixed=room/****"),
            ('fixed tiles leave no path for "cat"', "cat --fixed=*x**/"),
            ('shape has no path for "cat"', "cat --shape=xx.xx/"),
            ('"cat" has 3 tiles, and it takes 4', "--span=cat --size=4"),
            ("fill 6 cells, and the board has 9", "cat dog --cover --size=3"),
            ('"dogs" also spell "god"', "dogs god --cover"),
        ]:
            with self.subTest(pattern):
                self.refused(f"words: they cannot fit.*{pattern}", "fit", *arguments.split(),
                             status=1)

    def test_a_search_that_gives_up_says_so_and_one_out_of_time_is_a_timeout(self):
        triangle = "fit", "abc", "ca", "--size=1x3"
        self.refused("steps: the search gave up after 999", *triangle, "--steps=999", status=1)
        self.refused("ran past", *triangle, "--steps=9999999999", "--timeout=0.05", status=4)

    def test_a_roll_out_of_time_blames_the_time_limit_and_not_the_words(self):
        self.refused('contains: the time limit ran out .* "abc" and the other', "roll",
                     "--extra-words=abc,cab", "--contains=abc,cab",
                     "--size=1x3", "--timeout=0.05", "--seed=1", status=1)

    def test_text_names_swaps_and_wildcards(self):
        for fixed, *options in ["cot/", "--swaps=1"], ["c?t/"]:
            text = self.output("fit", "cat", "--fixed", fixed, "--format=text", *options)
            self.assertIn("  cat(r1c2=a)  r1c1 → →\n\nr2c3=e plays the tile", text)
        self.assertNotIn("=", self.output("fit", "cat", "--fixed=cat/", "--format=text"))

    def test_spellings_that_fold_to_one_word_are_named_once(self):
        result = self.ctl("fit", "côte", "côté", "cote", "côté", "cat", "cat", "--seed=1",
                          "--count=2", "--format=json", "--words=en.txt", "--fold-accents")
        placements = json.loads(result.stdout.splitlines()[0])["placements"]
        self.assertEqual([(place["word"], place.get("also")) for place in placements],
                         [("côte", ["côté", "cote"]), ("cat", None)])
        self.assertEqual(result.stderr, 'bogglectl: "côte" also stands for "côté,cote", '
                                        "which has the same tiles\n")

    def test_without_a_size_the_board_grows_until_the_words_fit(self):
        chance = random.Random(1)
        many = ["".join(chance.choices("abcdefghijklmnoprstuvwxyz", k=7)) for _ in range(150)]
        for words, options, sides in [(["cat"], [], [4]), (["cat"], ["--rules=big"], [5]),
                                      (["abcdefghi", "jklmnoprst"], [], [5]),
                                      (many, [], range(9, 57))]:
            with self.subTest(words[0], options=options):
                answer = self.fit(*words, *options)
                self.assertIn(answer["rows"], sides)
                self.assertEqual(self.found(answer["board"], words), set(words))

    def test_q_is_a_tile_of_its_own_only_where_it_must_be(self):
        for arguments, board in [("quit --fixed=**t/", "(qu)it/"), ("qat --fixed=**t/", "(q)at/"),
                                 ("quit --fixed=*uit/", "(q)uit/"),
                                 ("quit --fixed=***t/ --q=q", "quit/"),
                                 ("quit --fixed=**t/ --cover", "(qu)it/"),
                                 ("quit --fixed=***t/ --cover", "(q)uit/")]:
            with self.subTest(arguments):
                self.assertEqual(self.fit(*arguments.split())["board"], board)

    def test_fixed_tiles_of_every_kind_serve_the_words(self):
        answer = self.fit("rethinks", "--fixed=(re-)(th)?(*:dw)(j|k)*/")
        self.assertEqual(answer["board"], "(re-)(th)?(n:dw)(j|k)s/")
        self.assertEqual(answer["placements"][0]["wild"], [{"cell": 2, "letter": "i"}])

    def test_swaps_are_used_only_where_the_words_need_them(self):
        self.assertNotIn("swapped", str(self.fit("cat", "cot", "--size=2", "--swaps=1")))
        self.assertIn("swapped", str(self.fit("cat", "cot", "--size=1x3", "--swaps=1")))

    def test_spare_cells_have_the_script_of_the_words(self):
        self.assertRegex(self.fit("Ζέβρα", "--size=5")["board"], "^[ζέβρα/]+$")
        self.assertRegex(self.fit("café", "--size=5")["board"], "^[^é]*é[^é]*$")

    def test_no_cell_spells_an_avoided_word_even_if_most_letters_would(self):
        letters = "abcefist"
        avoided = [a + b for a in letters for b in letters if a + b not in "cat tac ee"]
        avoided = [pair for pair in avoided if "e" not in pair] + ["eb", "ef", "es", "ei"]
        self.words(" ".join(avoided), "avoid.txt")
        text = self.output("fit", "cat", "--avoid=avoid.txt", "--count=5", "--seed=1")
        for board in column(text):
            self.assertEqual(self.found(board, ["cat", *avoided]), {"cat"})

    def test_a_large_board_has_no_avoided_word(self):
        avoided = ["sea", "tat", "bet"]
        [board] = column(self.output("fit", "beef", "--size=100", "--seed=1", "--avoid",
                                     self.words(" ".join(avoided), "avoid.txt")))
        self.assertEqual(self.found(board, ["beef", *avoided]), {"beef"})

    def test_a_cover_takes_the_size_that_its_words_fill(self):
        for words, size in (FRUIT, (8, 5)), (["almond", "fig", "kiwi"], (5, 4)):
            with self.subTest(size):
                answer = self.fit("--cover", "--span=orchard", *words)
                paths = {place["word"]: place["path"] for place in answer["placements"]}
                self.assertEqual((answer["rows"], answer["columns"]), size)
                self.assertEqual(sorted(sum(paths.values(), [])), list(range(size[0] * size[1])))
        self.assertEqual(self.fit("--cover", "almond", "peach")["board"].count("."), 1)

    def test_a_spanning_word_has_other_words_on_both_sides(self):
        words = "--span=guacamole avocado cilantro garlic jalapeno lime tomato".split()
        for answer in self.objects("fit", "--cover", "--seed=1", "--count=8", *words):
            path = answer["placements"][-1]["path"]
            self.assertEqual((len(path), answer["columns"]), (9, 6))
            moves = set(map(frozenset, zip(path, path[1:])))
            others = set(range(48)) - set(path)
            reached = [others.pop()]
            for cell in reached:
                for other in sorted(others):
                    down, right = other // 6 - cell // 6, other % 6 - cell % 6
                    crossed = frozenset([cell + right, other - right])
                    if abs(down) <= 1 and abs(right) <= 1 and crossed not in moves:
                        others.remove(other)
                        reached.append(other)
            self.assertTrue(others, answer["board"])
        self.fit("--cover", "--span=orchard", "fig", "kiwi", "--fixed=orchard/*******",
                 "--clean=no")

    def test_a_sheet_is_written(self):
        self.output("fit", *FRUIT, "--count=2", "--sheet=fruit.html")
        self.assertIn("quince", (self.directory / "fruit.html").read_text().lower())


class CrowdedRolls(FitTest):
    def test_words_that_must_share_their_tiles_are_fitted(self):
        self.serve(words=" ".join(CROWDED))
        contains = "--contains=" + ",".join(CROWDED)
        for command in [("roll",), ("roll", "--dice=new4"), ("optimize", "--boards=50", "--top=1")]:
            with self.subTest(command):
                [board] = column(self.output(*command, contains, "--seed=1"))
                self.assertEqual(self.found(board, CROWDED), set(CROWDED))
                if "--dice=new4" in command:
                    self.output("roll", "--dice=new4", "--fixed", board)

    def test_the_reason_is_given_where_there_is_one(self):
        self.serve()
        self.refused('contains: found no way to fit "beef".*7 different letters', "roll",
                     "--size=2x3", "--contains=beef,cats", status=1)
        self.refused("the dice cannot show", "roll", "--dice=new4", "--contains=ebb", status=1)


class RollsWithTiers(FitTest):
    COMMON = "tea eat sea set seat east".split()
    RARE = "eta tae tas sat ate teas eats sate ats".split()

    def roll(self, *arguments):
        return ("--words", self.words(" ".join(self.COMMON + self.RARE), "all.txt"), "--tier",
                self.words(" ".join(self.COMMON), "common.txt"), "--max-tier=1", "roll", "--size=3",
                "--seed=1", *arguments)

    def test_the_bounds_count_common_and_bonus_words_apart(self):
        for most in 0, 2:
            text = self.output(*self.roll("--min-words=2", "--max-words=3", "--count=10",
                                          f"--max-bonus-words={most}"))
            for board, _, words in rows(text):
                self.assertEqual(len(self.found(board, self.COMMON)), int(words))
                self.assertIn(int(words), [2, 3])
                self.assertLessEqual(len(self.found(board, self.RARE)), most)

    def test_a_hidden_word_is_still_avoided(self):
        for board in column(self.output(*self.roll("--min-words=3", "--count=10", "--avoid",
                                                   self.words("sat eta", "avoid.txt")))):
            self.assertEqual(self.found(board, ["sat", "eta"]), set())

    def test_what_cannot_be_met_is_named(self):
        self.refused("max_bonus_words: no board met it", status=1,
                     *self.roll("--contains=seat", "--max-bonus-words=0", "--tries=200"))
        self.refused('"sate" is of tier 2', *self.roll("--contains=sate"), status=1)
