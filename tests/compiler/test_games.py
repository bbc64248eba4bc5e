"""Whole games do the same as written, lowered and in machine code."""

import pickle
import random
import signal
import subprocess
import sys
import time

import pytest

import abstract_games as ag
from abstract_games import batch, kit
from abstract_games.compiler import kept
from abstract_games.games.boop import Boop
from abstract_games.games.connect_four import ConnectFour
from tests.support import kit_games
from tests.support.kit_games import Filling, Go, Put
from tests.support.processes import ROOT, output_of, python


def lowered(cls):
    return type(f"Lowered{cls.__name__}", (cls,), {}, lowered=True)()


def in_lockstep(*games, moves=300):
    rng, states = random.Random(1), [game.initial_state() for game in games]
    for _ in range(moves):
        seen = {(it.legal_moves(), it.outcome, it.position) for it in states}
        assert len(seen) == 1, states
        if states[0].outcome:
            states = [game.initial_state() for game in games]
        else:
            move = rng.choice(states[0].legal_moves())
            states = [state.apply(move) for state in states]


class Gomoku(Filling):
    board = kit.Grid(15, 15)

    def may_put(self, p):
        yield kit.Rule("point-occupied", "that point is taken", p.empty)

    def outcome(self, p):
        if self.board.has_line(p.theirs, 5):
            return ag.Outcome(p.mover.opponent, "five")
        return None if p.empty else ag.Outcome(None, "board-full")


class SmallBoop(Boop):
    board = kit.Grid(5, 5)


class BoldKittens(Boop):
    def boopable(self, p, kind):
        return p.occupied


class Both(SmallBoop, BoldKittens):
    pass


class Sometimes(Filling):
    def may_put(self, p):
        yield kit.Rule("taken", "that site is taken", p.empty)
        near = p.theirs.neighbours() & p.empty
        yield kit.Rule("far", "stay near", near if near else True)


class Leaps(Filling):
    """What each kind of move is given decides a step, which must be a constant."""

    board = kit.Grid(4, 4)

    def moves(self):
        for reach in (1, 2, 3):
            yield kit.cell_moves(
                lambda n, name: Put(f"{name}+{n}"), self.may_leap, self.leap, reach
            )

    def may_leap(self, p, reach):
        yield kit.Rule("taken", "that square is taken", p.empty)

    def leap(self, p, reach, cell):
        far = cell.step(kit.Direction(reach, 0)) & p.empty
        return self.put(p, cell | far | self.board.rank(len([0] * reach)) & p.mine)


class Spreading(Filling):
    """It reads a table of masks at an offset, which some versions of LLVM get wrong."""

    def put(self, p, cell):
        return super().put(p, self.board.up_to(cell.index + 1) - p.theirs)


@pytest.mark.parametrize("cls", [Gomoku, SmallBoop, BoldKittens, Both, Sometimes, Leaps, Spreading])
@pytest.mark.filterwarnings("error")
def test_all_three_ways_play_the_same(cls):
    in_lockstep(cls(), lowered(cls), batch.accelerated(cls()))


class Fragile(Filling):
    def put(self, p, cell):
        if cell.index == 11 and not p.mine & self.board.cells("a b"):
            raise LookupError("my own words")
        return super().put(p, cell)


def test_an_error_is_the_authors_own_on_every_path():
    text = "xxoxoxoxoxo1 2"
    for game in (Fragile(), lowered(Fragile), batch.accelerated(Fragile())):
        with pytest.raises(LookupError, match="my own words"):
            ag.play(game, "l", game.parse_state(text))
    game = Fragile()
    for threads in (1, 2):
        with pytest.raises(LookupError, match="my own words"):
            batch.playouts(game, game.parse_state(text), games=1000, threads=threads)


class Vast(Filling):
    def put(self, p, cell):
        return super().put(p, cell if (len(p.mine) + 1) ** 60 % 2 < 2 else p.empty)


def test_a_number_past_64_bits_is_never_wrapped():
    in_lockstep(Vast(), lowered(Vast), batch.accelerated(Vast()), moves=30)
    with pytest.raises(ag.CompileError, match="at most 64 bits"):
        batch.playouts(Vast(), games=1)


def test_compiled_rules_are_checked_before_use():
    heard = []

    class Sly(Filling):
        def put(self, p, cell):
            kit.report(heard.pop() if cell.index == 5 else None)
            return super().put(p, cell)

    for tool in (batch.accelerated, batch.playouts):
        with pytest.raises(ag.CompileError, match=r"differs from the rules as written.*IndexError"):
            tool(Sly())


def test_a_game_with_thousands_of_moves_compiles():
    class Leaping(Filling):
        board = kit.Grid(26, 26)

        def moves(self):
            for files in range(1, 9):
                yield kit.step_moves(Go, self.may_leap, self.leap, kit.Direction(files, 0))

        def may_leap(self, p, _):
            yield kit.Rule("taken", "that square is taken", p.empty)

        def leap(self, p, source, _):
            return self.put(p, source)

    game = Leaping()
    assert batch.perft(game, game.initial_state(), 1) == sum(26 * (26 - n) for n in range(1, 9))


def test_a_changed_global_is_noticed_on_every_path(monkeypatch):
    game, quick, fast = Filling(), lowered(Filling), batch.accelerated(Filling())
    for reach in (3, 2):
        monkeypatch.setattr(kit_games, "REACH", reach)
        assert batch.perft(game, game.initial_state(), 2) == reach**2
        for each in (game, quick, fast, batch.accelerated(game)):
            assert ag.perft(each.initial_state(), 2) == reach**2


