"""Writing a program out as the body of one Python function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from abstract_games.compiler.arithmetic import BITWISE, COMPARISONS, SPELLINGS
from abstract_games.compiler.names import Names
from abstract_games.compiler.program import (
    LARGEST,
    SMALLEST,
    Assign,
    Atom,
    Block,
    Body,
    Check,
    Copy,
    If,
    Leave,
    Program,
    Statement,
    Table,
    Variable,
    atoms_read,
    bodies_of,
    mask_of,
    walk,
)
from abstract_games.core.errors import CompileError

_INDENT = "    "
_LARGEST_EXPRESSION = 40
_PASSING_ON = ("select", "least", "greatest", "narrow")
_READING_TWICE = ("lowest", "least", "greatest")
_OPPOSITES = {
    "equal": "{0} != {1}",
    "unequal": "{0} == {1}",
    "less": "{0} >= {1}",
    "at_most": "{0} > {1}",
}


class PythonText:
    """``lines`` compute ``outputs`` from ``inputs``, given ``constants``. A failed check raises.

    A value that is read only once is written where it is read, which saves a store and a load,
    and the whole computation if that place is not reached.
    """

    def __init__(self, program: Program) -> None:
        self._labels: dict[Block, str] = {}
        self._tables: dict[Table, str] = {}
        self._reads = Counter(program.outputs)
        self._loops: dict[object, list[Block | None]] = {each: [None] for each in program.outputs}
        self._note_reads(program.body, None)
        self._deferred = self._written_where_read(program.body)
        self._numbers = Names(program, self._sources).numbers
        self._gathers = False
        self._flagged: set[Block] = set()
        self.inputs = [self._name(each) for each in program.inputs]
        self.lines = list(self._body(program.body, frozenset(), []))
        truths = _truth_values(program.body)
        self.outputs = ["+" * (each in truths) + self._value(each) for each in program.outputs]

    def constants(self) -> list[str]:
        """Lines that define the tables which the others look things up in, and their helper."""
        helper = "from abstract_games.compiler.bits import gathered"
        return [helper] * self._gathers + [
            f"{name} = ({''.join(f'{_literal(each)}, ' for each in table)})"
            for table, name in self._tables.items()
        ]

    def _note_reads(self, body: Body, loop: Block | None) -> None:
        for statement in body:
            written = (statement.target,) if isinstance(statement, Assign) else ()
            twice = isinstance(statement, Assign) and statement.operation in _READING_TWICE
            self._reads.update([*atoms_read(statement)] * (1 + twice))
            for atom in (*atoms_read(statement), *written):
                self._loops.setdefault(atom, []).append(loop)
            repeats = isinstance(statement, Block) and statement.repeats
            for inner in bodies_of(statement):
                self._note_reads(inner, statement if repeats else loop)  # type: ignore[arg-type]

    def _written_where_read(self, body: Body) -> dict[Atom, Assign]:
        deferred: dict[Atom, Assign] = {}
        sizes: dict[Atom, int] = {}
        for each in walk(body):
            if isinstance(each, Assign) and not each.may_overflow:
                size = 1 + sum(sizes.get(operand, 0) for operand in each.operands)
                once = self._reads[each.target] == 1 and len(set(self._loops[each.target])) == 1
                if once and size <= _LARGEST_EXPRESSION:
                    deferred[each.target], sizes[each.target] = each, size
        return deferred

    def _sources(self, atom: Atom) -> Iterator[Variable]:
        if atom in self._deferred:
            for operand in self._deferred[atom].operands:
                yield from self._sources(operand)
        elif isinstance(atom, Variable):
            yield atom

    def _name(self, variable: Variable) -> str:
        return f"v{self._numbers[variable]}"

    def _label(self, block: Block) -> str:
        return self._labels.setdefault(block, f"b{len(self._labels)}")

    def _value(self, atom: Atom) -> str:
        if isinstance(atom, int):
            return _literal(atom)
        if atom in self._deferred:
            return f"({self._expression(self._deferred[atom])})"
        return self._name(atom)

    def _test(self, atom: Atom, wanted: bool = True) -> str:
        """An expression with the truth of the atom, or the opposite, which need be no ``bool``."""
        if (found := self._deferred.get(atom)) is not None:
            first, *rest = found.operands
            if found.operation in ("equal", "unequal") and rest == [0]:
                return self._test(first, wanted == (found.operation == "unequal"))
            if found.operation in _OPPOSITES and not wanted:
                return _OPPOSITES[found.operation].format(*map(self._value, found.operands))
            if found.operation == "select":
                negation = "" if wanted else "not "
                if rest[1] == 0:
                    return f"{negation}({self._test(first)} and {self._test(rest[0])})"
                if rest[0] == 1:
                    return f"{negation}({self._test(first)} or {self._test(rest[1])})"
        return self._value(atom) if wanted else f"not {self._value(atom)}"

    def _expression(self, assign: Assign) -> str:
        operation, operands = assign.operation, assign.operands
        self._gathers |= operation == "gathered"
        if operation == "look_up":
            table = self._tables.setdefault(assign.table, f"table{len(self._tables)}")
            return f"{table}[{self._value(operands[0])}]"
        if operation == "select":
            return SPELLINGS[operation].format(
                self._test(operands[0]), *map(self._value, operands[1:])
            )
        if operation == "shifted_up" and _stays_within(*operands):
            operation = "shift_left"
        return SPELLINGS[operation].format(*map(self._value, operands))

    def _body(self, body: Body, ends: frozenset[Block], loops: list[set[Block]]) -> Iterator[str]:
        """``ends`` are the blocks that end where this body does, so need no jump.

        ``loops`` has, for each ``while`` around it, the blocks that its ``break`` leaves.
        """
        for statement in body:
            yield from self._statement(
                statement, ends if statement is body[-1] else frozenset(), loops
            )

    def _indented(self, body: Body, ends: frozenset[Block], loops: list[set[Block]]) -> list[str]:
        return [_INDENT + line for line in self._body(body, ends, loops)]

    def _statement(
        self, statement: Statement, ends: frozenset[Block], loops: list[set[Block]]
    ) -> Iterator[str]:
        match statement:
            case Assign(target=target) if target not in self._deferred:
                yield f"{self._name(target)} = {self._expression(statement)}"
                if statement.may_overflow:
                    fits = f"{SMALLEST} <= {self._name(target)} <= {LARGEST}"
                    yield f"if not {fits}: raise ValueError"
            case Copy(pairs=pairs):
                yield from self._copies(pairs)
            case Check(test=test):
                yield f"if {self._test(test, False)}: raise ValueError"
            case If(test=test):
                then = self._indented(statement.then, ends, loops)
                otherwise = self._indented(statement.otherwise, ends, loops)
                if then or otherwise:
                    yield f"if {self._test(test, bool(then))}:"
                    yield from (
                        [*then, "else:", *otherwise] if then and otherwise else then + otherwise
                    )
            case Leave(block=block) if block not in ends:
                if block not in loops[-1]:
                    self._flagged.add(block)
                    yield f"left = {self._label(block)!r}"
                yield "break"
            case Block():
                yield from self._block(statement, ends, loops)

    def _copies(self, pairs: list[tuple[Variable, Atom]]) -> list[str]:
        """One by one, unless that would overwrite a value that a later one reads."""
        texts: dict[str, str] = {}
        overlap = False
        for target, source in pairs:
            if (name := self._name(target)) != (text := self._value(source)):
                overlap |= any(self._name(each) in texts for each in self._sources(source))
                texts[name] = text
        if overlap:
            return [f"{', '.join(texts)} = {', '.join(texts.values())}"]
        return [f"{name} = {text}" for name, text in texts.items()]

    def _block(
        self, block: Block, ends: frozenset[Block], loops: list[set[Block]]
    ) -> Iterator[str]:
        ends |= {block}
        if not block.repeats and not _needs_jump(block.body, block, True):
            yield from self._body(block.body, ends, loops)
            return
        inner = self._indented(
            block.body, frozenset() if block.repeats else ends, [*loops, {*ends}]
        )
        inside = {each for each in walk(block.body) if isinstance(each, Block)}
        further = (
            {each.block for each in walk(block.body) if isinstance(each, Leave)} - inside - ends
        )
        arriving = self._flagged & ends
        if further or arriving:
            yield "left = None"
        yield from ("while True:", *(inner or [_INDENT + "pass"]))
        if not block.repeats:
            yield _INDENT + "break"
        if further:
            names = tuple(sorted(map(self._label, further)))
            yield f"if left in {names}: break"
        if further or arriving:
            yield "left = None"


def as_function(program: Program) -> Callable[..., tuple[int, ...]]:
    """The program as a function from its inputs to its outputs, which raises where it stops."""
    scope: dict[str, Callable[..., tuple[int, ...]]] = {}
    try:
        text = PythonText(program)
        lines = [f"def run({', '.join(text.inputs)}):", *text.lines]
        lines.append(f"return {', '.join(text.outputs)},")
        exec("\n".join([*text.constants(), f"\n{_INDENT}".join(lines)]), scope)
    except (SyntaxError, RecursionError, MemoryError):  # Python's own limits on nesting
        raise CompileError(
            "a rule cannot be compiled: its loops and branches are nested too deeply;"
            " work some of them out beforehand"
        ) from None
    return scope["run"]


def _literal(number: int) -> str:
    return f"({number})" if number < 0 else f"{number:d}" if number < 256 else hex(number)


def _needs_jump(body: Body, block: Block, at_end: bool) -> bool:
    """Whether something leaves the block from other than its end, or from within a bare loop."""
    for statement in body:
        last = at_end and statement is body[-1]
        if isinstance(statement, Leave) and statement.block is block and not last:
            return True
        if isinstance(statement, Block) and statement.repeats and last:
            continue  # the loop's own ``break`` arrives at the block's end
        if any(_needs_jump(inner, block, last) for inner in bodies_of(statement)):
            return True
    return False


def _truth_values(body: Body) -> set[Atom]:
    """The variables that Python may hold as a ``bool``, which no output should be."""
    found: set[Atom] = set()
    count = -1
    while count < len(found):
        count = len(found)
        for each in walk(body):
            if isinstance(each, Copy):
                found.update(target for target, source in each.pairs if source in found)
            elif isinstance(each, Assign) and _may_give_truth(each, found):
                found.add(each.target)
    return found


def _may_give_truth(assign: Assign, truths: set[Atom]) -> bool:
    operation, held = assign.operation, [each in truths for each in assign.operands]
    if operation in BITWISE:
        return all(held)
    passed_on = held[1:] if operation == "select" else held
    return operation in COMPARISONS or (operation in _PASSING_ON and any(passed_on))


def _stays_within(bits: Atom, places: Atom, within: Atom) -> bool:
    mask = mask_of(bits)
    known = mask is not None and isinstance(places, int) and isinstance(within, int)
    return known and not mask << places & ~within  # type: ignore[operator]
