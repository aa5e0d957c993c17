"""Plays the whole chip, on the twin, against Stockfish at several node counts and against other
engines at equal time. It finds the share of Stockfish's time at which the two are level."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

from engines import outsider
from ladder_plot import draw
from level import level
from limits import PerMove
from players import CrashError
from rung import Rung, rungs_in

STOCKFISH = "stockfish"


def parse_arguments() -> argparse.Namespace:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--engine", required=True, help="the cellchess binary")
    add("--openings", type=Path, required=True, help="an EPD file")
    add("--folder", type=Path, required=True, help="keeps the games")
    add("--plot", type=Path, help="draws the results in this SVG file")
    add("--games", type=int, default=20, help="of each match; 0 only sums up")
    add("--board-ms", type=int, nargs="+", default=[100, 300], help="our times a move")
    add(
        "--nodes-a-ms",
        type=int,
        nargs="*",
        default=[300, 1200],
        help="Stockfish's, for each of our ms",
    )
    add("--others", nargs="*", default=["toga2", "glaurung", "ethereal"])
    arguments = parser.parse_args()
    if min(arguments.games + 1, *arguments.board_ms, *arguments.nodes_a_ms) <= 0:
        parser.error("times and counts must be positive")
    return arguments


def signature(engine: str) -> str:
    """Changes with the engine's play or the board's speed, so that old games are not counted."""
    bench = ["bench", "--board-ms", "20", "--json"]
    command = [engine, "--device", "twin", "--cores", "all", *bench]
    run = subprocess.run(command, capture_output=True, check=True)
    return str(json.loads(run.stdout)["nodes"])


def stockfish_nodes_a_ms() -> float:
    """On one thread of this computer, by its own benchmark."""
    command = outsider(STOCKFISH, PerMove("depth", 1), {}).command
    run = subprocess.run(
        [*command, "bench"], capture_output=True, text=True, check=True
    )
    rate = re.search(r"Nodes/second\s*:\s*(\d+)", run.stderr)
    if rate is None:
        raise ValueError("Stockfish's bench gives no speed")
    return int(rate[1]) / 1000


def sum_up(folder: Path, plot: Path | None) -> None:
    """Prints every match that has games, and the level for each of our times."""
    points: dict[int, dict[int, list[float]]] = {}
    for rung in rungs_in(folder):
        standings = rung.standings(folder)
        print(f"{rung}: {standings}")
        if rung.opponent == STOCKFISH:
            points.setdefault(rung.board_ms, {})[rung.limit.amount] = standings.points
    speed = stockfish_nodes_a_ms()
    print(f"Stockfish makes {1000 * speed:,.0f} nodes/s here.")
    for board_ms, by_nodes in points.items():
        found = level(by_nodes)
        if found is None:
            print(f"At {board_ms} ms the games give no level: add to --nodes-a-ms.")
            continue
        print(
            f"At {board_ms} ms the chip is level with {found.nodes:,.0f} nodes",
            f"({found.low:,.0f} to {found.high:,.0f}), which is",
            f"{found.nodes / (speed * board_ms):.1%} of Stockfish's time.",
        )
    if plot:
        draw(points, speed, plot)


def main() -> int:
    """The exit status is 2 if the ladder could not be played."""
    arguments = parse_arguments()
    try:
        folder = arguments.folder / signature(arguments.engine)
        folder.mkdir(parents=True, exist_ok=True)
        for ms in arguments.board_ms:
            limits = [
                (STOCKFISH, PerMove("nodes", ms * it)) for it in arguments.nodes_a_ms
            ]
            limits += [(other, PerMove("movetime", ms)) for other in arguments.others]
            for opponent, limit in limits:
                rung = Rung(ms, opponent, limit)
                rung.play(arguments.engine, arguments.openings, folder, arguments.games)
        sum_up(folder, arguments.plot)
    except (ValueError, OSError, CrashError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
