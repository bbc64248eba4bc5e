"""A game is what inheritance makes it."""

import copy
import pickle

import pytest

import abstract_games as ag
from abstract_games import kit, records
from abstract_games.games.boop import Boop
from abstract_games.games.connect_four import ConnectFour
from tests.support.kit_games import Filling

FOUR = "a b a b a b a"


class Misere:
    def outcome(self, p):
        outcome = super().outcome(p)
        return ag.Outcome(p.mover, "line") if outcome and outcome.winner else outcome


class MisereFour(Misere, ConnectFour):
    pass


class Terse:
    def status(self, p):
        return "go"


class TerseFour(Terse, ConnectFour):
    """It only looks different."""

    look = kit.Look(piece="chip")


class Reaching(Filling):
    def __init__(self, reach=1):
        super().__init__()
        object.__setattr__(self, "reach", reach)

    def may_put(self, p):
        yield kit.Rule("far", "too far", p.empty & self.board.up_to(self.reach - 1))


def test_a_mixin_counts():
    game = MisereFour()
    assert (game.name, ag.play(game, FOUR).outcome.winner) == ("misere-four", ag.Player.SECOND)
    assert game.initial_state() != ConnectFour().initial_state()
    assert not hasattr(game, "evaluate")
    with pytest.raises(ag.RecordError, match="misere-four"):
        records.loads(records.dumps(records.Record(game, "a")))


def test_two_variants_combine():
    class SmallBoop(Boop):
        board = kit.Grid(5, 5)

    class BoldKittens(Boop):
        def boopable(self, p, kind):
            return p.occupied

    class Both(SmallBoop, BoldKittens):
        pass

    game = Both()
    after = ag.play(game, "Kc3", game.parse_state("5/5/1c3/5/5 8,0 7,0 1 place"))
    assert (game.name, game.format_state(after)) == ("both", "5/5/c1K2/5/5 7,0 7,0 2 place")


def test_a_class_that_only_shows_the_game_differently_is_the_same_game():
    game, plain = TerseFour(), ConnectFour()
    state = ag.play(game, "d")
    assert (game.name, state) == ("connect-four", ag.play(plain, "d"))
    assert str(state).endswith("go")
    assert game.evaluate(state) == plain.evaluate(state)
    assert type("Both", (TerseFour, MisereFour), {})().name == "misere-four"


def test_a_helper_that_only_the_subclass_has_is_found():
    class Counting(ConnectFour):
        def status(self, p):
            return self.count(p)

        def count(self, p):
            return f"{len(p.occupied)} discs"

    assert str(ag.play(Counting(), "a b")).endswith("2 discs")


def test_what_init_sets_is_part_of_the_game():
    class Inheriting(Reaching):
        board = kit.Row("abcd")

    assert [len(Inheriting(n).initial_state().legal_moves()) for n in (2, 3)] == [2, 3]
    assert Reaching(2) == Reaching(2) != Reaching(3)
    assert Reaching(2).initial_state() == Reaching(2).initial_state() != Reaching(3).initial_state()
    for twin in (copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))):
        assert [len(twin(Reaching(n).initial_state()).legal_moves()) for n in (2, 3)] == [2, 3]


def test_a_mixin_can_bring_a_parameter_and_a_subclass_can_fix_one():
    class Sized:
        size: int = kit.parameter(default=3, choices=(3, 4))

        @property
        def board(self):
            return kit.Grid(self.size, 1)

    class Short(Sized, Filling):
        pass

    class Three(ConnectFour):
        line = 3

    game = Short(size=4)
    assert (game.rules, len(game.board), game.board is game.board) == ("standard,size=4", 4, True)
    assert ag.play(Three(), "a b a b a").outcome.winner is ag.Player.FIRST
    assert list(kit.parameters(Three)) == ["columns", "rows"]


def test_a_variant_cannot_take_its_bases_name_by_accident():
    with pytest.raises(TypeError, match="would be taken for it in records"):
        type("ConnectFour", (Misere, ConnectFour), {"__module__": __name__})
    assert type("Any", (Misere, ConnectFour), {}, name="connect-four")().name == "connect-four"


def test_a_hook_under_its_old_name_is_not_ignored():
    with pytest.raises(TypeError, match="defines picture, but that hook is named svg"):
        type("Old", (Filling,), {"picture": lambda self, p, events: ""})
