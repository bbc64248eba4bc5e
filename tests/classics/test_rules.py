"""Each rule of the classics, and each refusal, by a position."""
# ruff: noqa: E501

import pytest

import abstract_games as ag

FIRST, SECOND = ag.Player.FIRST, ag.Player.SECOND

FOUR = "connect-four"
SMALL_FOUR = "connect-four columns=4,rows=4"
SMALL_OTHELLO = "othello size=4"
SMALL_HEX = "hex size=3"
PAWNS = "breakthrough size=6"
MORRIS = "nine-mens-morris"

# Morris's ranks, from the 7th: a d g / b d f / c d e / a b c e f g / c d e / b d f / a d g.
# Then come the players' hands, the mover, whether a man is to be taken, and the quiet turns.
STEPPING = "xx1/3/ooo/5x/3/1o1/x2 0 0 1 no 7"
FLYING = "xx1/3/ooo/6/3/1o1/x2 0 0 1 no 7"
TAKING = "xxx/3/ooo/6/3/1o1/x2 0 0 1 yes 0"


def load(title):
    return ag.load(*title.split())


def reached(title, position, moves=""):
    game = load(title)
    return ag.play(game, moves, position and game.parse_state(position))


def cases(*rows):
    return [pytest.param(*row, id=f"{row[0].split()[0]}: {name}") for name, *row in rows]


EFFECTS = cases(
    ("a disc falls", FOUR, None, "d d a", "7/7/7/7/3o3/x2x3 2"),
    ("a flanked disc turns", "othello", None, "d3", "8/8/3x4/3xx3/3xo3/8/8/8 2"),
    ("each run turns", SMALL_OTHELLO, "1oox/ooo1/xoo1/3x 1", "a1", "xxxx/xxo1/xox1/3x 2"),
    ("an open run stays", SMALL_OTHELLO, "1oo1/1oo1/1ox1/4 1", "a1", "xoo1/1xo1/1ox1/4 2"),
    ("a pass changes the mover", SMALL_OTHELLO, "oooo/oooo/ooxo/oo1o 1", "pass", "oooo/oooo/ooxo/oo1o 2"),
    ("a stone is placed", SMALL_HEX, None, "b1 a3", "1x1/3/o2 1"),
    ("a swap reflects the stone", SMALL_HEX, None, "c1 swap", "3/3/o2 1"),
    ("pawns step forward", PAWNS, None, "a2-a3 f5-e4", "oooooo/ooooo1/4o1/x5/1xxxxx/xxxxxx 1"),
    ("a diagonal captures", PAWNS, "o5/6/2o3/1x4/6/6 1", "b3-c4", "o5/6/2x3/6/6/6 2"),
    ("men come from the hand", MORRIS, None, "a7 e4 g1", "x2/3/3/3o2/3/3/2x 7 8 2 no 0"),
    ("a placed mill", MORRIS, None, "a7 a1 d7 d1 g7", "xxx/3/3/6/3/3/oo1 6 7 1 yes 0"),
    ("a step is quiet", MORRIS, STEPPING, "a1-d1", "xx1/3/ooo/5x/3/1o1/1x1 0 0 2 no 8"),
    ("a step closes a mill", MORRIS, STEPPING, "g4-g7", TAKING),
    ("taking ends the turn", MORRIS, TAKING, "xd2", "xxx/3/ooo/6/3/3/x2 0 0 2 no 0"),
    ("three men fly", MORRIS, FLYING, "a1-g7", "xxx/3/ooo/6/3/1o1/3 0 0 1 yes 0"),
    ("all are in mills", MORRIS, "xxx/3/ooo/6/3/3/3 3 4 1 yes 0", "xd5", "xxx/3/o1o/6/3/3/3 3 4 2 no 0"),
    ("two mills take one", MORRIS, "1xx/3/oo1/x5/3/oo1/x2 5 5 1 no 0", "a7 xc5", "xxx/3/1o1/x5/3/oo1/x2 4 5 2 no 0"),
    ("an old mill takes none", MORRIS, "xxx/3/oo1/6/3/3/3 6 6 1 no 0", "a1", "xxx/3/oo1/6/3/3/x2 5 6 2 no 0"),
    ("seeds are sown", "kalah", None, "e", "4,4,4,4,0,5,1 5,5,4,4,4,4,0 2"),
    ("pits are the mover's", "kalah", None, "a a", "0,5,5,5,5,4,0 0,5,5,5,5,4,0 1"),
    ("the store gives a move", "kalah", None, "c", "4,4,0,5,5,5,1 4,4,4,4,4,4,0 1"),
    ("their store is skipped", "kalah", "1,0,0,0,0,8,15 1,1,1,1,1,1,18 1", "f", "2,0,0,0,0,0,16 2,2,2,2,2,2,18 2"),
    ("an empty pit captures", "kalah", "1,0,0,0,0,3,20 1,0,0,0,5,0,18 1", "a", "0,0,0,0,0,3,26 1,0,0,0,0,0,18 2"),
    ("nothing is opposite", "kalah", "1,0,0,0,0,3,20 1,0,0,5,0,0,18 1", "a", "0,1,0,0,0,3,20 1,0,0,5,0,0,18 2"),
    ("their empty pit does not", "kalah", "0,0,0,0,2,2,20 0,1,0,0,0,0,23 1", "f", "0,0,0,0,2,0,21 1,1,0,0,0,0,23 2"),
    ("a whole lap captures", "kalah", "13,0,0,0,0,0,15 0,0,0,0,0,2,18 1", "a", "0,1,1,1,1,1,20 1,1,1,1,1,0,18 2"),
    ("a smaller board", "kalah pits=3,seeds=2", None, "c", "2,2,0,1 3,2,2,0 2"),
)  # fmt: skip


