"""The fields that a variant adds to a position, for a game that has a notation of its own."""

from __future__ import annotations

from typing import Any

import attrs

from abstract_games.core.player import Player
from abstract_games.kit.fields import Field
from abstract_games.kit.position import Position
from abstract_games.kit.rules import Rules


class VariantFields:
    """Those that a game's positions have beyond a base class. Each is written as one word."""

    def __init__(self, game: Rules[Any, Any], base: type[Position]) -> None:
        known = attrs.fields_dict(base)
        self._fields: list[Field[Any]] = [
            field for field in game._rulebook.layout.fields if field.name not in known
        ]
        self.labels = [f"the {field.label}" for field in self._fields]

    def write(self, p: Position) -> list[str]:
        """From player 1's side, so that a pair's order does not depend on the mover."""
        first = p.end_turn() if self._fields and p.mover is Player.SECOND else p
        return [field.write(getattr(first, field.name), Player.FIRST) for field in self._fields]

    def read(self, words: list[str]) -> dict[str, object]:
        """The value of each, from player 1's side."""
        pairs = zip(self._fields, words, strict=True)
        return {field.name: field.read(word, Player.FIRST) for field, word in pairs}
