"""The eight ways to turn and mirror the bed."""

from __future__ import annotations

from functools import cache
from typing import final

import attrs

from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.protocols import State
from abstract_games.core.wording import quoted
from abstract_games.games.boop import kernel, views
from abstract_games.games.boop.moves import TABLE, BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.state import BoopState
from abstract_games.games.boop.views import BIT_OF, Square
from abstract_games.games.common.refusals import not_a_move
from abstract_games.games.common.table import bits_of


def _quarter_turns(value: int) -> int:
    return whole_number("quarter_turns", value, least=None) % 4


@final
@attrs.frozen
class BoopSymmetry:
    """Mirror the bed left to right or not, then turn it clockwise.

    >>> BoopSymmetry(quarter_turns=1).transform_square("a1")
    Square.A6

    :raises TypeError: if the turns are no whole number, or ``mirrored`` is no ``bool``.
    """

    quarter_turns: int = attrs.field(default=0, converter=_quarter_turns)
    """From 0 to 3."""
    mirrored: bool = attrs.field(default=False, validator=attrs.validators.instance_of(bool))
    """Whether the files are reversed before turning."""

    def transform_square(self, square: Square | str, /) -> Square:
        """Where a square goes.

        :raises GameError: if there is no such square.
        """
        square, last = Square(square), kernel.SIZE - 1
        file, rank = last - square.file if self.mirrored else square.file, square.rank
        for _ in range(self.quarter_turns):
            file, rank = rank, last - file
        return views.square_at(file, rank)

    def transform_state(self, state: State[BoopMove], /) -> BoopState:
        """The state with every piece moved.

        :raises InvalidStateError: if it is not a boop. state.
        """
        if not isinstance(state, BoopState):
            raise InvalidStateError(f"{quoted(state)} is not a state of boop")
        images = _bit_images(self)
        own, other, cats = (
            sum(images[bit] for bit in bits_of(each)) for each in state._position[:3]
        )
        return BoopState((own, other, cats, *state._position[3:]))

    def transform_move(self, move: BoopMove, /) -> BoopMove:
        """The same move on the rearranged bed.

        :raises GameError: if it is not a boop. move.
        """
        match move:
            case Place(kind, square):
                return Place(kind, self.transform_square(square))
            case Graduate(start, end):
                return Graduate(self.transform_square(start), self.transform_square(end))
            case Lift(square):
                return Lift(self.transform_square(square))
        raise GameError(not_a_move("boop", move)[1])

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        return _action_images(self)[whole_number("the action", action, most=len(TABLE.moves) - 1)]

    def inverse(self) -> BoopSymmetry:
        """The symmetry that undoes this one."""
        return self if self.mirrored else BoopSymmetry(-self.quarter_turns)


SYMMETRIES = tuple(
    BoopSymmetry(turns, mirrored) for mirrored in (False, True) for turns in range(4)
)


@cache
def _bit_images(symmetry: BoopSymmetry) -> dict[int, int]:
    return {bit: 1 << BIT_OF[symmetry.transform_square(square)] for square, bit in BIT_OF.items()}


@cache
def _action_images(symmetry: BoopSymmetry) -> tuple[int, ...]:
    return tuple(TABLE.action_of_code[symmetry.transform_move(move)._code] for move in TABLE.moves)


def canonical(state: BoopState) -> tuple[BoopState, BoopSymmetry]:
    def sort_key(image: tuple[BoopState, BoopSymmetry]) -> tuple[int, ...]:
        return image[0]._position[:3]

    return min(((each.transform_state(state), each) for each in SYMMETRIES), key=sort_key)
