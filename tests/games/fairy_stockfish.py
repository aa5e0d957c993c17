"""Compares the moves and endings of rule-file games with those of Fairy-Stockfish.

Usage: fairy_stockfish.py CELLCHESS movements|games. Prints how many things it compared.
Fairy-Stockfish has no sandwich rule and no yellow squares, so those are left to the naive scan.
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import pyffish  # type: ignore[import-not-found,import-untyped,unused-ignore]

CELLCHESS = sys.argv[1]
EXAMPLES = Path(__file__).parents[2] / "games"
VARIANT_NUMBERS = itertools.count()


def cellchess(*arguments: str, fens: str = "") -> str:
    """The output of a run that must succeed."""
    command = [CELLCHESS, "--device", "twin", *arguments]
    run = subprocess.run(
        command, input=fens, capture_output=True, text=True, check=True
    )
    return run.stdout


def load_variant(rule_file: str) -> tuple[str, str]:
    """Teaches Fairy-Stockfish the game. Gives its name there, and the starting FEN."""
    rules = tomllib.loads(rule_file)
    size, name = rules["size"], f"game{next(VARIANT_NUMBERS)}"
    start = f"{rules['start']} w - - 0 1"
    keys: dict[str, Any] = dict.fromkeys(
        ["pawn", "knight", "bishop", "rook", "queen", "king"], "-"
    )
    keys |= {"maxRank": size, "maxFile": size, "startFen": start}
    keys |= {"castling": "false", "doubleStep": "false"}
    for number, (letter, piece) in enumerate(rules["pieces"].items(), 1):
        is_king = piece.get("royal") and rules["win"] == "checkmate"
        keys["king" if is_king else f"customPiece{number}"] = (
            f"{letter}:{piece['moves']}"
        )
        if piece.get("royal") and rules["win"] == "crown":
            keys |= {"extinctionValue": "loss", "extinctionPieceTypes": letter}
        if "promotes" in piece:
            keys |= {
                "promotionPawnTypes": letter,
                "promotionPieceTypes": piece["promotes"],
            }
            keys |= {"promotionRegionWhite": f"*{size}", "promotionRegionBlack": "*1"}
    if rules["win"] != "checkmate":
        keys["stalemateValue"] = "loss"
    if rules["win"] == "far-rank":
        keys |= {
            "flagPiece": "*",
            "flagRegionWhite": f"*{size}",
            "flagRegionBlack": "*1",
        }
    lines = [f"[{name}:chess]", *(f"{key} = {value}" for key, value in keys.items())]
    pyffish.load_variant_config("\n".join(lines) + "\n")
    return name, start


def compare_moves(path: Path, variant: str, fens: list[str]) -> int:
    """Checks that the fabric lists the same moves in each position."""
    answers = cellchess(
        "moves", "--json", "--game", str(path), "--file", "-", fens="\n".join(fens)
    )
    for fen, answer in zip(fens, answers.splitlines(), strict=True):
        ours = sorted(json.loads(answer)["moves"])
        theirs = sorted(pyffish.legal_moves(variant, fen, []))
        assert ours == theirs, f"{path.read_text()}\n{fen}\n{ours}\n{theirs}"
    return len(fens)


def movements(path: Path) -> int:
    """Every short Betza text that cellchess accepts must mean the same to both."""
    pairs = map("".join, itertools.product(["", *"fbsvh"], repeat=2))
    prefixes = sorted({*pairs, "m", "c", "mc", "fms", "cfh", "fhb", "fsb", "fbs"})
    atoms = [*"WFNRBQK", "WW", "FF", "KK"]
    crowd = "7z/1zzzzz2/1z3z2/1z1A1z2/1z3z2/1zzzzz2/8/8 w - - 0 1"
    close = "8/8/2zzz3/2zAz3/2zzz3/8/8/8 w - - 0 1"
    alone = "7z/8/8/3A4/8/8/8/8 w - - 0 1"
    fens = [crowd, close, alone]
    fens += [fen.swapcase().replace(" W ", " b ") for fen in fens]
    compared = 0
    for betza in map("".join, itertools.product(prefixes, atoms)):
        path.write_text(
            'name = "Betza"\nsize = 8\nstart = "z7/8/8/8/8/8/8/Z7"\nwin = "capture-all"\n'
            f'[pieces]\nz = {{ moves = "K" }}\na = {{ moves = "{betza}" }}\n'
        )
        try:
            cellchess("rules", "--game", str(path))
        except subprocess.CalledProcessError as refusal:
            assert "names no direction" in refusal.stderr, refusal.stderr
            continue
        compare_moves(path, load_variant(path.read_text())[0], fens)
        compared += 1
    return compared


def games(path: Path) -> int:
    """Random games of the examples and of invented games, and the end of a played one."""
    names = [["--game", str(example)] for example in sorted(EXAMPLES.glob("*.toml"))]
    names += [["--game", "gambit", "--seed", str(seed)] for seed in range(12)]
    dice, compared = random.Random(1), 0
    for name in names:
        path.write_text(cellchess("rules", *name).replace("sandwich = true", ""))
        variant, start = load_variant(path.read_text())
        fens = [start]
        while len(fens) < 80 and (moves := pyffish.legal_moves(variant, fens[-1], [])):
            fens.append(
                pyffish.get_fen(variant, fens[-1], [dice.choice(sorted(moves))])
            )
        compared += compare_moves(path, variant, fens)

        levels = ["--white", "gentle", "--black", "gentle"]
        played = json.loads(
            cellchess("selfplay", "--json", "--game", str(path), *levels)
        )
        end = pyffish.get_fen(variant, start, played["moves"])
        if played["result"] != "1/2-1/2":
            assert not pyffish.legal_moves(variant, end, []), played
            mover_lost = pyffish.game_result(variant, end, []) < 0
            assert mover_lost and (played["result"] == "1-0") == (" b " in end), played
    return compared


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check = {"movements": movements, "games": games}[sys.argv[2]]
        print(check(Path(folder) / "game.toml"))
