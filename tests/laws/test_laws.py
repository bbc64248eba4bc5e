"""The law checker passes good games, and names the law that each broken one breaks."""

import itertools
import pickle
import re

import attrs
import pytest

import abstract_games as ag
from abstract_games.games.boop import Boop
from abstract_games.testing import LAWS, LawViolation, check_game
from tests.support import toys
from tests.support.laws import check_briefly
from tests.support.noughts import Noughts
from tests.support.toys import EncodedHeap, ExplainedState, FullHeap, Heap, HeapState


def test_the_built_in_games_obey_every_law(game):
    report = check_briefly(game)
    assert {"events", "picture", "observation", "symmetry", "evaluation", "kernel"} <= {*report.ran}
    assert "compiling" in report.ran
    assert report.states > 20


@pytest.mark.parametrize(
    "kind", [HeapState, toys.AgainState, toys.EndlessState, toys.DitheringState]
)
def test_a_plain_game_passes_even_if_it_never_ends_or_a_player_moves_twice(kind):
    report = check_game(Heap(kind), max_moves=30)
    assert (report.ran, tuple(report.skipped)) == (tuple(LAWS)[:10], tuple(LAWS)[10:])


def test_games_from_outside_can_have_every_ability():
    assert tuple(check_briefly(Noughts()).skipped) == ("kernel", "compiling", "history")
    assert "kernel" in check_game(FullHeap(ExplainedState)).ran


def test_every_ability_has_a_law_that_names_it():
    protocols = {name for name in ag.__all__ if is_ability(getattr(ag, name))}
    assert len(protocols) >= 12
    named = {name for text in tuple(LAWS.values())[10:] for name in text.split(":")[0].split(", ")}
    assert named == protocols | {"kit.Game", "kit.History"}


def is_ability(thing):
    return getattr(thing, "_is_protocol", False) and thing not in (ag.Game, ag.State, ag.Symmetry)


class Stuck(HeapState):
    def legal_moves(self):
        return () if self.heap == 5 else super().legal_moves()


