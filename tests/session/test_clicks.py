"""What clicks mean, in the games that have their own ways of being clicked."""

from itertools import permutations

import pytest

import abstract_games as ag
from abstract_games.core.clicks import read_clicks
from abstract_games.testing import check_game
from tests.support.clickable import Frogs, FrogsState

TOWERS = "xooooo/ooooxxxoxx/oooooxxooo/O/ooo/X/xxxoxxoxxo/O/O/X 19,18 1 move 0"
BOTH_KINDS = "6/6/6/6/6/K5 4,3 8,0 1 place"


def reading(name, before, clicks):
    game = ag.load(name)
    state = game.parse_state(before) if "/" in before else ag.play(game, before)
    return read_clicks(game, state, tuple(clicks.split(",")))


def orders(game, state, move):
    return {tuple(order) for order in state.click_orders(game.parse_move(move))}


@pytest.mark.parametrize(
    ("name", "before", "clicks", "words"),
    [
        ("othello", "", "a1", "must flank"),
        ("othello", "d3 c3 b3 b2 f5 a3 a1 c1", "h8", "must flank"),
        ("connect-four", "a a a a a a", "a", "full"),
        ("kalah", "", "2a", "the other player's side"),
        ("nine-mens-morris", "a1", "a1", "taken"),
        ("nine-mens-morris", "a1 a7 d1 d7 g1", "a1", "no opposing man"),
        ("breakthrough", "", "a7", "no pawn of yours"),
        ("breakthrough", "", "a1", "in the way"),
        ("breakthrough", "", "a2,a5", "choose a3 or b3"),
        ("chess", "", "a1", "another of your pieces"),
        ("chess", "", "e7", "no piece of yours"),
        ("boop", "c3", "c3", "already holds"),
        ("boop", BOTH_KINDS, "cat,a1", "already holds"),
        ("boop", BOTH_KINDS, "a1", "already holds"),
        ("highrise", "", "5", "exactly one block"),
        ("highrise", "+5", "4", "site 4 has no blocks"),
        ("highrise", "+5 +4", "4,5", "cannot go on"),
        ("highrise", "+5 +4", "4,+5", "a transfer is under way"),
        ("highrise", "+5 +4", "+1,5", "a build is under way"),
        ("highrise", "+5", "+3,+2,+1", "at most two sites"),
        ("highrise", "+5 +555 +555 +555", "+1,+5", "site 5 to 11 blocks"),
        ("highrise", TOWERS, "1", "from site 1 cannot go on"),
        ("highrise", TOWERS, "3", "site 3 is completed"),
    ],
)
def test_a_wrong_click_is_refused_by_its_rule_and_changes_no_choice(name, before, clicks, words):
    chosen, refusal = reading(name, before, clicks)
    assert words in refusal.message
    assert list(chosen) == clicks.split(",")[:-1]


@pytest.mark.parametrize(
    ("name", "before", "clicks", "chosen"),
    [
        ("breakthrough", "", "a2,a2", ()),
        ("breakthrough", "", "a2,b2", ("b2",)),
        ("boop", BOTH_KINDS, "kitten,cat", ("cat",)),
        ("boop", BOTH_KINDS, "d4,f4", ("f4",)),
        ("highrise", "+5", "5,5", ()),
    ],
)
def test_a_person_may_change_their_mind(name, before, clicks, chosen):
    assert reading(name, before, clicks) == (chosen, None)


def test_a_build_is_clicked_in_any_order():
    game = ag.load("highrise")
    state = game.parse_state("xxooxxxxo/O/xooooxooxx/O/xxoxoooxxo/O/xxooxoooo/X/X/X 14,10 1 move 0")
    assert orders(game, state, "+g6") == {("+g", "+6", "end build"), ("+6", "+g", "end build")}
    assert orders(game, ag.play(game, "+5"), "+337") == set(permutations(["+3", "+3", "+7"]))


def test_a_line_is_clicked_from_either_end_and_a_kind_before_or_after_its_square():
    game = ag.load("boop")
    state = game.parse_state("6/6/KKKK2/6/6/6 4,0 8,0 1 graduate")
    assert orders(game, state, "xa4-c4") == {("a4", "c4"), ("c4", "a4")}
    assert orders(game, game.parse_state(BOTH_KINDS), "Cc3") == {("cat", "c3"), ("c3", "cat")}


class Careful(FrogsState):
    def click_orders(self, move):
        return [self.clicks(move)]

    def move_meant(self, clicks):
        return None


class Padded(Careful):
    def click_orders(self, move):
        return [self.clicks(move), (*self.clicks(move), "done")]


class Mistaken(Careful):
    def move_meant(self, clicks):
        return "ea" if clicks[0] != "e" else "da"


@pytest.mark.parametrize(
    ("state_type", "fault"), [(Padded, "but its orders are"), (Mistaken, "not an illegal move")]
)
def test_the_law_of_clicks_finds_a_game_that_misreads_them(state_type, fault, monkeypatch):
    monkeypatch.setattr("tests.support.clickable.FrogsState", state_type)
    with pytest.raises(AssertionError, match=fault):
        check_game(Frogs())
