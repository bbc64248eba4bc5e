"""Highrise with a mouse. A transfer is two towers, and a build is a pad for each block."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from abstract_games.core.errors import GameError
from abstract_games.games.highrise.moves import Build, Transfer

END_BUILD = "end build"


def orders(clicks: Sequence[str]) -> list[tuple[str, ...]]:
    """The blocks of a build may be put down in any order."""
    pads = [name for name in clicks if name.startswith("+")]
    return [(*order, *clicks[len(pads) :]) for order in dict.fromkeys(permutations(pads))]


def meant(clicks: Sequence[str], towers: Sequence[str]) -> Build | Transfer | None:
    """A move is never dropped for another. ``None`` leaves a lone click to the kit."""
    sites = [name[1:] for name in clicks if name.startswith("+")]
    if len(sites) + clicks.count(END_BUILD) == len(clicks):
        return Build(sites)
    if len(set(clicks)) == 1:
        return None
    if clicks[0] not in towers:
        raise GameError("a build is under way: click a + under a site, end the build, or cancel it")
    if len(clicks) != 2 or clicks[1] not in towers:
        raise GameError("a transfer is under way: click the tower to go to, or cancel it")
    return Transfer(*clicks)
