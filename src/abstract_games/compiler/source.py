"""Finding a function's syntax tree, and the names that it binds."""

from __future__ import annotations
import __future__

import ast
import dis
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from abstract_games.compiler.refusal import RefusalError

Definition = ast.FunctionDef | ast.Lambda
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
_CALLING_CONVENTION = ("PUSH_NULL", "EXTENDED_ARG", "NOP")


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes that belong to a scope, and not to one inside it."""
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, _SCOPES):
            yield from own_nodes(node)


@lru_cache(maxsize=4096)
def names_bound(scope: ast.AST) -> frozenset[str]:
    names = set()
    for node in own_nodes(scope):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.MatchAs(name=str(name))
            ):
                names.add(name)
    return frozenset(names)


@lru_cache(maxsize=4096)
def is_generator(definition: Definition) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(definition))


_definitions: dict[tuple[str, CodeType, tuple[object, ...]], Definition] = {}


def definition_of(function: FunctionType) -> Definition:
    """The function as it is written. Source that is not what is running is never used."""
    code = function.__code__
    key = code.co_filename, code, tuple(code.co_positions()) if "<" in code.co_name else ()
    if key not in _definitions:
        found = _matching(code, function)
        if found is None:
            linecache.checkcache(code.co_filename)
            found = _matching(code, function)
        if found is None:
            raise RefusalError(
                "its source is missing, or was edited or rewritten after it was imported",
                "define it in a file or a notebook, and import it again",
            )
        _definitions[key] = found
    return _definitions[key]


def _matching(code: CodeType, function: FunctionType) -> Definition | None:
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    flags = code.co_flags & __future__.annotations.compiler_flag
    for node, candidate in _functions_in(text, flags).get(code.co_qualname, ()):
        if candidate == code or _essence(candidate) == _essence(code):
            return node
    return None


@lru_cache(maxsize=64)
def _functions_in(text: str, flags: int) -> dict[str, list[tuple[Definition, CodeType]]]:
    """Each function of a file with the code that it compiles to, by name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            module = compile(tree, "", "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    nodes: dict[tuple[int, str], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda):
            nodes.setdefault((node.lineno, "<lambda>"), []).append(node)
        elif isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            nodes.setdefault((first, node.name), []).append(node)
    found: dict[str, list[tuple[Definition, CodeType]]] = {}
    for code in codes_in(module):
        candidates = nodes.get((code.co_firstlineno, code.co_name), ())
        if holding := [node for node in candidates if len(candidates) == 1 or _spans(node, code)]:
            found.setdefault(code.co_qualname, []).append((holding[-1], code))
    return found


def _spans(node: Definition, code: CodeType) -> bool:
    """Tells apart the lambdas of one line: an instruction of its own lies in a lambda's body."""
    body = node.body
    assert isinstance(body, ast.expr)
    first, last = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return any(
        line and end_line and end and first <= (line, start or 0) and (end_line, end) <= last
        for line, end_line, start, end in code.co_positions()
    )


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _essence(code: CodeType) -> object:
    """All that code does, less its line numbers and the way in which it calls a module's function.

    That way differs when a notebook compiles a cell one statement at a time.
    """
    every = list(dis.get_instructions(code))
    kept = [each for each in every if each.opname not in _CALLING_CONVENTION]

    def operand(instruction: dis.Instruction) -> object:
        value = instruction.argval
        if instruction.opcode in dis.hasjrel:
            return sum(each.offset < value for each in kept)
        if isinstance(value, CodeType):
            return _essence(value)
        if instruction.opname == "KW_NAMES":
            return code.co_consts[instruction.arg or 0]
        is_named = instruction.opcode in (*dis.hasname, *dis.haslocal, *dis.hasfree, *dis.hasconst)
        return repr(value) if is_named else instruction.arg

    steps = [(each.opname.replace("LOAD_METHOD", "LOAD_ATTR"), operand(each)) for each in kept]
    counts = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount
    return steps, counts, code.co_varnames, code.co_flags & 0xFFF, bool(code.co_exceptiontable)