class Crashing(HeapState):
    def legal_moves(self):
        return (1 // (self.heap - 5), *super().legal_moves())[1:]


class Doubled(HeapState):
    def legal_moves(self):
        return super().legal_moves() + (1,) * (self.heap == 5)


class SharedText(Heap):
    def format_move(self, move):
        return str(min(move, 2))


class SpacedText(Heap):
    def format_move(self, move):
        return f"take {move}"


class NumberedText(Heap):
    def format_move(self, move):
        return f"{move}.take"


class Refusing(HeapState):
    def after(self, move):
        if (self.heap, move) == (5, 2):
            raise ag.IllegalMoveError(self, move, "whim", "not this one")
        return super().after(move)


class Lenient(HeapState):
    def apply(self, move):
        return self.after(move) if (self.heap, move) == (5, 4) else super().apply(move)


class WrongError(HeapState):
    def apply(self, move):
        return {each: self.after(each) for each in self.legal_moves()}[move]


class Mutating(HeapState):
    def after(self, move):
        after = super().after(move)
        if self.heap == 5:
            object.__setattr__(self, "heap", 4)
        return after


class Shuffling(HeapState):
    calls = itertools.count()

    def legal_moves(self):
        return super().legal_moves()[:: (-1) ** next(self.calls)]


@attrs.frozen
class HiddenHistory(HeapState):
    last: int = attrs.field(default=0, eq=False)

    def legal_moves(self):
        return super().legal_moves()[:: -1 if self.last == 3 else 1]

    def after(self, move):
        return attrs.evolve(super().after(move), last=move)


class ByIdentity(HeapState):
    __eq__, __hash__ = object.__eq__, object.__hash__


class Unhashable(HeapState):
    __hash__ = None


class Assignable(HeapState):
    __setattr__ = object.__setattr__


class Unpicklable(HeapState):
    def __reduce__(self):
        raise TypeError("no")


class Forgetful(Heap):
    def parse_state(self, text):
        return attrs.evolve(super().parse_state(text), to_move=ag.Player.FIRST)


class Misreading(Heap):
    def parse_move(self, text):
        return min(int(text), 2)


class Silent(ExplainedState):
    def explain(self, move):
        return super().explain(move)[self.heap == 5 :]


class Talkative(HeapState):
    def explain(self, move):
        return ("something happens",)


class FullMask(EncodedHeap):
    def legal_mask(self, state):
        return [True] * 3


class SharedIndex(EncodedHeap):
    def action_index(self, move):
        return move // 2


class Halving(toys.Identity):
    def transform_move(self, move):
        return 1 if move == 2 else move


class Asymmetric(FullHeap):
    def random_symmetry(self, rng):
        return Halving()


def _drifting_play(position, code):
    return position[0] - code - 1, position[1] if position[0] == 5 else 1 - position[1]


def _wrapping_result(position):
    return toys._result(position) if position[0] << 62 >= 0 else 2


def _wild_evaluate(position):
    return position[0] / 10


class Wild(FullHeap):
    kernel = attrs.evolve(toys.KERNEL, evaluate=_wild_evaluate)


def _late_foresight(position):
    return position[0] < 3


class Surprised(FullHeap):
    kernel = attrs.evolve(toys.KERNEL, may_end_this_turn=_late_foresight)


class Drifting(FullHeap):
    kernel = attrs.evolve(toys.KERNEL, play=_drifting_play)


class Overflowing(FullHeap):
    kernel = attrs.evolve(toys.KERNEL, result=_wrapping_result)


BROKEN = {
    "progress": [Heap(Stuck), Heap(Crashing)],
    "distinct-moves": [Heap(Doubled), SharedText()],
    "notation": [SpacedText(), NumberedText()],
    "soundness": [Heap(Refusing)],
    "completeness": [Heap(Lenient), Heap(WrongError)],
    "purity": [Heap(Mutating), Heap(Shuffling), Heap(HiddenHistory)],
    "value": [Heap(ByIdentity), Heap(Unhashable), Heap(Assignable), Heap(Unpicklable)],
    "round-trip": [Forgetful(), Misreading()],
    "events": [Heap(Silent), Heap(Talkative)],
    "encoding": [FullMask(), SharedIndex()],
    "symmetry": [Asymmetric()],
    "kernel": [Drifting(), Overflowing(), Wild(), Surprised()],
}


def violation_of(game):
    with pytest.raises(LawViolation) as caught:
        check_game(game)
    return caught.value


@pytest.mark.parametrize(
    ("law", "broken"),
    [(law, broken) for law in BROKEN for broken in BROKEN[law]],
    ids=lambda each: (
        each if isinstance(each, str) else f"{type(each).__name__}-{each.state_type.__name__}"
    ),
)
def test_a_broken_game_is_caught_under_its_law(law, broken):
    assert violation_of(broken).law == law


@pytest.mark.parametrize("kind", [Stuck, Crashing, Doubled, Refusing, Lenient, Silent])
def test_the_way_to_the_fault_is_shortest_and_ready_to_paste(kind):
    violation = violation_of(Heap(kind))
    scope = {"ag": ag, "game": Heap(kind)}
    exec(violation.code, scope)
    assert (scope["state"].heap, len(violation.moves)) == (5, 6)  # 16 taken, at most 3 a move
    assert violation.code in str(violation)


def test_the_games_own_error_is_the_cause_and_the_violation_pickles():
    violation = violation_of(Heap(Crashing))
    assert isinstance(violation, AssertionError)
    assert isinstance(violation.__cause__, ZeroDivisionError)
    assert str(pickle.loads(pickle.dumps(violation))) == str(violation)


@pytest.mark.parametrize(
    ("broken", "values"),
    [
        (Forgetful(), r"'(\d+) 2' against '\1 1'"),
        (Heap(Shuffling), r"\((\d), 2, (\d)\) against \(\2, 2, \1\)"),
        (FullMask(), r"\[True, True, True\] against \[True, .*False\]"),
        (Drifting(), r"'4 (\d)' against '4 (?!\1)\d'"),
    ],
)
def test_a_disagreement_shows_both_values(broken, values):
    assert re.search(values, violation_of(broken).problem)


def test_a_deep_fault_in_a_big_game_is_cut_down(monkeypatch):
    ticks = itertools.count()  # a clock by which each search has time for 400 tries
    monkeypatch.setattr("abstract_games.testing.shrinking.monotonic", lambda: next(ticks) / 400)
    monkeypatch.setenv("ABSTRACT_GAMES_NO_COMPILE", "1")
    honest = Boop.format_state
    monkeypatch.setattr(
        Boop, "format_state", lambda game, state: honest(game, state).replace("C", "K")
    )
    for _ in range(8):  # Hypothesis shrinks at random, and in one try of eight it gets less far
        if len((violation := violation_of(Boop())).moves) <= 17:
            break
    assert violation.law == "round-trip"
    assert 7 <= len(violation.moves) <= 17  # three kittens and then a cat, with the replies
    assert any(piece.kind == "cat" for piece in ag.play(Boop(), violation.moves).bed.values())


def test_something_that_is_no_game_is_told_what_it_lacks():
    with pytest.raises(ag.MissingAbilityError, match="lacks format_move"):
        check_game("boop")
