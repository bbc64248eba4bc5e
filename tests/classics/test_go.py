"""Go's rules by diagrams, and in step with OpenSpiel."""

import pyspiel
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.classics.test_openspiel import Peer, compare
from tests.support.laws import check_briefly
from tests.support.scale import SCALE

FIRST, SECOND = ag.Player.FIRST, ag.Player.SECOND
SMALL = ag.load("go", size=5)
KO = "5/5/1xo2/xo1o1/1xo2 1 - 0"


class Go(Peer):
    marks = "XO"

    def move(self, theirs, action):
        return theirs.action_to_string(action).split()[1].lower()

    def cells(self, theirs):
        *rows, (letters,) = (line.split() for line in str(theirs).splitlines()[2:] if line.strip())
        for rank, row in rows:
            yield from zip((f"{letter}{rank}" for letter in letters.lower()), row, strict=True)


def peer_of(game):
    # OpenSpiel would otherwise stop after twice as many moves as there are points.
    return pyspiel.load_game(f"go(board_size={game.size},komi={game.komi},max_game_length=9999)")


def after(position, moves, game=SMALL):
    state = game.parse_state(position)
    for move in moves.split():
        state = state.apply(game.parse_move(move))
    return state


@pytest.mark.parametrize(
    ("size", "komi", "games"), [(5, 0, 40), (5, -2.5, 20), (6, 3, 10), (9, 7.5, 4), (19, 7.5, 1)]
)
def test_random_games_agree_with_openspiel(size, komi, games):
    game = ag.load("go", size=size, komi=komi)
    compare(game, peer_of(game), Go(), range(games * SCALE))


def test_the_first_moves_are_as_many_as_the_rules_say():
    # Nothing is captured or forbidden so early. After two passes there is no third move.
    points = 25
    two_stones, one_stone = points * (points - 1), 2 * points
    expected = two_stones * (points - 1) + one_stone * points
    assert ag.perft(SMALL.initial_state(), 3) == expected
    if SCALE > 1:  # it takes seconds to compile, and the laws check the kernel too
        assert batch.perft(SMALL, None, 3, threads=1) == expected


def test_there_is_no_file_i():
    game = ag.load("go")
    assert [cell.name for cell in game.board.rank(0)][7:9] == ["h1", "j1"]
    assert str(game.parse_move("T19")) == "t19"
    with pytest.raises(ag.NotationError, match="no file i"):
        game.parse_move("i4")


def test_one_stone_can_capture_two_groups_where_it_would_have_no_liberty():
    state = after("5/5/x4/oxx2/1oox1 1 - 0", "a1")
    assert SMALL.format_state(state) == "5/5/x4/1xx2/x2x1 2 - 0"


@pytest.mark.parametrize(
    ("position", "moves", "code"),
    [
        ("5/5/5/5/x4 2 - 0", "a1", "point-occupied"),
        ("5/5/5/x4/1x3 2 - 0", "a1", "suicide"),
        ("5/5/5/xx3/o1x2 2 - 0", "b1", "suicide"),
        (KO, "c2 b2", "ko"),
    ],
)
def test_refusals(position, moves, code):
    with pytest.raises(ag.IllegalMoveError) as caught:
        after(position, moves)
    assert caught.value.code == code


def test_a_ko_can_be_retaken_after_an_exchange_elsewhere():
    assert SMALL.format_state(after(KO, "c2 e5 a5 b2")) == "x3o/5/1xo2/xo1o1/1xo2 1 c2 0"


def test_a_placement_that_brings_back_an_arrangement_is_a_draw():
    # Black gives up two stones and takes back one, so the same stones stand with White to move.
    start = "5/5/5/oox2/1x1x1 1 - 0"
    assert after(start, "a1 c1").outcome is after(start, "pass").outcome is None
    assert after(start, "a1 c1 b1").outcome == ag.Outcome(None, "repetition")


def test_openspiel_draws_by_repetition_too():
    moves = "b1 a2 d1 b2 c2 pass a1 c1 b1"
    theirs = peer_of(SMALL).new_initial_state()
    for move in moves.split():
        theirs.apply_action({Go().move(theirs, it): it for it in theirs.legal_actions()}[move])
    assert (theirs.is_terminal(), theirs.returns()) == (True, [0, 0])
    assert ag.play(SMALL, moves).outcome == ag.Outcome(None, "repetition")


@pytest.mark.parametrize(("komi", "winner"), [(4.5, FIRST), (5, None), (5.5, SECOND)])
@pytest.mark.parametrize("mover", [1, 2])
def test_area_counts_stones_and_the_points_that_only_they_reach(komi, winner, mover):
    # Black has the two left files, White the right one, and the fourth and third are shared.
    game = ag.load("go", size=5, komi=komi)
    state = after("/".join(["1x2o"] * 5) + f" {mover} - 0", "pass pass", game)
    assert state.outcome == ag.Outcome(winner, "area")


@pytest.mark.parametrize(
    ("position", "words"),
    [("5/5/5/x4/ox3 1 - 0", "a1 have no liberty"), ("5/5/5/5/5 1 c3 0", "no ko can")],
)
def test_impossible_positions(position, words):
    with pytest.raises(ag.InvalidStateError, match=words):
        SMALL.parse_state(position)


@pytest.mark.parametrize("given", [{"komi": 6}, {"komi": 6.0}, {"rules": "komi=+6.00"}])
def test_a_komi_has_one_written_form(given):
    game = ag.load("go", **given)
    assert (game.rules, game.komi, type(game.komi)) == ("standard,komi=6", 6, float)
    assert "komi of 6 " in " ".join(game.describe())


@pytest.mark.parametrize("komi", [6.25, 400, float("nan"), True, "six"])
def test_a_komi_comes_in_halves(komi):
    with pytest.raises(ag.ParameterError, match=r"from -361 to 361, in steps of 0\.5"):
        ag.load("go", komi=komi)


@pytest.mark.parametrize("size", [5, 19] if SCALE > 1 else [5])
def test_every_law_holds(size):
    assert check_briefly(ag.load("go", size=size)).skipped.keys() <= {"evaluation", "margin"}
