"""A game that is given as ``file.py:Class`` or ``module:Class``, and is not installed."""

from __future__ import annotations

import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

import typer

from abstract_games import registry
from abstract_games.core.errors import GameError
from abstract_games.core.importing import imported

_OWN = re.compile(r".+:[\w.]+")


def named(context: typer.Context, argument: str | None) -> str | None:
    """The name of the game that an argument gives, which is installed until the command ends.

    So the command finds it wherever it finds a plug-in: by name, in records, and on the page.
    """
    if argument and argument.endswith(".py"):
        raise GameError(f"name the game's class too, as in {argument}:MyGame")
    if not argument or not _OWN.fullmatch(argument) or Path(argument).is_file():
        return argument
    with redirect_stdout(sys.stderr):  # what a module prints must not spoil a script's input
        offer = registry.offered(imported(argument, "game"), argument)
        return context.find_root().with_resource(offer)


def all_named(context: typer.Context, arguments: list[str] | None) -> list[str]:
    """The same for several, each of which must be a game."""
    return [registry.load(named(context, each) or "").name for each in arguments or ()]
