"""A set of a few hundred cells in one vector register, where it would take up half the others."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.bits import words_in
from abstract_games.compiler.machine.processor import has_long_vectors
from abstract_games.compiler.program import Assign, Atom, mask_of

Value = Any

_WORD = ir.IntType(64)
_LANES_FOR_WORDS = {4: 4, 5: 8, 6: 8, 7: 8, 8: 8}
_BITWISE = {"and": "and_", "or": "or_", "xor": "xor"}


def vector_for(*atoms: Atom) -> Any:
    """The type that holds any of these, or ``None`` if they are better off as plain integers."""
    lanes = _LANES_FOR_WORDS.get(max(words_in(mask_of(atom) or 0) for atom in atoms))
    return ir.VectorType(_WORD, lanes) if lanes and has_long_vectors() else None


def any_bit(builder: Any, vector: Value) -> Value:
    words = _words_with_bits(builder, vector)
    return builder.icmp_unsigned("!=", words, words.type(0))


def _words_with_bits(builder: Any, vector: Value) -> Value:
    flags = builder.icmp_unsigned("!=", vector, vector.type(None))
    return builder.bitcast(flags, ir.IntType(vector.type.count))


def computed(builder: Any, assign: Assign, read: Callable[[Atom, Any], Value]) -> Value | None:
    """The result, if it is of a long set, and vectors are good at the operation."""
    operation, atoms = assign.operation, assign.operands
    if (kind := vector_for(*atoms, assign.target)) is None:
        return None
    if operation in _BITWISE:
        return getattr(builder, _BITWISE[operation])(*(read(atom, kind) for atom in atoms))
    if operation in ("equal", "unequal"):
        differs = any_bit(builder, builder.xor(*(read(atom, kind) for atom in atoms)))
        return builder.not_(differs) if operation == "equal" else differs
    if operation in ("shift_right", "shifted_up") and isinstance(atoms[1], int):
        if operation == "shift_right":
            return _shifted_down(builder, read(atoms[0], kind), atoms[1])
        moved = _shifted_down(builder, read(atoms[0], kind), -atoms[1])
        return builder.and_(moved, read(atoms[2], kind))
    if operation == "lowest":
        words = _words_with_bits(builder, vector := read(atoms[0], kind))
        first = builder.and_(words, builder.neg(words))
        first = builder.bitcast(first, ir.VectorType(ir.IntType(1), kind.count))
        lowest = builder.and_(vector, builder.sub(kind(None), vector))
        return builder.select(first, lowest, kind(None))
    if operation == "bit_count":
        counts = _call(builder, "ctpop", kind, read(atoms[0], kind))
        return _call(builder, "vector.reduce.add", _WORD, counts)
    return None


def _shifted_down(builder: Any, vector: Value, places: int) -> Value:
    kind, (words, bits) = vector.type, divmod(places, 64)

    def from_word(first: int) -> Value:
        sources = (
            at if 0 <= at < kind.count else kind.count for at in range(first, first + kind.count)
        )
        order = ir.VectorType(ir.IntType(32), kind.count)(list(sources))
        return builder.shuffle_vector(vector, kind(None), order)

    low = builder.lshr(from_word(words), kind(bits))
    return builder.or_(low, builder.shl(from_word(words + 1), kind(64 - bits))) if bits else low


def _call(builder: Any, name: str, result: Any, vector: Value) -> Value:
    kind, name = ir.FunctionType(result, [vector.type]), f"llvm.{name}.v{vector.type.count}i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])
