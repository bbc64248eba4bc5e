"""The files that define an agent, so that a resumed match can tell when one has changed."""

from __future__ import annotations

import hashlib
import os
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType

from abstract_games.core.wording import printable
from abstract_games.evaluation.file import Evaluation, json_of
from abstract_games.matches import naming
from abstract_games.matches.engines import Engine, words_of

_DIGITS = 16
_MOST_ITEMS = 100  # a longer list is data, such as an opening book, and names no files


def digests(factory: object, ignored: str | os.PathLike[str] | None) -> dict[str, Path | None]:
    """Each file that the factory is written in, is given or mentions, by its name and digest."""
    things = _reachable(factory)
    found: dict[str, Path | None] = {
        f"evaluation {hashlib.sha256(json_of(each).encode()).hexdigest()[:_DIGITS]}": None
        for each in things
        if isinstance(each, Evaluation)
    }
    # os.path takes any text, where pathlib raises for one that is too long to be a name.
    paths = [each for each in things if isinstance(each, str | os.PathLike)]
    files = {Path(each) for each in paths if os.path.isfile(each) and os.access(each, os.R_OK)}  # noqa: PTH113
    skipped = ignored and Path(ignored).resolve()
    return found | {digest_of(file): file.resolve() for file in files if file.resolve() != skipped}


def digest_of(file: Path) -> str:
    with file.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    return f"{printable(file.name)} {digest[:_DIGITS]}"


def _reachable(factory: object) -> list[object]:
    made = factory
    while isinstance(made, partial):
        made = naming.imported(made.args[0]) if made.func is naming.own_agent else made.func
    package = str(getattr(made, "__module__", "")).partition(".")[0]
    found: dict[int, object] = {}
    waiting = [factory, made]
    while waiting:
        if id(thing := waiting.pop()) not in found:
            found[id(thing)] = thing
            waiting.extend(_parts(thing, package))
    return list(found.values())


def _parts(thing: object, package: str) -> Iterator[object]:
    """What a thing is made of, leaving out the code of any library but the agent's own package."""
    match thing:
        case partial():
            yield from (thing.func, *thing.args, *thing.keywords.values())
            if isinstance(thing.func, type) and issubclass(thing.func, Engine):
                program, *arguments = words_of([*thing.args, thing.keywords.get("command")][0])
                yield from (program, *(each.split("=")[-1] for each in arguments))
        case list() | tuple() | set() | frozenset() | dict() if len(thing) <= _MOST_ITEMS:
            yield from thing.values() if isinstance(thing, dict) else thing
        case MethodType():
            yield from (thing.__func__, thing.__self__)
        case staticmethod() | classmethod():
            yield thing.__func__
        case FunctionType():
            for cell in thing.__closure__ or ():
                with suppress(ValueError):  # it has no value yet
                    yield cell.cell_contents
            if _is_own(module := sys.modules.get(thing.__module__), package):
                yield from (module, thing.__defaults__, thing.__kwdefaults__)
                yield from _mentioned(thing.__code__, thing.__globals__)
        case ModuleType() if _is_own(thing, package):
            yield getattr(thing, "__file__", None)
        case type() if _is_own(module := sys.modules.get(thing.__module__), package):
            yield from (module, *thing.__bases__, *vars(thing).values())
        case _ if _is_own(sys.modules.get(type(thing).__module__), package):
            yield from (type(thing), getattr(thing, "__dict__", None))


def _mentioned(code: CodeType, namespace: Mapping[str, object]) -> Iterator[object]:
    yield from (namespace.get(name) for name in code.co_names)
    for constant in code.co_consts:
        yield from _mentioned(constant, namespace) if isinstance(constant, CodeType) else [constant]


def _is_own(module: ModuleType | None, package: str) -> bool:
    """Never this library, since a match goes on under a later release."""
    top = module.__name__.partition(".")[0] if module else "builtins"
    if top == "abstract_games" or top in sys.stdlib_module_names:
        return False
    installed = (sysconfig.get_path("purelib"), site.getusersitepackages(), *site.getsitepackages())
    return top == package or not str(getattr(module, "__file__", "")).startswith(installed)
