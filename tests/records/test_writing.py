"""Building records and writing them."""

import copy
import io
import pickle
import stat
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games import records, testing
from abstract_games.records import Record
from tests.support.positions import random_game
from tests.support.scale import SCALE

BOOP = ag.load("boop")
GAMES = [
    ag.load("boop", "rulebook"),
    ag.load("highrise"),
    ag.load("highrise", "online"),
    ag.load("breakthrough", size=6),
    ag.load("connect-four", columns=5, rows=4, line=3),
    ag.load("hex", size=4),
    ag.load("kalah", pits=3, seeds=2),
    ag.load("nine-mens-morris"),
    ag.load("othello", size=4),
]
NOTICED = ag.RecordError, records.RecordWarning
ANY_TEXT = st.text() | st.text('{}[]\\"“”nr \n\t\x85\u2028\ufeff\0Game')


def test_the_written_form():
    record = Record(BOOP, tags={"First": "Ada"}).with_move("c3").with_move("d4", "boops c3 to b2")
    assert records.dumps(record).splitlines() == [
        '[Format "1"]',
        '[Game "boop"]',
        '[Rules "standard"]',
        '[First "Ada"]',
        '[Result "unfinished"]',
        '[Final "6/6/3k2/6/1K4/6 7,0 7,0 1 place"]',
        "",
        "1. Kc3 2. Kd4 {boops c3 to b2}",
    ]


@settings(max_examples=40 * SCALE)
@given(st.sampled_from(GAMES), st.data())
def test_a_game_from_any_start_survives_the_round_trip(played, data):
    whole = data.draw(testing.whole_games(played, max_moves=120))
    skipped = data.draw(st.integers(0, len(whole.moves)))
    record = Record(played, whole.moves[skipped:], start=list(whole.states())[skipped])
    assert records.loads(records.dumps([whole, record])) == [whole, record]


@given(st.lists(ANY_TEXT, min_size=4, max_size=4))
def test_any_tag_value_or_comment_survives_or_is_refused(texts):
    value, *comments = texts
    record = Record(BOOP, "c3 d4", tags={"Note": value}, comments=dict(enumerate(comments)))
    stream = io.BytesIO()
    if "\r" in "".join(comments):
        with pytest.raises(ag.RecordError, match="carriage return"):
            records.write(record, stream)
    else:
        records.write(record, stream)
        assert list(records.read(io.BytesIO(stream.getvalue()))) == [record]


def assert_every_cut_is_noticed(record):
    text = records.dumps(record).rstrip()
    for end in range(1, len(text)):
        with warnings.catch_warnings(action="error"), pytest.raises(NOTICED):
            records.loads(text[:end], [record.game])


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_written_game_cut_anywhere_is_noticed(game):
    for seed in range(SCALE):
        assert_every_cut_is_noticed(Record(game, random_game(game, seed)[0][:12]))


