"""Games whose outcome depends on repetition: what an author declares, and what follows from it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from abstract_games.compiler.marks import Fixed
from abstract_games.core.kernel import UNFINISHED, result_of
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.kit.layout import Layout
from abstract_games.kit.moves import wrong_result
from abstract_games.kit.past import Leaves
from abstract_games.kit.position import Position, partner_of

P = TypeVar("P", bound=Position)


class History(ABC, Generic[P]):
    """A second base for a game that can end because a position has come back.

    Write ``class Chess(kit.History[Position], kit.Game[Position, Move])``. The game's states then
    carry their past, and are equal only if their pasts are.
    """

    ignored_in_repetition: ClassVar[tuple[str, ...]] = ()
    """The fields in which two positions may differ and still be the same, such as a counter of
    moves. With ``"mover"`` among them, each player's pieces are compared whoever is to move."""

    @abstractmethod
    def outcome_of_repetition(self, p: P, times: int, /) -> Outcome | None:
        """How the game ends now that this position has stood so many times, or ``None``.

        It is asked from the second time on, and only if ``outcome`` lets the game go on.
        """

    def is_irreversible(self, p: P, /) -> bool:
        """Whether the move that led here means that no earlier position can ever come back.

        The state then drops its past, which saves time and memory. By default no move does.
        """
        return False


class Repeats(Fixed, Generic[P]):
    """A game's :class:`History` as functions from integers to integers, which can be compiled."""

    def __init__(self, game: History[P], layout: Layout[P], start: P) -> None:
        self._game, self._layout = game, layout
        names = game.ignored_in_repetition
        if isinstance(names, str) or {*names} - {field.name for field in layout.fields}:
            raise TypeError(
                f"ignored_in_repetition is a tuple of the position's fields, unlike {names!r}"
            )
        ignored = {*names, *map(partner_of, names)} - {"mover"}
        self._ignores_mover = "mover" in names
        self._is_ignored = tuple(it.name in ignored for it in layout.fields for _ in it.bounds)
        self._start = layout.leaves(start)

    def compared(self, leaves: Leaves) -> tuple[int, ...]:
        """The position's *key*, and then 1 if the past ends here.

        The key is the position with its ignored fields as they are at the start.
        """
        position = self._layout.position(leaves)
        if self._ignores_mover and position.mover is Player.SECOND:
            leaves = self._layout.leaves(Position.end_turn(position))
        fields = zip(leaves, self._start, self._is_ignored, strict=True)
        key = [first if is_ignored else leaf for leaf, first, is_ignored in fields]
        return (*key, 1 if self._game.is_irreversible(position) else 0)

    def outcome(self, leaves: Leaves, times: int) -> Outcome | None:
        outcome = self._game.outcome_of_repetition(self._layout.position(leaves), times)
        if outcome is not None and not isinstance(outcome, Outcome):
            raise wrong_result(self._game.outcome_of_repetition, "return an ag.Outcome or None")
        return outcome

    # For a kernel, whose functions take one more word than the leaves.

    def likeness(self, leaves: Leaves, _result: int = UNFINISHED) -> tuple[int, ...]:
        return self.compared(leaves)

    def repeated(self, leaves: Leaves, times: int) -> tuple[int, ...]:
        return (*leaves, result_of(self.outcome(leaves, times)))