@pytest.mark.parametrize(("title", "position", "moves", "expected"), EFFECTS)
def test_what_moves_do(title, position, moves, expected):
    assert load(title).format_state(reached(title, position, moves)) == expected


OFFERS = cases(
    ("open columns", SMALL_FOUR, None, "b b b b", "a c d"),
    ("the opening", "othello", None, "", "c4 d3 e6 f5"),
    ("only a pass", SMALL_OTHELLO, "oooo/oooo/ooxo/oo1o 1", "", "pass"),
    ("the reply", SMALL_HEX, None, "b2", "a1 a2 a3 b1 b3 c1 c2 c3 swap"),
    ("no swap", "hex no-swap,size=3", None, "b2", "a1 a2 a3 b1 b3 c1 c2 c3"),
    ("blocked ahead", PAWNS, "6/6/1oo3/1x4/6/6 1", "", "b3-a4 b3-c4"),
    ("player 2 goes down", PAWNS, "6/6/o5/6/6/x5 2", "", "a4-a3 a4-b3"),
    ("steps", MORRIS, STEPPING, "", "a1-a4 a1-d1 a7-a4 d7-d6 d7-g7 g4-f4 g4-g1 g4-g7"),
    ("a man outside the mill", MORRIS, TAKING, "", "xd2"),
    ("pits with seeds", "kalah", None, "c", "a b d e f"),
)


@pytest.mark.parametrize(("title", "position", "moves", "expected"), OFFERS)
def test_which_moves_are_legal(title, position, moves, expected):
    legal = reached(title, position, moves).legal_moves()
    assert sorted(map(load(title).format_move, legal)) == expected.split()


ENDINGS = cases(
    ("a column", FOUR, None, "a b a b a b a", FIRST, "line"),
    ("a row", FOUR, None, "a d a e b f b g", SECOND, "line"),
    ("a rising diagonal", FOUR, None, "a b b c c d c d d g d", FIRST, "line"),
    ("a falling diagonal", FOUR, None, "g f f e e d e d d a d", FIRST, "line"),
    ("a shorter line", "connect-four line=3", None, "a a b b c", FIRST, "line"),
    ("a longer line", "connect-four line=5", None, "a a b b c c d d e", FIRST, "line"),
    ("a full board", SMALL_FOUR, "oox1/xxoo/ooxx/xxox 2", "d", None, "board-full"),
    ("a line on the last cell", SMALL_FOUR, "ooo1/xxoo/oxxx/xxox 2", "d", SECOND, "line"),
    ("more discs", SMALL_OTHELLO, "oooo/oooo/ooxo/oo1o 2", "c4", SECOND, "majority"),
    ("nobody can place", "othello", None, "e6 f4 e3 f6 g5 d6 e7 f5 c5", FIRST, "majority"),
    ("the last mover has fewer", SMALL_OTHELLO, "oooo/oooo/oooo/xo1o 1", "c4", SECOND, "majority"),
    ("equal discs", SMALL_OTHELLO, "oooo/oooo/xxxx/xxo1 1", "d4", None, "equal-discs"),
    ("top to bottom", SMALL_HEX, None, "c1 a1 b2 b1 a3", FIRST, "connected"),
    ("left to right", SMALL_HEX, None, "a1 a2 b2 b1 c3 c1", SECOND, "connected"),
    ("the top rank", PAWNS, "5o/x5/6/6/6/6 1", "a5-a6", FIRST, "far-rank"),
    ("the bottom rank", PAWNS, "6/6/x5/6/o5/1x4 2", "a2-b1", SECOND, "far-rank"),
    ("the last pawn", PAWNS, "6/6/2o3/1x4/6/6 1", "b3-c4", FIRST, "last-pawn"),
    ("two men", MORRIS, "xxx/3/oo1/6/3/1o1/3 0 0 1 yes 0", "xd2", FIRST, "two-men"),
    ("no move", MORRIS, "oxo/3/3/x4x/3/1x1/o1o 0 0 1 no 0", "d2-d1", FIRST, "blocked"),
    ("100 quiet turns", MORRIS, "xx1/3/ooo/5x/3/1o1/x2 0 0 1 no 98", "a1-d1 d2-b2", None, "no-progress"),
    ("blocked on the 100th", MORRIS, "oxo/3/3/x4x/3/1x1/o1o 0 0 1 no 99", "d2-d1", FIRST, "blocked"),
    ("the seeds left count", "kalah", "0,0,0,0,0,2,22 0,0,5,0,0,0,19 1", "f", SECOND, "majority"),
    ("a capture empties their side", "kalah", "1,0,0,0,0,3,20 0,0,0,0,5,0,19 1", "a", FIRST, "majority"),
    ("equal seeds", "kalah", "0,0,0,0,0,2,23 0,0,5,0,0,0,18 1", "f", None, "equal-seeds"),
)  # fmt: skip


