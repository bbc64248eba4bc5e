"""A session as the data that the page and the widget show."""

from __future__ import annotations

from abstract_games.core.abilities import Described
from abstract_games.core.data import to_data
from abstract_games.core.narration import narrated
from abstract_games.core.protocols import M
from abstract_games.records import Record, dumps
from abstract_games.records.replay import frames
from abstract_games.session import Session
from abstract_games.web import guide


def view(session: Session[M]) -> dict[str, object]:
    """All that is shown of a game as it stands."""
    record, game = session.record, session.record.game
    return frames.history(record) | {
        "record": dumps(record),
        "description": list(game.describe()) if isinstance(game, Described) else [],
        "state": to_data(game, session.state),
        "frame": {**frames.frame_at(record, len(record.moves)), "earlier": _earlier_events(record)},
        "task": guide.task(record),
        "result": record.result,
        "people": [player.value for player in session.people],
        "level": session.level,
        "computer_to_move": session.agent_to_move,
        "can_undo": session.can_undo,
        "warnings": session.warnings,
    }


def _earlier_events(record: Record[M]) -> list[list[str]]:
    """Those of each move in the last two turns but the last move, which the frame has."""
    turns = list(record.turn_numbers())
    steps = zip(turns, record.states(), record.moves[:-1], strict=False)
    return [
        narrated(record.game, state, move) for turn, state, move in steps if turn >= turns[-1] - 1
    ]
