"""From lines of SGF to each game's main line. The grammar itself is sgfmill's.

That library wants a whole file at once, tells no line numbers and passes over stray text, so the
file is first cut into games here.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.records import limits
from abstract_games.records.foreign.importing import at_line
from abstract_games.records.lines import UNENCODABLE
from abstract_games.records.notes import Notes
from abstract_games.records.syntax import Fault, numbered_lines

VALUE = r"\[(?:[^\\\]]|\\.)*+\]"

_START = re.compile(r"\(\s*(?:;|\Z)")
_IN_GAME = re.compile(rf"{VALUE}|[^A-Za-z \t\f\v]")
_REST_OF_VALUE = re.compile(VALUE.removeprefix(r"\["))


class Node(NamedTuple):
    line: int
    properties: dict[str, list[str]]
    """The values of each property, unescaped."""


def main_lines(lines: Iterable[str], notes: Notes) -> Iterator[list[Node]]:
    numbered, has_games = numbered_lines(lines), False
    for number, line in numbered:
        at = 0
        while found := _START.search(line, at):
            _pass_over(line[at : found.start()], number, notes)
            game = _GameText(number, line, found.start(), numbered)
            nodes = game.main_line()
            notes.left_out["side variation"] += game.variations
            yield nodes
            number, line, at, has_games = game.number, game.line, game.at, True
        _pass_over(line[at:], number, notes)
    if not has_games and notes.omissions:
        raise Fault(1, "", "there is no game in this text: one starts with (;")


def _pass_over(text: str, line: int, notes: Notes) -> None:
    """Mail and web pages leave text around games. But a stray property is part of a broken one."""
    if re.search(r"[A-Z]\[", text):
        raise Fault(line, text, f"{quoted(text)} is outside any game; one starts with (;")
    notes.left_out["stray line"] += bool(text.strip(" \t\ufeff\x1a\0"))


class _GameText:
    """One game, from its opening parenthesis to the one that closes it."""

    def __init__(self, number: int, line: str, at: int, later: Iterator[tuple[int, str]]) -> None:
        self.number, self.line, self.at, self._later = number, line, at, later
        self.variations = 0
        self._first, self._from, self._size = number, at, 0
        self._parts: list[str] = []
        self._lines_of_nodes: list[int] = []
        depth, previous = 0, ""
        while depth or not previous:
            mark = self._next_mark()
            depth += (mark == "(") - (mark == ")")
            self.variations += (previous, mark) == (")", "(")
            previous = mark
            if mark == ";":
                self._lines_of_nodes.append(self.number)
            if depth > limits.DEEPEST_NESTING:
                raise Fault(self.number, mark, limits.NESTED_TOO_DEEPLY)
            if len(self._lines_of_nodes) > limits.MOST_WORDS:
                raise Fault(self.number, mark, limits.TOO_MANY_WORDS)
        self._parts.append(self.line[self._from : self.at])

    def _next_mark(self) -> str:
        while True:
            if not (found := _IN_GAME.search(self.line, self.at)):
                self._next_line()
                continue
            self.at = found.end()
            if found[0] in ("(", ";", ")"):
                return found[0]
            if found[0] == "[":
                self._next_line()
                while not (end := _REST_OF_VALUE.match(self.line)):
                    self._next_line()
                self.at = end.end()
            elif found[0][0] != "[":
                problem = f"{quoted(found[0])} is outside a value; inside one, ] is written \\]"
                raise Fault(self.number, self.line, problem)

    def _next_line(self) -> None:
        self._parts.append(self.line[self._from :])
        self._size += len(self._parts[-1]) + 1
        if self._size > limits.LONGEST_GAME:
            raise Fault(self._first, "", limits.GAME_TOO_LONG)
        if (following := next(self._later, None)) is None:
            raise Fault(self._first, "", "this game is never closed; it may have been cut off")
        (self.number, self.line), self.at, self._from = following, 0, 0

    def main_line(self) -> list[Node]:
        from sgfmill import sgf_grammar

        text = "\n".join(self._parts)
        try:
            if not re.match(r"\(\s*;", text):
                raise ValueError("a game starts with (;")
            tree = sgf_grammar.parse_sgf_game(text.encode(errors="surrogateescape"))
        except ValueError as error:
            raise Fault(self._first, text, f"this is not SGF: {error}") from None
        # The lines were read as UTF-8, which kept any other bytes for the encoding that CA names.
        declared = tree.sequence[0].get("CA") if UNENCODABLE.search(text) else None
        encoding = declared[0].decode("ascii", "replace") if declared else "UTF-8"
        nodes = []
        raw_nodes = sgf_grammar.main_sequence_iter(tree)
        for line, raw in zip(self._lines_of_nodes, raw_nodes, strict=False):
            with at_line(line):
                if "" in raw:
                    raise GameError("the name of a property is in capitals, such as B or AW")
                properties = {name: [_text(it, encoding) for it in raw[name]] for name in raw}
            nodes.append(Node(line, properties))
        return nodes


def _text(raw: bytes, encoding: str) -> str:
    from sgfmill import sgf_grammar

    try:
        return str(sgf_grammar.text_value(raw.decode(encoding).encode()).decode())
    except (ValueError, LookupError):
        problem = (
            f"the text is not {quoted(encoding)}: save it as UTF-8, or name its encoding in CA"
        )
        raise GameError(problem) from None


def written(name: str, *values: str) -> str:
    """A property with its values."""
    return name + "".join("[" + re.sub(r"[\\\]]", r"\\\g<0>", it) + "]" for it in values)
