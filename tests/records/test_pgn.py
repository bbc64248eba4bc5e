"""PGN and PDN. The outside judge of chess is python-chess."""

import io
import random

import chess
import chess.pgn
import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.records import Record
from tests.support.random_records import random_record
from tests.support.scale import SCALE

pytestmark = pytest.mark.filterwarnings("error::abstract_games.records.RecordWarning")

CLUB = """\
[Event "Club \\"A\\" night"]
[Date "2024.03.09"]
[White "Ada"]
[Black "Béa"]
[Result "0-1"]
[Variant "Standard"]

{ A trap. } 1.e4 e5 2. Nf3 $1 Nc6 3. Bc4 {Italian,
so far} 3... Nd4?! ; the bait
4. Nxe5?? Qg5 0-1 {White resigns}

{Next board}
[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 3 40"] [SetUp "1"]
40... Kd7 41. O-O-O+ *
"""


def read(text, format="pgn", **options):
    return records.loads(text, format=format, **options)


def texts(record):
    return " ".join(map(str, record.moves))


def test_players_dates_results_comments_and_set_ups_are_kept():
    trap, ending = read(CLUB)
    assert texts(trap) == "e2e4 e7e5 g1f3 b8c6 f1c4 c6d4 f3e5 d8g5"
    wanted = {"Event": 'Club "A" night', "Date": "2024.03.09", "First": "Ada", "Second": "Béa"}
    assert wanted.items() <= dict(trap.tags).items()
    assert (trap.result, trap.final_state.outcome) == ("second", None)
    assert trap.tags["Annotations"] == "3:$1 6:$6 7:$4"
    assert trap.comments == {0: "A trap.", 5: "Italian,\nso far", 6: "the bait", 8: "White resigns"}
    assert ending.tags["Final"] == "8/3k4/8/8/8/8/8/2KR4 b - - 5 41"
    assert (ending.result, ending.comments) == ("unfinished", {0: "Next board"})


def test_python_chess_reads_what_we_write_even_after_our_own_format():
    text = io.StringIO(records.dumps(records.loads(records.dumps(read(CLUB))), format="pgn"))
    trap, ending = chess.pgn.read_game(text), chess.pgn.read_game(text)
    assert trap.errors == ending.errors == []
    assert [trap.headers[name] for name in ("White", "Black", "Result")] == ["Ada", "Béa", "0-1"]
    assert [node.nags for node in trap.mainline() if node.nags] == [{1}, {6}, {4}]
    assert (trap.comments, trap.end().comments) == (["A trap."], ["White resigns"])
    assert ending.end().board().fen() == "8/3k4/8/8/8/8/8/2KR4 b - - 5 41"
    assert "40... Kd7 41. O-O-O+ *" in text.getvalue()


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "r3k2r/pP1p2Pp/8/2P1p3/3P1p2/8/Pp2P1pP/R3K2R w KQkq - 0 1",
        "6qk/q1q3pp/8/q7/1N1N3Q/8/PN1N1Q1Q/K7 b - - 0 1",
    ],
)
def test_algebraic_notation_agrees_with_python_chess(fen):
    game, rng = ag.load("chess"), random.Random(fen)
    for _ in range(SCALE):
        board, state = chess.Board(fen), game.parse_state(fen)
        while state.outcome is None and board.ply() < 25:
            for move in state.legal_moves():
                word = board.san(chess.Move.from_uci(str(move)))
                assert game.algebraic(state, move) == word
                assert list(game.readings(state, word)) == [[str(move)]]
            board.push_uci(str(move := rng.choice(state.legal_moves())))
            state = state.apply(move)


def test_side_variations_give_one_warning_that_counts_them():
    text = "1. e4 (1. d4 {a ) here} d5 (1... Nf6)) e5 *\n1. c4 (1. f4) *"
    with pytest.warns(records.RecordWarning) as caught:
        assert list(map(texts, read(text))) == ["e2e4 e7e5", "c2c4"]
    assert [str(each.message) for each in caught] == ["<stream>: left out 3 side variations"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('[Result "1-0"]\n1. e4 e5 2. Nf3', "line 2, game 1: no result follows the moves"),
        ('[Result "+/-"]\n*', "the result '\\+/-' is not understood"),
        ("%by a program\n1. e4 *", "left out 1 % line"),
    ],
)
def test_nothing_is_passed_over_silently(text, warning):
    with pytest.warns(records.RecordWarning, match=warning):
        read(text)


FAULTS = [
    ("1. e4 e5\n2. Ke3 *", 2, "move 3, 'Ke3', is illegal: no king of yours can go to e3"),
    ("1. e4 Zz9 *", 1, "move 2, 'Zz9', is no move"),
    ("1. f3 e5 2. g4 Qh4# 1-0", 1, "Result is first, but the moves end the game"),
    ('[Result "1-0"]\n1. e4 0-1', 1, "Result is 1-0, but the moves end with 0-1"),
    ('[Variant "Atomic"]\n1. e4 *', 1, "'Atomic' is no game that can be read"),
    ('[SetUp "1"]\n1. e4 *', 1, "there is no FEN"),
    ('[Site "?"]\n[FEN "8/8 w - -"]', 2, "in FEN: .*8 ranks"),
    ('[White "Ada"]\n[White "Béa"]', 2, "already on line 1"),
    ("[White Ada]", 1, "a tag looks like"),
    ('1. e4 {oh\n\n[Event "Next"]\n1. d4 {so} *', 1, "never closed"),
    ('1. e4 (1. d4\n[Event "Next"]\n1. d4 ) *', 1, "variation is never closed"),
    ("4 4 5 3 *", 1, "no move follows the number 4"),
    ("1 e4 e5 2", 1, "no move follows the number 2"),
    ("1. e4 ) *", 1, "closes no variation"),
    ("1. F5 D6 2. C3 D3", 1, "--game othello"),
    ("1. e4 " + "(" * 1001, 1, "nested deeper than the limit of 1,000"),
    ("1. e4 {" + ("x" * 9999 + "\n") * 101, 1, "comment is longer than the limit"),
    ("$1 " * 300_001, 1, "limit of 300,000 words"),
]


