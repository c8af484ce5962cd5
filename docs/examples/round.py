#!/usr/bin/env python3
"""Deals a board, reads a line of words for each of two players, and referees them."""
import re
import sys

from solve import Client, Refusal

PLAYERS = ["one", "two"]


def play(client: Client, roll_keys: list[str]) -> None:
    # With the fingerprint pinned, a reload cannot change the words between the deal and the count.
    lines, ok = client.ask("dicts")
    words = next(line for line in lines if line.tag == "dict" and line.name == ok["default"])
    client.ask("use", f"dict={words.name}", f"fingerprint={words.fields['fingerprint']}")

    lines, _ = client.ask("roll", *roll_keys)
    board = next(line.name for line in lines if line.tag == "board")
    print(board.replace("/", "\n"), flush=True)

    # Only letters and digits go on the wire, so that no player can add a field to the request.
    entries = [name + ":" + ",".join(re.findall(r"\w+", sys.stdin.readline())) for name in PLAYERS]
    lines, ok = client.ask("check", board, *entries)
    for line in lines:
        if line.tag == "verdict":
            print(line.fields["player"], line.name, line.fields["verdict"], line.fields["score"])
    print("winner:", ok["winner"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(f"usage: {sys.argv[0]} SOCKET [KEY=VALUE]...")
    try:
        play(Client(sys.argv[1]), sys.argv[2:])
    except (OSError, Refusal, ValueError) as error:
        sys.exit(str(error))
