"""Whether anything may be compiled in this process."""

from __future__ import annotations

import os
from importlib import import_module

from abstract_games.core.extras import can_import

VARIABLE = "ABSTRACT_GAMES_NO_COMPILE"


def is_switched_off() -> bool:
    """Whether the user has asked for every rule to run as it is written."""
    return os.environ.get(VARIABLE, "") not in ("", "0")


def machine_code_obstacle() -> str | None:
    """Why no game at all can be compiled to machine code, if that is so."""
    if is_switched_off():
        return f"{VARIABLE} is set"
    if not can_import("fast"):
        return "Numba cannot be imported"
    return "NUMBA_DISABLE_JIT is set" if import_module("numba").config.DISABLE_JIT else None
