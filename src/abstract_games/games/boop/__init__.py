"""boop., designed by Scott Brady and published by Smirk & Dagger."""

from abstract_games.games.boop.events import (
    Booped,
    BoopedOff,
    BoopEvent,
    Graduated,
    GraduationDue,
    Placed,
    Won,
)
from abstract_games.games.boop.game import Boop
from abstract_games.games.boop.moves import BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.state import BoopState
from abstract_games.games.boop.views import BoopPosition, Kind, Phase, Piece, Pool, Square

__all__ = [
    "Boop",
    "BoopEvent",
    "BoopMove",
    "BoopPosition",
    "BoopState",
    "Booped",
    "BoopedOff",
    "Graduate",
    "Graduated",
    "GraduationDue",
    "Kind",
    "Lift",
    "Phase",
    "Piece",
    "Place",
    "Placed",
    "Pool",
    "Square",
    "Won",
]
