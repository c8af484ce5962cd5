"""`play`, through a shell on a real pseudo-terminal, whose screen is read as a player sees it."""
import datetime
import fcntl
import importlib
import os
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios

from client_test import ClientTest, rows
from harness import BUILD, ROOT, wait_until

sys.path.append("/usr/lib/python3/dist-packages")  # for a python3 that is not Debian's own
pyte = importlib.import_module("pyte")

ESCAPE, UP, DOWN, BACKSPACE, CTRL_C, CTRL_Z = "\x1b", "\x1b[A", "\x1b[B", "\x7f", "\x03", "\x1a"
PROMPT = r"(?m)^ready>\s*\Z"
BOARD = "pers/latg/sine/ters"


class Terminal:
    """sh, unlike bash, leaves the terminal's modes as a program left them."""

    def __init__(self, test, **environment):
        self.fd, theirs = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.resize(24, 80)
        environment |= {"PS1": "\nready> ", "LC_ALL": "C"}
        self.shell = subprocess.Popen(
            ["setsid", "--ctty", "sh", "-i"], stdin=theirs, stdout=theirs, stderr=theirs,
            cwd=test.directory, env=test.environment | {"TERM": "linux"} | environment)
        os.close(theirs)
        test.addCleanup(self.close)
        self.see(PROMPT)
        self.modes = termios.tcgetattr(self.fd)

    def close(self):
        os.close(self.fd)
        self.shell.kill()
        self.shell.wait()

    def resize(self, height, width):
        self.screen.resize(height, width)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def cells(self):
        return [[self.screen.buffer[y][x] for x in range(self.screen.columns)]
                for y in range(self.screen.lines)]

    def text(self):
        return "\n".join("".join(cell.data for cell in row).rstrip() for row in self.cells())

    def until(self, condition, what):
        def look():
            while select.select([self.fd], [], [], 0)[0]:
                self.stream.feed(os.read(self.fd, 65536))
            return condition()
        try:
            return wait_until(look, what)
        except AssertionError as error:
            raise AssertionError(f"{error}, on this screen:\n{self.text()}") from None

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text()), pattern)

    def lit(self):
        """The initials of the tiles that are lit, in reading order."""
        return "".join(cell.data for row in self.cells() for cell in row
                       if cell.reverse and cell.data.isupper())

    def see_lit(self, labels):
        self.until(lambda: self.lit() == labels, f"{labels} to light up")

    def colours(self):
        return {colour for row in self.cells() for cell in row for colour in (cell.fg, cell.bg)}

    def is_sound(self):
        return termios.tcgetattr(self.fd) == self.modes and not self.screen.cursor.hidden

    def status(self):
        self.see(PROMPT)
        self.type("echo status=$?\n")
        return int(self.see(r"status=(\d+)")[1])


class Game(ClientTest):
    def play(self, arguments, **environment):
        terminal = Terminal(self, **environment)
        terminal.type(f"bogglectl play {arguments}\n")
        terminal.see("Type words of (?s:.*)last word")
        return terminal

    def seconds_left(self, terminal):
        minutes, seconds = terminal.see(r"boggled +(\d+):(\d\d)").groups()
        return 60 * int(minutes) + int(seconds)


