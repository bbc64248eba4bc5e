"""How a move is made with a mouse: its cells in order, after a button where that is needed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from abstract_games.core.player import PLAYERS
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry, Family, Rulebook


def label_of(family: Family[Any, Any]) -> str:
    """What sets a kind of move apart: what it is given, or else the name of its moves' class."""
    words = (str(getattr(each, "name", each)).lower() for each in family.kind.given)
    name = type(family.actions[0].move).__name__
    return " ".join(words) or re.sub("(?<=.)(?=[A-Z])", " ", name).lower()


def targets(book: Rulebook[Any, Any]) -> tuple[str, ...]:
    named = (name for it in book.entries if it.action.cells for name in it.action.clicks)
    sites = (book.layout.site(name, player) for name in dict.fromkeys(named) for player in PLAYERS)
    return tuple(dict.fromkeys(sites))


def clicks(book: Rulebook[Any, Any], position: Position, entry: Entry[Any, Any]) -> Iterator[str]:
    if not entry.action.cells:
        yield from entry.action.clicks
        return
    if entry.family.offset not in _needing_no_button(book, position):
        yield label_of(entry.family)
    yield from (book.layout.site(name, position.mover) for name in entry.action.clicks)


@lru_cache(maxsize=16)
def _needing_no_button(book: Rulebook[Any, Any], position: Position) -> frozenset[int]:
    """The kinds that are on offer, less those whose clicks begin like another's.

    One that is not on offer gets a button, so that a stray click is refused by the one that is.
    """
    legal = zip(book.families, book.legal_bits(position), strict=True)
    offered = [
        (action.clicks, label_of(family))
        for family, bits in legal
        for action in (family.actions if bits else ())
        if bits >> action.bit & 1
    ]
    whole: dict[tuple[str, ...], set[str]] = {}
    for sequence, label in offered:
        whole.setdefault(sequence, set()).add(label)
    plain = {label for _, label in offered}
    for sequence, label in offered:
        for length in range(1, len(sequence) + 1):
            if others := whole.get(sequence[:length], set()) - {label}:
                plain -= {label, *others}
    return frozenset(family.offset for family in book.families if label_of(family) in plain)
