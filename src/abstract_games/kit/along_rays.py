"""Moves along rays, which are worked out for one piece at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from abstract_games.kit.boards import Board
from abstract_games.kit.cells import Cell, Cells, Pairs, require_board
from abstract_games.kit.moves import (
    Action,
    Candidates,
    MoveKind,
    Rule,
    by_name,
    inconstant,
    pair_action,
)
from abstract_games.kit.numbering import Numbering
from abstract_games.kit.position import Position
from abstract_games.kit.rays import Rays

P = TypeVar("P", bound=Position)
M_co = TypeVar("M_co", covariant=True)
Given = TypeVarTuple("Given")


class _RayKind(MoveKind[P, M_co]):
    """Its ``conditions`` and candidates are those of the sources."""

    is_sparse = True

    def __init__(
        self,
        make: Callable[..., M_co],
        source_conditions: Callable[..., Iterable[Rule]],
        target_conditions: Callable[..., Iterable[Rule]],
        effect: Callable[..., P],
        given: tuple[object, ...],
        pairs: Pairs,
    ) -> None:
        def listing(board: Board) -> tuple[Cells, Iterable[Action]]:
            require_board(board, pairs)
            return self._numbering.sources, (
                pair_action(make(*given, source.name, target.name), bit, source, target)
                for bit, (source, target) in enumerate(
                    zip(self._sources, self._targets, strict=True)
                )
            )

        super().__init__(source_conditions, effect, given, listing)
        self._target_conditions = by_name(target_conditions)
        self._numbering = Numbering(pairs)
        listed = tuple(pairs)
        self._sources = tuple(source for source, _ in listed)
        self._targets = tuple(target for _, target in listed)

    @property
    def target_conditions(self) -> Callable[..., Iterable[Rule]]:
        owner, name = self._target_conditions
        return getattr(owner, name) if name else owner  # type: ignore[return-value]

    def signature(self) -> tuple[object, ...]:
        owner, name = self._target_conditions
        return *super().signature(), name or owner, self._numbering.rows

    def legal(self, position: P, left: Candidates) -> int:
        found = 0
        for source in self._starts(position, left):
            found = self._numbering.added(found, source, self._ends(position, source))
        return found

    def any_legal(self, position: P, left: Candidates) -> bool:
        return any(self._ends(position, source) for source in self._starts(position, left))

    def allows(self, position: P, left: Candidates, bit: int) -> bool:
        source = self._sources[bit]
        if source not in self._starts(position, left):
            return False
        return self._ends(position, source) & self._targets[bit]._bits != 0

    def refusing(self, position: P, left: Candidates, bit: int) -> Rule:
        source, target = self._sources[bit], self._targets[bit]
        for rule in self.conditions(position, *self.given):
            if _leaves_out(rule, source):
                return rule
        for rule in self.target_conditions(position, *self.given, source):
            if _leaves_out(rule, target):
                return rule
        raise inconstant(self.target_conditions)

    def _starts(self, position: P, left: Candidates) -> Cells:
        return Cells(left._board, super().legal(position, left))

    def _ends(self, position: P, source: Cell) -> int:
        row = Cells(source._board, self._numbering.rows[source._index])
        conditions = self.target_conditions
        return self._sifted(conditions, conditions(position, *self.given, source), row)


def _leaves_out(rule: Rule, cell: Cell) -> bool:
    return cell not in rule.allowed if isinstance(rule.allowed, Cells) else not rule.allowed


def ray_moves(
    make: Callable[[*Given, str, str], M_co],
    source_conditions: Callable[[P, *Given], Iterable[Rule[M_co]]],
    target_conditions: Callable[[P, *Given, Cell], Iterable[Rule[M_co]]],
    effect: Callable[[P, *Given, Cell, Cell], P],
    *given: *Given,
    along: Rays,
    among: Pairs | None = None,
) -> MoveKind[P, M_co]:
    """A move from each cell of a grid to each cell on its rays, as a queen or a knight makes.

    :param make: makes the move from the names of the source and the target.
    :param source_conditions: yields each :class:`Rule` that allows the cells to start from.
    :param target_conditions: gets one of those cells too, and yields each rule that allows the
        cells where its piece may go. Nothing blocks a ray unless one of these says so.
    :param effect: gives the position after the move, given the source and the target too.
    :param given: any further values, which all four functions then get before the cells.
    :param along: the rays.
    :param among: the only pairs that can ever be such a move; by default, all on the rays.
    :raises TypeError: if ``along`` is no :class:`Rays`.
    """
    if not isinstance(along, Rays):
        raise TypeError("along must be rays, such as kit.Rays(board, board.directions)")
    pairs = along.pairs if among is None else along.pairs & among
    return _RayKind(make, source_conditions, target_conditions, effect, given, pairs)
