"""Talking in lines to another program, which may crash, hang or flood."""

from __future__ import annotations

import io
import os
import shlex
import shutil
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted
from abstract_games.matches import processes

LONGEST_LINE = 100_000
MOST_LINES = 200_000
MOST_CHARACTERS = 50_000_000
_QUITTING_SECONDS = 1


class EngineError(GameError):
    """An outside engine crashed, hung, flooded its output or gave an answer that cannot be used."""

    deed: str
    """What it did, in words that can follow its name."""

    def __init__(self, deed: str) -> None:
        super().__init__(deed)
        self.deed = deed

    def __str__(self) -> str:
        return f"the engine {self.deed}"


def words_of(command: str | os.PathLike[str] | Sequence[str] | None) -> list[str]:
    """A command's words, once its program is known to be there. No shell ever sees them."""
    if isinstance(command, str):
        try:
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise GameError(f"cannot split the command {quoted(command)}: {error}") from None
    elif isinstance(command, os.PathLike):
        words = [os.path.abspath(command)]  # noqa: PTH100
    elif isinstance(command, Sequence):
        words = [os.fspath(word) for word in command]
    else:
        raise TypeError(f"a command is a string or a list of words, not {quoted(command)}")
    if not words:
        raise GameError("an engine needs a command, as in uci:stockfish")
    program = os.path.expanduser(words[0])  # noqa: PTH111
    # Debian keeps engines in /usr/games, and an environment need not be active to be in use.
    beside = os.pathsep.join(["/usr/games", os.path.dirname(sys.executable)])  # noqa: PTH120
    if not (found := shutil.which(program) or shutil.which(program, path=beside)):
        raise GameError(f"there is no program {quoted(words[0])}, or it is not executable")
    return [found, *words[1:]]


class Program:
    """A running program. After any :class:`EngineError` it is dead, with all that it started."""

    def __init__(self, words: Sequence[str]) -> None:
        group, pipe = processes.Group(), subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                words,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                encoding="utf-8",
                errors="replace",
                process_group=group.id,
            )
        except BaseException:
            group.close()
            raise
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        assert isinstance(self._process.stderr, io.TextIOWrapper)
        self._input, self._output = self._process.stdin, self._process.stdout
        self._kill = weakref.finalize(self, _kill, self._process, group)
        self._complaints = bytearray()
        self._listener = threading.Thread(
            target=_keep_the_end, args=(self._process.stderr, self._complaints), daemon=True
        )
        self._listener.start()
        self._is_late = False
        self._lines = self._characters = 0

    @contextmanager
    def within(self, seconds: float, task: str) -> Iterator[None]:
        """Talk only in such a block. Killing a late program ends any read or write that waits."""
        if not self._kill.alive:
            raise EngineError("has been closed")
        self._lines = self._characters = 0
        watchdog = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._expire)
        watchdog.daemon = True
        watchdog.start()
        try:
            yield
        except (EOFError, OSError):
            raise EngineError(self._silence(seconds, task)) from None
        except BaseException:  # after Ctrl-C too, or its late answer would be taken for the next
            self._kill()
            raise
        finally:
            watchdog.cancel()

    def send(self, *lines: str) -> None:
        self._input.write("".join(f"{line}\n" for line in lines))
        self._input.flush()

    def line(self) -> str:
        line = self._output.readline(LONGEST_LINE + 1)
        if not line:
            raise EOFError
        self._lines += 1
        self._characters += len(line)
        if len(line) > LONGEST_LINE:
            raise EngineError(f"flooded its output with a line of over {LONGEST_LINE:,} characters")
        if self._lines > MOST_LINES or self._characters > MOST_CHARACTERS:
            raise EngineError(f"flooded its output with {self._lines:,} lines and no answer")
        return line.strip()

    def close(self) -> None:
        try:
            with suppress(EngineError), self.within(_QUITTING_SECONDS, "quit"):
                self.send("quit")
                self._input.close()
                self._process.wait()
        finally:
            self._kill()
            for stream in (self._input, self._output):
                with suppress(OSError):
                    stream.close()

    def _expire(self) -> None:
        self._is_late = True
        self._kill()

    def _silence(self, seconds: float, task: str) -> str:
        """Why the talk broke off."""
        if self._is_late:
            return f"did not {task} within {seconds:.3g} s"
        try:
            how = processes.ending(self._process.wait(_QUITTING_SECONDS))
        except subprocess.TimeoutExpired:
            how = "closed its input or its output"
        self._kill()
        self._listener.join(_QUITTING_SECONDS)
        said = self._complaints.decode(errors="replace").strip().rpartition("\n")[2]
        return f"crashed: it {how}" + (f", saying {quoted(said)}" if said else "")


def _kill(process: subprocess.Popen[str], group: processes.Group) -> None:
    group.close()
    process.kill()
    process.wait()


def _keep_the_end(stream: IO[str], end: bytearray) -> None:
    with stream:
        while chunk := os.read(stream.fileno(), 1 << 16):
            end[:] = (end + chunk)[-1000:]
