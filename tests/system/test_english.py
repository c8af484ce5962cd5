"""The default dictionary, which the build makes from SCOWL."""
import shutil
import unicodedata
import unittest
from pathlib import Path

from harness import BUILD, ROOT, SANITIZER, fields
from probes import ServiceTest

SCOWL = Path("/usr/share/dict/scowl")
SIZES_OF_TIERS = [(10, 20, 35, 40), (50,), (55, 60), (70,), (80,)]

needs_scowl = unittest.skipUnless(SCOWL.exists(), "needs the package scowl")


def plain(word):
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.replace("ø", "o"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def offensive(section):
    text = (ROOT / "data/offensive-en.txt").read_text().split(f"\n[{section}]\n")[1]
    lines = text.split("\n[")[0].splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def scowl_tiers():
    """Each lower-case word, with the tier of the smallest size that has it."""
    tiers = {}
    for tier, sizes in enumerate(SIZES_OF_TIERS, 1):
        for size in sizes:
            for spelling in ("english", "american", "variant_1", "variant_2"):
                for word in (SCOWL / f"{spelling}-words.{size}").read_text("utf-8").split():
                    if word.isalpha() and word.islower():
                        tiers.setdefault(plain(word), tier)
    return tiers


def words_of(daemon, keys=""):
    return {plain(line.split(" ")[1]) for line in daemon.ask(f"lookup prefix= {keys}")[:-1]}


def names_of(daemon):
    return [line.split(" ")[1] for line in daemon.ask("dicts") if line.startswith("dict ")]


def known(daemon, words, keys=""):
    return [line.split(" ")[1] for line in daemon.ask(f"lookup {words} {keys}")
            if line.startswith("found ")]


@needs_scowl
class Words(ServiceTest):
    def test_it_has_scowls_words_in_five_tiers_with_no_slurs_and_crude_words_last(self):
        tiers, slurs, crude = scowl_tiers(), offensive("slurs"), offensive("crude")
        self.assertEqual(slurs & crude, set())
        self.assertGreater(len(slurs & tiers.keys()), 200)
        self.assertEqual(tiers["crap"], 1)
        daemon = self.daemon("--default-dict")
        for tier in range(1, 6):
            expected = {word for word in tiers.keys() - slurs
                        if (5 if word in crude else tiers[word]) <= tier}
            self.assertEqual(words_of(daemon, f"max_tier={tier}") ^ expected, set())
        self.assertAlmostEqual(len(expected), 246_000, delta=1000)

    def test_a_first_command_knows_cafe_and_no_acronym_and_leaves_no_cache(self):
        result = self.ctl("lookup", "asl", "nasa", "xxviii", "tbsp", "cafe")
        self.assertEqual([row.split("\t")[1] for row in result.stdout.splitlines()],
                         ["no", "no", "no", "no", "yes"])
        self.assertEqual(list(self.directory.iterdir()), [])

    def test_dice_boards_list_no_slur_name_or_acronym(self):
        count = 300 if SANITIZER else 10_000
        boards = self.ctl("roll", "--count", str(count), "--seed", "1").stdout.splitlines()
        self.assertEqual(len(boards), count)
        result = self.ctl("solve", "--batch",
                          stdin="".join(row.split("\t")[0] + "\n" for row in boards))
        self.assertEqual(result.returncode, 0, result.stderr)
        spellings = {row.split("\t")[0] for row in result.stdout.splitlines() if row}
        listed = set(map(plain, spellings))
        self.assertGreater(len(listed), 3000)
        self.assertEqual(listed & offensive("slurs"), set())
        self.assertEqual(listed - scowl_tiers().keys(), set())


@needs_scowl
class Naming(ServiceTest):
    def test_it_is_en_with_no_dictionary_configured_and_in_the_packaged_configuration(self):
        expected = self.daemon("--default-dict").ask("dicts")
        self.assertEqual(expected[0].split(" ")[:2], ["dict", "en"])
        for arguments in ([], ["--config", self.file("bare.yaml", "workers: 1\n")],
                          ["--config", ROOT / "packaging/boggled.yaml"],
                          ["--dict", "en=builtin:en"], ["--default-dict", "--fold-letters", "j:i"]):
            with self.subTest(arguments):
                daemon = self.daemon(*arguments)
                self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])
                self.assertEqual(daemon.ask("dicts"), expected)
                self.assertIn("/data/en.trie", Path(f"/proc/{daemon.process.pid}/maps").read_text())

    def test_default_dict_reads_no_configuration_and_takes_no_other_dictionary(self):
        (self.directory / ".config/boggled").mkdir(parents=True)
        self.file(".config/boggled/boggled.yaml", "nonsense: 1\n")
        self.assertEqual(self.boggled("--check").returncode, 2)
        self.assertEqual(self.boggled("--check", "--default-dict").returncode, 0)
        for flag in ("--config=x.yaml", "--dict=a=words.txt", "--no-dict"):
            result = self.boggled("--check", "--default-dict", flag)
            self.assertEqual(result.returncode, 2)
            self.assertIn("--default-dict does not go with", result.stderr)

    def test_a_configuration_serves_it_beside_others_and_unites_and_bans_with_it(self):
        self.words("tea zorp wop")
        self.words("seat", "ban.txt")
        daemon = self.daemon("--config", self.file("boggled.yaml", """dictionaries:
            own: {words: words.txt}
            more: {words: [builtin:en, words.txt], ban: ban.txt}
            only: {words: words.txt, ban: builtin:en}
        """))
        asked = "tea seat cafe zorp wop"
        self.assertEqual(known(daemon, asked), ["tea", "zorp", "wop"])
        self.assertEqual(known(daemon, asked, "dict=more"), ["tea", "café", "zorp", "wop"])
        self.assertEqual(known(daemon, "tea zorp", "dict=more max_tier=1"), ["tea"])
        self.assertEqual(known(daemon, asked, "dict=only"), ["zorp", "wop"])

    def test_a_copy_of_the_daemon_finds_it_in_its_own_tree_and_names_a_damaged_one(self):
        (self.directory / "bin").mkdir()
        program = shutil.copy(BUILD / "boggled", self.directory / "bin")
        data = self.directory / "share/boggled"
        data.mkdir(parents=True)
        self.boggled("compile", self.words("tea"), "-o", data / "en.trie")
        self.assertEqual(words_of(self.daemon("--default-dict", executable=program)), {"tea"})
        (data / "en.trie").write_text("damaged")
        result = self.run_program(program, "--default-dict", "--check")
        self.assertEqual(result.returncode, 2)
        self.assertIn(f"{data}/en.trie: ", result.stderr)


