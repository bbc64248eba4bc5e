"""Who plays each side, as the tags of a record say it.

A seat is ``human``, ``computer``, the name of an agent, or else a person's name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from abstract_games import agents
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.wording import quoted
from abstract_games.matches import naming

HUMAN, COMPUTER = "human", "computer"
TAGS = {Player.FIRST: "First", Player.SECOND: "Second"}

# A record never chooses code to import, a program to start or a file to open.
_BUILT_IN = re.compile(r"random|level:[0-9]+|mcts(:[0-9.]+s?)?")


def built_in(seat: str, max_seconds: float | None) -> naming.Factory | None:
    """The agent of a seat, if it is one that a record may name."""
    name = "mcts" if seat == COMPUTER else seat
    if _BUILT_IN.fullmatch(name):
        with suppress(ValueError):  # such as mcts:0, which is left to a person
            return naming.factory(name, max_seconds=max_seconds)
    return None


def offered_agents(
    given: Iterable[str] | Mapping[str, naming.Factory],
) -> dict[str, naming.Factory]:
    """The agents that whoever starts a game has named, by the seats that stand for them."""
    if isinstance(given, str):
        raise TypeError(f"agents must be a list of names, such as [{quoted(given)}]")
    if not isinstance(given, Mapping):
        return {name: naming.factory(name) for name in given}
    for name, factory in given.items():
        if not isinstance(name, str) or name != name.strip() or name in ("", HUMAN, COMPUTER):
            raise GameError(f"an agent cannot be called {quoted(name)}")
        if not callable(factory):
            raise TypeError(f"{name} must be a function of a seed, not {quoted(factory)}")
    return dict(given)


def level_named(text: str) -> int:
    for level in agents.LEVELS:
        if text.strip() == str(level):
            return level
    raise GameError(f"the levels are {agents.LEVELS[0]} to {agents.LEVELS[-1]}, not {quoted(text)}")
