"""Games of uniformly random moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

import attrs
import numpy as np

from abstract_games import kit
from abstract_games.batch import threads as threading
from abstract_games.batch.sampling import STEP, mixed, random_code
from abstract_games.batch.side_by_side import player_for
from abstract_games.batch.walking import Line, walk_from, walk_of, with_room
from abstract_games.compiler.machine.drivers import compilable, compiled
from abstract_games.compiler.machine.intrinsics import Ints, Position, load_position, store_position
from abstract_games.core.arguments import MAX_MOVES, whole_number
from abstract_games.core.kernel import UNFINISHED, Kernel
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import derived_seed, seed_or_entropy
from abstract_games.kit.game import with_history

_GAMES_IN_A_JOB = 4096
_LARGEST = (1 << 63) - 1

# A job's progress. The first four count the results, by the kernel's numbers for them.
_MOVES, _GAME, _LENGTH, _PROGRESS_SIZE = range(4, 8)


@final
@attrs.frozen
class Playouts:
    """How some random games ended."""

    first_wins: int
    """Games that player 1 won."""
    second_wins: int
    """Games that player 2 won."""
    draws: int
    """Games that ended with no winner."""
    unfinished: int
    """Games that reached the move limit."""
    moves: int
    """The moves played in all the games."""

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.first_wins + self.second_wins + self.draws + self.unfinished


def playouts(
    game: Game[M],
    state: State[M] | None = None,
    *,
    games: int = 10_000,
    seed: int | None = None,
    threads: int | None = None,
    max_moves: int = MAX_MOVES,
) -> Playouts:
    """Play uniformly random legal moves from a state to the end, many times.

    >>> result = playouts(ag.load("boop"), games=1000, seed=0)
    >>> result.games, result.draws
    (1000, 0)

    :param state: where each game starts, by default the initial state.
    :param games: how many to play. Memory does not grow with it.
    :param seed: the same seed gives the same result for any number of threads.
    :param threads: by default, one for each processor.
    :param max_moves: a game that is not over after this many moves counts as unfinished.
    :raises MissingAbilityError: if the game has no kernel.
    :raises InvalidStateError: if the state is of another game or rule set.
    :raises TypeError: if a number is no whole number.
    :raises ValueError: if a number is out of range.
    """
    rules = compilable(game, "batch.playouts")
    root = game.initial_state() if state is None else state
    start, _ = walk_from(rules, root, 0)
    games = whole_number("games", games, most=_LARGEST)
    max_moves = whole_number("max_moves", max_moves, most=_LARGEST)
    workers = threading.thread_count(threads)
    key = derived_seed(seed_or_entropy(seed), "playouts")
    driver = compiled(_make_driver, rules)
    has_moves = max_moves > 0 and root.outcome is None
    side_by_side = player_for(rules.kernel, game.name) if has_moves and _is_plain(game) else None

    def job(first: int, end: int) -> threading.Job[Ints]:
        counts = side_by_side and side_by_side(start, first, end - first, key, max_moves)
        if counts is not None:
            return counts
        progress, position = np.zeros(_PROGRESS_SIZE, np.int64), np.array([start], np.int64)
        progress[_GAME] = first
        _, line = walk_from(rules, root, 0)
        while True:
            line = with_room(line, position[0], min(max_moves, threading.SLICE))
            if driver(line, start, position, progress, end, key, max_moves):
                return progress[:_GAME]
            yield

    totals = np.zeros(_GAME, np.int64)
    size = max(64, min(_GAMES_IN_A_JOB, games // (4 * workers)))
    firsts = range(0, games, size)
    jobs = (job(first, min(first + size, games)) for first in firsts)
    threading.run(jobs, max(1, min(workers, len(firsts))), totals.__iadd__)
    return Playouts(*totals.tolist())


def _is_plain(game: Game[M]) -> bool:
    """Whether the game has no history, and just the kernel that the kit makes."""
    return (
        isinstance(game, kit.Game)
        and type(game).kernel is kit.Game.kernel
        and not with_history(game)
    )


def _make_driver(kernel: Kernel[Any], size: int) -> Callable[..., bool]:
    kernel, size, step = walk_of(kernel, size)
    result, legal_sets = kernel.result, kernel.legal_sets
    budget = threading.SLICE

    def play_slice(
        line: Line, start: Position, saved: Ints, progress: Ints, end: int, key: int, max_moves: int
    ) -> bool:
        """Play on from where the last slice stopped. Returns whether the job is done."""
        position, game, length = load_position(saved, 0, size), progress[_GAME], progress[_LENGTH]
        # A game's random numbers depend on its number alone, not on who plays it or when.
        counter = mixed(key + game * STEP) + length * STEP
        for _ in range(budget):
            ending = result(position)
            if ending == UNFINISHED and length < max_moves:
                counter += STEP
                position = step(line, position, random_code(legal_sets(position), counter))
                length += 1
                continue
            progress[ending & UNFINISHED] += 1
            progress[_MOVES] += length
            position, game, length = start, game + 1, 0
            if game == end:
                return True
            counter = mixed(key + game * STEP)
        store_position(saved, 0, position)
        progress[_GAME], progress[_LENGTH] = game, length
        return False

    return play_slice
