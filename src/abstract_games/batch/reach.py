"""Finding all that a function's result depends on: the functions it calls, and its constants."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

_COMPILED_ALREADY = ("numba.", "numpy.")


class Reach:
    """The plain functions that a root can call, and a digest of their code and constants.

    Numba's own cache watches only the root's file. The digest changes with any rule, wherever it
    is written.
    """

    def __init__(self, root: FunctionType) -> None:
        self.functions: list[FunctionType] = []
        self._hash = hashlib.blake2b(digest_size=12)
        self._modules: set[tuple[ModuleType, tuple[str, ...]]] = set()
        self._visit(root, ())

    def digest(self, *extras: object) -> str:
        final = self._hash.copy()
        final.update(repr(extras).encode())
        return final.hexdigest()

    def _note(self, *facts: object) -> None:
        self._hash.update(repr(facts).encode())

    def _visit(self, value: object, names: tuple[str, ...]) -> None:
        """``names`` are those in the code that mentions the value: a module's possible members."""
        if isinstance(value, FunctionType) and not str(value.__module__).startswith(
            _COMPILED_ALREADY
        ):
            self._visit_function(value)
        elif isinstance(value, ModuleType):
            self._note(value.__name__)
            if (value, names) not in self._modules:
                self._modules.add((value, names))
                self._visit_names(vars(value), names)
        elif isinstance(value, tuple):
            self._note(len(value), getattr(value, "_fields", None))
            for each in value:
                self._visit(each, names)
        elif inner := getattr(value, "py_func", None) or getattr(value, "_defn", None):
            self._visit(inner, names)  # compiled by its author, or one of our own instructions
        elif callable(value):
            self._note(getattr(value, "__module__", None), getattr(value, "__name__", None))
            if isinstance(value, type) and hasattr(value, "__members__"):
                self._note(value.__members__)
        elif hasattr(value, "tobytes"):
            self._hash.update(pickle.dumps(value))
        else:
            self._note(value)

    def _visit_function(self, function: FunctionType) -> None:
        if function in self.functions:
            self._note("again", self.functions.index(function))
            return
        self.functions.append(function)
        codes = list(_with_nested(function.__code__))
        for code in codes:
            constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
            self._note(code.co_code, code.co_names, code.co_argcount, constants)
        names = tuple(name for code in codes for name in code.co_names)
        self._visit_names(function.__globals__, names)
        self._visit(function.__defaults__, names)
        self._visit(tuple(cell.cell_contents for cell in function.__closure__ or ()), names)

    def _visit_names(self, scope: dict[str, object], names: tuple[str, ...]) -> None:
        for name in dict.fromkeys(names):
            if name in scope:
                self._note(name)
                self._visit(scope[name], names)


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)
