"""Turns a terminal's screen into an SVG picture, as for the README:

tmux capture-pane -e -N -p | python3 tools/screenshot.py > docs/game.svg
"""

import html
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

WIDTH, HEIGHT, MARGIN = 9, 18, 12
INK, PAPER = "#d0d0d0", "#1c1c1c"
FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
# Drawn as shapes, since fonts leave gaps: the top and the height of each, in pixels.
BLOCKS = {"▀": (0, 9), "▄": (9, 9), "█": (0, 18), "─": (9, 1), "━": (8, 3)}


@dataclass(frozen=True)
class Pen:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    dim: bool = False
    reverse: bool = False


def colour(index: int) -> str:
    """One of xterm's colours from 16 to 255."""
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = [(index - 16) // step % 6 for step in (36, 6, 1)]
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def changed(pen: Pen, parameters: str) -> Pen:
    codes = iter(int(code or 0) for code in parameters.split(";"))
    for code in codes:
        if code in (38, 48):
            next(codes)
            shade = colour(next(codes))
            pen = replace(pen, ink=shade) if code == 38 else replace(pen, paper=shade)
        else:
            pen = {
                0: Pen(),
                1: replace(pen, bold=True),
                2: replace(pen, dim=True),
                7: replace(pen, reverse=True),
                39: replace(pen, ink=INK),
                49: replace(pen, paper=PAPER),
            }.get(code, pen)
    return pen


def runs(screen: str) -> Iterator[tuple[int, int, str, Pen]]:
    """The column, row, text and pen of each run of blocks, spaces or other text."""
    pen = Pen()
    blocks = "".join(BLOCKS)
    pattern = rf"\x1b\[([\d;]*)m|([{blocks} ])\2*|[^\x1b{blocks} ]+"
    for row, line in enumerate(screen.splitlines()):
        column = 0
        for found in re.finditer(pattern, line):
            if found[1] is not None:
                pen = changed(pen, found[1])
            else:
                yield column, row, found[0], pen
                column += len(found[0])


def shapes(column: int, row: int, text: str, pen: Pen) -> Iterator[str]:
    x, y, width = MARGIN + column * WIDTH, MARGIN + row * HEIGHT, len(text) * WIDTH
    ink, paper = (pen.paper, pen.ink) if pen.reverse else (pen.ink, pen.paper)

    def box(top: int, height: int, fill: str) -> str:
        return f'<path d="M{x} {y + top}h{width}v{height}H{x}z" fill="{fill}"/>'

    if paper != PAPER:
        yield box(0, HEIGHT, paper)
    if text[0] in BLOCKS:
        yield box(*BLOCKS[text[0]], ink)
    elif text.strip():
        style = ' font-weight="bold"' * pen.bold + ' opacity="0.6"' * pen.dim
        place = f'x="{x}" y="{y + 14}" textLength="{width}"'
        yield f'<text {place} fill="{ink}"{style}>{html.escape(text)}</text>'


def main() -> None:
    pieces = list(runs(sys.stdin.read()))
    width = 2 * MARGIN + WIDTH * max(at + len(text) for at, _, text, _ in pieces)
    height = 2 * MARGIN + HEIGHT * (pieces[-1][1] + 1)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">')
    print(f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>')
    print(f'<g {FONT} shape-rendering="crispEdges">')
    print("".join(shape for piece in pieces for shape in shapes(*piece)))
    print("</g></svg>")


if __name__ == "__main__":
    main()
