"""Who plays each side, as the tags of a record say it.

A seat is ``human``, ``computer``, the name of an agent, or else a person's name.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from abstract_games import agents
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.wording import quoted

Factory: TypeAlias = Callable[[int], agents.Agent[Any]]

HUMAN, COMPUTER = "human", "computer"
TAGS = {Player.FIRST: "First", Player.SECOND: "Second"}

_MCTS = re.compile(r"mcts(:(?P<iterations>[0-9]{1,18})|:(?P<seconds>[0-9]{0,9}\.?[0-9]{1,9})s)?")


def built_in(seat: str, max_seconds: float | None) -> Factory | None:
    """The agent that a record may name. A record never chooses code to import or a file to open."""
    if seat == "random":
        return agents.RandomAgent
    for level in agents.LEVELS:
        if seat == f"level:{level}":
            return partial(agents.Level, level)
    if found := _MCTS.fullmatch("mcts" if seat == COMPUTER else seat):
        if iterations := int(found["iterations"] or 0):
            return partial(agents.Mcts, iterations=iterations, max_seconds=max_seconds)
        if not found["iterations"] and (seconds := float(found["seconds"] or 1)):
            return partial(agents.Mcts, seconds=min(seconds, max_seconds or seconds))
    return None


def level_named(text: str) -> int:
    for level in agents.LEVELS:
        if text.strip() == str(level):
            return level
    raise GameError(f"the levels are {agents.LEVELS[0]} to {agents.LEVELS[-1]}, not {quoted(text)}")
