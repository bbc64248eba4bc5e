"""Running the application on this machine."""

from __future__ import annotations

import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn

from abstract_games.core.agents import Agent
from abstract_games.core.arguments import whole_number
from abstract_games.core.protocols import Game
from abstract_games.web.routes import create_app


def serve(
    *,
    port: int = 8642,
    open_browser: bool = True,
    games: Iterable[Game[Any]] = (),
    agents: Iterable[str] | Mapping[str, Callable[[int], Agent[Any]]] = (),
) -> None:
    """Serve the page on 127.0.0.1, print its address, and go on until Ctrl-C.

    A search that is under way then is abandoned, but Python does not exit before its thread ends.

    :param port: 0 picks a free one.
    :param open_browser: whether to open the page.
    :param games: games to offer besides those that :func:`~abstract_games.load` knows.
    :param agents: opponents to offer, as for :func:`create_app`.
    :raises OSError: if the port is taken.
    :raises ValueError: if there is no such port, or no such agent.
    :raises MissingExtraError: without the extra ``web``.
    """
    config = uvicorn.Config(
        create_app(games, agents=agents),
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=1,
    )
    try:
        listener = socket.create_server(("127.0.0.1", whole_number("port", port, 0, 65535)))
    except OSError as error:
        problem = f"cannot listen on port {port} ({os.strerror(error.errno or 0)}); try another"
        raise OSError(error.errno, problem) from None
    # Connections inherit this. Without it, each answer waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = uvicorn.Server(config)
    with listener, _quiet_at_the_end(server), suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"Serving on {address} (Ctrl-C stops)", flush=True)
        if open_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])


@contextmanager
def _quiet_at_the_end(server: uvicorn.Server) -> Iterator[None]:
    """Uvicorn logs each request that it abandons as an error, but no game is lost by that."""

    def is_running(_: logging.LogRecord) -> bool:
        return not server.should_exit

    log = logging.getLogger("uvicorn.error")
    log.addFilter(is_running)
    try:
        yield
    finally:
        log.removeFilter(is_running)