@pytest.mark.parametrize(
    "record",
    [
        Record(BOOP, "Kb1 Ka2 Kb1 Ka2"),
        Record(ag.load("highrise", "online"), "+1 pass pass pass"),
    ],
    ids=repr,
)
def test_a_cut_is_noticed_even_where_the_final_position_stood_before(record):
    assert records.loads(records.dumps(record)) == [record]
    assert_every_cut_is_noticed(record)


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (Record(BOOP, tags={"Note": "\ud800"}), "cannot be written in UTF-8"),
        (Record(BOOP, tags={"Note": "\\" * 600_000}), "line is longer"),
        (Record(BOOP, comments={0: "\n" * 1_000_001}), "comment is longer"),
        (Record(BOOP, tags={f"T{n}": "" for n in range(1000)}), "1,000 tags"),
    ],
    ids=["surrogate", "line", "comment", "tags"],
)
def test_a_failure_leaves_the_old_file_whole(record, why, tmp_path):
    path = tmp_path / "kept.game"
    path.write_text("old")
    with pytest.raises(ag.RecordError, match=f"game 2: .*{why}"):
        records.write([Record(BOOP), record], path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_file_can_be_rewritten_from_itself_through_a_link_and_keeps_its_mode(tmp_path):
    path, link = tmp_path / "real.game", tmp_path / "link.game"
    records.write([Record(BOOP, "c3")] * 3, path)
    path.chmod(0o640)
    link.symlink_to(path)
    records.write((each.with_move("a1") for each in records.read(link)), link)
    assert list(records.read(path)) == [Record(BOOP, "c3 a1")] * 3
    assert (link.is_symlink(), stat.S_IMODE(path.stat().st_mode)) == (True, 0o640)


def test_a_missing_folder_is_named_as_it_was_given(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nowhere/a\.game"):
        records.write([], tmp_path / "nowhere" / "a.game")


def test_a_record_built_move_by_move_equals_one_built_at_once():
    moves = ["Kb1", "Ka2"] * 3000
    record = empty = Record(BOOP)
    for move in moves:
        record = record.with_move(move)
    whole = Record(BOOP, moves)
    assert (record, hash(record), empty.moves) == (whole, hash(whole), ())
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == whole
    assert record.up_to(256) == Record(BOOP, moves[:256])
    with pytest.raises(AttributeError):
        record.moves = ()


def test_states_begin_with_the_start_and_turns_are_numbered():
    game = ag.load("highrise")
    record = Record(game, "+1 1-2 +3 +4")
    assert list(record.states()) == [ag.play(game, record.moves[:count]) for count in range(5)]
    assert list(record.turn_numbers()) == [1, 2, 2, 3]


def test_a_resignation_ends_the_record_until_it_is_taken_back():
    record = Record(BOOP, "c3 d4").with_comments({2: "oops"})
    resigned = record.with_tags({"Termination": "resigned", "Result": "first"})
    assert records.loads(records.dumps(resigned))[0].winner is ag.Player.FIRST
    with pytest.raises(ag.GameError, match="has ended"):
        resigned.with_move("a1")
    assert resigned.with_tags({"termination": None}) == record
    assert resigned.up_to(1) == Record(BOOP, "c3")
    assert Record(BOOP, record.moves, tags=resigned.tags, comments=resigned.comments) == resigned


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"moves": "c3 c3"}, "already holds"),
        ({"tags": {"two words": ""}}, "a tag's name"),
        ({"tags": {"Round": 3}}, "must be text"),
        ({"tags": {"a": "", "A": ""}}, "letter case"),
        ({"tags": {"Game": "highrise"}}, "Game is 'boop'"),
        ({"tags": {"Result": "draw"}}, "not over"),
        ({"comments": {1: "early"}}, "belongs to none"),
        ({"start": ag.load("boop", "rulebook").initial_state()}, "not a state of"),
    ],
)
def test_a_record_cannot_be_made_untrue(arguments, why):
    with pytest.raises(ag.GameError, match=why):
        Record(BOOP, **arguments)


def test_any_move_can_be_given_a_comment():
    ended = {"Termination": "resigned", "Result": "first"}
    record = Record(BOOP, "c3 d4 a1", tags=ended, comments={1: "old", 2: "wrong", 3: "kept"})
    changed = record.with_comments({0: "a game", 1: "new", 2: None})
    assert changed == Record(
        BOOP, "c3 d4 a1", tags=ended, comments={0: "a game", 1: "new", 3: "kept"}
    )
    assert record.comments[1] == "old"
    for number in (-1, 4, "1"):
        with pytest.raises(ag.GameError, match="none of the 3 moves"):
            record.with_comments({number: "lost"})


@pytest.mark.parametrize("true", [{"Game": "boop"}, {"game": "BOOP"}, {"Rules": "standard"}])
def test_a_tag_that_describes_the_game_hides_no_other(true):
    tags = {"First": "Ada", "Termination": "resigned", "Result": "second"}
    (record,) = records.loads(records.dumps(Record(BOOP, "c3", tags=true | tags)))
    assert tags.items() <= dict(record.tags).items()


@given(st.lists(st.tuples(st.sampled_from(["", "c3"]), ANY_TEXT), max_size=3), st.data())
def test_written_files_can_be_joined_with_or_without_a_newline(games, data):
    written = [
        Record(BOOP, moves, tags={"Note": f'{text}"][Format "1'}, comments=comments)
        for moves, text in games
        for comments in ({}, {len(moves.split()): text.replace("\r", "")})
    ]
    glue = data.draw(st.sampled_from(["", "\n", "\n\n", "\ufeff"]))
    assert records.loads(glue.join(records.dumps(each).rstrip("\n") for each in written)) == written


def test_comments_can_be_pickled_and_not_changed():
    comments = Record(BOOP, "c3", comments={1: "the centre"}).comments
    assert pickle.loads(pickle.dumps(comments)) == copy.deepcopy(comments) == {1: "the centre"}
    with pytest.raises(TypeError):
        comments[1] = "the edge"
