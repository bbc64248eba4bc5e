"""A game's rules for a loop that is compiled once for all games, as the search is.

Such a loop holds a position as an array: a walked state (see :mod:`.walking`) that ends with its
mover and its result. It calls each rule by its address.
"""

from __future__ import annotations

from collections.abc import Callable, MutableSequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from abstract_games import kit
from abstract_games.batch.by_hand import addresses_by_hand
from abstract_games.batch.walking import ADDED, Line, moved_on, walk_from, with_room, write_key
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.calls import address_of, call, rule_address
from abstract_games.compiler.machine.drivers import require_jit, shared
from abstract_games.compiler.machine.intrinsics import Ints, lowest_bit
from abstract_games.compiler.machine.stopping import StoppedError
from abstract_games.core.kernel import SET_SHIFT, UNFINISHED, Compilable, KernelWithHistory
from abstract_games.core.protocols import M, State

T = TypeVar("T")

FEWEST_SETS = 4
"""A game with fewer sets of legal moves gets empty ones after them."""

_KEY = 2  # the spare row after the two for positions
_NO_LINE = Line(np.empty(0, np.int64), np.empty((0, 0), np.int64))


class Addresses(NamedTuple):
    """Of a kernel's functions, or 0 for one that it lacks."""

    legal_sets: int
    play: int
    observe: int = 0
    may_end_this_turn: int = 0
    evaluate: int = 0
    likeness: int = 0
    repeated: int = 0


class Calls(NamedTuple):
    """The rules, and the memory that they write to. Not to be shared between threads."""

    rules: Addresses
    packed_at: int
    """Where in a position the packed state starts."""
    spare: Ints
    sets: Ints
    score: NDArray[np.float64]
    line: Line


class Callee(Generic[M]):
    """A game's rules in machine code, as they are now.

    :param observing: whether :func:`observe` will be called.
    """

    def __init__(self, game: Compilable[M], *, observing: bool) -> None:
        self.game, self._kernel, self._observing = game, game.kernel, observing
        is_ours = isinstance(game, kit.Game) and type(game).kernel is kit.Game.kernel
        self._is_by_hand = not (is_ours or isinstance(self._kernel, KernelWithHistory))
        self._addresses, self._functions = self._compiled()
        self.size = len(self.position(game.initial_state()))

    def _compiled(self) -> tuple[Addresses, list[KernelFunction]]:
        require_jit()
        kernel = self.game.kernel
        wanted = (name for name in Addresses._fields if self._observing or name != "observe")
        found = {name: it for name in wanted if (it := getattr(kernel, name, None))}
        if self._is_by_hand:
            addresses, functions = addresses_by_hand(self.game, found)
            return Addresses(**addresses), functions
        addresses = {name: rule_address(it, self.game.name) for name, it in found.items()}
        return Addresses(**addresses), [*found.values()]

    def is_current(self) -> bool:
        """Not once a rule has changed, as when a global that it reads is set."""
        return self._compiled()[0] == self._addresses

    def position(self, state: State[M]) -> Ints:
        return self.start(state, 0)[0]

    def start(self, state: State[M], moves: int) -> tuple[Ints, Calls]:
        """A state's position, and what is needed to make so many moves from there."""
        walked, line = walk_from(self.game, state, moves)
        if self._is_by_hand:
            walked += self._kernel.mover(walked), self._kernel.result(walked)
        spare = np.empty((_KEY + 1, len(walked)), np.int64)
        sets = np.zeros(max((self._kernel.codes[-1] >> SET_SHIFT) + 1, FEWEST_SETS), np.int64)
        packed_at = ADDED if line else 0
        calls = Calls(self._addresses, packed_at, spare, sets, np.empty(1), line or _NO_LINE)
        return np.array(walked, np.int64), calls

    def run(self, loop: Callable[..., T], *arguments: object) -> T:
        """Call a function that is compiled once. A rule's own error is raised as its own."""
        try:
            return shared(loop)(*arguments)
        except StoppedError as error:
            stop = error
        stop.run_as_written(self._functions)


def with_room_for(calls: Calls, position: Ints, moves: int) -> Calls:
    """The same, or else a copy in whose line so many moves can follow this position."""
    return calls._replace(line=with_room(calls.line, position, moves)) if calls.packed_at else calls  # type: ignore[arg-type]


# The rest is compiled.


def mover(position: Ints) -> int:
    return position[len(position) - 2]  # type: ignore[no-any-return]


def result(position: Ints) -> int:
    return position[len(position) - 1]  # type: ignore[no-any-return]


def _ask(calls: Calls, rule: int, position: Ints, number: int, out: Any) -> int:
    return call(rule, address_of(position) + 8 * calls.packed_at, number, address_of(out))  # type: ignore[no-any-return]


def legal_sets(calls: Calls, position: Ints) -> Any:
    _ask(calls, calls.rules.legal_sets, position, len(calls.sets), calls.sets)
    return calls.sets


def list_moves(calls: Calls, position: Ints, out: MutableSequence[int]) -> int:
    """Write the legal moves' codes at the start of a buffer, and count them."""
    count, sets = 0, legal_sets(calls, position)
    for number in range(len(sets)):
        bit_set = sets[number]
        while bit_set and count < len(out):
            out[count] = number << SET_SHIFT | lowest_bit(bit_set)
            bit_set &= bit_set - 1
            count += 1
    return count


def step(calls: Calls, position: Ints, code: int) -> Ints:
    """As ``Walk.step``. What it gives lasts until the next step from any other position."""
    after: Ints = calls.spare[1 if address_of(position) == address_of(calls.spare) else 0]
    _ask(calls, calls.rules.play, position, code, after[calls.packed_at :])
    if calls.packed_at:
        compared = _likeness(calls, after)
        after[0], after[1], after[2], times = moved_on(calls.line, position, compared)
        if times > 1 and result(after) == UNFINISHED:
            after[-1] = times
            _ask(calls, calls.rules.repeated, after, 0, after[ADDED:])
    return after


def enter(calls: Calls, position: Ints) -> None:
    """Put a state back in the line, after a step from its parent has put another in its row."""
    if calls.packed_at:
        write_key(calls.line, position[0], _likeness(calls, position)[:-1])


def _likeness(calls: Calls, position: Ints) -> Any:
    compared = calls.spare[_KEY][ADDED:]
    _ask(calls, calls.rules.likeness, position, 0, compared)
    return compared


def observe(calls: Calls, position: Ints, out: NDArray[np.int8]) -> None:
    """Write the observation into a flat array of zeros."""
    _ask(calls, calls.rules.observe, position, len(out), out)


def may_end(calls: Calls, position: Ints) -> bool:
    rule = calls.rules.may_end_this_turn
    return rule == 0 or _ask(calls, rule, position, 0, position) != 0


def own_score(calls: Calls, position: Ints) -> float:
    """``Kernel.evaluate``, or an even chance if there is none."""
    if calls.rules.evaluate == 0:
        return 0.5
    _ask(calls, calls.rules.evaluate, position, 0, calls.score)
    return calls.score[0]  # type: ignore[no-any-return]
