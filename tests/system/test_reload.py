"""A reload swaps everything at once, or nothing."""
import contextlib
import fcntl
import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import SANITIZER, fields, wait_until
from probes import (CAT, CAT_REPLY, MIB, WORDS, ServiceTest, descriptors, filler, is_answered,
                    resident, start_work, stat)

TAC_REPLY = ["ok score=1 words=1 longest=tac"]


class Reload(ServiceTest):
    def test_nothing_changes_until_each_way_of_asking(self):
        def hang_up(daemon):
            daemon.process.send_signal(signal.SIGHUP)
            wait_until(lambda: "reloaded" in daemon.log, "the reload")

        ways = {
            "request": lambda daemon: self.assertEqual(daemon.ask("reload"), ["ok dicts=1"]),
            "bogglectl": lambda daemon: self.assertEqual(daemon.ctl("reload").returncode, 0),
            "SIGHUP": hang_up,
        }
        for name, reload in ways.items():
            with self.subTest(name):
                daemon = self.serve()
                connection = daemon.connect()
                self.words("tac")
                self.assertEqual(connection.ask(CAT), CAT_REPLY)
                reload(daemon)
                self.assertEqual(connection.ask(CAT), TAC_REPLY)
                self.assertEqual(stat(daemon, "reloads_total"), 1)

    def test_rules_and_limits_change_at_once_and_workers_wait_for_a_restart(self):
        self.words(WORDS)
        daemon = self.daemon("--config", self.configure("workers: 1\n"))
        self.configure("workers: 2\nrules:\n  points: 3:7\n", board_cells=3)
        self.assertEqual(daemon.ask("reload"), ["ok dicts=1 restart=workers"])
        self.assertEqual(daemon.ask(CAT), ["ok score=7 words=1 longest=cat"])
        self.assert_refused(daemon.ask("score cats/"), "too-large", "board_cells (3)")
        self.assertEqual(stat(daemon, "workers"), 1)
        self.assertIn("wait for a restart", daemon.log)

    def test_each_reload_names_the_settings_that_differ_from_those_in_force(self):
        self.words(WORDS)
        daemon = self.daemon("--config", self.configure("workers: 1\n"))
        self.configure("workers: 2\nsocket_mode: 0600\n")
        self.assertEqual(daemon.ask("reload"), ["ok dicts=1 restart=socket_mode,workers"])
        result = daemon.ctl("reload")
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (0, "", "bogglectl: changes to socket_mode,workers wait for a restart\n"))
        self.configure("workers: 1\n")
        self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])

    def test_a_refused_reload_does_not_reload(self):
        daemon = self.serve()
        for request in ("reload\tnow", "reload\t", "reload \t", "reload now", "reload a=b",
                        "reload" + " " * 5000 + "\t"):
            self.assertRegex(daemon.ask(request)[0], "^err ")
        self.assertEqual(stat(daemon, "reloads_total"), 0)
        self.assertEqual(daemon.ask("  reload  \r"), ["ok dicts=1"])
        self.assertEqual(stat(daemon, "reloads_total"), 1)

    def test_bans_are_compiled_once_after_a_reload_and_pin_no_old_dictionary(self):
        daemon = self.serve()
        connection = daemon.connect()
        bans = f"cat,{filler(4999).replace(' ', ',')}"
        self.assertEqual(connection.ask(f"use ban={bans}"), ["ok"])
        compiled = stat(daemon, "request_bytes")
        self.words(f"tac {WORDS}")
        daemon.ask("reload")
        self.assertEqual(stat(daemon, "request_bytes"), len(bans))
        maps = Path(f"/proc/{daemon.process.pid}/maps").read_text()
        self.assertLessEqual(len(re.findall(r"\.trie\b", maps)), 1)
        connection.send(*[CAT] * 3000)
        self.assertEqual([connection.reply() for _ in range(3000)], [TAC_REPLY] * 3000)
        self.assertAlmostEqual(stat(daemon, "request_bytes"), compiled, delta=200)

    def test_pipelined_requests_fall_on_their_own_side_of_a_reload(self):
        connection = self.serve().connect()
        self.words("tac")
        connection.send(*[CAT] * 500, "reload", *[CAT] * 500)
        self.assertEqual([connection.reply() for _ in range(1001)],
                         [CAT_REPLY] * 500 + [["ok dicts=1"]] + [TAC_REPLY] * 500)

    def test_a_request_under_way_finishes_on_the_old_dictionary(self):
        boards = 20_000
        while True:  # until the work is long enough to span the reload
            daemon = self.serve("cat")
            work = start_work(daemon, f"optimize size=1x3 top=1 seed=1 boards={boards}")
            self.words("zoo")
            self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])
            if not is_answered(work):
                break
            boards *= 2
        self.assertRegex(work.reply()[0], "^board (cat|tac)/ .* words=1 ")
        self.assertEqual(daemon.ask("lookup cat zoo")[:2], ["missing cat", "found zoo"])

    @contextlib.contextmanager
    def holding_up(self, path):
        """A lease makes whoever opens the file wait. Gives a check of whether somebody does."""
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        with open(path, "rb") as file:
            try:
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            except OSError:
                self.skipTest("needs a file system with leases")
            yield lambda: fcntl.fcntl(file, fcntl.F_GETLEASE) != fcntl.F_WRLCK

    def test_others_are_served_during_a_reload_and_its_caller_waits(self):
        daemon = self.serve()
        with self.holding_up(self.words("tac")) as is_held_up:
            caller, second_caller, leaver = (start_work(daemon, "reload") for _ in range(3))
            wait_until(is_held_up, "the reload to start")
            leaver.close()
            self.assertEqual(daemon.ask(CAT), CAT_REPLY)
            self.assertFalse(is_answered(caller))
        self.assertEqual([caller.reply(), second_caller.reply()], [["ok dicts=1"]] * 2)
        self.assertEqual(daemon.ask(CAT), TAC_REPLY)

    def test_a_pinned_fingerprint_outlives_only_a_reload_of_the_same_words(self):
        daemon = self.serve()
        connection = daemon.connect()
        connection.ask(f"use fingerprint={fields(connection.ask('dicts')[0])['fingerprint']}")
        self.words(" ".join(reversed(WORDS.upper().split())))
        daemon.ask("reload")
        self.assertEqual(connection.ask(CAT), CAT_REPLY)
        self.words("tac")
        daemon.ask("reload")
        self.assert_refused(connection.ask(CAT), "dict-changed")

    def test_100_reloads_under_load_fail_nothing_mix_nothing_and_leak_nothing(self):
        request = "solve te/as sort=alphabet"
        versions = [["ate", "eat", "tea"], ["sat", "sea", "set"]]
        padding = filler(5000)
        daemon = self.serve(f"{' '.join(versions[0])} {padding}")
        is_over = threading.Event()

        def words_of(reply):
            return [line.split()[1] for line in reply[:-1]]

        def load(connection):
            seen = set()
            while not is_over.is_set():
                connection.send(*[request] * 20)
                seen |= {(*words_of(reply), reply[-1])
                         for reply in (connection.reply() for _ in range(20))}
            return seen

        control = daemon.connect()
        sizes = []
        with ThreadPoolExecutor() as pool:
            loads = [pool.submit(load, daemon.connect()) for _ in range(2)]
            try:
                for number in range(1, 101):
                    self.words(f"{' '.join(versions[number % 2])} {padding}")
                    self.assertEqual(control.ask("reload"), ["ok dicts=1"])
                    self.assertEqual(words_of(control.ask(request)), versions[number % 2])
                    sizes.append((resident(daemon), descriptors(daemon)))
            finally:
                is_over.set()
        self.assertEqual(loads[0].result() | loads[1].result(),
                         {(*words, f"ok score=3 words=3 longest={words[0]}") for words in versions})
        self.assertEqual(sizes[-1][1], sizes[9][1])
        if not SANITIZER:
            self.assertLess(sizes[-1][0] - sizes[9][0], MIB)


