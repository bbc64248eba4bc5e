"""The checks of the laws that only a game made with the kit can break."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from abstract_games import kit
from abstract_games.core.protocols import State
from abstract_games.testing.case import Broken, Case, contrast, raised, shown

_Game = kit.Game[Any, Any]

_SUBJECTS = ("the outcome", "the legal moves", "the observation", "may_end_this_turn")


def compiling(case: Case) -> None:
    moves, position = case.some(case.legal, 4), cast("kit.State[Any, Any]", case.state).position
    truths = _facts(case.known.as_written, position, moves)
    for form, game in case.known.quicker_forms.items():
        if (facts := _facts(game, position, moves)) != truths:
            subjects = *_SUBJECTS, *(f"the move {shown(str(move))}" for move in moves)
            for what, truth, found in zip(subjects, truths, facts, strict=True):
                if found != truth:
                    values = contrast(truth, found)
                    raise Broken(f"the written and the {form} rules disagree on {what}: {values}")


def _facts(game: _Game, position: kit.Position, moves: Sequence[Any]) -> list[object]:
    """One for each of the subjects, and then for each move."""
    state = cast("State[Any]", game._engine.state(position))  # the parser's checks are done
    facts: list[object] = [state.outcome, state.legal_moves()]
    facts += game.observe(state), game.may_end_this_turn(state)
    for move in moves:
        try:
            facts.append((after := state.apply(move), after.outcome))
        except Exception as error:
            facts.append(raised(error))
    return facts


def history(game: _Game, games: Sequence[Sequence[State[Any]]]) -> None:
    """Broken if a position comes back after the game has dropped it from its past."""
    for states in games:
        dropped: set[kit.Position] = set()
        kept: set[kit.Position] = set()
        for state in states:
            # A state whose past is its own position shows that position as it is compared.
            position = state.position  # type: ignore[attr-defined]
            (key,) = game.past(game.state(position, [position]))
            if not game.past(state):
                dropped |= kept
            if key in dropped:
                raise Broken(
                    f"{shown(game.format_state(state))} comes back, though is_irreversible was true"
                    " of a position in between"
                )
            kept.add(key)
