"""Compares the marks of `cellchess annotate` with those that Stockfish's scores give.

Both follow Lichess's rules. Stockfish's scores are kept, so a later run only annotates."""

import argparse
import io
import itertools
import json
import math
import resource
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import chess
import chess.engine
import chess.pgn
from engines import outsider
from limits import PerMove

NONE, INACCURACY, MISTAKE, BLUNDER = range(4)
GLYPHS = {6: INACCURACY, 2: MISTAKE, 4: BLUNDER}
MATE = 100_000

# A position's score for its mover, and the best move.
Opinion = tuple[int, str]


def games_in(text: TextIO) -> Iterator[chess.pgn.Game]:
    """Each game of a PGN file."""
    while game := chess.pgn.read_game(text):
        yield game


def stockfish_opinions(game: chess.pgn.Game, nodes: int) -> list[Opinion]:
    """Of each position. They are searched from the last back, as Lichess does."""
    command = outsider("stockfish", PerMove("nodes", nodes), {}).command
    opinions = []
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        for node in reversed([game, *game.mainline()]):
            found = engine.analyse(node.board(), chess.engine.Limit(nodes=nodes))
            best = found["pv"][0].uci() if found.get("pv") else ""
            opinions.append((found["score"].relative.score(mate_score=MATE), best))
    return opinions[::-1]


def mark(best: int, played: int) -> int:
    """For a move that scores `played` where the best scores `best`."""
    if max(abs(best), abs(played)) < MATE / 2:
        chances = [math.tanh(0.00368208 * it / 2) for it in (best, played)]
        return sum(chances[0] - chances[1] >= it for it in (0.1, 0.2, 0.3))
    if best > MATE / 2 > played:
        lead = played
    elif played < -MATE / 2 < best:
        lead = -best
    else:
        return NONE
    return BLUNDER - (lead > 700) - (lead > 999)


def stockfish_marks(game: chess.pgn.Game, kept: Path, nodes: int) -> list[int]:
    """Of each move."""
    if not kept.exists():
        kept.write_text(json.dumps(stockfish_opinions(game, nodes)), encoding="utf-8")
    opinions = json.loads(kept.read_text(encoding="utf-8"))
    steps = zip(game.mainline_moves(), itertools.pairwise(opinions), strict=True)
    return [
        NONE if move.uci() == best else mark(before, -after)
        for move, ((before, best), (after, _)) in steps
    ]


def cpu_seconds() -> float:
    """Of the programs that have ended."""
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


def main() -> None:
    """Prints what was found, and what was marked falsely."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--engine", required=True, help="the cellchess binary")
    add("--pgn", type=Path, required=True, help="games with no marks of their own")
    add("--folder", type=Path, required=True, help="keeps the scores and the games")
    add("--first", type=int, default=13, help="the number of the first game")
    add("--games", type=int, default=30)
    add("--nodes", type=int, default=400_000, help="Stockfish's, for each position")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    numbers = range(arguments.first, arguments.first + arguments.games)
    with arguments.pgn.open(encoding="utf-8-sig") as file:
        games = list(itertools.islice(games_in(file), numbers[0] - 1, numbers[-1]))
    theirs = []
    for number, game in zip(numbers, games, strict=True):
        name = f"{arguments.pgn.stem}-{number}-{arguments.nodes}.json"
        theirs += stockfish_marks(game, arguments.folder / name, arguments.nodes)

    started = cpu_seconds()
    annotated = subprocess.run(
        [arguments.engine, "--device", "twin", "annotate", "-"],
        input="\n\n".join(map(str, games)),
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    (arguments.folder / "annotated.pgn").write_text(annotated, encoding="utf-8")
    ours = [
        max((GLYPHS.get(glyph, NONE) for glyph in node.nags), default=NONE)
        for game in games_in(io.StringIO(annotated))
        for node in game.mainline()
    ]
    counts = Counter(zip(theirs, ours, strict=True))

    def share(theirs: range, ours: range, of: int) -> str:
        part = sum(counts[pair] for pair in itertools.product(theirs, ours))
        return f"{part} of {of}, {part / max(of, 1):.0%}"

    unmarked, marked, grave = range(1), range(INACCURACY, 4), range(MISTAKE, 4)
    their_grave = sum(it in grave for it in theirs)
    print(f"{len(ours)} moves, in {cpu_seconds() - started:.0f} CPU-seconds")
    print("Its mistakes and blunders, marked:", share(grave, marked, their_grave))
    print("  as one of those two:", share(grave, grave, their_grave))
    for name, kinds in ("marks", marked), ("mistakes and blunders", grave):
        all_ours = sum(it in kinds for it in ours)
        print(f"Our {name} on moves that it passes:", share(unmarked, kinds, all_ours))


if __name__ == "__main__":
    main()