class Rounds(Game):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_a_timed_round_ends_by_itself_and_one_key_plays_again(self):
        terminal = Terminal(self)
        terminal.type("bogglectl play te/as --seconds 2\nseat\nsea tee")
        terminal.see("Time is up(?s:.*)Space play again")
        terminal.see("You scored 2 of 5 points: 2 of 5 words")
        terminal.see(r"Missed 3 .*\n.*\n.* set +1\n.* tea +1\n.* teas +1\n")
        terminal.see_lit("TES")
        terminal.type(DOWN)
        terminal.see_lit("TEA")
        terminal.type(" ")
        terminal.until(lambda: terminal.text().count("╭") == 16, "a new board")
        terminal.see("Space play again")
        terminal.type(ESCAPE)
        terminal.see(r"The board was \S+\nYou scored 0 of")
        self.assertEqual(terminal.status(), 0)
        self.assertTrue(terminal.is_sound())

    def test_the_last_word_counts_and_typing_on_does_not_lose_the_result(self):
        terminal = Terminal(self)
        terminal.type("bogglectl play te/as --seconds 1 --daily\nseat")
        terminal.see("boggled  Time is up(?s:.*)Space play again")
        terminal.type("quit sea ")
        terminal.until(lambda: "play again" not in terminal.text(), "the keys to be ignored")
        terminal.see("You scored 1 of 5 points(?s:.*)Space play again")

    def test_each_word_gets_the_daemons_verdict_at_once(self):
        terminal = self.play("te/as --seconds 0 --rules wordhunt --ban-words set")
        for word, verdict in [
            ("SEAT", "scores 400 points"), ("seat", "is already yours"), ("at", "is too short"),
            ("cat", "is not on the board"), ("eat", "is not in the dictionary"),
            ("set", "is banned"), ("a=b,%", "is not in the dictionary"), ("tea", "scores 100"),
        ]:
            terminal.type(word + "\n")
            terminal.see(f"{word} {verdict}")
        terminal.type(UP + "s\n")
        terminal.see(r"900 points, 3 words(?s:.*) teas +400\n.* tea +100\n.* seat +400\n")

    def test_the_path_lights_up_as_one_types(self):
        terminal = self.play("qi/te --seconds 0")
        for keys, labels in [("q", "Q"), ("uit", "QIT"), (BACKSPACE, "QI"), ("e", "QIE")]:
            terminal.type(keys)
            terminal.see_lit(labels)
            self.assertNotIn("No path", terminal.text())
        terminal.see("→(?s:.*)↓")
        terminal.type("x")
        terminal.see("No path spells that")
        terminal.type(ESCAPE + ESCAPE)
        terminal.see("Press Esc again")
        terminal.see_lit("")
        terminal.type("e")
        terminal.see("> e\n")

    def test_a_hint_gives_a_first_tile_and_a_length_and_then_more(self):
        terminal = self.play("qi/te --seconds 0")
        for keys, hint, labels in [("\t", "Qu _ _ _  .5", "Q"), ("?", "Qu I _ _  .5", "QI"),
                                   ("quite\n\t", "Qu _ _  .4", "Q")]:
            terminal.type(keys)
            terminal.see(f"Hint: {hint} letters")
            terminal.see_lit(labels)
        terminal.type("quit\n")
        terminal.see("You have found them all")
        terminal.type("\t" + 2 * ESCAPE)
        terminal.see("You scored 3 of 3 points: 2 of 2 words, 3 hints")

    def test_the_board_is_laid_out_again_after_a_resize(self):
        terminal = self.play(f"{BOARD} --seconds 0")
        terminal.type("set")
        terminal.see("> set")
        terminal.resize(12, 44)
        terminal.see(r"P +E +R +S .*\n.*\n +L +A +T +G(?s:.*)> set\n.*\n Enter .*\Z")
        terminal.resize(6, 30)
        terminal.see("Paused\nEnlarge to 34×9")
        terminal.resize(40, 120)
        terminal.see(r"│  P  │(?s:.*)> set\n{21} Enter")

    def test_an_interrupt_leaves_the_terminal_sound(self):
        terminal = self.play("te/as")
        terminal.type("tea\nse")
        terminal.see("> se")
        self.assertFalse(terminal.is_sound())
        terminal.type(CTRL_C)
        terminal.see("You scored 1 of 5 points")
        self.assertEqual(terminal.status(), 128 + signal.SIGINT)
        self.assertTrue(terminal.is_sound())

    def test_a_suspended_round_goes_on_with_its_private_daemon(self):
        terminal = self.play("te/as --words en.txt")
        terminal.type("te")
        terminal.see("> te")
        terminal.type(CTRL_Z)
        terminal.see(PROMPT)
        self.assertTrue(terminal.is_sound())
        terminal.type("fg\n")
        terminal.until(lambda: "ready>" not in terminal.text(), "the game to return")
        terminal.see("> te")
        terminal.type("a\n")
        terminal.see("tea scores 1 point")

    def test_the_path_shows_with_and_without_colour(self):
        for no_colour, colours in [("", {"default", "cyan", "green"}), ("1", {"default"})]:
            with self.subTest(no_colour):
                terminal = self.play("te/as", NO_COLOR=no_colour)
                terminal.type("sea")
                terminal.see_lit("EAS")
                self.assertEqual(terminal.colours(), colours)

    def test_a_round_outlasts_a_restart_and_a_reload_of_the_daemon(self):
        terminal = self.play("te/as --rules wordhunt --extra-words eat")
        terminal.type("tea\n")
        terminal.see("tea scores")
        self.server.stop()
        terminal.type("eat\n")
        terminal.see("Waiting for the daemon")
        server = self.daemon("--dict", "en=en.txt", path=self.server.path)
        terminal.see("200 points, 2 words")
        self.words("tea east", "en.txt")
        self.assertRegex(server.ask("reload")[-1], "^ok")
        terminal.type("east\n")
        terminal.see("600 points, 3 words")

    def test_an_interrupt_ends_the_wait_for_a_daemon(self):
        terminal = self.play("te/as")
        self.server.stop()
        terminal.type("t")
        terminal.see("Waiting for the daemon")
        terminal.type(CTRL_C)
        self.assertEqual(terminal.status(), 128 + signal.SIGINT)
        self.assertTrue(terminal.is_sound())

    def test_a_terminal_that_cannot_be_drawn_on_is_refused(self):
        terminal = Terminal(self, TERM="dumb")
        terminal.type("bogglectl play\n")
        terminal.see('cannot draw on a terminal of the type "dumb"')
        self.assertEqual(terminal.status(), 2)


