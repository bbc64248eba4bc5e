"""The closed world: which objects a rule may touch, and what their classes are made of."""

from __future__ import annotations

import dataclasses
import enum
import types
import typing
from abc import ABCMeta
from functools import partial
from types import FunctionType

import attrs

from abstract_games.compiler.marks import Fixed, Packed, Pure
from abstract_games.compiler.values import Constant, Number, Unusable, Value
from abstract_games.core.outcome import Outcome

MISSING = object()

_LIBRARY = (
    "abstract_games.kit.",
    "abstract_games.compiler.",
    "abstract_games.core.kernel",
    "abstract_games.core.outcome",
    "abstract_games.core.player",
)
_SIMPLE = (int, bool, str, range, types.NoneType)
_CODE = (
    FunctionType,
    types.BuiltinFunctionType,
    types.MethodDescriptorType,
    types.MethodType,
    types.ModuleType,
    types.UnionType,
    types.GenericAlias,
    partial,
)
_METACLASSES = (type, ABCMeta, enum.EnumType)
_LOOKING_UP = ("__getattr__", "__getattribute__", "__class__")
_SPECIAL = ("__bool__", "__contains__", "__eq__", "__getitem__", "__iter__", "__len__", "__ne__")
_ONLY_WORDS = ("__str__", "__repr__", "__format__", "__init__", "__new__", "__new_member__")
_IN_PLACE_OF: dict[type, str] = {
    list: "a tuple",
    set: "a frozenset",
    dict: "a tuple, or make it inside the rule",
}


def is_library(thing: object) -> bool:
    """Whether a function or class is the kit's own, and so is pure and never changes."""
    if isinstance(thing, FunctionType):  # a wrapper can copy its __module__ from anywhere
        return str(thing.__globals__.get("__name__")).startswith(_LIBRARY)
    return isinstance(thing, type) and thing.__module__.startswith(_LIBRARY)


def is_authors(cls: type) -> bool:
    return not is_library(cls) and cls.__module__ not in ("builtins", "enum", "typing", "abc")


def is_generated(function: object) -> bool:
    """Whether attrs, ``dataclasses`` or ``namedtuple`` wrote it."""
    return isinstance(function, FunctionType) and (
        function.__code__.co_filename.startswith("<attrs generated")
        or function.__code__.co_qualname.startswith("__create_fn__.")
        or str(function.__globals__.get("__name__")).startswith("namedtuple_")
    )


def is_written(member: object) -> bool:
    """Whether a class's member is a function that somebody wrote, and so can be read."""
    function = getattr(member, "__wrapped__", member)  # dataclasses wraps some of its own
    return isinstance(member, FunctionType) and not is_generated(function)


def member_of(cls: type, name: str) -> object:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), MISSING)


def lifted(thing: object) -> Value:
    """An object from outside the rule as a value. What might change, or misbehave, is unusable."""
    cls = type(thing)
    if cls is int or cls is bool:
        return Number(int(typing.cast("int", thing)), cls)
    if cls in _SIMPLE or cls in _CODE or cls is tuple or cls is frozenset:
        return Constant(thing)
    if cls is float:
        return Unusable("only whole numbers can be compiled", "scale the numbers, and use //")
    if cls in _METACLASSES or cls.__module__ == "typing":
        return Constant(thing)
    if isinstance(thing, Fixed) or field_names(cls) is not None or _is_simple_enum(cls):
        if _has_ordinary_attributes(cls):
            return Constant(thing)
        return Unusable(
            f"{cls.__name__} has special members that are not plain methods",
            "use plain fields and methods",
        )
    if hasattr(cls, "cache_info"):
        return Unusable(
            "a cached function keeps results that the compiler cannot see",
            "remove the cache, or use a cached_property of the game",
        )
    advice = _IN_PLACE_OF.get(cls, "a tuple, an enum with no operators, or a frozen record")
    return Unusable(f"a rule reads a {cls.__name__}, which could change", f"use {advice}")


def _has_ordinary_attributes(cls: type) -> bool:
    return type(cls) in _METACLASSES and not any(
        name in _LOOKING_UP or (name in _SPECIAL and not isinstance(member, FunctionType))
        for base in filter(is_authors, cls.__mro__)
        for name, member in vars(base).items()
    )


