"""Checkers agrees with OpenSpiel and with the published counts, and names what it refuses."""

import random

import pyspiel
import pytest

import abstract_games as ag
from abstract_games import batch
from tests.support.scale import SCALE

GAME = ag.load("checkers")
PERFT = [1, 7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931, 3_963_680]  # OEIS A133046
FIRST, SECOND = ag.Player.FIRST, ag.Player.SECOND
PIECES = {"o": (FIRST, "man"), "8": (FIRST, "king"), "+": (SECOND, "man"), "*": (SECOND, "king")}


def number(file, rank):
    """A square's number, with player 1 at the bottom: 1 is g1, and 4 is a1."""
    row = [name for name in "hgfedcba" if ("abcdefgh".index(name) + rank) % 2]
    return str(4 * (rank - 1) + row.index(file) + 1)


def their_move(text):
    source, target = number(text[0], int(text[1])), number(text[2], int(text[3]))
    return source + ("x" if abs(int(text[1]) - int(text[3])) == 2 else "-") + target


def their_pieces(theirs):
    return {
        number(file, int(row[0])): [PIECES[mark]]
        for row in str(theirs).splitlines()[:8]
        for file, mark in zip("abcdefgh", row[1:], strict=True)
        if mark in PIECES
    }


def test_the_counts_of_whole_turns_are_the_published_ones():
    assert ag.perft(GAME.as_written().initial_state(), 3) == PERFT[3]
    assert ag.perft(GAME.initial_state(), 5) == PERFT[5]
    assert batch.perft(GAME, None, 9, threads=1) == PERFT[9]


def test_random_games_agree():
    """OpenSpiel draws after 40 moves with no capture. Ours go on, so only wins are compared."""
    wins = 0
    for seed in range(40 * SCALE):
        rng, ours = random.Random(seed), GAME.initial_state()
        theirs = pyspiel.load_game("checkers").new_initial_state()
        while not theirs.is_terminal():
            actions = {their_move(theirs.action_to_string(it)): it for it in theirs.legal_actions()}
            assert sorted(map(str, ours.legal_moves())) == sorted(actions), ours
            assert ours.to_move.value - 1 == theirs.current_player(), ours
            ours = ours.apply(move := rng.choice(ours.legal_moves()))
            theirs.apply_action(actions[str(move)])
            assert {at: list(it) for at, it in ours.pieces().items()} == their_pieces(theirs), ours
        if score := theirs.returns()[0]:
            assert ours.outcome == ag.Outcome(FIRST if score > 0 else SECOND, "no-move")
            wins += 1
    assert wins > 20


def after(position, move):
    return GAME.parse_state(position).apply(GAME.parse_move(move))


def test_a_man_that_is_crowned_jumps_no_further_but_a_king_does():
    crowned = after("4/2ww/1b2/4/4/4/4/4 1 - 0", "23x30")
    assert (crowned.to_move, list(crowned.pieces()["30"])) == (SECOND, [(FIRST, "king")]), crowned
    king = after("4/2ww/1B2/4/4/4/4/4 1 - 0", "23x30")
    assert (king.to_move, list(map(str, king.legal_moves()))) == (FIRST, ["30x21"])


def test_eighty_quiet_turns_draw_unless_a_man_moves():
    position = "W3/4/4/4/4/4/4/B2b 1 - 79"
    assert after(position, "4-8").outcome == ag.Outcome(None, "no-progress")
    assert after(position, "1-5").position.quiet_turns == 0


@pytest.mark.parametrize(
    ("position", "move", "code"),
    [
        ("w3/4/4/4/4/1b2/4/4 1 - 0", "10-14", "not-your-piece"),
        ("w3/4/4/4/4/1b2/4/4 1 - 0", "11-7", "not-forward"),
        ("w3/4/4/4/1b2/1b2/4/4 1 - 0", "11-15", "square-occupied"),
        ("w3/4/4/4/4/1b2/4/4 1 - 0", "11x18", "nothing-to-capture"),
        ("w3/4/4/4/1w2/1b2/4/4 1 - 0", "11-16", "must-capture"),
        ("w3/4/4/4/1w2/1bb1/4/4 1 11 0", "10x19", "must-jump-on"),
        ("w3/4/4/4/1w2/1bb1/4/4 1 11 0", "11-16", "must-jump-on"),
    ],
)
def test_a_refusal_names_its_rule(position, move, code):
    with pytest.raises(ag.IllegalMoveError) as refusal:
        after(position, move)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("w3/4/4/4/b3/bbbb/bbbb/bbbb 1 - 0", "more than 12"),
        ("4/4/4/4/4/4/4/b3 1 - 0", "already won"),
        ("bw2/4/4/4/4/4/4/b3 1 - 0", "is a king, unlike 32"),
        ("w3/4/4/4/4/1b2/4/4 1 11 0", "can jump on"),
    ],
)
def test_an_impossible_position_is_refused(position, words):
    with pytest.raises(ag.InvalidStateError, match=words):
        GAME.parse_state(position)
