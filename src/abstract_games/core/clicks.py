"""What a person's clicks mean. The game says so; nothing here knows a rule."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from abstract_games.core.abilities import Clickable, ClickReading, Encodable
from abstract_games.core.errors import GameError, IllegalMoveError
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed

Clicks: TypeAlias = tuple[str, ...]

_MOST_CHOICES_NAMED = 6


class Refusal(NamedTuple):
    code: str
    message: str


class Reading(NamedTuple):
    """What is still chosen after a click, and why the click was refused, if it was."""

    chosen: Clicks
    refusal: Refusal | None = None


def orders_of(game: Game[M], state: State[M], move: M) -> list[Clicks]:
    """In a game that cannot be clicked, each move is a button."""
    if isinstance(state, ClickReading):
        return [tuple(map(str, order)) for order in state.click_orders(move)]
    if isinstance(state, Clickable):
        return [tuple(map(str, state.clicks(move)))]
    return [(game.format_move(move),)]


def starts(order: Sequence[str], clicks: Sequence[str]) -> bool:
    return tuple(order[: len(clicks)]) == tuple(clicks)


def read_clicks(game: Game[M], state: State[M], clicks: Clicks) -> Reading:
    """Judge the last of these clicks. A change of mind may start a move, but never makes one."""
    if state.outcome:
        return Reading((), Refusal("game-over", f"the game is over: {state.outcome}"))
    legal = [order for move in state.legal_moves() for order in orders_of(game, state, move)]
    if not clicks or any(starts(order, clicks) for order in legal):
        return Reading(clicks)
    earlier, last = clicks[:-1], clicks[-1]
    if refusal := _refusal_of_move_meant(game, state, clicks):
        return Reading(earlier, refusal)
    if earlier[-1:] == (last,):
        return Reading(earlier[:-1])
    if any(order[0] == last and order[1:] for order in legal):
        return Reading((last,))
    return Reading(earlier, Refusal("no-such-move", _what_can_follow(legal, earlier, last)))


def _refusal_of_move_meant(game: Game[M], state: State[M], clicks: Clicks) -> Refusal | None:
    try:
        meant = _moves_meant(game, state, clicks)
    except GameError as error:
        return Refusal("no-such-move", str(error))
    refusals = {_refusal(game, state, move, clicks) for move in meant}
    return refusals.pop() if len(refusals) == 1 else None


def _moves_meant(game: Game[M], state: State[M], clicks: Clicks) -> list[M]:
    if isinstance(state, ClickReading):
        return [] if (move := state.move_meant(clicks)) is None else [move]
    every = map(game.move_at, range(game.action_count)) if isinstance(game, Encodable) else ()
    return [move for move in every if starts(orders_of(game, state, move)[0], clicks)]


def _refusal(game: Game[M], state: State[M], move: M, clicks: Clicks) -> Refusal | None:
    try:
        state.apply(move)
    except IllegalMoveError as error:
        # Half a move was clicked, so a message that names its other half is only an example.
        unclicked = set(orders_of(game, state, move)[0]) - set(clicks)
        targets = state.targets() if isinstance(state, Clickable) else ()
        if unclicked.intersection(targets, re.findall(r"\w+", error.message)):
            return Refusal(error.code, f"that leads to no move: for example, {error.message}")
        return Refusal(error.code, error.message)
    return None


def _what_can_follow(legal: list[Clicks], earlier: Clicks, last: str) -> str:
    following = (order[len(earlier) :] for order in legal if starts(order, earlier))
    choices = dict.fromkeys(rest[0] for rest in following if rest)
    if not (earlier and choices):
        return "no move starts there"
    advice = listed(choices, "or") if len(choices) <= _MOST_CHOICES_NAMED else "a marked place"
    return f"{last} does not go with {listed(earlier)}: choose {advice}"
