"""A kit program as LLVM instructions, on integers as wide as its sets of cells."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.bits import indices, lowest, ones, words_in
from abstract_games.compiler.flow import short_arms
from abstract_games.compiler.machine import long_sets
from abstract_games.compiler.machine.processor import has_quick_bmi2
from abstract_games.compiler.program import (
    Assign,
    Atom,
    Block,
    Body,
    Check,
    Copy,
    If,
    Leave,
    Program,
    Statement,
    Variable,
    least_of,
    mask_of,
    most_of,
    walk,
)

Value = Any
WORD = ir.IntType(64)
_FALSE, _TRUE = ir.IntType(1)(0), ir.IntType(1)(1)
_IS_LITTLE = sys.byteorder == "little"
_MOST_SPECULATED = 16  # operations that cost less than a jump which is guessed wrongly
_MOST_WORDS_IN_REGISTERS = 4
MOST_ROUNDS = 1 << 27
"""Of one rule's loops. Machine code cannot be interrupted, so it stops by itself."""
_PLAIN = {"and": "and_", "or": "or_", "xor": "xor"}
_COUNTING = {"add": "add", "subtract": "sub", "multiply": "mul"}
_MASKED = {"product": "mul", "total": "add", "difference": "sub"}
_COMPARED = {"equal": "==", "unequal": "!=", "less": "<", "at_most": "<="}


def type_of(atom: Atom) -> Any:
    return ir.IntType(64 * words_in(mask_of(atom) or 0))


def resized(builder: Any, value: Value, kind: Any) -> Value:
    if value.type.width == kind.width:
        return value
    return (
        builder.zext(value, kind) if value.type.width < kind.width else builder.trunc(value, kind)
    )


def _held_as(atom: Atom) -> Any:
    return long_sets.vector_for(atom) or type_of(atom)


def _converted(builder: Any, value: Value, kind: Any) -> Value:
    """As ``resized``, where either may be a vector."""
    if value.type == kind:
        return value
    if isinstance(value.type, ir.VectorType):
        value = builder.bitcast(value, ir.IntType(64 * value.type.count))
    if isinstance(kind, ir.VectorType):
        return builder.bitcast(resized(builder, value, ir.IntType(64 * kind.count)), kind)
    return resized(builder, value, kind)


def joined(builder: Any, words: Sequence[Value]) -> Value:
    """One integer from its words, the lowest first."""
    kind = ir.IntType(64 * len(words))
    whole = resized(builder, words[0], kind)
    for place, word in enumerate(words[1:], 1):
        whole = builder.or_(whole, builder.shl(builder.zext(word, kind), kind(64 * place)))
    return whole


def split(builder: Any, value: Value, count: int) -> list[Value]:
    value = resized(builder, value, ir.IntType(64 * count))
    return [resized(builder, builder.lshr(value, value.type(64 * at)), WORD) for at in range(count)]


def selected(builder: Any, test: Value, yes: Value, no: Value) -> Value:
    """One of two values, with no jump. Unless it is marked, LLVM may turn it back into one."""
    value = builder.select(test, yes, no)
    value.set_metadata("unpredictable", builder.module.add_metadata([]))
    return value


def _relied_on(program: Program) -> set[Atom]:
    """What an index or a divisor is worked out from, and so must keep within its bounds."""
    statements, found = list(walk(program.body)), set[Atom]()
    for each in statements:
        if isinstance(each, Assign) and each.operation in ("look_up", "divide", "remainder"):
            is_padded = each.operation == "look_up" and each.operands[0] in program.inputs
            found.update(() if is_padded else each.operands[-1:])
    count = -1
    while count < len(found):
        count = len(found)
        for each in reversed(statements):
            if isinstance(each, Copy):
                found.update(source for target, source in each.pairs if target in found)
            elif isinstance(each, Assign) and each.target in found and each.operation != "look_up":
                found.update(each.operands)
    return found


def _is_long(atom: Atom) -> bool:
    return words_in(mask_of(atom) or 0) > _MOST_WORDS_IN_REGISTERS


