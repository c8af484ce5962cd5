#!/usr/bin/env python3
"""Deals a board, reads a line of moves for each of two players, and referees them.

A move is a typed word, a dragged path such as 0,1,4, or ? for a hint.
"""
import re
import sys

from solve import Client, Refusal

PLAYERS = ["one", "two"]
# Only letters, digits and commas go on the wire, so that no player can add a field to a request.
MOVE = re.compile(r"[0-9]+(?:,[0-9]+)*|\w+|\?")


def spellings(word: str, fields: dict[str, str]) -> list[str]:
    """A ban takes one spelling, and where accents are folded a word can have several."""
    return [word, *fields["also"].split(",")] if "also" in fields else [word]


def drag(client: Client, board: str, path: str, found: list[str], known: list[str]) -> str:
    """Judges a path at once. If its word counts, `found` gets it, and `known` its spellings."""
    try:
        _, ok = client.ask("trace", board, path)
    except Refusal as refusal:
        if refusal.code != "bad-value":
            raise
        return "off the board"
    if ok["verdict"] == "ok":
        found.append(ok["word"])
        known += spellings(ok["word"], ok)
    return f"{ok['word']} {ok['verdict']}" + (", and it can go on" * (ok["prefix"] == "true"))


def hint(client: Client, board: str, known: list[str]) -> str:
    """The ban lasts for this request, so one player's words do not change the other's hints."""
    lines, _ = client.ask("best", board, "ban=" + ",".join(known))
    for line in lines:
        if line.tag == "word":
            return f"{len(line.name)} letters from cell {line.fields['path'].split(',')[0]}"
    return "no word is left"


def take_turn(client: Client, board: str, player: str) -> list[str]:
    found: list[str] = []
    known: list[str] = []
    for move in MOVE.findall(sys.stdin.readline()):
        if move == "?":
            print(f"{player} gets a hint: {hint(client, board, known)}", flush=True)
        elif move[0] in "0123456789":
            print(f"{player} drags {move}: {drag(client, board, move, found, known)}", flush=True)
        else:
            found.append(move)
            for line in client.ask("lookup", move)[0]:
                if line.tag == "found":
                    known += spellings(line.name, line.fields)
    return found


def play(client: Client, roll_keys: list[str]) -> None:
    # With the fingerprint pinned, a reload cannot change the words between the deal and the count.
    lines, ok = client.ask("dicts")
    words = next(line for line in lines if line.tag == "dict" and line.name == ok["default"])
    client.ask("use", f"dict={words.name}", f"fingerprint={words.fields['fingerprint']}")

    lines, _ = client.ask("roll", *roll_keys)
    board = next(line.name for line in lines if line.tag == "board")
    print(board.replace("/", "\n"), flush=True)

    entries = [name + ":" + ",".join(take_turn(client, board, name)) for name in PLAYERS]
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
