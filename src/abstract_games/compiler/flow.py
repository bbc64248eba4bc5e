"""Writing a program: its operations, and the branches and loops whose paths meet again."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NoReturn

from abstract_games.compiler import arithmetic
from abstract_games.compiler.merging import Merger, part, parts_of, place_among
from abstract_games.compiler.program import (
    Assign,
    Atom,
    Block,
    Body,
    Check,
    Copy,
    If,
    Leave,
    Variable,
    least_of,
    mask_of,
    most_of,
)
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.values import NONE, Choice, Items, Number, Record, Value

MOST_OPERATIONS = 50_000
MOST_STEPS = 300_000
_MOST_SPECULATED = 6
_MOST_WIDENINGS = 12
_DEEPEST_NESTING = 24
_SMALLER = "loop over a set of cells from the position in place of a long list of constants"


class PathEnded(Exception):
    """The path that was being followed has jumped or failed, so nothing comes next on it."""


class Path:
    """One way through the code so far: where it goes on, what it knows, and its names."""

    def __init__(
        self, body: Body, known: dict[object, Atom], names: dict[object, Value], depth: int = 0
    ) -> None:
        self.body, self.known, self.names, self.depth = body, known, names, depth

    def fork(self, body: Body) -> Path:
        return Path(body, dict(self.known), dict(self.names), self.depth + 1)

    def learn(self, variable: Variable, value: int) -> None:
        """Note a test's result, and what follows from it for a variable that it looks at."""
        self.known[variable] = value
        if (origin := variable.origin) and origin.operation in ("equal", "unequal"):
            tested, other = origin.operands
            if isinstance(tested, Variable) and isinstance(other, int):
                if value == (origin.operation == "equal"):
                    self.learn(tested, other)
                elif tested.most - tested.least == 1:
                    self.learn(tested, tested.least + tested.most - other)


Arrival = tuple[Path, Value]


