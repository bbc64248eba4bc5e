"""The state of any game that is made with the kit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol, Self, TypeVar

from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS, Player
from abstract_games.kit import events
from abstract_games.kit.appearance import Appearance
from abstract_games.kit.engine import Engine, Held, Leaves
from abstract_games.kit.position import Position

P = TypeVar("P", bound=Position)
M = TypeVar("M")


class State(Held[P, M]):
    """A position of one game under its rules. ``repr`` shows its notation, ``str`` its board.

    Get one from the game: its constructor and fields are private. Only methods that take a move
    raise.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def outcome(self) -> Outcome | None: ...  # type: ignore[override]

    @property
    def to_move(self) -> Player:
        """The player who decides next. It can be the same player several times in a row."""
        return PLAYERS[self._leaves[-1]]

    def legal_moves(self) -> tuple[M, ...]:
        """Every legal move, by ascending action index; none when the game is over."""
        return self._engine.legal_moves(self)

    def apply(self, move: M, /) -> Self:
        """The state after a move.

        :raises IllegalMoveError: for anything but a legal move.
        """
        return self._engine.apply(self, move)  # type: ignore[return-value]

    @property
    def position(self) -> P:
        """The position as the rules see it."""
        return self._engine.position(self)

    @property
    def rules(self) -> str:
        """The rule set, with any parameters."""
        return self._game.rules

    @property
    def _game(self) -> Appearance[P, M]:
        return self._engine.game

    def explain(self, move: M, /) -> tuple[object, ...]:
        """The events of a move, in order. This always runs the rules as they are written.

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        with events.listening() as reported:
            after: Self = Engine.apply(self._engine, self, move)  # type: ignore[assignment]
        if not reported:
            reported += self._changes(move, after) or [events.Played(self.to_move, str(move))]
        if after.outcome:
            reported.append(self._game.ending(after.position, after.outcome))
        return tuple(reported)

    def _changes(self, move: M, after: Self) -> list[events.Change]:
        clicks = self._game._entry(move).action.clicks
        named = [self._engine.layout.site(name, self.to_move) for name in clicks]
        return events.changes(self.pieces(), after.pieces(), named)

    def summarize_moves(self) -> tuple[str, ...]:
        """A few lines that cover all the legal moves."""
        return tuple(self._game.summarize_moves(self.position, self.legal_moves()))

    def text_spans(self) -> tuple[tuple[str, Player | None], ...]:
        """``str(state)`` in pieces, each with the player that it stands for, or ``None``."""
        return tuple(self._game.text_spans(self.position))

    def svg(self, move: M | None = None, /) -> str:
        """An ``<svg>`` element: this state or, given a move, the state after it with its events.

        The text shows as a picture in a notebook.

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        from abstract_games.render.svg import Picture

        if move is None:
            return Picture(self._game.svg(self.position, ()))
        after, shown = self.apply(move), self.explain(move)
        if type(self._game).svg is Appearance.svg and not isinstance(shown[0], events.Change):
            shown = tuple(self._changes(move, after))
        return Picture(self._game.svg(after.position, shown))

    def _repr_svg_(self) -> str:
        return self.svg()

    def pieces(self) -> Mapping[str, Sequence[tuple[Player | None, str]]]:
        """For each occupied cell, the owner and kind of each piece on it, bottom first."""
        return self._game.pieces_in(self.position)

    def targets(self) -> Sequence[str]:
        """The ``data-target`` of each element of the picture that can be clicked."""
        return self._game.targets()

    def clicks(self, move: M, /) -> Sequence[str]:
        """What a person clicks, in order, to try this move. What is no target is a button.

        :raises GameError: if it is not a move of this game.
        """
        self._game._entry(move)
        return tuple(self._game.clicks(self.position, move))

    def click_orders(self, move: M, /) -> Sequence[Sequence[str]]:
        """Every order in which the move may be clicked, starting with :meth:`clicks`.

        :raises GameError: if it is not a move of this game.
        """
        self._game._entry(move)
        return tuple(map(tuple, self._game.click_orders(self.position, move)))

    def move_meant(self, clicks: Sequence[str], /) -> M | None:
        """The illegal move that these clicks try, or ``None`` if they do not belong together.

        :raises GameError: if they try something that is a move in no position.
        """
        return self._game.move_meant(self.position, tuple(clicks))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._leaves == other._leaves and self._engine.is_like(other._engine)

    def __hash__(self) -> int:
        return hash(self._leaves)

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (self._game, self._leaves, self.outcome)

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return "".join(span for span, _ in self.text_spans())

    def __repr__(self) -> str:
        text = self._game.write_position(self.position)
        return f"<{type(self._game).__name__}State {self.rules} {text!r}>"


class _Playable(Protocol[P, M]):
    @property
    def _engine(self) -> Engine[P, M]: ...
    def __hash__(self) -> int: ...


@lru_cache(maxsize=64)
def _engine_of(game: _Playable[P, M]) -> Engine[P, M]:
    """Each pickle brings a game object of its own. Equal ones need not each gather their moves."""
    return game._engine


def _restored(game: _Playable[P, M], leaves: Leaves, outcome: Outcome | None) -> Held[P, M]:
    _engine_of(game).refresh()
    return _engine_of(game).restored(leaves, outcome)
