"""The commands ``replay`` and ``convert``."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import abstract_games as ag
from abstract_games import records
from abstract_games.cli import options, output
from abstract_games.core.files import is_stream
from abstract_games.core.wording import counted
from abstract_games.records.formats import FORMATS
from abstract_games.records.reader import Reading

_INPUT = Path("-")

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Records; - is the input.")]
Format = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="Read sgf, pgn or pdn, whatever the suffix."),
]


class _Finding(NamedTuple):
    """A game of a file, or its problem, or with neither, that it is empty."""

    file: Path
    number: int = 0
    record: records.Record[Any] | None = None
    problem: str | None = None


def replay(
    files: Files,
    named: options.OwnGames = None,
    format: Format = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay page.")] = None,
    boards: Annotated[bool, typer.Option("--boards", help="Show each final board too.")] = False,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Check records, and print how each game ends."""
    findings: Iterable[_Finding] = chain.from_iterable(
        _findings_in(file, named, format) for file in files
    )
    if html is not None:
        if any(_is_same_file(html, file) for file in files):
            raise ag.GameError(f"{html} is one of the records; give the page another name")
        # The page comes first, since whoever reads the output may stop early.
        with options.claim(html, force) as claim:
            findings = list(findings)
            if not any(each.problem for each in findings):
                claim.replace(records.to_html(each.record for each in findings if each.record))
    summaries: list[dict[str, object]] = []
    failed = False
    for file, number, record, problem in findings:
        if problem:
            output.complain(problem)
            failed = True
        elif record and json:
            summaries.append({"file": str(file), "number": number} | _summary(record))
        elif record:
            _say(f"{file}, game {number}", record, boards)
        elif not json:
            output.say(f"{file} holds no games")
    if json:
        output.say_json(summaries)
    if failed:
        raise typer.Exit(1)


def convert(
    files: Files,
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help="A .game, .sgf, .pgn or .pdn; - is the output.")
    ],
    named: options.OwnGames = None,
    format: Format = None,
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="Write this format, whatever the suffix.")
    ] = None,
    force: options.Force = False,
) -> None:
    """Write the games of some files to one file, in the format that its suffix names."""
    count = 0

    def games() -> Iterator[records.Record[Any]]:
        nonlocal count
        for file in files:
            for record in reading_of(file, named, format):
                count += 1
                yield record

    if out == _INPUT:
        records.write(games(), sys.stdout.buffer, format=to)
        return
    if any(_is_same_file(out, file) for file in files):
        raise ag.GameError(f"{out} is one of the records; give the new file another name")
    if not to and out.suffix.lower().removeprefix(".") not in FORMATS:
        raise ag.GameError(f"the suffix of {out} names no format; give one with --to")
    with options.claim(out, force):
        records.write(games(), out, format=to)
    if not is_stream(out):
        output.say(f"wrote {counted(count, 'game')} to {out}")


def reading_of(file: Path, named: list[str] | None, format: str | None = None) -> Reading:
    """The first game that ``--game`` names is the one for a file that does not say."""
    if file == _INPUT:
        options.require_input()
    source = sys.stdin.buffer if file == _INPUT else file
    return Reading(source, default_game=named[0] if named else None, format=format)


def _findings_in(file: Path, named: list[str] | None, format: str | None) -> Iterator[_Finding]:
    number = 0
    try:
        for number, record in enumerate(reading_of(file, named, format), 1):
            yield _Finding(file, number, record)
    except OSError as error:
        yield _Finding(file, problem=f"{file}: {error.strerror}")
    except ag.GameError as error:
        yield _Finding(file, problem=str(error))
    else:
        if not number:
            yield _Finding(file)


def _is_same_file(page: Path, file: Path) -> bool:
    try:
        return page.is_file() and page.samefile("/dev/stdin" if file == _INPUT else file)
    except OSError:
        return False


def _summary(record: records.Record[Any]) -> dict[str, object]:
    return output.state_json(record.game, record.final_state) | {
        "result": record.result,
        "moves": [record.game.format_move(move) for move in record.moves],
        "tags": dict(record.tags),
    }


def _say(place: str, record: records.Record[Any], board: bool) -> None:
    game, final = record.game, record.final_state
    is_on_board = final.outcome is not None and final.outcome.winner is record.winner
    ending = final.outcome if is_on_board else record.tags.get("Termination")
    output.say(
        f"{place}: {game.name} ({game.rules}), {counted(len(record.moves), 'move')}",
        f"  final:  {game.format_state(final)}",
        f"  result: {record.result}{f', {ending}' if ending else ''}",
    )
    if board:
        output.say_board(game, final)
        output.say()


COMMANDS = (replay, convert)
