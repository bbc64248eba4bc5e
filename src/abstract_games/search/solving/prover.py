"""Proving that a player can force an end of the game, over any game's states."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Generic, Protocol, TypeAlias

from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.search.lookahead import may_end_this_turn, turn_ends

NEVER = 1 << 20
"""The turns needed for a goal that the opponent can rule out, by forcing another end."""

Goal: TypeAlias = tuple[Player, bool]
"""A player who wants the game to end, and whether a draw will do as well as a win."""

_TurnEnd: TypeAlias = tuple[tuple[M, ...], State[M]]

_MOST_REMEMBERED = 500_000


class OutOfTime(Exception):
    pass


class Prover(Protocol[M]):
    @property
    def met_draw(self) -> bool:
        """Whether any line searched so far has ended in a draw."""
        ...

    def needed(self, goal: Goal, state: State[M], turns: int) -> int:
        """A bound on the whole turns that it takes to force the goal.

        If ``turns`` are enough, it is a number up to ``turns`` that is enough too. If not, it is a
        greater number, and no fewer will do.

        :raises OutOfTime: when the time is up.
        """
        ...


class PythonProver(Generic[M]):
    def __init__(self, game: Game[M], seconds: float) -> None:
        self.met_draw = False
        self._may_end = may_end_this_turn(game)
        self._bounds: dict[tuple[Goal, State[M]], tuple[int, int]] = {}
        self._merit: Counter[tuple[M, ...]] = Counter()  # how often a turn has decided a position
        self._deadline = time.perf_counter() + seconds

    def needed(self, goal: Goal, state: State[M], turns: int) -> int:
        player, draw_will_do = goal
        if (outcome := state.outcome) is not None:
            if outcome.winner is None:
                self.met_draw = True
                return 0 if draw_will_do else NEVER
            return 0 if outcome.winner is player else NEVER
        if turns == 0 or (turns == 1 and not self._may_end(state)):
            return turns + 1
        least, enough = self._bounds.get((goal, state), (1, NEVER))
        if not least <= turns < enough:
            return least if turns < least else enough

        attacking, bounds = state.to_move is player, []
        ends: Iterable[_TurnEnd[M]] = self._turn_ends(state)
        if turns > 1 and self._may_end(state):
            ends = sorted(ends, key=lambda end: (not end[1].outcome, -self._merit[end[0]]))
        for moves, after in ends:
            bounds.append(self.needed(goal, after, turns - 1))
            if (bounds[-1] < turns) == attacking:
                self._merit[moves] += turns * turns
                break
        # A turn that cannot be ended proves nothing.
        bound = min(NEVER, 1 + (min if attacking else max)(bounds, default=turns))
        if len(self._bounds) >= _MOST_REMEMBERED:
            self._bounds.clear()
            self._merit.clear()
        self._bounds[goal, state] = (least, bound) if bound <= turns else (bound, enough)
        return bound

    def _turn_ends(self, state: State[M]) -> Iterator[_TurnEnd[M]]:
        for end in turn_ends(state):
            if time.perf_counter() > self._deadline:
                raise OutOfTime
            yield end
