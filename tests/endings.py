"""Holds the search to what a player sees at once. The truth is python-chess's and Syzygy's."""

import random
import sys

import chess
import chess.engine
import chess.pgn
import chess.syzygy
from chess.engine import Limit, SimpleEngine


def search(
    engine: SimpleEngine, board: chess.Board, nodes: int
) -> chess.engine.InfoDict:
    """One search from empty tables."""
    return engine.analyse(board, Limit(nodes=nodes), game=object())


def scatter(men: str, rng: random.Random) -> chess.Board:
    """A legal position of these men, with the game not over."""
    while True:
        board = chess.Board.empty()
        for symbol, square in zip(men, rng.sample(chess.SQUARES, len(men))):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = rng.random() < 0.5
        if board.is_valid() and not board.is_game_over():
            return board if rng.random() < 0.5 else board.mirror()


def mates(engine: SimpleEngine, path: str) -> None:
    """Prints how many of the file's mates in two are found."""
    found = total = 0
    with open(path, encoding="latin-1") as file:
        while game := chess.pgn.read_game(file):
            score = search(engine, game.board(), 2_000_000)["score"]
            found += score.relative.mate() == 2
            total += 1
    print(found, total)


def tables(engine: SimpleEngine, path: str) -> None:
    """Prints the draws that score near 0, of so many, and the wins that are kept, of so many."""
    rng, counts = random.Random(14), [0, 0, 0, 0]
    with chess.syzygy.open_tablebase(path) as truth:
        for men in ["KPk", "KNNk", "KBkp", "KNkp", "KBPk", "KRkn", "KQkr"] * 15:
            board = scatter(men, rng)
            found, result = search(engine, board, 100_000), truth.probe_wdl(board)
            if result == 0 and men not in ["KRkn", "KQkr"]:
                counts[0] += abs(found["score"].relative.score(mate_score=9999)) <= 50
                counts[1] += 1
            elif result == 2:
                board.push(found["pv"][0])
                counts[2] += truth.probe_wdl(board) == -2
                counts[3] += 1
    print(*counts)


def pawn_against_knight(engine: SimpleEngine, path: str) -> None:
    """Prints how many of the pawn's wins score 0, of so many."""
    rng = random.Random(23)
    scores: list[int | None] = []
    with chess.syzygy.open_tablebase(path) as truth:
        while len(scores) < 80:
            board = scatter("KPkn", rng)
            if board.pieces(chess.PAWN, board.turn) and truth.probe_wdl(board) == 2:
                scores.append(search(engine, board, 200_000)["score"].relative.score())
    print(scores.count(0), len(scores))


def bishop_and_knight(engine: SimpleEngine, fen: str) -> None:
    """Prints how the game against Stockfish ends, and after how many moves."""
    board = chess.Board(fen)
    with SimpleEngine.popen_uci("stockfish") as defender:
        while not board.is_game_over(claim_draw=True):
            side, nodes = (engine, 3_000_000) if board.turn else (defender, 30_000)
            move = side.play(board, Limit(nodes=nodes)).move
            assert move is not None
            board.push(move)
    print(board.result(claim_draw=True), board.fullmove_number)


def queen_against_rook(engine: SimpleEngine, path: str) -> None:
    """Prints how the game ends against the defence that holds out longest."""
    engine.configure({"SyzygyPath": path})
    board = chess.Board("8/8/3rk3/8/8/8/8/2Q1K3 w - - 0 1")
    with chess.syzygy.open_tablebase(path) as truth:

        def resistance(move: chess.Move) -> tuple[int, int]:
            after = board.copy()
            after.push(move)
            return -truth.probe_wdl(after), truth.probe_dtz(after)

        while not board.is_game_over(claim_draw=True):
            move = (
                engine.play(board, Limit(nodes=2000)).move
                if board.turn
                else max(board.legal_moves, key=resistance)
            )
            assert move is not None
            board.push(move)
    print(board.result(claim_draw=True))


def with_tables(engine: SimpleEngine, path: str) -> None:
    """Fails unless every score tells the true result, and every move keeps it."""
    engine.configure({"SyzygyPath": path})
    rng = random.Random(17)
    with chess.syzygy.open_tablebase(path) as truth:
        for men in ["KPk", "KPkp", "KRkp", "KQkp", "KBNk", "KRkb", "KQkr", "KRkr"] * 25:
            board = scatter(men, rng)
            found, result = search(engine, board, 2000), truth.probe_wdl(board)
            score = found["score"].relative.score(mate_score=30_000)
            assert result == 2 * round(score / 25_000), (board.fen(), score)
            board.push(found["pv"][0])
            assert truth.probe_wdl(board) == -result, board.fen()
    print("ok")


def main() -> None:
    """Takes the engine, the name of a trial, and its argument."""
    _, program, trial, argument = sys.argv
    with SimpleEngine.popen_uci([program, "--device=twin", "uci"]) as engine:
        globals()[trial](engine, argument)


if __name__ == "__main__":
    main()
