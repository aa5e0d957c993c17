"""Plays cellchess on the twin against another engine, or against itself less one feature."""

import argparse
import os
import shutil
import sys
from pathlib import Path

import chess
from openings import choose_openings
from players import (
    CrashError,
    Player,
    SteeredPlayer,
    SteeredUciPlayer,
    UciPlayer,
    XBoardPlayer,
)
from referee import Fault, play_game
from standings import Standings

# A move loses on time when it takes this many times its allowance. It is generous because the
# XBoard engines spread their time unevenly, and a busy computer delays any process.
PATIENCE = 30
PATIENCE_SECONDS_WITHOUT_CLOCK = 60


def parse_arguments() -> argparse.Namespace:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "opponent", choices=["fairymax", "phalanx", "toga2", "cellchess"]
    )
    parser.add_argument("--engine", required=True, help="the cellchess binary")
    parser.add_argument("--openings", type=Path, required=True, help="an EPD file")
    parser.add_argument(
        "--pgn", type=Path, required=True, help="games are appended to this file"
    )
    parser.add_argument("--games", type=int, default=200, help="an even number")
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds a move")
    parser.add_argument("--play-out", action="store_true", help="adjudicate no game")
    itself = parser.add_argument_group("against cellchess")
    itself.add_argument(
        "--cycles", type=int, help="fabric cycles a move, in place of time"
    )
    itself.add_argument(
        "--without", help="the opponent lacks this core feature, as null-move"
    )
    itself.add_argument("--depth", type=int, help="plies a move, in place of time")
    itself.add_argument(
        "--cores", type=int, default=1, help="ours; the opponent has one"
    )
    itself.add_argument("--baseline", help="the opponent is this other build")
    arguments = parser.parse_args()
    if arguments.games < 2 or arguments.games % 2:
        parser.error(
            "--games must be even and positive: each opening is played with both colours"
        )
    if arguments.movetime < 1:
        parser.error("--movetime must be positive")
    if arguments.opponent != "cellchess" and (
        limit(arguments)
        or arguments.without
        or arguments.baseline
        or arguments.cores != 1
    ):
        parser.error("only the opponent cellchess takes the options listed for it")
    return arguments


def limit(arguments: argparse.Namespace) -> str:
    """The words of `go` that take the place of time, if any do."""
    limits = {"cycles": arguments.cycles, "depth": arguments.depth}
    return " ".join(f"{name} {value}" for name, value in limits.items() if value)


def cellchess(
    name: str, binary: str, cores: int, arguments: argparse.Namespace
) -> UciPlayer:
    """Our engine, on the twin."""
    command = [binary, "--device", "twin", "--cores", str(cores), "uci"]
    go = limit(arguments) or f"movetime {arguments.movetime}"
    return UciPlayer(name, command, {}, f"go {go}")


def opponent(arguments: argparse.Namespace) -> Player:
    """The other engine, with no book, learning or pondering."""
    if arguments.opponent == "cellchess":
        name = (
            f"cellchess without {arguments.without}"
            if arguments.without
            else "baseline"
        )
        player = cellchess(name, arguments.baseline or arguments.engine, 1, arguments)
        if arguments.without:
            player.options[f"Feature {arguments.without}"] = "false"
        return player

    # Debian installs games outside root's PATH.
    path = shutil.which(
        arguments.opponent, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    )
    if path is None:
        raise ValueError(
            f"{arguments.opponent} is missing: apt-get install {arguments.opponent}"
        )
    seconds = arguments.movetime / 1000
    # The first clocks are the ones that each engine was measured to settle near.
    if arguments.opponent == "fairymax":
        return XBoardPlayer(
            "Fairy-Max", [path], target_seconds=seconds, told_seconds=36 * seconds
        )
    if arguments.opponent == "phalanx":
        command = [path, "-b-", "-l-", "-p-"]
        return XBoardPlayer(
            "Phalanx", command, target_seconds=seconds, told_seconds=48 * seconds
        )
    options = {"OwnBook": "false", "Ponder": "false", "Hash": "16"}
    return SteeredUciPlayer(
        "Toga II", [path], options, target_seconds=seconds, told_seconds=seconds
    )


def play_match(arguments: argparse.Namespace) -> Standings:
    """Plays every game, reporting and saving each as it ends."""
    us, them = (
        cellchess("cellchess", arguments.engine, arguments.cores, arguments),
        opponent(arguments),
    )
    openings = choose_openings(arguments.openings, arguments.games // 2, arguments.seed)
    patience = max(PATIENCE * arguments.movetime / 1000, 1)
    if limit(arguments):
        patience = PATIENCE_SECONDS_WITHOUT_CLOCK
    standings = Standings()
    arguments.pgn.parent.mkdir(parents=True, exist_ok=True)

    for number in range(1, arguments.games + 1):
        our_colour = chess.WHITE if number % 2 else chess.BLACK
        white, black = (us, them) if our_colour == chess.WHITE else (them, us)
        opening = openings[(number - 1) // 2]
        verdict, game = play_game(
            white, black, opening, patience, not arguments.play_out
        )
        standings.record(verdict, our_colour)
        if isinstance(them, SteeredPlayer) and us.moves:
            # Pipes and waking add to our time, so theirs follows what we really take.
            them.target_seconds = us.mean_ms() / 1000
        game.headers["Round"] = str(number)
        with arguments.pgn.open("a", encoding="utf-8") as pgn:
            pgn.write(f"{game}\n\n")
        print(
            f"{number}. {white.name} {verdict.result()} {black.name} ({verdict.reason}):",
            f"{standings}; ms a move {us.mean_ms():.0f} and {them.mean_ms():.0f}",
            flush=True,
        )

    print(f"\n{us.name} against {them.name}, {arguments.games} games: {standings}")
    for player, faults in ((us, standings.our_faults), (them, standings.their_faults)):
        counts = ", ".join(f"{faults[fault]} {fault.value}" for fault in Fault)
        times = f"{player.mean_ms():.1f} ms a move, longest {1000 * player.longest_seconds:.0f} ms"
        print(f"{player.name}: {times}; {counts}")
    return standings


def main() -> int:
    """Fails when cellchess forfeits a game."""
    try:
        return int(bool(play_match(parse_arguments()).our_faults))
    except (ValueError, OSError, CrashError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
