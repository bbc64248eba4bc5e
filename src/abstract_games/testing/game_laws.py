"""The checks of the abilities that serve learners, searches and the compiler."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, cast

from abstract_games import kit
from abstract_games.core.abilities import (
    Encodable,
    Evaluable,
    Foreseeable,
    Observable,
)
from abstract_games.core.history import without_past
from abstract_games.core.kernel import Compilable, result_of
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS
from abstract_games.core.protocols import State
from abstract_games.testing.case import Broken, Case, Rearrangement, contrast, shown

_ROUNDING = 1e-6
_MOST_STATES_OF_A_TURN = 2_000


def encoding(case: Case) -> None:
    game = cast("Encodable[Any]", case.game)
    if case.first:
        if not isinstance(game.observation_version, int):
            raise Broken(f"observation_version is {shown(game.observation_version)}")
        for action in range(game.action_count):
            if (index := game.action_index(game.move_at(action))) != action:
                raise Broken(f"the move at index {action} has the index {index}")
    expected = [False] * game.action_count
    for move, action in zip(case.legal, case.actions, strict=True):
        if not 0 <= action < len(expected):
            raise Broken(f"{case.name(move)} has the index {action}, of {len(expected)} actions")
        if (there := game.move_at(action)) != move:
            raise Broken(
                f"{case.name(move)} has the index {action}, but that is {case.name(there)}"
            )
        expected[action] = True
    if (mask := list(map(bool, case.mask))) != expected:
        raise Broken(f"the mask differs from the legal moves: {contrast(mask, expected)}")
    _check_layout(game, case.observation)


def _check_layout(game: Encodable[Any], seen: Sequence[int]) -> None:
    if len(seen) != math.prod(game.observation_shape):
        raise Broken(f"an observation has {len(seen)} values, unlike {game.observation_shape}")
    if game.observation_max > 127:
        raise Broken(f"observation_max is {game.observation_max}, which is over 127")
    for value in set(seen):
        if not 0 <= value <= game.observation_max or value != int(value):
            raise Broken(
                f"an observation holds {shown(value)}, not a whole number from 0 to"
                f" observation_max, {game.observation_max}"
            )


def observation(case: Case) -> None:
    """Two states may look alike only if they are one position, with the colours exchanged."""
    state, observe = case.bare, cast("Encodable[Any]", case.game).observe
    for other in _lookalikes(case, "mover", observe, case.observation):
        if other.to_move is state.to_move:
            raise Broken(f"two states have one observation: {case.contrast(state, other)}")
        if _prospects(state) != _prospects(other):
            raise Broken(
                f"{case.position(state)} and {case.position(other)} have one observation, but"
                f" are not alike for their movers: {contrast(_prospects(state), _prospects(other))}"
            )


def observer(case: Case) -> None:
    game, state = cast("Observable[Any]", case.game), case.state
    own, movers = tuple(game.observe_as(state, state.to_move)), tuple(case.observation)
    if own != movers:
        raise Broken(f"for the mover, observe_as differs from observe: {contrast(own, movers)}")

    def observe(state: State[Any]) -> Sequence[int]:
        _check_layout(game, seen := game.observe_as(state, state.to_move.opponent))
        return seen

    for other in _lookalikes(case, "waiting", observe, observe(state)):
        if other.to_move is state.to_move:
            states = case.contrast(state, other)
            raise Broken(f"two states look the same to the player who waits: {states}")


def _lookalikes(
    case: Case, side: str, observe: Callable[[State[Any]], Sequence[int]], own: Sequence[int]
) -> list[State[Any]]:
    """Other states, met before, that have this one's observation."""
    state, seen = case.bare, tuple(own)
    earlier = case.known.observed.setdefault((side, hash(seen)), [])
    others = [each for each in earlier if each != state and tuple(observe(each)) == seen]
    if state not in earlier:
        earlier.append(state)
    return others


def _prospects(state: State[Any]) -> str:
    """What the mover faces, whichever player that is."""
    if state.outcome is None:
        return f"legal moves: {len(state.legal_moves())}"
    winner = state.outcome.winner
    return "drawn" if winner is None else "won" if winner is state.to_move else "lost"


def symmetry(case: Case) -> None:
    canonical, way = case.known.canonical(case.state)
    if (reached := way.transform_state(case.state)) != canonical:
        states = case.contrast(reached, canonical)
        raise Broken(f"canonical gives a symmetry that does not lead to its state: {states}")
    for how, image in case.images:
        try:
            _check_image(case, how, image, canonical)
        except Broken as broken:
            raise Broken(f"under {_described(case, how.symmetry)}, {broken.problem}") from None


def _described(case: Case, symmetry: object) -> str:
    if isinstance(symmetry, kit.Symmetry) and isinstance(case.game, kit.Game):
        images = {cell.name: symmetry.transform_cell(cell.name) for cell in case.game.board}
        if moved := [f"{cell} to {image}" for cell, image in images.items() if image != cell]:
            return f"the symmetry of symmetric_under that takes {' and '.join(moved[:2])}"
    return shown(symmetry)


