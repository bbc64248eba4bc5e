"""The LLVM instructions of an accelerated engine's functions.

The code is kept on disk, so each writer is given only a program and plain data, which name it.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.bits import ones
from abstract_games.compiler.kernel import Shape
from abstract_games.compiler.machine import planes
from abstract_games.compiler.machine.builtin import OBJECT, Builtin
from abstract_games.compiler.machine.emitter import WORD, Value, split
from abstract_games.compiler.program import Program, Variable

Offsets = dict[str, int]
"""Where a state holds each of its fields."""

_GOLDEN = 0x9E3779B97F4A7C15


def legal_moves(code: Builtin, program: Program, offsets: Offsets, known: list[list[int]]) -> None:
    """``known`` has, for each family, the words of the bits that stand for moves."""
    builder, state = code.builder, code.argument(0)
    with builder.if_then(_is_over(code, state, offsets)):
        builder.ret(code.new_tuple([]))
    leaves = builder.load(code.field(state, offsets["_leaves"]))
    legal, words = code.emitter.run(program, _numbers(code, leaves, program.inputs)), list[Value]()
    for family_bits, masks in zip(legal, known, strict=True):
        words += map(builder.and_, split(builder, family_bits, len(masks)), map(WORD, masks))
    builder.ret(_listed(code, words))


def _listed(code: Builtin, words: Sequence[Value]) -> Value:
    """A tuple of the moves whose bits are set. One loop serves all words, to compile quickly."""
    builder, moves = code.builder, code.constant("moves")
    stored, total = cgutils.alloca_once(builder, WORD, len(words)), WORD(0)
    for number, word in enumerate(words):
        builder.store(word, builder.gep(stored, [WORD(number)]))
        total = builder.add(total, builder.ctpop(word))
    found = code.made(code.call("PyTuple_New", OBJECT, total))
    filled, left = cgutils.alloca_once_value(builder, WORD(0)), cgutils.alloca_once(builder, WORD)
    with cgutils.for_range(builder, WORD(len(words))) as outer:
        word, first = builder.load(builder.gep(stored, [outer.index])), builder.load(filled)
        builder.store(word, left)
        builder.store(end := builder.add(first, builder.ctpop(word)), filled)
        with cgutils.for_range(builder, end, start=first) as inner:
            rest = builder.load(left)
            bit = builder.cttz(rest, ir.IntType(1)(1))
            move = code.item(moves, builder.add(builder.mul(outer.index, WORD(64)), bit))
            builder.store(builder.and_(rest, builder.sub(rest, WORD(1))), left)
            builder.store(code.shared(move), code.slot(found, inner.index))
    return found


def apply(code: Builtin, program: Program, offsets: Offsets) -> None:
    builder, state, move = code.builder, code.argument(0), code.argument(1)
    code.emitter.require(builder.not_(_is_over(code, state, offsets)))
    before = builder.load(code.field(state, offsets["_leaves"]))
    inputs = [*_numbers(code, before, program.inputs[:-1]), _code_of(code, move)]
    outcome, *leaves = code.emitter.run(program, inputs)
    fields = {
        "_leaves": code.new_tuple(list(map(code.new_int, leaves, program.outputs[1:]))),
        "_engine": code.shared(code.constant("engine")),
        "outcome": code.shared(code.item(code.constant("outcomes"), outcome)),
    }
    after = code.made(code.call("PyType_GenericAlloc", OBJECT, code.constant("state"), WORD(0)))
    for name, value in fields.items():
        builder.store(value, code.field(after, offsets[name]))
    builder.ret(after)


def table_of(codes: Mapping[int, int]) -> bytes:
    """A hash table: a mask for its slots, and then each slot's address and code."""
    mask = ones((4 * len(codes)).bit_length())
    table = array("Q", [mask, *[0, 0] * (mask + 1)])
    for address, code in codes.items():
        slot = address * _GOLDEN >> 32 & mask
        while table[1 + 2 * slot]:
            slot = slot + 1 & mask
        table[1 + 2 * slot], table[2 + 2 * slot] = address, code
    return table.tobytes()


def _code_of(code: Builtin, move: Value) -> Value:
    """The code of one of the game's own move objects. For any other, the function gives up."""
    builder, address = code.builder, code.builder.ptrtoint(move, WORD)
    table = builder.bitcast(code.bytes_of(code.constant("codes")), WORD.as_pointer())
    first = builder.lshr(builder.mul(address, WORD(_GOLDEN)), WORD(32))
    slot = cgutils.alloca_once_value(builder, first)
    probe, found = builder.append_basic_block("probe"), builder.append_basic_block("found")
    builder.branch(probe)
    builder.position_at_end(probe)
    at = builder.and_(builder.load(slot), builder.load(table))
    builder.store(builder.add(at, WORD(1)), slot)
    entry = builder.gep(table, [builder.add(builder.shl(at, WORD(1)), WORD(1))])
    code.emitter.require(builder.icmp_unsigned("!=", builder.load(entry), WORD(0)))
    builder.cbranch(builder.icmp_unsigned("==", builder.load(entry), address), found, probe)
    builder.position_at_end(found)
    return builder.load(builder.gep(entry, [WORD(1)]))


def observed(code: Builtin, program: Program, shape: Shape) -> None:
    values = code.emitter.run(program, _numbers(code, code.argument(0), program.inputs))
    size = WORD(len(shape.planes) * shape.cells)
    found = code.made(code.call("PyBytes_FromStringAndSize", OBJECT, OBJECT(None), size))
    planes.write_bytes(code.builder, shape, values, code.bytes_of(found))
    code.builder.ret(found)


def _numbers(code: Builtin, leaves: Value, inputs: Sequence[Variable]) -> list[Value]:
    return [code.number(code.item(leaves, WORD(at)), it) for at, it in enumerate(inputs)]


def _is_over(code: Builtin, state: Value, offsets: Offsets) -> Value:
    outcome = code.builder.load(code.field(state, offsets["outcome"]))
    return code.builder.icmp_unsigned("!=", outcome, code.constant("none"))
