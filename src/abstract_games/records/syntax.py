"""How tags, comments and words are spelt in a file, in both directions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.records import limits

_TAG = re.compile(r'\[\s*([^\s"“”„\]]+)\s*(["“”„])(.*)["“”]\s*\]', re.DOTALL)
TAG_START = re.compile(r'[\s\ufeff]*\[\s*\w+\s*["“”„]')
_SECOND_TAG = re.compile(r'["“”]\s*\]\s*\[')
_IN_VALUE = re.compile(r'\\.?|"', re.DOTALL)
_VALUE_ESCAPES = {'\\"': '"', "\\\\": "\\", "\\n": "\n", "\\r": "\r"}
_ESCAPED_VALUE = str.maketrans({plain: escape for escape, plain in _VALUE_ESCAPES.items()})
# A byte-order mark counts as space anywhere between tokens, as files get joined together.
_NEXT = re.compile(r"[{}]|\[?[^\s\ufeff{}\[]+|\[")
_MARKUP = re.compile(r"[{}\[\ufeff]")
_TAG_BEFORE_NEXT_GAME = re.compile(
    r"""\[\s*\w+\s* (?: "(?:[^"\\]|\\.)*+" | [“”„](?:[^"“”\\]|\\.)*+["“”] ) \s*\]
    (?= [\s\ufeff]*\[\s*(?:format|game)\s*["“”„] )""",
    re.VERBOSE | re.IGNORECASE,
)
_IN_COMMENT = re.compile(r"\\[{}\[\\]|[{}]")
_NEEDS_ESCAPE = re.compile(r"[{}\[\\]")

_WIDTH = 80

ONE_TAG_A_LINE = "a line holds only one tag"
TURN_NUMBER = re.compile(r"([0-9]+)\.")
MOVE_TEXT = re.compile(r"(?![0-9]+\.)[^\s\[\]{}]+")


class Token(NamedTuple):
    kind: Literal["tag", "word", "comment"]
    line: int
    text: str
    after_blank_line: bool = False


class Fault(Exception):
    """A problem at a place in a file, before the file's name and the game's number are added."""

    def __init__(self, line: int, text: str, problem: object) -> None:
        self.line, self.text, self.problem = line, text, str(problem)


def tokens(lines: Iterable[str]) -> Iterator[Token]:
    """Tag lines, words and comments. A comment is given unescaped, at the line that opens it."""
    numbered = numbered_lines(lines)
    after_blank_line = False
    for number, line in numbered:
        if not _MARKUP.search(line):  # as most lines are, and then this is quicker
            yield from (Token("word", number, word) for word in line.split())
            after_blank_line = not line.strip()
            continue
        at = 0
        while found := _NEXT.search(line, at):
            starts_line, at = at == 0, found.end()
            if found[0] == "}":
                raise Fault(number, line, "this } closes no comment")
            if found[0] == "{":
                opened = number
                comment, number, line, at = _comment(number, line, at, numbered)
                yield Token("comment", opened, comment, after_blank_line and starts_line)
            elif found[0][0] == "[" and (starts_line or TAG_START.match(line, found.start())):
                first_of_two = _TAG_BEFORE_NEXT_GAME.match(line, found.start())
                at = first_of_two.end() if first_of_two else len(line)
                yield Token("tag", number, line[found.start() : at].rstrip().rstrip("\ufeff"))
            else:
                yield Token("word", number, found[0])
        after_blank_line = at == 0


def numbered_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    number = 0
    try:
        for number, line in enumerate(lines, 1):
            yield number, line
    except GameError as error:
        raise Fault(number + 1, "", error) from None


def _comment(
    number: int, line: str, at: int, later_lines: Iterator[tuple[int, str]]
) -> tuple[str, int, str, int]:
    """Read on from an opening brace. Returns the comment and the place after it."""
    opened, first_line, first_at = number, line, at
    parts: list[str] = []
    length = 0
    while True:
        found = _IN_COMMENT.search(line, at)
        if found is None:
            parts.append(line[at:] + "\n")
        elif found[0] == "{":
            raise Fault(number, line, f"a {{ inside the comment from line {opened}: write \\{{")
        else:
            parts.append(line[at : found.start()] + found[0][1:])
        length += len(parts[-1])
        if length > limits.LONGEST_COMMENT:
            raise Fault(opened, first_line[first_at - 1 :], limits.COMMENT_TOO_LONG)
        if found is not None:
            at = found.end()
            if found[0] == "}":
                return "".join(parts), number, line, at
        elif following := next(later_lines, None):
            (number, line), at = following, 0
            if TAG_START.match(line):
                problem = f"a tag inside the comment from line {opened}, which may lack its }}"
                raise Fault(number, line, problem)
        else:
            raise Fault(opened, first_line[first_at - 1 :], "this comment is never closed")


def read_tag(line: str) -> tuple[str, str]:
    """A tag line's name and value."""
    found = _TAG.fullmatch(line)
    if not found:
        raise GameError(f'a tag is a whole line such as [Game "boop"], not {quoted(line)}')
    name, opening, value = found.groups()
    if opening != '"':
        if _SECOND_TAG.search(value):
            raise GameError(ONE_TAG_A_LINE)
        # A word processor curls the escaped quotes too.
        value = re.sub(r"\\.", lambda escape: re.sub("[“”„]", '"', escape[0]), value)
    return name, _IN_VALUE.sub(_unescaped, value)


def _unescaped(found: re.Match[str]) -> str:
    if found[0] == '"':
        raise GameError(f'{ONE_TAG_A_LINE}, and a quote inside its value is written \\"')
    if found[0] not in _VALUE_ESCAPES:
        raise GameError(f"{quoted(found[0])} is not an escape: a backslash is written \\\\")
    return _VALUE_ESCAPES[found[0]]


def tag_line(name: str, value: str) -> str:
    return f'[{name} "{value.translate(_ESCAPED_VALUE)}"]'


def braced(comment: str) -> str:
    return "{" + _NEEDS_ESCAPE.sub(r"\\\g<0>", comment) + "}"


def wrapped(pieces: Iterable[str], separator: str = " ") -> Iterator[str]:
    """The pieces as lines, broken only between them and at their own line breaks."""
    line = ""
    for piece in pieces:
        first, *rest = piece.split("\n")
        if line and len(line) + len(first) >= _WIDTH:
            yield line
            line = ""
        *whole, line = f"{line}{separator}{first}" if line else first, *rest
        yield from whole
    yield line
