"""One match of the ladder. Its games are kept, so that a later run only adds to them."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
from engines import cellchess, outsider
from limits import PerMove
from openings import choose_openings
from referee import play_game
from standings import Standings

US = "cellchess"
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
FILE_NAME = re.compile(r"(\d+)ms-(\w+)-(\d+)-(nodes|movetime)\.pgn")


@dataclass(frozen=True)
class Rung:
    """The whole chip at so much board time a move, against an opponent with its own limit."""

    board_ms: int
    opponent: str
    limit: PerMove

    def path(self, folder: Path) -> Path:
        """Where its games are."""
        limit = f"{self.limit.amount}-{self.limit.unit}"
        return folder / f"{self.board_ms}ms-{self.opponent}-{limit}.pgn"

    def standings(self, folder: Path) -> Standings:
        """The games so far."""
        standings = Standings()
        if not self.path(folder).exists():
            return standings
        with self.path(folder).open(encoding="utf-8") as file:
            while tags := chess.pgn.read_headers(file):
                points = WHITE_POINTS[tags["Result"]]
                standings.points.append(points if tags["White"] == US else 1 - points)
        return standings

    def play(self, engine: str, openings: Path, folder: Path, games: int) -> None:
        """Plays until it has so many games. Each opening is played with both colours."""
        us = cellchess(US, engine, "all", PerMove("board_ms", self.board_ms), {})
        them = outsider(self.opponent, self.limit, {})
        # Rungs would share their luck if they shared their openings.
        seed = self.board_ms + self.limit.amount
        lines = list(choose_openings(openings, (games + 1) // 2, seed))
        for number in range(len(self.standings(folder).points), games):
            white, black = (them, us) if number % 2 else (us, them)
            verdict, game = play_game(white, black, lines[number // 2], adjudicate=True)
            if verdict.fault:
                raise ValueError(
                    f"a game against {them.name} was forfeited: {verdict.reason}"
                )
            with self.path(folder).open("a", encoding="utf-8") as file:
                file.write(f"{game}\n\n")
            print(f"{self}: {self.standings(folder)}", file=sys.stderr, flush=True)

    def __str__(self) -> str:
        unit = "nodes" if self.limit.unit == "nodes" else "ms"
        return f"{self.board_ms} ms against {self.opponent} at {self.limit.amount:,} {unit}"


def rungs_in(folder: Path) -> list[Rung]:
    """Those that have games, from the least time up."""
    names = filter(None, (FILE_NAME.fullmatch(path.name) for path in folder.iterdir()))
    rungs = [Rung(int(it[1]), it[2], PerMove(it[4], int(it[3]))) for it in names]
    return sorted(rungs, key=lambda it: (it.board_ms, it.opponent, it.limit.amount))
