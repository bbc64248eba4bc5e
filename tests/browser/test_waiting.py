"""The page while the server compiles."""

from playwright.sync_api import expect

from tests.support.serving import Server

# Compiling a rule, or finding it on the disk, lasts until a file appears.
HELD = """
import pathlib, sys
from abstract_games import web
from abstract_games.compiler.machine import calls
from tests.support.processes import wait_until
go, address = pathlib.Path(sys.argv[1], "go"), calls.function_address
calls.function_address = lambda *given: wait_until(go.exists) or address(*given)
web.serve(port=0, open_browser=False)
"""


def test_it_says_why_the_computer_is_slow_and_answers_clicks(visit, tmp_path):
    server = Server("-c", HELD, str(tmp_path))
    try:
        me = visit(server.address).start("connect-four", level=6)
        note = me.page.get_by_text("The rules are being compiled")
        me.wait_for_turn()
        expect(note).to_be_hidden()
        me.click("d")
        expect(note).to_be_visible()
        me.sees("#status", "The computer is thinking")

        me.page.click("#undo")
        me.sees_moves()
        me.wait_for_turn()
        me.click("c")
        me.sees_moves("c")

        assert server.next_line() == "compiling connect-four...\n"
        (tmp_path / "go").touch()
        expect(me.page.locator("#moves button")).to_have_count(2, timeout=200_000)
        expect(note).to_be_hidden()
    finally:
        (tmp_path / "go").touch()
        server.stop()
