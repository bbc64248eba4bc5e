"""``analyse FILE`` and ``solve``."""

from pathlib import Path

import pytest

from abstract_games import agents, records

# In the heap game, a move that leaves a multiple of 4 wins. Moves 1 and 2 throw a win away.
GAMES = """[Game "heap"]
[Start "6 1"]
[First "Ada"]
[Event "Café"]

{Round 1} 1. 1 {Review: I was not sure} 2. 2 3. 3 {at last}

[Game "heap"]
[Start "5 1"]
[Termination "resigned"]
[Result "first"]

1. 1
"""
FIRST_REMARK = "Review: blunder, -100%; better is 2."


@pytest.fixture
def file(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap()")
    path = Path("club.game")
    path.write_text(GAMES, encoding="utf-8")
    return path


def test_it_prints_the_turning_points(run, file):
    lines = [line.split() for line in run("analyse club.game").out.splitlines()]
    assert lines[2] == ["1", "player", "1", "1", "100%", "100%", "->", "0%", "2", *lines[2][9:]]
    assert lines[3][:9] == ["2", "player", "2", "2", "100%", "0%", "->", "100%", "1"]
    assert " ".join(lines[4]) == "1 blunder by player 1, 1 by player 2"
    assert " ".join(lines[6]) == "0 blunders by player 1, 0 by player 2"
    assert "the worst 1 are shown" in run("analyse club.game --top 1").out
    assert file.read_text(encoding="utf-8") == GAMES


def test_json(run, file):
    first, second = run("analyse club.game --json").json()
    assert [(each["best"], each["loss"]) for each in first["moves"]] == [
        ("2", 1),
        ("1", 1),
        ("3", 0),
    ]
    assert (first["turning_points"], second["turning_points"]) == ([1, 2], [])
    assert (second["number"], second["result"]) == (2, "first")


def test_writing_back_loses_nothing_and_can_be_repeated(run, file):
    before = list(records.read(file))
    assert run("analyse club.game --write").code == 0
    after, once = list(records.read(file)), file.read_bytes()
    assert after[0].comments == {
        0: "Round 1",
        1: f"Review: I was not sure\n{FIRST_REMARK}",
        2: "Review: blunder, -100%; better is 1.",
        3: "at last",
    }
    assert (after[0].moves, after[0].tags) == (before[0].moves, before[0].tags)
    assert after[1] == before[1]
    assert run("analyse club.game --write").code == 0
    assert file.read_bytes() == once


def test_an_outdated_remark_goes_but_not_what_a_person_added(run, file):
    file.write_text(
        GAMES.replace("{at last}", f"{{{FIRST_REMARK}\nmine}}") + f"{{{FIRST_REMARK} Or 3?}}",
        encoding="utf-8",
    )
    run("analyse club.game --out new.game")
    first, second = records.read("new.game")
    assert (first.comments[3], second.comments[1]) == ("mine", f"{FIRST_REMARK} Or 3?")


def test_the_page_has_the_review(run, file):
    assert run("analyse club.game --html club.html").code == 0
    games = list(records.read(file))
    expected = records.to_html(games, reviews=map(agents.review, games))
    assert Path("club.html").read_text(encoding="utf-8") == expected != records.to_html(games)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("club.game --out taken.game", "--force"),
        ("club.game --html taken.game", "--force"),
        ("club.game --out ./club.game --force", "use --write"),
        ("club.game --html club.game --force", "the record itself"),
        ("club.game --out new.game --html new.game --force", "new.game"),
        ("club.game --write --out new.game", "not both"),
        ("club.game --write --seconds 0", "more than 0"),
        ("club.game --moves 1", "does not go with a FILE"),
        ("boop --write", "does not go with a GAME"),
        ("- --write", "give --out"),
        ("missing.game --write", "missing.game: No such file"),
        ("taken.game --write", "line 1"),
        ("bop", "boop"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(run, file, line, words):
    Path("taken.game").write_text("notes")
    files = {path: path.read_bytes() for path in Path().iterdir()}
    done = run(f"analyse {line}")
    assert done.code != 0
    assert words in done.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == files


def test_a_file_that_changes_during_the_review_is_not_overwritten(run, file, monkeypatch):
    review = agents.review

    def edited_meanwhile(record, **options):
        file.write_text(GAMES + "{new}", encoding="utf-8")
        return review(record, **options)

    monkeypatch.setattr(agents, "review", edited_meanwhile)
    assert "another program" in run("analyse club.game --write").err
    assert file.read_text(encoding="utf-8") == GAMES + "{new}"


def test_a_games_name_comes_before_a_files(run, file):
    file.rename("heap")
    assert "expected score" in run("analyse heap --iterations 9").out
    assert "blunder" in run("analyse ./heap").out


def test_solve(run, plug_in):
    plug_in("heap", "def entry(rules=None): return Heap()")
    plug_in("drawn", "def entry(rules=None): return Heap(DrawnState, 5, 'drawn')")
    assert run("solve heap --position '5 1'").out == "player 1 wins in 3 turns: 1 1 3\n"
    assert run("solve heap --position '0 1'").out == "player 2 has already won\n"
    assert run("solve heap --turns 4").out == "neither player can force a win within 4 turns\n"
    assert "proven draw" in run("solve drawn").out
    assert run("solve drawn --json").json()["drawn"] is True
    assert run("solve boop --seconds 0.02").out.endswith("; the time ran out\n")


def test_solve_for_the_margin(run):
    # The two seeds fall in the store and in the other pit, which leaves 1 against 3.
    tiny = "solve kalah --rules pits=1,seeds=2 --margin"
    assert run(tiny).out == "player 2 wins by 2: a\n"
    assert run(f"{tiny} --moves a").out == "player 2 wins by 2\n"
    assert run(f"{tiny} --json").json().items() >= {"winner": 2, "margin": 2, "line": ["a"]}.items()
    assert run("solve othello --margin --seconds 0.02").out == "undecided; the time ran out\n"
    assert run(f"{tiny} --turns 3").code == 2
    assert "lacks margin_of" in run("solve boop --margin").err


def test_solve_says_how_far_it_got_on_ctrl_c(run, monkeypatch):
    def interrupted(*_, progress, **__):
        progress(3, 500)
        raise KeyboardInterrupt

    monkeypatch.setattr(agents, "solve", interrupted)
    done = run("solve boop")
    assert (done.code, done.out) == (130, "neither player can force a win within 3 turns\n")
