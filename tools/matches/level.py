"""The node count at which Stockfish would score evenly, from its games at other counts."""

import math
import statistics
from dataclasses import dataclass

from standings import Z_95

# What Stockfish gains by twice the nodes, at some thousands. A ladder has too few games to fit
# it, and it matters little while there are rungs on both sides of the level.
ELO_A_DOUBLING = 200
MOST_DOUBLINGS = 40


@dataclass
class Level:
    """Stockfish's nodes a move, with their 95% interval."""

    nodes: float
    low: float
    high: float


def level(games: list[tuple[int, float]]) -> Level | None:
    """From each game's nodes and our points. There is none if one side won them all."""
    score = statistics.fmean(points for _, points in games)
    if not 0 < score < 1:
        return None

    def expected(doublings: float) -> list[float]:
        leads = (ELO_A_DOUBLING * (doublings - math.log2(nodes)) for nodes, _ in games)
        return [1 / (1 + 10 ** (-lead / 400)) for lead in leads]

    low, high = 0.0, float(MOST_DOUBLINGS)
    while high - low > 1e-6:
        middle = (low + high) / 2
        is_low = statistics.fmean(expected(middle)) < score
        low, high = (middle, high) if is_low else (low, middle)

    # As if no game were drawn, which errs on the wide side.
    information = sum(chance * (1 - chance) for chance in expected(low))
    margin = Z_95 * 400 / math.log(10) / ELO_A_DOUBLING / math.sqrt(information)
    return Level(2**low, 2 ** (low - margin), 2 ** (low + margin))
