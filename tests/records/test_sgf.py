"""SGF. The outside judge of Go is sgfmill, with its own board."""

import io
import sys

import pytest
from sgfmill import sgf, sgf_moves

import abstract_games as ag
from abstract_games import records
from abstract_games.records import Record
from tests.support.random_records import random_record
from tests.support.scale import SCALE

pytestmark = pytest.mark.filterwarnings("error::abstract_games.records.RecordWarning")

TEACHING = """\
(;GM[1]FF[4]SZ[9]KM[0.50]HA[2]PB[Ada]PW[Béa]DT[2024-03-09]RE[W+2.5]
;AB[gc][cg]C[Two stones [a gift\\].]
;W[ia]WL[290];B[ai]C[a
corner]LB[ai:A][bi:B];W[tt];B[];W[])
"""


def read(text, **options):
    return records.loads(text, format="sgf", **options)


def texts(record):
    return " ".join(map(str, record.moves))


def test_players_dates_results_comments_and_set_ups_are_kept():
    (record,) = read(TEACHING)
    assert record.game == ag.load("go", size=9, komi=0.5)
    assert record.start.pieces().keys() == {"g7", "c3"}
    assert texts(record) == "j9 a1 pass pass"
    wanted = {"First": "Ada", "Second": "Béa", "Date": "2024-03-09", "StatedResult": "W+2.5"}
    assert wanted.items() <= dict(record.tags).items()
    assert record.comments == {0: "Two stones [a gift].", 2: "a\ncorner"}


def test_agreed_dead_stones_overrule_the_count_even_in_our_own_format():
    (record,) = records.loads(records.dumps(read(TEACHING)))
    assert record.final_state.outcome.winner is ag.Player.FIRST
    assert (record.result, record.tags["Termination"]) == ("second", "agreed")


def test_sgfmill_reads_what_we_write_even_after_our_own_format():
    text = records.dumps(records.loads(records.dumps(read(TEACHING))), format="sgf")
    game = sgf.Sgf_game.from_string(text)
    root, first, second, *_ = game.get_main_sequence()
    assert (game.get_size(), game.get_komi(), game.get_handicap()) == (9, 0.5, 2)
    assert (game.get_player_name("w"), root.get("RE")) == ("Béa", "W+2.5")
    assert root.get_setup_stones()[0] == {(6, 6), (2, 2)}
    assert (root.get("C"), first.get("WL")) == ("Two stones [a gift].", 290)
    assert second.get("LB") == [((0, 0), "A"), ((0, 1), "B")]


def test_sgfmill_reaches_the_same_stones():
    for seed in range(2 * SCALE):
        record = random_record(ag.load("go", size=9), seed, 100)
        game = sgf.Sgf_game.from_string(records.dumps(record, format="sgf"))
        board, moves = sgf_moves.get_setup_and_moves(game)
        for colour, point in moves:
            if point:
                board.play(*point, colour)
        stones = board.list_occupied_points()
        theirs = {f"{'abcdefghj'[file]}{rank + 1}": colour for colour, (rank, file) in stones}
        pieces = record.final_state.pieces().items()
        assert {cell: "bw"[pile[0][0].value - 1] for cell, pile in pieces} == theirs


@pytest.mark.parametrize(
    ("stated", "result", "termination"),
    [
        ("B+R", "first", "resigned"),
        ("W+Time", "second", "time"),
        ("b+0.5", "first", "agreed"),
        ("W+", "second", "unstated"),
        ("White wins by 3", "second", "unstated"),
        ("White resigns.", "first", "resigned"),
        ("Jigo", "draw", "unstated"),
        ("Void", "unfinished", None),
    ],
)
def test_a_stated_result_stands(stated, result, termination):
    (record,) = read(f"(;SZ[5]RE[{stated}];B[cc])")
    assert (record.result, record.tags.get("Termination")) == (result, termination)
    assert read(records.dumps(record, format="sgf")) == [record]


@pytest.mark.parametrize(
    "text", ["HA[2]AB[aa:ba];W[cc]", "HA[2];B[aa];B[ba];W[cc]", "AB[aa:ca];AE[ca];White[cc]"]
)
def test_ways_to_set_up_stones(text):
    (record,) = read(f"(;SZ[5]{text})")
    assert (record.start.pieces().keys(), texts(record)) == ({"a5", "b5"}, "c3")


HEX = [
    ("GM[11]SZ[5];B[b1];W[swap-pieces];B[c4];W[resign]", "b1 swap c4", "first"),
    # The players change colours, so player 1 has White's stones and edges from then on.
    ("GM[11]SZ[5];B[b1];W[swap-pieces];W[c4];B[resign]", "b1 swap d3", "first"),
    ("GM[11]SZ[5];B[b1];W[SWAP];W[c4];B[a5];W[resign]", "b1 swap d3 e1", "second"),
    ("GM[11]SZ[5]RE[B+];B[b1];W[swap-sides];W[c4]", "b1 swap d3", "first"),
    ("GM[11]SZ[3];B[a1];W[swap];W[a2];B[c1];W[b2];B[c3];W[c2];B[resign]", None, "first"),
    # On Little Golem, PB makes the moves that are marked W.
    ("EV[hex.ch.1]SZ[5]RE[B];W[ba];B[swap];W[cd]", "b1 swap c4", "first"),
    ("GM[11]SZ[5]RE[B+];W[b1];B[c4]", "a2 d3", "second"),
]


