"""The pictures of states and moves."""

import re
import runpy
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games.games.boop import Boop, Kind, Piece
from abstract_games.games.boop.figures import figure
from abstract_games.games.boop.views import BoopPosition
from abstract_games.render import svg
from tests.support.positions import any_state, bed, random_game, skyline
from tests.support.processes import ROOT

CLASSICS = ["breakthrough", "connect-four", "hex", "kalah", "nine-mens-morris", "othello"]


def words(picture):
    return [each.text for each in ElementTree.fromstring(picture).iterfind(".//{*}text")]


def drawing(picture):
    return picture.partition("</title>")[2]


@given(st.data())
def test_any_picture_is_svg_that_cannot_clash_with_another(game, data):
    state = data.draw(any_state(game))
    for picture in (state._repr_svg_(), *map(state.svg, state.legal_moves()[::23])):
        root = ElementTree.fromstring(picture)
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        for element in root.iter():
            assert not {"id", "style", "href"} & set(element.attrib)
            assert element.get("class") in (None, "piece", "target")
            assert not element.tag.endswith(("style", "script", "use"))


@given(st.data())
def test_every_move_is_drawn_differently_and_unlike_the_bare_state(default_game, data):
    state = data.draw(any_state(default_game))
    moves = [move for move in state.legal_moves()[::7] if str(move) != "pass"]
    pictures = {drawing(state.svg(move)) for move in moves}
    assert len(pictures) == len(moves)
    # Two moves can lead to one state, so the bare pictures need not differ from each other.
    assert pictures.isdisjoint(drawing(state.apply(move).svg()) for move in moves)


def test_the_bed_shows_coordinates_pools_and_every_piece():
    picture = bed("K C c", [(3, 3), (7, 0)]).svg()
    assert {*"abcdef123456", "3 kittens, 3 cats", "7 kittens, 0 cats", "player 1 to place"} <= set(
        words(picture)
    )
    counts = [picture.count(figure(Piece(owner, kind))) for owner in ag.Player for kind in Kind]
    assert counts == [4 + 1, 4, 7 + 1, 1]  # a kitten also stands beside each name


def test_the_towers_show_sites_supplies_score_and_discards():
    state = skyline("1 | x x x x x x x x x x\n2 | x x x\n3 4 | O", (5, 1))
    shown = words(state.svg(ag.load("highrise").parse_move("2-1")))
    expected = {*"g123456789", "1 building", "2 buildings", "5 blocks left", "1 block left"}
    assert expected | {"2 blocks discarded"} <= set(shown)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("boop", {"size": 4, "pieces": 4}),
        ("boop", {"size": 5, "pieces": 12}),
        ("boop", {"size": 9, "pieces": 12}),
        ("highrise", {"sites": 4, "height": 4}),
        ("highrise", {"sites": 10, "height": 15}),
    ],
)
def test_at_any_size_every_target_is_drawn_and_the_pools_are_on_the_paper(name, parameters):
    state = random_game(ag.load(name, **parameters), 0, max_moves=4)[1][-1]
    root = ElementTree.fromstring(state.svg())
    targets = [each.get("data-target") for each in root.iterfind(".//*[@data-target]")]
    assert sorted(targets) == sorted(state.targets())
    for x, y in re.findall(r"translate\((\S+) (\S+)\) scale\(0?\.76\)", state.svg()):
        assert 12 < float(x) < float(root.get("width")) - 12
        assert 12 < float(y) < float(root.get("height")) - 12
    floors = range(1, parameters.get("height", 0) + 1)
    assert {*map(str, floors)} <= set(words(state.svg()))


def test_the_fields_that_a_variant_adds_are_shown():
    class Napping(BoopPosition):
        my_naps: int = 2
        their_naps: int = 3
        hour: int = 7

    class Sleepy(Boop):
        def start(self):
            return Napping(**vars(super().start()))

    state = Sleepy().initial_state()
    assert {"player 1: naps 2", "player 2: naps 3", "hour: 7"} <= set(words(state.svg()))
    assert "in the pool, naps 3\nhour: 7\n" in str(state)


def test_an_illegal_move_is_not_drawn(default_game):
    with pytest.raises(ag.IllegalMoveError):
        default_game.initial_state().svg(default_game.move_at(80))


@pytest.mark.parametrize("name", ["boop", "highrise", *CLASSICS])
def test_a_picture_is_text_that_a_notebook_draws_and_holds_every_piece_and_target(name):
    game = ag.load(name)
    moves, states = random_game(game, 0, max_moves=6)
    picture, after = states[-2].svg(moves[-1]), states[-1]
    assert isinstance(picture, str)
    root = ElementTree.fromstring(picture._repr_svg_())
    targets = [each.get("data-target") for each in root.iterfind(".//*[@data-target]")]
    assert sorted(targets) == sorted(after.targets())
    drawn = Counter(each.get("data-at") for each in root.iterfind(".//*[@data-at]"))
    assert drawn == {cell: len(stack) for cell, stack in after.pieces().items()}


def test_text_stays_text():
    assert words(svg.document(9, 9, "<&>", [svg.label(0, 0, "</text><b>", fill='"')])) == [
        "</text><b>"
    ]


def test_the_readmes_picture_is_up_to_date():
    script = runpy.run_path(str(ROOT / "tools" / "readme_picture.py"))
    assert script["PATH"].read_text(encoding="utf-8") == script["picture"]()
