"""The command, and what happens without an extra."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import abstract_games as ag
from abstract_games import records
from tests.support.processes import python, without
from tests.support.serving import Server

SERVE = ("-m", "abstract_games", "serve", "--no-open", "--port")
ENDLESS_SEARCH = """
import runpy, sys, threading
from abstract_games import agents
agents.Level.choose = lambda *_, **__: print("searching", flush=True) or threading.Event().wait()
sys.argv[1:] = ["serve", "--no-open", "--port", "0"]
runpy.run_module("abstract_games", run_name="__main__")
"""


def test_it_prints_its_address_names_a_port_in_use_and_stops_on_ctrl_c():
    server = Server(*SERVE, "0")
    try:
        page = httpx.get(server.address, trust_env=False, timeout=60)
        second = python(*SERVE, str(server.port))
    finally:
        ending = server.stop()
    assert "<title>Abstract games" in page.text
    assert (second.returncode, ending) == (1, (0, ""))
    assert f"cannot listen on port {server.port}" in second.stderr


def test_answers_are_sent_without_delay(monkeypatch):
    options = []

    def run(_server, listeners):
        with socket.create_connection(listeners[0].getsockname()), listeners[0].accept()[0] as end:
            options.append(end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))

    monkeypatch.setattr("uvicorn.Server.run", run)
    ag.web.serve(port=0, open_browser=False)
    assert [*map(bool, options)] == [True]


def test_ctrl_c_does_not_wait_for_a_search():
    server = Server("-c", ENDLESS_SEARCH)
    record = records.dumps(records.Record(ag.load("kalah"), tags={"First": "level:1"}))
    with ThreadPoolExecutor() as pool:
        try:
            address = f"{server.address}api/computer"
            pool.submit(httpx.post, address, json={"record": record}, trust_env=False, timeout=60)
            line = server.next_line()
        finally:
            ending = server.stop()
    assert (line, ending) == ("searching\n", (0, ""))


@pytest.mark.parametrize(
    ("missing", "works", "fails", "extra"),
    [
        ("starlette", "BoardWidget", "serve", "web"),
        ("anywidget", "serve", "BoardWidget", "notebook"),
    ],
)
def test_either_extra_works_without_the_other(missing, works, fails, extra):
    done = python("-c", f"{without(missing)}from abstract_games.web import {works}, {fails}")
    assert f"needs the extra '{extra}'" in done.stderr.splitlines()[-1]
