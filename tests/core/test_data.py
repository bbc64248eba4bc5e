"""States and events as JSON data."""

import dataclasses
import json
import re
from itertools import pairwise

import pytest

import abstract_games as ag
from tests.support.clickable import Frogs
from tests.support.positions import random_game
from tests.support.toys import ExplainedState, Heap


def test_a_clickable_state_gives_its_pieces_clicks_and_buttons():
    data = ag.to_data(Frogs(), Frogs().initial_state())
    assert data["pieces"] == {
        "a": [{"owner": 1, "kind": "frog"}],
        "b": [{"owner": 2, "kind": "frog"}],
    }
    assert data["moves"] == [
        {"move": "ac", "clicks": ["a", "c"], "orders": [["a", "c"]]},
        {"move": "rest", "clicks": ["rest"], "orders": [["rest"]]},
    ]
    assert (data["buttons"], data["position"], data["to_move"]) == (["rest"], "ab1", 1)
    assert data.keys() == ag.StateData.__required_keys__


def test_a_game_of_eleven_members_has_its_moves_as_buttons():
    data = ag.to_data(Heap(), Heap().parse_state("2 2"))
    assert data["moves"] == [{"move": it, "clicks": [it], "orders": [[it]]} for it in "12"]
    assert (data["buttons"], data["pieces"], data["outcome"]) == (["1", "2"], {}, None)
    assert "2" in data["text"]
    over = ag.to_data(Heap(), Heap().parse_state("0 2"))
    assert (over["outcome"], over["moves"]) == ({"winner": 1, "reason": "took-last"}, [])


@pytest.mark.parametrize(
    "name",
    [name for name in ag.available() if isinstance(ag.load(name).initial_state(), ag.Drawable)],
)
def test_a_client_needs_no_rules(name):
    game = ag.load(name)
    moves, states = random_game(game, 0, max_moves=60)
    for state, move in zip(states, moves, strict=False):
        data = ag.to_data(game, state)
        events = [ag.to_data(game, event) for event in state.explain(move)]
        assert json.loads(json.dumps([data, events])) == [data, events]
        assert game.parse_state(data["position"]) == game.without_past(state)
        assert tuple(game.parse_move(each["move"]) for each in data["moves"]) == state.legal_moves()
        clicks = sorted(each["clicks"] for each in data["moves"])
        assert all(later[: len(earlier)] != earlier for earlier, later in pairwise(clicks))
        targets = set(re.findall(r'data-target="([^"]*)"', state.svg()))
        assert {name for each in clicks for name in each} - targets == set(data["buttons"])


def test_an_event_has_its_type_its_sentence_and_its_fields():
    game = ag.load("boop")
    _, booped = ag.play(game, "c3").explain(game.parse_move("d4"))
    assert ag.to_data(game, booped) == {
        "version": 1,
        "type": "Booped",
        "text": str(booped),
        "piece": {"owner": 1, "kind": "kitten"},
        "source": "c3",
        "target": "b2",
    }


def test_moves_in_an_event_become_their_text():
    game = ag.load("boop")
    state, move = game.parse_state("6/6/6/6/6/KK1K2 5,0 8,0 1 place"), game.parse_move("f6")
    event = dataclasses.make_dataclass("Due", ["choices"])((move, state.legal_moves()[0]))
    assert ag.to_data(game, event)["choices"] == ["Kf6", "Kc1"]


def test_any_event_loses_nothing():
    @dataclasses.dataclass
    class Odd:
        type: str
        cells: frozenset
        counts: dict

    data = ag.to_data(Heap(), Odd("mine", frozenset("ba"), {ag.Player.SECOND: 3}))
    assert (data["type"], data["type_"]) == ("Odd", "mine")
    assert (data["cells"], data["counts"]) == (["a", "b"], {"2": 3})
    (sentence,) = ExplainedState(5).explain(2)
    assert ag.to_data(Heap(), sentence)["text"] == "takes 2"


def test_what_is_neither_is_refused():
    game = ag.load("boop")
    with pytest.raises(ag.InvalidStateError):
        ag.to_data(game, ag.load("highrise").initial_state())
    with pytest.raises(TypeError, match="a state or an event"):
        ag.to_data(game, game.initial_state().explain(game.parse_move("c3")))
