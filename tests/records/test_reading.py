"""Reading format 1, as it is written and as people save it."""

import codecs
import io
import itertools
import logging
import warnings

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.records import Record, limits
from tests.support.toys import Heap

pytestmark = pytest.mark.filterwarnings("error")

BOOP = '[Game "boop"]\n'
CLEAN = """[Format "1"]
[Game "boop"]
[Rules "standard"]
[First "Zoë \\"Z\\" O'Neil"]
[Result "unfinished"]
[Final "6/6/3k2/6/1K4/6 7,0 7,0 1 place"]

{a quiet
start} 1. Kc3 2. Kd4 {boops c3 to b2}

[Game "highrise"]
[Rules "online"]
1.+5 2. 5-g pass
"""
EXPECTED = [
    Record(
        ag.load("boop"),
        "Kc3 Kd4",
        tags={"First": 'Zoë "Z" O\'Neil'},
        comments={0: "a quiet\nstart", 2: "boops c3 to b2"},
    ),
    Record(ag.load("highrise", "online"), "+5 5-g pass"),
]
SAVED = {
    "plain": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "blank lines": ("\n \n" + CLEAN.replace("]\n", "]  \n\n\t")).encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "tag case": CLEAN.replace("Game", "GAME").replace("Final", "final").encode(),
    "value case": CLEAN.replace('boop"', 'Boop"').replace("unfinished", "Unfinished").encode(),
    "curly quotes": CLEAN.replace(' "', " “").replace('"', "”").encode(),
    "joined files": CLEAN.replace('[Game "high', '\ufeff[Game "high').encode(),
    "joined with no newline": CLEAN.replace('\n\n[Game "high', '[Game "high').encode(),
    "joined with a mark only": CLEAN.replace('\n\n[Game "high', '\ufeff[Game "high').encode(),
    "Game before Format": (BOOP + CLEAN.replace(BOOP, "")).encode(),
    "titles": CLEAN.replace('"boop"', '"boop."').replace("highrise", "Snatch Highrise").encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_reads_the_same(saved, tmp_path):
    path = tmp_path / "two.game"
    path.write_bytes(saved)
    assert list(records.read(path)) == list(records.read(str(path))) == EXPECTED
    assert list(records.read(io.BytesIO(saved))) == EXPECTED


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_text_stream_reads_the_same_and_is_left_open(ending):
    stream = io.StringIO("\ufeff" + CLEAN.replace("\n", ending))
    assert list(records.read(stream)) == EXPECTED
    assert not stream.closed


def test_a_line_ending_split_between_two_chunks_is_one_ending():
    for padding in range(2040, 2056):
        with pytest.raises(ag.RecordError, match="line 3,"):
            records.loads(f"{BOOP}{' ' * padding}\r\nnonsense")


@pytest.mark.parametrize("text", ["", "\n\n", "\ufeff"])
def test_an_empty_file_holds_no_games(text):
    assert records.loads(text) == []


FORMAT = '[Format "1"]\n'


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (BOOP * 3, "standard 0, standard 0, standard 0"),
        ((FORMAT + BOOP) * 2, "standard 0, standard 0"),
        (f'{FORMAT}[Rules "rulebook"]\n{BOOP}', "rulebook 0"),
        (f"{BOOP}c3\n{BOOP}c3", "standard 1, standard 1"),
        (f"{BOOP}c3{FORMAT}{BOOP}c3 d4 {BOOP}", "standard 1, standard 2, standard 0"),
        (BOOP.strip() * 2 + FORMAT + BOOP, "standard 0, standard 0, standard 0"),
        (f'{BOOP}{FORMAT}[Rules "rulebook"]\nc3\n' * 2, "rulebook 1, rulebook 1"),
        (f'{BOOP}{FORMAT}[Rules "rulebook"]\n{BOOP}c3', "standard 0, rulebook 1"),
        (f'{BOOP}[Rules "rulebook"]\n{FORMAT}{BOOP}c3', "rulebook 0, standard 1"),
        (f"{BOOP}{FORMAT}{FORMAT}{BOOP}c3", "standard 0, standard 1"),
    ],
)
def test_where_a_game_starts(text, games):
    with warnings.catch_warnings(action="ignore"):
        found = records.loads(text)
    assert ", ".join(f"{each.game.rules} {len(each.moves)}" for each in found) == games


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        (f"{BOOP}c3\n\n{{Round 2}}\n{BOOP}", [{}, {0: "Round 2"}]),
        (f"{BOOP}c3 {{a}}\n \n{{b}} {{c}}\n\n{BOOP}{{d}}", [{1: "a"}, {0: "b\nc\nd"}]),
        (f"{BOOP}c3\n{{a}}\n\n{BOOP}", [{1: "a"}, {}]),
        (f"{BOOP}\nc3 {{a\n\nb}} {{c}}\n{BOOP}", [{1: "a\n\nb\nc"}, {}]),
        (f"{BOOP}c3\n\n{{a}}\nd4\n{BOOP}", [{1: "a"}, {}]),
        (f"{BOOP}c3\n\n{{the end}}\n", [{1: "the end"}]),
        (f"{BOOP}\n{{no moves}}\n\n{BOOP}", [{0: "no moves"}, {}]),
        (f"{BOOP}{{a}}\n{FORMAT}{{b}}\n{BOOP}c3", [{0: "a"}, {0: "b"}]),
    ],
)
def test_whose_a_comment_between_games_is(text, comments):
    assert [record.comments for record in records.loads(text)] == comments


