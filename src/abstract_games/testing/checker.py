"""Walking through a game with Hypothesis, and checking the laws in each state on the way."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import hypothesis
from hypothesis import strategies as st

from abstract_games.core.abilities import require_ability
from abstract_games.core.arguments import whole_number
from abstract_games.core.protocols import Game, M, State
from abstract_games.testing import optional_laws, required_laws
from abstract_games.testing.case import Broken, Case, Knowledge, under
from abstract_games.testing.exploring import known_moves
from abstract_games.testing.report import LAWS, LawReport, LawViolation
from abstract_games.testing.shrinking import Moves, as_code, shrunk

# For an effort of 1. Work is counted, not timed, so that a busy machine checks the same states.
_GAMES = 300
_WORK = 80_000
_WORK_OF_A_STATE = 40  # and one more for each of its moves


def check_game(game: Game[M], *, seed: int = 0, effort: int = 1, max_moves: int = 200) -> LawReport:
    """Check the laws in states reached by legal play, the optional ones where they apply.

    :param seed: another seed tries other games.
    :param effort: 1 takes a few seconds; 10 checks about ten times as many states.
    :param max_moves: where to leave a game that goes on and on.
    :raises LawViolation: for the first fault, with a short way to it. An error that the game itself
        raises is a fault of the law being checked, and is the ``__cause__``.
    :raises MissingAbilityError: if the game lacks a member of :class:`~abstract_games.Game`.
    :raises TypeError: if a number is no whole number.
    :raises ValueError: if one is out of range.
    """
    __tracebackhide__ = True
    require_ability(game, Game, "check_game")
    seed, effort = whole_number("seed", seed, least=None), whole_number("effort", effort, least=1)
    walker = _Walker(
        game, random.Random(seed), whole_number("max_moves", max_moves), effort * _WORK
    )

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=effort * _GAMES,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(st.lists(st.integers(0, 1 << 16), max_size=20), st.integers(0, 1 << 64))
    def walk(opening: list[int], rest: int) -> None:
        walker.walk(opening, random.Random(rest))

    walk()
    if walker.fault:
        raise walker.violation(*walker.fault)
    ran = tuple(law for law in LAWS if law not in walker.skipped)
    return LawReport(ran, walker.skipped, len(walker.known.seen))


class _Walker:
    def __init__(self, game: Game[Any], rng: random.Random, max_moves: int, work: int) -> None:
        self.game, self.max_moves, self.work_left = game, max_moves, work
        self.known = Knowledge(game, rng, known_moves(game, rng, max_moves))
        self.fault: tuple[Broken, Moves] | None = None
        self.skipped: dict[str, str] = {}
        try:
            with under("progress"):
                self.skipped = optional_laws.reasons_to_skip(game, game.initial_state())
        except Broken as broken:
            self.fault = broken, ()
        checks = required_laws.CHECKS + optional_laws.CHECKS
        self.checks = [(law, check) for law, check in checks if law not in self.skipped]

    def walk(self, opening: Sequence[int], rng: random.Random) -> None:
        """Play one game: these choices, then random ones, which reach further than drawn ones."""
        if self.fault or self.work_left <= 0:
            return
        moves: list[Any] = []
        try:
            with under("soundness"):
                state = self.game.initial_state()
                while self.visit(state, thorough=not moves) and len(moves) < self.max_moves:
                    legal = state.legal_moves()
                    choice = (
                        opening[len(moves)] if len(moves) < len(opening) else rng.getrandbits(32)
                    )
                    state = state.apply(move := legal[choice % len(legal)])
                    moves.append(move)
        except Broken as broken:
            self.fault = broken, tuple(moves)

    def visit(self, state: State[Any], thorough: bool) -> bool:
        """Check a state, and say whether the game goes on."""
        case = Case(self.known, state, thorough)
        with under("value"):
            is_new = state not in self.known.seen
        if is_new:
            self.check(case)
            self.known.seen[state] = self.game.format_state(state), state.legal_moves()
            self.work_left -= _WORK_OF_A_STATE + len(state.legal_moves())
        else:
            with under("purity"):
                required_laws.agrees_with_earlier_visit(case)
            self.work_left -= 1
        return bool(state.legal_moves())

    def check(self, case: Case, only: str | None = None) -> None:
        for law, check in self.checks:
            if only in (None, law):
                with under(law):
                    check(case)

    def violation(self, broken: Broken, moves: Moves) -> LawViolation:
        def fails(state: State[Any]) -> bool:
            nonlocal broken
            try:
                self.check(Case(self.known, state, thorough=True), only=broken.law)
            except Broken as again:
                if again.law == broken.law:
                    broken = again
                    return True
            return False

        moves = shrunk(self.game, moves, fails)
        violation = LawViolation(str(broken.law), broken.problem, moves, as_code(self.game, moves))
        violation.__cause__ = broken.__cause__
        return violation
