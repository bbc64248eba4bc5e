"""Python's operators, attributes, indexing and iteration, on values that may be unknown."""

from __future__ import annotations

import ast
import inspect
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FunctionType

from abstract_games.compiler import prelude
from abstract_games.compiler.flow import Flow, PathEnded
from abstract_games.compiler.program import Atom, Variable
from abstract_games.compiler.source import is_generated, is_library
from abstract_games.compiler.values import (
    Choice,
    Generator,
    Method,
    Record,
    Unknown,
    UnsupportedError,
    Unusable,
    Value,
    class_of,
    described,
    field_names,
    is_constant,
    is_number,
    part,
)
from abstract_games.core.watch import Watch
from abstract_games.kit.cells import Cells

_LONGEST_UNROLLED_RANGE = 64
_MOST_UNROLLED_CELLS = 32

# For each operator: its name in Python's data model, and in a program.
_OPERATORS: dict[type, tuple[str, str | None]] = {
    ast.BitAnd: ("and", "and"),
    ast.BitOr: ("or", "or"),
    ast.BitXor: ("xor", "xor"),
    ast.Add: ("add", "add"),
    ast.Sub: ("sub", "subtract"),
    ast.Mult: ("mul", "multiply"),
    ast.FloorDiv: ("floordiv", "divide"),
    ast.Mod: ("mod", "remainder"),
    ast.LShift: ("lshift", "shift_left"),
    ast.RShift: ("rshift", "shift_right"),
    ast.Lt: ("lt", "less"),
    ast.LtE: ("le", "at_most"),
    ast.Div: ("truediv", None),
    ast.Pow: ("pow", None),
    ast.MatMult: ("matmul", None),
}
_MIRRORED: dict[type, type] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_NEGATED: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}


class _RaisesError(UnsupportedError):
    """Working something out from constants failed, as a slip of the author's would."""


