"""The answer to each of the page's requests, whether a server or a browser's worker brings it.

It keeps nothing: each request brings its game as a record.
"""

from __future__ import annotations

import json
from contextlib import closing
from urllib.parse import parse_qsl

from abstract_games.core.errors import GameError, IllegalMoveError
from abstract_games.core.waiting import awaited
from abstract_games.web.catalogue import Catalogue
from abstract_games.web.fields import Fields
from abstract_games.web.requests import CHANGES, QUESTIONS
from abstract_games.web.views import view

MOST_BYTES = 1_000_000
ROUTES = ("games", "waiting", "new", "open", *CHANGES, *QUESTIONS)


def answer(catalogue: Catalogue, route: str, body: bytes) -> tuple[int, str]:
    """An HTTP status, and JSON."""
    if len(body) > MOST_BYTES:
        return 413, failure(f"it is larger than the limit of {MOST_BYTES:,} bytes")
    try:
        return 200, json.dumps(_data(catalogue, route, body))
    except IllegalMoveError as error:
        return 400, failure(error.message, code=error.code)
    except ValueError as error:
        return 400, failure(str(error))


def failure(message: str, **more: str) -> str:
    return json.dumps({"error": message, **more})


def _data(catalogue: Catalogue, route: str, body: bytes) -> object:
    route, _, query = route.partition("?")
    if route == "games":
        return catalogue.listing()
    if route == "waiting":
        return {"for": awaited()}
    if route == "open":
        about = dict(parse_qsl(query))
        return catalogue.opened(body, about.get("name", ""), about.get("game"))
    fields = _fields(body)
    if route == "new":
        return view(catalogue.new_session(fields))
    with closing(catalogue.session_in(fields)) as session:
        if route in QUESTIONS:
            return QUESTIONS[route](session, fields)
        CHANGES[route](session, fields)
        return view(session)


def _fields(body: bytes) -> Fields:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise GameError(f"the request cannot be read as JSON: {error}") from None
    if not isinstance(fields, dict):
        raise GameError(f"the request must be a JSON object, not {type(fields).__name__}")
    return fields
