"""The law of a game that reads its players' own notation."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, cast

from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.reading import Readable
from abstract_games.testing.case import Broken, Case, shown

_STRAY_WORDS = ("", "0", "x", "-", "²", "é")


def reading(case: Case) -> None:
    written = {case.game.format_move(move): move for move in case.some(case.legal, 3)}
    for word, move in written.items():
        for moves in _readings(case, word):
            if moves != [move] and _can_be_played(case, moves):
                meaning = " ".join(map(case.name, moves))
                raise Broken(f"{shown(word)} is how a move is written, but also reads as {meaning}")
    slips = (slip for word in written for slip in (word * 2, word[:-1], word[1:], word.upper()))
    for word in case.some([*_STRAY_WORDS, *slips], 4):
        _readings(case, word)


def _readings(case: Case, word: str) -> list[list[Any]]:
    """None for a word that is refused, which may be because a part of it is no move."""
    with suppress(ValueError):
        found = list(cast("Readable[Any]", case.game).readings(case.state, word))
        for texts in found:
            if isinstance(texts, str) or not texts or not all(isinstance(it, str) for it in texts):
                raise Broken(f"a reading of {shown(word)} is {shown(texts)}, not a list of texts")
        return [list(map(case.game.parse_move, texts)) for texts in found]
    return []


def _can_be_played(case: Case, moves: list[Any]) -> bool:
    state = case.state
    try:
        for move in moves:
            state = state.apply(move)
    except IllegalMoveError:
        return False
    return True
