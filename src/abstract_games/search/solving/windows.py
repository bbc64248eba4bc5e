"""A null-window search, compiled with a kit game's rules inside it.

One player, the attacker, wants a position's *cost* to be low, and the other wants it high. The
cost is the turns that the attacker needs to force a goal, or else the final margin against them.
A search asks whether it is within a limit, and ends with a bound on that side of the limit. It
goes depth first on a stack of its own, so that it can stop between any two positions.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from abstract_games.batch.sampling import STEP, count_moves
from abstract_games.compiler.machine.intrinsics import (
    Ints,
    Position,
    in_memory,
    load_position,
    lowest_bit,
    store_position,
)
from abstract_games.core.kernel import BIT_MASK, DRAWN, SET_SHIFT, UNFINISHED, Kernel
from abstract_games.search.solving import bounds
from abstract_games.search.solving.bounds import NO_CODE
from abstract_games.search.solving.prover import NEVER

# What a search returns in place of a bound.
PAUSED, OUT_OF_ROWS, OUT_OF_FRAMES = range(NEVER + 1, NEVER + 4)

# The cells of a thread's notes. From MERIT on, they say how well each kind of move has done.
STEPS, STORED, DRAWS, CHOICE, _LEVEL, _LAST_WINS = range(6)
MERIT, KINDS = _LAST_WINS + 2, 1 << 10

# The columns of a frame, which searches one position. Its moves are in the rows up to _END.
_ROW, _LIMIT, _NEXT, _END, _BEST, _CODE, _STAMP, _LEAST, _MOST, _STEPS_BEFORE = range(10)
FRAME_SIZE = 10
_NEW, _WORST = -1, -NEVER - 1

# A move's rank has, from its lowest bit up: its code, its place in the list, its kind, its worth.
_PLACE_SHIFT, _KIND_SHIFT, _WORTH_SHIFT = 16, 32, 42
_MOST_MERIT, _MOST_HINT, _HINT_WEIGHT, _MEMORY = 2048, 1000, 512, 6
_TRIED_BEFORE, _MOVING_AGAIN = 2 * _MOST_HINT * _HINT_WEIGHT, 32

_FEWEST_TURNS_KEPT = 3  # fewer are quicker to search again than to look up, or to sort
_LEVELS_TURNED = 6  # further down, a position's images cost more than they save
_FEWEST_STEPS_SHARED = 200


class Memory(NamedTuple):
    notes: Ints
    frames: Ints
    """A stack for each thread. They look at each other's only to choose between moves."""
    ranks: Ints
    positions: Ints
    """The root, and then where the moves of each frame lead."""
    table: Ints
    images: Ints
    """For each symmetry in use, where it takes each bit of a position."""


Search = Callable[[tuple[Ints, ...], int, int, int, int, bool, int], int]


