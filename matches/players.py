"""Engines as players: one process a game, spoken to in UCI or in XBoard's protocol."""

import contextlib
import math
import os
import select
import statistics
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
from limits import Clock, Limit, PerMove

MATE_CENTIPAWNS = 30_000
START_SECONDS = 30.0
# Without a game clock, a move loses on time only when the engine seems to hang: after this many
# times its `movetime`, or after so many seconds under any other limit.
PATIENCE = 30
PATIENCE_SECONDS = 120.0


class CrashError(Exception):
    """The engine's process ended in mid-game."""


@dataclass
class Reply:
    """An engine's move as it wrote it, with what it last said of its search."""

    move: str = ""
    score: int | None = None
    depth: int | None = None
    seconds: float = 0.0


@dataclass
class Steering:
    """Corrects the time told to an engine that keeps badly to it, until its mean is the target."""

    target_seconds: float
    told_seconds: float

    def correct(self, used: float) -> None:
        """An integrating controller: it settles only where the mean error is zero."""
        self.told_seconds *= 1.02 ** max(1 - used / self.target_seconds, -20)


@dataclass
class Player(ABC):
    """An engine, its limit, and its replies so far in the match."""

    name: str
    command: list[str]
    limit: Limit
    steering: Steering | None = field(default=None, kw_only=True)
    replies: list[Reply] = field(default_factory=list, init=False)
    seconds_left: float = field(default=math.inf, init=False)
    least_seconds_left: float = field(default=math.inf, init=False)
    _process: subprocess.Popen[bytes] = field(init=False)
    _unread: bytes = field(default=b"", init=False)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Runs a fresh process, so that no game learns from another."""
        pipe = subprocess.PIPE
        self._unread = b""
        if isinstance(self.limit, Clock):
            self.seconds_left = self.limit.seconds
        with subprocess.Popen(
            self.command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
        ) as self._process:
            try:
                self._prepare(time.monotonic() + START_SECONDS)
                yield
            finally:
                self._process.kill()

    def play(self, board: chess.Board, opponent: "Player") -> Reply:
        """Asks for a move, and raises TimeoutError if it comes too late."""
        has_clock = isinstance(opponent.limit, Clock)
        request = self._request(board, (opponent if has_clock else self).seconds_left)
        allowed, start = self._allowed_seconds(), time.monotonic()
        self._send(*request)
        reply = self._read_reply(start + allowed)
        reply.seconds = time.monotonic() - start
        if reply.seconds > allowed:
            raise TimeoutError(f"{self.name} is out of time")
        if isinstance(self.limit, Clock):
            self.seconds_left -= reply.seconds
            self.least_seconds_left = min(self.least_seconds_left, self.seconds_left)
            self.seconds_left += self.limit.increment
        if self.steering:
            self.steering.correct(reply.seconds)
        self.replies.append(reply)
        return reply

    def mean_ms(self) -> float:
        """The mean wall time from request to move."""
        return 1000 * statistics.fmean([it.seconds for it in self.replies] or [0])

    def effort(self) -> str:
        """The time that its moves took, and the depth that they reached."""
        longest = max((reply.seconds for reply in self.replies), default=0)
        text = f"{self.mean_ms():.1f} ms a move, longest {1000 * longest:.0f} ms"
        if depths := [reply.depth for reply in self.replies if reply.depth]:
            text += f", median depth {statistics.median(depths):g}"
        if self.least_seconds_left < math.inf:
            text += f", least on the clock {1000 * self.least_seconds_left:.0f} ms"
        return text

    def _allowed_seconds(self) -> float:
        match self.limit:
            case Clock():
                return self.seconds_left
            case PerMove("movetime", milliseconds):
                return max(PATIENCE * milliseconds / 1000, 1)
            case _:
                return PATIENCE_SECONDS

    @abstractmethod
    def _prepare(self, deadline: float) -> None: ...

    @abstractmethod
    def _request(self, board: chess.Board, their_seconds: float) -> list[str]: ...

    @abstractmethod
    def _read_reply(self, deadline: float) -> Reply: ...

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


@dataclass
class UciPlayer(Player):
    """A UCI engine, with the options to set in it."""

    options: dict[str, str] = field(default_factory=dict)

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

    def _request(self, board: chess.Board, their_seconds: float) -> list[str]:
        if isinstance(self.limit, Clock):
            us, them = "wb" if board.turn == chess.WHITE else "bw"
            times = {f"{us}time": self.seconds_left, f"{them}time": their_seconds}
            times |= dict.fromkeys(["winc", "binc"], self.limit.increment)
            go = " ".join(f"{word} {int(1000 * it)}" for word, it in times.items())
        elif self.steering:
            go = f"movetime {max(round(1000 * self.steering.told_seconds), 1)}"
        else:
            go = f"{self.limit.unit} {self.limit.amount}"
        moves = " ".join(move.uci() for move in board.move_stack)
        return [f"position startpos moves {moves}", f"go {go}"]

    def _read_reply(self, deadline: float) -> Reply:
        reply = Reply()
        while (words := self._read_words(deadline))[0] != "bestmove":
            if "score" in words[:-2] and words[1] != "string":
                unit, value = words[words.index("score") + 1 :][:2]
                mate = MATE_CENTIPAWNS if int(value) > 0 else -MATE_CENTIPAWNS
                reply.score = int(value) if unit == "cp" else mate
                if "depth" in words[:-1]:
                    reply.depth = int(words[words.index("depth") + 1])
        reply.move = words[1] if len(words) > 1 else ""
        return reply


@dataclass
class XBoardPlayer(Player):
    """An XBoard engine. `st` counts whole seconds, so a fixed time is a steered clock."""

    depth_command: str
    _plies_known: int = field(default=0, init=False)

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
