"""All that is compiled for one game's rules, until something that they read changes."""

from __future__ import annotations

from collections.abc import Callable, MutableSequence
from functools import cached_property, partial
from itertools import compress
from typing import Any, Generic, TypeVar

from abstract_games.compiler.kernel import KernelFunction, Plane, Shape
from abstract_games.compiler.watch import Watch
from abstract_games.core.kernel import Kernel, KernelWithHistory
from abstract_games.kit.cells import Cells
from abstract_games.kit.compiling.packing import Packing, Words
from abstract_games.kit.compiling.programs import Programs
from abstract_games.kit.engine import Engine
from abstract_games.kit.piles import Counts
from abstract_games.kit.position import Position
from abstract_games.kit.rules import Rules

P = TypeVar("P", bound=Position)
M = TypeVar("M")

_PLANES: dict[type, Plane] = {Cells: Plane.CELLS, Counts: Plane.COUNTS, int: Plane.NUMBER}
_MOST_KEPT = 8  # for one class and rule set

_kept: dict[tuple[type, str], list[Compilation[Any, Any]]] = {}


def current(engine: Engine[P, M]) -> Compilation[P, M]:
    """Game objects share one if the compiler could not tell them apart."""
    game = engine.game
    known = _kept.setdefault((type(game), game.rules), [])
    for compilation in known:
        if compilation.suits(engine):
            return compilation
    engine.refresh()
    known[:] = Compilation(engine), *known[: _MOST_KEPT - 1]
    return known[0]


def shape_of(engine: Engine[P, M]) -> Shape:
    planes, layout = tuple(_PLANES[kind] for kind in engine.plane_types), engine.layout
    return Shape(layout.bounds, planes, layout.board._size, engine.game.planes_last)


class Compilation(Generic[P, M]):
    def __init__(self, engine: Engine[P, M]) -> None:
        self.engine, self.watch = engine, Watch()
        self.programs = Programs(engine, self.watch)
        self.accelerated: Engine[P, M] | None = None
        self._packing = Packing(engine.layout.bounds)

    def suits(self, engine: Engine[P, M]) -> bool:
        own, game = self.engine, engine.game
        if self.watch.changed():
            return False
        if game is own.game:
            return True
        read = (name for it, name, _ in self.watch.reads.values() if it is own.game)
        return (
            engine.is_like(own)
            and engine.rulebook.signature == own.rulebook.signature
            and all(
                getattr(game, name) == getattr(own.game, name)
                for name in read
                if name in vars(own.game) and name != "_rulebook"
            )
        )

    @cached_property
    def kernel(self) -> Kernel[Words]:
        engine, shape = self.engine, shape_of(self.engine)

        def compilable(role: str, function: Callable[..., object]) -> Any:
            check = partial(self.programs.check, role)
            return KernelFunction(role, function, shape, lambda: self.programs[role].program, check)

        functions: dict[str, Any] = {
            "mover": _mover,
            "result": _result,
            "legal_sets": compilable("legal_sets", self._legal_sets),
            "play": compilable("play", self._play),
            "observe": compilable("observe", self._observe),
            "codes": tuple(engine.rulebook.by_code),
        }
        if repeats := engine.repeats:
            return KernelWithHistory(
                likeness=compilable("likeness", partial(self._rewritten, repeats.likeness)),
                repeated=compilable("repeated", partial(self._rewritten, repeats.repeated)),
                **functions,
            )
        foresees = type(engine.game).may_end is not Rules.may_end
        may_end = compilable("may_end", self._may_end) if foresees else None
        return Kernel(may_end_this_turn=may_end, **functions)

    def _rewritten(self, function: Callable[..., Words], words: Words) -> Words:
        *leaves, last = function(self._packing.leaves(words), words[-1])
        return (*self._packing.words(tuple(leaves), None)[:-1], last)

    def _legal_sets(self, words: Words) -> tuple[int, ...]:
        return self.programs.flat.legal_sets(self._packing.leaves(words), words[-1])

    def _play(self, words: Words, code: int) -> Words:
        state = self.engine.restored(self._packing.leaves(words), None)
        after = self.engine.apply(state, self.engine.rulebook.by_code[code].action.move)  # type: ignore[arg-type]
        outcome = self.engine.outcome_of(after._leaves) if self.engine.repeats else after.outcome
        return self._packing.words(after._leaves, outcome)

    def _observe(self, words: Words, out: MutableSequence[int]) -> None:
        values = self.engine.observed(self._packing.leaves(words))
        for at in compress(range(len(values)), values):
            out[at] = values[at]

    def _may_end(self, words: Words) -> bool:
        return self.engine.may_end(self._packing.leaves(words))


def _mover(words: Words) -> int:
    return words[-2]


def _result(words: Words) -> int:
    return words[-1]
