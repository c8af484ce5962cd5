"""Rows on plain boards: against the yardstick and peers, with more workers, and as boards grow."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Iterator

import report
import workloads
from report import Line, number, ratio
from rig import Rig, Run, agree, reported, wall

# Boards in a batch, and the least speed as a multiple of the yardstick's.
WORKLOADS = {
    "dice4": (40000, 6), "dense4": (12000, 5), "dice5": (14000, 6), "dense5": (3500, 5),
    "english6": (5000, 3), "english8": (2000, 3), "english10": (1200, 3),
    "uniform100": (40, 3), "english100": (15, 3), "uniform1000": (1, 7), "english1000": (1, 11),
}
# The workloads on which every kernel is measured.
EACH_KERNEL = ["dice4", "dense4", "dice5", "dense5"]


def first_columns(table: str, count: int) -> str:
    return "".join("\t".join(line.split("\t")[:count]) + "\n" for line in table.splitlines())


def speed(name: str, rig: Rig) -> Iterator[Line]:
    count, target = WORKLOADS[name]
    boards = rig.save(workloads.boards(name, count))
    peers = [peer for peer in rig.peers if name in peer.workloads or not peer.workloads]
    kernels = report.kernels() if name in EACH_KERNEL else ["auto"]
    with ExitStack() as stack:
        scorers = {}
        for kernel in kernels:
            daemon = stack.enter_context(rig.daemon(kernel=kernel))
            rig.warm(daemon)
            scorers[kernel] = partial(rig.score, daemon, boards)
        plain, *others = rig.interleave(
            partial(rig.yardstick, boards), *scorers.values(),
            *(partial(rig.run, [*peer.command, rig.words], boards) for peer in peers),
            most=3 if count == 1 else 0)
    times, theirs = {}, others[len(scorers):]
    for kernel, runs in zip(scorers, others):
        times[kernel] = wall(runs)
        for run in runs:
            agree(f"kernel {kernel}", run.output, plain[0].output)
    yield ratio(name, reported(plain), times[kernels[0]],
                "yardstick {}, boggled {} a board", at_least=target, bar=(name, "boggled"),
                per=count)
    if "avx2" in kernels:
        yield ratio(f"{name}, portable kernel", times["avx2"], times["portable"],
                    "AVX2 {}, portable {} a board", at_least=0.7, per=count)
    for peer, runs in zip(peers, theirs):
        for run in runs:
            columns = run.output.partition("\n")[0].count("\t") + 1
            agree(peer.label, run.output, first_columns(plain[0].output, columns))
        peak = number(max(run.peak_mb for run in runs))
        yield ratio(f"{name}, {peer.label}", reported(plain), reported(runs),
                    f"yardstick {{}}, peer {{}} a board; peer's peak {peak} MB",
                    bar=(name, peer.label), per=count)


def two_yardsticks(rig: Rig, boards: Path) -> Run:
    """The slower of two copies that run at once."""
    with ThreadPoolExecutor(2) as pool:
        return max(pool.map(rig.yardstick, [boards, boards]), key=Run.reported)


def two_workers(name: str, rig: Rig) -> Iterator[Line]:
    count = WORKLOADS[name][0]
    boards = rig.save(workloads.boards(name, count))
    with rig.daemon(1) as single, rig.daemon(2) as double:
        rig.warm(single)
        rig.warm(double)
        alone, paired, one, two = rig.interleave(
            partial(rig.yardstick, boards), partial(two_yardsticks, rig, boards),
            partial(rig.score, single, boards), partial(rig.score, double, boards),
            most=3 if count == 1 else 0)
    for run in one + two:
        agree("score", run.output, alone[0].output)
    gain = 2 * min(reported(alone)) / min(reported(paired))
    yield ratio(f"two workers, {name}", wall(one), wall(two),
                f"one {{}}, two {{}} a board; a second yardstick gives {number(gain)}×",
                at_least=0.8 * gain, per=count)


def solve(rig: Rig) -> Iterator[Line]:
    count = WORKLOADS["dice4"][0]
    boards = rig.save(workloads.boards("dice4", count))
    expected = rig.yardstick(boards).output
    totals = [line.split("\t") for line in expected.splitlines()]
    with rig.daemon() as daemon:
        rig.warm(daemon)
        solved, scored = rig.interleave(
            partial(rig.run, rig.client(daemon, "solve", "--batch"), boards),
            partial(rig.score, daemon, boards), most=3)
    found = [[0, 0]]
    for line in solved[0].output.splitlines():
        if line:
            found[-1][0] += int(line.split("\t")[1])
            found[-1][1] += 1
        else:
            found.append([0, 0])
    agree("solve", "".join(f"{points}\t{words}\n" for points, words in found),
          "".join(f"{points}\t{words}\n" for points, words, _ in totals))
    for listing, scoring in zip(solved, scored):
        agree("solve", listing.output, solved[0].output)
        agree("score", scoring.output, expected)
    yield ratio("solve against score, dice4", wall(solved), wall(scored),
                "solve {}, score {} a board", at_most=3, per=count)


def memory(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        for name in "dice4", "dice5", "english6", "english8", "english10":
            boards = rig.save(workloads.boards(name, WORKLOADS[name][0] // 2))
            agree("score", rig.score(daemon, boards).output, rig.yardstick(boards).output)
        yield Line("resident memory", daemon.memory_mb("VmRSS"), " MB", at_most=12,
                   detail="one worker, after batches of 4×4, 5×5, 6×6, 8×8 and 10×10")


def score_file(rig: Rig, grid: Path, workers: int = 1, kernel: str = "auto") -> Run:
    """Scores on a new daemon, whose peak memory is added to the client's."""
    with rig.daemon(workers, kernel) as daemon:
        rig.warm(daemon)
        run = rig.run(rig.client(daemon, "score", "-f", grid))
        run.peak_mb += daemon.memory_mb("VmHWM")
        return run


def growth(rig: Rig) -> Iterator[Line]:
    """The yardstick would need minutes, so the other kernel, on two workers, is the check."""
    grids = [rig.save(workloads.boards(f"english{side}", 1)[0].split("/")) for side in (1295, 4096)]
    small, large = rig.interleave(*(partial(score_file, rig, grid) for grid in grids), most=2)
    for grid, runs in zip(grids, (small, large)):
        expected = score_file(rig, grid, 2, "portable").output
        for run in runs:
            agree("score", run.output, expected)
    yield ratio("time at 10× the cells", wall(large), wall(small),
                "4096×4096 {}, 1295×1295 {}", at_most=10)
    high, low = (max(run.peak_mb for run in runs) for runs in (large, small))
    yield Line("peak memory at 10× the cells", high / low, "×", at_most=10,
               detail=f"4096×4096 {number(high)} MB, 1295×1295 {number(low)} MB; daemon and client")