@pytest.mark.parametrize(("title", "position", "moves", "winner", "reason"), ENDINGS)
def test_how_games_end(title, position, moves, winner, reason):
    *earlier, last = moves.split()
    before = reached(title, position, earlier)
    move = load(title).parse_move(last)
    ended = before.apply(move)
    assert (ended.outcome, ended.legal_moves()) == (ag.Outcome(winner, reason), ())
    assert ended.to_move is before.to_move.opponent
    with pytest.raises(ag.IllegalMoveError) as caught:
        ended.apply(move)
    assert caught.value.code == "game-over"


def test_a_last_seed_in_the_store_earns_no_move_in_a_game_that_is_over():
    ended = reached("kalah", "0,0,0,0,0,1,23 0,0,5,0,0,0,19 1", "f")
    assert (ended.outcome.winner, ended.to_move) == (None, SECOND)


REFUSALS = cases(*((row[-1], *row) for row in (
    (SMALL_FOUR, None, "a a a a a", "column-full"),
    ("othello", None, "d4", "square-occupied"),
    ("othello", None, "c3", "nothing-flanked"),
    ("othello", None, "pass", "must-place"),
    (SMALL_HEX, None, "a1 a1", "cell-occupied"),
    (SMALL_HEX, None, "swap", "swap-not-offered"),
    (SMALL_HEX, None, "a1 swap swap", "swap-not-offered"),
    (SMALL_HEX, None, "a1 swap b2 swap", "swap-not-offered"),
    ("hex no-swap", None, "a1 swap", "swap-not-offered"),
    (PAWNS, None, "a5-a4", "not-your-pawn"),
    (PAWNS, None, "a2-a3 a5-a4 a3-a2", "not-forward"),
    (PAWNS, None, "a1-b2", "own-pawn"),
    (PAWNS, None, "a2-a3 a5-a4 a3-a4", "blocked"),
    (MORRIS, None, "a1 a1", "point-occupied"),
    (MORRIS, None, "a1 a7 a1-d1", "must-place"),
    (MORRIS, None, "a1 xa1", "no-mill"),
    (MORRIS, STEPPING, "g1", "none-in-hand"),
    (MORRIS, STEPPING, "d2-d1", "not-your-man"),
    (MORRIS, STEPPING, "a7-d7", "point-occupied"),
    (MORRIS, STEPPING, "a1-g7", "not-adjacent"),
    (MORRIS, TAKING, "g1", "must-take"),
    (MORRIS, TAKING, "a1-d1", "must-take"),
    (MORRIS, TAKING, "xa1", "not-their-man"),
    (MORRIS, TAKING, "xd5", "man-in-mill"),
    ("kalah", None, "c c", "pit-empty"),
)))  # fmt: skip


@pytest.mark.parametrize(("title", "position", "moves", "code"), REFUSALS)
def test_a_refusal_names_its_rule(title, position, moves, code):
    *earlier, last = moves.split()
    state = reached(title, position, earlier)
    with pytest.raises(ag.IllegalMoveError) as caught:
        state.apply(load(title).parse_move(last))
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (FOUR, "h"),
        ("othello", "i1"),
        (SMALL_HEX, "a4"),
        (PAWNS, "a2-a4"),
        (MORRIS, "d4"),
        ("kalah", "g"),
    ],
)
def test_a_move_that_no_position_has_cannot_be_read(title, text):
    with pytest.raises(ag.NotationError):
        load(title).parse_move(text)


