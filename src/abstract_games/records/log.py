"""An immutable sequence that is cheap to extend."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic, TypeVar

import attrs

T = TypeVar("T")

_PAGE = 256


@attrs.frozen
class Log(Generic[T]):
    """Items in pages. Extending copies only the last page, where a tuple would copy every item."""

    full_pages: tuple[tuple[T, ...], ...]
    last_page: tuple[T, ...]

    @classmethod
    def of(cls, items: Sequence[T]) -> Log[T]:
        pages = [tuple(items[at : at + _PAGE]) for at in range(0, len(items), _PAGE)] or [()]
        return cls(tuple(pages[:-1]), pages[-1])

    def appended(self, item: T) -> Log[T]:
        if len(self.last_page) == _PAGE:
            return Log((*self.full_pages, self.last_page), (item,))
        return Log(self.full_pages, (*self.last_page, item))

    def with_last(self, item: T) -> Log[T]:
        return Log(self.full_pages, (*self.last_page[:-1], item))

    def __len__(self) -> int:
        return _PAGE * len(self.full_pages) + len(self.last_page)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.full_pages, self.last_page)
