"""The checks of the laws that go with an optional ability."""

from __future__ import annotations

import math
from typing import Any, cast

from abstract_games.core.abilities import Encodable, Explainable, Symmetric, lacking
from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.extras import has_extra
from abstract_games.core.kernel import Compilable
from abstract_games.core.protocols import Game, State
from abstract_games.core.wording import listed, quoted
from abstract_games.testing.case import Broken, Case, Check, error_of


def events(case: Case) -> None:
    explain = cast("Explainable[Any]", case.state).explain
    for move in case.some(case.state.legal_moves()):
        if not [str(event) for event in explain(move)]:
            raise Broken(f"the legal move {case.name(move)} has no events")
    for move in case.some(case.unlisted_moves()):
        refusal, error = error_of(case.state.apply, move), error_of(explain, move)
        if not isinstance(error, IllegalMoveError) or error.code != getattr(refusal, "code", None):
            how = "explains it" if error is None else f"raises {quoted(error)}"
            raise Broken(f"apply refuses {case.name(move)}, but explain {how}")


def encoding(case: Case) -> None:
    game, legal = cast("Encodable[Any]", case.game), case.state.legal_moves()
    for action in case.some(range(game.action_count)):
        if (index := game.action_index(game.move_at(action))) != action:
            raise Broken(f"the move at index {action} has the index {index}")
    expected = [False] * game.action_count
    for move in legal:
        action = game.action_index(move)
        if not 0 <= action < len(expected) or game.move_at(action) != move:
            raise Broken(f"{case.name(move)} has the index {action}, but is not the move there")
        expected[action] = True
    if list(map(bool, game.legal_mask(case.state))) != expected:
        raise Broken("the mask is not True for exactly the legal moves")
    observation = game.observe(case.state)
    if len(observation) != math.prod(game.observation_shape):
        raise Broken(
            f"an observation has {len(observation)} values, unlike {game.observation_shape}"
        )
    if not 0 <= min(observation) <= max(observation) <= game.observation_max <= 127:
        raise Broken("an observation is not within 0 and observation_max, or that is over 127")


def symmetry(case: Case) -> None:
    game, state = cast("Symmetric[Any]", case.game), case.state
    encodable = cast("Encodable[Any]", game) if hasattr(game, "action_index") else None
    for _ in range(16 if case.thorough else 1):
        turn = game.random_symmetry(case.known.rng)
        image, how = turn.transform_state(state), f"under {quoted(turn)}"
        if turn.inverse().transform_state(image) != state:
            raise Broken(f"{how}, the inverse does not give the state back")
        if len(image.legal_moves()) != len(state.legal_moves()):
            raise Broken(f"{how}, the number of legal moves changes")
        for move in case.some(state.legal_moves()):
            turned = turn.transform_move(move)
            if image.apply(turned) != turn.transform_state(state.apply(move)):
                raise Broken(
                    f"{how}, {case.name(move)} and {case.name(turned)} do different things"
                )
            index = encodable and encodable.action_index
            if index and turn.transform_action(index(move)) != index(turned):
                raise Broken(f"{how}, {case.name(move)} and its action index part ways")
        canonical, way = game.canonical(state)
        if way.transform_state(state) != canonical or game.canonical(image)[0] != canonical:
            raise Broken(f"{how}, the canonical form changes, or its symmetry does not lead to it")


def kernel(case: Case) -> None:
    from abstract_games.batch import StateArray

    game, state = cast("Compilable[Any]", case.game), case.state
    if len(game.kernel.codes) != game.action_count:
        raise Broken("the kernel does not have one code for each action")
    # Plain Python first: it raises where compiled code would write out of bounds.
    game.kernel.observe(game.pack(state), [0] * math.prod(game.observation_shape))
    row, winner = StateArray(game, [state]), state.outcome and state.outcome.winner
    for what, compiled, interpreted in (
        ("unpacked state", row[0], state),
        ("mover", row.to_move[0], state.to_move.value),
        ("end of the game", row.finished[0], state.outcome is not None),
        ("winner", row.winner[0], winner.value if winner else 0),
        ("legal mask", row.legal_mask()[0].tolist(), list(game.legal_mask(state))),
        ("observation", row.observe().ravel().tolist(), list(game.observe(state))),
    ):
        if compiled != interpreted:
            raise Broken(f"the kernel and the state disagree on the {what}")
    moves = state.legal_moves()
    afters = row[[0] * len(moves)].apply([game.action_index(move) for move in moves])
    for move, after in zip(moves, afters, strict=True):
        if after != state.apply(move):
            raise Broken(f"the kernel plays {case.name(move)} to {quoted(after)}, unlike the state")


CHECKS: tuple[tuple[str, Check], ...] = (
    ("events", events),
    ("encoding", encoding),
    ("symmetry", symmetry),
    ("kernel", kernel),
)


def reasons_to_skip(game: Game[Any], start: State[Any]) -> dict[str, str]:
    reasons = {}
    for law, what, thing, ability in (
        ("events", "state", start, Explainable),
        ("encoding", "game", game, Encodable),
        ("symmetry", "game", game, Symmetric),
        ("kernel", "game", game, Compilable),
    ):
        if members := lacking(thing, ability):
            few = f", as it lacks {listed(members)}" if len(members) <= 3 else ""
            reasons[law] = f"the {what} is not {ability.__name__}{few}"
    if "kernel" not in reasons and not has_extra("fast"):
        reasons["kernel"] = "compiling needs the extra 'fast'"
    return reasons
