"""Opponents for people, by level."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, final

from abstract_games.core.agents import choices, generator
from abstract_games.core.arguments import whole_number
from abstract_games.core.clocks import TimeLeft
from abstract_games.core.play import start_of
from abstract_games.core.protocols import Game, M, State
from abstract_games.search.tree.mcts import Mcts


class _Skill(NamedTuple):
    iterations: int
    moves_noticed: float
    """How many of the legal moves it weighs up, on average, if that is more than its share."""
    share_noticed: float
    sees_win: float
    """The chance of noticing a proven win, over and above that of noticing any move."""


# Chosen by matches: see benchmarks/levels.py.
_SKILLS = {
    1: _Skill(1, 1.05, 0.0, 0.03),
    2: _Skill(1, 1.9, 0.0, 0.9),
    3: _Skill(5, 3.8, 0.0, 1.0),
    4: _Skill(15, 5.5, 0.2, 1.0),
    5: _Skill(40, 6.5, 0.65, 1.0),
    6: _Skill(120, 0.0, 1.0, 1.0),
    7: _Skill(2000, 0.0, 1.0, 1.0),
    8: _Skill(40_000, 0.0, 1.0, 1.0),
}
_MOST_SECONDS = 3.0
_MOST_UNCOMPILED = 5  # iterations; a beginner should not wait for the compiler

LEVELS: tuple[int, ...] = tuple(_SKILLS)
"""The numbers that :class:`Level` takes, from the weakest to the strongest."""


@final
class Level:
    """An opponent for a person, in any game. It thinks for at most about 3 seconds a move.

    The low levels err as people do: they overlook moves, and do not look far ahead.

    >>> game = ag.load("boop")
    >>> print(Level(3, seed=0).choose(game, game.parse_state("6/6/6/6/6/CC4 5,1 8,0 1 place")))
    Cc1

    :param n: one of :data:`LEVELS`.
    :param seed: the same seed gives the same choices, unless the time runs out.
    :raises TypeError: if either is no whole number.
    :raises ValueError: if there is no such level.
    """

    def __init__(self, n: int, seed: int | None = None) -> None:
        self._number = whole_number("the level", n, LEVELS[0], LEVELS[-1])
        self._skill = _SKILLS[self._number]
        self._rng = generator(seed)
        self._search = Mcts(
            self._rng.getrandbits(48),
            iterations=self._skill.iterations,
            max_seconds=_MOST_SECONDS,
            backend="python" if self._skill.iterations <= _MOST_UNCOMPILED else "auto",
        )

    @property
    def number(self) -> int:
        """Which level this is."""
        return self._number

    def set_time_left(self, time: TimeLeft, /) -> None:
        """Keep the next search within a share of this time."""
        self._search.set_time_left(time)

    def choose(
        self, game: Game[M], state: State[M], *, history: Iterable[State[M]] | None = None
    ) -> M:
        """The best of the moves that it notices. The only legal move is played at once.

        :param history: as for :meth:`Mcts.analyse`.
        :raises GameError: if the game is over.
        :raises InvalidStateError: if the state is of another game or rule set.
        """
        moves, skill, rng = choices(state), self._skill, self._rng
        if len(moves) == 1 or skill.share_noticed == 1:
            return self._search.choose(game, state, history=history)
        count = int(max(skill.moves_noticed, skill.share_noticed * len(moves)) + rng.random())
        noticed = set(rng.sample(moves, min(count, len(moves))))
        sees_win = rng.random() < skill.sees_win
        if len(noticed) == 1 and not sees_win:
            start_of(game, state)
            return noticed.pop()
        return self._search._choose_among(game, state, history, noticed, or_win=sees_win)

    def __repr__(self) -> str:
        return f"Level({self._number})"
