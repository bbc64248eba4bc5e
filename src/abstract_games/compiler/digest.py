"""Naming a program by all that it says, so that code which is made from it can be kept."""

from __future__ import annotations

import hashlib

from abstract_games.compiler.program import Program, Variable, bodies_of, walk


def digest_of(program: Program) -> str:
    numbers: dict[object, int] = {}

    def named(thing: object) -> object:
        if isinstance(thing, tuple | list):
            return [named(each) for each in thing]
        if isinstance(thing, int | str):
            return hex(thing) if isinstance(thing, int) else thing
        bounds = (
            named((thing.least, thing.most, thing.mask or 0)) if isinstance(thing, Variable) else ()
        )
        return numbers.setdefault(thing, len(numbers)), bounds

    facts: list[object] = [named(program.inputs), named(program.outputs)]
    for each in walk(program.body):
        own = [
            value for name, value in vars(each).items() if name not in ("body", "then", "otherwise")
        ]
        facts.append((type(each).__name__, named([each, *own]), list(map(len, bodies_of(each)))))
    return hashlib.sha256(repr(facts).encode()).hexdigest()
