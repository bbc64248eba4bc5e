"""Keeping a game in progress safe, without overwriting anything unasked."""

from __future__ import annotations

import os
import re
import shlex
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from abstract_games import records
from abstract_games.cli import output


class Saver:
    """``path`` is a file that may be overwritten, and ``offer`` one to suggest after asking."""

    def __init__(self, start: records.Record[Any], path: Path | None, offer: Path | None) -> None:
        self.path, self._offer, self._saved = path, offer, start

    def is_behind(self, record: records.Record[Any]) -> bool:
        return record != self._saved

    def save(self, record: records.Record[Any], name: str, confirm: Callable[[str], bool]) -> bool:
        """Save as a person asks, and say whether it was done."""
        path = (
            Path(name).expanduser() if name else self.path or self._offer or _fresh(record, Path())
        )
        if path != self.path and path.exists() and not confirm(f"Overwrite {path}? [y/N] "):
            output.say("Not saved. Give another name: save FILE")
            return False
        try:
            self._write(record, path)
        except OSError as error:
            output.say(f"Not saved: {path}: {error.strerror}")
            return False
        return True

    def rescue(self, record: records.Record[Any]) -> None:
        """Save with nobody to ask: where allowed, else to a new file, else to the screen."""
        for place in (self.path, Path(), Path(tempfile.gettempdir())):
            with suppress(OSError):
                if place is not None:
                    self._write(record, place if place is self.path else _fresh(record, place))
                    return
            if self._saved is record:  # it was only the message that could not be written
                return
        output.say(
            "No file could be written. This is the game:", *records.dumps(record).splitlines()
        )

    def _write(self, record: records.Record[Any], path: Path) -> None:
        records.write(record, path)
        self.path, self._saved = path, record
        if record.final_state.outcome is None:
            output.say(f"Saved. To go on: abstract-games play --resume {shlex.quote(str(path))}")
        else:
            output.say(f"Saved. To see it again: abstract-games replay {shlex.quote(str(path))}")


def _fresh(record: records.Record[Any], folder: Path) -> Path:
    stem = re.sub(r"[^\w-]", "_", record.game.name)
    return next(path for n in count(1) if not os.path.lexists(path := folder / f"{stem}-{n}.game"))
