"""What a newcomer to the kit gets wrong, and the errors that say so."""

import pytest

import abstract_games as ag
from abstract_games import batch, kit
from abstract_games.core.importing import imported
from tests.support.drawn_games import Intersections


@pytest.mark.parametrize("hook", ["limits", "faults", "marked_regions"])
def test_a_hook_that_is_given_as_a_value_is_named(hook):
    with pytest.raises(TypeError, match=f"Mine.{hook} must be a method"):
        type("Mine", (Intersections,), {hook: {"levels": 3}})


class Turning(Intersections):
    def put(self, p, cell):
        return p.turned(cell).end_turn()


class Stepping(Intersections):
    def put(self, p, cell):
        return p.replace(mine=p.mine.step(kit.Direction(len(p.mine), 0))).end_turn()


@pytest.mark.parametrize("game", [Turning, Stepping])
def test_a_part_or_step_that_is_no_constant_is_refused_as_such(game):
    with pytest.raises(ag.CompileError, match=r"put cannot be .*one of a few constants"):
        batch.accelerated(game())


def test_the_error_in_a_game_s_file_is_given_to_its_end(tmp_path, monkeypatch):
    (tmp_path / "wordy_game.py").write_text("raise TypeError('so ' * 60 + 'do this')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ag.GameError, match="so do this"):
        imported("wordy_game:Mine", "game")
