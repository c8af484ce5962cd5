"""What users stored with the release opens whole, and the daemon's own flags still work."""
import shutil

from harness import BUILD, ROOT
from release_test import BOARD, RELEASE, ReleaseTest, rows

LISTS = """
    en.txt
    en.txt ru.txt --skip-capitalized
    fr.txt
    fr.txt --fold-accents
    fr.txt --fold-accents --keep-letters ñç --ban banned.txt
    en.txt --ban banned.txt --ban fr.txt
    tr.txt --turkish-case
"""
QUESTIONS = ["lookup prefix=", "lookup tea côte COTE año IŞIK İKİ paris", f"solve {BOARD}",
             "solve cô/te", "roll seed=1 count=3"]


class Stored(ReleaseTest):
    def compile(self, build, arguments, name):
        result = self.run_program(build / "boggled", "compile", *arguments.split(), "-o", name)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_compiled_dictionaries(self):
        names = [f"list{number}" for number, _ in enumerate(rows(LISTS))]
        for name, arguments in zip(names, rows(LISTS)):
            self.compile(RELEASE, arguments, f"{name}.old")
            self.compile(BUILD, arguments, f"{name}.new")
        self.serve(*(f"--dict={name}={name}.old" for name in names))
        requests = ["dicts"] + [f"{asked} dict={name}" for name in names for asked in QUESTIONS]
        self.compare_requests(requests)
        self.compare_commands("""
    0 --words list4.old solve co/te
    0 --words list0.old dicts
    """)
        # The same lists, compiled today, have the same words and fingerprints.
        self.new = self.daemon(*(f"--dict={name}={name}.new" for name in names))
        self.compare_requests(requests)

    def test_a_configuration_with_every_key(self):
        for path in (ROOT / "tests/formats").glob("*-1.*"):
            shutil.copy(path, self.directory)
        config = (self.directory / "config-1.yaml").read_text()
        self.file("config-1.yaml", config.replace("socket_group: games\n", ""))  # it needs root
        shutil.copy(self.directory / "tr.txt", self.directory / "one.txt")
        shutil.copy(self.directory / "fr.txt", self.directory / "two.txt")
        self.serve("--config", "config-1.yaml")
        self.compare_requests(["version", "dicts", "rules", "rules short", "lookup prefix=",
                               "lookup prefix= dict=listed", "roll seed=1 count=3 dict=listed"])
        self.assertLessEqual(self.limits(self.old), self.limits(self.new))
        self.assertEqual(self.new.path.stat().st_mode, self.old.path.stat().st_mode)

    def limits(self, daemon):
        return {frozenset(line.split()) for line in daemon.ask("stats") if " limit " in line}

    def test_rules_files_that_the_release_printed(self):
        self.serve()
        shutil.copy(ROOT / "tests/formats/rules-1.yaml", self.directory)
        for rules in ("classic big super-big boj9202 algospot ruzzle spellcast wordament club "
                      "rules-1.yaml").split():
            printed = self.run_program(RELEASE / "bogglectl", "--socket", self.old.path, "rules",
                                       "--rules", rules)
            self.assertIn("min_length", printed.stdout)
            self.file(f"saved-{rules}.yaml", printed.stdout)
            self.compare_commands(f"""
    0 rules --rules saved-{rules}.yaml --format tsv
    0 roll --seed 1 --rules saved-{rules}.yaml
    """, forms=["tsv"])

    def test_the_daemon_s_flags(self):
        self.file("bad.yaml", "colour: red\n")
        self.file("utf-16.yaml", "\ufeffdictionaries: {en: {words: fr.txt}}\n".encode("utf-16-le"))
        for row in rows("""
    0 --help
    0 -h
    0 --version
    0 --check --config both.yaml
    0 --check --config=utf-16.yaml
    0 --check --no-dict --workers 3 --kernel portable --cache-dir cache --socket unused
    0 --check --dict a=fr.txt --dict b=tr.txt --kernel=auto --skip-capitalized --turkish-case
    0 --check --dict a=fr.txt --fold-accents --keep-letters ñ
    0 compile --output out.trie fr.txt
    0 compile - -o out.trie
    2 --check --config bad.yaml
    2 --check --config missing.yaml
    2 --check --dict a=missing.txt
    2 --check --no-dict --workers 0
    2 --check --no-dict --kernel fast
    2 --no-such-option
    2 compile fr.txt
    2 compile missing.txt -o out.trie
    """):
            status, *arguments = row.split()
            for build in RELEASE, BUILD:
                with self.subTest(build=str(build), arguments=arguments):
                    result = self.run_program(build / "boggled", *arguments, stdin="cat\n")
                    self.assertEqual(result.returncode, int(status), result.stderr)
