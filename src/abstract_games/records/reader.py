"""Reading the games in a file, one at a time."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any

from abstract_games import registry
from abstract_games.core.errors import (
    RecordError,
    UnknownGameError,
)
from abstract_games.core.protocols import Game
from abstract_games.core.wording import printable, quoted
from abstract_games.records import syntax
from abstract_games.records.draft import Draft, GameFinder, blaming
from abstract_games.records.lines import lines_of
from abstract_games.records.record import Record
from abstract_games.records.syntax import Fault


def read(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], games: Iterable[Game[Any]] = ()
) -> Iterator[Record[Any]]:
    """The games in a file, lazily, with every move checked.

    :param source: a path, or an open text or binary stream, which is left open.
    :param games: games to recognise besides those that :func:`~abstract_games.load` knows.
    :raises TypeError: at once, if the source is neither a path nor a stream.
    :raises RecordError: on reaching a fault, after giving the games before it.
    :raises OSError: if the file cannot be read.
    """
    find = lru_cache(maxsize=64)(partial(_find_game, tuple(games)))
    if isinstance(source, str) and "\n" in source:
        raise TypeError("a string is taken as a path; use records.loads to read a record's text")
    if isinstance(source, str | os.PathLike):
        return _read_path(Path(source), find)
    if not hasattr(source, "readline"):
        raise TypeError(f"records are read from a path or a stream, not {quoted(source)}")
    return _read_stream(source, name_of(source), find)


def loads(text: str, games: Iterable[Game[Any]] = ()) -> list[Record[Any]]:
    """The games in a string. Otherwise as :func:`read`.

    >>> loads('[Game "boop"]\\n1. c3 2. d4')
    [<Record boop standard, 2 moves, unfinished>]

    :raises RecordError: at the first fault.
    """
    return list(read(io.StringIO(text), games))


def name_of(stream: object) -> str:
    name = getattr(stream, "name", None)
    return printable(name) if isinstance(name, str) else "<stream>"


def _read_path(path: Path, find: GameFinder) -> Iterator[Record[Any]]:
    with path.open("rb") as stream:
        yield from _read_stream(stream, printable(str(path)), find)


def _read_stream(stream: IO[str] | IO[bytes], name: str, find: GameFinder) -> Iterator[Record[Any]]:
    number, draft = 1, Draft(find)
    try:
        for token in syntax.tokens(lines_of(stream)):
            if token.kind == "word":
                draft.add_word(token)
            elif token.kind == "comment":
                draft.add_comment(token)
            else:
                with blaming(token):
                    tag, value = syntax.read_tag(token.text)
                if draft.is_ended_by(tag.lower()):
                    yield draft.finish()
                    number, draft = number + 1, Draft(find)
                draft.add_tag(token, tag, value)
        if draft.first_token:
            yield draft.finish()
    except Fault as fault:
        error = RecordError(name, fault.line, fault.text, fault.problem, number)
        raise error from fault.__cause__


def _find_game(given: tuple[Game[Any], ...], name: str, rules: str | None) -> Game[Any]:
    wanted = (rules if rules is not None else "standard").strip().lower()
    namesakes = [game for game in given if game.name.lower() == name.strip().lower()]
    for game in namesakes:
        if game.rules.lower() == wanted:
            return game
    try:
        if rules is None and wanted not in registry.rule_sets(name):
            return registry.load(name)
        return registry.load(name, wanted)
    except UnknownGameError as error:
        if not namesakes:
            others = () if error.game else (game.name for game in given)
            known = dict.fromkeys((*error.known, *others))
            raise UnknownGameError(error.name, known, error.game) from None
        if rules is None:
            return namesakes[0]
        raise UnknownGameError(
            rules, (game.rules for game in namesakes), namesakes[0].name
        ) from None