IMPOSSIBLE = [
    (SMALL_FOUR, "4/4/x3/4 2", "empty cell under"),
    (SMALL_FOUR, "4/4/4/x3 1", "numbers of discs"),
    (SMALL_FOUR, "x3/xo2/xo2/xoo1 1", "already won"),
    (SMALL_OTHELLO, "4/1ox1/1x2/4 1", "centre"),
    (SMALL_HEX, "xx1/3/3 2", "numbers of stones"),
    (SMALL_HEX, "xo1/xo1/x1o 1", "already won"),
    (PAWNS, "x4o/6/6/6/6/6 1", "already won"),
    (PAWNS, "o5/6/6/x5/xxxxxx/xxxxxx 1", "more than 12"),
    (MORRIS, "x2/3/3/6/3/3/3 9 9 1 no 0", "10 men"),
    (MORRIS, "xx1/3/oo1/6/3/3/3 7 7 1 yes 0", "needs a mill"),
    (MORRIS, "3/3/3/6/3/3/3 5 9 1 no 0", "men in hand"),
    (MORRIS, "xxx/3/oo1/6/3/3/3 1 7 1 yes 0", "men in hand"),
    ("kalah", "4,4,4,4,4,4,1 4,4,4,4,4,4,0 1", "49 seeds"),
]


@pytest.mark.parametrize(("title", "position", "words"), IMPOSSIBLE)
def test_an_impossible_position_is_refused(title, position, words):
    with pytest.raises(ag.InvalidStateError, match=words):
        load(title).parse_state(position)


@pytest.mark.parametrize(
    ("name", "parameter", "taken", "refused"),
    [
        (FOUR, "columns", (4, 16), (3, 17)),
        (FOUR, "rows", (4, 16), (3, 17)),
        (FOUR, "line", (3, 7), (2, 11)),
        ("othello", "size", (4, 16), (2, 7, 18)),
        ("hex", "size", (3, 19), (2, 20)),
        ("breakthrough", "size", (6, 16), (5, 17)),
        ("kalah", "pits", (1, 10), (0, 11)),
        ("kalah", "seeds", (1, 6), (0, 7)),
        (MORRIS, "size", (), (7,)),
    ],
)
def test_parameters_keep_to_their_limits(name, parameter, taken, refused):
    for value in taken:
        game = ag.load(name, **{parameter: value})
        assert f"{parameter}={value}" in game.rules
        assert ag.load(name, game.rules) == game
        assert game.initial_state().legal_moves()
    for value in refused:
        with pytest.raises(ag.ParameterError, match=parameter):
            ag.load(name, **{parameter: value})


@pytest.mark.parametrize(
    ("title", "moves"),
    [
        pytest.param(FOUR, "a c b c f d g", id="a line does not wrap round the edge"),
        pytest.param("connect-four line=5", "a a b b c c d", id="four are not five"),
        pytest.param(SMALL_HEX, "a1 c1 b2 a3 c3", id="the other diagonal is no chain"),
        pytest.param(SMALL_HEX, "a1 a2 b1 a3 c1", id="the other player's edges do not count"),
    ],
)
def test_what_does_not_end_a_game(title, moves):
    assert reached(title, None, moves).outcome is None


@pytest.mark.parametrize("rules", ["line=8", "columns=4,rows=4,line=5", "columns=5,rows=9,line=10"])
def test_a_line_that_cannot_fit_is_refused(rules):
    for make in (type(ag.load(FOUR)), lambda rules: ag.load(FOUR, rules)):
        with pytest.raises(ag.ParameterError, match=r"a line of \d+ cannot fit on a board of"):
            make(rules)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [("columns=5,rows=4,line=5", "a a b b c c d d e"), ("columns=4,rows=5,line=5", "a b a b a b a b a")],
)  # fmt: skip
def test_a_line_that_fits_in_one_direction_can_be_made(rules, moves):
    assert ag.play(ag.load(FOUR, rules), moves).outcome == ag.Outcome(FIRST, "line")


@pytest.mark.parametrize(
    ("title", "told", "untold"),
    [
        ("hex size=5", ["5 by 5", "swap"], ["no-swap", "11"]),
        ("hex no-swap", ["11 by 11"], ["swap"]),
        ("connect-four columns=9,line=5", ["9 columns and 6 rows", "5 discs"], ["Four", "parameter"]),
        (SMALL_OTHELLO, ["4 by 4"], ["8"]),
        (PAWNS, ["6 by 6"], ["8"]),
        ("kalah pits=3,seeds=1", ["3 pits", "1 seed."], ["6", "4"]),
    ],
)  # fmt: skip
def test_a_description_tells_these_rules_only(title, told, untold):
    text = " ".join(load(title).describe())
    assert [words for words in told + untold if words in text] == told
