"""Writing games, and refusing whatever would not read back the same."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from abstract_games.core.errors import GameError, RecordError
from abstract_games.core.files import replacing
from abstract_games.core.protocols import M
from abstract_games.core.wording import quoted
from abstract_games.records import limits, syntax
from abstract_games.records.foreign import pgn_writer, sgf_writer
from abstract_games.records.formats import OURS, chosen_format
from abstract_games.records.lines import UNENCODABLE
from abstract_games.records.reader import name_of
from abstract_games.records.record import Record


def write(
    records: Record[M] | Iterable[Record[M]],
    target: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
) -> None:
    """Write one game or many, one at a time.

    A path is replaced atomically: after a failure the old file is whole. A stream, text or binary,
    is left open, and gets whole games only.

    :param format: ``game``, ``sgf``, ``hsgf``, ``pgn`` or ``pdn``. By default it is the one that
        the file's suffix names, or else ours.
    :raises RecordError: for a game that the format cannot hold, or that would not read back the
        same, such as one past a limit or with a carriage return in a comment.
    :raises TypeError: for something that is not a record, or not a path or a stream.
    :raises OSError: if the file cannot be written.
    """
    name = name_of(target)
    texts = _texts(records, name, chosen_format(format, name))
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target)) as stream:
            stream.writelines(texts)
    elif not hasattr(target, "write"):
        raise TypeError(f"records are written to a path or a stream, not {quoted(target)}")
    else:
        is_binary = _is_binary(target)
        for text in texts:
            cast("IO[Any]", target).write(text.encode() if is_binary else text)


def dumps(records: Record[M] | Iterable[Record[M]], *, format: str = OURS) -> str:
    """One game or many as a string. Otherwise as :func:`write`.

    >>> print(dumps(Record(ag.load("highrise"), "+5 5-g +12")), end="")
    [Format "1"]
    [Game "highrise"]
    [Rules "standard"]
    [Result "unfinished"]
    [Final "x/o/o/././././././. 69,68 1 move 0"]
    <BLANKLINE>
    1. +5 2. 5-g +12

    :raises RecordError: for a game that would not read back the same.
    :raises TypeError: for something that is not a record.
    """
    text = io.StringIO()
    write(records, text, format=format)
    return text.getvalue()


def _is_binary(stream: IO[Any]) -> bool:
    try:
        stream.write("")
    except TypeError:
        return True
    return False


def _texts(records: Any, name: str, format: str) -> Iterator[str]:
    """The text of each game."""
    written, alone = 0, isinstance(records, str | bytes) or not isinstance(records, Iterable)
    for number, record in enumerate([records] if alone else records, 1):
        if not isinstance(record, Record):
            raise TypeError(f"only records can be written, not {quoted(record)}")
        lines = [""] if written else []
        try:
            for line in _lines(record, format):
                _check(line)
                lines.append(line)
        except GameError as error:
            text, problem = error.args if isinstance(error, _Unwritable) else ("", str(error))
            raise RecordError(name, written + len(lines) + 1, text, problem, number) from None
        yield "\n".join(lines) + "\n"
        written += len(lines)


class _Unwritable(GameError):
    """Its arguments are the text at fault and the problem."""


def _check(line: str) -> None:
    if len(line) > limits.LONGEST_LINE:
        raise _Unwritable(line, limits.LINE_TOO_LONG)
    if "\r" in line:
        raise _Unwritable(line, "a carriage return in a comment would read back as a line feed")
    if not line.isascii() and (found := UNENCODABLE.search(line)):
        raise _Unwritable(line, f"{quoted(found[0])} cannot be written in UTF-8")


def _lines(record: Record[M], format: str) -> Iterator[str]:
    if len(record.moves) > limits.MOST_MOVES:
        raise _Unwritable("", limits.TOO_MANY_MOVES)
    if format in ("sgf", "hsgf"):
        return sgf_writer.lines(record)
    return _our_lines(record) if format == OURS else pgn_writer.lines(record, format)


def _our_lines(record: Record[M]) -> Iterator[str]:
    turns, final_arose_earlier = _turns(record)
    tags = dict(record.tags)
    if final_arose_earlier:
        tags["FinalAfterMoves"] = str(len(record.moves))
    if len(tags) > limits.MOST_TAGS:
        raise _Unwritable("", limits.TOO_MANY_TAGS)
    yield from (syntax.tag_line(name, value) for name, value in tags.items())
    if 0 in record.comments:
        yield from ("", *_comment(record.comments[0]).split("\n"))
    if turns:
        yield ""
        yield from syntax.wrapped(turns)


def _turns(record: Record[M]) -> tuple[list[str], bool]:
    """The text of each turn, and whether the final position arose before the end."""
    turns: list[list[str]] = []
    mover, repeats = None, False
    for number, (move, state) in enumerate(zip(record.moves, record.states(), strict=False), 1):
        if state.to_move is not mover:
            mover = state.to_move
            turns.append([f"{len(turns) + 1}."])
        repeats = repeats or state == record.final_state
        word = record.game.format_move(move)
        if not syntax.MOVE_TEXT.fullmatch(word):
            raise _Unwritable(word, f"the move {quoted(word)} breaks the notation law")
        turns[-1].append(word)
        if number in record.comments:
            turns[-1].append(_comment(record.comments[number]))
    return [" ".join(turn) for turn in turns], repeats


def _comment(comment: str) -> str:
    if len(comment) > limits.LONGEST_COMMENT:
        raise _Unwritable(comment, limits.COMMENT_TOO_LONG)
    return syntax.braced(comment)
