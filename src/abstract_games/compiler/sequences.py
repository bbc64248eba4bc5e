"""Running through values, and indexing them."""

from __future__ import annotations

import enum
import operator
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice

from abstract_games.compiler import prelude
from abstract_games.compiler.choices import constant_tuples
from abstract_games.compiler.marks import Packed
from abstract_games.compiler.merging import part
from abstract_games.compiler.objects import Objects
from abstract_games.compiler.program import Atom
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.values import (
    NONE,
    Choice,
    Constant,
    Consumer,
    Entries,
    Generator,
    Items,
    Number,
    Record,
    Value,
    View,
    class_of,
    described,
    is_constant,
    thing_of,
    tuple_of,
)
from abstract_games.compiler.watch import Watch
from abstract_games.compiler.world import field_names, is_plain, is_written, lifted

LONGEST_SEQUENCE = 1 << 16
_LARGEST_VALUE = 1 << 18
_LONGEST_UNROLLED_RANGE = 64
_MOST_UNROLLED_CELLS = 32
_MOST_ROWS_APART = 8


class Sequences(Objects):
    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self._sizes: dict[int, tuple[object, int]] = {}

    def listed(self, value: Value) -> Sequence[Value] | None:
        """The items of a built-in sequence, which are at hand; ``None`` for anything else."""
        if isinstance(value, Items):
            return value.items
        if isinstance(value, Record) and issubclass(value.cls, tuple):
            return tuple(value.fields.values())
        if isinstance(value, Constant) and isinstance(value.thing, tuple | str | range):
            thing = value.thing  # a named tuple may have an __iter__ of its own
            every = tuple.__iter__(thing) if isinstance(thing, tuple) else iter(thing)
            things = list(islice(every, LONGEST_SEQUENCE + 1))
            if len(things) > LONGEST_SEQUENCE:
                raise RefusalError("this sequence is too long to unroll", "make it shorter")
            self.spend(len(things))
            return list(map(lifted, things))
        return None

    def built(self, value: Value) -> Value:
        """A new container, unless it holds so much, by holding things twice, that nothing ends."""
        if self._size(value.thing if isinstance(value, Constant) else value) > _LARGEST_VALUE:
            raise RefusalError("this value holds too many others", "make it smaller")
        return value

    def _size(self, thing: object) -> int:
        parts: Iterable[object]
        if isinstance(thing, Constant):
            return self._size(thing.thing)
        if isinstance(thing, Items | Record):
            parts = thing.items if isinstance(thing, Items) else thing.fields.values()
        elif isinstance(thing, tuple):
            parts = tuple.__iter__(thing)
        elif isinstance(thing, Number | int | str | Packed) or not field_names(type(thing)):
            return 1
        else:
            parts = (getattr(thing, name, None) for name in field_names(type(thing)) or ())
        if id(thing) not in self._sizes:
            self._sizes[id(thing)] = thing, 1 + sum(map(self._size, parts))
        return self._sizes[id(thing)][1]

    def iterable(self, value: Value) -> Value:
        """The value, once it is known that ``iter()`` would take it."""

        def check(option: Value) -> Value:
            is_enum = isinstance(option, Constant) and type(option.thing) is enum.EnumType
            has_items = callable(self.special(self.present(option), "__iter__"))
            if not (isinstance(option, View) or is_enum or has_items):
                raise RefusalError(f"a rule cannot run through {described(option)}", "use a tuple")
            return NONE

        self.for_each(value, check)
        return self.usable(value)

    def iterate(self, items: Value, consume: Consumer) -> None:
        """Inline the consumer's code for each item: unrolled, or in a loop."""
        if len(rows := constant_tuples(items := self.usable(items))) > _MOST_ROWS_APART:
            assert isinstance(items, Choice)
            self._through_row(items.index, rows, consume)
        else:
            self.branch_on(items, partial(self._iterate, consume))

    def _through_row(self, index: Atom, rows: list[tuple[object, ...]], consume: Consumer) -> None:
        def at(place: int, filler: object) -> Value:
            consume(self.chosen(index, [row[place] if row[place:] else filler for row in rows]))
            return NONE

        longest = max(rows, key=len)
        for place, filler in enumerate(longest):
            has_it = self.picked(index, [int(place < len(row)) for row in rows])
            self.branch(has_it, partial(at, place, filler), lambda: NONE)

    def _iterate(self, consume: Consumer, items: Value) -> Value:
        if isinstance(items := self.present(items), Generator):
            if items.is_used or items.loop is not self.loop:
                raise RefusalError(
                    "a generator may be run through more than once here",
                    "make a new one for each use, or a tuple",
                )
            items.is_used = True
        if isinstance(items, View):
            items.run(consume)
        elif (unrolled := self._unrolled(items)) is not None:
            for item in unrolled:
                self.spend(1)
                consume(item)
        elif isinstance(items, Constant) and isinstance(steps := items.thing, range):
            bounds = map(Number, (steps.start, steps.stop, steps.step))
            self.iterate(self.run(prelude.counting, *bounds), consume)
        else:
            self.iterate(self._own_iterator(items), consume)
        return NONE

    def _unrolled(self, items: Value) -> Sequence[Value] | None:
        if isinstance(items, Entries):
            return list(map(lifted, items.entries))
        thing = items.thing if isinstance(items, Constant) else None
        if isinstance(thing, Packed) and hasattr(thing, "__iter__"):
            some = list(islice(thing.__iter__(), _MOST_UNROLLED_CELLS + 1))
            return list(map(lifted, some)) if len(some) <= _MOST_UNROLLED_CELLS else None
        if isinstance(thing, range) and thing[_LONGEST_UNROLLED_RANGE:]:
            return None
        if type(thing) is enum.EnumType or isinstance(thing, frozenset):
            return list(map(lifted, thing))
        return None if is_written(self.special(items, "__iter__")) else self.listed(items)

    def _own_iterator(self, items: Value) -> Value:
        if isinstance(items, Constant) and isinstance(items.thing, Packed):  # too many to unroll
            names = field_names(cls := type(items.thing)) or ()
            items = Record(cls, {name: part(items, name) for name in names})
        if is_written(method := self.special(self.iterable(items), "__iter__")):
            found = self.usable(self.run(method, items))
            if isinstance(found, Generator):
                return found
        raise RefusalError(f"a rule cannot run through {described(items)}", "use a generator")

    def items(self, items: Value) -> Sequence[Value]:
        """All the items, whose number must not depend on the position."""
        items = self.usable(items)
        if len(set(map(len, rows := constant_tuples(items)))) == 1 and isinstance(items, Choice):
            return [self.chosen(items.index, column) for column in zip(*rows, strict=True)]
        if not is_written(self.special(items, "__iter__")) and (known := self.listed(items)):
            return known
        if not isinstance(items, Items):
            items = self.usable(self.run(prelude.gathered, items))
        assert isinstance(items, Items)
        return items.items

    def subscript(self, container: Value, index: Value) -> Value:
        container, index = self.usable(container), self.usable(index)
        rows = constant_tuples(container)
        if len(set(map(len, rows))) == 1 and isinstance(index, Number) and not is_constant(index):
            assert isinstance(container, Choice)
            first = self.emit("multiply", container.index, len(rows[0]))
            place = self.emit("add", first, self._place(index, len(rows[0])))
            return self.chosen(place, tuple(chain.from_iterable(rows)))
        return self.for_all((container, index), self._subscript)

    def _subscript(self, container: Value, index: Value) -> Value:
        if is_written(method := self.special(self.present(container), "__getitem__")):
            return self.run(method, container, index)
        if isinstance(container, Entries):
            return self.value_at(container, index, None)
        if isinstance(container, Constant) and isinstance(container.thing, tuple | str | range):
            things = container.thing
            if is_constant(index) and is_plain(thing_of(index)):
                return self.now(things.__getitem__, thing_of(index))
            if not things[LONGEST_SEQUENCE << 4 :]:
                return self.chosen(self._place(index, len(things)), things)
        if (items := self.listed(container)) is None:
            raise RefusalError(f"a rule cannot index {described(container)}", "use a tuple")
        if isinstance(place := self._place(index, len(items)), int):
            return items[place]
        return self.branch_on(Choice(place, items), lambda item: item)

    def _place(self, index: Value, length: int) -> Atom:
        """Where an index leads, which may count back from the end."""
        place = self.within(self.atom(index), -length, length - 1)
        return self.emit("remainder", place, length) if self.emit("less", place, 0) else place

    def sliced(self, container: Value, *bounds: Value) -> Value:
        if not all(is_constant(each) and is_plain(thing_of(each)) for each in bounds):
            raise RefusalError("a slice depends on the position", "loop over a range")
        cut, cls = slice(*map(thing_of, bounds)), class_of(container)
        if isinstance(container, Constant) and cls in (tuple, str, range):
            return self.now(operator.getitem, container.thing, cut)
        if not isinstance(container, Items):
            raise RefusalError(f"a rule cannot slice {described(container)}", "use a tuple")
        self.now(().__getitem__, cut)
        return sequence_of(container.cls, container.items[cut])  # type: ignore[index]

    def value_at(self, entries: Entries, key: Value, default: Value | None) -> Value:
        if not is_constant(self.hashable(key)):
            pairs = [Items(tuple, (lifted(key), it)) for key, it in entries.entries.items()]
            found = self.run(prelude.place_of_key, Items(tuple, pairs), key)
            options = Items(tuple, [*entries.entries.values(), *filter(None, [default])])
            return self.subscript(options, found)
        value = entries.entries.get(thing_of(key), default)
        return self.raises(f"KeyError: {thing_of(key)!r}") if value is None else value

    def hashable(self, key: Value) -> Value:
        """The value, once it is known that a set would find it by ``==`` alone."""
        key = self.usable(key)
        if isinstance(key, Choice) or (isinstance(key, Items) and key.cls is tuple):
            for each in key.options if isinstance(key, Choice) else key.items:
                self.hashable(each)
        elif not (
            isinstance(key, Number)
            or (isinstance(key, Record) and issubclass(key.cls, Packed))
            or (isinstance(key, Constant) and is_plain(key.thing))
        ):
            raise RefusalError(
                f"{described(key)} cannot be a key or a set's item in a rule",
                "use a number, a cell, an enum or a tuple of those",
            )
        return key


def sequence_of(cls: type | None, items: Sequence[Value]) -> Value:
    return Items(list, items) if cls is list else tuple_of(items)
