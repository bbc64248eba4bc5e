"""Running the null-window search: its memory, its threads and its slices of time."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, Generic

import numpy as np

from abstract_games import kit
from abstract_games.batch.threads import Job, run, thread_count
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.compiler.machine.intrinsics import Ints, Position
from abstract_games.core.kernel import DRAWN
from abstract_games.core.player import Player
from abstract_games.core.protocols import M, State
from abstract_games.kit.solving import bit_images, hook_of
from abstract_games.search.solving import bounds, transpositions, windows
from abstract_games.search.solving.margins import MOST_MOVES, TooDeep
from abstract_games.search.solving.prover import NEVER, Allowance, Goal, best_line
from abstract_games.search.solving.windows import CHOICE, DRAWS, MERIT, STEPS, STORED, Memory

_SLICE = 1 << 15  # steps, each about one move; the clock and Ctrl-C get through between slices
_SLICES_ALONE = 16  # until then, threads and symmetries would cost more than they save
_FIRST_ENTRIES, _FIRST_ROWS = 1 << 10, 1 << 8
_LOAD = 4  # positions stored for each entry before the table grows, as a small one is quicker
_GROWTH, _LEAST_WORK = 16, 2000  # what each depth is meant to take, beside all those before it
_MOST_ASYMMETRY = 4  # bits; a root that differs more from an image seldom leads to its images
_NO_IMAGES = np.zeros((0, 0), np.int64)


class WindowRules(Generic[M]):
    """What all searches of one game share. It is a kit game with no history."""

    def __init__(self, game: kit.Game[Any, M], for_margin: bool) -> None:
        self.game, kernel = game, game.kernel
        margin = hook_of(game, "margin") if for_margin else None
        make = partial(windows.make_search, hook_of(game, "hint"), margin)
        self.search: windows.Search = compiled(make, game)
        self.size = len(game.pack(game.initial_state()))
        self.moves = {code: game.move_at(index) for index, code in enumerate(kernel.codes)}
        memory = _new_memory(self.size, _frames(1), bounds.empty_table(2, self.size), _NO_IMAGES)
        self.search(tuple(memory), 0, 0, 1, 1, False, 0)  # compiles, before the clock starts

    def prover(self, threads: int | None) -> WindowProver[M]:
        return WindowProver(self, threads)

    @cached_property
    def _images(self) -> list[list[int]]:
        return bit_images(self.game)

    def images_near(self, root: Position) -> Ints:
        """The symmetries that hardly change this position."""
        bits = {at for at in range(64 * len(root[:-2])) if root[at >> 6] >> (at & 63) & 1}
        near = [it for it in self._images if len(bits ^ {it[at] for at in bits}) <= _MOST_ASYMMETRY]
        return np.array(near, np.int64) if near else _NO_IMAGES


def _frames(threads: int) -> Ints:
    return np.empty((threads, MOST_MOVES + 2, windows.FRAME_SIZE), np.int64)


def _new_memory(size: int, frames: Ints, table: Ints, images: Ints) -> Memory:
    notes = np.zeros(windows.MERIT + windows.KINDS, np.int64)
    ranks, positions = np.empty(_FIRST_ROWS, np.int64), np.empty((_FIRST_ROWS, size), np.int64)
    return Memory(notes, frames, ranks, positions, table, images)


class WindowProver(Generic[M]):
    """A ``Prover`` or, if its rules are made for that, a ``MarginProver``."""

    def __init__(self, rules: WindowRules[M], threads: int | None) -> None:
        self.allowance, self._rules, self._threads = Allowance(), rules, threads
        table = bounds.empty_table(_FIRST_ENTRIES, self._rules.size)
        self._memories = [_new_memory(self._rules.size, _frames(1), table, _NO_IMAGES)]
        self._root: State[M] | None = None

    @property
    def met_draw(self) -> bool:
        return any(memory.notes.item(DRAWS) for memory in self._memories)

    def depths(self, turns: int) -> Iterator[int]:
        """How many turns to search, each time that the last number was too few.

        The strides lengthen as the work grows more slowly, which it does towards a game's end.
        """
        depth, stride, before = 0, 2, 1
        while (depth := depth + stride) < turns:
            yield depth
            work = self._memories[0].notes.item(STEPS) + 1
            strides = math.log(max(_GROWTH, _LEAST_WORK / work), max(work / before, 1.01))
            stride, before = max(1, round(stride * min(strides, 2))), work
        yield turns

    def needed(self, goal: Goal, state: State[M], turns: int) -> int:
        """As ``Prover.needed``, or ``TooDeep``."""
        player, draw_will_do = goal
        if (outcome := state.outcome) is not None:
            is_met = outcome.winner is player or (draw_will_do and outcome.winner is None)
            return 0 if is_met else NEVER
        attacker = int(player is Player.SECOND)
        self._set_root(state)
        return self._bound(attacker, 1 << attacker | draw_will_do << DRAWN, turns) if turns else 1

    def lead(self, state: State[M], least: int) -> int:
        """As ``MarginProver.lead``."""
        self._set_root(state)
        return -self._bound(0, 1, -least)

    def best_line(self, winner: Player, state: State[M], turns: int) -> Iterator[M]:
        """As the function ``best_line``, which takes over at a turn of several moves."""
        attacker, moves = int(winner is Player.SECOND), self._rules.moves
        self._set_root(state)
        self._root, is_winning = None, state.to_move is winner
        for left in range(turns, 0, -1):
            self._bound(attacker, 1 << attacker, left - (not is_winning), True)
            notes, _, _, positions, *_ = self._memories[0]
            if (code := notes.item(CHOICE)) == bounds.NO_CODE:
                rest = self._rules.game.unpack(tuple(positions[0].tolist()))
                yield from best_line(self, winner, rest, left)
                return
            yield moves[code]
            is_winning = not is_winning

    def _set_root(self, state: State[M]) -> None:
        if state is not self._root:
            self._memories[0].positions[0], self._root = self._rules.game.pack(state), state

    def _bound(self, attacker: int, goal: int, limit: int, in_order: bool = False) -> int:
        question = attacker, goal, limit, in_order
        for _ in range(_SLICES_ALONE):
            if (found := self._slice(0, question)) is not None:
                return found
            self._enlarge_table()
        self._bring_in_help()
        answers: list[tuple[int, int]] = []
        while not answers:
            threads = range(len(self._memories))
            run((self._job(it, question, answers) for it in threads), len(threads), bool)
            self._enlarge_table()
        thread, found = answers[0]
        for memory in self._memories:
            windows.abandon(memory.notes)
        own, first = self._memories[0], self._memories[thread]
        own.notes[CHOICE], own.positions[0] = first.notes[CHOICE], first.positions[0]
        return found

    def _job(
        self, thread: int, question: tuple[int, int, int, bool], answers: list[tuple[int, int]]
    ) -> Job[None]:
        """All threads search the same root. They stop for the table to grow."""
        while not answers and self._growth() == 1:
            if (found := self._slice(thread, question)) is not None:
                answers.append((thread, found))
            yield

    def _slice(self, thread: int, question: tuple[int, int, int, bool]) -> int | None:
        self.allowance.spend(0)
        memory = self._memories[thread]
        found = self._rules.search(tuple(memory), thread, *question, _SLICE)
        if found == windows.OUT_OF_ROWS:
            ranks, positions = np.tile(memory.ranks, 4), np.tile(memory.positions, (4, 1))
            self._memories[thread] = memory._replace(ranks=ranks, positions=positions)
        elif found == windows.OUT_OF_FRAMES:
            raise TooDeep
        return found if found < windows.PAUSED else None

    def _growth(self) -> int:
        table = self._memories[0].table
        if sum(memory.notes.item(STORED) for memory in self._memories) < _LOAD * len(table):
            return 1
        return next((it for it in (4, 2) if it * table.nbytes <= transpositions.MOST_BYTES), 1)

    def _enlarge_table(self) -> None:
        if (times := self._growth()) > 1:
            table = bounds.enlarged(self._memories[0].table, times)
            self._memories = [memory._replace(table=table) for memory in self._memories]

    def _bring_in_help(self) -> None:
        """Give each thread the root and what has been learned, and choose the symmetries."""
        own, *helpers = self._memories
        if not helpers:
            frames = np.repeat(own.frames, thread_count(self._threads), axis=0)
            own = own._replace(frames=frames)
            size = self._rules.size
            helpers = [_new_memory(size, frames, own.table, own.images) for _ in frames[1:]]
        for helper in helpers:
            helper.notes[MERIT:], helper.positions[0] = own.notes[MERIT:], own.positions[0]
        images = self._rules.images_near(tuple(own.positions[0].tolist()))
        self._memories = [memory._replace(images=images) for memory in (own, *helpers)]
