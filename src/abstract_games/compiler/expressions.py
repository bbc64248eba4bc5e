"""Reading a rule's expressions."""

from __future__ import annotations

import ast
import builtins
import enum
from collections.abc import Callable, Sequence
from functools import partial
from types import FunctionType

from abstract_games.compiler.calls import Calls
from abstract_games.compiler.choices import constant_options
from abstract_games.compiler.marks import LEFT_OUT
from abstract_games.compiler.program import Atom
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.sequences import LONGEST_SEQUENCE
from abstract_games.compiler.source import Comprehension, Definition
from abstract_games.compiler.values import (
    NONE,
    Closure,
    Constant,
    Consumer,
    Entries,
    Frame,
    Generator,
    Items,
    Number,
    Super,
    Unusable,
    Value,
    boolean,
    class_of,
    described,
    is_constant,
    thing_of,
    tuple_of,
)
from abstract_games.compiler.watch import ABSENT, Watch
from abstract_games.compiler.world import is_library, is_written, lifted

_TEXT = Unusable("text cannot depend on the position", "use it only in a rule's message")
_WITH_SURE_PARTS = (
    *(ast.Attribute, ast.BinOp, ast.Call, ast.FormattedValue, ast.JoinedStr, ast.keyword),
    *(ast.List, ast.Starred, ast.Subscript, ast.Tuple, ast.UnaryOp),
)
_WITH_NOTHING_OF_THEIR_OWN = (ast.Constant, ast.FormattedValue, ast.JoinedStr, ast.Lambda, ast.Name)


