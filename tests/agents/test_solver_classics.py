"""The solver, against published values and against plain minimax on OpenSpiel's games."""

import random

import pyspiel
import pytest

import abstract_games as ag
from abstract_games.agents import solve, solve_margin
from abstract_games.games import othello
from tests.support.scale import SCALE

FIRST, SECOND = ag.Player


def value(game, state=None):
    """1, 0 or -1 for the first player."""
    solution = solve(game, state or game.initial_state(), 500)
    assert solution.winner or solution.drawn
    return {FIRST: 1, None: 0, SECOND: -1}[solution.winner]


# From the readme of Christophe Steininger's solver, github.com/ChristopheSteininger/c4.
@pytest.mark.parametrize(
    ("columns", "rows", "winner", "turns"), [(4, 4, None, None), (6, 4, SECOND, 24)]
)
def test_connect_four_on_small_boards(columns, rows, winner, turns):
    game = ag.load("connect-four", columns=columns, rows=rows)
    solution = solve(game, game.initial_state(), 500)
    assert (solution.winner, solution.turns, solution.drawn) == (winner, turns, winner is None)


# From Pascal Pons's benchmark, as that solver keeps it in tst/data/7x6/midgame_L2.txt. Columns
# count from 0. A score is 22 less the discs that the winner needs, negative if the mover loses.
@pytest.mark.parametrize(
    ("columns", "score"),
    [
        ("135656121001550660610465", 1),
        ("543033051252220504442054", -1),
        ("613055042604511126453330", 0),
        ("545321146111125440262445", -2),
        ("114513650151123563366402", -2),
        ("644015062012560133265550", 1),
        ("651423456656215344554043", 0),
        ("612521135302462506641421", 2),
        ("642123434105614614402222", 2),
        ("134325423022043053415101", -2),
    ],
)
def test_connect_four_with_18_moves_left(columns, score):
    game = ag.load("connect-four")
    assert len(columns) == 42 - 18
    solution = solve(game, ag.play(game, ["abcdefg"[int(each)] for each in columns]), 18)
    if score == 0:
        assert solution.drawn
    else:
        last_move = 2 * (22 - abs(score)) - (score > 0)
        assert (solution.winner, solution.turns) == (FIRST if score > 0 else SECOND, last_move - 24)


def test_the_second_player_wins_othello_4_by_4():
    """As Wikipedia's "Computer Othello" reports."""
    assert value(ag.load("othello", size=4)) == -1


def test_hex_4_by_4_is_won_on_the_short_diagonal_alone():
    """As ``minimax`` below finds too, given half a minute."""
    game = ag.load("hex", "no-swap", size=4)
    start = game.initial_state()
    winning = {str(move) for move in start.legal_moves() if value(game, start.apply(move)) == 1}
    assert winning == {"d1", "c2", "b3", "a4"}


# The first player's margins, from github.com/condeDeveloper/kalah. It has our rule of capture. The
# better known table of Irving, Donkers and Uiterwijk is for a capture even opposite an empty pit.
@pytest.mark.parametrize(
    ("pits", "seeds", "margin"), [(2, 4, -10), (3, 1, 0), (3, 3, 2), (3, 6, -8), (6, 1, 2)]
)
def test_kalah_with_few_seeds(pits, seeds, margin):
    game = ag.load("kalah", pits=pits, seeds=seeds)
    found = solve_margin(game, game.initial_state())
    assert found.margin * (1 if found.winner is FIRST else -1) == margin


# Problems 1, 4 and 9 of the French Othello Federation, as github.com/abulmo/edax-reversi keeps
# them: the squares from a1, the mover, the best moves, and the mover's margin.
@pytest.mark.parametrize(
    ("squares", "mover", "best", "margin"),
    [
        ("--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--", "X", "g8", 18),
        ("-XXXXXX-X-XXXOO-XOXXXOOXXXOXOOOX-OXOOXXX--OOOXXX--OOXX----XOXXO-", "X", "a5 h8", 0),
        ("--XOXX--O-OOXXXX-OOOXXXX-XOXXXOXXXOXOOOXOXXOXOXX--OXOO----OOOO--", "O", "a4 g7", -8),
    ],
)
def test_othello_endgames(squares, mover, best, margin):
    game = ag.load("othello")
    mine, theirs = (
        game.board.cells(cell.name for cell in game.board if squares[cell.index] == letter)
        for letter in ("XO" if mover == "X" else "OX")
    )
    found = solve_margin(game, game.state(othello.Position(mine=mine, theirs=theirs)))
    assert found.margin * (1 if found.winner is FIRST else -1) == margin
    assert str(found.line[0]) == best.split()[0]


class TooLarge(Exception):
    pass


def minimax(state, known, most=3000):
    """The first player's return in one of OpenSpiel's states."""
    if state.is_terminal():
        return state.returns()[0]
    key = str(state), state.current_player()
    if key not in known:
        if len(known) > most:
            raise TooLarge
        sign, best = 1 - 2 * state.current_player(), -1
        for action in state.legal_actions():
            best = max(best, sign * minimax(state.child(action), known, most))
            if best == 1:
                break
        known[key] = sign * best
    return known[key]


def move_text(state, action):
    match state.get_game().get_type().short_name:
        case "connect_four":
            return "abcdefg"[action]
        case "mancala":
            return "abcdef"[(action - 1) % 7]
    return state.action_to_string(action)


@pytest.mark.parametrize(
    ("name", "rules", "theirs"),
    [
        ("connect-four", None, "connect_four"),
        ("connect-four", "columns=4,rows=4", "connect_four(columns=4,rows=4)"),
        ("hex", "no-swap,size=4", "hex(board_size=4)"),
        ("othello", None, "othello"),
        ("kalah", None, "mancala"),
    ],
)
def test_endgames_agree_with_minimax_on_openspiel(name, rules, theirs):
    """Back from the end of random games, for as long as minimax is quick."""
    game, rng, values = ag.load(name, rules), random.Random(0), []
    games = 6 * SCALE
    for _ in range(games):
        pairs = [(game.initial_state(), pyspiel.load_game(theirs).new_initial_state())]
        while not pairs[-1][1].is_terminal():
            ours, other = pairs[-1]
            action = rng.choice(other.legal_actions())
            pairs.append((ag.play(game, move_text(other, action), ours), other.child(action)))
        known = {}
        for ours, other in reversed(pairs):
            try:
                values.append(minimax(other, known))
            except TooLarge:
                break
            assert value(game, ours) == values[-1]
    assert {-1, 1} <= set(values)
    assert len(values) > 2 * games
