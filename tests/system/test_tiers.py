"""Common and rare words: where tiers come from, and what max_tier hides."""
import random
import unittest
from pathlib import Path

from client_test import ClientTest, column, rows
from harness import BUILD, ENGLISH_WORDS, fields

SMALL = Path("/usr/share/dict/american-english-small")
WORDS = "ate east eat eta sate sea seat set seta tea teas"
TIERS = {"ate": 2, "east": 2, "eat": 1, "eta": 3, "sate": 3, "sea": 1, "seat": 2, "set": 3,
         "seta": 3, "tea": 1, "teas": 3}
FLAGS = ["--tier", "1.txt", "--tier", "2.txt"]


class TierTest(ClientTest):
    def setUp(self):
        super().setUp()
        self.words(WORDS)
        self.words("tea sea dog EAT", "1.txt")
        self.words("seat tea east ate", "2.txt")

    def tiers(self, *arguments, **options):
        answer, = self.objects("lookup", "--prefix=", *arguments, **options)
        return {word["word"]: word.get("tier") for word in answer["answers"]}

    def common(self, *arguments, **options):
        return [word for word, tier in self.tiers(*arguments, **options).items() if tier == 1]

    def compile(self, *arguments, status=0):
        result = self.run_program(BUILD / "boggled", "compile", *arguments)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr


