"""The node count at which Stockfish would score evenly, from its games at other counts."""

import math
from dataclasses import dataclass

from standings import Z_95

# What Stockfish may gain by twice the nodes. It falls as they grow, so the games must choose.
ELO_A_DOUBLING = range(50, 301, 25)
STEPS_A_DOUBLING = 20
MOST_DOUBLINGS_BEYOND = 8


@dataclass
class Level:
    """Stockfish's nodes a move, with their 95% interval."""

    nodes: float
    low: float
    high: float


def log_likelihood(rungs: dict[int, list[float]], nodes: float, slope: int) -> float:
    """Of our points, were we level at `nodes`. It knows no draw, which errs on the wide side."""
    total = 0.0
    for theirs, points in rungs.items():
        odds = 10 ** (slope * math.log2(nodes / theirs) / 400)
        total += sum(points) * math.log(odds) - len(points) * math.log1p(odds)
    return total


def level(rungs: dict[int, list[float]]) -> Level | None:
    """From our points at each node count. There is none unless two rungs or more bound it."""
    if len(rungs) < 2:
        return None

    doublings = math.ceil(math.log2(max(rungs) / min(rungs)))
    steps = STEPS_A_DOUBLING * (doublings + 2 * MOST_DOUBLINGS_BEYOND)
    least = min(rungs) / 2**MOST_DOUBLINGS_BEYOND
    counts = [least * 2 ** (step / STEPS_A_DOUBLING) for step in range(steps + 1)]
    profile = {
        nodes: max(log_likelihood(rungs, nodes, slope) for slope in ELO_A_DOUBLING)
        for nodes in counts
    }
    best = max(counts, key=profile.__getitem__)
    likely = [it for it in counts if profile[best] - profile[it] < Z_95**2 / 2]
    if likely[0] == counts[0] or likely[-1] == counts[-1]:
        return None
    return Level(best, likely[0], likely[-1])
