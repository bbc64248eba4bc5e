"""The immutable Highrise state."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import final

import attrs

from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS, Player
from abstract_games.games.common.game import PackedState
from abstract_games.games.highrise import text, views
from abstract_games.games.highrise.events import HighriseEvent, events_of
from abstract_games.games.highrise.kernel import NO_MOVES, MoveSets, Position, legal_sets, play
from abstract_games.games.highrise.moves import TABLE, HighriseMove, moves_in
from abstract_games.games.highrise.notation import format_position
from abstract_games.games.highrise.refusals import refusal
from abstract_games.games.highrise.views import Building, OpenSite, Phase, Site


@final
@attrs.frozen(match_args=False, repr=False, weakref_slot=False)
class HighriseState(PackedState):
    """A Highrise position under one rule set. ``repr`` shows its notation, ``str`` its board.

    Get one by play, from :meth:`Highrise.parse_state` or from :meth:`Highrise.setup`. The
    constructor and the fields are private, and may change in any release. Only methods that take a
    move raise.
    """

    _position: Position

    @property
    def to_move(self) -> Player:
        """The player who decides next. After a transfer it is the same player."""
        return PLAYERS[self._position[5]]

    @property
    def outcome(self) -> Outcome | None:
        """The end, by ``majority``, ``golden-site`` or ``stalled``; ``None`` until then."""
        return views.outcome_of(self._position)

    def legal_moves(self) -> tuple[HighriseMove, ...]:
        """Every legal move, by ascending action index; none when the game is over."""
        global _latest
        sets = legal_sets(self._position)
        _latest = self, sets
        return moves_in(sets)

    def apply(self, move: HighriseMove, /) -> HighriseState:
        """The state after a move, with any completion.

        :raises IllegalMoveError: for anything but a legal move.
        """
        asked, sets = _latest
        if asked is not self:
            sets = legal_sets(self._position)
        if type(move) in _MOVE_TYPES and sets[(code := move._code) >> 6] & _BITS[code & 63]:
            after = _new(HighriseState)
            _set_position(after, play(self._position, code))
            return after
        raise IllegalMoveError(self, move, *refusal(self._position, move))

    def explain(self, move: HighriseMove, /) -> tuple[HighriseEvent, ...]:
        """The events of a move, in order.

        >>> state = Highrise().setup({3: "oxxx", 7: "ooooooxxx"})
        >>> for event in state.explain(Transfer(3, 7)):
        ...     print(event)
        player 1's 3 blocks move from site 3 to site 7
        site 7 is completed for player 1, with 1 block discarded

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        self.apply(move)
        return tuple(events_of(self._position, move))

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        return views.RULE_SETS[self._position[-1]]

    @property
    def sites(self) -> Mapping[Site, OpenSite | Building]:
        """What stands on each of the ten sites, in the order ``g123456789``."""
        return MappingProxyType(views.sites_of(self._position))

    @property
    def supplies(self) -> Mapping[Player, int] | None:
        """How many blocks each player has left, or ``None`` under ``online``: no limit."""
        supplies = views.supplies_of(self._position)
        return None if supplies is None else MappingProxyType(supplies)

    @property
    def score(self) -> Mapping[Player, int]:
        """How many buildings each player has."""
        return MappingProxyType(views.score_of(self._position))

    @property
    def phase(self) -> Phase:
        """What the mover may do."""
        return views.phase_of(self._position)

    @property
    def idle_turns(self) -> int:
        """How many turns in a row were idle (H11)."""
        return self._position[7]

    def summarize_moves(self) -> tuple[str, ...]:
        """A few lines that cover all the legal moves."""
        return tuple(text.move_summary(self._position))

    def text_spans(self) -> tuple[tuple[str, Player | None], ...]:
        """``str(state)`` in pieces, each with the player that it stands for, or ``None``."""
        return tuple(text.board_spans(self._position))

    def svg(self, move: HighriseMove | None = None, /) -> str:
        """An ``<svg>`` element: this state or, given a move, the state after it with its events.

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        from abstract_games.games.highrise.picture import draw

        if move is None:
            return draw(self._position, ())
        return draw(self.apply(move)._position, self.explain(move))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "".join(span for span, _ in self.text_spans())

    def __repr__(self) -> str:
        return f"<HighriseState {self.rules} {format_position(self._position)!r}>"


# Play spends its time in ``legal_moves`` and ``apply``, so they skip ``__init__`` and lookups.
_new = object.__new__
_set_position = vars(HighriseState)["_position"].__set__
_MOVE_TYPES = TABLE.types
_BITS = tuple(1 << bit for bit in range(64))

# The state last asked for its moves, which is usually the next to apply one. It is read and
# replaced as one pair, so threads cannot mix one state with another's moves.
_latest: tuple[HighriseState | None, MoveSets] = (None, NO_MOVES)
