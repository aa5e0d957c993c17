"""Tests of the ladder. The one argument is the cellchess binary."""

import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from level import ELO_A_DOUBLING, level
from test_matches import OPENINGS


class LadderTest(unittest.TestCase):
    """The level, against simulated games, and the whole ladder against Stockfish."""

    def test_the_interval_holds_the_true_level_19_times_in_20(self) -> None:
        """The rungs are not centred on it."""
        rng, held = random.Random(15), 0
        chances = {
            8000 << it: 1 / (1 + 10 ** (ELO_A_DOUBLING * it / 400)) for it in range(3)
        }
        for _ in range(400):
            found = level([(it, rng.random() < chances[it]) for it in [*chances] * 30])
            held += found is not None and found.low < 8000 < found.high
        self.assertTrue(368 <= held <= 394, held)

    def test_a_clean_sweep_has_no_level(self) -> None:
        """It could be anywhere beyond the rungs."""
        self.assertIsNone(level([(1000, 1), (2000, 1)]))

    def test_a_second_run_adds_to_the_first(self) -> None:
        """One game, and then its opening with the other colour."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "openings.epd").write_text(OPENINGS)
            command = [sys.executable, str(Path(__file__).with_name("ladder.py"))]
            command += ["--engine", sys.argv[1], "--openings", "openings.epd"]
            command += ["--folder", "games", "--plot", "ladder.svg", "--board-ms", "2"]
            command += ["--nodes-a-ms", "500", "--others", "--games"]
            for games in ("1", "2"):
                run = subprocess.run(
                    [*command, games],
                    cwd=folder,
                    capture_output=True,
                    text=True,
                    check=True,
                )
                self.assertEqual(
                    run.stderr.count("2 ms against stockfish at 1,000 nodes"), 1
                )
            (pgn,) = folder.glob("games/*/*.pgn")
            self.assertEqual(pgn.read_text().count('[Black "cellchess"]'), 1)
            self.assertIn("2 ms a move, 2 games", (folder / "ladder.svg").read_text())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
