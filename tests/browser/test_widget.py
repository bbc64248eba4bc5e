"""The widget's script, joined to the real widget by a stand-in for the notebook."""

import json

from abstract_games.records import Record
from abstract_games.web import BoardWidget
from tests.support.clickable import Frogs
from tests.support.clicking import Person

NOTEBOOK = """
async ([source, state]) => {
  const listeners = {};
  const model = {
    get: (name) => state[name],
    on: (event, listener) => (listeners[event] = listener),
    async send(request) {
      for (const [event, data] of JSON.parse(await toPython(request))) {
        if (event === "change:_view") state._view = data;
        listeners[event](data);
      }
    },
  };
  const widget = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  widget.default.render({ model, el: document.body });
}
"""


def shown(board, page):
    sent = []
    board.send = lambda reply: sent.append(("msg:custom", reply))
    board.observe(lambda change: sent.append(("change:_view", change.new)), "_view")

    def to_python(request):
        sent.clear()
        board._handle_custom_msg(request, [])
        return json.dumps(sent)

    page.expose_function("toPython", to_python)
    page.evaluate(NOTEBOOK, [board._esm, board.get_state(["_view", "_style"])])
    return Person(page)


def test_clicks_reach_python_and_the_computer_replies(context):
    board = BoardWidget(Frogs(), level=8)
    me = shown(board, context.new_page())
    me.click("b")
    me.sees("#status", "you have no frog on b")
    me.click("a", "c")
    me.sees("#counter", "Turn 2 of 2")
    assert board.record.moves[0] == "ac"
    me.sees_position(Frogs().format_state(board.state))
    me.click("c", "e")
    me.sees("#status", "You win")
    me.page.click("#undo")
    me.sees("#status", "Your turn")
    assert len(board.record.moves) == 2


def test_the_computer_moves_in_a_record_only_when_it_is_asked_to(context):
    board = BoardWidget(Frogs())
    board.record = Record(Frogs(), "ac", tags={"Second": "random"})
    me = shown(board, context.new_page())
    me.sees("#status", "stopped")
    me.page.click("text=How to play")
    me.sees(".clicking", "click a, then c")
    assert len(board.record.moves) == 1
    me.page.click("#play-on")
    me.sees("#counter", "Turn 2 of 2")
