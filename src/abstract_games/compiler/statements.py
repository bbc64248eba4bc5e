"""Reading a rule's statements, and inlining one function into another."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Sequence
from functools import partial
from types import FunctionType

from abstract_games.compiler.expressions import Expressions
from abstract_games.compiler.flow import PathEnded
from abstract_games.compiler.program import Atom, Block, Program, Variable
from abstract_games.compiler.source import Definition, Frame, definition_of, is_generator
from abstract_games.compiler.values import Closure, Generator, UnsupportedError, Value
from abstract_games.core.errors import CompileError
from abstract_games.core.watch import Watch

_DEEPEST_CALL = 32
_KINDS = {ast.Try: "try", ast.With: "with", ast.Global: "global", ast.Nonlocal: "nonlocal"}


class Reader(Expressions):
    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self._depth = 0
        self._signatures: dict[FunctionType, inspect.Signature] = {}

    def program(self, inputs: Sequence[Variable], follow: Callable[[], Sequence[Atom]]) -> Program:
        """The program of what ``follow`` does with this reader.

        :raises CompileError: with the file and line of the rule that has no flat form.
        """
        try:
            return Program(inputs, self.body, follow())
        except CompileError as error:
            message = str(error)
        except UnsupportedError as error:
            message = f"a rule cannot be compiled: {error}"
        except PathEnded:
            message = "a rule cannot be compiled: it always raises an error"
        except RecursionError:
            message = "a rule cannot be compiled: it is nested too deeply"
        raise CompileError(message)  # outside the handlers, to leave their long traceback behind

    def inline(
        self, function: FunctionType | Closure, arguments: tuple[Value, ...], keywords: Value
    ) -> Value:
        if isinstance(function, Closure):
            frame = Frame(function.frame.function, node := function.node, function.frame)
            signature = _parameters(node, *function.defaults)
        else:
            frame = Frame(function, node := _located(function))
            if function not in self._signatures:
                defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
                self._signatures[function] = _parameters(node, *defaults)
            signature = self._signatures[function]
        given = self.now(signature.bind, *arguments, **keywords)
        given.apply_defaults()

        def run(consume: Callable[[Value], None] | None = None) -> Value:
            if self._depth == _DEEPEST_CALL:
                raise UnsupportedError("a rule cannot call itself without end: use a loop")
            frame.consume = consume
            self.path.names.update({(frame, name): it for name, it in given.arguments.items()})
            self._depth += 1
            try:
                result = self.block(partial(self._function_body, node, frame))
            finally:
                self._depth -= 1
            for name in () if frame.outlives_call else frame.locals:
                self.path.names.pop((frame, name), None)
            return result

        return Generator(run) if is_generator(node) else run()

    def _function_body(self, node: Definition, frame: Frame, end: Block) -> Value:
        frame.end = end
        if isinstance(node, ast.Lambda):
            return _at(node, frame, partial(self.value, node.body, frame))
        *first, last = node.body
        if not isinstance(last, ast.Return):
            return self._statements(node.body, frame)
        self._statements(first, frame)
        return _at(last, frame, partial(self.value, last.value, frame))

    def _statements(self, nodes: Sequence[ast.stmt], frame: Frame) -> None:
        for node in nodes:
            _at(node, frame, partial(self._statement, node, frame))

    def _statement(self, node: ast.stmt, frame: Frame) -> None:
        match node:
            case ast.Expr(value=value):
                self.value(value, frame)
            case ast.Assign(targets=targets, value=value):
                result = self.value(value, frame)
                for target in targets:
                    self.assign(target, result, frame)
            case ast.AnnAssign(target=target, value=value) if value:
                self.assign(target, self.value(value, frame), frame)
            case ast.AugAssign(target=target, op=op, value=value):
                old = self.value(target, frame)
                self.assign(target, self.operate(type(op), old, self.value(value, frame)), frame)
            case ast.If(test=test, body=[ast.Raise()], orelse=[]):
                self.check(self.negation(self.test(test, frame)))
            case ast.If(test=test, body=yes, orelse=no):
                arms = (partial(self._statements, arm, frame) for arm in (yes, no))
                self.branch(self.test(test, frame), *arms)
            case ast.Match(subject=subject, cases=cases):
                self._match(self.value(subject, frame), cases, frame)
            case ast.For() | ast.While():
                self.block(partial(self._loop, node, frame))
            case ast.Return(value=value) if frame.end:
                self.leave(frame.end, self.value(value, frame))
            case ast.Break() | ast.Continue():
                self.leave(frame.loops[-1][isinstance(node, ast.Continue)])
            case ast.Assert(test=test):
                self.check(self.test(test, frame))
            case ast.Raise():
                self.check(False)
            case ast.FunctionDef(name=name, decorator_list=[]):
                self.path.names[frame, name] = self.closure(node, frame)
            case ast.Pass() | ast.AnnAssign():
                pass
            case _:
                kind = _KINDS.get(type(node), "this kind of statement")
                raise UnsupportedError(f"a rule cannot use {kind}")

    def _loop(self, node: ast.For | ast.While, frame: Frame, end: Block) -> None:
        def body(next_round: Block) -> None:
            frame.loops.append((end, next_round))
            try:
                self._statements(node.body, frame)
            finally:
                frame.loops.pop()

        def each(target: ast.expr, item: Value) -> None:
            self.assign(target, item, frame)
            self.block(body)

        def round_of_while(test: ast.expr, done: Block) -> None:
            self.branch(self.test(test, frame), lambda: None, lambda: self.leave(done))
            self.block(body)

        if isinstance(node, ast.For):
            self.iterate(self.value(node.iter, frame), partial(each, node.target))
        else:
            self.block(lambda done: self.repeat(partial(round_of_while, node.test, done)))
        self._statements(node.orelse, frame)

    def _match(self, subject: Value, cases: Sequence[ast.match_case], frame: Frame) -> None:
        if cases:
            fits, guard = self._fits(subject, cases[0].pattern, frame), cases[0].guard
            if guard:
                fits = self.branch(fits, partial(self.test, guard, frame), lambda: False)
            rest = partial(self._match, subject, cases[1:], frame)
            self.branch(fits, partial(self._statements, cases[0].body, frame), rest)

    def _fits(self, subject: Value, pattern: ast.pattern, frame: Frame) -> Atom:
        match pattern:
            case ast.MatchValue(value=value):
                return self.truth(self.operate(ast.Eq, subject, self.value(value, frame)))
            case ast.MatchSingleton(value=constant):
                return self.truth(self.operate(ast.Is, subject, constant))
            case ast.MatchAs(pattern=None, name=name):
                self.path.names[frame, name] = subject
                return True
            case ast.MatchOr(patterns=patterns):
                fits: Atom = False
                for each in patterns:
                    fits = self.emit("or", fits, self._fits(subject, each, frame))
                return fits
        raise UnsupportedError("a rule can match only values, such as numbers and phases")


def _at(node: ast.stmt | ast.expr, frame: Frame, follow: Callable[[], Value]) -> Value:
    """Follow some code, and blame the innermost of the author's own lines for what goes wrong."""
    try:
        return follow()
    except UnsupportedError as error:
        if not frame.is_authors:
            raise
        raise _blamed(frame.function, node.lineno, error) from None


