"""What the page and the widget may ask of a session."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from abstract_games import agents
from abstract_games.core.clicks import read_clicks
from abstract_games.core.data import move_data
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.protocols import M
from abstract_games.core.wording import quoted
from abstract_games.records import Record
from abstract_games.records.replay import frames
from abstract_games.session import COMPUTER, Session
from abstract_games.web import guide
from abstract_games.web.fields import Fields, required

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


def _hint(session: Session[M]) -> dict[str, object]:
    best = next(session.hints(agents.Mcts(seconds=HINT_SECONDS)))
    move = move_data(session.record.game, session.state, best.move)
    return {**move, "value": best.value, "proven": best.proven}


def _refusal(session: Session[M], clicks: list[object]) -> dict[str, object]:
    names = tuple(name for name in clicks if isinstance(name, str))
    if len(names) < len(clicks):
        raise GameError(f"clicks must be a list of texts, not {quoted(clicks)}")
    chosen, refusal = read_clicks(session.record.game, session.state, names)
    return {"refusal": refusal and refusal._asdict(), "chosen": chosen}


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


Request = Callable[[Session[Any], Fields], object]

CHANGES: dict[str, Request] = {
    "view": lambda session, _: None,
    "move": lambda session, fields: session.play(required(fields, "move", str)),
    "computer": lambda session, _: session.reply(),
    "undo": lambda session, _: session.undo(),
    "resign": lambda session, _: session.resign(),
}
QUESTIONS: dict[str, Request] = {
    "frame": lambda session, fields: frames.frame_at(
        session.record, required(fields, "number", int)
    ),
    "refusal": lambda session, fields: _refusal(session, required(fields, "clicks", list)),
    "clicking": lambda session, _: {"sentences": guide.clicking(session.record.game)},
    "hint": lambda session, _: _hint(session),
    "review": lambda session, _: _review(session.record),
}
THOUGHTFUL = ("computer", "hint", "review")
