"""Moves as people write them, against the same moves as we write them."""

import pytest

import abstract_games as ag
from abstract_games import records

MORRIS = "nine-mens-morris"
STEPPING = "xx1/3/ooo/5x/3/1o1/x2 0 0 1 no 7"
FACING = "o5/6/2o3/1x4/6/6 1"
MUST_PASS = "oooo/oooo/ooxo/oo1o 1"
ONE_WAY, TWO_WAYS = "B:W6,15,32:B1", "B:W6,7,14,15,32:B2"
OPEN = "r3k2r/6P1/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9"
BISHOPS = "k7/8/8/4B3/8/2p5/1P6/1N2B2K w - - 0 9"
# After these, Black has no placement.
TO_A_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


def set_up(title, position):
    game = ag.load(*title.split())
    if position and title == "checkers":
        return game, records.loads(f'[FEN "{position}"]', format="pdn")[0].start
    return game, position and game.parse_state(position)


SAME = [
    (MORRIS, None, "a7 a1 d7 d1 g7xa1", "a7 a1 d7 d1 g7 xa1"),
    (MORRIS, STEPPING, "G4–G7XD2", "g4-g7 xd2"),
    ("highrise", None, "+5 5-g+21", "+5 5-g +12"),
    ("kalah", None, "cf", "c f"),
    ("breakthrough size=6", FACING, "b3xc4", "b3-c4"),
    ("othello", None, "F5d6C3", "f5 d6 c3"),
    ("othello size=16", None, "j9j10", "j9 j10"),
    ("othello size=4", MUST_PASS, "c4", "pass c4"),
    ("othello", None, f"{TO_A_PASS} e3", f"{TO_A_PASS} pass e3"),
    ("othello", None, f"{TO_A_PASS} e3".replace(" ", ""), f"{TO_A_PASS} pass e3"),
    ("othello", None, f"{TO_A_PASS} pass e3".replace(" ", ""), f"{TO_A_PASS} pass e3"),
    ("connect-four", None, "4453", "d d e c"),
    ("connect-four", None, "4 45 3", "d d e c"),
    ("connect-four columns=12", None, "13 9", "a c i"),
    ("amazons", None, "d1-d7/g7 a7-b7xb8", "d1-d7 xg7 a7-b7 xb8"),
    ("checkers", ONE_WAY, "1x10x19", "1x10 10x19"),
    ("checkers", ONE_WAY, "1x19", "1x10 10x19"),
    ("checkers", ONE_WAY, "1-19", "1x10 10x19"),
    ("checkers", TWO_WAYS, "2x11x18", "2x11 11x18"),
    ("chess", None, "e4 D5 exd5 qxd5 Nb1-c3 ♛e5+! g1-e2", "e2e4 d7d5 e4d5 d8d5 b1c3 d5e5 g1e2"),
    ("chess", OPEN, "O-O 0-0-0", "e1g1 e8c8"),
    ("chess", OPEN, "exd6e.p.", "e5d6"),
    ("chess", OPEN, "gxh8=N", "g7h8n"),
    ("chess", OPEN, "g8q+", "g7g8q"),
    ("chess", BISHOPS, "bxc3", "b2c3"),
    ("chess", BISHOPS, "B5xc3", "e5c3"),
    ("chess", BISHOPS, "B1c3", "e1c3"),
    ("chess", BISHOPS, "b1c3", "b1c3"),
    ("chess", BISHOPS, "B1A3", "b1a3"),
]  # fmt: skip


@pytest.mark.parametrize(("title", "position", "typed", "written"), SAME)
def test_play_and_records_read_what_people_write(title, position, typed, written):
    game, start = set_up(title, position)
    moves = tuple(map(game.parse_move, written.split()))
    assert ag.play(game, typed, start) == ag.play(game, moves, start)
    assert records.Record(game, typed, start=start).moves == moves
    blank = grown = records.Record(game, start=start)
    for word in typed.split():
        grown = grown.with_move(word)
    assert grown.moves == moves
    tags = records.dumps(blank).partition("[Result")[0]
    assert records.loads(tags + typed)[0].moves == moves


