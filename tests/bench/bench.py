#!/usr/bin/env python3
"""Measures boggled and prints a Markdown table. `make bench` runs it, and takes each option as a
variable: make bench ROWS=dice4,ping ROUNDS=3

A wrong answer fails the run. A missed target is only marked, since it depends on the machine.

A peer is any other solver. It is run as `COMMAND WORDS < BOARDS`, with one board a line (a-z, rows
joined by /, q for Qu). For each board it prints the first one, two or three of score, words and
longest word, parted by tabs. The last line of its standard error is the seconds spent solving.
"""

import argparse
import os
import re
import shlex
import signal
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Optional

import chart
import other_build
import report
import rows_best
import rows_boards
import rows_cliffs
import rows_convergence
import rows_cover
import rows_fit
import rows_games
import rows_judges
import rows_large
import rows_listing
import rows_levels
import rows_optimize
import rows_proof
import rows_rules
import rows_service
import rows_shares
import rows_tiers
import rows_trace
import rows_word_searches
import rows_words
from report import Line
from rig import Failure, Peer, Rig, Skip
from workloads import ROOT

ENABLE2K = ROOT.parent / "shared/data/words/enable2k.txt"
ENABLE2K_WORDS = 173528
SYSTEM_LIST = Path("/usr/share/dict/words")

ROWS: dict[str, Callable[[Rig], Iterator[Line]]] = {
    **{name: partial(rows_boards.speed, name) for name in rows_boards.WORKLOADS},
    "workers-batch": partial(rows_boards.two_workers, "dice4"),
    "workers-board": partial(rows_boards.two_workers, "uniform1000"),
    "solve": rows_boards.solve,
    **{name: partial(rows_listing.listing, name) for name in rows_listing.LISTINGS},
    "straight": rows_listing.straight,
    "round-trip": rows_service.round_trip,
    "ping": rows_service.ping,
    "process": rows_service.process,
    "start": rows_service.start,
    "memory": rows_boards.memory,
    "growth": rows_boards.growth,
    "busy": rows_service.busy,
    "fairness": rows_shares.fairness,
    "boj9202": rows_judges.boj9202,
    "algospot": rows_judges.algospot,
    "polish": rows_rules.compile_polish,
    "french": rows_rules.french,
    "spellcast": rows_rules.spellcast,
    "wildcards": rows_rules.wildcards,
    "best-swaps": rows_best.swaps,
    "best-wildcards": rows_best.wildcards,
    "cliffs": rows_cliffs.cliffs,
    **{f"large-{name}": partial(rows_large.against_plain, name) for name in rows_large.VARIANTS},
    "large-limit": rows_large.within_the_limit,
    "large-marks": rows_large.many_marks,
    "paths": rows_words.paths,
    "prefix": rows_words.prefix,
    "roll": rows_games.plain_roll,
    "levels": rows_levels.levels,
    "dead-tiles": rows_levels.dead_tiles,
    "avoid": rows_games.avoid,
    "check": rows_games.check,
    "trace": rows_trace.trace,
    "max-tier": rows_tiers.max_tier,
    "own-bans": rows_tiers.own_bans,
    "fit": rows_fit.fit,
    "fit-word-search": rows_word_searches.crowded,
    "cover": rows_cover.cover,
    "optimize": rows_optimize.optimize,
    "optimize-5x5": rows_optimize.most_words,
    "optimize-yawl": rows_convergence.second_list,
    "prove": rows_proof.three_by_three,
    "prove-4x4": rows_proof.four_by_four,
}