class Lists(TierTest):
    def setUp(self):
        super().setUp()
        self.empty = self.daemon("--no-dict")

    def ways(self):
        """A private daemon, the same from its cache, and an upload."""
        return [[], [], ["--socket", self.empty.path]]

    def test_every_way_to_give_tiers_makes_the_same_dictionary(self):
        self.compile("words.txt", *FLAGS, "-o", "t.trie")
        self.file("c.yaml", "dictionaries:\n  en: {words: words.txt, tiers: [1.txt, 2.txt:9]}\n")
        self.words("tea", "part.txt")
        ways = [["--words", "words.txt", *FLAGS, *way] for way in self.ways()] + [
            ["--words", "t.trie"], ["--words", "words.txt", "--words", "part.txt", *FLAGS],
            ["--socket", self.daemon("--config", "c.yaml").path],
            ["--socket", self.daemon("--dict", "en=words.txt", *FLAGS).path]]
        listed = {tuple(rows(self.output("dicts", *way))[0][i] for i in (1, 4, 6)) for way in ways}
        (words, fingerprint, sizes), = listed
        self.assertEqual((words, sizes), ("11", "3,3,5"))
        self.assertNotIn(fingerprint, self.output("dicts", "--words", "words.txt"))
        for way in ways:
            self.assertEqual(self.tiers(*way), TIERS)

    def test_dicts_counts_each_tier(self):
        arguments = ["dicts", "--words", "words.txt", *FLAGS]
        answer, = self.objects(*arguments)
        self.assertEqual(answer["dictionaries"][0]["tiers"], 2)
        self.assertEqual([(tier["tier"], tier["words"]) for tier in answer["tiers"]],
                         [(1, 3), (2, 3), (3, 5)])
        self.assertIn("  tier 3 has 5 words\n", self.output(*arguments, "--format", "text"))

    def test_the_first_entries_follow_a_header_and_include_what_is_no_word(self):
        self.file("f.csv", "rank,word,count\n1,the,90\n\n2,sea,80\n3,it's,70\n4,ate,9\n5,set,1\n")
        for way in self.ways():
            for count, expected in [(2, ["sea"]), (3, ["sea"]), (4, ["ate", "sea"]),
                                    (99, ["ate", "sea", "set"])]:
                self.assertEqual(
                    self.common("--words", "words.txt", "--tier", f"f.csv:{count}", *way), expected)

    def test_a_file_whose_name_ends_in_a_count_is_read_whole(self):
        self.words("set ate", "1.txt:1")
        for way in self.ways():
            for name, expected in [("1.txt:1", ["ate", "set"]), ("1.txt:1:1", ["set"])]:
                self.assertEqual(self.common("--words", "words.txt", "--tier", name, *way),
                                 expected)

    def test_a_tier_can_come_from_standard_input(self):
        for way in self.ways():
            self.assertEqual(self.common("--words", "words.txt", "--tier", "-:1", *way,
                                         stdin="set\nate\n"), ["set"])

    def test_a_tier_is_folded_and_skipped_as_the_words_are(self):
        self.words("côte paris été us", "fr.txt")
        self.words("COTE Paris ete US", "1.txt")
        for way in self.ways():
            for flags, expected in [
                ([], ["paris", "us"]), (["--fold-accents"], ["côte", "paris", "us", "été"]),
                (["--skip-capitalized"], ["us"]), (["--skip-acronyms"], ["paris"]),
            ]:
                self.assertEqual(self.common("--words", "fr.txt", "--tier", "1.txt", *flags, *way),
                                 expected)

    def test_column_and_encoding_reach_only_the_tier_files_that_need_them(self):
        self.file("w.csv", "tea,thé\nsea,mer\nsummer,été\n".encode("latin1"))
        self.file("latin.txt", "été\n".encode("latin1"))
        self.file("wide.txt", "été\n".encode("utf-16"))
        self.words("été", "utf.txt")
        for way in self.ways():
            for tier, expected in [("w.csv:1", "thé"), ("latin.txt", "été"), ("utf.txt", "été"),
                                   ("wide.txt", "été")]:
                self.assertEqual(self.common("--words", "w.csv", "--column=2", "--encoding=latin1",
                                             "--tier", tier, *way), [expected])

    def test_a_frequency_table_is_read_by_the_name_of_its_column(self):
        body = "1,tea,noun,900\n2,east,adverb,80\n3,sea,name,70\n"
        self.file("lemma.csv", "rank,lemma,PoS,freq\n" + body)
        self.file("odd.csv", "rank,graphie,PoS,freq\n" + body)
        self.file("far.txt", "tea\nform\nsea\n")
        self.compile("words.txt", "-o", "t.trie")
        for way in self.ways():
            for options in [["--tier=lemma.csv:2"], ["--tier=lemma.csv:2", "--column=lemma"],
                            ["--tier=odd.csv:2", "--column=graphie", "--tier=1.txt"]]:
                self.assertEqual(self.common("--words=words.txt", *options, *way), ["east", "tea"])
            for pattern, *options in [
                ("odd.csv:1: 2 columns .* give its header with --column", "--tier=odd.csv"),
                ('words.txt: no column has the header "lema"', "--tier=lemma.csv", "--column=lema"),
                ('words.txt: no column has the header "form"', "--tier=far.txt", "--column=form"),
                ('lemma.csv: no column has the header "graphie"', "--words=lemma.csv",
                 "--tier=odd.csv", "--column=graphie"),
            ]:
                self.refused(pattern, "dicts", "--words=words.txt", *options, *way)
        self.assertEqual(self.common("--words=t.trie", "--tier=odd.csv:1", "--column=graphie"),
                         ["tea"])
        self.refused("chosen by its header", "dicts", "--words=t.trie", "--tier=lemma.csv",
                     "--column=2")
        self.assertIn("column is not used",
                      self.ctl("dicts", "--words=t.trie", "--column=2").stderr)

    def test_lemma_does_not_displace_a_first_column_of_words(self):
        self.file("forms.csv", "inflected,lemma,count\nteas,tea,5\nseats,seat,4\n")
        self.assertEqual(list(self.tiers("--words=forms.csv")), ["seats", "teas"])

    def test_what_a_tier_loses_is_told_each_time(self):
        self.words("dog", "none.txt")
        self.file("empty.txt", "")
        self.file("pairs.txt", "tea,sea\neat,ate\n")
        self.file("phrases.txt", WORDS.replace(" ", "\n") + "\nsea salt" * 4)
        for way in self.ways():
            for tiers, message in [
                (["none.txt"], "none.txt: tier 1 has no words"),
                (["empty.txt"], "empty.txt: the list is empty"),
                (["words.txt", "1.txt"], "1.txt: tier 2 has no words.*commonest first"),
                (["pairs.txt"], "pairs.txt: only the first column"),
                (["phrases.txt"], "phrases.txt: 4 entries are skipped"), (["1.txt"], "^$"),
            ]:
                result = self.ctl("dicts", "--words", "words.txt", *way,
                                  *(f"--tier={tier}" for tier in tiers))
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertRegex(result.stderr, message)

    def test_a_bad_tier_is_refused(self):
        self.file("latin.txt", "tea\nété\n".encode("latin1"))
        self.file("digits.txt", "a1\nb2\ntea\n")
        for way in self.ways():
            words = ["dicts", "--words", "words.txt", *way]
            for tier, message in [("gone.txt:5", "gone.txt: cannot read"), ("1.txt:0", "N from 1"),
                                  ("1.txt:2k", "1.txt:2k: cannot read"),
                                  ("latin.txt", "latin.txt:2: byte 0xe9"),
                                  ("digits.txt", "digits.txt:1: 2 of 3")]:
                self.refused(message, *words, "--tier", tier)
            self.refused("limit of 63", *words, *["--tier=1.txt"] * 64, status=4)
            self.assertEqual(self.tiers(*words[1:], *["--tier=1.txt"] * 63)["set"], 64)
        self.refused("goes with --words", "dicts", "--socket", self.empty.path, *FLAGS)
        self.refused("goes with --words", "judge", "boj9202", *FLAGS)
        result = self.run_program(BUILD / "boggled", "--check", "--no-dict", *FLAGS)
        self.assertIn("--tier goes with --dict", result.stderr)

    def test_no_output_replaces_a_tier_file(self):
        self.assertIn("also an input",
                      self.compile("words.txt", "--tier", "1.txt:2", "-o", "1.txt", status=2))
        self.refused("overwrite", "solve", "te/as", "--words", "words.txt", "--tier", "1.txt:2",
                     "--svg", "1.txt")
        self.assertEqual((self.directory / "1.txt").read_text(), "tea\nsea\ndog\nEAT\n")

    def test_a_compiled_dictionary_keeps_its_tiers_unless_others_are_given(self):
        self.compile("words.txt", *FLAGS, "-o", "t.trie")
        self.compile(self.words("dog", "more.txt"), "t.trie", "--ban", self.words("tea", "b.txt"),
                     "-o", "u.trie")
        expected = {word: tier for word, tier in TIERS.items() if word != "tea"} | {"dog": 3}
        self.assertEqual(self.tiers("--words", "u.trie"), expected)
        self.assertEqual(self.common("--words", "t.trie", "--tier", "2.txt:1"), ["seat"])
        self.compile("1.txt", "-o", "1.trie")
        self.assertEqual(self.common("--words", "words.txt", "--tier", "1.trie"),
                         ["eat", "sea", "tea"])
        self.refused("no first 2 entries", "dicts", "--words", "words.txt", "--tier", "1.trie:2")

    def test_a_reload_sees_a_changed_tier_file_and_tiers_that_are_gone(self):
        self.file("c.yaml", "dictionaries:\n  en: {words: words.txt, tiers: 1.txt}\n")
        daemon = self.daemon("--config", "c.yaml")
        connection = daemon.connect()
        connection.ask("use max_tier=1 ban=eta")
        self.assertEqual(fields(connection.ask("score te/as")[-1])["words"], "3")
        self.words("set eta", "1.txt")
        daemon.ask("reload")
        self.assertEqual(fields(connection.ask("score te/as")[-1])["words"], "1")
        self.file("c.yaml", "dictionaries:\n  en: {words: words.txt}\n")
        daemon.ask("reload")
        self.assertRegex(connection.ask("score te/as")[-1], "^err bad-value max_tier needs")


