"""An XBoard engine as a player. python-chess refuses one that cannot be given a FEN, as Fairy-Max."""

import contextlib
import math
import os
import select
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
from limits import Clock, PerMove
from players import PATIENCE_SECONDS, START_SECONDS, CrashError, Player, Reply


@dataclass
class XBoardPlayer(Player):
    """An XBoard engine. `st` counts whole seconds, so a fixed time is a steered clock."""

    depth_command: str
    _plies_known: int = field(default=0, init=False)
    _program: subprocess.Popen[bytes] = field(init=False)
    _unread: bytes = field(default=b"", init=False)

    @contextlib.contextmanager
    def _process(self) -> Iterator[None]:
        pipe, self._unread = subprocess.PIPE, b""
        with subprocess.Popen(
            self.command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
        ) as self._program:
            try:
                self._prepare(time.monotonic() + START_SECONDS)
                yield
            finally:
                self._program.kill()

    def _think(self, board: chess.Board, their_seconds: float, allowed: float) -> Reply:
        self._send(*self._request(board, their_seconds))
        return self._read_reply(time.monotonic() + allowed)

    def _prepare(self, deadline: float) -> None:
        self._plies_known = 0
        self._send("xboard", "protover 2", "memory 16", "new", "easy", "post", "force")
        match self.limit:
            case Clock(seconds, increment):
                minutes, seconds = divmod(math.ceil(seconds), 60)
                self._send(f"level 0 {minutes}:{seconds:02} {increment:g}")
            case PerMove("depth", plies):
                self._send(
                    f"st {PATIENCE_SECONDS:.0f}", f"{self.depth_command} {plies}"
                )
            case _:
                self._send("level 0 1 0")
        self._send("ping 1")
        self._await("pong", deadline)

    def _request(self, board: chess.Board, their_seconds: float) -> list[str]:
        moves = [move.uci() for move in board.move_stack[self._plies_known :]]
        self._plies_known = len(board.move_stack) + 1
        ours = self.seconds_left
        if self.steering:
            ours = their_seconds = self.steering.told_seconds
        if ours == math.inf:
            return ["force", *moves, "go"]
        clocks = [f"time {round(100 * ours)}", f"otim {round(100 * their_seconds)}"]
        return ["force", *moves, *clocks, "go"]

    def _read_reply(self, deadline: float) -> Reply:
        reply = Reply()
        while (words := self._read_words(deadline))[0] != "move":
            # A line of thinking: depth, score, time, nodes, moves.
            if len(words) > 4 and all(it.lstrip("+-").isdigit() for it in words[:4]):
                reply.depth, reply.score = int(words[0]), int(words[1])
        reply.move = words[1] if len(words) > 1 else ""
        return reply

    def _send(self, *lines: str) -> None:
        assert self._program.stdin is not None
        try:
            self._program.stdin.write("".join(f"{line}\n" for line in lines).encode())
        except BrokenPipeError:
            raise CrashError(f"{self.name} has ended") from None

    def _read_words(self, deadline: float) -> list[str]:
        output = self._program.stdout
        assert output is not None
        while b"\n" not in self._unread:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([output], [], [], left)[0]:
                raise TimeoutError(f"{self.name} is out of time")
            chunk = os.read(output.fileno(), 1 << 16)
            if not chunk:
                raise CrashError(f"{self.name} has ended")
            self._unread += chunk
        line, self._unread = self._unread.split(b"\n", 1)
        return line.decode("latin-1").split() or [""]

    def _await(self, word: str, deadline: float) -> None:
        while self._read_words(deadline)[0] != word:
            pass