class Words(Game):
    def test_the_dictionarys_folding_decides_what_is_the_same_word(self):
        self.words("été côte cote thé")
        terminal = self.play("cot/hee --words words.txt --fold-accents --seconds 0")
        terminal.type("CÔX" + BACKSPACE + BACKSPACE + "ô")
        terminal.see("> Cô\n")
        terminal.see_lit("CO")
        terminal.type("te\ncote\n")
        terminal.see("cote is already yours")
        terminal.type(2 * ESCAPE)
        terminal.see(r"Missed 1 (?s:.*) été +1")

    def test_tiles_of_any_alphabet_stay_in_their_boxes(self):
        self.words("éjo жаль さくら")
        terminal = self.play("éjo/さくら/жал --words words.txt --seconds 0")
        terminal.see("│  É  │ │  J  │ │  O  │(?s:.*)│  さ │ │  く │ │  ら │(?s:.*)│  Ж  │")
        terminal.type("さくら\n")
        terminal.see("さくら scores 1 point")

    def test_an_offensive_word_scores_but_is_never_shown(self):
        self.words("shit hit")
        terminal = self.play("sh/it --words words.txt --opponent hard --seconds 0")
        terminal.type("\t")
        terminal.see("Hint: H _ _")
        terminal.type(2 * ESCAPE)
        terminal.see("Missed 1  Yours 0  Computer's 1")
        self.assertNotIn("shit", terminal.text())
        self.assertEqual(
            self.output("play", "sh/it", "--words=words.txt", "--opponent=hard", stdin="shit"),
            "you\tshit\tok\t1\ncomputer\thit\tok\t1\n")

    def test_a_rare_word_scores_but_is_never_missed(self):
        self.words("tea sea eta seta")
        self.words("tea sea", "common.txt")
        for option, verdict, score in [("", "scores 1", 1), ("--max-tier 1", "is a bonus", 0)]:
            with self.subTest(option):
                terminal = self.play(f"te/as --words words.txt --tier common.txt {option}")
                terminal.type("tea\neta\n")
                terminal.see(f"eta {verdict}")
                terminal.type(2 * ESCAPE)
                terminal.see("Missed 1 ")
                terminal.see(f"You scored 1 of 2 points: 1 of 2 common words, .{score} for 1 other")


