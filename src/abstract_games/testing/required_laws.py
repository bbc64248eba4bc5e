"""The checks of the laws that hold for every game."""

from __future__ import annotations

import copy
import dataclasses
import enum
import pickle
from collections import Counter
from contextlib import suppress

import attrs

from abstract_games.core.errors import IllegalMoveError, InvalidStateError
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.core.protocols import State
from abstract_games.core.wording import counted
from abstract_games.records.syntax import MOVE_TEXT
from abstract_games.testing.case import (
    MOST_UNLISTED,
    Broken,
    Case,
    contrast,
    error_of,
    raised,
    shown,
)


def progress(case: Case) -> None:
    state = case.state
    moves, outcome = case.legal, state.outcome
    if not isinstance(moves, tuple):
        raise Broken(f"legal_moves() gives a {type(moves).__name__}, not a tuple")
    if not isinstance(outcome, Outcome | None):
        raise Broken(f"outcome is {shown(outcome)}, not an Outcome or None")
    if not isinstance(state.to_move, Player):
        raise Broken(f"to_move is {shown(state.to_move)}, not a Player")
    if bool(moves) != (outcome is None):
        problem = f"the state has {counted(len(moves), 'legal move')}, and its outcome is {outcome}"
        advice = "" if moves else ": end the game here, or give the mover a move such as a pass"
        raise Broken(problem + advice)


def unchanged_by_calls(case: Case) -> None:
    state = case.state
    before = case.text, state.to_move, state.outcome, len(case.legal)
    with suppress(Exception):  # an error here is for soundness to report
        case.after = {move: case.state.apply(move) for move in case.legal}
    after = case.game.format_state(state), state.to_move, state.outcome, len(state.legal_moves())
    if after != before:
        raise Broken(f"using the state changed it from {shown(before)} to {shown(after)}")


def value(case: Case) -> None:
    _check_value(case.state, case.twin, "the state")
    for move in case.new_moves:
        _check_value(move, copy.copy(move), f"the move {case.name(move)}")


def _check_value(thing: object, copied: object, what: str) -> None:
    unpickled = pickle.loads(pickle.dumps(thing))
    twins = {"copy": copied, "deep copy": copy.deepcopy(thing), "pickled copy": unpickled}
    for how, twin in twins.items():
        if twin != thing:
            raise Broken(f"{what} is not equal to its {how}: {contrast(thing, twin)}")
        if hash(twin) != hash(thing):
            hashes = contrast(hash(thing), hash(twin))
            raise Broken(f"{what} and its {how} are equal, but their hashes differ: {hashes}")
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
    twin = case.twin
    for again in case.state.legal_moves(), twin.legal_moves():
        if again != case.legal:
            moves = contrast(case.legal, again)
            raise Broken(f"asked again, an equal state lists other moves: {moves}")
    for move in case.some(case.legal):
        if (after := twin.apply(move)) != case.after[move]:
            states = case.contrast(case.after[move], after)
            raise Broken(f"{case.name(move)} takes equal states to different ones: {states}")


def agrees_with_earlier_visit(case: Case) -> None:
    text = case.text
    earlier_text, moves = case.known.visits.setdefault(case.state, (text, case.legal))
    if moves != case.legal:
        raise Broken(
            f"the state equals {shown(earlier_text)}, reached before, but lists other moves:"
            f" {contrast(case.legal, moves)}"
        )
    if text != earlier_text:
        raise Broken(f"different states compare equal: {contrast(text, earlier_text)}", "value")


def notation(case: Case) -> None:
    for move in case.new_moves:
        text = case.game.format_move(move)
        if not isinstance(text, str) or not MOVE_TEXT.fullmatch(text):
            raise Broken(f"{shown(move)} is written {shown(text)}")


def distinct_moves(case: Case) -> None:
    moves = case.legal
    texts = list(map(case.game.format_move, moves))
    for things, fault in ((moves, "is listed"), (texts, "is the text of a move")):
        if len(set(things)) < len(things):
            ((thing, count),) = Counter(things).most_common(1)
            raise Broken(f"{shown(thing)} {fault} {count} times")


def soundness(case: Case) -> None:
    try:
        afters = case.after
    except Exception as error:
        move = next(move for move in case.legal if error_of(case.state.apply, move))
        raise Broken(
            f"{case.name(move)} is listed, but applying it raised {raised(error)}"
        ) from error
    for move, after in afters.items():
        if type(after) is not type(case.state) and not isinstance(after, State):
            raise Broken(f"applying {case.name(move)} gives {shown(after)}, not a state")


def completeness(case: Case) -> None:
    for move in case.unlisted(MOST_UNLISTED):
        error = case.refusal(move)
        if error is None:
            raise Broken(f"{case.name(move)} is not listed, but apply takes it")
        if not isinstance(error, IllegalMoveError):
            raise Broken(f"{case.name(move)} is refused with {raised(error)}") from error
    if error_of(case.state.apply, object()) is None:
        raise Broken("apply takes object(), which is no move at all")


def round_trip(case: Case) -> None:
    game, state = case.game, case.state
    for move in case.new_moves:
        if (read := game.parse_move(game.format_move(move))) != move:
            raise Broken(f"{shown(move)} is written {case.name(move)}, and read as {shown(read)}")
    text = case.text
    try:
        twin = game.parse_state(text)
    except InvalidStateError as error:
        raise Broken(
            f"play reaches {shown(text)}, which parse_state refuses as impossible, so a move does"
            f" too much or the refusal is too strict: {raised(error)}"
        ) from error
    except Exception as error:
        raise Broken(f"the state is written {shown(text)}, which raises {raised(error)}") from error
    if case.bare is not state:
        case, state = Case(case.known, case.bare, case.thorough), case.bare
    if twin != state:
        raise Broken(
            f"the state is written {shown(text)}, and read as a different one:"
            f" {case.contrast(state, twin)}"
        )
    if hash(twin) != hash(state):
        hashes = contrast(hash(state), hash(twin))
        raise Broken(f"written and read, the state is equal but hashes anew: {hashes}", "value")
    if twin.legal_moves() != case.legal:
        moves = contrast(case.legal, twin.legal_moves())
        raise Broken(f"written and read, the state lists other moves: {moves}", "purity")


def printing(case: Case) -> None:
    _ = case.printed, repr(case.state)
    for move in case.new_moves:
        str(move), repr(move)
