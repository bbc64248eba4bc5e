"""A game's rules as functions from integers to integers, which is what the compiler is given.

They are ordinary Python that calls the author's own methods, so running one shows what its
compiled form must do.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Fixed, either
from abstract_games.core.kernel import SET_SHIFT, UNFINISHED, result_of
from abstract_games.core.outcome import Outcome
from abstract_games.kit.engine import Engine, Leaves
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import SET_WIDTH, Family

P = TypeVar("P", bound=Position)
M = TypeVar("M")


class _Group(NamedTuple, Generic[P, M]):
    """Neighbours that share an effect, so that it can be inlined once, with tables by code."""

    families: tuple[Family[P, M], ...]
    given: tuple[tuple[object, ...], ...]
    cells: tuple[tuple[object, ...], ...]
    bits: tuple[int, ...]


class Flat(Fixed, Generic[P, M]):
    def __init__(self, engine: Engine[P, M]) -> None:
        self._game, self._book, self._layout = engine.game, engine.rulebook, engine.layout
        self._plane_types = engine.plane_types
        self._groups = tuple(self._grouped())
        self._parts_of_sets = tuple(
            tuple(
                (number, family.offset - first)
                for number, family in enumerate(self._book.families)
                if -family.width < family.offset - first < SET_WIDTH
            )
            for first in range(0, ((self._book.last_code >> SET_SHIFT) + 1) * SET_WIDTH, SET_WIDTH)
        )
        """For each move set, the families that reach into it, and where in it each starts."""

    def _grouped(self) -> Iterator[_Group[P, M]]:
        def form(family: Family[P, M]) -> object:
            cells = tuple(map(type, family.actions[0].cells))
            return family.kind.effect, len(family.kind.given), cells

        for _, run in groupby(self._book.families, form):
            families = tuple(run)
            own = {it.code(action): (it, action) for it in families for action in it.actions}
            filler = next(iter(own.values()))
            rows = [own.get(code, filler) for code in range(self._book.last_code + 1)]
            yield _Group(
                families,
                tuple(family.kind.given for family, _ in rows),
                tuple(action.cells for _, action in rows),
                tuple(action.bit for _, action in rows),
            )

    # For states. The first of the results is the outcome, where there is one.

    def legal_moves(self, leaves: Leaves) -> tuple[int, ...]:
        return self._book.legal_bits(self._layout.position(leaves))

    def apply(self, leaves: Leaves, code: int) -> tuple[Outcome | None, *Leaves]:
        return self._played(leaves, code, True)

    def outcome_of(self, leaves: Leaves) -> tuple[Outcome | None]:
        return (self._game._outcome(self._layout.position(leaves)),)

    def planes(self, leaves: Leaves) -> tuple[int, ...]:
        return self._game._plane_integers(self._layout.position(leaves), self._plane_types)

    def may_end(self, leaves: Leaves, _result: int = UNFINISHED) -> tuple[int]:
        return (1 if self._game.may_end(self._layout.position(leaves)) else 0,)

    # For a kernel, whose positions end with their result.

    def legal_sets(self, leaves: Leaves, result: int) -> tuple[int, ...]:
        if result != UNFINISHED:
            return (0,) * len(self._parts_of_sets)
        legal = self.legal_moves(leaves)
        return tuple([_move_set(legal, parts) for parts in self._parts_of_sets])

    def play(self, leaves: Leaves, _result: int, code: int) -> tuple[int, ...]:
        outcome, *after = self._played(leaves, code, False)
        return (*after, result_of(outcome))

    def observe(self, leaves: Leaves, _result: int) -> tuple[int, ...]:
        return self.planes(leaves)

    def hint(self, leaves: Leaves, _result: int) -> tuple[int]:
        return (self._game.solver_hint(self._layout.position(leaves)),)

    def margin(self, leaves: Leaves, _result: int) -> tuple[int]:
        return (self._game._margin(self._layout.position(leaves)),)

    def _played(self, leaves: Leaves, code: int, checked: bool) -> tuple[Outcome | None, *Leaves]:
        leaves = self._after(self._layout.position(leaves), code, checked)
        return (self.outcome_of(leaves)[0], *leaves)

    def _after(self, position: P, code: int, checked: bool) -> Leaves:
        for group in self._groups[:-1]:
            if code <= group.families[-1].last_code:
                return self._by_group(group, position, code, checked)
        return self._by_group(self._groups[-1], position, code, checked)

    def _by_group(self, group: _Group[P, M], position: P, code: int, checked: bool) -> Leaves:
        if checked and not _allows(group.families, position, code, group.bits[code]):
            raise ValueError("the move is not legal")
        cells = group.cells[code]
        if len(group.families) == 1:
            return self._by_family(group.families, position, code, cells)
        return either(
            lambda: self._leaves(
                group.families[0].kind.effect(position, *group.given[code], *cells)
            ),
            lambda: self._by_family(group.families, position, code, cells),
        )

    def _by_family(
        self, families: tuple[Family[P, M], ...], position: P, code: int, cells: tuple[object, ...]
    ) -> Leaves:
        """With the effect inlined for each family, so that what it is given is a constant."""
        if (half := len(families) // 2) == 0:
            kind = families[0].kind
            return self._leaves(kind.effect(position, *kind.given, *cells))
        if code <= families[half - 1].last_code:
            return self._by_family(families[:half], position, code, cells)
        return self._by_family(families[half:], position, code, cells)

    def _leaves(self, position: P) -> Leaves:
        if not isinstance(position, self._layout.position_type):
            raise TypeError("an effect must return a position")
        return self._layout.leaves(position)


def _allows(families: tuple[Family[P, M], ...], position: P, code: int, bit: int) -> bool:
    if (half := len(families) // 2) == 0:
        return families[0].allows(position, bit)
    if code <= families[half - 1].last_code:
        return _allows(families[:half], position, code, bit)
    return _allows(families[half:], position, code, bit)


def _move_set(legal: tuple[int, ...], parts: tuple[tuple[int, int], ...]) -> int:
    found = 0
    for family, start in parts:
        if start > 0:
            found |= bits.shifted_up(legal[family], start, bits.ones(SET_WIDTH))
        else:
            found |= bits.field(legal[family], -start, bits.ones(SET_WIDTH))
    return found
