"""What a look declares, as it shows in pictures, text boards, events and the notation."""

import re
from collections import Counter
from textwrap import dedent
from xml.etree import ElementTree

import pytest

import abstract_games as ag
from abstract_games import kit
from abstract_games.kit.events import changes
from tests.support import drawn_games as drawn
from tests.support.positions import random_game

FIRST, SECOND = ag.Player
GAMES = [
    drawn.Intersections,
    drawn.Honeycomb,
    drawn.Holed,
    drawn.Numbered,
    drawn.Blocks,
    drawn.Building,
    drawn.Lettered,
    drawn.Hunting,
    drawn.Giving,
    drawn.Fencing,
]


def having(picture, attribute):
    return ElementTree.fromstring(picture).findall(f".//*[@{attribute}]")


def words(element):
    return [each.text for each in element.iterfind(".//{*}text")]


def starts_with_board(state, diagram):
    return str(state).startswith(dedent(diagram).lstrip("\n"))


def with_look(game, **look):
    return type("Restyled", (game,), {"look": kit.Look(**look)})()


def centre(element):
    return tuple(map(float, re.findall(r"[\d.]+", element[0].get("transform"))[:2]))


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: kit.Look(colours="red"), TypeError, "Look.colours must be a pair"),
        (lambda: kit.Look(colours=("red",)), ValueError, "Look.colours must be a pair"),
        (lambda: kit.Look(colours=("red", 3)), TypeError, "Look.colours must be a colour.*not 3"),
        (lambda: kit.Look(colours=("red", "blu")), ValueError, "must be a colour.*not 'blu'"),
        (lambda: kit.Look(surface='red"/><script>'), ValueError, "Look.surface must be a colour"),
        (lambda: kit.Look(surface="url(#other)"), ValueError, "Look.surface must be a colour"),
        (lambda: kit.Look(surface="#12345"), ValueError, "Look.surface must be a colour"),
        (lambda: kit.Look(surface="rgb(1, 2)"), ValueError, "Look.surface must be a colour"),
        (lambda: kit.Look(surface="red\n"), ValueError, "Look.surface must be a colour"),
        (lambda: kit.Look(piece=None), TypeError, "Look.piece must be a word"),
        (lambda: kit.Look(piece="a\x1b[2J"), ValueError, "Look.piece must be a word"),
        (lambda: kit.Look(shape="blob"), ValueError, "Look.shape must be 'disc', .*not 'blob'"),
        (lambda: kit.Look(pattern="dots"), ValueError, "Look.pattern must be 'plain'"),
        (lambda: kit.Look(figures={"king": "K"}), TypeError, r"\['king'\] must be a kit.Figure"),
        (lambda: kit.Look(figures=[kit.Figure()]), TypeError, "Look.figures must be a dict"),
        (lambda: kit.Look(hidden="ko"), TypeError, "Look.hidden must be a tuple of names"),
        (lambda: kit.Look(trays={"hand": 1}), TypeError, "must be a tuple of names, not 1"),
        (lambda: kit.Figure(letter=""), ValueError, "Figure.letter must be one to four"),
        (lambda: kit.Figure(size=float("nan")), ValueError, "Figure.size must be from 0.1"),
        (lambda: kit.Figure(owner=1), TypeError, "Figure.owner must be an ag.Player"),
        (lambda: kit.Region("a1"), TypeError, "Region.cells must be a kit.Cells"),
        (lambda: kit.Region(kit.Row("a").all, "glow"), ValueError, "Region.style must be"),
        (lambda: type("Bad", (drawn.Placing,), {"look": "red"}), TypeError, "Bad.look must be a"),
        (lambda: type("Bad", (drawn.Placing,), {"look": kit.Look}), TypeError, "Bad.look must be"),
    ],
)
def test_a_bad_declaration_is_refused_when_it_is_made(make, error, message):
    with pytest.raises(error, match=message):
        make()


@pytest.mark.parametrize(
    "colour", ["Teal", "#abc", "#A1B2C3D4", "rgb(1, 2, 3)", "hsl(120deg 50% 40% / .5)"]
)
def test_colours_of_css_are_painted(colour):
    assert f'fill="{colour}"' in with_look(drawn.Placing, surface=colour).initial_state().svg()


@pytest.mark.parametrize(
    ("look", "message"),
    [
        ({"figures": {"kings": kit.Figure()}}, "'kings', which is no kind.*'knight' or 'king'"),
        ({"hidden": ["ko"]}, "'ko', which is no field"),
        ({"trays": {"hand": ["a1"]}}, "'a1', which names another place"),
        ({"figures": {"king": kit.Figure(letter="#")}}, "letters for king are both '#'"),
        ({"figures": {"king": kit.Figure(letter="Ki")}}, "must be one character"),
        ({"figures": dict.fromkeys(["king", "knight"], kit.Figure(letter="K"))}, "both have"),
    ],
)
def test_a_look_that_does_not_fit_its_game_is_refused(look, message):
    with pytest.raises(ValueError, match=message):
        str(with_look(drawn.Unlettered, **look).initial_state())


