import abstract_games as ag
from abstract_games import records
from abstract_games.testing import check_game


def test_the_laws():
    check_game(ag.load("dots"))


def test_closing_a_box_scores_and_keeps_the_turn():
    (record,) = records.loads('[Game "dots"]\n1. a1b1 2. a2b2 3. a1a2 4. b1b2 c1d1 5. d1d2')
    assert list(record.turn_numbers()) == [1, 2, 3, 4, 4, 5]
    assert str(record.final_state).endswith("boxes: 0 to 1")
