"""The check of a game that is won by a margin."""

from __future__ import annotations

from typing import Any, cast

from abstract_games.core.abilities import MOST_MARGIN, Scored
from abstract_games.testing.case import Broken, Case, shown


def margin(case: Case) -> None:
    margin_of, outcome = cast("Scored[Any]", case.game).margin_of, case.state.outcome
    found = margin_of(case.state)
    if type(found) is not int:
        raise Broken(f"the margin is {shown(found)}, which is no int")
    if outcome is None or outcome.winner is None:
        if found != 0:
            raise Broken(f"the margin is {found}, though nobody has won")
        return
    if not 1 <= found <= MOST_MARGIN:
        raise Broken(f"the margin is {found}, not from 1 to {MOST_MARGIN:,}, though {outcome}")
    for _, image in case.images:
        if (other := margin_of(image)) != found:
            raise Broken(f"the margin is {found}, but {other} for the image {case.position(image)}")
