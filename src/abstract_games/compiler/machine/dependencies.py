"""Finding all that a function's result depends on: the functions it calls, and its constants."""

from __future__ import annotations

import hashlib
import pickle
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic

from abstract_games.compiler.machine.lowered import fingerprint
from abstract_games.compiler.source import codes_in
from abstract_games.core.watch import Watch
from abstract_games.kit.kernels import LoweredFunction

_COMPILED_ALREADY = ("numba.", "numpy.")


class Dependencies:
    """The plain functions that a root can call, with a digest of each one's code and constants.

    Numba freezes the globals that it reads, and its own cache watches only the root's file.
    """

    def __init__(self, root: FunctionType) -> None:
        self.digests: dict[FunctionType, bytes] = {}
        self.dispatchers: list[Dispatcher] = []
        """Functions that a kernel's author has compiled."""
        self.watch = Watch()
        self._modules: set[tuple[ModuleType, tuple[str, ...], FunctionType]] = set()
        self._calls: list[int] = []
        self._visit_function(root)

    def digest(self, *extras: object) -> str:
        whole = repr((list(self.digests.values()), self._calls, extras)).encode()
        return hashlib.blake2b(whole, digest_size=12).hexdigest()

    def _visit_function(self, function: FunctionType) -> None:
        if function not in self.digests:
            self.digests[function] = b""
            codes = list(codes_in(function.__code__))
            names = tuple(dict.fromkeys(name for code in codes for name in code.co_names))
            facts = [
                *map(_facts_of_code, codes),
                self._facts_of_names(function.__globals__, names, function),
                self._facts(function.__defaults__, names, function),
            ]
            for cell in function.__closure__ or ():
                if not _is_ours(function):
                    self.watch.attribute(cell, "cell_contents")
                facts.append(self._facts(cell.cell_contents, names, function))
            self.digests[function] = hashlib.blake2b(repr(facts).encode()).digest()
        self._calls.append(list(self.digests).index(function))

    def _facts_of_names(
        self, scope: dict[str, object], names: tuple[str, ...], user: FunctionType
    ) -> object:
        found = [name for name in names if name in scope]
        for name in () if _is_ours(user) else found:
            self.watch.item(scope, name)
        return [(name, self._facts(scope[name], names, user)) for name in found]

    def _facts(self, value: Any, names: tuple[str, ...], user: FunctionType) -> object:
        """``names`` are those in the code that mentions the value: a module's possible members."""
        if isinstance(value, LoweredFunction):
            self.watch.other(value.watch)
            return fingerprint(value)
        if isinstance(value, Dispatcher):
            self.dispatchers.append(value)
            return self._facts(value.py_func, names, user)
        if isinstance(value, _Intrinsic):
            return self._facts(value._defn, names, user)
        if isinstance(value, FunctionType) and not str(value.__module__).startswith(
            _COMPILED_ALREADY
        ):
            self._visit_function(value)
            return value.__qualname__
        if isinstance(value, ModuleType):
            if (value, names, user) in self._modules:
                return value.__name__
            self._modules.add((value, names, user))
            return value.__name__, self._facts_of_names(vars(value), names, user)
        if isinstance(value, tuple):
            return getattr(value, "_fields", None), [self._facts(it, names, user) for it in value]
        if isinstance(value, np.ndarray):
            return hashlib.blake2b(pickle.dumps(value)).digest()
        if callable(value):
            members = dict(getattr(value, "__members__", {})) if isinstance(value, type) else None
            return getattr(value, "__module__", None), getattr(value, "__name__", None), members
        return value


def _facts_of_code(code: CodeType) -> object:
    constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
    return code.co_code, code.co_names, code.co_argcount, constants


def _is_ours(function: FunctionType) -> bool:
    return str(function.__module__).startswith("abstract_games.")
