"""The kinds of field that a position can have: how each is packed, written, read and observed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Generic, TypeVar, cast

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Fixed
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.wording import listed, quoted
from abstract_games.kit import reading
from abstract_games.kit.boards import Board
from abstract_games.kit.cells import Cells
from abstract_games.kit.motions import Rearrangement
from abstract_games.kit.piles import LARGEST_COUNT, Counts, Stacks

V = TypeVar("V")

LARGEST_LIMIT = (LARGEST_COUNT + 1) ** 2 - 1
Plane = Cells | Counts | int


class Field(Fixed, Generic[V]):
    """One field of a game's positions. Its integers are its *leaves*."""

    kind: type
    bounds: tuple[int, ...]
    """For each leaf, its greatest value. None is negative."""
    most = 1
    """The greatest value in its planes."""
    parts = 1
    """How many parts its text has, between commas."""

    def __init__(self, name: str, board: Board) -> None:
        self.name, self.board = name, board
        self.label = name.removeprefix("my_").removeprefix("their_").replace("_", " ")

    def leaves(self, value: V) -> tuple[int, ...]:
        """Raises an error that names the field, for a value that it cannot hold."""
        raise NotImplementedError

    def _is_elsewhere(self, board: object) -> bool:
        return board is not self.board and board != self.board

    def _wrong(self, value: object) -> Exception:
        if not isinstance(value, self.kind):
            wanted = self.kind.__name__
            return TypeError(f"{self.name} must stay of the type it has at the start, {wanted}")
        if fault := self.fault(cast("V", value)):
            return ValueError(f"{fault}: say in the game's limits() how great {self.name} can be")
        return ValueError(f"{self.name} must stay of the board, and size, that it has at the start")

    def value(self, leaves: Sequence[int]) -> V:
        raise NotImplementedError

    def planes(self, value: V) -> tuple[Plane, ...]:
        raise NotImplementedError

    def write(self, value: V, mover: Player) -> str:
        raise NotImplementedError

    def read(self, text: str, mover: Player) -> V:
        raise NotImplementedError

    def fault(self, value: V) -> str | None:
        return None

    def rearranged(self, leaf: int, by: Rearrangement) -> int:
        return leaf

    def telling_sets(self, leaf: int) -> Iterable[int]:
        """The bits of sets of cells that tell any two rearrangements of the leaf apart."""
        return ()


class CellsField(Field[Cells]):
    kind = Cells

    def __init__(self, name: str, board: Board) -> None:
        super().__init__(name, board)
        self.bounds = (board.all._bits,)

    def leaves(self, value: Cells) -> tuple[int, ...]:
        if not isinstance(value, Cells) or self._is_elsewhere(value._board):
            raise self._wrong(value)
        return (value._bits,)

    def value(self, leaves: Sequence[int]) -> Cells:
        return Cells(self.board, leaves[0])

    def planes(self, value: Cells) -> tuple[Plane, ...]:
        return (value,)

    def write(self, value: Cells, mover: Player) -> str:
        return "+".join(cell.name for cell in value) or "-"

    def read(self, text: str, mover: Player) -> Cells:
        return self.board.cells([] if text == "-" else text.lower().split("+"))

    def rearranged(self, leaf: int, by: Rearrangement) -> int:
        return by.of(leaf)

    def telling_sets(self, leaf: int) -> Iterable[int]:
        return (leaf,)


class StacksField(Field[Stacks]):
    kind = Stacks

    def __init__(self, name: str, board: Board, tallest: int) -> None:
        super().__init__(name, board)
        self.tallest = tallest
        self.bounds = (bits.ones(board._size * tallest),) * 2

    def leaves(self, value: Stacks) -> tuple[int, ...]:
        if not isinstance(value, Stacks) or self._is_elsewhere(value._board):
            raise self._wrong(value)
        if value._tallest != self.tallest:
            raise self._wrong(value)
        return value._mine, value._theirs

    def value(self, leaves: Sequence[int]) -> Stacks:
        return Stacks(self.board, self.tallest, leaves[0], leaves[1])

    def planes(self, value: Stacks) -> tuple[Plane, ...]:
        depths = range(self.tallest)
        return tuple(value.layer(depth, mine=mine) for mine in (True, False) for depth in depths)

    def write(self, value: Stacks, mover: Player) -> str:
        letters = "ox" if mover is Player.FIRST else "xo"
        return "/".join("".join(letters[mine] for mine in value[c]) or "." for c in self.board.all)

    def read(self, text: str, mover: Player) -> Stacks:
        stacks, texts = self.board.stacks(self.tallest), text.split("/")
        if len(texts) != len(self.board.all):
            raise GameError(f"there are {len(self.board.all)} stacks, not {len(texts)}")
        for cell, letters in zip(self.board.all, texts, strict=True):
            if letters != "." and not (
                set(letters) <= {"x", "o"} and 0 < len(letters) <= self.tallest
            ):
                raise GameError(
                    f"a stack is '.' or up to {self.tallest} of 'x' and 'o', not {quoted(letters)}"
                )
            for letter in letters.strip("."):
                stacks = stacks.added(cell, 1, mine=(letter == "x") == (mover is Player.FIRST))
        return stacks

    def rearranged(self, leaf: int, by: Rearrangement) -> int:
        return by.of_lanes(leaf, self.board._columns(self.tallest)[0], 1)

    def telling_sets(self, leaf: int) -> Iterable[int]:
        every, size = self.board.all._bits, self.board._size
        return [leaf >> first & every for first in range(0, leaf.bit_length(), size)]


