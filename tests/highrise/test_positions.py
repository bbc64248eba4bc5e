"""Reading, setting up and viewing Highrise positions and moves."""

import json

import pytest

import abstract_games as ag
from abstract_games import Player
from abstract_games.games.highrise import Build, Building, Highrise, OpenSite, Site, Transfer

GAME = Highrise()
EMPTY = "./././././././././."


@pytest.mark.parametrize(
    ("typed", "written"),
    {
        " 3-7 ": "3-7",
        "3–7": "3-7",
        "3>G": "3-g",
        "*->1": "g-1",
        "1→★": "1-g",
        "+733": "+337",
        "+2*2": "+g22",
        "PASS": "pass",
        "Swap": "swap",
    }.items(),
)
def test_moves_as_people_type_them(typed, written):
    assert GAME.format_move(GAME.parse_move(typed)) == written


@pytest.mark.parametrize(
    ("text", "why"),
    {
        "3-3": "two different sites",
        "0-1": "'0' is not a site: use g or 1 to 9",
        "+0": "not a site",
        "10-1": "not a site",
        "1-2-3": "not a site",
        "+123": "at most two sites",
        "+1111": "1 to 3 blocks, not 4",
        "+": "1 to 3 blocks, not 0",
        "3 - 7": "no spaces",
        "337": "looks like 3-7",
    }.items(),
)
def test_text_that_is_no_move_says_why(text, why):
    with pytest.raises(ag.NotationError, match=why):
        GAME.parse_move(text)


def test_a_position_takes_any_spacing_and_any_case_of_words():
    online = Highrise("ONLINE")
    assert online.parse_state(f" {EMPTY}  Unlimited 1 OPENING 0 ") == online.initial_state()


@pytest.mark.parametrize(
    ("text", "why"),
    {
        f"{EMPTY[2:]} 70,70 1 move 0": "10 sites, not 9",
        f"Xx{EMPTY[1:]} 70,70 1 move 0": "a site is '.', 'X', 'O' or a run of .*, not 'Xx'",
        f"{EMPTY[1:]} 70,70 1 move 0": "a site is",
        f"{EMPTY} 70 1 move 0": "two numbers",
        f"{EMPTY} 70,70 3 move 0": "the mover",
        f"{EMPTY} 70,70 1 over 0": "not a phase",
        f"{EMPTY} 70,70 1 move -1": "whole number",
        f"{EMPTY} 70,70 1 move": "5 fields",
    }.items(),
)
def test_a_position_of_the_wrong_shape_says_why(text, why):
    with pytest.raises(ag.NotationError, match=why):
        GAME.parse_state(text)


@pytest.mark.parametrize(
    ("rules", "text", "faults"),
    [
        (
            "standard",
            f"{'xo' * 6}{EMPTY[1:]} 64,65 1 completed 3",
            [
                "site g is open with 12 blocks, more than 10",
                "player 2 has over 70 blocks: 6 on open sites and 65 in supply",
                "the phase is completed, but no site is",
                "the idle count is 3, over 2",
                "the idle count must be 0 after a completion",
            ],
        ),
        (
            "standard",
            f"{EMPTY} unlimited 1 opening 0",
            ["the supplies are unlimited only under the online rules"],
        ),
        (
            "online",
            f"{EMPTY} 70,70 1 move 1",
            [
                "the supplies must be unlimited under the online rules",
                "the idle count must be 0 under the online rules",
            ],
        ),
        (
            "standard",
            f"{EMPTY} 70,70 2 opening 0",
            ["the phase is opening, but this is not the start position"],
        ),
        (
            "standard",
            f"x{EMPTY[1:]} 68,70 2 reply 0",
            ["the phase is reply, but player 1's opening block does not lead to this position"],
        ),
        (
            "standard",
            "X/X/X/X/X/X/O/O/O/O 9,9 1 build 2",
            [
                "the phase is build, but no site is open",
                "the phase is build, but a player has 6 buildings, which ends the game",
                "the idle count is 2, which ends the game, but the phase is build",
            ],
        ),
    ],
)
def test_an_invalid_position_lists_every_fault(rules, text, faults):
    with pytest.raises(ag.InvalidStateError) as caught:
        Highrise(rules).parse_state(text)
    assert list(caught.value.faults) == faults


