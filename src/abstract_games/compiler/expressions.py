"""Reading a rule's expressions."""

from __future__ import annotations

import ast
import builtins
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from abstract_games.compiler.calls import Calls
from abstract_games.compiler.flow import PathEnded
from abstract_games.compiler.program import Atom
from abstract_games.compiler.source import Definition, Frame, is_library
from abstract_games.compiler.values import (
    Choice,
    Closure,
    Generator,
    Record,
    UnsupportedError,
    Unusable,
    Value,
    is_constant,
)
from abstract_games.kit.events import report

Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp


class Expressions(Calls):
    def value(self, node: ast.expr | None, frame: Frame) -> Value:
        match node:
            case None:
                return None
            case ast.Constant(value=constant):
                return constant
            case ast.Name(id=name):
                return self._named(name, frame)
            case ast.Attribute(value=owner, attr=name):
                return self.attribute(self.value(owner, frame), name)
            case ast.Call():
                return self._called(node, frame)
            case ast.BinOp(left=left, op=op, right=right):
                return self.operate(type(op), self.value(left, frame), self.value(right, frame))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.negation(self.test(operand, frame))
            case ast.UnaryOp(op=op, operand=operand):
                return self._unary(op, self.value(operand, frame))
            case ast.BoolOp(op=op, values=operands):
                return self._either(op, operands, lambda each: self.value(each, frame))
            case ast.Compare(left=left, ops=ops, comparators=others):
                return self._compared(self.value(left, frame), ops, others, frame)
            case ast.IfExp(test=test, body=yes, orelse=no):
                arms = partial(self.value, yes, frame), partial(self.value, no, frame)
                return self.branch(self.test(test, frame), *arms)
            case ast.Subscript(value=container, slice=index):
                return self.subscript(self.value(container, frame), self.value(index, frame))
            case ast.Slice(lower=first, upper=end, step=step):
                return slice(*self._constant(self._values((first, end, step), frame), "a slice"))
            case ast.Tuple(elts=elements) | ast.List(elts=elements):
                return self._values(elements, frame)
            case ast.Set(elts=elements):
                return frozenset(self._constant(self._values(elements, frame), "a set"))
            case ast.Dict(keys=keys, values=values):
                entries: dict[object, Value] = {}
                for key, value in zip(keys, self._values(values, frame), strict=True):
                    name = self._constant(self.value(key, frame), "a dictionary's key")
                    entries.update(self.usable(value) if key is None else {name: value})
                return entries
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self._comprehension(node, frame)
            case ast.Lambda():
                return self.closure(node, frame)
            case ast.JoinedStr():
                return self._formatted(node, frame)
            case ast.NamedExpr(target=target, value=assigned) if not isinstance(
                frame.node, Comprehension
            ):
                self.assign(target, result := self.value(assigned, frame), frame)
                return result
            case ast.Yield(value=item) if frame.consume:
                return frame.consume(self.value(item, frame))
            case ast.YieldFrom(value=items) if frame.consume:
                return self.iterate(self.value(items, frame), frame.consume)
        raise UnsupportedError(f"a rule cannot use the expression {ast.unparse(node)[:60]}")

    def test(self, node: ast.expr, frame: Frame) -> Atom:
        """As ``value``, where only the truth matters, so that ``and`` can join any two kinds."""
        if isinstance(node, ast.BoolOp):
            return self.truth(self._either(node.op, node.values, lambda n: self.test(n, frame)))
        return self.truth(self.value(node, frame))

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        if isinstance(target, ast.Name):
            self.path.names[frame, target.id] = value
            return
        if not isinstance(target, ast.Tuple | ast.List):
            raise UnsupportedError("a rule cannot change an object: make a new value in its place")
        items = list(self.items(value))
        for place, each in enumerate(target.elts):
            if isinstance(each, ast.Starred):
                end = place + len(items) - len(target.elts) + 1
                items[place:end] = [tuple(items[place:end])]
        if len(items) != len(target.elts):
            raise UnsupportedError(f"{len(items)} values cannot go to {len(target.elts)} names")
        for each, item in zip(target.elts, items, strict=True):
            self.assign(each.value if isinstance(each, ast.Starred) else each, item, frame)

    def closure(self, node: Definition, frame: Frame) -> Closure:
        frame.outlives_call = True
        named = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        by_name = {each.arg: self.value(default, frame) for each, default in named if default}
        return Closure(node, frame, (self._values(node.args.defaults, frame), by_name))

    def _named(self, name: str, frame: Frame) -> Value:
        scope: Frame | None = frame
        while scope is not None:
            if name in scope.locals:
                if (scope, name) not in self.path.names:
                    raise UnsupportedError(f"{name} is not set on every way to this line")
                return self.path.names[scope, name]
            scope = scope.parent
        function = frame.function
        if name in function.__code__.co_freevars and function.__closure__:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            self.watch.attribute(cell, "cell_contents")
            return cell.cell_contents
        if name in function.__globals__:
            if not is_library(function):
                self.watch.item(function.__globals__, name)
            return function.__globals__[name]
        if not hasattr(builtins, name):
            raise UnsupportedError(f"{name} is not defined")
        return getattr(builtins, name)

    def _values(self, nodes: Sequence[ast.expr | None], frame: Frame) -> tuple[Value, ...]:
        found: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                found += self.items(self.value(node.value, frame))
            else:
                found.append(self.value(node, frame))
        return tuple(found)

    def _constant(self, value: Value, what: str) -> Value:
        if not is_constant(value):
            raise UnsupportedError(f"{what} cannot depend on the position")
        return value

    def _called(self, node: ast.Call, frame: Frame) -> Value:
        function = self.value(node.func, frame)
        if function is report:
            return None
        if function is super and not node.args:
            owner = self._named(frame.function.__code__.co_varnames[0], frame)
            return super(self._named("__class__", frame), self._constant(owner, "super()"))
        arguments, keywords = self._values(node.args, frame), dict[str, Value]()
        for each in node.keywords:
            given = self.value(each.value, frame)
            keywords |= self.usable(given) if each.arg is None else {each.arg: given}
        return self.call(function, *arguments, **keywords)

    def _unary(self, op: ast.unaryop, operand: Value) -> Value:
        name = {ast.Invert: "__invert__", ast.USub: "__neg__"}.get(type(op), "__pos__")
        if isinstance(operand, Choice):
            return self.for_each_option(operand, lambda option: self._unary(op, option))
        if is_constant(operand):
            return self.now(getattr(operator, name), operand)
        if isinstance(operand, Record):
            return self.call(self.attribute(operand, name))
        if name == "__pos__":
            return self.number(operand)
        return self.emit("subtract", -1 if name == "__invert__" else 0, self.number(operand))

    def _either(
        self, op: ast.boolop, nodes: Sequence[ast.expr], read: Callable[[ast.expr], Value]
    ) -> Value:
        first = read(nodes[0])
        if len(nodes) == 1:
            return first
        test, is_and = self.truth(first), isinstance(op, ast.And)
        arms = [lambda: (not is_and) if first is test else first]
        arms.insert(not is_and, lambda: self._either(op, nodes[1:], read))
        return self.branch(test, *arms)

    def _compared(
        self, left: Value, ops: Sequence[ast.cmpop], others: Sequence[ast.expr], frame: Frame
    ) -> Value:
        right = self.value(others[0], frame)
        result = self.operate(type(ops[0]), left, right)
        if len(ops) == 1:
            return result
        rest = partial(self._compared, right, ops[1:], others[1:], frame)
        return self.branch(self.truth(result), rest, lambda: False)

    def _comprehension(self, node: Comprehension, frame: Frame) -> Value:
        frame.outlives_call |= isinstance(node, ast.GeneratorExp)
        inner = Frame(frame.function, node, frame)
        outermost = self.value(node.generators[0].iter, frame)
        made = ast.Tuple([node.key, node.value]) if isinstance(node, ast.DictComp) else node.elt

        def run(consume: Callable[[Value], None], level: int = 0) -> None:
            if level == len(node.generators):
                return consume(self.value(made, inner))
            clause = node.generators[level]

            def each(item: Value) -> None:
                self.assign(clause.target, item, inner)
                keep = self.test(ast.BoolOp(ast.And(), clause.ifs), inner) if clause.ifs else True
                self.branch(keep, lambda: run(consume, level + 1), lambda: None)

            return self.iterate(self.value(clause.iter, inner) if level else outermost, each)

        if isinstance(node, ast.GeneratorExp):
            return Generator(run)
        items = self.items(Generator(run))
        if isinstance(node, ast.DictComp):
            return {self._constant(key, "a dictionary's key"): value for key, value in items}
        return (
            items if isinstance(node, ast.ListComp) else frozenset(self._constant(items, "a set"))
        )

    def _formatted(self, node: ast.JoinedStr, frame: Frame) -> Value:
        """Text is nearly always a message, which compiled code has no use for."""
        before, self.path = self.path, self.path.fork([])
        text: Value = Unusable("text cannot depend on the position")
        with suppress(UnsupportedError, PathEnded):
            text = "".join(self._piece(each, frame) for each in node.values)
        self.path = before
        return text

    def _piece(self, node: ast.expr, frame: Frame) -> str:
        if not isinstance(node, ast.FormattedValue):
            return str(self.value(node, frame))
        if node.conversion != -1 or node.format_spec or isinstance(node.value, ast.Call):
            raise UnsupportedError("too involved for a name")
        return format(self._constant(self.value(node.value, frame), "text"))
