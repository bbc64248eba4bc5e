"""All that a game has to implement."""

from __future__ import annotations

from typing import Protocol, Self, TypeVar, runtime_checkable

from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player

M = TypeVar("M")


@runtime_checkable
class State(Protocol[M]):
    """An immutable position, with its rule set, of a game whose moves have type ``M``."""

    @property
    def to_move(self) -> Player:
        """The player who decides next. It can be the same player several times in a row."""
        ...

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` while it goes on."""
        ...

    def legal_moves(self) -> tuple[M, ...]:
        """Every legal move, in a fixed order; empty exactly when the game is over."""
        ...

    def apply(self, move: M, /) -> Self:
        """The state after a move. This state stays as it is.

        :raises IllegalMoveError: for a move that is not in :meth:`legal_moves`.
        """
        ...


@runtime_checkable
class Game(Protocol[M]):
    """A game under one rule set: its start and its notation."""

    @property
    def name(self) -> str:
        """The name that :func:`~abstract_games.load` and records know the game by."""
        ...

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        ...

    def initial_state(self) -> State[M]:
        """The state before the first move."""
        ...

    def parse_move(self, text: str, /) -> M:
        """Read a move. Whether it is legal is for :meth:`State.apply` to say.

        :raises NotationError: if the text can be a move in no position.
        """
        ...

    def format_move(self, move: M, /) -> str:
        """Write a move as one word."""
        ...

    def parse_state(self, text: str, /) -> State[M]:
        """Read and validate a position.

        :raises NotationError: if the text has the wrong shape.
        :raises InvalidStateError: if the position breaks the rules.
        """
        ...

    def format_state(self, state: State[M], /) -> str:
        """Write a position on one line."""
        ...