@pytest.mark.parametrize(("text", "moves", "result"), HEX)
def test_the_colours_tell_which_swap_it_is(text, moves, result):
    (record,) = read(f"(;{text})")
    assert (texts(record), record.result) == (moves or "a1 swap b1 a3 b2 c3 b3", result)
    assert read(records.dumps(record, format="sgf")) == [record]


def test_which_game_a_file_holds_if_it_does_not_say():
    text = "(;SZ[5];B[aa])"
    assert read(text)[0].game.name == "go"
    assert read(text, default_game="hex")[0].game.name == "hex"
    assert records.loads(text, format="hsgf")[0].game.name == "hex"
    assert read("(;GM[1]SZ[5];B[aa])", default_game="hex")[0].game.name == "go"


def test_the_main_line_goes_into_the_first_variation():
    text = "From a friend:\n(;SZ[5];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]C[)(]))"
    with pytest.warns(records.RecordWarning) as caught:
        assert texts(*read(text)) == "a5 b4 c3"
    message = "<stream>: left out 1 stray line and 2 side variations"
    assert [str(each.message) for each in caught] == [message]


@pytest.mark.parametrize(("encoding", "name"), [("ISO-8859-1", "Béa"), ("GB2312", "小林")])
def test_the_encoding_that_a_file_names_is_used(encoding, name):
    text = f"(;CA[{encoding}]SZ[5]PB[{name}])"
    for stream in (io.BytesIO(text.encode(encoding)), io.StringIO(text)):
        assert next(records.read(stream, format="sgf")).tags["First"] == name
    with pytest.raises(ag.RecordError, match="save it as UTF-8, or name its encoding in CA"):
        next(records.read(io.BytesIO(f"(;PB[{name}])".encode(encoding)), format="sgf"))


FAULTS = [
    ("(;SZ[5];B[aa]C[;\n;]\n;W[aa])", 3, r"move 2, 'W\[aa\]', is illegal: that point is taken"),
    ("(;SZ[5];B[aa];B[bb])", 1, r"move 2, 'B\[bb\]', is illegal: it is W's turn"),
    ("(;SZ[5];B[af])", 1, "'af' is no point on a board of size 5"),
    ("(;SZ[5];B[];W[];B[aa])", 1, "move 3.*is illegal"),
    ("(;SZ[5];B[aa]\n;AW[bb])", 2, "stones are set up after a move"),
    ("(;GM[11]SZ[5]RE[W+];B[a1];W[resign])", 1, "that player gives up"),
    ("(;GM[11]SZ[5];B[resign];W[a1])", 1, "a player has given up"),
    ("(;GM[2])", 1, "'2' is neither"),
    ("(;SZ[9:13])", 1, "square board"),
    ("(;SZ[25])", 1, "size must be from 5 to 19"),
    ("(;KM[2.75])", 1, "komi must be"),
    ("(;SZ[5];b[aa])", 1, "in capitals"),
    ("(;SZ[5]C[a [1] b?])", 1, "is outside a value"),
    ("(;SZ[5];B[aa];W[b", 1, "may have been cut off"),
    ("(;SZ[5];B[aa]);W[bb])", 1, "outside any game"),
    ("(;SZ[5];B)", 1, "this is not SGF"),
    ("(;" * 1001, 1, "nested deeper than the limit of 1,000"),
    ("(;C[" + ("x" * 9999 + "\n") * 501, 1, "longer than the limit of 5,000,000"),
]


@pytest.mark.parametrize(("text", "line", "problem"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_names_the_file_the_game_and_the_line(tmp_path, text, line, problem):
    (path := tmp_path / "club.Sgf").write_text(text)
    with pytest.raises(ag.RecordError, match=problem) as caught:
        list(records.read(path))
    assert (caught.value.source, caught.value.line) == (str(path), line)


@pytest.mark.parametrize("title", ["go size=5,komi=-2", "hex size=3", "hex no-swap,size=4"])
def test_a_game_reads_back_the_same(title):
    game = ag.load(*title.split())
    tags = {"First": "A [\\] B", "RU": "a:b", "Level": "3", "AB": "aa", "Annotations": "1:B[aa]"}
    for seed in range(8 * SCALE):
        whole = random_record(game, seed, 40)
        start = game.parse_state(game.format_state(list(whole.states())[seed % 2]))
        if getattr(start.position, "passes", 0):
            continue
        comments = {0: "a ] b\\\nc", 1: ")(;"}
        record = Record(game, whole.moves[seed % 2 :], start=start, tags=tags, comments=comments)
        (again,) = read(records.dumps(record, format="sgf"))
        assert (again.start, again.moves, again.comments) == (start, record.moves, comments)
        assert dict(again.tags) == dict(record.tags)


def test_without_its_extra_sgf_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sgfmill", None)
    with pytest.raises(ag.MissingExtraError, match=r"\[sgf\]"):
        read(TEACHING)


def test_a_start_that_is_more_than_stones_is_refused():
    game = ag.load("go", size=5)
    with pytest.raises(ag.RecordError, match="SGF sets up only stones"):
        records.dumps(Record(game, start=ag.play(game, "pass")), format="sgf")