def make_search(
    hint: Callable[..., Any] | None,
    margin: Callable[..., Any] | None,
    kernel: Kernel[Any],
    size: int,
) -> Search:
    """With a margin, that is the cost. Without a hint, it is good to have many moves."""
    legal_sets, play, most_moves = kernel.legal_sets, kernel.play, len(kernel.codes)
    counts_turns, margin_of = margin is None, margin or _no_margin

    def mobility(position: Position) -> int:
        return 4 * count_moves(legal_sets(position))

    guess, may_end = hint or mobility, kernel.may_end_this_turn or _always

    def final_cost(notes: Ints, end: Position, attacker: int, goal: int) -> int:
        if counts_turns:
            notes[DRAWS] += end[-1] == DRAWN
            return 1 if goal >> end[-1] & 1 else NEVER
        return 0 if end[-1] == DRAWN else margin_of(end) * (-1 if end[-1] == attacker else 1)

    def open_frame(memory: Memory, frame: Ints, attacker: int, goal: int, in_order: bool) -> None:
        """Weigh what is plain at once, and list the other moves with their ranks."""
        notes, _, ranks, positions, table, _ = memory
        position, limit = load_position(positions, frame[_ROW], size), frame[_LIMIT]
        mover, sets, first = position[-2], in_memory(legal_sets(position)), frame[_END]
        sign, enough = _side(mover == attacker, limit)
        is_deep = not in_order and (not counts_turns or limit >= _FEWEST_TURNS_KEPT)
        frame[_NEXT], frame[_STAMP], frame[_STEPS_BEFORE] = first, 0, notes[STEPS]
        notes[STEPS] += 1
        if counts_turns and limit == 1 and not in_order and not may_end(position):
            frame[_BEST] = sign * 2
            return

        # The move that last won at once often does so again, which refutes all but a forced move.
        code = notes[_LAST_WINS + mover]
        may_win = counts_turns and not in_order and sets[code >> SET_SHIFT] >> (code & BIT_MASK) & 1
        if may_win and play(position, code)[-1] == mover:
            frame[_BEST] = -1 if mover == attacker else NEVER
            return
        best, end, tried = _WORST, first, NO_CODE
        if is_deep:
            stamp = bounds.stamp_of(position, goal)
            least, most, tried = bounds.recall(table, stamp, position)
            if least > limit or most <= limit:
                frame[_BEST] = sign * (least if least > limit else most)
                return
            frame[_STAMP], frame[_LEAST], frame[_MOST] = stamp, least, most

        frame[_CODE] = NO_CODE
        for number in range(len(sets)):
            bits = sets[number]
            while bits and best < enough:
                code = number << SET_SHIFT | lowest_bit(bits)
                bits &= bits - 1
                after = play(position, code)
                notes[STEPS] += 1
                goes_on = after[-1] == UNFINISHED and after[-2] == mover
                if after[-1] != UNFINISHED or (counts_turns and limit <= 1 and not goes_on):
                    cost = (
                        2 if after[-1] == UNFINISHED else final_cost(notes, after, attacker, goal)
                    )
                    best = max(best, sign * cost)
                    if after[-1] == mover:
                        notes[_LAST_WINS + mover] = code
                    if in_order and best >= enough:
                        frame[_CODE], end = code, first + 1
                        store_position(positions, first, after)
                        ranks[first] = code
                    continue
                if in_order and goes_on:
                    continue
                kind = _kind_of(position, after)
                worth = first - end if in_order else notes[MERIT + kind]
                if is_deep and (not counts_turns or limit > _FEWEST_TURNS_KEPT):
                    bounds.expect(table, bounds.stamp_of(after, goal))
                    hinted = max(-_MOST_HINT, min(guess(after), _MOST_HINT))
                    worth += (hinted + _MOVING_AGAIN if goes_on else -hinted) * _HINT_WEIGHT
                    worth = _TRIED_BEFORE if code == tried else worth
                ranks[end] = worth << _WORTH_SHIFT | kind << _KIND_SHIFT | code
                ranks[end] |= end - first << _PLACE_SHIFT
                store_position(positions, end, after)
                end += 1
        if best == _WORST and end == first:  # a turn that cannot be ended proves nothing
            best = sign * (limit + 1)
        frame[_BEST], frame[_END] = best, end

    def search(
        arrays: tuple[Ints, ...],
        thread: int,
        attacker: int,
        goal: int,
        limit: int,
        in_order: bool,
        steps: int,
    ) -> int:
        """Start on the root, or go on if the search was paused, for about so many steps.

        :param goal: a bit for each kernel result that will do.
        :param in_order: to find the first move, of those that end the turn, that decides the root.
            That is then the ``CHOICE``, and its position the root.
        """
        memory = Memory(*arrays)  # Numba is slow to take a named tuple from Python
        notes, ranks, positions = memory.notes, memory.ranks, memory.positions
        frames, level, stop = memory.frames[thread], notes[_LEVEL], notes[STEPS] + steps
        if level == 0:
            level = 1
            frames[0, _END] = 1
            _begin(frames[1], 0, limit, 1)
        while True:
            frame, first = frames[level], frames[level - 1, _END]
            if frame[_NEXT] == _NEW:
                notes[_LEVEL] = level
                if level + 1 == len(frames):
                    return OUT_OF_FRAMES
                if first + most_moves + 2 > len(ranks):
                    return OUT_OF_ROWS
                if notes[STEPS] >= stop:
                    return PAUSED
                if len(memory.images) and 1 + in_order < level <= _LEVELS_TURNED:
                    _turn_to_least(positions, frame[_ROW], first, memory.images)
                open_frame(memory, frame, attacker, goal, in_order and level == 1)

            mover = positions[frame[_ROW], size - 2]
            sign, enough = _side(mover == attacker, frame[_LIMIT])
            if frame[_BEST] < enough and frame[_NEXT] < frame[_END]:
                row = first + _take_move(memory, frame, level)
                ticks = counts_turns and positions[row, size - 2] != mover
                _begin(frames[level + 1], row, frame[_LIMIT] - ticks, frame[_END])
                level += 1
                continue

            cost, is_decided = sign * frame[_BEST], frame[_BEST] >= enough
            if frame[_STAMP]:
                _remember(memory, frame, load_position(positions, frame[_ROW], size), cost)
                if is_decided:
                    _credit(notes, ranks, first, frame[_NEXT])
            if level == 1:
                notes[_LEVEL], notes[CHOICE] = 0, frame[_CODE] if is_decided else NO_CODE
                if in_order and notes[CHOICE] != NO_CODE:
                    row = first + (ranks[max(first, frame[_NEXT] - 1)] >> _PLACE_SHIFT & NO_CODE)
                    store_position(positions, 0, load_position(positions, row, size))
                return cost  # type: ignore[no-any-return]
            level -= 1
            above = frames[level]
            cost = min(NEVER, cost + above[_LIMIT] - frame[_LIMIT])
            is_attacking = positions[above[_ROW], size - 2] == attacker
            above[_BEST] = max(above[_BEST], -cost if is_attacking else cost)

    return search


