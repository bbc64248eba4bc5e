"""The 362,880 ways to renumber the nine plain sites."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import factorial
from typing import Any, TypeVar, cast, final

import attrs

from abstract_games import kit
from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.protocols import State
from abstract_games.core.wording import quoted
from abstract_games.games.highrise.moves import HighriseMove
from abstract_games.games.highrise.state import HighriseState
from abstract_games.games.highrise.views import SITES, HighrisePosition, Site, as_site

T = TypeVar("T")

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
        return cast("HighriseState", self._in_game(cast("Any", state._game)).transform_state(state))

    def transform_move(self, move: HighriseMove, /) -> HighriseMove:
        """The same move on the renumbered sites.

        :raises GameError: if it is not a Highrise move.
        """
        return self._in_game().transform_move(move)

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        return self._in_game().transform_action(action)

    def transform_observation(self, observation: Sequence[T], /) -> tuple[T, ...]:
        """The observation of the rearranged state, from that of the original.

        :raises ValueError: if it has the wrong length.
        """
        return self._in_game().transform_observation(observation)

    def inverse(self) -> HighriseSymmetry:
        """The symmetry that undoes this one."""
        return HighriseSymmetry(sorted(PLAIN_SITES, key=self.transform_site))

    def _in_game(
        self, game: kit.Game[HighrisePosition, HighriseMove] | None = None
    ) -> kit.Symmetry[HighrisePosition, HighriseMove]:
        from abstract_games.games.highrise.game import STANDARD

        return kit.Symmetry(game or STANDARD, (0, *(site.number for site in self.images)))


class EverySymmetry(Sequence[HighriseSymmetry]):
    """In the order of ``itertools.permutations``."""

    def __len__(self) -> int:
        return factorial(len(PLAIN_SITES))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(numbers := range(len(self))[index], range):
            return [self[number] for number in numbers]
        left, images = list(PLAIN_SITES), []
        while left:
            place, numbers = divmod(numbers, factorial(len(left) - 1))
            images.append(left.pop(place))
        return HighriseSymmetry(images)