@pytest.mark.parametrize(("text", "line", "problem"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_names_the_file_the_game_and_the_line(tmp_path, text, line, problem):
    (path := tmp_path / "club.PGN").write_text(f"1. d4 *\n{text}", encoding="utf-8")
    games = records.read(path)
    assert texts(next(games)) == "d2d4"
    with pytest.raises(ag.RecordError, match=problem.replace("line 1", "line 2")) as caught:
        next(games)
    assert str(caught.value).startswith(f"{path}, line {line + 1}, game 2: ")


def test_taking_moves_back_takes_their_marks_and_the_stated_result_too():
    (record,) = read('[Result "2-0"]\n1. e4! e5? 2. Qh5?! 2-0')
    tags = record.up_to(2).tags
    assert (tags["Annotations"], tags.get("StatedResult")) == ("1:$1 2:$2", None)
    assert "Annotations" not in record.up_to(0).tags


def test_another_program_s_tags_do_not_become_ours():
    (record,) = read('[Event "?"]\n[Rules "FIDE"]\n[Start "9 am"]\n[1st "x"]\n[Game "3"]\n*')
    names = ("OriginalRules", "OriginalStart", "Original1st", "OriginalGame")
    assert [record.tags[name] for name in names] == ["FIDE", "9 am", "x", "3"]


def test_othello_leaves_out_passes_and_counts_discs():
    text = '[Black "Ada"]\n[Result "30-34"]\n1. D3 C3\n2. B3 B2\n3. F5 A3\n4. A1 C1\n5. E3\n'
    first, second = read(text + text, default_game="Othello")
    assert first == second
    assert texts(first) == "d3 c3 b3 b2 f5 a3 a1 c1 pass e3"
    assert (first.tags["First"], first.result) == ("Ada", "second")
    written = records.dumps(first, format="pgn")
    assert "4. A1 C1 5. E3 30-34" in written
    assert read(written)[0].moves == first.moves


def test_the_empty_squares_of_othello_go_to_the_winner():
    wiped_out = Record(ag.load("othello"), "e6f4e3f6g5d6e7f5c5")
    assert '[Result "64-0"]' in records.dumps(wiped_out, format="pgn")


def test_checkers_is_read_from_black_s_side():
    text = '[Black "Ada"]\n[Result "1-0"]\n[FEN "W:WK26,32:B6,14,22,K3-4."]\n1... 26x1 2. 3- 7 1-0'
    (record,) = read(text, "pdn")
    assert texts(record) == "26x17 17x10 10x1 3-7"
    assert (record.tags["First"], record.result) == ("Ada", "first")
    written = records.dumps(record, format="pdn")
    assert '[FEN "W:WK26,32:BK3,K4,6,14,22"]' in written
    assert "1... 26x17x10x1 2. 3-7 1-0" in written
    with pytest.raises(ag.RecordError, match="GameType '20' is no game that can be read"):
        read('[GameType "20"]\n1. 32-28 *', "pdn")


@pytest.mark.parametrize(
    ("title", "format"),
    [("chess", "pgn"), ("othello size=4", "pgn"), ("othello", "pgn"), ("checkers", "pdn")],
)
def test_a_game_reads_back_the_same(title, format):
    game = ag.load(*title.split())
    tags = {"First": 'A "\\" B]', "Level": "3"}
    for seed in range(4 * SCALE):
        whole = random_record(game, seed, 90)
        start = list(whole.states())[seed % 2]
        start = game.parse_state(game.format_state(start))  # a record holds no earlier past
        comments = {0: "a } b\nc", 1: '{\n[Event "x"]', 2: "%\n\n; (1-0)"}
        record = Record(game, whole.moves[seed % 2 :], start=start, tags=tags, comments=comments)
        (again,) = read(records.dumps(record, format=format), format)
        assert (again.start, again.moves, again.comments) == (start, record.moves, comments)
        assert dict(record.tags).items() <= dict(again.tags).items()


@pytest.mark.parametrize(
    ("name", "suffix", "tags", "problem"),
    [
        ("boop", "pgn", {}, "PGN holds chess or othello, not boop"),
        ("chess", "pdn", {}, "PDN holds checkers, not chess"),
        ("chess", "sgf", {}, "SGF holds go or hex, not chess"),
        ("chess", "pgn", {"Note": "two\nlines"}, "cannot hold 'two.nlines', as Note does"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(tmp_path, name, suffix, tags, problem):
    (path := tmp_path / f"old.{suffix}").write_text("as it was")
    with pytest.raises(ag.RecordError, match=problem):
        records.write(Record(ag.load(name), tags=tags), path)
    assert path.read_text() == "as it was"
