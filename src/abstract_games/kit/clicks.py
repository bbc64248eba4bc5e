"""How a move is made with a mouse: its cells in order, after a button where that is needed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, takewhile
from typing import Any, TypeVar

from abstract_games.compiler.bits import indices
from abstract_games.core.errors import GameError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry, Family, Rulebook

M = TypeVar("M")


@lru_cache(maxsize=256)
def label_of(family: Family[Any, Any]) -> str:
    """What sets a kind of move apart: what it is given, or else the name of its moves' class."""
    words = (str(getattr(each, "name", each)).lower() for each in family.kind.given)
    name = type(family.actions[0].move).__name__
    return " ".join(words) or re.sub("(?<=.)(?=[A-Z])", " ", name).lower()


@lru_cache(maxsize=16)
def targets(book: Rulebook[Any, Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain(*zip(*(_sites(book, it) for it in PLAYERS), strict=True))))


@lru_cache(maxsize=16)
def _sites(book: Rulebook[Any, Any], player: Player) -> list[str]:
    named = (name for it in book.entries if it.action.cells for name in it.action.clicks)
    return [book.layout.site(name, player) for name in dict.fromkeys(named)]


def moves_with(
    book: Rulebook[Any, M], mover: Player, clicked: Sequence[str]
) -> list[Entry[Any, M]]:
    """Few moves, among which are all that have these clicks, if :func:`clicks` gives them."""
    return min((_by_click(book, mover).get(name, []) for name in clicked), key=len)


@lru_cache(maxsize=16)
def _by_click(book: Rulebook[Any, M], mover: Player) -> dict[str, list[Entry[Any, M]]]:
    found: dict[str, list[Entry[Any, M]]] = {}
    for entry in book.entries:
        sites = (book.layout.site(name, mover) for name in entry.action.clicks)
        for name in {label_of(entry.family), *entry.action.clicks, *sites}:
            found.setdefault(name, []).append(entry)
    return found


def clicks(book: Rulebook[Any, Any], position: Position, entry: Entry[Any, Any]) -> Iterator[str]:
    if not entry.action.cells:
        yield from entry.action.clicks
        return
    if entry.family.offset not in _needing_no_button(book, position):
        yield label_of(entry.family)
    yield from (book.layout.site(name, position.mover) for name in entry.action.clicks)


def orders(clicks: tuple[str, ...], family: Family[Any, Any]) -> list[tuple[str, ...]]:
    """``c3, cat`` is as natural as ``cat, c3``."""
    button, *cells = clicks
    if button != label_of(family):
        return [clicks]
    return [(*cells[:place], button, *cells[place:]) for place in range(len(clicks))]


def picks_another_piece(
    pieces: Mapping[str, Sequence[tuple[Player | None, str]]], mover: Player, clicked: Sequence[str]
) -> bool:
    return len(clicked) > 1 and [owner for owner, _ in pieces.get(clicked[-1], ())] == [mover]


def meant(
    book: Rulebook[Any, M],
    position: Position,
    clicked: tuple[str, ...],
    entries: Iterable[Entry[Any, M]],
    orders_of: Callable[[M], Iterable[Sequence[str]]],
) -> M | None:
    """A kind of move that is on offer is the likeliest, and then a move with few clicks to go.

    Of those, the move that gets past the most rules is the one whose refusal is about what was
    clicked, and not about some cell that the person never chose.
    """
    legal = dict(zip(book.families, _legal_bits(book, position), strict=True))
    offered = {family.move_type for family, bits in legal.items() if bits}
    by_rank: dict[tuple[bool, int], list[Entry[Any, M]]] = {}
    for entry in entries:
        is_offered = entry.family.move_type in offered
        if (is_offered or len(clicked) == 1) and not legal[entry.family] >> entry.action.bit & 1:
            for order in orders_of(book.moves[entry.number]):
                if tuple(order[: len(clicked)]) == clicked:
                    by_rank.setdefault((not is_offered, len(order)), []).append(entry)
    if by_rank:
        tied = by_rank[min(by_rank)]
        nearest = max(tied, key=partial(_rules_passed, position)) if len(tied) > 1 else tied[0]
        return book.moves[nearest.number]
    if clicked[-1] in targets(book) and clicked[-1] not in _sites(book, position.mover):
        raise GameError("that is on the other player's side of the board")
    return None


def _rules_passed(position: Position, entry: Entry[Any, Any]) -> int:
    kind = entry.family.kind
    refusing = kind.refusing(position, entry.family.candidates, entry.action.bit)
    rules = kind.conditions(position, *kind.given_to_conditions)
    # A move along a ray may pass all of these, which are only about its source.
    return len([*takewhile(lambda rule: rule.code != refusing.code, rules)])


@lru_cache(maxsize=16)
def _legal_bits(book: Rulebook[Any, Any], position: Position) -> tuple[int, ...]:
    return book.legal_bits(position)


@lru_cache(maxsize=16)
def _needing_no_button(book: Rulebook[Any, Any], position: Position) -> frozenset[int]:
    """The kinds that are on offer, less those whose clicks begin like another's.

    One that is not on offer gets a button, so that a stray click is refused by the one that is.
    """
    legal = list(zip(book.families, _legal_bits(book, position), strict=True))
    plain = {label_of(family) for family, bits in legal if bits}
    offered = [
        (_clicks_by_bit(family)[bit], label_of(family))
        for family, bits in (legal if len(plain) > 1 else ())
        for bit in indices(bits)
    ]
    whole: dict[tuple[str, ...], set[str]] = {}
    for sequence, label in offered:
        whole.setdefault(sequence, set()).add(label)
    for sequence, label in offered:
        for length in range(1, len(sequence) + 1):
            if others := whole.get(sequence[:length], set()) - {label}:
                plain -= {label, *others}
    return frozenset(family.offset for family in book.families if label_of(family) in plain)


@lru_cache(maxsize=256)
def _clicks_by_bit(family: Family[Any, Any]) -> dict[int, tuple[str, ...]]:
    return {action.bit: action.clicks for action in family.actions}
