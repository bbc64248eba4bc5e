"""The Universal Chess Interface, and the Universal Game Interface that was modelled on it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import ClassVar, final

from abstract_games.core.clocks import TimeLeft
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches.engines.engine import Engine
from abstract_games.matches.engines.program import EngineError

_FEN = re.compile(r"(\w+/){7}\w+ [wb] \S+ \S+ \d+ \d+")
_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s.*")
_READY_FACTOR = 6


class _Universal(Engine):
    _protocol: ClassVar[str]
    _sides: ClassVar[tuple[str, str]]

    def _greet(self, options: Mapping[str, str]) -> None:
        program, offered = self._program, set()
        with program.within(self._patience, f"answer '{self._protocol}'"):
            program.send(self._protocol)
            while (line := program.line()) != f"{self._protocol}ok":
                if found := _OPTION.fullmatch(line[:1000]):
                    offered.add(found[1].lower())
        for name in options:
            if name.lower() not in offered:  # an engine would ignore it without a word
                raise GameError(f"the engine has no option {quoted(name)}")
        with program.within(_READY_FACTOR * self._patience, "get ready"):
            program.send(*(f"setoption name {name} value {options[name]}" for name in options))
            self._wait_until_ready()
            self._announce_game()
        self._has_played = False

    def _begin(self, game: Game[M], start: State[M]) -> None:
        if self._has_played:  # the first game was announced off the clock
            self._announce_game()
        self._has_played = True
        is_usual = start == game.initial_state()
        self._position = "startpos" if is_usual else f"fen {game.format_state(start)}"

    def _think(self, game: Game[M], known: int, time: TimeLeft | None) -> str:
        moves = ["moves", *map(game.format_move, self._moves)] if self._moves else []
        self._program.send(" ".join(["position", self._position, *moves]), self._go(time))
        while (words := self._program.line().split())[:1] != ["bestmove"]:
            pass
        if len(words) == 1:
            raise EngineError("answered 'bestmove' with no move")
        return words[1]

    def _go(self, time: TimeLeft | None) -> str:
        if time is None or time.seconds == math.inf:
            return f"go movetime {_milliseconds(self._seconds_for_move(time))}"
        clocks = [_milliseconds(time.seconds), _milliseconds(time.opponent_seconds)]
        first, second = clocks if self._states[-1].to_move is Player.FIRST else clocks[::-1]
        (one, two), gain = self._sides, round(1000 * time.increment)
        go = f"go {one}time {first} {two}time {second} {one}inc {gain} {two}inc {gain}"
        if time.move_limit < time.seconds:
            return f"{go} movetime {_milliseconds(time.budget())}"
        return go

    def _announce_game(self) -> None:
        self._program.send(f"{self._protocol}newgame")
        self._wait_until_ready()

    def _wait_until_ready(self) -> None:
        self._program.send("isready")
        while self._program.line() != "readyok":
            pass


@final
class UciEngine(_Universal):
    """A chess program that speaks UCI, such as Stockfish. See :class:`Engine`."""

    _protocol, _sides = "uci", ("w", "b")

    def _check(self, game: Game[M]) -> None:
        if not _FEN.fullmatch(game.format_state(game.initial_state())):
            raise GameError(f"UCI is for chess; a program for {game.name} speaks UGI")


@final
class UgiEngine(_Universal):
    """A program for any game that speaks UGI, in the game's own notation. See :class:`Engine`."""

    _protocol, _sides = "ugi", ("p1", "p2")

    def _check(self, game: Game[M]) -> None:
        pass


def _milliseconds(seconds: float) -> int:
    return max(1, int(1000 * min(seconds, 1e6)))
