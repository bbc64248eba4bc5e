"""Letting compiled code call the functions of a kit game's kernel, which it then inlines."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target

from abstract_games.compiler.machine import planes
from abstract_games.compiler.machine.emitter import WORD, Emitter, Value, joined, split
from abstract_games.compiler.program import Variable, bodies_of, walk
from abstract_games.core.errors import GameError
from abstract_games.kit.kernels import LoweredFunction, words_in

_FAILED = (
    "a rule raised an error in compiled code, or a number in it outgrew 64 bits:"
    " check_game shows where"
)


def fingerprint(function: LoweredFunction) -> bytes:
    """A digest of all that decides the function's machine code."""
    program, book = function.program, function.rulebook
    numbers: dict[object, int] = {}

    def named(thing: object) -> object:
        if isinstance(thing, tuple | list):
            return [named(each) for each in thing]
        if isinstance(thing, int | str):
            return thing
        bounds = (thing.mask, thing.most) if isinstance(thing, Variable) else ()
        return numbers.setdefault(thing, len(numbers)), *bounds

    facts: list[object] = [function.role, named(program.inputs), named(program.outputs)]
    for each in walk(program.body):
        own = [
            value for name, value in vars(each).items() if name not in ("body", "then", "otherwise")
        ]
        facts.append((type(each).__name__, named([each, *own]), list(map(len, bodies_of(each)))))
    facts.append(
        (book.plane_types, book.game.planes_last, len(book.game.board), book.layout.bounds)
    )
    return hashlib.sha256(repr(facts).encode()).digest()


def _run(
    context: Any, builder: Any, function: LoweredFunction, position: Value, *others: Value
) -> tuple[Emitter, list[Value]]:
    words, inputs = cgutils.unpack_tuple(builder, position), []
    for bound in function.rulebook.layout.bounds:
        inputs.append(joined(builder, words[: words_in(bound)]))
        del words[: words_in(bound)]
    emitter = Emitter(
        builder, lambda: context.call_conv.return_user_exc(builder, GameError, (_FAILED,))
    )
    return emitter, emitter.run(function.program, [*inputs, *words, *others])


@cache
def _intrinsic(function: LoweredFunction) -> object:
    book, outputs = function.rulebook, len(function.program.outputs)
    widths: Sequence[int] = [*map(words_in, book.layout.bounds), 1]
    position = types.UniTuple(types.int64, sum(widths))

    def legal_sets(_context: Any, _position: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            _, sets = _run(context, builder, function, *arguments)
            return context.make_tuple(builder, signature.return_type, sets)

        return types.UniTuple(types.int64, outputs)(position), emit

    def play(_context: Any, _position: Any, _code: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            _, leaves = _run(context, builder, function, *arguments)
            pairs = zip(leaves, widths, strict=True)
            words = [word for leaf, width in pairs for word in split(builder, leaf, width)]
            return context.make_tuple(builder, position, words)

        return position(position, types.int64), emit

    def observe(_context: Any, _position: Any, out: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            emitter, values = _run(context, builder, function, arguments[0])
            array = context.make_array(out)(context, builder, arguments[1])
            size = WORD(outputs * len(book.game.board))
            emitter.require(builder.icmp_signed(">=", builder.extract_value(array.shape, 0), size))
            planes.write(context, builder, book, values, out, array)
            return context.get_dummy_value()

        is_flat = isinstance(out, types.Array) and out.ndim == 1
        return (types.void(position, out), emit) if is_flat else None

    def may_end(_context: Any, _position: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            _, (value,) = _run(context, builder, function, *arguments)
            return builder.icmp_unsigned("!=", value, WORD(0))

        return types.boolean(position), emit

    by_role = {"legal_sets": legal_sets, "play": play, "planes": observe, "may_end": may_end}
    return extending.intrinsic(by_role[function.role])


@cache
def _numba_type(function: LoweredFunction) -> object:
    intrinsic = _intrinsic(function)
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(intrinsic)


extending.typeof_impl.register(LoweredFunction)(lambda function, _: _numba_type(function))
