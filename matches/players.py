"""Engines as players: one process a game, spoken to in UCI or in XBoard's protocol."""

import contextlib
import os
import select
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess

MATE_CENTIPAWNS = 30_000
START_SECONDS = 30.0


class CrashError(Exception):
    """The engine's process ended in mid-game."""


@dataclass
class Reply:
    """An engine's move as it wrote it, with its score for itself if it gave one."""

    move: str
    score: int | None


@dataclass
class Player(ABC):
    """An engine, and the time that it has used in the match."""

    name: str
    command: list[str]
    seconds: float = field(default=0.0, init=False)
    longest_seconds: float = field(default=0.0, init=False)
    moves: int = field(default=0, init=False)
    _process: subprocess.Popen[bytes] = field(init=False)
    _unread: bytes = field(default=b"", init=False)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Runs a fresh process, so that no game learns from another."""
        pipe = subprocess.PIPE
        self._unread = b""
        with subprocess.Popen(
            self.command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
        ) as self._process:
            try:
                self._prepare(time.monotonic() + START_SECONDS)
                yield
            finally:
                self._process.kill()

    def play(self, board: chess.Board, patience: float) -> Reply:
        """Asks for a move, and raises TimeoutError after `patience` seconds."""
        start = time.monotonic()
        reply = self._think(board, start + patience)
        used = time.monotonic() - start
        self.seconds += used
        self.longest_seconds = max(self.longest_seconds, used)
        self.moves += 1
        return reply

    def mean_ms(self) -> float:
        """The mean wall time from request to move."""
        return 1000 * self.seconds / max(self.moves, 1)

    @abstractmethod
    def _prepare(self, deadline: float) -> None: ...

    @abstractmethod
    def _think(self, board: chess.Board, deadline: float) -> Reply: ...

    def _send(self, *lines: str) -> None:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        except BrokenPipeError:
            raise CrashError(f"{self.name} has ended") from None

    def _read_words(self, deadline: float) -> list[str]:
        output = self._process.stdout
        assert output is not None
        while b"\n" not in self._unread:
            if not select.select([output], [], [], max(deadline - time.monotonic(), 0))[
                0
            ]:
                raise TimeoutError(f"{self.name} does not answer")
            chunk = os.read(output.fileno(), 1 << 16)
            if not chunk:
                raise CrashError(f"{self.name} has ended")
            self._unread += chunk
        line, self._unread = self._unread.split(b"\n", 1)
        return line.decode("latin-1").split() or [""]

    def _await(self, word: str, deadline: float) -> None:
        while self._read_words(deadline)[0] != word:
            pass


@dataclass
class UciPlayer(Player):
    """A UCI engine that gets the same `go` line for every move."""

    options: dict[str, str]
    go: str = "go"

    def _prepare(self, deadline: float) -> None:
        self._send("uci")
        offered = set()
        while (words := self._read_words(deadline))[0] != "uciok":
            if words[0] == "option":
                offered.add(" ".join(words[2 : words.index("type")]).lower())
        for name, value in self.options.items():
            if name.lower() not in offered:
                raise ValueError(f"{self.name} has no option {name!r}")
            self._send(f"setoption name {name} value {value}")
        self._send("ucinewgame", "isready")
        self._await("readyok", deadline)

    def _think(self, board: chess.Board, deadline: float) -> Reply:
        moves = " ".join(move.uci() for move in board.move_stack)
        self._send(f"position startpos moves {moves}", self.go)
        score = None
        while (words := self._read_words(deadline))[0] != "bestmove":
            if "score" in words[:-2] and words[1] != "string":
                unit, value = words[words.index("score") + 1 :][:2]
                mate = MATE_CENTIPAWNS if int(value) > 0 else -MATE_CENTIPAWNS
                score = int(value) if unit == "cp" else mate
        return Reply(words[1] if len(words) > 1 else "", score)


@dataclass
class SteeredPlayer(Player):
    """An engine that keeps badly to a time, so what it is told is corrected after each move."""

    target_seconds: float = field(kw_only=True)
    told_seconds: float = field(kw_only=True)

    def play(self, board: chess.Board, patience: float) -> Reply:
        """Asks for a move, and corrects by the time that it took."""
        before = self.seconds
        reply = super().play(board, patience)
        # An integrating controller: it settles only where the mean error is zero.
        error = 1 - (self.seconds - before) / self.target_seconds
        self.told_seconds *= 1.02 ** max(error, -20)
        return reply


@dataclass
class SteeredUciPlayer(SteeredPlayer, UciPlayer):
    """A UCI engine, steered by its `movetime`."""

    def _think(self, board: chess.Board, deadline: float) -> Reply:
        self.go = f"go movetime {max(round(1000 * self.told_seconds), 1)}"
        return super()._think(board, deadline)


@dataclass
class XBoardPlayer(SteeredPlayer):
    """An XBoard engine, steered by a sudden-death clock, since `st` counts whole seconds."""

    _plies_known: int = field(default=0, init=False)

    def _prepare(self, deadline: float) -> None:
        self._plies_known = 0
        self._send("xboard", "protover 2", "memory 16", "new", "easy", "post", "force")
        self._send("level 0 1 0", "ping 1")
        self._await("pong", deadline)

    def _think(self, board: chess.Board, deadline: float) -> Reply:
        centiseconds = round(100 * self.told_seconds)
        self._send(
            "force", *(move.uci() for move in board.move_stack[self._plies_known :])
        )
        self._send(f"time {centiseconds}", f"otim {centiseconds}", "go")
        self._plies_known = len(board.move_stack) + 1
        score = None
        while (words := self._read_words(deadline))[0] != "move":
            # A line of thinking: depth, score, time, nodes, moves.
            if len(words) > 4 and all(
                word.lstrip("+-").isdigit() for word in words[:4]
            ):
                score = int(words[1])
        return Reply(words[1] if len(words) > 1 else "", score)
