"""A session as the page and the widget see it, and the requests that they make of it."""

from __future__ import annotations

import time
from collections.abc import Callable
from itertools import islice
from typing import Any, cast

from abstract_games import agents
from abstract_games.core.abilities import Described
from abstract_games.core.arguments import whole_number
from abstract_games.core.data import to_data
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.protocols import M
from abstract_games.core.wording import quoted
from abstract_games.records import Record, dumps
from abstract_games.records.replay import frames
from abstract_games.session import COMPUTER, Session
from abstract_games.web.fields import Fields, required
from abstract_games.web.refusals import refusal

DEFAULT_LEVEL = 2
MOVE_SECONDS = 3.0
HINT_SECONDS = 1.0
REVIEW_SECONDS = 30.0


def seat(session: Session[M], first: str | None, second: str | None, level: int | None) -> None:
    """Set whichever of the seats and the level are given."""
    for player, given in zip(Player, (first, second), strict=True):
        if given is not None:
            session.sit(player, given)
    if level is not None or (COMPUTER in (first, second) and not session.level):
        session.set_level(DEFAULT_LEVEL if level is None else level)


def view(session: Session[M]) -> dict[str, object]:
    """All that is shown of a game as it stands."""
    record, game = session.record, session.record.game
    return frames.history(record) | {
        "record": dumps(record),
        "description": list(game.describe()) if isinstance(game, Described) else [],
        "state": to_data(game, record.final_state),
        "frame": _frame(record, len(record.moves)),
        "result": record.result,
        "people": [player.value for player in session.people],
        "computer_to_move": session.agent_to_move,
        "warnings": session.warnings,
    }


def _frame(record: Record[M], number: int) -> frames.Frame:
    if not whole_number("number", number, most=len(record.moves)):
        return frames.first_frame(record.game, record.start)
    before = next(islice(record.states(), number - 1, None))
    return frames.frame_after(record.game, before, record.moves[number - 1])


def _hint(session: Session[M]) -> dict[str, object]:
    best, state = next(session.hints(agents.Mcts(seconds=HINT_SECONDS))), session.state
    move = to_data(session.record.game, state)["moves"][state.legal_moves().index(best.move)]
    return {**move, "value": best.value, "proven": best.proven}


def _refusal(record: Record[M], clicks: list[object]) -> dict[str, object]:
    if not all(isinstance(name, str) for name in clicks):
        raise GameError(f"clicks must be a list of texts, not {quoted(clicks)}")
    found = refusal(record.game, record.final_state, cast("list[str]", clicks))
    return {"refusal": found and {"code": found[0], "message": found[1]}}


def _review(record: Record[M]) -> dict[str, object]:
    deadline = None

    def keep_time(done: int, total: int) -> None:
        nonlocal deadline
        deadline = deadline or time.monotonic() + REVIEW_SECONDS  # compiling is over by now
        if time.monotonic() > deadline:
            raise GameError(
                f"only {done} of {total} moves could be reviewed in {REVIEW_SECONDS:g} seconds:"
                " save the game, and run abstract-games analyse on it"
            )

    # A move takes up to two searches, and each runs a little over its time.
    seconds = min(0.06, REVIEW_SECONDS / 5 / max(1, len(record.moves)))
    return frames.graph(record, agents.review(record, seconds=seconds, progress=keep_time))


CHANGES: dict[str, Callable[[Session[Any], Fields], object]] = {
    "view": lambda session, _: None,
    "move": lambda session, fields: session.play(required(fields, "move", str)),
    "computer": lambda session, _: session.reply(),
    "undo": lambda session, _: session.undo(),
    "resign": lambda session, _: session.resign(),
}
QUESTIONS: dict[str, Callable[[Session[Any], Fields], object]] = {
    "frame": lambda session, fields: _frame(session.record, required(fields, "number", int)),
    "refusal": lambda session, fields: _refusal(session.record, required(fields, "clicks", list)),
    "hint": lambda session, _: _hint(session),
    "review": lambda session, _: _review(session.record),
}
THOUGHTFUL = ("computer", "hint", "review")