class Expressions(Calls):
    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self.place: tuple[FunctionType, int] | None = None
        """The latest line of the author's own, which is the one to blame."""
        self.consumers: dict[Frame, Consumer] = {}
        """For each generator that is running, what is inlined in the place of its ``yield``."""

    def arrive(self, node: ast.stmt | ast.expr, frame: Frame) -> None:
        self.spend(1)
        if frame.is_authors:
            self.place = frame.function, node.lineno

    def value(self, node: ast.expr | None, frame: Frame) -> Value:
        if node is None:
            return NONE
        result = self._value(node, frame)
        self.arrive(node, frame)
        return result

    def _value(self, node: ast.expr, frame: Frame) -> Value:
        match node:
            case ast.Name(id=name):
                return self._named(name, frame)
            case ast.Attribute(value=owner, attr=name):
                return self.attribute(self.value(owner, frame), name)
            case ast.Constant(value=constant):
                return lifted(constant)
            case ast.Call():
                return self._called(node, frame)
            case ast.BinOp(left=left, op=op, right=right):
                return self.operate(type(op), self.value(left, frame), self.value(right, frame))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return boolean(self.negation(self.test(operand, frame)))
            case ast.UnaryOp(op=op, operand=operand):
                return self.unary(type(op), self.value(operand, frame))
            case ast.BoolOp(op=op, values=operands):
                return self._either(op, operands, lambda each: self.value(each, frame))
            case ast.Compare(left=left, ops=ops, comparators=others):
                return self._compared(self.value(left, frame), ops, others, frame)
            case ast.IfExp(test=test, body=yes, orelse=no):
                arms = partial(self.value, yes, frame), partial(self.value, no, frame)
                return self.branch(self.test(test, frame), *arms)
            case ast.Subscript(value=container, slice=ast.Slice() as cut):
                given = self._values((container, cut.lower, cut.upper, cut.step), frame)
                return self.for_all(given, self.sliced)
            case ast.Subscript(value=container, slice=index):
                return self.subscript(self.value(container, frame), self.value(index, frame))
            case ast.Tuple(elts=elements):
                return self.built(tuple_of(self._values(elements, frame)))
            case ast.List(elts=elements):
                return self.built(Items(list, self._values(elements, frame)))
            case ast.Dict():
                return self._dictionary(node, frame)
            case ast.GeneratorExp() | ast.ListComp() | ast.DictComp():
                return self._comprehension(node, frame)
            case ast.Lambda():
                return self.closure(node, frame)
            case ast.JoinedStr(values=pieces):
                return self._formatted(pieces, frame)
            case ast.NamedExpr(target=target, value=assigned):
                self.assign(target, result := self.value(assigned, frame), frame)
                return result
            case ast.Yield(value=item) if frame in self.consumers:
                self.consumers[frame](self.value(item, frame))
                return Unusable("a rule cannot use what yield gives back", "leave it out")
            case ast.YieldFrom(value=items) if frame in self.consumers:
                self.iterate(self.value(items, frame), self.consumers[frame])
                return Unusable("a rule cannot use what yield gives back", "leave it out")
            case ast.Set() | ast.SetComp():
                raise RefusalError("a rule can use a set only after in", "use a tuple, or cells")
        raise RefusalError(f"a rule cannot use {ast.unparse(node)[:60]}", "write it another way")

    def test(self, node: ast.expr, frame: Frame) -> Atom:
        """As ``value``, where only the truth matters, so that ``and`` can join any two kinds."""
        if isinstance(node, ast.BoolOp):
            tests = self._either(node.op, node.values, lambda it: boolean(self.test(it, frame)))
            return self.truth(tests)
        return self.truth(self.value(node, frame))

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        if isinstance(target, ast.Name):
            self.path.names[frame, target.id] = value
            return
        if not isinstance(target, ast.Tuple | ast.List):
            raise RefusalError("a rule cannot change an object", "make a new value in its place")
        items = list(self.items(value))
        for place, each in enumerate(target.elts):
            if isinstance(each, ast.Starred) and len(items) >= len(target.elts) - 1:
                end = place + len(items) - len(target.elts) + 1
                items[place:end] = [Items(list, items[place:end])]
        if len(items) != len(target.elts):
            self.raises(f"ValueError: {len(items)} values cannot go to {len(target.elts)} names")
        for each, item in zip(target.elts, items, strict=True):
            self.assign(each.value if isinstance(each, ast.Starred) else each, item, frame)

    def closure(self, node: Definition, frame: Frame) -> Closure:
        _keep(frame)
        listed = node.args
        positional = [*listed.posonlyargs, *listed.args]
        defaults = [
            *zip(
                positional[len(positional) - len(listed.defaults) :], listed.defaults, strict=True
            ),
            *zip(listed.kwonlyargs, listed.kw_defaults, strict=True),
        ]
        return Closure(node, frame, {it.arg: self.value(d, frame) for it, d in defaults if d})

    def forget(self, frame: Frame) -> None:
        for name in () if frame.outlives_call else frame.locals:
            self.path.names.pop((frame, name), None)

    def _local(self, name: str, frame: Frame | None) -> tuple[Frame, str] | None:
        while frame is not None and name not in frame.locals:
            frame = frame.parent
        return None if frame is None else (frame, name)

    def _named(self, name: str, frame: Frame) -> Value:
        if key := self._local(name, frame):
            if key not in self.path.names:
                raise RefusalError(f"{name} is not set on every way to this line", "set it first")
            return self.path.names[key]
        function = frame.function
        if name in function.__code__.co_freevars and function.__closure__:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            try:
                is_kept = name == "__class__"
                return lifted(
                    cell.cell_contents if is_kept else self.watch.read(cell, "cell_contents")
                )
            except ValueError:
                self.raises(f"NameError: {name} is not set yet")
        scope = function.__globals__
        found = self.watch.read(scope, name) if frame.is_authors else scope.get(name, ABSENT)
        if found is ABSENT and (found := vars(builtins).get(name, ABSENT)) is ABSENT:
            raise RefusalError(f"{name} is not defined", "mend the name")
        return lifted(found)

    def _values(self, nodes: Sequence[ast.expr | None], frame: Frame) -> list[Value]:
        found: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                found += self.items(self.value(node.value, frame))
                self.spend(len(found) // 8)
            else:
                found.append(self.value(node, frame))
        return found

    def _key(self, key: Value) -> object:
        if not is_constant(self.hashable(key)):
            raise RefusalError("a dictionary's key depends on the position", "use a tuple of pairs")
        return thing_of(key)

    def _unpacked(self, value: Value) -> dict[object, Value]:
        if not isinstance(value := self.usable(value), Entries):
            raise RefusalError(f"** cannot unpack {described(value)}", "name each item")
        return value.entries

    def _dictionary(self, node: ast.Dict, frame: Frame) -> Value:
        entries: dict[object, Value] = {}
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                entries |= self._unpacked(self.value(value, frame))
            else:
                entries |= {self._key(self.value(key, frame)): self.value(value, frame)}
        return Entries(entries)

    def _called(self, node: ast.Call, frame: Frame) -> Value:
        function = self.value(node.func, frame)
        thing = function.thing if isinstance(function, Constant) else None
        if thing is super:
            return self._super(node, frame)
        place, name = LEFT_OUT.get(thing, (-1, "")) if is_library(thing) else (-1, "")
        if any(isinstance(each, ast.Starred) for each in node.args[: place + 1]):
            place = -1
        arguments: list[Value] = []
        for at, each in enumerate(node.args):
            arguments += (
                [self._left_out(each, frame)] if at == place else self._values([each], frame)
            )
        keywords: dict[str, Value] = {}
        for keyword in node.keywords:
            given = (self._left_out if keyword.arg == name else self.value)(keyword.value, frame)
            more = self._unpacked(given) if keyword.arg is None else {keyword.arg: given}
            if more.keys() & keywords.keys() or not all(type(key) is str for key in more):
                self.raises("TypeError: a keyword is given twice, or is no text")
            keywords |= {str(key): value for key, value in more.items()}
        if name and isinstance(thing, FunctionType):  # all that it does is to show its argument
            self.bind(thing, arguments, keywords)
            return NONE
        return self.call(function, arguments, keywords)

    def _left_out(self, node: ast.expr, frame: Frame) -> Value:
        """What is only shown to people may be any Python, unless the rule could notice it."""
        for each in ast.walk(node):
            key = self._local(each.id, frame) if isinstance(each, ast.Name) else None
            if isinstance(each, ast.NamedExpr | ast.Yield | ast.YieldFrom) or (
                key and isinstance(self.path.names.get(key), Generator)
            ):
                raise RefusalError(
                    "a message or an event is not compiled, so it cannot set a name or use up"
                    " a generator",
                    "do that on a line of its own",
                )
        self._for_errors(node, frame)
        return _TEXT

    def _for_errors(self, node: ast.AST, frame: Frame) -> Value:
        """Follow as much of an expression as can be compiled, for the errors that it may raise."""

        def by_parts() -> Value:
            if isinstance(node, _WITH_SURE_PARTS):
                for each in ast.iter_child_nodes(node):
                    self._for_errors(each, frame)
            return NONE

        if not isinstance(node, ast.expr) or isinstance(node, _WITH_NOTHING_OF_THEIR_OWN):
            return by_parts()
        return self.either(partial(self.value, node, frame), by_parts)

    def _super(self, node: ast.Call, frame: Frame) -> Value:
        code = frame.function.__code__
        if node.args or node.keywords or frame.parent or "__class__" not in code.co_freevars:
            raise RefusalError("this use of super cannot be compiled", "write super() in a method")
        cls = thing_of(self._named("__class__", frame))
        assert isinstance(cls, type)
        return Super(cls, self.usable(self._named(code.co_varnames[0], frame)))

    def _either(
        self, op: ast.boolop, nodes: Sequence[ast.expr], read: Callable[[ast.expr], Value]
    ) -> Value:
        first = read(nodes[0])
        if len(nodes) == 1:
            return first
        return self._and_or(
            isinstance(op, ast.And), first, partial(self._either, op, nodes[1:], read)
        )

    def _and_or(self, is_and: bool, first: Value, rest: Callable[[], Value]) -> Value:
        is_bool = isinstance(first, Number) and first.cls is bool
        kept = boolean(not is_and) if is_bool else first
        arms = (rest, lambda: kept) if is_and else (lambda: kept, rest)
        return self.branch(self.truth(first), *arms)

    def _compared(
        self, left: Value, ops: Sequence[ast.cmpop], others: Sequence[ast.expr], frame: Frame
    ) -> Value:
        match ops, others:
            case [ast.In() | ast.NotIn() as op], [ast.Set(elts=elements)]:
                members = [self.hashable(each) for each in self._values(elements, frame)]
                return self.operate(type(op), self.hashable(left), Items(tuple, members))
        right = self.value(others[0], frame)
        result = self.operate(type(ops[0]), left, right)
        if len(ops) == 1:
            return result
        return self._and_or(
            True, result, partial(self._compared, right, ops[1:], others[1:], frame)
        )

    def _comprehension(self, node: Comprehension, frame: Frame) -> Value:
        inner = frame.inner(node)
        outermost = self.iterable(self.value(node.generators[0].iter, frame))
        made = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt
        made.lineno = getattr(made, "lineno", node.lineno)

        def run(consume: Consumer, level: int = 0) -> Value:
            if level == len(node.generators):
                consume(self.value(made, inner))
                return NONE
            clause = node.generators[level]

            def each(item: Value) -> None:
                self.assign(clause.target, item, inner)
                keep = self.test(ast.BoolOp(ast.And(), clause.ifs), inner) if clause.ifs else 1
                self.branch(keep, lambda: run(consume, level + 1), lambda: NONE)

            self.iterate(self.value(clause.iter, inner) if level else outermost, each)
            if level == 0:
                self.forget(inner)
            return NONE

        if isinstance(node, ast.GeneratorExp):
            _keep(frame)
            return Generator(run, self.loop)
        items = self.items(Generator(run, self.loop))
        if isinstance(node, ast.ListComp):
            return Items(list, items)
        return Entries({self._key(key): value for key, value in map(self.items, items)})

    def _formatted(self, pieces: Sequence[ast.expr], frame: Frame) -> Value:
        values = []
        for piece in pieces:
            if isinstance(piece, ast.FormattedValue):
                if piece.format_spec or piece.conversion != -1:
                    raise RefusalError("a rule cannot use a format", "put it in a rule's message")
                piece = piece.value
            values.append(value := self.usable(self.value(piece, frame)))
            things = constant_options(value)
            for cls in {class_of(value)} if things is None else set(map(type, things)):
                self._require_harmless_text(cls, value)
        if not all(
            is_constant(each) and not is_written(self.special(each, "__str__")) for each in values
        ):
            return _TEXT
        text = "".join(format(thing_of(each)) for each in values)
        return Constant(text) if len(text) <= LONGEST_SEQUENCE else _TEXT

    def _require_harmless_text(self, cls: type | None, value: Value) -> None:
        if cls is None or not (cls in (int, bool, str) or is_library(cls) or _has_stock_text(cls)):
            raise RefusalError(
                f"a rule cannot turn {described(value)} into text", "do that in a rule's message"
            )


def _has_stock_text(cls: type) -> bool:
    methods = (cls.__str__, cls.__format__)
    return issubclass(cls, enum.Enum) and all(
        not is_written(each) or each.__module__ == "enum" for each in methods
    )


def _keep(frame: Frame | None) -> None:
    """Code that may run after a call has returned still needs its names."""
    while frame is not None:
        frame.outlives_call, frame = True, frame.parent
