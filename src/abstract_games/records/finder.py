"""Which game a file's ``Game`` and ``Rules`` tags mean."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from abstract_games import registry
from abstract_games.accelerating import Accelerator
from abstract_games.core.errors import UnknownGameError
from abstract_games.core.protocols import Game
from abstract_games.core.wording import quoted
from abstract_games.records import tags


class GameFinder:
    """Looks among the given games first. Once a game has had many moves, gives it accelerated."""

    def __init__(self, games: Iterable[Game[Any]]) -> None:
        given = tuple(games) if isinstance(games, Iterable) else None
        if given is None or not all(isinstance(game, Game) for game in given):
            raise TypeError(f"games must be a list of games, not {quoted(games)}")
        self._named = lru_cache(maxsize=64)(partial(_named, given))
        self._accelerators: dict[tuple[str, str], Accelerator[Game[Any]]] = {}

    def __call__(self, name: str, rules: str | None) -> Game[Any]:
        return self._accelerator(self._named(name, rules)).game()

    def count_moves(self, game: Game[Any], moves: int) -> None:
        self._accelerator(game).moves += moves

    def _accelerator(self, game: Game[Any]) -> Accelerator[Game[Any]]:
        key = game.name, game.rules
        return self._accelerators.setdefault(key, Accelerator(game, "the reader of records"))


def _named(given: tuple[Game[Any], ...], name: str, rules: str | None) -> Game[Any]:
    wanted = (rules if rules is not None else "standard").strip().lower()
    namesakes = [game for game in given if name.strip().lower() in tags.names_of(game)]
    for game in namesakes:
        if tags.names_rules_of(game, wanted):
            return game
    try:
        if rules is None and wanted not in registry.rule_sets(name):
            return registry.load(name)
        return registry.load(name, wanted if rules is None else rules.strip())
    except UnknownGameError as error:
        if not namesakes and error.game:
            raise
        if not namesakes:
            known = dict.fromkeys((*error.known, *(game.name for game in given)))
            raise UnknownGameError(error.name, known) from None
        if rules is None:
            return namesakes[0]
        raise UnknownGameError(
            rules, (game.rules for game in namesakes), namesakes[0].name
        ) from None
