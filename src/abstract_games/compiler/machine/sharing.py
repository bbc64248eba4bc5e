"""Operations on a C-ordered array of words that several threads use at once, by flat index."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from abstract_games.compiler.machine.intrinsics import intrinsic

_WORD_BYTES = 8


def _place(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@intrinsic
def read(_context: Any, array: Any, _index: Any) -> Any:
    """A word, read after all earlier reads and before all later ones."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("acquire")
        place = _place(context, builder, signature, arguments)
        return builder.load_atomic(place, "acquire", _WORD_BYTES)

    return types.int64(array, types.int64), emit


@intrinsic
def publish(_context: Any, array: Any, _index: Any, _word: Any) -> Any:
    """Write a word after all earlier writes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _place(context, builder, signature, arguments)
        builder.store_atomic(arguments[2], place, "release", _WORD_BYTES)
        return context.get_dummy_value()

    return types.void(array, types.int64, types.int64), emit


@intrinsic
def exchange(_context: Any, array: Any, _index: Any, _old: Any, _new: Any) -> Any:
    """Replace a word before all later writes, if it is still the old one. Says whether it was."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _place(context, builder, signature, arguments)
        found = builder.cmpxchg(place, *arguments[2:], "acq_rel", "monotonic")
        builder.fence("release")
        return builder.extract_value(found, 1)

    return types.boolean(array, types.int64, types.int64, types.int64), emit


@intrinsic
def prefetch(_context: Any, array: Any, _index: Any) -> Any:
    """Start to bring a word into the processor's cache."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = builder.bitcast(_place(context, builder, signature, arguments), cgutils.voidptr_t)
        option = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [place.type, option, option, option])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [place, option(0), option(3), option(1)])  # data, to read and keep
        return context.get_dummy_value()

    return types.void(array, types.int64), emit
