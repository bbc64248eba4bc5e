"""The checks of the abilities that show a game to a person."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, repeat
from typing import Any, TypeGuard, cast
from xml.parsers import expat

from abstract_games.core.abilities import (
    Clickable,
    ClickReading,
    Colourable,
    Described,
    Drawable,
    Explainable,
    Summarizable,
)
from abstract_games.core.clicks import starts
from abstract_games.core.errors import GameError, IllegalMoveError
from abstract_games.core.player import Player
from abstract_games.core.wording import counted
from abstract_games.testing.case import Broken, Case, contrast, error_of, raised, shown

_REDRAWN = 0.25


def events(case: Case) -> None:
    explain = cast("Explainable[Any]", case.state).explain
    for move in case.some(case.legal):
        if not [str(event) for event in explain(move)]:
            raise Broken(f"the legal move {case.name(move)} has no events")
    _refuses_as_apply_does(case, "explain", explain, case.unlisted(4))


def picture(case: Case) -> None:
    svg = cast("Drawable[Any]", case.state).svg
    _targets_in(case, case.picture, "svg()")
    # Drawing is dear, so a move is drawn when it is first met, and later only now and then.
    again = case.sample(case.legal, 1) if case.known.rng.random() < _REDRAWN else ()
    for move in (*case.new_moves, *again):
        _targets_in(case, svg(move), f"svg({case.name(move)})")
    _refuses_as_apply_does(case, "svg", svg, case.unlisted(1, or_all=False))


def colours(case: Case) -> None:
    spans = cast("Colourable", case.state).text_spans()
    for text, owner in spans:
        if not isinstance(owner, Player | None):
            raise Broken(f"{shown(text)} stands for {shown(owner)}, not a Player or None")
    if (joined := "".join(text for text, _ in spans)) != case.printed:
        raise Broken(f"the spans are not str(state): {contrast(joined, case.printed)}")


def summary(case: Case) -> None:
    lines = _texts(cast("Summarizable", case.state).summarize_moves(), "summarize_moves()")
    if bool(lines) != bool(case.legal):
        moves = counted(len(case.legal), "legal move")
        raise Broken(f"the state has {moves}, and their summary is {shown(lines)}")


def clicks(case: Case) -> None:
    state = cast("Clickable[Any]", case.state)
    if "picture" not in case.known.laws:
        raise Broken("the state is not Drawable, so there is no picture to click on")
    for cell, stack in state.pieces().items():
        if not (isinstance(cell, str) and stack and all(map(_is_piece, stack))):
            raise Broken(f"pieces() has {shown(stack)} on {shown(cell)}, not owners and kinds")

    drawn = _targets_in(case, case.picture, "svg()")
    if (targets := set(_texts(state.targets(), "targets()"))) != drawn:
        raise Broken(
            f"only targets() has {shown(sorted(targets - drawn))},"
            f" and only the picture has {shown(sorted(drawn - targets))}"
        )

    for move in case.unlisted(4):
        _orders(case, move)
    ways = [(order, move) for move in case.legal for order in _orders(case, move)]
    ways.sort(key=lambda way: way[0])
    if ways and not ways[0][0]:
        raise Broken(f"{case.name(ways[0][1])} has no clicks")
    for (shorter, move), (longer, other) in pairwise(ways):
        if longer[: len(shorter)] == shorter:
            raise Broken(
                f"clicks cannot tell {case.name(move)} from {case.name(other)}:"
                f" {contrast(shorter, longer)}"
            )
    if _reads_clicks(state) and ways and targets:
        rng, legal = case.known.rng, [order for order, _ in ways]
        begun = rng.choice(legal)
        clicked = (*begun[: rng.randrange(len(begun))], rng.choice(sorted(targets)))
        if not any(starts(order, clicked) for order in legal):
            _check_move_meant(case, clicked)


def _is_piece(piece: tuple[object, object]) -> bool:
    owner, kind = piece
    return (owner is None or isinstance(owner, Player)) and isinstance(kind, str)


def _reads_clicks(state: object) -> TypeGuard[ClickReading[Any]]:
    return hasattr(state, "click_orders") and hasattr(state, "move_meant")  # isinstance is slow


def _orders(case: Case, move: object) -> list[tuple[str, ...]]:
    usual = _texts(cast("Clickable[Any]", case.state).clicks(move), "clicks()")
    if not _reads_clicks(case.state):
        return [usual]
    orders = [_texts(order, "click_orders()") for order in case.state.click_orders(move)]
    if orders == [usual]:
        return orders
    if orders[:1] != [usual] or any(sorted(order) != sorted(usual) for order in orders):
        raise Broken(
            f"{case.name(move)} has the clicks {shown(usual)}, but its orders are {shown(orders)}"
        )
    return list(dict.fromkeys(orders))


def _check_move_meant(case: Case, clicked: tuple[str, ...]) -> None:
    try:
        move = cast("ClickReading[Any]", case.state).move_meant(clicked)
    except GameError:
        return
    if move is None:
        return
    if move in case.legal or not any(starts(order, clicked) for order in _orders(case, move)):
        raise Broken(
            f"move_meant({shown(clicked)}) gives {case.name(move)},"
            " which is not an illegal move that starts with these clicks"
        )


def description(case: Case) -> None:
    if case.first:
        game = cast("Described", case.game)
        if not isinstance(game.title, str) or not game.title.strip():
            raise Broken(f"the title is {shown(game.title)}")
        if not any(_texts(game.describe(), "describe()")):
            raise Broken("describe() gives no paragraphs")


def _refuses_as_apply_does(
    case: Case, name: str, method: Callable[[Any], object], moves: Sequence[Any]
) -> None:
    for move in moves:
        code, error = getattr(case.refusal(move), "code", None), error_of(method, move)
        if isinstance(error, IllegalMoveError):
            if error.code == code:
                continue
            how = f"refuses it as {shown(error.code)}"
        else:
            how = "takes it" if error is None else f"raises {raised(error)}"
        raise Broken(f"apply refuses {case.name(move)} as {shown(code)}, but {name} {how}")


def _texts(given: object, call: str) -> tuple[str, ...]:
    texts = tuple(given) if isinstance(given, (tuple, Iterable)) else (None,)
    if isinstance(given, str) or not all(map(isinstance, texts, repeat(str))):
        raise Broken(f"{call} gives {shown(given)}, not a sequence of strings")
    return cast("tuple[str, ...]", texts)


def _targets_in(case: Case, svg: object, call: str) -> frozenset[str]:
    if not isinstance(svg, str):
        raise Broken(f"{call} gives {shown(svg)}, not a string")
    try:
        root, targets = case.known.pictures.read(svg)
    except expat.ExpatError as error:
        raise Broken(f"{call} is not well-formed XML: {error}") from None
    if root != "svg":
        raise Broken(f"{call} gives the element {shown(root)}, not 'svg'")
    return targets
