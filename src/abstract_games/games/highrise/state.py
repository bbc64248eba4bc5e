"""The immutable Highrise state."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast, final

from abstract_games import kit
from abstract_games.core.player import Player
from abstract_games.games.highrise.events import Built, Completed, HighriseEvent
from abstract_games.games.highrise.moves import HighriseMove
from abstract_games.games.highrise.views import (
    SITES,
    Building,
    HighrisePosition,
    OpenSite,
    Phase,
    Site,
)


@final
class HighriseState(kit.State[HighrisePosition, HighriseMove]):
    """A Highrise position under one rule set. ``repr`` shows its notation, ``str`` its board.

    Get one by play, from :meth:`Highrise.parse_state` or from :meth:`Highrise.setup`. The
    constructor and the fields are private, and may change in any release. Only methods that take a
    move raise.
    """

    __slots__ = ()

    def explain(self, move: HighriseMove, /) -> tuple[HighriseEvent, ...]:
        """The events of a move, in order.

        >>> state = Highrise().setup({3: "oxxx", 7: "ooooooxxx"})
        >>> for event in state.explain(Transfer(3, 7)):
        ...     print(event)
        player 1's 3 blocks move from site 3 to site 7
        site 7 is completed for player 1, with 1 block discarded

        :raises IllegalMoveError: as :meth:`apply` does.
        """
        events = cast("tuple[HighriseEvent, ...]", super().explain(move))
        return tuple(sorted(events, key=_site_number)) if isinstance(events[0], Built) else events

    @property
    def sites(self) -> Mapping[Site, OpenSite | Building]:
        """What stands on each site, in the order ``g123456789``."""
        return self.position.sites()

    @property
    def supplies(self) -> Mapping[Player, int] | None:
        """How many blocks each player has left, or ``None`` under ``online``: no limit."""
        return None if self.rules.startswith("online") else self.position.supplies()

    @property
    def score(self) -> Mapping[Player, int]:
        """How many buildings each player has."""
        return self.position.score()

    @property
    def phase(self) -> Phase:
        """What the mover may do."""
        return self.position.phase

    @property
    def idle_turns(self) -> int:
        """How many turns in a row were idle (H11)."""
        return self.position.idle_turns


def _site_number(event: HighriseEvent) -> int:
    """A build's events come in the order of its sites, as its text does."""
    return event.site.number if isinstance(event, Built | Completed) else len(SITES)