def _check_image(case: Case, how: Rearrangement, image: State[Any], canonical: State[Any]) -> None:
    state, symmetry = case.state, how.symmetry
    if (back := how.inverse.transform_state(image)) != state:
        raise Broken(f"the inverse does not give the state back: {case.contrast(back, state)}")
    if _prospects(state) != _prospects(image):
        raise Broken(
            f"{case.position(state)} ({_prospects(state)})"
            f" becomes {case.position(image)} ({_prospects(image)})"
        )
    for move in case.some(case.legal, 4):
        turned = symmetry.transform_move(move)
        one, other = image.apply(turned), how.image_of(case.after[move])
        if one != other:
            states = case.contrast(one, other)
            raise Broken(f"{case.name(turned)} does not do what {case.name(move)} does: {states}")
        if "encoding" in case.known.laws:
            index = cast("Encodable[Any]", case.game).action_index
            if (action := symmetry.transform_action(index(move))) != index(turned):
                indices = contrast(action, index(turned))
                raise Broken(f"the index of {case.name(move)} and the move part ways: {indices}")
    if (form := case.known.canonical(image)[0]) != canonical:
        raise Broken(f"the canonical form changes: {case.contrast(canonical, form)}")


def evaluation(case: Case) -> None:
    _check_evaluation(case, "evaluate", cast("Evaluable[Any]", case.game).evaluate)


def _check_evaluation(case: Case, name: str, evaluate: Callable[[State[Any]], float]) -> None:
    score = evaluate(case.state)
    if not isinstance(cast("object", score), Real) or not 0 <= score <= 1:
        raise Broken(f"{name} gives {shown(score)}, not a number from 0 to 1")
    for _, image in case.images:
        expected = score if image.to_move is case.state.to_move else 1 - score
        if not abs((found := evaluate(image)) - expected) <= _ROUNDING:
            raise Broken(
                f"{name} gives {score} for {case.position(case.state)},"
                f" but {found} for its image {case.position(image)}"
            )


def foresight(case: Case) -> None:
    _check_foresight(
        case, "may_end_this_turn", cast("Foreseeable[Any]", case.game).may_end_this_turn
    )


def _check_foresight(case: Case, name: str, may_end: Callable[[State[Any]], bool]) -> None:
    if may_end(case.state):
        return
    waiting: list[tuple[tuple[Any, ...], State[Any]]]
    waiting = [((move,), after) for move, after in case.after.items()]
    seen: set[State[Any]] = set()
    while waiting and len(seen) < _MOST_STATES_OF_A_TURN:
        moves, state = waiting.pop()
        if state.outcome is not None:
            turn = " then ".join(map(case.name, moves))
            raise Broken(f"{name} is false, but after {turn}: {state.outcome}")
        # A later state of the turn that also foresees no end answers for that itself.
        if state.to_move is case.state.to_move and state not in seen and may_end(state):
            seen.add(state)
            waiting += [((*moves, move), state.apply(move)) for move in state.legal_moves()]


def kernel(case: Case) -> None:
    game, state = cast("Compilable[Any]", case.game), case.state
    if case.first or not isinstance(game, kit.Game):
        if (codes := len(game.kernel.codes)) != game.action_count:
            raise Broken(f"the kernel has {codes} codes for {game.action_count} actions")
        # Plain Python first: it raises where compiled code would write out of bounds.
        game.kernel.observe(game.pack(state), [0] * math.prod(game.observation_shape))
    rules = case.known.kernel.rules
    mask, observation = case.known.kernel.views(state)
    own, *steps = case.known.kernel.steps(state, case.actions)
    _check_agreement("unpacked state", own.state, case.bare)
    _check_agreement("mover and result", (own.mover, own.result), _status(state))
    _check_agreement("legal mask", mask, list(case.mask))
    _check_agreement("observation", observation, list(case.observation))
    if not case.legal:
        return
    has_history = "history" in case.known.laws
    for move, step in zip(case.legal, steps, strict=True):
        after = without_past(game, case.after[move]) if has_history else case.after[move]
        _check_move(case, move, step.state, after)
        expected = *_status(after), has_history and after is case.after[move]
        if step[1:] != expected:
            what = f"mover, result and irreversibility after {case.name(move)}"
            _check_agreement(what, step[1:], expected)
    if has_history:
        _check_pasts(case)
    if evaluate := rules.evaluate:
        _check_evaluation(case, "the kernel's evaluate", lambda each: evaluate(game.pack(each)))
    if may_end := rules.may_end_this_turn:
        name = "the kernel's may_end_this_turn"
        _check_foresight(case, name, lambda each: may_end(game.pack(each)))


def _check_pasts(case: Case) -> None:
    """All the moves that are not irreversible lead to one past, so one of them stands for all."""
    from abstract_games.batch import StateArray

    row = StateArray(case.game, [case.state])
    afters, expected = row[[0] * len(case.legal)].apply(case.actions), list(case.after.values())
    _check_agreement("past", row[0], case.state)
    ends = list(zip(afters.finished.tolist(), afters.winner.tolist(), strict=True))
    _check_agreement("repetitions", ends, [_end(each.outcome) for each in expected])
    with_past = (at for at, it in enumerate(expected) if without_past(case.game, it) is not it)
    at = next(with_past, 0)
    _check_move(case, case.legal[at], afters[at], expected[at])


def _end(outcome: Outcome | None) -> tuple[bool, int]:
    return outcome is not None, outcome.winner.value if outcome and outcome.winner else 0


def _status(state: State[Any]) -> tuple[int, int]:
    return PLAYERS.index(state.to_move), result_of(state.outcome)


def _check_move(case: Case, move: object, compiled: State[Any], interpreted: State[Any]) -> None:
    if compiled != interpreted:
        states = case.contrast(compiled, interpreted)
        raise Broken(f"the kernel and the state play {case.name(move)} apart: {states}")


def _check_agreement(what: str, compiled: object, interpreted: object) -> None:
    if compiled != interpreted:
        values = contrast(compiled, interpreted)
        raise Broken(f"the kernel and the state disagree on the {what}: {values}")
