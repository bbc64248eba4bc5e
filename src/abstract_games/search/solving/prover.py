"""Proving that a player can force an end of the game, over any game's states."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, Protocol, TypeAlias

import attrs

from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.search.lookahead import may_end_this_turn, turn_ends

MOST_TURNS = 500
NEVER = 1 << 20
"""The turns needed for a goal that the opponent can rule out, by forcing another end."""

Goal: TypeAlias = tuple[Player, bool]
"""A player who wants the game to end, and whether a draw will do as well as a win."""

_TurnEnd: TypeAlias = tuple[tuple[M, ...], State[M]]

_MOST_REMEMBERED = 500_000


class OutOfTime(Exception):
    pass


@attrs.define
class Allowance:
    """What a prover may still spend. A step is about the work of making one move."""

    deadline: float = math.inf
    steps: float = math.inf
    stop: Callable[[], bool] = bool

    def spend(self, steps: int) -> None:
        """:raises OutOfTime: if there was nothing left."""
        if self.steps <= 0 or time.perf_counter() > self.deadline or self.stop():
            raise OutOfTime
        self.steps -= steps


class Prover(Protocol[M]):
    allowance: Allowance

    @property
    def met_draw(self) -> bool:
        """Whether any line searched so far has ended in a draw."""
        ...

    def needed(self, goal: Goal, state: State[M], turns: int) -> int:
        """A bound on the whole turns that it takes to force the goal.

        If ``turns`` are enough, it is a number up to ``turns`` that is enough too. If not, it is a
        greater number, and no fewer will do.

        :raises OutOfTime: when the allowance is spent.
        """
        ...


class PythonProver(Generic[M]):
    def __init__(self, game: Game[M], memory_share: float = 1.0) -> None:
        self.allowance, self.met_draw = Allowance(), False
        self._most_remembered = memory_share * _MOST_REMEMBERED
        self._may_end = may_end_this_turn(game)
        self._bounds: dict[tuple[Goal, State[M]], tuple[int, int]] = {}
        self._merit: Counter[tuple[M, ...]] = Counter()  # how often a turn has decided a position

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
        if len(self._bounds) >= self._most_remembered:
            self._bounds.clear()
            self._merit.clear()
        self._bounds[goal, state] = (least, bound) if bound <= turns else (bound, enough)
        return bound

    def _turn_ends(self, state: State[M]) -> Iterator[_TurnEnd[M]]:
        for end in turn_ends(state, self._spend_a_step):
            self._spend_a_step(state)
            yield end

    def _spend_a_step(self, _state: State[M]) -> bool:
        self.allowance.spend(1)
        return True


def best_line(prover: Prover[M], winner: Player, state: State[M], turns: int) -> Iterator[M]:
    """The best play of both sides, from a state that is won in exactly so many turns."""

    def wins_within(turns: int, state: State[M]) -> bool:
        if not turns:
            return state.outcome is not None and state.outcome.winner is winner
        return prover.needed((winner, False), state, turns) <= turns

    for left in reversed(range(turns)):
        if state.to_move is not winner:
            ends = (end for end in turn_ends(state) if not (left and wins_within(left - 1, end[1])))
        else:
            # A turn may have thousands of ends. In the last one, it is cheap to rule most out.
            every = turn_ends(state) if left else turn_ends(state, partial(wins_within, 1))
            ends = (end for end in every if wins_within(left, end[1]))
        moves, state = next(ends)
        yield from moves
