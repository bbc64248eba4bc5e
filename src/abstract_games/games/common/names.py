"""The base of the enumerations that stand for squares, sites, kinds and phases."""

from __future__ import annotations

from enum import StrEnum
from typing import Self

from abstract_games.core.errors import GameError
from abstract_games.core.wording import listed, quoted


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
        raise GameError(f"{quoted(value)} is not a {cls.__name__.lower()}: use {cls._choices()}")

    @classmethod
    def _choices(cls) -> str:
        return listed(cls, "or")
