"""Noticing that something which was compiled into code, such as a global, has been replaced."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import call, is_
from types import CellType, FunctionType
from typing import NamedTuple

ABSENT = object()


class Read(NamedTuple):
    """A name in a function's globals, a class, a module or an object, and what it stood for."""

    owner: object
    name: str
    value: object


class Watch:
    """Compiled code reads only what cannot change in place, so identity tells all."""

    def __init__(self) -> None:
        self.reads: dict[tuple[int, str], Read] = {}
        self._readers: list[Callable[[], object]] = []
        self._values: list[object] = []

    def read(self, owner: object, name: str) -> object:
        """What the owner itself, and no base of it, has under this name; or else ``ABSENT``."""
        reader: Callable[[], object]
        if isinstance(owner, FunctionType | CellType):
            reader = partial(getattr, owner, name, ABSENT)
        else:
            reader = partial((owner if isinstance(owner, dict) else vars(owner)).get, name, ABSENT)
        value = reader()
        if (id(owner), name) not in self.reads or self.reads[id(owner), name].value is not value:
            # A name that has had two values is listed with both, and so has changed for good.
            self.reads[id(owner), name] = Read(owner, name, value)
            self._values.append(value)
            self._readers.append(reader)
        return value

    def changed(self) -> bool:
        return not all(map(is_, map(call, self._readers), self._values))
