"""A match's record file: writing each game as it ends, and taking up the games already there."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Generic, Self

from abstract_games import records
from abstract_games.core.errors import GameError, RecordError
from abstract_games.core.files import Claim, is_stream
from abstract_games.core.protocols import M
from abstract_games.core.seeds import seed_or_entropy
from abstract_games.core.wording import printable, quoted
from abstract_games.matches.pairing import BETWEEN_FILES, FILES_TAGS, STOPPED_TAG, Pairing
from abstract_games.matches.reading import index_of, seed_of
from abstract_games.matches.results import MatchGame, game_of
from abstract_games.records import Record

_FIRST_LINE = b'[Format "1"]'
_ROUND = re.compile(rb'^\[Round "([1-9]\d{0,17})"\]$', re.MULTILINE)
_START = re.compile(rb"^\[Start .*\n", re.MULTILINE)


class Journal(Generic[M]):
    """Where the games go: a file that is held until this is closed, a stream, or nowhere."""

    def __init__(self, target: str | os.PathLike[str] | IO[str] | None, resume: bool) -> None:
        self._claim: Claim | None = None
        self._stream: IO[str] | None = None
        self._earlier = b""
        self.would_overwrite = False
        if isinstance(target, str | os.PathLike):
            path = Path(target)
            if resume and is_stream(path):
                raise ValueError(f"only a file can be resumed, and {path} is none")
            with ExitStack() as unless_it_works:
                self._claim = unless_it_works.enter_context(Claim(path))
                if path.is_file() and not is_stream(path):
                    self._earlier = path.read_bytes() if resume else b""
                    self.would_overwrite = not resume and path.stat().st_size > 0
                unless_it_works.pop_all()
        elif resume:
            raise ValueError("resume needs records, the path of the file to go on with")
        elif target is None or (hasattr(target, "write") and not _is_binary(target)):
            self._stream = target
        else:
            raise TypeError(f"records must be a path or a text stream, not {quoted(target)}")

    def seed(self, given: int | None) -> int:
        """The seed that was given, or else the file's, or else a fresh one."""
        return seed_or_entropy(seed_of(self._earlier) if given is None else given)

    def earlier_games(
        self, pairings: Sequence[Pairing[M]], count: int
    ) -> Iterator[tuple[int, MatchGame[M]]]:
        """The file's games that need not be played again, each with the number of its pairing.

        :raises GameError: if the file holds anything but games of these pairings.
        """
        if not self._earlier or not self._claim:
            return
        kept = []
        numbers = {pairing.names: number for number, pairing in enumerate(pairings)}
        seen: set[tuple[int, int]] = set()
        source = io.BytesIO(_without_cut_game(self._earlier, pairings))
        source.name = str(self._claim.path)
        for place, record in enumerate(records.read(source, [pairings[0].conditions.game]), 1):
            try:
                index = index_of(record)
                names = record.tags["First"], record.tags["Second"]
                number = numbers.get(names[::-1] if index % 2 else names, 0)
                _check(record, pairings[number], index)
                if index >= count:
                    raise GameError(f"it is round {index + 1}, and only {count} were asked for")
                if (number, index) in seen:
                    raise GameError(f"round {index + 1} is there twice")
            except GameError as error:
                where = f"{printable(source.name)}, game {place}"
                raise GameError(f"cannot resume {where}: {error}") from None
            seen.add((number, index))
            if STOPPED_TAG not in record.tags:
                kept.append(_text(record))
                yield number, game_of(record, index)
        self._earlier = "".join(kept).encode()

    def write(self, game: MatchGame[M]) -> None:
        assert game.record
        if self._claim:
            self._claim.append(self._earlier + _text(game.record).encode())
            self._earlier, self.would_overwrite = b"", False
        elif self._stream is not None:
            self._stream.write(_text(game.record))
            self._stream.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._claim:
            self._claim.close()


def _text(record: Record[M]) -> str:
    return records.dumps(record) + "\n"


def _is_binary(stream: object) -> bool:
    return isinstance(stream, io.BufferedIOBase | io.RawIOBase)


def _check(record: Record[M], pairing: Pairing[M], index: int) -> None:
    game = pairing.conditions.game
    for name, wanted in ({"Game": game.name, "Rules": game.rules} | pairing.tags(index)).items():
        if (found := record.tags.get(name)) != wanted:
            was, now = ("not set" if value is None else quoted(value) for value in (found, wanted))
            raise GameError(f"it is from other settings: {name} was {was}, and is {now} now")
    for seat, name in FILES_TAGS.items():
        entrant = pairing.entrant(index, seat)
        for entry in filter(None, record.tags.get(name, "").split(BETWEEN_FILES)):
            if entry not in entrant.files:
                agent, file = quoted(entrant.name), quoted(entry.rpartition(" ")[0])
                raise GameError(f"{agent} is no longer the same player: {file} has changed")
    if record.start != pairing.start(index):
        raise GameError("it is from other settings: it starts from another position")
    if not _has_ended(record, pairing):
        raise GameError("it stops before its end")


def _has_ended(record: Record[M], pairing: Pairing[M]) -> bool:
    return record.result != "unfinished" or len(record.moves) >= pairing.conditions.max_moves


def _without_cut_game(data: bytes, pairings: Sequence[Pairing[M]]) -> bytes:
    """A process that is killed as it writes leaves the beginning of a game. Nothing else may go."""
    last_line = data.rpartition(b"\n")[2]
    if _FIRST_LINE.startswith(last_line):
        data = data.removesuffix(last_line)
    last = data[data.rfind(b"\n" + _FIRST_LINE) + 1 :]
    is_cut = (
        last.count(b"\n\n") < 2  # one blank line follows a game's tags, and another its moves
        and any(_begins_a_game_of(pairing, last) for pairing in pairings)
        and not _is_whole(last, pairings[0])
    )
    return data.removesuffix(last) if is_cut else data


def _begins_a_game_of(pairing: Pairing[M], text: bytes) -> bool:
    index = int(found[1]) - 1 if (found := _ROUND.search(text)) else 0
    blank = Record(pairing.conditions.game).with_tags(pairing.tags(index))
    expected = records.dumps(blank).encode().partition(b"\n[Result ")[0] + b"\n"
    lines = _START.sub(b"", text[: text.rfind(b"\n") + 1])
    return bool(lines) and (lines.startswith(expected) or expected.startswith(lines))


def _is_whole(text: bytes, pairing: Pairing[M]) -> bool:
    if b"\n[Final " not in text:
        return False
    try:
        games = list(records.read(io.BytesIO(text), [pairing.conditions.game]))
    except RecordError:
        return False
    return _has_ended(games[0], pairing)
