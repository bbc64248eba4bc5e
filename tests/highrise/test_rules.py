"""Each rule of Snatch Highrise, on boards. A diagram's line is a site, bottom block first."""

import pytest

import abstract_games as ag
from abstract_games import Outcome, Player
from abstract_games.games.highrise import Building, Highrise, OpenSite
from tests.support.positions import after, legal, refusal, skyline, told

FOUR_EACH = """
    2 3 4 5 | X
    6 7 8 9 | O
"""


def test_h1_ten_empty_sites_and_seventy_blocks_each():
    start = Highrise().initial_state()
    assert dict(start.sites) == dict.fromkeys("g123456789", OpenSite())
    assert list(start.supplies.values()) == [70, 70]


def test_h1_online_has_no_limit():
    assert ag.play(Highrise("online"), "+1 +222").supplies is None
    assert ag.play(Highrise("online"), "+1 swap") == skyline("1 | o", rules="online")


@pytest.mark.parametrize("rules", Highrise.rule_sets)
def test_h2_the_first_turn_is_exactly_one_block(rules):
    start = Highrise(rules).initial_state()
    assert legal(start) == [f"+{site}" for site in "g123456789"]
    for move in ("+55", "+12", "1-2", "pass", "swap"):
        assert refusal(start, move) == (
            "opening-is-one-block",
            "the first turn is exactly one block, such as +5",
        )


def test_h3_a_swap_recolours_the_block_and_player_one_moves_next():
    reply = ag.play(Highrise(), "+5")
    assert reply == skyline("5 | x", (69, 70), to_move=2, phase="reply")
    assert after(reply, "swap") == skyline("5 | o", (70, 69))
    assert told(reply, "swap") == ["player 2 swaps, and takes over the block on site 5"]


@pytest.mark.parametrize("moves", ["+5 5-g", "+5 +1", "+5 swap", "+5 swap +1"])
def test_h3_a_swap_is_only_for_the_whole_of_the_second_turn(moves):
    assert refusal(ag.play(Highrise(), moves), "swap") == (
        "swap-not-offered",
        "a swap can only replace player 2's whole first turn",
    )


def test_h4_the_whole_top_group_of_either_colour_moves():
    state = skyline("""
        1 | o x o o
        2 | x o
    """)
    assert after(state, "1-2") == skyline("1 | o x\n2 | x o o o", phase="build")
    assert after(state, "1-g") == skyline("g | o o\n1 | o x\n2 | x o", phase="build")
    assert told(state, "1-2") == ["player 2's 2 blocks move from site 1 to site 2"]


def test_h4_the_target_is_empty_or_has_that_colour_on_top():
    state = skyline("""
        1 | x o
        2 | o x
        3 | O
    """)
    assert refusal(state, "1-2") == (
        "colour-mismatch",
        "player 2's blocks from site 1 cannot go on player 1's on site 2",
    )
    assert refusal(state, "4-1") == ("source-empty", "site 4 has no blocks to transfer")
    for move in ("1-3", "3-4", "+3", "+13"):
        assert refusal(state, move) == (
            "site-completed",
            "site 3 is completed, and never changes again",
        )


def test_h4_there_is_one_transfer_in_a_turn():
    assert refusal(after(skyline("1 | x"), "1-2"), "2-3") == (
        "already-transferred",
        "this turn has had its one transfer, and ends with a build",
    )


NEARLY_THEIRS = """
    1 | x x x x x x x x o
    2 | x o o o o
"""


def test_h5_a_transfer_to_eleven_completes_for_the_top_colour_and_discards_the_rest():
    state = skyline(NEARLY_THEIRS, (50, 50))
    assert after(state, "2-1") == skyline("1 | O\n2 | x", (50, 50), phase="completed")
    assert told(state, "2-1")[-1] == "site 1 is completed for player 2, with 2 blocks discarded"


def test_h5_ten_blocks_are_not_yet_a_building():
    state = skyline("1 | o o o o o o o o x\n2 | x")
    assert after(state, "2-1").sites["1"].height == 10


def test_h5_online_completes_only_the_movers_colour():
    assert refusal(skyline(NEARLY_THEIRS, rules="online"), "2-1") == (
        "own-colour-only",
        "this would complete site 1 for player 2, and the online rules let you complete only"
        " your own colour",
    )
    assert after(skyline(NEARLY_THEIRS, rules="online", to_move=2), "2-1").sites["1"] == Building(2)


def test_h6_a_build_is_one_to_three_blocks_on_any_top_and_ends_the_turn():
    state = skyline("3 | o", (10, 10))
    assert after(state, "+337") == skyline("3 | o x x\n7 | x", (7, 10), to_move=2)
    assert sum(move.startswith("+") for move in legal(state)) == 10 + 55 + 100
    assert told(state, "+337") == [
        "player 1 builds 2 blocks on site 3",
        "player 1 builds 1 block on site 7",
    ]


@pytest.mark.parametrize(
    ("supply", "builds", "left"), [(2, 65, "2 blocks"), (1, 10, "1 block"), (0, 0, "0 blocks")]
)
def test_h6_blocks_come_from_the_supply(supply, builds, left):
    state = skyline("g |", (70, supply), to_move=2)
    assert sum(move.startswith("+") for move in legal(state)) == builds
    assert refusal(state, "+111") == ("not-enough-blocks", f"player 2 has {left} left")