def parse_names(known: list[str], text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in known:
            raise argparse.ArgumentTypeError(f'"{name}" is not one of {", ".join(known)}')
    return names


def parse_peers(text: str) -> list[Peer]:
    peers = []
    for entry in text.split(";"):
        parts = re.fullmatch(r"\s*([\w./ -]+)(?:@([^=]+))?=\s*(\S.*)", entry)
        if not parts:
            raise argparse.ArgumentTypeError(f'"{entry}" is not LABEL[@WORKLOAD,...]=COMMAND')
        names = parse_names(list(rows_boards.WORKLOADS), parts[2]) if parts[2] else []
        peers.append(Peer(parts[1], names, shlex.split(parts[3])))
    return peers


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build",
                        help="the folder of the programs to measure")
    parser.add_argument("--other", type=Path, help="the folder of another build's programs; each "
                        "row then gives only this build's time over that one's")
    parser.add_argument("--tools", type=Path, default=ROOT / "build",
                        help="the build that has the yardstick and the other tools")
    parser.add_argument("--plain", action="store_true", help="leave out Target and Met")
    parser.add_argument("--words", type=Path, help="the word list, of which the a-z words are "
                        f"used (default: ENABLE2K in ../shared, else {SYSTEM_LIST})")
    parser.add_argument("--rows", type=partial(parse_names, list(ROWS)), default=list(ROWS),
                        help="any of these, parted by commas: " + ", ".join(ROWS))
    parser.add_argument("--rounds", type=int, default=5, help="rounds for each row (default: 5)")
    parser.add_argument("--peer", type=parse_peers, action="extend", default=[],
                        help="LABEL[@WORKLOAD,...]=COMMAND; part several with semicolons")
    parser.add_argument("--chart", type=Path, help="draw the speeds in this SVG file")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if arguments.other and (arguments.chart or not (arguments.other / "boggled").exists()):
        parser.error("--other takes a folder that has boggled and bogglectl, and no --chart")
    if arguments.chart and not set(arguments.rows) & set(rows_boards.WORKLOADS):
        parser.error("--chart needs one of the rows " + ", ".join(rows_boards.WORKLOADS))
    return arguments


def read_words(named: Optional[Path]) -> tuple[str, list[str]]:
    """The list's name, and those of its words that every solver reads alike."""
    path = named or (ENABLE2K if ENABLE2K.exists() else SYSTEM_LIST)
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    entries = (text.lower() if text.isupper() else text).split()
    words = [word for word in entries if re.fullmatch("[a-z]+", word)]
    if not words:
        raise Failure(f"{path} has no words of a-z")
    return path.name, words


def measure(arguments: argparse.Namespace, directory: Path) -> bool:
    """Prints the table. Returns whether every answer was right."""
    list_name, words = read_words(arguments.words)
    rig = Rig(arguments.build.resolve(), arguments.tools.resolve(), directory,
              directory / "words.txt", len(words) == ENABLE2K_WORDS, arguments.rounds,
              arguments.peer)
    rig.words.write_text("\n".join(words) + "\n")
    plain = arguments.plain
    print(report.header(f"{list_name}, {len(words):,} words", rig.rounds, plain), flush=True)
    lines, right = [], True
    for name in arguments.rows:
        try:
            for line in (other_build.compare(name, ROWS[name], rig, arguments.other.resolve())
                         if arguments.other else ROWS[name](rig)):
                lines.append(line)
                print(line.markdown(plain), flush=True)
        except Skip as reason:
            print(report.row(plain, name, "skipped", "", "", "", str(reason)), flush=True)
        except Failure as failure:
            print(report.row(plain, name, "**failed**", "", "", "", ""), flush=True)
            print(f"bench: {name}: {failure}", file=sys.stderr)
            right = False
    if arguments.chart and right:
        arguments.chart.write_text(chart.draw(lines), encoding="utf-8")
    return right


def main() -> None:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that servers are stopped
    with tempfile.TemporaryDirectory(prefix="boggled-bench-") as directory:
        # Keeps private daemons away from the user's own cache.
        os.environ["XDG_CACHE_HOME"] = directory
        os.environ.pop("BOGGLED_SOCKET", None)
        try:
            sys.exit(0 if measure(arguments, Path(directory)) else 1)
        except (Failure, OSError) as failure:
            sys.exit(f"bench: {failure}")


if __name__ == "__main__":
    main()
