"""Make random small changes to the compiler, one at a time, and list those that no test notices.

mutmut cannot do this: it wraps every function, and the compiler reads its own prelude's source.
"""

import ast
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMPILER = Path("abstract_games", "compiler")
# All that gives a rule its meaning. The caches and the glue to Numba take whole games to test.
FILES = """arithmetic built_ins calls choices expressions flow machine/emitter machine/lanes
machine/long_sets merging names objects operators prelude program python sequences source
statements values world"""
TESTS = [f"tests/compiler/test_{name}.py" for name in ("refusals", "manual", "fuzz")]
SECONDS = 900

SWAPS: dict[type, type] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}


def replacement(node: ast.AST) -> ast.expr | ast.stmt | None:
    match node:
        case ast.Compare(left=left, ops=[op, *ops], comparators=others):
            return ast.Compare(left, [SWAPS[type(op)](), *ops], others)
        case ast.BoolOp(op=op, values=values):
            return ast.BoolOp(SWAPS[type(op)](), values)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in SWAPS:
            return ast.BinOp(left, SWAPS[type(op)](), right)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return operand
        case ast.Constant(value=int(number)):
            return ast.Constant(not number if isinstance(number, bool) else number + 1)
        case ast.Expr(value=ast.Call()):
            return ast.Pass()
    return None


def mutants(source: Path) -> Iterator[tuple[Path, ast.expr | ast.stmt, str]]:
    for file in (source / COMPILER / f"{name}.py" for name in FILES.split()):
        tree = ast.parse(file.read_bytes())
        functions = [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]
        for node in dict.fromkeys(it for function in functions for it in ast.walk(function)):
            if isinstance(node, ast.expr | ast.stmt) and (new := replacement(node)):
                text = ast.unparse(new)
                yield file, node, f"({text})" if isinstance(new, ast.expr) else text


def survives(source: Path, file: Path, node: ast.expr | ast.stmt, text: str) -> bool:
    whole = file.read_bytes()
    lines = whole.splitlines(keepends=True)
    first = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
    end = len(b"".join(lines[: (node.end_lineno or 0) - 1])) + (node.end_col_offset or 0)
    file.write_bytes(whole[:first] + text.encode() + whole[end:])
    command = [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", *TESTS]
    environment = os.environ | {"PYTHONPATH": str(source), "TEST_WITHOUT_SHRINKING": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        done = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    finally:
        file.write_bytes(whole)
    return done.returncode == 0


def main(count: int = 100, seed: int = 0) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "src")
        shutil.copytree(ROOT / "src", source, ignore=shutil.ignore_patterns("__pycache__"))
        every = list(mutants(source))
        if not survives(source, every[0][0], every[0][1], f"({ast.unparse(every[0][1])})"):
            sys.exit("the tests fail with no change at all")
        for file, node, text in random.Random(seed).sample(every, count):
            verdict = "SURVIVES" if survives(source, file, node, text) else "caught"
            print(f"{verdict:8} {file.name}:{node.lineno}: {text}", flush=True)
        print(f"These are {count} of {len(every)} possible changes.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
