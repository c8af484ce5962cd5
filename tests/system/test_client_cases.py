"""The client keeps its user's files whole, and says so where a command could mislead."""
import itertools
import os
import random
import string

from client_test import ClientTest, ServedTest, column, rows
from harness import BUILD, SANITIZER


def generated_words(count, letters, lengths):
    chance = random.Random(1)
    return " ".join("".join(chance.choices(letters, k=chance.choice(lengths)))
                    for _ in range(count))


class Overwriting(ServedTest):
    def names_of(self, path):
        os.symlink(path.name, f"{path}.soft")
        os.link(path, f"{path}.hard")
        return [path.name, f"./{path.name}", str(path), f"../{path.parent.name}/{path.name}",
                f"{path.name}.soft", f"{path.name}.hard"]

    def test_a_picture_replaces_no_input_by_any_name(self):
        for name, contents, commands in [
            ("w", "tea\nseat\n", ["solve te/as --words w", "roll --words en.txt --words w",
                                  "summary te/as --words w.soft", "optimize --boards 9 --words w"]),
            ("ban", "tea\n", ["solve te/as --ban ban", "solve te/as --show sea --ban ban"]),
            ("avoid", "tea\n", ["roll --avoid avoid"]),
            ("b", "te/as\n", ["solve -f b", "summary --file b.hard", "solve --heat -f b"]),
            ("r.yaml", "min_length: 4\n", ["solve te/as --rules r.yaml", "roll --rules ./r.yaml"]),
        ]:
            path = self.file(name, contents)
            for output, command in itertools.product(self.names_of(path), commands):
                with self.subTest(command=command, output=output):
                    self.refused("--svg would overwrite", *command.split(), "--svg", output)
                    self.assertEqual(path.read_text(), contents)

    def test_a_picture_does_not_replace_the_standard_input(self):
        path = self.file("b", "te/as\n")
        for output, command in itertools.product(self.names_of(path), ["solve", "solve -f -"]):
            with self.subTest(command=command, output=output):
                result = self.run_program("sh", "-c", f'"$0" {command} --svg "$1" < b',
                                          BUILD / "bogglectl", output)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn("would overwrite the standard input", result.stderr)
                self.assertEqual(path.read_text(), "te/as\n")

    def test_a_picture_replaces_any_other_file(self):
        self.file("b", "te/as\n")
        copy = self.file("copy", "te/as\n")
        self.output("solve", "-f", "b", "--svg", "copy")
        self.assertIn("<svg", copy.read_text())

    def test_a_picture_may_be_named_as_a_preset_is(self):
        old = self.file("ruzzle", "an older picture")
        self.output("solve", "te/as", "--rules", "ruzzle", "--svg", "ruzzle")
        self.assertIn("<svg", old.read_text())


