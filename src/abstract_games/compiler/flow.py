"""Writing a program: its operations, and the branches and loops whose paths meet again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NoReturn

from abstract_games.compiler import arithmetic
from abstract_games.compiler.program import (
    Assign,
    Atom,
    Block,
    Body,
    Check,
    Copy,
    If,
    Leave,
    Table,
    Variable,
    mask_of,
    most_of,
)
from abstract_games.compiler.values import (
    Choice,
    Record,
    UnsupportedError,
    Unusable,
    Value,
    by_parts,
    class_of,
    described,
    is_constant,
    is_number,
    part,
    parts_of,
    same,
)
from abstract_games.kit.bits import ones

MOST_OPERATIONS = 50_000
_MOST_SPECULATED = 6
_MOST_WIDENINGS = 24


class PathEnded(Exception):
    """The path that was being followed has jumped or failed, so nothing comes next on it."""


class Path:
    """One way through the code so far: where it goes on, what it has computed, and its names."""

    def __init__(self, body: Body, known: dict[object, Atom], names: dict[object, Value]) -> None:
        self.body, self.known, self.names = body, known, names

    def fork(self, body: Body) -> Path:
        return Path(body, dict(self.known), dict(self.names))


Arrival = tuple[Path, Value]


class Flow:
    def __init__(self) -> None:
        self.body: Body = []
        self.path = Path(self.body, {}, {})
        self._leaving: list[tuple[Block, Arrival]] = []
        self._operations = 0

    def emit(self, operation: str, *operands: Atom) -> Atom:
        operands = arithmetic.in_order(operation, operands)
        simple = arithmetic.simplified(operation, operands, self.emit)
        if simple is not None:
            return simple
        return self._assign(arithmetic.result_of(operation, operands), operation, operands)

    def _assign(
        self, target: Variable, operation: str, operands: tuple[Atom, ...], table: Table = ()
    ) -> Atom:
        if target.mask == 0:
            return False if target.boolean else 0
        key = operation, operands, table, target.boolean
        if key not in self.path.known:
            self._operations += 1
            if self._operations > MOST_OPERATIONS:
                raise UnsupportedError(f"the rules unroll to over {MOST_OPERATIONS:,} operations")
            self.path.known[key] = target
            target.origin = Assign(target, operation, operands, table)
            self.path.body.append(target.origin)
        return self.path.known[key]

    def chosen(self, index: Atom, options: Sequence[Value]) -> Value:
        """``options[index]``, where each option is a constant."""
        if isinstance(index, int):
            return options[index]
        in_range = index.most is not None and index.most < len(options)
        options = list(options[: (index.most or 0) + 1] if in_range else options)
        if all(same(options[0], each) for each in options):
            return options[0]
        if all(map(is_number, options)):
            return self._looked_up(index, tuple(options), in_range)
        if (whole := by_parts(options, lambda column: self.chosen(index, column))) is not None:
            return whole
        distinct = _distinct(options)
        places = tuple(_place_among(distinct, each) or 0 for each in options)
        return Choice(self._looked_up(index, places, in_range), distinct)

    def _looked_up(self, index: Variable, table: Table, in_range: bool) -> Value:
        result = arithmetic.any_of(table)
        if in_range and result.boolean and table.count(True) == 1:
            return self.emit("equal", index, table.index(True))
        if in_range and result.boolean and table.count(False) == 1:
            return self.emit("unequal", index, table.index(False))
        if in_range and table == tuple(range(len(table))):
            return index
        if in_range and len(table) == 2:
            return self.emit("select", self.emit("unequal", index, 0), table[1], table[0])
        if in_range and (inner := index.origin) and inner.operation == "look_up":
            return self.chosen(inner.operands[0], [table[each] for each in inner.table])
        return self._assign(result, "look_up", (index,), table)

    def check(self, test: Atom) -> None:
        if isinstance(test, Variable) or not test:
            self.path.body.append(Check(test))
        if isinstance(test, int) and not test:
            raise PathEnded

    def branch(
        self, test: Atom, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        """Follow both ways, and go on with what either gives."""
        test = self.path.known.get(test, test)
        if isinstance(test, int):
            return then() if test else otherwise()
        before, node = self.path, If(test)
        before.body.append(node)
        arrivals: list[Arrival] = []
        for body, follow in ((node.then, then), (node.otherwise, otherwise)):
            self.path = before.fork(body)
            self.path.known[test] = body is node.then
            with suppress(PathEnded):
                value = follow()
                arrivals.append((self.path, value))
        if len(arrivals) == 1:  # what follows goes inside that branch, so no jump is needed
            self.path, value = arrivals[0]
            return value
        value = self._meet(arrivals, before.body)
        _as_selection(node, before.body)
        return value

    def block(self, follow: Callable[[Block], Value]) -> Value:
        """Follow code that can :meth:`leave`, and go on with what it gives or leaves with."""
        outer, block = self.path.body, Block()
        outer.append(block)
        self.path.body = block.body
        arrivals: list[Arrival] = []
        with suppress(PathEnded):
            value = follow(block)
            arrivals.append((self.path, value))
        if left := [arrival for target, arrival in self._leaving if target is block]:
            self._leaving = [each for each in self._leaving if each[0] is not block]
            value = self._meet(left + arrivals, outer)
            for path, _ in left:
                path.body.append(Leave(block))
            return value
        if not arrivals:
            raise PathEnded
        outer[-1:] = block.body  # nothing leaves it, so it need not be a block
        if self.path.body is block.body:
            self.path.body = outer
        return value

    def leave(self, block: Block, value: Value = None) -> NoReturn:
        self._leaving.append((block, (self.path, value)))
        raise PathEnded

    def repeat(self, follow: Callable[[], object]) -> NoReturn:
        """Follow a loop's body, again and again until its variables can hold all they must."""
        before, left_before = self.path, list(self._leaving)
        names = dict(before.names)
        carried: set[Variable] = set()
        for attempt in range(_MOST_WIDENINGS):
            loop = Block(repeats=True)
            self._leaving = list(left_before)
            self.path = Path(loop.body, dict(before.known), dict(names))
            with suppress(PathEnded):
                follow()
                ending = self.path.names
                stale = [key for key in names if not _holds(names[key], ending[key], carried)]
                for key in stale:
                    names[key] = _common([names[key], ending[key]], carried, attempt + 1)
                if stale:
                    continue
                self._copy(names, ending)
            self.path = before
            self._copy(names, before.names)
            before.body.append(loop)
            raise PathEnded
        raise UnsupportedError("a value in this loop keeps growing")

    def _meet(self, arrivals: list[Arrival], body: Body) -> Value:
        if not arrivals:
            raise PathEnded
        first, *others = (path for path, _ in arrivals)
        for path, value in arrivals:
            path.names[Flow] = value
        shared = [key for key in first.names if all(key in path.names for path in others)]
        names = {key: _common([path.names[key] for path, _ in arrivals], set()) for key in shared}
        known = {
            key: atom
            for key, atom in first.known.items()
            if all(path.known.get(key) is atom for path in others)
        }
        for self.path, _ in arrivals:
            self._copy(names, self.path.names)
        self.path = Path(body, known, names)
        return names.pop(Flow)

    def _copy(self, targets: dict[object, Value], sources: dict[object, Value]) -> None:
        pairs = [pair for key in targets for pair in self._pairs(targets[key], sources[key])]
        if pairs:
            self.path.body.append(Copy(pairs))

    def _pairs(self, target: Value, source: Value) -> Iterator[tuple[Variable, Atom]]:
        if target is source:
            return
        if isinstance(target, Variable):
            yield target, source
        elif isinstance(target, Choice):
            numbers = [_place_among(target.options, each) for each in _options(source)]
            index: Value = (
                self.chosen(source.index, numbers) if isinstance(source, Choice) else numbers[0]
            )
            yield target.index, index
        elif isinstance(target, Record) or type(target) is tuple:
            for name in parts_of(target):
                yield from self._pairs(part(target, name), part(source, name))


