"""Plain states run the rules as they are written, and the kit names an author's slips."""

import random
import sys

import coverage
import pytest

import abstract_games as ag
from abstract_games import batch, kit
from abstract_games.games.connect_four import ConnectFour
from tests.support import kit_games
from tests.support.kit_games import Filling, Stones


def play_long(game, moves=1000):
    rng, state = random.Random(0), game.initial_state()
    for _ in range(moves):
        state = game.initial_state() if state.outcome else state
        state = state.apply(rng.choice(state.legal_moves()))


def test_every_move_runs_the_method_of_the_very_object():
    owners = []

    class Counted(ConnectFour):
        def drop(self, p, column):
            owners.append(self)
            return super().drop(p, column)

    for game in (Counted(), Counted()):
        owners.clear()
        play_long(game)
        assert [each is game for each in owners] == [True] * 1000


def entered_by(game):
    entered, before = set(), sys.getprofile()
    ag.play(game, "a")
    sys.setprofile(lambda frame, *_: entered.add(frame.f_code.co_name))
    try:
        ag.play(game, "a")
    finally:
        sys.setprofile(before)
    return entered


def test_only_the_class_that_asks_is_lowered():
    class Same(ConnectFour):
        pass

    assert "drop" not in entered_by(ConnectFour())
    assert "drop" in entered_by(Same()) & entered_by(ConnectFour().as_written())


def test_a_change_is_seen_by_the_very_next_move(monkeypatch):
    game = Filling()
    play_long(game)
    state = game.initial_state()
    monkeypatch.setattr(kit_games, "REACH", 5)
    assert len(state.legal_moves()) == 5
    monkeypatch.setattr(Filling, "put", lambda self, p, cell: kit.replace(p, mine=p.empty))
    assert state.apply(game.parse_move("a")).outcome.reason == "filled"


def test_coverage_sees_a_rule_that_runs_late():
    game = Filling()
    play_long(game)
    measure = coverage.Coverage(data_file=None, config_file=False, include=kit_games.__file__)
    with measure.collect():
        ag.play(game, "a")
    assert Filling.put.__code__.co_firstlineno + 1 in measure.get_data().lines(kit_games.__file__)


class Scored(Stones):
    seeds: kit.Counts
    score: int = 0


def scoring(change):
    class Scoring(Filling):
        def start(self):
            none = self.board.none
            return Scored(mine=none, theirs=none, seeds=self.board.counts())

        def limits(self):
            return {"seeds": 4}

        def put(self, p, cell):
            return super().put(change(p) if p.mine else p, cell)

    return Scoring()


OTHER = kit.Row("abc")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda p: p.replace(score=len(p.mine) * 350), "score is 350, outside 0 to 127.*limits"),
        (lambda p: p.replace(score=-len(p.mine)), "score is -1, outside 0 to 127"),
        (lambda p: p.replace(seeds=p.seeds.added(p.mine, 5)), "a has 5 seeds, over 4.*limits"),
        (lambda p: p.replace(mine=p.mine | OTHER.all), "two different boards"),
        (lambda p: p.replace(theirs=OTHER.none), "mine must stay of the board"),
    ],
)
def test_a_value_that_a_field_cannot_hold_is_named(change, words):
    for game in (scoring(change), batch.accelerated(scoring(change))):
        with pytest.raises(ValueError, match=words):
            ag.play(game, "a b c")


def test_a_plane_that_an_observation_cannot_hold_is_named():
    game = type("Loud", (Filling,), {"planes": lambda self, p: [len(p.theirs) * 350]})()
    with pytest.raises(TypeError, match="numbers from 0 to 127, unlike 350"):
        game.observe(ag.play(game, "a"))


@pytest.mark.parametrize(
    "conditions",
    [
        lambda self, p: kit.Rule("taken", "that site is taken", p.empty),
        lambda self, p: p.empty,
        lambda self, p: p.mine,
        lambda self, p: None,
        lambda self, p: (yield p.empty),
    ],
)
def test_conditions_that_yield_no_rules_are_named(conditions):
    with pytest.raises(TypeError, match=r"test_written.py:\d+: .* must yield a kit.Rule"):
        type("Slip", (Filling,), {"may_put": conditions})().initial_state().legal_moves()


def test_sets_of_two_boards_do_not_mix_but_those_of_equal_boards_do():
    small, large = kit.Grid(3, 3), kit.Grid(4, 4)
    one, other = small.cell("a1"), large.cell("a1")
    for mix in (
        *(getattr(one, f"__{name}__") for name in ("or", "and", "xor", "sub", "le", "contains")),
        one.to,
        lambda cell: one.slide(kit.EAST, over=cell),
        lambda cell: small.has_line(cell, 2),
        small.coordinates,
        small.counts().__getitem__,
        small.stacks(2).height,
    ):
        with pytest.raises(ValueError, match="two different boards"):
            mix(other)
    assert one != other
    assert one | kit.Grid(3, 3).cell("b1") == small.cells("a1 b1")


def test_sets_and_single_cells_compare_as_pythons_sets_do():
    board = kit.Row("abc")
    every = [board.none, board.cells("a"), board.cell("a"), board.cell("b"), board.all]
    for one in every:
        for other in every:
            ours = one <= other, one >= other, one < other, one > other
            one_set, other_set = set(str(one).split()), set(str(other).split())
            assert ours == (
                one_set <= other_set,
                one_set >= other_set,
                one_set < other_set,
                one_set > other_set,
            )


def test_a_position_holds_the_same_whatever_made_it():
    game = scoring(lambda p: kit.replace(p, score=True, theirs=p.theirs.first()))
    position = ag.play(game, "a b c").position
    assert (type(position.score), type(position.mine)) == (int, kit.Cells)
    with pytest.raises(TypeError, match="mien"):
        kit.replace(position, mien=1)
