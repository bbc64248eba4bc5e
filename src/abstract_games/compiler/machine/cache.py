"""Numba's cache on disk, made safe: what is damaged is compiled again, and never run."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba.core import serialize

_CHECKSUM_BYTES = 32


class CheckedFile:
    """Stands in for a dispatcher's cache file. If that cannot be used, there is just no cache."""

    def __init__(self, file: Any, on_miss: Callable[[], None]) -> None:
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
