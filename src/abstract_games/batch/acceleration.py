"""A kit game whose states get their moves, and make them, in compiled code."""

from __future__ import annotations

from typing import Any, TypeVar

from abstract_games import kit
from abstract_games.compiler.machine.drivers import require_jit
from abstract_games.core.errors import MissingAbilityError
from abstract_games.core.protocols import Game
from abstract_games.core.wording import quoted
from abstract_games.kit.game import with_machine_code

G = TypeVar("G", bound=Game[Any])


def accelerated(game: G, /) -> G:
    """The same game, with its states' ``legal_moves``, ``apply`` and ``outcome`` compiled.

    >>> plain = ag.load("othello")
    >>> fast = accelerated(plain)
    >>> ag.play(fast, "d3 c5") == ag.play(plain, "d3 c5")
    True

    The states that it gives are quick, and so are all that follow from them. They are equal to the
    plain ones, and hash, print and refuse moves alike. A pickle, of a state or of the game, is
    that of the plain one.

    :raises MissingAbilityError: if the game is not made with :mod:`abstract_games.kit`.
    :raises CompileError: with the file and line of a rule that cannot be compiled.
    """
    if not isinstance(game, kit.Game):
        raise MissingAbilityError(
            "batch.accelerated needs a game that is made with abstract_games.kit,"
            f" but {getattr(game, 'name', quoted(game))} is not"
        )
    require_jit()
    return with_machine_code(game)
