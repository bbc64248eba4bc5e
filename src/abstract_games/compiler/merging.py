"""One value that can stand for each of several, where paths meet or a loop comes round."""

from __future__ import annotations

from collections.abc import Sequence

from abstract_games.compiler import arithmetic
from abstract_games.compiler.marks import Packed
from abstract_games.compiler.program import Variable
from abstract_games.compiler.values import (
    Choice,
    Constant,
    Items,
    Number,
    Record,
    Unusable,
    Value,
    class_of,
    described,
    key_of,
    same,
)
from abstract_games.compiler.world import field_names, lifted, plain_constructor

_MOST_OPTIONS = 1024


def form_of(value: Value) -> object:
    """Equal for values that can be merged part by part; ``None`` for one that has no parts."""
    cls = class_of(value)
    if isinstance(value, Number):
        return int
    if isinstance(value, Items):
        return cls, len(value.items)
    if isinstance(value, Constant) and type(value.thing) is tuple:
        return cls, len(value.thing)
    if isinstance(value, Record) and isinstance(function := value.fields.get("__func__"), Constant):
        return function.thing  # each method stays with the owners that it belongs to
    if cls is not None and issubclass(cls, Packed):
        return cls.__mro__[cls.__mro__.index(Packed) - 1]
    return cls if isinstance(value, Record) or (cls and plain_constructor(cls)) else None


def part(value: Value, name: str | int) -> Value:
    """An item of a tuple or a list, or a field of a record."""
    if isinstance(value, Items):
        return value.items[int(name)]
    if isinstance(value, Record):
        return value.fields[str(name)]
    assert isinstance(value, Constant)
    thing = value.thing
    return lifted(getattr(thing, name) if isinstance(name, str) else thing[name])  # type: ignore[index]


def parts_of(value: Items | Record) -> Sequence[str | int]:
    return range(len(value.items)) if isinstance(value, Items) else tuple(value.fields)


def options_of(value: Value) -> Sequence[Value]:
    return value.options if isinstance(value, Choice) else (value,)


def place_among(options: Sequence[Value], value: Value) -> int:
    """Which option of a merged choice stands for this value."""
    form = form_of(value)
    return next(
        place
        for place, option in enumerate(options)
        if (same(option, value) if isinstance(option, Constant) else form_of(option) == form)
    )


class Merger:
    """Makes a new variable wherever the values differ, and keeps a list of those."""

    def __init__(self) -> None:
        self.created: dict[Variable, None] = {}
        self.attempt = 0
        """In a loop, how often its body has been followed. Bounds then grow by leaps."""

    def common(self, values: Sequence[Value], is_option: bool = False) -> Value:
        """An option of a choice shares no variable, as it is set on only some of the paths."""
        first = values[0]
        is_shared = not is_option or isinstance(first, Constant)
        if is_shared and all(same(first, each) for each in values):
            return first
        options = [option for each in values for option in options_of(each)]
        for each in options:
            if isinstance(each, Unusable):
                return each
            if not isinstance(each, Number | Constant | Items | Record):
                problem = f"the position decides which {described(each).removeprefix('a ')} this is"
                return Unusable(problem, "use it inside each branch, not after them")
        groups = self._grouped(options)
        if len(groups) == 1:
            return self._alike(groups[0], is_option)
        lengths = {form_of(it) for it in options if class_of(it) in (tuple, list)}
        if len(lengths) > 1 and any(isinstance(each, Items) for each in options):
            problem = "a sequence's length depends on the position"
            return Unusable(problem, "use a set of cells, or loop over a generator")
        if len(groups) > _MOST_OPTIONS:
            return Unusable("this can be any of too many values", "use a number")
        index = self._new(Variable(0, len(groups) - 1))
        return Choice(index, [self._alike(group, True) for group in groups])

    def _grouped(self, options: Sequence[Value]) -> list[list[Value]]:
        """Constants stay apart, so that they stay known, unless they have to be taken apart."""
        merged = {form_of(each) for each in options if self._is_taken_apart(each)} - {None}
        groups: dict[object, list[Value]] = {}
        for each in options:
            key = form_of(each) if merged else None
            if key not in merged and isinstance(each, Constant):
                key = Constant, key_of(each.thing)
            groups.setdefault(key, []).append(each)
        return list(groups.values())

    def _is_taken_apart(self, value: Value) -> bool:
        return (
            not isinstance(value, Constant) or isinstance(value.thing, Packed) or self.attempt > 2
        )

    def _alike(self, values: Sequence[Value], is_option: bool) -> Value:
        first, classes = values[0], set(map(class_of, values))
        if isinstance(first, Constant) and all(same(first, each) for each in values):
            return first
        if isinstance(first, Number):
            return self._number([each for each in values if isinstance(each, Number)], is_option)
        form = form_of(first)
        if isinstance(form, tuple):
            columns = ([part(each, at) for each in values] for at in range(form[1]))
            return Items(form[0], [self.common(column, is_option) for column in columns])
        cls = classes.pop() if len(classes) == 1 else form
        assert isinstance(cls, type)
        some = next((each.fields for each in values if isinstance(each, Record)), {})
        fields = {
            name: self.common([part(each, name) for each in values], is_option)
            for name in field_names(cls) or some
        }
        is_exact = not classes and all(it.is_exact for it in values if isinstance(it, Record))
        return Record(cls, fields, is_exact)

    def _number(self, numbers: Sequence[Number], is_option: bool) -> Number:
        first, atoms = numbers[0], {each.atom for each in numbers}
        cls = first.cls if all(each.cls is first.cls for each in numbers) else None
        if len(atoms) == 1 and (isinstance(first.atom, int) or not is_option):
            return Number(first.atom, cls)
        variable = arithmetic.any_of(atoms)
        if self.attempt:
            variable = arithmetic.widened(first.atom, variable, self.attempt)
        return Number(self._new(variable), cls)

    def _new(self, variable: Variable) -> Variable:
        self.created[variable] = None
        return variable

    def outline(self, value: Value) -> object:
        """Equal for two merged values if each can hold all that the other can."""
        if isinstance(value, Number):
            atom = value.atom
            is_new = isinstance(atom, Variable) and atom in self.created
            return value.cls, (atom.least, atom.most, atom.mask) if is_new else atom  # type: ignore[union-attr]
        if isinstance(value, Choice):
            return self.outline(Number(value.index)), list(map(self.outline, value.options))
        if isinstance(value, Items | Record):
            parts = [self.outline(part(value, name)) for name in parts_of(value)]
            return value.cls, isinstance(value, Items) or value.is_exact, parts
        return key_of(value.thing) if isinstance(value, Constant) else type(value)
