"""Agents by the names that commands take."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from abstract_games.core import importing
from abstract_games.core.agents import Agent, RandomAgent
from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.matches.engines import GtpEngine, UciEngine, UgiEngine, words_of
from abstract_games.search.levels import Level
from abstract_games.search.tree.mcts import Mcts

Factory = Callable[[int], Agent[Any]]

HELP = (
    "random, level:3, mcts, mcts:0.5s (seconds a move), mcts:1000 (iterations),"
    " mcts:1000,evaluation=FILE, your own as module:Name,"
    " or a program as uci:COMMAND, gtp:COMMAND or ugi:COMMAND"
)

_ENGINES: dict[str, Callable[..., Agent[Any]]] = {
    "uci": UciEngine,
    "gtp": GtpEngine,
    "ugi": UgiEngine,
}
_LEVEL = re.compile(r"level:?(\d{1,9})", re.IGNORECASE)
_MCTS = re.compile(
    r"mcts(?::(?P<iterations>\d{1,30})|:(?P<seconds>\d+\.?\d*|\.\d+)s)?"
    r"(?:[:,]evaluation=(?P<evaluation>.+))?",
    re.IGNORECASE,
)
_OWN = re.compile(r"(?P<module>.+):(?P<name>[^\W\d][\w.]*)")


def factory(
    name: str,
    seconds: float | None = None,
    iterations: int | None = None,
    *,
    max_seconds: float | None = None,
) -> Factory:
    """What makes the agent of this name from a seed. It can be pickled.

    The budget is for an engine, or for an ``mcts`` whose name gives none. No ``mcts`` thinks for
    longer than ``max_seconds``.
    """
    made: Factory
    if name.lower() == "random":
        return RandomAgent
    protocol, _, command = name.partition(":")
    if engine := _ENGINES.get(protocol.lower()):
        words_of(command)
        timing: dict[str, Any] = {} if seconds is None else {"seconds": seconds}
        return partial(engine, command, **timing)
    if found := _LEVEL.fullmatch(name):
        made = partial(Level, int(found[1]))
    elif found := _MCTS.fullmatch(name):
        if found["iterations"] or found["seconds"]:
            seconds = float(found["seconds"]) if found["seconds"] else None
            iterations = int(found["iterations"]) if found["iterations"] else None
        file = found["evaluation"] and Path(found["evaluation"]).expanduser()
        given: dict[str, Any] = {"seconds": seconds, "iterations": iterations, "evaluation": file}
        if max_seconds is not None and iterations is not None:
            given["max_seconds"] = max_seconds
        elif max_seconds is not None:
            given["seconds"] = min(max_seconds, 1.0 if seconds is None else seconds)
        searcher: Callable[..., Mcts] = Mcts
        made = partial(searcher, **{key: each for key, each in given.items() if each is not None})
    elif _OWN.fullmatch(name):
        imported(name)
        return partial(own_agent, name)
    else:
        raise GameError(f"there is no agent {quoted(name)}; use {HELP}")
    made(0)  # refuses a bad setting before any work is done
    return made


def own_agent(name: str, seed: int) -> Agent[Any]:
    return imported(name)(seed)


@cache
def imported(name: str) -> Factory:
    found = importing.imported(name, "agent")
    if not callable(found):
        raise GameError(
            f"{quoted(name)} must be a class or a function that makes an agent, not {quoted(found)}"
        )
    return with_seed(found)


def with_seed(make: Callable[..., Agent[Any]]) -> Factory:
    """An agent that has no use for a seed need not take one."""
    parameters = inspect.signature(make).parameters
    if "seed" in parameters and parameters["seed"].kind is not inspect.Parameter.POSITIONAL_ONLY:
        return lambda seed: make(seed=seed)
    return make if parameters else lambda _: make()
