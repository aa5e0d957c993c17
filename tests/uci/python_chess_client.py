"""Drives the engine named on the command line through python-chess, which checks every move."""

import logging
import logging.handlers
import sys

import chess
import chess.engine
from chess.engine import Limit, SimpleEngine


def play(engine: SimpleEngine, board: chess.Board, limit: Limit, plies: int) -> None:
    """Plays both sides."""
    for _ in range(plies):
        if board.is_game_over():
            return
        move = engine.play(
            board, limit, game=id(board), info=chess.engine.INFO_ALL
        ).move
        assert move is not None and move in board.legal_moves
        board.push(move)


def ponder(engine: SimpleEngine) -> None:
    """Answers with the expected reply and with another, in turn."""
    board = chess.Board()
    for turn in range(6):
        result = engine.play(board, Limit(white_clock=2, black_clock=2), ponder=True)
        assert result.move is not None
        board.push(result.move)
        board.push(
            result.ponder
            if result.ponder and turn % 2
            else next(iter(board.legal_moves))
        )


def analyse(engine: SimpleEngine) -> None:
    """Asks for several lines, and then stops an endless analysis."""
    lines = engine.analyse(chess.Board(), Limit(depth=6), multipv=3)
    assert len({line["pv"][0] for line in lines}) == 3
    assert all(line["depth"] == 6 and len(line["pv"]) >= 3 for line in lines)
    with engine.analysis(chess.Board()) as analysis:
        assert any(info.get("depth") == 7 for info in analysis)
    assert analysis.wait().move is not None


def as_a_bot(engine: SimpleEngine) -> None:
    """Sets lichess-bot's default options, whose folder of tables is not there, and plays as it does."""
    engine.configure(
        {
            "Move Overhead": 100,
            "Threads": 4,
            "Hash": 512,
            "SyzygyPath": "./syzygy/",
            "UCI_ShowWDL": True,
        }
    )
    clocks = Limit(white_clock=5, black_clock=5, white_inc=0, black_inc=0)
    result = engine.play(
        chess.Board(),
        clocks,
        info=chess.engine.INFO_ALL,
        ponder=True,
        root_moves=[chess.Move.from_uci("h2h4")],
    )
    assert str(result.move) == "h2h4" and result.info["wdl"].white().total() == 1000


def through_polyglot(binary: str) -> None:
    """Plays in XBoard's protocol, which polyglot turns into UCI."""
    command = ["polyglot", "-noini", "-ec", f"{binary} uci --device twin"]
    with SimpleEngine.popen_xboard(command, timeout=60) as engine:
        play(engine, chess.Board(), Limit(depth=4), plies=20)
        mate = chess.Board("6k1/8/6K1/8/8/8/8/R7 w - - 0 1")
        assert engine.play(mate, Limit(depth=4)).move == chess.Move.from_uci("a1a8")
    print("ok")


def main() -> None:
    """Fails on an illegal move, and on any line that python-chess complains of."""
    complaints = logging.handlers.BufferingHandler(capacity=1000)
    logging.getLogger("chess.engine").addHandler(complaints)
    with SimpleEngine.popen_uci(
        [sys.argv[1], "uci", "--device", "twin"], timeout=60
    ) as engine:
        engine.configure({"Hash": 4, "Move Overhead": 10})
        play(engine, chess.Board(), Limit(nodes=3000), plies=200)
        play(engine, chess.Board.from_chess960_pos(77), Limit(depth=3), plies=60)
        play(engine, chess.Board(), Limit(time=0.02), plies=4)
        ponder(engine)
        analyse(engine)
        as_a_bot(engine)
    assert not complaints.buffer, [record.getMessage() for record in complaints.buffer]
    print("ok")


if __name__ == "__main__":
    if "--polyglot" in sys.argv:
        through_polyglot(sys.argv[1])
    else:
        main()
