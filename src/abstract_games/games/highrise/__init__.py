"""Snatch Highrise, self-published by its designer (GitHub: igor1000rr/stolbiki)."""

from abstract_games.games.highrise.events import (
    Built,
    Completed,
    Drawn,
    HighriseEvent,
    Passed,
    Swapped,
    Transferred,
    Won,
)
from abstract_games.games.highrise.game import Highrise
from abstract_games.games.highrise.moves import Build, HighriseMove, Pass, Swap, Transfer
from abstract_games.games.highrise.state import HighriseState
from abstract_games.games.highrise.views import Building, HighrisePosition, OpenSite, Phase, Site

__all__ = [
    "Build",
    "Building",
    "Built",
    "Completed",
    "Drawn",
    "Highrise",
    "HighriseEvent",
    "HighriseMove",
    "HighrisePosition",
    "HighriseState",
    "OpenSite",
    "Pass",
    "Passed",
    "Phase",
    "Site",
    "Swap",
    "Swapped",
    "Transfer",
    "Transferred",
    "Won",
]
