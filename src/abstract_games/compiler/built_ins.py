"""Every function of Python's own that a rule may call, and what stands for it."""

from __future__ import annotations

import dataclasses
import enum
import types
import typing
from collections.abc import Callable
from functools import partial, reduce

import attrs

from abstract_games.compiler import prelude
from abstract_games.compiler.calls import NAMED_TUPLE_REPLACE, Calls, are_plain, not_plain
from abstract_games.compiler.marks import Packed, either
from abstract_games.compiler.merging import part
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.sequences import sequence_of
from abstract_games.compiler.values import (
    NONE,
    Constant,
    Entries,
    Generator,
    Items,
    Number,
    Record,
    Value,
    View,
    boolean,
    class_of,
    described,
    thing_of,
    tuple_of,
)
from abstract_games.compiler.world import field_names, is_written, lifted, plain_constructor

_OF_DATA = (bool, int, str, tuple, list, dict, types.NoneType)
_EMPTY, _ZERO, _FALSE = Constant(()), Number(0), boolean(False)


def _from_prelude(function: object) -> Callable[..., Value]:
    return lambda reader, *given, **named: reader.call(lifted(function), given, named)


def _on_constants(function: Callable[..., object]) -> Callable[..., Value]:
    def called(reader: Calls, *given: Value) -> Value:
        if not are_plain(given):
            problem = f"{function.__name__}() is given what depends on the position"
            raise RefusalError(problem, "look the answer up in a tuple")
        return reader.at_once(function, given)

    return called


def _index(reader: Calls, items: Value, wanted: Value, /) -> Value:
    if class_of(items) is tuple and are_plain([items, wanted]):
        return reader.at_once(tuple.index, [items, wanted])
    return reader.run(prelude.index_of, items, wanted)


def _abs(reader: Calls, number: Value, /) -> Value:
    atom = reader.atom(number)
    size = reader.emit("greatest", atom, reader.emit("subtract", 0, atom))
    return Number(reader.emit("greatest", size, 0))


def _int(reader: Calls, value: Value = _ZERO, /) -> Value:
    return reader.at_once(int, [value]) if are_plain([value]) else Number(reader.atom(value))


def _bit_method(operation: str, reader: Calls, number: Value, /) -> Value:
    return Number(reader.emit(operation, reader.atom(number)))


def _len(reader: Calls, value: Value, /) -> Value:
    def length(option: Value) -> Value:
        if isinstance(option, Constant) and type(option.thing) is enum.EnumType:
            return reader.now(len, option.thing)
        if is_written(method := reader.special(reader.present(option), "__len__")):
            return Number(reader.within(reader.atom(reader.run(method, option)), 0))
        if isinstance(option, Constant) and isinstance(
            option.thing, tuple | str | range | frozenset
        ):
            return reader.now(len, option.thing)
        items = option.entries if isinstance(option, Entries) else reader.listed(option)
        if items is None:
            raise RefusalError(f"a rule cannot take len() of {described(option)}", "use sum()")
        return Number(len(items))

    return reader.for_each(value, length)


def _extreme(
    is_max: bool, reader: Calls, /, *given: Value, key: Value = NONE, default: Value | None = None
) -> Value:
    if not given or (len(given) > 1 and default):
        raise RefusalError("this call does not fit", "mend its arguments")
    numbers = [each for each in given if isinstance(each, Number)]
    if len(numbers) == len(given) > 1 and key is NONE and all(it.cls is int for it in numbers):
        operation = partial(reader.emit, "greatest" if is_max else "least")
        return Number(reduce(operation, (each.atom for each in numbers)))
    items = Items(tuple, given) if len(given) > 1 else given[0]
    return reader.run(
        prelude.extreme, boolean(is_max), items, key, tuple_of([default] if default else [])
    )


def _next(reader: Calls, items: Value, default: Value | None = None, /) -> Value:
    if not isinstance(reader.usable(items), Generator):
        raise RefusalError(f"next() needs a generator, not {described(items)}", "index it")
    return reader.run(prelude.first, items, *filter(None, [default]))


def _range(reader: Calls, first: Value, /, *rest: Value) -> Value:
    if len(rest) > 2:
        raise RefusalError("this call does not fit", "mend its arguments")
    atoms = [*([] if rest else [0]), *map(reader.atom, (first, *rest)), 1][:3]
    if all(isinstance(each, int) for each in atoms):
        return reader.now(range, *atoms)
    reader.check(reader.emit("unequal", atoms[2], 0))
    bounds = list(map(Number, atoms))
    return View(lambda consume: reader.iterate(reader.run(prelude.counting, *bounds), consume))


def _enumerate(reader: Calls, iterable: Value, start: Value = _ZERO) -> Value:
    return reader.run(prelude.numbered, reader.iterable(iterable), Number(reader.atom(start)))


def _map(reader: Calls, function: Value, items: Value, /) -> Value:
    return reader.run(prelude.mapped, function, reader.iterable(items))


def _zip(reader: Calls, first: Value, /, *others: Value, strict: Value = _FALSE) -> Value:
    given = [reader.iterable(each) for each in (first, *others)]
    lazy = [at for at, each in enumerate(given) if isinstance(each, View) or _is_set(each)]
    place = lazy[0] if lazy else 0
    if any(isinstance(each, Generator) for each in given[place + 1 :]):
        raise RefusalError("zip() can take only one generator", "give it tuple(...)")
    before, after = (
        Items(tuple, [tuple_of(reader.items(each)) for each in columns])
        for columns in (given[:place], given[place + 1 :])
    )
    return reader.run(prelude.zipped, before, given[place], after, strict)


