"""Finding a function's syntax tree, and the scope in which its names are read."""

from __future__ import annotations

import ast
import dis
import linecache
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from types import CodeType, FunctionType

from abstract_games.compiler.program import Block
from abstract_games.compiler.values import UnsupportedError, Value

Definition = ast.FunctionDef | ast.Lambda

_LIBRARY = ("abstract_games.kit.", "abstract_games.core.", "abstract_games.compiler.")
_SCOPES = (ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
_TELLING = ("BINARY_OP", "COMPARE_OP", "CONTAINS_OP", "IS_OP", "LOAD_CONST", "LOAD_SMALL_INT")


def is_library(thing: object) -> bool:
    """Whether a function or class is the kit's own, and so is pure and never changes."""
    return str(getattr(thing, "__module__", "")).startswith(_LIBRARY)


def is_generated(function: object) -> bool:
    """Whether attrs or ``dataclasses`` wrote it, or it is no Python function at all."""
    if not isinstance(function, FunctionType):
        return True
    return function.__code__.co_filename.startswith(("<attrs", "<string>"))


class Frame:
    """One inlined call, or one comprehension."""

    def __init__(self, function: FunctionType, node: ast.AST, parent: Frame | None = None) -> None:
        self.function, self.node, self.parent = function, node, parent
        self.locals = names_bound(node)
        self.outlives_call = False
        self.end: Block | None = None
        self.loops: list[tuple[Block, Block]] = []
        """For each loop around the current statement, where ``break`` and ``continue`` go."""
        self.consume: Callable[[Value], None] | None = None

    @property
    def is_authors(self) -> bool:
        package = str(self.function.__module__).partition(".")[0]
        return not is_library(self.function) and package not in sys.stdlib_module_names


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, (*_SCOPES, ast.FunctionDef)):
            yield from _own_nodes(node)


@lru_cache(maxsize=4096)
def names_bound(scope: ast.AST) -> frozenset[str]:
    names = set()
    for node in _own_nodes(scope):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name)
            ):
                names.add(name)
            case ast.MatchAs(name=str(name)):
                names.add(name)
    return frozenset(names)


@lru_cache(maxsize=4096)
def is_generator(definition: Definition) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _own_nodes(definition))


_definitions: dict[tuple[str, CodeType], Definition] = {}


def definition_of(function: FunctionType) -> Definition:
    """The function as it is written. Source that is not what is running is never used."""
    code = function.__code__
    key = code.co_filename, code
    if key not in _definitions:
        linecache.checkcache(code.co_filename)
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        if not text:
            raise UnsupportedError(
                f"the source of {function.__qualname__} is not available: put it in a file"
            )
        _definitions[key] = _matching(code, text, function.__qualname__)
    return _definitions[key]


def _matching(code: CodeType, text: str, name: str) -> Definition:
    for node, candidate in _functions_in(text).get(code.co_firstlineno, ()):
        if candidate == code or _essence(candidate) == _essence(code):
            return node
    raise UnsupportedError(
        f"the source of {name} is not what is running: it was edited or rewritten after import"
    )


@cache
def _functions_in(text: str) -> dict[int, list[tuple[Definition, CodeType]]]:
    """Each function of a file with its code, by first line."""
    try:
        tree = ast.parse(text)
        module = compile(tree, "", "exec", dont_inherit=True)
    except SyntaxError:
        return {}
    nodes: dict[tuple[int, str], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda):
            nodes.setdefault((node.lineno, "<lambda>"), []).append(node)
        elif isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            nodes.setdefault((first, node.name), []).append(node)
    found: dict[int, list[tuple[Definition, CodeType]]] = {}
    for code in codes_in(module):
        candidates = nodes.get((code.co_firstlineno, code.co_name), ())
        if holding := [node for node in candidates if len(candidates) == 1 or _spans(node, code)]:
            found.setdefault(code.co_firstlineno, []).append((holding[-1], code))
    return found


def _spans(node: Definition, code: CodeType) -> bool:
    """Tells apart the lambdas of one line."""
    starts = [
        (line, start) for line, _, start, end in code.co_positions() if line and start and end
    ]
    first, last = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    return all(first < start < last for start in starts)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _essence(code: CodeType) -> list[object]:
    """What stays the same when a notebook compiles a cell one statement at a time."""
    return [
        (each.argval if each.opname.startswith("LOAD") else each.arg)
        for inner in codes_in(code)
        for each in dis.get_instructions(inner)
        if (each.opname in _TELLING or each.opcode in dis.hasname + dis.haslocal)
        and not isinstance(each.argval, CodeType)
    ]