def test_a_game_that_ends_among_its_tags_gives_a_warning():
    with pytest.warns(records.RecordWarning, match="line 3, game 2: .* cut off"):
        assert len(records.loads(f"{BOOP}c3\n{FORMAT}{BOOP}")) == 2


POSITION = "6/6/6/6/6/K5 7,0 8,0 2 place"


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        (name, "Rulebook", "Rules")
        for name in ("RuleSet", "rule_set", "Ruels", "GameRules", "Varient")
    ]
    + [(name, POSITION, "Start") for name in ("Setup", "StartPosition", "Strat", "InitialState")],
)
def test_a_misspelt_tag_is_refused_but_not_in_a_written_game(name, value, meant):
    with pytest.raises(ag.RecordError, match=f"line 2.*no tag {name}.* meant is {meant}"):
        records.loads(f'{BOOP}[{name} "{value}"]\nc3')
    record = Record(ag.load("boop"), "c3", tags={name: value})
    assert records.loads(records.dumps(record)) == [record]


@pytest.mark.parametrize(
    "tags",
    [
        {"Site": "rulebook", "EndPosition": POSITION},
        {"HouseRules": "no take-backs", "StartTime": "19:30", "SetUp": "1", "RuleSet": ""},
        {"RuleSet": "rulebook", "Rules": "standard"},
        {"Setup": POSITION, "Start": POSITION},
    ],
)
def test_other_tags_are_not_taken_for_misspelt_ones(tags):
    (record,) = records.loads(BOOP + "".join(f'[{name} "{tags[name]}"]\n' for name in tags))
    assert tags.items() <= dict(record.tags).items()


def test_tags_are_kept_in_order_as_spelt_and_found_in_any_case():
    (record,) = records.loads(BOOP + '[zeta "a\\\\b\\nc\\r"]\n[Alpha_2 ""]')
    assert list(record.tags)[3:5] == ["zeta", "Alpha_2"]
    assert (record.tags["ZETA"], record.tags["Game"]) == ("a\\b\nc\r", "boop")


def test_comments_have_escapes_and_several_are_joined():
    (record,) = records.loads(BOOP + 'c3{a \\{b\\} \\\\ \\o/}{\n\\[Tag "x"]} 2. {late}d4')
    assert record.comments == {1: 'a {b} \\ \\o/\n\n[Tag "x"]\nlate'}


def test_a_start_in_the_middle_of_a_turn_is_turn_one():
    text = '[Game "highrise"]\n[Start "x/././././././././. 69,70 2 build 0"]\n1. +1 2. +2'
    assert len(records.loads(text)[0].moves) == 2


def test_a_termination_allows_any_result_of_a_game_that_is_not_over():
    (record,) = records.loads(BOOP + '[Result "second"]\n[Termination "resigned"]\nc3')
    assert (record.result, record.winner) == ("second", ag.Player.SECOND)


