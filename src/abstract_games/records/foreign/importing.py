"""One game of another format on its way to a record."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from abstract_games.core.errors import GameError, IllegalMoveError
from abstract_games.core.protocols import Game, State
from abstract_games.core.reading import read_moves
from abstract_games.core.wording import quoted
from abstract_games.records import limits, marks, tags
from abstract_games.records.record import Record, of_checked_moves
from abstract_games.records.syntax import Fault

UNSTATED = "unstated"
"""The ``Termination`` of a game that has a result, but no end on the board and no reason."""
RENAMED = "Original"
"""What is put before the name of a file's tag that would mean something else in a record."""


@contextmanager
def at_line(line: int, text: str = "", prefix: str = "") -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise Fault(line, text, f"{prefix}{error}") from error


def built_in(game: Game[Any]) -> Any:
    """The game, whose other members the formats use, once it is known to be no mere namesake."""
    if not any(cls.__module__.startswith("abstract_games.games.") for cls in type(game).__mro__):
        raise GameError(f"this format is for the built-in {game.name}, not another of that name")
    return game


class Import:
    def __init__(self, game: Game[Any], start: State[Any]) -> None:
        self.game = game
        self.start = self.state = start
        self.moves: list[Any] = []
        self._tags: dict[str, tuple[str, str]] = {}
        self._comments: dict[int, list[str]] = defaultdict(list)
        self.marks: dict[int, list[str]] = defaultdict(list)

    def has_tag(self, name: str) -> bool:
        return name.lower() in self._tags

    def add_tag(self, name: str, value: str) -> None:
        if len(self._tags) == limits.MOST_TAGS:
            raise GameError(limits.TOO_MANY_TAGS)
        name = re.sub("[^A-Za-z0-9_]", "_", name)
        for candidate in (name, RENAMED + name, RENAMED * 2 + name):
            if tags.is_free(candidate) and not self.has_tag(candidate):
                self._tags[candidate.lower()] = candidate, value
                return
        raise GameError(f"the tag {quoted(name)} is given too often")

    def add_comment(self, text: str) -> None:
        self._comments[len(self.moves)].append(text)

    def add_mark(self, text: str) -> None:
        self.marks[len(self.moves)].append(text)

    def play(self, word: str, line: int, written: str) -> None:
        """Play a word of our own or the players' notation, which the file has as ``written``."""
        try:
            steps = read_moves(self.game, self.state, word)
        except GameError as error:
            verdict = "is illegal" if isinstance(error, IllegalMoveError) else "is no move here"
            problem = getattr(error, "problem", error)
            where = f"move {len(self.moves) + 1}, {quoted(written)},"
            raise Fault(line, written, f"{where} {verdict}: {problem}") from error
        self.moves += (move for move, _ in steps)
        _, self.state = steps[-1]
        if len(self.moves) > limits.MOST_MOVES:
            raise Fault(line, written, limits.TOO_MANY_MOVES)

    def finish(self, result: str | None, termination: str) -> Record[Any]:
        """The record, with the result that the file states or, for ``None``, the board's."""
        comments = {number: "\n".join(parts) for number, parts in self._comments.items()}
        if any(len(comment) > limits.LONGEST_COMMENT for comment in comments.values()):
            raise GameError(limits.COMMENT_TOO_LONG)
        on_board = tags.result_of(self.state.outcome)
        if result not in (None, on_board) and not self.has_tag("Termination"):
            self.add_tag("Termination", termination)
        if self.marks:
            self.add_tag(marks.TAG, marks.packed(self.marks))
        record = of_checked_moves(self.game, self.start, self.state, self.moves, comments)
        return record.with_tags({**dict(self._tags.values()), "Result": result or on_board})