def _is_set(value: Value) -> bool:
    return isinstance(value, Record) and issubclass(value.cls, Packed)


def _reversed(reader: Calls, sequence: Value, /) -> Value:
    backwards = reader.for_each(sequence, lambda it: reader.sliced(it, NONE, NONE, Number(-1)))
    return Generator(partial(reader.iterate, backwards), reader.loop)


def _sequence(cls: type, reader: Calls, items: Value = _EMPTY, /) -> Value:
    return sequence_of(cls, reader.items(items))


def _isinstance(reader: Calls, value: Value, kinds: Value, /) -> Value:
    def fits(option: Value) -> Value:
        cls, wanted = class_of(option), _classes(kinds)
        if cls is not None and any(kind in cls.__mro__ for kind in wanted):
            return boolean(True)
        is_vague = (isinstance(option, Number) and option.cls is None) or (
            isinstance(option, Record) and not option.is_exact
        )
        if any(
            kind.__module__ == "builtins" and kind not in _OF_DATA
            if cls is None
            else is_vague and cls in kind.__mro__
            for kind in wanted
        ):
            problem = f"the class of this {described(option)} depends on the position"
            raise RefusalError(problem, "give it one class on every path")
        return _FALSE

    return reader.for_each(value, fits)


def _issubclass(reader: Calls, cls: Value, kinds: Value, /) -> Value:
    return reader.now(issubclass, *_classes(cls), tuple(_classes(kinds)))


def _classes(kinds: Value) -> list[type]:
    thing = kinds.thing if isinstance(kinds, Constant) else None
    if isinstance(thing, types.UnionType | tuple):
        parts = thing if isinstance(thing, tuple) else typing.get_args(thing)
        return [cls for each in parts for cls in _classes(Constant(each))]
    if isinstance(thing, type) and type(thing) in (type, enum.EnumType):
        return [thing]
    raise RefusalError("a rule can test only for plain classes", "name each concrete class")


def _getattr(reader: Calls, owner: Value, name: Value, /) -> Value:
    def named(option: Value) -> Value:
        if class_of(option) is not str:
            raise RefusalError("an attribute's name is text", "mend the call")
        return reader.attribute(owner, str(thing_of(option)))

    return reader.branch_on(name, named)


def _replace(
    takes: Callable[[type], bool], reader: Calls, record: Value, /, **changes: Value
) -> Value:
    def replaced(option: Value) -> Value:
        cls = class_of(option) or object
        if not takes(cls) or (names := field_names(cls)) is None:
            raise RefusalError(f"{described(option)} has no fields to replace", "use a record")
        if not plain_constructor(cls):
            raise not_plain(cls)
        short = {name: name.lstrip("_") if attrs.has(cls) else name for name in names}
        if unknown := changes.keys() - short.values():
            raise RefusalError(f"{cls.__name__} has no field {min(unknown)}", "mend the name")
        fields = {name: changes.get(short[name]) or part(option, name) for name in names}
        return reader.record(cls, fields)

    return reader.branch_on(record, replaced)


def _entries(value: Value) -> dict[object, Value]:
    if not isinstance(value, Entries):
        raise RefusalError(f"{described(value)} is no dictionary", "mend the call")
    return value.entries


def _get(reader: Calls, entries: Value, key: Value, default: Value = NONE, /) -> Value:
    found = Entries(_entries(entries))
    return reader.for_each(key, lambda option: reader.value_at(found, option, default))


def _view(row: Callable[[Value, Value], Value], reader: Calls, entries: Value, /) -> Value:
    rows = Items(tuple, [row(lifted(key), value) for key, value in _entries(entries).items()])
    return View(partial(reader.iterate, rows))


def _either(reader: Calls, first: Value, second: Value, /) -> Value:
    return reader.either(partial(reader.call, first), partial(reader.call, second))


def _cast(_reader: Calls, _kind: Value, value: Value, /) -> Value:
    return value


def _bool(reader: Calls, value: Value = _FALSE, /) -> Value:
    return boolean(reader.truth(value))


BUILT_INS: dict[object, Callable[..., Value]] = {
    abs: _abs,
    all: _from_prelude(prelude.all_),
    any: _from_prelude(prelude.any_),
    bool: _bool,
    chr: _on_constants(chr),
    divmod: _from_prelude(prelude.divmod_),
    enumerate: _enumerate,
    getattr: _getattr,
    int: _int,
    isinstance: _isinstance,
    issubclass: _issubclass,
    len: _len,
    list: partial(_sequence, list),
    map: _map,
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    next: _next,
    ord: _on_constants(ord),
    range: _range,
    reversed: _reversed,
    sum: _from_prelude(prelude.sum_),
    tuple: partial(_sequence, tuple),
    zip: _zip,
    int.bit_count: partial(_bit_method, "bit_count"),
    int.bit_length: partial(_bit_method, "bit_length"),
    tuple.count: _from_prelude(prelude.count_of),
    tuple.index: _index,
    list.count: _from_prelude(prelude.count_of),
    list.index: _from_prelude(prelude.index_of),
    dict.get: _get,
    dict.items: partial(_view, lambda key, value: tuple_of([key, value])),
    dict.keys: partial(_view, lambda key, _: key),
    dict.values: partial(_view, lambda _, value: value),
    str.endswith: _on_constants(str.endswith),
    str.startswith: _on_constants(str.startswith),
    attrs.evolve: partial(_replace, attrs.has),
    dataclasses.replace: partial(_replace, dataclasses.is_dataclass),
    NAMED_TUPLE_REPLACE: partial(_replace, lambda cls: issubclass(cls, tuple)),
    typing.cast: _cast,
    either: _either,
}
