"""A rulebook's methods as flat programs, and those as quick Python functions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from abstract_games.compiler.program import Atom, Program, Variable
from abstract_games.compiler.python import PythonText
from abstract_games.compiler.statements import Reader
from abstract_games.compiler.values import Choice, Value
from abstract_games.core.kernel import DRAWN, UNFINISHED
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS
from abstract_games.core.watch import Watch
from abstract_games.kit import bits
from abstract_games.kit.rulebook import Family, Rulebook

_WIDEST_CHUNK = 12
_MOST_RUNS = 90_000
_MOST_REMEMBERED = 4096
_FEWEST_CHUNKS_REMEMBERED = 5


class Played(NamedTuple):
    """A program whose first output says which of these outcomes the game has."""

    program: Program
    outcomes: tuple[Outcome | None, ...]


def result_of(outcome: Outcome | None) -> int:
    """An outcome as a kernel numbers it."""
    if outcome is None:
        return UNFINISHED
    return DRAWN if outcome.winner is None else PLAYERS.index(outcome.winner)


def _bounded(most: int | None) -> Variable:
    return Variable(None) if most is None else Variable(bits.ones(most.bit_length()), most)


class Programs:
    """Each is lowered when it is first asked for, and may raise ``CompileError``."""

    def __init__(self, rulebook: Rulebook[Any, Any], watch: Watch) -> None:
        self._book, self._watch = rulebook, watch

    def _lowered(self, follow: Callable[..., Sequence[Atom]], *extra: int) -> Program:
        """``follow`` gets the reader, the leaves, and an input with each further bound."""
        leaves = tuple(map(_bounded, self._book.layout.bounds))
        others = tuple(map(_bounded, extra))
        reader = Reader(self._watch)
        return reader.program((*leaves, *others), lambda: follow(reader, leaves, *others))

    @cached_property
    def legal_bits(self) -> Program:
        return self._lowered(
            lambda it, leaves: _numbers(it, it.call(self._book.legal_bits, leaves))
        )

    @cached_property
    def legal_sets(self) -> Program:
        def follow(reader: Reader, leaves: Value, result: Variable) -> Sequence[Atom]:
            live = reader.emit("equal", result, UNFINISHED)
            nothing = (0,) * ((self._book.last_code >> 6) + 1)
            sets = reader.branch(
                live, lambda: reader.call(self._book.legal_sets, leaves), lambda: nothing
            )
            return _numbers(reader, sets)

        return self._lowered(follow, UNFINISHED)

    @cached_property
    def apply(self) -> Played:
        played, last_code = self._book.played, self._book.last_code
        return self._with_outcome(lambda it, *given: it.call(played, *given, True), last_code)

    def _with_outcome(self, run: Callable[..., Value], *extra: int) -> Played:
        outcomes: list[Outcome | None] = []

        def follow(reader: Reader, *inputs: Value) -> Sequence[Atom]:
            outcome, *after = run(reader, *inputs)
            varies = isinstance(reader.usable(outcome), Choice)
            outcomes.extend(outcome.options if varies else [outcome])
            return (outcome.index if varies else 0, *_numbers(reader, after))

        return Played(self._lowered(follow, *extra), tuple(outcomes))

    @cached_property
    def play(self) -> Program:
        def follow(reader: Reader, leaves: Value, _: Variable, code: Variable) -> Sequence[Atom]:
            outcome, *after = reader.call(self._book.played, leaves, code, False)
            return _numbers(reader, (*after, reader.call(result_of, outcome)))

        return self._lowered(follow, UNFINISHED, self._book.last_code)

    @cached_property
    def planes(self) -> Program:
        return self._lowered(
            lambda it, leaves, _: _numbers(it, it.call(self._book.planes, leaves)), UNFINISHED
        )

    @cached_property
    def may_end(self) -> Program:
        return self._lowered(
            lambda it, leaves, _: [it.truth(it.call(self._book.may_end, leaves))], UNFINISHED
        )

    def watch_start(self) -> None:
        """Note what the start position is made from, so that it can be kept until that changes."""
        self._lowered(lambda it, _: _numbers(it, it.call(self._book.start)[1:]))

    def legal_moves_function(self, interpreted: Callable[..., Any]) -> Callable[..., Any]:
        text = PythonText(self.legal_bits)
        scope: dict[str, object] = {"interpreted": interpreted, **text.tables}
        width = _chunk_width(self._book.families)
        lines = [*text.lines, "moves = ()"]
        for family, legal in zip(self._book.families, text.outputs, strict=True):
            lines += [f"if legal := {legal}:", *_listing(family, width, scope)]
        head = [f"_, outcome, {', '.join(text.inputs)} = values", "if outcome: return ()"]
        return _function("values", head, [*lines, "return moves"], scope)

    def leaves_function(self, role: str, interpreted: Callable[..., Any]) -> Callable[..., Any]:
        """``legal_sets``, ``planes`` or ``may_end``, of the leaves of an unfinished position."""
        text = PythonText(getattr(self, role))
        head = [f"{', '.join(text.inputs[:-1])}, = leaves", f"{text.inputs[-1]} = {UNFINISHED}"]
        lines = [*text.lines, f"return {', '.join(text.outputs)}{',' * (role != 'may_end')}"]
        return _function("leaves", head, lines, {"interpreted": interpreted, **text.tables})

    def outcome_function(self, interpreted: Callable[..., Any]) -> Callable[..., Any]:
        program, outcomes = self._with_outcome(lambda it, leaves: [it.call(interpreted, leaves)])
        text = PythonText(program)
        scope = {"interpreted": interpreted, "outcomes": outcomes, **text.tables}
        lines = [*text.lines, f"return outcomes[{text.outputs[0]}]"]
        return _function("leaves", [f"{', '.join(text.inputs)}, = leaves"], lines, scope)

    def apply_function(self, interpreted: Callable[..., Any]) -> Callable[..., Any]:
        text, book = PythonText(self.apply.program), self._book
        scope = {
            "interpreted": interpreted,
            "codes": {id(entry.action.move): entry.code for entry in book.entries},
            "outcomes": self.apply.outcomes,
            "State": book.game.state_type,
            "new": object.__new__,
            "set_values": book.game.state_type._values.__set__,  # type: ignore[attr-defined]
            **text.tables,
        }
        (*leaves, code), (outcome, *after) = text.inputs, text.outputs
        head = [f"engine, outcome, {', '.join(leaves)} = state._values"]
        lines = [
            "if outcome: raise ValueError",
            f"{code} = codes[id(move)]",
            *text.lines,
            f"set_values(after := new(State), (engine, outcomes[{outcome}], {', '.join(after)}))",
            "return after",
        ]
        return _function("state, move", head, lines, scope)


def _numbers(reader: Reader, values: Sequence[Value]) -> list[Atom]:
    return list(map(reader.number, reader.usable(values)))


def _function(
    parameters: str, head: list[str], lines: list[str], scope: dict[str, Any]
) -> Callable[..., Any]:
    """On any error it runs the rules as they are written, which raise it in their own words."""
    body = [*head, "try:", *(f"    {line}" for line in lines), "except Exception:", "    pass"]
    body.append(f"return interpreted({parameters})")
    source = "\n    ".join([f"def rules({parameters}):", *body])
    exec(compile(source, "<lowered rules>", "exec"), scope)
    function: Callable[..., Any] = scope["rules"]
    return function


def _chunk_width(families: Sequence[Family]) -> int:
    """The most bits at a time whose every pattern of moves can be kept ready."""
    total = sum(family.width for family in families)
    return next((it for it in range(_WIDEST_CHUNK, 4, -1) if total << it <= _MOST_RUNS * it), 4)


def _listing(family: Family, width: int, scope: dict[str, object]) -> Iterator[str]:
    """Lines that add the moves of the bits ``legal`` to ``moves``, from ready-made runs."""
    move_at = {action.bit: action.move for action in family.actions}
    look_ups = []
    while move_at:
        first = min(move_at)
        runs: list[tuple[object, ...]] = [()]
        for bit in range(first, min(first + width, family.width)):
            added = (move_at.pop(bit),) if bit in move_at else ()
            runs += [run + added for run in runs]
        scope[name := f"runs{len(scope)}"] = runs
        index = f"legal >> {first}" if first else "legal"
        look_ups.append(f"{name}[{index} & {len(runs) - 1}]" if move_at else f"{name}[{index}]")
    if len(look_ups) < _FEWEST_CHUNKS_REMEMBERED:
        yield f"    moves += {' + '.join(look_ups)}"
        return
    scope[seen := f"seen{len(scope)}"] = {}
    yield f"    if (run := {seen}.get(legal)) is None:"
    yield f"        run = *{', *'.join(look_ups)}"
    yield f"        if len({seen}) < {_MOST_REMEMBERED}: {seen}[legal] = run"
    yield "    moves += run"
