"""A UCI engine as a player, through python-chess."""

import asyncio
import contextlib
import logging
import subprocess
from collections.abc import Coroutine, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import chess
import chess.engine
from limits import Clock
from players import (
    MATE_CENTIPAWNS,
    START_SECONDS,
    CrashError,
    IllegalMoveError,
    Player,
    Reply,
)

T = TypeVar("T")

# It warns of each `info string` that comes before `readyok`, although UCI allows that.
chess.engine.LOGGER.setLevel(logging.ERROR)


class Protocol(chess.engine.UciProtocol):
    """python-chess knows no `go cycles` or `go board_ms`, so they pass through it as nodes."""

    unit: str = "nodes"

    def send_line(self, line: str) -> None:
        super().send_line(line.replace("go nodes", f"go {self.unit}"))


@dataclass
class UciPlayer(Player):
    """A UCI engine, with the options to set in it."""

    options: dict[str, str] = field(default_factory=dict)
    _runner: asyncio.Runner = field(init=False)
    _engine: Protocol = field(init=False)

    @contextlib.contextmanager
    def _process(self) -> Iterator[None]:
        with asyncio.Runner() as self._runner:
            started = Protocol.popen(self.command, stderr=subprocess.DEVNULL)
            transport, self._engine = self._await(started, START_SECONDS)
            try:
                self._await(self._prepare(), START_SECONDS)
                yield
            finally:
                transport.close()
                self._runner.run(asyncio.wait([self._engine.returncode]))

    async def _prepare(self) -> None:
        await self._engine.initialize()
        for name in self.options:
            if name not in self._engine.options:
                raise ValueError(f"{self.name} has no option {name!r}")
        try:
            await self._engine.configure(self.options)
        except chess.engine.EngineError as error:
            raise ValueError(f"{self.name}: {error}") from None
        await self._engine.ping()

    def _think(self, board: chess.Board, their_seconds: float, allowed: float) -> Reply:
        limit = self._limit(board.turn, their_seconds)
        thought = self._engine.play(board, limit, info=chess.engine.INFO_SCORE)
        try:
            played = self._await(thought, allowed)
        except chess.engine.EngineError as error:
            raise IllegalMoveError(str(error)) from None
        reply = Reply(played.move.uci() if played.move else "")
        if score := played.info.get("score"):
            reply.score = score.relative.score(mate_score=MATE_CENTIPAWNS)
            reply.depth = played.info.get("depth")
        return reply

    def _limit(self, side: chess.Color, their_seconds: float) -> chess.engine.Limit:
        if isinstance(self.limit, Clock):
            clocks = {side: self.seconds_left, not side: their_seconds}
            return chess.engine.Limit(
                white_clock=clocks[chess.WHITE],
                black_clock=clocks[chess.BLACK],
                white_inc=self.limit.increment,
                black_inc=self.limit.increment,
            )
        if self.steering:
            return chess.engine.Limit(time=self.steering.told_seconds)
        self._engine.unit = self.limit.unit
        return chess.engine.Limit(nodes=self.limit.amount)

    def _await(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        try:
            return self._runner.run(asyncio.wait_for(work, seconds))
        except TimeoutError:
            raise TimeoutError(f"{self.name} is out of time") from None
        except chess.engine.EngineTerminatedError:
            raise CrashError(f"{self.name} has ended") from None
