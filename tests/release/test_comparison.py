"""The comparison passes what may change, and fails what may not."""
import unittest

from comparison import TIED_PATHS, output_differences, reply_differences

WORD = '{"word":"tea","score":1,"path":[0,1,2]}\n'


class Comparison(unittest.TestCase):
    def check(self, compare, old, allowed, broken):
        for new in [old, *allowed]:
            with self.subTest(allowed=new):
                self.assertEqual(compare(old, new), [])
        for new in broken:
            with self.subTest(broken=new):
                self.assertNotEqual(compare(old, new), [])

    def check_output(self, command, form, old, allowed, broken, free=frozenset()):
        self.check(lambda a, b: output_differences(command, form, a, b, free), old, allowed, broken)

    def check_reply(self, old, allowed, broken):
        self.check(lambda a, b: reply_differences(a.split("|"), b.split("|")), old, allowed, broken)

    def test_tsv(self):
        self.check_output("solve", "tsv", "a\t1\n\nb\t2\n", ["a\t1\tx\n\nb\t2\tx\n"], [
            "", "a\t1\nb\t2\n", "b\t2\n\na\t1\n", "a\t1\n\nb\t3\n", "a\n\nb\n", "a\t1\n\nb\t2",
            "a\t1\n\nb\t2\nc\t3\n", "x\ta\t1\n\nx\tb\t2\n"])
        self.check_output("score", "tsv", "1\t1\ttea\n", [], ["1\t1\ttea\tx\n"])
        self.check_output("rules", "tsv", "q\tqu\n", ["new\t1\nq\tqu\n"], ["q\tq\n", "new\t1\n"])
        names = "# The daemon's own: {}\n".format
        self.check_output("rules", "tsv", names("a,b"), [names("a,c,b")], [names("a,c"), "\n"])

    def test_json(self):
        self.check_output("solve", "json", WORD, [
            '{"new": 1, "path": [0, 1, 2], "score": 1, "word": "t\\u0065a"}\n'
        ], [WORD.replace(*change) for change in [
            (":1,", ':"1",'), (":1,", ":1.0,"), (":1,", ":true,"), ("score", "points"),
            ("1,2", "2,1"), ("[0,1,2]", '"0,1,2"'), ("\n", "\n" + WORD)]])
        self.check_output("score", "json", '{"error":"a","message":"b"}\n',
                          ['{"error":"a","message":"c"}\n'],
                          ['{"error":"c","message":"b"}\n', '{"error":"a"}\n'])

    def test_a_free_path_is_still_a_path(self):
        self.check_output("solve", "json", WORD, [WORD.replace("1,2", "3,2")],
                          [WORD.replace("0,1,2", ""), WORD.replace("tea", "sea")], TIED_PATHS)
        self.check_output("solve", "tsv", "tea\t1\t0,1,2\n", ["tea\t1\t0,3,2\n"],
                          ["tea\t1\t\n", "tea\t1\t0 1 2\n", "tea\t2\t0,1,2\n"], TIED_PATHS)

    def test_replies(self):
        self.check_reply("word a score=1|ok words=1 score=1",
                         ["new line|word a new=2 score=1|ok score=1 words=1"],
                         ["ok words=1 score=1", "word b score=1|ok words=1 score=1",
                          "word a|ok words=1 score=1", "word a score=1|ok words=2 score=1",
                          "word a score=1|word b score=1|ok words=1 score=1", "err busy now"])
        self.check_reply("err bad-value a", ["word a|err bad-value b"], ["err bad-board a", "ok"])
        self.check_reply("rule q value=qu|ok names=a,b",
                         ["rule new value=1|rule q value=qu|ok names=a,c,b"],
                         ["rule q value=q|ok names=a,b", "rule q value=qu|ok names=a"])
