"""Checks of the arguments that many tools take."""

from __future__ import annotations

from operator import index
from typing import SupportsIndex

from abstract_games.core.wording import quoted

MAX_MOVES = 1000
"""The default move limit of whatever plays games out. Real games last about a tenth of it."""


def whole_number(
    name: str, value: SupportsIndex, least: int | None = 0, most: int | None = None
) -> int:
    """Return ``value`` as an ``int`` within its bounds. NumPy's integers count, booleans do not."""
    try:
        number = None if isinstance(value, bool) else index(value)
    except TypeError:
        number = None
    if number is None:
        raise TypeError(f"{name} must be a whole number, not {quoted(value)}")
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number
