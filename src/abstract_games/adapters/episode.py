"""A game in progress as the adapters see it: action indices, returns and a move limit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from typing import Generic, Self, SupportsIndex, cast

import attrs
import numpy as np
from numpy.typing import NDArray

from abstract_games.accelerating import Accelerator
from abstract_games.core.abilities import Encodable, Observable, lacking, require_ability
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.play import start_of
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.protocols import Game, M, State


class Setting(Generic[M]):
    """What all the episodes of one environment share."""

    def __init__(self, game: Game[M], max_moves: int, tool: str) -> None:
        require_ability(game, Encodable, tool)
        self.accelerator = Accelerator(cast("Encodable[M]", game), tool)
        self.game = self.accelerator.game()
        self.max_moves = whole_number("max_moves", max_moves, 1, (1 << 31) - 1)
        self._tool, self._has_sides = tool, not lacking(game, Observable)
        self._first = Episode(self, game.initial_state())

    def start(self, position: object = None) -> Episode[M]:
        """An episode from a state or its text, or from the initial state for ``None``."""
        if (game := self.accelerator.game()) is not self.game:
            self.game, self._first = game, Episode(self, game.initial_state())
        if position is None:
            return self._first  # kept, because OpenSpiel asks for it with each copy of a state
        if isinstance(position, str):
            return Episode(self, game.parse_state(position))
        state = start_of(game, cast("State[M]", position))
        anew = game.parse_state(game.format_state(state))  # so that it gets the compiled rules
        return Episode(self, anew if anew == state else state)  # but its text has no past

    def observe(self, state: State[M], player: Player) -> Sequence[int]:
        """From that player's side if the game can show it, and otherwise from the mover's."""
        if self._has_sides and player is not state.to_move:
            return cast("Observable[M]", self.game).observe_as(state, player)
        return self.game.observe(state)

    def __deepcopy__(self, _memo: object) -> Self:
        return self  # copies of an environment share the count of moves, and the compiled rules

    def __reduce__(self) -> tuple[object, ...]:
        return Setting, (self.game, self.max_moves, self._tool)


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Episode(Generic[M]):
    setting: Setting[M]
    state: State[M]
    length: int = 0
    before: tuple[Episode[M], int] | None = None
    """The episode one move ago, and that move's action."""

    @property
    def game(self) -> Encodable[M]:
        return self.setting.game

    @property
    def mover(self) -> int:
        return PLAYERS.index(self.state.to_move)

    @property
    def truncated(self) -> bool:
        return self.length >= self.setting.max_moves and self.state.outcome is None

    @property
    def ended(self) -> bool:
        return self.length >= self.setting.max_moves or self.state.outcome is not None

    def returns(self) -> list[float]:
        winner = self.state.outcome and self.state.outcome.winner
        return [0.0 if winner is None else 1.0 if player is winner else -1.0 for player in PLAYERS]

    def legal_actions(self) -> list[int]:
        return [] if self.ended else list(compress(count(), self.game.legal_mask(self.state)))

    def mask(self, seat: int) -> NDArray[np.int8]:
        """A truncated game is not over, and a learner values it by the moves that remain."""
        if seat != self.mover:
            return np.zeros(self.game.action_count, np.int8)
        return np.array(self.game.legal_mask(self.state), np.bool_).view(np.int8)

    def observation(self, seat: int) -> NDArray[np.int8]:
        seen = self.setting.observe(self.state, PLAYERS[seat])
        return np.array(seen, np.int8).reshape(self.game.observation_shape)

    def move_of(self, action: SupportsIndex) -> tuple[int, M]:
        """The action as an ``int``, and its move."""
        try:
            index = whole_number("the action", action, most=self.game.action_count - 1)
        except (TypeError, ValueError) as error:
            raise IllegalMoveError(self.state, action, "not-a-move", str(error)) from None
        return index, self.game.move_at(index)

    def after(self, action: SupportsIndex) -> Episode[M]:
        index, move = self.move_of(action)
        if self.truncated:
            raise IllegalMoveError(self.state, move, "game-over", "the move limit has been reached")
        return self.played(index, move)

    def played(self, action: int, move: M) -> Episode[M]:
        """As :meth:`after`, whatever the move limit."""
        self.setting.accelerator.moves += 1
        return Episode(self.setting, self.state.apply(move), self.length + 1, (self, action))

    def history(self) -> tuple[State[M], list[int]]:
        """Where it started, and the actions since."""
        episode, actions = self, []
        while episode.before:
            episode, action = episode.before
            actions.append(action)
        return episode.state, actions[::-1]

    def __deepcopy__(self, _memo: object) -> Self:
        return self  # nothing in it can change, and searches copy at every node

    def __reduce__(self) -> tuple[Callable[..., Episode[M]], tuple[object, ...]]:
        return _replayed, (self.setting, *self.history())  # the chain is too deep for pickle


def _replayed(setting: Setting[M], start: State[M], actions: Iterable[int]) -> Episode[M]:
    episode = Episode(setting, start)
    for action in actions:
        episode = episode.played(*episode.move_of(action))
    return episode
