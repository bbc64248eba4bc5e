"""From a stream, however it was saved, to lines of text."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, cast

from abstract_games.core.errors import GameError
from abstract_games.records.limits import LINE_TOO_LONG, LONGEST_LINE

BYTE_ORDER_MARK = "\ufeff"
UNENCODABLE = re.compile("[\ud800-\udfff]")

_CHUNK = 1 << 16
_LINE_END = re.compile("\r\n?|\n")
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def lines_of(stream: IO[str] | IO[bytes]) -> Iterator[str]:
    """Each line without its ending. Only LF, CR and CRLF end one.

    :raises GameError: when the next line is too long or is not text.
    """
    rest, after_cr = "", False
    try:
        for chunk in filter(None, _text_chunks(stream)):
            *whole, last = _LINE_END.split(chunk.removeprefix("\n") if after_cr else chunk)
            after_cr = chunk.endswith("\r")
            for line in whole:
                yield _checked(rest + line)
                rest = ""
            rest += last
            if len(rest) > LONGEST_LINE:
                raise GameError(LINE_TOO_LONG)
    except UnicodeDecodeError as error:
        raise GameError(f"the text is not valid {error.encoding}, here or further on") from None
    if rest:
        yield _checked(rest)


def _checked(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise GameError(LINE_TOO_LONG)
    if not line.isascii() and UNENCODABLE.search(line):
        raise GameError("the line is not UTF-8 text; save the file as UTF-8")
    return line


def _text_chunks(stream: IO[str] | IO[bytes]) -> Iterator[str]:
    # Reading up to each line's end, not in whole chunks, gives a pipe's games as they arrive.
    first = stream.readline(_CHUNK)
    if isinstance(first, str):
        return chain([first], iter(lambda: cast("IO[str]", stream).readline(_CHUNK), ""))
    rest = iter(lambda: cast("IO[bytes]", stream).readline(_CHUNK), b"")
    encoding = next((name for mark, name in _MARKED.items() if first.startswith(mark)), "utf-8")
    # Bad bytes become lone surrogates, so that the error can name their line.
    errors = "surrogateescape" if encoding == "utf-8" else "surrogatepass"
    return codecs.iterdecode(chain([first], rest), encoding, errors)
