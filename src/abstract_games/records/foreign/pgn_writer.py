"""Writing PGN and PDN."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from abstract_games.core.errors import GameError
from abstract_games.records import syntax, tags
from abstract_games.records.foreign import pgn_syntax
from abstract_games.records.foreign.importing import RENAMED, UNSTATED, built_in
from abstract_games.records.foreign.pgn_dialects import Dialect, dialect_for, result_of
from abstract_games.records.marks import taken_marks
from abstract_games.records.record import Record
from abstract_games.records.tags import STATED

_RESULTS = {"first": "1-0", "second": "0-1", "draw": "1/2-1/2", "unfinished": "*"}
# The standard wants these first, with these values where nothing is known.
_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}


def lines(record: Record[Any], format: str) -> Iterator[str]:
    dialect = dialect_for(format, record.game.name)
    built_in(record.game)
    own = tags.own(record.tags)
    marks = taken_marks(own, r"\$[0-9]+")
    result = dialect.score(record) or _RESULTS[record.result]
    if result_of(own.get(STATED, "")) == record.result:
        result = own.pop(STATED)
    if own.get("Termination") == UNSTATED:
        del own["Termination"]
    for name, value in _tags(record, dialect, own, result).items():
        yield pgn_syntax.tag_line(name, value)
    yield ""
    ending = _RESULTS[record.result] if dialect.has_endings else result
    yield from syntax.wrapped([*_moves(record, dialect, marks), ending])


def _tags(
    record: Record[Any], dialect: Dialect, own: dict[str, str], result: str
) -> dict[str, str]:
    game, written = record.game, {**_ROSTER, "Result": result}
    if dialect.written_name:
        written[dialect.naming_tag] = dialect.written_name
    elif re.fullmatch(dialect.names, own.get(f"{RENAMED}Variant", "?").strip().lower()):
        written["Variant"] = own.pop(f"{RENAMED}Variant")
    if game.rules != "standard":
        written["Rules"] = game.rules
    if record.start != game.initial_state():
        position = dialect.write_position(game, record.start)
        if dialect.read_position(game, position) != record.start:
            raise GameError(f"FEN cannot hold all of the position {record.tags['Start']}")
        written |= {"SetUp": "1", "FEN": position}
    colours = {ours: colour for colour, ours in dialect.players.items()}
    for name, value in own.items():
        if name.title() in dialect.players or name.lower() in ("setup", "gametype"):
            name = RENAMED + name
        written[colours.get(name.title(), name.title() if name.title() in _ROSTER else name)] = (
            value
        )
    return written


def _moves(record: Record[Any], dialect: Dialect, marks: dict[int, str]) -> Iterator[str]:
    def notes(numbers: range) -> list[str]:
        glyphs = re.findall(r"\$[0-9]+", "".join(marks.get(number, "") for number in numbers))
        texts = (record.comments[number] for number in numbers if number in record.comments)
        return [*glyphs, *map(pgn_syntax.comment, texts)]

    yield from notes(range(1))
    pair, done, is_interrupted = dialect.first_number(record), 0, True
    for word in dialect.words(record):
        number = f"{pair}. " if word.opens_pair else f"{pair}... " * is_interrupted
        yield number + word.text
        yield from (after := notes(range(done + 1, word.last_move + 1)))
        pair, done, is_interrupted = pair + (not word.opens_pair), word.last_move, bool(after)
