"""Fits the two numbers of UCI_ShowWDL to the scores and results in a match's PGN."""

import argparse
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

# Beyond this a score says nothing about where the curve bends.
MOST_CENTIPAWNS = 1000
SCORE = re.compile(r"[+-][\d.]+")
WHITE_POINTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


def distinct_games(path: Path) -> Iterator[chess.pgn.Game]:
    """Each game once: an engine that meets itself at equal nodes plays an opening alike twice."""
    seen: set[tuple[str, tuple[chess.Move, ...]]] = set()
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            course = (game.board().fen(), tuple(game.mainline_moves()))
            if course not in seen:
                seen.add(course)
                yield game


def samples(path: Path) -> Iterator[tuple[int, int]]:
    """Each score for its mover, to 10 centipawns, with that side's result: 1, 0 or -1."""
    for game in distinct_games(path):
        result = WHITE_POINTS[game.headers["Result"]]
        for node in game.mainline():
            if found := SCORE.match(" ".join(node.comments)):
                score = 10 * round(10 * float(found[0]))
                if abs(score) <= MOST_CENTIPAWNS:
                    yield score, -result if node.turn() == chess.WHITE else result


def likelihood(counts: Counter[tuple[int, int]], even_odds: int, spread: int) -> float:
    """Its logarithm, by the curve of host/src/uci/wdl.rs."""
    total = 0.0
    for (score, result), count in counts.items():
        won, lost = (
            1 / (1 + math.exp((even_odds - s) / spread)) for s in (score, -score)
        )
        total += count * math.log({1: won, 0: 1 - won - lost, -1: lost}[result])
    return total


def main() -> None:
    """Prints the likeliest pair."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, help="from play_match.py")
    counts = Counter(samples(parser.parse_args().pgn))
    pairs = itertools.product(range(10, 500, 5), range(40, 400, 5))
    even_odds, spread = max(pairs, key=lambda pair: likelihood(counts, *pair))
    print(f"even odds {even_odds}, spread {spread}, from {counts.total()} scores")


if __name__ == "__main__":
    main()