class Requests(TierTest):
    def setUp(self):
        super().setUp()
        self.file("c.yaml", "dictionaries:\n  en: {words: words.txt, tiers: [1.txt, 2.txt]}\n"
                            "  plain: {words: words.txt}\nlimits: {extra_words: 400}\n")
        self.server = self.daemon("--config", "c.yaml")
        self.environment["BOGGLED_SOCKET"] = str(self.server.path)

    def converse(self, *steps):
        """Each request expects a pattern in the last line of its reply."""
        connection = self.server.connect()
        for request, expected in steps:
            self.assertRegex(connection.ask(request)[-1], expected, request)

    def test_each_line_of_a_listed_word_has_its_tier(self):
        for request in ["solve te/as", "best te/as top=11", "check te/as ann:", "paths te/as seat",
                        "lookup prefix=", "lookup eta tea", "find te/as seat eta"]:
            lines = [line for line in self.server.ask(request)
                     if line.split()[0] in ("word", "missed", "found")]
            self.assertTrue(lines, request)
            for line in lines:
                self.assertEqual(int(fields(line)["tier"]), TIERS[line.split()[1]], request)
            self.assertNotIn("tier=", " ".join(self.server.ask(f"{request} dict=plain")))
        self.assertEqual({row[0]: int(row[3]) for row in rows(self.output("solve", "te/as"))},
                         TIERS)

    def test_find_takes_a_hidden_word_as_an_unlisted_one(self):
        self.assertEqual(self.server.ask("find te/as eta tae max_tier=2"),
                         ["found eta path=1,0,2", "found tae path=0,2,1", "ok found=2 missing=0"])

    def test_an_extra_word_counts_under_any_max_tier(self):
        self.assertEqual(self.common("--extra-words", "seta,tae", "--max-tier", "1"),
                         ["eat", "sea", "seta", "tae", "tea"])

    def test_max_tier_of_use_lasts_until_it_is_lifted(self):
        self.converse(("use max_tier=1", "^ok"), ("score te/as", "words=3 "),
                      ("score te/as max_tier=2", "words=6 "), ("score te/as max_tier=", "words=11"),
                      ("score te/as dict=plain", "words=11"), ("use rules=classic ban=tea", "^ok"),
                      ("score te/as", "words=2 "), ("use max_tier= ban=", "^ok"),
                      ("score te/as", "words=11"), ("use max_tier=1", "^ok"),
                      ("use dict=plain", "^ok"), ("score te/as", "words=11"))

    def test_max_tier_without_tiers_is_refused(self):
        self.converse(("score te/as dict=plain max_tier=1", "^err bad-value"),
                      ("score te/as dict=plain max_tier=64", "words=11"),
                      ("score te/as max_tier=0", "^err bad-value"),
                      ("use dict=plain max_tier=1", "^err bad-value"),
                      ("score te/as", "^err use-failed"))
        self.refused("needs a dictionary with tiers", "score", "te/as", "--dict=plain",
                     "--max-tier=1")

    def test_an_upload_carries_tiers(self):
        connection = self.server.connect()
        for line in ["upload own tiers=2", "append tier=2 eat it's dog", "append tea eat sea x-ray",
                     "append tea tier=1"]:
            self.assertEqual(connection.ask(line), ["ok"])
        *sizes, last = connection.ask("commit count=8")
        self.assertEqual(sizes, [f"tier own tier={tier} words=1" for tier in (1, 2, 3)])
        self.assertRegex(last, "^ok words=3 skipped=1 ")
        self.assertEqual(connection.ask("lookup prefix= dict=own max_tier=2"),
                         ["found eat tier=2", "found tea tier=1", "ok found=2"])
        self.converse(("upload own tiers=64", "^err too-large"), ("upload own tiers=1", "^ok"),
                      ("append tier=2 tea", "^err bad-value"), ("commit", "^err upload-failed"),
                      ("upload own tiers=1", "^ok"), ("append tier=1 tea", "^ok"),
                      ("commit", "^err bad-words"))

    def test_a_request_s_changes_last_for_that_request_alone(self):
        self.converse(("use extra=tae ban=tea", "^ok"), ("score te/as", "words=11"),
                      ("score te/as ban=tae,sea", "words=9"), ("score te/as", "words=11"),
                      ("score te/as extra=tea,aet", "words=12"), ("score te/as ban=", "words=11"),
                      ("score te/as extra=a1", "^err bad-words"),
                      ("score te/as ban=" + "tea," * 401, "^err too-large .*extra_words"),
                      ("score te/as", "words=11"))

    def test_a_request_s_changes_are_counted_and_released(self):
        self.file("c.yaml", "dictionaries:\n  en: {words: words.txt}\n"
                            "limits: {request_bytes: 40K, total_request_bytes: 1M}\n")
        self.server = self.daemon("--config", "c.yaml")
        generator = random.Random(1)
        extra = ["".join(generator.choices("bcdfgh", k=20)) for _ in range(400)]
        self.converse((f"lookup tea extra={','.join(extra)}", "^err too-large .*request_bytes"),
                      *[(f"lookup tea extra={','.join(extra[:60])}", "^ok found=1")] * 200)


