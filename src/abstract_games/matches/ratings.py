"""One rating for each player of a tournament, from all of its games at once.

The ratings are the Bradley-Terry fit. Their variance is the sandwich estimate, from how far the
pairs of games fall from that fit, so draws and shared openings narrow it as they do in a match.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

from abstract_games.matches.statistics import DEVIATIONS, ELO_PER_LOGIT, Elo, Tally, logistic

_VIRTUAL_DRAWS = 1.0  # for each player, shared out over its pairings; they keep a sweep finite


def pooled(players: int, tallies: Mapping[tuple[int, int], Tally]) -> list[Elo]:
    """Ratings that average 0, from each pairing's tally as its first player sees it."""
    virtual = _VIRTUAL_DRAWS / (players - 1)
    logits = [0.0] * players
    for _ in range(200):
        surplus = [0.0] * players
        # The constant makes the matrix invertible, and holds the average at 0.
        information = [[1.0] * players for _ in range(players)]
        for (a, b), tally in tallies.items():
            expected, games = logistic(logits[a] - logits[b]), tally.distinct_games
            points = virtual / 2 + (games * tally.mean if games else 0)
            for one, other, sign in ((a, b, 1), (b, a, -1)):
                surplus[one] += sign * (points - (games + virtual) * expected)
                information[one][one] += (games + virtual) * expected * (1 - expected)
                information[one][other] -= (games + virtual) * expected * (1 - expected)
        inverse = _inverse(information)
        steps = [sum(x * y for x, y in zip(row, surplus, strict=True)) for row in inverse]
        longest = max(map(abs, steps))
        logits = [x + step / max(1, longest) for x, step in zip(logits, steps, strict=True)]
        if longest < 1e-9:
            break

    variances = {
        (a, b): virtual / 2 + _variance(tally, logistic(logits[a] - logits[b]))
        for (a, b), tally in tallies.items()
    }
    ratings = []
    for logit, row in zip(logits, inverse, strict=True):
        variance = sum(each * (row[a] - row[b]) ** 2 for (a, b), each in variances.items())
        margin = DEVIATIONS * math.sqrt(variance)
        ratings.append(Elo(*(ELO_PER_LOGIT * (logit + side * margin) for side in (0, -1, 1))))
    return ratings


def _variance(tally: Tally, expected: float) -> float:
    """Of the points in a pairing's distinct games."""
    if not tally.games:
        return 0.0
    spread = sum(share * (score - expected) ** 2 for score, share in tally.shares.items())
    return tally.distinct_games**2 * spread / tally.effective_samples


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan. The matrix is positive definite, so no rows need exchanging."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[x - row[i] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
