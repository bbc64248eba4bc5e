"""Agents as a match takes them: a factory with a name."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from numbers import Number
from typing import Generic
from uuid import UUID, uuid4

import attrs

from abstract_games.core.agents import Agent
from abstract_games.core.protocols import M
from abstract_games.core.wording import quoted

_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")


@attrs.frozen
class Entrant(Generic[M]):
    name: str
    factory: Callable[[int], Agent[M]]
    settings: str
    """What can be told of the factory that stays the same from one run to the next."""
    identity: UUID = attrs.field(factory=uuid4)
    """Tells it from any other on a worker too, as the name cannot: every lambda has the same."""


def entrant(factory: Callable[[int], Agent[M]], name: str | None = None) -> Entrant[M]:
    if not callable(factory):
        raise TypeError(
            f"a match takes factories of a seed, such as partial(Mcts, seconds=0.1), not"
            f" {quoted(factory)}: one seeded agent would play the same game on every worker"
        )
    if name is None:
        name = _call(factory, lambda value: _ADDRESS.sub("", quoted(value)))
    return Entrant(name, factory, _call(factory, _setting))


def _call(factory: object, show: Callable[[object], str]) -> str:
    if not isinstance(factory, partial):
        return str(getattr(factory, "__name__", type(factory).__name__))
    keywords = (f"{name}={show(value)}" for name, value in factory.keywords.items())
    return f"{_call(factory.func, show)}({', '.join([*map(show, factory.args), *keywords])})"


def _setting(value: object) -> str:
    if isinstance(value, os.PathLike):
        return repr(os.fspath(value))
    return repr(value) if isinstance(value, str | Number | None) else _call(value, _setting)
