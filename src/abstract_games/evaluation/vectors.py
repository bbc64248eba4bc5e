"""Short vectors for compiled code, which LLVM maps onto whatever the processor has.

Numba widens 16-bit sums to 64 bits and cannot tell that two arrays are apart, so it does not find
these by itself. Arrays are flat, and no index is checked.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.datamodel import models

from abstract_games.compiler.machine.intrinsics import intrinsic

_INDEX = ir.IntType(32)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, count: int) -> None:
        self.element, self.count = element, count
        self.is_real = isinstance(element, types.Float)
        super().__init__(f"Vector({element}, {count})")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.count))


extending.register_model(Vector)(_VectorModel)


def _address(context: Any, builder: Any, array_type: Any, array: Any, at: Any, kind: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), kind.as_pointer())


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _spread(context: Any, builder: Any, value: Any, value_type: Any, vector: Vector) -> Any:
    """A vector as it is, or a number in every lane."""
    if isinstance(value_type, Vector):
        return value
    number = context.cast(builder, value, value_type, vector.element)
    first = builder.insert_element(context.get_value_type(vector)(None), number, _INDEX(0))
    return _lanes(builder, first, [0] * vector.count)


@intrinsic
def load(_context: Any, array: Any, _at: Any, count: Any) -> Any:
    """``array[at : at + count]``, where the count is a constant."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    vector = Vector(array.dtype, count.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = context.get_value_type(vector)
        return builder.load(
            _address(context, builder, array, arguments[0], arguments[1], kind), align=1
        )

    return vector(array, types.int64, count), emit


@intrinsic
def store(_context: Any, array: Any, _at: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        target, at, value = arguments
        builder.store(value, _address(context, builder, array, target, at, value.type), align=1)
        return context.get_dummy_value()

    return types.void(array, types.int64, vector), emit


def _lane_by_lane(operation: Callable[[Any, bool, Any, Any], Any]) -> Callable[..., Any]:
    """A function of a vector, and another or a number."""

    def define(_context: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            other = _spread(context, builder, arguments[1], right, left)
            return operation(builder, left.is_real, arguments[0], other)

        return left(left, right), emit

    return intrinsic(define)


def _exceeds(builder: Any, real: bool, left: Any, right: Any) -> Any:
    return (builder.fcmp_ordered if real else builder.icmp_signed)(">", left, right)


add = _lane_by_lane(lambda do, real, a, b: do.fadd(a, b) if real else do.add(a, b))
subtract = _lane_by_lane(lambda do, real, a, b: do.fsub(a, b) if real else do.sub(a, b))
multiply = _lane_by_lane(lambda do, real, a, b: do.fmul(a, b) if real else do.mul(a, b))
greater = _lane_by_lane(lambda do, real, a, b: do.select(_exceeds(do, real, a, b), a, b))
lesser = _lane_by_lane(lambda do, real, a, b: do.select(_exceeds(do, real, a, b), b, a))
where_positive = _lane_by_lane(
    lambda do, real, a, b: do.select(_exceeds(do, real, b, b.type(None)), a, a.type(None))
)
"""The first vector's lanes where the second's are above 0, and 0 elsewhere."""


@intrinsic
def as_reals(_context: Any, vector: Any) -> Any:
    reals = Vector(types.float32, vector.count)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = context.get_value_type(reals)
        return arguments[0] if vector.is_real else builder.sitofp(arguments[0], kind)

    return reals(vector), emit


@intrinsic
def differing(_context: Any, left: Any, right: Any) -> Any:
    """The set of lanes in which two vectors of 64 whole numbers differ."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        other = _spread(context, builder, arguments[1], right, left)
        flags = builder.icmp_signed("!=", arguments[0], other)
        if sys.byteorder == "big":
            flags = _lanes(builder, flags, list(reversed(range(64))))
        return builder.bitcast(flags, ir.IntType(64))

    return types.int64(left, right), emit


@intrinsic
def lane_sum(_context: Any, vector: Any) -> Any:
    """The sum of a power of two of reals."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        rest = arguments[0]
        while half := rest.type.count // 2:
            halves = (_lanes(builder, rest, list(range(at, at + half))) for at in (0, half))
            rest = builder.fadd(*halves)
        return builder.extract_element(rest, _INDEX(0))

    return vector.element(vector), emit


@intrinsic
def combine_rows(_context: Any, array: Any, _at: Any, count: Any, factors: Any) -> Any:
    """The sum of consecutive rows of ``count`` reals, each times its lane of the factors."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    vector = Vector(array.dtype, count.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        sums: list[Any] = []
        for row in range(factors.count):
            at = builder.add(arguments[1], arguments[1].type(row * vector.count))
            kind = context.get_value_type(vector)
            weights = builder.load(
                _address(context, builder, array, arguments[0], at, kind), align=1
            )
            term = builder.fmul(weights, _lanes(builder, arguments[3], [row] * vector.count))
            # Four sums at a time, so that no addition waits for the one before.
            sums.append(builder.fadd(sums.pop(0), term) if row >= 4 else term)
        return builder.fadd(builder.fadd(*sums[:2]), builder.fadd(*sums[2:]))

    return vector(array, types.int64, count, factors), emit


@intrinsic
def lane_of(_context: Any, vector: Any, _lane: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.extract_element(*arguments)

    return vector.element(vector, types.int64), emit
