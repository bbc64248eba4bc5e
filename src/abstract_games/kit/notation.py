"""Positions as one line of text, in the manner of chess's FEN."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from abstract_games.compiler import bits
from abstract_games.core.errors import GameError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.wording import listed, quoted
from abstract_games.kit import reading
from abstract_games.kit.cells import Cell, Cells
from abstract_games.kit.fields import CountsField, Field, StacksField
from abstract_games.kit.kinds import letters_of
from abstract_games.kit.layout import Layout, is_mine, owner_of
from abstract_games.kit.position import Position, partner_of
from abstract_games.render.look import Look

P = TypeVar("P", bound=Position)
_Fields = list[Field[Any]]

_TOKEN = re.compile("([1-9][0-9]{0,2})|(.)")


@lru_cache(maxsize=64)
def _groups(layout: Layout[P]) -> tuple[_Fields, _Fields, _Fields]:
    """The fields that are written before the players' own, one player's own, and the rest."""
    shared = [field for field in layout.other_fields if partner_of(field.name) is None]
    piles = [field for field in shared if isinstance(field, StacksField | CountsField)]
    own = [field for field in layout.other_fields if is_mine(field.name)]
    return piles, own, [field for field in shared if field not in piles]  # type: ignore[return-value]


def name_for(field: Field[Any], player: Player, mover: Player) -> str:
    """Which field of a pair is this player's."""
    return field.name if player is mover else partner_of(field.name) or field.name


def write(layout: Layout[P], position: P) -> str:
    (piles, own, rest), mover = _groups(layout), position.mover
    words = [_written_board(layout, position)] if layout.letters else []
    words += [field.write(getattr(position, field.name), mover) for field in piles]
    for player in PLAYERS if own else ():
        values = ((it, getattr(position, name_for(it, player, mover))) for it in own)
        words.append(",".join(field.write(value, mover) for field, value in values))
    words.append(str(mover.value))
    words += [field.write(getattr(position, field.name), mover) for field in rest]
    return " ".join(words)


def _written_board(layout: Layout[P], position: P) -> str:
    letters = ["."] * layout.board._size
    for name, both in layout.letters.items():
        letter = both[owner_of(name, position.mover) is Player.SECOND]
        for index in bits.indices(getattr(position, name)._bits):
            letters[index] = letter
    text = "/".join(["".join([letters[at] for at in row]) for row in _rows(layout)])
    for length in range(max(map(len, _rows(layout))), 0, -1):
        text = text.replace("." * length, str(length))
    return text


@lru_cache(maxsize=64)
def _rows(layout: Layout[P]) -> list[list[int]]:
    return [[cell.index for cell in row] for row in layout.board._rows]


def read(layout: Layout[P], text: str) -> P:
    piles, own, rest = _groups(layout)
    found = reading.fields(text, *_labels(layout))
    mover, words = reading.mover(found.pop(-1 - len(rest))), iter(found)
    values: dict[str, Any] = _read_board(layout, next(words), mover) if layout.letters else {}
    values |= {field.name: field.read(next(words), mover) for field in piles}
    for player in PLAYERS if own else ():
        values |= _read_own(own, next(words), player, mover)
    values |= {field.name: field.read(next(words), mover) for field in rest}
    return layout.position_type(mover=mover, **values)


@lru_cache(maxsize=64)
def _labels(layout: Layout[P]) -> list[str]:
    piles, own, rest = _groups(layout)
    return [
        *["the board"] * bool(layout.letters),
        *(f"the {field.label}" for field in piles),
        *(f"{player}'s {listed(it.label for it in own)}" for player in PLAYERS if own),
        "the mover",
        *(f"the {field.label}" for field in rest),
    ]


def _read_own(own: _Fields, text: str, player: Player, mover: Player) -> Iterator[tuple[str, Any]]:
    parts, wanted = text.split(","), sum(field.parts for field in own)
    if len(parts) != wanted:
        what = f"{player}'s {listed(field.label for field in own)}"
        raise GameError(f"{what} must be {wanted} values with commas between, not {quoted(text)}")
    for field in own:
        yield name_for(field, player, mover), field.read(",".join(parts[: field.parts]), mover)
        del parts[: field.parts]


def _read_board(layout: Layout[P], text: str, mover: Player) -> dict[str, Any]:
    rows, texts = layout.board._rows, text.split("/")
    if len(texts) != len(rows):
        raise GameError(f"the board has {len(rows)} ranks, not {len(texts)}")
    names, used = _by_letter(layout.letters, mover), set(re.findall("[^0-9/]", text))
    # What was stored before the game's look gave it letters has the kit's own.
    plain = _by_letter(letters_of(tuple(layout.letters), Look()), mover) if used - {*names} else {}
    names = plain if used and used <= {*plain} else names
    sets = dict.fromkeys(names.values(), 0)
    for row, letters in zip(rows, texts, strict=True):
        for place, letter in _read_row(row, letters, names):
            sets[names[letter]] |= row[place]._bits
    return {name: Cells(layout.board, cells) for name, cells in sets.items()}


def _by_letter(letters: Mapping[str, tuple[str, str]], mover: Player) -> dict[str, str]:
    return {both[owner_of(name, mover) is Player.SECOND]: name for name, both in letters.items()}


def _read_row(row: tuple[Cell, ...], text: str, known: Collection[str]) -> list[tuple[int, str]]:
    placed, count = [], 0
    for empty, letter in _TOKEN.findall(text):
        if letter in known:
            placed.append((count, letter))
        elif letter:
            choices = listed([*sorted(known), "a number of empty cells"], "or")
            raise GameError(f"{_name_of(row)} holds {quoted(letter)}: use {choices}")
        count += int(empty) if empty else 1
    if count != len(row):
        raise GameError(f"{_name_of(row)} has {count} cells, not {len(row)}")
    return placed


def _name_of(row: tuple[Cell, ...]) -> str:
    named = re.fullmatch("[a-z]([0-9]+)", row[0].name)
    return f"rank {named[1]}" if named else f"the row of {row[0]}"
