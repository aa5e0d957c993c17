"""The command line of `play_match.py`."""

import argparse
from functools import partial
from pathlib import Path

from engines import OUTSIDERS
from limits import UNITS, PerMove, clock
from sprt import Sprt

LARGEST_SPRT_ELO = 1000


def parse_arguments(description: str | None) -> argparse.Namespace:
    """Reads the command line. The opponent has our limit unless it is given its own."""
    parser = argparse.ArgumentParser(description=description, allow_abbrev=False)
    add = parser.add_argument
    add("opponent", help=f"cellchess, {', '.join(OUTSIDERS)}, or any UCI program")
    add("--engine", required=True, help="the cellchess binary")
    add("--baseline", help="the opponent cellchess is this other build")
    add("--without", help="the opponent cellchess lacks this feature, as null-move")
    add("--openings", type=Path, required=True, help="an EPD file")
    add("--pgn", type=Path, required=True, help="games are appended to this file")
    add("--games", type=int, default=200, help="an even number; an SPRT's most")
    add("--seed", type=int, default=1, help="chooses the openings")
    add("--play-out", action="store_true", help="adjudicate no game")
    add(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("ELO0", "ELO1"),
        help="stop when the games show which is our gain; fail unless it is ELO1",
    )
    _add_side(parser, "our side (default: --movetime 100)", "")
    _add_side(parser, "the opponent (default: our limit)", "their-")

    arguments = parser.parse_args()
    arguments.limit = arguments.limit or PerMove("movetime", 100)
    arguments.their_limit = arguments.their_limit or arguments.limit
    if arguments.games < 2 or arguments.games % 2:
        parser.error(
            "--games must be even and positive: each opening is played with both colours"
        )
    if arguments.opponent != "cellchess" and (
        arguments.without or arguments.baseline or arguments.their_cores != "1"
    ):
        parser.error("--without, --baseline and --their-cores are for cellchess alone")
    if arguments.sprt:
        elo0, elo1 = arguments.sprt
        if not -LARGEST_SPRT_ELO <= elo0 < elo1 <= LARGEST_SPRT_ELO:
            parser.error(f"--sprt needs ELO0 below ELO1, within ±{LARGEST_SPRT_ELO}")
        arguments.sprt = Sprt(elo0, elo1)
    return arguments


def _add_side(parser: argparse.ArgumentParser, title: str, prefix: str) -> None:
    side = parser.add_argument_group(title)
    limits = side.add_mutually_exclusive_group()
    dest = f"{prefix}limit".replace("-", "_")
    limits.add_argument(
        f"--{prefix}clock",
        dest=dest,
        type=clock,
        metavar="S[+S]",
        help="seconds a game, and an increment",
    )
    for unit, meaning in UNITS.items():
        limits.add_argument(
            f"--{prefix}{unit.replace('_', '-')}",
            dest=dest,
            type=partial(_per_move, unit),
            metavar="N",
            help=f"{meaning} a move",
        )
    side.add_argument(f"--{prefix}cores", default="1", metavar="N|all")
    side.add_argument(
        f"--{prefix}option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a UCI option; may be repeated",
    )


def _per_move(unit: str, text: str) -> PerMove:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return PerMove(unit, int(text))


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name.strip(), value.strip()
