"""What the solver takes from a kit game besides its kernel: its hooks and its symmetries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from abstract_games.compiler import bits
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.core.kernel import UNFINISHED
from abstract_games.kit.cells import Cells
from abstract_games.kit.game import Game, compilation_of
from abstract_games.kit.piles import Counts, Stacks
from abstract_games.kit.walls import Walls

_HOOKS = {"hint": "solver_hint", "margin": "final_margin"}


def hook_of(game: Game[Any, Any], role: str) -> KernelFunction | None:
    """The game's ``hint`` or ``margin`` as a function of packed positions, if it has one."""
    if not game._defines(_HOOKS[role]):
        return None
    programs, leaves = compilation_of(game).programs, game._packing.leaves
    return KernelFunction(
        role,
        lambda words: getattr(programs.flat, role)(leaves(words), UNFINISHED)[0],
        cast("KernelFunction", game.kernel.play).shape,
        lambda: programs[role].program,
        lambda: programs.check(role),
    )


def bit_images(game: Game[Any, Any]) -> list[list[int]]:
    """For each motion but the identity, where it takes each bit of a packed position's fields.

    A variant may have broken a symmetry that it inherits, so only a game's own are relied on.
    """
    fields, cells = game._rulebook.layout.fields[:-1], game.board._size
    is_own = "symmetric_under" in vars(game._identity.makers[0])
    if not (is_own and game.symmetric_under) or any(it.kind is Walls for it in fields):
        return []

    def targets(images: Sequence[int]) -> list[int]:
        found: list[int] = []
        for kind, bound in ((it.kind, bound) for it in fields for bound in it.bounds):
            first, lane = len(found), 8 if kind is Counts else 1
            for bit in range(64 * bits.words_in(bound)):
                cell = bit // lane % cells
                moves = kind in (Cells, Stacks, Counts) and bit < bound.bit_length()
                found.append(first + bit + moves * lane * (images[cell] - cell))
        return found

    return [targets(symmetry.images) for symmetry in game.symmetries[1:]]
