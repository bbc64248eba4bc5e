"""The games on offer: listing them, starting one, and reading their records."""

from __future__ import annotations

import io
import random
import threading
import warnings
from collections.abc import Iterable
from functools import cache
from typing import Any

from abstract_games import agents, kit, records, registry
from abstract_games.core.errors import GameError, RecordError
from abstract_games.core.protocols import Game, M
from abstract_games.core.wording import counted
from abstract_games.records import Record
from abstract_games.records.replay import frames
from abstract_games.session import Session
from abstract_games.web import table
from abstract_games.web.fields import Fields, allow_only, optional, required

_MOVES_IN_PICTURE = 17
_MOST_CHOICES = 100

_catching = threading.Lock()  # warnings are caught for the whole process


class Catalogue:
    """The installed games, and any that are given besides, which hide those of the same name."""

    def __init__(self, given: Iterable[Game[Any]]) -> None:
        self._given = tuple(given)
        self._entry = cache(self._made_entry)

    def listing(self) -> dict[str, object]:
        games, broken = [], []
        for name in dict.fromkeys([*(game.name for game in self._given), *registry.available()]):
            try:
                games.append(self._entry(name))
            except Exception as error:  # one broken plug-in must not hide the other games
                broken.append({"name": name, "error": str(error)})
        return {
            "games": games,
            "broken": broken,
            "levels": agents.LEVELS,
            "default_level": table.DEFAULT_LEVEL,
        }

    def new_session(self, fields: Fields) -> Session[Any]:
        allow_only(fields, "game", "rules", "position", "first", "second", "level")
        game = self._game(required(fields, "game", str), optional(fields, "rules", str))
        position = optional(fields, "position", str)
        record = Record(game, start=None if position is None else game.parse_state(position))
        session = Session(record)
        table.seat(
            session,
            optional(fields, "first", str) or "human",
            optional(fields, "second", str) or "human",
            optional(fields, "level", int),
        )
        return session

    def session_in(self, fields: Fields) -> Session[Any]:
        found = self._read(io.StringIO(required(fields, "record", str)))
        if len(found) != 1:
            raise GameError(f"record must hold one game, not {len(found)}")
        return Session(found[0], max_seconds=table.MOVE_SECONDS)

    def opened(self, content: bytes) -> dict[str, object]:
        """The games in the bytes of a file."""
        with _catching, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", records.RecordWarning)
            found = self._read(io.BytesIO(content))
        if not found:
            raise GameError("the file holds no games")
        games = [
            {
                "title": frames.title_of(record.game),
                "summary": f"{frames.summary(record)}, {counted(len(record.moves), 'move')}",
                "record": records.dumps(record),
            }
            for record in found
        ]
        doubts = [str(each.message) for each in caught if each.category is records.RecordWarning]
        return {"games": games, "warnings": [each.removeprefix("<stream>, ") for each in doubts]}

    def _read(self, stream: io.StringIO | io.BytesIO) -> list[Record[Any]]:
        try:
            return list(records.read(stream, self._given))
        except RecordError as error:
            raise GameError(f"line {error.line}: {error.problem}") from error

    def _game(self, name: str, rules: str | None) -> Game[Any]:
        for game in self._given:
            if game.name == name and rules in (None, game.rules):
                return game
        return registry.load(name, rules)

    def _made_entry(self, name: str) -> dict[str, object]:
        given = [each.rules for each in self._given if each.name == name]
        game = self._game(name, None)
        return {
            "name": name,
            "title": frames.title_of(game),
            "picture": _picture(game),
            "rule_sets": given or registry.rule_sets(name),
            "parameters": [] if given else _parameters(game),
        }


def _parameters(game: Game[M]) -> list[dict[str, object]]:
    """Values are given as they are written in a game's rules. Very many are only described."""
    return [
        {
            "name": name,
            "default": str(each.default).lower(),
            "allowed": str(each),
            "choices": [str(choice).lower() for choice in each.choices]
            if len(each.choices) <= _MOST_CHOICES
            else None,
        }
        for name, each in kit.parameters(game).items()
    ]


def _picture(game: Game[M]) -> str:
    """A position from the middle of a game, which says more than an empty board."""
    rng, state = random.Random(0), game.initial_state()
    for _ in range(_MOVES_IN_PICTURE):
        after = state.apply(rng.choice(state.legal_moves()))
        if after.outcome:
            break
        state = after
    return frames.first_frame(game, state)["board"]