class Flags(ServiceTest):
    def setUp(self):
        super().setUp()
        for name, word in (("a", "tea"), ("b", "sea"), ("c", "cat")):
            self.words(word, name)

    def test_the_files_of_one_name_are_united_and_get_each_tier_once(self):
        daemon = self.daemon("--dict", "x=a", "--dict", "y=b", "--dict", "x=c", "--tier", "a")
        self.assertEqual(names_of(daemon), ["x", "y"])
        self.assertEqual(words_of(daemon), {"tea", "cat"})
        self.assertEqual(words_of(daemon, "dict=y"), {"sea"})
        self.assertEqual(fields(daemon.ask("dicts")[0])["tiers"], "1")

    def test_a_flag_replaces_the_configurations_dictionary_of_that_name(self):
        configuration = self.file("c.yaml", "dictionaries: {x: {words: a}, y: {words: a}}\n")
        daemon = self.daemon("--config", configuration, "--dict", "y=b", "--dict", "y=c")
        self.assertEqual(names_of(daemon), ["y", "x"])
        self.assertEqual(words_of(daemon), {"sea", "cat"})


class WithoutScowl(ServiceTest):
    def build(self):
        result = self.run_program(
            ROOT / "scripts/build-english", BUILD / "boggled", ".",
            environment={"SCOWL": "nowhere", "SYSTEM_WORDS": "words.txt"})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("install the package scowl", result.stderr)
        return result.stderr

    def test_the_build_says_so_and_takes_the_systems_list_without_names_or_acronyms(self):
        self.words("tea seat Paris NASA wop")
        self.assertIn("The default dictionary is words.txt", self.build())
        self.assertEqual(words_of(self.daemon("--dict", "en=en.trie")), {"tea", "seat"})

    def test_with_no_list_at_all_the_build_goes_on_and_leaves_no_old_dictionary(self):
        self.file("en.trie", "the old one")
        self.assertIn("there is no default dictionary", self.build())
        self.assertEqual(list(self.directory.iterdir()), [])
