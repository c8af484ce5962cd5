"""What the release tests share: word lists, a daemon of each build, and ways to ask both."""
import random
import shlex
import shutil
import unittest
from functools import cache

from comparison import output_differences, reply_differences
from harness import BUILD, ROOT, Test

RELEASE = ROOT / "build/release/build"

ENGLISH = """a at act bee beef cat cats ebb fee noon quit quite sea seat set tea teas tease the then
    rest resting sting string retain strain train trains plaster plastering birthday café Paris
    don't e-mail b2b"""
FRENCH = "café côte côté cote coté été thé île œuf garçon año ano Noël l'eau naïf tête"
TURKISH = "ışık IŞIK İKİ iki kış kişi çiş şık İzmir"

# No letter is there twice, so each word has one path, and paths can be compared.
BOARD = "pldc/trae/sino/guhm"


@cache
def invented_words(consonants, vowels, count):
    """Enough words that any board has many."""
    chance = random.Random(count)

    def word():
        kinds = chance.choice(["cvc", "vcv", "cvcv", "cvvc", "ccvc", "cvcvc", "vccvc", "cvccvcv"])
        return "".join(chance.choice(consonants if kind == "c" else vowels) for kind in kinds)

    return " ".join(word() for _ in range(count))


def rows(table):
    """The lines of a table. One that is indented further goes on from the line before."""
    return [line.strip() for line in table.replace("\n        ", " ").splitlines() if line.strip()]


@unittest.skipUnless((RELEASE / "boggled").exists(), "needs the git history, to build the release")
class ReleaseTest(Test):
    def setUp(self):
        super().setUp()
        english = invented_words("ttnnssrrhldcmpgbfwykvxjqz", "eeeaaoiiu", 6000)
        self.words(f"{ENGLISH} {english}", "en.txt")
        self.words(invented_words("ннттссрвлкмдпжщ", "ооеаиуёя", 2000), "ru.txt")
        self.words(FRENCH, "fr.txt")
        self.words(TURKISH, "tr.txt")
        self.words("tea sea côte", "banned.txt")
        self.file("both.yaml", "workers: 2\nlimits: {board_cells: 2000, line_bytes: 64K}\n"
                  "rule_sets: {club: {extends: big, wrap: true}}\n"
                  "dictionaries:\n  en: {words: en.txt}\n  ru: {words: ru.txt}\n"
                  "  fr: {words: fr.txt, fold_accents: true, keep_letters: ñ, ban: banned.txt}\n")

    def serve(self, *arguments):
        """The new daemon starts on the cache that the release has filled."""
        arguments = arguments or ("--config", "both.yaml")
        self.old = self.daemon(*arguments, executable=RELEASE / "boggled")
        self.new = self.daemon(*arguments)

    def old_client_beside_new_daemon(self):
        folder = self.directory / "mixed"
        if not folder.exists():
            folder.mkdir()
            shutil.copy(RELEASE / "bogglectl", folder)
            (folder / "boggled").symlink_to(BUILD / "boggled")
        return folder

    def compare_requests(self, table, free=frozenset(), end="ok"):
        """Sends the rows over one connection to each daemon. The release must answer each with
        `end`, so that a misspelt row cannot pass by failing twice; None allows any answer."""
        old, new = self.old.connect(), self.new.connect()
        for request in rows(table) if isinstance(table, str) else table:
            with self.subTest(request=request[:200]):
                expected, got = old.ask(request), new.ask(request)
                if end:
                    self.assertRegex(expected[-1], f"^{end}", "in the release")
                self.assertEqual(reply_differences(expected, got, free)[:5], [], got[-1])

    def compare_commands(self, table, forms=("tsv", "json"), free=frozenset()):
        """A row is the release's exit status, the arguments, and perhaps `< FILE`."""
        for row in rows(table):
            status, *arguments = shlex.split(row)
            stdin = b""
            if "<" in arguments:
                stdin = (self.directory / arguments[-1]).read_bytes()
                arguments = arguments[:-2]
            for form in forms:
                self.compare_command(int(status), arguments, stdin, form, free)

    def compare_command(self, status, arguments, stdin, form, free):
        """A pipe gets tsv unasked, so only JSON adds an option."""
        arguments = ["--format", "json"] * (form == "json") + arguments
        command = next((word for word in arguments if word in ("score", "rules", "stats", "ping")),
                       None)

        def run(build, daemon):
            socket = str(daemon.path)
            return self.run_program(
                build / "bogglectl", *(word.replace("SOCKET", socket) for word in arguments),
                stdin=stdin, environment={"BOGGLED_SOCKET": socket})

        old = run(RELEASE, self.old)
        for client, build in ("new", BUILD), ("old", self.old_client_beside_new_daemon()):
            with self.subTest(client=client, command=shlex.join(arguments)):
                self.assertEqual(old.returncode, status, f"in the release: {old.stderr}")
                new = run(build, self.new)
                self.assertEqual(new.returncode, status, new.stderr)
                self.assertEqual(
                    output_differences(command, form, old.stdout, new.stdout, free)[:5], [])
                if status > 1 and old.stderr:
                    self.assertTrue(new.stderr, "the failure has no message")
