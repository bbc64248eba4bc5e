"""What the kit derives for a game, and what it tells an author who has slipped."""

import copy
import pickle

import pytest

import abstract_games as ag
from abstract_games import kit, records
from abstract_games.games.boop import Boop
from tests.support.kit_games import Filling, Jumping, Put, Stones
from tests.support.laws import check_briefly


@pytest.mark.parametrize("game", [Filling(), Jumping()], ids=repr)
def test_a_game_has_every_ability_that_needs_no_judgement(game):
    ran = set(check_briefly(game).ran)
    assert {"events", "picture", "clicks", "encoding", "symmetry", "kernel"} <= ran


def test_every_kind_of_field_is_written_and_observed():
    game = Jumping()
    state = game.parse_state("5m/6/3m2/6/1k4/K5 1 - free 130")
    state = ag.play(game, "a1-c3", state)
    assert game.format_state(state) == "5m/6/3m2/2K3/6/6 1 c3 jumping 130"
    planes = [game.observe(state)[at : at + 36] for at in range(0, 11 * 36, 36)]
    assert [sum(plane) for plane in planes[:5]] == [0, 2, 1, 0, 1]
    assert [set(plane) for plane in planes[5:]] == [{0}, {0}, {1}, {1}, {2}, {0}]


def test_events_are_read_off_the_board():
    game = Jumping()
    state = game.parse_state("6/1m4/M5/6/6/6 1 - free 0")
    assert set(state.explain(game.parse_move("a4-c6"))) == {
        kit.Moved(ag.Player.FIRST, "man", "a4", "c6"),
        kit.Changed(ag.Player.FIRST, "king", "c6"),
        kit.Removed(ag.Player.SECOND, "man", "b5"),
        kit.Ended(ag.Player.FIRST, "no-move"),
    }


@pytest.mark.parametrize(
    ("move", "code", "message"),
    [("a", "taken", "that site is taken"), ("e", "too-far", "e is too far")],
)
def test_a_refusal_is_the_first_rule_that_leaves_the_move_out(move, code, message):
    with pytest.raises(ag.IllegalMoveError, match=message) as caught:
        ag.play(Filling(), ["a", move])
    assert caught.value.code == code


def test_parameters_survive_text_pickles_and_records():
    game = ag.load("connect-four", line=3, columns=9)
    assert game.rules == "standard,columns=9,line=3"
    assert (
        game == ag.load("connect-four", " Line = 3, columns=9, rows=6") != ag.load("connect-four")
    )
    record = records.Record(game, "i a i a i")
    assert records.loads(records.dumps(record))[0].final_state == record.final_state
    assert pickle.loads(pickle.dumps(record.final_state)).outcome.reason == "line"
    assert Jumping(crowning=False) == Jumping("crowning=false")


@pytest.mark.parametrize(
    ("rules", "parameters", "words"),
    [
        (None, {"size": 20}, "size must be from 3 to 19, not 20"),
        (None, {"size": 5.0}, "size must be"),
        (None, {"size": True}, "size must be"),
        (None, {"sise": 5}, "no parameter named 'sise'; it has size"),
        ("size=5", {"size": 7}, "given twice"),
        ("standard,5", {}, "name=value"),
    ],
)
def test_a_bad_parameter_says_why(rules, parameters, words):
    with pytest.raises(ag.ParameterError, match=words):
        ag.load("hex", rules, **parameters)


def test_a_state_under_other_parameters_is_another_state():
    three, four = (ag.load("connect-four", line=line) for line in (3, 4))
    assert three.initial_state() != four.initial_state()
    with pytest.raises(ag.InvalidStateError, match="is not a state of"):
        four.observe(three.initial_state())


def test_a_picture_is_text_that_a_notebook_shows():
    state = ag.load("boop").initial_state()
    picture = state.svg(state.legal_moves()[0])
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture


def test_views_survive_copying():
    boop, highrise = ag.play(ag.load("boop"), "c3"), ag.play(ag.load("highrise"), "+5")
    for view in (boop.bed, boop.pools, highrise.sites, boop.position, highrise.position):
        assert copy.deepcopy(view) == view == pickle.loads(pickle.dumps(view))


def test_a_variant_is_a_game_of_its_own():
    class AnyTwoCats(Boop):
        def victory(self, cats):
            return "two-cats" if len(cats) >= 2 else None

    position = "6/6/6/6/6/C5 6,1 8,0 1 place"
    plain, variant = (ag.play(it, "Cf6", it.parse_state(position)) for it in (Boop(), AnyTwoCats()))
    assert (plain.outcome, variant.outcome) == (None, ag.Outcome(ag.Player.FIRST, "two-cats"))
    assert AnyTwoCats().name == "any-two-cats"


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"start": lambda self: 3}, "start.. must give a kit.Position"),
        ({"moves": lambda self: [Put("a")]}, "moves.. must yield"),
        ({"moves": lambda self: [*Filling.moves(self)] * 2}, "one word of its own"),
        (
            {"put": lambda self, p, cell: None},
            r"games.py:\d+: <lambda>.. must return a Stones",
        ),
        ({"put": lambda self, p, cell: p.replace(mine=3)}, "mine must stay of the type"),
        ({"outcome": lambda self, p: "won"}, "must return an ag.Outcome"),
        ({"may_put": lambda self, p: [kit.Rule("odd", "", 3)]}, "the rule odd must allow"),
        ({"limits": lambda self: {"hand": 3}}, "hand, which is no field"),
    ],
)
def test_an_authors_slip_is_named(members, words):
    with pytest.raises(TypeError, match=words):
        ag.play(type("Slip", (Filling,), members)(), "a")


def test_a_position_with_no_move_and_no_outcome_is_refused():
    with pytest.raises(ag.InvalidStateError, match="not over, yet player 1 has no move"):
        type("Endless", (Filling,), {"outcome": lambda self, p: None})().parse_state(
            "xo" * 6 + " 1"
        )


def test_a_field_of_one_player_needs_its_partner():
    with pytest.raises(TypeError, match="needs their_hand too"):

        class Lopsided(Stones):
            my_hand: int = 0
