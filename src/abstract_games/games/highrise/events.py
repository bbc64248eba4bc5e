"""What a Highrise move does, step by step. The rules report each as they carry it out."""

from __future__ import annotations

from typing import TypeAlias, final

import attrs

from abstract_games.core.player import Player
from abstract_games.core.wording import counted
from abstract_games.games.highrise.views import Site


@final
@attrs.frozen
class Transferred:
    """A top group moved to another site (H4)."""

    owner: Player
    """Whose blocks they are, which need not be the mover."""
    blocks: int
    """How many moved."""
    source: Site
    """Where they were."""
    target: Site
    """Where they went."""

    def __str__(self) -> str:
        group = "block moves" if self.blocks == 1 else f"{self.blocks} blocks move"
        return f"{self.owner}'s {group} from site {self.source} to site {self.target}"


@final
@attrs.frozen
class Built:
    """Blocks went from the mover's supply to one site (H6)."""

    player: Player
    """The mover."""
    blocks: int
    """How many."""
    site: Site
    """Where they went."""

    def __str__(self) -> str:
        return f"{self.player} builds {counted(self.blocks, 'block')} on site {self.site}"


@final
@attrs.frozen
class Completed:
    """A site became a building (H5, H8)."""

    owner: Player
    """Whose building it is, which need not be the mover."""
    site: Site
    """The site."""
    discarded: int
    """How many blocks were past the full height, and left the game."""

    def __str__(self) -> str:
        rest = f", with {counted(self.discarded, 'block')} discarded" if self.discarded else ""
        return f"site {self.site} is completed for {self.owner}{rest}"


@final
@attrs.frozen
class Swapped:
    """The opening block became player 2's (H3)."""

    site: Site
    """Where the block is."""

    def __str__(self) -> str:
        return f"player 2 swaps, and takes over the block on site {self.site}"


@final
@attrs.frozen
class Passed:
    """The mover ended the turn without building (H6)."""

    player: Player
    """The mover."""

    def __str__(self) -> str:
        return f"{self.player} passes"


@final
@attrs.frozen
class Won:
    """The game ended with a winner (H12)."""

    player: Player
    """The winner, who need not be the mover."""
    reason: str
    """``majority`` or ``golden-site``."""

    def __str__(self) -> str:
        how = "with more buildings" if self.reason == "majority" else "by owning the golden site"
        return f"{self.player} wins {how}"


@final
@attrs.frozen
class Drawn:
    """The game ended with no winner (H12)."""

    reason: str
    """``stalled``."""

    def __str__(self) -> str:
        return "the game is drawn: two idle turns ended it with equal buildings"


HighriseEvent: TypeAlias = Transferred | Built | Completed | Swapped | Passed | Won | Drawn
