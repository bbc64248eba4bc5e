"""Seating an agent. A timed one gets a process that is warmed up, and kept between games."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import UUID

import attrs

from abstract_games.core.clocks import TimeLeft
from abstract_games.core.protocols import Game, M, State
from abstract_games.matches.engines import Resigned
from abstract_games.matches.entrants import Entrant
from abstract_games.matches.hosts import Host
from abstract_games.matches.seats import Forfeit, Seat

WARM_UP_SECONDS = 30
_WARM_UP_MOVES = 3  # the first may be forced, and so need no search
_WARM_UP_BUDGET = 0.2
# A worker is not told when a match is over, so it takes so long a pause between games for the end.
_PAUSE_SECONDS = 2


class _Hosts:
    """The hosts of this process that are between games."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[tuple[UUID, Host[Any]]] = []
        self._in_use = 0
        self._pause: threading.Timer | None = None
        self._never_warm: set[UUID] = set()

    @contextmanager
    def lent(
        self, entrant: Entrant[M], game: Game[M], start: State[M], time: TimeLeft
    ) -> Iterator[Host[M]]:
        with self._lock:
            self._in_use += 1
            host = next((each for owner, each in self._idle if owner == entrant.identity), None)
            if host:
                self._idle.remove((entrant.identity, host))
            if self._pause:
                self._pause.cancel()
        try:
            if host is None and entrant.identity not in self._never_warm:
                host = Host(entrant.factory, game)
                _warm_up(host, start, time)
                if not host.is_alive:
                    self._never_warm.add(entrant.identity)
            if host is None or not host.is_alive:
                host = Host(entrant.factory, game)
            yield host
        finally:
            with self._lock:
                self._in_use -= 1
                if host and host.is_alive:
                    self._idle.append((entrant.identity, host))
                if not self._in_use:
                    self._pause = threading.Timer(_PAUSE_SECONDS, self.close)
                    self._pause.daemon = True
                    self._pause.start()

    def close(self) -> None:
        with self._lock:
            if self._pause:
                self._pause.cancel()
            while self._idle:
                self._idle.pop()[1].close()


hosts = _Hosts()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=hosts.forget)


@contextmanager
def seated(
    entrant: Entrant[M], game: Game[M], start: State[M], seed: int, time: TimeLeft | None
) -> Iterator[Seat[M] | Host[M]]:
    """A new agent for one game. An engine needs no host, as it is a process already."""
    if time is None or entrant.is_engine:
        with _in_a_game(Seat(entrant.factory, game), start, seed) as seat:
            yield seat
    else:
        with hosts.lent(entrant, game, start, time) as host, _in_a_game(host, start, seed):
            yield host


@contextmanager
def _in_a_game(seat: Seat[M] | Host[M], start: State[M], seed: int) -> Iterator[Seat[M] | Host[M]]:
    try:
        seat.begin(seed, start)
        yield seat
    finally:
        seat.end()


def _warm_up(host: Host[M], state: State[M], time: TimeLeft) -> None:
    """Let a spare agent do its importing and compiling off the clock."""
    brief = attrs.evolve(time, move_limit=min(time.allowed, _WARM_UP_BUDGET))
    host.grace = WARM_UP_SECONDS + time.allowed
    moves: list[M] = []
    with suppress(Forfeit, Resigned), _in_a_game(host, state, 0):  # the game will show any fault
        while state.outcome is None and len(moves) < _WARM_UP_MOVES:
            move, state = host.play(moves, state, brief)
            moves.append(move)
    host.grace = 0
