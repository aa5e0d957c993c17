"""Tests of the match runner. The one argument is the cellchess binary."""

import math
import random
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import chess
import chess.pgn
from calibrate import yardstick
from fit_wdl import samples
from limits import Clock, Limit, PerMove
from openings import moves_to
from referee import Fault, Verdict, play_game
from sprt import PAIR_SCORES, Sprt
from standings import Standings, elo
from uci_player import UciPlayer

OPENINGS = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -\n"
ONE_PLY = PerMove("depth", 1)


def scripted(on_go: str, limit: Limit = ONE_PLY) -> UciPlayer:
    """A UCI engine that runs the shell command `on_go` when it should move."""
    cases = f"uci) echo uciok;; isready) echo readyok;; go*) {on_go};;"
    script = f"while read -r line; do case $line in {cases} esac; done"
    return UciPlayer("script", ["sh", "-c", script], limit)


def run_match(*words: str, openings: int = 1) -> tuple[int, str, list[chess.pgn.Game]]:
    """The exit status, the output and the saved games of a match."""
    with tempfile.TemporaryDirectory() as folder:
        epd, pgn = Path(folder, "openings.epd"), Path(folder, "games.pgn")
        epd.write_text(OPENINGS * openings)
        pgn.touch()
        command = [sys.executable, str(Path(__file__).with_name("play_match.py"))]
        command += ["--engine", sys.argv[1], "--games", str(2 * openings)]
        command += ["--openings", str(epd), "--pgn", str(pgn), *words]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        with pgn.open(encoding="utf-8") as file:
            games = list(iter(lambda: chess.pgn.read_game(file), None))
    return run.returncode, run.stdout + run.stderr, games


class SprtTest(unittest.TestCase):
    """The sequential test, against theory and against simulated matches."""

    def test_many_pairs_give_the_normal_approximation(self) -> None:
        """N (s1 - s0) (2 mean - s0 - s1) / (2 variance)."""
        pairs = [300, 1100, 2100, 1250, 330]
        scores = [it for it, count in zip(PAIR_SCORES, pairs) for _ in range(count)]
        mean, variance = statistics.fmean(scores), statistics.pvariance(scores)
        expected = len(scores) * 0.01 * (2 * mean - 1.01) / (2 * variance)
        llr = Sprt(0, elo(0.51)).llr(pairs)
        self.assertTrue(math.isclose(llr, expected, rel_tol=0.01), (llr, expected))

    def test_a_few_won_pairs_prove_nothing(self) -> None:
        """Their variance is zero, which would mislead the approximation."""
        self.assertIsNone(Sprt(0, 10).passed([0, 0, 0, 0, 5]))

    def test_each_hypothesis_is_seldom_accepted_wrongly(self) -> None:
        """The weights of the pairs have means of 0.5 and 0.65."""
        sprt, dice = Sprt(0, elo(0.65)), random.Random(1)
        for weights, truth in (([1, 2, 4, 2, 1], False), ([1, 2, 6, 6, 5], True)):
            errors = 0
            for _ in range(100):
                pairs = [0] * 5
                while (passed := sprt.passed(pairs)) is None:
                    pairs[dice.choices(range(5), weights)[0]] += 1
                errors += passed != truth
            self.assertLessEqual(errors, 10)

    def test_a_match_stops_when_it_is_decided(self) -> None:
        """Depth 7 beats depth 1, and a build is no better than itself."""
        words = ["cellchess", "--baseline", sys.argv[1], "--sprt", "0", "400"]
        for limits, status, ending in (
            (["--depth", "7", "--their-depth", "1"], 0, "passed"),
            (["--board-ms", "2", "--cores", "2", "--their-cores", "2"], 1, "failed"),
        ):
            exited, report, games = run_match(*words, *limits, openings=20)
            self.assertEqual(exited, status, report)
            self.assertIn(f"Elo: {ending}", report)
            self.assertLess(len(games), 40)