def _can_be_in_place(assign: Assign, following: Statement | None) -> bool:
    """Whether the result at once replaces the long set that it is made from, as in a loop."""
    old, new = assign.operands[0], assign.target
    return (
        _is_long(old)
        and type_of(old) == type_of(new)
        and isinstance(following, Copy)
        and (old, new) in following.pairs
        and all(source is not old for _, source in following.pairs)
    )


def never_carries(pattern: Atom, places: Atom) -> bool:
    """Whether a product is copies of one word that do not overlap, at constant places."""
    mask = mask_of(pattern) or 0
    return (
        isinstance(places, int)
        and mask <= ones(64)
        and all(b - a >= mask.bit_length() for a, b in pairwise(indices(places)))
    )


def copies(builder: Any, word: Value, pattern: Atom, places: Atom, count: int) -> list[Value]:
    """The words of such a product. None waits for a carry, and those that are alike are shared."""
    words, places = [], most_of(places)
    for first in range(0, 64 * count, 64):
        words.append(builder.mul(word, word.type(places >> first & ones(64))))
        start = (places & ones(first)).bit_length() - 1
        if start >= 0 and first - start < most_of(pattern).bit_length():
            words[-1] = builder.or_(words[-1], builder.lshr(word, word.type(first - start)))
    return words


def _gathered(builder: Any, word: Value, among: Value) -> Value:
    if has_quick_bmi2():
        kind, name = ir.FunctionType(WORD, [WORD, WORD]), "llvm.x86.bmi.pext.64"
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, name), [word, among]
        )
    word = builder.and_(word, among)
    left, found = (cgutils.alloca_once_value(builder, each) for each in (word, WORD(0)))
    with cgutils.for_range(builder, builder.ctpop(word)):
        lower = builder.sub(rest := builder.load(left), WORD(1))
        place = builder.ctpop(builder.and_(among, builder.and_(lower, builder.not_(rest))))
        builder.store(builder.or_(builder.load(found), builder.shl(WORD(1), place)), found)
        builder.store(builder.and_(rest, lower), left)
    return builder.load(found)


def table_in(module: Any, kind: Any, table: Sequence[int]) -> Value:
    name = f"table.{kind.width}.{hashlib.sha256(repr(table).encode()).hexdigest()[:24]}"
    if name not in module.globals:
        # LLVM takes a table of just 0, 1, 3, 7... for x86's BZHI, and can then lose part of the
        # index. It does not with a 0 at the end.
        values = [it & (1 << kind.width) - 1 for it in (*table, 0)]
        cgutils.global_constant(module, name, ir.ArrayType(kind, len(values))(values))
    return module.globals[name]


