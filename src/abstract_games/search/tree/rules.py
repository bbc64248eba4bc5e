"""What the search needs to know of a game, and the settings that steer it."""

from collections.abc import Callable, MutableSequence
from typing import Any, NamedTuple


class Rules(NamedTuple):
    """Functions of a position and a move, whatever those are to a backend.

    Those from ``step`` to ``evaluate`` take the workspace's ``calls`` first. A position from
    ``step`` may be overwritten by the next step from any other position.
    """

    mover: Callable[[Any], int]
    result: Callable[[Any], int]
    step: Callable[[Any, Any, Any], Any]
    enter: Callable[[Any, Any], None]
    """These two are as in ``batch.calling``."""
    list_moves: Callable[[Any, Any, MutableSequence[Any]], int]
    """Writes the legal moves at the start of a buffer, and counts them."""
    evaluate: Callable[[Any, Any, Any], float]
    random_move: Callable[["Workspace", Any, Any], Any]
    """A playout's move in a position, after the move that led there."""
    advise: Callable[["Workspace", Any, int], float]
    """Writes the policy's odds for so many listed moves, and adds them up."""
    uniform: Callable[[Any], float]


class Workspace(NamedTuple):
    """What those functions write to."""

    moves: Any
    odds: Any
    rng: Any
    evaluator: Any
    adviser: Any
    calls: Any
    played: Any
    """By player and move, the stamp of the last walk in which it was made."""


class Settings(NamedTuple):
    evaluating: bool
    exploration: float
    trust: float
    """In an edge's outlook, against its average. With playouts, it fades as visits come."""
    wariness: float
    """How much of an edge's doubt counts against it in the final choice."""
    caution: float = 0.0
    """How much of its own evaluation a leaf keeps. The best of many guesses flatters the mover."""
    noise: float = 0.0
    """Added to evaluations, so that the seed decides between equal moves."""
    discount: float = 0.0
    """How much of a lead is lost with each move that it takes to get, so that sooner is better."""
    least_spread: float = 0.0
    """Keeps some exploring where all moves look alike."""
    guidance: float = 0.0
    """How much of a move's prior is the policy's. The rest is shared equally."""
    patience: float = 0.0
    """A move is judged once its prior, times the visits to its position, comes to this."""
    alarm: float = 0.0
    """How many more times each visit counts for that, if the moves so far seem to lose all."""
    repetition: float = 0.5
    """The first player's score for a position that comes again."""


# Chosen by matches: see benchmarks/tuning.py.
WITH_EVALUATION = Settings(
    True,
    exploration=1.6,
    trust=0.6,
    wariness=1.0,
    caution=0.5,
    noise=0.005,
    discount=0.002,
    least_spread=0.02,
)
WITH_PLAYOUTS = Settings(False, exploration=1.2, trust=0.1, wariness=2.0, noise=0.005)
WITH_EVALUATION_AND_POLICY = WITH_EVALUATION._replace(
    exploration=3.0,
    trust=0.7,
    wariness=0.5,
    least_spread=0.05,
    guidance=0.95,
    patience=0.12,
    alarm=30.0,
)
WITH_PLAYOUTS_AND_POLICY = WITH_PLAYOUTS._replace(exploration=1.0, guidance=0.7)
# A policy plays a move only where it works, so how it did when made later says little.
WITH_PLAYOUTS_BY_POLICY = WITH_PLAYOUTS._replace(
    exploration=2.5, trust=0.0004, wariness=1.5, guidance=0.85
)


def settings_for(evaluating: bool, has_policy: bool, plays_out_by_policy: bool) -> Settings:
    if evaluating:
        return WITH_EVALUATION_AND_POLICY if has_policy else WITH_EVALUATION
    if plays_out_by_policy:
        return WITH_PLAYOUTS_BY_POLICY
    return WITH_PLAYOUTS_AND_POLICY if has_policy else WITH_PLAYOUTS
