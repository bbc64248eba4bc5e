"""The values that a Highrise position is made of, and is read as."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Self, SupportsIndex, final

import attrs

from abstract_games import kit
from abstract_games.core.errors import GameError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.wording import quoted
from abstract_games.games.common.names import Name
from abstract_games.games.common.views import View
from abstract_games.kit.reading import as_player


class Site(Name):
    """One of up to ten sites. It equals its text, ``"g"`` or ``"1"`` to ``"9"``.

    >>> Site("g"), Site("3"), Site.THREE.number
    (Site.GOLDEN, Site.THREE, 3)

    :raises GameError: if called with anything that names no site.
    """

    GOLDEN = "g"
    ONE, TWO, THREE, FOUR, FIVE = "1", "2", "3", "4", "5"
    SIX, SEVEN, EIGHT, NINE = "6", "7", "8", "9"

    @property
    def number(self) -> int:
        """Its place in the order ``g123456789``, from 0."""
        return _NUMBERS[self]

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if (
            isinstance(value, SupportsIndex)
            and not isinstance(value, bool)
            and str(value) in _NUMBERS
        ):
            return cls(str(value))
        return super()._missing_(value)

    @classmethod
    def _choices(cls) -> str:
        return "g or 1 to 9"


SITES = tuple(Site)
_NUMBERS: dict[str, int] = {site: number for number, site in enumerate(SITES)}


def as_site(value: Site | str | int) -> Site:
    return Site(value)  # type: ignore[arg-type]


class Phase(Name):
    """What the mover may do. It equals its text.

    :raises GameError: if called with any other text.
    """

    OPENING = "opening"
    """Build one block (H2)."""
    REPLY = "reply"
    """Swap (H3), or do as in :attr:`MOVE`."""
    MOVE = "move"
    """Transfer, build or pass. A finished game is in this phase too."""
    BUILD = "build"
    """Build or pass, after a transfer."""
    COMPLETED = "completed"
    """Build or pass, after a transfer that completed a site."""


def _as_blocks(blocks: Iterable[Player | int]) -> tuple[Player, ...]:
    if not isinstance(blocks, Iterable):
        raise GameError(f"expected a site's blocks, bottom first, not {quoted(blocks)}")
    return tuple(map(as_player, blocks))


@final
@attrs.frozen
class OpenSite:
    """What stands on a site that is not completed. ``str()`` is its notation.

    :raises GameError: if a block is not a player or their number.
    """

    blocks: tuple[Player, ...] = attrs.field(default=(), converter=_as_blocks)
    """The owner of each block, bottom first."""

    @property
    def height(self) -> int:
        """How many blocks it holds."""
        return len(self.blocks)

    @property
    def top(self) -> Player | None:
        """Whose block is on top, or ``None`` if it is empty."""
        return self.blocks[-1] if self.blocks else None

    def __str__(self) -> str:
        return "".join("x" if owner is Player.FIRST else "o" for owner in self.blocks) or "."


@final
@attrs.frozen
class Building:
    """A completed site (H5). ``str()`` is its notation.

    :raises GameError: if the owner is not a player or their number.
    """

    owner: Player = attrs.field(converter=as_player)
    """Whose it is."""

    def __str__(self) -> str:
        return "X" if self.owner is Player.FIRST else "O"


@lru_cache(maxsize=4096)
def _open_site(mover: Player, blocks: tuple[bool, ...]) -> OpenSite:
    return OpenSite(mover if mine else mover.opponent for mine in blocks)


class HighrisePosition(kit.Position):
    """A position as the rules see it, from the mover's side. A variant's methods are given one."""

    towers: kit.Stacks
    """The blocks on the open sites."""
    my_buildings: kit.Cells
    """The sites that are completed for the mover."""
    their_buildings: kit.Cells
    """The sites that are completed for the opponent."""
    my_supply: int
    """The mover's blocks. Under ``online`` they never run down."""
    their_supply: int
    """The opponent's blocks."""
    phase: Phase = Phase.OPENING
    """What the mover may do."""
    idle_turns: int = 0
    """How many turns in a row were idle."""

    @property
    def occupied(self) -> kit.Cells:
        """The sites that are completed."""
        return self.my_buildings | self.their_buildings

    @property
    def open_sites(self) -> kit.Cells:
        """The sites that are not completed."""
        return self.empty

    def owner(self, mine: bool) -> Player:
        """The mover, or else the opponent."""
        return self.mover if mine else self.mover.opponent

    def sites(self) -> Mapping[Site, OpenSite | Building]:
        """As :attr:`HighriseState.sites`."""
        found: dict[Site, OpenSite | Building] = {}
        open_sites, towers, mover = self.open_sites, self.towers, self.mover
        for cell in open_sites | self.occupied:
            found[SITES[cell.index]] = (
                _open_site(mover, towers[cell])
                if cell in open_sites
                else Building(self.owner(cell in self.my_buildings))
            )
        return View(found)

    def supplies(self) -> Mapping[Player, int]:
        """Each player's blocks."""
        return self._by_player(self.my_supply, self.their_supply)

    def score(self) -> Mapping[Player, int]:
        """As :attr:`HighriseState.score`."""
        return self._by_player(len(self.my_buildings), len(self.their_buildings))

    def _by_player(self, own: int, other: int) -> Mapping[Player, int]:
        return View({player: own if player is self.mover else other for player in PLAYERS})
