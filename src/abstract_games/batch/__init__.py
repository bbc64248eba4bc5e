"""The compiled path: playouts, perft and arrays of states, from a game's own kernel.

It needs the extra ``fast``; without it, importing this raises :class:`.MissingExtraError`.
"""

from abstract_games.core.extras import require_extra

require_extra("fast", "abstract_games.batch")

from abstract_games.batch.acceleration import accelerated
from abstract_games.batch.array import StateArray
from abstract_games.batch.counting import perft
from abstract_games.batch.gumbel import Evaluator, SearchResult, search
from abstract_games.batch.jitting import JittedRules, jitted
from abstract_games.batch.random_play import Playouts, playouts
from abstract_games.batch.symmetries import transform_observations, transform_policies

__all__ = [
    "Evaluator",
    "JittedRules",
    "Playouts",
    "SearchResult",
    "StateArray",
    "accelerated",
    "jitted",
    "perft",
    "playouts",
    "search",
    "transform_observations",
    "transform_policies",
]
