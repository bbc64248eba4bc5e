"""Who plays each side, as the tags of a record say it.

A seat is ``human``, ``computer``, the name of an agent, or else a person's name.
"""

from __future__ import annotations

import re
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


def level_named(text: str) -> int:
    for level in agents.LEVELS:
        if text.strip() == str(level):
            return level
    raise GameError(f"the levels are {agents.LEVELS[0]} to {agents.LEVELS[-1]}, not {quoted(text)}")
