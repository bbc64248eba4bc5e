"""The arguments that several commands take, and what they stand for."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import own_games
from abstract_games.core.files import Claim

GAME_HELP = "A name from the command list, or your own file.py:Class or module:Class."
GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, callback=own_games.named)]
OwnGames = Annotated[
    list[str] | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="The game in a PGN or SGF that does not say, or your own file.py:Class; repeatable.",
        callback=own_games.all_named,
    ),
]
Rules = Annotated[
    str | None, typer.Option(help="The rule set and parameters, such as no-swap,size=13.")
]
Position = Annotated[str | None, typer.Option(help="The position to start from, in quotes.")]
Moves = Annotated[str, typer.Option(help="Moves to play first, in quotes.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Write JSON, for a script.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")]
Seed = Annotated[int | None, typer.Option(help="With --iterations, makes the play repeatable.")]
Seconds = Annotated[float | None, typer.Option(help="The computer's time for a move. Default: 1.")]
Iterations = Annotated[int | None, typer.Option(min=1, help="A budget in place of --seconds.")]
Evaluation = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Judge positions by this file from train.")
]


def set_up(
    name: str, rules: str | None, position: str | None, moves: str = ""
) -> tuple[ag.Game[Any], ag.State[Any]]:
    game = ag.load(name, rules)
    start = game.initial_state() if position is None else game.parse_state(position)
    try:
        return game, ag.play(game, moves, start)
    except ag.GameError as error:
        raise ag.GameError(f"{', '.join(getattr(error, '__notes__', ()))}: {error}") from error


def searcher(
    seconds: float | None, iterations: int | None, evaluation: agents.Evaluation | None = None
) -> Callable[[int | None], agents.Mcts]:
    factory = partial(agents.Mcts, seconds=seconds, iterations=iterations, evaluation=evaluation)
    factory(0)  # refuses a bad budget before any work is done
    return factory


def evaluation_for(game: ag.Game[Any], path: Path | None) -> agents.Evaluation | None:
    """What ``--evaluation`` names, once it is known to be this game's."""
    if path is None:
        return None
    evaluation = agents.Evaluation.load(path)
    evaluation.check(game)
    return evaluation


def require_input() -> None:
    if sys.stdin is None:
        raise ag.GameError("the standard input is closed")


def check_free(path: Path | None, force: bool) -> None:
    """Refuse, before the work, a file that would be overwritten unasked or cannot be made."""
    if path is not None and not path.is_fifo():  # opening a pipe would end it for its reader
        claim(path, force).close()


def claim(path: Path, force: bool) -> Claim:
    """Take a file for this command's output, before the work."""
    if path.is_dir():
        raise ag.GameError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise ag.GameError(f"there is no folder {path.parent}")
    try:
        return Claim(path, overwrite=force)
    except FileExistsError:
        raise ag.GameError(f"{path} exists; give --force to overwrite it") from None
