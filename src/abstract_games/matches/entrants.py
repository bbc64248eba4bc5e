"""Agents as a match takes them: a factory with a name."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from numbers import Number
from pathlib import Path
from typing import Any, Generic
from uuid import UUID, uuid4

import attrs

from abstract_games.core.agents import Agent
from abstract_games.core.errors import GameError
from abstract_games.core.files import version_of
from abstract_games.core.protocols import M
from abstract_games.core.wording import quoted
from abstract_games.matches.engines import Engine
from abstract_games.matches.provenance import digest_of, digests

_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")


@attrs.frozen
class Entrant(Generic[M]):
    name: str
    factory: Callable[[int], Agent[M]]
    settings: str
    """What can be told of the factory that stays the same from one run to the next."""
    files: Mapping[str, Path | None]
    """The files that define it, each by its name and its digest."""
    identity: UUID = attrs.field(factory=uuid4)
    """Tells it from any other on a worker too, as the name cannot: every lambda has the same."""

    @property
    def is_engine(self) -> bool:
        return _makes_engines(self.factory)

    def check_evaluation(self) -> None:
        """The search reads its file anew for each game, and a training may be rewriting that."""
        file: Any = getattr(self.factory, "keywords", {}).get("evaluation")
        is_file = isinstance(file, str | os.PathLike) and Path(file).is_file()
        if is_file and digest_of(Path(file)) not in self.files:
            raise GameError(f"{os.fspath(file)} has changed since the match began")

    def file_versions(self) -> set[tuple[str, object]]:
        return {(entry, file and version_of(file)) for entry, file in self.files.items()}


def entrant(factory: Callable[[int], Agent[M]], name: str | None, records: object) -> Entrant[M]:
    """:param records: where the games go, which is no part of an agent that mentions it."""
    if not callable(factory):
        raise TypeError(
            f"a match takes factories of a seed, such as partial(Mcts, seconds=0.1), not"
            f" {quoted(factory)}: one seeded agent would play the same game on every worker"
        )
    if name is None:
        name = _call(factory, lambda value: _ADDRESS.sub("", quoted(value)))
    # An engine's command and options may be a list and a dictionary, which are shown whole.
    show = repr if _makes_engines(factory) else _setting
    files = digests(factory, records if isinstance(records, str | os.PathLike) else None)
    return Entrant(name, factory, _call(factory, show), files)


def _makes_engines(factory: object) -> bool:
    made = factory.func if isinstance(factory, partial) else factory
    return isinstance(made, type) and issubclass(made, Engine)


def _call(factory: object, show: Callable[[object], str]) -> str:
    if not isinstance(factory, partial):
        return str(getattr(factory, "__name__", type(factory).__name__))
    keywords = (f"{name}={show(value)}" for name, value in factory.keywords.items())
    return f"{_call(factory.func, show)}({', '.join([*map(show, factory.args), *keywords])})"


def _setting(value: object) -> str:
    if isinstance(value, os.PathLike):
        return repr(os.fspath(value))
    return repr(value) if isinstance(value, str | Number | None) else _call(value, _setting)
