"""What many games say about the game itself, as JSON data. Each figure has its 95% interval."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from statistics import fmean, median
from typing import Any, Generic

from abstract_games.core.abilities import Symmetric
from abstract_games.core.protocols import Game, M, State
from abstract_games.matches.results import MatchGame
from abstract_games.matches.statistics import DEVIATIONS, interval

_FIRST_PLAYERS_SCORE = {"first": 1.0, "second": 0.0, "draw": 0.5, "unfinished": 0.5}


class Census(Generic[M]):
    """Counts independent games, without keeping them. The order in which they come is no matter."""

    def __init__(self, game: Game[M], start: State[M]) -> None:
        self._opening_names = _opening_names(game, start)
        self._results: Counter[str] = Counter()
        self._results_by_first_move: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._endings: Counter[str] = Counter()
        self._fingerprints: set[int | None] = set()
        self._turns: list[int] = []
        self._moves: list[int] = []
        self._choices: list[int] = []

    def add(self, played: MatchGame[M]) -> None:
        record = played.record
        assert record
        turns, choices, mover = 0, 0, None
        for _, state in zip(record.moves, record.states(), strict=False):
            turns += state.to_move is not mover
            choices += len(state.legal_moves())
            mover = state.to_move
        self._turns.append(turns)
        self._moves.append(len(record.moves))
        self._choices.append(choices)
        self._results[record.result] += 1
        self._results_by_first_move[self._opening_names[record.moves[0]]][record.result] += 1
        outcome = record.final_state.outcome
        self._endings[outcome.reason if outcome else "move limit"] += 1
        self._fingerprints.add(played.fingerprint)

    def data(self) -> dict[str, Any]:
        games, results = self._results.total(), self._results
        by_move = self._results_by_first_move
        return {
            "games": games,
            "distinct_games": len(self._fingerprints),
            "first_wins": _share(results["first"], games),
            "second_wins": _share(results["second"], games),
            "draws": _share(results["draw"], games),
            "unfinished": _share(results["unfinished"], games),
            "first_score": _score(results),
            "length": {"turns": _spread(self._turns), "moves": _spread(self._moves)},
            "branching": _ratio(self._choices, self._moves),
            "endings": {name: _share(n, games) for name, n in sorted(self._endings.items())},
            "first_moves": {name: _score(by_move[name]) for name in sorted(by_move)},
        }


def _opening_names(game: Game[M], start: State[M]) -> dict[M, str]:
    """Each first move's text, or that of the earliest one that symmetry makes it like."""
    if not isinstance(game, Symmetric):
        return {move: game.format_move(move) for move in start.legal_moves()}
    names: dict[object, str] = {}
    return {
        move: names.setdefault(game.canonical(start.apply(move))[0], game.format_move(move))
        for move in start.legal_moves()
    }


def _share(count: int, games: int) -> dict[str, float]:
    shares = {score: n / games for score, n in ((1.0, count), (0.0, games - count)) if n}
    low, high = interval(shares, games)
    return {"count": count, "share": count / games, "low": low, "high": high}


def _score(results: Counter[str]) -> dict[str, float]:
    games, counts = results.total(), Counter[float]()
    for result, count in sorted(results.items()):
        counts[_FIRST_PLAYERS_SCORE[result]] += count
    low, high = interval({score: count / games for score, count in counts.items()}, games)
    mean = sum(score * count for score, count in counts.items()) / games
    return {"games": games, "mean": mean, "low": low, "high": high}


def _spread(values: list[int]) -> dict[str, float]:
    extremes = {"median": median(values), "least": min(values), "most": max(values)}
    return _ratio(values, [1] * len(values)) | extremes


def _ratio(amounts: list[int], sizes: list[int]) -> dict[str, float]:
    """One total over another. The games are the samples, since the moves of one are alike."""
    mean, games = sum(amounts) / sum(sizes), len(sizes)
    squares = math.fsum((x - mean * size) ** 2 for x, size in zip(amounts, sizes, strict=True))
    margin = DEVIATIONS * math.sqrt(squares / (games * (games - 1))) / fmean(sizes)
    return {"mean": mean, "low": max(0, mean - margin), "high": mean + margin}
