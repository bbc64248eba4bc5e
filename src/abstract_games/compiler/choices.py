"""Values that are one of several, and working things out from constants."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NoReturn

from abstract_games.compiler.flow import Flow, PathEnded
from abstract_games.compiler.marks import Packed
from abstract_games.compiler.program import Atom, most_of
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.values import (
    Choice,
    Constant,
    Number,
    Record,
    Unusable,
    Value,
    is_constant,
    key_of,
    thing_of,
)
from abstract_games.compiler.world import field_names, lifted


class Choices(Flow):
    def __init__(self) -> None:
        super().__init__()
        self.last_error = ""
        """What the latest path that failed would raise, for when every path does."""

    def raises(self, error: str) -> NoReturn:
        """This path, should it be taken, raises an error."""
        self.last_error = error
        self.fail()

    def present(self, value: Value) -> Value:
        """The value, for an operation that fails on ``None``. A test has often ruled that out."""
        if isinstance(value, Constant) and value.thing is None:
            self.raises("TypeError: a value is None")
        return value

    def now(self, function: Callable[..., object], /, *things: object, **named: object) -> Value:
        """Call what is known to be pure, on constants, once and for all."""
        try:
            result = function(*things, **named)
        except Exception as error:
            self.raises(f"{type(error).__name__}: {error}")
        return lifted(result)

    def usable(self, value: Value) -> Value:
        """The value, or the option that it is known to be on this path."""
        if isinstance(value, Choice) and isinstance(at := self.path.known.get(value.index), int):
            value = value.options[at]
        if isinstance(value, Unusable):
            raise RefusalError(value.problem, value.advice)
        return value

    def chosen(self, index: Atom, things: Sequence[object]) -> Value:
        """``things[index]``, for an index that is known to be in range."""
        if isinstance(index := self.path.known.get(index, index), int):
            return lifted(things[index])
        things = things[: most_of(index) + 1]
        self.spend(len(things) // 8)
        classes, first = set(map(type, things)), things[0]
        if classes <= {int, bool}:
            cls = classes.pop() if len(classes) == 1 else None
            return Number(self.picked(index, list(map(int, things))), cls)  # type: ignore[arg-type]
        if all(each is first for each in things):
            return lifted(first)
        base = next((cls for cls in classes if all(issubclass(it, cls) for it in classes)), object)
        if issubclass(base, Packed):
            names = field_names(base) or ()
            fields = {it: self.chosen(index, [getattr(t, it) for t in things]) for it in names}
            return Record(base, fields, is_exact=len(classes) == 1)
        self.spend(sum(len(each) for each in things if isinstance(each, tuple)) // 8)
        keys: list[Hashable] = list(map(key_of, things))
        distinct = dict(zip(keys, things, strict=True))
        places = {key: place for place, key in enumerate(distinct)}
        place = self.picked(index, [places[key] for key in keys])
        options = list(map(lifted, distinct.values()))
        return options[place] if isinstance(place, int) else Choice(place, options)

    def for_each(self, value: Value, follow: Callable[[Value], Value]) -> Value:
        """``follow`` of whichever option is chosen: by a table, if each gives a constant."""
        if not isinstance(value := self.usable(value), Choice):
            return follow(value)
        if all(map(is_constant, value.options)) and (results := self._constants(value, follow)):
            places = range(len(value.options))
            self.check(self.picked(value.index, [int(place in results) for place in places]))
            filler = next(iter(results.values()))
            return self.chosen(value.index, [results.get(place, filler) for place in places])
        return self.branch_on(value, follow)

    def _constants(self, choice: Choice, follow: Callable[[Value], Value]) -> dict[int, object]:
        """What each option gives that raises no error, unless one of them takes any code."""
        before, results = self.path, dict[int, object]()
        scratch = before.fork([])
        for place, option in enumerate(choice.options):
            self.path = scratch
            self.spend(1)
            try:
                result = follow(option)
            except PathEnded:
                scratch = before.fork([])
                continue
            if scratch.body or self.path is not scratch or not is_constant(result):
                results.clear()
                break
            results[place] = thing_of(result)
        self.path = before
        return results

    def branch_on(self, value: Value, follow: Callable[[Value], Value]) -> Value:
        """``follow`` of whichever option is chosen, with code of its own for each."""
        if not isinstance(choice := self.usable(value), Choice):
            return follow(choice)

        def among(first: int, end: int) -> Value:
            if end - first == 1:
                return follow(self.usable(choice.options[first]))
            middle = (first + end) // 2
            test = ("equal", first) if middle - first == 1 else ("less", middle)
            halves = partial(among, first, middle), partial(among, middle, end)
            return self.branch(self.emit(test[0], choice.index, test[1]), *halves)

        return among(0, len(choice.options))

    def for_all(self, values: Sequence[Value], follow: Callable[..., Value]) -> Value:
        """As :meth:`for_each`, for several values at once."""
        if not values:
            return follow()
        return self.for_each(values[0], lambda it: self.for_all(values[1:], partial(follow, it)))


def constant_options(value: Value) -> list[object] | None:
    """Every object that a value can be, if they are all known."""
    options = value.options if isinstance(value, Choice) else (value,)
    return list(map(thing_of, options)) if all(map(is_constant, options)) else None


def constant_tuples(value: Value) -> list[tuple[object, ...]]:
    """The options of a choice among the rows of a table; nothing for any other value."""
    options = value.options if isinstance(value, Choice) else ()
    rows = [each.thing for each in options if isinstance(each, Constant)]
    return rows if len(rows) == len(options) and set(map(type, rows)) == {tuple} else []  # type: ignore[return-value]
