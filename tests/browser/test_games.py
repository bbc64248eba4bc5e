"""The built-in games, by clicks alone."""

import random

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.core.clicks import orders_of
from abstract_games.games.boop import Graduate
from abstract_games.games.highrise import Build, Swap, Transfer
from tests.support.positions import random_game

CLASSICS = sorted(set(ag.available()) - {"boop", "highrise"})


def game_with(game, *wanted):
    """The moves of a short, finished random game in which each kind of move is made."""
    played = (random_game(game, seed, max_moves=70) for seed in range(200))
    return min(
        (
            moves
            for moves, states in played
            if states[-1].outcome and all(any(map(is_wanted, moves)) for is_wanted in wanted)
        ),
        key=len,
    )


def play_through(me, game, moves):
    """Each move is clicked in any one of its orders, and now and then after a wrong click."""
    rng, state = random.Random(0), game.initial_state()
    for move in moves:
        me.wait_for_turn()
        starts = {
            order[0] for each in state.legal_moves() for order in orders_of(game, state, each)
        }
        assert me.marked("legal") == starts
        targets = state.targets() if isinstance(state, ag.Clickable) else ()
        if (wrong := sorted(set(targets) - starts)) and rng.random() < 0.2:
            me.click(rng.choice(wrong))
            me.sees("#status.alarm", "")
        me.click(*rng.choice(orders_of(game, state, move)))
        state = state.apply(move)
        me.sees_position(game.format_state(state))
    assert me.saved().moves == tuple(moves)
    return state


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("boop", [lambda move: isinstance(move, Graduate)]),
        (
            "highrise",
            [
                lambda move: isinstance(move, Swap),
                lambda move: isinstance(move, Transfer),
                lambda move: isinstance(move, Build) and len(set(move.sites)) == 2,
            ],
        ),
    ],
    ids=["boop", "highrise"],
)
def test_a_whole_game(visit, name, wanted):
    game, me = ag.load(name), visit().start(name)
    winner = play_through(me, game, game_with(game, *wanted)).outcome.winner
    me.sees("#status", f"Player {winner.value} wins")


@pytest.mark.parametrize("name", CLASSICS)
def test_some_moves_of_a_classic(visit, name):
    game = ag.load(name)
    moves, _ = random_game(game, 1, max_moves=24 if name == "nine-mens-morris" else 4)
    play_through(visit().start(name), game, moves)


def test_rules_and_parameters_are_chosen_and_shown(visit):
    me = visit().start("hex", rules="no-swap", size=5)
    game = ag.load("hex", "no-swap", size=5)
    assert me.saved().game == game
    me.page.click("#show-rules")
    me.sees("#sheet", game.describe()[0])
    me.page.keyboard.press("Escape")
    me.page.click("#new")
    assert [me.page.input_value(each) for each in ("#rule-set", "[name=size]")] == ["no-swap", "5"]


def test_on_a_phone_targets_can_be_touched_and_the_whole_board_can_be_seen(visit):
    me = visit(width=360)
    for game in map(ag.load, ag.available()):
        me.open(records.Record(game))
        me.sees_position(game.format_state(game.initial_state()))
        targets = me.page.locator("#board [data-target]")
        boxes = targets.evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
        )
        sizes = [min(box["width"], box["height"]) for box in boxes]
        assert not sizes or 30 <= max(sizes) < 80, game
        if me.page.is_visible("text=Whole board"):
            me.page.click("#zoom")
        assert me.page.evaluate("document.documentElement.scrollWidth") <= 360, game
        for part in ("#board > *", "#prompt"):
            box = me.page.locator(part).bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 360, game
            assert box["y"] + box["height"] <= 800, game


def test_the_arrow_keys_go_through_hexagons_row_by_row(visit):
    me = visit().start("hex", size=5)
    me.wait_for_turn()
    for key, cell in [("Down", "a2"), ("Right", "b2"), ("Down", "b3"), ("Up", "b2"), ("Up", "b1")]:
        me.page.keyboard.press(f"Arrow{key}")
        assert me.page.evaluate("document.activeElement.dataset.target") == cell


def test_a_build_is_clicked_in_any_order(visit):
    me = visit().start("highrise")
    me.click("+5")
    me.sees_moves("+5")
    me.wait_for_turn()
    me.click("+7", "+3", "+7")
    me.sees_moves("+5", "+377")
    towers = "xxooxxxxo/O/xooooxooxx/O/xxoxoooxxo/O/xxooxoooo/X/X/X 14,10 1 move 0"
    me.page.click("#home")
    me.start("highrise", position=towers).sees_position(towers)
    me.click("+6", "+g", "end build")
    me.sees_moves("+g6")


def test_a_third_site_is_refused_by_its_rule_and_the_build_goes_on(visit):
    me = visit().start("highrise", position="./././././x/./././. 69,70 2 reply 0")
    me.click("+1", "+2", "+3")
    me.sees("#status.alarm", "at most two sites")
    me.click("end build")
    me.sees_moves("+12")


def test_a_piece_can_be_picked_from_the_pool_and_each_seat_shows_its_own(visit):
    me = visit().start("boop", position="6/6/6/6/6/6 5,3 8,0 1 place")
    me.page.click("[data-presses=cat]")
    me.click("c3")
    me.sees_moves("Cc3")
    for player in (1, 2):
        emblem = me.page.inner_html(f'#board [data-player="{player}"]')
        assert me.page.inner_html(f".seat:nth-child({player}) svg") == emblem


@pytest.mark.parametrize("clicks", [("kitten", "cat", "c3"), ("d4", "c3", "cat")])
def test_a_piece_is_chosen_before_or_after_its_square_and_minds_change(visit, clicks):
    me = visit().start("boop", position="6/6/6/6/6/6 5,3 8,0 1 place")
    me.click(*clicks)
    me.sees_moves("Cc3")
    me.wait_for_turn()
    me.click("c3")
    me.sees("#status.alarm", "c3")
