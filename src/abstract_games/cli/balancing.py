"""The command ``balance``."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import Annotated, Any

import typer

from abstract_games import agents
from abstract_games.cli import options, output, scores
from abstract_games.cli.stopping import stoppable
from abstract_games.cli.workers import Workers, playing_on
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.seeds import seed_or_entropy
from abstract_games.core.wording import counted, printable
from abstract_games.matches.balancing import WEAKER
from abstract_games.matches.standings import aligned

_SHARES = {
    "player 1 wins": "first_wins",
    "player 2 wins": "second_wins",
    "draws": "draws",
    "unfinished": "unfinished",
}

Data = dict[str, Any]


def balance(
    game: options.GameName,
    rules: Annotated[
        list[str] | None,
        typer.Option(help="A rule set and parameters. Repeat it to compare several."),
    ] = None,
    position: options.Position = None,
    games: Annotated[int, typer.Option(min=2, help="How many for each kind of play.")] = 100,
    random_games: Annotated[
        int | None, typer.Option(min=2, help="Another number for random play, which is quick.")
    ] = None,
    iterations: Annotated[int, typer.Option(min=WEAKER, help="The search's budget a move.")] = 100,
    first_moves: Annotated[
        bool, typer.Option("--first-moves", help="Show player 1's score after each first move.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Repeats a run.")] = None,
    max_moves: Annotated[int, typer.Option(min=1, help="A longer game is unfinished.")] = MAX_MOVES,
    workers: Workers = 1,
    json: options.Json = False,
    csv: scores.Csv = False,
) -> None:
    """Measure a game's fairness, length and depth, under random and under searching play."""
    form = scores.form(json, csv)
    variants = [options.set_up(game, each, position) for each in rules or (None,)]
    seed, random_games = seed_or_entropy(seed), random_games or games
    total, ended = len(variants) * (random_games + 3 * games), count(1)
    with (
        stoppable(),
        playing_on(workers, json or csv) as pool,
        output.progress_bar("Playing", total) as advance,
    ):
        reports = [
            agents.balance(
                played,
                games=games,
                random_games=random_games,
                iterations=iterations,
                seed=seed,
                start=start,
                max_moves=max_moves,
                executor=pool,
                progress=lambda _: advance(next(ended), total),
            )
            for played, start in variants
        ]
    name, found = variants[0][0].name, list(map(_data, reports))
    if form == "csv":
        scores.say_csv([row for report in reports for row in report.rows()], seed)
    elif form == "json":
        about = {"game": name, "seed": seed, "iterations": iterations, "max_moves": max_moves}
        output.say_json(about | {"rule_sets": found})
    else:
        rows = [[name, *(each["rules"] for each in found)], *_rows(found, iterations, first_moves)]
        output.say(*_table(rows), "", "In brackets: 95% intervals.", f"seed: {seed}")


def _data(report: agents.BalanceReport[Any]) -> Data:
    skill = {
        "over_random": scores.match_json(report.over_random),
        "over_weaker_search": scores.match_json(report.over_weaker_search),
    }
    return {"rules": report.rules, "random": report.random, "search": report.search, "skill": skill}


def _rows(found: list[Data], iterations: int, first_moves: bool) -> Iterator[list[str]]:
    budget = counted(iterations, "iteration")
    for kind, title in (("random", "Random play"), ("search", f"Searching play, {budget}")):
        yield from ([], [title])
        yield from _play_rows([each[kind] for each in found], first_moves)
    yield from ([], ["Skill: the search's lead"])
    weaker = counted(iterations // WEAKER, "iteration")
    for kind, opponent in (("over_random", "random play"), ("over_weaker_search", weaker)):
        matches = [each["skill"][kind] for each in found]
        yield [f"  score against {opponent}", *(_percent(each["score"]) for each in matches)]
        yield ["    in Elo", *(_elo(each) for each in matches)]


def _play_rows(plays: list[Data], first_moves: bool) -> Iterator[list[str]]:
    def row(label: str, cell: Callable[[Data], str]) -> list[str]:
        return [f"  {label}", *map(cell, plays)]

    def rows_of(key: str, label: str) -> Iterator[list[str]]:
        for name in sorted({name for play in plays for name in play[key]}):
            yield [f"  {label} {name}", *(_rate(play[key].get(name)) for play in plays)]

    yield row("games", lambda play: f"{play['games']} ({play['distinct_games']} distinct)")
    for label, key in _SHARES.items():
        yield [f"  {label}", *(_rate(play[key]) for play in plays)]
    yield row("player 1's score", lambda play: _rate(play["first_score"]))
    yield row("length in turns", lambda play: _mean(play["length"]["turns"]))
    yield row("  least, median, most", lambda play: _range(play["length"]["turns"]))
    yield row("branching (legal moves)", lambda play: _mean(play["branching"]))
    yield from rows_of("endings", "ends by")
    if first_moves:
        yield from rows_of("first_moves", "player 1's score after")


def _table(rows: list[list[str]]) -> list[str]:
    width = len(rows[0])
    return aligned([[*map(printable, row), *[""] * (width - len(row))] for row in rows])


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _rate(figure: Data | None) -> str:
    if figure is None:
        return "-"
    value = figure["share" if "share" in figure else "mean"]
    return f"{value:.1%} ({100 * figure['low']:4.1f} to {100 * figure['high']:4.1f})"


def _mean(figure: Data) -> str:
    return f"{figure['mean']:.1f} ({figure['low']:4.1f} to {figure['high']:4.1f})"


def _range(figure: Data) -> str:
    return f"{figure['least']}, {figure['median']:g}, {figure['most']}"


def _elo(match: Data) -> str:
    if (elo := match["elo"]) is None:
        return "-"
    infinite = "+inf" if match["score"] else "-inf"
    estimate, low, high = (infinite if x is None else f"{x:+z.0f}" for x in elo.values())
    return f"{estimate} ({low} to {high})"
