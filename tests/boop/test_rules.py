"""Each rule of boop., on boards. The bottom left of a diagram is a1."""

import pytest

import abstract_games as ag
from abstract_games import Outcome, Player
from abstract_games.games.boop import Boop, Pool
from tests.support.positions import after, bed, legal, refusal, told

SEVEN_APART = """
    K . . . . .
    . . . . . .
    K . K . C .
    . . . . . .
    . . . . . .
    K . K . K .
"""
SEVEN_WITH_A_PAIR = """
    K . . . . .
    . . . . . .
    K . K . C .
    . . . . . .
    . . . . . .
    K K . . . K
"""


def test_b1_the_bed_is_empty_and_each_pool_holds_eight_kittens():
    start = Boop().initial_state()
    assert (dict(start.bed), start.to_move) == ({}, Player.FIRST)
    assert list(start.pools.values()) == [Pool(8, 0), Pool(8, 0)]
    assert len(start.legal_moves()) == 36


def test_b2_a_piece_from_the_pool_goes_on_an_empty_square():
    state = bed("K . c", [(7, 0), (6, 1)])
    assert after(state, "Ke1") == bed("K . c . K", [(6, 0), (6, 1)], to_move=2)
    assert refusal(state, "Ka1") == ("square-occupied", "a1 already holds a kitten")
    assert refusal(state, "Cc1") == ("square-occupied", "c1 already holds a cat")
    assert refusal(state, "Cf6") == (
        "none-in-pool",
        "player 1 has no cat to place: their pool holds 7 kittens and 0 cats",
    )


def test_b2_a_pool_of_cats_offers_no_kitten():
    state = bed(".", [(8, 0), (0, 8)], to_move=2)
    assert {move[0] for move in legal(state)} == {"C"}
    assert (
        refusal(state, "Ka1")[1]
        == "player 2 has no kitten to place: their pool holds 0 kittens and 8 cats"
    )


def test_b3_neighbours_of_either_owner_move_away_in_all_eight_directions():
    state = bed("""
        . K k K .
        . k . k .
        . K k K .
        . . . . .
    """)
    assert after(state, "Kc3") == bed(
        """
        K . k . K
        . . . . .
        k . K . k
        . . . . .
        K . k . K
        """,
        to_move=2,
    )


def test_b3_a_piece_with_another_behind_it_stays():
    assert after(bed(". k k ."), "Ka1") == bed("K k k .", to_move=2)


def test_b3_a_booped_piece_boops_nothing():
    assert after(bed(". k . k ."), "Ka1") == bed("K . k k .", to_move=2)


def test_b4_a_kitten_cannot_boop_a_cat():
    assert after(bed(". c . C ."), "Kc1") == bed(". c K C .", to_move=2)


def test_b4_a_cat_boops_both():
    assert after(bed(". c . k .", [(7, 1), (6, 0)]), "Cc1") == bed("c . C . k", to_move=2)


def test_b5_a_piece_booped_off_returns_to_its_owner_as_it_is():
    state = bed(
        """
        c . .
        K k .
        """,
        [(6, 1), (6, 0)],
    )
    assert after(state, "Cb2") == bed(". C\n. .", [(7, 0), (7, 1)], to_move=2)
    assert told(state, "Cb2") == [
        "player 1 places a cat on b2",
        "player 1's kitten is booped off the bed from a1",
        "player 2's kitten is booped off the bed from b1",
        "player 2's cat is booped off the bed from a2",
    ]


def test_b5_nothing_wraps_round_the_side_of_the_bed():
    state = bed("k . . . . .\n. . . . . k")
    assert after(state, "Ke1") == bed("k . . . . .\n. . . . K .", to_move=2)


@pytest.mark.parametrize(
    ("diagram", "move"),
    [("C C .", "Cc1"), (".\nC\nC", "Ca3"), (". C\nC .", "Cc3"), ("C .\n. C\n. .", "Cc1")],
    ids=["row", "column", "rising", "falling"],
)
def test_b6_three_cats_in_a_line_win_and_stay(diagram, move):
    state = bed(diagram, [(5, 1), (8, 0)])
    end = after(state, move)
    assert end.outcome == Outcome(Player.FIRST, "three-cats")
    assert (len(end.bed), end.to_move, end.legal_moves()) == (3, Player.SECOND, ())
    assert told(state, move)[-1] == "player 1 wins with three cats in a line"
    assert refusal(end, "Kf6") == ("game-over", "the game is over: player 1 wins (three-cats)")


