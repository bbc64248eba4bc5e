"""The laws on a real game, in the time that a quick run of the tests has."""

from unittest.mock import patch

from abstract_games.testing import check_game, checker
from tests.support.scale import SCALE


def check_briefly(game, seed=0):
    """One game or a few, and some edited texts. At a scale of 40 it is about the usual check."""
    brief = {"_WORK": 2_000, "_TEXTS": 40, "_SIBLINGS": 100, "_STATES_TO_TELL_SIDES": 200}
    with patch.multiple(checker, **{name: amount * SCALE for name, amount in brief.items()}):
        return check_game(game, seed=seed, max_moves=70 if SCALE == 1 else 200)
