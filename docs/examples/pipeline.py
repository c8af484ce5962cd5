#!/usr/bin/env python3
"""Scores the boards on standard input, many at a time. Import it for the class Pipeline."""
import asyncio
import sys
from collections import deque
from typing import Optional

from solve import Line, Refusal, read_fields

Reply = tuple[list[Line], dict[str, str]]


class Pipeline:
    """One connection that any number of tasks may share. Replies come in the order of requests.

    A lost request is sent again, so put every key in the request, and rely on no `use`.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.writer: Optional[asyncio.StreamWriter] = None
        self.waiting: deque[asyncio.Future[Reply]] = deque()
        self.turn = asyncio.Lock()

    async def ask(self, *words: str) -> Reply:
        if any(word.split() != [word] for word in words):
            raise ValueError("a request's words cannot be empty or hold white space")
        request = " ".join(words).encode() + b"\n"
        for pause in 0.1, 0.2, 0.5, 1, 2, 5:
            try:
                return await self.send(request)
            except Refusal as refusal:
                if refusal.code != "busy":
                    raise
            except OSError:
                pass
            await asyncio.sleep(pause)
        return await self.send(request)

    async def send(self, request: bytes) -> Reply:
        async with self.turn:
            if not self.writer:
                reader, self.writer = await asyncio.open_unix_connection(self.path, limit=1 << 26)
                self.receiver = asyncio.create_task(self.receive(reader, self.writer))
            reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
            self.waiting.append(reply)
            self.writer.write(request)
        return await reply

    async def receive(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        lines: list[Line] = []
        try:
            while (line := await reader.readline()).endswith(b"\n") and self.waiting:
                tag, *rest = line[:-1].decode().split(" ")
                if tag not in ("ok", "err"):
                    lines.append(Line(tag, rest[0], read_fields(rest[1:])))
                    continue
                reply = self.waiting.popleft()
                if reply.cancelled():
                    pass
                elif tag == "ok":
                    reply.set_result((lines, read_fields(rest)))
                else:
                    reply.set_exception(Refusal(" ".join(rest)))
                lines = []
        except OSError:
            pass
        finally:
            writer.close()
            self.writer = None
            while self.waiting:
                if not (reply := self.waiting.popleft()).cancelled():
                    reply.set_exception(ConnectionError("the connection ended"))


async def main(path: str) -> None:
    pipeline = Pipeline(path)
    boards = sys.stdin.read().split()
    replies = await asyncio.gather(*(pipeline.ask("score", board) for board in boards))
    for board, (_, totals) in zip(boards, replies):
        print(board, totals["score"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} SOCKET < BOARDS")
    try:
        asyncio.run(main(sys.argv[1]))
    except (OSError, Refusal, ValueError) as error:
        sys.exit(str(error))
