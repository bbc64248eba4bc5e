"""The fields of one game's positions, taken together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import accumulate
from typing import Any, Generic, TypeVar

from abstract_games.compiler.marks import Fixed, same_as
from abstract_games.core.arguments import whole_number
from abstract_games.core.player import Player
from abstract_games.kit import fields
from abstract_games.kit.boards import Board, Pits
from abstract_games.kit.cells import Cells
from abstract_games.kit.fields import Field, Plane
from abstract_games.kit.kinds import letters_of
from abstract_games.kit.motions import Rearrangement
from abstract_games.kit.piles import LARGEST_COUNT, Counts, Stacks
from abstract_games.kit.position import Position, partner_of
from abstract_games.kit.wall_field import WallsField
from abstract_games.kit.walls import Walls
from abstract_games.render.look import Look

P = TypeVar("P", bound=Position)


def is_mine(name: str) -> bool:
    return name == "mine" or name.startswith("my_")


def owner_of(name: str, mover: Player) -> Player | None:
    return None if partner_of(name) is None else mover if is_mine(name) else mover.opponent


class Layout(Fixed, Generic[P]):
    """Learnt from the start position, whose values show each field's type."""

    def __init__(self, board: Board, start: P, limits: Mapping[str, int], look: Look) -> None:
        if not isinstance(start, Position):
            raise TypeError(f"start() must give a kit.Position, not {type(start).__name__}")
        self.board, self.position_type = board, type(start)
        limits = _for_both_players(limits, start._names)
        self.fields: tuple[Field[Any], ...] = tuple(
            _field(name, getattr(start, name), board, limits.get(name, LARGEST_COUNT))
            for name in (*start._names, "mover")
        )
        for field in self.fields:
            looked_at = {Cells: (*start._may_be_pieces, *start.marks), Stacks: start._may_be_stacks}
            if field.name not in looked_at.get(field.kind, (field.name,)):
                raise TypeError(f"{field.name} holds {field.kind.__name__}, so declare it as that")
        self.bounds = tuple(bound for field in self.fields for bound in field.bounds)
        ends = tuple(accumulate(len(field.bounds) for field in self.fields))
        self._spans = tuple(zip(self.fields, (0, *ends), ends, strict=False))
        self._on_the_board = tuple(
            (at, field)
            for field, first, end in self._spans
            for at in range(first, end)
            if field.kind in (Cells, Stacks, Counts, Walls)
        )
        made = self._constructed(self.leaves(start))
        places = {field.name: (field, slice(first, end)) for field, first, end in self._spans}
        self._stored = tuple((name, *places[name]) for name in vars(made) if made._stored)
        self._types = tuple(map(type, (made, *vars(made).values())))
        self.letters = letters_of(tuple(start._pieces()), look)
        """Each field that says where a kind of piece is, with its letters in the notation."""
        named = {*self.letters, "mover"}
        self.other_fields = tuple(field for field in self.fields if field.name not in named)

    def _checked_leaves(self, position: P) -> tuple[int, ...]:
        found: tuple[int, ...] = ()
        for field in self.fields:
            found += field.leaves(getattr(position, field.name))
        return found

    @same_as(_checked_leaves)
    def leaves(self, position: P) -> tuple[int, ...]:
        """A position's integers. It is an error if a field holds what it cannot."""
        found: list[int] = []
        for field in self.fields:
            kind = type(value := getattr(position, field.name))
            if kind is Cells is field.kind and value._board is self.board:
                found.append(value._bits)
            elif kind is int is field.kind and 0 <= value <= field.bounds[0]:
                found.append(value)
            else:
                found += field.leaves(value)
        return tuple(found)

    def is_exact(self, position: P) -> bool:
        """Whether it is as :meth:`position` would make it: no cell for a set, no ``True`` for 1."""
        return tuple(map(type, (position, *vars(position).values()))) == self._types

    def _constructed(self, leaves: Sequence[int]) -> P:
        values = {field.name: field.value(leaves[first:end]) for field, first, end in self._spans}
        return self.position_type(**values)

    @same_as(_constructed)
    def position(self, leaves: Sequence[int]) -> P:
        if not self._stored:
            return self._constructed(leaves)
        values = (position := object.__new__(self.position_type)).__dict__
        for name, field, span in self._stored:
            if (kind := field.kind) is Cells:
                values[name] = Cells(self.board, leaves[span.start])
            else:
                values[name] = leaves[span.start] if kind is int else field.value(leaves[span])
        return position

    def planes(self, position: P) -> tuple[Plane, ...]:
        return tuple(each for it in self.fields for each in it.planes(getattr(position, it.name)))

    def rearranged(self, leaves: Sequence[int], by: Rearrangement) -> tuple[int, ...]:
        moved = list(leaves)
        for at, field in self._on_the_board:
            moved[at] = field.rearranged(moved[at], by)
        return tuple(moved)

    def telling_sets(self, leaves: Sequence[int]) -> Iterator[int]:
        """The bits of sets of cells that, with any walls, tell two rearrangements apart."""
        for at, field in self._on_the_board:
            yield from field.telling_sets(leaves[at])

    def walls(self, leaves: Sequence[int], by: Rearrangement) -> list[int]:
        """The leaves of the walls alone, rearranged."""
        return [it.rearranged(leaves[at], by) for at, it in self._on_the_board if it.kind is Walls]

    def faults(self, position: P) -> Iterator[str]:
        for field in self.fields:
            value = getattr(position, field.name)
            if isinstance(value, field.kind) and (fault := field.fault(value)):
                owner = owner_of(field.name, position.mover)
                yield fault if owner is None else f"for {owner}, {fault}"
        taken = self.board.none
        for cells in position._pieces().values():
            if cells & taken:
                yield f"more than one piece is on {cells & taken}"
            taken |= cells

    def site(self, cell: str, owner: Player | None) -> str:
        """A cell's name in pictures, where each player can have a side of the board to themself."""
        return f"{owner.value}{cell}" if owner and isinstance(self.board, Pits) else cell


def _for_both_players(limits: Mapping[str, int], names: tuple[str, ...]) -> dict[str, int]:
    both = {}
    for name, limit in limits.items():
        meant = [each for each in names if each in (name, f"my_{name}", f"their_{name}")]
        if not meant:
            raise TypeError(f"limits() names {name}, which is no field of the position")
        for each in meant:
            both[each] = whole_number(f"the limit of {name}", limit, most=fields.LARGEST_LIMIT)
            both[partner_of(each) or each] = both[each]
    return both


def _field(name: str, value: object, board: Board, limit: int) -> Field[Any]:
    match value:
        case Cells():
            return fields.CellsField(name, board)
        case Stacks():
            return fields.StacksField(name, board, value.tallest)
        case Counts():
            return fields.CountsField(name, board, limit)
        case Walls():
            return WallsField(name, value)
        case bool() | Enum():
            return fields.ChoiceField(name, board, type(value))
        case int():
            return fields.NumberField(name, board, limit)
    raise TypeError(
        f"the field {name} is {type(value).__name__}: a position can hold Cells, Stacks, Counts,"
        " Walls, int, bool and Enum"
    )
