"""The README's picture of the ladder."""

import statistics
from pathlib import Path

from level import level
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, PercentFormatter


def draw(
    points: dict[int, dict[int, list[float]]], nodes_a_ms: float, path: Path
) -> None:
    """Takes our points in each game, by our time and then by Stockfish's nodes."""
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0.5, color="grey", linewidth=0.5)
    for board_ms, by_nodes in points.items():
        equal_time = nodes_a_ms * board_ms
        games = sum(map(len, by_nodes.values()))
        found = level(by_nodes)
        label = f"{board_ms:,} ms a move, {games} games"
        (line,) = axes.plot(
            [nodes / equal_time for nodes in by_nodes],
            [statistics.fmean(it) for it in by_nodes.values()],
            marker="o",
            label=label
            + (f": level at {found.nodes / equal_time:.0%}" if found else ""),
        )
        if found:
            interval = found.low / equal_time, found.high / equal_time
            axes.axvspan(*interval, 0.47, 0.53, color=line.get_color(), alpha=0.25)
    axes.set(xscale="log", xlim=(0.05, 2), ylim=(0, 1), ylabel="The chip's score")
    axes.set(xlabel="Stockfish's time a move, as a share of the chip's projected time")
    axes.set_xticks([0.05, 0.1, 0.2, 0.5, 1, 2])
    axes.xaxis.set_minor_formatter(NullFormatter())
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(title="Bands are 95% intervals of the level")
    # So that the same results give the same file.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "ladder"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