WON = BOOP + '[Start "6/6/6/6/6/CC4 5,1 8,0 1 place"]\n'
FAULTS = [
    ("We played on Sunday.", 1, "expected a tag"),
    (BOOP + "c3 and then d4", 2, "cannot read 'and'"),
    ("{just a comment}", 1, "no Game tag"),
    ('[Format "1"]\nc3', 1, "no Game tag"),
    ('[Format "2"]\n' + BOOP, 1, "format '2'"),
    ('[First "Ada"]\n' + BOOP, 1, "first tag is Format or Game"),
    ('[Game "shogi"]\n\ne4', 1, "no game named 'shogi'"),
    (BOOP + '[Rules "online"]', 2, "no rule set named 'online'"),
    ('[Game "hex"]\n[Rules "size=99"]', 2, "size must be from 3 to 19"),
    (BOOP + '[Start "6/6 8,0 8,0 1 place"]', 2, "in Start: .*6 ranks"),
    (BOOP + '[A "1"]\n[a "2"]', 3, "already on line 2"),
    (BOOP + 'c3\n[A "1"]', 3, "comes after moves"),
    (BOOP + '[Variant "x"]', 2, "meant is Rules"),
    (BOOP + '[rule "x"]', 2, "meant is Rules"),
    (BOOP + '[FEN "x"]', 2, "meant is Start"),
    (BOOP + '[Position "x"]', 2, "meant is Start"),
    (BOOP + '[2nd "x"]', 2, "a tag's name"),
    (BOOP + "[A x]", 2, "a tag is a whole line"),
    (BOOP + '[A "x"] c3', 2, "a tag is a whole line"),
    (BOOP + '[A "x"] [B "y"]', 2, "only one tag"),
    ('[Format "1"] [Game "boop"]', 1, "only one tag"),
    (BOOP + 'c3 [A "1"]', 2, "comes after moves"),
    (BOOP + "c3[4]", 2, r"cannot read '\[4]'"),
    (BOOP + "[A “x”] [B “y”]", 2, "only one tag"),
    (BOOP + '[A "C:\\temp"]', 2, "not an escape"),
    (BOOP + '[A "x\\"]', 2, "not an escape"),
    (BOOP + "c3\nc3", 3, "'c3' is illegal: c3 already holds a kitten"),
    (BOOP + "1. c3 3. d4", 2, "this is turn 2"),
    (BOOP + "1. 1. c3", 2, "no move follows"),
    (BOOP + "1. c3\n2.\n", 3, "no move follows"),
    ('[Game "highrise"]\n1. +1 2. 1-2 3. +3', 2, "player 2 has not finished turn 2"),
    (BOOP + "c3 1-0", 2, "Result"),
    ('[Game "highrise"]\n+1 0-1', 2, "Result"),
    (BOOP + "c3 {open\n\n", 2, "never closed"),
    (BOOP + "c3 {a\n{b}}", 3, "inside the comment from line 2"),
    (BOOP + "c3 {a\n" + BOOP + "c3 }", 3, "a tag inside the comment"),
    (BOOP + "c3 }", 2, "closes no comment"),
    (BOOP + '[Final "6/6/6/6/6/6 8,0 8,0 1 place"]\nc3', 2, "cut off"),
    (BOOP + '[Result "1-0"]', 2, "first, second, draw or unfinished"),
    (BOOP + '[Result "first"]\nc3', 2, "not over"),
    (WON + '[Result "unfinished"]\nCc1', 3, "the moves end the game"),
    (WON + '[Result "draw"]\n[Termination "agreed"]\nCc1', 3, "the moves end the game"),
    (WON + "Cc1\nKa6", 4, "the game is over"),
]


@pytest.mark.parametrize(("text", "line", "why"), FAULTS)
def test_a_fault_is_named_with_its_line(text, line, why):
    with pytest.raises(ag.RecordError, match=why) as caught:
        records.loads(text)
    assert caught.value.line == line


def test_an_error_names_the_file_line_game_and_cause_after_the_games_before_it(tmp_path):
    path = tmp_path / "club.game"
    path.write_text(f"{BOOP}c3\n{BOOP}c3\nKg7")
    games = records.read(path)
    assert len(next(games).moves) == 1
    with pytest.raises(ag.RecordError) as caught:
        next(games)
    assert (caught.value.source, caught.value.line, caught.value.text) == (str(path), 5, "Kg7")
    assert str(caught.value).startswith(f"{path}, line 5, game 2: cannot read 'Kg7'")


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (CLEAN.encode("latin-1"), "line 4.*not UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "not valid utf-16"),
    ],
    ids=["latin-1", "cut"],
)
def test_other_encodings_are_refused(saved, why):
    with pytest.raises(ag.RecordError, match=why):
        list(records.read(io.BytesIO(saved)))


class Endless:
    def __init__(self, start, repeated):
        self.chunks = itertools.chain([start], repeated)

    def readline(self, _size):
        return next(self.chunks)


def test_reading_is_lazy():
    games = records.read(Endless("\n", itertools.cycle([BOOP, "c3\n"])))
    assert len(list(itertools.islice(games, 5))) == 5


