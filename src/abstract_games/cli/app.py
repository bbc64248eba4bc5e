"""The commands, put together, and how each kind of failure is reported."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TextIO

import typer

from abstract_games import __version__
from abstract_games.cli import (
    analysing,
    checking,
    compiling,
    counting,
    matching,
    playing,
    replaying,
    serving,
    showing,
    training,
)
from abstract_games.cli.output import complain, describe, library_notices

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,  # the boxed help shows flags as if they took a value
)
app.command("list")(showing.list_games)
for command in (
    showing.show,
    playing.play,
    *serving.COMMANDS,
    *replaying.COMMANDS,
    *analysing.COMMANDS,
    *matching.COMMANDS,
    *training.COMMANDS,
    *counting.COMMANDS,
    *checking.COMMANDS,
    *compiling.COMMANDS,
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _about(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play, replay and study abstract strategy games. Try: abstract-games play boop"""
    if version:
        print(f"abstract-games {__version__}")
        raise typer.Exit


def run(arguments: list[str]) -> int:
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        complain("the standard output is closed")
        return 1
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")  # for a terminal without Unicode
    try:
        with library_notices():
            code = typer.main.get_command(app).main(
                arguments or ["--help"], "abstract-games", standalone_mode=False
            )
        sys.stdout.flush()
    except Exception as error:
        return _report(error)
    finally:
        _flush_or_abandon(sys.stderr)
    return code if isinstance(code, int) else 0


def _report(error: Exception) -> int:
    output_failed = not _flush_or_abandon(sys.stdout)
    if isinstance(error, BrokenPipeError):  # the reader has seen enough, as head does
        return 1
    if os.environ.get("ABSTRACT_GAMES_TRACEBACK"):
        raise error
    if usage := getattr(error, "format_message", None):  # Typer does not export this error's class
        complain(" ".join(usage().split()).rstrip(".") + " (see --help)")
    elif output_failed and isinstance(error, OSError) and not error.filename:
        complain(f"cannot write the output: {error.strerror}")
    else:
        complain(describe(error))
    return int(getattr(error, "exit_code", 1))


def _flush_or_abandon(stream: TextIO) -> bool:
    """What cannot be written is dropped, or Python would try again on exit, with a traceback."""
    with suppress(OSError):
        stream.flush()
        return True
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return False
