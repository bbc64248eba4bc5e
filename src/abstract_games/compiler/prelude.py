"""Python's built-in functions, written so that they can be inlined like any rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def any_(items: Iterable[object], /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_(items: Iterable[object], /) -> bool:
    return not any(not item for item in items)


def sum_(items: Iterable[int], /, start: int = 0) -> int:
    if isinstance(start, str):
        raise TypeError
    for item in items:
        start = start + item
    return start


def gathered(items: Iterable[T]) -> list[T]:
    found: list[T] = []
    for item in items:
        found = [*found, item]
    return found


def extreme(
    is_max: bool, items: Iterable[T], key: Callable[[T], int] | None, default: tuple[T, ...]
) -> T:
    best = None
    for item in items:
        worth: int = item if key is None else key(item)  # type: ignore[assignment]
        if best is None or (worth > best[0] if is_max else worth < best[0]):
            best = worth, item
    return default[0] if best is None else best[1]


def first(items: Iterable[T], /, *default: T) -> T:
    for item in items:
        return item
    return default[0]


def divmod_(number: int, divisor: int, /) -> tuple[int, int]:
    return number // divisor, number % divisor


def counting(first: int, end: int, step: int) -> Iterator[int]:
    while first < end if step > 0 else first > end:
        yield first
        first += step


def in_range(number: int, first: int, end: int, step: int) -> bool:
    is_inside = first <= number < end if step > 0 else end < number <= first
    return is_inside and (number - first) % step == 0


def among(number: int, items: Iterable[object]) -> bool:
    return any(item == number for item in items)


def numbered(items: Iterable[T], start: int) -> Iterator[tuple[int, T]]:
    for item in items:
        yield start, item
        start += 1


def zipped(
    before: Sequence[Sequence[object]],
    items: Iterable[object],
    after: Sequence[Sequence[object]],
    strict: bool,
) -> Iterator[tuple[object, ...]]:
    """Only ``items`` is lazy. It is not asked for more once a column before it has run out."""
    row, others = 0, (*before, *after)
    if not strict and any(len(column) == 0 for column in before):
        return
    for item in items:
        if any(row == len(column) for column in others):
            if strict:
                raise ValueError
            return
        yield (*[column[row] for column in before], item, *[column[row] for column in after])
        row += 1
        if not strict and any(row == len(column) for column in before):
            return
    if strict and any(row < len(column) for column in others):
        raise ValueError


def mapped(function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    for item in items:
        yield function(item)


def place_of_key(entries: Sequence[tuple[object, object]], wanted: object) -> int:
    """Or the number of entries, if it is not among them."""
    found = len(entries)
    for place, (key, _) in enumerate(entries):
        found = place if wanted in (key,) else found
    return found


def index_of(items: Sequence[object], wanted: object, /) -> int:
    for place, item in enumerate(items):
        if wanted in (item,):
            return place
    raise ValueError


def count_of(items: Sequence[object], wanted: object, /) -> int:
    return sum(wanted in (item,) for item in items)
