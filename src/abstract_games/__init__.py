"""Abstract strategy games behind one immutable, typed API.

>>> import abstract_games as ag
>>> game = ag.load("boop")
>>> state = game.initial_state().apply(game.parse_move("Kc3"))
>>> state.to_move, len(state.legal_moves())
(<Player.SECOND: 2>, 35)
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from abstract_games.core.abilities import (
    Clickable,
    ClickReading,
    Colourable,
    Described,
    Drawable,
    Encodable,
    Evaluable,
    Explainable,
    Foreseeable,
    Observable,
    Scored,
    Summarizable,
    Symmetric,
    Symmetry,
)
from abstract_games.core.bits import bit_length, count_bits
from abstract_games.core.data import EventData, MoveData, OutcomeData, PieceData, StateData, to_data
from abstract_games.core.errors import (
    CompileError,
    GameError,
    IllegalMoveError,
    InvalidStateError,
    MissingAbilityError,
    MissingExtraError,
    NotationError,
    ParameterError,
    PluginError,
    RecordError,
    UnknownGameError,
)
from abstract_games.core.kernel import Compilable, Kernel
from abstract_games.core.outcome import Outcome
from abstract_games.core.play import perft, play, reachable, turns
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, State
from abstract_games.core.reading import Readable
from abstract_games.registry import available, load, rule_sets

__version__ = "0.3.0"

__all__ = [
    "ClickReading",
    "Clickable",
    "Colourable",
    "Compilable",
    "CompileError",
    "Described",
    "Drawable",
    "Encodable",
    "Evaluable",
    "EventData",
    "Explainable",
    "Foreseeable",
    "Game",
    "GameError",
    "IllegalMoveError",
    "InvalidStateError",
    "Kernel",
    "MissingAbilityError",
    "MissingExtraError",
    "MoveData",
    "NotationError",
    "Observable",
    "Outcome",
    "OutcomeData",
    "ParameterError",
    "PieceData",
    "Player",
    "PluginError",
    "Readable",
    "RecordError",
    "Scored",
    "State",
    "StateData",
    "Summarizable",
    "Symmetric",
    "Symmetry",
    "UnknownGameError",
    "available",
    "bit_length",
    "count_bits",
    "load",
    "perft",
    "play",
    "reachable",
    "rule_sets",
    "to_data",
    "turns",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """So that ``ag.records`` and its like work, without slowing the import for everyone."""
        if name not in ("adapters", "agents", "batch", "games", "kit", "records", "testing", "web"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _import_module(f"{__name__}.{name}")
