"""The daemon keeps within what the system allows, and gives back what it no longer uses."""
import contextlib
import os
import random
import resource
from concurrent.futures import ThreadPoolExecutor

from harness import SANITIZER, ENGLISH_WORDS, fields, measures_memory, wait_until
from probes import (CAT, CAT_REPLY, ENDLESS, HOPELESS, KIB, MIB, STRANGER, WORDS, ServiceTest,
                    acting_as, descriptors, filler, process_status, square, stat)

GIB = 1024 * MIB


def limits_of(daemon):
    lines = [fields(line) for line in daemon.ask("stats") if line.startswith("stat limit ")]
    return {line["name"]: float(line["value"]) for line in lines}


def with_address_space(size):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


class Cgroups(ServiceTest):
    def lay_out(self, groups, files):
        """The harness makes the test's directory the root of /proc and /sys."""
        files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in (files | {"proc/self/cgroup": groups}).items():
            (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
            self.file(name, text + "\n")

    def test_the_defaults_follow_the_tightest_limit_of_a_group_and_its_ancestors(self):
        processors = min(len(os.sched_getaffinity(0)), 64)
        for groups, files, workers, request_bytes in [
            ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/b/memory.max": "max"},
             processors, 2 * GIB),
            ("0::/c/d", {"c/d/cpu.max": "150000 100000", "c/d/memory.max": str(GIB),
                         "c/memory.max": str(512 * MIB)}, min(processors, 2), 256 * MIB),
            ("2:cpu,cpuacct:/e\n1:memory:/e\n0::/",
             {"cpu/e/cpu.cfs_quota_us": "100000", "cpu/e/cpu.cfs_period_us": "100000",
              "memory/memory.limit_in_bytes": str(GIB)}, 1, 512 * MIB),
            ("0::/f/g", {"f/g/memory.max": "max", "f/g/memory.high": "max",
                         "f/memory.high": str(256 * MIB)}, processors, 128 * MIB),
            ("0::/", {"cpu.max": "1000 100000", "memory.max": str(64 * MIB)}, 1, 32 * MIB),
        ]:
            with self.subTest(groups):
                self.lay_out(groups, files)
                daemon = self.daemon("--no-dict")
                limits = limits_of(daemon)
                self.assertEqual(stat(daemon, "workers"), workers)
                self.assertEqual(limits["total_request_bytes"], request_bytes)
                self.assertEqual(limits["total_buffer_bytes"], min(request_bytes // 4, 256 * MIB))

    def test_the_defaults_follow_physical_memory_where_no_group_has_less(self):
        for memory_max, request_bytes in (("max", 250 * MIB), (str(GIB), 250 * MIB),
                                          (str(64 * MIB), 32 * MIB)):
            with self.subTest(memory_max):
                self.lay_out("0::/", {"memory.max": memory_max})
                self.file("proc/meminfo", "MemTotal:         512000 kB\nMemFree:   1000 kB\n")
                limits = limits_of(self.daemon("--no-dict"))
                self.assertEqual(limits["total_request_bytes"], request_bytes)

    def test_the_configuration_outranks_the_cgroup(self):
        self.lay_out("0::/", {"cpu.max": "1000 100000", "memory.max": str(64 * MIB)})
        daemon = self.serve(workers=3, total_request_bytes="1G")
        self.assertEqual((stat(daemon, "workers"), limits_of(daemon)["total_request_bytes"]),
                         (3, GIB))


@measures_memory
class OutOfMemory(ServiceTest):
    def assert_served_or_refused(self, replies):
        for reply in replies:
            self.assertRegex(reply[-1], "^(ok|err (busy|too-large|upload-failed|timeout) )")

    def test_16_workers_in_400_mib_outlive_a_batch_of_wildcard_boards(self):
        daemon = self.daemon("--dict", f"en={ENGLISH_WORDS}", "--workers", "16",
                             preexec_fn=with_address_space(400 * MIB))
        self.assertEqual(limits_of(daemon)["total_request_bytes"], 200 * MIB)
        connection = daemon.connect()
        connection.send(*["solve ?ers/l?tg/si?e/ters top=100 timeout=0.5"] * 48)
        self.assert_served_or_refused(connection.reply() for _ in range(48))
        self.assertRegex(daemon.ask(CAT)[-1], "^ok score=")

    def test_limits_above_what_the_system_has_fail_requests_and_never_the_daemon(self):
        self.words(WORDS)
        limits = dict.fromkeys(("line_bytes", "request_bytes", "total_request_bytes",
                                "total_buffer_bytes"), "2G")
        daemon = self.daemon("--config", self.configure(**limits), "--workers", "2",
                             preexec_fn=with_address_space(64 * MIB))
        chance = random.Random(1)
        words = " ".join("".join(chance.choices("abcdefgh", k=99)) for _ in range(10_000))
        cases = {
            "a line": ["score " + "x" * 80 * MIB],
            "a board": ["roll size=4096x4096"],
            "paths": [f"paths {square(5, 'a')} {'a' * 12}"],
            "a reply": [f"summary {square(1200)}"],
            "a compile": ["upload a", *[f"append {words}"] * 6, "commit"],
            "an upload": ["upload a", *[f"append {words}"] * 40],
        }

        def ask(requests):
            with contextlib.closing(daemon.connect()) as connection:
                replies = [connection.ask(request) for request in requests]
                self.assertEqual(connection.ask("ping"), ["ok"])
                return replies

        for name, requests in cases.items():
            with self.subTest(name):
                self.assertIn(["err busy the system has too little memory left"], ask(requests))
                self.assertEqual(daemon.ask(CAT), CAT_REPLY)
        with ThreadPoolExecutor(len(cases)) as pool:
            for replies in pool.map(ask, cases.values()):
                self.assert_served_or_refused(replies)
        self.words(" ".join([words] * 5))
        self.assert_refused(daemon.ask("reload"), "reload-failed", "memory")
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)

    def test_replies_that_pile_up_past_what_the_system_has_cost_only_their_clients(self):
        self.words(WORDS)
        daemon = self.daemon("--config", self.configure(total_buffer_bytes="2G"), "--workers", "2",
                             preexec_fn=with_address_space(64 * MIB))
        with contextlib.ExitStack() as stack:
            for _ in range(60):
                connection = stack.enter_context(contextlib.closing(daemon.connect()))
                with contextlib.suppress(ConnectionError):
                    connection.send(*["help"] * 3000)
            wait_until(lambda: "does not read" in daemon.log, "a client to be dropped")
        wait_until(lambda: stat(daemon, "connections") == 1, "the clients to go")
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)


