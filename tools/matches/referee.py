"""One game between two players, with python-chess deciding what is legal and when it ends."""

import contextlib
from dataclasses import dataclass
from enum import Enum

import chess
import chess.pgn
from players import CrashError, IllegalMoveError, Player, Reply

# A game is adjudicated only when both engines agree, ply after ply.
WON_CENTIPAWNS = 700
WON_PLIES = 8
DRAWN_CENTIPAWNS = 15
DRAWN_PLIES = 24
DRAWN_FROM_PLY = 100


class Fault(Enum):
    """A way to forfeit a game."""

    ILLEGAL_MOVE = "illegal moves"
    CRASH = "crashes"
    TIME = "losses on time"


FAULTS: dict[type[Exception], Fault] = {
    IllegalMoveError: Fault.ILLEGAL_MOVE,
    CrashError: Fault.CRASH,
    TimeoutError: Fault.TIME,
}


@dataclass
class Verdict:
    """How a game ended. A fault is the loser's."""

    winner: chess.Color | None
    reason: str
    fault: Fault | None = None

    def result(self) -> str:
        """The result as PGN writes it."""
        return {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}[self.winner]


def play_game(
    white: Player,
    black: Player,
    opening: list[chess.Move],
    adjudicate: bool,
) -> tuple[Verdict, chess.pgn.Game]:
    """Plays from the end of `opening`."""
    board = chess.Board()
    game = chess.pgn.Game()
    node = game.add_line(opening)
    for move in opening:
        board.push(move)
    white_scores: list[int | None] = []

    with white.running(), black.running():
        while not (
            verdict := _by_rule(board)
            or (_by_scores(white_scores) if adjudicate else None)
        ):
            mover, other = (white, black) if board.turn else (black, white)
            try:
                reply = mover.play(board, other)
                legal = _parse(board, reply.move)
            except (TimeoutError, CrashError, IllegalMoveError) as error:
                verdict = Verdict(not board.turn, str(error), FAULTS[type(error)])
                break
            score = reply.score
            white_scores.append(score if score is None or board.turn else -score)
            node = node.add_variation(legal, comment=_comment(reply))
            board.push(legal)

    game.headers.update(White=white.name, Black=black.name, Result=verdict.result())
    game.headers["Termination"] = verdict.reason
    return verdict, game


def _comment(reply: Reply) -> str:
    """The mover's score in pawns, its depth and its time, as in `+0.35/12 0.250s`."""
    score = "" if reply.score is None else f"{reply.score / 100:+.2f}"
    depth = f"/{reply.depth}" if reply.depth else ""
    return f"{score}{depth} {reply.seconds:.3f}s".lstrip()


def _parse(board: chess.Board, text: str) -> chess.Move:
    for parse in (board.parse_uci, board.parse_san):
        with contextlib.suppress(ValueError):
            if move := parse(text):
                return move
    raise IllegalMoveError(f"illegal {text!r}")


def _by_rule(board: chess.Board) -> Verdict | None:
    if outcome := board.outcome():
        return Verdict(
            outcome.winner, outcome.termination.name.lower().replace("_", " ")
        )
    if board.is_repetition():
        return Verdict(None, "threefold repetition")
    if board.is_fifty_moves():
        return Verdict(None, "fifty moves")
    return None


def _by_scores(white_scores: list[int | None]) -> Verdict | None:
    def stayed_within(plies: int, low: float, high: float) -> bool:
        # An engine may give no score for a forced move.
        scores = [score for score in white_scores[-plies:] if score is not None]
        return len(scores) >= plies - 1 and all(
            low <= score <= high for score in scores
        )

    if stayed_within(WON_PLIES, WON_CENTIPAWNS, float("inf")):
        return Verdict(chess.WHITE, "adjudicated win")
    if stayed_within(WON_PLIES, float("-inf"), -WON_CENTIPAWNS):
        return Verdict(chess.BLACK, "adjudicated win")
    if len(white_scores) >= DRAWN_FROM_PLY and stayed_within(
        DRAWN_PLIES, -DRAWN_CENTIPAWNS, DRAWN_CENTIPAWNS
    ):
        return Verdict(None, "adjudicated draw")
    return None
