"""The score of a match, with its error margin."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass, field

import chess
from referee import Fault, Verdict
from sprt import PAIR_SCORES

Z_95 = 1.96


@dataclass
class Standings:
    """Results from our side. Games come in pairs that share an opening."""

    points: list[float] = field(default_factory=list)
    our_faults: Counter[Fault] = field(default_factory=Counter)
    their_faults: Counter[Fault] = field(default_factory=Counter)

    def record(self, verdict: Verdict, our_colour: chess.Color) -> None:
        """Adds a game."""
        won = verdict.winner == our_colour
        self.points.append(0.5 if verdict.winner is None else float(won))
        if verdict.fault:
            (self.their_faults if won else self.our_faults)[verdict.fault] += 1

    def pairs(self) -> list[int]:
        """The number of finished pairs with each score, from two losses to two wins."""
        scores = self._pair_scores()
        return [scores.count(score) for score in PAIR_SCORES]

    def margin(self) -> float | None:
        """Half the 95% interval of the score. The samples are pairs, which are independent."""
        pairs = self._pair_scores()
        if len(set(pairs)) < 2:
            return None
        return Z_95 * statistics.stdev(pairs) / math.sqrt(len(pairs))

    def _pair_scores(self) -> list[float]:
        return [sum(pair) / 2 for pair in zip(self.points[::2], self.points[1::2])]

    def __str__(self) -> str:
        score = statistics.fmean(self.points)
        text = (
            f"+{self.points.count(1)} ={self.points.count(0.5)} -{self.points.count(0)}"
        )
        text += f", {score:.1%}"
        if (margin := self.margin()) is not None:
            low, high = elo(score - margin), elo(score + margin)
            text += (
                f" ± {margin:.1%}, Elo {elo(score):+.0f} ({low:+.0f} to {high:+.0f})"
            )
        return text


def elo(score: float) -> float:
    """The rating difference that predicts `score`."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))
