"""The wire: protocol.md's examples, its completeness, and framing."""
import random
import re
import socket

from client_test import ClientTest, ServedTest
from harness import ROOT, fields

PAGE = (ROOT / "protocol.md").read_text()


def exchanges(block):
    """Each request, with a pattern for its whole reply."""
    for exchange in re.split(r"^> ", block, flags=re.M)[1:]:
        request, *lines = exchange.splitlines()
        yield request, "".join(
            r"(?:.*\n)*" if line == "< …"
            else ".*".join(map(re.escape, line.removeprefix("< ").split("…"))) + r"\n"
            for line in lines)


class Page(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve(words=re.search(r"has the words\s+`([^`]+)`", PAGE)[1])

    def test_every_example_gives_the_reply_shown(self):
        replayed = 0
        for block in re.findall(r"^```\n(> .*?)^```", PAGE, flags=re.M | re.S):
            connection = self.server.connect()
            for request, pattern in exchanges(block):
                replayed += 1
                with self.subTest(request):
                    self.assertRegex("\n".join(connection.ask(request)) + "\n", rf"\A{pattern}\Z")
        self.assertEqual(replayed, len(re.findall(r"^> ", PAGE, flags=re.M)))
        self.assertGreater(replayed, 0)

    def names(self, request, tag):
        return {line.split()[1] for line in self.server.ask(request) if line.startswith(tag + " ")}

    def test_it_names_every_verb_and_key(self):
        verbs = self.names("help", "verb")
        keys = {key for verb in verbs for key in self.names(f"help {verb}", "key")}
        self.assertLessEqual({"solve", "min_length"}, verbs | keys)
        marked = " ".join(re.findall(r"`[^`\n]+`|^### .*", PAGE, flags=re.M))
        self.assertEqual((verbs | keys) - set(re.findall(r"\w+", marked)), set())

    def test_it_lists_the_error_codes_that_the_daemon_counts(self):
        counted = {fields(line).get("code") for line in self.server.ask("stats")} - {None}
        table = PAGE.split("\n## Errors")[1].split("\n## ")[0]
        cells = " ".join(re.findall(r"^\| (`.*?) \|", table, flags=re.M))
        self.assertIn("bad-board", counted)
        self.assertEqual(counted, set(re.findall(r"`(.*?)`", cells)))


class Framing(ServedTest):
    def test_line_ends_and_the_size_of_writes_change_nothing(self):
        expected = b"ok\nok score=1 words=1 longest=cat\nmissing \xc3\xa9\nok found=0 missing=1\n"
        plain = "ping\nscore cat/\nlookup é\n".encode()
        for name, writes in [
            ("LF", [plain]),
            ("CRLF", [plain.replace(b"\n", b"\r\n")]),
            ("blank lines", [b"\n" + plain.replace(b"\n", b"\n\r\n  \n\n")]),
            ("spaces", [plain.replace(b" ", b"   ").replace(b"\n", b" \n")]),
            ("no last LF", [plain[:-1]]),
            ("bytes", [bytes([byte]) for byte in plain.replace(b"\n", b"\r\n")]),
        ]:
            with self.subTest(name):
                connection = self.server.connect()
                for data in writes:
                    connection.socket.sendall(data)
                    self.server.ask("ping")  # gives the daemon a turn to read this piece alone
                connection.socket.shutdown(socket.SHUT_WR)
                self.assertEqual(connection.reader.read(), expected)

    def test_an_error_is_one_printable_line_and_leaves_the_connection_usable(self):
        connection = self.server.connect()
        for request, code in [
            (b"score ca\xff/", "bad-encoding"), (b"score \xc0\xaf", "bad-encoding"),
            (b"lookup \xed\xa0\x80", "bad-encoding"), (b"lookup caf\xc3", "bad-encoding"),
            (b"ping\0", "bad-encoding"), (b"score\tcat/", "bad-encoding"),
            (b"ping\rping", "bad-encoding"), (b"lookup \x1b[2J", "bad-encoding"),
            ("lookup \x9b2J", "bad-encoding"),
            ("dance", "unknown-verb"), ("score cat/ colour=red", "unknown-key"),
            ("ping dict=en", "unknown-key"), ("score", "bad-request"),
            ("score cat/ cat/", "bad-request"), ("score cat/ q=q q=q", "bad-request"),
            ("score cat/ min_length=x", "bad-value"), ("score cat/ min_length=-1", "bad-value"),
            ("score cat/ min_length=18446744073709551619", "bad-value"),
            ("score cat/ wrap=maybe", "bad-value"), ("score cat/ through=3", "bad-value"),
            ("score cat", "bad-board"), ("score (ca/t", "bad-board"), ("score ()/", "bad-board"),
            ("score c4t/", "bad-board"), ("score /", "bad-board"),
            ("score cat/ dict=fr", "unknown-dict"), ("score cat/ rules=x", "unknown-rules"),
            (f"score cat/ dict={self.directory}/en.txt", "unknown-dict"),
        ]:
            with self.subTest(request):
                connection.send(request, "score cat/")
                error, after = connection.reply(), connection.reply()
                self.assertRegex("\n".join(error), rf"\Aerr {code} [^\x00-\x1f\x7f-\x9f]+\Z")
                self.assertEqual(after, ["ok score=1 words=1 longest=cat"])


class Order(ClientTest):
    def test_pipelined_replies_match_single_ones_for_any_workers_and_kernel(self):
        draw = random.Random(1)

        def letters(count):
            return "".join(draw.choices("aeilnrst", k=count))

        words = " ".join(letters(draw.randint(3, 7)) for _ in range(3000))
        requests = []
        for side in [60, 2, 4, 5, 30, 3, 8, 9, 4, 4] * 2:
            board = letters(side * side)
            requests += [f"solve {board}", "ping", f"score {board}", f"score {board}x",
                         f"score {board} rules=ruzzle wrap=true", f"lookup {letters(3)}"]

        def without_paths(reply):
            return [re.sub(r" path=\S+", "", line) for line in reply]

        single = self.serve("--workers=1", "--kernel=portable", words=words)
        expected = [without_paths(single.ask(request)) for request in requests]
        self.assertGreater(len(expected[0]), 1000)
        for options in ["--workers=1"], ["--workers=4"], ["--workers=3", "--kernel=portable"]:
            with self.subTest(options):
                connection = self.serve(*options, words=words).connect()
                connection.send(*requests)
                for request, reply in zip(requests, expected):
                    self.assertEqual(without_paths(connection.reply()), reply, request[:60])