def test_two_objects_of_one_class_share_no_code_that_tells_them_apart():
    class Reaching(Filling):
        def __init__(self, reach):
            super().__init__()
            object.__setattr__(self, "reach", reach)

        def may_put(self, p):
            yield kit.Rule("far", "too far", p.empty & self.board.up_to(self.reach - 1))

        def outcome(self, p):
            return None if self.can_move(p) else ag.Outcome(None, "full")

    for reach in (2, 5):
        assert len(batch.accelerated(Reaching(reach)).initial_state().legal_moves()) == reach


ENDLESS = """
import signal
import abstract_games as ag
from abstract_games import batch
from tests.support.kit_games import Filling

class Endless(Filling):
    def put(self, p, cell):
        rounds = len(p.mine)
        while rounds > 8:
            rounds = 9 + rounds % 2
        return super().put(p, cell)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
game = Endless()
state, fast = game.parse_state("xxxxxxxxx3 1"), batch.accelerated(game)
batch.playouts(game, games=1)
print("ready", flush=True)
"""


@pytest.mark.parametrize(
    "call",
    ["ag.play(fast, 'j', fast.state(state.position))", "batch.playouts(game, state, threads=2)"],
)
def test_ctrl_c_stops_an_endless_loop(call, tmp_path):
    (script := tmp_path / "endless.py").write_text(ENDLESS + call)
    command = [sys.executable, "-c", f"import runpy; runpy.run_path({str(script)!r})"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            time.sleep(0.1)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


KEPT = """
import sys, abstract_games as ag
from abstract_games.compiler import kept
from abstract_games.games import nine_mens_morris as morris
kept.FOLDER = {folder!r}
{patch}
game = ag.load("nine-mens-morris")
outcome = game.parse_state("xx1/x2/x2/6/o2/o2/oo1 0 0 1 no 7").outcome
print(outcome and outcome.reason, "abstract_games.compiler.statements" in sys.modules)
"""


def test_kept_code_is_used_only_while_it_is_right(tmp_path):
    def run(patch=""):
        return output_of(KEPT.format(folder=str(tmp_path), patch=patch))

    assert (run(), run()) == ("None True", "None False")
    (entry,) = tmp_path.glob("*.outcome_of")
    entry.write_bytes(entry.read_bytes()[:-50] + bytes(50))
    assert (run(), run()) == ("None True", "None False")
    assert run("morris.QUIET_TURNS = 7") == "no-progress True"
    assert run() == "None True"


def test_no_built_in_game_is_lowered_twice():
    script = """
import sys, warnings, abstract_games as ag
warnings.simplefilter("error")
for game in (ag.load(name) for name in ag.available() if name != "dots"):
    state = game.initial_state()
    game.observe(state.apply(state.legal_moves()[0])), game.may_end_this_turn(state)
print("abstract_games.compiler.statements" in sys.modules)
"""
    assert output_of(script) == "False" or output_of(script) == "False"


def test_a_replaced_method_of_a_built_in_game_is_noticed_and_never_kept(monkeypatch, tmp_path):
    game = ConnectFour()
    assert ag.play(game, "a").outcome is None
    monkeypatch.setattr(kept, "FOLDER", str(tmp_path))
    monkeypatch.setattr(
        ConnectFour, "outcome", lambda self, p: ag.Outcome(None, "early") if p.theirs else None
    )
    assert ag.play(game, "a").outcome == ag.play(ConnectFour(), "a").outcome
    assert ag.play(game, "a").outcome.reason == "early"
    assert not list(tmp_path.glob("*.outcome_of"))


def test_a_state_from_a_pickle_runs_the_rules_as_they_are_now(monkeypatch):
    game = ConnectFour()
    stored, move = pickle.dumps(game.initial_state()), game.parse_move("a")
    with monkeypatch.context() as patch:
        patch.setattr(ConnectFour, "drop", lambda self, p, column: p.end_turn())
        assert not pickle.loads(stored).apply(move).position.occupied
    assert pickle.loads(stored).apply(move).position.occupied


def test_a_game_that_is_made_while_a_lambda_stands_for_a_method_does_not_keep_it(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ConnectFour, "drop", lambda self, p, column: p.end_turn())
        game = ConnectFour().as_written()
        assert not ag.play(game, "a").position.occupied
    assert ag.play(game, "a").position.occupied


def test_code_made_during_a_change_does_not_outlive_it(monkeypatch):
    game = lowered(Filling)
    state = game.initial_state()
    state.legal_moves()
    with monkeypatch.context() as patch:
        patch.setattr(kit_games, "REACH", 5)
        state.apply(game.parse_move("a"))
    with pytest.raises(ag.IllegalMoveError, match="too far"):
        ag.play(game, "e")


def test_one_variable_turns_all_compiling_off():
    script = """
import sys, abstract_games as ag
game, entered = ag.load("boop"), set()
sys.setprofile(lambda frame, *_: entered.add(frame.f_code.co_name))
ag.play(game, "c3")
sys.setprofile(None)
print("boopable" in entered)
ag.batch.playouts(game)
"""
    done = python("-c", script, env={"ABSTRACT_GAMES_NO_COMPILE": "1"})
    assert done.stdout == "True\n"
    assert "nothing can be compiled while ABSTRACT_GAMES_NO_COMPILE is set" in done.stderr