class BadReload(ServiceTest):
    def test_a_bad_file_changes_nothing_and_the_caller_gets_the_reason(self):
        def pipe_in_place_of(name):
            (self.directory / name).unlink()
            os.mkfifo(self.directory / name)

        def second_dictionary():
            self.words("tac")
            self.file("boggled.yaml", "dictionaries: {a: {words: words.txt}, b: {words: gone}}")

        cases = [
            (lambda: self.configure("worker: 2\n"), 'boggled.yaml:5: unknown key "worker"'),
            (lambda: self.configure("rules: [\n"), "not valid YAML"),
            (lambda: self.configure("rules: nonesuch\n"), "nonesuch"),
            (lambda: self.configure(board_cells=0), "board_cells takes a number"),
            ((self.directory / "boggled.yaml").unlink, "boggled.yaml: cannot read"),
            ((self.directory / "words.txt").unlink, "words.txt: cannot read"),
            (lambda: self.words(""), "words.txt"),
            (lambda: self.file("words.txt", b"caf\xe9\n"), "UTF-8"),
            (lambda: self.file("words.txt", b"\x89BOGGLED"), "damaged"),
            (second_dictionary, "gone: cannot read"),
            (lambda: pipe_in_place_of("words.txt"), "is a pipe"),
        ]
        daemon = self.serve()
        for spoil, reason in cases:
            with self.subTest(reason):
                self.words(WORDS)
                self.configure()
                spoil()
                self.assert_refused(daemon.ask("reload"), "reload-failed", reason)
                self.assertEqual(daemon.ask(CAT), CAT_REPLY)
        self.assertEqual(stat(daemon, "reloads_failed_total"), len(cases))
        (self.directory / "words.txt").unlink()
        self.words("tac")
        self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])
        self.assertEqual(daemon.ask(CAT), TAC_REPLY)

    def test_the_reason_reaches_bogglectl_and_after_sighup_the_log(self):
        daemon = self.serve()
        self.configure("worker: 2\n")
        daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: 'did you mean "workers"' in daemon.log, "the reason")
        result = daemon.ctl("reload")
        self.assertEqual(result.returncode, 2)
        self.assertIn('did you mean "workers"', result.stderr)
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)
