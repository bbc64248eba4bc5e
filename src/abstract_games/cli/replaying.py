"""The command ``replay``."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import records
from abstract_games.cli import options, output
from abstract_games.core.wording import counted


def replay(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Records; - is the input.")
    ],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay page.")] = None,
    boards: Annotated[bool, typer.Option("--boards", help="Show each final board too.")] = False,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Check records, and print each game's final position and result."""
    options.check_free(html, force)
    if html and html.exists() and any(file.exists() and html.samefile(file) for file in files):
        raise ag.GameError(f"{html} is one of the records; give the page another name")
    kept: list[records.Record[Any]] = []
    summaries: list[dict[str, object]] = []
    failed = False
    for file in files:
        try:
            number = 0
            for number, record in enumerate(
                records.read(sys.stdin.buffer if str(file) == "-" else file), 1
            ):
                kept += [record] if html else []
                if json:
                    summaries.append({"file": str(file), "number": number} | _summary(record))
                else:
                    _say(f"{file}, game {number}", record, boards)
            if not number and not json:
                output.say(f"{file} holds no games")
        except (ag.RecordError, FileNotFoundError, PermissionError, IsADirectoryError) as error:
            output.complain(f"{file}: {error.strerror}" if isinstance(error, OSError) else error)
            failed = True
    if json:
        output.say_json(summaries)
    if failed:
        raise typer.Exit(1)
    if html:
        records.write_html(kept, html)


def _summary(record: records.Record[Any]) -> dict[str, object]:
    return output.state_json(record.game, record.final_state) | {
        "result": record.result,
        "moves": [record.game.format_move(move) for move in record.moves],
        "tags": dict(record.tags),
    }


def _say(place: str, record: records.Record[Any], board: bool) -> None:
    game, final = record.game, record.final_state
    ending = final.outcome or record.tags.get("Termination")
    output.say(
        f"{place}: {game.name} ({game.rules}), {counted(len(record.moves), 'move')}",
        f"  final:  {game.format_state(final)}",
        f"  result: {record.result}{f', {ending}' if ending else ''}",
    )
    if board:
        output.say_board(game, final)
        output.say()
