"""The games and the agents on offer: listing them, starting a game, and reading records."""

from __future__ import annotations

import io
import re
import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import islice, takewhile
from typing import Any

from abstract_games import agents, kit, records, registry
from abstract_games.core.errors import GameError, RecordError
from abstract_games.core.protocols import Game, M
from abstract_games.core.wording import counted
from abstract_games.matches.naming import Factory
from abstract_games.records import Record
from abstract_games.records.replay import frames
from abstract_games.session import Session
from abstract_games.web import guide, requests
from abstract_games.web.fields import Fields, allow_only, optional, required

_MOVES_IN_PICTURE = 17
_MOST_CHOICES = 100

_catching = threading.Lock()  # warnings are caught for the whole process


class Catalogue:
    """What whoever starts the page has chosen to offer. No request can add to it.

    :param given: games besides the installed ones. They hide those of the same name.
    :param opponents: agents besides the built-in ones, by the names that seats call them.
    :param names: the games to list, by default all.
    """

    def __init__(
        self,
        given: Iterable[Game[Any]] = (),
        opponents: Mapping[str, Factory] | None = None,
        names: Sequence[str] = (),
        levels: Sequence[int] = agents.LEVELS,
    ) -> None:
        self._given, self._opponents = tuple(given), opponents or {}
        self._names, self._levels = names, levels
        self._entry = cache(self._made_entry)

    def listing(self) -> dict[str, object]:
        games, broken = [], []
        every = dict.fromkeys([*(game.name for game in self._given), *registry.available()])
        for name in self._names or every:
            try:
                games.append(self._entry(name))
            except Exception as error:  # one broken plug-in must not hide the other games
                broken.append({"name": name, "error": str(error)})
        return {
            "games": games,
            "broken": broken,
            "agents": list(self._opponents),
            "levels": self._levels,
            "default_level": requests.DEFAULT_LEVEL,
        }

    def new_session(self, fields: Fields) -> Session[Any]:
        allow_only(fields, "game", "rules", "position", "first", "second", "level")
        game = self._game(required(fields, "game", str), optional(fields, "rules", str))
        position = optional(fields, "position", str)
        record = Record(game, start=None if position is None else game.parse_state(position))
        session = self._session(record)
        requests.seat(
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
        return self._session(found[0])

    def opened(self, content: bytes, name: str, shown: str | None) -> dict[str, object]:
        """The games in a file. One that names no game may hold the game that is being shown."""
        with _catching, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", records.RecordWarning)
            try:
                found = self._read(io.BytesIO(content), records.format_of(name))
            except GameError as error:
                caught.clear()
                try:
                    found = self._read(io.BytesIO(content), records.format_of(name), shown)
                except GameError:
                    raise error from None
        if not found:
            raise GameError("the file holds no games")
        games = [
            {
                "title": frames.title_of(record.game),
                "summary": f"{frames.summary(record)}, {_length(record)}",
                "record": records.dumps(record),
            }
            for record in found
        ]
        doubts = [str(each.message) for each in caught if each.category is records.RecordWarning]
        return {"games": games, "warnings": [re.sub("^<stream>[,:] ", "", each) for each in doubts]}

    def _session(self, record: Record[M]) -> Session[M]:
        return Session(record, self._opponents, max_seconds=requests.MOVE_SECONDS)

    def _read(
        self, stream: io.StringIO | io.BytesIO, format: str | None = None, game: str | None = None
    ) -> list[Record[Any]]:
        try:
            return list(records.read(stream, self._given, default_game=game, format=format))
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


def _length(record: Record[M]) -> str:
    return counted(max(record.turn_numbers(), default=0), "turn")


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
    if isinstance(game, kit.Game):
        game = game.as_written()  # lowering every game would keep the first screen waiting
    unfinished = takewhile(lambda state: not state.outcome, guide.random_states(game))
    *_, state = game.initial_state(), *islice(unfinished, _MOVES_IN_PICTURE + 1)
    return frames.first_frame(game, state)["board"]
