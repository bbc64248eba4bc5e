"""What a name can stand for while a rule is being read."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Sequence
from types import FunctionType, MethodType
from typing import TypeAlias

from abstract_games.compiler.marks import Pure
from abstract_games.compiler.program import Atom, Block, Variable
from abstract_games.compiler.source import Definition, names_bound
from abstract_games.core.outcome import Outcome


class Number:
    """``cls`` is ``int`` or ``bool``, or ``None`` if which it is depends on the position."""

    def __init__(self, atom: Atom, cls: type[int] | None = int) -> None:
        self.atom, self.cls = atom, cls


class Constant:
    """An object that is known already, and that the closed world holds. It is no number."""

    def __init__(self, thing: object) -> None:
        self.thing = thing


class Items:
    """A list, or a tuple that is no constant. Its length is known, and it never changes."""

    def __init__(self, cls: type, items: Sequence[Value]) -> None:
        self.cls, self.items = cls, tuple(items)


class Entries:
    """A dictionary that a rule has made. Its keys are constants, and it never changes."""

    def __init__(self, entries: dict[object, Value]) -> None:
        self.entries = entries


class Record:
    """An instance of a frozen class, of which some fields are unknown."""

    def __init__(self, cls: type, fields: dict[str, Value], is_exact: bool = True) -> None:
        self.cls, self.fields = cls, fields
        self.is_exact = is_exact
        """If not, it may be of one of the kit's subclasses, as a cell is among sets of cells."""


class Choice:
    """One of a few values that have no common form, such as the players, or a cell and ``None``."""

    def __init__(self, index: Variable, options: Sequence[Value]) -> None:
        self.index, self.options = index, tuple(options)


class Frame:
    """One inlined call, or one comprehension."""

    def __init__(
        self, function: FunctionType, is_authors: bool, node: ast.AST, parent: Frame | None = None
    ) -> None:
        self.function, self.is_authors, self.parent = function, is_authors, parent
        self.locals = names_bound(node)
        self.outlives_call = False
        self.end: Block | None = None
        self.loops: list[tuple[Block, Block]] = []
        """For each loop around the current statement, where ``break`` and ``continue`` go."""

    def inner(self, node: ast.AST) -> Frame:
        return Frame(self.function, self.is_authors, node, self)


class Closure:
    """A lambda or a function that was defined inside a rule."""

    def __init__(self, node: Definition, frame: Frame, defaults: dict[str, Value]) -> None:
        self.node, self.frame, self.defaults = node, frame, defaults


class Super:
    """What ``super()`` gives in a method of this class."""

    def __init__(self, cls: type, owner: Value) -> None:
        self.cls, self.owner = cls, owner


class View:
    """A range or a dictionary's items. ``run`` inlines a consumer's code for each of them."""

    def __init__(self, run: Callable[[Consumer], object]) -> None:
        self.run = run


class Generator(View):
    """An iterator, which can be run only once, and so not in a loop that it was made outside."""

    def __init__(self, run: Callable[[Consumer], object], loop: Block | None) -> None:
        super().__init__(run)
        self.loop, self.is_used = loop, False


class Unusable:
    """It may be named and handed on, but any use of it is refused, for this reason."""

    def __init__(self, problem: str, advice: str) -> None:
        self.problem, self.advice = problem, advice


Value: TypeAlias = (
    Number | Constant | Items | Entries | Record | Choice | Closure | Super | View | Unusable
)
Consumer: TypeAlias = Callable[[Value], object]

NONE = Constant(None)


def boolean(atom: Atom) -> Number:
    return Number(atom if isinstance(atom, Variable) else int(atom), bool)


def method(function: Value, owner: Value) -> Record:
    return Record(MethodType, {"__func__": function, "__self__": owner})


def is_constant(value: Value) -> bool:
    if isinstance(value, Number):
        return isinstance(value.atom, int) and value.cls is not None
    return isinstance(value, Constant)


def thing_of(value: Value) -> object:
    """The object that a constant stands for."""
    if isinstance(value, Number):
        return bool(value.atom) if value.cls is bool else value.atom
    assert isinstance(value, Constant)
    return value.thing


def tuple_of(items: Sequence[Value]) -> Value:
    if all(map(is_constant, items)):
        return Constant(tuple(map(thing_of, items)))
    return Items(tuple, items)


def class_of(value: Value) -> type | None:
    """``None`` for what the reader knows only by how it behaves, such as a generator."""
    if isinstance(value, Number):
        return value.cls or int
    if isinstance(value, Constant):
        return type(value.thing)
    if isinstance(value, Entries):
        return dict
    return value.cls if isinstance(value, Items | Record) else None


def key_of(thing: object) -> Hashable:
    """Equal for two constants only if no rule can tell them apart."""
    if isinstance(thing, tuple):
        return type(thing), *map(key_of, tuple.__iter__(thing))
    if type(thing) in (int, bool, str, Outcome) or isinstance(thing, Pure):
        return type(thing), thing
    return id(thing)


def same(one: Value, other: Value) -> bool:
    if isinstance(one, Number) and isinstance(other, Number):
        return one.atom == other.atom and one.cls is other.cls
    if isinstance(one, Constant) and isinstance(other, Constant):
        return one.thing is other.thing or key_of(one.thing) == key_of(other.thing)
    return one is other


def described(value: Value) -> str:
    if isinstance(value, Choice):
        return described(value.options[0])
    if isinstance(value, View):
        return "a generator" if isinstance(value, Generator) else "a range or a view"
    cls = class_of(value)
    return (
        "a function" if cls in (None, MethodType) else "None" if cls is type(None) else cls.__name__
    )
