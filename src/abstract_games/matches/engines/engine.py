"""What all outside engines share: following the game, and checking their answers."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, Self

from abstract_games.core.agents import choices, positive
from abstract_games.core.clocks import TimeLeft
from abstract_games.core.errors import GameError
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches.engines.program import EngineError, Program, words_of

_MOST_STATES_TRIED = 20_000


class Resigned(EngineError):
    """In a match this is a loss like any other, and no forfeit."""


class Engine(ABC):
    """An agent that is another program. It starts at once, and runs until it is closed.

    :param command: the program and its arguments. A string is split into words at its spaces, and
        quotes keep words together. It is never given to a shell.
    :param seed: not used. It lets ``partial(UciEngine, "stockfish")`` be a factory for a match.
    :param seconds: its time for each move when there is no clock.
    :param options: settings to send it as it starts, by their names in its own manual.
    :param patience: how many seconds late an answer may be before the engine counts as hung. It
        gets six times as long to get ready. A clock or a time limit allows no lateness.
    :raises GameError: if there is no such program.
    :raises EngineError: if it does not answer in the protocol.
    :raises OSError: if it cannot be started.
    """

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str],
        seed: int | None = None,
        *,
        seconds: float = 1.0,
        options: Mapping[str, object] | None = None,
        patience: float = 20.0,
    ) -> None:
        self._seconds, self._patience = positive("seconds", seconds), positive("patience", patience)
        settings = {
            name: str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in (options or {}).items()
        }
        for name, value in settings.items():
            if not (name + value).isprintable():
                raise ValueError(f"the option {quoted(name)} must fit on one line")
        self._time: TimeLeft | None = None
        self._game: Game[Any] | None = None
        self._states: list[State[Any]] = []
        self._moves: list[Any] = []
        self._words = words_of(command)
        self._program = Program(self._words)
        try:
            self._greet(settings)
        except BaseException:
            self.close()
            raise

    def choose(self, game: Game[M], state: State[M]) -> M:
        """The engine's move. It is told the game so far, if this state follows its last move.

        :raises EngineError: if it fails or resigns. It is then of no more use.
        :raises GameError: if the game is over, or is one that the protocol cannot describe.
        """
        if game == self._game and (reply := _turn_between(self._states[-1], state)) is not None:
            return self.choose_after(game, self._states[0], [*self._moves, *reply])
        if first_turn := _turn_between(game.initial_state(), state):
            return self.choose_after(game, game.initial_state(), first_turn)
        return self.choose_after(game, state, ())

    def choose_after(self, game: Game[M], start: State[M], moves: Sequence[M]) -> M:
        """As :meth:`choose`, for the state that these moves lead to. It is told them all."""
        time, self._time = self._time, None
        known = len(self._moves)
        goes_on = game == self._game and start == self._states[0]
        if not goes_on or list(moves[:known]) != self._moves:
            self._check(game)
            goes_on, known = False, 0
        states = self._states[:] if goes_on else [start]
        for move in moves[known:]:
            states.append(states[-1].apply(move))
        choices(states[-1])

        self._game, self._states, self._moves = game, states, list(moves)
        with self._program.within(time.allowed if time else self._seconds + self._patience, "move"):
            if not goes_on:
                self._begin(game, start)
            text = self._think(game, known, time)
            try:
                move = game.parse_move(text)
                self._states.append(states[-1].apply(move))
            except GameError as error:
                raise EngineError(f"played the illegal move {quoted(text)}: {error}") from None
        self._moves.append(move)
        return move

    def set_time_left(self, time: TimeLeft) -> None:
        """Tell it the time that it has for its next move, and hold it to that."""
        self._time = time

    def close(self) -> None:
        """Ask it to quit, and after a second kill it, with any process that it has started."""
        self._program.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._words})"

    def _seconds_for_move(self, time: TimeLeft | None) -> float:
        """When there is no clock for the engine to budget by itself."""
        return min(self._seconds, time.budget()) if time else self._seconds

    @abstractmethod
    def _greet(self, options: Mapping[str, str]) -> None: ...

    @abstractmethod
    def _check(self, game: Game[M]) -> None:
        """Refuse a game that the protocol cannot describe."""

    @abstractmethod
    def _begin(self, game: Game[M], start: State[M]) -> None: ...

    @abstractmethod
    def _think(self, game: Game[M], known: int, time: TimeLeft | None) -> str:
        """The text of its move. It has seen the first ``known`` moves of the game already."""


def _turn_between(earlier: State[M], later: State[M]) -> list[M] | None:
    """The moves of the opponent's one turn that lead from one state to the other, if any do."""
    if earlier == later:
        return []
    waiting: deque[tuple[State[M], list[M]]] = deque([(earlier, [])])
    tried = 0
    while waiting and tried < _MOST_STATES_TRIED:
        state, moves = waiting.popleft()
        for move in state.legal_moves() if state.to_move is not later.to_move else ():
            if (after := state.apply(move)) == later:
                return [*moves, move]
            waiting.append((after, [*moves, move]))
            tried += 1
    return None
