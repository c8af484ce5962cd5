"""Rows on the socket and on start-up."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Iterator

import workloads
from report import Line, duration, ratio
from rig import NOTHING, Rig, Run, Server, Skip, agree, reported, wall

BOARD = workloads.boards("dice4", 1)[0]


def probe(rig: Rig, server: Server, requests: Path, expected: str, depth: int = 1,
          reply_lines: int = 1) -> Run:
    run = rig.run([rig.tool("probe"), server.path, depth, reply_lines], requests)
    agree("replies", run.output, expected)
    return run


def score_requests(rig: Rig, count: int) -> tuple[Path, str]:
    """A file of requests, and the replies that the yardstick predicts."""
    boards = workloads.boards("dice4", count)
    answers = rig.yardstick(rig.save(boards)).output.splitlines()
    replies = ("ok score={} words={} longest={}\n".format(*line.split("\t")) for line in answers)
    return rig.save(f"score {board}" for board in boards), "".join(replies)


def round_trip(rig: Rig) -> Iterator[Line]:
    requests, replies = score_requests(rig, 10000)
    with rig.daemon() as daemon, rig.serve([rig.tool("echo")]) as echo:
        ours, bare = rig.interleave(partial(probe, rig, daemon, requests, replies),
                                    partial(probe, rig, echo, requests, requests.read_text()))
    yield ratio("round trip against echo", reported(ours), reported(bare),
                "median score {}, echo {}", at_most=2)


def ping(rig: Rig) -> Iterator[Line]:
    if not shutil.which("redis-server"):
        raise Skip("redis-server is not installed")
    count, depth = 1000000, 1000
    requests = rig.save(["ping"] * count)
    with rig.daemon() as daemon, \
            rig.serve(["redis-server", "--unixsocket"], "--port", 0, "--save", "") as redis:
        ours, theirs = rig.interleave(
            partial(probe, rig, daemon, requests, "ok\n" * count, depth),
            partial(probe, rig, redis, requests, "+PONG\r\n" * count, depth))
    yield ratio("pipelined ping against Redis", reported(ours), reported(theirs),
                "boggled {}, Redis {} a ping, 1,000 at a time", at_most=1, per=depth)


def busy(rig: Rig) -> Iterator[Line]:
    requests, replies = score_requests(rig, 1000)
    huge = rig.save(workloads.boards("english2000", 1))
    with rig.daemon(2) as daemon, ThreadPoolExecutor(1) as pool:
        ask = partial(probe, rig, daemon, requests, replies)
        idle, = rig.interleave(ask)
        expected = rig.score(daemon, huge).output
        solving = pool.submit(rig.score, daemon, huge)
        during = [ask()]
        while not solving.done():
            during.append(ask())
        agree("the huge board", solving.result().output, expected)
    medians = [seconds * 1e6 for seconds in reported(during)]
    yield Line("round trip beside a 2000×2000 board", max(medians), " µs", medians,
               f"worst median of 1,000 trips, two workers; idle {duration(min(reported(idle)))}; "
               f"longest trip {duration(max(reported(during, -2)))}")


def process(rig: Rig) -> Iterator[Line]:
    repeat = 200
    expected = rig.yardstick(rig.save([BOARD])).output
    with rig.daemon() as daemon:
        ours, least = rig.interleave(
            partial(rig.run, rig.client(daemon, "score", BOARD), repeat=repeat),
            partial(rig.run, ["/bin/true"], repeat=repeat))
    for run in ours:
        agree("score", run.output, expected * repeat)
    yield ratio("one process against /bin/true", wall(ours), wall(least),
                "median bogglectl score {}, /bin/true {}", at_most=3)


def start(rig: Rig) -> Iterator[Line]:
    """Times a whole client, which starts a daemon of its own."""
    repeat = 20
    command = [rig.build / "bogglectl", "--words", rig.words, "score", BOARD]
    rig.run(command)  # fills the cache
    ours, plain = rig.interleave(partial(rig.run, command, NOTHING, repeat),
                                 partial(rig.yardstick, rig.save([BOARD])))
    for run in ours:
        agree("score", run.output, plain[0].output * repeat)
    yield ratio("start with a cached list", wall(ours), reported(plain, 0),
                "median to the first answer {}, yardstick's load {}", at_most=0.1)
