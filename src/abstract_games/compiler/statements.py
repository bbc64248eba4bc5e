"""Reading a rule's statements, and inlining one function into another."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from types import FunctionType

from abstract_games.compiler import prelude
from abstract_games.compiler.built_ins import BUILT_INS
from abstract_games.compiler.calls import unknown_function
from abstract_games.compiler.expressions import Expressions
from abstract_games.compiler.flow import PathEnded
from abstract_games.compiler.program import Atom, Block, Program, Variable
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.source import (
    Comprehension,
    Definition,
    definition_of,
    is_generator,
)
from abstract_games.compiler.values import (
    NONE,
    Closure,
    Consumer,
    Entries,
    Frame,
    Generator,
    Value,
    boolean,
    tuple_of,
)
from abstract_games.compiler.watch import Watch
from abstract_games.compiler.world import is_library, lifted
from abstract_games.core.errors import CompileError

_DEEPEST_CALL = 32

# These change what a name means or what an error does, even on a path that is never taken.
_REFUSED: dict[type, tuple[str, str]] = {
    ast.Try: ("try", "test for the case with if"),
    ast.TryStar: ("try", "test for the case with if"),
    ast.With: ("with", "leave it out"),
    ast.Global: ("global", "keep what changes in the position"),
    ast.Nonlocal: ("nonlocal", "return the new value"),
    ast.Delete: ("del", "leave it out"),
    ast.Import: ("import", "import at the top of the file"),
    ast.ImportFrom: ("import", "import at the top of the file"),
    ast.ClassDef: ("class", "define it at the top of the file"),
    ast.AsyncFunctionDef: ("async", "use a plain function"),
    ast.MatchSequence: ("a pattern with parts", "unpack it, or use if"),
    ast.MatchMapping: ("a pattern with parts", "unpack it, or use if"),
    ast.MatchClass: ("a pattern with parts", "use isinstance"),
}


class Reader(Expressions):
    built_ins = BUILT_INS

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self._depth = 0

    def program(self, inputs: Sequence[Variable], follow: Callable[[], Sequence[Atom]]) -> Program:
        """The program of what ``follow`` does with this reader.

        :raises CompileError: with the file and line of the rule that has no flat form.
        """
        try:
            return Program(inputs, self.body, follow())
        except RefusalError as error:
            problem = str(error)
        except PathEnded:
            problem = f"it always raises {self.last_error or 'an error'}; mend the rule"
        except RecursionError:
            problem = "it is nested too deeply; use a loop, or fewer helpers within helpers"
        except Exception as error:  # a fault of the compiler's must not stop a game being played
            raise self.blamed(
                f"the compiler failed with {error!r}; write it another way"
            ) from error
        raise self.blamed(problem)  # outside the handlers, to leave their long traceback behind

    def blamed(self, problem: str) -> CompileError:
        if self.place is None:
            return CompileError(f"a rule cannot be compiled: {problem}")
        function, line = self.place
        code = function.__code__
        return CompileError(
            f"{code.co_filename}:{line}: {code.co_name} cannot be compiled: {problem}"
        )

    def inline(
        self,
        function: FunctionType | Closure,
        arguments: Sequence[Value],
        keywords: Mapping[str, Value],
    ) -> Value:
        if isinstance(function, Closure):
            frame = function.frame.inner(node := function.node)
            defaults = function.defaults
        else:
            frame = Frame(function, not is_library(function), node := self._definition(function))
            defaults = self._defaults(function, node)
        given = self._parameters(node, defaults, arguments, keywords)

        def run(consume: Consumer | None = None) -> Value:
            if self._depth >= _DEEPEST_CALL:
                raise RefusalError("a rule cannot call itself without end", "use a loop")
            if consume:
                self.consumers[frame] = consume
            self.path.names.update({(frame, name): value for name, value in given.items()})
            self._depth += 1
            try:
                result = self.block(partial(self._function_body, node, frame))
            finally:
                self._depth -= 1
            self.forget(frame)
            return result

        return Generator(run, self.loop) if is_generator(node) else run()

    def _definition(self, function: FunctionType) -> Definition:
        if is_library(function):
            return definition_of(function)
        if str(function.__globals__.get("__name__")).partition(".")[0] in sys.stdlib_module_names:
            raise unknown_function(function.__name__)
        caller, self.place = self.place, (function, function.__code__.co_firstlineno)
        self.watch.read(function, "__code__")
        node = definition_of(function)
        if refused := _first_refused(node):
            self.place = function, refused[0]
            raise RefusalError(f"a rule cannot use {refused[1]}", refused[2])
        self.place = caller or self.place
        return node

    def _defaults(self, function: FunctionType, node: Definition) -> dict[str, Value]:
        names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        if function.__defaults__ and not is_library(function):
            self.watch.read(function, "__defaults__")
        named = function.__kwdefaults__ or {}
        if named and not is_library(function):
            self.watch.read(function, "__kwdefaults__")
        last = zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False)
        return {name: lifted(default) for name, default in (*last, *named.items())}

    def _parameters(
        self,
        node: Definition,
        defaults: dict[str, Value],
        arguments: Sequence[Value],
        keywords: Mapping[str, Value],
    ) -> dict[str, Value]:
        bound = self.bind(_signature(node, frozenset(defaults)), arguments, keywords).arguments
        if rest := node.args.vararg:
            bound[rest.arg] = tuple_of(bound.get(rest.arg, ()))
        if rest := node.args.kwarg:
            bound[rest.arg] = Entries(bound.get(rest.arg, {}))
        return defaults | bound

    def _function_body(self, node: Definition, frame: Frame, end: Block) -> Value:
        frame.end = end
        if isinstance(node, ast.Lambda):
            self.arrive(node, frame)
            return self.value(node.body, frame)
        *first, last = node.body
        if not isinstance(last, ast.Return):
            return self._statements(node.body, frame)
        self._statements(first, frame)
        self.arrive(last, frame)
        return self.value(last.value, frame)

    def _statements(self, nodes: Sequence[ast.stmt], frame: Frame) -> Value:
        for node in nodes:
            self.arrive(node, frame)
            self._statement(node, frame)
        return NONE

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
                both = self.value(target, frame), self.value(value, frame)
                self.assign(target, self.operate_in_place(type(op), *both), frame)
            case ast.If(test=test, body=[ast.Raise()], orelse=[]):
                self.last_error = "an error"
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
                self.check(self.test(test, frame) if __debug__ else 1)
            case ast.Raise():
                self.raises("an error")
            case ast.FunctionDef(name=name, decorator_list=[]):
                self.path.names[frame, name] = self.closure(node, frame)
            case ast.Pass() | ast.AnnAssign(target=ast.Name()):
                pass
            case _:
                raise RefusalError("a rule cannot use this kind of statement", "leave it out")

    def _loop(self, node: ast.For | ast.While, frame: Frame, end: Block) -> Value:
        def body(next_round: Block) -> Value:
            frame.loops.append((end, next_round))
            try:
                return self._statements(node.body, frame)
            finally:
                frame.loops.pop()

        def each(target: ast.expr, item: Value) -> None:
            self.assign(target, item, frame)
            self.block(body)

        def round_of_while(test: ast.expr, done: Block) -> None:
            self.branch(self.test(test, frame), lambda: NONE, lambda: self.leave(done))
            self.block(body)

        if isinstance(node, ast.For):
            self.iterate(self.value(node.iter, frame), partial(each, node.target))
        else:
            # The kit's own loops run over a board's cells, so they end soon.
            is_open = frame.is_authors or frame.function is prelude.counting
            self.block(lambda done: self.repeat(partial(round_of_while, node.test, done), is_open))
        return self._statements(node.orelse, frame)

    def _match(self, subject: Value, cases: Sequence[ast.match_case], frame: Frame) -> Value:
        if not cases:
            return NONE
        fits = self._fits(subject, cases[0].pattern, frame)
        if guard := cases[0].guard:
            arms = (lambda: boolean(self.test(guard, frame))), (lambda: boolean(False))
            fits = self.truth(self.branch(fits, *arms))
        rest = partial(self._match, subject, cases[1:], frame)
        return self.branch(fits, partial(self._statements, cases[0].body, frame), rest)

    def _fits(self, subject: Value, pattern: ast.pattern, frame: Frame) -> Atom:
        match pattern:
            case ast.MatchValue(value=value):
                return self.truth(self.operate(ast.Eq, subject, self.value(value, frame)))
            case ast.MatchSingleton(value=constant):
                return self.truth(self.operate(ast.Is, subject, lifted(constant)))
            case ast.MatchAs(pattern=None, name=name):
                if name:
                    self.path.names[frame, name] = subject
                return 1
            case ast.MatchOr(patterns=patterns):
                fits: Atom = 0
                for each in patterns:
                    fits = self.emit("or", fits, self._fits(subject, each, frame))
                return fits
        raise RefusalError("a rule can match only values", "use if")


@lru_cache(maxsize=4096)
def _first_refused(definition: Definition) -> tuple[int, str, str] | None:
    """The line of something that no rule may hold, what it is, and a way to rewrite it."""
    for node in ast.walk(definition):
        line = getattr(node, "lineno", 0)
        if type(node) in _REFUSED:
            return line, *_REFUSED[type(node)]
        if isinstance(node, Comprehension):
            if any(isinstance(each, ast.NamedExpr) for each in ast.walk(node)):
                return line, ":= in a comprehension", "use a for loop"
        elif isinstance(node, ast.Name) and node.id.startswith("__"):
            return line, f"the name {node.id}", "use a name with one underscore"
    return None


@lru_cache(maxsize=4096)
def _signature(node: Definition, optional: frozenset[str]) -> inspect.Signature:
    parameter, listed = inspect.Parameter, node.args
    groups = (
        (listed.posonlyargs, parameter.POSITIONAL_ONLY),
        (listed.args, parameter.POSITIONAL_OR_KEYWORD),
        ([listed.vararg] if listed.vararg else [], parameter.VAR_POSITIONAL),
        (listed.kwonlyargs, parameter.KEYWORD_ONLY),
        ([listed.kwarg] if listed.kwarg else [], parameter.VAR_KEYWORD),
    )
    return inspect.Signature(
        [
            parameter(each.arg, kind, default=None if each.arg in optional else parameter.empty)
            for group, kind in groups
            for each in group
        ]
    )
