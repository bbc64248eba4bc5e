"""The engine of ``batch.accelerated``, whose states list and make their moves in machine code."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from abstract_games.compiler.bits import ones, words_in
from abstract_games.compiler.digest import digest_of
from abstract_games.compiler.machine.builtin import Builtin, builtin, offset_of
from abstract_games.compiler.machine.drivers import announce, compiling
from abstract_games.core.errors import CompileError
from abstract_games.kit.compiling import instructions
from abstract_games.kit.compiling.compilation import Compilation, current, shape_of
from abstract_games.kit.compiling.lowered import LoweredEngine
from abstract_games.kit.engine import Engine, Held
from abstract_games.kit.position import Position

P = TypeVar("P", bound=Position)
M = TypeVar("M")

_PROGRAMS = {"legal_moves": "legal_moves", "apply": "apply", "observed": "planes"}
_OFFSETS = {name: offset_of(vars(Held)[name]) for name in Held.__slots__}


def engine_for(plain: Engine[P, M]) -> Engine[P, M]:
    """:raises CompileError: with the file and line of a rule that cannot be compiled."""
    compilation = current(plain)
    if compilation.accelerated is None:
        compilation.accelerated = AcceleratedEngine(compilation)
    compilation.accelerated.refresh()
    return compilation.accelerated


class _OtherProgramError(Exception):
    """Code must never be kept under the name of another program than the one that it runs."""


class AcceleratedEngine(LoweredEngine[P, M]):
    roles = (*LoweredEngine.roles, "observed")
    is_machine_code = True
    _has_announced = False

    def __init__(self, compilation: Compilation[P, M]) -> None:
        plain = compilation.engine
        super().__init__(plain.game, plain.rulebook, plain.state_type)
        self.programs, self.watch = compilation.programs, compilation.watch
        for role in ("legal_moves", "apply"):
            setattr(self, role, self.quick(role))

    def quick(self, role: str) -> Callable[..., object]:
        if role not in _PROGRAMS:
            return super().quick(role)
        with compiling(self.game.name):
            return self._in_machine_code(role)

    def _in_machine_code(self, role: str) -> Callable[..., object]:
        if type(self.game).__module__.startswith("abstract_games."):
            # A built-in game's lowered rules are kept, and name their program: it need not be read.
            names = self.lowered(_PROGRAMS[role])
            with suppress(_OtherProgramError):
                return self._builtin(role, names["digest"], names.get("outcomes", ()), True)
        program, outcomes = self.programs[_PROGRAMS[role]]
        return self._builtin(role, digest_of(program), outcomes, False)

    def _builtin(
        self, role: str, digest: str, outcomes: object, is_checked: bool
    ) -> Callable[..., object]:
        facts, constants = self._needs(role, outcomes)
        constants["otherwise"] = self.as_written(role)

        def write(code: Builtin) -> None:
            nonlocal is_checked
            if not self._has_announced:
                self._has_announced = True
                announce(self.game.name)
            program, own_outcomes = self.programs[_PROGRAMS[role]]
            if is_checked and (digest_of(program), own_outcomes) != (digest, outcomes):
                raise _OtherProgramError
            getattr(instructions, role)(code, program, *facts)
            is_checked = False

        function = builtin(instructions.__file__, (role, digest, facts), write, constants)
        if not is_checked:
            self._compare(role, function)
        return function

    def _needs(self, role: str, outcomes: object) -> tuple[tuple[object, ...], dict[str, Any]]:
        """The further arguments of a function's writer, and the objects that the function uses."""
        if role == "observed":
            return (shape_of(self),), {}
        if role == "apply":
            codes = {key: entry.code for key, entry in self.rulebook.by_identity.items()}
            objects = {"engine": self, "state": self.state_type, "outcomes": outcomes}
            return (_OFFSETS,), {"codes": instructions.table_of(codes), **objects}
        known, moves = list[list[int]](), list[object]()
        for family in self.rulebook.families:
            move_at = {action.bit: action.move for action in family.actions}
            mask = sum(1 << bit for bit in move_at)
            known.append([mask >> 64 * word & ones(64) for word in range(words_in(mask))])
            moves += map(move_at.get, range(64 * words_in(mask)))
        return (_OFFSETS, known), {"moves": tuple(moves)}

    def _compare(self, role: str, function: Callable[..., object]) -> None:
        programs = self.programs
        for state, move in programs.samples:
            own, given = self.restored(state._leaves, None), [move] * (role == "apply")
            theirs, ours = (it._leaves if role == "observed" else it for it in (state, own))
            written = partial(getattr(programs.written, role), theirs)
            programs.compare(state, _whole(written), _whole(partial(function, ours)), *given)

    def cannot_lower(self, error: CompileError) -> None:
        """What was asked for is compiled. An observation that is not is only slower."""


def _whole(function: Callable[..., object]) -> Callable[..., object]:
    """States are equal whatever their outcomes."""
    return lambda *given: (result := function(*given), getattr(result, "outcome", None))
