"""Reading a game's pictures, which have most of their lines in common."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat

_LINES_REMEMBERED = 2_048
_PROBE = "\N{OBJECT REPLACEMENT CHARACTER}"


class Reading(NamedTuple):
    root: str
    """The name of the outermost element."""
    targets: frozenset[str]
    """Each ``data-target``."""


class PictureReader:
    def __init__(self) -> None:
        self._parsed = lru_cache(_LINES_REMEMBERED)(_parsed)
        self._targets_of = lru_cache(_LINES_REMEMBERED)(lambda it: _parsed(f"<g>{it}</g>").targets)

    def read(self, picture: str) -> Reading:
        """:raises ExpatError: unless it is well-formed XML."""
        # It is if each inner line is, and the outer two leave room for an element between them.
        with suppress(ValueError, expat.ExpatError):
            first, *inner, last = picture.split("\n")
            root, outer = self._parsed(f'{first}\n<g data-target="{_PROBE}"/>\n{last}')
            if _PROBE in outer and root != "g" and "<!" not in first:
                return Reading(root, (outer - {_PROBE}).union(*map(self._targets_of, inner)))
        return self._parsed(picture)


def _parsed(text: str) -> Reading:
    elements: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: elements.append((tag, attributes))
    parser.Parse(text, True)
    targets = (each["data-target"] for _, each in elements if "data-target" in each)
    return Reading(elements[0][0], frozenset(targets))
