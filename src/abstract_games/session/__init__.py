"""One game being played. The prompt, the page and the widget are all views of it."""

from abstract_games.session.seats import COMPUTER, HUMAN, level_named
from abstract_games.session.session import Session

__all__ = ["COMPUTER", "HUMAN", "Session", "level_named"]
