"""Calling a game's rules by their addresses, from code that is compiled once for all games.

Each rule is a function in Numba's calling convention, so that its errors reach Python. It takes the
address of a position, a number, and the address to write to, and it returns a number.
"""

from __future__ import annotations

from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target

from abstract_games.compiler.bits import words_in
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine import planes
from abstract_games.compiler.machine.drivers import announce, compiling
from abstract_games.compiler.machine.emitter import WORD, split
from abstract_games.compiler.machine.intrinsics import intrinsic
from abstract_games.compiler.machine.lowered import emit_rule, fingerprint
from abstract_games.compiler.machine.objects import function_address

_ARGUMENTS = (types.int64,) * 3


@lru_cache(maxsize=256)
def rule_address(function: KernelFunction, game_name: str) -> int:
    """That of a kit game's rule. Numba's compiler takes no part, which saves most of the time."""
    with compiling(game_name):
        return function_address(fingerprint(function), partial(_write, function, game_name))


def _write(function: KernelFunction, game_name: str, module: Any, name: str) -> None:
    announce(game_name)
    function.check()
    context, shape = cpu_target.target_context, function.shape
    written = ir.Function(module, _function_type(context), name)
    builder = ir.IRBuilder(written.append_basic_block())
    given, number, out = context.call_conv.get_arguments(written)
    widths = [*map(words_in, shape.bounds), 1]
    position = builder.load(builder.inttoptr(given, ir.ArrayType(WORD, sum(widths)).as_pointer()))
    others = [number] if function.role == "play" else []
    emitter, values = emit_rule(context, builder, function, position, *others)
    if function.role == "observe":
        emitter.require(builder.icmp_signed(">=", number, WORD(len(values) * shape.cells)))
        array = SimpleNamespace(data=builder.inttoptr(out, cgutils.voidptr_t))
        planes.write(context, builder, shape, values, types.int8[::1], array)
    elif function.role != "may_end":
        if function.role != "legal_sets":
            pairs = zip(values, widths, strict=True)
            values = [word for leaf, width in pairs for word in split(builder, leaf, width)]
        first = builder.inttoptr(out, WORD.as_pointer())
        for at, word in enumerate(values):
            builder.store(word, builder.gep(first, [WORD(at)]))
    context.call_conv.return_value(builder, values[0] if function.role == "may_end" else WORD(0))


def _function_type(context: Any) -> Any:
    return context.call_conv.get_function_type(types.int64, _ARGUMENTS)


@intrinsic
def call(_context: Any, _rule: Any, _position: Any, _number: Any, _out: Any) -> Any:
    """Run the rule at an address."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        rule = builder.inttoptr(arguments[0], _function_type(context).as_pointer())
        convention = context.call_conv
        status, value = convention.call_function(
            builder, rule, types.int64, _ARGUMENTS, arguments[1:]
        )
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    return types.int64(types.int64, *_ARGUMENTS), emit


@intrinsic
def address_of(_context: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ptrtoint(context.make_array(array)(context, builder, *arguments).data, WORD)

    return types.int64(array), emit


@intrinsic
def array_at(_context: Any, _address: Any, _count: Any, item: Any) -> Any:
    """The memory at an address, as a flat array of a NumPy type."""
    kind = item.instance_type[::1]

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        made, size = context.make_array(kind)(context, builder), WORD(kind.dtype.bitwidth // 8)
        data = builder.inttoptr(arguments[0], made.data.type)
        context.populate_array(
            made, data=data, shape=[arguments[1]], strides=[size], itemsize=size, meminfo=None
        )
        return made._getvalue()

    return kind(types.int64, types.int64, item), emit
