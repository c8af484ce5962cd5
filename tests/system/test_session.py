"""What a connection remembers: defaults, uploads, and extra and banned words."""
from client_test import WORDS, ClientTest, column
from harness import fields


class Session(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve("--workers=4", "--dict", f"other={self.words('eat east')}")

    def converse(self, *steps):
        """Pipelines the requests. Each expects an error's code, or some fields of its ok."""
        connection = self.server.connect()
        connection.send(*(request for request, _ in steps))
        for request, expected in steps:
            last = connection.reply()[-1]
            wanted = expected.split() if expected.startswith("err") else ["ok", *expected.split()]
            self.assertLessEqual(set(wanted), set(last.split()), f"{request}: {last}")

    def test_use_applies_in_order_and_to_its_connection_only(self):
        self.converse(("score te/as", "words=5"), ("use dict=other", ""),
                      ("score te/as", "words=2"), ("use min_length=4", ""),
                      ("score te/as", "words=1 longest=east"),
                      ("score te/as dict=en", "words=2 longest=seat"))
        self.converse(("score te/as", "words=5"))

    def test_pinning_again_keeps_the_rules(self):
        self.converse(("use min_length=4 pin=true", ""), ("use pin=true", ""),
                      ("score te/as", "words=2"))

    def test_keys_beat_named_rules_which_beat_use_which_beats_the_configuration(self):
        self.file("c.yaml", "dictionaries:\n  en: {words: en.txt}\nrules: {min_length: 5}\n")
        self.server = self.daemon("--config", "c.yaml")
        self.converse(("score te/as", "words=0"), ("use min_length=2", ""),
                      ("score te/as", "words=6"), ("score te/as rules=big", "words=2"),
                      ("score te/as rules=big min_length=3", "words=5"),
                      ("score te/as min_length=3 rules=big", "words=5"),
                      ("score te/as", "words=6"))

    def test_requests_after_a_failed_use_fail_unless_they_name_their_own(self):
        for use, code, own in [("dict=fr", "unknown-dict", "dict=en"),
                               ("rules=nope", "unknown-rules", "rules=classic"),
                               ("min_length=x", "bad-value", "rules=classic"),
                               ("dcit=other", "unknown-key", "dict=en rules=classic"),
                               ("dict=\x01", "bad-encoding", "dict=en rules=classic")]:
            with self.subTest(use):
                self.converse((f"use {use}", f"err {code}"), ("score te/as", "err use-failed"),
                              ("ping", ""), (f"score te/as {own}", "words=5"),
                              ("score te/as", "err use-failed"),
                              (f"use {own}", ""), ("score te/as", "words=5"))

    def test_a_use_with_a_tab_counts_as_a_failed_use(self):
        self.converse(("use\tdict=other", "err bad-encoding"), ("score te/as", "err use-failed"),
                      ("score te/as dict=en rules=classic", "words=5"))

    def test_an_upload_is_asked_for_by_name_on_its_connection_only(self):
        self.converse(("upload mine", ""), ("append ate", ""), ("append SATE ate", ""),
                      ("commit count=3", "words=2"), ("score te/as dict=mine", "longest=sate"),
                      ("score te/as", "longest=seat"),
                      ("upload en", ""), ("append eta", ""), ("commit", "words=1"),
                      ("score te/as dict=en", "longest=eta"))
        self.converse(("score te/as dict=mine", "err unknown-dict"),
                      ("score te/as dict=en", "longest=seat"))

    def test_requests_after_a_failed_upload_never_fall_back(self):
        for name, steps in [
            ("wrong count", [("append ate", ""), ("commit count=2", "err")]),
            ("empty", [("commit", "err bad-words")]),
            ("unspellable", [("append a1 b2 c3 ate", ""), ("commit", "err bad-words")]),
            ("bad bytes", [("append ate", ""), (b"append \xff", "err bad-encoding"),
                           ("commit", "err upload-failed")]),
            ("misspelt", [("append ate", ""), ("apend eta", "err unknown-verb"),
                          ("commit", "err upload-failed")]),
        ]:
            with self.subTest(name):
                self.converse(("upload en", ""), *steps,
                              ("score te/as dict=en", "err upload-failed"),
                              ("score te/as", "err upload-failed"),
                              ("score te/as dict=other", "words=2"),
                              ("upload en", ""), ("append eta", ""), ("commit", "words=1"),
                              ("score te/as dict=en", "longest=eta"))

    def test_a_fingerprint_follows_the_words_and_folding_but_not_their_order(self):
        def fingerprint(words, settings=""):
            connection = self.server.connect()
            connection.send(f"upload x {settings}", f"append {words}", "commit")
            return fields([connection.reply() for _ in range(3)][-1][-1])["fingerprint"]

        own = fields(self.server.ask("dicts")[0])["fingerprint"]
        self.assertEqual(fingerprint(" ".join(reversed(WORDS.upper().split())) + " cat"), own)
        self.assertNotEqual(fingerprint(WORDS + " dog"), own)
        self.assertNotEqual(fingerprint(WORDS, "fold_accents=true"), own)
        self.converse((f"score te/as fingerprint={own}", "words=5"),
                      (f"score te/as dict=other fingerprint={own}", "err dict-changed"))

    def test_a_pinned_fingerprint_refuses_reloaded_words(self):
        pinned = self.server.connect()
        pinned.ask(f"use fingerprint={fields(self.server.ask('dicts')[0])['fingerprint']}")
        self.output("reload")
        self.assertEqual(pinned.ask("score cat/"), ["ok score=1 words=1 longest=cat"])
        self.assertEqual(pinned.ask("use dict=en"), ["ok"])
        self.words("cat dog", "en.txt")
        self.output("reload")
        for request in "score cat/", "score cat/ dict=en":
            self.assertRegex(pinned.ask(request)[0], "^err dict-changed ")
        for request in "score cat/ dict=other", "use dict=other", "score cat/ dict=en":
            self.assertRegex(pinned.ask(request)[0], "^ok")

    def test_extra_and_banned_words_reach_every_verb(self):
        self.converse(("use extra=SATE,tea,zaz ban=seat,dog", ""),
                      ("score te/as", "words=5 longest=sate"), ("solve te/as", "words=5 longest=sate"),
                      ("summary te/as", "words=5 longest=sate"), ("score zaz/", "longest=zaz"),
                      ("lookup sate", "found=1"), ("lookup seat", "missing=1"),
                      ("check te/as a:seat b:sate", "winner=b"),
                      ("score te/as dict=other", "words=4"),
                      ("use extra= ban=", ""), ("score te/as", "words=5 longest=seat"))

    def test_an_upload_can_fold_as_another_dictionary_does(self):
        self.converse(("upload a fold_accents=true keep_letters=ñ", ""), ("append tea", ""),
                      ("commit", ""), ("upload b fold_like=a skip_capitalized=true", ""),
                      ("append été año Ate", ""), ("commit", "words=2"),
                      ("lookup ete ano año dict=b", "found=2 missing=1"),
                      ("upload c fold_like=", ""), ("append été", ""), ("commit", ""),
                      ("lookup ete dict=c", "found=0"), ("use dict=b", ""),
                      ("upload c fold_like=", ""), ("append été", ""), ("commit", ""),
                      ("lookup ete dict=c", "found=1"),
                      ("upload d fold_like=a fold_accents=false", "err bad-request"),
                      ("upload d fold_like=a keep_letters=ñ", "err bad-request"),
                      ("upload d fold_like=nope", "err unknown-dict"),
                      ("upload d fold_like=", "err upload-failed"))

    def test_the_client_uploads_words_to_a_named_socket(self):
        before = self.output("dicts")
        socket = ["--socket", self.server.path]
        text = self.output(*socket, "--words", self.words("ate été", "mine"), "--fold-accents",
                           "solve", "te/ae")
        self.assertEqual(column(text), ["ate", "été"])
        self.refused("bad", *socket, "--words", self.words("a1 b2", "bad"), "score", "te/as")
        self.assertEqual(self.output("dicts"), before)
