"""Attributes, truth and numbers, on values that may be unknown."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from types import FunctionType, MemberDescriptorType, MethodDescriptorType, ModuleType

from abstract_games.compiler.choices import Choices
from abstract_games.compiler.marks import Fixed, Pure
from abstract_games.compiler.merging import part
from abstract_games.compiler.program import Atom
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.values import (
    Constant,
    Entries,
    Items,
    Number,
    Record,
    Super,
    Value,
    boolean,
    class_of,
    described,
    is_constant,
    method,
    thing_of,
)
from abstract_games.compiler.watch import ABSENT, Watch
from abstract_games.compiler.world import field_names, is_authors, is_plain, is_written, lifted

NO_KEYWORDS: Mapping[str, Value] = {}


class Objects(Choices):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self.watch = watch

    def call(
        self,
        function: Value,
        arguments: Sequence[Value] = (),
        keywords: Mapping[str, Value] = NO_KEYWORDS,
    ) -> Value:
        raise NotImplementedError

    def run(self, function: object, *arguments: Value) -> Value:
        return self.call(lifted(function), arguments)

    def member(self, cls: type, name: str, after: type | None = None) -> object:
        """What a class has or inherits under this name, or else ``ABSENT``."""
        for base in cls.__mro__[cls.__mro__.index(after) + 1 if after else 0 :]:
            found = (
                self.watch.read(base, name) if is_authors(base) else vars(base).get(name, ABSENT)
            )
            if found is not ABSENT:
                return found
        return ABSENT

    def special(self, value: Value, name: str) -> object:
        """The method, such as ``__add__``, that Python would use on this value, or ``ABSENT``."""
        cls = class_of(value)
        return ABSENT if cls is None else self.member(cls, name)

    def atom(self, value: Value) -> Atom:
        """A whole number's integer."""

        def as_number(option: Value) -> Value:
            if isinstance(option, Constant) and isinstance(option.thing, enum.IntEnum):
                return Number(int(option.thing))
            if not isinstance(self.present(option), Number):
                problem = f"a whole number is needed here, not {described(option)}"
                raise RefusalError(problem, "give a number on every path")
            return option

        number = self.for_each(value, as_number)
        assert isinstance(number, Number)
        return number.atom

    def truth(self, value: Value) -> Atom:
        return self.atom(self.for_each(value, lambda option: boolean(self._truth(option))))

    def _truth(self, value: Value) -> Atom:
        if isinstance(value, Number):
            return self.emit("unequal", value.atom, 0)
        if isinstance(value, Items | Entries):
            return bool(value.items if isinstance(value, Items) else value.entries)
        if isinstance(value, Constant) and (type(value.thing) is tuple or is_plain(value.thing)):
            return bool(value.thing)
        truth, length = self.special(value, "__bool__"), self.special(value, "__len__")
        if is_written(truth):
            result = self.usable(self.run(truth, value))
            if isinstance(result, Number) and result.cls is bool:
                return result.atom
        elif truth is ABSENT and length is not ABSENT:
            return self.truth(self.run(len, value))
        elif truth is ABSENT and class_of(value) is not None:
            return True
        raise RefusalError(
            f"the truth of {described(value)} cannot be compiled", "compare it, or use any()"
        )

    def negation(self, test: Atom) -> Atom:
        return self.emit("equal", test, 0)

    def attribute(self, owner: Value, name: str) -> Value:
        if name.startswith("__") and not (isinstance(owner, Super) and name.endswith("__")):
            raise RefusalError(f"a rule cannot use .{name}", "use a name with one underscore")
        return self.for_each(owner, partial(self._attribute, name))

    def _attribute(self, name: str, owner: Value) -> Value:
        if isinstance(owner, Super):
            cls = class_of(owner.owner)
            if cls is None or owner.cls not in cls.__mro__:
                raise RefusalError("super() has no instance here", "call the base's method by name")
            return self._bound(self.member(cls, name, owner.cls), owner.owner, name)
        if isinstance(owner, Record) and name in owner.fields:
            return owner.fields[name]
        if (cls := class_of(owner)) is None:
            raise RefusalError(f"{described(owner)} has no .{name} in a rule", "leave it out")
        if not isinstance(owner, Constant):
            return self._bound(self.member(cls, name), owner, name)
        thing = owner.thing
        if isinstance(thing, ModuleType):
            return self._found(self.watch.read(thing, name), owner, name)
        if isinstance(thing, type):
            return self._of_class(thing, name)
        if isinstance(thing, enum.Enum) and name in ("name", "value"):
            return self._of_enum(thing, name)
        if name in (field_names(cls) or ()):
            return part(owner, name)
        member = self.member(cls, name)
        if isinstance(thing, Fixed) and isinstance(member, cached_property):
            self.now(getattr, thing, name)  # from now on the object keeps it
        if hasattr(thing, "__dict__") and not inspect.isdatadescriptor(member):
            if not isinstance(thing, Fixed | enum.Enum) and field_names(cls) is None:
                raise RefusalError(f"a rule cannot read .{name} of a function", "use a constant")
            own = self.watch.read(thing, name) if is_authors(cls) else vars(thing).get(name, ABSENT)
            if isinstance(own, dict) and isinstance(thing, Pure) and name.startswith("_"):
                # A board looks in its own tables only when it could not answer while compiling.
                raise RefusalError(
                    "a step, a line's length or a part to turn depends on the position or the move",
                    "make it one of a few constants, or loop over those and compare",
                )
            if own is not ABSENT:
                return lifted(own)
        return self._bound(member, owner, name)

    def _of_enum(self, member: enum.Enum, name: str) -> Value:
        found = self.member(type(member), name)
        if found is not vars(enum.Enum)[name]:
            return self._bound(found, Constant(member), name)
        return lifted(getattr(member, name))

    def _of_class(self, cls: type, name: str) -> Value:
        if issubclass(cls, enum.Enum) and name in cls.__members__:
            return lifted(cls[name])
        member = self.member(cls, name)
        if isinstance(member, FunctionType | MethodDescriptorType):
            return Constant(member)
        if isinstance(member, classmethod):
            return method(lifted(member.__func__), Constant(cls))
        if hasattr(member, "__get__") and not isinstance(member, staticmethod):
            raise RefusalError(f"{cls.__name__}.{name} is no constant", "read it from an instance")
        return self._bound(member, Constant(cls), name)

    def _bound(self, member: object, owner: Value, name: str) -> Value:
        """A class's member, as it is seen through an instance."""
        if isinstance(member, FunctionType | MethodDescriptorType):
            return method(Constant(member), owner)
        if type(member) is property:
            return self.run(member.fget, owner)
        if type(member) is staticmethod:
            return lifted(member.__func__)
        if type(member) is classmethod:
            return method(lifted(member.__func__), Constant(class_of(owner)))
        if isinstance(member, MemberDescriptorType) and is_constant(owner):
            return self.now(getattr, thing_of(owner), name)
        if hasattr(type(member), "__get__"):
            raise RefusalError(
                f".{name} is a {type(member).__name__}, which the compiler does not know here",
                "make it a plain property or method",
            )
        return self._found(member, owner, name)

    def _found(self, member: object, owner: Value, name: str) -> Value:
        if member is not ABSENT:
            return lifted(member)
        if isinstance(owner, Record) and not owner.is_exact:
            problem = f"this is {described(owner)} on some paths, which has no .{name}"
            raise RefusalError(problem, "use .first(), or None in place of the empty set")
        if isinstance(owner, Constant) and isinstance(owner.thing, type | ModuleType):
            raise RefusalError(f"{owner.thing.__name__} has no .{name}", "mend the name")
        self.raises(f"AttributeError: {described(owner)} has no attribute {name!r}")