class Remarks(ServedTest):
    def test_a_yes_or_no_after_a_switch_is_refused(self):
        for command in ["find axte/ tea --wrap no", "find axte/ tea --wrap On",
                        "fit tea seat --cover no", "fit tea seat --clean false",
                        "roll --no-dead-tiles yes", "best te/as --each-swap off",
                        "lookup --no-spawn true"]:
            with self.subTest(command):
                self.refused("write {}={};".format(*command.split()[-2:]), *command.split())

    def test_a_clear_switch_gets_no_remark(self):
        for words, answers in [("ab --wrap=no", ["no"]), ("ab --wrap false", ["no"]),
                               ("--wrap ab no", ["yes", "no"]), ("--wrap -- no", ["no"]),
                               ("ab --wrap=yes no", ["yes", "no"])]:
            with self.subTest(words):
                result = self.ctl("find", "axb/xxx/xxx", *words.split())
                self.assertEqual((column(result.stdout, 1), result.stderr), (answers, ""))

    def test_any_switch_can_be_turned_off(self):
        for command, switch in [("fit tea seat --seed 1", "--cover"), ("solve te/as", "--heat"),
                                ("best te/as --swaps 1", "--each-swap")]:
            with self.subTest(switch):
                self.assertEqual(self.output(*command.split(), switch, f"{switch}=no"),
                                 self.output(*command.split()))
        self.refused("--cover takes yes or no", "fit", "tea", "--cover=maybe")

    def test_an_option_that_would_be_ignored_is_refused(self):
        for command, message in [
            ("stats --dice new4", "--dice is not for stats"),
            ("ping --rules big", "--rules is not for ping"),
            ("dicts --ban-words tea", "--ban-words is not for dicts"),
            ("lookup tea --min-length 4", "--min-length is not for lookup"),
            ("rules big --rules ruzzle", "not both"),
            ("roll --max-bonus-words 3", "--max-tier"),
            ("solve te/as --clean", "--sheet"),
            ("solve te/as --svg a --svg b", "--svg can be given only once"),
            ("solve te/as --through 0 --through 1", "--through can be given only once"),
            ("fit --span tea --span seat", "--span can be given only once"),
            ("solve te/as --show tea --show seat --svg a", "--show once"),
        ]:
            with self.subTest(command):
                self.refused(message, *command.split())

    def test_show_draws_each_word(self):
        each = [self.output("solve", "te/as", "--show", word) for word in ("tea", "seat")]
        both = ["solve", "te/as", "--show", "tea", "--show", "seat"]
        self.assertEqual(self.output(*both), "\n".join(each))
        self.assertEqual(column(self.output(*both, "--format=tsv")), ["tea", "seat"])
        self.refused('"a cat" is not on the board', *both, "--show", "a cat", status=1)

    def test_text_that_no_tiles_spell_comes_back_as_it_was_given(self):
        for text, command in itertools.product(["sea lion", "a=b", "1,5", "100%", "%20", ""],
                                               [["find", "te/as"], ["lookup"]]):
            with self.subTest(text=text, command=command):
                self.assertEqual(column(self.output(*command, text, status=1)), [text])
                self.assertEqual(self.objects(*command, text, status=1)[0]["answers"][0]["word"],
                                 text)
                self.assertEqual(self.output(*command, text, "--format=text", status=1),
                                 f"{text}  no\n")
        self.words("a=b =1+1 a\x1b[2J", "ann")
        self.assertEqual(column(self.output("check", "te/as", "ann"), 1),
                         ["a=b", "'=1+1", "a\\x1b[2J"])
        self.assertIn("  a=b  ", self.output("check", "te/as", "ann", "--format=text"))
        self.assertEqual(column(self.output("trace", "te/as", "0,1,2", "t a", status=1)), ["t a"])

    def test_a_bare_board_gets_a_hint(self):
        for board in ["pers/latg/sine/ters", "perslatgsineters", "qxzv latg sine ters"]:
            with self.subTest(board):
                self.refused("put solve before it", *board.split())

    def test_the_help_fits_a_screen(self):
        lines = self.output("--help").splitlines()
        self.assertLess(len(lines), 24)
        self.assertLess(max(map(len, lines)), 80)
        self.assertIn(" squaredle", self.output("help", "rules"))

    def test_show_says_why_a_word_would_not_score(self):
        for (word, options, remark), form in itertools.product([
            ("plitneg", "", "is no word"),
            ("set", "--ban-words set", "is banned"),
            ("set", "--min-length 4", "is too short"),
            ("teas", "--max-length 3", "is too long"),
            ("SET", "", None),
            ("plitneg", "--extra-words plitneg", None),
        ], ["text", "tsv", "json"]):
            with self.subTest(word=word, options=options, form=form):
                result = self.ctl("solve", "pers/latg/sine/ters", "--show", word, "--format", form,
                                  *options.split())
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn(word.lower(), result.stdout)
                self.assertRegex(result.stderr, f'"{word.lower()}" {remark}' if remark else r"\A\Z")


