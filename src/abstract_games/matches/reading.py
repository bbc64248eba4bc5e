"""Results from record files alone."""

from __future__ import annotations

import io
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations, islice
from typing import IO, Any

from abstract_games import records
from abstract_games.core.errors import GameError
from abstract_games.core.protocols import Game, M
from abstract_games.core.wording import quoted
from abstract_games.matches.pairing import SHARED_TAGS
from abstract_games.matches.results import MatchGame, MatchResult, game_of
from abstract_games.matches.standings import TournamentResult, pairing_seed
from abstract_games.matches.statistics import Sprt
from abstract_games.records import Record, limits
from abstract_games.records.lines import lines_of

_SEEDS = (
    re.compile(r'^\[Tournament "\{\\"seed\\": (-?\d{1,999}),', re.MULTILINE),
    re.compile(r'^\[Seed "(-?\d{1,999})"\]', re.MULTILINE),
)


def read_match(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], games: Iterable[Game[Any]] = ()
) -> MatchResult[Any]:
    """The result of the match that wrote a record file, all but the agents' tracebacks.

    The arguments are those of :func:`abstract_games.records.read`.

    :raises GameError: if the file holds no games, or any that is not of the one match.
    :raises OSError: if it cannot be read.
    """
    _, matches = _matches_in(records.read(source, games))
    if len(matches) > 1:
        raise GameError(f"these are {len(matches)} matches; for a tournament, use read_tournament")
    return matches[0]


def read_tournament(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], games: Iterable[Game[Any]] = ()
) -> TournamentResult[Any]:
    """As :func:`read_match`, for a tournament.

    :raises GameError: if the file holds no games, or any that is not of the one tournament.
    :raises OSError: if it cannot be read.
    """
    first, matches = _matches_in(records.read(source, games))
    if "Tournament" not in first.tags:
        raise GameError("these games are of no tournament; for a match, use read_match")
    try:
        about = json.loads(first.tags["Tournament"])
        seed, names = int(about["seed"]), tuple(map(str, about["agents"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise GameError(f"cannot read Tournament {quoted(first.tags['Tournament'])}") from None
    played = {match.names: match for match in matches}
    every = tuple(
        played.pop(two, MatchResult(two, pairing_seed(seed, *two), (), sprt=matches[0].sprt))
        for two in combinations(names, 2)
    )
    if played:
        raise GameError(f"the tournament has no pairing {quoted(next(iter(played)))}")
    return TournamentResult(names, seed, every)


def index_of(record: Record[M]) -> int:
    """A game's index in its match, once it is known to have the tags that every match writes."""
    for name in ("Round", "First", "Second", "Seed"):
        if name not in record.tags:
            raise GameError(f"it has no {name} tag, so no match wrote it")
    for name, form in (("Round", r"[1-9]\d{0,17}"), ("Seed", r"-?\d{1,999}")):
        if not re.fullmatch(form, record.tags[name]):
            raise GameError(f"its {name} is {quoted(record.tags[name])}, so no match wrote it")
    return int(record.tags["Round"]) - 1


def seed_of(data: bytes) -> int | None:
    """The seed of the match or tournament in a file, which may be cut off anywhere."""
    head = ""
    with suppress(GameError):  # reading the games will say what is wrong
        for line in islice(lines_of(io.BytesIO(data)), limits.MOST_TAGS):
            head += f"{line}\n"
    return next((int(found[1]) for form in _SEEDS if (found := form.search(head))), None)


def _matches_in(found: Iterable[Record[M]]) -> tuple[Record[M], list[MatchResult[M]]]:
    """The first record, and the matches."""
    first = None
    matches: dict[tuple[str, str], tuple[tuple[str | None, ...], dict[int, MatchGame[M]]]] = {}
    for place, record in enumerate(found, 1):
        first, tags = first or record, record.tags
        try:
            index = index_of(record)
            for name in SHARED_TAGS:
                if tags.get(name) != first.tags.get(name):
                    raise GameError(f"its {name} is not that of the first game")
            one, other = ("Second", "First") if index % 2 else ("First", "Second")
            settings = tags["Seed"], tags.get(f"{one}Agent"), tags.get(f"{other}Agent")
            known, games = matches.setdefault((tags[one], tags[other]), (settings, {}))
            if settings != known:
                raise GameError("its seed or its agents are not those of the earlier games")
            if index in games:
                raise GameError(f"round {index + 1} is there twice")
        except GameError as error:
            raise GameError(f"cannot count game {place}: {error}") from None
        games[index] = game_of(record, index)
    if first is None:
        raise GameError("there are no games to count")
    sprt = _sprt(first.tags["Sprt"]) if "Sprt" in first.tags else None
    return first, [
        MatchResult(names, int(str(settings[0])), tuple(games[i] for i in sorted(games)), sprt=sprt)
        for names, (settings, games) in matches.items()
    ]


def _sprt(text: str) -> Sprt:
    try:
        return Sprt(*map(float, text.split()))
    except (TypeError, ValueError):
        raise GameError(f"cannot read Sprt {quoted(text)}") from None
