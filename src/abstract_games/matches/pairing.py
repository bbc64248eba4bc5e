"""Everything that the games of a match depend on, and the tags that say so in their records."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from numbers import Real
from typing import Generic

import attrs

from abstract_games.core.arguments import whole_number
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import derived_seed
from abstract_games.core.wording import quoted
from abstract_games.matches.entrants import Entrant
from abstract_games.matches.openings import Openings, openings_of, random_turns
from abstract_games.matches.statistics import Sprt
from abstract_games.records import limits

_LONGEST_TIME_LIMIT = 1e6  # seconds; a thread cannot wait much longer on every system

SHARED_TAGS = ("Game", "Rules", "Openings", "MaxMoves", "TimeLimit", "Clock", "Sprt", "Tournament")
"""These are the same in every game of a file."""
TIMES_TAG = "MoveTimes"
FILES_TAGS = {Player.FIRST: "FirstFiles", Player.SECOND: "SecondFiles"}
BETWEEN_FILES = " / "  # which no file's name can hold
STOPPED_TAG = "StoppedMatch"
"""Marks the failure that a match stopped on. A resumed match plays that game again."""


@attrs.frozen
class Conditions(Generic[M]):
    """What all the pairings of a tournament share."""

    game: Game[M]
    openings: Openings[M]
    max_moves: int
    time_limit: float | None
    clock: tuple[float, float] | None
    sprt: Sprt | None
    keep_going: bool


def conditions_of(
    game: Game[M],
    start: State[M] | None,
    openings: int | Iterable[State[M] | str],
    max_moves: int,
    time_limit: float | None,
    clock: tuple[float, float] | None,
    sprt: Sprt | None,
    keep_going: bool,
    recorded: bool,
) -> Conditions[M]:
    """The arguments, checked."""
    if not isinstance(game, Game):
        raise TypeError(f"a match takes a game, such as ag.load gives, not {quoted(game)}")
    most_moves = whole_number("max_moves", max_moves, 1, limits.MOST_MOVES if recorded else None)
    book = openings_of(game, start, openings)
    random_turns(book.start(0), book.turns, 0, most_moves)  # refuses more than a game has room for
    if not isinstance(sprt, Sprt | None):
        raise TypeError(f"sprt must be a test such as Sprt(0, 20), not {quoted(sprt)}")
    limit = None if time_limit in (None, math.inf) else _seconds("time_limit", time_limit)
    return Conditions(game, book, most_moves, limit, _clock(clock), sprt, bool(keep_going))


def _clock(given: tuple[float, float] | None) -> tuple[float, float] | None:
    if given is None:
        return None
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise TypeError(f"clock must be (seconds, increment), as in (60, 1), not {quoted(given)}")
    seconds, increment = given
    gain = 0.0 if increment == 0 else _seconds("a clock's increment", increment)
    return _seconds("a clock's time", seconds), gain


def _seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number of seconds, not {quoted(value)}")
    if not 0 < float(value) <= _LONGEST_TIME_LIMIT:
        raise ValueError(
            f"{name} must be more than 0 and at most {_LONGEST_TIME_LIMIT:,.0f}, not {value}"
        )
    return float(value)


@attrs.frozen
class Pairing(Generic[M]):
    """Two agents, the first of which is player 1 in the even games."""

    conditions: Conditions[M]
    entrants: tuple[Entrant[M], Entrant[M]]
    seed: int
    tournament: tuple[int, tuple[str, ...]] | None = None
    """The seed and the names of the tournament that this is part of."""

    @property
    def names(self) -> tuple[str, str]:
        return self.entrants[0].name, self.entrants[1].name

    def entrant(self, index: int, seat: Player) -> Entrant[M]:
        return self.entrants[seat is not PLAYERS[index % 2]]

    def start(self, index: int) -> State[M]:
        return self.conditions.openings.start(index // 2)

    def opening(self, index: int) -> tuple[list[M], State[M]]:
        terms, seed = self.conditions, derived_seed(self.seed, "opening", index // 2)
        return random_turns(self.start(index), terms.openings.turns, seed, terms.max_moves)

    def agent_seed(self, index: int, seat: Player) -> int:
        return derived_seed(self.seed, index, seat.value) >> 32  # suits any library

    def for_game(self, index: int) -> Pairing[M]:
        """Without the other games' positions, which a worker need not be sent."""
        openings = attrs.evolve(self.conditions.openings, starts=(self.start(index),))
        return attrs.evolve(self, conditions=attrs.evolve(self.conditions, openings=openings))

    def tags(self, index: int) -> dict[str, str | None]:
        terms = self.conditions
        first, second = (self.entrant(index, seat) for seat in Player)
        tournament = self.tournament and {"seed": self.tournament[0], "agents": self.tournament[1]}
        return {
            "Round": str(index + 1),
            "First": first.name,
            "Second": second.name,
            "Seed": str(self.seed),
            "FirstAgent": None if first.settings == first.name else first.settings,
            "SecondAgent": None if second.settings == second.name else second.settings,
            "Openings": terms.openings.description,
            "MaxMoves": str(terms.max_moves),
            "TimeLimit": None if terms.time_limit is None else repr(terms.time_limit),
            "Clock": terms.clock and "+".join(map(repr, terms.clock)),
            "Sprt": terms.sprt and " ".join(map(repr, attrs.astuple(terms.sprt))),
            "Tournament": json.dumps(tournament, ensure_ascii=False) if tournament else None,
        }
