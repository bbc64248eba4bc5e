"""The mistakes that an author makes with the kit get a report that says what to mend."""

import pytest

from abstract_games import kit
from abstract_games.games.connect_four import ConnectFour
from abstract_games.games.hex import Hex
from abstract_games.games.kalah import Kalah
from abstract_games.games.othello import Othello
from abstract_games.testing import LawViolation, check_game, checker
from tests.support.chases import Forgetful
from tests.support.laws import check_briefly
from tests.support.toys import FullHeap


class UpsideDown(ConnectFour):
    symmetric_under = ("half-turn",)


class NoPass(Othello):
    def may_pass(self, p):
        yield kit.Rule("never", "nobody passes", False)

    def start(self):
        return super().start().replace(mine=self.board.none)

    def outcome(self, p):
        return None

    def faults(self, p):
        return ()


class TwoOnOneSquare(Othello):
    def place(self, p, cell):
        after = super().place(p, cell)
        return after.replace(mine=after.mine | cell)


class LosesSeeds(Kalah):
    def capture(self, p, last):
        return p.replace(my_seeds=p.my_seeds.emptied(last))


class Misspelt(Othello):
    def may_pass(self, p):
        yield kit.Rule("must-place", "place a disc", not self.flankng(p))


MISSPELT_AT = f"test_kit_mistakes.py:{Misspelt.may_pass.__code__.co_firstlineno + 1}"


@pytest.mark.parametrize(
    ("game", "law", "words"),
    [
        (UpsideDown(rows=4), "symmetry", "symmetric_under that takes a1 to g4 and b1 to f4"),
        (NoPass(size=4), "progress", "end the game here, or give the mover a move"),
        (TwoOnOneSquare(size=4), "round-trip", "mine=<Cells .. ..>.* against .*mine=<Cells ..>"),
        (LosesSeeds(), "round-trip", r"play reaches .* there are \d+ seeds, not 48"),
        (Misspelt(size=4), "progress", f"AttributeError: .*'flankng' .*{MISSPELT_AT}"),
    ],
    ids=lambda each: type(each).__name__ if isinstance(each, kit.Game) else "",
)
def test_the_report_says_what_to_mend(game, law, words, monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)  # spares compiling each of them
    with pytest.raises(LawViolation, match=f"^the law '{law}' is broken: .*{words}"):
        check_briefly(game)


class Uncompilable(Hex):
    def place(self, p, cell):
        return super().place(p, {str(cell): cell}[str(cell)])


def test_a_rule_that_cannot_be_compiled_is_named_and_the_other_laws_are_checked():
    report = check_briefly(Uncompilable(size=3))
    line = Uncompilable.place.__code__.co_firstlineno + 1
    assert f"test_kit_mistakes.py:{line}: place cannot be compiled" in report.skipped["kernel"]
    assert {"symmetry", "kernel"} & {*report.ran} == {"symmetry"}
    assert "place cannot be compiled" in report.skipped["compiling"]


def test_no_game_is_blamed_for_a_compiler_that_is_switched_off(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    assert "NUMBA_DISABLE_JIT" in check_briefly(FullHeap()).skipped["kernel"]


class Lowered(Forgetful, lowered=True):
    pass


def test_quick_rules_that_differ_only_in_a_set_up_position_are_caught(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    engine = Lowered()._engine
    honest = engine.quick("planes")

    def planes(leaves):
        """Wrong only with three pieces, and play starts with two."""
        mine, theirs, *rest = honest(leaves)
        return (theirs, mine, *rest) if mine.bit_count() > 2 else (mine, theirs, *rest)

    monkeypatch.setattr(engine, "planes", planes)
    monkeypatch.setattr(checker, "_WORK", 2000)
    with pytest.raises(LawViolation, match="written and the lowered rules disagree") as caught:
        check_game(Lowered())
    assert (caught.value.law, "parse_state" in caught.value.code) == ("compiling", True)
