"""The immutable boop. state."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import final

import attrs

from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS, Player
from abstract_games.games.boop import text, views
from abstract_games.games.boop.events import BoopEvent, events_of
from abstract_games.games.boop.kernel import NO_MOVES, MoveSets, Position, legal_sets, play
from abstract_games.games.boop.moves import TABLE, BoopMove, moves_in
from abstract_games.games.boop.notation import format_position
from abstract_games.games.boop.refusals import refusal
from abstract_games.games.boop.views import Phase, Piece, Pool, Square
from abstract_games.games.common.game import PackedState


@final
@attrs.frozen(match_args=False, repr=False, weakref_slot=False)
class BoopState(PackedState):
    """A boop. position under one rule set. ``repr`` shows its notation, ``str`` its board.

    Get one by play, from :meth:`Boop.parse_state` or from :meth:`Boop.setup`. The constructor and
    the fields are private, and may change in any release. Only methods that take a move raise.
    """

    _position: Position

    @property
    def to_move(self) -> Player:
        """The player who decides next."""
        return PLAYERS[self._position[5]]

    @property
    def outcome(self) -> Outcome | None:
        """The winner, for the reason ``three-cats`` or ``eight-cats``; ``None`` until then."""
        return views.outcome_of(self._position)

    def legal_moves(self) -> tuple[BoopMove, ...]:
        """Every legal move, by ascending action index; none when the game is over."""
        global _latest
        sets = legal_sets(self._position)
        _latest = self, sets
        return moves_in(sets)

    def apply(self, move: BoopMove, /) -> BoopState:
        """The state after a move, with its boops and any graduation that needs no choice.

        :raises IllegalMoveError: for anything but a legal move.
        """
        asked, sets = _latest
        if asked is not self:
            sets = legal_sets(self._position)
        if type(move) in _MOVE_TYPES and sets[(code := move._code) >> 6] & _BITS[code & 63]:
            after = _new(BoopState)
            _set_position(after, play(self._position, code))
            return after
        raise IllegalMoveError(self, move, *refusal(self._position, move))

    def explain(self, move: BoopMove, /) -> tuple[BoopEvent, ...]:
        """The events of a move, in order.

        >>> game = Boop()
        >>> for event in ag.play(game, "Kc3").explain(game.parse_move("Kd4")):
        ...     print(event)
        player 2 places a kitten on d4
        player 1's kitten is booped from c3 to b2

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        self.apply(move)
        return tuple(events_of(self._position, move))

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        return views.RULE_SETS[self._position[-1]]

    @property
    def bed(self) -> Mapping[Square, Piece]:
        """The piece on each occupied square, from ``a1`` along the ranks to ``f6``."""
        return MappingProxyType(views.bed_of(self._position))

    @property
    def pools(self) -> Mapping[Player, Pool]:
        """Each player's pieces off the bed."""
        return MappingProxyType(views.pools_of(self._position))

    @property
    def phase(self) -> Phase:
        """Whether the mover places or graduates."""
        return views.phase_of(self._position)

    def summarize_moves(self) -> tuple[str, ...]:
        """A few lines that cover all the legal moves."""
        return tuple(text.move_summary(self._position))

    def text_spans(self) -> tuple[tuple[str, Player | None], ...]:
        """``str(state)`` in pieces, each with the player that it stands for, or ``None``."""
        return tuple(text.board_spans(self._position))

    def svg(self, move: BoopMove | None = None, /) -> str:
        """An ``<svg>`` element: this state or, given a move, the state after it with its events.

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        from abstract_games.games.boop.picture import draw

        if move is None:
            return draw(self._position, ())
        return draw(self.apply(move)._position, self.explain(move))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "".join(span for span, _ in self.text_spans())

    def __repr__(self) -> str:
        return f"<BoopState {self.rules} {format_position(self._position)!r}>"


# Play spends its time in ``legal_moves`` and ``apply``, so they skip ``__init__`` and lookups.
_new = object.__new__
_set_position = vars(BoopState)["_position"].__set__
_MOVE_TYPES = TABLE.types
_BITS = tuple(1 << bit for bit in range(64))

# The state last asked for its moves, which is usually the next to apply one. It is read and
# replaced as one pair, so threads cannot mix one state with another's moves.
_latest: tuple[BoopState | None, MoveSets] = (None, NO_MOVES)
