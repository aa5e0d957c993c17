"""The sequential probability ratio test (SPRT), over pairs of games that share an opening.

A pair has five possible scores, so the model is pentanomial. Each hypothesis stands for the
likeliest distribution of pairs that has its mean score.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# The chance of accepting either hypothesis when the other is true.
ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
# Stands in for a count of zero, so that every mean is possible.
UNSEEN = 1e-3


@dataclass(frozen=True)
class Sprt:
    """Tests H0, a gain of `elo0`, against H1, a gain of `elo1`. Both are logistic Elo."""

    elo0: float
    elo1: float

    def llr(self, pairs: Sequence[int]) -> float:
        """The log-likelihood ratio of H1 to H0, from the number of pairs with each score."""
        counts = [count or UNSEEN for count in pairs]
        return _log_likelihood(counts, self.elo1) - _log_likelihood(counts, self.elo0)

    def passed(self, pairs: Sequence[int]) -> bool | None:
        """True for H1, False for H0, and None while more games are needed."""
        llr = self.llr(pairs)
        return llr > 0 if abs(llr) >= BOUND else None


def _log_likelihood(counts: list[float], elo: float) -> float:
    """The greatest among distributions with the mean that `elo` predicts, less a constant.

    That distribution divides each observed share by 1 + multiplier * (score - mean), for the one
    Lagrange multiplier that gives it this mean.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    cells = [(count, score - mean) for count, score in zip(counts, PAIR_SCORES)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        multiplier = (low + high) / 2
        if sum(count * gap / (1 + multiplier * gap) for count, gap in cells) > 0:
            low = multiplier
        else:
            high = multiplier
    return -sum(count * math.log(1 + multiplier * gap) for count, gap in cells)