class Emitter:
    """``fail`` ends the function, where the rule as it is written would raise an error."""

    def __init__(self, builder: Any, fail: Callable[[], object]) -> None:
        self._builder = builder
        self._values: dict[Variable, Value] = {}
        self._slots: dict[Variable, Value] = {}
        self._ends: dict[Block, Any] = {}
        self._is_taken = _TRUE
        """Whether the arm at hand counts, where both arms of a test are worked out."""
        self._rounds = cgutils.alloca_once(builder, WORD)
        self._failure = builder.append_basic_block("failure")
        with builder.goto_block(self._failure):
            fail()

    def run(self, program: Program, inputs: Sequence[Value]) -> list[Value]:
        self._inputs, delicate = program.inputs, _relied_on(program)
        for variable, value in zip(program.inputs, inputs, strict=True):
            self._values[variable] = self._bounded(value, variable, variable in delicate)
        self._builder.store(WORD(0), self._rounds)
        self._body(program.body)
        return [self._read(each) for each in program.outputs]

    def _bounded(self, value: Value, variable: Variable, exactly: bool) -> Value:
        """So that no input, however it was made, can read outside a table."""
        builder, most = self._builder, value.type(variable.most)
        if variable.mask is None:
            return value
        if variable.most == variable.mask or not exactly:
            return builder.and_(value, value.type(variable.mask))
        return builder.select(builder.icmp_unsigned("<", value, most), value, most)

    def require(self, test: Value) -> None:
        passed = self._builder.append_basic_block("passed")
        self._builder.cbranch(test, passed, self._failure).set_weights([1 << 20, 1])
        self._builder.position_at_end(passed)

    def _read(self, atom: Atom, kind: Any = None) -> Value:
        kind = kind or type_of(atom)
        if isinstance(atom, int) and isinstance(kind, ir.VectorType):
            return kind([atom >> 64 * word & ones(64) for word in range(kind.count)])
        if isinstance(atom, int):
            return kind(atom & (1 << kind.width) - 1)
        value = self._values[atom] if atom in self._values else self._builder.load(self._slot(atom))
        return _converted(self._builder, value, kind)

    def _slot(self, variable: Variable) -> Value:
        if variable not in self._slots:
            self._slots[variable] = cgutils.alloca_once(self._builder, _held_as(variable))
        return self._slots[variable]

    def _truth(self, atom: Atom) -> Value:
        if kind := long_sets.vector_for(atom):
            return long_sets.any_bit(self._builder, self._read(atom, kind))
        return self._builder.icmp_unsigned("!=", value := self._read(atom), value.type(0))

    def _jump(self, target: Any) -> None:
        if not self._builder.block.is_terminated:
            self._builder.branch(target)

    def _body(self, body: Body) -> None:
        builder = self._builder
        for statement, following in zip_longest(body, body[1:]):
            match statement:
                case Assign(operation="with_field") if _can_be_in_place(statement, following):
                    self._add_field(statement)
                case Assign(target=target):
                    value = self._computed(statement)
                    self._values[target] = _converted(builder, value, _held_as(target))
                case Copy(pairs=pairs):
                    values = [self._read(source, _held_as(target)) for target, source in pairs]
                    for (target, _), value in zip(pairs, values, strict=True):
                        builder.store(value, self._slot(target))
                case Check(test=Variable() as test):
                    self.require(self._truth(test))
                case Check():
                    builder.branch(self._failure)
                case Leave(block=block):
                    builder.branch(self._ends[block])
                case If(test=test) if arms := short_arms(statement, _MOST_SPECULATED):
                    (_, yes, no), is_taken = arms, self._truth(test)
                    for arm in (statement.then, statement.otherwise):
                        self._is_taken, is_taken = is_taken, builder.not_(is_taken)
                        self._body(arm[:-1])
                    self._is_taken = _TRUE
                    values = [self._picked(test, yes[it], no[it], _held_as(it)) for it in yes]
                    for target, value in zip(yes, values, strict=True):
                        builder.store(value, self._slot(target))
                case If():
                    self._branch(statement)
                case Block():
                    start, end = (builder.append_basic_block(it) for it in ("start", "end"))
                    self._ends[statement] = end
                    builder.branch(start)
                    builder.position_at_end(start)
                    if statement.may_never_end:
                        rounds = builder.add(builder.load(self._rounds), WORD(1))
                        builder.store(rounds, self._rounds)
                        self.require(builder.icmp_unsigned("<", rounds, WORD(MOST_ROUNDS)))
                    self._body(statement.body)
                    self._jump(start if statement.repeats else end)
                    builder.position_at_end(end)

    def _branch(self, statement: If) -> None:
        builder = self._builder
        then, otherwise, end = (builder.append_basic_block(it) for it in ("then", "else", "end"))
        builder.cbranch(self._truth(statement.test), then, otherwise)
        for block, body in ((then, statement.then), (otherwise, statement.otherwise)):
            builder.position_at_end(block)
            self._body(body)
            self._jump(end)
        builder.position_at_end(end)

    def _words_at(self, start: Value, last: int, place: Value, count: int) -> list[Value]:
        """Pointers to a long set's words, from the one with this bit. None is past the end."""
        builder, words = self._builder, self._builder.bitcast(start, WORD.as_pointer())
        first, found = builder.lshr(place, WORD(6)), []
        for step in range(count):
            at = builder.add(first, WORD(step))
            at = builder.select(builder.icmp_unsigned("<", at, WORD(last)), at, WORD(last))
            found.append(builder.gep(words, [at if _IS_LITTLE else builder.sub(WORD(last), at)]))
        return found

    def _add_field(self, assign: Assign) -> None:
        builder, (old, more, place) = self._builder, assign.operands
        assert isinstance(old, Variable)
        count, at = words_in(mask_of(more) or 0) + 1, self._read(place, WORD)
        kind = ir.IntType(64 * count)
        shift = builder.zext(builder.and_(at, WORD(63)), kind)
        parts = split(builder, builder.shl(self._read(more, kind), shift), count)
        pointers = self._words_at(self._slot(old), words_in(old.mask or 0) - 1, at, count)
        for pointer, part in zip(pointers, parts, strict=True):
            builder.store(builder.or_(builder.load(pointer), part), pointer)
        self._values[assign.target] = builder.load(self._slot(old))

    def _field(self, assign: Assign) -> Value:
        """Of a long constant, or at a constant place of a long set that is in memory."""
        builder, (whole, place, within) = self._builder, assign.operands
        count, at = words_in(assign.target.mask or 0) + 1, self._read(place, WORD)
        last = words_in(mask_of(whole) or 0) - 1
        if isinstance(whole, int):  # a word of zeros stands for all that lie past the end
            last += 1
            words = tuple(whole >> 64 * word & ones(64) for word in range(last + 1))
            start = table_in(builder.module, WORD, words if _IS_LITTLE else words[::-1])
        else:
            start = self._slot(whole)
        some = joined(builder, list(map(builder.load, self._words_at(start, last, at, count))))
        some = builder.lshr(some, builder.zext(builder.and_(at, WORD(63)), some.type))
        some = builder.and_(some, some.type(assign.target.mask))
        return builder.and_(some, self._read(within, some.type))

    def _computed(self, assign: Assign) -> Value:
        builder, operation, atoms = self._builder, assign.operation, assign.operands
        is_in_memory = _is_long(atoms[0]) and atoms[0] not in self._values
        if operation == "field" and is_in_memory and any(isinstance(it, int) for it in atoms[:2]):
            return self._field(assign)
        if (value := long_sets.computed(builder, assign, self._read)) is not None:
            return value
        if operation == "select":
            return self._picked(atoms[0], atoms[1], atoms[2], _held_as(assign.target))
        kind = max(map(type_of, (*atoms, assign.target)), key=lambda each: each.width)
        first, *rest = (self._read(atom, kind) for atom in atoms)
        if operation in _PLAIN:
            return getattr(builder, _PLAIN[operation])(first, rest[0])
        if operation in _COUNTING:
            if not assign.may_overflow:
                return getattr(builder, _COUNTING[operation])(first, rest[0])
            both = getattr(builder, f"s{_COUNTING[operation]}_with_overflow")(first, rest[0])
            with cgutils.if_unlikely(builder, builder.extract_value(both, 1)):
                self.require(builder.not_(self._is_taken))
            return builder.extract_value(both, 0)
        if operation == "product" and kind.width > 64 and never_carries(*atoms[:2]):
            words = copies(
                builder, self._read(atoms[0], WORD), atoms[0], atoms[1], kind.width // 64
            )
            return builder.and_(joined(builder, words), rest[1])
        if operation in _MASKED:
            return builder.and_(getattr(builder, _MASKED[operation])(first, rest[0]), rest[1])
        if operation in _COMPARED:
            return builder.icmp_signed(_COMPARED[operation], first, rest[0])
        match operation:
            case "least" | "greatest":
                is_first = builder.icmp_signed("<" if operation == "least" else ">", first, rest[0])
                return builder.select(is_first, first, rest[0])
            case "narrow":
                return first
            case "lowest":
                return builder.and_(first, builder.neg(first))
            case "index_of":  # the top bit keeps it within its bound whatever it is given
                top = kind(1 << assign.target.most)
                return builder.cttz(builder.or_(first, top), _FALSE)
            case "bit_count":
                return builder.ctpop(self._magnitude(first, atoms[0]))
            case "bit_length":
                zeros = builder.ctlz(self._magnitude(first, atoms[0]), _FALSE)
                return builder.sub(kind(kind.width), zeros)
            case "shifted_up":
                return builder.and_(self._shifted(builder.shl, first, atoms[1]), rest[1])
            case "field":
                return builder.and_(self._shifted(builder.lshr, first, atoms[1]), rest[1])
            case "gathered":
                return _gathered(builder, first, rest[0])
            case "with_field":
                return builder.or_(first, builder.shl(rest[0], rest[1]))
            case "shift_right" if least_of(atoms[0]) >= 0:
                return self._shifted(builder.lshr, first, atoms[1])
            case "shift_right":
                is_short = builder.icmp_unsigned("<", rest[0], WORD(63))
                return builder.ashr(first, builder.select(is_short, rest[0], WORD(63)))
            case "shift_left":
                result = builder.shl(first, rest[0])
                if assign.may_overflow:
                    self.require(builder.icmp_signed("==", builder.ashr(result, rest[0]), first))
                return result
            case "look_up":
                return self._looked_up(assign)
        return self._divided(assign, first, rest[0])

    def _picked(self, test: Atom, yes: Atom, no: Atom, kind: Any) -> Value:
        builder = self._builder
        if isinstance(yes, int) and isinstance(no, int) and getattr(kind, "width", 0) > 128:
            index = builder.zext(self._truth(test), WORD)
            return builder.load(
                builder.gep(table_in(builder.module, kind, (no, yes)), [WORD(0), index])
            )
        return selected(builder, self._truth(test), self._read(yes, kind), self._read(no, kind))

    def _magnitude(self, value: Value, atom: Atom) -> Value:
        if mask_of(atom) is not None:
            return value
        negative = self._builder.icmp_signed("<", value, WORD(0))
        return self._builder.select(negative, self._builder.neg(value), value)

    def _shifted(self, shift: Callable[..., Value], value: Value, places: Atom) -> Value:
        kind, most = value.type, most_of(places)
        result = shift(value, self._read(places, kind))
        if most < kind.width:
            return result
        inside = self._builder.icmp_unsigned("<", self._read(places, kind), kind(kind.width))
        return self._builder.select(inside, result, kind(0))

    def _divided(self, assign: Assign, first: Value, second: Value) -> Value:
        """A quotient or remainder in Python's sense, which rounds down."""
        builder, compare = self._builder, self._builder.icmp_signed
        if None not in map(mask_of, assign.operands):
            return (builder.udiv if assign.operation == "divide" else builder.urem)(first, second)
        quotient, rest = builder.sdiv(first, second), builder.srem(first, second)
        signs_differ = compare("<", builder.xor(rest, second), WORD(0))
        down = builder.and_(compare("!=", rest, WORD(0)), signs_differ)
        if assign.operation == "divide":
            return builder.sub(quotient, builder.zext(down, WORD))
        return builder.select(down, builder.add(rest, second), rest)

    def _looked_up(self, assign: Assign) -> Value:
        builder, table, (atom,) = self._builder, assign.table, assign.operands
        index = self._read(atom, WORD)
        if atom in self._inputs:  # which only its mask bounds
            table = (*table, *[table[0]] * ((mask_of(atom) or 0) + 1 - len(table)))
        is_small = assign.target.mask is not None and assign.target.mask < 256
        kind = ir.IntType(8) if is_small else type_of(assign.target)
        if vector := long_sets.vector_for(assign.target):
            start = table_in(builder.module, ir.IntType(64 * vector.count), table)
            place = builder.gep(start, [WORD(0), index], inbounds=True)
            return builder.load(builder.bitcast(place, vector.as_pointer()), align=8)
        if zeros := words_in(lowest(assign.target.mask or 0)) - 1:  # words that need no loading
            short = ir.IntType(kind.width - 64 * zeros)
            start = table_in(builder.module, short, [each >> 64 * zeros for each in table])
            value = builder.load(builder.gep(start, [WORD(0), index], inbounds=True))
            return builder.shl(builder.zext(value, kind), kind(64 * zeros))
        place = builder.gep(table_in(builder.module, kind, table), [WORD(0), index], inbounds=True)
        value = builder.load(place)
        if is_small and max(table) < 255:  # a bound on a count makes a wide shift by it shorter
            bounds = builder.module.add_metadata([kind(0), kind(max(table) + 1)])
            value.set_metadata("range", bounds)
        return value
