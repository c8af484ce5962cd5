"""Other languages: Debian's word lists against the reference solver, and case and accents."""
import random
import unittest
from pathlib import Path

from client_test import ClientTest, column, rows
from harness import SANITIZER

LISTS = Path("/usr/share/dict")


class DebianLists(ClientTest):
    def compare(self, name, board, word, *options):
        """Solves a board that holds the word, and some made of the list's own letters."""
        path = LISTS / name
        if not path.exists():
            self.skipTest(f"needs {path}")
        with open(path, encoding="utf-8") as file:
            letters = [letter for letter in file.read(500_000) if letter.isalpha()]
        draw = random.Random(name)
        boards = "\n".join([board, *("".join(draw.choices(letters, k=side * side))
                                     for side in (4, 5, 9))])
        # In brackets, a q before a u can be read one way only.
        boards = boards.lower().replace("q", "(q)")
        found = rows(self.output("--words", path, *options, "solve", "--batch", stdin=boards))
        expected = rows(self.reference(boards, "--solve", *options, words=path))
        self.assertEqual([row[:2] for row in found], [row[:2] for row in expected])
        self.assertIn(word, [row[0] for row in found])
        self.assertGreater(len(found), 100)

    def test_french_agrees_with_the_reference(self):
        self.compare("french", "élève/", "élève")

    def test_french_with_folded_accents_agrees_with_the_reference(self):
        self.compare("french", "garcon/", "garçon", "--fold-accents")

    def test_german_agrees_with_the_reference(self):
        self.compare("ngerman", "straße/", "straße")

    def test_german_with_folded_accents_agrees_with_the_reference(self):
        self.compare("ngerman", "strasse/", "straße", "--fold-accents")

    def test_spanish_agrees_with_the_reference(self):
        self.compare("spanish", "niño/", "niño")

    @unittest.skipIf(SANITIZER, "too slow under a sanitizer")
    def test_polish_agrees_with_the_reference(self):
        self.compare("polish", "żółw/", "żółw")


class Folding(ClientTest):
    def test_the_dictionarys_settings_fold_words_and_boards(self):
        for words, board, options, expected in [
            ("ILIK İLİK", "IL/IK", "--turkish-case", "ılık"),
            ("ILIK İLİK", "İL/İK", "--turkish-case", "ilik"),
            ("ılık ilik", "IL/IK", "", "ilik"),
            ("ano año", "AÑO/", "--fold-accents", "ano"),
            ("ano año", "AÑO/", "--fold-accents --keep-letters ñ", "año"),
            ("año añó", "AN\u0303Ó/", "--fold-accents --keep-letters Ñ", "año"),
            ("año", "ano/", "--fold-accents --keep-letters ñ", ""),
            ("cœur", "coeur/", "--fold-accents", "cœur"), ("cœur", "coeur/", "", ""),
            ("coeur", "cœur/", "--fold-accents", "coeur"), ("maß", "mass/", "", ""),
            ("café", "cafe/", "", ""), ("ЖУК", "жУк/", "", "жук"), ("φως", "ΦΩΣ/", "", "φως"),
            ("łøđħ", "lodh/", "--fold-accents", "łøđħ"), ("lodh", "ŁØĐĦ/", "--fold-accents", "lodh"),
            ("łøđħ", "lodh/", "", ""), ("łódź", "lodz/", "--fold-accents --keep-letters ł", ""),
            ("Paris PAR", "paris/", "--skip-capitalized", "par"),
        ]:
            with self.subTest(words, board=board, options=options):
                text = self.output("--words", self.words(words), "solve", board, *options.split())
                self.assertEqual(column(text), expected.split())

    def test_length_is_counted_after_folding(self):
        command = ["--words", self.words("cœur"), "score", "cœur/"]
        self.assertEqual(self.output(*command), "1\t1\tcœur\n")
        self.assertEqual(self.output(*command, "--fold-accents"), "2\t1\tcœur\n")

    def test_spellings_that_fold_together_count_once_and_give_the_rest(self):
        [answer] = self.objects("--words", self.words("côté côte coté"), "--fold-accents",
                                "solve", "cote/")
        self.assertEqual([(each["word"], each["also"]) for each in answer["solution"]],
                         [("coté", ["côte", "côté"])])
