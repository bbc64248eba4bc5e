"""Reading PGN and PDN."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from abstract_games.core.errors import GameError, UnknownGameError
from abstract_games.core.wording import quoted
from abstract_games.records import limits
from abstract_games.records.finder import GameFinder
from abstract_games.records.foreign import pgn_syntax
from abstract_games.records.foreign.importing import UNSTATED, Import, at_line, built_in
from abstract_games.records.foreign.pgn_dialects import Dialect, dialect_of, result_of
from abstract_games.records.notes import Notes
from abstract_games.records.record import Record
from abstract_games.records.syntax import Fault, Token
from abstract_games.records.tags import STATED

_NO_RESULT = ("*", "?", "")
_PLAIN_RESULTS = ("1-0", "0-1", "1/2-1/2", *_NO_RESULT)
_MOVE_NUMBER = re.compile(r"[0-9]*[.…]+|[0-9]+\Z|e\.p\.\Z")
_GLYPHS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13, "+=": 14}
_GLYPHS |= {"=+": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19}


def records_in(
    lines: Iterable[str], format: str, default_game: str | None, find: GameFinder, notes: Notes
) -> Iterator[Record[Any]]:
    for tokens, is_last in pgn_syntax.games(lines, notes):
        head = _Head(tokens)
        with at_line(tokens[0].line, tokens[0].text):
            dialect = dialect_of(format, head.values, default_game)
            game = _begun(head, dialect, find)
        ending = _ending(tokens, dialect)
        try:
            _play(game, (token for token in tokens if token is not ending))
        except Fault as fault:
            if format == "pgn" and not default_game and _looks_like_othello(tokens):
                fault.problem += '; for Othello, give default_game="othello" or --game othello'
            raise
        record = _finished(game, head, ending, tokens[-1].line, notes)
        is_open = record.result != "unfinished" and record.final_state.outcome is None
        if is_last and is_open and dialect.has_endings and not ending:
            problem = "no result follows the moves; the game may have been cut off"
            notes.doubts.append((tokens[-1].line, problem))
        yield record


class _Head:
    """A game's tags, by their names in lower case."""

    def __init__(self, tokens: list[Token]) -> None:
        self.names: dict[str, str] = {}
        self.values: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        for token in (each for each in tokens if each.kind == "tag"):
            name, value = pgn_syntax.read_tag(token.text)
            if self.values.setdefault(key := name.lower(), value) != value:
                problem = f"the tag {quoted(name)} is already on line {self.lines[key]}"
                raise Fault(token.line, token.text, problem)
            self.names[key], self.lines[key] = name, token.line
            if len(self.names) > limits.MOST_TAGS:
                raise Fault(token.line, token.text, limits.TOO_MANY_TAGS)


def _begun(head: _Head, dialect: Dialect, find: GameFinder) -> Import:
    game, used = find(dialect.game, None), {"fen", "setup", "result"}
    if "rules" in head.values:
        with suppress(UnknownGameError):  # then it is another program's tag, such as "FIDE"
            game = find(dialect.game, head.values["rules"])
            used.add("rules")
    start = built_in(game).initial_state()
    if position := head.values.get("fen", "").strip():
        with at_line(head.lines["fen"], position, "in FEN: "):
            start = dialect.read_position(game, position)
    elif head.values.get("setup", "0").strip() not in ("0", ""):
        raise GameError("the tag SetUp announces a position, but there is no FEN")
    if dialect.written_name:
        used.add(dialect.naming_tag.lower())
    begun = Import(game, start)
    for key, name in head.names.items():
        if key not in used:
            begun.add_tag(dialect.players.get(key.title(), name), head.values[key])
    return begun


def _ending(tokens: list[Token], dialect: Dialect) -> Token | None:
    """The result after the moves. Only in Othello can any two numbers be told from a move."""
    last = next((token for token in reversed(tokens) if token.kind == "word"), None)
    is_count = last and not dialect.has_endings and result_of(last.text)
    return last if last and (last.text in pgn_syntax.ENDINGS or is_count) else None


def _play(game: Import, tokens: Iterable[Token]) -> None:
    bare_number = None  # one with no full stop, which could as well be a move of another notation
    for token in tokens:
        if token.kind == "comment" and token.text:
            game.add_comment(token.text)
        elif token.kind == "word":
            if bare_number and token.text.isdigit():
                break
            bare_number = token if token.text.isdigit() else None
            number = _MOVE_NUMBER.match(token.text)
            word = token.text[number.end() :] if number else token.text
            move = "" if word in _GLYPHS or re.fullmatch(r"\$[0-9]+", word) else word.rstrip("!?")
            if move:
                game.play(move, token.line, word)
            if glyph := word[len(move) :]:
                number_of_glyph = _GLYPHS.get(glyph) or _GLYPHS.get(glyph[:2])
                game.add_mark(f"${number_of_glyph}" if number_of_glyph else glyph)
    if bare_number:
        problem = f"no move follows the number {bare_number.text[:20]}"
        raise Fault(bare_number.line, bare_number.text, problem)


def _looks_like_othello(tokens: list[Token]) -> bool:
    words = (token.text for token in tokens if token.kind == "word")
    return bool(re.match(r"(1\.)?(f5|e6|d3|c4)([a-h][1-8]|[0-9]+\.){4}", "".join(words).lower()))


def _finished(
    game: Import, head: _Head, ending: Token | None, last_line: int, notes: Notes
) -> Record[Any]:
    given = (head.values.get("result", "").strip(), ending.text if ending else "")
    stated = [text for text in given if text not in _NO_RESULT]
    results = set(filter(None, map(result_of, stated)))
    line = head.lines.get("result", last_line)
    with at_line(line, stated[0] if stated else ""):
        if len(results) > 1:
            raise GameError(f"Result is {given[0]}, but the moves end with {given[1]}")
        if stated and stated[0] not in _PLAIN_RESULTS:
            game.add_tag(STATED, stated[0])
        if stated and not results:
            notes.doubts.append((line, f"the result {quoted(stated[0])} is not understood"))
        return game.finish(next(iter(results), None), UNSTATED)
