"""Small pieces of the sentences in errors and events."""

import re
from collections.abc import Iterable

_LONGEST_QUOTE = 100
# Control characters but the tab, line and paragraph separators, the overrides, embeddings and
# isolates that reorder the text after them, and lone surrogates, which cannot be encoded.
_DANGEROUS = re.compile(r"[\x00-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def quoted(value: object) -> str:
    """Show a user's value in a message: on one line, short, with control characters escaped."""
    text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str) else value)
    text = printable(text)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def printable(text: str) -> str:
    """Spell out what a terminal or a browser would obey. Spaces, joiners and emoji stay."""
    return _DANGEROUS.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    """``1 cat``, ``2 cats``."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {conjunction} {last}" if first else last
