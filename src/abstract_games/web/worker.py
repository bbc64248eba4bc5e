"""What a published site runs under Pyodide, in place of a server."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable
from typing import Protocol

from abstract_games.core.wording import quoted
from abstract_games.web.catalogue import Catalogue
from abstract_games.web.service import answer, failure

LEVELS = (1, 2, 3, 4, 5)
"""The higher ones need machine code to reach their strength in the time that they have."""


class _Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


def service(games: str) -> Callable[[str, _Buffer], tuple[int, str]]:
    """The function that answers requests, for a JSON list of the games' names."""
    catalogue = Catalogue(names=json.loads(games), levels=LEVELS)

    def respond(route: str, body: _Buffer) -> tuple[int, str]:
        try:
            return answer(catalogue, route, body.to_bytes())
        except Exception as error:
            traceback.print_exc()
            return 500, failure(f"unexpected {quoted(error)}; the browser's console says where")

    return respond
