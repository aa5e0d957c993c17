"""Openings for matches, as moves from the start position."""

import random
from collections.abc import Iterator
from pathlib import Path

import chess

LONGEST_OPENING_PLIES = 6


def choose_openings(path: Path, count: int, seed: int) -> Iterator[list[chess.Move]]:
    """Draws `count` different openings from an EPD file; a longer draw extends a shorter one."""
    lines = [line for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    if count > len(lines):
        raise ValueError(
            f"{path} has {len(lines)} openings, and the match needs {count}"
        )
    random.Random(seed).shuffle(lines)
    return (moves_to(chess.Board(" ".join(line.split()[:4]))) for line in lines[:count])


def moves_to(target: chess.Board) -> list[chess.Move]:
    """Finds moves that reach `target`, since Fairy-Max cannot be given a FEN."""
    board = chess.Board()
    for plies in range(int(target.turn == chess.BLACK), LONGEST_OPENING_PLIES + 1, 2):
        if _reach(board, target, plies):
            return board.move_stack
    raise ValueError(
        f"{target.epd()} is more than {LONGEST_OPENING_PLIES} plies from the start"
    )


def _reach(board: chess.Board, target: chess.Board, plies: int) -> bool:
    if plies == 0:
        return board.epd() == target.epd()
    for colour, moves_left in (
        (board.turn, (plies + 1) // 2),
        (not board.turn, plies // 2),
    ):
        missing = sum(
            len(target.pieces(kind, colour) - board.pieces(kind, colour))
            for kind in chess.PIECE_TYPES
        )
        if missing > moves_left:
            return False
    for move in list(board.legal_moves):
        board.push(move)
        if _reach(board, target, plies - 1):
            return True
        board.pop()
    return False
