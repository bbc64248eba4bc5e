"""What a call in a rule becomes: a constant, one operation, a record, or the callee's own code."""

from __future__ import annotations

import builtins
import inspect
import math
import operator
import typing
from collections.abc import Callable
from enum import Enum
from functools import cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType

import attrs

from abstract_games.compiler import prelude
from abstract_games.compiler.objects import Objects
from abstract_games.compiler.source import is_generated, is_library
from abstract_games.compiler.values import (
    Choice,
    Closure,
    Generator,
    Method,
    Record,
    UnsupportedError,
    Unusable,
    Value,
    class_of,
    described,
    field_names,
    is_constant,
    part,
)
from abstract_games.core.bits import bit_length, count_bits
from abstract_games.kit import bits

_OF_BITS = "without lowest index_of shifted_up shifted_down product total difference"
_OPERATIONS: dict[object, str] = {
    count_bits: "bit_count",
    bit_length: "bit_length",
    **{getattr(bits, name): name for name in _OF_BITS.split()},
}
_PURE_BUILT_INS = "abs all any chr divmod format len max min ord pow repr round sorted sum"
_PURE = {getattr(builtins, name) for name in _PURE_BUILT_INS.split()}
_UNCHANGING = (str, bytes, int, float, tuple, frozenset, range, Enum)
_READING_METHODS = ("count", "get", "index", "items", "keys", "values")


def _is_pure(function: Value) -> bool:
    """Whether it can be called now, once, in place of each time that the rule runs."""
    if isinstance(function, FunctionType):
        return is_library(function) and function.__module__ != prelude.__name__
    if isinstance(function, BuiltinFunctionType):
        owner = function.__self__
        reads = isinstance(owner, list | dict | set) and function.__name__ in _READING_METHODS
        return function in _PURE or owner is math or reads or isinstance(owner, _UNCHANGING)
    is_cached = hasattr(function, "cache_info")
    return (
        is_cached
        or function in _OPERATIONS
        or (isinstance(function, type) and function not in (list, set))
    )


@cache
def _signature(cls: type) -> inspect.Signature:
    return inspect.signature(cls)


class Calls(Objects):
    def inline(
        self, function: FunctionType | Closure, arguments: tuple[Value, ...], keywords: Value
    ) -> Value:
        raise NotImplementedError

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if isinstance(self.usable(function), Method):
            return self.call(function.function, function.owner, *arguments, **keywords)
        if isinstance(function, MethodType):
            return self.call(function.__func__, function.__self__, *arguments, **keywords)
        if isinstance(function, partial):
            return self.call(
                function.func, *function.args, *arguments, **function.keywords | keywords
            )
        if isinstance(function, Choice):
            return self.branch_on(function, lambda each: self.call(each, *arguments, **keywords))
        if isinstance(function, Closure):
            return self.inline(function, arguments, keywords)
        function = typing.get_origin(function) or function
        if not callable(function):
            raise UnsupportedError(f"{described(function)} cannot be called")
        if special := _SPECIAL.get(function):
            return special(self, *arguments, **keywords)
        replacement = prelude.REPLACEMENTS.get(function)
        if _is_pure(function):
            if replacement is None and not isinstance(function, FunctionType):
                arguments = tuple(
                    self.items(a) if isinstance(a, Generator) else a for a in arguments
                )
            given = (*arguments, *keywords.values())
            if all(is_constant(each) or isinstance(each, Choice) for each in given):
                return self._with_constants(function, arguments, keywords)
        if function in _OPERATIONS:
            return self.emit(_OPERATIONS[function], *map(self.number, arguments))
        if isinstance(function := replacement or function, FunctionType):
            return self.inline(function, arguments, keywords)
        if isinstance(function, type) and field_names(function) is not None:
            return self._record(function, arguments, keywords)
        name = getattr(function, "__name__", described(function))
        if _is_pure(function):
            return Unusable(f"{name}() cannot be given what depends on the position")
        raise UnsupportedError(f"{name}() cannot be called in a rule")

    def _with_constants(self, function: Value, arguments: Value, keywords: Value) -> Value:
        given = {**dict(enumerate(arguments)), **keywords}
        for key, value in given.items():
            if isinstance(value, Choice):

                def follow(option: Value, key: Value = key) -> Value:
                    now = given | {key: option}
                    positional = [now.pop(place) for place in range(len(arguments))]
                    return self._with_constants(function, positional, now)

                return self.for_each_option(value, follow)
        result = self.now(function, *arguments, **keywords)
        return tuple(result) if type(result) is list else result

    def _record(self, cls: type, arguments: tuple[Value, ...], keywords: Value) -> Value:
        bound = self.now(_signature(cls).bind, *arguments, **keywords)
        bound.apply_defaults()
        names = field_names(cls) or ()
        given = {name: bound.arguments.get(name.lstrip("_"), attrs.NOTHING) for name in names}
        return self._plain_record(cls, given)

    def _plain_record(self, cls: type, fields: dict[str, Value]) -> Value:
        declared = attrs.fields(cls) if attrs.has(cls) else ()
        if (
            any(field.converter or field.validator for field in declared)
            or any(value is attrs.NOTHING for value in fields.values())
            or any(hasattr(cls, hook) for hook in ("__attrs_post_init__", "__post_init__"))
        ):
            return Unusable(f"{cls.__name__} checks or converts what depends on the position")
        return Record(cls, fields)

    def _evolve(self, record: Value, /, **changes: Value) -> Value:
        if is_constant(record) and is_constant(changes):
            return self.now(attrs.evolve, record, **changes)
        cls = class_of(self.usable(record))
        names = {name.lstrip("_"): name for name in field_names(cls) or ()}
        if unknown := changes.keys() - names.keys():
            raise UnsupportedError(f"{cls.__name__} has no field {min(unknown)}")
        fields = {name: changes.get(short, part(record, name)) for short, name in names.items()}
        return self._plain_record(cls, fields)

    def _isinstance(self, value: Value, kind: Value) -> Value:
        if isinstance(self.usable(value), Choice):
            return self.for_each_option(value, lambda option: self._isinstance(option, kind))
        return self.now(issubclass, class_of(value), kind)

    def _len(self, value: Value) -> Value:
        if isinstance(self.usable(value), Choice):
            return self.for_each_option(value, self._len)
        if not is_generated(method := getattr(class_of(value), "__len__", None)):
            return self.call(method, value)
        return self.now(len, self.items(value) if isinstance(value, Record) else value)

    def _getattr(self, owner: Value, name: Value) -> Value:
        if isinstance(name, Choice):
            return self.branch_on(name, lambda option: self.attribute(owner, option))
        return self.attribute(owner, self.usable(name))


_SPECIAL: dict[object, Callable[..., Value]] = {
    attrs.evolve: Calls._evolve,
    isinstance: Calls._isinstance,
    len: Calls._len,
    getattr: Calls._getattr,
    typing.cast: lambda _, _kind, value: value,
    operator.index: Calls.number,
}
