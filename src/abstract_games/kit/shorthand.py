"""Shorter ways to write moves and positions, which any game of the right shape reads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from abstract_games.core.errors import GameError, NotationError
from abstract_games.kit.grids import FILES, Grid
from abstract_games.kit.layout import Layout
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Rulebook

P = TypeVar("P", bound=Position)

_CELL_OR_WORD = re.compile("[a-z][0-9]+|pass|swap")


def columns(rulebook: Rulebook[Any, Any], word: str) -> Iterator[list[str]]:
    """Where each move is a column, digits from 1: ``4453``."""
    board = rulebook.layout.board
    if not (word.isascii() and word.isdigit() and isinstance(board, Grid)):
        return
    letters = {str(number): it for number, it in enumerate(FILES[: board.files], 1)}
    if list(rulebook.written) != list(letters.values()):
        return
    if wrong := next((digit for digit in word if digit not in letters), None):
        digits = f"as digits, the columns count from 1 to {min(board.files, 9)}"
        raise NotationError(word, f"there is no column {wrong}: {digits}")
    yield [letters[digit] for digit in word]
    if word in letters:  # on a wide board, 12 could as well be one column
        yield [letters[word]]


def transcript(rulebook: Rulebook[Any, Any], word: str) -> Iterator[list[str]]:
    """Where each move is a cell, a pass or a swap, several with no spaces: ``f5d6c3``."""
    moves = _CELL_OR_WORD.findall(word.lower())
    is_transcript = word.isascii() and len(moves) > 1 and "".join(moves) == word.lower()
    if is_transcript and all(map(_CELL_OR_WORD.fullmatch, rulebook.written)):
        yield moves


def position(layout: Layout[P], text: str) -> P | None:
    """Where a position is only ``mine`` and ``theirs``: ``X``, ``O`` or ``-`` for each cell, as
    they are drawn, and then ``X`` or ``O`` to move."""
    found = re.fullmatch(r"([-XO]+)\s*([XO]);?", text.upper())
    if not found or {field.name for field in layout.fields} - {"mover"} != {"mine", "theirs"}:
        return None
    (letters, mover), board = found.groups(), layout.board
    if len(letters) != len(board):
        raise GameError(f"there are {len(letters)} cells, not {len(board)}")
    cells = dict.fromkeys("XO-", board.none)
    for cell, letter in zip((it for row in board._rows for it in row), letters, strict=True):
        cells[letter] |= cell
    p = layout.position_type(mine=cells["X"], theirs=cells["O"])  # type: ignore[call-arg]
    return p if mover == "X" else p.end_turn()
