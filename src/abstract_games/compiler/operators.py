"""Python's operators and comparisons."""

from __future__ import annotations

import ast
import enum
import operator
from collections.abc import Sequence
from functools import partial

from abstract_games.compiler import prelude
from abstract_games.compiler.marks import Fixed, Packed
from abstract_games.compiler.merging import part
from abstract_games.compiler.program import SMALLEST, Atom, least_of, most_of
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.sequences import LONGEST_SEQUENCE, Sequences, sequence_of
from abstract_games.compiler.values import (
    Constant,
    Entries,
    Items,
    Number,
    Value,
    View,
    boolean,
    class_of,
    described,
    is_constant,
    thing_of,
)
from abstract_games.compiler.watch import ABSENT
from abstract_games.compiler.world import (
    compared_fields,
    field_names,
    is_library,
    is_plain,
    is_written,
    lifted,
)

_WIDEST_CONSTANT = 1 << 20
_GREATEST_EXPONENT = 64

# For each operator: its name in Python's data model, and in a program.
_OPERATORS: dict[type, tuple[str, str]] = {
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
    ast.Pow: ("pow", "power"),
    ast.Lt: ("lt", "less"),
    ast.LtE: ("le", "at_most"),
    ast.Gt: ("gt", "more"),
    ast.GtE: ("ge", "at_least"),
}
_MIRRORED = {"more": "less", "at_least": "at_most"}
_UNARY: dict[type, str] = {ast.Invert: "__invert__", ast.USub: "__neg__", ast.UAdd: "__pos__"}


def _is_plain(value: Value) -> bool:
    return is_constant(value) and is_plain(thing_of(value))


def _is_whole(value: Value) -> bool:
    """A flag is left out, as its operators give flags."""
    return isinstance(value, Number) or issubclass(class_of(value) or object, enum.IntEnum)


