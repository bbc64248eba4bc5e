"""What a move did: events that an effect reports, or else that are read off the board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from typing import final

import attrs

from abstract_games.compiler.marks import leaves_out
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.kit.kinds import several

Piece = tuple[Player | None, str]
Contents = Mapping[str, Sequence[Piece]]

_heard: ContextVar[list[object] | None] = ContextVar("heard", default=None)


@leaves_out(0, "event")
def report(event: object, /) -> None:
    """Announce an event from within a move's effect, for :meth:`State.explain` to give.

    It is an :class:`Event`, or any frozen record whose ``str()`` is a sentence. Compiled rules
    skip the whole call, so its argument may be any Python at all.
    """
    if (events := _heard.get()) is not None:
        events.append(event)


@contextmanager
def listening() -> Iterator[list[object]]:
    events: list[object] = []
    token = _heard.set(events)
    try:
        yield events
    finally:
        _heard.reset(token)


def _pieces(owner: Player | None, kind: str, count: int = 1) -> str:
    if count > 1:
        return f"{owner}'s {several(count, kind)}" if owner else several(count, kind)
    return f"{owner}'s {kind}" if owner else f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind}"


@final
@attrs.frozen
class Placed:
    """Pieces arrived on a cell."""

    owner: Player | None
    """Whose they are, if anyone's."""
    kind: str
    """What they are."""
    cell: str
    """Where."""
    count: int = 1
    """How many."""

    def __str__(self) -> str:
        verb = "goes" if self.count == 1 else "go"
        return f"{_pieces(self.owner, self.kind, self.count)} {verb} on {self.cell}"


@final
@attrs.frozen
class Removed:
    """Pieces left a cell."""

    owner: Player | None
    """Whose they were, if anyone's."""
    kind: str
    """What they were."""
    cell: str
    """Where."""
    count: int = 1
    """How many."""

    def __str__(self) -> str:
        verb = "is" if self.count == 1 else "are"
        return f"{_pieces(self.owner, self.kind, self.count)} {verb} taken from {self.cell}"


@final
@attrs.frozen
class Moved:
    """Pieces went from one cell to another."""

    owner: Player | None
    """Whose they are, if anyone's."""
    kind: str
    """What they are."""
    source: str
    """Where they were."""
    target: str
    """Where they went."""
    count: int = 1
    """How many."""

    def __str__(self) -> str:
        pieces, verb = _pieces(self.owner, self.kind, self.count), "move" + "s" * (self.count == 1)
        return f"{pieces} {verb} from {self.source} to {self.target}"


@final
@attrs.frozen
class Changed:
    """A piece stayed on its cell, and changed sides or kind."""

    owner: Player | None
    """Whose it is now, if anyone's."""
    kind: str
    """What it is now."""
    cell: str
    """Where."""

    def __str__(self) -> str:
        return f"the piece on {self.cell} becomes {_pieces(self.owner, self.kind)}"


@final
@attrs.frozen
class Played:
    """A move changed nothing on the board."""

    player: Player
    """The mover."""
    move: str
    """The move's text."""

    def __str__(self) -> str:
        return f"{self.player} plays {self.move}"


@final
@attrs.frozen
class Ended:
    """The game is over."""

    winner: Player | None
    """The winner, or ``None`` for a draw."""
    reason: str
    """The outcome's reason."""

    def __str__(self) -> str:
        return str(Outcome(self.winner, self.reason))


Change = Placed | Removed | Moved | Changed


def changes(before: Contents, after: Contents, named: Sequence[str]) -> list[Change]:
    """What differs between two boards, starting with the cells that the move names."""
    lost: dict[str, list[Piece]] = {}
    gained: dict[str, list[Piece]] = {}
    differing = [cell for cell in {**before, **after} if before.get(cell) != after.get(cell)]
    for cell in dict.fromkeys([*named, *differing]):
        old, new = list(before.get(cell, ())), list(after.get(cell, ()))
        while old and new and old[0] == new[0]:
            del old[0], new[0]
        while old and new and old[-1] == new[-1]:
            del old[-1], new[-1]
        lost[cell], gained[cell] = old, new

    found: list[Change] = []
    for source, target in _journeys(lost, gained, named):
        found += [Removed(*piece, target, count) for piece, count in _runs(lost[target])]
        found += [Moved(*piece, source, target, count) for piece, count in _runs(lost[source])]
        if gained[target] != lost[source]:
            found.append(Changed(*gained[target][0], target))
        lost[source], lost[target], gained[target] = [], [], []
    for cell, old in lost.items():
        if len(old) == len(gained[cell]) == 1:
            found.append(Changed(*gained[cell][0], cell))
        else:
            found += [Removed(*piece, cell, count) for piece, count in _runs(old)]
            found += [Placed(*piece, cell, count) for piece, count in _runs(gained[cell])]
    return found


def _journeys(lost: Contents, gained: Contents, named: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The move's own two cells, and then whatever left just one cell and came to just one."""
    if len(named) == 2 and _is_carried(lost[named[0]], gained[named[1]]):
        yield named[0], named[1]
    for source in [cell for cell in lost if lost[cell] and not gained[cell]]:
        kinds = set(lost[source])
        left, came = ([it for it in side if kinds & {*side[it]}] for side in (lost, gained))
        if left == [source] and len(came) == 1 and gained[came[0]] == lost[source]:
            yield source, came[0]


def _is_carried(left: Sequence[Piece], came: Sequence[Piece]) -> bool:
    """Whether they are the same pieces, or one piece of a player's that is promoted on the way."""
    if len(left) == len(came) == 1 and left[0][0]:
        return left[0][0] is came[0][0]
    return bool(left) and left == came


def _runs(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, int]]:
    return ((piece, len(list(run))) for piece, run in groupby(pieces))
