"""Shortening the moves that lead to a fault, and writing them as code."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase

from abstract_games.core.play import play
from abstract_games.core.protocols import Game, State

Moves = tuple[Any, ...]

_MOST_NEARBY_STATES = 2_000
_MOST_SECONDS = 1.0  # for each of the two searches, so that a slow game cannot hold up the report


class _OutOfTime(BaseException):
    """No ``Exception``, which Hypothesis would take for another fault to shrink."""


def shrunk(start: State[Any], moves: Moves, fails: Callable[[State[Any]], bool]) -> Moves:
    """The shortest way to a failing state, if one is near the start; else these moves, cut down."""
    deadline = monotonic() + _MOST_SECONDS
    with suppress(Exception):
        for way, state in islice(ways_from(start), _MOST_NEARBY_STATES):
            if len(way) >= len(moves):
                return moves
            if fails(state):
                return way
            if monotonic() > deadline:
                break

    shortest, deadline = moves, monotonic() + _MOST_SECONDS

    def still_fails(numbers: Iterable[int]) -> bool:
        nonlocal shortest
        if monotonic() > deadline:
            raise _OutOfTime
        way, state = _replayed(start, (moves[number - 1] for number in numbers))
        if found := len(way) <= len(shortest) and fails(state):
            shortest = way
        return found

    # On a thread of its own, as Hypothesis refuses to run inside one of the user's properties.
    with suppress(Exception, _OutOfTime), ThreadPoolExecutor(1) as thread:
        thread.submit(_shrink_numbers, len(moves), still_fails).result()
    return shortest


def _shrink_numbers(count: int, fails: Callable[[list[int]], bool]) -> None:
    """Have Hypothesis shrink the list of the numbers from 1 to ``count``.

    It shrinks only what it has drawn itself. So it first draws that list, where it has no choice,
    and then meets it again in its database, with a spare 0 that shows it to be unshrunk.
    """

    @st.composite
    def up_to_a_zero(draw: st.DrawFn) -> list[int]:
        return list(iter(lambda: draw(st.integers(0, count)), 0))

    given = st.tuples(*(st.integers(each, each) for each in (*range(1, count + 1), 0, 0)))
    database, phase = InMemoryExampleDatabase(), hypothesis.Phase
    for strategy, condition, phases in (
        (given, bool, [phase.generate]),
        (up_to_a_zero(), fails, [phase.reuse, phase.shrink]),
    ):
        settings = hypothesis.settings(
            database=database, phases=phases, max_examples=1, deadline=None, derandomize=False
        )
        hypothesis.find(strategy, condition, settings=settings, database_key=b"moves")


def _replayed(state: State[Any], moves: Iterable[Any]) -> tuple[Moves, State[Any]]:
    """Those of the moves that are legal when they come, and the state after them."""
    played = []
    with suppress(Exception):  # a fault of the game's
        for move in moves:
            if move in state.legal_moves():
                state = state.apply(move)
                played.append(move)
    return tuple(played), state


def ways_from(start: State[Any]) -> Iterator[tuple[Moves, State[Any]]]:
    """Each state that play can reach, nearest first, with the fewest moves to it."""
    waiting: deque[tuple[Moves, State[Any]]] = deque([((), start)])
    seen = {start}
    yield waiting[0]
    while waiting:
        moves, state = waiting.popleft()
        for move in state.legal_moves():
            if (after := state.apply(move)) not in seen:
                seen.add(after)
                waiting.append(((*moves, move), after))
                yield waiting[-1]


def as_code(game: Game[Any], moves: Moves, set_up: str | None = None) -> str:
    """By the moves' texts or, if the notation is at fault too, by their places in the lists.

    :param set_up: the text of the position that they start from, if not the initial one.
    """
    first = "game.initial_state()" if set_up is None else f"game.parse_state({set_up!r})"
    start = f"state = {first}"
    if not moves:
        return start
    with suppress(Exception):
        state = game.initial_state() if set_up is None else game.parse_state(set_up)
        with suppress(Exception):
            words = " ".join(map(game.format_move, moves))
            if tuple(map(game.parse_move, words.split())) == moves:
                play(game, words, state)
                return f"state = ag.play(game, {words!r}{'' if set_up is None else f', {first}'})"
        indices = []
        for move in moves:
            indices.append(state.legal_moves().index(move))
            state = state.apply(move)
        return (
            f"{start}\nfor index in {indices}:\n    state = state.apply(state.legal_moves()[index])"
        )
    return f"{start}\nfor move in {list(moves)!r}:\n    state = state.apply(move)"
