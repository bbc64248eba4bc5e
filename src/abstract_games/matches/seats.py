"""One agent in one game, with whatever it does wrong turned into a forfeit."""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Callable, Sequence
from typing import Generic

from abstract_games.core.agents import Agent
from abstract_games.core.clocks import TimeLeft
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches.engines import Engine, EngineError, Resigned


class Forfeit(Exception):
    """What an agent did. It has a traceback if that was a bug in Python code."""

    def __init__(self, deed: str, trace: str | None = None) -> None:
        super().__init__(deed, trace)
        self.deed, self.trace = deed, trace


class Seat(Generic[M]):
    """The agent runs in this thread."""

    def __init__(self, factory: Callable[[int], Agent[M]], game: Game[M]) -> None:
        self._factory, self._game = factory, game
        self._agent: Agent[M] | None = None

    def begin(self, seed: int, start: State[M]) -> None:
        """Make the agent for a game."""
        self._start = start
        try:
            self._agent = self._factory(seed)
        except (Exception, SystemExit) as error:
            raise _blame_for(error) from None
        self._engine = self._agent if isinstance(self._agent, Engine) else None

    def play(
        self, moves: Sequence[M], state: State[M], time: TimeLeft | None
    ) -> tuple[M, State[M]]:
        """The agent's move after these, which led to this state, and where it leads in turn."""
        agent = self._agent
        try:
            if time and (set_time_left := getattr(agent, "set_time_left", None)):
                set_time_left(time)
            if self._engine:
                move = self._engine.choose_after(self._game, self._start, moves)
            else:
                move = agent.choose(self._game, state)  # type: ignore[union-attr]
        except Resigned:
            raise
        except (Exception, SystemExit) as error:
            raise _blame_for(error) from None
        try:
            return move, state.apply(move)
        except Exception as error:
            if any(type(each) is type(move) and each == move for each in state.legal_moves()):
                raise  # the game is at fault
            raise Forfeit(f"played {quoted(move)}: {error}", traceback.format_exc()) from None

    def end(self) -> None:
        """Close the agent. The game is over, so a failure now changes no result."""
        agent, self._agent = self._agent, None
        try:
            if callable(close := getattr(agent, "close", None)):
                close()
        except Exception as error:
            message = f"closing {type(agent).__name__} raised {quoted(error)}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)


def _blame_for(error: BaseException) -> Forfeit:
    if isinstance(error, EngineError):
        return Forfeit(error.deed)
    return Forfeit(f"raised {quoted(error)}", "".join(traceback.format_exception(error)))
