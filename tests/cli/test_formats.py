"""SGF, PGN and PDN on the command line."""

from pathlib import Path

import pytest

from abstract_games import records

OTHELLO = '[Black "Ada"]\n[Result "40-24"]\n1. F5 D6 {a note} 2. C3 D3\n'


def test_convert_joins_files_and_follows_the_suffix(run):
    Path("a.pgn").write_text(OTHELLO)
    assert run("convert a.pgn a.pgn b.game --game othello").out == "wrote 2 games to b.game\n"
    assert Path("b.game").read_text().startswith('[Format "1"]\n[Game "othello"]')
    assert run("convert b.game c.PGN").code == 0
    assert [each["tags"]["First"] for each in run("replay c.PGN --json").json()] == ["Ada"] * 2
    assert "1. F5 D6 {a note} 2. C3 D3 40-24" in run("convert b.game - --to pgn").out


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("a.pgn old.game --game othello", "give --force"),
        ("a.pgn a.pgn --game othello --force", "is one of the records"),
        ("a.pgn new.txt --game othello", "names no format"),
        ("a.pgn new.sgf --game othello", "SGF holds go or hex, not othello"),
        ("a.pgn old.game --force", "a.pgn, line 3, game 1: move 1, 'F5'"),
    ],
)
def test_a_conversion_that_fails_changes_nothing(run, line, problem):
    files = {"a.pgn": OTHELLO, "old.game": "as it was"}
    for name, text in files.items():
        Path(name).write_text(text)
    done = run(f"convert {line}")
    assert (done.code, problem in done.err) == (1, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_replay_tells_an_agreed_result(run):
    Path("a.txt").write_text("(;SZ[5]KM[0]RE[W+3];B[cc];W[];B[])")
    assert "result: second, agreed" in run("replay a.txt --from sgf").out


@pytest.mark.usefixtures("interpreted")
def test_analyse_writes_a_file_back_in_the_format_that_it_was_in(run):
    blunder = "(;GM[11]SZ[3]RU[no-swap]PB[Ada];B[b2]BL[9];W[b1];B[a1];W[c1];B[c3];W[a2])"
    Path("a.sgf").write_text(blunder)
    records.write(records.read("a.sgf"), "ours.sgf", format="game")
    for name, start in (("a.sgf", "(;"), ("ours.sgf", "[Format")):
        assert run(f"analyse {name} --iterations 200 --write").code == 0
        text = Path(name).read_text()
        assert text.startswith(start)
        assert all(part in text for part in ("Ada", "BL[9]", "Review: "))


@pytest.mark.usefixtures("interpreted")
@pytest.mark.parametrize(
    ("name", "text", "loss"),
    [
        ("a.pgn", "1. f5 (1. d3) d6 *", "1 side variation"),
        ("a.sgf", "(;GM[11]SZ[3];B[a2];W[swap];W[b2])", "the cells and colours"),
        ("a.sgf", "(;GM[1]SZ[5];B[];W[];B[])", "the passes after the end"),
    ],
)
def test_analyse_never_replaces_a_file_that_would_lose_something(run, name, text, loss):
    Path(name).write_text(text)
    done = run(f"analyse {name} --game othello --iterations 2 --write")
    assert (done.code, f"--write would lose {loss}" in done.err) == (1, True)
    assert Path(name).read_text() == text
    assert run(f"analyse {name} --game othello --iterations 2 --out b.game").code == 0
