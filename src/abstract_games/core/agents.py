"""What an agent is, and the simplest one."""

from __future__ import annotations

import math
import random
from numbers import Real
from typing import Any, Protocol, TypeVar, final, runtime_checkable

from abstract_games.core.errors import GameError
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import derived_seed, seed_or_entropy
from abstract_games.core.wording import quoted

T = TypeVar("T")
M_co = TypeVar("M_co", covariant=True)


@runtime_checkable
class Agent(Protocol[M_co]):
    """Anything that picks moves of type ``M``. The built-in agents do so for every game.

    An agent for one game may name that game's own classes, as in
    ``def choose(self, game: Boop, state: BoopState) -> BoopMove``.
    """

    # Python's types cannot say "the game whose moves are M", so the move alone ties it to a game.
    def choose(self, game: Any, state: Any, /) -> M_co:
        """A legal move for whoever is to move in the state.

        :raises GameError: if the game is over.
        """
        ...


@final
class RandomAgent:
    """Plays each legal move with equal chance.

    :param seed: the same seed gives the same sequence of choices.
    :raises TypeError: if the seed is no whole number.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = generator(seed)

    def choose(self, game: Game[T], state: State[T]) -> T:
        """A random legal move.

        :raises GameError: if the game is over.
        """
        return self._rng.choice(choices(state))

    def __repr__(self) -> str:
        return "RandomAgent()"


def generator(seed: int | None) -> random.Random:
    return random.Random(derived_seed(seed_or_entropy(seed), "agent"))


def choices(state: State[M]) -> tuple[M, ...]:
    """The legal moves, of which there must be one."""
    if moves := state.legal_moves():
        return moves
    raise GameError(f"there is no move to choose, as the game is over: {state.outcome}")


def positive(name: str, value: float) -> float:
    """The argument, once it is known to be a finite number above 0."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {quoted(value)}")
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be more than 0 and finite, not {value}")
    return float(value)
