"""From scores to intervals and tests.

A sample is a pair of games, so its score is one of 0, 1/4, 1/2, 3/4 and 1. The interval and the
sequential test both ask which distribution over those, of a given mean, fits the samples best.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from statistics import NormalDist
from typing import Literal, final

import attrs

from abstract_games.core.wording import quoted

DEVIATIONS = NormalDist().inv_cdf(0.975)
ELO_PER_LOGIT = 400 / math.log(10)
_LARGEST_HYPOTHESIS = 2000


@final
@attrs.frozen
class Elo:
    """A rating difference. In a match, a perfect score makes it infinite."""

    difference: float
    """The estimate."""
    low: float
    """The lower end of its 95% interval."""
    high: float
    """The upper end."""

    def __str__(self) -> str:
        return f"{self.difference:+z.0f} Elo (95%: {self.low:+z.0f} to {self.high:+z.0f})"


def _number(value: float) -> float:
    if isinstance(value, bool | str):
        raise TypeError(f"a sequential test takes numbers, not {quoted(value)}")
    return float(value)


@final
@attrs.frozen
class Sprt:
    """A sequential probability ratio test, which ends a match once the evidence is enough.

    >>> [round(bound, 2) for bound in Sprt(0, 20).bounds]
    [-2.94, 2.94]

    :raises TypeError: if an argument is no number.
    :raises ValueError: unless ``-2000 <= elo0 < elo1 <= 2000`` and both error rates are between 0
        and a half.
    """

    elo0: float = attrs.field(converter=_number)
    """Hypothesis H0: the first agent is at most this much stronger."""
    elo1: float = attrs.field(converter=_number)
    """Hypothesis H1: it is at least this much stronger."""
    alpha: float = attrs.field(default=0.05, converter=_number)
    """The chance of accepting H1 when H0 is true."""
    beta: float = attrs.field(default=0.05, converter=_number)
    """The chance of accepting H0 when H1 is true."""

    def __attrs_post_init__(self) -> None:
        if not -_LARGEST_HYPOTHESIS <= self.elo0 < self.elo1 <= _LARGEST_HYPOTHESIS:
            raise ValueError(
                f"elo0 must be less than elo1, and both within {_LARGEST_HYPOTHESIS} of 0,"
                f" not {self.elo0:g} and {self.elo1:g}"
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ValueError(
                f"alpha and beta must be between 0 and 0.5, not {self.alpha:g} and {self.beta:g}"
            )

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return -math.log((1 - self.alpha) / self.beta), math.log((1 - self.beta) / self.alpha)


def verdict(test: Sprt, llr: float) -> Literal["H0", "H1"] | None:
    low, high = test.bounds
    return "H0" if llr <= low else "H1" if llr >= high else None


class Tally:
    """Samples of one or two games each."""

    def __init__(self) -> None:
        self.samples = 0
        self.games = 0
        self.games_by_score: Counter[float] = Counter()
        self._distinct: set[Hashable] = set()

    def add(self, games: list[tuple[Hashable, float]]) -> None:
        """Add a sample: for each of its games, what tells it from others, and its score."""
        self.samples += 1
        self.games += len(games)
        self.games_by_score[sum(score for _, score in games) / len(games)] += len(games)
        self._distinct.update(key for key, _ in games)

    @property
    def distinct_games(self) -> int:
        return len(self._distinct)

    @property
    def effective_samples(self) -> float:
        """A game that is played again moves the mean, but adds no certainty."""
        return self.samples * self.distinct_games / self.games

    @property
    def shares(self) -> dict[float, float]:
        return {score: games / self.games for score, games in sorted(self.games_by_score.items())}

    @property
    def mean(self) -> float:
        return sum(score * games for score, games in self.games_by_score.items()) / self.games

    def elo(self) -> Elo:
        return Elo(*map(_elo, (self.mean, *interval(self.shares, self.effective_samples))))

    def llr(self, test: Sprt) -> float:
        """The generalised log-likelihood ratio of H1 to H0."""
        if not self.games:
            return 0.0
        shares = self.shares
        misfits = [_misfit(shares, logistic(elo / ELO_PER_LOGIT)) for elo in (test.elo0, test.elo1)]
        return self.effective_samples * (misfits[0] - misfits[1])


def interval(shares: Mapping[float, float], samples: float) -> tuple[float, float]:
    """The 95% interval for the mean of a score from 0 to 1, given the share of each value.

    It holds the means from which the observed one is within 1.96 deviations, the deviation being
    that of the likeliest distribution with such a mean. For wins and losses alone, it is Wilson's.
    """
    observed = sum(score * share for score, share in shares.items())

    def is_plausible(mean: float) -> bool:
        # That distribution's variance is (observed - mean) / tilt.
        return samples * (observed - mean) * _tilt(shares, mean) <= DEVIATIONS**2

    low = _boundary(is_plausible, observed, 0) if max(shares) > 0 else 0.0
    high = _boundary(is_plausible, observed, 1) if min(shares) < 1 else 1.0
    return low, high


def logistic(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def _tilt(shares: Mapping[float, float], mean: float) -> float:
    """The best fit of this mean gives a score the chance ``share / (1 + tilt * (score - mean))``.

    At either end of the tilt's range, what is left over goes to an unseen score of 0 or 1.
    """
    gaps = [(score - mean, share) for score, share in shares.items()]
    return _boundary(
        lambda tilt: sum(share * gap / (1 + tilt * gap) for gap, share in gaps) > 0,
        -1 / (1 - mean),
        1 / mean,
    )


def _misfit(shares: Mapping[float, float], mean: float) -> float:
    """The log-likelihood that each sample loses if the mean has to be this one."""
    tilt = _tilt(shares, mean)
    return sum(share * math.log1p(tilt * (score - mean)) for score, share in shares.items())


def _boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Where something stops holding, by bisection. Neither end is tried."""
    for _ in range(32):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2


def _elo(score: float) -> float:
    if score in (0, 1):
        return math.inf if score else -math.inf
    return ELO_PER_LOGIT * math.log(score / (1 - score))
