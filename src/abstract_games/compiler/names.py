"""Letting a program's variables share names, so that most of its copies need not be made."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

from abstract_games.compiler.program import (
    Assign,
    Atom,
    Block,
    Body,
    Copy,
    If,
    Leave,
    Program,
    Statement,
    Variable,
    atoms_read,
)

Live = frozenset[Variable]
"""The variables whose values may yet be read."""


class Names:
    """Two variables clash if one is set while the other is live. Any others can be one.

    ``sources`` gives the variables that are read where an atom is written out.
    """

    def __init__(self, program: Program, sources: Callable[[Atom], Iterable[Variable]]) -> None:
        self._sources = sources
        self._clashes: defaultdict[Variable, set[Variable]] = defaultdict(set)
        self._copies: list[tuple[Variable, Variable]] = []
        self._after: dict[Block, Live] = {}
        self._before(program.body, self._read(program.outputs))
        for each in program.inputs:
            self._set(each, program.inputs)
        self.numbers = self._numbered()

    def _read(self, atoms: Iterable[Atom]) -> Live:
        return frozenset(each for atom in atoms for each in self._sources(atom))

    def _set(self, target: Variable, live: Iterable[Variable]) -> None:
        others = set(live) - {target}
        self._clashes[target] |= others
        for other in others:
            self._clashes[other].add(target)

    def _before(self, body: Body, live: Live) -> Live:
        for statement in reversed(body):
            live = self._before_one(statement, live)
        return live

    def _before_one(self, statement: Statement, live: Live) -> Live:
        match statement:
            case Assign(target=target):
                if target not in self._sources(target):  # it is computed where it is read
                    return live
                self._set(target, live)
                live -= {target}
            case Copy(pairs=pairs):
                targets = {target for target, _ in pairs}
                for target, source in pairs:
                    self._set(target, live - {source} | targets)
                    if isinstance(source, Variable) and source in self._sources(source):
                        self._copies.append((target, source))
                live -= targets
            case If():
                live = self._before(statement.then, live) | self._before(statement.otherwise, live)
            case Leave(block=block):
                return self._after[block]
            case Block(repeats=repeats):
                self._after[statement], end = live, Live() if repeats else live
                while not (start := self._before(statement.body, end)) <= end and repeats:
                    end |= start
                return start
        return live | self._read(atoms_read(statement))

    def _numbered(self) -> dict[Variable, int]:
        groups = {each: [each] for each in self._clashes}
        for one, other in self._copies:
            first, second = groups[one], groups[other]
            if first is not second and all(self._clashes[it].isdisjoint(second) for it in first):
                first += second
                groups.update(dict.fromkeys(second, first))
        numbers: dict[Variable, int] = {}
        for each, group in groups.items():
            if each not in numbers:
                taken = {numbers.get(other) for it in group for other in self._clashes[it]}
                numbers |= dict.fromkeys(group, next(it for it in count() if it not in taken))
        return numbers
