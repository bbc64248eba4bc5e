"""Opponents for any game, an exact solver, and matches between agents."""

from abstract_games.agents.analysis import Analysis, RatedMove
from abstract_games.agents.base import Agent, RandomAgent
from abstract_games.agents.matches import play_match
from abstract_games.agents.mcts import Mcts
from abstract_games.agents.results import Elo, MatchError, MatchGame, MatchInterrupted, MatchResult
from abstract_games.agents.solver import Solution, solve

__all__ = [
    "Agent",
    "Analysis",
    "Elo",
    "MatchError",
    "MatchGame",
    "MatchInterrupted",
    "MatchResult",
    "Mcts",
    "RandomAgent",
    "RatedMove",
    "Solution",
    "play_match",
    "solve",
]
