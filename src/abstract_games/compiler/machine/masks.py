"""Writing a kernel's legal sets as a row of a mask, in LLVM instructions."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from abstract_games.compiler.machine.emitter import WORD, Value
from abstract_games.compiler.machine.intrinsics import intrinsic
from abstract_games.core.kernel import BIT_MASK, SET_SHIFT

Bools = NDArray[np.bool_]

_LANES = 32


def mask_storer(codes: tuple[int, ...]) -> Callable[[Bools, int, tuple[int, ...]], None]:
    """An instruction that gathers the bits of 32 actions at a time, and stores them as bytes."""

    @intrinsic
    def store_mask(_context: Any, array: Any, _row: Any, sets: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            data = context.make_array(array)(context, builder, arguments[0]).data
            row = builder.gep(data, [builder.mul(arguments[1], WORD(len(codes)))])
            words = [
                context.cast(builder, builder.extract_value(arguments[2], at), kind, types.int64)
                for at, kind in enumerate(sets)
            ]
            store_bits(
                builder,
                lambda first, end: _gathered(builder, words, codes[first:end]),
                row,
                len(codes),
            )
            return context.get_dummy_value()

        return types.void(array, types.int64, sets), emit

    return store_mask


def store_bits(builder: Any, bits: Callable[[int, int], Value], start: Value, count: int) -> None:
    """Write so many bits as bytes. ``bits(first, end)`` has those of a range as its lowest."""
    # LLVM can abort the process on a vector of bits whose length is no power of two.
    lanes = min(_LANES, 1 << count.bit_length() - 1)
    # The last store overlaps the one before it, so that each is a whole vector.
    for first in (*range(0, count - lanes, lanes), count - lanes):
        some = builder.trunc(bits(first, first + lanes), ir.IntType(lanes))
        some = some if np.little_endian else builder.bitreverse(some)
        flags = builder.bitcast(some, ir.VectorType(ir.IntType(1), lanes))
        flags = builder.zext(flags, ir.VectorType(ir.IntType(8), lanes))
        place = builder.bitcast(builder.gep(start, [WORD(first)]), flags.type.as_pointer())
        builder.store(flags, place, align=1)


def _gathered(builder: Any, words: list[Any], codes: tuple[int, ...]) -> Any:
    """The bits with these codes, side by side. Each run of consecutive codes moves as one."""
    bits = WORD(0)
    for _, run in groupby(enumerate(codes), lambda each: each[1] - each[0]):
        (at, code), *rest = run
        if code >> SET_SHIFT < len(words):
            part = builder.lshr(words[code >> SET_SHIFT], WORD(code & BIT_MASK))
            part = builder.and_(part, WORD((2 << len(rest)) - 1))
            bits = builder.or_(bits, builder.shl(part, WORD(at)))
    return bits
