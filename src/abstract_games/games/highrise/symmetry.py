"""The 362,880 ways to renumber the nine plain sites."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

import attrs

from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.protocols import State
from abstract_games.core.wording import quoted
from abstract_games.games.common.refusals import not_a_move
from abstract_games.games.highrise import towers, views
from abstract_games.games.highrise.moves import TABLE, Build, HighriseMove, Pass, Swap, Transfer
from abstract_games.games.highrise.notation import format_stack
from abstract_games.games.highrise.state import HighriseState
from abstract_games.games.highrise.views import SITES, Site, as_site

PLAIN_SITES = SITES[1:]


def _reordering(sites: Iterable[Site | str | int]) -> tuple[Site, ...]:
    images = tuple(map(as_site, sites)) if isinstance(sites, Iterable) else ()
    if tuple(sorted(images)) != PLAIN_SITES:
        raise GameError(f"a symmetry lists each of the sites 1 to 9 once, unlike {quoted(sites)}")
    return images


@final
@attrs.frozen
class HighriseSymmetry:
    """Renumber the nine plain sites. The golden site stays.

    >>> print(HighriseSymmetry("234567891").transform_move(Transfer(9, 3)))
    1-4

    :raises GameError: unless it is given each of the sites 1 to 9 once.
    """

    images: tuple[Site, ...] = attrs.field(default=PLAIN_SITES, converter=_reordering)
    """Where site 1 goes, where site 2 goes, and so on."""

    def transform_site(self, site: Site | str | int, /) -> Site:
        """Where a site goes.

        :raises GameError: if there is no such site.
        """
        return (Site.GOLDEN, *self.images)[as_site(site).number]

    def transform_state(self, state: State[HighriseMove], /) -> HighriseState:
        """The state with every stack moved.

        :raises InvalidStateError: if it is not a Highrise state.
        """
        if not isinstance(state, HighriseState):
            raise InvalidStateError(f"{quoted(state)} is not a state of highrise")
        moved = towers.NO_TOWERS
        stacks = views.stacks_of(state._position)
        for image, stack in zip((Site.GOLDEN, *self.images), stacks, strict=True):
            moved = towers.with_stack(moved, image.number, towers.EMPTY, stack)
        return HighriseState((*moved, *state._position[3:]))

    def transform_move(self, move: HighriseMove, /) -> HighriseMove:
        """The same move on the renumbered sites.

        :raises GameError: if it is not a Highrise move.
        """
        match move:
            case Transfer(source, target):
                return Transfer(self.transform_site(source), self.transform_site(target))
            case Build(sites):
                return Build(map(self.transform_site, sites))
            case Pass() | Swap():
                return move
        raise GameError(not_a_move("highrise", move)[1])

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        move = TABLE.moves[whole_number("the action", action, most=len(TABLE.moves) - 1)]
        return TABLE.action_of_code[self.transform_move(move)._code]

    def inverse(self) -> HighriseSymmetry:
        """The symmetry that undoes this one."""
        return HighriseSymmetry(sorted(PLAIN_SITES, key=self.transform_site))


def canonical(state: HighriseState) -> tuple[HighriseState, HighriseSymmetry]:
    stacks = views.stacks_of(state._position)
    in_order = sorted(PLAIN_SITES, key=lambda site: format_stack(stacks[site.number]))
    symmetry = HighriseSymmetry(in_order).inverse()
    return symmetry.transform_state(state), symmetry
