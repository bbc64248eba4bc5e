"""The one policy of the tools that compile a game's rules without being asked to.

A tool whose work is one long loop, such as a search, compiles at once. A tool that steps through
states, such as an adapter, first waits until the game has had many moves. Where compiling is
switched off or not installed, the rules run as written. So they do where it fails, after one
warning for each game.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from abstract_games import kit
from abstract_games.compiler.switch import is_switched_off, machine_code_obstacle
from abstract_games.core.errors import CompileError
from abstract_games.core.extras import can_import, has_extra
from abstract_games.core.protocols import Game, M

G = TypeVar("G", bound=Game[Any])
T = TypeVar("T")

MOVES_BEFORE_COMPILING = 50_000
"""About where the time that compiled rules would have saved equals that of compiling them."""


def compiled_if_possible(
    game: Game[M], tool: str, compiled: Callable[[], T], written: Callable[[], T]
) -> T:
    """``compiled()`` or, if that cannot be or raises ``CompileError``, ``written()``."""
    failed = _failed_tools(cast("Hashable", game))
    if tool in failed or is_switched_off() or not has_extra("fast"):
        return written()
    try:
        if not can_import("fast"):
            raise CompileError("Numba is installed, but cannot be imported")
        if not machine_code_obstacle():
            return compiled()
    except CompileError as error:
        if not failed:
            message = f"{tool} runs the rules of {game.name} as written, which is slower: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        failed.add(tool)
    return written()


@lru_cache(maxsize=256)
def _failed_tools(_game: Hashable) -> set[str]:
    """Remembered, because compiling is slow to fail."""
    return set()


class Accelerator(Generic[G]):
    """Holds a game for a tool, which adds to ``moves`` and asks for :meth:`game` at each start."""

    def __init__(self, game: G, tool: str) -> None:
        self.moves = 0
        self._game, self._tool, self._is_waiting = game, tool, isinstance(game, kit.Game)

    def game(self) -> G:
        """The game as it was given or, once it has had enough moves, accelerated."""
        if self._is_waiting and self.moves >= MOVES_BEFORE_COMPILING:
            self._is_waiting = False
            self._game = compiled_if_possible(self._game, self._tool, self._accelerated, self.game)
        return self._game

    def _accelerated(self) -> G:
        from abstract_games import batch

        return batch.accelerated(self._game)
