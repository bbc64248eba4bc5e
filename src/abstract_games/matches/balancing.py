"""Measuring a game's fairness, length and depth by playing it against itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any, Generic, final

import attrs

from abstract_games.core.agents import RandomAgent
from abstract_games.core.arguments import MAX_MOVES, whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.play import start_of
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import seed_or_entropy
from abstract_games.matches.census import Census
from abstract_games.matches.playing import play_match
from abstract_games.matches.results import MatchGame, MatchResult, Row
from abstract_games.search.tree.mcts import Mcts

WEAKER = 4  # the weaker search has this many times fewer iterations


@final
@attrs.frozen
class BalanceReport(Generic[M]):
    """What :func:`balance` found."""

    rules: str
    """The rule set and its parameters."""
    seed: int
    """The seed, also when none was given."""
    random: Mapping[str, object]
    """The figures of random play, as in the command's JSON."""
    search: Mapping[str, object]
    """The same figures for the search against itself."""
    over_random: MatchResult[M]
    """The search's match against random play."""
    over_weaker_search: MatchResult[M]
    """Its match against a search with a quarter of its iterations."""

    def rows(self) -> list[dict[str, str | int | float | None]]:
        """One row for each figure, as ``pandas.DataFrame`` takes them.

        The columns are ``rules``, ``play`` (``random``, ``search`` or ``skill``), ``figure``,
        ``of`` (the ending, the first move or the opponent that it is about), ``value``, and
        ``low`` and ``high`` for its 95% interval.
        """
        columns = "rules", "play", "figure", "of", "value", "low", "high"
        rows: list[Row] = []
        for play, census in (("random", self.random), ("search", self.search)):
            for figure in _figures(census):
                rows.append(dict(zip(columns, (self.rules, play, *figure), strict=True)))
        for match in (self.over_random, self.over_weaker_search):
            elo = attrs.astuple(match.elo) if match.elo else (None, None, None)
            for name, values in (("score", (match.score, None, None)), ("elo", elo)):
                cells = self.rules, "skill", name, match.names[1], *values
                rows.append(dict(zip(columns, cells, strict=True)))
        return rows


def _figures(census: Mapping[str, Any]) -> Iterator[tuple[Any, ...]]:
    def interval(figure: Mapping[str, float]) -> tuple[float, float, float]:
        return figure["share" if "share" in figure else "mean"], figure["low"], figure["high"]

    for name in ("games", "distinct_games"):
        yield name, None, census[name], None, None
    for name in ("first_wins", "second_wins", "draws", "unfinished", "first_score", "branching"):
        yield name, None, *interval(census[name])
    for unit, figure in census["length"].items():
        yield unit, None, *interval(figure)
    for name in ("endings", "first_moves"):
        for subject, figure in census[name].items():
            yield name, subject, *interval(figure)


def balance(
    game: Game[M],
    *,
    games: int = 100,
    random_games: int | None = None,
    iterations: int = 100,
    seed: int | None = None,
    start: State[M] | None = None,
    max_moves: int = MAX_MOVES,
    executor: Executor | None = None,
    progress: Callable[[MatchGame[M]], object] | None = None,
) -> BalanceReport[M]:
    """Measure a game under random and under searching play. Otherwise as :func:`play_match`.

    :param games: how many to play of each of the four kinds.
    :param random_games: another number for random play, which is quick.
    :param iterations: the search's budget for each move.
    :raises GameError: if the game is over at the start.
    :raises ValueError: for fewer than 2 games or 4 iterations.
    """
    games = whole_number("games", games, 2)
    random_games = games if random_games is None else whole_number("random_games", random_games, 2)
    fewer = whole_number("iterations", iterations, WEAKER) // WEAKER
    seed, first = seed_or_entropy(seed), start_of(game, start)
    if first.outcome:
        raise GameError(f"there is nothing to measure, as the game is over: {first.outcome}")
    play: Callable[..., MatchResult[M]] = partial(
        play_match,
        seed=seed,
        start=first,
        max_moves=max_moves,
        executor=executor,
        keep_records=False,
    )
    # An evaluation knows one rule set, and would favour it. Playouts know none, and vary the games.
    searcher = partial(Mcts, iterations=iterations, use_evaluation=False)

    def self_play(agent: object, number: int) -> Mapping[str, object]:
        census = Census(game, first)

        def add(played: MatchGame[M]) -> None:
            census.add(played)
            if progress:
                progress(played)

        play(game, agent, agent, games=number, progress=add)
        return census.data()

    def lead_over(opponent: object, name: str) -> MatchResult[M]:
        names = f"search:{iterations}", name
        return play(game, searcher, opponent, games=games, names=names, progress=progress)

    return BalanceReport(
        game.rules,
        seed,
        self_play(RandomAgent, random_games),
        self_play(searcher, games),
        lead_over(RandomAgent, "random"),
        lead_over(partial(searcher, iterations=fewer), f"search:{fewer}"),
    )
