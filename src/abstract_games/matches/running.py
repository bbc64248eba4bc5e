"""Playing the games of some matches, here or on an executor, and keeping each as it ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Generic

import attrs

from abstract_games.core.errors import GameError
from abstract_games.core.protocols import M
from abstract_games.core.wording import quoted
from abstract_games.matches.interrupts import Interrupts
from abstract_games.matches.journal import Journal
from abstract_games.matches.pairing import STOPPED_TAG, Pairing
from abstract_games.matches.referee import play_game
from abstract_games.matches.results import MatchGame, MatchResult, add_sample
from abstract_games.matches.seating import hosts
from abstract_games.matches.statistics import Tally, verdict

_MOST_SUBMITTED = 2048
_POLL_SECONDS = 0.2


class Stopped(Exception):
    """Something failed. The argument says what."""


class Match(Generic[M]):
    """A match under way."""

    def __init__(self, pairing: Pairing[M]) -> None:
        self.pairing = pairing
        self.games: dict[int, MatchGame[M]] = {}
        self.is_decided = False
        self._early: dict[int, MatchGame[M]] = {}
        self._tally = Tally()

    def due(self, ended: MatchGame[M]) -> Iterator[MatchGame[M]]:
        """The games to add now. A test takes them in order, so it stops alike on any executor."""
        if self.pairing.conditions.sprt is None:
            yield ended
            return
        self._early[ended.index] = ended
        while not self.is_decided and (following := self._first_missing()) in self._early:
            yield self._early.pop(following)

    def add(self, game: MatchGame[M]) -> None:
        self.games[game.index] = game
        test = self.pairing.conditions.sprt
        while test and not self.is_decided and self._first_missing() == self._tally.games + 2:
            add_sample(
                self._tally, self.games[self._tally.games], self.games[self._tally.games + 1]
            )
            self.is_decided = verdict(test, self._tally.llr(test)) is not None

    def _first_missing(self) -> int:
        """Of the next pair's games, or else the game after them."""
        first = self._tally.games
        return next((index for index in (first, first + 1) if index not in self.games), first + 2)

    def result(self) -> MatchResult[M]:
        pairing, games = self.pairing, tuple(self.games[index] for index in sorted(self.games))
        return MatchResult(pairing.names, pairing.seed, games, sprt=pairing.conditions.sprt)


class Run(Generic[M]):
    """One call's work on its matches."""

    def __init__(
        self,
        pairings: Sequence[Pairing[M]],
        count: int,
        journal: Journal[M],
        progress: Callable[[MatchGame[M]], object] | None,
        keep_records: bool,
    ) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function of a game, not {quoted(progress)}")
        self.matches = [Match(pairing) for pairing in pairings]
        self._count = count
        self._journal = journal
        self._progress = progress
        self._keep_records = keep_records
        self._interrupts = Interrupts()
        for number, game in journal.earlier_games(pairings, count):
            self._add(self.matches[number], game)

    def play(self, executor: Executor | None) -> None:
        """:raises Stopped: on any failure, unless it follows Ctrl-C, which then is its cause."""
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise TypeError(
                f"executor must be a pool, such as ProcessPoolExecutor(), not {quoted(executor)}"
            )
        with self._interrupts:
            try:
                self._play_here() if executor is None else self._play_on(executor)
            except Exception as error:
                self._heed_interrupt()
                if isinstance(error, Stopped):
                    raise
                if isinstance(error, GameError):
                    raise Stopped(f"the match stopped: {error}") from error
                raise Stopped(f"the match stopped on {quoted(error)}") from error
            finally:
                with self._interrupts.held():
                    hosts.close()

    def _schedule(self) -> Iterator[tuple[Match[M], int]]:
        """A pair for each match in turn, so that a tournament that is stopped is still even."""
        for first in range(0, self._count, 2):
            if all(match.is_decided for match in self.matches):
                return
            for match in self.matches:
                for index in range(first, min(first + 2, self._count)):
                    if not match.is_decided and index not in match.games:
                        yield match, index

    def _play_here(self) -> None:
        for match, index in self._schedule():
            self._receive(match, play_game(match.pairing, index))

    def _play_on(self, executor: Executor) -> None:
        schedule = self._schedule()
        pending: dict[Future[MatchGame[M]], Match[M]] = {}
        ended: SimpleQueue[Future[MatchGame[M]]] = SimpleQueue()
        try:
            while True:
                for match, index in islice(schedule, _MOST_SUBMITTED - len(pending)):
                    with self._interrupts.held():
                        future = executor.submit(play_game, match.pairing.for_game(index), index)
                        pending[future] = match
                        future.add_done_callback(ended.put)
                    if not ended.empty():
                        break
                if not pending:
                    return
                self._heed_interrupt()
                try:  # with no end to the wait, a signal to another thread would not be noticed
                    future = ended.get(timeout=_POLL_SECONDS)
                except Empty:
                    continue
                if future in pending:
                    match = pending.pop(future)
                    self._receive(match, future.result())
                    if match.is_decided:
                        for needless in [each for each in pending if pending[each] is match]:
                            needless.cancel()
                            del pending[needless]
        finally:
            with self._interrupts.held():
                self._salvage(pending)

    def _salvage(self, pending: dict[Future[MatchGame[M]], Match[M]]) -> None:
        """Cancel the games that wait, and keep those that have ended unseen."""
        with suppress(Exception):  # the first reason to stop is the one to report
            for future in [each for each in pending if not each.cancel() and each.done()]:
                if future.exception() is None and not future.result().error:
                    for game in pending[future].due(future.result()):
                        self._keep(pending[future], game)

    def _receive(self, match: Match[M], ended: MatchGame[M]) -> None:
        self._heed_interrupt()  # an agent may have made an error of it, and that is no forfeit
        for game in match.due(ended):
            try:
                self._keep(match, game)
            except Exception as error:
                self._add(match, game)
                raise Stopped(f"game {game.index + 1} could not be written: {error}") from error
            if self._progress:
                self._progress(game)
            if _stops_the_match(game):
                fault = Stopped(f"in game {game.index + 1}, {game.error}")
                fault.add_note(f"The agent's traceback:\n{game.traceback}")
                raise fault

    def _keep(self, match: Match[M], game: MatchGame[M]) -> None:
        with self._interrupts.held():
            if not (_stops_the_match(game) and self._journal.would_overwrite):
                self._journal.write(game)
            self._add(match, game)

    def _add(self, match: Match[M], game: MatchGame[M]) -> None:
        is_kept = self._keep_records or game.error
        match.add(game if is_kept else attrs.evolve(game, record=None, times=()))

    def _heed_interrupt(self) -> None:
        if self._interrupts.heard:
            raise KeyboardInterrupt


def _stops_the_match(game: MatchGame[M]) -> bool:
    return bool(game.error and game.record and STOPPED_TAG in game.record.tags)
