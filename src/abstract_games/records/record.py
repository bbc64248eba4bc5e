"""One game, checked and immutable."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, TypeAlias, final

import attrs

from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.history import without_past
from abstract_games.core.play import start_of
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.reading import steps_of
from abstract_games.core.wording import counted, quoted
from abstract_games.records import tags as tagging
from abstract_games.records.marks import drop_marks_after

# The moves, last first, as (earlier steps, move, comment): one more is added without copying any.
_Steps: TypeAlias = "tuple[_Steps, Any, str | None] | None"


def _linked(moves: Iterable[object], comments: Mapping[int, str]) -> _Steps:
    steps: _Steps = None
    for number, move in enumerate(moves, 1):
        steps = steps, move, comments.get(number)
    return steps


def _in_order(steps: _Steps) -> tuple[tuple[Any, str | None], ...]:
    found = []
    while steps:
        steps, move, comment = steps
        found.append((move, comment))
    return tuple(reversed(found))


class _Comments(Mapping[int, str]):
    """Read-only, and unlike a mapping proxy it can be pickled."""

    def __init__(self, by_number: dict[int, str]) -> None:
        self._by_number = by_number

    def __getitem__(self, number: int) -> str:
        return self._by_number[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._by_number)

    def __len__(self) -> int:
        return len(self._by_number)

    def __repr__(self) -> str:
        return repr(self._by_number)


@attrs.frozen
class _Contents(Generic[M]):
    game: Game[M]
    start: State[M]
    final_state: State[M]
    steps: _Steps = attrs.field(eq=_in_order, repr=False)
    preface: str | None
    own_tags: tuple[tuple[str, str], ...] = ()
    awarded: str | None = None  # a result that is not the board's


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Record(Generic[M]):
    """A game's start, its legal moves from there, and its tags and comments.

    >>> record = Record(ag.load("boop"), "Kc3", tags={"First": "Ada"})
    >>> record = record.with_move("Kd4", comment="boops c3 to b2")
    >>> len(record.moves), record.tags["first"], record.result
    (2, 'Ada', 'unfinished')

    :param game: the game and rule set.
    :param moves: one string of moves, or an iterable of moves and their texts, as
        :func:`~abstract_games.play` takes them.
    :param start: the first state, by default the game's initial one. It starts with no past, as
        its text does.
    :param tags: as for :meth:`with_tags`.
    :param comments: as in :attr:`comments`.
    :raises GameError: for a move that cannot be read or is illegal, a start from another game, a
        tag that is not allowed or is untrue, or a comment that is no text or belongs to no move.
    :raises TypeError: if the game, the moves, the tags or the comments are something else.
    """

    _contents: _Contents[M]

    def __init__(
        self,
        game: Game[M],
        moves: str | Iterable[M | str] = (),
        *,
        start: State[M] | None = None,
        tags: Mapping[str, str] | None = None,
        comments: Mapping[int, str] | None = None,
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"a record takes a game, such as ag.load gives, not {quoted(game)}")
        if not isinstance(moves, Iterable):
            raise TypeError(f"moves must be a string or a list, not {quoted(moves)}")
        state = start = without_past(game, start_of(game, start))
        played: list[M] = []
        for number, given in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
            try:
                steps = steps_of(game, state, given)
            except GameError as error:
                error.add_note(f"in move {number}, {quoted(given)}")
                raise
            played += (move for move, _ in steps)
            _, state = steps[-1]
        record = of_checked_moves(game, start, state, played, {})
        record = record.with_comments(comments) if comments else record
        record = record.with_tags(tags) if tags else record
        self.__attrs_init__(record._contents)

    @property
    def game(self) -> Game[M]:
        """The game and rule set."""
        return self._contents.game

    @property
    def start(self) -> State[M]:
        """The state before the first move."""
        return self._contents.start

    @property
    def final_state(self) -> State[M]:
        """The state after the last move."""
        return self._contents.final_state

    @property
    def moves(self) -> tuple[M, ...]:
        """The moves in order."""
        return self._moves

    @property
    def comments(self) -> Mapping[int, str]:
        """Each comment by the number of its move, from 1. The game's own comment is number 0."""
        return self._comments

    @property
    def tags(self) -> Mapping[str, str]:
        """The tags in order, ``Game``, ``Result`` and their like included. Names ignore case."""
        return self._tags

    # attrs turns these into slots, which have no docstrings: hence the properties above.
    @cached_property
    def _moves(self) -> tuple[M, ...]:
        return tuple(move for move, _ in _in_order(self._contents.steps))

    @cached_property
    def _comments(self) -> Mapping[int, str]:
        steps = _in_order(self._contents.steps)
        notes = enumerate((self._contents.preface, *(comment for _, comment in steps)))
        return _Comments({number: note for number, note in notes if note is not None})

    @cached_property
    def _tags(self) -> Mapping[str, str]:
        game = self.game
        pairs = [("Format", tagging.FORMAT), ("Game", game.name), ("Rules", game.rules)]
        if self.start != game.initial_state():
            pairs.append(("Start", game.format_state(self.start)))
        ending = [("Result", self.result), ("Final", game.format_state(self.final_state))]
        return tagging.Tags([*pairs, *self._contents.own_tags, *ending])

    @property
    def result(self) -> str:
        """``first``, ``second``, ``draw`` or ``unfinished``: on the board, or by resignation."""
        return self._contents.awarded or tagging.result_of(self.final_state.outcome)

    @property
    def winner(self) -> Player | None:
        """The winner by :attr:`result`, or ``None`` for a draw or an unfinished game."""
        return tagging.WINNERS[self.result]

    def states(self) -> Iterator[State[M]]:
        """The start, then the state after each move, lazily."""
        state = self.start
        yield state
        for move in self.moves:
            state = state.apply(move)
            yield state

    def turn_numbers(self) -> Iterator[int]:
        """For each move, the number of the whole turn that it is in, from 1."""
        number, mover = 0, None
        for _, state in zip(self.moves, self.states(), strict=False):
            number += state.to_move is not mover
            mover = state.to_move
            yield number

    def with_move(self, move: M | str, comment: str | None = None) -> Record[M]:
        """This record with one more move, given as itself or as text.

        If the text stands for several moves, the comment belongs to the last.

        :raises NotationError: if the text is no move.
        :raises IllegalMoveError: if the move is illegal.
        :raises GameError: if a ``Termination`` has already given the game a result.
        """
        if self._contents.awarded:
            raise GameError(f"the game has ended: {quoted(self.tags['Termination'])}")
        *earlier, (played, after) = steps_of(self.game, self.final_state, move)
        comment = None if comment is None else _text(comment, "a comment")
        steps = self._contents.steps
        for each, _ in earlier:
            steps = steps, each, None
        steps = steps, played, comment
        return _holding(attrs.evolve(self._contents, final_state=after, steps=steps))

    def with_comments(self, comments: Mapping[int, str | None]) -> Record[M]:
        """This record with any moves' comments added, replaced or, for ``None``, removed.

        The moves are numbered as in :attr:`comments`.

        >>> record = Record(ag.load("boop"), "Kc3 Kd4 Ka1").with_comments({2: "boops c3 to b2"})
        >>> dict(record.comments)
        {2: 'boops c3 to b2'}

        :raises GameError: for a comment that is no text, or a number that is no move's.
        """
        merged, count = dict(self.comments), len(self.moves)
        for number, comment in _items(comments, "comments"):
            if number not in range(count + 1):
                raise GameError(f"comment {quoted(number)} belongs to none of the {count} moves")
            if comment is None:
                merged.pop(number, None)
            else:
                merged[number] = _text(comment, "a comment")
        steps = _linked(self.moves, merged)
        return _holding(attrs.evolve(self._contents, steps=steps, preface=merged.get(0)))

    def with_tags(self, tags: Mapping[str, str | None]) -> Record[M]:
        """This record with tags added, replaced or, for ``None``, removed.

        ``Game``, ``Final`` and their like may be given, but must be true. ``Termination`` lets a
        game that is not over have any ``Result``:

        >>> record = Record(ag.load("boop"), "Kc3")
        >>> record.with_tags({"Termination": "resigned", "Result": "second"}).winner
        <Player.SECOND: 2>

        :raises GameError: for a name that is not allowed, or a value that is no text or is untrue.
        """
        merged = {name.lower(): (name, value) for name, value in self._contents.own_tags}
        if len({tagging.key_of(name) for name, _ in _items(tags, "tags")}) < len(tags):
            raise GameError(f"two of the tags {quoted(list(tags))} differ only in letter case")
        for name, value in tags.items():
            if value is not None:
                merged[name.lower()] = name, _text(value, f"the value of {name}")
            elif name.lower() in tagging.DERIVED:
                raise GameError(f"the tag {name} describes the game itself, and cannot be removed")
            else:
                merged.pop(name.lower(), None)

        outcome, terminated = self.final_state.outcome, "termination" in merged
        result = self.result if terminated else tagging.result_of(outcome)
        for key, (name, value) in list(merged.items()):
            if key == "result":
                result = tagging.checked_result(value, outcome, terminated)
            elif key in tagging.DERIVED:
                self._check_derived(name, value)
        own = tuple(pair for key, pair in merged.items() if key not in tagging.DERIVED)
        awarded = None if result == tagging.result_of(outcome) else result
        return _holding(attrs.evolve(self._contents, own_tags=own, awarded=awarded))

    def up_to(self, moves: int) -> Record[M]:
        """This record with only its first so many moves. If any go, so does a ``Termination``.

        :raises TypeError: if the count is no whole number.
        :raises ValueError: if it is negative, or more than there are.
        """
        count = whole_number("moves", moves, most=len(self.moves))
        if count == len(self.moves):
            return self
        tags = dict(self.with_tags({"Termination": None, tagging.STATED: None})._contents.own_tags)
        drop_marks_after(count, tags)
        comments = {number: text for number, text in self.comments.items() if number <= count}
        return Record(self.game, self.moves[:count], start=self.start, tags=tags, comments=comments)

    def _check_derived(self, name: str, value: str) -> None:
        match name.lower():
            case "format":
                tagging.check_format(value)
            case "final":
                tagging.check_final(value, self.game, self.final_state)
            case "finalaftermoves":
                tagging.check_move_count(value, len(self.moves))
            case "start":
                if self.game.parse_state(value) != self.start:
                    raise GameError(f"{name} is not where this record starts: use start=")
            case "game" if value.strip().lower() in tagging.names_of(self.game):
                pass
            case "rules" if tagging.names_rules_of(self.game, value):
                pass
            case _:
                if value.strip().lower() != self.tags[name].lower():
                    raise GameError(f"{name} is {quoted(self.tags[name])}, not {quoted(value)}")

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, since pickle would recurse once for each step.
        bare = attrs.evolve(self._contents, steps=None)
        return _unpickled, (bare, self.moves, dict(self.comments))

    def __repr__(self) -> str:
        moves = counted(len(self.moves), "move")
        return f"<Record {self.game.name} {self.game.rules}, {moves}, {self.result}>"


def _holding(contents: _Contents[M]) -> Record[M]:
    record: Record[M] = object.__new__(Record)
    record.__attrs_init__(contents)
    return record


def _unpickled(bare: _Contents[M], moves: Iterable[M], comments: Mapping[int, str]) -> Record[M]:
    return _holding(attrs.evolve(bare, steps=_linked(moves, comments)))


def _items(mapping: Mapping[Any, str | None], what: str) -> Iterable[tuple[Any, str | None]]:
    if not isinstance(mapping, Mapping):
        raise TypeError(f"{what} must be a dictionary, not {quoted(mapping)}")
    return mapping.items()


def _text(value: str, what: str) -> str:
    if not isinstance(value, str):
        raise GameError(f"{what} must be text, not {quoted(value)}")
    return value


def of_checked_moves(
    game: Game[M],
    start: State[M],
    final_state: State[M],
    moves: Iterable[M],
    comments: Mapping[int, str],
) -> Record[M]:
    """A record of moves that the caller has just played, which saves playing them again."""
    return _holding(_Contents(game, start, final_state, _linked(moves, comments), comments.get(0)))
