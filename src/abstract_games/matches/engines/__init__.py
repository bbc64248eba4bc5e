"""Programs in any language as agents."""

from abstract_games.matches.engines.engine import Engine, Resigned
from abstract_games.matches.engines.gtp import GtpEngine
from abstract_games.matches.engines.program import EngineError, words_of
from abstract_games.matches.engines.uci import UciEngine, UgiEngine

__all__ = ["Engine", "EngineError", "GtpEngine", "Resigned", "UciEngine", "UgiEngine", "words_of"]
