"""The compiled path: playouts, perft and arrays of states, from a game's own kernel.

It needs the extra ``fast``; without it, importing this raises :class:`.MissingExtraError`.
"""

from abstract_games.core.extras import require_extra

require_extra("fast", "abstract_games.batch")

from abstract_games.batch.array import StateArray
from abstract_games.batch.counting import perft
from abstract_games.batch.random_play import Playouts, playouts

__all__ = ["Playouts", "StateArray", "perft", "playouts"]