class Flow:
    def __init__(self) -> None:
        self.body: Body = []
        self.path = Path(self.body, {}, {})
        self.loop: Block | None = None
        """The innermost loop around the code that is being followed."""
        self._leaving: list[tuple[Block, Arrival]] = []
        self._operations = self._steps = 0

    def spend(self, steps: int) -> None:
        """Count the reader's own work, which bounds the time and memory that any rule can take."""
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise RefusalError(f"the rules take over {MOST_STEPS:,} steps to unroll", _SMALLER)

    def emit(self, operation: str, *operands: Atom) -> Atom:
        known = self.path.known
        operands = arithmetic.in_order(operation, tuple(known.get(it, it) for it in operands))
        simple = arithmetic.simplified(operation, operands, self.emit)
        return self._add(arithmetic.assignment(operation, operands)) if simple is None else simple

    def _add(self, assign: Assign) -> Atom:
        target, known = assign.target, self.path.known
        if target.least == target.most and not assign.may_overflow:
            return target.least
        key = assign.operation, assign.operands, assign.table
        if key not in known:
            self._operations += 1
            if self._operations > MOST_OPERATIONS:
                problem = f"the rules unroll to over {MOST_OPERATIONS:,} operations"
                raise RefusalError(problem, _SMALLER)
            known[key], target.origin = target, assign
            self.path.body.append(assign)
        return known.get(known[key], known[key])

    def picked(self, index: Atom, column: Sequence[Atom]) -> Atom:
        """``column[index]``, for an index that is known to be in range."""
        if isinstance(index := self.path.known.get(index, index), int):
            return column[index]
        column = column[: index.most + 1]
        table = tuple(each for each in column if isinstance(each, int))
        if table == (1, 0) == tuple(column):
            return self.emit("xor", index, 1)
        if len(table) < len(column) or (len(table) == 2 and table != (0, 1)):
            found = column[0]
            for place, each in enumerate(column[1:], 1):
                found = self.emit("select", self.emit("equal", index, place), each, found)
            return found
        if table == tuple(range(len(table))):
            return index
        if set(table) == {0, 1} and table.count(1) == 1:
            return self.emit("equal", index, table.index(1))
        if set(table) == {0, 1} and table.count(0) == 1:
            return self.emit("unequal", index, table.index(0))
        if (inner := index.origin) and inner.operation == "look_up":
            return self.picked(inner.operands[0], [table[each] for each in inner.table])
        return self._add(Assign(arithmetic.any_of(table), "look_up", (index,), table))

    def check(self, test: Atom) -> None:
        """Go on only if the test holds. Otherwise the rule as it is written raises an error."""
        if (test := self.path.known.get(test, test)) == 0:
            self.fail()
        if isinstance(test, Variable):
            self.path.body.append(Check(test))
            self.path.learn(test, 1)

    def fail(self) -> NoReturn:
        self.path.body.append(Check(0))
        raise PathEnded

    def within(self, atom: Atom, least: int, most: int | None = None) -> Atom:
        """The same number, once a check has shown that it is inside these bounds."""
        most = most_of(atom) if most is None else most
        if least_of(atom) < least:
            self.check(self.emit("at_most", least, atom))
        if most_of(atom) > most:
            self.check(self.emit("at_most", atom, most))
        least, most = max(least, least_of(atom)), min(most, most_of(atom))
        if (least, most) == (least_of(atom), most_of(atom)):
            return atom
        narrow = Variable(least, most, mask_of(atom))
        if narrow.least > narrow.most:
            self.fail()
        return self._add(Assign(narrow, "narrow", (atom,), (least, most)))

    def branch(
        self, test: Atom, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        """Follow both ways, and go on with what either gives. The test is 0 or 1."""
        test = self.path.known.get(test, test)
        if isinstance(test, int):
            return then() if test else otherwise()
        before, node = self.path, If(test)
        before.body.append(node)
        self.spend(1 + (len(before.known) + len(before.names)) // 64)
        arrivals: list[Arrival] = []
        for body, follow in ((node.then, then), (node.otherwise, otherwise)):
            self.path = before.fork(body)
            self.path.learn(test, int(body is node.then))
            with suppress(PathEnded):
                value = follow()
                arrivals.append((self.path, value))
        if len(arrivals) == 1:  # what follows goes inside that branch, so no jump is needed
            self.path, value = arrivals[0]
            if self.path.depth > _DEEPEST_NESTING:
                self.path.body, self.path.depth = before.body, before.depth
            return value
        value = self._meet(arrivals, before.body, before.depth)
        _as_selection(node, before.body)
        return value

    def block(self, follow: Callable[[Block], Value]) -> Value:
        """Follow code that can :meth:`leave`, and go on with what it gives or leaves with."""
        outer, depth, block = self.path.body, self.path.depth, Block()
        outer.append(block)
        self.path.body = block.body
        arrivals: list[Arrival] = []
        with suppress(PathEnded):
            value = follow(block)
            arrivals.append((self.path, value))
        if left := [arrival for target, arrival in self._leaving if target is block]:
            self._leaving = [each for each in self._leaving if each[0] is not block]
            value = self._meet(left + arrivals, outer, depth)
            for path, _ in left:
                path.body.append(Leave(block))
            return value
        if not arrivals:
            raise PathEnded
        outer[-1:] = block.body  # nothing leaves it, so it need not be a block
        if self.path.body is block.body:
            self.path.body = outer
        return value

    def leave(self, block: Block, value: Value = NONE) -> NoReturn:
        self._leaving.append((block, (self.path, value)))
        raise PathEnded

    def repeat(self, follow: Callable[[], object], may_never_end: bool) -> NoReturn:
        """Follow a loop's body, again and again until its variables can hold all they must."""
        before, left_before, outer = self.path, list(self._leaving), self.loop
        names, merger = dict(before.names), Merger()
        for merger.attempt in range(1, _MOST_WIDENINGS):
            self.loop = loop = Block(True, may_never_end)
            self._leaving = list(left_before)
            self.path = Path(loop.body, dict(before.known), dict(names), before.depth + 1)
            with suppress(PathEnded):
                follow()
                if wider := _outgrown(names, self.path.names, merger):
                    names |= wider
                    continue
                self._copy(names, self.path.names, {})
            self.path, self.loop = before, outer
            self._copy(names, before.names, merger.created)
            before.body.append(loop)
            raise PathEnded
        raise RefusalError("a value in this loop keeps growing", "keep only numbers and sets in it")

    def either(self, first: Callable[[], Value], second: Callable[[], Value]) -> Value:
        """Two ways to get the same value: the first, unless it is refused."""
        before, left_before, loop = self.path, list(self._leaving), self.loop
        self.path, length = before.fork(before.body), len(before.body)
        with suppress(RefusalError):
            return first()
        del before.body[length:]
        self.path, self._leaving, self.loop = before, left_before, loop
        return second()

    def _meet(self, arrivals: list[Arrival], body: Body, depth: int) -> Value:
        if not arrivals:
            raise PathEnded
        first, *others = paths = [path for path, _ in arrivals]
        self.spend(len(paths) * (len(first.known) + len(first.names)) // 16)
        for path, value in arrivals:
            path.names[Flow] = value
        names, known, merger = dict(first.names), first.known, Merger()
        differing: dict[object, Value] = {}
        for path in others:
            names = {key: value for key, value in names.items() if key in path.names}
            differing |= {key: it for key, it in names.items() if path.names[key] is not it}
            known = {key: atom for key, atom in known.items() if path.known.get(key) == atom}
        merged = {
            key: merger.common([path.names[key] for path in paths])
            for key in differing
            if key in names
        }
        known, names = dict(known), names | merged
        for self.path in paths:
            self._copy(merged, self.path.names, merger.created)
        self.path = Path(body, known, names, depth)
        return names.pop(Flow)

    def _copy(
        self,
        targets: Mapping[object, Value],
        sources: Mapping[object, Value],
        unset: Mapping[Variable, None],
    ) -> None:
        """A variable of an option that is not chosen on this path still needs some value."""
        pairs: dict[Variable, Atom] = {variable: variable.least for variable in unset}
        for key, target in targets.items():
            pairs |= self._pairs(target, sources[key])
        if pairs:
            self.path.body.append(Copy(list(pairs.items())))

    def _pairs(self, target: Value, source: Value) -> dict[Variable, Atom]:
        if target is source:
            return {}
        if isinstance(source, Choice):
            rows = [self._pairs(target, option) for option in source.options]
            some = {variable: atom for row in rows for variable, atom in row.items()}
            return {
                variable: self.picked(source.index, [row.get(variable, atom) for row in rows])
                for variable, atom in some.items()
            }
        pairs: dict[Variable, Atom] = {}
        if isinstance(target, Number) and isinstance(source, Number):
            if isinstance(target.atom, Variable) and target.atom is not source.atom:
                pairs[target.atom] = source.atom
        elif isinstance(target, Choice):
            pairs[target.index] = place = place_among(target.options, source)
            pairs |= self._pairs(target.options[place], source)
        elif isinstance(target, Items | Record):
            for name in parts_of(target):
                pairs |= self._pairs(part(target, name), part(source, name))
        return pairs


def _outgrown(
    names: dict[object, Value], ending: dict[object, Value], merger: Merger
) -> dict[object, Value]:
    """Wider values for those of a loop's names that cannot take what the end of its body leaves."""
    changed = (key for key in names if ending[key] is not names[key])
    wider = {key: merger.common([names[key], ending[key]]) for key in changed}
    return {
        key: it for key, it in wider.items() if merger.outline(it) != merger.outline(names[key])
    }


def short_arms(
    branch: If, most: int
) -> tuple[Body, dict[Variable, Atom], dict[Variable, Atom]] | None:
    """The work of both arms and what each gives, if that is so little that it can all be done.

    Some of it may overflow, which is to stop the program only in the arm that is taken.
    """
    match branch.then, branch.otherwise:
        case [*one, Copy(pairs=yes)], [*other, Copy(pairs=no)] if (
            dict(yes).keys() == dict(no).keys()
        ):
            work = one + other
            if len(work) <= most and all(map(_is_harmless, work)) and not _may_shift_too_far(work):
                return work, dict(yes), dict(no)
    return None


def _is_harmless(statement: object) -> bool:
    return isinstance(statement, Assign) and statement.operation not in arithmetic.RELY_ON_A_CHECK


def _may_overflow(work: Body) -> bool:
    return any(isinstance(each, Assign) and each.may_overflow for each in work)


def _may_shift_too_far(work: Body) -> bool:
    """A number that has overflowed is outside its bounds, on which a shift by it relies."""
    shifts = ("shift_right", "shifted_up", "field", "with_field")
    return _may_overflow(work) and any(getattr(each, "operation", "") in shifts for each in work)


def _as_selection(node: If, body: Body) -> None:
    """Replace a branch that only picks one of two cheap values by an operation with no jump."""
    if (
        (arms := short_arms(node, _MOST_SPECULATED))
        and len(arms[1]) == 1
        and not _may_overflow(arms[0])
    ):
        work, yes, no = arms
        (target,) = yes
        target.origin = Assign(target, "select", (node.test, yes[target], no[target]))
        body[-1:] = [*work, target.origin]
