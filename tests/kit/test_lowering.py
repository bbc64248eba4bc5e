"""A lowered rule, in Python and in machine code, gives what Python itself gives for its source."""

from enum import Enum
from itertools import product
from typing import NamedTuple

import pytest

from abstract_games import kit
from abstract_games.compiler.machine.builtin import Builtin
from abstract_games.compiler.program import Variable
from abstract_games.compiler.python import PythonText
from abstract_games.compiler.statements import Reader
from abstract_games.core.watch import Watch

NUMBERS = (-9, -2, 0, 1, 2, 3, 7, 40)
SQUARES = (0, 1, 4, 9, 16)
WIDE = kit.Grid(13, 11)
RULES = []


def rule(function):
    RULES.append(function)
    return function


class Colour(Enum):
    RED = 5
    GREEN = 6
    BLUE = 9


class Span(NamedTuple):
    low: int
    high: int

    def length(self):
        return self.high - self.low


@rule
def division_rounds_down(a, b):
    return 100 * (a // b) + a % b


@rule
def shifts_and_signs(a, b):
    return (a >> b) + (-a << b) + ~a + abs(b)


@rule
def truth_values(a, b):
    return (a or b) + 10 * (a and b) + 100 * (not a) + 1000 * (-2 < a <= b != 3)


@rule
def a_table_counts_back_from_its_end(a, b):
    return SQUARES[a] + (b in SQUARES) + {0: 3, 1: 4, 7: 5}[b]


@rule
def a_loop_that_swaps(a, b):
    a, b = abs(a), abs(b)
    while b:
        a, b = b, a % b
    return a


@rule
def breaks_and_continues(a, b):
    total = 0
    for outer in range(a):
        if outer == b:
            continue
        for inner in range(outer, 0, -2):
            if inner * outer > 30:
                break
            if total > 200:
                return -total
            total += inner
        else:
            total += 1
    return total


@rule
def generators(a, b):
    def multiples():
        yield from (n * b for n in range(a) if n % 3)
        yield 1

    return sum(multiples()) + max(multiples()) + any(n > 50 for n in multiples())


@rule
def built_ins(a, b):
    pairs = [x * y for x, y in zip((a, b, 3), reversed((1, a, b)), strict=True)]
    first, *rest = pairs
    found = next((at for at, value in enumerate(rest) if value > first), 9)
    return min(pairs) + 10 * found + sum(map(abs, divmod(a, 4)))


@rule
def enums_and_matches(a, b):
    colour = Colour.RED if a < 0 else Colour.GREEN if a < 3 else Colour.BLUE
    match colour:
        case Colour.RED if b > 0:
            return b
        case Colour.RED | Colour.GREEN:
            return colour.value
        case _:
            return len(colour.name)


@rule
def records_and_none(a, b):
    span = Span(a, b) if a < b else Span(high=a, low=b)
    word = "long" if span.length() > 5 else None
    return span.length() + (100 if word is None else len(word)) + (span == Span(0, 1))


@rule
def errors(a, b):
    if a == b:
        raise ValueError(f"{a} twice")
    return a


@rule
def sets_wider_than_a_word(a, b):
    cell = WIDE[abs(a * b) % len(WIDE)]
    reached = WIDE.flood(cell, within=WIDE.up_to(90 + a) - WIDE.file(b % 13))
    return sum(each.index for each in reached.step(kit.NORTH_EAST)) + 10_000 * len(~reached)


def lowered(function):
    reader, inputs = Reader(Watch()), (Variable(None), Variable(None))
    return reader.program(inputs, lambda: [reader.number(reader.call(function, *inputs))])


def in_python(program):
    text = PythonText(program)
    lines = [f"def run({', '.join(text.inputs)}):", *text.lines, f"return {text.outputs[0]}"]
    exec("\n    ".join(lines), scope := dict(text.tables))
    return scope["run"]


def in_machine_code(program):
    code = Builtin("rule", 2, lambda *_: "raises")
    inputs = list(map(code.number, code.arguments, program.inputs))
    (result,) = code.emitter.run(program, inputs)
    code.builder.ret(code.new_int(result, program.outputs[0]))
    return code.finished()


def results(function):
    for a, b in product(NUMBERS, repeat=2):
        try:
            yield a, b, function(a, b)
        except (ArithmeticError, LookupError, ValueError, AssertionError):
            yield a, b, "raises"


@pytest.mark.parametrize("form", [in_python, in_machine_code])
@pytest.mark.parametrize("function", RULES)
def test_it_agrees_with_python(function, form):
    assert list(results(form(lowered(function)))) == list(results(function))


def test_machine_code_gives_up_where_a_number_would_wrap():
    cube = in_machine_code(lowered(lambda a, b: a * a * b))
    assert (cube(2**20, 2**22), cube(2**20, 2**23), cube(2**70, 1)) == (2**62, "raises", "raises")
