"""Numba's cache on disk, made safe and quick: what is damaged is compiled again, and never run."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from numba.core import caching, serialize

_CHECKSUM_BYTES = 32


class Cache(caching.FunctionCache):  # type: ignore[misc]
    """One entry. With a file for each key, none is taken for another, even while two are written.

    :raises RuntimeError: if there is nowhere to write.
    """

    def __init__(self, function: FunctionType, on_miss: Callable[[], object]) -> None:
        super().__init__(function)
        self._cache_file: Any = _CheckedFile(self._cache_file, on_miss)

    def load_overload(self, signature: object, context: object) -> object:
        # Numba would first import all that it needs for compiling, which takes a third of a second.
        return self._load_overload(signature, context)


def kept(key: str, make: Callable[[], object]) -> object:
    """What ``make`` gave for this key, in this process or an earlier one."""
    named = FunctionType(kept.__code__, globals())
    named.__qualname__ = key
    try:
        file = Cache(named, bool)._cache_file
    except RuntimeError:
        return make()
    if (data := file.load(key)) is None:
        file.save(key, data := make())
    return data


def digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()


@cache
def back_end() -> str:
    """A digest of the modules that write machine code."""
    return digest(b"".join(it.read_bytes() for it in sorted(Path(__file__).parent.glob("*.py"))))


class _CheckedFile:
    """Stands in for a dispatcher's cache file. If that cannot be used, there is just no cache."""

    def __init__(self, file: Any, on_miss: Callable[[], object]) -> None:
        self._file, self._on_miss = file, on_miss

    def load(self, key: object) -> object:
        with suppress(Exception):
            stored = self._file.load(key)
            checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == _checksum(key, content):
                return pickle.loads(content)
        self._on_miss()
        return None

    def save(self, key: object, data: object) -> None:
        content = serialize.dumps(data)
        stored = _checksum(key, content) + content
        with suppress(OSError):
            try:
                self._file.save(key, stored)
            except Exception:  # the index is damaged
                self._file.flush()
                self._file.save(key, stored)


def _checksum(key: object, content: bytes) -> bytes:
    return hashlib.sha256(repr(key).encode() + content).digest()
