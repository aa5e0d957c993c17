"""Tests of the ladder. The one argument is the cellchess binary."""

import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from level import level
from test_matches import OPENINGS


class LadderTest(unittest.TestCase):
    """The level, against simulated games, and the whole ladder against Stockfish."""

    def test_the_interval_holds_the_true_level_19_times_in_20(self) -> None:
        """The rungs are not centred on it, and a doubling is worth little or much."""
        rng, held = random.Random(15), 0
        for slope in [90, 200] * 100:
            chances = {
                8000 << it: 1 / (1 + 10 ** (slope * it / 400)) for it in range(3)
            }
            rungs: dict[int, list[float]] = {it: [] for it in chances}
            for nodes in [*chances] * 30:
                rungs[nodes].append(rng.random() < chances[nodes])
            found = level(rungs)
            held += found is not None and found.low < 8000 < found.high
        self.assertTrue(184 <= held <= 197, held)

    def test_the_level_is_at_a_rung_with_an_even_score(self) -> None:
        """Many games far above it do not pull it up."""
        found = level({30_000: [0.5] * 30, 110_000: [0.25] * 100})
        self.assertAlmostEqual(found.nodes if found else 0, 30_000, delta=3000)

    def test_one_rung_has_no_level(self) -> None:
        """It does not show what a doubling is worth."""
        self.assertIsNone(level({1000: [0.25] * 100}))

    def test_a_clean_sweep_has_no_level(self) -> None:
        """It could be anywhere beyond the rungs."""
        self.assertIsNone(level({1000: [1], 2000: [1]}))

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
