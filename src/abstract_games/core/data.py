"""States and events as plain data, ready for ``json.dumps``."""

from __future__ import annotations

from collections.abc import Mapping, Set
from enum import Enum
from typing import TypedDict, cast, overload

import attrs

from abstract_games.core.abilities import Clickable
from abstract_games.core.clicks import orders_of
from abstract_games.core.errors import GameError
from abstract_games.core.narration import text_board
from abstract_games.core.play import start_of
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted

VERSION = 1


class OutcomeData(TypedDict):
    """How a game ended."""

    winner: int | None
    """1 or 2, or ``None`` for a draw."""
    reason: str
    """A short, stable name for the rule that ended the game."""


class PieceData(TypedDict):
    """One piece on a cell."""

    owner: int | None
    """1 or 2, or ``None`` for a piece that is nobody's."""
    kind: str
    """The game's word for it."""


class MoveData(TypedDict):
    """One legal move."""

    move: str
    """Its text, as :meth:`Game.parse_move` reads it."""
    clicks: list[str]
    """The targets and buttons that make it, in order. No move's clicks start another's."""
    orders: list[list[str]]
    """Every order in which they may be clicked, starting with that of ``clicks``."""


class StateData(TypedDict):
    """A state, with all that a client needs to let a person move in it."""

    version: int
    """1. Keys may be added within a version, but none is removed or changes its meaning."""
    game: str
    """The game's name."""
    rules: str
    """Its rule set, with its parameters."""
    position: str
    """The state's notation, as :meth:`Game.parse_state` reads it."""
    to_move: int
    """1 or 2."""
    outcome: OutcomeData | None
    """How the game ended, or ``None`` while it goes on."""
    text: str
    """The text board."""
    pieces: dict[str, list[PieceData]]
    """The pieces on each occupied cell, bottom first."""
    moves: list[MoveData]
    """The legal moves, in their usual order."""
    buttons: list[str]
    """The names in the moves' clicks that are no ``data-target`` of the picture."""


class EventData(TypedDict):
    """Something that a move did. Each field of the event is a further key."""

    version: int
    """As in :class:`StateData`."""
    type: str
    """The name of the event's class, such as ``Booped``."""
    text: str
    """The event as a sentence."""


@overload
def to_data(game: Game[M], value: State[M], /) -> StateData: ...  # type: ignore[overload-overlap]
@overload
def to_data(game: Game[M], value: object, /) -> EventData: ...
def to_data(game: Game[M], value: object, /) -> StateData | EventData:
    """A state, or an event from ``explain``, as dicts, lists, strings, numbers and ``None``.

    A state that is not :class:`Clickable` has no ``pieces``, and each of its moves is a button.
    In an event, a player becomes 1 or 2, and a move or a cell its text. A field that is itself
    named ``version``, ``type`` or ``text`` gets an underscore after its name.

    >>> game = ag.load("boop")
    >>> state, move = game.initial_state(), game.parse_move("Kc3")
    >>> to_data(game, state.apply(move))["position"]
    '6/6/6/2K3/6/6 7,0 8,0 2 place'
    >>> event = to_data(game, state.explain(move)[0])
    >>> event["type"], event["piece"], event["square"]
    ('Placed', {'owner': 1, 'kind': 'kitten'}, 'c3')

    :raises InvalidStateError: for a state of another game or rule set.
    :raises TypeError: for ``None``, a number or a collection, which no event is.
    """
    if isinstance(value, State):
        return _state_data(game, start_of(game, value))
    if value is None or type(value) in (bool, int, float, list, tuple, dict, set):
        raise TypeError(f"to_data takes a state or an event, not {quoted(value)}")
    event = {"version": VERSION, "type": type(value).__name__, "text": str(value)}
    for name, field in _fields(value).items():
        event[f"{name}_" if name in EventData.__annotations__ else name] = _plain(game, field)
    return cast("EventData", event)


def _state_data(game: Game[M], state: State[M]) -> StateData:
    moves = [move_data(game, state, move) for move in state.legal_moves()]
    targets = set(state.targets()) if isinstance(state, Clickable) else set()
    clicked = dict.fromkeys(name for each in moves for name in each["clicks"])
    end = state.outcome
    return {
        "version": VERSION,
        "game": game.name,
        "rules": game.rules,
        "position": game.format_state(state),
        "to_move": state.to_move.value,
        "outcome": None if end is None else {"winner": _number(end.winner), "reason": end.reason},
        "text": text_board(game, state),
        "pieces": pieces_of(state),
        "moves": moves,
        "buttons": [name for name in clicked if name not in targets],
    }


def move_data(game: Game[M], state: State[M], move: M) -> MoveData:
    orders = [list(order) for order in orders_of(game, state, move)]
    return {"move": game.format_move(move), "clicks": list(orders[0]), "orders": orders}


def pieces_of(state: State[M]) -> dict[str, list[PieceData]]:
    if not isinstance(state, Clickable):
        return {}
    return {
        str(cell): [{"owner": _number(owner), "kind": str(kind)} for owner, kind in stack]
        for cell, stack in state.pieces().items()
    }


def _number(player: Player | None) -> int | None:
    return None if player is None else player.value


def _fields(value: object) -> dict[str, object]:
    """The public fields of an attrs class, a dataclass or a named tuple."""
    kind = type(value)
    if attrs.has(kind):
        names = list(attrs.fields_dict(kind))
    else:
        names = list(getattr(kind, "__dataclass_fields__", getattr(kind, "_fields", ())))
    return {name: getattr(value, name) for name in names if not name.startswith("_")}


def _plain(game: Game[M], value: object) -> object:
    if isinstance(value, Enum):
        return _plain(game, value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(_plain(game, key)): _plain(game, each) for key, each in value.items()}
    if (fields := _fields(value)) and not _is_move(game, value):
        return {name: _plain(game, each) for name, each in fields.items()}
    if not fields and isinstance(value, list | tuple | Set):
        items = [_plain(game, each) for each in value]
        return sorted(items, key=str) if isinstance(value, Set) else items
    return str(value)


def _is_move(game: Game[M], value: object) -> bool:
    try:
        return game.parse_move(str(value)) == value
    except GameError:
        return False
