"""The stored format of an array of states: positions in the game's notation, in an ``.npz``."""

from __future__ import annotations

import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib.npyio import NpzFile

from abstract_games import registry
from abstract_games.core.errors import GameError
from abstract_games.core.files import replacing
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import printable, quoted
from abstract_games.kit.game import with_history

FORMAT = 1
MOST_ROWS = 10_000_000
LONGEST_TEXT = 10_000
MOST_BYTES = 1 << 30

# What zipfile and NumPy raise for bytes that make no sense to them.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, TokenError, ValueError)
_HEADER_BYTES = 1 << 17  # room for the other arrays and for each one's header


def write(
    path: str | os.PathLike[str], game: Game[M], states: Iterable[State[M]], count: int
) -> None:
    _check_size(count, 0)
    remembering, texts, lengths = with_history(game), [], []
    earlier: list[bytes] = []
    for state in states:
        texts.append(game.format_state(state).encode())
        if remembering:
            lengths.append(len(past := remembering.past(state)))
            earlier += (remembering.write_position(each).encode() for each in past)
            _check_size(len(earlier), 0)
    _check_size(count + len(earlier), max(map(len, texts + earlier), default=0))
    arrays: dict[str, Any] = {"positions": np.array(texts, np.bytes_)}
    if remembering:
        arrays |= {
            "pasts": np.array(earlier, np.bytes_),
            "past_lengths": np.array(lengths, np.int64),
        }
    with replacing(Path(path)) as stream:
        np.savez_compressed(
            stream.buffer, format=np.int64(FORMAT), game=game.name, rules=game.rules, **arrays
        )


@contextmanager
def opened(
    path: str | os.PathLike[str], game: Game[Any] | None
) -> Iterator[tuple[Game[Any], Iterator[State[Any]]]]:
    """The file's game, and its states, which are read and validated one at a time."""
    with Path(path).open("rb") as file:
        try:
            with NpzFile(file, allow_pickle=False) as archive:
                _check_archive(archive.zip)
                if (number := _array(archive, "format", "iu", 0).item()) != FORMAT:
                    raise GameError(f"it has format {number}, and this release reads {FORMAT}")
                named = tuple(_array(archive, name, "U", 0).item() for name in ("game", "rules"))
                if game is None:
                    game = registry.load(*named)
                elif named != (game.name, game.rules):
                    raise GameError(f"it is of {quoted(named)}, not {(game.name, game.rules)}")
                yield game, _states(archive, game)
        except GameError as error:
            raise GameError(printable(f"cannot load {os.fspath(path)}: {error}")) from error
        except (*_DAMAGE, MemoryError) as error:
            problem = f"it is damaged, or no .npz file ({quoted(str(error))})"
            raise GameError(printable(f"cannot load {os.fspath(path)}: {problem}")) from error


def _states(archive: NpzFile, game: Game[M]) -> Iterator[State[M]]:
    texts, parse = _array(archive, "positions", "S", 1), lru_cache(maxsize=1024)(game.parse_state)
    if remembering := with_history(game):
        earlier, lengths = _array(archive, "pasts", "S", 1), _array(archive, "past_lengths", "i", 1)
        in_range = ((lengths >= 0) & (lengths <= len(earlier))).all()
        if len(lengths) != len(texts) or not in_range or lengths.sum() != len(earlier):
            raise GameError("its past_lengths do not fit its positions and pasts")
        read, unread = lru_cache(maxsize=4096)(remembering.read_position), iter(earlier)
    for row, text in enumerate(texts):
        try:
            state: Any = parse(text.decode())
            if remembering:
                past = [read(each.decode()) for each in islice(unread, lengths[row])]
                state = remembering.state(state.position, past)
            yield state
        except ValueError as error:
            raise GameError(f"row {row}: {error}") from error


def _array(archive: NpzFile, name: str, kinds: str, dimensions: int) -> Any:
    if not isinstance(array := archive.get(name), np.ndarray):
        raise GameError(f"it has no array {name!r}, so StateArray.save did not write it")
    if array.ndim != dimensions or array.dtype.kind not in kinds:
        raise GameError(f"its array {name!r} cannot be {array.dtype} of shape {array.shape}")
    _check_size(array.size, array.itemsize)
    return array


def _check_archive(archive: Any) -> None:
    """NumPy unpacks an array of any size, and does not always reach its checksum."""
    members = archive.infolist()
    if sum(each.file_size for each in members) > MOST_BYTES + _HEADER_BYTES:
        raise GameError(f"it unpacks to more than the limit of {MOST_BYTES:,} bytes")
    if {each.compress_type for each in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise GameError("it is compressed in a way that NumPy does not use")
    if name := archive.testzip():
        raise ValueError(f"the checksum of {name} is wrong")


def _check_size(rows: int, width: int) -> None:
    if rows > MOST_ROWS:
        raise GameError(f"{rows:,} states are more than a file's limit of {MOST_ROWS:,}")
    if width > LONGEST_TEXT:
        raise GameError(f"a text of {width:,} bytes is longer than the limit of {LONGEST_TEXT:,}")
    if rows * width > MOST_BYTES:
        raise GameError(f"{rows * width:,} bytes of text are more than the limit of {MOST_BYTES:,}")
