"""Prints random positions of every ending in a folder, with python-chess's WDL and DTZ."""

import random
import sys
from pathlib import Path

import chess
import chess.syzygy

sys.path.insert(0, str(Path(__file__).parent.parent))
from endings import scatter


def main() -> None:
    """Takes the folder."""
    folder, rng = sys.argv[1], random.Random(21)
    with chess.syzygy.open_tablebase(folder) as truth:
        for path in sorted(Path(folder).glob("*.rtbw")):
            white, black = path.stem.split("v")
            if path.stem in ["KBvK", "KNvK"]:
                continue
            for _ in range(150):
                board = scatter(white + black.lower(), rng)
                # A double step is the only way to a position with en passant.
                for move in list(board.legal_moves):
                    board.push(move)
                    if board.has_legal_en_passant():
                        break
                    board.pop()
                print(
                    board.fen(), truth.probe_wdl(board), truth.probe_dtz(board), sep=";"
                )


if __name__ == "__main__":
    main()
