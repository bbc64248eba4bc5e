"""Keeping a game on disk after every move, without overwriting anything unasked."""

from __future__ import annotations

import errno
import os
import re
import shlex
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Protocol

import attrs

from abstract_games import records
from abstract_games.core.errors import GameError
from abstract_games.core.files import Claim, is_stream
from abstract_games.core.wording import printable


class Voice(Protocol):
    """How the person is told where their game is."""

    def say(self, *lines: object) -> None: ...
    def warn(self, problem: object) -> None: ...
    def describe(self, error: BaseException) -> str: ...


@attrs.define
class _File:
    claim: Claim
    holds: records.Record[Any] | None = None
    saved_by_hand: records.Record[Any] | None = None

    def write(self, record: records.Record[Any]) -> None:
        if record != self.holds:
            self.claim.replace(records.dumps(record, format=records.format_of(self.claim.path)))
            self.holds = record

    def would_lose_to(self, record: records.Record[Any]) -> bool:
        """Whether the record leaves out any of the game that a person saved here."""
        return self.saved_by_hand is not None and not _continues(record, self.saved_by_hand)


class Saver:
    """The game goes to the file that the person chose, and failing that to a spare, new file.

    :param start: the game as it was set up, which needs no saving unless a file is chosen.
    :param offer: a file to suggest, and to overwrite only after asking.
    """

    def __init__(self, start: records.Record[Any], offer: Path | None, voice: Voice) -> None:
        self._start, self._offer, self._voice = start, offer, voice
        self._chosen: _File | None = None
        self._spare: _File | None = None
        self._failed: Path | None = None  # a chosen file that could not be written
        self._warned_of_no_file = False
        self._settled: records.Record[Any] | None = None  # nothing more is to be said of it

    def choose(self, path: Path, claim: Callable[[Path], Claim]) -> None:
        """Take the file of ``--save``. One that cannot be written is no reason not to play."""
        records.dumps(self._start, format=records.format_of(path))  # refuses, say, boop. as PGN
        try:
            self._chosen = _File(claim(path))
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.ENAMETOOLONG, errno.ELOOP):
                raise  # another name is needed
            self._report_failure(path, error)

    def keep(self, record: records.Record[Any]) -> None:
        """Put the game on disk, asking nothing."""
        chosen = self._chosen
        follows = chosen and not is_stream(chosen.claim.path) and not chosen.would_lose_to(record)
        if follows and self._write_chosen(record):
            return
        if record == self._start:
            self._drop_spare()
        elif not self._write_spare(record) and not self._warned_of_no_file:
            self._warned_of_no_file = True
            self._voice.warn("no file can be written, so the game will be printed when you leave")

    def save(self, record: records.Record[Any], name: str, confirm: Callable[[str], bool]) -> None:
        """Save as a person asks: under this name, or else the likeliest one."""
        path = Path(os.path.expanduser(name)) if name else self._usual_path()  # noqa: PTH111
        if path is None and not self._write_spare(record):
            self._voice.say("Not saved: no file can be written here. Give a name: save FILE")
            return
        try:
            file = self._spare if path is None else self._file_at(path, confirm)
            if file is None:
                self._voice.say("Not saved. Give another name: save FILE")
                return
            try:
                file.holds = None  # it may have been deleted since
                file.write(record)
            except BaseException:
                if file is not self._chosen and file is not self._spare:
                    file.claim.close()
                raise
        except (OSError, ValueError) as error:
            self._voice.say(f"Not saved: {self._voice.describe(error)}")
            return
        if file is self._spare:
            self._spare = None
        if self._chosen and self._chosen is not file:
            self._chosen.claim.close()
        self._chosen, self._failed, file.saved_by_hand = file, None, record
        self._drop_spare()
        self._announce(record, file)

    def ask_before_leaving(self, record: records.Record[Any], ask: Callable[[str], str]) -> None:
        """Let the person say where the game goes. Whatever they do not decline is kept."""

        def confirm(question: str) -> bool:
            return ask(question).lower() in ("y", "yes")

        if self._chosen and self._chosen.would_lose_to(record):
            path = self._chosen.claim.path
            if confirm(f"{path} holds play that you took back. Overwrite it? [y/N] "):
                self._chosen.saved_by_hand = None
        elif self._has_no_name() and self._spare:
            if ask("Save the game first? [Y/n] ").lower() in ("n", "no"):
                self.discard(record)
            elif self._offer and confirm(f"Overwrite {self._offer}? [y/N] "):
                self.save(record, "", lambda _: True)

    def discard(self, record: records.Record[Any]) -> None:
        """Forget the game, unless a file was chosen for it."""
        if self._has_no_name():
            self._drop_spare()
            self._settled = record

    def close(self, record: records.Record[Any]) -> None:
        """Say where the game is, and print it if it is not where it should be."""
        try:
            if record != self._settled and not (record == self._start and self._has_no_name()):
                self._leave(record)
        finally:
            for file in filter(None, (self._chosen, self._spare)):
                file.claim.close()

    def _leave(self, record: records.Record[Any]) -> None:
        chosen = self._chosen
        if chosen and not chosen.would_lose_to(record):
            chosen.holds = None  # it may have been deleted since
            if self._write_chosen(record):
                self._announce(record, chosen)
                return
        elif chosen and chosen.holds and _continues(chosen.holds, record):
            self._drop_spare()
            self._voice.say(f"{chosen.claim.path} is left as it was.")
            return
        spare = self._write_spare(record)
        if self._failed or not spare:
            problem = f"{self._failed} cannot" if spare else "No file can"
            self._voice.say(f"{problem} be written. This is the game:")
            self._voice.say(*records.dumps(_printable(record)).removesuffix("\n").split("\n"))
        if spare:
            self._announce(record, spare)

    def _has_no_name(self) -> bool:
        return self._chosen is None and self._failed is None

    def _usual_path(self) -> Path | None:
        return self._chosen.claim.path if self._chosen else self._offer

    def _file_at(self, path: Path, confirm: Callable[[str], bool]) -> _File | None:
        for file in filter(None, (self._chosen, self._spare)):
            if os.path.realpath(file.claim.path) == os.path.realpath(path):
                return file
        try:
            return _File(Claim(path, overwrite=False))
        except FileExistsError:
            return _File(Claim(path)) if confirm(f"Overwrite {path}? [y/N] ") else None

    def _write_chosen(self, record: records.Record[Any]) -> bool:
        assert self._chosen
        try:
            self._chosen.write(record)
        except (OSError, GameError) as error:
            self._report_failure(self._chosen.claim.path, error)
            return False
        self._failed = None
        self._drop_spare()
        return True

    def _write_spare(self, record: records.Record[Any]) -> _File | None:
        if self._spare:
            with suppress(OSError):
                self._spare.write(record)
                return self._spare
        folders: list[Callable[[], str]] = [lambda: os.curdir, tempfile.gettempdir]
        for folder in folders:
            with suppress(OSError):
                fresh = _new_file(record, Path(folder()))
                if self._spare:
                    self._spare.claim.close()
                self._spare = fresh
                return fresh
        return None

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare.claim.discard()
            self._spare = None

    def _report_failure(self, path: Path, error: Exception) -> None:
        if self._failed is None:
            self._voice.warn(f"{path} cannot be written: {getattr(error, 'strerror', error)}")
        self._failed = path

    def _announce(self, record: records.Record[Any], file: _File) -> None:
        self._settled, name = record, shlex.quote(str(file.claim.path))
        if is_stream(file.claim.path):
            self._voice.say(f"Written to {name}.")
        elif record.result == "unfinished":
            self._voice.say(f"Saved. To go on: abstract-games play --resume {name}")
        else:
            self._voice.say(f"Saved. To see it again: abstract-games replay {name}")


def _printable(record: records.Record[Any]) -> records.Record[Any]:
    """Spelling out control characters before the record is written keeps it readable."""
    return record.with_tags({name: printable(value) for name, value in record.tags.items()})


def _continues(record: records.Record[Any], earlier: records.Record[Any]) -> bool:
    if earlier.result != "unfinished":
        return (record.moves, record.result) == (earlier.moves, earlier.result)
    return record.moves[: len(earlier.moves)] == earlier.moves


def _new_file(record: records.Record[Any], folder: Path) -> _File:
    stem, numbers = re.sub(r"[^\w-]", "_", record.game.name), count(1)
    while True:
        with suppress(FileExistsError, BlockingIOError):
            file = _File(Claim(folder / f"{stem}-{next(numbers)}.game", overwrite=False))
            break
    try:
        file.write(record)
    except BaseException:
        file.claim.close()
        raise
    return file