def test_setting_up_from_json_from_views_and_from_defaults():
    state = GAME.parse_state("X/xxo/././oo/././././. 52,53 2 build 1")
    data = """{"sites": {"G": "X", "1": "xxo", "4": [2, 2], "5": "."}, "supplies": [52, 53],
        "to_move": 2, "phase": "build", "idle_turns": 1}"""
    assert GAME.setup(**json.loads(data)) == state
    assert (
        GAME.setup(state.sites, state.supplies, to_move=2, phase=state.phase, idle_turns=1) == state
    )
    assert GAME.setup({1: "xxo", 2: "X"}).supplies == {Player.FIRST: 68, Player.SECOND: 69}


@pytest.mark.parametrize(
    ("arguments", "faults"),
    [
        (
            {
                "sites": {0: "x", 1: [3], 2: 7},
                "supplies": (1.5, 0),
                "to_move": True,
                "idle_turns": -1,
            },
            [
                "0 is not a site: use g or 1 to 9",
                "a player is 1 or 2, not 3",
                "expected a site's blocks, bottom first, not 7",
                "a count is a whole number from 0, not 1.5",
                "a player is 1 or 2, not True",
                "a count is a whole number from 0, not -1",
            ],
        ),
        (
            {"sites": {}, "phase": 1},
            ["1 is not a phase: use opening, reply, move, build or completed"],
        ),
        ({"sites": {3: "x", "3": "o"}}, ["3 is given twice"]),
        ({"sites": {}, "supplies": 70}, ["expected a supply for each of the two players, not 70"]),
        (
            {"sites": dict.fromkeys(Site, "x" * 8)},
            ["player 1 has over 70 blocks: 80 on open sites and 0 in supply"],
        ),
    ],
)
def test_bad_data_lists_every_fault(arguments, faults):
    with pytest.raises(ag.InvalidStateError) as caught:
        GAME.setup(**arguments)
    assert list(caught.value.faults) == faults


def test_views():
    state = GAME.parse_state("O/xxo/./././././././. 52,53 2 move 1")
    assert state.sites[Site.GOLDEN] == Building(Player.SECOND)
    assert state.sites[Site.ONE] == OpenSite([1, 1, 2])
    assert (state.sites["1"].height, state.sites["1"].top, state.sites["2"].top) == (
        3,
        Player.SECOND,
        None,
    )
    assert (list(state.score.values()), list(state.supplies.values())) == ([0, 1], [52, 53])


def test_the_text_board():
    assert str(GAME.parse_state("O/xxo/./././././././o 1,53 2 move 1")).splitlines()[7:] == [
        " 4 | O . . . . . . . . .",
        " 3 | O o . . . . . . . .",
        " 2 | O x . . . . . . . .",
        " 1 | O x . . . . . . . o",
        "   +--------------------",
        "     g 1 2 3 4 5 6 7 8 9",
        "player 1 (x): 0 buildings, 1 block left",
        "player 2 (o): 1 building, 53 blocks left",
        "player 2 to move, after an idle turn",
    ]


def test_moves_are_summed_up():
    state = GAME.parse_state("X/X/X/O/O/O/xo/oooooooo/xxxxxxxxx/xxxxxxxxxx 9,9 1 move 0")
    assert state.summarize_moves() == (
        "transfer first, if you like, as in 6-7:",
        "  from 6 to 7",
        "  from 7 to 6",
        "  from 8 to 9",
        "  from 9 to 8",
        "build 1 to 3 blocks on one or two sites, as in +667:",
        "  up to 3 on 6",
        "  up to 2 on 7",
        "  1 on 8",
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: Transfer(3, 3),
        lambda: Transfer(0, 1),
        lambda: Transfer(True, 2),
        lambda: Build([]),
        lambda: Build("123"),
        lambda: Build(5),
    ],
)
def test_an_impossible_move_cannot_be_made(make):
    with pytest.raises(ag.GameError):
        make()


def test_five_buildings_each_are_not_called_a_sixth():
    with pytest.raises(ag.InvalidStateError, match="no site is open") as caught:
        ag.load("highrise").parse_state("X/X/X/X/X/O/O/O/O/O 5,5 1 build 0")
    assert "ends the game" not in str(caught.value)