def test_a_piece_on_no_place_is_not_lost_silently():
    with pytest.raises(ValueError, match="a piece on 'hand', which is neither a cell"):
        str(with_look(drawn.Giving).initial_state())


@pytest.mark.parametrize("kind", GAMES)
def test_a_picture_holds_every_piece_and_target_and_a_position_reads_back(kind):
    game = kind()
    moves, states = random_game(game, 0, max_moves=4)
    picture, after = states[-2].svg(moves[-1]), states[-1]
    assert sorted(it.get("data-target") for it in having(picture, "data-target")) == sorted(
        after.targets()
    )
    pieces = Counter(each.get("data-at") for each in having(picture, "data-at"))
    assert pieces == {place: len(pile) for place, pile in after.pieces().items()}
    assert [each.text for each in having(picture, "data-status")] == [str(after).split("\n")[-1]]
    assert game.parse_state(game.format_state(after)) == after


def test_letters_are_in_the_text_and_the_notation_and_older_notation_still_reads():
    game, before = drawn.Lettered(), drawn.Unlettered()
    assert before.format_state(before.initial_state()) == "ki1/KI1 1"
    assert game.format_state(game.initial_state()) == "nk1/NK1 1"
    assert str(game.initial_state()).startswith("2  n k .\n1  N K .\n")
    assert game.parse_state("ki1/KI1 1") == game.initial_state()
    with pytest.raises(ag.NotationError, match="holds 'i'"):
        game.parse_state("ni1/NI1 1")


def test_a_subclass_that_only_draws_is_the_same_game_with_the_same_notation():
    class Crowned(drawn.Lettered):
        look = kit.Look(figures={"king": kit.Figure("crowned", letter="R")})

        def marked_regions(self, p):
            yield kit.Region(p.my_kings, "tint")

        def marked_win(self, p):
            return p.their_kings

        def caption(self, p, player):
            return ["ready"]

    game = Crowned()
    assert (game.name, game.format_state(game.initial_state())) == ("lettered", "nk1/NK1 1")
    assert "\n1  K R .\n" in str(game.initial_state())
    assert "player 1 (K, R): ready" in str(game.initial_state())


def test_kinds_with_no_drawing_of_their_own_are_told_apart_by_their_letters():
    game = with_look(drawn.Unlettered, figures={"king": kit.Figure(letter="Q")})
    printed = {it.get("data-at"): words(it) for it in having(game.initial_state().svg(), "data-at")}
    assert printed == {"a1": [], "a2": [], "b1": ["Q"], "b2": ["Q"]}


def test_a_kind_can_be_one_players_or_nobodys():
    state = ag.play(drawn.Hunting(), "b1-a1")
    assert state.pieces() == {
        "a1": [(FIRST, "fox")],
        "a3": [(SECOND, "goose")],
        "b3": [(SECOND, "goose")],
        "c2": [(None, "rock")],
    }
    assert "player 1 (f): 1 fox\nplayer 2 (g): 2 geese\n" in str(state)
    assert words(ElementTree.fromstring(state.svg())).count("<&") == 2 + 1  # and the emblem


def test_a_piece_stands_on_levels_and_only_the_piece_moves():
    game = drawn.Building()
    state, move = game.initial_state(), game.parse_move("a1-b1")
    assert state.explain(move) == (kit.Moved(FIRST, "worker", "a1", "b1"),)
    assert state.apply(move).pieces()["b1"] == [(None, "level")] * 3 + [(FIRST, "worker")]
    assert str(state.apply(move)).startswith("3   .  . 3^\n2   .  1  .\n1   1 3x  o\n")


def test_a_level_that_rises_under_a_piece_is_one_event():
    level, worker = (None, "level"), (FIRST, "worker")
    found = changes({"a1": [level, worker]}, {"a1": [level, level, worker]}, ["a1"])
    assert list(map(str, found)) == ["a level goes on a1"]


def test_a_piece_moves_though_the_move_does_not_name_it_unless_that_is_a_guess():
    king, rook = [(FIRST, "king")], [(FIRST, "rook")]
    assert changes({"e1": king, "h1": rook}, {"g1": king, "f1": rook}, ["e1", "g1"]) == [
        kit.Moved(FIRST, "king", "e1", "g1"),
        kit.Moved(FIRST, "rook", "h1", "f1"),
    ]
    both = changes({"a1": rook, "b1": rook}, {"c1": rook, "d1": rook}, [])
    assert [type(each) for each in both] == [kit.Removed] * 2 + [kit.Placed] * 2


