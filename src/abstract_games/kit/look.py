"""What a game says about its picture in terms of cells, and which of its looks counts where."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import final

import attrs

from abstract_games.core.player import Player
from abstract_games.core.wording import quoted
from abstract_games.kit.cells import Cells
from abstract_games.render.look import (
    Look,
    Style,
    a_colour,
    a_player,
    checked,
    of_type,
    one_of,
    optional,
)


@final
@attrs.frozen
class Region:
    """Some cells that the picture marks, for :meth:`Game.marked_regions` to yield.

    :raises TypeError: if a value is of the wrong type.
    :raises ValueError: for an unknown style, or text that is no colour.
    """

    cells: Cells = attrs.field(validator=checked(of_type(Cells, "a kit.Cells")))
    """Which cells."""
    style: Style = attrs.field(default="outline", validator=checked(one_of(Style)))
    """``outline`` draws a line around them, ``tint`` colours them, and ``dot`` puts a dot on each.
    ``claimed`` covers them with one large piece of their owner's."""
    owner: Player | None = attrs.field(
        default=None, kw_only=True, validator=checked(optional(a_player))
    )
    """Whose they are. The mark is in that player's colour."""
    colour: str | None = attrs.field(
        default=None, kw_only=True, validator=checked(optional(a_colour))
    )
    """Any other colour for the mark."""


def check_look(game: str, look: object) -> None:
    """A class may have a property in its place, whose value is checked when it is first used."""
    if not isinstance(look, Look | property | cached_property):
        raise TypeError(f"{game}.look must be a kit.Look(...), not {quoted(look)}")


def notation_look(game: object, makers: Iterable[type]) -> Look:
    """The look that came with the rules. One that a subclass adds cannot change what is stored."""
    look = next(vars(maker)["look"] for maker in makers if "look" in vars(maker))
    look = look.func(game) if isinstance(look, cached_property) else look
    look = look.__get__(game) if isinstance(look, property) else look
    check_look(type(game).__name__, look)
    return look  # type: ignore[no-any-return]
