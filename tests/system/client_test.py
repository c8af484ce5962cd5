"""What the tests of bogglectl share: a small dictionary, and checks of one command's outcome."""
import json
import os
import unittest

from harness import BUILD, Test, fields

WORDS = "act at bee beef cat cats ebb fee quit quite sea seat set tea teas"

needs_no_system_daemon = unittest.skipIf(os.path.lexists("/run/boggled.sock"),
                                         "a system daemon would answer")


def rows(text):
    return [line.split("\t") for line in text.splitlines()]


def column(text, index=0):
    return [row[index] for row in rows(text)]


class ClientTest(Test):
    """Commands go to the daemon of `serve`, or with --words to a private one."""

    def serve(self, *arguments, words=WORDS):
        self.server = self.daemon("--dict", f"en={self.words(words, 'en.txt')}", *arguments)
        self.environment["BOGGLED_SOCKET"] = str(self.server.path)
        return self.server

    def requests(self, verb):
        stats = [fields(line) for line in self.server.ask("stats") if " requests_total " in line]
        return next(int(stat["value"]) for stat in stats if stat["verb"] == verb)

    def reference(self, boards, *options, words="en.txt"):
        """What the plain reference solver prints."""
        result = self.run_program(BUILD / "tests/reference", words, *options, stdin=boards + "\n")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def output(self, *arguments, status=0, **options):
        result = self.ctl(*arguments, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout

    def objects(self, *arguments, **options):
        text = self.output("--format", "json", *arguments, **options)
        return [json.loads(line) for line in text.splitlines()]

    def refused(self, pattern, *arguments, status=2, **options):
        result = self.ctl(*arguments, **options)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        self.assertRegex(result.stderr, pattern)


class ServedTest(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve()
