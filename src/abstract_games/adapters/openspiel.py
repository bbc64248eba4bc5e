"""A game as an OpenSpiel game, for that library's Python algorithms.

It needs the extra ``openspiel``; without it, importing this raises :class:`.MissingExtraError`.
"""

from __future__ import annotations

import re
import threading
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.extras import require_extra
from abstract_games.core.protocols import Game, M, State

require_extra("openspiel", "abstract_games.adapters.openspiel")

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from abstract_games.adapters.episode import Episode

__all__ = ["SpielGame", "SpielState", "load"]

_TOOL = "the OpenSpiel adapter"
_classes: dict[Game[Any], type[SpielGame[Any]]] = {}
_lock = threading.Lock()


def load(game: Game[M], max_moves: int = MAX_MOVES) -> SpielGame[M]:
    """The game for OpenSpiel, registered there by a name like ``abstract_games_boop_standard``.

    :param max_moves: a game that is not over after this many moves is terminal, with returns of 0,
        and its state is :attr:`~SpielState.truncated`.
    :raises MissingAbilityError: if the game has no action indices.
    :raises ValueError: if the limit is under 1.
    """
    limit = Episode.first(game, max_moves, _TOOL).max_moves
    with _lock:
        if game not in _classes:
            _classes[game] = _register(game)
    return _classes[game]({"max_moves": limit})


def _register(game: Game[M]) -> type[SpielGame[M]]:
    name = re.sub(r"\W", "_", f"abstract_games_{game.name}_{game.rules}", flags=re.ASCII)
    while name in pyspiel.registered_names():  # by an unequal game of the same name
        name += "_"
    kind = pyspiel.GameType
    game_type = kind(
        short_name=name,
        long_name=f"{game.name} ({game.rules})",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"max_moves": MAX_MOVES},
    )
    # A class, since OpenSpiel frees its factories after Python has stopped, which a function does
    # not survive.
    registered = type(name, (SpielGame,), {"_game": game, "_type": game_type})
    pyspiel.register_game(game_type, registered)
    return registered


class SpielGame(pyspiel.Game, Generic[M]):  # type: ignore[misc]
    """What :func:`load` returns. It pickles, and its own methods raise nothing."""

    _game: Game[M]
    _type: ClassVar[object]

    def __init__(self, params: Mapping[str, int] | None = None) -> None:
        limit = (params or {}).get("max_moves", MAX_MOVES)
        self._first = Episode.first(self._game, limit, _TOOL)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._first.game.action_count,
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=limit,
        )
        super().__init__(self._type, info, {"max_moves": limit})

    def new_initial_state(self) -> SpielState[M]:
        """The state before the first move."""
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> object:
        """OpenSpiel's source of observations: the position, from the mover's side."""
        kind: Any = iig_obs_type
        if kind is None or (kind.public_info and not kind.perfect_recall):
            return _Observer(self._first.game.observation_shape)
        return IIGObserverForPublicInfoGame(kind, params)

    def __reduce__(self) -> tuple[object, ...]:
        return load, (self._game, self._first.max_moves)


class SpielState(pyspiel.State, Generic[M]):  # type: ignore[misc]
    """A state of a :class:`SpielGame`. An illegal action raises :class:`.IllegalMoveError`."""

    def __init__(self, game: SpielGame[M]) -> None:
        super().__init__(game)
        self._episode = game._first  # in __dict__, which is all that OpenSpiel's clone copies

    @property
    def position(self) -> State[M]:
        """The game's own state."""
        return self._episode.state

    @property
    def truncated(self) -> bool:
        """Whether it is terminal only because the move limit was reached."""
        return self._episode.truncated

    def current_player(self) -> int:
        """0 or 1, or OpenSpiel's number for a terminal state."""
        return int(pyspiel.PlayerId.TERMINAL) if self._episode.ended else self._episode.mover

    def is_terminal(self) -> bool:
        """Whether the game is over or truncated."""
        return self._episode.ended

    def returns(self) -> list[float]:
        """1 for the winner and -1 for the loser; otherwise 0 for both."""
        return self._episode.returns()

    def _legal_actions(self, _player: int) -> list[int]:
        return self._episode.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._episode = self._episode.after(action)

    def _action_to_string(self, _player: int, action: int) -> str:
        return self._episode.game.format_move(self._episode.game.move_at(action))

    def __str__(self) -> str:
        return self._episode.game.format_state(self.position)

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self._episode.game, self._episode.max_moves, self.history())


def _replayed(game: Game[M], max_moves: int, history: Sequence[int]) -> SpielState[M]:
    state = load(game, max_moves).new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.dict = {"observation": np.zeros(shape, np.float32)}
        self.tensor = self.dict["observation"].reshape(-1)

    def set_from(self, state: SpielState[M], player: int) -> None:
        self.dict["observation"][...] = state._episode.observation()

    def string_from(self, state: SpielState[M], player: int) -> str:
        return str(state)
