"""The proof search of :mod:`.prover` in machine code, which calls each game's rules.

It goes depth first on a stack of its own, so that it can stop between any two steps. Bounds count
the turns still needed, so they hold however a position was reached, and a cycle only uses turns up.
Within one turn, a position that was met before is passed over.
"""

from __future__ import annotations

from typing import Any, Generic, NamedTuple

import numpy as np

from abstract_games.batch.calling import (
    Callee,
    Calls,
    legal_sets,
    may_end,
    mover,
    result,
    step,
    with_room_for,
)
from abstract_games.batch.sampling import holds, mixed
from abstract_games.compiler.machine.intrinsics import Ints, lowest_bit, store_position
from abstract_games.core.kernel import DRAWN, SET_SHIFT, UNFINISHED
from abstract_games.core.protocols import M, State
from abstract_games.search.solving import transpositions
from abstract_games.search.solving.prover import NEVER, Allowance, Goal
from abstract_games.search.solving.transpositions import (
    BEST_CODE,
    ENOUGH,
    LEAST,
    WORK,
    key_of,
)

_SLICE = 2048  # steps of work; the clock and Ctrl-C get through between slices
_MOST_SORTED = 8  # if that many moves fail to decide a position, the order hardly matters
_NONE = -1

# A listed move has its code in the low bits, and above them a hash of the change that it makes.
# That tells apart what one code can mean, such as each cell of a column in Connect Four.
_CODE_BITS, _CHANGES = 32, 1 << 12
_CODE_MASK = (1 << _CODE_BITS) - 1
_DECIDED, _TRIED = range(2)

# The columns of a frame, which searches one position. A turn of several moves takes several.
_ROW, _TURN_START, _TURNS, _FIRST, _NEXT, _END, _BOUND, _CODE, _WORK_BEFORE = range(9)
# The counters.
_ROWS_USED, _WORK, _STORED, _DRAWS = range(4)


class _Memory(NamedTuple):
    frames: Ints
    positions: Ints
    """Those of the frames, and all others met so far in the turns that are being searched."""
    keys: Ints
    """One for each of the positions."""
    codes: Ints
    """Each frame's moves."""
    merit: Ints
    """For each player, and each change and then each code: how often such a move has decided a
    position, and how often it was tried in one that was decided, both weighted by depth."""
    table: Ints
    counters: Ints


class CompiledProver(Generic[M]):
    def __init__(self, callee: Callee[M], memory_share: float = 1.0) -> None:
        self.allowance, self._callee = Allowance(), callee
        self._most_bytes = memory_share * transpositions.MOST_BYTES
        rules, size = callee.game, callee.size
        self._memory = _Memory(
            frames=np.zeros((8, _WORK_BEFORE + 1), np.int64),
            positions=np.zeros((8, size), np.int64),
            keys=np.zeros(8, np.int64),
            codes=np.zeros(8 * rules.action_count, np.int64),
            merit=np.zeros((2, _CHANGES + rules.kernel.codes[-1] + 1, 2), np.int64),
            table=transpositions.empty_table(size),
            counters=np.zeros(_DRAWS + 1, np.int64),
        )
        _, calls = callee.start(rules.initial_state(), 0)
        callee.run(_prove, self._memory, calls, 0, 0, _NONE)  # compiles, before the clock starts

    @property
    def met_draw(self) -> bool:
        return bool(self._memory.counters[_DRAWS])

    def needed(self, goal: Goal, state: State[M], turns: int) -> int:
        player = goal[0].value - 1
        results = 1 << player | goal[1] << DRAWN
        frames, positions, *_, counters = self._memory
        positions[0], calls = self._callee.start(state, len(frames))
        counters[_ROWS_USED] = 1
        frames[0], level = 0, 0
        frames[0, _TURNS], frames[0, _NEXT] = turns, _NONE
        while level >= 0:
            before = counters.item(_WORK)
            self._make_room(level)
            memory = self._memory
            deepest = memory.positions[memory.frames[level, _ROW]]
            calls = with_room_for(calls, deepest, len(memory.frames))
            level = self._callee.run(_prove, memory, calls, player, results, level)
            self.allowance.spend(counters.item(_WORK) - before)
        return int(self._memory.frames[0, _BOUND])

    def _make_room(self, level: int) -> None:
        frames, positions, keys, codes, merit, table, counters = self._memory
        if level + 1 == len(frames):
            frames, codes = np.tile(frames, (2, 1)), np.tile(codes, 2)
        if counters[_ROWS_USED] == len(keys):
            positions, keys = np.tile(positions, (2, 1)), np.tile(keys, 2)
        if counters[_STORED] > len(table) // 2 and 2 * table.nbytes <= self._most_bytes:
            table = transpositions.doubled(table)
        self._memory = _Memory(frames, positions, keys, codes, merit, table, counters)


