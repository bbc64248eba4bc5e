"""The command ``engine``: our search, speaking UGI on its standard input and output."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import options, output
from abstract_games.core.wording import printable, quoted

_LONGEST_LINE = 2_000_000
_FOR_EVER = 1e9
_RESULTS = {ag.Player.FIRST: "p1win", ag.Player.SECOND: "p2win", None: "draw"}
_LIMITS = ("p1time", "p2time", "p1inc", "p2inc", "movetime", "nodes", "depth")


def engine(
    game: options.GameName,
    rules: options.Rules = None,
    iterations: Annotated[
        int | None, typer.Option(min=1, help="Search no further, however much time there is.")
    ] = None,
    evaluation: options.Evaluation = None,
    seed: options.Seed = None,
) -> None:
    """Be a UGI engine, for another program to run."""
    played = ag.load(game, rules)
    options.require_input()
    searcher = partial(agents.Mcts, seed, evaluation=options.evaluation_for(played, evaluation))
    server = _Server(played, searcher, iterations)
    try:
        while line := sys.stdin.readline(_LONGEST_LINE + 1):
            if len(line) > _LONGEST_LINE:
                raise ag.GameError(f"a line is longer than {_LONGEST_LINE:,} characters")
            if (words := line.removeprefix("\ufeff").split())[:1] == ["quit"]:
                break
            try:
                server.obey(words)
            except ValueError as error:
                _say(f"info string error: {error}")
        else:
            server.finish()
    finally:
        server.stop()


class _Server:
    """Thinks on a thread of its own, so that it can still hear ``stop`` and ``isready``."""

    def __init__(
        self, game: ag.Game[Any], searcher: Callable[..., agents.Mcts], iterations: int | None
    ) -> None:
        self._game, self._iterations = game, iterations
        self._stopped = threading.Event()
        self._new_agent = partial(searcher, stop=self._stopped.is_set)
        self._agent: agents.Mcts | None = None
        self._thinker: threading.Thread | None = None
        self._is_endless = self._is_warm = False
        self._moves: list[str] = []
        self._states = [game.initial_state()]

    def obey(self, words: Sequence[str]) -> None:
        match words:
            case []:
                pass
            case ["ugi"]:
                name = f"abstract-games {ag.__version__} {self._game.name}"
                _say(f"id name {name}", "id author abstract-games", "ugiok")
            case ["isready"]:
                self._warm_up()
                _say("readyok")
            case ["uginewgame"]:
                self.finish()
                self._agent = None
                self._set_position(["startpos"])
            case ["position", *position]:
                self._set_position(position)
            case ["go", *limits]:
                self._go(limits)
            case ["stop"]:
                self.stop()
            case ["query", "p1turn"]:
                _say(f"response {self._state().to_move is ag.Player.FIRST}".lower())
            case ["query", "gameover"]:
                _say(f"response {self._state().outcome is not None}".lower())
            case ["query", "result"]:
                outcome = self._state().outcome
                _say(f"response {_RESULTS[outcome.winner] if outcome else 'none'}")
            case _:
                raise ValueError(f"cannot follow {quoted(' '.join(words))}")

    def stop(self) -> None:
        self._stopped.set()
        self.finish()

    def finish(self) -> None:
        """Let a search come to its own end, if it has one."""
        if self._thinker:
            if self._is_endless:
                self._stopped.set()
            self._thinker.join()
        self._stopped.clear()

    def _state(self) -> ag.State[Any]:
        if not self._states:
            raise ValueError("there is no position, as the last one was refused")
        return self._states[-1]

    def _warm_up(self) -> None:
        """Compile now, and not on the clock."""
        state = self._game.initial_state()
        if not self._is_warm and state.outcome is None:
            self._new_agent(seconds=0.01).analyse(self._game, state)
        self._is_warm = True

    def _set_position(self, words: list[str]) -> None:
        earlier, self._states = self._states, []
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["startpos"]:
                states = [self._game.initial_state()]
            case ["fen", *fields]:
                states = [self._game.parse_state(" ".join(fields))]
            case _:
                raise ValueError("a position is startpos, or fen and the game's own notation")
        moves = words[split + 1 :]
        if earlier[:1] == states and moves[: len(self._moves)] == self._moves:
            states = earlier[:]  # the whole game is sent before each move, and most of it is known
        for text in moves[len(states) - 1 :]:
            states.append(ag.play(self._game, [text], states[-1]))
        self._moves, self._states = moves, states

    def _go(self, words: Sequence[str]) -> None:
        self.finish()
        try:
            state = self._state()
            limits = {name: int(value) for name, value in pairwise(words) if name in _LIMITS}
            if state.outcome:
                raise ValueError(f"the game is over: {state.outcome}")
            self._is_endless = "infinite" in words
            agent = self._agent_for(limits, state.to_move)
        except ValueError as error:
            _say(f"info string error: {error}", "bestmove (none)")
            return
        self._is_warm = True
        self._thinker = threading.Thread(target=self._think, args=(agent, self._states[:]))
        self._thinker.start()

    def _agent_for(self, limits: dict[str, int], mover: ag.Player) -> agents.Mcts:
        if "nodes" in limits:
            agent = self._new_agent(iterations=limits["nodes"])
        elif self._is_endless:
            agent = self._new_agent(seconds=_FOR_EVER)
        else:
            agent = self._agent = self._agent or self._new_agent(iterations=self._iterations)
        names = f"p{mover.value}time", f"p{mover.opponent.value}time", "movetime"
        own, other, limit = (limits.get(name, math.inf) / 1000 for name in names)
        if min(own, limit) < math.inf:
            gain = limits.get(f"p{mover.value}inc", 0) / 1000
            agent.set_time_left(agents.TimeLeft(own, other, gain, limit))
        return agent

    def _think(self, agent: agents.Mcts, states: list[ag.State[Any]]) -> None:
        text = "(none)"
        try:
            text = self._game.format_move(agent.choose(self._game, states[-1], history=states[:-1]))
            if self._is_endless:
                self._stopped.wait()
        except Exception as error:
            _say(f"info string error: {output.describe(error)}")
        _say(f"bestmove {text}")


def _say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))  # one write: two threads
    sys.stdout.flush()
