"""Plays cellchess on the twin against another engine, or against another build of itself."""

import argparse
import sys

import chess
from arguments import parse_arguments
from engines import cellchess, outsider
from openings import choose_openings
from players import CrashError, Player
from referee import Fault, play_game
from sprt import BOUND
from standings import Standings


def opponent(arguments: argparse.Namespace) -> Player:
    """The other engine."""
    limit, options = arguments.their_limit, dict(arguments.their_option)
    if arguments.opponent != "cellchess":
        return outsider(arguments.opponent, limit, options)
    name = "baseline"
    if arguments.without:
        name = f"cellchess without {arguments.without}"
        options[f"Feature {arguments.without}"] = "false"
    binary = arguments.baseline or arguments.engine
    return cellchess(name, binary, arguments.their_cores, limit, options)


def play_games(us: Player, them: Player, arguments: argparse.Namespace) -> Standings:
    """Plays until the match is over, reporting and saving each game as it ends."""
    openings = choose_openings(arguments.openings, arguments.games // 2, arguments.seed)
    standings, sprt = Standings(), arguments.sprt
    arguments.pgn.parent.mkdir(parents=True, exist_ok=True)
    for opening in openings:
        for white, black in ((us, them), (them, us)):
            verdict, game = play_game(white, black, opening, not arguments.play_out)
            standings.record(verdict, chess.WHITE if white is us else chess.BLACK)
            if them.steering and them.limit == us.limit and us.replies:
                # Pipes and waking add to our time, so theirs follows what we really take.
                them.steering.target_seconds = us.mean_ms() / 1000
            number = len(standings.points)
            game.headers["Round"] = str(number)
            with arguments.pgn.open("a", encoding="utf-8") as pgn:
                pgn.write(f"{game}\n\n")
            print(
                f"{number}. {white.name} {verdict.result()} {black.name} ({verdict.reason}):",
                f"{standings}; ms a move {us.mean_ms():.0f} and {them.mean_ms():.0f}"
                + (f"; LLR {sprt.llr(standings.pairs()):+.2f}" if sprt else ""),
                flush=True,
            )
        if sprt and sprt.passed(standings.pairs()) is not None:
            break
    return standings


def play_match(arguments: argparse.Namespace) -> bool:
    """Plays and sums up. False if cellchess forfeits a game, or an SPRT does not pass."""
    options = dict(arguments.option)
    us = cellchess(
        "cellchess", arguments.engine, arguments.cores, arguments.limit, options
    )
    them = opponent(arguments)
    standings = play_games(us, them, arguments)

    games, pairs = len(standings.points), standings.pairs()
    print(f"\n{us.name} against {them.name}, {games} games: {standings}")
    for player, faults in ((us, standings.our_faults), (them, standings.their_faults)):
        counts = ", ".join(f"{faults[fault]} {fault.value}" for fault in Fault)
        print(f"{player.name}: {player.effort()}; {counts}")
    passed = True
    if sprt := arguments.sprt:
        passed = sprt.passed(pairs)
        ending = {True: "passed", False: "failed", None: "undecided"}[passed]
        print(
            f"SPRT of {sprt.elo0:g} against {sprt.elo1:g} Elo: {ending},",
            f"LLR {sprt.llr(pairs):+.2f} of ±{BOUND:.2f}, pairs from 0 to 2 points {pairs}",
        )
    return bool(passed) and not standings.our_faults


def main() -> int:
    """The exit status: 0 for a good match, 1 for a failed one, and 2 if it could not be played."""
    try:
        return 0 if play_match(parse_arguments(__doc__)) else 1
    except (ValueError, OSError, CrashError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