def _list_moves(
    memory: _Memory, calls: Calls, level: int, position: Any, attacking: bool, goal: int
) -> None:
    """Weigh the moves whose worth is plain at once, and list the others for searching."""
    frames, counters = memory.frames, memory.counters
    turns, end, bound = frames[level, _TURNS], frames[level, _FIRST], _NONE
    looks_ahead = may_end(calls, position)
    if turns == 1 and not looks_ahead:
        frames[level, _BOUND] = 2
        return
    sets = legal_sets(calls, position)
    for number in range(len(sets)):
        bits = sets[number]
        while bits:
            code = number << SET_SHIFT | lowest_bit(bits)
            bits &= bits - 1
            change = code
            if looks_ahead:
                after = step(calls, position, code)
                ending = result(after)
                if ending != UNFINISHED or (turns == 1 and mover(after) != mover(position)):
                    needed = 1 + _needed_at_leaf(counters, ending, goal)
                    bound = _better(bound, needed, attacking)
                    if (needed <= turns) == attacking:
                        frames[level, _BOUND], frames[level, _CODE] = bound, code
                        return
                    continue
                for at in range(calls.packed_at, len(position)):
                    change ^= position[at] ^ after[at]
            memory.codes[end] = (mixed(change) & _CHANGES - 1) << _CODE_BITS | code
            end += 1
    frames[level, _BOUND], frames[level, _END] = bound, end


def _prove(memory: _Memory, calls: Calls, player: int, goal: int, level: int) -> int:
    """Search on, until the slice is used or the stack is full or empty. Returns the level.

    The goal has a bit for each kernel result that will do.
    """
    frames, positions, keys, _, _, table, counters = memory
    stop = counters[_WORK] + _SLICE
    while 0 <= level < len(frames) - 1 and counters[_ROWS_USED] < len(keys):
        if counters[_WORK] >= stop:
            break
        counters[_WORK] += 1
        row, turns = frames[level, _ROW], frames[level, _TURNS]
        position = positions[row]
        attacking = mover(position) == player
        # The last turn is quicker to search again than to look up.
        remembered = turns > 1 and row == frames[level, _TURN_START]

        if frames[level, _NEXT] == _NONE:
            frames[level, _NEXT] = frames[level, _END] = frames[level, _FIRST]
            frames[level, _BOUND] = frames[level, _CODE] = _NONE
            frames[level, _WORK_BEFORE] = counters[_WORK]
            if turns == 0 or result(position) != UNFINISHED:
                frames[level, _BOUND] = _needed_at_leaf(counters, result(position), goal)
                remembered = False
            elif remembered:
                keys[row] = key_of(position, goal)
                _recall(frames, level, table, transpositions.find(table, keys[row], position))
            if frames[level, _BOUND] == _NONE:
                _list_moves(memory, calls, level, position, attacking, goal)
            else:
                remembered = False

        bound = frames[level, _BOUND]
        decided = bound != _NONE and (bound <= turns) == attacking
        if not decided and frames[level, _NEXT] < frames[level, _END]:
            after = step(calls, position, _next_code(memory, level, mover(position)))
            level += _push(memory, level, after, mover(after) != mover(position), goal)
            continue

        if decided and frames[level, _NEXT] > frames[level, _FIRST]:
            _credit(memory, level, mover(position), turns * turns)
        starts_turn = row == frames[level, _TURN_START]
        if starts_turn:
            counters[_ROWS_USED] = row
            if bound == _NONE:  # a turn that cannot be ended proves nothing
                bound = frames[level, _BOUND] = turns + 1
        if remembered:
            _remember(memory, level, position)
        level -= 1
        if level >= 0 and bound != _NONE:
            frames[level, _BOUND] = _better(
                frames[level, _BOUND], bound + starts_turn, attacking != starts_turn
            )
    return level


