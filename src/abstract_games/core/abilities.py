"""What a game may implement on top of ``Game`` and ``State``, one small protocol each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from abstract_games.core.errors import MissingAbilityError
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted

if TYPE_CHECKING:
    from random import Random

M_contra = TypeVar("M_contra", contravariant=True)

MOST_MARGIN = 1_000_000


@runtime_checkable
class Explainable(Protocol[M_contra]):
    """A state that can say what a move does."""

    def explain(self, move: M_contra, /) -> Sequence[object]:
        """The move's events in order, at least one. ``str()`` of each is a sentence.

        :raises IllegalMoveError: exactly as :meth:`State.apply` does.
        """
        ...


@runtime_checkable
class Drawable(Protocol[M_contra]):
    """A state that can draw itself."""

    def svg(self, move: M_contra | None = None, /) -> str:
        """An ``<svg>`` element: this state or, given a move, the state after it with its events.

        :raises IllegalMoveError: exactly as :meth:`State.apply` does.
        """
        ...


@runtime_checkable
class Colourable(Protocol):
    """A state whose text board can be shown in the players' colours."""

    def text_spans(self) -> Sequence[tuple[str, Player | None]]:
        """``str(state)`` in pieces, each with the player that it stands for, or ``None``."""
        ...


@runtime_checkable
class Summarizable(Protocol):
    """A state that can sum up its legal moves for a person."""

    def summarize_moves(self) -> Sequence[str]:
        """A few lines that cover all the legal moves; none when the game is over."""
        ...


@runtime_checkable
class Clickable(Protocol[M_contra]):
    """A drawable state whose moves can be made by clicking on its picture."""

    def pieces(self) -> Mapping[str, Sequence[tuple[Player | None, str]]]:
        """For each occupied cell, the owner and kind of each piece on it, bottom first."""
        ...

    def targets(self) -> Sequence[str]:
        """The ``data-target`` of each element of the picture that can be clicked."""
        ...

    def clicks(self, move: M_contra, /) -> Sequence[str]:
        """What a person clicks, in order, to try this move, which need not be legal.

        A name that is not in :meth:`targets` is a button. No legal move's clicks are the same as
        another's, or the start of them.
        """
        ...


@runtime_checkable
class ClickReading(Protocol[M]):
    """A :class:`Clickable` state that takes clicks in several orders, and explains wrong ones."""

    def click_orders(self, move: M, /) -> Sequence[Sequence[str]]:
        """Every order in which the move may be clicked, starting with :meth:`Clickable.clicks`.

        No order of a legal move is the same as an order of another, or the start of one.
        """
        ...

    def move_meant(self, clicks: Sequence[str], /) -> M | None:
        """The illegal move that a person is trying, when these clicks start no legal one.

        ``None`` says that the clicks do not belong together, as after a change of mind.

        :raises GameError: with the reason, if they try something that is a move in no position.
        """
        ...


@runtime_checkable
class Described(Protocol):
    """A game that can tell a person what it is called and how it is played."""

    @property
    def title(self) -> str:
        """The name that people know the game by."""
        ...

    def describe(self) -> Sequence[str]:
        """The rules, as paragraphs of plain text."""
        ...


@runtime_checkable
class Encodable(Game[M], Protocol[M]):
    """A game with fixed action indices and observations, as learning needs them."""

    @property
    def action_count(self) -> int:
        """How many moves the game has. Their indices run from 0."""
        ...

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape in which to read an observation, last axis fastest."""
        ...

    @property
    def observation_max(self) -> int:
        """The greatest value in any observation, at most 127. The least is 0."""
        ...

    @property
    def observation_version(self) -> int:
        """The number of the observation's layout, to store beside a trained model."""
        ...

    def action_index(self, move: M, /) -> int:
        """The index of a move."""
        ...

    def move_at(self, action: int, /) -> M:
        """The move with this index.

        :raises ValueError: if the index is out of range.
        """
        ...

    def legal_mask(self, state: State[M], /) -> Sequence[bool]:
        """For each index, whether its move is legal."""
        ...

    def observe(self, state: State[M], /) -> Sequence[int]:
        """The whole state from the mover's side, flat."""
        ...


@runtime_checkable
class Observable(Encodable[M], Protocol[M]):
    """An encodable game that can also be observed by the player who is waiting."""

    def observe_as(self, state: State[M], player: Player, /) -> Sequence[int]:
        """The whole state from this player's side, laid out as :meth:`Encodable.observe` has it.

        For the mover the two are equal. For the other player, all that is the mover's changes
        places with what is the opponent's, and whatever tells the seat tells the observer's.
        """
        ...


class Symmetry(Protocol[M]):
    """One way to rearrange a game that leaves its rules as they are."""

    def transform_state(self, state: State[M], /) -> State[M]:
        """The rearranged state."""
        ...

    def transform_move(self, move: M, /) -> M:
        """The move that does in the rearranged state what this one does in the original."""
        ...

    def transform_action(self, action: int, /) -> int:
        """As :meth:`transform_move`, for an action index. Called only for encodable games."""
        ...

    def inverse(self) -> Symmetry[M]:
        """The symmetry that undoes this one."""
        ...


@runtime_checkable
class Symmetric(Game[M], Protocol[M]):
    """A game with symmetries."""

    def random_symmetry(self, rng: Random, /) -> Symmetry[M]:
        """One of the game's symmetries, each as likely as the others."""
        ...

    def canonical(self, state: State[M], /) -> tuple[State[M], Symmetry[M]]:
        """The one state that stands for all rearrangements of this one, and a symmetry to it."""
        ...


@runtime_checkable
class Evaluable(Game[M], Protocol[M]):
    """A game that can judge a position, which a search then uses in place of random playouts."""

    def evaluate(self, state: State[M], /) -> float:
        """A guess at the first player's score from here, from 0 (lost) to 1 (won)."""
        ...


@runtime_checkable
class Foreseeable(Game[M], Protocol[M]):
    """A game that can tell when its end is still far, which saves a search looking for it."""

    def may_end_this_turn(self, state: State[M], /) -> bool:
        """``False`` only if no way to play out the mover's turn ends the game."""
        ...


@runtime_checkable
class Scored(Game[M], Protocol[M]):
    """A game that is won by a margin, such as discs or points, which the solver can work out."""

    def margin_of(self, state: State[M], /) -> int:
        """By how much the winner has won, from 1 to a million. It is 0 if there is no winner."""
        ...


def lacking(thing: object, ability: type) -> list[str]:
    """The members of a protocol that a game or a state does not have."""
    return [name for name in _members(ability) if not hasattr(thing, name)]


@cache
def _members(ability: type) -> list[str]:
    return sorted({name for base in ability.__mro__ for name in vars(base) if name[0] != "_"})


def require_ability(game: Game[M], ability: type, tool: str) -> None:
    """Raise :class:`MissingAbilityError` unless the game implements what ``tool`` needs."""
    if members := lacking(game, ability):
        raise MissingAbilityError(
            f"{tool} needs a game that implements abstract_games.{ability.__name__},"
            f" but {getattr(game, 'name', quoted(game))} lacks {', '.join(members)}"
        )