class Operators(Sequences):
    def operate(self, kind: type, left: Value, right: Value) -> Value:
        """A binary operator or a comparison."""
        if kind in (ast.Is, ast.IsNot, ast.In, ast.NotIn):
            follow = self._identical if kind in (ast.Is, ast.IsNot) else self._contains
            test = self.truth(self.for_all((left, right), lambda *it: boolean(follow(*it))))
            return boolean(test if kind in (ast.Is, ast.In) else self.negation(test))
        if kind in (ast.Eq, ast.NotEq):
            return self.for_all((left, right), self._equal if kind is ast.Eq else self._unequal)
        if kind not in _OPERATORS:
            raise RefusalError("only whole numbers can be compiled", "use // in place of /")
        return self.for_all((left, right), partial(self._operate, *_OPERATORS[kind]))

    def operate_in_place(self, kind: type, left: Value, right: Value) -> Value:
        def checked(target: Value) -> Value:
            name = _OPERATORS.get(kind, ("truediv",))[0]
            if self.special(target, f"__i{name}__") is not ABSENT:
                problem = f"a rule cannot change {described(target)} in place"
                raise RefusalError(problem, "make a new value, or use a tuple")
            return self.operate(kind, target, right)

        return self.for_each(left, checked)

    def _operate(self, name: str, operation: str, left: Value, right: Value) -> Value:
        if _is_whole(left) and _is_whole(right):
            return self._on_numbers(operation, left, right)
        classes = one, other = class_of(left), class_of(right)
        is_kits = any(cls and issubclass(cls, Packed) for cls in classes)
        if is_kits or _is_whole(left) or _is_whole(right):
            left, right = self.present(left), self.present(right)
        if name == "add" and one is other and one in (tuple, list):
            return self._joined(one, [*self.items(left), *self.items(right)])
        if name == "mul" and {tuple, list, str} & {*classes}:
            return self._repeated(*((right, left) if isinstance(left, Number) else (left, right)))
        if _is_plain(left) and _is_plain(right) and name not in ("mod", "mul", "lshift", "pow"):
            if one is str and len(str(thing_of(left))) > LONGEST_SEQUENCE:
                raise RefusalError("this text is too long", "make it shorter")
            return self.now(getattr(operator, f"__{name}__"), thing_of(left), thing_of(right))
        method = self.special(left, f"__{name}__")
        # Python asks the right side first if it is of a subclass, but the kit's sets agree.
        is_subclass = one and other and one is not other and issubclass(other, one)
        if is_written(method) and (is_library(method) or not is_subclass):
            return self.run(method, left, right)
        raise RefusalError(
            f"the operator __{name}__ cannot be compiled for {described(left)}"
            f" and {described(right)}",
            "use it on two whole numbers or two sets of cells",
        )

    def _joined(self, cls: type | None, items: Sequence[Value]) -> Value:
        self.spend(len(items))
        return self.built(sequence_of(cls, items))

    def _repeated(self, sequence: Value, times: Value) -> Value:
        if not (isinstance(times, Number) and isinstance(times.atom, int)):
            raise RefusalError("a sequence's length depends on the position", "loop over a range")
        items = self.items(sequence)
        if max(len(items), 1) * abs(times.atom) > LONGEST_SEQUENCE:
            raise RefusalError("this sequence is too long to unroll", "make it shorter")
        if class_of(sequence) is str:
            return self.now(operator.mul, thing_of(sequence), times.atom)
        return self._joined(class_of(sequence), [*items] * times.atom)

    def _on_numbers(self, operation: str, left: Value, right: Value) -> Value:
        first, second = self.atom(left), self.atom(right)
        if operation in _MIRRORED:
            operation, first, second = _MIRRORED[operation], second, first
        if operation in ("less", "at_most"):
            return boolean(self.emit(operation, first, second))
        if operation in ("and", "or", "xor"):
            classes = {each.cls if isinstance(each, Number) else int for each in (left, right)}
            cls = int if int in classes else None if None in classes else bool
            return Number(self.emit(operation, first, second), cls)
        return Number(self._arithmetic(operation, first, second))

    def _arithmetic(self, operation: str, first: Atom, second: Atom) -> Atom:
        """With a check for each way in which Python would raise an error."""
        if operation == "power":
            if not (isinstance(second, int) and 0 <= second <= _GREATEST_EXPONENT):
                raise RefusalError("this power cannot be compiled", "use << or a table")
            result: Atom = 1
            for _ in range(second):
                result = self._arithmetic("multiply", result, first)
            return result
        if operation in ("divide", "remainder"):
            self.check(self.emit("unequal", second, 0))
            if least_of(second) < 0 and least_of(first) == SMALLEST:
                first = self.within(first, SMALLEST + 1)
        elif operation == "shift_right":
            second = self.within(second, 0)
        elif operation == "shift_left":
            is_known = isinstance(first, int) and isinstance(second, int)
            second = self.within(second, 0, _WIDEST_CONSTANT if is_known else 63)
        if max(most_of(first).bit_length(), most_of(second).bit_length()) > _WIDEST_CONSTANT:
            raise RefusalError("this number is too large", "keep numbers smaller")
        self.spend(most_of(first).bit_length() >> 6)
        return self.emit(operation, first, second)

    def unary(self, kind: type, operand: Value) -> Value:
        return self.for_each(operand, partial(self._unary, _UNARY[kind]))

    def _unary(self, name: str, operand: Value) -> Value:
        if _is_whole(operand):
            atom, start = self.atom(operand), -1 if name == "__invert__" else 0
            return Number(atom if name == "__pos__" else self.emit("subtract", start, atom))
        if _is_plain(operand):
            return self.now(getattr(operator, name), thing_of(operand))
        if is_written(method := self.special(operand, name)):
            return self.run(method, operand)
        raise RefusalError(f"{described(operand)} has no {name} in a rule", "use a whole number")

    def _identical(self, left: Value, right: Value) -> Atom:
        """Only for what Python promises to keep one of, and for objects such as boards."""
        one, other = class_of(left), class_of(right)
        if isinstance(left, Number) and isinstance(right, Number):
            if left.cls is bool and right.cls is bool:
                return self.emit("equal", left.atom, right.atom)
            if {left.cls, right.cls} == {int, bool}:
                return False
        elif any(map(_is_unique, (left, right))):
            both = isinstance(left, Constant) and isinstance(right, Constant)
            return both and thing_of(left) is thing_of(right)
        elif one and other and not (issubclass(one, other) or issubclass(other, one)):
            return False
        raise RefusalError(f"a rule cannot compare {described(left)} with is", "use ==")

    def _unequal(self, left: Value, right: Value) -> Value:
        for each in (left, right):
            # attrs writes out the opposite of __eq__, which is what Python does unasked.
            method = self.special(each, "__ne__")
            if is_written(method) and not method.__module__.startswith("attr."):
                raise RefusalError(f"{described(each)} has a __ne__ of its own", "use not ==")
        return boolean(self.negation(self.truth(self._equal(left, right))))

    def _equal(self, left: Value, right: Value) -> Value:
        if _is_plain(left) and _is_plain(right):
            return self.now(operator.eq, thing_of(left), thing_of(right))
        one, other = class_of(left), class_of(right)
        if one is not None and other is not None:
            if is_written(method := self.special(left, "__eq__")):
                if is_library(method) or one is other or not issubclass(other, one):
                    return self.run(method, left, right)
            elif is_written(method := self.special(right, "__eq__")):
                if is_library(method):
                    return self.run(method, right, left)
            elif (equal := self._equal_by_parts(left, right, one, other)) is not None:
                return boolean(equal)
        raise RefusalError(
            f"a rule cannot compare {described(left)} with {described(right)}",
            "compare numbers, sets of cells, tuples or plain records",
        )

    def _equal_by_parts(self, left: Value, right: Value, one: type, other: type) -> Atom | None:
        families = [_family(one), _family(other)]
        if None in families:
            return None
        if families[0] is not families[1]:
            return False
        if families[0] is int:
            numbers = (Number(int(thing_of(it))) if is_constant(it) else it for it in (left, right))  # type: ignore[call-overload]
            return self.emit("equal", *map(self.atom, numbers))
        if families[0] in (tuple, list):
            ones, others = self.listed(left) or (), self.listed(right) or ()
        elif names := compared_fields(one):
            ones, others = ([part(each, name) for name in names] for each in (left, right))
        else:
            return None
        equal: Atom = int(len(ones) == len(others))
        for pair in zip(ones, others, strict=False):
            equal = self.emit("and", equal, self.matches(*pair))
        return equal

    def matches(self, item: Value, wanted: Value) -> Atom:
        """As a container compares. It tries ``is`` first, which only a record's own == can tell."""

        def compared(*both: Value) -> Value:
            for each in both:
                if is_written(method := self.special(each, "__eq__")) and not is_library(method):
                    problem = f"{described(each)} has an == of its own, and is in a container"
                    raise RefusalError(problem, "compare it by itself")
            return self._equal(*both)

        return self.truth(self.for_all((item, wanted), compared))

    def _contains(self, item: Value, container: Value) -> Atom:
        if _is_plain(item) and _is_plain(container) and class_of(container) is not range:
            return self.truth(self.now(operator.contains, thing_of(container), thing_of(item)))
        if is_written(method := self.special(container, "__contains__")):
            return self.truth(self.run(method, container, item))
        cls = class_of(container) or object
        if isinstance(container, View) or cls is range:
            return self.truth(self._in_view(item, container))
        if cls in (dict, frozenset):
            keys = container.entries if isinstance(container, Entries) else thing_of(container)
            self.hashable(item)
            container = Items(tuple, [self.hashable(lifted(key)) for key in keys])  # type: ignore[attr-defined]
        elif not issubclass(cls, tuple | list):
            raise RefusalError(f"a rule cannot look in {described(container)}", "use a tuple")
        found: Atom = 0
        for each in self.listed(container) or ():
            found = self.emit("or", found, self.matches(each, item))
        return found

    def _in_view(self, item: Value, container: Value) -> Value:
        if not isinstance(item, Number):
            problem = f"a rule can look for only a number in {described(container)}"
            raise RefusalError(problem, "use any() with ==")
        if isinstance(container, Constant) and isinstance(steps := container.thing, range):
            bounds = map(Number, (steps.start, steps.stop, steps.step))
            return self.run(prelude.in_range, item, *bounds)
        return self.run(prelude.among, item, container)


def _is_unique(value: Value) -> bool:
    if not isinstance(value, Constant):
        return False
    is_object = isinstance(value.thing, Fixed) and not isinstance(value.thing, Packed)
    return is_object or value.thing is None or isinstance(value.thing, enum.Enum | type)


def _family(cls: type) -> type | None:
    """Values of two different families are never equal. ``None`` is for what is not known."""
    for family in (int, str, tuple, list):
        if issubclass(cls, family):
            return family
    is_known = cls is type(None) or issubclass(cls, enum.Enum) or field_names(cls) is not None
    return cls if is_known else None