def _needed_at_leaf(counters: Ints, ending: int, goal: int) -> int:
    if ending == UNFINISHED:
        return 1
    counters[_DRAWS] += ending == DRAWN
    return 0 if goal >> ending & 1 else NEVER


def _better(bound: int, other: int, attacking: bool) -> int:
    other = min(other, NEVER)
    return other if bound == _NONE or (other < bound) == attacking else bound


def _recall(frames: Ints, level: int, table: Ints, entry: int) -> None:
    if entry >= 0:
        frames[level, _CODE] = table[entry, BEST_CODE]
        if table[entry, ENOUGH] <= frames[level, _TURNS]:
            frames[level, _BOUND] = table[entry, ENOUGH]
        elif table[entry, LEAST] > frames[level, _TURNS]:
            frames[level, _BOUND] = table[entry, LEAST]


def _remember(memory: _Memory, level: int, position: Any) -> None:
    frames, table = memory.frames, memory.table
    key, bound = memory.keys[frames[level, _ROW]], frames[level, _BOUND]
    work = memory.counters[_WORK] - frames[level, _WORK_BEFORE]
    entry = transpositions.find(table, key, position)
    if entry < 0:
        entry = transpositions.add(table, key, position, work)
        table[entry, LEAST], table[entry, ENOUGH] = 1, NEVER
        memory.counters[_STORED] += 1
    table[entry, ENOUGH if bound <= frames[level, _TURNS] else LEAST] = bound
    table[entry, BEST_CODE] = frames[level, _CODE]
    table[entry, WORK] += work


def _credit(memory: _Memory, level: int, player: int, weight: int) -> None:
    """The last of the moves that a frame has tried decided it, and the others did not."""
    last = memory.frames[level, _NEXT] - 1
    for at in range(memory.frames[level, _FIRST], last + 1):
        for kind in (memory.codes[at] >> _CODE_BITS, _CHANGES + (memory.codes[at] & _CODE_MASK)):
            memory.merit[player, kind, _DECIDED] += weight * (at == last)
            memory.merit[player, kind, _TRIED] += weight


def _success(merit: Ints, player: int, kind: int) -> float:
    return (merit[player, kind, _DECIDED] + 1) / (merit[player, kind, _TRIED] + 2)  # type: ignore[no-any-return]


def _next_code(memory: _Memory, level: int, player: int) -> int:
    """Take the move that was tried last in this position before, or else the one of most merit."""
    frames, codes, merit = memory.frames, memory.codes, memory.merit
    first = chosen = frames[level, _NEXT]
    if first - frames[level, _FIRST] < _MOST_SORTED:
        most = 0.0
        for at in range(first, frames[level, _END]):
            if codes[at] & _CODE_MASK == frames[level, _CODE]:
                chosen = at
                break
            worth = _success(merit, player, codes[at] >> _CODE_BITS)
            worth += _success(merit, player, _CHANGES + (codes[at] & _CODE_MASK))
            if worth > most:
                chosen, most = at, worth
    codes[first], codes[chosen] = codes[chosen], codes[first]
    code: int = codes[first] & _CODE_MASK
    frames[level, _NEXT], frames[level, _CODE] = first + 1, code
    return code


def _push(memory: _Memory, level: int, position: Any, starts_turn: bool, goal: int) -> bool:
    """Give a position the next frame, unless this turn has been there."""
    frames, keys, counters = memory.frames, memory.keys, memory.counters
    row = turn_start = counters[_ROWS_USED]
    if not starts_turn:
        turn_start, keys[row] = frames[level, _TURN_START], key_of(position, goal)
        counters[_WORK] += (row - turn_start) >> 6
        for earlier in range(turn_start + 1, row):
            if keys[earlier] == keys[row] and holds(memory.positions, earlier, 0, position):
                return False
    store_position(memory.positions, row, position)
    counters[_ROWS_USED] += 1
    frames[level + 1, _ROW], frames[level + 1, _TURN_START] = row, turn_start
    frames[level + 1, _TURNS] = frames[level, _TURNS] - starts_turn
    frames[level + 1, _FIRST], frames[level + 1, _NEXT] = frames[level, _END], _NONE
    return True
