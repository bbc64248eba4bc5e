"""The hooks for how a game is written down and observed. Each has a default."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar, TypeVar

from abstract_games.core.errors import GameError
from abstract_games.core.protocols import State
from abstract_games.core.wording import listed, quoted
from abstract_games.kit import notation, shorthand
from abstract_games.kit.cells import Cells
from abstract_games.kit.moves import wrong_result
from abstract_games.kit.piles import LARGEST_COUNT, Counts
from abstract_games.kit.position import Position
from abstract_games.kit.rules import Rules

P = TypeVar("P", bound=Position)
M = TypeVar("M")


class Encoding(Rules[P, M]):
    planes_last: ClassVar[bool] = False
    """Whether the planes are an observation's last axis, not its first."""

    def read_move(self, word: str, /) -> M:
        """The move for a typed word that, in small letters, is not how any move is written.

        :raises GameError: saying why it is no move. By default it always is none.
        """
        raise GameError(f"no position allows it; moves look like {self._examples}")

    @cached_property
    def _examples(self) -> str:
        moves = self._rulebook.moves
        every = [*self.moves_in(self.start()), *moves]
        examples = [
            next(it for it in every if type(it) is kind) for kind in dict.fromkeys(map(type, every))
        ]
        examples += every[-1:] if len(examples) == 1 < len(moves) else []
        return listed(map(quoted, map(str, examples)))

    def readings(self, state: State[M], word: str, /) -> Iterable[Sequence[str]]:
        """What a word of the players' own notation may mean here, as lists of moves' texts.

        See :class:`~abstract_games.Readable`. By default a game whose moves are columns reads
        them as digits (``4453``), and one whose moves are cells reads a transcript (``f5d6c3``).
        """
        return *shorthand.columns(self._rulebook, word), *shorthand.transcript(self._rulebook, word)

    def write_position(self, p: P, /) -> str:
        """A position on one line."""
        return notation.write(self._rulebook.layout, p)

    def read_position(self, text: str, /) -> P:
        """The position for the text of :meth:`write_position`, not yet checked for faults.

        :raises GameError: if the text has the wrong shape.
        """
        layout = self._rulebook.layout
        return shorthand.position(layout, text) or notation.read(layout, text)

    def planes(self, p: P, /) -> Iterable[Cells | Counts | int]:
        """The observation: a set of cells as ones, counts as they are, a number on every cell."""
        return self._rulebook.layout.planes(p)

    def _plane_integers(self, p: P, kinds: tuple[type, ...]) -> tuple[int, ...]:
        planes = zip(self.planes(p), kinds, strict=True)
        return tuple([self._integer_of(plane, kind) for plane, kind in planes])

    def _integer_of(self, plane: Cells | Counts | int, kind: type) -> int:
        board = self._rulebook.layout.board
        if kind is Cells and isinstance(plane, Cells):
            return board._own(plane)
        if kind is Counts and isinstance(plane, Counts) and plane._board == board:
            return plane._lanes
        if kind is int and isinstance(plane, int) and 0 <= plane <= LARGEST_COUNT:
            return plane + 0
        raise wrong_result(
            self.planes,
            "give the same kinds of plane in every position: Cells, Counts, or numbers from 0 to"
            f" {LARGEST_COUNT}, unlike {quoted(plane)}",
        )
