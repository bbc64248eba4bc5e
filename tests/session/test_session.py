"""Seats, undo and hints, which the prompt, the page and the widget share."""

from unittest.mock import Mock

import pytest

import abstract_games as ag
from abstract_games import agents
from abstract_games.records import Record
from abstract_games.session import Session
from tests.support.processes import output_of, without
from tests.support.toys import AgainState, Heap

FIRST, SECOND = ag.Player


def seated(first, moves="", **tags):
    return Session(Record(Heap(), moves, tags={"First": first, **tags}), max_seconds=0.01)


@pytest.mark.parametrize(
    "seat", ["computer", "random", "level:1", "mcts", "mcts:50", "mcts:.5s", "mcts:999999s"]
)
def test_a_record_may_seat_a_built_in_agent(seat):
    session = seated(seat)
    session.reply()
    assert (session.people, len(session.record.moves)) == ([SECOND], 1)


@pytest.mark.parametrize(
    "seat", ["Ada", "os:abort", "mcts:5,evaluation=a.json", "mcts:0", "mcts:0s", "level:9", " "]
)
def test_any_other_seat_is_a_person(seat):
    assert seated(seat).people == [FIRST, SECOND]


def test_an_agent_that_is_offered_gives_its_seat_up_to_a_person():
    session = Session(Record(Heap(), tags={"First": "my:Bot"}), {"my:Bot": agents.RandomAgent})
    assert session.people == [SECOND]
    session.sit(FIRST, "human")
    assert session.people == [FIRST, SECOND]


def test_an_agent_is_closed_with_its_session():
    bot = Mock(**{"choose.return_value": 1})
    session = Session(Record(Heap(), tags={"First": "bot"}), {"bot": lambda _: bot})
    session.reply()
    bot.close.assert_not_called()
    session.close()
    bot.close.assert_called_once()


def test_a_level_that_does_not_exist_is_named_and_the_computer_still_plays():
    session = seated("computer", Level="9")
    assert "not '9'" in session.warnings[0]
    session.reply()
    assert len(session.record.moves) == 1


def test_a_stopped_game_that_goes_on_is_no_longer_called_stopped():
    session = seated("Ada", "1", Termination="move limit")
    session.play("1")
    assert "Termination" not in session.record.tags


def test_nobody_takes_back_or_resigns_a_game_between_agents():
    forfeited = seated("random", "1", Second="random", Termination="too slow", Result="first")
    assert not forfeited.can_undo
    with pytest.raises(ag.GameError, match="only a person"):
        seated("random", Second="random").resign()


def test_typed_moves_are_played_only_for_people():
    game = ag.load("othello")
    both, alone = Session(Record(game)), Session(Record(game, tags={"Second": "random"}))
    both.play("f5d6c3")
    assert both.state == ag.play(game, "f5 d6 c3")
    with pytest.raises(ag.GameError, match="also move for the computer"):
        alone.play("f5d6c3")
    assert alone.record.moves == ()


def test_hints_run_to_the_end_of_the_turn():
    game = Heap(AgainState, size=5)
    hints = Session(Record(game)).hints(agents.Mcts(0, iterations=500))
    assert [each.move for each in hints] == [2, 3]


def test_it_needs_nothing_that_a_browser_lacks():
    absent = ("numpy", "numba", "typer", "rich", "starlette", "anyio", "_multiprocessing", "fcntl")
    script = """
import abstract_games as ag
from abstract_games.session import Session
session = Session(ag.records.Record(ag.load("boop"), tags={"First": "level:3"}))
session.reply()
print(session.state.to_move)
"""
    assert output_of(without(*absent) + script) == "player 2"
