"""A ban takes what it names, wherever it is given and whichever verb is asked."""
from client_test import ClientTest, column
from harness import ROOT, fields

FOLD = ["--fold-accents"]
CASES = [  # the words, their options, the ban, a board, and the spellings that are left
    ("râté", FOLD, "RATE", "rate/", ""),
    ("râté raté", FOLD, "ráte", "rate/", ""),
    ("râté", [], "RATE", "râté/", "râté"),
    ("cote côté", FOLD, "COTE", "cote/", "côté"),
    ("cote côté", FOLD, "côté", "cote/", "cote"),
    ("año", [*FOLD, "--keep-letters=ñ"], "ano", "año/", "año"),
    ("Straße", [], "STRASSE", "straße/", ""),
    ("Straße", FOLD, "STRASSE", "strasse/", ""),
    ("strasse", [], "Straße", "strasse/", ""),
    ("Maße Masse", [], "MASSE", "maße/", "maße"),
    ("Flußstraße", [], "FLUSSSTRASSE", "flußstraße/", ""),
    ("Größe", ["--fold-letters=ö:oe"], "GROESSE", "groeße/", ""),
    ("ﬁsh", [], "fish", "ﬁsh/", ""),
    ("ılık ilik", ["--turkish-case"], "ILIK", "ilik/", "ilik"),
]


class Bans(ClientTest):
    def compile(self, name, *arguments):
        result = self.run_program("boggled", "compile", *arguments, "-o", name)
        self.assertEqual(result.returncode, 0, result.stderr)
        return name

    def expect(self, connection, keys, board, words, left):
        def ask(request):
            return connection.ask(f"{request} {keys}")

        self.assertEqual([line.split()[1] for line in ask(f"solve {board}")[:-1]], left.split())
        path = ",".join(map(str, range(len(board) - 1)))
        self.assertEqual(fields(ask(f"trace {board} {path}")[0])["verdict"],
                         "ok" if left else "banned")
        for word in words.lower().split():
            counts = word in left.split()
            self.assertRegex(ask(f"lookup {word}")[0], "^found" if counts else "banned=true")
            for request in f"check {board} ann:{word}", f"trace {board} {path} {word}":
                self.assertEqual(fields(ask(request)[0])["verdict"], "ok" if counts else "banned")

    def test_a_ban_takes_its_own_spelling_or_else_all_that_match_it(self):
        for words, options, ban, board, left in CASES:
            self.words(words)
            self.compile("all.trie", "words.txt", *options)
            self.compile("less.trie", "words.txt", *options, "--ban", self.words(ban, "ban"))
            daemon = self.daemon("--dict", "all=all.trie", "--dict", "less=less.trie")
            for use, keys in [("dict=less", ""), (f"ban={ban}", ""), ("", f"ban={ban}"),
                              (f"dict=less ban={ban}", f"ban={ban}"), (f"ban={ban}", f"ban={ban}"),
                              ("dict=less", "extra=" + words.replace(" ", ",")),
                              (f"ban={ban}", "extra=" + words.replace(" ", ","))]:
                with self.subTest(words, ban=ban, use=use, keys=keys):
                    connection = daemon.connect()
                    self.assertEqual(connection.ask(f"use {use}"), ["ok"])
                    self.expect(connection, keys, board, words, left)
            daemon.stop()

    def test_a_compiled_ban_means_the_same_in_a_union(self):
        self.compile("first.trie", self.words("cote tea"), *FOLD,
                     "--ban", self.words("cote RATE", "ban"))
        self.compile("all.trie", "first.trie", self.words("cote côté râté", "more"))
        self.assertEqual(column(self.output("--words=all.trie", "lookup", "--prefix=")),
                         ["côté", "tea"])

    def test_one_ban_takes_any_number_of_spellings(self):
        self.serve(words="ssss ßss sßs ssß ßß sss")
        self.assertEqual(column(self.output("lookup", "--prefix=", "--ban-words=ssſs")), ["sss"])

    def test_only_a_file_of_format_1_itself_strips_vowel_signs(self):
        stored = ROOT / "tests/formats/dictionary-1.trie"
        self.output("--words", stored, "--extra-words=कल", "lookup", "कुल")
        self.compile("all.trie", stored, self.words("कल"))
        self.output("--words=all.trie", "lookup", "कुल", status=1)
