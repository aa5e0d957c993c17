"""Walks a Polyglot book at random. Takes the engine, which must play its heaviest moves, and the book."""

import random
import sys

import chess
import chess.polyglot
from chess.engine import INFO_ALL, Limit, SimpleEngine


def repeats(board: chess.Board, move: chess.Move) -> bool:
    """Whether the move leads to an earlier position, for which the engine leaves the book."""
    after = board.copy()
    after.push(move)
    return after.is_repetition(2)


def main() -> None:
    """Fails where the engine and python-chess differ."""
    _, program, path = sys.argv
    rng, castlings = random.Random(17), 0
    with (
        SimpleEngine.popen_uci([program, "--device", "twin", "uci"]) as engine,
        chess.polyglot.open_reader(path) as book,
    ):
        engine.configure({"OwnBook": True, "BookFile": path})
        for _ in range(60):
            board = chess.Board()
            while entries := list(book.find_all(board)):
                if any(repeats(board, entry.move) for entry in entries):
                    break
                most = max(entry.weight for entry in entries)
                move = engine.play(board, Limit(depth=1)).move
                assert move in [it.move for it in entries if it.weight == most], (
                    board.fen()
                )
                castlings += move is not None and board.is_castling(move)
                board.push(rng.choice(entries).move)
            else:
                assert (
                    engine.play(board, Limit(depth=2), info=INFO_ALL).info["depth"] == 2
                )
    assert castlings > 10
    print("ok")


if __name__ == "__main__":
    main()
