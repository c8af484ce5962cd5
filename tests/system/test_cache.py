"""The cache and compiled files only ever save time, whatever happens to them."""
import fcntl
import os
import resource

from harness import PATIENCE
from probes import CAT, CAT_REPLY, KIB, OWNER, WORDS, ServiceTest, filler

KEY = "0123456789abcdef" * 2


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1:]


DAMAGE = {
    "emptied": lambda data: b"",
    "cut in the header": lambda data: data[:100],
    "cut in half": lambda data: data[:len(data) // 2],
    "a bit flipped": flip_a_bit,
    "zeroed": lambda data: bytes(len(data)),
}


class Cache(ServiceTest):
    def setUp(self):
        super().setUp()
        self.cache = self.directory / "cache"
        self.cache.mkdir()
        self.arguments = ("--cache-dir", self.cache, "--dict", "en=words.txt")
        self.words(f"{WORDS} {filler(2000)}")

    def start(self, *arguments, **options):
        daemon = self.daemon(*self.arguments, *arguments, **options)
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)
        return daemon

    def files(self):
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns)
                for path in self.cache.iterdir()}

    def test_a_second_start_compiles_nothing(self):
        self.start().stop()
        (name, _), = first = self.files().items()
        os.utime(self.directory / "words.txt", (0, 0))
        daemon = self.start()
        self.assertEqual(self.files().items(), first)
        with open(f"/proc/{daemon.process.pid}/maps", encoding="utf-8") as maps:
            self.assertRegex(maps.read(), rf"r--s .*/{name}\n")

    def test_other_words_of_the_same_size_and_date_or_other_options_compile_again(self):
        path = self.words("cat café")
        os.utime(path, (0, 0))
        self.start()
        os.utime(self.words("cat cafè"), (0, 0))
        self.assertEqual(self.start().ask("lookup café cafe")[-1], "ok found=0 missing=2")
        self.assertEqual(self.start("--fold-accents").ask("lookup cafe")[0], "found cafè")
        self.assertEqual(len(self.files()), 3)

    def test_a_damaged_file_is_built_again(self):
        self.start().stop()
        path, = self.cache.iterdir()
        sound = path.read_bytes()
        for name, damage in DAMAGE.items():
            with self.subTest(name):
                path.write_bytes(damage(sound))
                daemon = self.start()
                daemon.stop()
                self.assertRegex(daemon.log, "warning: .* is damaged")
                self.assertTrue(path.read_bytes() == sound)

    def assert_serves_from_memory(self, daemon, cause):
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)
        self.assertRegex(daemon.log, f"warning: .*{cause}.* from memory")
        self.assertEqual(self.files(), {})

    def test_with_no_room_it_serves_from_memory_and_leaves_nothing(self):
        def fill_up():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8 * KIB, 8 * KIB))

        self.assert_serves_from_memory(self.start(preexec_fn=fill_up), "File too large")

    def test_with_a_read_only_directory_it_serves_from_memory(self):
        self.cache.chmod(0o555)
        daemon = self.daemon_of(OWNER, *self.arguments) if os.geteuid() == 0 else self.start()
        self.assert_serves_from_memory(daemon, "Permission denied")

    def test_removing_the_cache_does_not_disturb_a_daemon(self):
        daemon = self.start()
        for path in self.cache.iterdir():
            path.unlink()
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)

    def test_a_start_after_kill_9_during_a_compile_works_and_leaves_one_sound_file(self):
        self.words(f"{WORDS} {filler(30_000)}")
        path = self.directory / "socket"
        for moment, has_come in (("compiling", path.exists),
                                 ("writing", lambda: os.listdir(self.cache))):
            with self.subTest(moment):
                killed = self.daemon(*self.arguments, path=path, ready=False)
                # The moment is too short for wait_until to catch.
                while not has_come() and killed.process.poll() is None:
                    continue
                killed.process.kill()
                killed.process.wait(PATIENCE)
                daemon = self.start(path=path)
                self.assertEqual(daemon.ask("lookup prefix=z top=1")[-1], "ok found=30000 shown=1")
                daemon.stop()
                self.assertNotIn("warning", daemon.log)
                stored, = self.cache.iterdir()
                self.assertEqual(stored.suffix, ".trie")
                stored.unlink()

    def test_a_half_written_file_is_removed_unless_its_writer_lives(self):
        abandoned, growing, notes = (self.file(f"cache/{name}", "half") for name in (
            f"{KEY}.trie.1-1.partial", f"{KEY}.trie.2-2.partial", "notes.partial"))
        with open(growing, "ab") as writer:
            fcntl.flock(writer, fcntl.LOCK_EX)
            self.start()
        self.assertEqual([path.exists() for path in (abandoned, growing, notes)],
                         [False, True, True])

    def test_only_the_64_files_used_last_are_kept(self):
        for age in range(70):
            os.utime(self.file(f"cache/{age:032x}.trie", "old"), (1000 - age, 1000 - age))
        self.start()
        self.assertEqual(len(self.files()), 64)
        self.assertLessEqual({f"{age:032x}.trie" for age in range(63)}, self.files().keys())

    def test_daemons_that_start_together_share_one_file(self):
        daemons = [self.daemon(*self.arguments, ready=False) for _ in range(4)]
        for daemon in daemons:
            daemon.wait_until_ready()
            self.assertEqual(daemon.ask(CAT), CAT_REPLY)
        self.assertEqual(len(self.files()), 1)


