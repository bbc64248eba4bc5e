"""The immutable boop. state."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, final

from abstract_games import kit
from abstract_games.core.player import Player
from abstract_games.games.boop.events import BoopEvent
from abstract_games.games.boop.moves import BoopMove
from abstract_games.games.boop.views import BoopPosition, Phase, Piece, Pool, Square


@final
class BoopState(kit.State[BoopPosition, BoopMove]):
    """A boop. position under one rule set. ``repr`` shows its notation, ``str`` its board.

    Get one by play, from :meth:`Boop.parse_state` or from :meth:`Boop.setup`. The constructor and
    the fields are private, and may change in any release. Only methods that take a move raise.
    """

    __slots__ = ()

    @property
    def bed(self) -> Mapping[Square, Piece]:
        """The piece on each occupied square, from ``a1`` along the ranks."""
        return self.position.bed()

    @property
    def pools(self) -> Mapping[Player, Pool]:
        """Each player's pieces off the bed."""
        return self.position.pools()

    @property
    def phase(self) -> Phase:
        """Whether the mover places or graduates."""
        return self.position.phase

    if TYPE_CHECKING:

        def explain(self, move: BoopMove, /) -> tuple[BoopEvent, ...]: ...
