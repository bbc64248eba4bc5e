"""Making moves in compiled code, whether or not the game's outcome depends on its past.

A kernel knows one position at a time, so whoever walks keeps the past, in a *line*: a row for each
position on the way to the current one. In a game with no history, the line is ``None``, a *walked*
state is just the packed one, and a step is the kernel's ``play``.
"""

from __future__ import annotations

from collections.abc import Callable, MutableSequence
from typing import Any, NamedTuple

import attrs
import numpy as np

from abstract_games.batch.sampling import hash_of, holds
from abstract_games.compiler.machine.intrinsics import Ints, Position, store_position
from abstract_games.core.kernel import UNFINISHED, Compilable, Kernel, KernelWithHistory
from abstract_games.core.protocols import M, State
from abstract_games.kit.game import packed_keys, with_history

# With a history, a walked state has three words before the packed one: its own row of the line, the
# first row of its past, and a digest of that past, by which tables tell two pasts apart.
_ROW, _FIRST, _DIGEST, ADDED = range(4)


class Line(NamedTuple):
    hashes: Ints
    keys: Ints


class Walk(NamedTuple):
    kernel: Kernel[Any]
    """For walked states. Its ``play`` knows no past, so what it gives cannot be stepped from."""
    size: int
    step: Callable[[Any, Position, int], Position]
    """Make a move from a state that is in the line, with all its past. The next is then too."""


def walk_of(kernel: Kernel[Any], size: int) -> Walk:
    if isinstance(kernel, KernelWithHistory):
        return _walk_with_history(kernel, size)
    play = kernel.play

    def step(_line: None, position: Position, code: int) -> Position:
        return play(position, code)  # type: ignore[no-any-return]

    return Walk(kernel, size, step)


def _walk_with_history(kernel: KernelWithHistory[Any], size: int) -> Walk:
    mover, result, legal_sets, play = kernel.mover, kernel.result, kernel.legal_sets, kernel.play
    observe, likeness, repeated = kernel.observe, kernel.likeness, kernel.repeated

    def step(line: Line, walked: Position, code: int) -> Position:
        after = play(walked[ADDED:], code)
        row, first, digest, times = moved_on(line, walked, likeness(after))
        if times > 1 and result(after) == UNFINISHED:
            return (row, first, digest) + repeated(after[:-1] + (times,))  # type: ignore[no-any-return]  # noqa: RUF005
        return (row, first, digest) + after  # type: ignore[no-any-return]  # noqa: RUF005

    def walked_play(walked: Position, code: int) -> Position:
        return walked[:ADDED] + play(walked[ADDED:], code)  # type: ignore[no-any-return]

    def walked_mover(walked: Position) -> int:
        return mover(walked[ADDED:])

    def walked_result(walked: Position) -> int:
        return result(walked[ADDED:])

    def walked_legal_sets(walked: Position) -> tuple[int, ...]:
        return legal_sets(walked[ADDED:])

    def walked_observe(walked: Position, out: MutableSequence[int]) -> None:
        observe(walked[ADDED:], out)

    walked = attrs.evolve(
        kernel,
        play=walked_play,
        mover=walked_mover,
        result=walked_result,
        legal_sets=walked_legal_sets,
        observe=walked_observe,
    )
    return Walk(walked, size + ADDED, step)


def moved_on(line: Line, walked: Any, compared: Position) -> tuple[int, int, int, int]:
    """Put the next state's likeness in the line. Gives its added words, and how often it stood."""
    row, first = walked[_ROW] + 1, walked[_FIRST]
    digest = walked[_DIGEST] + line.hashes[row - 1]
    write_key(line, row, compared[:-1])
    if compared[-1]:
        first, digest = row, 0
    return row, first, digest, _times(line, first, row, compared[:-1])


def write_key(line: Line, row: int, key: Position) -> None:
    line.hashes[row] = hash_of(key)
    store_position(line.keys, row, key)


def _times(line: Line, first: int, row: int, key: Position) -> int:
    """How often the key in a row has stood. The first loop, which seldom finds any, is SIMD."""
    earlier, wanted, candidates, times = line.hashes[first:row], line.hashes[row], 0, 1
    for at in range(len(earlier)):
        candidates += earlier[at] == wanted
    for at in range(first, row if candidates else first):
        times += line.hashes[at] == wanted and holds(line.keys, at, 0, key)
    return times


def walk_from(game: Compilable[M], state: State[M], moves: int) -> tuple[Position, Line | None]:
    """A state as it is walked, and a line with room for so many moves from there."""
    if not (remembering := with_history(game)):
        return game.pack(state), None
    keys = np.array(packed_keys(remembering, state), np.int64)
    line = Line(hash_of(keys.T), keys)  # type: ignore[arg-type]
    walked = len(keys) - 1, 0, int(line.hashes[:-1].sum()), *game.pack(state)
    return walked, with_room(line, walked, moves)


def with_room(line: Line | None, walked: Position | Ints, moves: int) -> Line | None:
    """The line, or else a longer copy in which so many moves can follow this state."""
    if line is None or (used := int(walked[_ROW]) + 1) + moves <= len(line.hashes):
        return line
    rows = 2 * used + moves
    longer = Line(np.empty(rows, np.int64), np.empty((rows, line.keys.shape[1]), np.int64))
    longer.hashes[:used], longer.keys[:used] = line.hashes[:used], line.keys[:used]
    return longer
