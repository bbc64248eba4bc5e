"""Reading, setting up and viewing boop. positions and moves."""

import json

import pytest

import abstract_games as ag
from abstract_games import Player
from abstract_games.games.boop import Boop, Graduate, Kind, Lift, Piece, Place, Pool, Square

GAME = Boop()


@pytest.mark.parametrize(
    ("typed", "written"),
    {
        "kC3": "Kc3",
        "c3": "Kc3",
        "C3": "Kc3",
        "cc3": "Cc3",
        " CA1\n": "Ca1",
        "XB2": "xb2",
        "xc3-a1": "xa1-c3",
        "xc1–a3": "xa3-c1",
        "xb4-b2": "xb2-b4",
    }.items(),
)
def test_moves_as_people_type_them(typed, written):
    assert GAME.format_move(GAME.parse_move(typed)) == written


@pytest.mark.parametrize(
    ("text", "why"),
    {
        "": "empty",
        "K c3": "no spaces",
        "Kg7": "'g7' is not a square: use a1 to f6",
        "g1": "not a square",
        "Ka0": "not a square",
        "xa1-b3": "not the ends of three squares",
        "xa1-a1": "not the ends of three squares",
        "xa1-d1": "not the ends of three squares",
        "xa1-": "not a square",
        "xa1>c3": "not a square",
        "Qc3": "looks like Kc3",
        "\u212ac3": "looks like Kc3",
        "Kc\uff13": "not a square",
        "K" * 1001: "limit of 1000",
        None: "expected text",
    }.items(),
    ids=lambda value: ascii(value)[:20],
)
def test_text_that_is_no_move_says_why(text, why):
    with pytest.raises(ag.NotationError, match=why):
        GAME.parse_move(text)


def test_a_position_takes_any_spacing_and_any_case_of_phase():
    assert GAME.parse_state("  6/6/6/6/6/6   8,0\t8,0 1  PLACE\n") == GAME.initial_state()


@pytest.mark.parametrize(
    ("text", "why"),
    {
        "6/6/6/6/6/6 8,0 8,0 1": "5 fields",
        "6/6/6/6/6 8,0 8,0 1 place": "6 ranks, not 5",
        "6/6/6/6/6/K6 7,0 8,0 1 place": "rank 1 has 7 cells",
        "33/6/6/6/6/6 8,0 8,0 1 place": "rank 6 has 33 cells",
        "6/6/6/6/6/Q5 8,0 8,0 1 place": "rank 1 holds 'Q'",
        "6/6/6/6/6/6 8 8,0 1 place": "2 values with commas between",
        "6/6/6/6/6/6 9,-1 8,0 1 place": "whole number",
        "6/6/6/6/6/6 8,0 8,0 3 place": "the mover is 1 or 2",
        "6/6/6/6/6/6 8,0 8,0 1 over": "the phase is place or graduate",
    }.items(),
)
def test_a_position_of_the_wrong_shape_says_why(text, why):
    with pytest.raises(ag.NotationError, match=why) as caught:
        GAME.parse_state(text)
    assert caught.value.text == text


@pytest.mark.parametrize(
    ("text", "faults"),
    {
        "6/6/6/6/6/Kk4 8,0 5,1 1 place": [
            "player 1 has 1 on the bed and 8 in the pool, not 8 in all",
            "player 2 has 1 on the bed and 6 in the pool, not 8 in all",
        ],
        "6/K1K3/6/K1K1K1/6/K1K1K1 0,0 8,0 2 place": [
            "player 1 has 8 pieces on the bed, but has not won and is not graduating"
        ],
        "6/6/6/6/6/cccc2 8,0 4,0 2 graduate": [
            "the phase is graduate, but player 2 has already won"
        ],
        "6/6/6/6/6/KKK3 5,0 8,0 1 graduate": [
            "the phase is graduate, but player 1 has fewer than two choices"
        ],
    }.items(),
)
def test_an_invalid_position_lists_every_fault(text, faults):
    with pytest.raises(ag.InvalidStateError) as caught:
        GAME.parse_state(text)
    assert list(caught.value.faults) == faults


def test_setting_up_from_json_from_views_and_from_defaults():
    state = GAME.parse_state("6/6/6/2c3/6/K5 7,0 6,1 2 place")
    data = '{"bed": {"A1": "K", "c3": [2, "cat"]}, "pools": [[7, 0], [6, 1]], "to_move": 2}'
    assert GAME.setup(**json.loads(data)) == state
    assert GAME.setup(state.bed, state.pools, to_move=state.to_move, phase=state.phase) == state
    assert GAME.setup({"c3": "c"}).pools == {Player.FIRST: Pool(8, 0), Player.SECOND: Pool(7, 0)}


@pytest.mark.parametrize(
    ("arguments", "faults"),
    [
        (
            {"bed": {"z9": "K", "a1": "Q"}, "pools": [(8, -1), 8], "to_move": 0, "phase": "x"},
            [
                "'z9' is not a square: use a1 to f6",
                "expected a piece: K, C, k, c or (owner, kind), not 'Q'",
                "a count is a whole number from 0, not -1",
                "expected a pool: (kittens, cats), not 8",
                "a player is 1 or 2, not 0",
                "'x' is not a phase: use place or graduate",
            ],
        ),
        ({"bed": {"a1": "K", "A1": "k"}}, ["a1 is given twice"]),
        ({"bed": "a1"}, ["expected a mapping, not 'a1'"]),
        (
            {"bed": {}, "pools": [(8, 0)]},
            ["expected a pool for each of the two players, not [(8, 0)]"],
        ),
        (
            {"bed": dict.fromkeys(GAME.board.names[:9], "K")},
            ["player 1 has 9 on the bed and 0 in the pool, not 8 in all"],
        ),
    ],
)
def test_bad_data_lists_every_fault(arguments, faults):
    with pytest.raises(ag.InvalidStateError) as caught:
        GAME.setup(**arguments)
    assert list(caught.value.faults) == faults


def test_views_are_typed_and_read_only():
    state = ag.play(GAME, "Kc3 Kd4")
    assert state.bed == {Square.B2: Piece(Player.FIRST, Kind.KITTEN), "d4": Piece(2, "kitten")}
    with pytest.raises(TypeError):
        state.bed["a1"] = Piece(1, "cat")


def test_the_text_board():
    assert str(GAME.parse_state("5c/6/6/6/6/K5 6,1 7,0 2 place")).splitlines() == [
        "6  . . . . . c",
        *(f"{rank}  . . . . . ." for rank in (5, 4, 3, 2)),
        "1  K . . . . .",
        "   a b c d e f",
        "player 1 (K, C): 6 kittens and 1 cat in the pool",
        "player 2 (k, c): 7 kittens and 0 cats in the pool",
        "player 2 to place",
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Place("dog", "a1"),
        lambda: Place("cat", "j1"),
        lambda: Place("cat", 3),
        lambda: Graduate("a1", "b2"),
        lambda: Graduate("e1", "a2"),
        lambda: Lift(None),
    ],
)
def test_an_impossible_move_cannot_be_made(make):
    with pytest.raises(ag.GameError):
        make()
