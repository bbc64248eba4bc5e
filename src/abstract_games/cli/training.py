"""The command ``train``."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import options, output, scores
from abstract_games.cli.stopping import stoppable
from abstract_games.learning.training import MATCH_SECONDS


@stoppable()
def train(
    game: options.GameName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to keep the best so far.")],
    rules: options.Rules = None,
    minutes: Annotated[float | None, typer.Option(help="How long to learn. Default: 1.")] = None,
    positions: Annotated[
        int | None, typer.Option(min=1, help="A budget in place of --minutes.")
    ] = None,
    games: Annotated[
        int, typer.Option(min=0, help="How many to play against playouts at the end.")
    ] = 40,
    seed: Annotated[
        int | None, typer.Option(help="With --positions, makes the result repeatable.")
    ] = None,
    value: Annotated[
        bool | None,
        typer.Option(help="Whether to learn a value as well as a policy. Default: by the board."),
    ] = None,
    force: options.Force = False,
    json: options.Json = False,
) -> None:
    """Learn an evaluation for the search, by self-play. Needs the extra fast."""
    played = ag.load(game, rules)
    options.check_free(out, force)

    def show(so_far: agents.Training[Any]) -> None:
        if so_far.match is None:
            print(f"{so_far.fraction:4.0%}  {so_far}", file=sys.stderr, flush=True)
        elif len(so_far.match.games) % 10 == 0:
            ended = len(so_far.match.games)
            print(f"played {ended} of {games} games against playouts", file=sys.stderr, flush=True)

    try:
        result = agents.train(
            played,
            minutes=minutes,
            positions=positions,
            out=out,
            seed=seed,
            games=games,
            progress=show,
            value=value,
        )
    except agents.TrainingInterrupted as stopped:
        _report(stopped.result, out, json)
        output.complain(f"interrupted; {out} holds the best so far")
        raise typer.Exit(130) from None
    _report(result, out, json)


def _report(result: agents.Training[Any], out: Path, json: bool) -> None:
    evaluation, match = result.evaluation, result.match
    if json:
        output.say_json(
            {
                "game": evaluation.game,
                "rules": evaluation.rules,
                "out": str(out),
                "seed": result.seed,
                "positions": result.positions,
                "seconds": result.seconds,
                "fraction": result.fraction,
                "match": match and scores.match_json(match) | {"seconds": MATCH_SECONDS},
            }
        )
    else:
        output.say(result, *([match] if match else []), f"seed: {result.seed}", f"wrote {out}")


COMMANDS = (train,)