def test_h6_a_pass_is_only_for_when_no_build_is_legal():
    assert refusal(skyline("1 | x"), "pass") == (
        "must-build",
        "a pass is allowed only when no build is legal",
    )
    assert legal(skyline("1 | x", (0, 9)))[-2:] == ["1-9", "pass"]


def test_h6_online_may_always_pass():
    assert ag.play(Highrise("online"), "+1 pass 1-2 pass") == skyline(
        "2 | x", rules="online", to_move=2
    )


def test_h7_a_build_stops_at_ten():
    state = skyline("1 | x x x x x x x x x")
    assert after(state, "+1").sites["1"].height == 10
    assert refusal(state, "+112") == (
        "cannot-complete-by-building",
        "this would bring site 1 to 11 blocks, and only a transfer may do that while more than two"
        " sites are open",
    )
    assert refusal(state, "+111") == (
        "site-overflows",
        "this would bring site 1 to 12 blocks, past 11",
    )


def test_h8_with_two_sites_open_a_build_to_eleven_completes_for_the_mover():
    state = skyline(FOUR_EACH + "1 | o o o o o o o o o")
    assert after(state, "+11").sites["1"] == Building(Player.FIRST)
    assert refusal(state, "+111")[0] == "site-overflows"


def test_h8_open_sites_are_counted_after_the_transfer():
    diagram = """
        3 4 5 | X
        6 7 8 9 | O
        g | x
        1 | x x x x x x x x x x
        2 | o o o o o o o o o o
    """
    assert refusal(skyline(diagram, rules="online"), "+2")[0] == "cannot-complete-by-building"
    assert after(skyline(diagram, rules="online"), "g-1 +2").sites["2"] == Building(1)


def test_h8_never_applies_under_movement_only():
    state = skyline(FOUR_EACH + "1 | o o o o o o o o o", rules="movement-only")
    assert refusal(state, "+11") == (
        "cannot-complete-by-building",
        "this would bring site 1 to 11 blocks, and only a transfer may do that",
    )


TWO_TALL = FOUR_EACH + "g | o o o o o o o o o o\n1 | o o o o o o o o o x"


def test_h9_one_site_at_most_is_completed_in_a_turn():
    expected = ("one-completion", "at most one site may be completed in a turn")
    assert refusal(skyline(TWO_TALL), "+g1") == expected
    assert refusal(skyline(TWO_TALL, phase="completed"), "+g") == expected
    assert legal(skyline(TWO_TALL, phase="completed")) == ["pass"]


def test_h9_online_has_no_such_limit():
    assert after(skyline(TWO_TALL, rules="online"), "+g1").score[Player.FIRST] == 6


SIXTH_BY_TRANSFER = """
    1 2 3 4 5 | O
    6 | x x x x x x x x x o
    7 | o
"""


def test_h10_a_sixth_building_ends_the_game_at_once_even_for_the_opponent():
    end = after(skyline(SIXTH_BY_TRANSFER), "7-6")
    assert end.outcome == Outcome(Player.SECOND, "majority")
    assert (end.to_move, end.phase, end.legal_moves()) == (Player.SECOND, "move", ())
    assert refusal(end, "pass") == ("game-over", "the game is over: player 2 wins (majority)")


def test_h10_online_plays_that_turn_out():
    state = after(skyline(SIXTH_BY_TRANSFER, rules="online", to_move=2), "7-6")
    assert (state.outcome, state.phase) == (None, "completed")
    assert after(state, "pass").outcome == Outcome(Player.SECOND, "majority")


def test_h11_two_idle_turns_in_a_row_end_the_game():
    state = skyline("1 | x\n2 | X", (0, 0))
    assert (after(state, "pass").idle_turns, after(state, "pass").outcome) == (1, None)
    assert after(state, "1-3 pass 3-1 pass").outcome == Outcome(Player.FIRST, "majority")


def test_h11_a_build_or_a_completion_resets_the_count():
    assert after(skyline("1 | x", (0, 5)), "pass +1").idle_turns == 0
    assert after(skyline(NEARLY_THEIRS, (0, 0), idle_turns=1), "2-1 pass").idle_turns == 0


def test_h11_online_can_go_on_for_ever():
    state = skyline("1 | x", rules="online")
    assert after(state, "pass " * 10) == state


def test_h12_on_equal_counts_the_golden_site_decides():
    state = skyline(FOUR_EACH + "1 | O\ng | o o o o o o o o o o")
    assert after(state, "+g").outcome == Outcome(Player.FIRST, "golden-site")
    assert told(state, "+g")[1:] == [
        "site g is completed for player 1",
        "player 1 wins by owning the golden site",
    ]


def test_h12_more_buildings_beat_the_golden_site():
    assert skyline("g | X\n1 2 | O", idle_turns=2).outcome == Outcome(Player.SECOND, "majority")


def test_h12_without_the_golden_site_it_is_a_draw():
    state = skyline("g | x\n1 | X\n2 | O", (0, 0), idle_turns=1)
    assert after(state, "pass").outcome == Outcome(None, "stalled")
    assert told(state, "pass") == [
        "player 1 passes",
        "the game is drawn: two idle turns ended it with equal buildings",
    ]