class Objects(Flow):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self.watch = watch

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        raise NotImplementedError

    def now(self, function: Callable[..., Value], /, *arguments: Value, **keywords: Value) -> Value:
        """Work something out from constants. If it fails, so does this path, should it be taken."""
        try:
            result = function(*arguments, **keywords)
            items = tuple(result) if isinstance(result, Iterator) else None
        except (IndexError, KeyError, ZeroDivisionError, ValueError):
            self.check(False)
        except Exception as error:
            cause = error.args[0] if error.args else ""
            raise _RaisesError(f"it raises {type(error).__name__}: {cause}") from error
        return result if items is None else Generator(lambda consume: self.iterate(items, consume))

    def for_each_option(self, choice: Choice, follow: Callable[[Value], Value]) -> Value:
        """``follow`` of whichever option is chosen: by a table, if each gives a constant."""
        before, results, errors = self.path, {}, []
        for place, option in enumerate(choice.options):
            self.path = scratch = before.fork([])
            try:
                results[place] = follow(option)
            except (PathEnded, _RaisesError) as error:
                errors.append(error)  # the rule has probably ruled this option out already
                continue
            if scratch.body or not is_constant(results[place]):
                self.path = before
                return self.branch_on(choice, follow)
        self.path = before
        if not results and isinstance(errors[0], _RaisesError):
            raise errors[0]
        for place in range(len(choice.options)):
            if place not in results:
                self.check(self.emit("unequal", choice.index, place) if results else False)
        filler = next(iter(results.values()))
        return self.chosen(
            choice.index, [results.get(at, filler) for at in range(len(choice.options))]
        )

    def branch_on(self, choice: Choice, follow: Callable[[Value], Value], first: int = 0) -> Value:
        if first == len(choice.options) - 1:
            return follow(choice.options[first])
        return self.branch(
            self.emit("equal", choice.index, first),
            lambda: follow(choice.options[first]),
            lambda: self.branch_on(choice, follow, first + 1),
        )

    def usable(self, value: Value) -> Value:
        if isinstance(value, Unusable):
            raise UnsupportedError(value.reason)
        return value

    def number(self, value: Value) -> Atom:
        if isinstance(self.usable(value), Choice):
            value = self.for_each_option(value, self.number)
        if is_number(value):
            return value  # type: ignore[no-any-return]
        if isinstance(value, int):
            return int(value)
        raise UnsupportedError(f"only whole numbers can be used here, not {described(value)}")

    def truth(self, value: Value) -> Atom:
        if isinstance(self.usable(value), Variable):
            return self.emit("unequal", value, 0)
        if isinstance(value, Choice):
            return self.number(self.for_each_option(value, self.truth))
        if isinstance(value, Record):
            methods = (name for name in ("__bool__", "__len__") if hasattr(value.cls, name))
            method = next(methods, None)
            return method is None or self.truth(self.call(self.attribute(value, method)))
        return bool(value)

    def negation(self, test: Atom) -> Atom:
        return self.emit("equal", test, 0)

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(self.usable(owner), Choice):
            return self.for_each_option(owner, lambda option: self.attribute(option, name))
        if isinstance(owner, Record) and name in owner.fields:
            return owner.fields[name]
        if owner is None:
            self.check(False)
        if isinstance(owner, super):
            return self.now(getattr, owner, name)
        cls = class_of(owner)
        member = inspect.getattr_static(cls, name, None)
        if isinstance(member, property) and not (is_library(member.fget) and is_constant(owner)):
            self._watch_member(cls, name)
            return self.call(member.fget, owner)
        if not is_constant(owner):
            return self._member_of_unknown(owner, name, member)
        if type(owner) is tuple and member is None:
            raise UnsupportedError(f"a list cannot be changed in a rule, as .{name} would")
        value = self.now(getattr, owner, name)
        if isinstance(member, FunctionType):
            self._watch_member(cls, name)
        elif not is_library(cls) and not callable(member):
            self.watch.attribute(owner, name)
        return value

    def _watch_member(self, cls: type, name: str) -> None:
        if not is_library(cls):
            self.watch.attribute(cls, name)

    def _member_of_unknown(self, owner: Value, name: str, member: object) -> Value:
        cls = class_of(owner)
        if isinstance(owner, Unknown) and not isinstance(owner, Record):
            raise UnsupportedError(f"a function or generator has no .{name} in a rule")
        if type(owner) is dict and name in ("items", "values"):
            return Method(tuple, tuple(getattr(owner, name)()))
        value = self.now(getattr, cls, name)
        self._watch_member(cls, name)
        is_method = inspect.isfunction(member) or inspect.ismethoddescriptor(member)
        is_bound = isinstance(member, staticmethod | classmethod)
        return Method(value, owner) if is_method and not is_bound else value

    def operate(self, kind: type, left: Value, right: Value) -> Value:
        """A binary operator or a comparison."""
        if kind in _MIRRORED:
            return self.operate(_MIRRORED[kind], right, left)
        if kind in _NEGATED:
            return self.negation(self.truth(self.operate(_NEGATED[kind], left, right)))
        if isinstance(self.usable(left), Choice):
            return self.for_each_option(left, lambda option: self.operate(kind, option, right))
        if isinstance(self.usable(right), Choice):
            return self.for_each_option(right, lambda option: self.operate(kind, left, option))
        if kind is ast.Is:
            return self._identical(left, right)
        if kind is ast.Eq:
            return self._equal(left, right)
        if kind is ast.In:
            return self._contains(right, left)
        name, operation = _OPERATORS[kind]
        if is_constant(left) and is_constant(right):
            return self.now(getattr(operator, f"__{name}__"), left, right)
        if type(left) is tuple and (kind, type(right)) in ((ast.Add, tuple), (ast.Mult, int)):
            return left + right if kind is ast.Add else left * right
        if not is_generated(method := getattr(class_of(left), f"__{name}__", None)):
            if isinstance(left, Cells | Record) and is_number(right) and is_library(method):
                raise UnsupportedError(f"{described(left)} and {described(right)} do not combine")
            return self.call(method, left, right)
        if operation is None:
            raise UnsupportedError("only whole numbers can be compiled: use // and *, not / or **")
        return self.emit(operation, self.number(left), self.number(right))

    def _identical(self, left: Value, right: Value) -> Atom:
        if is_constant(left) and is_constant(right):
            return left is right
        if class_of(left) is bool and class_of(right) is bool:
            return self.emit("equal", left, right)
        if class_of(left) is not class_of(right):
            return False
        raise UnsupportedError(f"compare {described(left)} with ==, not with is")

    def _equal(self, left: Value, right: Value) -> Value:
        if is_constant(left) and is_constant(right):
            return self.now(operator.eq, left, right)
        if all(issubclass(class_of(each), int) for each in (left, right)):
            return self.emit("equal", self.number(left), self.number(right))
        for one, other in ((left, right), (right, left)):
            if not is_generated(method := class_of(one).__eq__):
                return self.call(method, one, other)
        if all(issubclass(class_of(each), tuple) for each in (left, right)):
            ones, others = self.items(left), self.items(right)
        elif class_of(left) is class_of(right) and (names := field_names(class_of(left))):
            ones, others = (tuple(part(each, name) for name in names) for each in (left, right))
        elif float in (class_of(left), class_of(right)):
            raise UnsupportedError("only whole numbers can be compiled")
        else:
            return False
        equal: Atom = len(ones) == len(others)
        for one, other in zip(ones, others, strict=False):
            equal = self.emit("and", equal, self.truth(self.operate(ast.Eq, one, other)))
        return equal

    def _contains(self, container: Value, item: Value) -> Value:
        if is_constant(container) and is_constant(item):
            return self.now(operator.contains, container, item)
        if not is_generated(method := getattr(class_of(container), "__contains__", None)):
            return self.truth(self.call(method, container, item))
        return self.call(prelude.contains, container, item)

    def subscript(self, container: Value, index: Value) -> Value:
        if isinstance(self.usable(container), Choice):
            return self.for_each_option(container, lambda option: self.subscript(option, index))
        if isinstance(self.usable(index), Choice):
            return self.for_each_option(index, lambda option: self.subscript(container, option))
        if not is_generated(method := getattr(class_of(container), "__getitem__", None)):
            return self.call(method, container, index)
        if isinstance(container, Record):
            container = self.items(container)
        if is_constant(index):
            return self.now(operator.getitem, container, index)
        if isinstance(container, Mapping):
            return self.call(prelude.value_at, tuple(container.items()), index)
        if isinstance(container, Sequence) and is_constant(container):
            return self.chosen(self.number(index), container)
        return self.call(prelude.item_at, container, self.number(index))

    def iterate(self, items: Value, consume: Callable[[Value], None]) -> None:
        """Inline the consumer's code for each item: unrolled, or in a loop."""
        if isinstance(self.usable(items), Choice):
            self.branch_on(items, lambda option: self.iterate(option, consume))
        elif isinstance(items, Generator):
            if items.used:
                raise UnsupportedError("a generator or a range can be run through only once")
            items.used = True
            items.run(consume)
        elif isinstance(items, Record) and issubclass(items.cls, tuple):
            self.iterate(tuple(items.fields.values()), consume)
        elif isinstance(items, Record):
            self.iterate(self.call(self.attribute(items, "__iter__")), consume)
        elif isinstance(items, range) and len(items) > _LONGEST_UNROLLED_RANGE:
            self.iterate(self.call(prelude.range_, items.start, items.stop, items.step), consume)
        elif isinstance(items, Cells) and len(items) > _MOST_UNROLLED_CELLS:
            self.iterate(Record(Cells, {"_board": items._board, "_bits": items._bits}), consume)
        elif isinstance(items, Unknown | Variable | Iterator):
            raise UnsupportedError(f"a rule cannot run through {described(items)}")
        else:
            for item in self.now(tuple, items):
                consume(item)

    def items(self, items: Value) -> tuple[Value, ...]:
        """All the items, whose number must not depend on the position."""
        if type(items) is not tuple:
            items = self.usable(self.call(prelude.tuple_, items))
        if type(items) is not tuple:
            raise UnsupportedError("a sequence's length depends on the position")
        return items
