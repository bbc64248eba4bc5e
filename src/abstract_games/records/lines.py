"""From a stream, however it was saved, to lines of text."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from abstract_games.core.errors import GameError
from abstract_games.records.limits import LINE_TOO_LONG, LONGEST_LINE

UNENCODABLE = re.compile("[\ud800-\udfff]")


class _Borrowed(io.RawIOBase):
    """Any stream as bytes, a line at a time as a pipe gives them. Closing this leaves it open."""

    def __init__(self, stream: IO[str] | IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = self._stream.readline(len(buffer) // 4)  # a character is up to four bytes
        data = line.encode(errors="surrogatepass") if isinstance(line, str) else line
        buffer[: len(data)] = data
        return len(data)


def lines_of(stream: IO[str] | IO[bytes]) -> Iterator[str]:
    """Each line without its ending. Only LF, CR and CRLF end one.

    :raises GameError: when the next line is too long or is not text.
    """
    return only_text(unchecked_lines(stream))


def unchecked_lines(stream: IO[str] | IO[bytes]) -> Iterator[str]:
    """As :func:`lines_of`, for a format that may name an encoding of its own."""
    binary = io.BufferedReader(_Borrowed(stream))
    try:
        # Bad bytes become lone surrogates, so that the error can name their line.
        text = io.TextIOWrapper(binary, json.detect_encoding(binary.peek()), "surrogateescape")
        while line := text.readline(LONGEST_LINE + 1):
            line = line.removesuffix("\n")
            if len(line) > LONGEST_LINE:
                raise GameError(LINE_TOO_LONG)
            yield line
    except UnicodeDecodeError as error:
        raise GameError(f"the text is not valid {error.encoding}, here or further on") from None


def only_text(lines: Iterable[str]) -> Iterator[str]:
    """The same lines, or a ``GameError`` on reaching one that holds bad bytes."""
    for line in lines:
        if not line.isascii() and UNENCODABLE.search(line):
            raise GameError("the line is not UTF-8 text; save the file as UTF-8")
        yield line
