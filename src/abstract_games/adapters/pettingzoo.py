"""A game as a PettingZoo AEC environment.

It needs the extra ``pettingzoo``; without it, importing this raises :class:`.MissingExtraError`.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Generic, SupportsIndex

from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.errors import GameError
from abstract_games.core.extras import require_extra
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed, quoted

require_extra("pettingzoo", "abstract_games.adapters.pettingzoo")

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from abstract_games.adapters import rendering
from abstract_games.adapters.episode import Episode, Setting

__all__ = ["GameEnv", "env"]

_AGENTS = ("player_0", "player_1")


class GameEnv(AECEnv, Generic[M]):  # type: ignore[misc]
    """An environment for a game, ready to play. Its agents are ``player_0`` and ``player_1``.

    It copies and pickles with its position.

    :param max_moves: a game that is not over after this many moves is truncated.
    :param render_mode: ``ansi`` returns the text board, and ``human`` prints it after each step.
    :raises MissingAbilityError: if the game has no action indices.
    :raises ValueError: if the limit is under 1, or there is no such render mode.
    """

    def __init__(
        self, game: Game[M], max_moves: int = MAX_MOVES, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._setting = Setting(game, max_moves, "the PettingZoo adapter")
        encodable = self._setting.game
        self.render_mode = rendering.checked_mode(render_mode)
        self.metadata = {
            "name": f"{game.name}_{game.rules}_v{encodable.observation_version}",
            "render_modes": list(rendering.RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(encodable.action_count) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(
                    0, encodable.observation_max, encodable.observation_shape, np.int8
                ),
                action_mask=spaces.Box(0, 1, (encodable.action_count,), np.int8),
            )
            for agent in _AGENTS
        }
        self.reset()

    @property
    def position(self) -> State[M]:
        """The game's own state."""
        return self._episode.state

    def observation_space(self, agent: str) -> spaces.Dict:
        """The ``observation`` and the ``action_mask``, both ``int8``.

        :raises KeyError: if there is no such agent.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        """The game's action indices.

        :raises KeyError: if there is no such agent.
        """
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start a game. No game has chance, so the seed is unused.

        :param options: ``position``, a state or its text, is where to start. Others are ignored.
        :raises GameError: if that is no position of the game.
        """
        start = self._setting.start((options or {}).get("position"))
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in _AGENTS}
        self._skip_agent_selection = None
        self._enter(start)

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The position from this agent's side. Only the mover's mask has any ones.

        A game that is not :class:`~abstract_games.Observable` shows the mover's side to both.

        :raises ValueError: if there is no such agent.
        """
        if agent not in _AGENTS:
            raise GameError(f"the agents are {listed(_AGENTS)}, not {quoted(agent)}")
        episode, seat = self._episode, _AGENTS.index(agent)
        return {"observation": episode.observation(seat), "action_mask": episode.mask(seat)}

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action, or take ``None`` from an agent whose game has ended.

        :raises IllegalMoveError: if the action is illegal or no index. Nothing changes then.
        :raises ValueError: if the game has ended, for an action that is not ``None``.
        """
        if not self.agents:
            raise GameError("the game has ended and its agents are gone: call reset()")
        if self._episode.ended:
            self._was_dead_step(action)
        else:
            self._enter(self._episode.after(action))  # type: ignore[arg-type]
            if self.render_mode == "human":
                self.render()

    def render(self) -> str | None:
        """The text board for ``ansi``; for ``human`` it is printed."""
        return rendering.render(self._episode, self.render_mode)

    def close(self) -> None:
        """Does nothing, as nothing is held open."""

    def _enter(self, episode: Episode[M]) -> None:
        self._episode = episode
        self.agent_selection = _AGENTS[episode.mover]
        self.terminations = dict.fromkeys(_AGENTS, episode.state.outcome is not None)
        self.truncations = dict.fromkeys(_AGENTS, episode.truncated)
        self.rewards = dict(zip(_AGENTS, episode.returns(), strict=True))
        self._accumulate_rewards()


env = GameEnv