def _options(value: Value) -> tuple[object, ...]:
    return value.options if isinstance(value, Choice) else (value,)


def _place_among(options: Sequence[object], value: object) -> int | None:
    return next((place for place, option in enumerate(options) if same(option, value)), None)


def _distinct(values: Sequence[object]) -> tuple[object, ...]:
    kept: list[object] = []
    for value in values:
        if _place_among(kept, value) is None:
            kept.append(value)
    return tuple(kept)


def _common(values: list[Value], created: set[Variable], widening: int = 0) -> Value:
    """A value that can stand for each of these, with new variables where they differ."""
    first = values[0]
    if all(same(first, each) for each in values[1:]):
        return first
    if unusable := [each for each in values if isinstance(each, Unusable)]:
        return unusable[0]
    if all(map(is_number, values)):
        variable = arithmetic.any_of(tuple(values))
        if widening and variable.counts and variable.most != most_of(first):
            variable = Variable(None)
        elif (
            widening and variable.mask and not variable.boolean and variable.mask != mask_of(first)
        ):
            width = variable.mask.bit_length()
            words = 63 if width < 64 else -(-width // 64) * 64
            variable = Variable(ones(width if widening <= 2 else words))
        created.add(variable)
        return variable
    whole = by_parts(values, lambda column: _common(column, created, widening))
    if whole is not None:
        return whole
    if all(isinstance(each, Choice) or is_constant(each) for each in values):
        options = _distinct([option for each in values for option in _options(each)])
        index = Variable(ones((len(options) - 1).bit_length()), len(options) - 1)
        created.add(index)
        return Choice(index, options)
    kinds = sorted(set(map(described, values)))
    if kinds == ["tuple"]:
        return Unusable("a sequence's length depends on the position")
    return Unusable(f"a value is {' or '.join(kinds)}, depending on the position")


def _holds(target: Value, source: Value, carried: set[Variable]) -> bool:
    """Whether a loop's value can take what the end of its body leaves."""
    if isinstance(target, Unusable) or same(target, source):
        return True
    if isinstance(target, Variable):
        if target not in carried or not is_number(source):
            return False
        both = arithmetic.any_of((target, source))
        return (both.mask, most_of(both), both.boolean) == (
            target.mask,
            target.most,
            target.boolean,
        )
    if isinstance(target, Choice):
        places = (_place_among(target.options, each) for each in _options(source))
        return target.index in carried and None not in places
    alike = type(target) is tuple and type(source) is tuple and len(target) == len(source)
    if alike or (isinstance(target, Record) and issubclass(class_of(source), target.cls)):
        return all(_holds(part(target, at), part(source, at), carried) for at in parts_of(target))
    return False


def short_arms(
    branch: If, most: int
) -> tuple[Body, dict[Variable, Atom], dict[Variable, Atom]] | None:
    """The work of both arms and what each gives, if that is so little that it can all be done."""
    match branch.then, branch.otherwise:
        case [*one, Copy(pairs=yes)], [*other, Copy(pairs=no)] if (
            dict(yes).keys() == dict(no).keys()
        ):
            work = one + other
            safe = all(
                isinstance(s, Assign) and s.operation not in arithmetic.CAN_FAIL for s in work
            )
            return (work, dict(yes), dict(no)) if safe and len(work) <= most else None
    return None


def _as_selection(node: If, body: Body) -> None:
    """Replace a branch that only picks one of two cheap values by an operation with no jump."""
    if (arms := short_arms(node, _MOST_SPECULATED)) and len(arms[1]) == 1:
        work, yes, no = arms
        (target,) = yes
        body[-1:] = [*work, Assign(target, "select", (node.test, yes[target], no[target]))]
