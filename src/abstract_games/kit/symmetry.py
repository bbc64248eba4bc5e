"""Rearranging a board's cells in a way that leaves the rules as they are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import factorial, inf
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast, final

import attrs

from abstract_games.compiler import bits
from abstract_games.core import protocols
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.play import foreign_state
from abstract_games.kit import motions
from abstract_games.kit.appearance import Appearance
from abstract_games.kit.cells import Cells
from abstract_games.kit.motions import Images, Rearrangement
from abstract_games.kit.past import LeavesWithPast, past_of
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry
from abstract_games.kit.state import State
from abstract_games.kit.wall_field import plane_images

if TYPE_CHECKING:
    from random import Random

P = TypeVar("P", bound=Position)
M = TypeVar("M")
S = TypeVar("S", bound=State[Any, Any], covariant=True)
T = TypeVar("T")

_BITS = attrgetter("_bits")


class Symmetries(Appearance[P, M], Generic[P, M, S]):
    symmetric_under: ClassVar[tuple[str, ...]] = ()
    """The motions of the picture that leave the rules as they are: ``mirror`` (left to right),
    ``flip``, ``half-turn``, ``third-turn``, ``quarter-turn``, ``sixth-turn``, ``diagonal`` (through
    the top left corner) and ``other-diagonal``. Their combinations follow."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if not isinstance(cls.symmetric_under, property):
            motions.check_names(cls.symmetric_under, f"{cls.__name__}.symmetric_under")

    @property
    def interchangeable(self) -> Cells:
        """Cells that the rules treat alike, so that any rearrangement of them is a symmetry.

        By default there are none. A game declares either these or :attr:`symmetric_under`.
        """
        return self.board.none

    def canonical_order(self, p: P, /) -> Iterable[Cells]:
        """Sets of cells that :meth:`canonical` puts as early in the board's order as it can.

        The first set matters most. The position's fields settle whatever these leave open.
        """
        return ()

    @property
    def symmetries(self) -> Sequence[Symmetry[M, S]]:
        """Every symmetry, the identity first."""
        return _Reorderings(self) if self._free else tuple(self._by_motions)

    def random_symmetry(self, rng: Random, /) -> Symmetry[M, S]:
        """One of the symmetries, each as likely as the others."""
        if self._free:
            return self._reordering(self._free, rng.sample(self._free, len(self._free)))
        return rng.choice(self._by_motions)

    def canonical(self, state: protocols.State[M], /) -> tuple[S, Symmetry[M, S]]:
        """The one state that stands for all the images of this one, and a symmetry to it.

        :raises InvalidStateError: if it is not a state of this game, on this board.
        """
        own = self._on_this_board(state)
        engine, leaves = own._engine, own._leaves
        best = self._by_sorting(own) if self._free else self._by_comparing(own)
        if isinstance(leaves, LeavesWithPast):
            best = self._by_past(own, best)
            return best.transform_state(own), best
        if best._by.of is not int:
            own = engine.restored(engine.layout.rearranged(leaves, best._by), own.outcome)  # type: ignore[assignment]
        return own, best  # type: ignore[return-value]

    def _by_past(self, state: State[P, M], best: Symmetry[M, S]) -> Symmetry[M, S]:
        """Of the symmetries that give the same position, the one that gives the least past."""
        engine, leaves = state._engine, state._leaves
        image = engine.layout.rearranged(leaves, best._by)
        return min(
            (it for it in self.symmetries if engine.layout.rearranged(leaves, it._by) == image),
            key=lambda it: sorted(past_of(engine.rearranged(state, it._by)._leaves).keys()),
        )

    def _telling_sets(self, state: State[P, M]) -> Iterable[int]:
        """The bits of sets of cells that, taken together, tell any two images apart."""
        of_fields = state._engine.layout.telling_sets(state._leaves)
        if type(self).canonical_order is Symmetries.canonical_order:
            return of_fields
        return chain(map(_BITS, self.canonical_order(state.position)), of_fields)

    def _by_comparing(self, state: State[P, M]) -> Symmetry[M, S]:
        level = self._by_motions
        for cells in self._telling_sets(state) if len(level) > 1 else ():
            least, tied = inf, []
            for symmetry in level:
                if (image := symmetry._by.of(cells)) < least:
                    least, tied = image, [symmetry]
                elif image == least:
                    tied.append(symmetry)
            if len(level := tied) == 1:
                break
        if len(level) == 1:
            return level[0]
        return min(level, key=lambda it: state._engine.layout.walls(state._leaves, it._by))

    def _by_sorting(self, state: State[P, M]) -> Symmetry[M, S]:
        """The sets split the cells into groups, until those that are left together are alike."""
        groups, tied = [self._free_bits], [self._free_bits]
        for cells in self._telling_sets(state):
            for group in tied:
                if 0 != (inside := group & cells) != group:
                    at = groups.index(group)
                    groups[at : at + 1] = inside, group ^ inside
                    tied = [each for each in groups if each & each - 1]
            if not tied:
                break
        return self._reordering(chain.from_iterable(map(_indices, groups)), self._free)

    @cached_property
    def _free_bits(self) -> int:
        return self.interchangeable._bits

    @cached_property
    def _free(self) -> tuple[int, ...]:
        """The indices of the interchangeable cells."""
        free = self.interchangeable
        if not isinstance(free, Cells):
            raise TypeError(f"{type(self).__name__}.interchangeable must be a set of kit.Cells")
        if free and self.symmetric_under:
            raise TypeError(f"{self.name} can have symmetric_under or interchangeable, not both")
        return tuple(bits.indices(self.board._own(free)))

    def _reordering(self, sources: Iterable[int], targets: Iterable[int]) -> Symmetry[M, S]:
        images = list(range(self.board._size))
        for source, target in zip(sources, targets, strict=True):
            images[source] = target
        made: Symmetry[M, S] = object.__new__(Symmetry)  # it needs no checking
        by = Rearrangement(tuple(images))
        vars(made).update(_game=self, images=by.images, _by=by)
        return made

    @cached_property
    def _motions(self) -> list[Images]:
        motions.check_names(self.symmetric_under, f"{type(self).__name__}.symmetric_under")
        return motions.generated(self.board, self.symmetric_under)

    @cached_property
    def _by_motions(self) -> list[Symmetry[M, S]]:
        return [Symmetry(self, images) for images in self._motions]

    def _is_symmetry(self, images: Images) -> bool:
        if not self._free:
            return images in self._motions
        moved = {index for index, image in enumerate(images) if index != image}
        return sorted(images) == list(range(self.board._size)) and moved.issubset(self._free)

    @cached_property
    def _actions_by_cells(self) -> dict[object, int]:
        return {_key_of(entry): entry.number for entry in self._rulebook.entries}

    def _on_this_board(self, state: object) -> State[P, M]:
        if isinstance(state, State):
            game = state._engine.game
            if game is self or (
                game._identity.makers == self._identity.makers
                and (game.board is self.board or game.board == self.board)
            ):
                return state
        raise foreign_state(cast("protocols.Game[M]", self), state)


