"""Records as one HTML page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from abstract_games.core.errors import GameError
from abstract_games.core.files import replacing
from abstract_games.core.protocols import M
from abstract_games.core.wording import counted, quoted
from abstract_games.records.record import Record
from abstract_games.records.replay import assets, frames
from abstract_games.records.replay.frames import MoveScores

_STATIC = Path(__file__).with_name("static")


def to_html(
    records: Record[M] | Iterable[Record[M]],
    *,
    reviews: Iterable[Sequence[MoveScores[M]]] | None = None,
) -> str:
    """A page that replays one game, or any of several. It works offline.

    :param reviews: one result of :func:`~abstract_games.agents.review` for each record. The page
        then shows the graph of each game, and marks the blunders.
    :raises GameError: if there are no games, or the reviews do not match them.
    :raises TypeError: for something that is not a record.
    """
    listed = [records] if isinstance(records, Record) else list(records)
    for record in listed:
        if not isinstance(record, Record):
            raise TypeError(f"only records can be replayed, not {quoted(record)}")
    if not listed:
        raise GameError("there are no games to replay")

    # Pictures repeat most of their lines, so a board is a list of numbers of shared lines.
    lines: dict[str, int] = {}
    games = [frames.history(each) | {"frames": list(_frames(each, lines))} for each in listed]
    if reviews is not None:
        given = list(reviews)
        if len(given) != len(listed) or not all(isinstance(each, Sequence) for each in given):
            wanted = counted(len(listed), "whole review")
            raise GameError(f"reviews must be a list of {wanted}, one for each record")
        for game, record, review in zip(games, listed, given, strict=True):
            game["review"] = frames.graph(record, review)

    data = json.dumps({"lines": list(lines), "games": games}, separators=(",", ":"))
    script = assets.script(_STATIC / "replay.js")
    return Template((_STATIC / "replay.html").read_text(encoding="utf-8")).substitute(
        title=escape(f"{games[0]['title']}: {games[0]['summary']}"),
        style=assets.style(_STATIC / "viewer.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data.replace("<", "\\u003c"),
    )


def write_html(
    records: Record[M] | Iterable[Record[M]],
    path: str | os.PathLike[str],
    *,
    reviews: Iterable[Sequence[MoveScores[M]]] | None = None,
) -> None:
    """Write the page of :func:`to_html`, replacing the file atomically.

    :raises GameError: if there are no games, or the reviews do not match them.
    :raises TypeError: for something that is not a record.
    :raises OSError: if the file cannot be written.
    """
    page = to_html(records, reviews=reviews)
    with replacing(Path(path)) as stream:
        stream.write(page)


def _frames(record: Record[M], lines: dict[str, int]) -> Iterator[dict[str, object]]:
    def packed(frame: frames.Frame) -> dict[str, object]:
        board = [lines.setdefault(line, len(lines)) for line in frame["board"].split("\n")]
        return {**frame, "board": board}

    yield packed(frames.first_frame(record.game, record.start))
    for move, state in zip(record.moves, record.states(), strict=False):
        yield packed(frames.frame_after(record.game, state, move))
