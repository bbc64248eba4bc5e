"""The contract between a game's integer rules and the tools that compile them."""

from __future__ import annotations

from collections.abc import Callable, MutableSequence
from typing import Generic, Protocol, TypeVar, runtime_checkable

import attrs

from abstract_games.core.abilities import Encodable
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS
from abstract_games.core.protocols import M, State

P = TypeVar("P", bound=tuple[int, ...])

# What ``Kernel.result`` returns. A winner is given as its number, 0 or 1.
DRAWN = 2
UNFINISHED = 3

SCORES = (1.0, 0.0, 0.5, 0.5)
"""The first player's score for each of those."""

# A move's code is ``set << SET_SHIFT | bit``.
SET_SHIFT = 6
BIT_MASK = (1 << SET_SHIFT) - 1


def result_of(outcome: Outcome | None) -> int:
    """An outcome as ``Kernel.result`` numbers it."""
    if outcome is None:
        return UNFINISHED
    return DRAWN if outcome.winner is None else PLAYERS.index(outcome.winner)


@attrs.frozen(kw_only=True)
class Kernel(Generic[P]):
    """A game's rules as pure functions of a *position*: a tuple of integers of a fixed length.

    Every value stays within signed 64 bits, where Python and compiled code agree. The functions
    may call plain functions, and read integers and tuples of integers, from any module.

    :raises ValueError: if the codes do not ascend, or one uses the sign bit.
    """

    mover: Callable[[P], int]
    """0 if the first player is to move, 1 if the second."""
    result: Callable[[P], int]
    """The winner (0 or 1), 2 for a draw, or 3 while the game goes on."""
    legal_sets: Callable[[P], tuple[int, ...]]
    """The legal moves as a fixed number of bit sets. Bit ``b`` of set ``s`` is code 64s + b."""
    play: Callable[[P, int], P]
    """The position after the move with this code. It is given legal moves only."""
    observe: Callable[[P, MutableSequence[int]], None]
    """Write the observation, one element at a time, into a flat buffer of zeros."""
    codes: tuple[int, ...] = attrs.field(repr=False)
    """The code of each action index, in ascending order. Bit 63 of a set is not used."""
    evaluate: Callable[[P], float] | None = None
    """Optionally, the first player's chance of winning an unfinished position, from 0 to 1."""
    may_end_this_turn: Callable[[P], bool] | None = None
    """Optionally, ``False`` only if no way to play out the mover's turn ends the game."""

    @codes.validator
    def _check_codes(self, _: object, codes: tuple[int, ...]) -> None:
        if not codes or list(codes) != sorted(set(codes)):
            raise ValueError("a kernel needs one code for each action, in ascending order")
        if any(code < 0 or code & BIT_MASK == BIT_MASK for code in codes):
            raise ValueError("a kernel's codes are 64*set + bit, with a bit from 0 to 62")


@attrs.frozen(kw_only=True)
class KernelWithHistory(Kernel[P]):
    """That of a kit game with a history. Its ``play`` knows no past: see ``batch.walking``."""

    likeness: Callable[[P], P]
    """The *key* by which a position is compared, and then whether the past ends here."""
    repeated: Callable[[P], P]
    """Given in its last word how often it has stood, the position with its result there."""


@runtime_checkable
class Compilable(Encodable[M], Protocol[M]):
    """An encodable game whose rules are a :class:`Kernel`, which gives it the compiled path."""

    @property
    def kernel(self) -> Kernel[tuple[int, ...]]:
        """The rules as functions of integers."""
        ...

    def pack(self, state: State[M], /) -> tuple[int, ...]:
        """A state's position. Its layout is private, and no storage format."""
        ...

    def unpack(self, position: tuple[int, ...], /) -> State[M]:
        """The state of a position that came from :meth:`pack` or the kernel. Not validated."""
        ...
