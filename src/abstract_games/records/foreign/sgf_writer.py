"""Writing SGF."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from abstract_games import kit
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.records import limits, syntax, tags
from abstract_games.records.foreign import sgf_dialects
from abstract_games.records.foreign.importing import UNSTATED, built_in
from abstract_games.records.foreign.sgf_dialects import OTHER_TAG, STRUCTURE, Dialect
from abstract_games.records.foreign.sgf_syntax import VALUE, written
from abstract_games.records.marks import taken_marks
from abstract_games.records.record import Record
from abstract_games.records.tags import STATED

_COLOURS = {Player.FIRST: "B", Player.SECOND: "W"}
_KEPT_NAME = rf"(?!(?:{'|'.join(STRUCTURE)})\b)[A-Z]{{1,64}}"


def lines(record: Record[Any]) -> Iterator[str]:
    dialect = sgf_dialects.dialect_for(record.game.name)()
    game, own = built_in(record.game), tags.own(record.tags)
    marks = taken_marks(own, f";?{_KEPT_NAME}(?:{VALUE})++")

    def notes(number: int) -> str:
        comment = record.comments.get(number)
        if comment and len(comment) > limits.LONGEST_COMMENT:
            raise GameError(limits.COMMENT_TOO_LONG)
        return (written("C", comment) if comment else "") + marks.get(number, "")

    root = {"FF": "4", "CA": "UTF-8"} | dialect.properties(game) | _result(record, own)
    head = ["(;", *_info(root, own), *_set_up(game, record.start, dialect), notes(0)]
    yield from syntax.wrapped(filter(None, head), separator="")
    nodes = []
    for number, (move, state) in enumerate(zip(record.moves, record.states(), strict=False), 1):
        value = dialect.write_move(game, game.format_move(move))
        nodes.append(f";{_COLOURS[state.to_move]}[{value}]{notes(number)}")
    yield from syntax.wrapped([*nodes, ")"], separator="")


def _result(record: Record[Any], own: dict[str, str]) -> dict[str, str]:
    """``RE``, which takes the place of any tag that it makes needless."""
    if record.result == "unfinished":
        return {}
    letters = {reason: letter.upper() for letter, reason in sgf_dialects.REASONS.items()}
    letter = letters.get(own.get("Termination", ""), "")
    text = f"{_COLOURS[record.winner]}+{letter}" if record.winner else "0"
    stated = sgf_dialects.result_of(own.get(STATED, ""))
    if stated and stated[0] == record.result:
        text = own.pop(STATED)
    _, reason = sgf_dialects.result_of(text) or (None, None)
    is_awarded = record.result != tags.result_of(record.final_state.outcome)
    if is_awarded and own.get("Termination") == (reason or UNSTATED):
        del own["Termination"]
    return {"RE": text}


def _info(root: dict[str, str], own: dict[str, str]) -> Iterator[str]:
    names = {ours.lower(): name for name, ours in sgf_dialects.TAGS.items()}
    others = []
    yield from (written(name, value) for name, value in root.items())
    for name, value in own.items():
        if name.lower() in names or (re.fullmatch(_KEPT_NAME, name) and name not in root):
            yield written(names.get(name.lower(), name), value)
        else:
            others.append(f"{name}:{value}")
    if others:
        yield written(OTHER_TAG, *others)


def _set_up(game: Any, start: Any, dialect: Dialect) -> Iterator[str]:
    if start == game.initial_state():
        return
    p = start.position
    bare = kit.replace(game.start(), mine=p.mine, theirs=p.theirs, mover=p.mover)
    if game.state(bare) != start:
        raise GameError(f"SGF sets up only stones, not all of {game.format_state(start)}")
    for player, stones in ((p.mover, p.mine), (p.mover.opponent, p.theirs)):
        if stones:
            points = (dialect.write_move(game, cell.name) for cell in stones)
            yield written(f"A{_COLOURS[player]}", *points)
    yield written("PL", _COLOURS[p.mover])
