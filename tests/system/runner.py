"""Runs a folder's tests, all or those named on the command line, and says what was left out.

Files run side by side, the longest first. TEST_JOBS says how many at a time.
"""
import io
import json
import os
import subprocess
import sys
import time
import unittest
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, SANITIZER

KERNELS = ["portable", "avx2", "avx512"]

# With CI=true, a skip for any other reason fails the run.
EXPECTED_SKIPS = ["needs the data in ../shared", "needs root, to act as other users"]
if SANITIZER:
    EXPECTED_SKIPS += ["a sanitizer distorts memory use", "too slow under a sanitizer"]

# Each file's time in its last run. A sanitizer's build lies inside the plain one, and shares this.
TIMES = (BUILD.parent if SANITIZER == BUILD.name else BUILD) / "test-seconds.json"


@dataclass
class Outcome:
    name: str
    log: str
    seconds: float
    passed: int
    failed: int
    skipped: int


def can_run(kernel):
    command = [BUILD / "boggled", "--check", "--no-dict", "--kernel", kernel]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def report_kernels():
    missing = [kernel for kernel in KERNELS if not can_run(kernel)]
    print("Kernels not tested, since this processor cannot run them:", ", ".join(missing) or "none")


def run_tests(name, is_live=False):
    """Runs a file, a class or a test. Unless it is live, its log is kept to be printed whole."""
    start = time.monotonic()
    stream = sys.stdout if is_live else io.StringIO()
    suite = unittest.defaultTestLoader.loadTestsFromName(name)
    result = unittest.TextTestRunner(verbosity=2, stream=stream).run(suite)
    unexpected = [(test, reason) for test, reason in result.skipped
                  if os.environ.get("CI") == "true" and reason not in EXPECTED_SKIPS]
    for test, reason in unexpected:
        print(f"FAIL: {test} may not be skipped in CI, but it was: {reason}", file=stream)
    # A test with several failing rows counts once.
    failed = len({getattr(test, "test_case", test).id()
                  for test, _ in result.failures + result.errors + unexpected})
    failed += len(result.unexpectedSuccesses)
    skipped = len(result.skipped) - len(unexpected)
    return Outcome(name, "" if is_live else stream.getvalue(), time.monotonic() - start,
                   max(result.testsRun - failed - skipped, 0), failed, skipped)


def read_times():
    try:
        return json.loads(TIMES.read_text())
    except (OSError, ValueError):
        return {}


def longest_first(names, folder):
    """A file that has not been timed comes before those that have, by its size."""
    times = read_times()
    sizes = {path.stem: path.stat().st_size for path in folder.glob("*.py")}
    return sorted(names, reverse=True,
                  key=lambda name: (name not in times, times.get(name, sizes.get(name, 0))))


def run_side_by_side(names, folder):
    # Tests spend part of their time waiting, so there is one more than there are processors.
    jobs = int(os.environ.get("TEST_JOBS") or len(os.sched_getaffinity(0)) + 1)
    outcomes = []
    with ProcessPoolExecutor(min(jobs, len(names))) as pool:
        runs = [pool.submit(run_tests, name) for name in longest_first(names, folder)]
        for run in as_completed(runs):
            outcomes.append(run.result())
            print(outcomes[-1].log, flush=True)
    return outcomes


def main(folder):
    folder = Path(folder)
    names = sys.argv[1:] or sorted(path.stem for path in folder.glob("test_*.py"))
    if len(names) == 1:
        outcomes = [run_tests(names[0], is_live=True)]
    else:
        outcomes = run_side_by_side(names, folder)
    if not sys.argv[1:] and not SANITIZER:
        TIMES.write_text(json.dumps({each.name: round(each.seconds, 1) for each in outcomes}))

    for each in sorted(outcomes, key=lambda each: -each.seconds):
        print(f"{each.seconds:7.1f} s  {each.name}" + f": {each.failed} failed" * (each.failed > 0))
    report_kernels()
    passed, failed, skipped = (sum(getattr(each, count) for each in outcomes)
                               for count in ("passed", "failed", "skipped"))
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    sys.exit(failed > 0 or passed + skipped == 0)
