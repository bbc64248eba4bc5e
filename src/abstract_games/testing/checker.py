"""Walking through a game, and checking the laws in each state on the way."""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import islice
from typing import Any

from abstract_games.core.abilities import require_ability
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.play import reachable
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import derived_seed
from abstract_games.core.waiting import announced
from abstract_games.core.wording import printable
from abstract_games.testing import kit_laws, sides
from abstract_games.testing.case import Broken, under
from abstract_games.testing.examiner import DISPLAY_LAWS, Examiner
from abstract_games.testing.progress import shown_on_a_terminal
from abstract_games.testing.report import LAWS, LawReport, LawViolation
from abstract_games.testing.set_ups import check_set_ups
from abstract_games.testing.shrinking import Moves, as_code, ways_from

__tracebackhide__ = True  # pytest then shows the violation, and not the walk

# For an effort of 1. Work is counted, not timed, so that a busy machine checks the same states.
_GAMES = 300
_WORK = 80_000
_WORK_OF_A_STATE = 40  # and one more for each of its moves
_TEXTS = 2_000
_WORK_OF_A_TEXT = 10
_SIBLINGS = 2_000
_STATES_DISPLAYED = 10_000
_STATES_TO_TELL_SIDES = 1_500

_OF_WHOLE_GAMES: dict[str, Callable[[Any, Any], None]] = {
    "observation": sides.follows_the_mover,
    "observer": sides.follows_the_observer,
    "history": kit_laws.history,
}


def check_game(
    game: Game[M],
    *,
    seed: int = 0,
    effort: int = 1,
    max_moves: int = 200,
    exhaustive: bool = False,
    max_states: int = 1_000_000,
    progress: Callable[[int, int], object] | None = None,
) -> LawReport:
    """Check the laws, in play from the start and from set-up positions that the game accepts.

    :param seed: the same seed checks the same states, and another tries other games.
    :param effort: 1 checks one or two thousand states; 10 about ten times as many.
    :param max_moves: where to leave a random game that goes on and on.
    :param exhaustive: after the random games, check every state that play can reach. The laws
        about text, events and pictures take 10,000 of them at most, times the effort.
    :param max_states: the most states that an exhaustive check takes on.
    :param progress: called often with the work done, and the work in all. An exhaustive check then
        starts again, counting states. By default a slow check shows a percentage on a terminal.
    :raises LawViolation: for the first fault, with a short way to it. An error that the game itself
        raises is a fault of the law being checked, and is the ``__cause__``.
    :raises MissingAbilityError: if the game lacks a member of :class:`~abstract_games.Game`.
    :raises GameError: if an exhaustive check finds more than ``max_states`` states.
    :raises TypeError: if a number is no whole number.
    :raises ValueError: if one is out of range.
    """
    require_ability(game, Game, "check_game")
    seed, effort = whole_number("seed", seed, least=None), whole_number("effort", effort, least=1)
    max_moves = whole_number("max_moves", max_moves)
    max_states = whole_number("max_states", max_states, least=1)
    with (
        announced(f"checking the laws of {printable(game.name)}..."),
        shown_on_a_terminal(f"Checking {game.name}") as default,
    ):
        try:
            examiner = Examiner(game, random.Random(derived_seed(seed, "samples")), max_moves)
        except Broken as broken:
            raise _violation(game, broken, ()) from broken.__cause__
        # What the checks draw must not change the walk, or installing Numba would.
        rng = random.Random(derived_seed(seed, "walk"))
        walker = _Walker(examiner, rng, max_moves, progress or default)
        try:
            states = walker.sample(effort)
        except LawViolation as violation:
            if exhaustive and violation.law == "validation":
                # The parser is not to blame for a fault that play from the start reaches too.
                walker.exhaust(max_states, effort * _STATES_DISPLAYED)
            raise
        if exhaustive:
            states = walker.exhaust(max_states, effort * _STATES_DISPLAYED)
    ran = tuple(law for law in LAWS if law not in examiner.skipped)
    is_large = exhaustive and states > effort * _STATES_DISPLAYED
    sampled = tuple(law for law in DISPLAY_LAWS if law in ran and is_large)
    return LawReport(ran, examiner.skipped, states, exhaustive=exhaustive, sampled=sampled)