UNREADABLE = [
    ("connect-four", None, "4403", "no column 0: as digits, the columns count from 1 to 7"),
    ("connect-four", None, "48", "no column 8"),
    ("connect-four columns=12", None, "12", "could mean 'a b' or 'l'"),
    ("breakthrough size=6", FACING, "b3xa4", "x marks a capture, but b3-a4 is none"),
    (MORRIS, STEPPING, "a1xd1", "x marks a capture"),
    (MORRIS, None, "d1xa1", "the turn ends after d1"),
    (MORRIS, None, "d1d2", "the turn ends after d1"),
    ("kalah", None, "1", "moves look like"),
    ("kalah", None, "ab", "the turn ends after a"),
    ("othello", None, "f5z9", "z9"),
    ("checkers", TWO_WAYS, "2x18", "could mean '2x(9 9|11 11)x18' or '2x(9 9|11 11)x18'"),
    ("checkers", None, "11x15", "x marks a capture"),
    ("chess", BISHOPS, "Bxc3", "could mean 'e1c3' or 'e5c3'"),
    ("chess", None, "e2xe4", "x marks a capture"),
    ("hex", None, "b4 swap-sides", "changing colours"),
    ("hex", None, "b4 Swap-Pieces", "changing colours"),
]  # fmt: skip


@pytest.mark.parametrize(("title", "position", "typed", "problem"), UNREADABLE)
def test_a_word_with_no_reading_or_two_says_so(title, position, typed, problem):
    game, start = set_up(title, position)
    with pytest.raises(ag.NotationError, match=problem):
        ag.play(game, typed, start)


ILLEGAL = [
    ("connect-four", None, "14444444", "column-full", "at d, its move 8"),
    ("othello", None, "f5d6a1", "nothing-flanked", "at a1, its move 3"),
    ("othello size=4", MUST_PASS, "a1", "square-occupied", "taken"),
    ("chess", None, "Nd4", "not-its-move", "no knight of yours can go to d4"),
    ("chess", None, "Bc4", "blocked", "in the way"),
    ("chess", None, "e4 d5 d5", "not-its-move", "no pawn of yours can go to d5"),
    ("chess", OPEN, "g8", "must-promote", "say what the pawn becomes"),
    (MORRIS, STEPPING, "g4-g7xd5", "man-in-mill", "no mill"),
]  # fmt: skip


@pytest.mark.parametrize(("title", "position", "typed", "code", "message"), ILLEGAL)
def test_an_illegal_part_of_a_word_is_refused_by_its_rule(title, position, typed, code, message):
    game, start = set_up(title, position)
    with pytest.raises(ag.IllegalMoveError, match=message) as caught:
        ag.play(game, typed, start)
    assert caught.value.code == code


def test_a_turn_number_may_count_a_pass_that_is_left_out():
    text = f'[Game "othello"]\n{TO_A_PASS} {{}}. e3'
    assert [len(records.loads(text.format(turn))[0].moves) for turn in (9, 10)] == [10, 10]
    with pytest.raises(ag.RecordError, match="the turn number is '11'"):
        records.loads(text.format(11))


def test_an_othello_position_as_a_row_of_letters():
    game = ag.load("othello")
    start = "-" * 27 + "OX" + "-" * 6 + "XO" + "-" * 27
    assert game.parse_state(f"{start} X") == game.initial_state()
    after = "-" * 27 + "OX" + "-" * 6 + "XXX" + "-" * 26
    assert game.parse_state(f"{after} O;".lower()) == ag.play(game, "f5")
    with pytest.raises(ag.NotationError, match="63 cells, not 64"):
        game.parse_state(f"{start[1:]} X")
