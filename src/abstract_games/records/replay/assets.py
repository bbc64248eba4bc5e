"""Scripts and styles are written as modules, and joined so that a page or a widget is one text."""

import re
from collections.abc import Iterator
from pathlib import Path

_IMPORT = re.compile(r'^@?import (?:\{[^}]*\} from )?"(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def script(entry: Path) -> str:
    """The modules share one scope afterwards, so no two may declare the same name."""
    return _EXPORT.sub("", style(entry))


def style(entry: Path) -> str:
    """The file, after each of those that it imports."""
    return "\n".join(_texts(entry.resolve(), set()))


def _texts(path: Path, seen: set[Path]) -> Iterator[str]:
    if path not in seen:
        seen.add(path)
        text = path.read_text(encoding="utf-8")
        for name in _IMPORT.findall(text):
            yield from _texts((path.parent / name).resolve(), seen)
        yield _IMPORT.sub("", text)
