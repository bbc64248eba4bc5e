"""The few operations that compiled code needs and Python cannot spell."""

from __future__ import annotations

from collections.abc import Callable
from types import MethodDescriptorType
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numpy.typing import NDArray

from abstract_games.compiler.machine.emitter import selected
from abstract_games.compiler.machine.processor import has_quick_bmi2
from abstract_games.core import bits

Position = tuple[int, ...]
Ints = NDArray[np.int64]

_WORD = ir.IntType(64)

intrinsic: Callable[[Callable[..., object]], Callable[..., Any]] = extending.intrinsic


@intrinsic
def _count_bits(_context: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@intrinsic
def _bit_length(_context: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.sub(_WORD(64), builder.ctlz(arguments[0], ir.IntType(1)(0)))

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(_context: Any, _number: Any) -> Any:
    """The index of the lowest set bit."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@intrinsic
def _deposit(_context: Any, _bits: Any, _places: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_WORD, [_WORD, _WORD])
        pdep = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        return builder.call(pdep, arguments)

    return types.int64(types.int64, types.int64), emit


def _nth_bit_by_deposit(bit_set: int, n: int) -> int:
    index: int = lowest_bit(_deposit(1 << n, bit_set))
    return index


def _nth_bit_by_halving(bit_set: int, n: int) -> int:
    index = 0
    for width in (32, 16, 8, 4, 2, 1):
        lower = bits.count_bits(bit_set & (1 << width) - 1)
        higher = n >= lower
        index = choose(higher, index + width, index)
        bit_set = choose(higher, bit_set >> width, bit_set)
        n = choose(higher, n - lower, n)
    return index


nth_bit = _nth_bit_by_deposit if has_quick_bmi2() else _nth_bit_by_halving
"""The index of the set bit that has ``n`` others below it."""


@intrinsic
def choose(_context: Any, _condition: Any, _yes: Any, _no: Any) -> Any:
    """``yes if condition else no`` without a jump, for conditions that are as good as random."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return selected(builder, *arguments)

    return types.int64(types.boolean, types.int64, types.int64), emit


@intrinsic
def load_position(_context: Any, array: Any, _row: Any, size: Any) -> Any:
    """A row of a C-ordered array as a tuple, whose size is a constant."""
    if not isinstance(size, types.IntegerLiteral):
        return None
    position = types.UniTuple(types.int64, size.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        row = builder.gep(data, [builder.mul(arguments[1], _WORD(position.count))])
        parts = [builder.load(builder.gep(row, [_WORD(at)])) for at in range(position.count)]
        return context.make_tuple(builder, position, parts)

    return position(array, types.int64, size), emit


@intrinsic
def in_memory(_context: Any, sets: Any) -> Any:
    """A tuple as an array on the caller's stack. Numba indexes a long tuple by a jump each time."""
    if isinstance(sets, types.Array):
        return sets(sets), lambda _context, _builder, _signature, arguments: arguments[0]
    item, count = types.int64, len(sets)
    kind = types.Array(item, 1, "C")

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data, array = cgutils.alloca_once(builder, _WORD, count), context.make_array(kind)
        for at, value in enumerate(cgutils.unpack_tuple(builder, arguments[0])):
            builder.store(
                context.cast(builder, value, sets[at], item), builder.gep(data, [_WORD(at)])
            )
        made = array(context, builder)
        shape, size = [_WORD(count)], _WORD(8)
        context.populate_array(
            made, data=data, shape=shape, strides=[size], itemsize=size, meminfo=None
        )
        return made._getvalue()

    return kind(sets), emit


def store_position(array: Ints, row: int, position: Position) -> None:
    for at, part in enumerate(position):
        array[row, at] = part


def _type_of_method(method: object, _context: object) -> object:
    """Kernels call two methods of ``int`` as functions, which ``overload`` cannot register."""
    known: dict[object, object] = {bits.count_bits: _count_bits, bits.bit_length: _bit_length}
    instruction = known.get(method)
    return instruction and cpu_target.typing_context.resolve_value_type(instruction)


extending.typeof_impl.register(MethodDescriptorType)(_type_of_method)
