"""One game of a match. This is what runs on a worker."""

from __future__ import annotations

import math
from contextlib import ExitStack
from time import perf_counter

from abstract_games.core.clocks import TimeLeft
from abstract_games.core.player import Player
from abstract_games.core.protocols import M, State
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

    def play(self, seat: Seat[M] | Host[M], moves: list[M], state: State[M]) -> tuple[M, State[M]]:
        """:raises Forfeit: if the agent takes too long, whatever else it did after that."""
        mover = state.to_move
        time, started = self.of(mover), perf_counter()
        try:
            move, after = seat.play(moves, state, time)
        except (Forfeit, Resigned):
            self._charge(mover, perf_counter() - started)
            raise
        taken = perf_counter() - started
        if time:
            self._charge(mover, taken)
            self._left[mover] += self._increment if after.to_move is not mover else 0
            taken = round(taken, 3)  # as the record has it
        self.times.append(taken)
        return move, after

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
    if clocks.are_limited and state.outcome is None:
        state.apply(state.legal_moves()[0])  # rules may be lowered on first use, at no agent's cost
    seats: dict[Player, Seat[M] | Host[M]] = {}
    with ExitStack() as stack:
        try:
            while state.outcome is None and len(moves) < terms.max_moves:
                mover = state.to_move
                if mover not in seats:
                    entrant, seed = pairing.entrant(index, mover), pairing.agent_seed(index, mover)
                    seat = seated(entrant, terms.game, start, seed, clocks.of(mover))
                    seats[mover] = stack.enter_context(seat)
                move, state = clocks.play(seats[mover], moves, state)
                moves.append(move)
            tags["Termination"] = None if state.outcome else "move limit"
        except Resigned:
            tags |= {"Termination": "resigned", "Result": mover.opponent.name.lower()}
        except Forfeit as forfeit:
            name = pairing.entrant(index, mover).name
            how = f"at move {len(moves) + 1}, {name} ({mover}) {forfeit.deed}"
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
