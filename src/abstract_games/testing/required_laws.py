"""The checks of the laws that hold for every game."""

from __future__ import annotations

import copy
import dataclasses
import enum
import pickle
from collections import Counter
from contextlib import suppress

import attrs

from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.core.wording import counted, quoted
from abstract_games.records.syntax import MOVE_TEXT
from abstract_games.testing.case import Broken, Case, Check, error_of, under


def progress(case: Case) -> None:
    state = case.state
    moves, outcome = state.legal_moves(), state.outcome
    if not isinstance(moves, tuple):
        raise Broken(f"legal_moves() gives a {type(moves).__name__}, not a tuple")
    if not isinstance(outcome, Outcome | None):
        raise Broken(f"outcome is {quoted(outcome)}, not an Outcome or None")
    if not isinstance(state.to_move, Player):
        raise Broken(f"to_move is {quoted(state.to_move)}, not a Player")
    if bool(moves) != (outcome is None):
        raise Broken(
            f"the state has {counted(len(moves), 'legal move')}, and its outcome is {outcome}"
        )


def unchanged_by_calls(case: Case) -> None:
    def appearance() -> tuple[object, ...]:
        with under("round-trip"):
            text = case.game.format_state(case.state)
        return text, case.state.to_move, case.state.outcome, len(case.state.legal_moves())

    before = appearance()
    for move in case.state.legal_moves():
        error_of(case.state.apply, move)  # an error here is for soundness to report
    if (after := appearance()) != before:
        raise Broken(f"using the state changed it from {quoted(before)} to {quoted(after)}")


def value(case: Case) -> None:
    _check_value(case.state, "the state")
    for move in case.some(case.state.legal_moves()):
        _check_value(move, f"the move {case.name(move)}")


def _check_value(thing: object, what: str) -> None:
    unpickled = pickle.loads(pickle.dumps(thing))
    twins = {"copy": copy.copy(thing), "deep copy": copy.deepcopy(thing), "pickled copy": unpickled}
    for how, twin in twins.items():
        if twin != thing:
            raise Broken(f"{what} is not equal to its {how}")
        if hash(twin) != hash(thing):
            raise Broken(f"{what} and its {how} are equal, but their hashes differ")
    for name in _fields(unpickled):
        with suppress(AttributeError, TypeError, ValueError):
            setattr(unpickled, name, getattr(unpickled, name))
            break
    else:
        return
    raise Broken(f"{what} lets its field {name} be assigned")


def _fields(thing: object) -> list[str]:
    if isinstance(thing, enum.Enum):
        return []
    if attrs.has(kind := type(thing)):
        return list(attrs.fields_dict(kind))
    if dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing)]
    return [name for name in dir(thing) if name[0] != "_" and not callable(getattr(thing, name, 0))]


def equal_states_agree(case: Case) -> None:
    state, twin = case.state, copy.deepcopy(case.state)
    moves = state.legal_moves()
    if moves != state.legal_moves() or moves != twin.legal_moves():
        raise Broken("asked again, an equal state lists other moves, or in another order")
    for move in case.some(moves):
        if state.apply(move) != twin.apply(move):
            raise Broken(f"applying {case.name(move)} to equal states gives different ones")


def agrees_with_earlier_visit(case: Case) -> None:
    if earlier := case.known.seen.get(case.state):
        text, moves = earlier
        if moves != case.state.legal_moves():
            raise Broken(f"the state equals {quoted(text)}, reached before, but lists other moves")
        if text != case.game.format_state(case.state):
            raise Broken(f"the state compares equal to a different one, {quoted(text)}", "value")


def notation(case: Case) -> None:
    for move in case.state.legal_moves():
        text = case.game.format_move(move)
        if not isinstance(text, str) or not MOVE_TEXT.fullmatch(text):
            raise Broken(f"{quoted(move)} is written {quoted(text)}")


def distinct_moves(case: Case) -> None:
    moves = case.state.legal_moves()
    for things, fault in (
        (moves, "is listed"),
        (map(case.game.format_move, moves), "is the text of a move"),
    ):
        for thing, count in Counter(things).most_common(1):
            if count > 1:
                raise Broken(f"{quoted(thing)} {fault} {count} times")


def soundness(case: Case) -> None:
    for move in case.state.legal_moves():
        try:
            after = case.state.apply(move)
        except Exception as error:
            raise Broken(
                f"{case.name(move)} is listed, but applying it raised {quoted(error)}"
            ) from error
        if not hasattr(after, "legal_moves"):
            raise Broken(f"applying {case.name(move)} gives {quoted(after)}, not a state")


def completeness(case: Case) -> None:
    for move in case.some(case.unlisted_moves()):
        error = error_of(case.state.apply, move)
        if error is None:
            raise Broken(f"{case.name(move)} is not listed, but apply takes it")
        if not isinstance(error, IllegalMoveError):
            raise Broken(f"{case.name(move)} is refused with {quoted(error)}") from error
    if error_of(case.state.apply, object()) is None:
        raise Broken("apply takes object(), which is no move at all")


def round_trip(case: Case) -> None:
    game, state = case.game, case.state
    for move in state.legal_moves():
        if (read := game.parse_move(game.format_move(move))) != move:
            raise Broken(f"{quoted(move)} is written {case.name(move)}, and read as {quoted(read)}")
    text = game.format_state(state)
    twin = game.parse_state(text)
    if twin != state:
        raise Broken(f"the state is written {quoted(text)}, and read as a different one")
    if hash(twin) != hash(state):
        raise Broken("the state, written and read, is equal but has another hash", "value")
    if twin.legal_moves() != state.legal_moves():
        raise Broken("the state, written and read, is equal but lists other moves", "purity")


# Causes come before their effects: a state that changes, say, would also seem unsound.
CHECKS: tuple[tuple[str, Check], ...] = (
    ("progress", progress),
    ("purity", unchanged_by_calls),
    ("value", value),
    ("notation", notation),
    ("distinct-moves", distinct_moves),
    ("soundness", soundness),
    ("purity", equal_states_agree),
    ("purity", agrees_with_earlier_visit),
    ("completeness", completeness),
    ("round-trip", round_trip),
)
