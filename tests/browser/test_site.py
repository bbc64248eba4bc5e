"""A published site, on a plain file server, with a local Pyodide and no network."""

import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import abstract_games as ag
from abstract_games.records import Record
from abstract_games.web.site import pyodide
from tests.support.own_game import write_own_game
from tests.support.processes import python

STARTING = 180_000  # milliseconds


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host(tmp_path_factory, pytestconfig):
    """A folder with a site in ``games/``, and its address."""
    cache = pytestconfig.cache.mkdir(f"pyodide-{pyodide.VERSION}")
    copy = cache / "node_modules" / "pyodide"
    if not copy.exists():
        if not shutil.which("npm") and not os.environ.get("CI"):
            pytest.skip("npm is not installed")
        install = ["npm", "install", "--ignore-scripts", "--no-audit", "--prefix", cache]
        subprocess.run([*install, f"pyodide@{pyodide.VERSION}"], check=True, timeout=300)
    folder = tmp_path_factory.mktemp("host")
    write_own_game(folder)
    options = ["--out", "games", "--include", "size.txt", "--pyodide", copy]
    done = python("-m", "abstract_games", "site", "boop", "mygame.py:MyGame", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_visitor_plays_undoes_asks_saves_and_opens(visit, host):
    me = visit(f"{host[1]}/games/")
    expect(me.page.locator("#loading progress")).to_be_visible()
    expect(me.page.locator(".card strong")).to_have_text(["boop.", "my-game"], timeout=STARTING)

    me.start("my-game").page.click("#hint")
    me.sees("#status", "Try 1 (a proven win)")  # which leaves a multiple of 4
    me.page.click("#home")
    me.start("boop", level=2).wait_for_turn()
    me.click("c3")
    me.sees("#counter", "Turn 2 of 2")
    assert str(me.saved().moves[0]) == "Kc3"
    me.page.click("#undo")
    me.sees_moves()
    me.open(Record(ag.load("boop"), "a1 f6"))
    me.sees_moves("Ka1", "Kf6")
    me.click("a1")
    me.sees("#status", "a1 already holds a kitten")
    assert all("%2Fgames%2F" in key for key in me.page.evaluate("Object.keys(localStorage)"))


def test_a_pyodide_that_was_tampered_with_is_not_run(visit, host):
    folder, address = host
    shutil.copytree(folder / "games", folder / "changed")
    with (folder / "changed" / "pyodide" / "pyodide.mjs").open("a") as file:
        file.write("\n")
    visit(f"{address}/changed/").sees("#trouble", "pyodide.mjs: it fails its integrity check")
