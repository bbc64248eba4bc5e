"""The cache of compiled code never gives a wrong result or a crash."""

import os

import attrs
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.support import toys
from tests.support.processes import ROOT, output_of

KIT_GAME = """
import helper
from abstract_games import batch, kit
from tests.support.kit_games import Filling

class Game(Filling):
    def put(self, p, cell):
        return super().put(p, self.board.up_to(cell.index + helper.taken()) - p.theirs)

    def may_put(self, p):
        yield from super().may_put(p)
        for first in p.empty:  # with a loop, the rules are compiled into Numba's playouts
            yield kit.Rule("first", "take the first", first)
            return

print(batch.playouts(Game(), games=1).moves)
"""

ACCELERATED = (
    KIT_GAME.rpartition("print")[0]
    + """
import logging, sys
logging.basicConfig(level="INFO", format="%(message).9s", stream=sys.stdout)
state, moves = batch.accelerated(Game()).initial_state(), 0
while not state.outcome:
    state, moves = state.apply(*state.legal_moves()), moves + 1
print(moves)
"""
)

BUILT_IN = """
import abstract_games as ag
from abstract_games import batch

game = batch.accelerated(ag.load("connect-four"))
print(ag.play(game, "a b a b a b a").outcome, bool(game._engine.programs._made))
"""

BY_HAND = """
import attrs, helper
from abstract_games import batch
from tests.support import toys

def play(position, code):
    return position[0] - helper.Pair(2, 3).taken, 1 - position[1]

class Game(toys.FullHeap):
    kernel = attrs.evolve(toys.KERNEL, play=play)

print(batch.playouts(Game(size=12), games=1).moves)
"""


@pytest.fixture
def run(tmp_path):
    def moves_when_taking(amount, script=KIT_GAME, fields="taken other", **more):
        (tmp_path / "helper.py").write_text(
            f"import collections\nAMOUNT = {amount - 1}\ndef taken(): return AMOUNT\n"
            f"Pair = collections.namedtuple('Pair', {fields!r})"
        )
        (tmp_path / "script.py").write_text(script)
        env = {
            "NUMBA_CACHE_DIR": str(tmp_path / "cache"),
            "PYTHONPATH": os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")]),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        return output_of("import script", cwd=tmp_path, env=env | more)

    return moves_when_taking


def test_a_later_process_uses_the_cache_unless_a_rule_in_any_file_has_changed(run):
    assert run(2) == "6"
    assert "data loaded" in run(2, NUMBA_DEBUG_CACHE="1")
    assert run(3) == "4"


def test_an_accelerated_game_is_kept_until_a_rule_changes_or_its_code_is_damaged(run, tmp_path):
    assert run(2, ACCELERATED).split() == ["compiling", "6"]
    assert run(2, ACCELERATED) == "6"
    assert run(3, ACCELERATED).split() == ["compiling", "4"]
    for data in tmp_path.rglob("*.nbc"):
        content = data.read_bytes()
        data.write_bytes(content[:-200] + bytes(100) + content[-100:])
    assert run(2, ACCELERATED).split() == ["compiling", "6"]
    for index in list(tmp_path.rglob("*.nbi")):
        index.unlink()
        index.mkdir()
    assert run(2, ACCELERATED).split() == ["compiling", "6"]


def test_the_rules_of_a_built_in_game_are_not_even_read_once_it_is_kept(run):
    assert run(2, BUILT_IN) == "player 1 wins (line) True"
    assert run(2, BUILT_IN) == "player 1 wins (line) False"


def test_a_hand_written_kernel_is_never_served_old_code(run, tmp_path):
    assert run(2, BY_HAND, "taken other") == "6"
    assert run(2, BY_HAND, "other taken") == "4"
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_damaged_cache_is_mended_and_an_unwritable_one_done_without(run, tmp_path):
    run(2)
    (index,), (data,) = tmp_path.rglob("*.nbi"), tmp_path.rglob("*.nbc")
    for file in (index, data):
        file.write_bytes(file.read_bytes()[:100])
        assert run(2) == "6"
    assert "data loaded" in run(2, NUMBA_DEBUG_CACHE="1")
    index.unlink()
    index.mkdir()  # which no one can write as a file, root included
    assert run(2) == "6"


def test_zeros_in_the_middle_of_a_cache_file_are_never_run(run, tmp_path):
    run(2)
    (data,) = tmp_path.rglob("*.nbc")
    content = bytearray(data.read_bytes())
    content[len(content) // 4 : len(content) // 4 + 4096] = bytes(4096)
    data.write_bytes(content)
    assert run(2) == "6"


MOST = 3


def _up_to_most(position):
    return ((1 << min(position[0], MOST)) - 1,)


def test_a_global_that_a_kernel_reads_may_change(monkeypatch):
    class Game(toys.FullHeap):
        kernel = attrs.evolve(toys.KERNEL, legal_sets=_up_to_most)

    game = Game(size=12)
    assert batch.perft(game, game.initial_state(), 2) == 3 * 3
    monkeypatch.setitem(globals(), "MOST", 2)
    assert batch.perft(game, game.initial_state(), 2) == 2 * 2


def _wordy_result(position):
    return globals()


def test_a_kernel_that_cannot_be_compiled_says_so():
    class Game(toys.FullHeap):
        kernel = attrs.evolve(toys.KERNEL, result=_wordy_result)

    with pytest.raises(ag.CompileError, match="kernel cannot be compiled") as caught:
        batch.playouts(Game())
    assert len(str(caught.value).splitlines()) == 1


def test_a_processor_without_special_instructions_plays_the_same_games(tmp_path):
    script = """
from abstract_games import batch, load
from abstract_games.compiler.machine import intrinsics
games = load("connect-four"), load("amazons"), load("hex", size=15)
print(intrinsics.nth_bit.__name__, [batch.playouts(it, games=500, seed=0) for it in games])
"""
    env = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    games = ag.load("connect-four"), ag.load("amazons"), ag.load("hex", size=15)
    here = [batch.playouts(game, games=500, seed=0) for game in games]
    assert output_of(script, env=env) == f"_nth_bit_by_halving {here}"
