"""Engines as players: one process a game, with its clock and its replies."""

import contextlib
import math
import statistics
import time
from abc import ABC, abstractmethod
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


class IllegalMoveError(Exception):
    """The engine answered with a move that the position does not have."""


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

    def running(self) -> contextlib.AbstractContextManager[None]:
        """Runs a fresh process, so that no game learns from another."""
        if isinstance(self.limit, Clock):
            self.seconds_left = self.limit.seconds
        return self._process()

    def play(self, board: chess.Board, opponent: "Player") -> Reply:
        """Asks for a move, and raises TimeoutError if it comes too late."""
        has_clock = isinstance(opponent.limit, Clock)
        their_seconds = (opponent if has_clock else self).seconds_left
        allowed, start = self._allowed_seconds(), time.monotonic()
        reply = self._think(board, their_seconds, allowed)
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
    def _process(self) -> contextlib.AbstractContextManager[None]: ...

    @abstractmethod
    def _think(
        self, board: chess.Board, their_seconds: float, allowed: float
    ) -> Reply: ...
