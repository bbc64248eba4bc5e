"""Writing a kit game's observation from its planes' integers, in LLVM instructions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from abstract_games.compiler.kernel import Plane, Shape
from abstract_games.compiler.machine.emitter import WORD, Value, resized
from abstract_games.compiler.machine.masks import store_bits

_BYTE, _INDEX = ir.IntType(8), ir.IntType(32)


def write(
    context: Any,
    builder: Any,
    shape: Shape,
    planes: Sequence[Value],
    kind: Any,
    out: Any,
) -> None:
    """``out`` is an array of the Numba type ``kind``, and has room."""
    if kind.dtype in (types.int8, types.uint8) and kind.layout == "C":
        write_bytes(builder, shape, planes, out.data)
        return

    def store(at: Value, value: Value) -> None:
        place = cgutils.get_item_pointer(context, builder, kind, out, [at])
        value = context.cast(builder, value, types.int64, kind.dtype)
        context.pack_value(builder, kind.dtype, value, place)

    _write_each(builder, shape, planes, store)


def write_bytes(builder: Any, shape: Shape, planes: Sequence[Value], start: Value) -> None:
    cells, typed = shape.cells, list(zip(shape.planes, planes, strict=True))

    def store(at: Value, value: Value) -> None:
        builder.store(builder.trunc(value, _BYTE), builder.gep(start, [at]))

    if np.little_endian and not shape.planes_last:
        for number, (plane_type, plane) in enumerate(typed):
            first = builder.gep(start, [WORD(number * cells)])
            _write_plane(builder, plane_type, plane, first, cells)
    elif np.little_endian and cells <= 64 and Plane.COUNTS not in shape.planes:
        _write_rows(builder, typed, start, cells)
    else:
        _write_each(builder, shape, planes, store)


def _write_each(
    builder: Any, shape: Shape, planes: Sequence[Value], store: Callable[[Value, Value], None]
) -> None:
    steps = (1, len(planes)) if shape.planes_last else (shape.cells, 1)
    for number, (plane_type, plane) in enumerate(zip(shape.planes, planes, strict=True)):
        with cgutils.for_range(builder, WORD(shape.cells)) as loop:
            at = builder.add(WORD(number * steps[0]), builder.mul(loop.index, WORD(steps[1])))
            store(at, _value_at(builder, plane_type, plane, loop.index, shape.cells))


def _value_at(builder: Any, plane_type: Plane, plane: Value, cell: Value, cells: int) -> Value:
    if plane_type is Plane.NUMBER:
        return plane
    width = 1 if plane_type is Plane.CELLS else 8
    plane = resized(builder, plane, ir.IntType(-(-cells * width // 64) * 64))
    places = resized(builder, builder.mul(cell, WORD(width)), plane.type)
    return builder.and_(resized(builder, builder.lshr(plane, places), WORD), WORD((1 << width) - 1))


def _store(builder: Any, value: Value, start: Value, offset: int) -> None:
    place = builder.bitcast(builder.gep(start, [WORD(offset)]), value.type.as_pointer())
    builder.store(value, place, align=1)


def _write_plane(builder: Any, plane_type: Plane, plane: Value, start: Value, cells: int) -> None:
    if plane_type is Plane.NUMBER:
        cgutils.memset(builder, start, WORD(cells), builder.trunc(plane, _BYTE))
    elif plane_type is Plane.COUNTS:
        _store(builder, resized(builder, plane, ir.IntType(8 * cells)), start, 0)
    else:
        plane = resized(builder, plane, ir.IntType(-(-cells // 64) * 64))
        store_bits(builder, lambda first, _: builder.lshr(plane, plane.type(first)), start, cells)


def _write_rows(builder: Any, planes: list[tuple[Plane, Value]], start: Value, cells: int) -> None:
    """With the planes last: a vector holds all of them, and each cell's row is one shift of it."""
    lane = ir.IntType(16 if cells <= 16 else 64)
    wide, narrow = ir.VectorType(lane, len(planes)), ir.VectorType(_BYTE, len(planes))
    sets, numbers = wide([0] * len(planes)), narrow([0] * len(planes))
    for number, (plane_type, plane) in enumerate(planes):
        if plane_type is Plane.CELLS:
            sets = builder.insert_element(sets, resized(builder, plane, lane), _INDEX(number))
        else:
            numbers = builder.insert_element(numbers, builder.trunc(plane, _BYTE), _INDEX(number))
    for cell in range(cells):
        flags = builder.trunc(builder.lshr(sets, wide([cell] * len(planes))), narrow)
        row = builder.or_(builder.and_(flags, narrow([1] * len(planes))), numbers)
        _store(builder, row, start, cell * len(planes))
