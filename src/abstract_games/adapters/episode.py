"""A game in progress as both adapters see it: action indices, returns and a move limit."""

from __future__ import annotations

from typing import Generic, Self, SupportsIndex, cast

import attrs
import numpy as np
from numpy.typing import NDArray

from abstract_games.core.abilities import Encodable, require_ability
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.player import PLAYERS
from abstract_games.core.protocols import Game, M, State


@attrs.frozen
class Episode(Generic[M]):
    game: Encodable[M]
    max_moves: int
    state: State[M]
    length: int = 0

    @classmethod
    def first(cls, game: Game[M], max_moves: int, tool: str) -> Episode[M]:
        require_ability(game, Encodable, tool)
        limit = whole_number("max_moves", max_moves, 1, (1 << 31) - 1)
        return cls(cast("Encodable[M]", game), limit, game.initial_state())

    @property
    def mover(self) -> int:
        return PLAYERS.index(self.state.to_move)

    @property
    def truncated(self) -> bool:
        return self.length >= self.max_moves and self.state.outcome is None

    @property
    def ended(self) -> bool:
        return self.length >= self.max_moves or self.state.outcome is not None

    def returns(self) -> list[float]:
        winner = self.state.outcome and self.state.outcome.winner
        return [0.0 if winner is None else 1.0 if player is winner else -1.0 for player in PLAYERS]

    def legal_actions(self) -> list[int]:
        return [] if self.ended else sorted(map(self.game.action_index, self.state.legal_moves()))

    def observation(self) -> NDArray[np.int8]:
        return np.array(self.game.observe(self.state), np.int8).reshape(self.game.observation_shape)

    def after(self, action: SupportsIndex) -> Episode[M]:
        try:
            move = self.game.move_at(
                whole_number("the action", action, most=self.game.action_count - 1)
            )
        except (TypeError, ValueError) as error:
            raise IllegalMoveError(self.state, action, "not-a-move", str(error)) from None
        if self.truncated:
            raise IllegalMoveError(self.state, move, "game-over", "the move limit has been reached")
        return Episode(self.game, self.max_moves, self.state.apply(move), self.length + 1)

    def __deepcopy__(self, _memo: object) -> Self:
        return self  # nothing in it can change, and searches copy at every node