@pytest.mark.parametrize(
    ("start", "repeated", "why"),
    [
        (BOOP, itertools.repeat("c3" * 999), limits.LINE_TOO_LONG),
        (BOOP + "{", itertools.repeat("words " * 99 + "\n"), limits.COMMENT_TOO_LONG),
        (BOOP, itertools.repeat("{words}" * 99 + "\n"), limits.COMMENT_TOO_LONG),
        (BOOP, itertools.repeat("Kb1 Ka2\n"), limits.TOO_MANY_MOVES),
        (BOOP, (f'[T{n} ""]\n' for n in itertools.count()), limits.TOO_MANY_TAGS),
    ],
    ids=["line", "comment", "comments", "moves", "tags"],
)
def test_endless_input_is_refused_at_a_limit(start, repeated, why):
    with pytest.raises(ag.RecordError, match=why):
        next(records.read(Endless(start, repeated)))


@pytest.mark.parametrize(
    "rules", ["standard,columns=5,rows=4", " Rows=4, columns=5", "line=4,rows=4,columns=5"]
)
def test_rules_hold_parameters_in_any_order(rules):
    game, text = (
        ag.load("connect-four", columns=5, rows=4),
        f'[Game "Connect Four"]\n[Rules "{rules}"]',
    )
    assert records.loads(text) == [Record(game, tags={"Game": "Connect Four", "Rules": rules})]
    assert records.loads(text, [game])[0].game is game
    with pytest.raises(ag.RecordError, match="meant is Rules"):
        records.loads(text.replace("Rules", "Parameters"))


def test_a_parameter_given_as_a_tag_is_not_passed_over():
    for rules in ("", '[Rules "no-swap"]\n'):
        with pytest.raises(ag.RecordError, match=r'belongs in Rules: \[Rules "size=5"\]'):
            records.loads(f'[Game "hex"]\n{rules}[Size "5"]\na1')
    for harmless in ('[Size "11"]', '[Size "large"]', '[Rules "size=5"]\n[Size "5"]'):
        assert "Size" in records.loads(f'[Game "hex"]\n{harmless}\na1')[0].tags
    written = Record(ag.load("hex"), tags={"Size": "5"})
    assert records.loads(records.dumps(written)) == [written]


def test_a_long_file_is_read_alike_by_the_compiled_rules(monkeypatch, caplog):
    monkeypatch.setattr("abstract_games.accelerating.MOVES_BEFORE_COMPILING", 4)
    caplog.set_level(logging.INFO, "abstract_games.batch")
    game = ag.load("connect-four", columns=15, rows=4)  # which no other test compiles
    written = [Record(game, "a b"), Record(Heap(), "1 2 3 1")] * 2
    records.loads(records.dumps(written), [Heap()])
    assert not caplog.messages
    assert records.loads(records.dumps(written * 2), [Heap()]) == written * 2
    assert caplog.messages == ["compiling connect-four..."]
    with pytest.raises(ag.RecordError, match="game 5: 'a' is illegal"):
        records.loads(records.dumps([*written, Record(game, "a a a a")]) + "a", [Heap()])


def test_unregistered_games_can_be_given():
    games = [Heap(rules="short", size=5), Heap()]
    first, second = records.loads('[Game "heap"]\n3\n[Game "HEAP"]\n[Rules "short"]\n3', games)
    assert (first.final_state.heap, second.final_state.heap) == (18, 2)
    with pytest.raises(ag.RecordError, match="choose from short, standard"):
        records.loads('[Game "heap"]\n[Rules "long"]', games)


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: records.read(CLEAN), r"records\.loads"),
        (lambda: records.read(None), "a path or a stream, not None"),
        (lambda: records.loads(None), "a string, not None"),
        (lambda: records.loads(b""), "a string, not b''"),
        (lambda: records.loads("", Heap()), "a list of games"),
        (lambda: records.loads("", ["heap"]), "a list of games"),
        (lambda: records.dumps(None), "only records can be written, not None"),
        (lambda: records.dumps(""), "only records can be written, not ''"),
        (lambda: Record("boop"), "such as ag.load gives, not 'boop'"),
        (lambda: Record(Heap(), None), "moves must be"),
        (lambda: Record(Heap(), comments=["nice"]), "comments must be a dictionary"),
        (lambda: Record(Heap()).with_tags(None), "tags must be a dictionary"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, why):
    with pytest.raises(TypeError, match=why):
        call()
