"""One agent in one game, with whatever it does wrong turned into a forfeit."""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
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
        with _blaming_the_agent():
            self._agent = self._factory(seed)

    def play(
        self, moves: Sequence[M], state: State[M], time: TimeLeft | None
    ) -> tuple[M, State[M]]:
        """The agent's move after these, which led to this state, and where it leads in turn."""
        agent = self._agent
        with _blaming_the_agent():
            if time and (set_time_left := getattr(agent, "set_time_left", None)):
                set_time_left(time)
            if isinstance(agent, Engine):
                move = agent.choose_after(self._game, self._start, moves)
            else:
                move = agent.choose(self._game, state)  # type: ignore[union-attr]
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


@contextmanager
def _blaming_the_agent() -> Iterator[None]:
    try:
        yield
    except Resigned:
        raise
    except EngineError as error:
        raise Forfeit(error.deed) from None
    except (Exception, SystemExit) as error:
        raise Forfeit(f"raised {quoted(error)}", traceback.format_exc()) from None