@final
@attrs.frozen(slots=False)
class Symmetry(Generic[M, S]):
    """One of :attr:`Game.symmetries`. ``Symmetry(game, images)`` is the one with these images.

    >>> shift = kit.Symmetry(ag.load("highrise"), [0, 2, 3, 4, 5, 6, 7, 8, 9, 1])
    >>> shift.transform_cell("9")
    '1'

    :raises GameError: if the game has no such symmetry.
    """

    _game: Symmetries[Any, M, S]
    images: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    """For each cell, by its index, the index of the cell where it goes."""

    def __attrs_post_init__(self) -> None:
        if not self._game._is_symmetry(self.images):
            raise GameError(f"{self._game.name} has no symmetry with the images {self.images}")

    @cached_property
    def _by(self) -> Rearrangement:
        return (Rearrangement if self._game._free else motions.tabulated)(self.images)

    def transform_cell(self, cell: str, /) -> str:
        """Where a cell goes, by name.

        :raises GameError: if there is no such cell.
        """
        board = self._game.board
        return board.names[self.images[board.cell(cell).index]]

    def transform_state(self, state: protocols.State[M], /) -> S:
        """The state with everything on the board moved.

        :raises InvalidStateError: if it is not a state of this game, on this board.
        """
        own = self._game._on_this_board(state)
        return cast("S", own._engine.rearranged(own, self._by))

    def transform_move(self, move: M, /) -> M:
        """The same move on the rearranged board.

        :raises GameError: if it is not a move of this game, or the game has no such image of it.
        """
        return self._game._rulebook.moves[self._image_of(self._game._entry(move))]

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index.

        :raises TypeError: if the index is no whole number.
        :raises ValueError: if it is out of range.
        """
        entries = self._game._rulebook.entries
        return self._image_of(entries[whole_number("the action", action, most=len(entries) - 1)])

    def _image_of(self, entry: Entry[Any, M]) -> int:
        cells = tuple(each._rearranged(self.images)._bits for each in entry.action.cells)
        for order in (cells, cells[::-1]):
            if (image := self._game._actions_by_cells.get(_key_of(entry, order))) is not None:
                return image
        raise GameError(f"{self._game.name} has no move that is the image of {entry.action.move}")

    def transform_observation(self, observation: Sequence[T], /) -> tuple[T, ...]:
        """The observation of the rearranged state, from that of the original.

        :raises ValueError: if it has the wrong length.
        """
        if len(observation) != len(self._sources):
            raise ValueError(
                f"an observation has {len(self._sources)} values, not {len(observation)}"
            )
        return tuple(observation[source] for source in self._sources)

    @cached_property
    def _sources(self) -> list[int]:
        game, back = self._game, self.inverse().images
        planes: Sequence[int] = range(len(tuple(game.planes(game.start()))))
        if type(game).planes is Symmetries.planes:
            planes = plane_images(game._rulebook.layout.fields, game.start(), back)
        if game.planes_last:
            return [cell * len(planes) + plane for cell in back for plane in planes]
        return [plane * len(back) + cell for plane in planes for cell in back]

    def inverse(self) -> Symmetry[M, S]:
        """The symmetry that undoes this one."""
        return Symmetry(self._game, sorted(range(len(self.images)), key=self.images.__getitem__))


@attrs.frozen
class _Reorderings(Sequence[Symmetry[M, S]]):
    """In the order of ``itertools.permutations``. Each is made when it is asked for."""

    _game: Symmetries[Any, M, S]

    def __len__(self) -> int:
        return factorial(len(self._game._free))

    def __getitem__(self, index: int | slice) -> Any:
        left, targets = list(self._game._free), []
        if isinstance(number := range(factorial(len(left)))[index], range):
            return [self[each] for each in number]
        while left:
            place, number = divmod(number, factorial(len(left) - 1))
            targets.append(left.pop(place))
        return self._game._reordering(self._game._free, targets)


@lru_cache(maxsize=1024)
def _indices(cells: int) -> tuple[int, ...]:
    return tuple(bits.indices(cells))


def _key_of(entry: Entry[P, M], cells: tuple[int, ...] | None = None) -> object:
    """What a move and its image have in common, with the cells of one of them."""
    own, kind = entry.action.cells, entry.family.kind
    what = (type(entry.action.move), kind.effect, kind.given) if own else entry.number
    return what, tuple(each._bits for each in own) if cells is None else cells