class CountsField(Field[Counts]):
    kind = Counts

    def __init__(self, name: str, board: Board, limit: int) -> None:
        super().__init__(name, board)
        self.most, self.parts = min(limit, LARGEST_COUNT), len(board.all)
        self.bounds = (bits.ones(8 * board._size - 1),)

    def leaves(self, value: Counts) -> tuple[int, ...]:
        if not isinstance(value, Counts) or self._is_elsewhere(value._board):
            raise self._wrong(value)
        if self.most < LARGEST_COUNT and value._exceeds(self.most):
            raise self._wrong(value)
        return (value._lanes,)

    def value(self, leaves: Sequence[int]) -> Counts:
        return Counts(self.board, leaves[0])

    def planes(self, value: Counts) -> tuple[Plane, ...]:
        return (value,)

    def write(self, value: Counts, mover: Player) -> str:
        return ",".join(str(value[cell]) for cell in self.board.all)

    def read(self, text: str, mover: Player) -> Counts:
        counts = [reading.number(part, f"each of the {self.label}") for part in text.split(",")]
        if len(counts) != self.parts or max(counts) > LARGEST_COUNT:
            raise GameError(f"the {self.label} are {self.parts} numbers up to {self.most}")
        placed = zip(self.board.all, counts, strict=True)
        return Counts(self.board, sum(count << 8 * cell.index for cell, count in placed))

    def fault(self, value: Counts) -> str | None:
        over = [cell for cell in self.board.all if value[cell] > self.most]
        return f"{over[0]} has {value[over[0]]} {self.label}, over {self.most}" if over else None

    def rearranged(self, leaf: int, by: Rearrangement) -> int:
        return by.of_lanes(leaf, LARGEST_COUNT, 8)

    def telling_sets(self, leaf: int) -> Iterable[int]:
        counts, by_count = leaf.to_bytes(self.board._size, "little"), dict[int, int]()
        for index in bits.indices(self.board.all._bits):
            by_count[counts[index]] = by_count.get(counts[index], 0) | 1 << index
        return map(by_count.__getitem__, sorted(by_count))


class NumberField(Field[int]):
    kind = int

    def __init__(self, name: str, board: Board, limit: int) -> None:
        super().__init__(name, board)
        self.limit, self.most = limit, min(limit, LARGEST_COUNT)
        self.bounds = (limit,)

    def leaves(self, value: int) -> tuple[int, ...]:
        if not isinstance(value, int) or not 0 <= value <= self.limit:
            raise self._wrong(value)
        return (value + 0,)  # a sum of truth values is a number, and so must one be

    def value(self, leaves: Sequence[int]) -> int:
        return leaves[0]

    def planes(self, value: int) -> tuple[Plane, ...]:
        return divmod(value, LARGEST_COUNT + 1) if self.limit > LARGEST_COUNT else (value,)

    def write(self, value: int, mover: Player) -> str:
        return str(value)

    def read(self, text: str, mover: Player) -> int:
        return reading.number(text, f"the count {self.label}")

    def fault(self, value: int) -> str | None:
        if 0 <= value <= self.limit:
            return None
        return f"the count {self.label} is {value}, outside 0 to {self.limit}"


class ChoiceField(Field[Enum | bool]):
    """An enumeration or a truth value."""

    def __init__(self, name: str, board: Board, kind: type) -> None:
        super().__init__(name, board)
        self.kind = kind
        self.members: tuple[Enum | bool, ...] = (False, True)
        self.words: tuple[str, ...] = ("no", "yes")
        if issubclass(kind, Enum):
            self.members = tuple(kind)
            self.words = tuple(map(_word, kind))
        self.bounds = (len(self.members) - 1,)

    def leaves(self, value: Enum | bool) -> tuple[int, ...]:
        if not isinstance(value, self.kind):
            raise self._wrong(value)
        return (value + 0 if isinstance(value, bool) else self.members.index(value),)

    def value(self, leaves: Sequence[int]) -> Enum | bool:
        return self.members[leaves[0]]

    def planes(self, value: Enum | bool) -> tuple[Plane, ...]:
        shown = self.members[1:] if len(self.members) == 2 else self.members
        return tuple(value == member for member in shown)

    def write(self, value: Enum | bool, mover: Player) -> str:
        return self.words[self.members.index(value)]

    def read(self, text: str, mover: Player) -> Enum | bool:
        if not text.isascii() or text.lower() not in self.words:
            raise GameError(f"the {self.label} is {listed(self.words, 'or')}, not {quoted(text)}")
        return self.members[self.words.index(text.lower())]


def _word(member: Enum) -> str:
    return (
        str(member.value) if isinstance(member, Player) else member.name.lower().replace("_", "-")
    )