def test_b6_eight_cats_on_the_bed_win():
    state = bed(SEVEN_APART.replace("K", "C").lower(), [(8, 0), (0, 1)], to_move=2)
    assert after(state, "Ce6").outcome == Outcome(Player.SECOND, "eight-cats")


def test_b6_a_line_of_cats_is_the_reason_even_with_all_eight_out():
    state = bed(SEVEN_WITH_A_PAIR.replace("K", "C"), [(0, 1), (8, 0)])
    assert after(state, "Cc1").outcome.reason == "three-cats"


def test_b6_a_win_comes_before_a_graduation():
    end = after(bed("K C C .", [(4, 1), (8, 0)]), "Cd1")
    assert end == bed("K C C C", [(4, 0), (8, 0)], to_move=2)
    assert end.outcome


def test_b7_a_line_booped_together_for_the_opponent_waits_for_their_placement():
    waiting = after(bed("c c . c .", [(7, 1), (5, 0)]), "Ce1")
    assert waiting == bed("c c c . C", to_move=2)
    assert waiting.outcome is None
    assert after(waiting, "Kf6").outcome == Outcome(Player.SECOND, "three-cats")


def test_b7_that_line_does_not_count_if_the_placement_breaks_it():
    assert after(bed("k k k", to_move=2), "Kb2") == bed(". k\n. .")


def test_b7_a_line_left_over_graduates_on_the_next_turn():
    state = bed("K K K\n. . .\nK K K", phase="graduate")
    assert after(state, "xa1-c1 Kf1 Kf6").pools[Player.FIRST] == Pool(1, 6)


def test_b8_a_line_of_three_leaves_and_three_cats_join_the_pool():
    state = bed("K C .")
    assert after(state, "Kc1") == bed(".", [(5, 3), (8, 0)], to_move=2)
    assert told(state, "Kc1")[-1] == "player 1 graduates a1, b1 and c1: three cats join the pool"


def test_b8_four_in_a_line_are_two_groups_and_only_one_graduates():
    state = after(bed("K K . K K"), "Kc1")
    assert legal(state) == ["xa1-c1", "xb1-d1", "xc1-e1"]
    assert legal(bed("K K K K", phase="graduate")) == ["xa1-c1", "xb1-d1"]
    assert after(state, "xb1-d1") == bed("K . . . K", [(3, 3), (8, 0)], to_move=2)


def test_b8_two_lines_that_cross_in_the_middle_are_a_choice():
    state = bed("""
        . K . . . .
        K K K . . .
        . K . . . .
    """)
    assert legal(after(state, "Kf6")) == ["xa2-c2", "xb1-b3"]


def test_b9_with_all_eight_out_any_one_is_lifted_for_a_cat():
    state = after(bed(SEVEN_APART), "Ke6")
    assert legal(state) == ["xa1", "xc1", "xe1", "xa4", "xc4", "xe4", "xa6", "xe6"]
    for lift in ("xa1", "xe4"):
        assert after(state, lift).pools[Player.FIRST] == Pool(0, 1)
    assert told(state, "xe4") == ["player 1 graduates e4: a cat joins the pool"]


def test_b9_a_line_comes_before_a_lift_under_the_standard_rules():
    assert after(bed(SEVEN_WITH_A_PAIR), "Kc1").pools[Player.FIRST] == Pool(0, 3)


def test_b9_the_rulebook_offers_the_line_and_every_piece():
    state = after(bed(SEVEN_WITH_A_PAIR, rules="rulebook"), "Kc1")
    assert legal(state) == ["xa1-c1", "xa1", "xb1", "xc1", "xf1", "xa4", "xc4", "xe4", "xa6"]


def test_b10_with_several_ways_the_same_player_moves_again():
    state = bed("K K K .")
    choosing = after(state, "Kd1")
    assert (choosing.to_move, choosing.phase) == (Player.FIRST, "graduate")
    assert told(state, "Kd1")[-1] == "player 1 must choose how to graduate: xa1-c1 or xb1-d1"
    assert refusal(choosing, "Kf6") == (
        "graduation-pending",
        "player 1 must graduate first: choose xa1-c1 or xb1-d1",
    )
    assert refusal(choosing, "xa1") == (
        "not-a-choice",
        "xa1 is not a way to graduate here: choose xa1-c1 or xb1-d1",
    )
    assert refusal(state, "xa1-c1") == (
        "no-graduation-due",
        "no graduation is due: player 1 must place a piece",
    )


def test_b11_a_position_can_repeat_and_the_game_goes_on():
    cycle = "Kb1 Ka2 "  # each kitten boops the other off the bed
    state = ag.play(Boop(), cycle)
    assert after(state, cycle * 10) == state
    assert state.outcome is None
