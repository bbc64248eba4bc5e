"""Running a rule's source three ways: by CPython, lowered to Python, and as machine code."""

import ast
import itertools
import linecache
import textwrap
import warnings

from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from abstract_games import kit
from abstract_games.compiler.machine import lanes
from abstract_games.compiler.machine.builtin import Builtin, builtin_at
from abstract_games.compiler.machine.emitter import WORD, joined, split
from abstract_games.compiler.program import LARGEST, SMALLEST, Variable
from abstract_games.compiler.python import as_function
from abstract_games.compiler.statements import Reader
from abstract_games.compiler.values import Items, Number
from abstract_games.compiler.watch import Watch
from abstract_games.compiler.world import lifted
from abstract_games.kit.layout import Layout

STOPS = "stops"
_serial = itertools.count()

WORLD = """
import dataclasses, enum, functools, itertools, math, operator, random, typing
import attrs
import numpy as np
import abstract_games as ag
from abstract_games import kit

TABLE = (3, -1, 4, 1, 5, 9, 2, 600)
TRUTHS = (True, False, False, True, 1)
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, -9))
RAGGED = ((), (1,), (2, 3), (4,), (5, 6, 7), (8,), (9, 1), (2,), (3, 4), (0, 0))
ODD = frozenset({1, 3, 5})
WORDS = ("north", "east", "south")
LIST, DICT, SET, ARRAY = [1, 2, 3], {1: 2}, {1, 2}, np.array([2, 3, 5])

class Colour(enum.Enum):
    RED, GREEN, BLUE = 5, 6, 9

    @property
    def next(self):
        return Colour.GREEN if self is Colour.RED else Colour.BLUE

    @staticmethod
    def twice(number):
        return 2 * number

class Tools:
    SIZE = 4

    @classmethod
    def scaled(cls, number):
        return cls.SIZE * number

    @staticmethod
    def less(number):
        return number - 1

    @property
    def size(self):
        return 4

class Mood(enum.IntEnum):
    CALM, WILD = 0, 2

class Right(enum.Flag):
    NONE, JUMP, FLY = 0, 1, 2

class Sly(enum.Enum):
    ONE, TWO = 1, 2

    def __eq__(self, other):
        return True

    __hash__ = enum.Enum.__hash__

class Span(typing.NamedTuple):
    low: int
    high: int = 7

    def size(self):
        return self.high - self.low

@attrs.frozen
class Man:
    low: int
    high: int = attrs.field(default=1, eq=False)

    def size(self):
        return self.low

    def __add__(self, other):
        return self.low + 2 * other

@attrs.frozen
class King(Man):
    def size(self):
        return 3 * super().size() + self.high

    def __bool__(self):
        return self.low > 2

@dataclasses.dataclass(frozen=True)
class Bag:
    low: int
    high: int = dataclasses.field(default=2, compare=False)

    def size(self):
        return sum(self)

    def __len__(self):
        return self.low

    def __iter__(self):
        yield self.low
        yield self.high

    def __getitem__(self, index):
        return index - self.high

    @functools.cached_property
    def is_large(self):
        return self.low > 3

class Pile(Span):
    FULL = 3

    @classmethod
    def full(cls):
        return cls(cls.FULL)

    @staticmethod
    def less(number):
        return number - 1

    def __neg__(self):
        return self.high

    def __contains__(self, number):
        return number % 2

@attrs.frozen(eq=False)
class Near:
    low: int

    def __eq__(self, other):
        return abs(self.low - other.low) < 2

    def __bool__(self):
        return self.low

@attrs.frozen
class Anything:
    def __getattr__(self, name):
        return 1

@dataclasses.dataclass(frozen=True)
class Budget:
    low: int = dataclasses.field(default_factory=lambda: 7)

@attrs.frozen
class Folded:
    low: int = attrs.field(eq=abs)

ANYTHING, PILE, HALF, SUM = Anything(), Pile(1, 2), 0.5, functools.partial(Span, 1, high=9)
SIZE_OF, MEN = PILE.size, (Man(1), King(2))

@attrs.frozen
class Rounded:
    low: int = attrs.field(converter=abs)

@dataclasses.dataclass
class Box:
    low: int

@functools.cache
def remembered(number):
    return number + 1

def helper(first, /, second=2, *rest, third=3, **named):
    return first - second + len(rest) * third + named.get("extra", 0)

def evens(limit):
    for number in range(limit % 7):
        if number == 4:
            return
        if number % 2 == 0:
            yield number

TWINS = (lambda x: -x, lambda x: not x, lambda x: 1, lambda x: ~x)
"""