@unittest.skipUnless(SMALL.exists(), "needs wamerican-small")
class RealLists(ClientTest):
    def setUp(self):
        super().setUp()
        words, small = ({word for word in path.read_text(encoding="utf-8").split()
                         if word.isascii() and word.isalpha() and word.islower()}
                        for path in (ENGLISH_WORDS, SMALL))
        self.words(" ".join(words), "all.txt")
        self.words(" ".join(words & small), "common.txt")
        self.file("c.yaml", f"dictionaries:\n  en: {{words: all.txt, tiers: {SMALL}, "
                            "skip_capitalized: true, skip_acronyms: true}\n"
                            "  common: {words: common.txt}\n")
        self.server = self.daemon("--config", "c.yaml")
        self.generator = random.Random(13)

    def requests_on_a_board(self, side):
        board = "/".join("".join(self.generator.choices("aaeeeiioulnrssttdgpm", k=side))
                         for _ in range(side))
        return [f"solve {board}", f"score {board}", f"summary {board}", f"score {board} through=3",
                f"best {board} top=4 rules=spellcast swaps={int(side < 6)}",
                f"lookup prefix={board[:2]}", f"lookup prefix={board[0]} top=3"]

    @staticmethod
    def without_tiers(reply):
        """Of a word's equally good paths, any may be shown."""
        free = ("tier=", "path=", "swapped=")
        return [[part for part in line.split() if not part.startswith(free)]
                for line in reply if not line.startswith("tier ")]

    def test_max_tier_answers_as_a_dictionary_of_the_common_words_does(self):
        connection = self.server.connect()
        for side in [4, 4, 5, 5, 14]:
            for request in self.requests_on_a_board(side):
                expected = connection.ask(f"{request} dict=common")
                self.assertRegex(expected[-1], "^ok")
                self.assertEqual(self.without_tiers(connection.ask(f"{request} max_tier=1")),
                                 self.without_tiers(expected), request)

    def test_a_request_s_changes_answer_as_those_of_use_do(self):
        layered, united = self.server.connect(), self.server.connect()
        for side, max_tier in [(4, ""), (4, 1), (5, ""), (5, 1), (14, 1)]:
            requests = self.requests_on_a_board(side)
            found = column("\n".join(self.server.ask(requests[0])[:-1]).replace(" ", "\t"), 1)
            pool = found[:30] + [word[::-1] for word in found[:30]]
            extra, ban, more_extra, more_ban = (
                ",".join(self.generator.sample(pool, 15)) for _ in range(4))
            layered.ask(f"use extra={extra} ban={ban} max_tier={max_tier}")
            united.ask(f"use extra={extra},{more_extra} ban={ban},{more_ban} max_tier={max_tier}")
            for request in [*requests, "lookup " + " ".join(pool), "lookup prefix= top=2"]:
                expected = united.ask(request)
                self.assertRegex(expected[-1], "^ok")
                self.assertEqual(
                    self.without_tiers(layered.ask(f"{request} extra={more_extra} ban={more_ban}")),
                    self.without_tiers(expected), request)
