"""How each engine is started, with no book, learning or pondering."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from limits import Limit, PerMove
from players import Player, Steering
from uci_player import UciPlayer
from xboard_player import XBoardPlayer


@dataclass
class Outsider:
    """Another chess program. By default it speaks UCI."""

    name: str
    command: list[str]
    options: dict[str, str] = field(default_factory=dict)
    units: tuple[str, ...] = ("movetime", "depth", "nodes")
    # An XBoard engine spends about one part in this many of its clock on a move.
    xboard_horizon: int | None = None
    xboard_depth_command: str = "sd"


NO_NODES = ("movetime", "depth")
PLAIN = {"OwnBook": "false", "Hash": "16"}
OUTSIDERS = {
    "fairymax": Outsider("Fairy-Max", ["fairymax"], {}, NO_NODES, 36),
    "phalanx": Outsider(
        "Phalanx", ["phalanx", "-b-", "-l-", "-p-"], {}, NO_NODES, 48, "depth"
    ),
    "toga2": Outsider("Toga II", ["toga2"], PLAIN, NO_NODES),
    "glaurung": Outsider("Glaurung", ["glaurung"], PLAIN | {"Threads": "1"}),
    "ethereal": Outsider("Ethereal", ["ethereal-chess"], {"Hash": "16"}, NO_NODES),
}


def cellchess(
    name: str, binary: str, cores: str, limit: Limit, options: dict[str, str]
) -> Player:
    """A build of our engine, on the twin."""
    command = [binary, "--device", "twin", "--cores", cores, "uci"]
    return UciPlayer(name, command, limit, options)


def outsider(program: str, limit: Limit, options: dict[str, str]) -> Player:
    """One of `OUTSIDERS`, or else any program that speaks UCI."""
    known = OUTSIDERS.get(program, Outsider(Path(program).name, [program]))
    # Debian installs games outside root's PATH.
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    path = shutil.which(known.command[0], path=folders)
    if path is None:
        raise ValueError(f"cannot find the program {known.command[0]}")
    command = [path, *known.command[1:]]

    steering = None
    if isinstance(limit, PerMove):
        if limit.unit not in known.units:
            raise ValueError(
                f"{known.name} cannot be limited by {limit.unit}: give it --their-clock"
                + "".join(f" or --their-{unit}" for unit in known.units)
            )
        if limit.unit == "movetime":
            seconds = limit.amount / 1000
            steering = Steering(seconds, seconds * (known.xboard_horizon or 1))
    if known.xboard_horizon is None:
        options = known.options | options
        return UciPlayer(known.name, command, limit, options, steering=steering)
    if options:
        raise ValueError(f"{known.name} has no UCI options")
    return XBoardPlayer(
        known.name, command, limit, known.xboard_depth_command, steering=steering
    )
