"""The manual's page on the compiler is the whole truth."""

import ast
import random
import re

import pytest

import abstract_games as ag
from abstract_games import kit
from abstract_games.compiler import flow
from abstract_games.compiler.built_ins import BUILT_INS
from abstract_games.compiler.machine.emitter import MOST_ROUNDS
from tests.support.processes import ROOT
from tests.support.snippets import Snippet

PAGE = (ROOT / "docs" / "compiler.md").read_text(encoding="utf-8")


def rows(heading):
    table = PAGE[PAGE.index(f"\n| {heading} |") :].partition("\n\n")[0]
    return [
        [re.findall("`(.+?)`", cell) for cell in row.split(" | ")] for row in table.split("\n")[3:]
    ]


def named_in(start):
    return set(re.findall("`(.+?)`", PAGE[PAGE.index(start) :].partition("\n\n")[0]))


def snippet(body):
    return Snippet(f"n = a\n{body}", kit.Grid(4, 3))


def agrees(rule):
    back_ends, rng = rule.back_ends(), random.Random(0)
    return not any(rule.disagreement(back_ends, rule.random_numbers(rng)) for _ in range(100))


@pytest.mark.parametrize("example", [it for row in rows("Values") for it in row[1]])
def test_each_example_compiles(example):
    assert agrees(snippet(f"return ({example},)"))


@pytest.mark.parametrize(("refused", "mended"), [(row[0][0], row[2][0]) for row in rows("Refused")])
def test_each_refusal_has_a_rewrite_that_compiles(refused, mended):
    with pytest.raises(ag.CompileError, match=r":3: rule cannot be compiled: .+; .+"):
        snippet(f"return ({refused},)").back_ends()
    assert agrees(snippet(f"return ({mended},)"))


def test_the_list_of_functions_is_the_compilers_own():
    known = {getattr(each, "__name__", None) or each.co_name for each in BUILT_INS} - {"either"}
    assert named_in("The functions are") - {"typing", "attrs", "dataclasses"} == known


STATEMENTS = {
    ast.If: ("if", "if n: n = 2"),
    ast.For: ("for", "for x in q: n += x"),
    ast.While: ("while", "while n > 3: n -= 2"),
    ast.Break: ("break", "for n in q: break"),
    ast.Continue: ("continue", "for n in q: continue"),
    ast.Match: ("match", "match n:\n    case 1: n = 3"),
    ast.FunctionDef: ("def", "def f(): return 2\nn += f()"),
    ast.Return: ("return", "if n: return (5,)"),
    ast.Expr: ("yield", "def f(): yield n\nn = sum(f())"),
    ast.Assert: ("assert", "assert n"),
    ast.Raise: ("raise", "if n: raise KeyError"),
    ast.Pass: ("pass", "pass"),
    ast.Assign: (None, "n = x = 2"),
    ast.AugAssign: (None, "n *= 2"),
    ast.AnnAssign: (None, "x: int = n"),
    ast.Try: ("try", "try: n = 1\nfinally: pass"),
    ast.TryStar: ("try", "try: n = 1\nexcept* KeyError: pass"),
    ast.With: ("with", "with n: pass"),
    ast.Global: ("global", "global TABLE"),
    ast.Nonlocal: ("nonlocal", "def f(): nonlocal n"),
    ast.Delete: ("del", "del q"),
    ast.Import: ("import", "import math"),
    ast.ImportFrom: ("import", "from math import gcd"),
    ast.ClassDef: ("class", "class Local: pass"),
    ast.AsyncFunctionDef: ("async", "async def f(): pass"),
}


@pytest.mark.parametrize("kind", STATEMENTS)
def test_a_statement_compiles_if_and_only_if_it_is_listed(kind):
    word, text = STATEMENTS[kind]
    rule = snippet(f"q = (1, n)\n{text}\nreturn (n,)")
    if word is None or word in named_in("The statements are"):
        assert agrees(rule)
    else:
        with pytest.raises(ag.CompileError, match=f":4: rule cannot be compiled: .* use {word}; "):
            rule.back_ends()


def test_the_limits_are_as_stated():
    for limit in (flow.MOST_OPERATIONS, flow.MOST_STEPS):
        assert f" {limit:,} " in PAGE
    assert f" {MOST_ROUNDS // 10**6} million rounds" in PAGE