def abandon(notes: Ints) -> None:
    """Let the next call start a search, though the last one has not ended."""
    notes[_LEVEL] = 0


def _always(_position: Position) -> bool:
    return True


def _no_margin(_position: Position) -> int:
    return 0


def _side(is_attacking: bool, limit: int) -> tuple[int, int]:
    """The mover wants the cost times the first number to be at least the second."""
    return (-1, -limit) if is_attacking else (1, limit + 1)


def _begin(frame: Ints, row: int, limit: int, first: int) -> None:
    frame[_ROW], frame[_LIMIT], frame[_NEXT], frame[_END] = row, limit, _NEW, first


def _kind_of(position: Position, after: Position) -> int:
    """A hash of what a move changes. Unlike a code, it tells apart the cells of a column."""
    change = 0
    for word in position[:-2] + after[:-2]:
        change ^= word
    return change * STEP >> 54 & KINDS - 2 | position[-2]


def _take_move(memory: Memory, frame: Ints, level: int) -> int:
    """The place of the best move that is left, passing over one that another thread is on."""
    ranks, frames, at = memory.ranks, memory.frames, frame[_NEXT]
    if frame[_STAMP] and memory.notes[STEPS] - frame[_STEPS_BEFORE] > _FEWEST_STEPS_SHARED:
        for thread in range(len(frames)):
            if frames[thread, level, _STAMP] == frame[_STAMP]:
                for other in range(at, frame[_END]):
                    if ranks[other] & NO_CODE == frames[thread, level, _CODE]:
                        ranks[other] = ranks[other] & (1 << _WORTH_SHIFT) - 1 | -1 << 63
    chosen = at
    for other in range(at + 1, frame[_END]):
        chosen = other if ranks[other] > ranks[chosen] else chosen
    rank: int = ranks[chosen]
    ranks[chosen], ranks[at] = ranks[at], rank
    frame[_NEXT], frame[_CODE] = at + 1, rank & NO_CODE
    return rank >> _PLACE_SHIFT & NO_CODE


def _credit(notes: Ints, ranks: Ints, first: int, end: int) -> None:
    """The last of these moves has decided a position, and the others have not."""
    for at in range(first, end):
        cell = MERIT + (ranks[at] >> _KIND_SHIFT & KINDS - 1)
        notes[cell] += (_MOST_MERIT if at == end - 1 else -_MOST_MERIT) - notes[cell] >> _MEMORY


def _remember(memory: Memory, frame: Ints, position: Position, cost: int) -> None:
    least, most = (frame[_LEAST], cost) if cost <= frame[_LIMIT] else (cost, frame[_MOST])
    steps = memory.notes[STEPS] - frame[_STEPS_BEFORE]
    bounds.remember(memory.table, frame[_STAMP], position, least, most, frame[_CODE], steps)
    memory.notes[STORED] += frame[_MOST] - frame[_LEAST] == 2 * NEVER


def _turn_to_least(positions: Ints, row: int, free: int, images: Ints) -> None:
    """Replace a position by the least of its images, with the help of two free rows."""
    words, original, image = positions.shape[1] - 2, free, free + 1
    for word in range(words):
        positions[original, word] = positions[row, word]
    for symmetry in range(len(images)):
        for word in range(words):
            positions[image, word] = 0
        for word in range(words):
            bits = positions[original, word]
            while bits:
                target = images[symmetry, word << SET_SHIFT | lowest_bit(bits)]
                positions[image, target >> SET_SHIFT] |= 1 << (target & BIT_MASK)
                bits &= bits - 1
        differs = 0
        while differs < words - 1 and positions[image, differs] == positions[row, differs]:
            differs += 1
        if positions[image, differs] < positions[row, differs]:
            for word in range(words):
                positions[row, word] = positions[image, word]
