"""The table behind the survey. It is built on import, before a mutation could reach it."""

import pytest

from abstract_games.games.highrise import towers


@pytest.mark.parametrize("colour", [0, 1])
@pytest.mark.parametrize("blocks", range(12))
def test_a_stack_is_in_the_right_survey_sets(blocks, colour):
    has_room = [blocks + more <= 10 for more in range(4)]
    is_topped = [blocks > 0 and colour == each for each in (0, 1)]
    expected = sum(fact << 10 * number for number, fact in enumerate(has_room + is_topped))
    assert towers._facts(blocks, colour) == expected
