"""The tag that keeps a file's marks on its moves, such as PGN's ``$1`` or SGF's ``BL[300]``.

Its value is like ``17:$1 23:$2$14``: the number of each move, and the marks as the file has them.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

TAG = "Annotations"


def packed(marks: Mapping[int, list[str]]) -> str:
    return " ".join(f"{number}:{''.join(parts)}" for number, parts in marks.items())


def taken_marks(tags: dict[str, str], mark: str) -> dict[int, str]:
    """Remove the tag and give its marks, unless it holds anything but marks of this pattern."""
    entry = re.compile(rf"([0-9]{{1,6}}):((?:{mark})++)(?: |\Z)", re.DOTALL)
    if not re.fullmatch(f"(?:{entry.pattern})+", tags.get(TAG, ""), re.DOTALL):
        return {}
    return {int(number): marks for number, marks in entry.findall(tags.pop(TAG))}


def drop_marks_after(last_move: int, tags: dict[str, str]) -> None:
    marks = taken_marks(tags, r"[^\s\[]|\[(?:[^\\\]]|\\.)*+\]")
    if kept := {number: [text] for number, text in marks.items() if number <= last_move}:
        tags[TAG] = packed(kept)
