"""A game against an opponent, as a Gymnasium environment for one learner.

It needs the extra ``gymnasium``; without it, importing this raises :class:`.MissingExtraError`.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Mapping
from typing import Generic, Literal, SupportsIndex

from abstract_games.core.agents import Agent
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.errors import GameError, IllegalMoveError
from abstract_games.core.extras import require_extra
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted

require_extra("gymnasium", "abstract_games.adapters.gymnasium")

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from abstract_games.adapters import rendering
from abstract_games.adapters.episode import Episode, Setting

__all__ = ["OpponentEnv", "env"]

_log = logging.getLogger(__name__)


class OpponentEnv(Env, Generic[M]):  # type: ignore[misc]
    """An environment in which the learner plays one side, and an agent the other.

    :param opponent_factory: called with a seed at each reset, for that game's opponent.
    :param player: the learner's side; with ``None`` it is drawn at each reset.
    :param max_moves: a game that is not over after this many moves, by both sides, is truncated
        as soon as it is the learner's turn.
    :param on_illegal: what an action outside the mask does. Gymnasium's own tools take any action
        of the space, so by default it loses the game, and says so in ``info`` and the log.
    :param render_mode: ``ansi`` returns the text board, and ``human`` prints it after each step.
    :raises MissingAbilityError: if the game has no action indices.
    :raises TypeError: if the factory cannot be called.
    :raises ValueError: if the limit is under 1, or another option has no such value.
    """

    metadata = {"render_modes": list(rendering.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game[M],
        opponent_factory: Callable[[int], Agent[M]],
        *,
        player: Player | None = Player.FIRST,
        max_moves: int = MAX_MOVES,
        on_illegal: Literal["lose", "raise"] = "lose",
        render_mode: str | None = None,
    ) -> None:
        self._setting = Setting(game, max_moves, "the Gymnasium adapter")
        if not callable(opponent_factory):
            raise TypeError(
                "opponent_factory makes an agent from a seed, as agents.RandomAgent does,"
                f" but {quoted(opponent_factory)} cannot be called"
            )
        if on_illegal not in ("lose", "raise"):
            raise GameError(f"on_illegal is lose or raise, not {quoted(on_illegal)}")
        self._opponent_factory, self._on_illegal = opponent_factory, on_illegal
        self._seats = (0, 1) if player is None else (PLAYERS.index(Player(player)),)
        self._playing: tuple[Episode[M], Agent[M], int] | None = None
        self._forfeited = self._has_warned = False

        encodable = self._setting.game
        self.render_mode = rendering.checked_mode(render_mode)
        self.action_space = spaces.Discrete(encodable.action_count)
        self.observation_space = spaces.Box(
            0, encodable.observation_max, encodable.observation_shape, np.int8
        )
        name = re.sub(r"\W", "_", f"{game.name}_{game.rules}", flags=re.ASCII)
        self.spec = EnvSpec(
            f"abstract_games/{name}-v{encodable.observation_version}",
            entry_point=type(self),
            kwargs={
                "game": game,
                "opponent_factory": opponent_factory,
                "player": player,
                "max_moves": max_moves,
                "on_illegal": on_illegal,
                "render_mode": render_mode,
            },
        )

    @property
    def position(self) -> State[M]:
        """The game's own state.

        :raises GameError: before the first reset.
        """
        return self._current()[0].state

    @property
    def player(self) -> Player:
        """The learner's side in this game.

        :raises GameError: before the first reset.
        """
        return PLAYERS[self._current()[2]]

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, object]]:
        """Start a game, and let the opponent move until it is the learner's turn.

        :param seed: decides the opponents' seeds, and the sides that are drawn, from now on.
        :param options: ``position``, a state or its text, is where to start. Others are ignored.
        :raises GameError: if that is no position of the game, or the learner gets no move.
        """
        super().reset(seed=seed)
        start = self._setting.start((options or {}).get("position"))
        seat = int(self.np_random.choice(self._seats))
        opponent = self._opponent_factory(int(self.np_random.integers(1 << 48)))
        episode = _answered(start, opponent, seat)
        if episode.ended:
            raise GameError(f"the game ends before {PLAYERS[seat]}, the learner, has a move")
        self._playing, self._forfeited = (episode, opponent, seat), False
        return self._report()

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, object]]:
        """Play the learner's action and then, if the turn passes, the opponent's whole turn.

        :raises IllegalMoveError: if the action is no index, if it is illegal and ``on_illegal`` is
            ``raise``, or if the opponent's move is illegal. The position stays as it was.
        :raises GameError: if there is no game in progress.
        """
        episode, opponent, seat = self._current()
        if episode.ended or self._forfeited:
            raise GameError("the game has ended: call reset()")
        index, _ = episode.move_of(action)
        try:
            episode = episode.after(index)
        except IllegalMoveError as error:
            if self._on_illegal == "raise":
                raise
            return self._forfeit(index, error)
        episode = _answered(episode, opponent, seat)
        self._playing = episode, opponent, seat
        observation, info = self._report()
        is_over = episode.state.outcome is not None
        return observation, episode.returns()[seat], is_over, episode.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal. sb3-contrib's ``MaskablePPO`` calls this.

        :raises GameError: before the first reset.
        """
        episode, _, seat = self._current()
        return np.logical_and(episode.mask(seat), not self._forfeited)

    def render(self) -> str | None:
        """The text board for ``ansi``; for ``human`` it is printed."""
        return rendering.render(self._current()[0], self.render_mode)

    def _current(self) -> tuple[Episode[M], Agent[M], int]:
        if self._playing is None:
            raise GameError("no game has started: call reset()")
        return self._playing

    def _report(self) -> tuple[NDArray[np.int8], dict[str, object]]:
        episode, _, seat = self._current()
        if self.render_mode == "human":
            self.render()
        return episode.observation(seat), {"action_mask": self.action_masks().view(np.int8)}

    def _forfeit(
        self, action: int, error: IllegalMoveError
    ) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, object]]:
        if not self._has_warned:
            _log.warning(
                "action %d is illegal (%s), and so loses the game. Choose by env.action_masks()."
                " This environment will not warn again.",
                action,
                error,
            )
        self._forfeited = self._has_warned = True
        observation, info = self._report()
        return observation, -1.0, True, False, info | {"illegal": error.code}


env = OpponentEnv


def _answered(episode: Episode[M], opponent: Agent[M], learners_seat: int) -> Episode[M]:
    """It goes past the move limit, so that the learner's last observation has moves to choose."""
    most = episode.setting.max_moves + MAX_MOVES  # a turn may go on for ever
    while not episode.state.outcome and episode.mover != learners_seat and episode.length < most:
        game, state = episode.game, episode.state
        if (move := opponent.choose(game, state)) not in state.legal_moves():
            problem = f"the opponent chose {quoted(move)}, which is not a legal move"
            raise IllegalMoveError(state, move, "illegal-opponent", problem)
        episode = episode.played(game.action_index(move), move)
    return episode
