"""Runs a folder's tests, all or those named on the command line, and says what was left out."""
import os
import subprocess
import sys
import unittest

from harness import BUILD, SANITIZER

KERNELS = ["portable", "avx2", "avx512"]

# With CI=true, a skip for any other reason fails the run.
EXPECTED_SKIPS = ["needs the data in ../shared", "needs root, to act as other users"]
if SANITIZER:
    EXPECTED_SKIPS += ["a sanitizer distorts memory use", "too slow under a sanitizer"]


def can_run(kernel):
    command = [BUILD / "boggled", "--check", "--no-dict", "--kernel", kernel]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def report_kernels():
    missing = [kernel for kernel in KERNELS if not can_run(kernel)]
    print("Kernels not tested, since this processor cannot run them:", ", ".join(missing) or "none")


def main(folder):
    loader = unittest.defaultTestLoader
    suite = loader.loadTestsFromNames(sys.argv[1:]) if sys.argv[1:] else loader.discover(folder)
    result = unittest.TextTestRunner(verbosity=2, stream=sys.stdout).run(suite)
    unexpected = [(test, reason) for test, reason in result.skipped
                  if os.environ.get("CI") == "true" and reason not in EXPECTED_SKIPS]
    for test, reason in unexpected:
        print(f"FAIL: {test} may not be skipped in CI, but it was: {reason}")
    # A test with several failing rows counts once.
    failed = len({getattr(test, "test_case", test).id()
                  for test, _ in result.failures + result.errors + unexpected})
    skipped = len(result.skipped) - len(unexpected)
    passed = max(result.testsRun - failed - skipped, 0)
    report_kernels()
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    sys.exit(failed > 0 or not result.wasSuccessful() or result.testsRun == 0)