class MatchTest(unittest.TestCase):
    """The runner must notice what it claims to count."""

    def test_each_fault_loses_the_game(self) -> None:
        """An illegal move, a null move, a crash and a fallen flag."""
        for white, fault in [
            (scripted("echo bestmove e2e5"), Fault.ILLEGAL_MOVE),
            (scripted("echo bestmove 0000"), Fault.ILLEGAL_MOVE),
            (scripted("exit"), Fault.CRASH),
            (scripted(":", Clock(0.05, 60)), Fault.TIME),
        ]:
            verdict, _ = play_game(white, scripted(":"), [], adjudicate=True)
            self.assertEqual((verdict.winner, verdict.fault), (chess.BLACK, fault))

    def test_a_clock_is_told_charged_and_topped_up(self) -> None:
        """Black moves only if it hears the right `go` line."""
        go = "go wtime 30000 btime 60000 winc 2000 binc 2000"
        black = scripted(
            f'[ "$line" = "{go}" ] && echo bestmove a8a7 || exit', Clock(60, 2)
        )
        white = scripted(":", Clock(30, 2))
        with white.running(), black.running():
            reply = black.play(chess.Board("k7/8/8/8/8/8/8/K7 b - -"), white)
        self.assertEqual(reply.move, "a8a7")
        self.assertAlmostEqual(black.seconds_left, 62 - reply.seconds)
        self.assertGreater(reply.seconds, 0)

    def test_a_match_that_cannot_be_played_names_the_cause(self) -> None:
        """Each is refused before any game."""
        for words, cause in (
            ([sys.argv[1], "--cycles", "9"], "--their-nodes"),
            (["cellchess", "--option", "Style=wild"], "no option 'Style'"),
            (["cellchess", "--their-option", "Mood=calm"], "no option 'Mood'"),
            (["cellchess", "--clock", "0+1"], "--clock"),
            (["cellchess", "--sprt", "5", "0"], "ELO0 below ELO1"),
            (["./no-such-engine"], "cannot find"),
        ):
            status, report, games = run_match(*words)
            self.assertEqual((status, games), (2, []))
            self.assertIn(cause, report)

    def test_the_margin_comes_from_pairs(self) -> None:
        """Pairs of 1 and 0.5 have a standard error of 0.25."""
        standings = Standings()
        for colour in (chess.WHITE, chess.WHITE, chess.WHITE, chess.BLACK):
            standings.record(Verdict(chess.WHITE, "checkmate"), colour)
        self.assertTrue(str(standings).startswith("+3 =0 -1, 75.0% ± 49.0%, Elo +191"))

    def test_a_low_rating_inherits_the_error_of_the_step_above(self) -> None:
        """Or else each step could be short, and every rating still look right."""
        them, rating = yardstick(sys.argv[1], 850, {1350: 1340, 1100: 1190})
        self.assertEqual((them.name, rating), ("cellchess 1100", 1190))

    def test_a_repeated_game_counts_once_towards_wdl(self) -> None:
        """A game that only starts alike still counts."""
        won, drawn = "1. e4 {+0.3} e5 {-0.2} 1-0", "1. e4 {+0.3} 1/2-1/2"
        with tempfile.TemporaryDirectory() as folder:
            pgn = Path(folder, "games.pgn")
            pgn.write_text(f"{won}\n\n{won}\n\n{drawn}\n")
            self.assertEqual(list(samples(pgn)), [(30, 1), (-20, -1), (30, 0)])

    def test_an_opening_is_found_from_its_position(self) -> None:
        """With a capture, and a piece that moves twice."""
        target = chess.Board()
        for move in ("e4", "d5", "exd5", "Qxd5"):
            target.push_san(move)
        self.assertEqual(moves_to(target), target.move_stack)

    def test_a_feature_match_saves_its_games(self) -> None:
        """One opening, with both colours."""
        words = ["cellchess", "--cycles", "30000", "--without", "null-move"]
        status, report, games = run_match(*words)
        clean = report.count("0 illegal moves, 0 crashes, 0 losses on time")
        self.assertEqual((status, clean), (0, 2))
        self.assertEqual(
            [(game.headers["White"], game.errors) for game in games],
            [("cellchess", []), ("cellchess without null-move", [])],
        )


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
