"""The server's routes. It keeps nothing: each request brings its game as a record."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import anyio
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from abstract_games.core.errors import GameError, IllegalMoveError
from abstract_games.core.protocols import Game
from abstract_games.core.wording import quoted
from abstract_games.web import assets, table
from abstract_games.web.catalogue import Catalogue
from abstract_games.web.fields import Fields

MOST_BYTES = 1_000_000
MOST_THINKERS = 4

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self';"
    " style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(games: Iterable[Game[Any]] = ()) -> Starlette:
    """The page and its routes, as an ASGI application. It answers only to a loopback address.

    :param games: games to offer besides those that :func:`~abstract_games.load` knows.
    :raises MissingExtraError: without the extra ``web``.
    """
    catalogue = Catalogue(games)
    # Searches have threads of their own, so that no number of them holds up a move.
    thinkers = anyio.CapacityLimiter(MOST_THINKERS)

    def api(name: str, answer: Callable[[bytes], object], method: str = "POST") -> Route:
        async def respond(request: Request) -> Response:
            work = partial(_answered, answer, await _body(request))
            limiter = thinkers if name in table.THOUGHTFUL else None
            return await anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=limiter)

        return Route(f"/api/{name}", respond, methods=[method])

    def on_record(name: str, body: bytes) -> object:
        fields = _fields(body)
        session = catalogue.session_in(fields)
        if name in table.QUESTIONS:
            return table.QUESTIONS[name](session, fields)
        table.CHANGES[name](session, fields)
        return table.view(session)

    script = assets.bundle("js", "clicks", "table", "shelf", "page")
    return Starlette(
        routes=[
            _fixed("/", assets.asset("page.html"), "text/html"),
            _fixed("/page.css", assets.bundle("css", "table", "page"), "text/css"),
            _fixed("/page.js", script, "text/javascript"),
            api("games", lambda _: catalogue.listing(), "GET"),
            api("new", lambda body: table.view(catalogue.new_session(_fields(body)))),
            api("open", catalogue.opened),
            *(api(name, partial(on_record, name)) for name in (*table.CHANGES, *table.QUESTIONS)),
        ],
        middleware=[Middleware(_own_page_only)],
        exception_handlers={HTTPException: _refused, Exception: _failed},
    )


def _own_page_only(app: ASGIApp) -> ASGIApp:
    """Keeps out other sites, whether they post to this address or point a name of theirs at it."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        responder = app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host, origin = headers.get("host", ""), headers.get("origin")
            if not _OWN_HOST.fullmatch(host):
                responder = _json({"error": f"the Host {quoted(host)} is not this machine"}, 403)
            elif origin not in (None, f"http://{host}"):
                responder = _json({"error": f"the Origin {quoted(origin)} is another site"}, 403)
        await responder(scope, receive, send)

    return guarded


def _fixed(path: str, content: str, media_type: str) -> Route:
    async def respond(_: Request) -> Response:
        return Response(content, headers=_HEADERS, media_type=media_type)

    return Route(path, respond)


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                raise HTTPException(413, f"it is larger than the limit of {MOST_BYTES:,} bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut off") from None
    return bytes(body)


def _fields(body: bytes) -> Fields:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise GameError(f"the request cannot be read as JSON: {error}") from None
    if not isinstance(fields, dict):
        raise GameError(f"the request must be a JSON object, not {type(fields).__name__}")
    return fields


def _answered(answer: Callable[[bytes], object], body: bytes) -> Response:
    try:
        return _json(answer(body))
    except IllegalMoveError as error:
        return _json({"error": error.message, "code": error.code}, 400)
    except ValueError as error:
        return _json({"error": str(error)}, 400)


async def _refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return _json({"error": error.detail}, error.status_code)


async def _failed(_: Request, error: Exception) -> Response:
    return _json({"error": f"unexpected {quoted(error)}; the server's output says where"}, 500)


def _json(data: object, status: int = 200) -> Response:
    # Starlette's own JSON response fails on a lone surrogate, which a request may hold.
    return Response(json.dumps(data), status, _HEADERS, "application/json")
