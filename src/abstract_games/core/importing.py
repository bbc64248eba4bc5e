"""Importing what a user names on the command line, as ``module:Name`` or ``file.py:Name``."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

from abstract_games.core.errors import GameError
from abstract_games.core.wording import printable, quoted


def import_name(name: str) -> str:
    """The same as ``module:Name``, once the module's folder is where Python looks."""
    module, _, attribute = name.rpartition(":")
    folder = Path.cwd()  # as for python -m; an installed script does not look there by itself
    file = Path(module).expanduser().resolve(strict=True) if module.endswith(".py") else None
    if file:
        folder, module = file.parent, file.stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    if file and Path(getattr(import_module(module), "__file__", None) or "").resolve() != file:
        raise ImportError(f"another module is already called {module}; rename the file")
    return f"{module}:{attribute}"


def imported(name: str, what: str) -> object:
    """``what`` is the word for it in an error, such as ``agent``."""
    try:
        module, _, attribute = import_name(name).rpartition(":")
        return attrgetter(attribute)(import_module(module))
    except (Exception, SystemExit) as error:
        if os.environ.get("ABSTRACT_GAMES_TRACEBACK"):
            raise
        cause = printable(repr(error))  # not cut short, since its end often says what to do
        raise GameError(f"cannot load the {what} {quoted(name)}: {cause}") from error
