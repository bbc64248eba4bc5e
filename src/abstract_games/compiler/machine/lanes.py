"""A program as vector instructions, which run it on several inputs at once, one in each *lane*.

Nothing jumps: both arms of every test are worked out, and each lane keeps what its own arm gives.
So this suits only short programs that have no loop.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.bits import ones, words_in
from abstract_games.compiler.machine.emitter import WORD, Value, copies, never_carries, table_in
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
    Variable,
    bodies_of,
    least_of,
    mask_of,
    most_of,
    walk,
)

LANES = 16
WORDS, FLAGS = ir.VectorType(WORD, LANES), ir.VectorType(ir.IntType(1), LANES)
Number = list[Value]
"""A vector for each of its words, the lowest first."""

_BITWISE = {"and": "and_", "or": "or_", "xor": "xor"}
_SUMS = {"add": "add", "subtract": "sub", "multiply": "mul"}
_MASKED = {"total": "add", "difference": "sub", "product": "mul"}
_ORDERS = {"less": "<", "at_most": "<=", "least": "<", "greatest": ">"}
_SHIFTS = ("shift_left", "shift_right", "shifted_up", "field")
_OF_ANY_WIDTH = (*_BITWISE, "select", "equal", "unequal", "narrow", "look_up")
_OF_ONE_WORD = (*_SUMS, *_MASKED, *_ORDERS, *_SHIFTS, "lowest", "index_of")
_SMALL = 1 << 14
_LONGEST_TABLE_IN_REGISTERS = 8
# Measured costs: of a load from a table, and without lanes, of an instruction and a move's jumps.
_LOAD, _SCALAR, _WRONG_GUESSES = 40, 5, 600
_MOST_TO_COMPILE = 3000


def suits(program: Program) -> bool:
    return all(
        _can_compute(each) if isinstance(each, Assign) else not getattr(each, "repeats", False)
        for each in walk(program.body)
    )


def _can_compute(assign: Assign) -> bool:
    operation, first, second = assign.operation, assign.operands[0], assign.operands[:2][-1]
    if assign.may_overflow or operation in _OF_ANY_WIDTH:
        return not assign.may_overflow
    if operation in ("divide", "remainder"):
        is_small = least_of(first) > -_SMALL and most_of(first) < _SMALL
        return is_small and isinstance(second, int) and 0 < second < _SMALL
    if operation in ("bit_count", "shift_right") and least_of(first) < 0:
        return False
    return (
        operation == "bit_count"
        or (operation in _SHIFTS and isinstance(second, int))
        or (operation == "product" and never_carries(first, second))
        or (operation in _OF_ONE_WORD and max(map(_words, (*assign.operands, assign.target))) == 1)
    )


def pays(programs: Sequence[Program]) -> bool:
    """Whether lanes are likely to be quicker. The unit is one vector instruction, for one lane."""
    cost = sum(
        _words(each.target) * (_LOAD if len(each.table) > _LONGEST_TABLE_IN_REGISTERS else 1)
        for program in programs
        for each in walk(program.body)
        if isinstance(each, Assign)
    )
    alone = _WRONG_GUESSES + _SCALAR * sum(_longest_path(program.body) for program in programs)
    return cost < min(alone, _MOST_TO_COMPILE)


def _longest_path(body: Body) -> int:
    return sum(
        _words(each.target)
        if isinstance(each, Assign)
        else max(map(_longest_path, bodies_of(each)), default=0)
        for each in body
    )


def _words(atom: Atom) -> int:
    return words_in(mask_of(atom) or 0)


def each_lane(builder: Any, number: Value) -> Value:
    first = builder.insert_element(WORDS(None), number, WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def bit_counts(builder: Any, words: Value) -> Value:
    kind, name = ir.FunctionType(WORDS, [WORDS]), f"llvm.ctpop.v{LANES}i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [words])


class Lanes:
    """One run. What it gives means nothing in the lanes that it has ``stopped``."""

    def __init__(self, builder: Any, program: Program, inputs: Sequence[Number]) -> None:
        self._builder, self.stopped = builder, FLAGS(0)
        self._values: dict[Variable, Number] = dict(zip(program.inputs, inputs, strict=True))
        self._left: dict[Block, Value] = {}
        self._body(program.body, FLAGS(1))
        self.outputs = [self._read(each, _words(each)) for each in program.outputs]

    def _read(self, atom: Atom, count: int) -> Number:
        if isinstance(atom, int):
            return [WORDS(atom >> 64 * word & ones(64)) for word in range(count)]
        return [*self._values.get(atom, ()), *[WORDS(0)] * count][:count]

    def _is_set(self, number: Number) -> Value:
        return self._builder.icmp_unsigned("!=", reduce(self._builder.or_, number), WORDS(0))

    def _truth(self, atom: Atom) -> Value:
        return self._is_set(self._read(atom, _words(atom)))

    def _either(self, flags: Value, yes: Number, no: Number) -> Number:
        return [self._builder.select(flags, *pair) for pair in zip(yes, no, strict=True)]

    def _body(self, body: Body, here: Value) -> Value:
        """Given the lanes that come here, it returns those that reach the end."""
        builder, values = self._builder, self._values
        for statement in body:
            match statement:
                case Assign(target=target):
                    values[target] = self._computed(statement)[: _words(target)]
                case Copy(pairs=pairs):
                    new = {target: self._read(source, _words(target)) for target, source in pairs}
                    for target in filter(values.__contains__, new):
                        old = self._read(target, _words(target))
                        new[target] = self._either(here, new[target], old)
                    values |= new
                case Check(test=test):
                    failing = builder.and_(here, builder.not_(self._truth(test)))
                    self.stopped = builder.or_(self.stopped, failing)
                case Leave(block=block):
                    self._left[block], here = builder.or_(self._left[block], here), FLAGS(0)
                case If(test=test):
                    yes = builder.and_(here, self._truth(test))
                    no = builder.xor(here, yes)
                    yes, no = self._body(statement.then, yes), self._body(statement.otherwise, no)
                    here = builder.or_(yes, no)
                case Block():
                    self._left[statement] = FLAGS(0)
                    here = self._body(statement.body, here)
                    here = builder.or_(here, self._left[statement])
        return here

    def _computed(self, assign: Assign) -> Number:
        builder, operation, atoms = self._builder, assign.operation, assign.operands
        count = max(map(_words, (*atoms, assign.target)))
        first, *rest = (self._read(atom, count) for atom in atoms)
        if operation in _BITWISE:
            return list(map(getattr(builder, _BITWISE[operation]), first, rest[0]))
        if operation in _SHIFTS or operation in _MASKED:
            found = self._unmasked(operation, atoms, first, rest[0])
            return list(map(builder.and_, found, rest[1])) if rest[1:] else found
        match operation:
            case "select":
                return self._either(self._is_set(first), *rest)
            case "equal" | "unequal":
                differs = self._is_set(list(map(builder.xor, first, rest[0])))
                return [
                    builder.zext(builder.not_(differs) if operation == "equal" else differs, WORDS)
                ]
            case "narrow":
                return first
            case "bit_count":
                return [reduce(builder.add, [bit_counts(builder, word) for word in first])]
            case "look_up":
                words = range(0, 64 * _words(assign.target), 64)
                columns = ([each >> at & ones(64) for each in assign.table] for at in words)
                return [self._looked_up(column, first[0]) for column in columns]
        return [self._of_one_word(operation, atoms, first[0], rest[0][0] if rest else None)]

    def _unmasked(
        self, operation: str, atoms: Sequence[Atom], first: Number, second: Number
    ) -> Number:
        builder, other = self._builder, atoms[1]
        if operation in _MASKED:
            if len(first) == 1:
                return [getattr(builder, _MASKED[operation])(first[0], second[0])]
            return copies(builder, first[0], atoms[0], other, len(first))
        is_up = operation in ("shift_left", "shifted_up")
        if isinstance(other, Variable):
            shift = builder.shl if is_up else builder.lshr
            inside = builder.icmp_unsigned("<", second[0], WORDS(64))
            return [builder.select(inside, shift(first[0], second[0]), WORDS(0))]
        skipped, places = divmod(-other if is_up else other, 64)
        at, found = dict(enumerate(first, -skipped)), []
        for word in range(len(first)):
            low, high = at.get(word, WORDS(0)), at.get(word + 1, WORDS(0))
            high = builder.shl(high, WORDS(64 - places)) if places else WORDS(0)
            found.append(builder.or_(builder.lshr(low, WORDS(places)), high))
        return found

    def _of_one_word(
        self, operation: str, atoms: Sequence[Atom], first: Value, second: Value
    ) -> Value:
        builder = self._builder
        if operation in _SUMS:
            return getattr(builder, _SUMS[operation])(first, second)
        if operation in _ORDERS:
            holds = builder.icmp_signed(_ORDERS[operation], first, second)
            is_test = operation in ("less", "at_most")
            return builder.zext(holds, WORDS) if is_test else builder.select(holds, first, second)
        if operation == "lowest":
            return builder.and_(first, builder.sub(WORDS(0), first))
        if operation == "index_of":
            return bit_counts(builder, builder.sub(first, WORDS(1)))
        # A small number, once it is made positive, is divided exactly by a multiplication.
        divisor = most_of(atoms[1])
        lowest = min(least_of(atoms[0]), 0) // divisor
        raised = builder.and_(builder.sub(first, WORDS(lowest * divisor)), WORDS(ones(16)))
        quotient = builder.lshr(builder.mul(raised, WORDS((1 << 31) // divisor + 1)), WORDS(31))
        if operation == "divide":
            return builder.add(quotient, WORDS(lowest))
        return builder.sub(raised, builder.mul(quotient, second))

    def _looked_up(self, table: Sequence[int], index: Value) -> Value:
        """A lane that is not on this path may hold any index."""
        builder = self._builder
        if len(set(table)) == 1:
            return WORDS(table[0])
        if len(table) <= _LONGEST_TABLE_IN_REGISTERS:
            half = 1 << (len(table) - 1).bit_length() - 1
            parts = (self._looked_up(part, index) for part in (table[half:], table[:half]))
            return builder.select(self._is_set([builder.and_(index, WORDS(half))]), *parts)
        last = WORDS(len(table) - 1)
        index = builder.select(builder.icmp_unsigned("<", index, last), index, last)
        start, found = table_in(builder.module, WORD, table), WORDS(None)
        for lane in map(WORD, range(LANES)):
            place = builder.gep(start, [WORD(0), builder.extract_element(index, lane)])
            found = builder.insert_element(found, builder.load(place), lane)
        return found
