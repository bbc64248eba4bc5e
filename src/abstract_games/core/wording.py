"""Small pieces of the sentences in errors and events."""

from collections.abc import Iterable

_LONGEST_QUOTE = 100


def quoted(value: object) -> str:
    """Show a user's value in a message: on one line, short, with control characters escaped."""
    text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str) else value)
    text = printable(text)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey or hide."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def counted(number: int, noun: str) -> str:
    """``1 cat``, ``2 cats``."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {conjunction} {last}" if first else last
