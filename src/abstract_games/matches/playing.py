"""Many games between two agents, or between each two of several."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from itertools import combinations
from typing import IO, TypeVar

from abstract_games.core.agents import Agent
from abstract_games.core.arguments import MAX_MOVES, whole_number
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches.entrants import entrant
from abstract_games.matches.journal import Journal
from abstract_games.matches.pairing import Pairing, conditions_of
from abstract_games.matches.results import (
    MatchError,
    MatchGame,
    MatchInterrupted,
    MatchResult,
)
from abstract_games.matches.running import Run, Stopped
from abstract_games.matches.standings import (
    TournamentError,
    TournamentInterrupted,
    TournamentResult,
    pairing_seed,
)
from abstract_games.matches.statistics import Sprt

R = TypeVar("R")


def play_match(
    game: Game[M],
    agent: Callable[[int], Agent[M]],
    opponent: Callable[[int], Agent[M]],
    *,
    games: int = 100,
    seed: int | None = None,
    start: State[M] | None = None,
    max_moves: int = MAX_MOVES,
    names: tuple[str, str] | None = None,
    executor: Executor | None = None,
    records: str | os.PathLike[str] | IO[str] | None = None,
    progress: Callable[[MatchGame[M]], object] | None = None,
    keep_going: bool = False,
    keep_records: bool = True,
    openings: int | Iterable[State[M] | str] = 0,
    time_limit: float | None = None,
    clock: tuple[float, float] | None = None,
    sprt: Sprt | None = None,
    resume: bool = False,
) -> MatchResult[M]:
    """Play pairs of games between two agents, who exchange seats within each pair.

    >>> from functools import partial
    >>> searcher = partial(Mcts, iterations=30, backend="python")
    >>> play_match(ag.load("boop"), searcher, RandomAgent, games=2, seed=0, openings=4).wins
    2

    :param agent: makes an agent from a seed, anew for each game. It is player 1 in the first game.
        An agent that has a method ``close`` gets it called after its game.
        For an executor with processes it must be picklable: a class, a function or a ``partial``.
    :param opponent: likewise.
    :param games: how many to play; with ``sprt``, at most.
    :param seed: the openings and the agents' seeds derive from this.
    :param start: where each game starts, by default the initial state.
    :param max_moves: a game that is not over after this many moves is unfinished.
    :param names: for the result and the records; by default, taken from the factories.
    :param executor: where to play the games. It is never shut down.
    :param records: a path or a text stream, to which each game is written as it ends. The first
        game replaces an older file, unless it stops the match.
    :param progress: called in this thread with each game as it ends.
    :param keep_going: whether to play on after an agent raises or plays an illegal move, in place
        of raising. Either way it forfeits that game.
    :param keep_records: whether the result holds each game's record, which takes memory.
    :param openings: how many random whole turns each pair of games begins with; or else positions,
        as states or text, which the pairs take in rotation.
    :param time_limit: an agent that takes more seconds than this for a move forfeits the game.
    :param clock: each agent's seconds for a whole game, and the seconds that it gains after each
        of its turns. An agent whose time runs out forfeits the game.
    :param sprt: a test that ends the match as soon as it comes to a decision.
    :param resume: whether to keep the games in the file ``records``, if it exists, and play the
        rest. With no ``seed``, the file's is taken.
    :raises MatchError: if an agent raises or plays an illegal move, or the executor, the file or
        the callback fails. It holds the games played so far.
    :raises MatchInterrupted: on Ctrl-C, likewise.
    :raises GameError: if the file to resume is from other settings or players, or cannot be read.
    :raises TypeError: if an argument has the wrong type, such as an agent in place of a factory.
    :raises ValueError: if a number is out of range, or a position is of another game.
    :raises OSError: if the record file cannot be opened, or is in use.
    """
    count = whole_number("games", games)
    terms = conditions_of(
        game, start, openings, max_moves, time_limit, clock, sprt, keep_going, records is not None
    )
    first, second = (None, None) if names is None else _two_names(names)
    entrants = entrant(agent, first, records), entrant(opponent, second, records)
    with Journal[M](records, resume) as journal:
        pairing = Pairing(terms, entrants, journal.seed(seed))
        run = Run([pairing], count, journal, progress, keep_records)
        return _played(run, executor, run.matches[0].result, MatchError, MatchInterrupted)


def tournament(
    game: Game[M],
    agents: Mapping[str, Callable[[int], Agent[M]]],
    *,
    games: int = 100,
    seed: int | None = None,
    start: State[M] | None = None,
    max_moves: int = MAX_MOVES,
    executor: Executor | None = None,
    records: str | os.PathLike[str] | IO[str] | None = None,
    progress: Callable[[MatchGame[M]], object] | None = None,
    keep_going: bool = False,
    keep_records: bool = True,
    openings: int | Iterable[State[M] | str] = 0,
    time_limit: float | None = None,
    clock: tuple[float, float] | None = None,
    sprt: Sprt | None = None,
    resume: bool = False,
) -> TournamentResult[M]:
    """Play a match between each two agents, and rate them all. Otherwise as :func:`play_match`.

    >>> field = dict.fromkeys(["Ada", "Bo", "Cy"], RandomAgent)
    >>> tournament(ag.load("boop"), field, games=2, seed=0)
    <TournamentResult of 3 agents and 6 games>

    :param agents: a factory for each name.
    :param games: how many each two agents play.
    :param sprt: a test for each match by itself.
    :raises TournamentError: in place of :class:`MatchError`, of which it is a kind.
    :raises TournamentInterrupted: on Ctrl-C.
    :raises ValueError: if there are fewer than two agents.
    """
    count = whole_number("games", games)
    terms = conditions_of(
        game, start, openings, max_moves, time_limit, clock, sprt, keep_going, records is not None
    )
    if not isinstance(agents, Mapping) or not all(isinstance(name, str) for name in agents):
        raise TypeError(f"agents must map names to factories, and {quoted(agents)} does not")
    if len(agents) < 2:
        raise ValueError(f"a tournament takes at least 2 agents, not {len(agents)}")
    entrants = [entrant(factory, name, records) for name, factory in agents.items()]
    with Journal[M](records, resume) as journal:
        own_seed, names = journal.seed(seed), tuple(agents)
        pairings = [
            Pairing(terms, (a, b), pairing_seed(own_seed, a.name, b.name), (own_seed, names))
            for a, b in combinations(entrants, 2)
        ]
        run = Run(pairings, count, journal, progress, keep_records)

        def result() -> TournamentResult[M]:
            return TournamentResult(names, own_seed, tuple(match.result() for match in run.matches))

        return _played(run, executor, result, TournamentError, TournamentInterrupted)


def _played(
    run: Run[M],
    executor: Executor | None,
    result: Callable[[], R],
    failure: Callable[[str, R], Exception],
    interruption: Callable[[R], KeyboardInterrupt],
) -> R:
    try:
        run.play(executor)
        return result()
    except KeyboardInterrupt:
        raise interruption(result()) from None
    except Stopped as stopped:
        error = failure(str(stopped), result())
        for note in getattr(stopped, "__notes__", ()):
            error.add_note(note)
        raise error from stopped.__cause__


def _two_names(names: tuple[str, str]) -> tuple[str, str]:
    if isinstance(names, str) or [type(name) for name in names] != [str, str]:
        raise TypeError(f"names must be two strings, not {quoted(names)}")
    return names[0], names[1]
