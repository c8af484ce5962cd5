"""The run of the tests shows what it left out."""
from harness import ROOT, Test
from runner import KERNELS

SKIPPING = """import unittest
class Sample(unittest.TestCase):
    def test(self):
        self.skipTest({!r})
"""

# Each of two such files passes only while the other is running.
MEETING = """from pathlib import Path
from harness import Test, wait_until
class Sample(Test):
    def test(self):
        Path("{}.here").touch()
        wait_until(Path("{}.here").exists, "the other file")
"""


class Runner(Test):
    def run_skipping(self, reason, **environment):
        self.file("sample.py", SKIPPING.format(reason))
        return self.run_program(ROOT / "tests/system/run", "sample",
                                environment={"PYTHONPATH": str(self.directory)} | environment)

    def test_in_ci_only_an_expected_skip_passes(self):
        for reason, ci, sanitizer, status in [
            ("needs zsh", "", "", 0),
            ("needs zsh", "true", "", 1),
            ("needs the data in ../shared", "true", "", 0),
            ("too slow under a sanitizer", "true", "", 1),
            ("too slow under a sanitizer", "true", "address", 0),
        ]:
            with self.subTest(reason=reason, ci=ci, sanitizer=sanitizer):
                result = self.run_skipping(reason, CI=ci, BOGGLED_SANITIZER=sanitizer)
                self.assertEqual(result.returncode, status, result.stdout + result.stderr)
                self.assertIn(f"0 passed, {status} failed, {1 - status} skipped", result.stdout)

    def test_files_run_side_by_side_and_every_failure_counts(self):
        self.file("one.py", MEETING.format("one", "two"))
        self.file("two.py", MEETING.format("two", "one"))
        self.file("broken.py", "import no_such_module\n")
        result = self.run_program(ROOT / "tests/system/run", "one", "two", "broken",
                                  environment={"PYTHONPATH": str(self.directory), "TEST_JOBS": "2"})
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stdout, r"\d s  broken: 1 failed\n")
        self.assertRegex(result.stdout, r"\n2 passed, 1 failed, 0 skipped\n\Z")

    def test_the_kernels_that_were_not_run_are_named(self):
        best = self.ctl("--words", self.words("cat"), "ping", "--format", "json").stdout
        fastest, = (index for index, kernel in enumerate(KERNELS) if f'"{kernel}"' in best)
        missing = ", ".join(KERNELS[fastest + 1:]) or "none"
        self.assertIn(f"cannot run them: {missing}\n", self.run_skipping("any", CI="").stdout)