class Spreadsheets(ServedTest):
    def test_only_a_cell_that_would_run_gets_an_apostrophe(self):
        words = ["@SUM(A1)", "+1+1", "-2+3", "tea", "a+b", "-"]
        self.words(" ".join(words), "ann")
        self.assertEqual(column(self.output("check", "te/as", "ann"), 1),
                         ["'@SUM(A1)", "'+1+1", "'-2+3", "tea", "a+b", "-"])
        [answer] = self.objects("check", "te/as", "ann")
        self.assertEqual([verdict["word"] for verdict in answer["players"][0]["verdicts"]], words)

    def test_so_does_a_players_name(self):
        for name, lead in [("=1+1", "'"), ("@a", "'"), ("+a", "'"), ("-a", "'"), (" =1", "'"),
                           ('"=1"', "'"), ("a=1", "")]:
            with self.subTest(name):
                self.words("tea", name)
                self.assertEqual(rows(self.output("check", "te/as", "--", name)),
                                 [[lead + name, "tea", "ok", "1"]])
                self.assertEqual(self.objects("check", "te/as", "--", name)[0]["winner"], [name])

    def test_so_does_a_word_that_another_command_repeats(self):
        for command in [["find", "te/as"], ["lookup"]]:
            with self.subTest(command):
                self.assertEqual(column(self.output(*command, "@1", "+1", "tea", status=1)),
                                 ["'@1", "'+1", "tea"])


class Refereeing(ServedTest):
    def test_any_word_is_a_duplicate_the_second_time(self):
        words = "tea TEA zzz zzz at at cat cat a1 a1 sea sea"
        self.words(words, "ann")
        self.words("tea", "bo")
        self.assertEqual(
            column(self.output("check", "te/as", "ann", "bo", "--ban-words=tea"), 2),
            ["banned", "duplicate", "not-a-word", "duplicate", "too-short", "duplicate",
             "not-on-board", "duplicate", "not-a-word", "duplicate", "ok", "duplicate", "banned"])

    def test_text_and_json_give_each_of_many_players_their_own_verdicts(self):
        chance = random.Random(1)
        lists = {f"p{number}": chance.choices(["tea", "sea", "cat", "zzz"], k=number % 4)
                 for number in range(300)} | {"last": ["seat"]}
        for name, words in lists.items():
            self.words(" ".join(words), name)
        command = ["check", "te/as", *lists]
        expected = rows(self.output(*command))
        self.assertEqual([row[:2] for row in expected],
                         [[name, word] for name, words in lists.items() for word in words])

        [answer] = self.objects(*command)
        self.assertEqual([player["player"] for player in answer["players"]], list(lists))
        self.assertEqual([[player["player"], each["word"], each["verdict"], str(each["score"])]
                          for player in answer["players"] for each in player["verdicts"]], expected)
        self.assertEqual(answer["winner"], ["last"])

        blocks = self.output(*command, "--format=text").split("\n\n")[1:len(lists) + 1]
        self.assertEqual([block.split(":")[0] for block in blocks], list(lists))
        self.assertEqual(
            [[block.split(":")[0], *line.split()] for block in blocks
             for line in block.splitlines()[1:]],
            [[name, word, score if verdict == "ok" else verdict]
             for name, word, verdict, score in expected])


class Seeds(ServedTest):
    def test_seed_text_deals_the_same_board_again(self):
        for command, (given, encoded) in itertools.product(
                [["roll"], ["optimize", "--boards=50", "--top=1"]],
                [("a b", "a%20b"), ("100%", "100%25"), ("a\tb", "a%09b"), ("é", "é")]):
            with self.subTest(command=command, seed=given):
                [board] = self.objects(*command, "--seed", given)
                self.assertEqual((board["seed"], board["seed_text"]), (encoded, given))

    def test_so_does_that_of_a_random_seed(self):
        [board] = self.objects("roll")
        self.assertEqual(self.objects("roll", "--seed", board["seed_text"]), [board])


