"""Turns of checkers as its players write them: several jumps by their two ends, as ``26x1``."""

import re
from collections.abc import Iterator
from typing import Any

import abstract_games as ag


def readings(state: Any, word: str) -> Iterator[list[str]]:
    """Each whole turn of jumps that fits the word. Old books write these with ``-`` too."""
    if not re.fullmatch("[0-9]{1,2}([-–xX×:][0-9]{1,2})+", word):
        return
    squares = [number.lstrip("0") for number in re.findall("[0-9]+", word)]
    for moves, _ in ag.turns(state):
        path = [moves[0].source, *(move.target for move in moves)]
        is_marked_rightly = "x" in str(moves[0]) or not re.search("[xX×:]", word)
        if squares in (path, [path[0], path[-1]]) and is_marked_rightly:
            yield list(map(str, moves))
