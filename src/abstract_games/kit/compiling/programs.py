"""A game's flat functions as programs, and the check that each does what its function does."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from abstract_games.compiler.choices import constant_options
from abstract_games.compiler.program import Atom, Program, Variable
from abstract_games.compiler.python import as_function
from abstract_games.compiler.refusal import RefusalError
from abstract_games.compiler.statements import Reader
from abstract_games.compiler.values import Choice, Items, Number
from abstract_games.compiler.watch import Watch
from abstract_games.core.errors import CompileError
from abstract_games.core.kernel import UNFINISHED
from abstract_games.core.outcome import Outcome
from abstract_games.core.waiting import announced
from abstract_games.kit.compiling.flat import Flat
from abstract_games.kit.engine import Engine, Held
from abstract_games.kit.position import Position

P = TypeVar("P", bound=Position)
M = TypeVar("M")

_TAKING_RESULT = ("legal_sets", "play", "observe", "may_end", "likeness", "hint", "margin")
_TAKING_CODE = ("apply", "play")
_GIVING_OUTCOME = ("apply", "outcome_of")
_OF_HISTORY = ("compared", "likeness", "repeated")
_MOST_TIMES = 1 << 40
_MOVES_CHECKED = 200
_LONGEST_CHECKED_GAME = 100


class Lowered(NamedTuple):
    program: Program
    outcomes: tuple[Outcome | None, ...]
    """If there are any, the first output says which of them the game has."""


class Programs(Generic[P, M]):
    """One for each method of ``Flat`` and ``Repeats``, made when it is first asked for."""

    def __init__(self, engine: Engine[P, M], watch: Watch) -> None:
        self.written = Engine(engine.game, engine.rulebook, engine.state_type)
        # The programs know only positions, and so must the engine that they are compared with.
        self.repeats, self.written.repeats = self.written.repeats, None
        self._watch = watch
        self._made: dict[str, Lowered | CompileError] = {}
        self._checked: set[str] = set()

    @cached_property
    def flat(self) -> Flat[P, M]:
        return Flat(self.written)

    def __getitem__(self, role: str) -> Lowered:
        """:raises CompileError: with the file and line of a rule that has no flat form."""
        if role not in self._made:
            try:
                with announced(f"compiling {self.written.game.name}..."):
                    self._made[role] = self._lowered(role)
            except CompileError as error:
                self._made[role] = error
        if isinstance(made := self._made[role], CompileError):
            raise CompileError(*made.args) from made.__cause__
        return made

    def _function(self, role: str) -> Callable[..., object]:
        function: Callable[..., object] = getattr(
            self.repeats if role in _OF_HISTORY else self.flat, role
        )
        return function

    def _lowered(self, role: str) -> Lowered:
        book, reader, outcomes = self.written.rulebook, Reader(self._watch), list[object]()
        leaves = [Variable(0, bound) for bound in book.layout.bounds]
        extra = [UNFINISHED] * (role in _TAKING_RESULT) + [book.last_code] * (role in _TAKING_CODE)
        others = [Variable(0, most) for most in extra]
        others += [Variable(2, _MOST_TIMES)] * (role == "repeated")
        function = self._function(role)

        def follow() -> Sequence[Atom]:
            position = Items(tuple, list(map(Number, leaves)))
            results = list(reader.items(reader.run(function, position, *map(Number, others))))
            if role in _GIVING_OUTCOME:
                outcome = reader.usable(results[0])
                outcomes.extend(constant_options(outcome) or ())
                if not outcomes:
                    raise RefusalError("an outcome is no constant", "use ag.Outcome itself")
                results[0] = Number(outcome.index if isinstance(outcome, Choice) else 0)
            return list(map(reader.atom, results))

        return Lowered(reader.program([*leaves, *others], follow), tuple(outcomes))  # type: ignore[arg-type]

    def check(self, role: str) -> None:
        """Raise ``CompileError`` unless the program agrees with the rules in a few random games."""
        if role in self._checked:
            return
        (program, outcomes), written = self[role], self._function(role)
        run, book = as_function(program), self.written.rulebook

        def lowered(leaves: Sequence[int], *others: int) -> tuple[object, ...]:
            first, *rest = run(*leaves, *others)
            return outcomes[first] if outcomes else first, *rest

        for number, (state, move) in enumerate(self.samples):
            given = [state._leaves, *[UNFINISHED] * (role in _TAKING_RESULT)]
            given += [book.by_identity[id(move)].code] * (role in _TAKING_CODE)
            given += [2 + number % 7] * (role == "repeated")
            self.compare(state, written, lowered, *given)
        self._checked.add(role)

    def compare(
        self,
        state: Held[P, M],
        written: Callable[..., object],
        compiled: Callable[..., object],
        *given: object,
    ) -> None:
        """Compiled code may always stop, as the rule is then run as it is written."""
        try:
            result = compiled(*given)
        except Exception:
            return
        try:
            if (wanted := written(*given)) == result:
                return
        except Exception as error:
            wanted = error
        raised = f", where they raise {wanted!r}" if isinstance(wanted, Exception) else ""
        cls = type(self.written.game)
        raise CompileError(
            f"{cls.__module__}.{cls.__name__} cannot be compiled: the result differs from the rules"
            f" as written in {state!r}{raised}; see that no message or event has an effect or fails"
        )

    @cached_property
    def samples(self) -> list[tuple[Held[P, M], M]]:
        """Some states of random games, played as written, each with the move that was tried."""
        rng, found = random.Random(0), list[tuple[Held[P, M], M]]()
        while len(found) < _MOVES_CHECKED:
            before = len(found)
            with suppress(Exception):  # the rules' own errors end a game, and are compared too
                for each in self._game(rng):
                    found.append(each)
            if len(found) == before:
                break
        return found

    def _game(self, rng: random.Random) -> Iterator[tuple[Held[P, M], M]]:
        state = self.written.start()
        for _ in range(_LONGEST_CHECKED_GAME):
            yield state, (move := rng.choice(self.written.legal_moves(state)))
            state = self.written.apply(state, move)
