"""Other languages: Debian's word lists against the reference solver, and case and accents."""
import random
import re
import shutil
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


class Dealt(ClientTest):
    def deal_and_compare(self, path, *options):
        """Deals boards from the list's own letters, solves them, and returns them."""
        dealt = self.output("--words", path, *options, "roll", "--seed=1", "--count=4", "--size=5")
        boards = "\n".join(column(dealt))
        found = rows(self.output("--words", path, *options, "solve", stdin=dealt))
        expected = rows(self.reference(boards, "--solve", *options, words=path))
        self.assertEqual([row[:2] for row in found], [row[:2] for row in expected])
        self.assertGreater(len(found), 40)
        return boards

    def from_aspell(self, language, command):
        if not shutil.which("aspell") or self.run_program("aspell", "-d", language, "-a").returncode:
            self.skipTest(f"needs aspell-{language}")
        result = self.run_program("sh", "-ec", command.replace("LANG", language) + " > list",
                                  environment={"LC_ALL": "C.UTF-8"})
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return "list"

    def test_swedish_in_latin_1(self):
        if not (LISTS / "swedish").exists():
            self.skipTest("needs wswedish")
        self.assertRegex(self.deal_and_compare(LISTS / "swedish", "--encoding=latin1"), "[åäö]")

    def test_german_from_the_command_that_a_hunspell_file_is_refused_with(self):
        refusal = self.ctl("--words", self.file("de.dic", "2\nHaus/S\ngehen/X\n"), "dicts").stderr
        path = self.from_aspell("de", re.search("aspell -d .*", refusal)[0])
        self.deal_and_compare(path, "--fold-letters=ä:ae,ö:oe,ü:ue")
        self.output("--words", path, "lookup", "Häusern", "gingst", "größeres")

    def test_hindi_with_vowel_signs_as_tiles(self):
        path = self.from_aspell("hi", "aspell -d LANG dump master")
        for options in [], ["--fold-accents"]:
            self.assertRegex(self.deal_and_compare(path, *options), r"\([ुें्]\)")

    def test_hebrew_with_final_letters_folded(self):
        path = self.from_aspell("he", "aspell -d LANG dump master | cut -d/ -f1")
        boards = self.deal_and_compare(path, "--fold-letters=ך:כ,ם:מ,ן:נ,ף:פ,ץ:צ")
        self.assertNotRegex(boards, "[ךםןףץ]")


class Signs(ClientTest):
    def test_a_vowel_sign_between_separators_is_a_tile(self):
        words = self.words("काल")
        for size in [], ["--size=3x3"]:
            [answer] = self.objects("--words", words, "solve", *size, stdin="क ा ल\nल ी क\nम ि ल")
            self.assertEqual((answer["board"], answer["longest"]), ("क(ा)ल/ल(ी)क/म(ि)ल", "काल"))
        self.assertEqual(self.objects("--words", words, "solve", "काल/")[0]["columns"], 2)
        self.assertEqual(self.output("--words", words, "score", "क(ा)ल/", "--letter-values=ा:7"),
                         "8\t1\tकाल\n")

    def test_folding_accents_leaves_vowel_signs(self):
        text = self.output("--words", self.words("कल कुल कूल"), "--fold-accents", "lookup", "--prefix=")
        self.assertEqual(column(text), ["कल", "कुल", "कूल"])

    def test_signs_count_even_if_no_word_of_the_dictionary_has_one(self):
        options = "--words", self.words("कलम"), "--fold-accents"
        self.assertEqual(self.ctl(*options, "lookup", "कुलम").stdout.split()[1], "no")
        self.assertEqual(self.output(*options, "--extra-words=कुलम", "solve", "क(ु)लम/"),
                         "कुलम\t1\t0,1,2,3\n")
        self.run_program("boggled", "compile", options[1], "--fold-accents", "-o", "first.trie")
        self.run_program("boggled", "compile", "first.trie", self.words("कुलम कूलम", "more.txt"),
                         "-o", "all.trie")
        self.assertEqual(column(self.output("--words=all.trie", "lookup", "--prefix=")),
                         ["कलम", "कुलम", "कूलम"])

    def test_invisible_characters_are_no_letters_wherever_they_are(self):
        word = "گل\u200cها"
        server = self.serve(words=word)
        for way in [], ["--words", self.words("\u202b" + word), "--socket", server.path]:
            for board in "گل/ها", "گل\u200c/ها":
                self.assertEqual(column(self.output(*way, "solve", board)), [word])
        for typed in word, "گلها":
            self.assertIn("\tok\t", self.output("check", "گل/ها", self.words(typed, "player")))
            self.assertEqual(self.output("solve", "گل/ها", "--ban-words", typed), "")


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
            ("לחם", "לחמ/", "--fold-letters ם:מ", "לחם"), ("bär", "baer/", "--fold-letters ä:ae", "bär"),
            ("bär", "BÄR/", "--fold-letters ä:ae", "bär"), ("bär", "bar/", "--fold-letters ä:ae", ""),
            ("iuvo", "JVuo/", "--fold-letters j:i,v:u", "iuvo"),
            ("quit", "qit/", "--fold-letters u:v", "quit"),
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
