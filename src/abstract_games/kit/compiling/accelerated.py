"""The engine of ``batch.accelerated``, whose states list and make their moves in machine code."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.bits import ones, words_in
from abstract_games.compiler.machine import planes
from abstract_games.compiler.machine.builtin import OBJECT, Builtin
from abstract_games.compiler.machine.drivers import announce
from abstract_games.compiler.machine.emitter import WORD, Value, split
from abstract_games.compiler.program import Variable
from abstract_games.core.errors import CompileError
from abstract_games.kit.compiling.compilation import Compilation, current, shape_of
from abstract_games.kit.compiling.lowered import LoweredEngine
from abstract_games.kit.engine import Engine, Held
from abstract_games.kit.position import Position

P = TypeVar("P", bound=Position)
M = TypeVar("M")


def engine_for(plain: Engine[P, M]) -> Engine[P, M]:
    """:raises CompileError: with the file and line of a rule that cannot be compiled."""
    compilation = current(plain)
    if compilation.accelerated is None:
        announce(plain.game.name)
        compilation.accelerated = AcceleratedEngine(compilation)
    compilation.accelerated.refresh()
    return compilation.accelerated


class AcceleratedEngine(LoweredEngine[P, M]):
    roles = (*LoweredEngine.roles, "observed")
    is_machine_code = True

    def __init__(self, compilation: Compilation[P, M]) -> None:
        plain = compilation.engine
        super().__init__(plain.game, plain.rulebook, plain.state_type)
        self.programs, self.watch = compilation.programs, compilation.watch
        for role in ("legal_moves", "apply"):
            setattr(self, role, self.quick(role))

    def quick(self, role: str) -> Callable[..., object]:
        if role not in _WRITERS:
            return super().quick(role)
        function, programs = _WRITERS[role](self), self.programs
        for state, move in programs.samples:
            own, given = self.restored(state._leaves, None), [move] * (role == "apply")
            theirs, ours = (it._leaves if role == "observed" else it for it in (state, own))
            written = partial(getattr(programs.written, role), theirs)
            programs.compare(state, _whole(written), _whole(partial(function, ours)), *given)
        return function

    def cannot_lower(self, error: CompileError) -> None:
        """What was asked for is compiled. An observation that is not is only slower."""


def _whole(function: Callable[..., object]) -> Callable[..., object]:
    """States are equal whatever their outcomes."""
    return lambda *given: (result := function(*given), getattr(result, "outcome", None))


def _field(code: Builtin, state: Value, name: str) -> Value:
    return code.field(state, vars(Held)[name])


def _leaves(code: Builtin, state: Value, inputs: Sequence[Variable]) -> list[Value]:
    return _numbers(code, code.builder.load(_field(code, state, "_leaves")), inputs)


def _numbers(code: Builtin, leaves: Value, inputs: Sequence[Variable]) -> list[Value]:
    return [code.number(code.item(leaves, WORD(at)), it) for at, it in enumerate(inputs)]


def _is_over(code: Builtin, state: Value) -> Value:
    outcome = code.builder.load(_field(code, state, "outcome"))
    return code.builder.icmp_unsigned("!=", outcome, code.constant(None))


def _legal_moves(engine: LoweredEngine[Any, Any]) -> Callable[..., object]:
    program = engine.programs["legal_moves"].program
    code = Builtin("legal_moves", 1, engine.as_written("legal_moves"))
    builder, (state,) = code.builder, code.arguments
    with builder.if_then(_is_over(code, state)):
        builder.ret(code.new_tuple([]))
    legal = code.emitter.run(program, _leaves(code, state, program.inputs))
    words, moves = [], list[object]()
    for family, family_bits in zip(engine.rulebook.families, legal, strict=True):
        move_at = {action.bit: action.move for action in family.actions}
        known = sum(1 << bit for bit in move_at)
        for number, word in enumerate(split(builder, family_bits, words_in(known))):
            words.append(builder.and_(word, WORD(known >> 64 * number & ones(64))))
        moves += map(move_at.get, range(64 * words_in(known)))
    builder.ret(_listed(code, words, code.constant(tuple(moves))))
    return code.finished()


def _listed(code: Builtin, words: Sequence[Value], moves: Value) -> Value:
    """A tuple of the moves whose bits are set. One loop serves all words, to compile quickly."""
    builder = code.builder
    stored, total = cgutils.alloca_once(builder, WORD, len(words)), WORD(0)
    for number, word in enumerate(words):
        builder.store(word, builder.gep(stored, [WORD(number)]))
        total = builder.add(total, builder.ctpop(word))
    found = code.made(code.call("PyTuple_New", OBJECT, total))
    filled = cgutils.alloca_once_value(builder, WORD(0))
    with cgutils.for_range(builder, WORD(len(words))) as outer:
        left, first = builder.gep(stored, [outer.index]), builder.load(filled)
        builder.store(end := builder.add(first, builder.ctpop(builder.load(left))), filled)
        with cgutils.for_range(builder, end, start=first) as inner:
            rest = builder.load(left)
            bit = builder.cttz(rest, ir.IntType(1)(1))
            move = code.item(moves, builder.add(builder.mul(outer.index, WORD(64)), bit))
            builder.store(builder.and_(rest, builder.sub(rest, WORD(1))), left)
            builder.store(code.shared(move), code.slot(found, inner.index))
    return found


def _apply(engine: LoweredEngine[Any, Any]) -> Callable[..., object]:
    program, outcomes = engine.programs["apply"]
    code = Builtin("apply", 2, engine.as_written("apply"))
    builder, (state, move) = code.builder, code.arguments
    code.emitter.require(builder.not_(_is_over(code, state)))
    inputs = [*_leaves(code, state, program.inputs[:-1]), _code_of(code, engine, move)]
    outcome, *leaves = code.emitter.run(program, inputs)
    fields = {
        "_leaves": code.new_tuple(list(map(code.new_int, leaves, program.outputs[1:]))),
        "_engine": code.shared(code.constant(engine)),
        "outcome": code.shared(code.item(code.constant(outcomes), outcome)),
    }
    after = code.made(
        code.call("PyType_GenericAlloc", OBJECT, code.constant(engine.state_type), WORD(0))
    )
    for name, value in fields.items():
        builder.store(value, _field(code, after, name))
    builder.ret(after)
    return code.finished()


def _code_of(code: Builtin, engine: Engine[Any, Any], move: Value) -> Value:
    """The code of one of the game's own move objects. For any other, the function gives up."""
    codes = {key: entry.code for key, entry in engine.rulebook.by_identity.items()}
    identity = code.made(code.call("PyLong_FromVoidPtr", OBJECT, move))
    found = code.call("PyDict_GetItem", OBJECT, code.constant(codes), identity)
    code.release(identity)
    code.emitter.require(cgutils.is_not_null(code.builder, found))
    return code.call("PyLong_AsSsize_t", WORD, found)


def _observed(engine: LoweredEngine[Any, Any]) -> Callable[..., object]:
    program, shape = engine.programs["planes"].program, shape_of(engine)
    code = Builtin("observed", 1, engine.as_written("observed"))
    values = code.emitter.run(program, _numbers(code, code.arguments[0], program.inputs))
    size = WORD(len(shape.planes) * shape.cells)
    found = code.made(code.call("PyBytes_FromStringAndSize", OBJECT, OBJECT(None), size))
    planes.write_bytes(code.builder, shape, values, code.bytes_of(found))
    code.builder.ret(found)
    return code.finished()


_WRITERS = {"legal_moves": _legal_moves, "apply": _apply, "observed": _observed}
