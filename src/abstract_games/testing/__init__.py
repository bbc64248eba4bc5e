"""The laws that every game obeys, and Hypothesis strategies for properties of your own.

It needs the extra ``testing``; without it, importing this raises :class:`.MissingExtraError`.
"""

from abstract_games.core.extras import require_extra

require_extra("testing", "abstract_games.testing")

from abstract_games.testing.checker import check_game
from abstract_games.testing.report import LAWS, LawReport, LawViolation
from abstract_games.testing.strategies import legal_moves, states, whole_games

__all__ = [
    "LAWS",
    "LawReport",
    "LawViolation",
    "check_game",
    "legal_moves",
    "states",
    "whole_games",
]
