"""These tests run only when they are named: ``pytest tests/browser``."""

import re
from pathlib import Path

import pytest

from tests.support.chromium import chromium
from tests.support.clicking import Person
from tests.support.serving import Server


def pytest_ignore_collect(config):
    here = Path(__file__).parent
    named = (config.invocation_params.dir / each.partition("::")[0] for each in config.args)
    return None if any(path.resolve().is_relative_to(here) for path in named) else True


@pytest.fixture(scope="module")
def window():
    """A window takes a second to open, so the tests share one, which a blank tab keeps open."""
    with chromium() as browser:
        made, noise = browser.new_context(reduced_motion="reduce"), []
        made.on("weberror", lambda failure: noise.append(failure.error))
        made.on("console", lambda line: "Content Security" in line.text and noise.append(line.text))
        made.on("request", lambda it: "http://127.0.0.1:" in it.url or noise.append(it.url))
        made.new_page()
        yield made, noise


@pytest.fixture(scope="session")
def server():
    running = Server.with_toys()
    yield running
    code, output = running.stop()
    assert (code, re.sub(r"compiling .*\n", "", output)) == (0, "")


@pytest.fixture
def context(window):
    """One person's browser. No script may fail in it, and nothing be fetched from elsewhere."""
    made, noise = window
    noise.clear()
    yield made
    for page in made.pages[1:]:
        if page.url.startswith("http"):
            page.evaluate("localStorage.clear()")
        page.close()
    assert noise == []


@pytest.fixture
def visit(context, server):
    def open_tab(address=server.address, width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        return Person(page)

    return open_tab
