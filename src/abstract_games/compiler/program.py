"""The flat form of a rule: assignments, tests, blocks and loops, on integers alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from abstract_games.compiler.bits import ones

SMALLEST, LARGEST = -1 << 63, ones(63)


class Variable:
    """An integer that is known only when the program runs, but never leaves its bounds.

    One that can be negative fits in 64 bits. Any other may be a bit set of any width.
    """

    def __init__(self, least: int, most: int, mask: int | None = None) -> None:
        self.mask = None if least < 0 else ones(most.bit_length()) & (-1 if mask is None else mask)
        """The bits that can be set, unless it can be negative."""
        self.least, self.most = least, most if self.mask is None else min(most, self.mask)
        self.counts = False
        """Whether it comes of arithmetic, so that in a loop it has no bound worth looking for."""
        self.origin: Assign | None = None


Atom = Variable | int
Table = tuple[int, ...]


def mask_of(atom: Atom) -> int | None:
    return atom.mask if isinstance(atom, Variable) else None if atom < 0 else atom


def least_of(atom: Atom) -> int:
    return atom.least if isinstance(atom, Variable) else atom


def most_of(atom: Atom) -> int:
    return atom.most if isinstance(atom, Variable) else atom


def is_wide(atom: Atom) -> bool:
    """Whether it can be too large for a signed number of 64 bits."""
    return most_of(atom) > LARGEST or least_of(atom) < SMALLEST


class Assign:
    """One operation. The checks before it see to it that Python would raise no error in it."""

    def __init__(
        self, target: Variable, operation: str, operands: tuple[Atom, ...], table: Table = ()
    ) -> None:
        self.target, self.operation, self.operands, self.table = target, operation, operands, table
        self.may_overflow = False
        """If so, the program stops where the result leaves 64 bits."""


class Copy:
    """Sets, all at once, the variables through which paths meet."""

    def __init__(self, pairs: list[tuple[Variable, Atom]]) -> None:
        self.pairs = pairs


class Check:
    """Stops the program unless the test holds: the rule as it is written would raise an error."""

    def __init__(self, test: Atom) -> None:
        self.test = test


class If:
    def __init__(self, test: Variable) -> None:
        self.test = test
        self.then: Body = []
        self.otherwise: Body = []


class Block:
    """A body that a ``Leave`` can jump out of. One that repeats has no other way out."""

    def __init__(self, repeats: bool = False, may_never_end: bool = False) -> None:
        self.repeats, self.may_never_end = repeats, may_never_end
        self.body: Body = []


class Leave:
    def __init__(self, block: Block) -> None:
        self.block = block


Statement = Assign | Copy | Check | If | Block | Leave
Body = list[Statement]


def bodies_of(statement: Statement) -> tuple[Body, ...]:
    if isinstance(statement, If):
        return statement.then, statement.otherwise
    return (statement.body,) if isinstance(statement, Block) else ()


def walk(body: Body) -> Iterator[Statement]:
    for statement in body:
        yield statement
        for inner in bodies_of(statement):
            yield from walk(inner)


def atoms_read(statement: Statement) -> Sequence[Atom]:
    if isinstance(statement, Assign):
        return statement.operands
    if isinstance(statement, Copy):
        return [source for _, source in statement.pairs]
    return (statement.test,) if isinstance(statement, Check | If) else ()


class Program:
    """A function from integers to integers, with only what bears on its outputs or can stop it."""

    def __init__(self, inputs: Sequence[Variable], body: Body, outputs: Sequence[Atom]) -> None:
        self.inputs, self.outputs = tuple(inputs), tuple(outputs)
        needed: set[object] = set(outputs)
        count = -1
        while count < len(needed):  # a loop can need, at its top, what it computes further down
            count = len(needed)
            self.body = _needed_part(body, needed, {})


def _needed_part(body: Body, needed: set[object], copies: dict[Block, Block]) -> Body:
    """Works backwards, and adds to ``needed`` what the kept statements read."""
    kept: Body = []
    for statement in reversed(body):
        if isinstance(statement, Assign):
            if statement.target not in needed and not statement.may_overflow:
                continue
        elif isinstance(statement, Copy):
            statement = Copy([pair for pair in statement.pairs if pair[0] in needed])
            if not statement.pairs:
                continue
        elif isinstance(statement, Leave):
            if statement.block not in needed:
                continue
            statement = Leave(copies[statement.block])
        elif isinstance(statement, If):
            whole, statement = statement, If(statement.test)
            statement.then = _needed_part(whole.then, needed, copies)
            statement.otherwise = _needed_part(whole.otherwise, needed, copies)
            if not statement.then and not statement.otherwise:
                continue
        elif isinstance(statement, Block):
            block = copies[statement] = Block(statement.repeats, statement.may_never_end)
            block.body = _needed_part(statement.body, needed, copies)
            if not block.body and not block.may_never_end:
                continue
            needed.add(statement)
            statement = block
        needed.update(atom for atom in atoms_read(statement) if isinstance(atom, Variable))
        kept.append(statement)
    return kept[::-1]