class GivingBack(ServiceTest):
    def footprint(self, daemon):
        return process_status(daemon, "Threads"), descriptors(daemon)

    def assert_all_is_given_back(self, daemon, footprint):
        wait_until(lambda: stat(daemon, "connections") == 1 and stat(daemon, "scratch_bytes") == 0
                   and stat(daemon, "worker_threads") == 2 * stat(daemon, "workers"), "a sweep")
        watcher = daemon.connect()
        wait_until(lambda: watcher.ask("stats")[-1].endswith(" connections=1"), "connections to go")
        self.assertIn("stat request_bytes value=0", watcher.ask("stats"))
        self.assertIn("stat buffer_bytes value=0", watcher.ask("stats"))
        watcher.close()
        # A worker's fresh thread starts before its old one ends.
        wait_until(lambda: self.footprint(daemon) == footprint, "the first threads and descriptors")

    def test_a_soak_ends_with_the_threads_and_memory_that_it_began_with(self):
        self.words(f"{WORDS} {filler(3000)}")
        self.directory.chmod(0o755)
        configuration = self.configure("socket_mode: 0666\n", request_seconds=86400,
                                       total_request_bytes="12M", total_buffer_bytes="1M")
        daemon = self.daemon("--config", configuration, "--workers", "1",
                             path=self.directory / "socket")
        before, memory = self.footprint(daemon), process_status(daemon, "RssAnon") * KIB

        with contextlib.ExitStack() as stack:
            for _ in range(33):
                stack.enter_context(contextlib.closing(daemon.connect())).send(ENDLESS)
            wait_until(lambda: stat(daemon, "worker_threads") == 34, "the threads to be counted")
            wait_until(lambda: stat(daemon, "scratch_bytes") > 0, "scratch to be counted")

        bans = filler(3000).replace(" ", ",")
        scripts = [
            [CAT] * 300, ["solve ?e/a? swaps=1"], ["lookup prefix=z"] * 20, ["reload"], ["stats"],
            [f"use ban={bans}", CAT, "reload", CAT, CAT], ["use extra=tac", CAT, f"{CAT} dict=a"],
            ["upload a", f"append {filler(20_000)}", "commit", f"{CAT} dict=a"],
            ["upload b", f"append {filler(40_000)}"], ["roll count=100"], ["nonsense\xff"],
            [f"score {square(500)}"], [f"score {square(700)}"], ["check te/as a:tea b:seat"],
            [f"{HOPELESS} timeout=0.02"], [f"{ENDLESS} size=30x30 top=1000 timeout=0.03"],
        ]
        users = [0, STRANGER, STRANGER + 1] if os.geteuid() == 0 else [None]
        chance = random.Random(11)
        clients = []
        for number in range(240):
            user = chance.choice(users)
            with acting_as(user) if user else contextlib.nullcontext():
                connection = daemon.connect()
            clients.append((connection, sum(chance.choices(scripts, k=3), []), number % 3 == 0))

        def play(client):
            connection, requests, leaves = client
            with contextlib.closing(connection), contextlib.suppress(ConnectionError, EOFError), \
                    ThreadPoolExecutor(1) as sender:
                sender.submit(connection.send, *requests)
                for _ in requests[:len(requests) // 2 if leaves else None]:
                    self.assertRegex(connection.reply()[-1], "^(ok|err (busy|timeout|denied|"
                                     "unknown-verb|unknown-dict|upload-failed|use-failed) )")
                connection.socket.shutdown(2)
                return True

        with ThreadPoolExecutor(16) as pool:
            # How many of them have to give way depends on the machine's speed.
            self.assertIn(True, list(pool.map(play, clients)))
        self.assert_all_is_given_back(daemon, before)
        if not SANITIZER:  # the C library keeps a few pages of each old stack and arena
            wait_until(lambda: process_status(daemon, "RssAnon") * KIB < memory + 2 * MIB, "a trim")
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)


class CacheDirectory(ServiceTest):
    def test_it_is_where_its_setting_says(self):
        self.words(WORDS)
        home = self.directory
        for setting, environment, expected in [
            ("cache_dir: ~/.cache/b\n", {}, ".cache/b"),
            ("cache_dir: null\n", {}, ".cache/boggled"),
            ("cache_dir: ~\n", {"XDG_CACHE_HOME": f"{home}/x"}, "x/boggled"),
            ("", {"CACHE_DIRECTORY": f"{home}/a:{home}/b"}, "a"),
        ]:
            with self.subTest(expected):
                before = set(home.rglob("*.trie"))
                result = self.boggled("--check", "--config", self.configure(setting),
                                      environment=environment)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual({path.parent for path in set(home.rglob("*.trie")) - before},
                                 {home / expected})

    def test_a_tilde_without_a_home_is_refused(self):
        result = self.boggled("--check", "--config", self.configure("cache_dir: ~/b\n"),
                              environment={"HOME": ""})
        self.assertEqual(result.returncode, 2)
        self.assertIn("boggled.yaml:5: ~/b: HOME is not set", result.stderr)