class UsersFiles(ServiceTest):
    def compile(self, *arguments, **options):
        result = self.boggled("compile", *arguments, "-o", "en.trie", **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.directory / "en.trie"

    def test_damage_while_serving_changes_no_answer(self):
        words = self.words(f"{WORDS} {filler(2000)}")
        for path in (self.compile(words), words):
            daemon = self.daemon("--dict", f"en={path}")
            every_word = daemon.ask("lookup prefix=")
            sound = path.read_bytes()
            for name, damage in DAMAGE.items():
                with self.subTest(file=path.name, damage=name):
                    path.write_bytes(damage(sound))
                    self.assertEqual(daemon.ask(CAT), CAT_REPLY)
                    self.assertTrue(daemon.ask("lookup prefix=") == every_word)
            path.write_text("dog\n")
            self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])
            self.assertEqual(daemon.ask("lookup prefix=")[:-1], ["found dog"])

    def test_a_damaged_compiled_file_is_refused_by_name(self):
        path = self.compile(self.words(WORDS))
        sound = path.read_bytes()
        for name, damage in DAMAGE.items():
            with self.subTest(name):
                path.write_bytes(damage(sound))
                result = self.boggled("--socket", "socket", "--dict", "en=en.trie")
                self.assertEqual(result.returncode, 2)
                self.assertIn("en.trie", result.stderr)
                self.assertFalse((self.directory / "socket").exists())

    def test_a_compiled_file_serves_as_its_list_does(self):
        words = self.words(f"{WORDS} café")
        compiled = self.daemon("--dict", f"en={self.compile(words, '--fold-accents')}")
        listed = self.daemon("--dict", f"en={words}", "--fold-accents")
        self.assertEqual(compiled.ask("dicts"), listed.ask("dicts"))
        self.assertEqual(compiled.ask("score cafe/"), ["ok score=1 words=1 longest=café"])

    def test_compile_unites_lists_and_pipes_and_applies_bans(self):
        path = self.compile(self.words("cat sea"), "-", "--ban", self.words("sea", "ban.txt"),
                            stdin="tea\n")
        self.assertEqual(self.daemon("--dict", f"en={path}").ask("lookup prefix=")[:-1],
                         ["found cat", "found tea"])

    def test_compile_keeps_the_mode_of_the_file_that_it_replaces_even_through_a_link(self):
        self.words(WORDS)
        target = self.file("target", "the old one")
        (self.directory / "link").symlink_to("target")
        for output, mode in (("target", 0o600), ("target", 0o664), ("link", 0o640)):
            with self.subTest(output=output, mode=mode):
                target.write_text("the old one")
                target.chmod(mode)
                self.assertEqual(self.boggled("compile", "words.txt", "-o", output).returncode, 0)
                self.assertEqual(target.stat().st_mode & 0o777, mode)
                self.assertEqual(target.read_bytes(), self.compile("words.txt").read_bytes())

    def test_options_and_operands_mix_under_posixly_correct(self):
        expected = self.compile(self.words(WORDS), "--fold-accents").read_bytes()
        self.words(WORDS, "-w")
        for arguments in ("compile words.txt -o x.trie --fold-accents",
                          "-o x.trie compile --fold-accents words.txt",
                          "compile --fold-accents -o x.trie -- -w"):
            with self.subTest(arguments):
                result = self.boggled(*arguments.split(), environment={"POSIXLY_CORRECT": "1"})
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual((self.directory / "x.trie").read_bytes(), expected)
                (self.directory / "x.trie").unlink()

    def test_a_failed_compile_says_why_and_touches_no_file(self):
        self.words(WORDS)
        self.words("", "empty.txt")
        self.file("en.trie", "the old one")
        before = {path: path.read_bytes() for path in self.directory.iterdir()}
        for arguments, cause in ((["missing.txt", "-o", "en.trie"], "missing.txt: cannot read"),
                                 (["empty.txt", "-o", "en.trie"], "empty.txt"),
                                 (["words.txt", "-o", "words.txt"], "is also an input"),
                                 (["words.txt", "-o", "nowhere/en.trie"], "cannot write"),
                                 (["words.txt"], "usage")):
            with self.subTest(cause):
                result = self.boggled("compile", *arguments)
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)
                self.assertEqual({path: path.read_bytes() for path in self.directory.iterdir()},
                                 before)
