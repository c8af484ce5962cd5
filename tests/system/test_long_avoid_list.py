"""A long list to avoid is uploaded once, and deals the boards that a short one does."""
import itertools
import string

from client_test import ClientTest, column

ROLL = ["roll", "--size=3x3", "--seed=1", "--count=20"]


def filler(count):
    """Words that no board can have, since the dictionary has no z."""
    endings = itertools.product(string.ascii_lowercase, repeat=4)
    return " ".join("z" * 20 + "".join(ending) for ending in itertools.islice(endings, count))


class LongLists(ClientTest):
    def boards(self, avoided, *options):
        return self.output(*ROLL, "--avoid", self.words(avoided, "avoid"), *options)

    def test_a_list_longer_than_a_request_deals_as_a_short_one_does(self):
        self.serve()
        expected = self.boards("tea set")
        self.assertEqual(self.requests("commit"), 0)
        self.assertNotEqual(self.output(*ROLL), expected)
        self.assertEqual(self.boards(f"tea {filler(50000)} set"), expected)
        self.assertGreater((self.directory / "avoid").stat().st_size, 1 << 20)
        self.assertEqual(self.requests("commit"), 1)
        for board in column(expected):
            self.assertEqual(column(self.output("find", board, "tea", "set", status=1), 1),
                             ["no", "no"])

    def test_it_is_folded_as_the_dictionary_is(self):
        self.serve()
        words = ["--words", "en.txt", "--fold-accents"]
        expected = self.boards("tea", *words)
        self.assertNotEqual(self.output(*ROLL, *words), expected)
        for where in [[], ["--socket", self.server.path]]:
            with self.subTest(where):
                self.assertEqual(self.boards(f"téa {filler(1000)}", *words, *where), expected)

    def test_a_list_that_fits_a_request_needs_no_right_to_upload(self):
        self.serve("--config", self.file("boggled.yaml", "limits:\n  upload_words: 0\n"))
        self.assertEqual(self.boards(f"tea {filler(1000)}"), self.boards("tea"))
        self.refused("upload_words", *ROLL, "--avoid", self.words(filler(50000)), status=4)
