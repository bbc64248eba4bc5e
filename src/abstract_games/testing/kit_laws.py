"""The checks of the laws that only a game made with the kit can break."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from abstract_games import kit
from abstract_games.core.protocols import State
from abstract_games.testing.case import Broken, Case, contrast, raised, shown

_Game = kit.Game[Any, Any]


def compiling(case: Case) -> None:
    moves = case.some(case.legal, 4)
    truth = _facts(case.known.as_written, case.text, moves)
    for form, game in case.known.quicker_forms.items():
        for what, found in _facts(game, case.text, moves).items():
            if found != truth[what]:
                values = contrast(truth[what], found)
                raise Broken(f"the written and the {form} rules disagree on {what}: {values}")


def _facts(game: _Game, text: str, moves: Sequence[Any]) -> dict[str, object]:
    state = game.parse_state(text)

    def after(move: Any) -> object:
        reached = state.apply(move)
        return reached.position, reached.outcome, game.past(reached)

    return {
        "the outcome": state.outcome,
        "the legal moves": state.legal_moves(),
        "the observation": game.observe(state),
        "may_end_this_turn": game.may_end_this_turn(state),
        **{f"the move {shown(str(move))}": _tried(partial(after, move)) for move in moves},
    }


def _tried(call: Callable[[], object]) -> object:
    try:
        return call()
    except Exception as error:
        return raised(error)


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
