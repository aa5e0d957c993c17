"""Plays seeded games with `cellchess selfplay`: a match of two levels, or a census of buildings."""

import argparse
import json
import subprocess
from collections import Counter
from dataclasses import dataclass

BUILDINGS = [
    "crossbow",
    "trap",
    "catapult",
    "mine",
    "house",
    "teleporter",
    "converter",
    "degrader",
]
OTHER_ACTIONS = ["teleport", "convert", "degrade", "destroy"]
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


@dataclass
class Side:
    """One side's part in a finished game."""

    points: float
    turns: list[str]

    def count(self, action: str) -> int:
        """How often it took this action."""
        return sum(turn.startswith(f"{action}@") for turn in self.turns)


def play(options: argparse.Namespace, seed: int, white: str, black: str) -> list[Side]:
    """White's and Black's parts in one game."""
    command = [options.engine, "selfplay", "--json", "--device", "twin"]
    command += ["--game", options.game, "--seed", str(seed)]
    command += ["--white", white, "--black", black, "--movetime", str(options.movetime)]
    game = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    moves, points = game["moves"], WHITE_POINTS[game["result"]]
    if options.verbose:
        ending = f"{game['result']} ({game['ending']}) in {len(moves)} plies"
        print(f"{game['game']}, {white} against {black}: {ending}", flush=True)
    return [Side(points, moves[0::2]), Side(1 - points, moves[1::2])]


def match(options: argparse.Namespace, seeds: range) -> None:
    """Prints the first level's score over both colours of each seed."""
    ours, theirs = options.levels
    results: Counter[float] = Counter()
    for seed in seeds:
        results[play(options, seed, ours, theirs)[0].points] += 1
        results[play(options, seed, theirs, ours)[1].points] += 1
    score = (results[1] + results[0.5] / 2) / results.total()
    tally = f"+{results[1]} ={results[0.5]} -{results[0]}"
    print(f"{options.game}, {ours} against {theirs}: {tally}, {score:.1%}")


def census(options: argparse.Namespace, seeds: range) -> None:
    """Prints how many sides took each action, how often, and what those sides scored."""
    sides = [side for seed in seeds for side in play(options, seed, *options.levels)]
    turns = sum(len(side.turns) for side in sides)
    white = sum(side.points for side in sides[0::2]) / len(seeds)
    print(f"{len(seeds)} games, {turns} turns; White scored {white:.0%}")
    print("action      sides  times  their score")
    for action in BUILDINGS + OTHER_ACTIONS:
        takers = [side for side in sides if side.count(action)]
        times = sum(side.count(action) for side in takers)
        score = sum(side.points for side in takers) / max(len(takers), 1)
        print(f"{action:11} {len(takers) / len(sides):5.0%} {times:6} {score:12.0%}")


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", choices=["match", "census"])
    parser.add_argument("levels", nargs=2, metavar="LEVEL")
    parser.add_argument("--engine", required=True, help="the cellchess binary")
    parser.add_argument("--game", default="gambit")
    parser.add_argument("--seeds", type=int, default=30, help="how many")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--movetime", type=int, default=2000, help="sharp's, in ms")
    parser.add_argument("--verbose", action="store_true", help="print each result")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    {"match": match, "census": census}[options.report](options, seeds)


if __name__ == "__main__":
    main()
