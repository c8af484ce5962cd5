"""Compiled dictionaries pass between the release and this build with their folding."""
from harness import BUILD
from release_test import RELEASE, ReleaseTest


class Folding(ReleaseTest):
    def compile(self, build, output, *arguments):
        result = self.run_program(build / "boggled", "compile", *arguments, "-o", output)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.directory / output).read_bytes()

    def test_a_file_that_needs_nothing_new_is_the_same_to_the_byte(self):
        self.file("counts.csv", "tea,5\nit's,4\nseat,3\n")
        for arguments in ("en.txt ru.txt --skip-capitalized", "tr.txt --turkish-case", "counts.csv",
                          "fr.txt --ban banned.txt"):
            with self.subTest(arguments):
                self.assertEqual(self.compile(BUILD, "new", *arguments.split()),
                                 self.compile(RELEASE, "old", *arguments.split()))

    def test_folded_accents_keep_the_release_s_fingerprint(self):
        """Such a file is of format 2, since words added to it later keep their vowel signs."""
        arguments = "fr.txt --fold-accents --keep-letters ñ --ban banned.txt".split()
        listings = []
        for build in BUILD, RELEASE:
            self.compile(build, "fr.trie", *arguments)
            listings.append(self.run_program(build / "bogglectl", "--words", "fr.trie", "dicts"))
            self.assertEqual(listings[-1].returncode, 0, listings[-1].stderr)
        self.assertEqual(listings[0].stdout, listings[1].stdout)

    def test_the_release_s_folding_is_kept_in_a_union_and_under_bans(self):
        self.compile(RELEASE, "hi.trie", self.words("कल कुल कूल", "hi.txt"), "--fold-accents")
        for arguments in "fr.txt", "--ban banned.txt", "hi.txt --fold-accents":
            with self.subTest(arguments):
                self.assertEqual(self.compile(BUILD, "new", "hi.trie", *arguments.split()),
                                 self.compile(RELEASE, "old", "hi.trie", *arguments.split()))

    def test_the_release_asks_for_an_upgrade_to_open_format_2(self):
        self.compile(BUILD, "new", "fr.txt", "--fold-letters=é:e")
        result = self.run_program(RELEASE / "boggled", "--check", "--dict=fr=new")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, "format 2.*upgrade")
