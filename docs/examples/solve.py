#!/usr/bin/env python3
"""Prints the words on a board, with their scores. Import it for the class Client."""
import socket
import sys
from typing import NamedTuple


class Line(NamedTuple):
    tag: str
    name: str
    fields: dict[str, str]


class Refusal(Exception):
    """An err reply. The connection is still usable."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.code = text.partition(" ")[0]


def read_fields(words: list[str]) -> dict[str, str]:
    return dict(word.split("=", 1) for word in words if "=" in word)


class Client:
    def __init__(self, path: str) -> None:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(path)
            self.stream = connection.makefile("rwb")  # it keeps the connection open

    def ask(self, *words: str) -> tuple[list[Line], dict[str, str]]:
        """Returns the reply's data lines, and the fields of its ok."""
        if any(word.split() != [word] for word in words):
            raise ValueError("a request's words cannot be empty or hold white space")
        self.stream.write(" ".join(words).encode() + b"\n")
        self.stream.flush()
        lines: list[Line] = []
        while (line := self.stream.readline()).endswith(b"\n"):
            tag, *rest = line[:-1].decode().split(" ")
            if tag == "ok":
                return lines, read_fields(rest)
            if tag == "err":
                raise Refusal(" ".join(rest))
            lines.append(Line(tag, rest[0], read_fields(rest[1:])))
        raise ConnectionError("the connection ended")


def main(path: str, board: str) -> None:
    lines, _ = Client(path).ask("solve", board)
    for line in lines:
        if line.tag == "word":
            print(line.name, line.fields["score"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(f"usage: {sys.argv[0]} SOCKET BOARD")
    try:
        main(sys.argv[1], sys.argv[2])
    except (OSError, Refusal, ValueError) as error:
        sys.exit(str(error))
