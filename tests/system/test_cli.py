"""bogglectl's commands, formats, exit statuses and batches."""
import re
import select
import subprocess

from client_test import ServedTest, column, rows
from harness import BUILD, PATIENCE, fields


class Commands(ServedTest):
    def test_a_pipe_gets_the_fixed_tsv_columns(self):
        for command, status, expected in [
            ("solve qite/", 0, "quite\t2\t0,1,2,3\nquit\t1\t0,1,2\n"),
            ("solve qite/ --sort alphabet --top 1", 0, "quit\t1\t0,1,2\n"),
            ("solve qite/ --through 3", 0, "quite\t2\t0,1,2,3\n"),
            ("solve xx/xx", 0, ""), ("score te/as", 0, "5\t5\tseat\n"), ("score x/", 0, "0\t0\t\n"),
            ("find te/as TEA a", 0, "tea\tyes\t0,1,2\na\tyes\t2\n"),
            ("find te/as tat sate", 1, "tat\tno\t\nsate\tyes\t3,2,0,1\n"),
            ("paths ca/tt cat", 0, "cat\t1\t0,1,2\ncat\t1\t0,1,3\n"),
            ("summary at/ --min-length 2", 0,
             "length\t2\t1\t0\ninitial\ta\t1\t0\ntile\t0\t1\ta\t1\ntile\t1\t1\tt\t0\n"),
            ("lookup CAT dog", 1, "cat\tyes\t\ndog\tno\t\n"),
            ("lookup --prefix se --top 2", 0, "sea\tyes\t\nseat\tyes\t\n"), ("reload", 0, ""),
        ]:
            with self.subTest(command):
                self.assertEqual(self.output(*command.split(), status=status), expected)
        self.assertEqual(rows(self.output("dicts"))[0][:4], ["en", "15", "10", "0"])
        self.assertEqual(column(self.output("ping")), ["ok"])
        self.assertIn(["reloads_total", "1", ""], rows(self.output("stats")))
        self.assertIn(["min_length", "4"], rows(self.output("rules", "big", "--format=tsv")))

    def test_every_command_gives_one_json_object_and_some_text(self):
        self.words("tea", 'a"\\n')
        for command, expected, text in [
            ("solve cat/", {"board": "cat/", "rows": 1, "columns": 3, "score": 1, "longest": "cat",
                            "solution": [{"word": "cat", "score": 1, "path": [0, 1, 2]}]}, "C  A  T"),
            ("score x/", {"score": 0, "words": 0, "longest": ""}, "0 |[Nn]o "),
            ("summary catx/", {"dead": 1}, "dead tiles: x"),
            ("find cat/ at", {"answers": [{"word": "at", "found": True, "path": [1, 2]}]}, "yes"),
            ("paths ca/tt cat", {"paths": 2}, "0,1,3"),
            ("lookup cat", {"answers": [{"word": "cat", "found": True}]}, "yes"),
            ('check te/as a"\\n', {"winner": ['a"\\n']}, "winner"),
            ("roll --fixed te/a* --contains seat --seed 07", {"board": "te/as", "seed": "07"}, "T  E"),
            ("optimize --fixed te/a* --boards 500 --top 1", {"board": "te/as", "score": 5}, "5"),
            ("dicts", {"default": "en"}, "15 words"), ("ping", {"protocol": 1}, r"\d\.\d"),
            ("stats", {"errors": 0}, "workers"), ("reload", {"dicts": 1}, "1|[Rr]eload"),
        ]:
            with self.subTest(command):
                [answer] = self.objects(*command.split())
                self.assertEqual({key: answer[key] for key in expected}, expected)
                self.assertRegex(self.output(*command.split(), "--format=text"), text)

    def test_options_may_stand_anywhere(self):
        for command in ("--min-length 4 score te/as", "score --min-length=4 te/as",
                        "score te --min-length 4 as", "--dict en score te/as --rules big"):
            with self.subTest(command):
                self.assertEqual(self.output(*command.split()), "2\t2\tseat\n")

    def test_bad_usage_exits_with_2_and_names_the_mistake(self):
        for command, pattern in [
            ("", "--help"), ("dance", "dance"), ("score te/as --colour", "--colour"),
            ("score te/as --format xml", "xml"), ("score te/as --dict", "--dict"),
            ("score te/as --dict fr", "fr"), ("score te/as --rules nope", "nope"),
            ("score te/as --min-length x", "min.length"), ("score -f absent", "absent"),
            ("score te/as --size 2x", "size"), ("find te/as", "WORD"), ("judge nope", "boj9202"),
            ("check te/as absent", "absent"), ("--words absent score te/as", "absent"),
            ("ping --count 2", "--count"),
            ("score -f absent -f en.txt", "only once"), ("solve te/as --heat", "--svg"),
            ("solve te/as --svg -", "--svg takes a file"), ("solve -f en.txt --svg en.txt", "overwrite"),
        ]:
            with self.subTest(command):
                self.refused(pattern, *command.split())

    def test_no_argument_becomes_a_second_request_or_reaches_the_terminal(self):
        for bad in "x\nreload\n", "x\rreload", "x\x1b[2J", "x\x9b2J", "x dict=nope", "dict=nope":
            self.words("tea", bad)
            for arguments in [
                ["find", "te/as", bad], ["lookup", bad], ["paths", "te/as", bad], ["score", bad],
                ["score", f"({bad})/"], ["rules", bad], ["check", "te/as", bad], [bad], [f"--{bad}"],
                ["roll", "--seed", bad], ["roll", "--contains", bad], ["roll", "--fixed", bad],
                ["lookup", "--prefix", bad],
                *(["solve", "te/as", option, bad] for option in (
                    "--dict", "--rules", "--points", "--sort", "--show", "--extra-words",
                    "--ban-words", "--fingerprint", "--timeout")),
            ]:
                with self.subTest(arguments):
                    result = self.ctl("--format=text", *arguments)
                    self.assertIn(result.returncode, (0, 1, 2))
                    self.assertNotRegex(result.stdout + result.stderr, r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
                    self.assertNotIn('"nope"', result.stderr)
        self.assertEqual(self.requests("reload"), 0)

    def test_every_example_in_the_help_runs(self):
        self.environment["BOGGLED_SOCKET"] = str(self.daemon("--default-dict").path)
        listed = self.output("help", "commands").split("\n\n")[0]
        commands = re.findall(r"^  ([a-z]+)  ", listed, flags=re.M)
        self.assertLessEqual({"solve", "judge", "ping"}, set(commands))
        for example in re.findall(r"^  (bogglectl .*)", self.output("--help"), flags=re.M):
            self.assertEqual(self.run_program("bash", "-c", example).returncode, 0, example)
        for command in commands:
            examples = re.findall(r"^  ([a-z].*)", self.output(command, "--help"), flags=re.M)
            self.assertIn(f"bogglectl {command}", " ".join(examples))
            for example in examples:
                with self.subTest(example):
                    result = self.run_program("bash", "-eo", "pipefail", "-c", example)
                    negative = result.returncode == 1 and "\tno\t" in result.stdout
                    self.assertTrue(result.returncode == 0 or negative, result.stderr)


class Batches(ServedTest):
    def test_output_pairs_with_input_past_a_failed_board(self):
        result = self.ctl("score", "--batch", stdin="te/as\nabc/de\n\ncat/\n(x\ncat/")
        self.assertEqual(result.stdout,
                         "5\t5\tseat\n!bad-board\n\n1\t1\tcat\n!bad-board\n1\t1\tcat\n")
        self.assertEqual(re.findall(r":(\d+): ", result.stderr), ["2", "5"])
        self.assertEqual(result.returncode, 2)

    def test_solve_parts_boards_with_a_blank_line(self):
        self.assertEqual(self.output("solve", "--batch", stdin="cat/\nx/\nabc\ntea/\n", status=2),
                         "cat\t1\t0,1,2\n\n\n!bad-board\n\ntea\t1\t0,1,2\n")

    def test_a_failed_board_is_an_object_in_json(self):
        answers = self.objects("score", "--batch", stdin="cat/\n\nabc\ntea/\n", status=2)
        self.assertEqual([each.get("error") or each["longest"] for each in answers],
                         ["cat", "bad-board", "tea"])

    def test_the_highest_status_wins(self):
        self.file("c.yaml", "dictionaries:\n  en: {words: en.txt}\nlimits: {board_cells: 4}\n")
        socket = self.daemon("--config", "c.yaml").path
        text = self.output("--socket", socket, "score", "--batch", status=4,
                           stdin="abc\nabc/def\nabc\ncat/\n")
        self.assertEqual(column(text), ["!bad-board", "!too-large", "!bad-board", "1"])

    def test_a_long_batch_keeps_its_order(self):
        boards = ["te/as", "cat/", "ebe/efe", "x/", "qi/te"]
        scores = [fields(self.server.ask(f"score {board}")[0])["score"] for board in boards]
        text = self.output("score", "--batch", stdin="\n".join(boards * 6000))
        self.assertTrue(column(text) == scores * 6000)

    def test_each_line_is_answered_before_the_next_is_sent(self):
        with subprocess.Popen([BUILD / "bogglectl", "score", "--batch"], env=self.environment,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, bufsize=0) as client:
            for line, answer in [(b"a\n", b"0\t0\t\n"), (b"cat/\n", b"1\t1\tcat\n"), (b"\n", b"\n"),
                                 (b"abc\n", b"!bad-board\n"), (b"tea/\r\n", b"1\t1\ttea\n")]:
                client.stdin.write(line)
                self.assertTrue(select.select([client.stdout], [], [], PATIENCE)[0], line)
                self.assertEqual(client.stdout.readline(), answer)
        self.assertEqual(client.returncode, 2)
