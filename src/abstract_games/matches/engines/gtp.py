"""The Go Text Protocol."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, final

from abstract_games.core.abilities import Clickable
from abstract_games.core.clocks import TimeLeft
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches.engines.engine import Engine, Resigned
from abstract_games.matches.engines.program import EngineError

_COLOURS = {Player.FIRST: "black", Player.SECOND: "white"}


@final
class GtpEngine(Engine):
    """A Go program that speaks GTP, such as GNU Go. See :class:`Engine`.

    Each of its ``options`` is sent as a command, as in ``{"level": 1}``. GTP counts time in whole
    seconds and has no increment, so the engine is told what is on its clock before each move.
    """

    def _greet(self, options: Mapping[str, str]) -> None:
        with self._program.within(6 * self._patience, "answer 'protocol_version'"):
            self._ask("protocol_version")
            for name, value in options.items():
                self._ask(f"{name} {value}")

    def _check(self, game: Game[M]) -> None:
        has_stones = isinstance(game.initial_state(), Clickable)
        if not (has_stones and hasattr(game, "size") and hasattr(game, "komi")):
            raise GameError(f"GTP is for Go; a program for {game.name} speaks UGI")

    def _begin(self, game: Any, start: Any) -> None:
        for command in (f"boardsize {game.size}", "clear_board", f"komi {game.komi:g}"):
            self._ask(command)
        # Any part of a legal position is legal too, so no stone captures another.
        for cell, pieces in start.pieces().items():
            for owner, _ in pieces:
                self._ask(f"play {_COLOURS[owner]} {cell}")
        self._knows_time = False

    def _think(self, game: Game[M], known: int, time: TimeLeft | None) -> str:
        state: State[M]
        for state, move in zip(self._states[known:], self._moves[known:], strict=False):
            self._ask(f"play {_COLOURS[state.to_move]} {game.format_move(move)}")
        colour = _COLOURS[self._states[-1].to_move]
        if time and time.seconds < math.inf:
            settings, left = f"{max(1, int(time.seconds))} 0 0", f"{int(time.seconds)} 0"
        else:
            seconds = max(1, int(self._seconds_for_move(time)))
            settings, left = f"0 {seconds} 1", f"{seconds} 1"
        if not self._knows_time:
            self._ask(f"time_settings {settings}", optional=True)
            self._knows_time = True
        self._ask(f"time_left {colour} {left}", optional=True)
        answer = self._ask(f"genmove {colour}")
        if answer.lower() == "resign":
            raise Resigned("resigned")
        return answer

    def _ask(self, command: str, optional: bool = False) -> str:
        """The first line of the answer, which starts with = or ?, and ends at an empty line."""
        self._program.send(command)
        while not (first := self._program.line()).startswith(("=", "?")):
            pass
        while self._program.line():
            pass
        if first.startswith("?") and not optional:
            raise EngineError(f"refused {quoted(command)}: {quoted(first[1:].strip())}")
        return first[1:].strip()
