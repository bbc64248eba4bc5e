"""A game as an OpenSpiel game, for that library's Python algorithms.

It needs the extra ``openspiel``; without it, importing this raises :class:`.MissingExtraError`.
"""

from __future__ import annotations

import re
import threading
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.errors import GameError
from abstract_games.core.extras import require_extra
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import counted, quoted

require_extra("openspiel", "abstract_games.adapters.openspiel")

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from abstract_games.adapters.episode import Setting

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
    setting = Setting(game, max_moves, _TOOL)
    with _lock:
        if game not in _classes:
            _classes[game] = _register(game)
    loaded = _classes[game]({"max_moves": setting.max_moves})
    loaded._setting = setting  # the registered game is equal, but only one may be accelerated
    return loaded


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
        provides_information_state_tensor=True,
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
    """What :func:`load` returns. It pickles."""

    _game: Game[M]
    _type: ClassVar[object]

    def __init__(self, params: Mapping[str, int] | None = None) -> None:
        limit = (params or {}).get("max_moves", MAX_MOVES)
        self._setting = Setting(self._game, limit, _TOOL)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._setting.game.action_count,
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=limit,
        )
        super().__init__(self._type, info, {"max_moves": limit})

    def new_initial_state(self, position: str | State[M] | None = None) -> SpielState[M]:
        """The state before the first move: the game's initial one, or this state or its text.

        :raises GameError: if that is no position of the game.
        """
        state = SpielState(self)
        if position is not None:
            state._episode = self._setting.start(position)
        return state

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> object:
        """OpenSpiel's source of observations: the position, from the side of the player who asks.

        A game that is not :class:`~abstract_games.Observable` shows the mover's side to both.

        :raises GameError: for any parameters, as there are none.
        """
        kind: Any = iig_obs_type
        if isinstance(kind, Mapping):  # OpenSpiel's C++ leaves the type out if it has none
            kind, params = None, kind
        if params:
            raise GameError(f"the observer takes no parameters, but was given {quoted(params)}")
        if kind is not None and not kind.public_info:
            return IIGObserverForPublicInfoGame(kind, None)
        shape = self._setting.game.observation_shape
        return _Observer(shape, recalls=kind is not None and kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        return load, (self._game, self._setting.max_moves)


class SpielState(pyspiel.State, Generic[M]):  # type: ignore[misc]
    """A state of a :class:`SpielGame`. An illegal action raises :class:`.IllegalMoveError`."""

    def __init__(self, game: SpielGame[M]) -> None:
        super().__init__(game)
        self._episode = game._setting.start()  # in __dict__, which is all that a clone copies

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

    def undo_action(self, player: int, action: int) -> None:
        """Take back the last move.

        :raises GameError: unless it was this player's, and this action.
        """
        if self._episode.before is None:
            raise GameError("there is no move to undo")
        earlier, last = self._episode.before
        if (player, action) != (earlier.mover, last):
            raise GameError(
                f"the last move was action {last} by player {earlier.mover},"
                f" not {quoted(action)} by {quoted(player)}"
            )
        self._episode = earlier

    # OpenSpiel keeps a history in C++, but lets no Python game shorten it, or give it a start.

    def history(self) -> list[int]:
        """The actions that were played, and not undone."""
        return self._episode.history()[1]

    def history_str(self) -> str:
        """Those actions as text."""
        return ", ".join(map(str, self.history()))

    def full_history(self) -> list[object]:
        """Those actions, each with its player."""
        return list(
            pyspiel.State.full_history(_replayed(self.get_game(), *self._episode.history()))
        )

    def move_number(self) -> int:
        """How many they are."""
        return self._episode.length

    def is_initial_state(self) -> bool:
        """Whether there are none."""
        return not self._episode.length

    def is_initial_non_chance_state(self) -> bool:
        """The same, as no game has chance."""
        return self.is_initial_state()

    def starting_state(self) -> SpielState[M]:
        """The state before them."""
        return _replayed(self.get_game(), self._episode.history()[0], ())

    def starting_state_str(self) -> str:
        """Its position, or nothing if it is the game's initial one."""
        game, start = self._episode.game, self._episode.history()[0]
        return "" if start == game.initial_state() else game.format_state(start)

    def _legal_actions(self, _player: int) -> list[int]:
        return self._episode.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._episode = self._episode.after(action)

    def _action_to_string(self, _player: int, action: int) -> str:
        return self._episode.game.format_move(self._episode.move_of(action)[1])

    def __str__(self) -> str:
        text = self._episode.game.format_state(self.position)
        if self.truncated:
            return f"{text} (truncated after {counted(self._episode.length, 'move')})"
        return text

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), *self._episode.history())


def _replayed(game: SpielGame[M], start: State[M], actions: Sequence[int]) -> SpielState[M]:
    state = game.new_initial_state(start)
    for action in actions:
        state.apply_action(action)
    return state


class _Observer:
    """The position is all that bears on play, so recalling the past adds to the text alone."""

    def __init__(self, shape: tuple[int, ...], recalls: bool) -> None:
        self.dict = {"observation": np.zeros(shape, np.float32)}
        self.tensor = self.dict["observation"].reshape(-1)
        self._recalls = recalls

    def set_from(self, state: SpielState[M], player: int) -> None:
        self.dict["observation"][...] = state._episode.observation(_seat(player))

    def string_from(self, state: SpielState[M], player: int) -> str:
        _seat(player)
        if not self._recalls:
            return str(state)
        start = state.starting_state_str()
        return f"{start}: {state.history_str()}" if start else state.history_str()


def _seat(player: int) -> int:
    if player not in (0, 1):
        raise GameError(f"the players who can observe are 0 and 1, not {quoted(player)}")
    return player
