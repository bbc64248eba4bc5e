"""Opponents for any game, an exact solver, and matches between agents."""

from abstract_games.core.agents import Agent, RandomAgent
from abstract_games.evaluation.file import Evaluation
from abstract_games.learning.network_agent import NetworkAgent
from abstract_games.learning.training import Training, TrainingInterrupted, train
from abstract_games.matches import *  # noqa: F403
from abstract_games.matches import __all__ as _of_matches
from abstract_games.search.levels import LEVELS, Level
from abstract_games.search.reviewing import ReviewedMove, review
from abstract_games.search.solving.margins import MarginSolution
from abstract_games.search.solving.solver import Solution, solve, solve_margin
from abstract_games.search.tree.analysis import Analysis, RatedMove
from abstract_games.search.tree.mcts import Mcts

__all__ = [
    "LEVELS",
    "Agent",
    "Analysis",
    "Evaluation",
    "Level",
    "MarginSolution",
    "Mcts",
    "NetworkAgent",
    "RandomAgent",
    "RatedMove",
    "ReviewedMove",
    "Solution",
    "Training",
    "TrainingInterrupted",
    "review",
    "solve",
    "solve_margin",
    "train",
]
__all__ += _of_matches