class Optimizing(ClientTest):
    def test_a_count_of_boards_and_a_target_give_one_result_on_any_number_of_workers(self):
        words = self.words(generated_words(3000, "aeinrstdlo", range(3, 7)))
        daemons = [self.daemon("--dict", f"en={words}", "--workers", count) for count in "124"]
        search = ["optimize", "--size=3x3", "--boards=40000", "--top=3"]
        for seed in "1" if SANITIZER else "123":
            best = int(column(daemons[0].ctl(*search, "--seed", seed).stdout, 1)[0])
            for target, status in [(best * 8 // 10, 0), (best * 19 // 20, 0), (best + 1, 1)]:
                with self.subTest(seed=seed, target=target):
                    results = [daemon.ctl(*search, "--seed", seed, f"--target={target}")
                               for daemon in daemons]
                    self.assertEqual([(each.returncode, each.stdout) for each in results],
                                     [(status, results[0].stdout)] * 3)


class Rolling(ClientTest):
    def test_a_bound_of_nothing_is_met(self):
        self.serve(words=generated_words(3000, string.ascii_lowercase, [3]))
        for bound, seed in itertools.product(["--max-words=0", "--max-score=0"], "12"):
            with self.subTest(bound=bound, seed=seed):
                [[board, *totals]] = rows(
                    self.output("roll", "--size=5x5", bound, "--tries=20000", "--seed", seed))
                self.assertEqual(totals, ["0", "0"])
                self.assertEqual(self.output("solve", board), "")

    def test_a_part_of_a_required_word_cannot_be_avoided(self):
        self.serve(words="classroom room")
        for part in ["room", "class", "ssr", "moor", "classroom"]:
            with self.subTest(part):
                self.refused(f'^bogglectl: avoid: .*"classroom".*"{part}"', "roll", "--seed=1",
                             "--contains=classroom", "--avoid", self.words(f"zebra {part}"),
                             status=1)

    def test_a_part_that_splits_a_tile_can_be_avoided(self):
        self.serve(words="quit")
        self.assertEqual(
            column(self.output("roll", "--fixed=(qu)i*/", "--contains=quit", "--seed=1",
                               "--avoid", self.words("uit tiuq"))), ["(qu)it/"])

    def test_avoid_dict_deals_as_avoid_does(self):
        connection = self.serve().connect()
        for request in ["upload rude", "append tea set", "commit"]:
            self.assertRegex(connection.ask(request)[-1], "^ok")
        roll = "roll size=3x3 seed=1 count=20"
        expected = connection.ask(f"{roll} avoid=tea,set,sea")
        self.assertEqual(len(expected), 21)
        self.assertEqual(connection.ask(f"{roll} avoid_dict=rude avoid=sea"), expected)
        for keys in ["avoid=sea", "avoid_dict=rude"]:
            self.assertNotEqual(connection.ask(f"{roll} {keys}"), expected)

    def test_avoid_dict_must_exist_and_fold_letters_alike(self):
        connection = self.serve().connect()
        self.assertRegex(connection.ask("roll avoid_dict=rude")[-1], "^err unknown-dict ")
        for request in ["upload rude fold_accents=true", "append thé", "commit"]:
            self.assertRegex(connection.ask(request)[-1], "^ok")
        self.assertRegex(connection.ask("roll avoid_dict=rude")[-1], "^err bad-value avoid_dict ")


class Judging(ServedTest):
    def test_a_file_is_read_as_the_standard_input_is(self):
        for judge, lines, answer in [
            ("boj9202", "2 PLASTER GNAT 1 PERS LATG SINE TERS", "6 PLASTER 2\n"),
            ("algospot", "1 URLPM XPRET GIAET XTNZY XOQRS 1 REPEAT", "REPEAT YES\n"),
        ]:
            with self.subTest(judge):
                text = self.words(lines, "input").read_text()
                self.assertEqual(self.output("judge", judge, "input"), answer)
                self.assertEqual(self.output("judge", judge, stdin=text), answer)
                self.assertEqual(self.output("judge", judge, "-", stdin=text), answer)

    def test_a_bad_file_is_named(self):
        self.refused("absent", "judge", "boj9202", "absent")
        self.refused("input:1: ", "judge", "boj9202", self.words("many", "input"))
