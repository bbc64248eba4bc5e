"""One game of a match. This is what runs on a worker."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter

from abstract_games.core.clocks import TimeLeft
from abstract_games.core.player import Player
from abstract_games.core.protocols import M
from abstract_games.core.wording import printable
from abstract_games.matches.engines import Resigned
from abstract_games.matches.hosts import Host
from abstract_games.matches.pairing import (
    BETWEEN_FILES,
    FILES_TAGS,
    STOPPED_TAG,
    TIMES_TAG,
    Conditions,
    Pairing,
)
from abstract_games.matches.results import MatchGame, game_of
from abstract_games.matches.seating import seated
from abstract_games.matches.seats import Forfeit, Seat
from abstract_games.records.record import of_checked_moves


class _Clocks:
    """Both players' time, and what each move has taken."""

    def __init__(self, terms: Conditions[M], opening_moves: int) -> None:
        seconds, self._increment = terms.clock or (math.inf, 0.0)
        self._left = dict.fromkeys(Player, seconds)
        self._move_limit = terms.time_limit or math.inf
        self.are_limited = bool(terms.clock or terms.time_limit)
        self.times = [0.0] * opening_moves

    def of(self, mover: Player) -> TimeLeft | None:
        if not self.are_limited:
            return None
        left = self._left
        return TimeLeft(left[mover], left[mover.opponent], self._increment, self._move_limit)

    @contextmanager
    def running(self, mover: Player) -> Iterator[None]:
        """:raises Forfeit: if the block takes too long, whatever else the agent did after that."""
        started = perf_counter()
        try:
            yield
        except (Forfeit, Resigned):
            self._charge(mover, perf_counter() - started)
            raise
        taken = perf_counter() - started
        self._charge(mover, taken)
        self.times.append(round(taken, 3))

    def end_turn(self, mover: Player) -> None:
        self._left[mover] += self._increment

    def _charge(self, mover: Player, taken: float) -> None:
        if taken >= self._move_limit and self._move_limit <= self._left[mover]:
            raise Forfeit(f"passed the time limit of {self._move_limit:g} s")
        self._left[mover] -= taken
        if self._left[mover] <= 0:
            raise Forfeit("ran out of time")


def play_game(pairing: Pairing[M], index: int) -> MatchGame[M]:
    terms, start = pairing.conditions, pairing.start(index)
    for entrant in pairing.entrants:
        entrant.check_evaluation()
    moves, state = pairing.opening(index)
    tags, trace = pairing.tags(index), None
    versions = {side: pairing.entrant(index, side).file_versions() for side in Player}
    clocks = _Clocks(terms, len(moves))
    seats: dict[Player, Seat[M] | Host[M]] = {}
    with ExitStack() as stack:
        try:
            while state.outcome is None and len(moves) < terms.max_moves:
                mover = state.to_move
                entrant, time = pairing.entrant(index, mover), clocks.of(mover)
                if mover not in seats:
                    seed = pairing.agent_seed(index, mover)
                    seat = seated(entrant, terms.game, start, seed, time)
                    seats[mover] = stack.enter_context(seat)
                with clocks.running(mover):
                    move, state = seats[mover].play(moves, state, time)
                moves.append(move)
                if state.to_move is not mover:
                    clocks.end_turn(mover)
            tags["Termination"] = None if state.outcome else "move limit"
        except Resigned:
            tags |= {"Termination": "resigned", "Result": mover.opponent.name.lower()}
        except Forfeit as forfeit:
            how = f"at move {len(moves) + 1}, {entrant.name} ({mover}) {forfeit.deed}"
            tags |= {"Termination": printable(how), "Result": mover.opponent.name.lower()}
            trace = forfeit.trace
            tags[STOPPED_TAG] = "yes" if trace and not terms.keep_going else None

    for side, name in FILES_TAGS.items():
        # A file that changed during the game is one that the agent writes, such as its log.
        kept = versions[side] & pairing.entrant(index, side).file_versions()
        tags[name] = BETWEEN_FILES.join(sorted(entry for entry, _ in kept)) or None
    if clocks.are_limited:  # otherwise the same seed writes the same file
        tags[TIMES_TAG] = " ".join(f"{each:g}" for each in clocks.times)
    record = of_checked_moves(terms.game, start, state, moves, {})
    return game_of(record.with_tags(tags), index, trace, clocks.times)
