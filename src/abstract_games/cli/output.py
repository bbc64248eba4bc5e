"""Writing to the terminal. Nothing is printed as markup, and control characters are spelt out."""

from __future__ import annotations

import json
import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

import abstract_games as ag
from abstract_games.core.narration import text_board
from abstract_games.core.wording import printable, quoted

_STYLES = {ag.Player.FIRST: "bold dark_orange", ag.Player.SECOND: "bold dodger_blue1", None: ""}
_MOST_LISTED = 60


def _console(stderr: bool = False) -> Console:
    colours: Any = None if os.environ.get("NO_COLOR") else "auto"
    return Console(stderr=stderr, color_system=colours, markup=False, emoji=False, highlight=False)


def say(*lines: object, player: ag.Player | None = None) -> None:
    for line in lines or ("",):
        _console().print(Text(printable(str(line)), _STYLES[player]), soft_wrap=True)


def say_wrapped(words: str) -> None:
    """On a terminal, broken between words. A position or a command must stay whole: use ``say``."""
    console = _console()
    console.print(printable(words), soft_wrap=not console.is_terminal)


def complain(problem: object) -> None:
    remark(f"error: {problem}")


def warn(problem: object) -> None:
    remark(f"warning: {problem}")


def remark(line: str) -> None:
    """On standard error, where a failure has nowhere to be reported and must stop no work."""
    with suppress(OSError):
        print(printable(line), file=sys.stderr, flush=True)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
    if isinstance(error, ValueError | OSError):
        return str(error)
    return f"unexpected {quoted(error)}; set ABSTRACT_GAMES_TRACEBACK=1 to see where"


class _Remarks(logging.Handler):
    """Says each thing once, though a game is compiled in several parts."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (line := record.getMessage()) not in self._said:
            self._said.add(line)
            remark(line)


@contextmanager
def library_notices() -> Iterator[None]:
    """Show each warning as one line, and say when a game is being compiled."""
    logger, handler = logging.getLogger("abstract_games.batch"), _Remarks()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(message)
            yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def say_json(value: object) -> None:
    try:
        print(json.dumps(value, allow_nan=False))
    except BrokenPipeError:
        raise
    except OSError as error:  # a text longer than the buffer fails here, and not at the last flush
        raise ag.GameError(f"cannot write the output: {error.strerror}") from error


def say_board(game: ag.Game[Any], state: ag.State[Any]) -> None:
    if isinstance(state, ag.Colourable):
        spans = state.text_spans()
    else:
        status = state.outcome or f"{state.to_move} to move"
        spans = [(f"{text_board(game, state)}\n{status}", None)]
    board = Text()
    for text, player in spans:
        board.append("\n".join(map(printable, text.split("\n"))), _STYLES[player])
    _console().print(board, soft_wrap=True)


def say_moves(game: ag.Game[Any], state: ag.State[Any], every: bool, for_all: str) -> None:
    """The legal moves, summed up if they are many, and then what to type for all of them."""
    texts = [game.format_move(move) for move in state.legal_moves()]
    if isinstance(state, ag.Summarizable) and not every:
        lines = state.summarize_moves()
        say(*lines)
        is_whole = set(texts) <= set(" ".join(lines).split())
    else:
        more = 0 if every else max(0, len(texts) - _MOST_LISTED)
        say_wrapped(" ".join(texts[: len(texts) - more]) + (f" and {more} more" if more else ""))
        is_whole = not more
    if not is_whole:
        say(f"({for_all} lists each one)")


def state_json(game: ag.Game[Any], state: ag.State[Any]) -> dict[str, object]:
    end = state.outcome
    return {
        "game": game.name,
        "rules": game.rules,
        "position": game.format_state(state),
        "to_move": state.to_move.value,
        "outcome": end and {"winner": end.winner and end.winner.value, "reason": end.reason},
    }


@contextmanager
def progress_bar(task: str, total: int | None = None) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of the parts done and in all. Shows on a terminal only, and then goes."""
    console = _console(stderr=True)
    count = [MofNCompleteColumn()] if total else []
    columns = TextColumn(task, markup=False), BarColumn(), *count, TimeElapsedColumn()
    with Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
        disable=not console.is_interactive,
    ) as bar:
        task_id = bar.add_task(task, total=total)
        yield lambda done, parts: bar.update(task_id, completed=done, total=parts)
