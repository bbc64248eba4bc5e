"""Which laws apply to a game, and checking them in one state."""

from __future__ import annotations

import random
from collections.abc import Collection
from typing import Any

from abstract_games import kit
from abstract_games.compiler.switch import machine_code_obstacle
from abstract_games.core import abilities
from abstract_games.core.errors import CompileError
from abstract_games.core.kernel import Compilable
from abstract_games.core.protocols import Game, State
from abstract_games.core.reading import Readable
from abstract_games.core.wording import listed, printable
from abstract_games.kit.game import runs_as_written, with_history
from abstract_games.testing import (
    display_laws,
    game_laws,
    kit_laws,
    margin_law,
    reading_laws,
    required_laws,
)
from abstract_games.testing.case import Broken, Case, Check, Knowledge, under
from abstract_games.testing.exploring import known_moves
from abstract_games.testing.report import LAWS
from abstract_games.testing.shrinking import Moves, shrunk

# Causes come before their effects: a state that changes, say, would also seem unsound.
_REQUIRED: tuple[tuple[str, Check], ...] = (
    ("progress", required_laws.progress),
    ("purity", required_laws.unchanged_by_calls),
    ("value", required_laws.value),
    ("notation", required_laws.notation),
    ("distinct-moves", required_laws.distinct_moves),
    ("soundness", required_laws.soundness),
    ("purity", required_laws.equal_states_agree),
    ("purity", required_laws.agrees_with_earlier_visit),
    ("completeness", required_laws.completeness),
    ("round-trip", required_laws.round_trip),
    ("printing", required_laws.printing),
)

DISPLAY_LAWS = ("printing", "events", "picture", "colours", "summary", "clicks")
"""Those about what a person is shown, which cost as much as all the others together."""

_OPTIONAL: tuple[tuple[str, Check, str, type], ...] = (
    ("events", display_laws.events, "state", abilities.Explainable),
    ("picture", display_laws.picture, "state", abilities.Drawable),
    ("colours", display_laws.colours, "state", abilities.Colourable),
    ("summary", display_laws.summary, "state", abilities.Summarizable),
    ("clicks", display_laws.clicks, "state", abilities.Clickable),
    ("description", display_laws.description, "game", abilities.Described),
    ("reading", reading_laws.reading, "game", Readable),
    ("encoding", game_laws.encoding, "game", abilities.Encodable),
    ("observation", game_laws.observation, "game", abilities.Encodable),
    ("observer", game_laws.observer, "game", abilities.Observable),
    ("symmetry", game_laws.symmetry, "game", abilities.Symmetric),
    ("evaluation", game_laws.evaluation, "game", abilities.Evaluable),
    ("foresight", game_laws.foresight, "game", abilities.Foreseeable),
    ("margin", margin_law.margin, "game", abilities.Scored),
    ("kernel", game_laws.kernel, "game", Compilable),
)


class Examiner:
    def __init__(self, game: Game[Any], rng: random.Random, max_moves: int) -> None:
        self.game = game
        with under("progress"):
            self.start = game.initial_state()
            self.skipped = _reasons_to_skip(game, self.start)
        forms = self._quicker_forms(game) if isinstance(game, kit.Game) else {}
        laws = frozenset(LAWS) - self.skipped.keys()
        self.known = Knowledge(
            game, rng, laws, known_moves(game, rng, max_moves), quicker_forms=forms
        )
        every = (
            *_REQUIRED,
            *((law, check) for law, check, _, _ in _OPTIONAL),
            ("compiling", kit_laws.compiling),
        )
        self._checks = [(law, check) for law, check in every if law in laws]

    def _quicker_forms(self, game: kit.Game[Any, Any]) -> dict[str, kit.Game[Any, Any]]:
        forms = {} if runs_as_written(game) else {"lowered": game}
        reason = self.skipped.get("kernel")
        if reason is None:
            from abstract_games.batch import accelerated

            try:
                forms["compiled"] = accelerated(game)
            except CompileError as error:
                reason = printable(str(error))
        if reason and not forms:
            self.skipped["compiling"] = reason
        return forms

    def check(
        self, state: State[Any], thorough: bool = False, only: Collection[str | None] = LAWS
    ) -> Case:
        """:raises Broken: for the first law that does not hold in this state."""
        case = Case(self.known, state, thorough, first=state is self.start)
        for law, check in self._checks:
            if law in only and law not in self.skipped:
                try:
                    check(case)
                except Exception as error:
                    # A kit game need not compile, whereas a hand-written kernel is a promise.
                    is_excused = law == "kernel" and isinstance(self.game, kit.Game)
                    if not (is_excused and isinstance(error, CompileError)):
                        with under(law):  # only now, as it costs as much as some checks do
                            raise
                    self.skipped[law] = printable(str(error))
        if only is LAWS:
            self.known.sound_moves.update(case.new_moves)
        return case

    def revisit(self, state: State[Any]) -> None:
        """Check a state that equals one checked before, though it came about in another way."""
        with under("purity"):
            required_laws.agrees_with_earlier_visit(Case(self.known, state, thorough=False))

    def shortened(self, broken: Broken, start: State[Any], moves: Moves) -> tuple[Broken, Moves]:
        """The same law's fault after fewer moves, if that is soon found."""

        def fails(state: State[Any]) -> bool:
            nonlocal broken
            try:
                self.check(state, thorough=True, only=[broken.law])
            except Broken as again:
                if again.law == broken.law:
                    broken = again
                    return True
            return False

        moves = shrunk(start, moves, fails)
        return broken, moves


def _reasons_to_skip(game: Game[Any], start: State[Any]) -> dict[str, str]:
    reasons = {}
    for law, _, owner, ability in _OPTIONAL:
        if members := abilities.lacking(start if owner == "state" else game, ability):
            few = f", as it lacks {listed(members)}" if len(members) <= 3 else ""
            reasons[law] = f"the {owner} is not {ability.__name__}{few}"
    if not isinstance(game, kit.Game):
        reasons["compiling"] = "the game is not made with the kit"
    if not with_history(game):
        reasons["history"] = "the game has no kit.History"
    if "kernel" not in reasons and (obstacle := machine_code_obstacle()):
        reasons["kernel"] = f"nothing can be compiled, as {obstacle}"
    return reasons
