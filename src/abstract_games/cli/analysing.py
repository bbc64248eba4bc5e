"""The command ``analyse``."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import options, output, own_games, reviewing, solving
from abstract_games.core.wording import counted
from abstract_games.evaluation.file import Evaluation

_LONGEST_LINE = 8


def analyse(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME|FILE",
            help="A game's name, file.py:Class, or a record; - is the input.",
            callback=own_games.named,
        ),
    ],
    rules: options.Rules = None,
    position: options.Position = None,
    moves: options.Moves = "",
    seconds: Annotated[
        float | None, typer.Option(help="The time for a search. Default for a GAME: 1.")
    ] = None,
    iterations: Annotated[
        int | None,
        typer.Option(min=1, help="A budget in place of --seconds. Default for a FILE: 2,000."),
    ] = None,
    seed: options.Seed = None,
    top: Annotated[int, typer.Option(min=1, help="How many moves to show. JSON has all.")] = 8,
    evaluation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A learned evaluation, from train.")
    ] = None,
    named: options.OwnGames = None,
    write: Annotated[
        bool, typer.Option("--write", help="Add the turning points to FILE, as comments.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the commented games here instead.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a replay page with the graph.")
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Rate the moves in a position of a GAME, or find the turning points of the games in a FILE."""
    learned = evaluation and Evaluation.load(evaluation)
    search: dict[str, Any] = {"seconds": seconds, "iterations": iterations, "evaluation": learned}
    if _is_file(game):
        _refuse("a FILE", rules=rules, position=position, moves=moves or None)
        review = partial(agents.review, seed=seed or 0, **search)
        reviewing.review_file(
            Path(game),
            review,
            named=named,
            write=write,
            out=out,
            html=html,
            force=force,
            top=top,
            json=json,
        )
        return
    _refuse("a GAME", game=named or None, write=write or None, out=out, html=html)
    played, state = options.set_up(game, rules, position, moves)
    with output.progress_bar("Searching"):
        analysis = agents.Mcts(seed, **search).analyse(played, state)
    rows: list[dict[str, Any]] = [
        {
            "move": played.format_move(each.move),
            "visits": each.visits,
            "value": each.value,
            "proven": each.proven,
            "line": [played.format_move(move) for move in each.line],
        }
        for each in analysis.moves
    ]
    if json:
        found = {"iterations": analysis.iterations, "backend": analysis.backend, "moves": rows}
        output.say_json(output.state_json(played, state) | found)
        return
    output.say_board(played, state)
    output.say("", f"{'move':10}{'visits':>10}  expected score for {state.to_move}")
    for row in rows[:top]:
        verdict = f"proven {row['proven']}" if row["proven"] else f"{row['value']:.0%}"
        then = f"then {' '.join(row['line'][1:_LONGEST_LINE])}" if row["line"][1:] else ""
        output.say(f"{row['move']:10}{row['visits']:10,}  {verdict:13}{then}".rstrip())
    shown = f"{min(top, len(rows))} of {counted(len(rows), 'move')}"
    output.say(f"{shown}; {analysis.iterations:,} iterations, {analysis.backend} backend")


def _is_file(argument: str) -> bool:
    """A game's name comes first, so a file that has one is given as ``./boop``."""
    try:
        ag.load(argument)
    except ag.UnknownGameError:
        path = Path(argument)
        if argument == "-" or path.suffix or path.name != argument or path.is_file():
            return True
        raise
    return False


def _refuse(subject: str, **given: object) -> None:
    for name, value in given.items():
        if value is not None:
            raise typer.BadParameter(f"it does not go with {subject}", param_hint=f"--{name}")


COMMANDS = (analyse, solving.solve)
