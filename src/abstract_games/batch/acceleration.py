"""A kit game whose states get their moves, and make them, in compiled code."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils

from abstract_games import kit
from abstract_games.compiler.machine.builtin import OBJECT, Builtin
from abstract_games.compiler.machine.drivers import announce, require_jit
from abstract_games.compiler.machine.emitter import WORD, Value, split
from abstract_games.compiler.program import Variable
from abstract_games.core.errors import MissingAbilityError
from abstract_games.core.protocols import Game
from abstract_games.core.wording import quoted
from abstract_games.kit.bits import ones
from abstract_games.kit.engine import Engine
from abstract_games.kit.kernels import words_in

G = TypeVar("G", bound=Game[Any])


def accelerated(game: G, /) -> G:
    """The same game, with its states' ``legal_moves``, ``apply`` and ``outcome`` compiled.

    >>> plain = ag.load("othello")
    >>> fast = accelerated(plain)
    >>> ag.play(fast, "d3 c5") == ag.play(plain, "d3 c5")
    True

    The states that it gives are quick, and so are all that follow from them. They are equal to the
    plain ones, and hash, print and refuse moves alike. A pickle, of a state or of the game, is
    that of the plain one.

    :raises MissingAbilityError: if the game is not made with :mod:`abstract_games.kit`.
    :raises CompileError: with the file and line of a rule that cannot be compiled.
    """
    if not isinstance(game, kit.Game):
        raise MissingAbilityError(
            "batch.accelerated needs a game that is made with abstract_games.kit,"
            f" but {getattr(game, 'name', quoted(game))} is not"
        )
    require_jit()
    plain = game._plain_engine
    plain.refresh()
    if _CompiledEngine not in plain.edition.derived:
        plain.edition.derived[_CompiledEngine] = _CompiledEngine(plain.rulebook)
    engine = plain.edition.derived[_CompiledEngine]
    engine.refresh()
    engine.compile()
    fast = copy.copy(game)
    vars(fast)["_engine"] = engine
    return fast


class _CompiledEngine(Engine[Any, Any]):
    def compile(self) -> None:
        if "apply" not in self.edition.derived:
            announce(self.rulebook.game.name)
        self.legal_moves = self._lowered("legal_moves", self.interpreted_legal_moves)
        self.apply = self._lowered("apply", self.interpreted_apply)

    def _lowered(self, name: str, interpreted: Callable[..., Any]) -> Callable[..., Any]:
        if name not in _WRITERS:
            return super()._lowered(name, interpreted)
        if name not in self.edition.derived:
            self.edition.derived[name] = _WRITERS[name](self)
        function: Callable[..., Any] = self.edition.derived[name]
        return function


def _leaves(code: Builtin, values: Value, inputs: Sequence[Variable]) -> list[Value]:
    return [code.number(code.item(values, WORD(at)), it) for at, it in enumerate(inputs, 2)]


def _is_over(code: Builtin, values: Value) -> Value:
    return code.builder.icmp_unsigned("!=", code.item(values, WORD(1)), code.constant(None))


def _legal_moves(engine: Engine[Any, Any]) -> Callable[..., Any]:
    program = engine.edition.programs.legal_bits
    code = Builtin("legal_moves", 1, engine.interpreted_legal_moves)
    builder, (values,) = code.builder, code.arguments
    with builder.if_then(_is_over(code, values)):
        builder.ret(code.new_tuple([]))
    legal = code.emitter.run(program, _leaves(code, values, program.inputs))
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


def _apply(engine: Engine[Any, Any]) -> Callable[..., Any]:
    program, outcomes = engine.edition.programs.apply
    code = Builtin("apply", 2, engine.apply_otherwise)
    builder, (state, move) = code.builder, code.arguments
    field = code.constant("_values")
    values = code.made(code.call("PyObject_GetAttr", OBJECT, state, field))
    code.release(values)  # the state keeps them
    code.emitter.require(builder.not_(_is_over(code, values)))
    inputs = [*_leaves(code, values, program.inputs[:-1]), _code_of(code, engine, move)]
    outcome, *leaves = code.emitter.run(program, inputs)
    after = code.new_tuple(
        [
            code.shared(code.item(values, WORD(0))),
            code.shared(code.item(code.constant(outcomes), outcome)),
            *map(code.new_int, leaves, program.outputs[1:]),
        ]
    )
    result = code.made(
        code.call("PyType_GenericAlloc", OBJECT, code.constant(engine.state_type), WORD(0))
    )
    code.call("PyObject_GenericSetAttr", ir.IntType(32), result, field, after)
    code.release(after)
    builder.ret(result)
    return code.finished()


def _code_of(code: Builtin, engine: Engine[Any, Any], move: Value) -> Value:
    """The code of one of the game's own move objects. For any other, the function gives up."""
    codes = {key: entry.code for key, entry in engine.rulebook.by_identity.items()}
    identity = code.made(code.call("PyLong_FromVoidPtr", OBJECT, move))
    found = code.call("PyDict_GetItem", OBJECT, code.constant(codes), identity)
    code.release(identity)
    code.emitter.require(cgutils.is_not_null(code.builder, found))
    return code.call("PyLong_AsSsize_t", WORD, found)


_WRITERS = {"legal_moves": _legal_moves, "apply": _apply}
