"""One state under examination, and how a check reports a fault in it."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import attrs

from abstract_games.core.protocols import Game, State
from abstract_games.core.wording import quoted

_FEW_MOVES = 16
_SAMPLE = 4


class Broken(Exception):
    """A law does not hold in the state at hand."""

    def __init__(self, problem: str, law: str | None = None) -> None:
        self.problem, self.law = problem, law


@contextmanager
def under(law: str) -> Iterator[None]:
    """Charge this law with any fault in the block, the game's own errors included."""
    try:
        yield
    except Broken as broken:
        broken.law = broken.law or law
        raise
    except Exception as error:
        raise Broken(f"the game raised {quoted(error)}", law) from error


@attrs.define
class Knowledge:
    """What has been learnt of a game across states."""

    game: Game[Any]
    rng: random.Random
    moves: list[Any] = attrs.Factory(list)
    """Moves of the game, legal somewhere or not, to offer where they are not."""
    seen: dict[State[Any], tuple[str, tuple[Any, ...]]] = attrs.Factory(dict)
    """The text and the legal moves of each state checked."""


@attrs.define
class Case:
    known: Knowledge
    state: State[Any]
    thorough: bool
    """Whether the costlier checks take every move, or only a sample when there are many."""

    @property
    def game(self) -> Game[Any]:
        return self.known.game

    def some(self, moves: Sequence[Any]) -> Sequence[Any]:
        if self.thorough or len(moves) <= _FEW_MOVES:
            return moves
        return self.known.rng.sample(moves, _SAMPLE)

    def unlisted_moves(self) -> list[Any]:
        legal = set(self.state.legal_moves())
        return [move for move in self.known.moves if move not in legal]

    def name(self, move: object) -> str:
        try:
            return quoted(self.game.format_move(move))
        except Exception:
            return quoted(move)


Check = Callable[[Case], None]


def error_of(call: Callable[[Any], object], move: object) -> Exception | None:
    try:
        call(move)
    except Exception as error:
        return error
    return None
