"""Which backend the search takes, when the compiled one cannot or must not be used."""

import warnings

import attrs
import pytest

import abstract_games as ag
from abstract_games.agents import Evaluation, Mcts
from abstract_games.games.boop import Boop
from tests.support import toys
from tests.support.processes import output_of, without
from tests.support.toys import FullHeap, Heap

SEARCH = """
import warnings
from abstract_games import agents, load
warnings.showwarning = lambda message, *_: print(message)
print(agents.Mcts(iterations=2).analyse(load("boop"), load("boop").initial_state()).backend)
"""


def analysis(game, **options):
    return Mcts(0, iterations=5, **options).analyse(game, game.initial_state())


def test_the_backend_is_compiled_where_it_can_be():
    class Renamed(Boop):
        def format_move(self, move):
            return str(move).lower()

    assert analysis(Boop()).backend == analysis(Renamed()).backend == "compiled"
    assert analysis(Heap()).backend == "python"
    with pytest.raises(ag.MissingAbilityError):
        analysis(Heap(), backend="compiled")


def test_the_search_runs_without_a_working_numba(tmp_path):
    assert output_of(without("numba", "numpy") + SEARCH) == "python"
    for switch in ("NUMBA_DISABLE_JIT", "ABSTRACT_GAMES_NO_COMPILE"):
        assert output_of(SEARCH, env={switch: "1"}) == "python"
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    assert "Numba is installed, but cannot be imported" in output_of(SEARCH, cwd=tmp_path)


class Pessimist(Boop):
    def evaluate(self, state):
        return 0.1


class Picky(Boop):
    """Differs in one position only, which no sample would meet."""

    def evaluate(self, state):
        return 1.0 if state == ag.play(self, "Ka1") else super().evaluate(state)


class Judged(FullHeap):
    def evaluate(self, state):
        return 0.1


def test_an_overridden_evaluation_is_the_one_that_is_used():
    for game in (Pessimist(), Judged()):
        with pytest.warns(RuntimeWarning, match="its method evaluate is"):
            assert analysis(game).best.value == pytest.approx(0.1, abs=0.01)
        with pytest.raises(ag.CompileError, match="its method evaluate is"):
            analysis(game, backend="compiled")
    with pytest.warns(RuntimeWarning, match="its method evaluate is"):
        assert str(Mcts(0, iterations=1).choose(Picky(), Picky().initial_state())) == "Ka1"
    assert analysis(Pessimist(), use_evaluation=False).backend == "compiled"


def test_playouts_do_not_read_the_games_weights(monkeypatch):
    def outdated(*_):
        raise ag.GameError("train it again")

    monkeypatch.setattr(Evaluation, "check", outdated)
    assert analysis(Boop(), use_evaluation=False).backend == "compiled"
    with pytest.raises(ag.GameError, match="train it again"):
        analysis(Boop())


class Misere(toys.HeapState):
    @property
    def outcome(self):
        return None if self.heap else ag.Outcome(self.to_move, "left-the-last")


class Modest(toys.HeapState):
    def legal_moves(self):
        return super().legal_moves()[:2]


@pytest.mark.parametrize(("kind", "best"), [(Misere, 3), (Modest, 1), (toys.AgainState, 2)])
def test_rules_that_the_kernel_does_not_have_are_played_on_the_states(kind, best):
    game = FullHeap(kind, 4)
    with pytest.warns(RuntimeWarning, match="its kernel"):
        found = Mcts(0, iterations=1000).analyse(game, game.initial_state())
    assert (found.backend, found.best.move, found.best.proven) == ("python", best, "win")
    with pytest.raises(ag.CompileError, match="its kernel"):
        analysis(game, backend="compiled")


def _play_by_way_of_text(position, code):
    return position[0] - int(format(code, "d")) - 1, 1 - position[1]


class Uncompilable(FullHeap):
    kernel = attrs.evolve(toys.KERNEL, play=_play_by_way_of_text)


def test_a_game_that_cannot_be_compiled_still_plays_and_warns_once():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert [analysis(Uncompilable()).backend for _ in range(3)] == ["python"] * 3
    (warning,) = caught
    assert "the search runs the rules of heap as written" in str(warning.message)
    with pytest.raises(ag.CompileError):
        analysis(Uncompilable(), backend="compiled")
