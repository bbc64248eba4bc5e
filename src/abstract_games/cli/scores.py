"""The results of matches and tournaments, as lines, as JSON and as CSV."""

from __future__ import annotations

import csv
import math
import re
import sys
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

import attrs
import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import output
from abstract_games.core.wording import printable
from abstract_games.matches.results import Row

Csv = Annotated[bool, typer.Option("--csv", help="Write CSV, for a spreadsheet.")]
Form: TypeAlias = Literal["lines", "json", "csv"]

_MOST_FORFEITS_SHOWN = 10
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(r"""[\s=+\-@\d'"＝＋－＠]|[.,$(]\d|(true|false)$""", re.IGNORECASE)  # noqa: RUF001


def form(json: bool, as_csv: bool) -> Form:
    if json and as_csv:
        raise ag.GameError("give --json or --csv, not both")
    return "json" if json else "csv" if as_csv else "lines"


def say_csv(rows: Sequence[Row], seed: int) -> None:
    """The seed is no column, since a spreadsheet would round it."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows([row.keys() for row in rows[:1]])
    writer.writerows(map(_cell, row.values()) for row in rows)
    output.remark(f"seed: {seed}")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return printable(f"'{value}" if _NOT_TAKEN_AS_TEXT.match(value) else value)


def report_match(game: ag.Game[Any], form: Form, result: agents.MatchResult[Any]) -> None:
    if form == "csv":
        say_csv(result.rows(), result.seed)
        return
    if form == "json":
        output.say_json({"game": game.name, "rules": game.rules} | match_json(result))
        return
    output.say(result)
    for seat, part in result.by_seat.items():
        unfinished = f", {part.unfinished} unfinished" if part.unfinished else ""
        output.say(
            f"as {seat}: {part.wins} won, {part.losses} lost, {part.draws} drawn{unfinished}"
        )
    output.say(*_forfeits(result.games), f"seed: {result.seed}")


def report_tournament(game: ag.Game[Any], form: Form, result: agents.TournamentResult[Any]) -> None:
    if form == "csv":
        say_csv(result.rows(), result.seed)
        return
    if form == "lines":
        tests = [match for match in result.matches if match.sprt]
        output.say(
            *str(result).split("\n"), *tests, *_forfeits(result.games), f"seed: {result.seed}"
        )
        return
    output.say_json(
        {
            "game": game.name,
            "rules": game.rules,
            "agents": result.names,
            "seed": result.seed,
            "games": len(result.games),
            "ratings": {name: elo_json(elo) for name, elo in result.ratings.items()},
            "matches": [match_json(match) for match in result.matches],
        }
    )


def _forfeits(games: Sequence[agents.MatchGame[Any]]) -> list[str]:
    lines = [f"game {each.index + 1}: {each.error}" for each in games if each.error]
    more = len(lines) - _MOST_FORFEITS_SHOWN
    return lines[:_MOST_FORFEITS_SHOWN] + ([f"and {more} more forfeits"] if more > 0 else [])


def match_json(result: agents.MatchResult[Any]) -> dict[str, object]:
    test = result.sprt
    return {
        "agents": result.names,
        "seed": result.seed,
        **_counts(result),
        "distinct_games": result.distinct_games,
        "elo": elo_json(result.elo),
        "by_seat": {seat.name.lower(): _counts(part) for seat, part in result.by_seat.items()},
        "sprt": test
        and attrs.asdict(test)
        | {"bounds": test.bounds, "llr": result.llr, "accepted": result.accepted},
        "failures": [
            {"game": each.index + 1, "agent": result.names[each.score > 0], "error": each.error}
            for each in result.failures
        ],
    }


def elo_json(elo: agents.Elo | None) -> dict[str, float | None] | None:
    if elo is None:
        return None
    return {name: each if math.isfinite(each) else None for name, each in attrs.asdict(elo).items()}


def _counts(result: agents.MatchResult[Any]) -> dict[str, object]:
    names = "wins", "losses", "draws", "unfinished", "score"
    return {"games": len(result.games)} | {name: getattr(result, name) for name in names}