def _is_simple_enum(cls: type) -> bool:
    """One whose members compare, combine and count as the standard library has them do."""
    return issubclass(cls, enum.Enum) and all(
        base.__module__ != "builtins" or base in (int, str, object)
        if not is_authors(base)
        else not any(_is_authors_operator(*each) for each in vars(base).items())
        for base in cls.__mro__
    )


def _is_authors_operator(name: str, member: object) -> bool:
    is_special = name.startswith("__") and name not in _ONLY_WORDS and callable(member)
    return is_special and getattr(member, "__module__", None) != "enum"


def is_plain(thing: object) -> bool:
    """Whether Python and the kit can work on it at once, and run none of the author's code."""
    cls = type(thing)
    if cls in _SIMPLE or cls is Outcome:
        return True
    if isinstance(thing, tuple | frozenset):
        return not is_authors(cls) and all(map(is_plain, thing))
    if isinstance(thing, Pure):
        kits = next(filter(is_library, cls.__mro__))
        return not any(
            hasattr(member, "__get__") and hasattr(kits, name) and not name.startswith("__")
            for base in filter(is_authors, cls.__mro__)
            for name, member in vars(base).items()
        )
    return _is_simple_enum(cls)


def field_names(cls: type) -> tuple[str, ...] | None:
    """The fields of a record: a frozen attrs class or data class, a named tuple, or a kit's set."""
    if issubclass(cls, Packed):
        return tuple(name for base in cls.__mro__[::-1] for name in vars(base).get("__slots__", ()))
    if issubclass(cls, tuple):
        return getattr(cls, "_fields", None)
    if any(base.__module__ == "builtins" for base in cls.__mro__[:-1]):
        return None
    if attrs.has(cls):
        is_frozen = getattr(cls.__setattr__, "__name__", "") == "_frozen_setattrs"
        return tuple(field.name for field in attrs.fields(cls)) if is_frozen else None
    if dataclasses.is_dataclass(cls) and cls.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        return tuple(field.name for field in dataclasses.fields(cls))
    return None


def plain_constructor(cls: type) -> FunctionType | None:
    """A record's constructor, if it takes each field in turn and does nothing but store it."""
    names, new, init = field_names(cls), cls.__new__, member_of(cls, "__init__")
    if names is None or not _has_ordinary_attributes(cls):
        return None
    if issubclass(cls, Packed):
        return init if isinstance(init, FunctionType) and is_library(cls) else None
    made, other = (new, init) if issubclass(cls, tuple) else (init, new)
    if not isinstance(made, FunctionType) or other not in (object.__init__, object.__new__):
        return None
    hooks = ("__attrs_pre_init__", "__attrs_post_init__", "__post_init__")
    code = made.__code__
    taken = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    is_plain = (
        is_generated(made)
        and sorted(taken) == sorted(name.lstrip("_") for name in names)
        and not any(hasattr(cls, hook) for hook in hooks)
        and not any(map(_is_worked_out, _declared_fields(cls)))
        and not any(isinstance(member_of(cls, name), property) for name in names)
    )
    return made if is_plain else None


def _declared_fields(cls: type) -> tuple[object, ...]:
    if attrs.has(cls):
        return tuple(attrs.fields(cls))
    return dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()


def _is_worked_out(field: object) -> bool:
    if isinstance(field, attrs.Attribute):
        is_made = isinstance(field.default, attrs.Factory)  # type: ignore[arg-type]
        return bool(field.converter or field.validator or is_made)
    assert isinstance(field, dataclasses.Field)
    return field.default_factory is not dataclasses.MISSING or hasattr(field.default, "__set__")


def compared_fields(cls: type) -> tuple[str, ...] | None:
    """The fields that a record's generated ``==`` looks at, if it compares them as they are."""
    owner = next(base for base in cls.__mro__ if "__eq__" in vars(base))
    names = []
    for field in _declared_fields(owner):
        if getattr(field, "eq_key", None):
            return None
        if getattr(field, "eq" if attrs.has(owner) else "compare"):
            names.append(field.name)  # type: ignore[attr-defined]
    return tuple(names) if is_generated(owner.__eq__) else None
