"""Moves as people write them, where it takes the position to tell what a word means."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

from abstract_games.core.errors import GameError, IllegalMoveError, NotationError
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed

S_contra = TypeVar("S_contra", contravariant=True)

Steps: TypeAlias = list[tuple[M, State[M]]]
"""Moves in order, each with the state after it."""

_LONGEST_WORD = 1000
_LONGEST_TURN, _LONGEST_PART = 100, 16


@runtime_checkable
class Readable(Protocol[S_contra]):
    """A game that also reads the notation which its players use."""

    def readings(self, state: S_contra, word: str, /) -> Iterable[Sequence[str]]:
        """Each thing that a word may mean here, as the texts of one move or more.

        It gives none for a word of another notation. The caller checks that the moves are legal.

        :raises GameError: if the word is in this notation, but can mean nothing.
        """
        ...


def read_moves(game: Game[M], state: State[M], word: str) -> Steps[M]:
    """What one word plays: a move, a whole turn, or whatever the game's own notation makes of it.

    A pass that is the only legal move may have been left out before it.

    :raises NotationError: if the word has no reading, or more than one.
    :raises IllegalMoveError: if it stands for a move that is illegal.
    """
    try:
        return _read(game, state, word)
    except ValueError as error:
        refusal = error
    passes: Steps[M] = []
    while len(passes) < 2 and (step := forced_pass(game, state)):
        passes.append(step)
        _, state = step
        with suppress(IllegalMoveError):
            return passes + _read(game, state, word)
    raise refusal


def forced_pass(game: Game[M], state: State[M]) -> tuple[M, State[M]] | None:
    """The pass and the state after it, if the mover can do nothing else."""
    legal = state.legal_moves()
    is_forced = len(legal) == 1 and game.format_move(legal[0]) == "pass"
    return (legal[0], state.apply(legal[0])) if is_forced else None


def _read(game: Game[M], state: State[M], word: str) -> Steps[M]:
    try:
        move = game.parse_move(word)
        as_parsed = [(move, state.apply(move))]
    except ValueError as error:
        refusal = error
    else:
        # What we write always reads as itself. In other letters it may be the game's own notation.
        is_exact = game.format_move(move) == word
        return as_parsed if is_exact else _in_own_notation(game, state, word) or as_parsed
    is_move = isinstance(refusal, IllegalMoveError)
    for reader in (_in_own_notation,) if is_move else (_in_own_notation, _as_turn, _as_capture):
        if len(word) <= _LONGEST_WORD and (steps := reader(game, state, word.strip())):
            return steps
    raise refusal


def _in_own_notation(game: Game[M], state: State[M], word: str) -> Steps[M]:
    if not hasattr(game, "readings"):
        return []
    found: list[Steps[M] | GameError] = []
    for texts in game.readings(state, word):
        try:
            found.append(_played(game, state, texts))
        except GameError as error:
            found.append(error)
    return _only(game, word, found)


def _played(game: Game[M], state: State[M], texts: Sequence[str]) -> Steps[M]:
    steps: Steps[M] = []
    for number, text in enumerate(texts, 1):
        move = game.parse_move(text)
        try:
            if text != "pass" and len(texts) > 1 and (step := forced_pass(game, state)):
                steps.append(step)
                state = step[1]
            state = state.apply(move)
        except IllegalMoveError as error:
            if len(texts) == 1:
                raise
            where = f"at {text}, its move {number}: {error}"
            raise IllegalMoveError(error.state, move, error.code, where) from None
        steps.append((move, state))
    return steps


def _as_turn(game: Game[M], state: State[M], word: str) -> Steps[M]:
    if len(word) > _LONGEST_TURN or len(word.split()) != 1:
        return []

    def go_on(steps: Steps[M], now: State[M], rest: str) -> Iterator[Steps[M] | GameError]:
        for length in range(1, min(len(rest), _LONGEST_PART) + 1):
            try:
                move = game.parse_move(rest[:length])
                longer = [*steps, (move, after := now.apply(move))]
            except ValueError as error:
                if isinstance(error, IllegalMoveError) and length == len(rest):
                    yield error
                continue
            text = game.format_move(move)
            if length == len(rest):
                yield longer
            elif after.to_move is state.to_move and after.outcome is None:
                for sequel in _sequels(text, rest[length:]):
                    yield from go_on(longer, after, sequel)
            elif any(_parsed(game, sequel) for sequel in _sequels(text, rest[length:])):
                yield NotationError(word, f"the turn ends after {text}")

    return _only(game, word, go_on([], state, word))


def _sequels(previous: str, rest: str) -> list[str]:
    """What the rest of a turn may stand for: ``x10`` after ``26x17`` is ``17x10``."""
    if rest[0] == "/":
        return [rest[1:], f"x{rest[1:]}"]
    *path, end = re.split("[-x]", previous)
    return [rest, end + rest] if path and rest[0] in "-–xX" else [rest]


def _as_capture(game: Game[M], state: State[M], word: str) -> Steps[M]:
    for move in _parsed(game, re.sub("(?<=.)[xX]", "-", word, count=1)):
        after = state.apply(move)
        if hasattr(state, "pieces") and _count_pieces(after) >= _count_pieces(state):
            raise NotationError(word, f"x marks a capture, but {game.format_move(move)} is none")
        return [(move, after)]
    return []


def _count_pieces(state: Any) -> int:
    return sum(len(pile) for pile in state.pieces().values())


def _parsed(game: Game[M], text: str) -> list[M]:
    try:
        return [game.parse_move(text)]
    except ValueError:
        return []


def _only(game: Game[M], word: str, found: Iterable[Steps[M] | GameError]) -> Steps[M]:
    """The one reading that can be played, or else why none can, if there is a reading at all."""
    errors, readings = [], {}
    for each in found:
        if isinstance(each, GameError):
            errors.append(each)
        else:
            readings[tuple(move for move, _ in each)] = each
    if len(readings) > 1:
        meanings = (repr(" ".join(map(game.format_move, moves))) for moves in readings)
        raise NotationError(word, f"it could mean {listed(meanings, 'or')}")
    if errors and not readings:
        raise errors[0]
    return next(iter(readings.values()), [])


def steps_of(game: Game[M], state: State[M], given: M | str) -> Steps[M]:
    """As :func:`read_moves`, for a move or a word."""
    if isinstance(given, str):
        return read_moves(game, state, given)
    return [(given, state.apply(given))]
