"""Finding the functions that a driver calls, and a key for its machine code if one can be had."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType, NoneType

import numba
import numpy as np
from numba.core.extending import _Intrinsic

from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.cache import back_end, digest
from abstract_games.compiler.machine.lowered import fingerprint
from abstract_games.compiler.source import codes_in
from abstract_games.compiler.watch import ABSENT, Watch

_KNOWN_TO_NUMBA = ("numba", "numpy", "llvmlite", "math", "builtins", "typing")


class Dependencies:
    """Only code that is all this library's has a key: its files, constants and programs.

    What a hand-written kernel can reach has no end, so that is compiled anew in each process.
    """

    def __init__(self, root: FunctionType) -> None:
        self.functions: dict[FunctionType, set[FunctionType]] = {}
        """Each plain function that the root can reach, with those that call it."""
        self.kernel_functions: list[KernelFunction] = []
        self._watch = Watch()
        self._arrays: list[tuple[np.ndarray[tuple[int, ...]], bytes]] = []
        self._modules: set[tuple[ModuleType, FunctionType]] = set()
        self._facts: list[object] = [numba.__version__, np.__version__, back_end()]
        self._visit_function(root)
        is_known = ABSENT not in self._facts
        self.key = digest(repr(self._facts).encode()) if is_known else None

    def have_changed(self) -> bool:
        return self._watch.changed() or any(it.tobytes() != held for it, held in self._arrays)

    def foreign_callers(self) -> Iterator[FunctionType]:
        """The functions that are not ours, and those that can reach one."""
        found = [each for each in self.functions if not is_ours(each)]
        for function in found:
            found += self.functions[function] - {*found}
            yield function

    def _visit_function(self, function: FunctionType) -> None:
        if function in self.functions:
            self._facts.append(list(self.functions).index(function))
            return
        self.functions[function] = set()
        self._facts += (self._origin(function), function.__qualname__, function.__code__.co_code)
        self._visit_names(function.__globals__, function)
        self._visit(self._read(function, "__defaults__", function), function)
        self._read(function, "__code__", function)
        for cell in function.__closure__ or ():
            self._visit(self._read(cell, "cell_contents", function), function)

    def _read(self, owner: object, name: str, user: FunctionType) -> object:
        return (Watch() if is_ours(user) else self._watch).read(owner, name)

    def _visit_names(self, scope: dict[str, object], user: FunctionType) -> None:
        for code in codes_in(user.__code__):
            for name in filter(scope.__contains__, code.co_names):
                self._facts.append(name)
                self._visit(self._read(scope, name, user), user)

    def _visit(self, value: object, user: FunctionType) -> None:
        if isinstance(value, KernelFunction):
            self.kernel_functions.append(value)
            self._facts.append(fingerprint(value))
        elif isinstance(value, int | float | str | NoneType):
            self._facts.append(value)
        elif isinstance(value, tuple):
            self._facts += (self._origin(type(value)), type(value).__name__, len(value))
            for each in value:
                self._visit(each, user)
        elif isinstance(value, np.ndarray):
            self._facts += (str(value.dtype), value.shape, digest(value.tobytes()))
            self._arrays += [] if is_ours(user) else [(value, value.tobytes())]
        elif isinstance(value, _Intrinsic):
            self._facts += (self._origin(value._defn), value._defn.__qualname__)
            for cell in value._defn.__closure__ or ():
                self._visit(cell.cell_contents, user)
        elif isinstance(value, FunctionType) and _package(value) not in _KNOWN_TO_NUMBA:
            self._visit_function(value)
            self.functions[value].add(user)
        elif isinstance(value, ModuleType):
            self._facts.append(value.__name__)
            if _package(value) not in _KNOWN_TO_NUMBA and (value, user) not in self._modules:
                self._modules.add((value, user))
                self._visit_names(vars(value), user)
        elif callable(value) and not hasattr(value, "py_func"):
            self._facts += (self._origin(value), getattr(value, "__qualname__", None))
        else:
            self._facts.append(ABSENT)

    def _origin(self, thing: object) -> object:
        """What decides the meaning of a function or a class, or ``ABSENT`` if that is not known."""
        if is_ours(thing):
            return _source(str(thing.__module__))
        return _package(thing) if _package(thing) in _KNOWN_TO_NUMBA else ABSENT


def _package(thing: object) -> str:
    if isinstance(thing, FunctionType):
        name = thing.__globals__.get("__name__")
    elif isinstance(thing, ModuleType):
        name = thing.__name__
    else:
        name = getattr(thing, "__module__", None) or type(thing).__module__
    return str(name).partition(".")[0]


def is_ours(thing: object) -> bool:
    return _package(thing) == "abstract_games"


@cache
def _source(module: str) -> str:
    return digest(Path(str(sys.modules[module].__file__)).read_bytes())
