"""Checks that annotated games hold all that the originals did, and prints their number."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import chess.pgn


def games(text: str) -> Iterator[chess.pgn.Game]:
    stream = io.StringIO(text, newline=None)
    while game := chess.pgn.read_game(stream):
        assert not game.errors, game.errors
        yield game


def decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def words(node: chess.pgn.GameNode, name: str) -> str:
    """A node's comments, which newer versions of python-chess keep as a list."""
    texts = getattr(node, name + "s", None) or [getattr(node, name, "")]
    return " ".join(" ".join(texts).split())


def compare_nodes(old: chess.pgn.GameNode, new: chess.pgn.GameNode) -> None:
    assert old.move == new.move
    assert old.nags <= new.nags
    assert words(old, "comment") in words(new, "comment")
    assert words(old, "starting_comment") == words(new, "starting_comment")
    assert len(old.variations) <= len(new.variations)
    for pair in zip(old.variations, new.variations):
        compare_nodes(*pair)


def main() -> None:
    originals = list(games(decoded(Path(sys.argv[1]).read_bytes())))
    annotated = games(Path(sys.argv[2]).read_text(encoding="utf-8"))
    for old, new in zip(originals, annotated, strict=True):
        assert old.board() == new.board()
        for name, value in old.headers.items():
            assert name == "FEN" or new.headers[name] == value, name
        compare_nodes(old, new)
        for node in new.mainline():
            assert node.eval() is not None or node.board().is_checkmate()
    print(len(originals))


if __name__ == "__main__":
    main()
