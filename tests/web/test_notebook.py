"""The widget, from Python's side."""

import sys
from types import SimpleNamespace

import pytest

import abstract_games as ag
from abstract_games.records import Record
from abstract_games.web import BoardWidget
from tests.support.toys import Heap

SIX = Heap().parse_state("6 1")


def test_python_can_move_read_and_listen():
    board, heard = BoardWidget(Heap(), start=SIX, level=8), []
    board.observe(lambda change: heard.append(change.new.moves), "record")
    board.play("1")
    assert heard == [(1,), (1, 1)]
    assert (board.state.heap, board.record.tags["Level"]) == (4, "8")
    with pytest.raises(ag.IllegalMoveError):
        board.play(4)


@pytest.mark.parametrize("seats", [{"first": "computer"}, {"second": "Ada"}])
def test_the_computer_can_start(seats):
    assert BoardWidget(Heap(), start=SIX, level=8, **seats).record.moves == (2,)


def test_a_record_keeps_its_seats_but_makes_no_move_and_another_can_be_assigned():
    board = BoardWidget(Record(Heap(), "1", start=SIX, tags={"Second": "computer", "Level": "8"}))
    assert board.record.moves == (1,)
    board.play_on()
    assert board.record.moves == (1, 1)
    board.record = Record(Heap(), "3")
    assert board.get_state()["_view"]["state"]["position"] == "18 2"


class Greedy:
    def choose(self, game, state):
        return 3


@pytest.mark.parametrize("agent", [Greedy(), Greedy, lambda seed: Greedy(), "greedy_bot:Greedy"])
def test_any_agent_takes_a_seat_and_its_failure_stops_the_game(agent, monkeypatch):
    monkeypatch.setitem(sys.modules, "greedy_bot", SimpleNamespace(Greedy=Greedy))
    board = BoardWidget(Heap(), start=SIX, second=agent)
    board.play(1)
    assert board.record.moves == (1, 3)
    with pytest.raises(ag.GameError, match="could not move: cannot take 3"):
        board.play(1)
    assert (board.record.moves, board.get_state()["_view"]["paused"]) == ((1, 3, 1), True)


def test_a_record_never_names_code_to_run():
    board = BoardWidget(Record(Heap(), tags={"First": "os:abort"}))
    board.play_on()
    assert board.get_state()["_view"]["people"] == [1, 2]


def test_a_click_on_a_position_that_has_gone_does_nothing():
    board, replies = BoardWidget(Heap()), []
    board.send = replies.append
    click = {
        "id": "a",
        "action": "move",
        "move": "1",
        "record": board.get_state()["_view"]["record"],
    }
    for _ in range(2):
        board._handle_custom_msg(click, [])
    assert (board.record.moves, len(replies)) == ((1,), 2)


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="a game from load"):
        BoardWidget("boop")
    with pytest.raises(ValueError, match="level"):
        BoardWidget(Heap(), level=0)
    with pytest.raises(ValueError, match="neither seat"):
        BoardWidget(Heap(), first="Ada", second="Ben", level=1)
