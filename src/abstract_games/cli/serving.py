"""The commands ``serve`` and ``site``."""

from __future__ import annotations

import os
import shlex
import threading
from pathlib import Path
from typing import Annotated

import typer

from abstract_games import GameError, web
from abstract_games.cli import output, own_games
from abstract_games.core.files import Claim
from abstract_games.matches import naming
from abstract_games.web.site import pyodide as pinned
from abstract_games.web.site import site_files


def serve(
    games: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME]...",
            help="Games of your own to offer too, as file.py:Class or module:Class.",
            callback=own_games.all_named,
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8642,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"An opponent to offer; repeatable: {naming.HELP}."),
    ] = None,
) -> None:
    """Play any game with a mouse, in a browser."""
    earlier = set(threading.enumerate())
    web.serve(port=port, open_browser=not no_open, agents=agent or ())
    if any(not each.daemon for each in set(threading.enumerate()) - earlier):
        os._exit(0)  # a compilation cannot be stopped, and nobody wants its result


def site(
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Names, file.py:Class or module:Class.")
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write the site.")],
    pyodide: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help=f"The npm package pyodide@{pinned.VERSION}, to copy in."
        ),
    ] = None,
    include: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A data file that your game reads; repeatable."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite the site's files if they exist.")
    ] = False,
) -> None:
    """Write the page as static files that anyone can play on, with no server."""
    files, own = site_files(games, include or (), pyodide)
    if not force and (taken := next((it for it in files if os.path.lexists(out / it)), None)):
        raise GameError(f"{out / taken} exists; give --force to overwrite it")
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        with Claim(out / name) as claim:
            claim.replace(content)
    if own:
        output.say(f"Visitors can read these files of yours: {', '.join(own)}")
    server = f"python -m http.server -b 127.0.0.1 -d {shlex.quote(str(out))}"
    output.say(f"The site is in {out}. To try it: {server}")


COMMANDS = (serve, site)
