"""Reading the games in a file, one at a time."""

from __future__ import annotations

import io
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from abstract_games.core.errors import RecordError
from abstract_games.core.protocols import Game
from abstract_games.core.wording import listed, printable, quoted
from abstract_games.records import limits, syntax
from abstract_games.records.draft import Draft, blaming
from abstract_games.records.finder import GameFinder
from abstract_games.records.foreign import pgn_reader, sgf_reader
from abstract_games.records.formats import OURS, chosen_format
from abstract_games.records.lines import only_text, unchecked_lines
from abstract_games.records.notes import Notes
from abstract_games.records.record import Record
from abstract_games.records.syntax import Fault


class RecordWarning(UserWarning):
    """A game was read, but may not be all that was written."""


def read(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    games: Iterable[Game[Any]] = (),
    *,
    default_game: str | None = None,
    format: str | None = None,
) -> Iterator[Record[Any]]:
    """The games in a file, lazily, with every move checked.

    A game that seems cut off comes with a :class:`RecordWarning`. So does the end of a file whose
    side variations were left out.

    :param source: a path, or an open text or binary stream, which is left open.
    :param games: games to recognise besides those that :func:`~abstract_games.load` knows.
    :param default_game: the name of the game in an SGF, PGN or PDN file that does not say.
    :param format: ``game``, ``sgf``, ``hsgf``, ``pgn`` or ``pdn``. By default it is the one that
        the file's suffix names, or else ours. A file in our format is read whatever this is.
    :raises TypeError: at once, if the source is neither a path nor a stream, or a game is none.
    :raises GameError: at once, if there is no such default game or format.
    :raises RecordError: on reaching a fault, after giving the games before it.
    :raises MissingExtraError: for SGF, without the extra ``sgf``.
    :raises OSError: if the file cannot be read.
    """
    return iter(Reading(source, games, default_game=default_game, format=format))


def loads(
    text: str,
    games: Iterable[Game[Any]] = (),
    *,
    default_game: str | None = None,
    format: str = OURS,
) -> list[Record[Any]]:
    """The games in a string. Otherwise as :func:`read`.

    >>> loads('[Game "boop"]\\n1. c3 2. d4')
    [<Record boop standard, 2 moves, unfinished>]

    :raises TypeError: if the text is no string.
    :raises RecordError: at the first fault.
    """
    if not isinstance(text, str):
        raise TypeError(f"records.loads takes a string, not {quoted(text)}; see also records.read")
    return list(read(io.StringIO(text), games, default_game=default_game, format=format))


def name_of(file: object) -> str:
    """What errors call a path or a stream."""
    name = os.fspath(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return printable(name) if isinstance(name, str) else "<stream>"


class Reading:
    """As :func:`read`, for a tool that must know what the file was before it writes over it."""

    format: str
    """The format that the file is in, once its first game has been read."""

    def __init__(
        self,
        source: str | os.PathLike[str] | IO[str] | IO[bytes],
        games: Iterable[Game[Any]] = (),
        *,
        default_game: str | None = None,
        format: str | None = None,
    ) -> None:
        self._find = GameFinder(games)
        if isinstance(source, str) and "\n" in source:
            raise TypeError(
                "a string is taken as a path; use records.loads to read a record's text"
            )
        if not isinstance(source, str | os.PathLike) and not hasattr(source, "readline"):
            raise TypeError(f"records are read from a path or a stream, not {quoted(source)}")
        if not isinstance(default_game, str | None):
            raise TypeError(f"default_game is the name of a game, not {quoted(default_game)}")
        self._source = Path(source) if isinstance(source, str | os.PathLike) else source
        self._name = name_of(self._source)
        self._default_game = None if default_game is None else self._find(default_game, None).name
        self.format, self.notes = chosen_format(format, self._name), Notes()

    def __iter__(self) -> Iterator[Record[Any]]:
        source, number = self._source, 1
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
            try:
                for record in self._records(unchecked_lines(stream)):
                    for line, problem in self.notes.doubts:
                        place = f"{self._name}, line {line}, game {number}"
                        warnings.warn(f"{place}: {problem}", RecordWarning, stacklevel=2)
                    self.notes.doubts.clear()
                    yield record
                    number += 1
            except Fault as fault:
                error = RecordError(self._name, fault.line, fault.text, fault.problem, number)
                raise error from fault.__cause__
            except GeneratorExit:
                self._warn_of_omissions()
                raise
        self._warn_of_omissions()

    def _warn_of_omissions(self) -> None:
        if omissions := self.notes.omissions:
            message = f"{self._name}: left out {listed(omissions)}"
            warnings.warn(message, RecordWarning, stacklevel=3)

    def _records(self, lines: Iterator[str]) -> Iterator[Record[Any]]:
        if self.format != OURS:
            opening = _opening(lines)
            self.format = OURS if _is_ours(opening) else self.format
            lines = chain(opening, lines)
        settings = self.format, self._default_game, self._find, self.notes
        if self.format in ("sgf", "hsgf"):
            return sgf_reader.records_in(lines, *settings)
        if self.format in ("pgn", "pdn"):
            return pgn_reader.records_in(only_text(lines), *settings)
        return self._our_records(only_text(lines))

    def _our_records(self, lines: Iterator[str]) -> Iterator[Record[Any]]:
        for draft in _drafts(syntax.tokens(lines), self._find):
            record = draft.finish()
            if draft.may_be_cut_off:
                problem = "the game has no Final tag and no move; it may have been cut off"
                self.notes.doubts.append((draft.tags["format"].token.line, problem))
            self._find.count_moves(record.game, len(record.moves))
            yield record


def _opening(lines: Iterator[str]) -> list[str]:
    """The lines up to the first that is not blank or, if that opens a comment, to the first tag."""
    opening: list[str] = []
    size, has_comment = 0, False
    for _, line in syntax.numbered_lines(lines):
        opening.append(line)
        text, size = line.lstrip("\ufeff").strip(), size + len(line) + 1
        has_comment = has_comment or text.startswith("{")
        if (syntax.TAG_START.search(text) if has_comment else text) or size > limits.LONGEST_LINE:
            break
    return opening


def _is_ours(opening: list[str]) -> bool:
    with suppress(Fault):
        for token in syntax.tokens(opening):
            if token.kind != "comment":
                return bool(re.match(r"\[\s*(format|game)\b", token.text.lower()))
    return False


def _drafts(tokens: Iterable[syntax.Token], find: GameFinder) -> Iterator[Draft]:
    draft = Draft(find)
    for token in tokens:
        if token.kind == "word":
            draft.add_word(token)
        elif token.kind == "comment":
            draft.add_comment(token)
        else:
            with blaming(token):
                name, value = syntax.read_tag(token.text)
            if following := draft.successor(token, name.lower()):
                yield draft
                draft = following
            draft.add_tag(token, name, value)
    if draft.first_token:
        yield draft
