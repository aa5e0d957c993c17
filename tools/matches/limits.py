"""What ends an engine's thought: a fixed amount a move, or a game clock."""

import math
from dataclasses import dataclass

# Each is a word of UCI's `go`. Only cellchess knows the last two.
UNITS = {
    "movetime": "milliseconds",
    "depth": "plies",
    "nodes": "nodes",
    "cycles": "cycles of the cores",
    "board_ms": "projected milliseconds on the board",
}


@dataclass(frozen=True)
class PerMove:
    """The same amount of one of `UNITS` for every move."""

    unit: str
    amount: int


@dataclass(frozen=True)
class Clock:
    """The seconds for a whole game, and those that each move adds."""

    seconds: float
    increment: float


Limit = PerMove | Clock


def clock(text: str) -> Clock:
    """Reads `10` or `10+0.1`."""
    seconds, _, increment = text.partition("+")
    read = Clock(float(seconds), float(increment or 0))
    if not (0 < read.seconds < math.inf and 0 <= read.increment < math.inf):
        raise ValueError(text)
    return read
