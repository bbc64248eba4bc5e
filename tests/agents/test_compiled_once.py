"""The search is compiled once, and calls each game's rules as they are now."""

import logging

import attrs
import pytest

from abstract_games.agents import Mcts, solve
from tests.support import kit_games, toys
from tests.support.kit_games import Filling
from tests.support.processes import ROOT, output_of


def rated(agent, game, state=None):
    analysis = agent.analyse(game, state or game.initial_state())
    assert analysis.backend == "compiled"
    return sorted(str(each.move) for each in analysis.moves)


def test_a_later_process_and_a_new_game_do_without_numbas_compiler():
    rated(Mcts(iterations=5), Filling())
    script = """
import sys
from abstract_games.agents import Mcts
from tests.support import kit_games

kit_games.REACH = 7
game = kit_games.Filling()
analysis = Mcts(iterations=50).analyse(game, game.initial_state())
print(analysis.backend, len(analysis.moves), "numba.np.arraymath" in sys.modules)
"""
    assert output_of(script, cwd=ROOT) == "compiled 7 False"


def test_an_agent_follows_an_edit_and_only_the_game_is_compiled_again(monkeypatch, caplog):
    agent, game = Mcts(iterations=20), Filling()
    assert rated(agent, game) == ["a", "b", "c"]
    monkeypatch.setattr(kit_games, "REACH", 2)
    with caplog.at_level(logging.INFO, "abstract_games.batch"):
        caplog.clear()
        assert rated(agent, game) == ["a", "b"]
    assert set(caplog.messages) <= {f"compiling {game.name}..."}


MOST = 3


def _up_to_most(position):
    return ((1 << min(position[0], MOST)) - 1,)


def test_it_follows_a_global_that_a_hand_written_kernel_reads(monkeypatch):
    class Game(toys.FullHeap):
        kernel = attrs.evolve(toys.KERNEL, legal_sets=_up_to_most)

    agent, game = Mcts(iterations=20, use_evaluation=False), Game(size=12)
    assert len(rated(agent, game)) == 3
    monkeypatch.setitem(globals(), "MOST", 2)
    assert len(rated(agent, game)) == 2


class Fragile(Filling):
    def put(self, p, cell):
        if cell.index == 11 and not p.mine & self.board.cells("a b"):
            raise LookupError("my own words")
        return super().put(p, cell)


def test_a_rules_error_is_the_authors_own():
    game = Fragile()
    state = game.parse_state("oooxoxox4 1")
    with pytest.raises(LookupError, match="my own words"):
        Mcts(iterations=1000, backend="compiled").choose(game, state)
    with pytest.raises(LookupError, match="my own words"):
        solve(game, state, 4, backend="compiled")
