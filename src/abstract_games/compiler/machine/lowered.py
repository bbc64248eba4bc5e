"""Letting compiled code call the functions of a kit game's kernel, which it then inlines."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target

from abstract_games.compiler.bits import words_in
from abstract_games.compiler.digest import digest_of
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine import planes
from abstract_games.compiler.machine.emitter import WORD, Emitter, Value, joined, split
from abstract_games.compiler.machine.stopping import emit_stop


def fingerprint(function: KernelFunction) -> bytes:
    """A digest of all that decides the function's machine code."""
    facts = function.role, digest_of(function.program()), function.shape
    return hashlib.sha256(repr(facts).encode()).digest()


def emit_rule(
    context: Any, builder: Any, function: KernelFunction, position: Value, *others: Value
) -> tuple[Emitter, list[Value]]:
    words, inputs = cgutils.unpack_tuple(builder, position), []
    for bound in function.shape.bounds:
        inputs.append(joined(builder, words[: words_in(bound)]))
        del words[: words_in(bound)]
    given = [*cgutils.unpack_tuple(builder, position), *others]
    emitter = Emitter(builder, lambda: emit_stop(context, builder, function.role, given))
    return emitter, emitter.run(function.program(), [*inputs, *words, *others])


@cache
def _intrinsic(function: KernelFunction) -> object:
    shape, outputs = function.shape, len(function.program().outputs)
    widths: Sequence[int] = [*map(words_in, shape.bounds), 1]
    position = types.UniTuple(types.int64, sum(widths))

    def legal_sets(_context: Any, _position: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            _, sets = emit_rule(context, builder, function, *arguments)
            return context.make_tuple(builder, signature.return_type, sets)

        return types.UniTuple(types.int64, outputs)(position), emit

    def emit_position(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        _, leaves = emit_rule(context, builder, function, *arguments)
        pairs = zip(leaves, widths, strict=True)
        words = [word for leaf, width in pairs for word in split(builder, leaf, width)]
        return context.make_tuple(builder, position, words)

    def play(_context: Any, _position: Any, _code: Any) -> Any:
        return position(position, types.int64), emit_position

    def rewrite(_context: Any, _position: Any) -> Any:
        return position(position), emit_position

    def observe(_context: Any, _position: Any, out: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            emitter, values = emit_rule(context, builder, function, arguments[0])
            array = context.make_array(out)(context, builder, arguments[1])
            size = WORD(outputs * shape.cells)
            emitter.require(builder.icmp_signed(">=", builder.extract_value(array.shape, 0), size))
            planes.write(context, builder, shape, values, out, array)
            return context.get_dummy_value()

        is_flat = isinstance(out, types.Array) and out.ndim == 1
        return (types.void(position, out), emit) if is_flat else None

    def may_end(_context: Any, _position: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            _, (value,) = emit_rule(context, builder, function, *arguments)
            return builder.icmp_unsigned("!=", value, WORD(0))

        return types.boolean(position), emit

    def number(_context: Any, _position: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            _, (value,) = emit_rule(context, builder, function, *arguments)
            return split(builder, value, 1)[0]

        return types.int64(position), emit

    by_role = {"legal_sets": legal_sets, "play": play, "observe": observe, "may_end": may_end}
    by_role |= {"likeness": rewrite, "repeated": rewrite, "hint": number, "margin": number}
    return extending.intrinsic(by_role[function.role])


@cache
def _numba_type(function: KernelFunction) -> object:
    intrinsic = _intrinsic(function)
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(intrinsic)


extending.typeof_impl.register(KernelFunction)(lambda function, _: _numba_type(function))
