"""The grammar that PGN and PDN share: from lines to each game's tags, words and comments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.records import limits
from abstract_games.records.notes import Notes
from abstract_games.records.syntax import Fault, Token, numbered_lines

ENDINGS = frozenset({"1-0", "0-1", "1/2-1/2", "½-½", "*", "2-0", "0-2", "1-1"})

# Programs often leave a quote inside a value unescaped, so only one before a ] ends it.
_VALUE = r"""(?:[^\\"“”]++|\\.|["“”](?!\s*\]))*+"""
_TAG = re.compile(rf"""\[\s*([^\s"“”„\]]+)\s*["“”„]({_VALUE})["“”]\s*\]""")
_TAG_LINE = re.compile(r'\[\w+ "')
# Old PDN pads a square's number: 11- 7.
_NEXT = re.compile(
    r"\$[0-9]+|(?:[^\s\ufeff\x1a{}()\[\];$]|(?<=[0-9][-x]) (?=[0-9]))++|[^\s\ufeff\x1a]"
)


def games(lines: Iterable[str], notes: Notes) -> Iterator[tuple[list[Token], bool]]:
    """The tokens of each game's main line, and whether it is the file's last."""
    game: list[Token] = []
    heading: list[Token] = []  # comments that stand apart after a game, and so open the next
    names: set[str] = set()
    size, has_moves, has_ended = 0, False, False
    try:
        for token in _main_line(_tokens(lines, notes), notes):
            name = read_tag(token.text)[0] if token.kind == "tag" else ""
            is_next = has_moves or (token.after_blank_line and name in names)
            if token.kind != "comment" and (is_next if name else has_ended):
                yield game, False
                game, heading, names = heading, [], set()
                size, has_moves, has_ended = 0, False, False
            is_heading = token.kind == "comment" and has_ended and token.after_blank_line
            (heading if heading or is_heading else game).append(token)
            names.add(name)
            if token.kind == "word":
                has_moves, has_ended = True, token.text in ENDINGS
            if (size := size + len(token.text) + 1) > limits.LONGEST_GAME:
                raise Fault(token.line, token.text, limits.GAME_TOO_LONG)
            if len(game) + len(heading) > limits.MOST_WORDS:
                raise Fault(token.line, token.text, limits.TOO_MANY_WORDS)
    except Fault:
        if has_ended:
            yield game, False
        raise
    if game and not any(token.kind != "comment" for token in game):
        raise Fault(game[0].line, game[0].text, "there is a comment, but no game")
    if game:
        yield game + heading, True


def _main_line(tokens: Iterable[Token], notes: Notes) -> Iterator[Token]:
    opened: list[Token] = []
    for token in tokens:
        bracket = token.text if token.kind == "word" else ""
        if bracket == "(":
            opened.append(token)
            notes.left_out["side variation"] += 1
            if len(opened) > limits.DEEPEST_NESTING:
                raise Fault(token.line, bracket, limits.NESTED_TOO_DEEPLY)
        elif bracket == ")" and not opened:
            raise Fault(token.line, bracket, "this ) closes no variation")
        elif bracket == ")":
            opened.pop()
        elif not opened:
            yield token
        elif token.kind == "tag":
            break
    if opened:
        raise Fault(opened[0].line, "(", "this variation is never closed")


def _tokens(lines: Iterable[str], notes: Notes) -> Iterator[Token]:
    numbered = numbered_lines(lines)
    after_blank_line = False
    for number, line in numbered:
        if line.startswith("%"):
            notes.left_out["% line"] += 1
            continue
        at = 0
        while found := _NEXT.search(line, at):
            parted, at = after_blank_line and at == 0, found.end()
            if found[0] == "{":
                opened = number
                comment, number, line, at = _comment(number, line, at, numbered)
                yield Token("comment", opened, comment.strip(), parted)
            elif found[0] == ";":
                yield Token("comment", number, line[at:].strip(), parted)
                at = len(line)
            elif found[0] == "[":
                if not (tag := _TAG.match(line, found.start())):
                    text = quoted(line[found.start() :])
                    raise Fault(number, line, f'a tag looks like [Event "Final"], not {text}')
                at = tag.end()
                yield Token("tag", number, tag[0], parted)
            else:
                yield Token("word", number, found[0].replace(" ", "").replace("–", "-"))
        after_blank_line = at == 0


def _comment(
    number: int, line: str, at: int, later_lines: Iterator[tuple[int, str]]
) -> tuple[str, int, str, int]:
    """Read on from an opening brace. Returns the comment and the place after it."""
    opened, parts, length = number, [], 0
    while (end := line.find("}", at)) < 0:
        parts.append(line[at:])
        if (length := length + len(parts[-1]) + 1) > limits.LONGEST_COMMENT:
            raise Fault(opened, parts[0], limits.COMMENT_TOO_LONG)
        following = next(later_lines, None)
        if following is None or _TAG_LINE.match(following[1]):
            raise Fault(opened, parts[0], "this comment is never closed")
        (number, line), at = following, 0
    return "\n".join([*parts, line[at:end]]), number, line, end + 1


def read_tag(text: str) -> tuple[str, str]:
    """The name and value of a tag token."""
    found = _TAG.match(text)
    assert found
    return found[1], re.sub(r'\\([\\"])', r"\1", found[2])


def tag_line(name: str, value: str) -> str:
    line = '[{} "{}"]'.format(name, re.sub(r'[\\"]', r"\\\g<0>", value))
    if "\n" in value or "\r" in value or read_tag(line) != (name, value):
        raise GameError(f"a tag of this format cannot hold {quoted(value)}, as {name} does")
    return line


def comment(text: str) -> str:
    """In braces if it can be, since many programs pass over the other kind."""
    if len(text) > limits.LONGEST_COMMENT:
        raise GameError(limits.COMMENT_TOO_LONG)
    lines = text.split("\n")
    if "}" in text or any(map(_TAG_LINE.match, lines)):
        return "".join(f"; {line}\n" for line in lines)
    return f"{{{text}}}"
