"""The Python text of each function of a lowered engine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from abstract_games.compiler.bits import ones
from abstract_games.compiler.python import PythonText
from abstract_games.core.kernel import UNFINISHED
from abstract_games.core.outcome import Outcome
from abstract_games.kit.compiling.programs import Lowered
from abstract_games.kit.rulebook import Rulebook

_MOST_REMEMBERED = 4096
_FEWEST_RUNS_REMEMBERED = 5


def text_of(role: str, lowered: Lowered, book: Rulebook[Any, Any]) -> str:
    """It defines ``role``, which on any error calls ``as_written`` to raise it in its own words."""
    text = PythonText(lowered.program)
    leaves = ", ".join(text.inputs[: len(book.layout.bounds)])
    constants = text.constants()
    if lowered.outcomes:
        constants.append(f"outcomes = ({''.join(map(_outcome, lowered.outcomes))})")
    parameters, lines = "leaves", [f"{leaves}, = leaves", *text.lines]
    first, *rest = text.outputs
    if role == "legal_moves":
        parameters = "state"
        lines = ["if state.outcome: return ()", f"{leaves}, = state._leaves", *text.lines]
        lines += [*_listing(book, text.outputs, constants), "return moves"]
    elif role == "apply":
        parameters = "state, move"
        lines = [
            "if state.outcome: raise ValueError",
            f"{leaves}, = state._leaves",
            f"{text.inputs[-1]} = codes[id(move)]",
            *text.lines,
            "after = Open()",
            f"after._leaves = {', '.join(rest)},",
            f"after.outcome = outcomes[{first}]",
            "after._engine = engine",
            "after.__class__ = State",
            "return after",
        ]
    elif role == "may_end":
        lines = [f"{text.inputs[-1]} = {UNFINISHED}", *lines, f"return {first} == 1"]
    else:
        lines.append(
            f"return outcomes[{first}]"
            if lowered.outcomes
            else f"return {first}, {', '.join(rest)}"
        )
    body = ["try:", *(f"    {line}" for line in lines), "except Exception:", "    pass"]
    body.append(f"return as_written({parameters})")
    return "\n".join([*constants, "\n    ".join([f"def {role}({parameters}):", *body]), ""])


def _outcome(outcome: Outcome | None) -> str:
    if outcome is None:
        return "None, "
    winner = outcome.winner and f"Player.{outcome.winner.name}"
    return f"Outcome({winner}, {str.__repr__(outcome.reason)}), "


def _listing(book: Rulebook[Any, Any], legal: Sequence[str], constants: list[str]) -> Iterator[str]:
    """Lines that gather the moves of each family's bits, from ready-made runs."""
    yield "moves = ()"
    for number, tables in enumerate(book.runs):
        if book.families[number].kind.is_sparse:
            yield f"if legal := {legal[number]}:"
            yield f"    moves += engine.rulebook.scattered(legal, runs[{number}])"
            continue
        look_ups = []
        for place, (first, _) in enumerate(tables):
            name, width = f"runs{number}_{place}", book.families[number].width - first
            constants.append(
                f"{name} = runs[{number}][{place}][1].every({min(width, book.run_width)})"
            )
            index = f"legal >> {first}" if first else "legal"
            is_last = place == len(tables) - 1
            look_ups.append(
                f"{name}[{index}]" if is_last else f"{name}[{index} & {ones(book.run_width)}]"
            )
        yield f"if legal := {legal[number]}:"
        if len(look_ups) < _FEWEST_RUNS_REMEMBERED:
            yield f"    moves += {' + '.join(look_ups)}"
            continue
        constants.append(f"{(seen := f'seen{number}')} = {{}}")
        yield f"    if (run := {seen}.get(legal)) is None:"
        yield f"        run = *{', *'.join(look_ups)}"
        yield f"        if len({seen}) < {_MOST_REMEMBERED}: {seen}[legal] = run"
        yield "    moves += run"
