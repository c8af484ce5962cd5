"""The run of the tests shows what it left out."""
from harness import ROOT, Test
from runner import KERNELS

SKIPPING = """import unittest
class Sample(unittest.TestCase):
    def test(self):
        self.skipTest({!r})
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

    def test_the_kernels_that_were_not_run_are_named(self):
        best = self.ctl("--words", self.words("cat"), "ping", "--format", "json").stdout
        fastest, = (index for index, kernel in enumerate(KERNELS) if f'"{kernel}"' in best)
        missing = ", ".join(KERNELS[fastest + 1:]) or "none"
        self.assertIn(f"cannot run them: {missing}\n", self.run_skipping("any", CI="").stdout)
