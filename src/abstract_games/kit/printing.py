"""What a game compiles to, as text for a person."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from abstract_games.compiler.switch import VARIABLE, is_switched_off
from abstract_games.core.errors import CompileError
from abstract_games.kit.compiling.lowered import ROLES
from abstract_games.kit.compiling.text import text_of
from abstract_games.kit.game import Game, compilation_of


def generated_code(game: Game[Any, Any]) -> Iterator[str]:
    """Each lowered function, once it is checked. Machine code is made from the same programs.

    :raises CompileError: with the file and line of a rule that cannot be compiled.
    """
    if is_switched_off():
        raise CompileError(f"nothing can be compiled while {VARIABLE} is set")
    programs = compilation_of(game).programs
    for role in ROLES:
        programs.check(role)
    book = programs.written.rulebook
    fields = (field.name for field in book.layout.fields for _ in field.bounds)
    yield f"# {game.name} ({game.rules}). A position's integers are: {', '.join(fields)}."
    yield from (text_of(role, programs[role], book) for role in ROLES)