def _located(function: FunctionType) -> Definition:
    try:
        return definition_of(function)
    except UnsupportedError as error:
        if not Frame(function, ast.Pass()).is_authors:
            raise
        raise _blamed(function, function.__code__.co_firstlineno, error) from None


def _blamed(function: FunctionType, line: int, error: UnsupportedError) -> CompileError:
    place = f"{function.__code__.co_filename}:{line}"
    return CompileError(f"{place}: {function.__name__} cannot be compiled: {error}")


def _parameters(node: Definition, defaults: Value, named_defaults: Value) -> inspect.Signature:
    parameter, listed = inspect.Parameter, node.args
    positional = [*listed.posonlyargs, *listed.args]
    given = dict(zip((each.arg for each in reversed(positional)), defaults[::-1], strict=False))
    groups = (
        (listed.posonlyargs, parameter.POSITIONAL_ONLY),
        (listed.args, parameter.POSITIONAL_OR_KEYWORD),
        ([listed.vararg] if listed.vararg else [], parameter.VAR_POSITIONAL),
        (listed.kwonlyargs, parameter.KEYWORD_ONLY),
        ([listed.kwarg] if listed.kwarg else [], parameter.VAR_KEYWORD),
    )
    given |= named_defaults
    return inspect.Signature(
        [
            parameter(each.arg, kind, default=given.get(each.arg, parameter.empty))
            for group, kind in groups
            for each in group
        ]
    )
