"""The eight ways to turn and mirror the bed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar, cast, final

import attrs

from abstract_games import kit
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import InvalidStateError
from abstract_games.core.protocols import State
from abstract_games.core.wording import quoted
from abstract_games.games.boop.moves import BoopMove
from abstract_games.games.boop.state import BoopState
from abstract_games.games.boop.views import FILES, BoopPosition, Square, square_at

T = TypeVar("T")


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
        square, last = Square(square), len(FILES) - 1
        file, rank = last - square.file if self.mirrored else square.file, square.rank
        for _ in range(self.quarter_turns):
            file, rank = rank, last - file
        return square_at(file, rank)

    def transform_state(self, state: State[BoopMove], /) -> BoopState:
        """The state with every piece moved.

        :raises InvalidStateError: if it is not a boop. state.
        """
        if not isinstance(state, BoopState):
            raise InvalidStateError(f"{quoted(state)} is not a state of boop")
        return cast("BoopState", _in_game(self, cast("Any", state._game)).transform_state(state))

    def transform_move(self, move: BoopMove, /) -> BoopMove:
        """The same move on the rearranged bed.

        :raises GameError: if it is not a boop. move.
        """
        return _in_game(self).transform_move(move)

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        return _in_game(self).transform_action(action)

    def transform_observation(self, observation: Sequence[T], /) -> tuple[T, ...]:
        """The observation of the rearranged state, from that of the original.

        :raises ValueError: if it has the wrong length.
        """
        return _in_game(self).transform_observation(observation)

    def inverse(self) -> BoopSymmetry:
        """The symmetry that undoes this one."""
        return self if self.mirrored else BoopSymmetry(-self.quarter_turns)


SYMMETRIES = tuple(
    BoopSymmetry(turns, mirrored) for mirrored in (False, True) for turns in range(4)
)


@cache
def _in_game(
    symmetry: BoopSymmetry, game: kit.Game[BoopPosition, BoopMove] | None = None
) -> kit.Symmetry[BoopPosition, BoopMove]:
    from abstract_games.games.boop.game import Boop

    game = game or Boop()
    images = (game.board.cell(symmetry.transform_square(name)) for name in game.board.names)
    return kit.Symmetry(game, tuple(cell.index for cell in images))
