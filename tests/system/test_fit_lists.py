"""The lists that `fit -f` reads: no header or title becomes a word, and no word is lost."""
import json

from client_test import ServedTest

WORDS = ["otter", "heron", "newt"]
CLUES = "otter,swims in rivers\nheron,a tall bird\nnewt,lives in ponds\n"
PAIRS = "otter,river\nheron,marsh\nnewt,pond\n"


class Lists(ServedTest):
    def fitted(self, contents, *options):
        """The words on the board, and what was said of the list."""
        self.file("list.csv", contents)
        result = self.ctl("fit", "--format=json", "--seed=1", "-f", "list.csv", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [place["word"] for place in json.loads(result.stdout)["placements"]], result.stderr

    def test_a_header_and_its_titles_are_left_out(self):
        for contents in [
            "word,clue\n" + CLUES, "word,clue\n" + PAIRS,
            "Pond life,\n\nWord,Clue\n" + PAIRS, ("WORD,CLUE\n" + PAIRS).replace(",", "\t"),
            "clue;word\nriver;otter\nmarsh;heron\npond;newt\n",
            json.dumps([{"clue": "wet", "word": word} for word in WORDS]),
        ]:
            with self.subTest(contents):
                self.assertEqual(self.fitted(contents)[0], WORDS)

    def test_a_row_that_looks_like_a_header_is_refused_until_column_settles_it(self):
        for name, number, contents in [
            ("Word", 1, "Word\notter\nheron\nnewt\n"), ("word", 1, "word,habitat\n" + PAIRS),
            ("answer", 1, "answer,clue\n" + CLUES),
            ("animal", 1, "animal,hint\n" + PAIRS),
            *((name, 1, name + "\r\notter\r\nheron\r\nnewt\r\n") for name in
              "Name Names Answer ANSWERS Vocabulary Spelling Term".split()),
        ]:
            with self.subTest(contents):
                self.file("list.csv", contents)
                self.refused(f"list.csv:1: .*--column {name} .*--column {number} ",
                             "fit", "-f", "list.csv")
                self.assertEqual(self.fitted(contents, "--column", name), (WORDS, ""))
                self.assertEqual(self.fitted(contents, f"--column={number}"),
                                 ([name.lower(), *WORDS], ""))

    def test_a_header_of_unknown_names_gets_a_warning(self):
        words, said = self.fitted("animal,what it does\n" + CLUES)
        self.assertEqual(words, ["animal", *WORDS])
        self.assertIn('list.csv:1: "animal" could be a header', said)

    def test_a_first_word_that_alone_has_a_capital_gets_a_warning(self):
        self.assertIn('"Animals" could be a header', self.fitted("Animals\notter\nheron\n")[1])
        self.assertEqual(self.fitted("Anna\nBen\nClara\n"), (["anna", "ben", "clara"], ""))

    def test_phrases_that_may_be_a_title_or_rows_of_words_get_a_warning(self):
        for title in "Spelling list", "Spelling List", "POND LIFE":
            self.assertIn(f'list.csv:1: "{title}" is read as an entry',
                          self.fitted(title + "\nOtter\nHeron\n")[1])
        self.assertIn('list.csv:1: "cat dog" is read as one entry',
                      self.fitted("cat dog\nhen pig\n")[1])
        self.assertEqual(self.fitted("sea lion\notter\nheron\n")[1], "")

    def test_a_dictionary_keeps_such_a_first_word(self):
        self.file("list.csv", "Name\notter\n")
        self.assertEqual(self.output("lookup", "--words=list.csv", "name"), "name\tyes\t\n")

    def test_a_line_alone_above_a_blank_one_is_a_title(self):
        for title, rows in [
            ("animals", "otter\nheron\nnewt\n"), ("Week 3", "otter\nheron\n\nnewt\n"),
            ("Word", "otter\nheron\nnewt\n"), ("Pond life", "otter,1\nheron,2\nnewt,3"),
        ]:
            with self.subTest(title):
                words, said = self.fitted(f"{title}\n\n{rows}")
                self.assertEqual(words, WORDS)
                self.assertRegex(said, rf'\A.*list.csv:1: "{title}" is taken as a title.*\n\Z')
        self.assertEqual(self.fitted("otter\n\nheron\nnewt\n", "--column=1"), (WORDS, ""))
        self.assertEqual(self.fitted("otter\n\nheron\n\nnewt\n"), (WORDS, ""))

    def test_column_cuts_no_phrase_in_silence(self):
        for choice in "Word", "1":
            self.assertEqual(self.fitted("Word\notter\nsea lion\n", "--column", choice)[0][-2:],
                             ["otter", "sealion"])
        words, said = self.fitted("otter swims\nheron flies\nnewt\n", "--column=1")
        self.assertEqual(words, WORDS)
        self.assertIn('list.csv:1: only one word is read of "otter swims"', said)

    def test_what_is_left_out_gets_one_line(self):
        for contents, pattern in [
            ("Pond life,\nword,clue\n" + PAIRS, 'life,".*"word,clue".*"otter,river".* 3 rows'),
            (json.dumps({"spangram": "marshland", "words": WORDS}), '"spangram"'),
            ("otter: mink\nheron: stork\nnewt\n", '"otter: mink".* 2 rows'),
        ]:
            with self.subTest(contents):
                words, said = self.fitted(contents)
                self.assertEqual(words, WORDS)
                self.assertRegex(said, rf"\A.*{pattern}.*\n\Z")

    def test_a_file_s_name_is_no_word(self):
        self.file("pond.list", "otter\n")
        for name in "words.txt", "pond.list":
            self.refused("file's name.* -f", "fit", name)
        self.assertIn("stlouis", self.output("fit", "st.louis", "--format=json"))

    def test_a_plain_list_is_read_without_remark(self):
        self.assertEqual(self.fitted("score\nword\n"), (["score", "word"], ""))

    def test_a_list_that_would_lose_words_is_refused(self):
        for pattern, contents in [
            ("list.csv:1: 2 columns could hold the words", PAIRS),
            ("list.csv:1: 2 columns", "No.,Word,No.,Word\n1,cat,3,dog\n2,pig,4,hen\n"),
            ('list.csv:1: "Week 3" is no word', "Week 3\notter\nheron\n"),
            ("list.csv: the word list is empty", "# nothing\n"),
            ("list.csv:1: the only line looks like a header", "word,clue\n"),
            ("list.csv:1: the only line looks like a header", "Name;Age\r\n"),
            ("list.csv:1: the words are all on one line", "otter,heron,newt\n"),
        ]:
            with self.subTest(pattern):
                self.file("list.csv", contents)
                self.refused(pattern, "fit", "cat", "-f", "list.csv")

    def test_column_is_not_for_the_dictionary(self):
        self.assertEqual(self.fitted("animal,home\n" + PAIRS, "--column=home", "--words=en.txt"),
                         (["river", "marsh", "pond"], ""))

    def test_encoding_is_for_a_list_that_is_not_unicode(self):
        for encoding in "latin1", "utf-8":
            self.assertEqual(self.fitted("thé\n".encode(encoding), "--encoding=latin1")[0], ["thé"])

    def test_a_list_of_bans_leaves_out_the_same_header(self):
        self.file("bans.csv", "word,clue\ncat,pet\nbee,insect\n")
        self.assertEqual(self.output("lookup", "--extra-words=word", "--ban=bans.csv", "word"),
                         "word\tyes\t\n")
