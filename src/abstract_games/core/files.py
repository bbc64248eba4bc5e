"""Writing files so that a failure leaves the old one whole, and two writers never share one."""

from __future__ import annotations

import errno
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from abstract_games.core.extras import has_extra

_MOST_LINKS = 40


@contextmanager
def replacing(path: Path) -> Iterator[io.TextIOWrapper]:
    """A stream whose text becomes the file at ``path`` only if the block ends without an error."""
    if is_stream(path):
        with io.TextIOWrapper(_open_stream(path), "utf-8", newline="\n") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))  # so that a link stays a link
    with _naming(path):
        temporary = _successor(target)
    try:
        with temporary.open("w", encoding="utf-8", newline="\n") as stream:
            with _naming(path), suppress(FileNotFoundError):
                shutil.copymode(target, temporary)
            yield stream
            with _naming(path):
                stream.flush()
                os.fsync(stream.fileno())
        with _naming(path):
            temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


class Claim:
    """The sole right to write a file, from now until it is closed or the process ends.

    Nothing is made or changed at the path until the first write, and each write is whole or has no
    effect. A pipe or a device is only written to, with none of this.

    :raises FileExistsError: if there is a file and ``overwrite`` is false.
    :raises BlockingIOError: if another claim holds it.
    :raises OSError: if it cannot be written.
    """

    def __init__(self, path: str | os.PathLike[str], *, overwrite: bool = True) -> None:
        self.path = Path(path)
        self._target = Path(os.path.realpath(path))
        self._stream: IO[bytes] | None = None
        self._written = False
        with _naming(self.path), ExitStack() as held:
            if is_stream(self.path):
                self._stream = held.enter_context(_open_stream(self.path))
            elif os.path.lexists(path) and not overwrite:
                raise FileExistsError(errno.EEXIST, "File exists")
            else:
                _successor(self._target).unlink()  # fails now, and not after the work
                _lock(self._target, held)
                self._version = version_of(self._target)
            self._held = held.pop_all()

    def replace(self, content: str | bytes) -> None:
        """Make this the whole of the file.

        :raises OSError: if it cannot be written, or another program has changed it meanwhile.
        """
        if self._stream:
            self.append(content)
            return
        with self._changing(), replacing(self._target) as stream:
            stream.buffer.write(_encoded(content))
        self._written = True

    def append(self, content: str | bytes) -> None:
        """Add to what this claim has written. So the first write still replaces an older file.

        :raises OSError: as for :meth:`replace`.
        """
        if self._stream:
            with _naming(self.path):
                self._stream.write(_encoded(content))
                self._stream.flush()
        elif self._written:
            with self._changing():
                size = self._target.stat().st_size
                try:
                    with self._target.open("ab") as file:
                        file.write(_encoded(content))
                except BaseException:
                    os.truncate(self._target, size)
                    raise
        else:
            self.replace(content)

    def close(self) -> None:
        """Give the file up."""
        with suppress(OSError):  # a write that failed has said so already
            self._held.close()

    def discard(self) -> None:
        """Remove the file, unless another program has changed it, and give it up."""
        if not self._stream:
            with suppress(OSError), self._changing():
                self._target.unlink()
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with _naming(self.path):
            if version_of(self._target) not in (None, self._version):
                raise OSError(errno.EBUSY, "Changed by another program")
            try:
                yield
            finally:
                self._version = version_of(self._target)


def is_stream(path: Path) -> bool:
    """Whether this is a pipe, a device or a name such as ``/dev/stdout``, and so no file's own."""
    return _descriptor_behind(path) is not None or (path.exists() and not path.is_file())


def _descriptor_behind(path: Path) -> Path | None:
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if path.match("/dev/fd/*") or path.match("/proc/*/fd/*"):
            return path
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _open_stream(path: Path) -> IO[bytes]:
    behind = _descriptor_behind(path)
    if behind is None or behind.parent != Path("/dev/fd").resolve() or not behind.exists():
        return path.open("ab")
    # Opened anew, it would keep a place of its own in the file, and write over what is printed.
    for printed in filter(None, (sys.stdout, sys.stderr)):
        printed.flush()
    return os.fdopen(os.dup(int(behind.name)), "wb")


def _successor(target: Path) -> Path:
    """A new, empty file that could take the place of the target."""
    with suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))  # a rename would pass over "read-only"
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.tmp")
    temporary.touch(exist_ok=False)
    return temporary


def _lock(target: Path, held: ExitStack) -> None:
    """Where there are no locks, a second writer is still noticed, though only at a write."""
    if not has_extra("matches"):
        return
    import filelock

    beside = target.with_name(f".{target.name}.lock")
    try:
        held.enter_context(filelock.FileLock(beside, timeout=0, thread_local=False))
    except filelock.Timeout:
        raise BlockingIOError(errno.EAGAIN, "In use by another game or match") from None
    except OSError:
        pass  # the file system has none
    held.callback(beside.unlink, missing_ok=True)


def version_of(path: Path) -> tuple[int, int, int] | None:
    """Something that changes when the file does, or ``None`` if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Errors name the file as it was given, not a temporary one or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
