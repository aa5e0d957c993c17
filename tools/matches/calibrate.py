"""Plays cellchess at each rating against Stockfish at the same, or against a higher step of its own."""

import argparse
import statistics
from pathlib import Path

import chess
from engines import cellchess, outsider
from limits import PerMove
from openings import choose_openings
from players import Player
from referee import play_game
from standings import Standings, elo

# The least that Stockfish 15.1 plays at. Below it, each rating meets ours that is a step higher.
STOCKFISH_LEAST = 1350
STEP = 250
# Our rating alone ends the search.
AMPLE = PerMove("nodes", 100_000_000)
# From each rating up: enough nodes for Stockfish to pass the depth at which it picks its move.
STOCKFISH_NODES = {
    0: 20_000,
    1900: 50_000,
    2200: 150_000,
    2500: 600_000,
    2750: 3_000_000,
}


def limited(rating: int) -> dict[str, str]:
    """The options that set a rating."""
    return {"UCI_LimitStrength": "true", "UCI_Elo": str(rating)}


def ours(engine: str, rating: int) -> Player:
    """On one core of the twin."""
    return cellchess(f"cellchess {rating}", engine, "1", AMPLE, limited(rating))


def yardstick(
    engine: str, rating: int, measured: dict[int, float]
) -> tuple[Player, float]:
    """The opponent for `rating`, and its own. Ours counts as measured, since errors add up."""
    if rating < STOCKFISH_LEAST:
        higher = rating + STEP
        return ours(engine, higher), measured.get(higher, higher)
    nodes = max(nodes for least, nodes in STOCKFISH_NODES.items() if least <= rating)
    return outsider("stockfish", PerMove("nodes", nodes), limited(rating)), rating


def play(arguments: argparse.Namespace, rating: int, them: Player) -> Standings:
    """Plays every game to its end, since a weak player may throw any position away."""
    us = ours(arguments.engine, rating)
    standings = Standings()
    openings = choose_openings(
        arguments.openings, arguments.games // 2, arguments.seed + rating
    )
    with (arguments.folder / f"{rating}.pgn").open("w", encoding="utf-8") as file:
        for opening in openings:
            for white, black in ((us, them), (them, us)):
                verdict, game = play_game(white, black, opening, adjudicate=False)
                print(game, end="\n\n", file=file, flush=True)
                if verdict.fault:
                    raise ValueError(f"a game was forfeited: {verdict.reason}")
                standings.record(verdict, chess.WHITE if white is us else chess.BLACK)
    return standings


def main() -> None:
    """Prints a line for each rating, from the highest down."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", required=True, help="the cellchess binary")
    parser.add_argument("--openings", type=Path, required=True, help="an EPD file")
    parser.add_argument("--folder", type=Path, required=True, help="for the games")
    parser.add_argument("--games", type=int, default=100, help="at each rating")
    parser.add_argument("--seed", type=int, default=0, help="for the openings")
    parser.add_argument(
        "--ratings",
        type=int,
        nargs="+",
        default=[600, 850, 1100, 1350, 1700, 2000, 2300, 2600, 2850],
    )
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    measured: dict[int, float] = {}
    for rating in sorted(arguments.ratings, reverse=True):
        them, their_rating = yardstick(arguments.engine, rating, measured)
        standings = play(arguments, rating, them)
        measured[rating] = their_rating + elo(statistics.fmean(standings.points))
        print(
            f"{rating} plays at {measured[rating]:.0f}:"
            f" against {them.name} at {their_rating:.0f}, {standings}",
            flush=True,
        )


if __name__ == "__main__":
    main()
