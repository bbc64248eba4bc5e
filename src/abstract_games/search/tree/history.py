"""What an agent can tell of the game so far, from the positions that it is asked about."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Generic

from abstract_games.core.protocols import M, State
from abstract_games.search.lookahead import turn_ends

REMEMBERED = 100
"""How many of a game's latest positions count."""

_WIDEST_TURN = 20_000


class Memory(Generic[M]):
    """An agent is told neither when a game starts nor what its opponent played.

    So it notes each question and the state after its answer. Only when a question comes again does
    it take the trouble to check that they were all one game.
    """

    def __init__(self) -> None:
        self._notes: tuple[tuple[State[M], State[M]], ...] = ()

    def note(self, state: State[M], after: State[M]) -> None:
        self._notes = (*self._without(state)[-REMEMBERED:], (state, after))

    def history(self, state: State[M]) -> list[State[M]]:
        """The states that led to this one, oldest first; or none, if there is no repeat."""
        notes = self._without(state)
        history: list[State[M]] = []
        if repeats([asked for asked, _ in notes], state):
            for number in reversed(range(len(notes))):
                passed = _passed(*notes[number], history[0] if history else state)
                if not passed:
                    self._notes = notes[number + 1 :]
                    break
                history[:0] = passed
        return history

    def _without(self, state: State[M]) -> tuple[tuple[State[M], State[M]], ...]:
        """To be asked twice running is no repeat, unless play can have come back so soon."""
        notes = self._notes
        asked_again = notes and notes[-1][0] == state and not _passed(*notes[-1], state)
        return notes[:-1] if asked_again else notes


def repeats(history: Sequence[State[M]], state: State[M]) -> int:
    """How many times the game has come back to a position."""
    return len(history) + 1 - len({*history, state})


def repetition_score(count: int) -> float:
    """What one more repetition is worth to the mover, after so many.

    At first it is a draw. It then falls, so that of two players who both like it, the one who
    risks less gives way. It stays above a proven loss.
    """
    return 0.5 * 0.965 ** max(count - 1, 0)


def _between(asked: State[Any], answered: State[Any], later: State[Any]) -> tuple[State[Any], ...]:
    """Which of two states play went through to reach a third; none if it cannot have."""
    if later == answered:
        return (asked,)
    if _is_next(answered, later):
        return asked, answered
    return (asked,) if asked != later and _is_next(asked, later) else ()


_passed: Callable[..., tuple[State[Any], ...]] = lru_cache(maxsize=4 * REMEMBERED)(_between)


def _is_next(state: State[M], later: State[M]) -> bool:
    """Whether one move or one whole turn leads there."""
    return later in map(state.apply, state.legal_moves()) or any(
        later == after for _, after in islice(turn_ends(state), _WIDEST_TURN)
    )