class English(Game):
    def setUp(self):
        super().setUp()
        self.environment["BOGGLED_SOCKET"] = str(self.daemon("--default-dict").path)

    def dealt(self, *options, **more):
        result = self.ctl("play", *options, **more)
        self.assertEqual(result.returncode, 0, result.stderr)
        return re.fullmatch(r"bogglectl: the board is (\S+)\n", result.stderr)[1]

    def test_with_no_option_it_starts_a_round_of_three_minutes(self):
        terminal = self.play("")
        first = self.seconds_left(terminal)
        self.assertIn(first, range(120, 181))
        terminal.until(lambda: self.seconds_left(terminal) < first, "the clock to run")

    def test_boards_are_clean_and_have_many_common_words(self):
        boards = "".join(self.dealt("--seed", str(seed)) + "\n" for seed in range(12))
        self.assertEqual(len(set(boards.split())), 12)
        for _, words, _ in rows(self.output("score", "--batch", "--max-tier=1", stdin=boards)):
            self.assertGreater(int(words), 70)
        self.words(re.sub("#.*", "", (ROOT / "data/offensive-en.txt").read_text(encoding="utf-8")))
        offensive = self.output("score", "--batch", "--words=words.txt", stdin=boards)
        self.assertEqual({words for _, words, _ in rows(offensive)}, {"0"})

    def test_rolls_options_deal_rolls_board(self):
        self.words("the and", "avoid.txt")
        for options in ["--dice=new4", "--level=hard", "--min-longest=9",
                        "--size=3x5 --min-words=90 --contains=garden",
                        "--no-dead-tiles --shape=donut --avoid=avoid.txt"]:
            with self.subTest(options):
                options = ["--seed=a b", *options.split()]
                self.assertEqual(self.dealt(*options),
                                 rows(self.output("roll", "--clean", *options))[0][0])

    def test_every_preset_deals_a_board_with_words_that_fits_the_screen(self):
        presets = self.objects("rules")[0]["names"]
        self.assertIn("wordsearch", presets)
        terminal = Terminal(self)
        for preset in presets:
            with self.subTest(preset):
                terminal.type(f"bogglectl play --rules {preset} --seed 1\n")
                self.assertGreater(int(terminal.see(r"0 of (\d+) common words\n")[1]), 20)
                terminal.type(CTRL_C)
                terminal.see(PROMPT)

    def test_the_daily_seed_is_the_date(self):
        before = datetime.date.today()
        board = self.dealt("--daily")
        self.assertIn(board, [self.dealt(f"--seed={day}") for day in {before, before.today()}])

    def test_the_opponent_finds_words_over_the_round_and_shared_ones_cancel(self):
        finds = rows(self.output("play", BOARD, "--opponent=hard"))
        _, word, _, score = finds[0]
        terminal = self.play(f"{BOARD} --opponent hard")
        so_far = terminal.see(r"Computer +[1-9]\d* points?, (\d+) word")[1]
        self.assertLess(int(so_far), len(finds) / 2)
        self.assertNotIn(word, terminal.text())
        terminal.type(f"{word}\nsine\n")
        terminal.see(f"You +{int(score) + 1} points, 2 words")
        terminal.type(2 * ESCAPE)
        total = sum(int(find[3]) for find in finds[1:])
        terminal.see(f"You found (?s:.*)The computer wins: you 1, computer {total}\\.")
        terminal.type("\t\t")
        terminal.see(f"{word} +shared(?s:.*) {finds[1][1]} ")

    def test_a_weaker_opponent_knows_fewer_commoner_and_shorter_words(self):
        tiers = {row[0]: int(row[3]) for row in rows(self.output("solve", BOARD))}
        counts, means = [], []
        for level, last_tier in [("easy", 1), ("medium", 2), ("hard", 3)]:
            words = [row[1] for row in rows(self.output("play", BOARD, "--opponent", level))]
            self.assertLessEqual(max(tiers[word] for word in words), last_tier)
            counts.append(len(set(words)))
            means.append(sum(map(len, words)) / len(words))
        self.assertEqual(counts, [12, 21, 36])
        self.assertTrue(means[0] < means[1] < means[2], means)


class WithoutATerminal(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_it_prints_what_check_does(self):
        words = "seat\r\nSEAT tea, at\ncat =1+1 qqq\n"
        self.file("you", words)
        for options in [[], ["--format=json"], ["--rules=boggle-party"]]:
            with self.subTest(options):
                self.assertEqual(self.output("play", "te/as", *options, stdin=words),
                                 self.output("check", "te/as", "you", *options))

    def test_bad_options_are_refused(self):
        for options, message in [
            ("--count 2", "--count is not for play"), ("--sheet a.html", "--sheet is not for play"),
            ("--daily --seed 1", "not both"), ("--opponent brutal", "--opponent"),
            ("--seconds -1", "--seconds"), ("abc/de", "row"),
        ]:
            with self.subTest(options):
                self.refused(message, "play", *options.split())

    def test_bogglectl_has_no_curses_and_finds_the_game_on_the_path(self):
        self.assertIn("curses", self.run_program("ldd", BUILD / "bogglectl-play").stdout)
        self.assertNotRegex(self.run_program("ldd", BUILD / "bogglectl").stdout, "curses|tinfo")
        alone = shutil.copy(BUILD / "bogglectl", self.directory)
        self.assertEqual(self.run_program(alone, "play", "te/as", stdin="tea").stdout,
                         "you\ttea\tok\t1\n")
        result = self.run_program(alone, "play", environment={"PATH": str(self.directory)})
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot run bogglectl-play", result.stderr)
