"""Python's built-in functions, written so that they can be inlined like any rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from abstract_games.compiler.values import Value

_NO_DEFAULT = object()


def any_(items: Iterable[Value]) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_(items: Iterable[Value]) -> bool:
    return not any(not item for item in items)


def sum_(items: Iterable[Value], start: Value = 0) -> Value:
    for item in items:
        start = start + item
    return start


def tuple_(items: Iterable[Value] = ()) -> tuple[Value, ...]:
    found: tuple[Value, ...] = ()
    for item in items:
        found = (*found, item)
    return found


def _extreme(sign: int, items: Value, default: Value) -> Value:
    best, found = 0, False
    for item in items[0] if len(items) == 1 else items:
        best = item if not found or (item > best if sign > 0 else item < best) else best
        found = True
    if default is not _NO_DEFAULT:
        return best if found else default
    if not found:
        raise ValueError
    return best


def min_(*items: Value, default: Value = _NO_DEFAULT) -> Value:
    return _extreme(-1, items, default)


def max_(*items: Value, default: Value = _NO_DEFAULT) -> Value:
    return _extreme(1, items, default)


def next_(items: Iterable[Value], default: Value = _NO_DEFAULT) -> Value:
    for item in items:
        return item
    if default is _NO_DEFAULT:
        raise StopIteration
    return default


def abs_(number: int) -> int:
    return -number if number < 0 else number


def bool_(value: Value) -> bool:
    return not not value  # noqa: SIM208


def int_(number: int) -> int:
    return number + 0


def divmod_(number: int, divisor: int) -> tuple[int, int]:
    return number // divisor, number % divisor


def range_(first: int, end: int | None = None, step: int = 1) -> Iterator[int]:
    if end is None:
        first, end = 0, first
    if step == 0:
        raise ValueError
    while first < end if step > 0 else first > end:
        yield first
        first += step


def enumerate_(items: Iterable[Value], start: int = 0) -> Iterator[tuple[int, Value]]:
    for item in items:
        yield start, item
        start += 1


def reversed_(items: Iterable[Value]) -> Iterator[Value]:
    yield from tuple(items)[::-1]


def zip_(*columns: Iterable[Value], strict: bool = False) -> Iterator[tuple[Value, ...]]:
    whole = [tuple(column) for column in columns]
    lengths = [len(column) for column in whole]
    if strict and min(lengths) != max(lengths):
        raise ValueError
    for row in range(min(lengths)):
        yield tuple(column[row] for column in whole)


def map_(function: Callable[[Value], Value], items: Iterable[Value]) -> Iterator[Value]:
    for item in items:
        yield function(item)


def contains(items: Iterable[Value], wanted: Value) -> bool:
    found = False
    for item in items:
        found |= item == wanted
    return found


def item_at(items: Sequence[Value], index: int) -> Value:
    for place, item in enumerate(items):
        if index in (place, place - len(items)):
            return item
    raise IndexError


def value_at(entries: Iterable[tuple[Value, Value]], wanted: Value) -> Value:
    for key, value in entries:
        if key == wanted:
            return value
    raise KeyError


REPLACEMENTS: dict[object, Callable[..., Value]] = {
    abs: abs_,
    all: all_,
    any: any_,
    bool: bool_,
    divmod: divmod_,
    enumerate: enumerate_,
    int: int_,
    list: tuple_,
    map: map_,
    max: max_,
    min: min_,
    next: next_,
    range: range_,
    reversed: reversed_,
    sum: sum_,
    tuple: tuple_,
    zip: zip_,
}
