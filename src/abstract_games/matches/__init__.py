"""Matches and tournaments between agents."""

from abstract_games.core.clocks import Timed, TimeLeft
from abstract_games.matches.balancing import BalanceReport, balance
from abstract_games.matches.engines import Engine, EngineError, GtpEngine, UciEngine, UgiEngine
from abstract_games.matches.playing import play_match, tournament
from abstract_games.matches.reading import read_match, read_tournament
from abstract_games.matches.results import (
    MatchError,
    MatchGame,
    MatchInterrupted,
    MatchResult,
)
from abstract_games.matches.standings import (
    TournamentError,
    TournamentInterrupted,
    TournamentResult,
)
from abstract_games.matches.statistics import Elo, Sprt

__all__ = [
    "BalanceReport",
    "Elo",
    "Engine",
    "EngineError",
    "GtpEngine",
    "MatchError",
    "MatchGame",
    "MatchInterrupted",
    "MatchResult",
    "Sprt",
    "TimeLeft",
    "Timed",
    "TournamentError",
    "TournamentInterrupted",
    "TournamentResult",
    "UciEngine",
    "UgiEngine",
    "balance",
    "play_match",
    "read_match",
    "read_tournament",
    "tournament",
]
