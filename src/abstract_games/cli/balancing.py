"""The command ``balance``."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import options, output, scores
from abstract_games.cli.stopping import stoppable
from abstract_games.cli.workers import Workers, playing_on
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.seeds import seed_or_entropy
from abstract_games.core.wording import counted, printable
from abstract_games.matches.census import Census
from abstract_games.matches.standings import aligned

_WEAKER = 4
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
    iterations: Annotated[int, typer.Option(min=_WEAKER, help="The search's budget a move.")] = 100,
    first_moves: Annotated[
        bool, typer.Option("--first-moves", help="Show player 1's score after each first move.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Repeats a run.")] = None,
    max_moves: Annotated[int, typer.Option(min=1, help="A longer game is unfinished.")] = MAX_MOVES,
    workers: Workers = 1,
    json: options.Json = False,
) -> None:
    """Measure a game's fairness, length and depth, under random and under searching play."""
    variants = [options.set_up(game, each, position) for each in rules or (None,)]
    for outcome in filter(None, (start.outcome for _, start in variants)):
        raise ag.GameError(f"there is nothing to measure, as the game is over: {outcome}")
    seed, random_games = seed_or_entropy(seed), random_games or games
    total, ended = len(variants) * (random_games + 3 * games), count(1)
    with (
        stoppable(),
        playing_on(workers, json) as pool,
        output.progress_bar("Playing", total) as advance,
    ):
        play = partial(
            agents.play_match, seed=seed, max_moves=max_moves, executor=pool, keep_records=False
        )
        measure = partial(_measured, play, lambda: advance(next(ended), total))
        found = [measure(*variant, games, random_games, iterations) for variant in variants]
    name = variants[0][0].name
    if json:
        about = {"game": name, "seed": seed, "iterations": iterations, "max_moves": max_moves}
        output.say_json(about | {"rule_sets": found})
        return
    rows = [[name, *(each["rules"] for each in found)], *_rows(found, iterations, first_moves)]
    output.say(*_table(rows), "", "In brackets: 95% intervals.", f"seed: {seed}")


def _measured(
    play: Callable[..., agents.MatchResult[Any]],
    count_game: Callable[[], None],
    game: ag.Game[Any],
    start: ag.State[Any],
    games: int,
    random_games: int,
    iterations: int,
) -> Data:
    def self_play(agent: object, number: int) -> Data:
        census = Census(game, start)

        def add(played: agents.MatchGame[Any]) -> None:
            census.add(played)
            count_game()

        play(game, agent, agent, start=start, games=number, progress=add)
        return census.data()

    def edge_over(opponent: object, name: str) -> Data:
        names, progress = (f"search:{iterations}", name), lambda _: count_game()
        result = play(
            game, searcher, opponent, start=start, games=games, names=names, progress=progress
        )
        return scores.match_json(result)

    # An evaluation knows one rule set, and would favour it. Playouts know none, and vary the games.
    searcher = partial(agents.Mcts, iterations=iterations, use_evaluation=False)
    fewer = iterations // _WEAKER
    return {
        "rules": game.rules,
        "random": self_play(agents.RandomAgent, random_games),
        "search": self_play(searcher, games),
        "skill": {
            "over_random": edge_over(agents.RandomAgent, "random"),
            "over_weaker_search": edge_over(partial(searcher, iterations=fewer), f"search:{fewer}"),
        },
    }


def _rows(found: list[Data], iterations: int, first_moves: bool) -> Iterator[list[str]]:
    budget = counted(iterations, "iteration")
    for kind, title in (("random", "Random play"), ("search", f"Searching play, {budget}")):
        yield from ([], [title])
        yield from _play_rows([each[kind] for each in found], first_moves)
    yield from ([], ["Skill: the search's lead"])
    weaker = counted(iterations // _WEAKER, "iteration")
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
