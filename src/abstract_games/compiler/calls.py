"""What a call in a rule becomes: a constant, one operation, a record, or the callee's own code."""

from __future__ import annotations

import enum
import inspect
import typing
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from types import FunctionType, MethodType

from abstract_games.compiler import bits, prelude
from abstract_games.compiler.choices import constant_options
from abstract_games.compiler.marks import SAME_AS, Fixed, Packed, Pure
from abstract_games.compiler.objects import NO_KEYWORDS
from abstract_games.compiler.operators import Operators
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.values import (
    Closure,
    Constant,
    Number,
    Record,
    Value,
    described,
    is_constant,
    thing_of,
)
from abstract_games.compiler.world import (
    field_names,
    is_library,
    is_plain,
    lifted,
    plain_constructor,
)

_OF_BITS = (
    "lowest",
    "index_of",
    "shifted_up",
    "product",
    "total",
    "difference",
    "field",
    "with_field",
    "gathered",
)
_OPERATIONS: dict[object, str] = {getattr(bits, name): name for name in _OF_BITS}
NAMED_TUPLE_REPLACE = vars(namedtuple("Any", ()))["_replace"].__code__
"""Each named tuple has a ``_replace`` of its own, and all of them have this code."""


def are_plain(values: Sequence[Value]) -> bool:
    """Whether each is a constant, or one of several, that the kit can be run on at once."""
    options = [constant_options(each) for each in values]
    return all(things is not None and all(map(is_plain, things)) for things in options)


class Calls(Operators):
    built_ins: typing.ClassVar[Mapping[object, Callable[..., Value]]]
    """What stands for each function of Python's own that a rule may call."""

    def inline(
        self,
        function: FunctionType | Closure,
        arguments: Sequence[Value],
        keywords: Mapping[str, Value],
    ) -> Value:
        raise NotImplementedError

    def call(
        self,
        function: Value,
        arguments: Sequence[Value] = (),
        keywords: Mapping[str, Value] = NO_KEYWORDS,
    ) -> Value:
        return self.branch_on(function, partial(self._call, arguments, keywords))

    def _call(
        self, arguments: Sequence[Value], keywords: Mapping[str, Value], callee: Value
    ) -> Value:
        if isinstance(callee, Record) and callee.cls is MethodType:
            unbound, owner = callee.fields.values()
            return self.call(unbound, (owner, *arguments), keywords)
        if isinstance(callee, Closure):
            return self.inline(callee, arguments, keywords)
        if not isinstance(callee, Constant) or field_names(type(callee.thing)):
            raise RefusalError(f"a rule cannot call {described(callee)}", "call a function")
        function = callee.thing
        if isinstance(function, MethodType):
            owner = lifted(function.__self__)
            return self.call(lifted(function.__func__), (owner, *arguments), keywords)
        if isinstance(function, partial):
            given = {name: lifted(each) for name, each in function.keywords.items()}
            arguments = (*map(lifted, function.args), *arguments)
            return self.call(lifted(function.func), arguments, {**given, **keywords})
        function = typing.get_origin(function) or function
        if isinstance(function, FunctionType):
            is_replace = function.__code__ is NAMED_TUPLE_REPLACE
            function = NAMED_TUPLE_REPLACE if is_replace else SAME_AS.get(function, function)
        if not isinstance(function, Fixed) and (built_in := self.built_ins.get(function)):
            self.bind(built_in, (self, *arguments), keywords)
            return built_in(self, *arguments, **keywords)
        if isinstance(function, type):
            return self._construct(function, arguments, keywords)
        if isinstance(function, FunctionType):
            return self._call_function(function, arguments, keywords)
        raise unknown_function(getattr(function, "__name__", described(callee)))

    def bind(
        self,
        function: Callable[..., object] | inspect.Signature,
        arguments: Sequence[object],
        keywords: Mapping[str, object],
    ) -> inspect.BoundArguments:
        signature = function if isinstance(function, inspect.Signature) else _signature(function)
        try:
            return signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise RefusalError(f"this call does not fit: {error}", "mend its arguments") from None

    def _call_function(
        self, function: FunctionType, arguments: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        is_pure = is_library(function) and function.__module__ != prelude.__name__
        if is_pure and not inspect.isgeneratorfunction(function):
            if are_plain([*arguments, *keywords.values()]):
                return self.at_once(function, arguments, keywords)
            if function in _OPERATIONS:
                atoms = (self.within(self.atom(each), 0) for each in arguments)
                return Number(self.emit(_OPERATIONS[function], *atoms))
        return self.inline(function, arguments, keywords)

    def at_once(
        self,
        function: Callable[..., object],
        arguments: Sequence[Value],
        keywords: Mapping[str, Value] = NO_KEYWORDS,
    ) -> Value:
        """Call a pure function while compiling, for each way to choose its arguments."""

        def called(*options: Value) -> Value:
            things = list(map(thing_of, options))
            named = dict(zip(keywords, things[len(arguments) :], strict=True))
            return self.now(function, *things[: len(arguments)], **named)

        return self.for_all([*arguments, *keywords.values()], called)

    def _construct(
        self, cls: type, arguments: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        if issubclass(cls, enum.Enum) and len(arguments) == 1 and not keywords:
            return self._member_with(cls, arguments[0])
        if constructor := plain_constructor(cls):
            self.member(cls, constructor.__name__)
            bound = self.bind(constructor, (cls, *arguments), keywords)
            defaults = bound.signature.parameters
            fields = {
                name: bound.arguments.get(short := name.lstrip("_"))
                or lifted(defaults[short].default)
                for name in field_names(cls) or ()
            }
            return self.record(cls, fields)
        is_kits = is_library(cls) and (issubclass(cls, Pure) or field_names(cls) is not None)
        if is_kits and are_plain([*arguments, *keywords.values()]):
            return self.at_once(cls, arguments, keywords)
        if is_kits:
            problem = f"{cls.__name__}() is given what depends on the position"
            raise RefusalError(problem, "choose among constants with if")
        raise unknown_function(cls.__name__) if field_names(cls) is None else not_plain(cls)

    def record(self, cls: type, fields: dict[str, Value]) -> Value:
        if not all(map(is_constant, fields.values())):
            return (
                Record(cls, fields) if issubclass(cls, Packed) else self.built(Record(cls, fields))
            )
        things = {name.lstrip("_"): thing_of(value) for name, value in fields.items()}
        return self.built(self.now(cls, **things))

    def _member_with(self, cls: type[enum.Enum], value: Value) -> Value:
        members = tuple(cls.__members__.values())
        values = tuple(member.value for member in members)
        if not is_plain((members, values)):
            raise RefusalError(f"{cls.__name__}() cannot be compiled", "index a tuple of members")
        if are_plain([value]) and all(
            it in values + members for it in constant_options(value) or ()
        ):
            return self.at_once(cls, [value])
        if self.member(cls, "_missing_") is not vars(enum.Enum)["_missing_"]:
            raise RefusalError(f"{cls.__name__}() may make up a member", "index a tuple of members")
        place = self.run(prelude.index_of, Constant(values + members), value)
        return self.subscript(Constant(members + members), place)


_signature = lru_cache(maxsize=256)(partial(inspect.signature, follow_wrapped=False))


def unknown_function(name: str) -> RefusalError:
    return RefusalError(
        f"{name}() cannot be called in a rule",
        "write it out with what the manual's page on the compiler lists",
    )


def not_plain(cls: type) -> RefusalError:
    return RefusalError(
        f"{cls.__name__} checks, converts or works out its fields",
        "use a frozen record that only stores them",
    )
