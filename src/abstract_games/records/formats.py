"""The formats of record files, and which suffix names which."""

from __future__ import annotations

import os
from pathlib import PurePath

from abstract_games.core.errors import GameError
from abstract_games.core.wording import listed, quoted

OURS = "game"
FORMATS = (OURS, "sgf", "hsgf", "pgn", "pdn")


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file's suffix names, in any letter case. Any other suffix means ``game``.

    >>> format_of("club.PGN"), format_of("notes.txt")
    ('pgn', 'game')
    """
    suffix = PurePath(path).suffix.lower().removeprefix(".")
    return suffix if suffix in FORMATS else OURS


def chosen_format(given: str | None, path: str) -> str:
    if given is None:
        return format_of(path)
    if not isinstance(given, str) or given.lower() not in FORMATS:
        raise GameError(f"the format is {listed(FORMATS, 'or')}, not {quoted(given)}")
    return given.lower()
