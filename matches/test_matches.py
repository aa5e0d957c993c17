"""Tests of the match runner. The one argument is the cellchess binary."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import chess
import chess.pgn
from openings import moves_to
from players import UciPlayer
from referee import Fault, Verdict, play_game
from standings import Standings


def scripted(on_go: str) -> UciPlayer:
    """A UCI engine that runs the shell command `on_go` when it should move."""
    cases = f"uci) echo uciok;; isready) echo readyok;; go) {on_go};;"
    script = f"while read -r line; do case $line in {cases} esac; done"
    return UciPlayer("script", ["sh", "-c", script], {})


class MatchTest(unittest.TestCase):
    """The runner must notice what it claims to count."""

    def test_each_fault_loses_the_game(self) -> None:
        """An illegal move, a null move, a crash and silence."""
        for on_go, fault, patience in [
            ("echo bestmove e2e5", Fault.ILLEGAL_MOVE, 30),
            ("echo bestmove 0000", Fault.ILLEGAL_MOVE, 30),
            ("exit", Fault.CRASH, 30),
            (":", Fault.TIME, 0.1),
        ]:
            verdict, _ = play_game(
                scripted(on_go), scripted(":"), [], patience, adjudicate=True
            )
            self.assertEqual((verdict.winner, verdict.fault), (chess.BLACK, fault))

    def test_the_margin_comes_from_pairs(self) -> None:
        """Pairs of 1 and 0.5 have a standard error of 0.25."""
        standings = Standings()
        for colour in (chess.WHITE, chess.WHITE, chess.WHITE, chess.BLACK):
            standings.record(Verdict(chess.WHITE, "checkmate"), colour)
        self.assertTrue(str(standings).startswith("+3 =0 -1, 75.0% ± 49.0%, Elo +191"))

    def test_an_opening_is_found_from_its_position(self) -> None:
        """With a capture, and a piece that moves twice."""
        target = chess.Board()
        for move in ("e4", "d5", "exd5", "Qxd5"):
            target.push_san(move)
        self.assertEqual(moves_to(target), target.move_stack)

    def test_a_feature_match_saves_its_games(self) -> None:
        """One opening, with both colours."""
        with tempfile.TemporaryDirectory() as folder:
            openings, pgn = Path(folder, "openings.epd"), Path(folder, "games.pgn")
            openings.write_text(
                "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -\n"
            )
            command = [
                sys.executable,
                str(Path(__file__).with_name("play_match.py")),
                "cellchess",
            ]
            command += [
                "--engine",
                sys.argv[1],
                "--openings",
                str(openings),
                "--pgn",
                str(pgn),
            ]
            command += ["--games", "2", "--cycles", "30000", "--without", "null-move"]
            report = subprocess.check_output(command, encoding="utf-8")
            self.assertEqual(
                report.count("0 illegal moves, 0 crashes, 0 losses on time"), 2
            )
            with pgn.open(encoding="utf-8") as games:
                for white in ("cellchess", "cellchess without null-move"):
                    game = chess.pgn.read_game(games)
                    assert game is not None
                    self.assertEqual((game.headers["White"], game.errors), (white, []))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