def test_a_promoted_piece_moves_and_then_changes():
    before = {"a7": [(FIRST, "pawn")], "b8": [(SECOND, "rook")]}
    assert changes(before, {"b8": [(FIRST, "queen")]}, ["a7", "b8"]) == [
        kit.Removed(SECOND, "rook", "b8"),
        kit.Moved(FIRST, "pawn", "a7", "b8"),
        kit.Changed(FIRST, "queen", "b8"),
    ]


def test_a_hexagon_a_grid_with_holes_and_numbered_squares_as_text():
    assert starts_with_board(
        ag.play(drawn.Honeycomb(), "a1 e5"),
        """
              a b c d
          1  x . .   e
         2  . . . .
        3  . . . . .
         4  . . . .
          5  . . o
        """,
    )
    holed = "4  . . .\n3  .   . .\n2  . . . .\n1    x . .\n   a b c d\n"
    assert starts_with_board(ag.play(drawn.Holed(), "b1"), holed)
    numbered = "  .   .     7   8\n.   .     5   6\n  x   .     3   4\n.   .     1   2\n"
    assert str(ag.play(drawn.Numbered(), "3")).startswith(numbered)


def test_intersections_have_their_own_letters_and_their_dots():
    state = ag.play(drawn.Intersections(), "j1 c3")
    assert "3  . . o . . . + . .\n" in str(state)
    assert "1  . . . . . . . . x\n   a b c d e f g h j\n" in str(state)


def test_walls_lie_between_their_cells_and_are_clicked_there():
    game = drawn.Fencing()
    state, move = ag.play(game, "a1h"), game.parse_move("b2v")
    assert starts_with_board(
        state.apply(move),
        """
        3  .   . | o
                 |
        2  .   . | .
           -----
        1  x   .   .
           a   b   c
        """,
    )
    assert state.explain(move) == (kit.Placed(None, "wall", "b2v"),)
    assert state.clicks(move) == ("b2v",)
    assert "b2v" in state.targets()
    at = {each.get("data-at"): each for each in having(state.svg(), "data-at")}
    (x, y), (far_x, far_y) = centre(at["a1"]), centre(at["c3"])
    left, top = map(float, re.findall(r"[\d.]+", at["a1h"][0][0].get("d"))[:2])
    assert left < x
    assert abs(top - (y + (far_y - y) / 4)) < (far_x - x) / 10


def test_a_piece_in_a_tray_is_clicked_and_travels():
    game = drawn.Giving()
    state, move = game.initial_state(), game.parse_move("slqf")
    assert state.clicks(move) == ("slqf",)
    assert set(state.targets()) == set(drawn.TRAITS)
    assert kit.Moved(None, "slqf", "slqf", "hand") in state.explain(move)
    assert "in hand: slqf\n" in str(state.apply(move))


def test_a_claimed_region_bears_one_more_piece_of_its_owners():
    claimed, open_ = (ag.play(drawn.Blocks(), f"a1 d4 b1 c4 {it}").svg() for it in ("a2", "a3"))
    assert claimed.count("crimson") == open_.count("crimson") + 1
    assert claimed.count("royalblue") == open_.count("royalblue")


@pytest.mark.parametrize(
    ("game", "moves", "won"),
    [
        (drawn.Placing(), "a1 a2 b1 b2 e5 e4 c1 c2 d1", "a1 b1 c1 d1"),
        (ag.load("connect-four"), "a b a b g g a b a", "a1 a2 a3 a4"),
        (ag.load("hex", size=3), "a1 b1 c1 b2 a2 c2 a3", "a1 a2 a3"),
        (ag.load("hex", size=3), "a1 a2 b1 b2 a3 c2", "a2 b2 c2"),
    ],
)
def test_the_picture_of_a_won_game_rings_the_cells_that_won(game, moves, won):
    assert not having(ag.play(game, moves.rpartition(" ")[0]).svg(), "data-winning")
    picture = ag.play(game, moves).svg()
    (rings,) = having(picture, "data-winning")
    circles = re.findall(r"M([\d.]+) ([\d.]+)h0a([\d.]+)", rings[0].get("d"))
    ringed = {(round(float(x), 1), round(float(y) + float(r), 1)) for x, y, r in circles}
    pieces = having(picture, "data-at")
    assert {it.get("data-at") for it in pieces if centre(it) in ringed} == set(won.split())


def test_dimples_are_a_shade_of_the_surface_where_holes_show_the_paper():
    def round_cells(pattern):
        game = with_look(drawn.Intersections, pattern=pattern, surface="#123456")
        paths = having(game.initial_state().svg(), "d")
        cells = len(game.board)
        return {it.get("fill") for it in paths if it.get("d").count("M") == cells}

    assert round_cells("dimples") == {"#123456", "#000"}
    assert "#123456" not in round_cells("holes")


def test_players_who_own_nothing_get_no_lines_under_the_board():
    state = drawn.Giving().initial_state()
    assert "player 2" not in str(state)
    assert "player 2" not in words(ElementTree.fromstring(state.svg()))