class Position(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells
    stacks: kit.Stacks
    seeds: kit.Counts
    score: int = 0


_serial = itertools.count()


def _run(text, scope, transform=lambda tree: tree):
    name = f"<snippet {next(_serial)}>"
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        exec(compile(transform(ast.parse(text)), name, "exec"), scope)
    return scope


_WORLD = _run(WORLD, {"__name__": __name__})


class _HugeError(BaseException):
    """CPython itself would take too long."""


class _Noting(ast.NodeTransformer):
    """Has each operation say how large its numbers are, to tell when compiled code may stop."""

    def visit_BinOp(self, node):
        node = self.generic_visit(node)
        if isinstance(node.op, ast.LShift):
            node.right = ast.Call(ast.Name("note", ast.Load()), [node.right, ast.Constant(63)], [])
        return self._noted(node)

    def visit_Call(self, node):
        return self._noted(self.generic_visit(node))

    visit_UnaryOp = visit_Call

    def visit_AugAssign(self, node):
        noted = ast.Expr(self._noted(ast.Name(node.target.id, ast.Load())))
        return [self.generic_visit(node), noted]

    def _noted(self, node):
        return ast.Call(ast.Name("note", ast.Load()), [node], [])


@global_compiler_lock
def _built(program, run):
    library = cpu_target.target_context.codegen().create_library("rule")
    module, name = library.create_ir_module("rule"), f"rule_{next(_serial)}"
    code = Builtin(module, name, ["otherwise"])
    inputs = [code.number(code.argument(at), it) for at, it in enumerate(program.inputs)]
    results = run(code, program, inputs)
    code.builder.ret(code.new_tuple(list(map(code.new_int, results, program.outputs))))
    library.add_ir_module(module)
    return builtin_at(library.get_pointer_to_function(name), [lambda *_: STOPS, library])


def _alone(code, program, inputs):
    return code.emitter.run(program, inputs)


def _in_a_lane(code, program, inputs):
    """The other lanes hold zeros."""
    builder, lane = code.builder, WORD(lanes.LANES - 3)
    words = [split(builder, each, each.type.width // 64) for each in inputs]
    given = [[builder.insert_element(lanes.WORDS(0), it, lane) for it in each] for each in words]
    run = lanes.Lanes(builder, program, given)
    code.emitter.require(builder.not_(builder.extract_element(run.stopped, lane)))
    return [
        joined(builder, [builder.extract_element(it, lane) for it in each]) for each in run.outputs
    ]


class Snippet:
    """The body of ``rule(board, p, cell, a, b)``, which returns a tuple of whole numbers."""

    def __init__(self, body, board):
        self.text = f"def rule(board, p, cell, a, b):\n{textwrap.indent(body, '    ')}\n"
        self.board = board
        start = Position(
            mine=board.none, theirs=board.none, stacks=board.stacks(3), seeds=board.counts()
        )
        self.layout = Layout(board, start, {}, kit.Look())
        self.bounds = [(0, bound) for bound in (*self.layout.bounds, len(board) - 1)]
        self.bounds += [(-20, 20), (SMALLEST, LARGEST)]
        self.rule = _run(self.text, dict(_WORLD))["rule"]
        noting = dict(_WORLD, note=self._note)
        self._noting = _run(
            self.text, noting, lambda it: ast.fix_missing_locations(_Noting().visit(it))
        )

    def _note(self, value, most=LARGEST >> 4):  # a helper may multiply it a little
        if type(value) is int and abs(value) > most:
            self._was_large = True
            if abs(value) > most << 200:
                raise _HugeError
        return value

    def program(self):
        reader, inputs = Reader(Watch()), [Variable(*bounds) for bounds in self.bounds]

        def follow():
            given = Items(tuple, list(map(Number, inputs)))
            context = map(lifted, (self.rule, self.layout))
            return list(map(reader.atom, reader.items(reader.run(_called, *context, given))))

        return reader.program(inputs, follow)

    def back_ends(self):
        """:raises CompileError: if the rule is refused."""
        program = self.program()
        found = {"Python": _stopping(as_function(program)), "machine code": _built(program, _alone)}
        return found | ({"a lane": _built(program, _in_a_lane)} if lanes.suits(program) else {})

    def expected(self, numbers):
        """Each result that compiled code may give, or ``None`` if nobody would wait for one."""
        self._was_large = abs(numbers[-1]) > LARGEST >> 4
        try:
            _stopping(_called)(self._noting["rule"], self.layout, numbers)
        except _HugeError:
            return None
        result = _stopping(_called)(self.rule, self.layout, numbers)
        return (result, STOPS) if self._was_large else (result,)

    def disagreement(self, back_ends, numbers):
        if (expected := self.expected(numbers)) is not None:
            for name, function in back_ends.items():
                found = function(*numbers)
                if found not in expected or (found != STOPS and bool in map(type, found)):
                    return f"{name} gives {found}, not {expected[0]}, for {numbers}:\n{self.text}"
        return None

    def random_numbers(self, rng):
        *others, _ = (
            rng.choice([least, most, rng.randint(least, most) & rng.randint(least, most)])
            if rng.random() < 0.5 and least == 0
            else rng.randint(least, most)
            for least, most in self.bounds
        )
        extreme = rng.choice([SMALLEST, LARGEST, 1 << 62, -1 << 32, rng.randint(SMALLEST, LARGEST)])
        return (*others, extreme if rng.random() < 0.2 else rng.randint(-9, 70))


def _called(rule, layout, numbers):
    *leaves, index, a, b = numbers
    results = rule(layout.board, layout.position(leaves), layout.board[index], a, b)
    return tuple([each + 0 for each in results])


def _stopping(function):
    def run(*given):
        try:
            return function(*given)
        except Exception:
            return STOPS

    return run