class _Walker:
    def __init__(
        self,
        examiner: Examiner,
        rng: random.Random,
        max_moves: int,
        progress: Callable[[int, int], object],
    ) -> None:
        self.examiner, self.game, self.rng = examiner, examiner.game, rng
        self.max_moves, self.progress = max_moves, progress
        self.work = 0
        self.checked: list[tuple[State[Any], list[Any], int]] = []
        """Each state, with the moves of its game and how many of them lead to it."""

    def sample(self, effort: int) -> int:
        """Check random games, and then set-ups. Returns how many states the games reached."""
        for_games, texts = effort * _WORK, effort * _TEXTS
        in_all = for_games + texts * _WORK_OF_A_TEXT

        def visit(state: State[Any], moves: list[Any]) -> None:
            self.visit(state, moves)
            self.progress(min(self.work, for_games), in_all)

        for _ in range(effort * _GAMES):
            if self.work < for_games:
                self.play(visit)
        if "observation" not in self.examiner.skipped:
            self.compare_siblings(effort * _SIBLINGS)
            self.check_whole_games()  # every game that has one of those laws is Encodable
        for tried, _ in enumerate(check_set_ups(self.examiner, self.rng, texts), 1):
            self.progress(for_games + tried * _WORK_OF_A_TEXT, in_all)
        return len(self.checked)

    def play(self, visit: Callable[[State[Any], list[Any]], object]) -> list[State[Any]]:
        """One game. Some open with only the first or last moves, which chance would never do."""
        habit, opening = self.rng.choice((0, -1)), self.rng.choice((0, 0, self.rng.randrange(20)))
        states = [self.examiner.start]
        moves: list[Any] = []
        while True:
            try:
                visit(states[-1], moves)
                with under("soundness"):
                    if len(moves) >= self.max_moves or not (legal := states[-1].legal_moves()):
                        return states
                    move = legal[habit] if len(moves) < opening else self.rng.choice(legal)
                    states.append(states[-1].apply(move))
            except Broken as broken:
                broken, way = self.examiner.shortened(broken, states[0], tuple(moves))
                raise _violation(self.game, broken, way) from broken.__cause__
            moves.append(move)

    def visit(self, state: State[Any], moves: list[Any]) -> None:
        with under("value"):
            is_new = state not in self.examiner.known.visits
        if is_new:
            case = self.examiner.check(state, thorough=not moves)
            self.checked.append((state, moves, len(moves)))
            self.work += _WORK_OF_A_STATE + len(case.legal)
        else:
            self.examiner.revisit(state)
            self.work += 1

    def compare_siblings(self, count: int) -> None:
        """States that differ in one move are the likeliest to look alike to a blind observer."""
        for state, moves, length in self.rng.sample(self.checked, len(self.checked)):
            for move in state.legal_moves():
                try:
                    self.examiner.check(state.apply(move), only=["observation"])
                except Broken as broken:
                    way = (*moves[:length], move)
                    raise _violation(self.game, broken, way) from broken.__cause__
            if (count := count - len(state.legal_moves())) <= 0:
                return

    def check_whole_games(self) -> None:
        games: list[list[State[Any]]] = []
        while sum(map(len, games)) < _STATES_TO_TELL_SIDES:
            games.append(self.play(lambda state, moves: None))
        try:
            for law, check in _OF_WHOLE_GAMES.items():
                if law not in self.examiner.skipped:
                    with under(law):
                        check(self.game, games)
        except Broken as broken:
            raise _violation(self.game, broken, ()) from broken.__cause__

    def exhaust(self, max_states: int, most_displayed: int) -> int:
        """Check every reachable state, nearest first. Returns how many there are."""
        states: list[State[Any]] = []
        stopped_by = None
        try:
            states.extend(islice(reachable(self.examiner.start), max_states + 1))
        except Exception as error:  # the checks meet it too, and can name the law and the state
            stopped_by = error
        if len(states) > max_states:
            raise GameError(
                f"{self.game.name} ({self.game.rules}) has more than {max_states:,} states, the"
                " limit of an exhaustive check: take a smaller board, or raise the limit"
            )
        displayed = set(self.rng.sample(range(len(states)), min(len(states), most_displayed)))
        self.examiner.known.forget_identity([states[number] for number in displayed])
        laws_of_play = LAWS.keys() - DISPLAY_LAWS
        for number, state in enumerate(states):
            laws = LAWS if number in displayed else laws_of_play
            last: Moves = ()
            try:
                for move, after in self.examiner.check(
                    state, thorough=True, only=laws
                ).after.items():
                    last = (move,)
                    self.examiner.revisit(after)
            except Broken as broken:
                way = next(way for way, end in ways_from(self.examiner.start) if end == state)
                raise _violation(self.game, broken, way + last) from broken.__cause__
            self.progress(number + 1, len(states))
        if stopped_by:
            raise stopped_by
        return len(states)


def _violation(game: Game[Any], broken: Broken, moves: Moves) -> LawViolation:
    return LawViolation(str(broken.law), broken.problem, moves, as_code(game, moves))
