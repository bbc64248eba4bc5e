"""The base of the enumerations that stand for squares, sites, kinds and phases."""

from __future__ import annotations

from contextlib import suppress
from enum import StrEnum
from typing import Self, TypeVar

from abstract_games import kit
from abstract_games.core.errors import GameError
from abstract_games.core.wording import listed, quoted

N = TypeVar("N", bound="Name")


class Name(StrEnum):
    """A member equals its text, and is found by it in any letter case."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        text = value.lower() if isinstance(value, str) and value.isascii() else None
        for member in cls:
            if member == text:
                return member
        raise _unknown(cls, value, cls._choices())

    @classmethod
    def _choices(cls) -> str:
        return listed(cls, "or")


def on_board(kind: type[N], board: kit.Board, value: object, choices: str) -> N:
    """The square or site that a value names, which this board must have."""
    with suppress(GameError):
        if (member := kind(value)) in board.names:  # type: ignore[arg-type]
            return member
    raise _unknown(kind, value, choices)


def _unknown(kind: type[Name], value: object, choices: str) -> GameError:
    return GameError(f"{quoted(value)} is not a {kind.__name__.lower()}: use {choices}")
