"""The fields of one game's positions, taken together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import accumulate
from string import ascii_lowercase
from typing import Any, Generic, NamedTuple, TypeVar

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Fixed
from abstract_games.core.arguments import whole_number
from abstract_games.core.player import PLAYERS, Player
from abstract_games.kit import fields
from abstract_games.kit.boards import Board, Pits
from abstract_games.kit.cells import Cells
from abstract_games.kit.events import Piece
from abstract_games.kit.fields import Field, Plane
from abstract_games.kit.piles import LARGEST_COUNT, Counts, Stacks
from abstract_games.kit.position import Position, partner_of

P = TypeVar("P", bound=Position)


class PieceSet(NamedTuple):
    """A field that says where one kind of piece is."""

    name: str
    kind: str
    letters: str
    """How it is written when it is player 1's, and player 2's. A piece of nobody's has one."""


def is_mine(name: str) -> bool:
    return name == "mine" or name.startswith("my_")


def owner_of(name: str, mover: Player) -> Player | None:
    return None if partner_of(name) is None else mover if is_mine(name) else mover.opponent


class Layout(Fixed, Generic[P]):
    """Learnt from the start position, whose values show each field's type."""

    def __init__(self, board: Board, start: P, limits: Mapping[str, int], piece: str) -> None:
        if not isinstance(start, Position):
            raise TypeError(f"start() must give a kit.Position, not {type(start).__name__}")
        self.board, self.position_type, self.piece = board, type(start), piece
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
        made = self.position(self.leaves(start))
        self._types = tuple(map(type, (made, *vars(made).values())))
        self.piece_sets = tuple(self._lettered(tuple(start._pieces())))
        named = {each.name for each in self.piece_sets} | {"mover"}
        self.other_fields = tuple(field for field in self.fields if field.name not in named)

    def leaves(self, position: P) -> tuple[int, ...]:
        """A position's integers. It is an error if a field holds what it cannot."""
        found: tuple[int, ...] = ()
        for field in self.fields:
            found += field.leaves(getattr(position, field.name))
        return found

    def is_exact(self, position: P) -> bool:
        """Whether it is as :meth:`position` would make it: no cell for a set, no ``True`` for 1."""
        return tuple(map(type, (position, *vars(position).values()))) == self._types

    def position(self, leaves: Sequence[int]) -> P:
        values = {field.name: field.value(leaves[first:end]) for field, first, end in self._spans}
        return self.position_type(**values)

    def planes(self, position: P) -> tuple[Plane, ...]:
        return tuple(each for it in self.fields for each in it.planes(getattr(position, it.name)))

    def rearranged(self, position: P, images: Sequence[int]) -> P:
        moved = {it.name: it.rearranged(getattr(position, it.name), images) for it in self.fields}
        return self.position_type(**moved)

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

    def contents(self, position: P) -> dict[str, list[Piece]]:
        """The pieces on each cell that has any, bottom first."""
        found: dict[str, list[Piece]] = {}
        mover = position.mover
        for name, kind, _ in self.piece_sets:
            piece = owner_of(name, mover), kind
            for index in bits.indices(getattr(position, name)._bits):
                found[self.board.names[index]] = [piece]
        for field in self.other_fields:
            value, owner = getattr(position, field.name), owner_of(field.name, mover)
            for cell in value.occupied if isinstance(value, Stacks | Counts) else ():
                if isinstance(value, Stacks):
                    pile = [(mover if mine else mover.opponent, self.piece) for mine in value[cell]]
                else:
                    pile = [(owner, self._kind(field.name))] * value[cell]  # type: ignore[list-item]
                found.setdefault(self.site(cell.name, owner), []).extend(pile)
        return found

    def site(self, cell: str, owner: Player | None) -> str:
        """A cell's name in pictures, where each player can have a side of the board to themself."""
        return f"{owner.value}{cell}" if owner and isinstance(self.board, Pits) else cell

    def _kind(self, name: str) -> str:
        if name in ("mine", "theirs"):
            return self.piece
        plural = name.removeprefix("my_").removeprefix("their_").replace("_", " ")
        return plural[:-3] + "man" if plural.endswith("men") else plural.removesuffix("s")

    def _lettered(self, names: tuple[str, ...]) -> Iterator[PieceSet]:
        """``x`` and ``o`` for plain pieces, and for others the first free letter of their name."""
        letters: dict[str, str] = {"mine": "xo", "theirs": "xo"} if "mine" in names else {}
        for name in names:
            if name not in letters:
                used = "".join(letters.values()).lower()
                choices = self._kind(name).lower() + ascii_lowercase
                free = next(it for it in choices if it in ascii_lowercase and it not in used)
                letters[name] = free.upper() + free if partner_of(name) else free
                letters[partner_of(name) or name] = letters[name]
            yield PieceSet(name, self._kind(name), letters[name])

    def letter(self, piece: Piece) -> str:
        owner, kind = piece
        letters = next((each.letters for each in self.piece_sets if each.kind == kind), "xo")
        return letters[0 if owner is None else PLAYERS.index(owner)]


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
        case bool() | Enum():
            return fields.ChoiceField(name, board, type(value))
        case int():
            return fields.NumberField(name, board, limit)
    raise TypeError(
        f"the field {name} is {type(value).__name__}: a position can hold Cells, Stacks, Counts,"
        " int, bool and Enum"
    )
