"""The files that a module needs from its own folder, found by reading its imports."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

# These come with every site. In site-packages they would otherwise pass for a game's neighbours.
_PROVIDED = {"abstract_games", "attr", "attrs", *sys.stdlib_module_names}


def root_of(module: str) -> Path:
    """The folder from which a module was imported."""
    file = Path(sys.modules[module].__file__ or "").resolve()
    return file.parents[module.count(".") + (file.name == "__init__.py")]


def sources(module: str, root: Path) -> set[Path]:
    """The module's file, and those under ``root`` that it imports, directly or not."""
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if not name or name.partition(".")[0] in _PROVIDED:
            continue
        parent, stem = name.rpartition(".")[0], root.joinpath(*name.split("."))
        waiting.append(parent)
        for file, package in ((stem / "__init__.py", name), (stem.with_suffix(".py"), parent)):
            if file.is_file() and file not in found:
                found.add(file)
                waiting += _imports(file, package)
    return found


def _imports(file: Path, package: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + bool(package):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)
