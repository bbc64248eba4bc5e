"""The page and its requests over HTTP."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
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

from abstract_games.core.agents import Agent
from abstract_games.core.protocols import Game
from abstract_games.core.wording import quoted
from abstract_games.session.seats import offered_agents
from abstract_games.web import assets, requests, service
from abstract_games.web.catalogue import Catalogue

MOST_THINKERS = 4

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": f"{assets.POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(
    games: Iterable[Game[Any]] = (),
    *,
    agents: Iterable[str] | Mapping[str, Callable[[int], Agent[Any]]] = (),
) -> Starlette:
    """The page and its routes, as an ASGI application. It answers only to a loopback address.

    :param games: games to offer besides those that :func:`~abstract_games.load` knows.
    :param agents: opponents to offer besides the levels: names that the command ``match`` takes,
        or a dictionary from names of your own to functions that make an agent from a seed.
    :raises GameError: if a name is no agent's.
    :raises MissingExtraError: without the extra ``web``.
    """
    catalogue = Catalogue(games, offered_agents(agents))
    # Searches have threads of their own, so that no number of them holds up a move.
    thinkers = anyio.CapacityLimiter(MOST_THINKERS)

    def api(name: str) -> Route:
        async def respond(request: Request) -> Response:
            status, text = await anyio.to_thread.run_sync(
                service.answer,
                catalogue,
                f"{name}?{request.url.query}",
                await _body(request),
                abandon_on_cancel=True,
                limiter=thinkers if name in requests.THOUGHTFUL else None,
            )
            return Response(text, status, _HEADERS, "application/json")

        method = "GET" if name in ("games", "waiting") else "POST"
        return Route(f"/api/{name}", respond, methods=[method])

    files = assets.page_files("served.js")
    return Starlette(
        routes=[
            _fixed("/", files["index.html"], "text/html"),
            _fixed("/page.css", files["page.css"], "text/css"),
            _fixed("/page.js", files["page.js"], "text/javascript"),
            *map(api, service.ROUTES),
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
                responder = _failure(f"the Host {quoted(host)} is not this machine", 403)
            elif origin not in (None, f"http://{host}"):
                responder = _failure(f"the Origin {quoted(origin)} is another site", 403)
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
            if len(body) > service.MOST_BYTES:  # enough to be refused
                break
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut off") from None
    return bytes(body)


async def _refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return _failure(error.detail, error.status_code)


async def _failed(_: Request, error: Exception) -> Response:
    return _failure(f"unexpected {quoted(error)}; the server's output says where", 500)


def _failure(message: str, status: int) -> Response:
    return Response(service.failure(message), status, _HEADERS, "application/json")
