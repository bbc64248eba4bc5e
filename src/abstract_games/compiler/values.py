"""What a name can stand for while a rule is being lowered.

Any ordinary object is a constant. A tuple or a dictionary may hold the other kinds too.
"""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from abstract_games.compiler.program import Variable
from abstract_games.kit.cells import BoardValue

if TYPE_CHECKING:
    from abstract_games.compiler.source import Frame

Value: TypeAlias = Any


class UnsupportedError(Exception):
    """A rule does something that has no flat form. The reader adds where."""


class Unknown:
    """The base of what is no constant."""


class Record(Unknown):
    """An instance of a frozen class, of which some fields are unknown."""

    def __init__(self, cls: type, fields: dict[str, Value]) -> None:
        self.cls, self.fields = cls, fields


class Choice(Unknown):
    """One of a few constants, such as a player or an outcome."""

    def __init__(self, index: Variable, options: tuple[object, ...]) -> None:
        self.index, self.options = index, options


class Closure(Unknown):
    """A lambda or a function that was defined inside a rule."""

    def __init__(self, node: ast.Lambda | ast.FunctionDef, frame: Frame, defaults: Value) -> None:
        self.node, self.frame, self.defaults = node, frame, defaults


class Method(Unknown):
    def __init__(self, function: Value, owner: Value) -> None:
        self.function, self.owner = function, owner


class Generator(Unknown):
    """Not yet run. ``run`` inlines it, with the consumer's code in the place of each ``yield``."""

    def __init__(self, run: Callable[[Callable[[Value], None]], object]) -> None:
        self.run = run
        self.used = False


class Unusable(Unknown):
    """Harmless, as a message is, unless the result comes to depend on it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


def is_number(value: Value) -> bool:
    return type(value) in (int, bool, Variable)


def is_constant(value: Value) -> bool:
    if type(value) is tuple or type(value) is dict:
        return all(map(is_constant, value.values() if type(value) is dict else value))
    return not isinstance(value, Unknown | Variable)


def same(one: Value, other: Value) -> bool:
    if one is other:
        return True
    if type(one) is tuple and type(other) is tuple:
        return len(one) == len(other) and all(map(same, one, other))
    comparable = type(one) is type(other) and not isinstance(one, Unknown | Variable | dict)
    return comparable and (one == other) is True


def class_of(value: Value) -> type:
    if isinstance(value, Variable):
        return bool if value.boolean else int
    return value.cls if isinstance(value, Record) else type(value)


@cache
def field_names(cls: type) -> tuple[str, ...] | None:
    """The fields of an attrs class, a data class or a named tuple."""
    if attrs.has(cls):
        return tuple(field.name for field in attrs.fields(cls))
    if dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    return getattr(cls, "_fields", None)


def part(value: Value, name: str | int) -> Value:
    if isinstance(name, int) or type(value) is dict:
        return value[name]
    return value.fields[name] if isinstance(value, Record) else getattr(value, name)


def parts_of(value: Value) -> tuple[str | int, ...]:
    return tuple(value.fields if isinstance(value, Record) else range(len(value)))


def by_parts(values: list[Value], combine: Callable[[list[Value]], Value]) -> Value | None:
    """Tuples or records of one shape, combined part by part; ``None`` for anything else."""
    if all(type(each) is tuple for each in values):
        if len(set(map(len, values))) > 1:
            return None
        return tuple(combine(list(column)) for column in zip(*values, strict=True))
    if not any(isinstance(each, Record | BoardValue) for each in values):
        return None
    classes = set(map(class_of, values))
    shared = next(
        cls for cls in class_of(values[0]).__mro__ if all(issubclass(c, cls) for c in classes)
    )
    if (names := field_names(shared)) is None or (len(classes) > 1 and shared not in classes):
        return None
    return Record(shared, {name: combine([part(each, name) for each in values]) for name in names})


def described(value: Value) -> str:
    if isinstance(value, Choice):
        return described(value.options[0])
    return "None" if value is None else class_of(value).__name__
