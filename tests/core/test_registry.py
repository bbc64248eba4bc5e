"""Finding games by name, plug-ins included."""

import pytest

import abstract_games as ag
from abstract_games import records
from tests.support.processes import output_of

HEAP = "def entry(rules=None): return Heap()"


def test_names_ignore_case_and_spaces():
    game = ag.load(" HighRise ", rules="Movement-Only")
    assert (game.name, game.rules) == ("highrise", "movement-only")
    assert ag.rule_sets("BOOP") == ("standard", "rulebook")


@pytest.mark.parametrize("name", ["boop", "highrise", "connect-four", "nine-mens-morris", "hex"])
def test_a_title_names_its_game(name):
    assert ag.load(ag.load(name).title.upper()).name == name


@pytest.mark.parametrize(
    ("other", "name"),
    {
        "Reversi": "othello",
        "CONNECT4": "connect-four",
        "mancala": "kalah",
        "draughts": "checkers",
    }.items(),
)
def test_a_game_has_other_names_unless_a_plug_in_takes_them(other, name, plug_in):
    assert ag.load(other).name == name
    plug_in(other.lower(), f"def entry(): return Heap(name={other.lower()!r})")
    assert ag.load(other).name == other.lower()


def test_loading_a_game_imports_no_other():
    script = "import sys, abstract_games as a; a.load('boop'); print(*sys.modules)"
    games = {it.split(".")[2] for it in output_of(script).split() if "_games.games." in it}
    assert games == {"boop", "common"}


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ag.UnknownGameError, match="no game named 'shogi'") as caught:
        ag.load("shogi")
    assert caught.value.known == ag.available()
    with pytest.raises(ag.UnknownGameError, match="boop has no rule set named 'online'") as caught:
        ag.load("boop", "online")
    assert caught.value.known == ("standard", "rulebook")


def test_a_built_in_game_loads_nothing_heavy():
    script = (
        "import sys, abstract_games as a; a.load('boop'); a.load('highrise'); print(*sys.modules)"
    )
    assert not {"numpy", "numba", "hypothesis", "importlib.metadata"} & set(
        output_of(script).split()
    )


def test_a_plug_in_is_listed_loaded_and_read_from_records(plug_in):
    plug_in("heap", HEAP)
    assert "heap" in ag.available()
    assert (ag.load("Heap").name, ag.rule_sets("heap")) == ("heap", ("standard",))
    (record,) = records.loads('[Game "heap"]\n1. 3 2. 1')
    assert record.final_state.heap == 17


def test_a_plug_in_may_list_its_rule_sets(plug_in):
    plug_in(
        "heap", "def entry(rules='big'): return Heap(rules=rules)\nentry.rule_sets = 'big', 'small'"
    )
    assert (ag.load("heap").rules, ag.load("heap", "SMALL").rules) == ("big", "small")
    assert records.loads('[Game "heap"]')[0].game.rules == "big"
    with pytest.raises(ag.UnknownGameError, match="choose from big, small"):
        ag.load("heap", "standard")


def test_a_plug_in_that_ignores_the_rules_asked_for_is_not_believed(plug_in):
    plug_in("heap", HEAP)
    with pytest.raises(ag.UnknownGameError, match="no rule set named 'misere'"):
        ag.load("heap", "misere")


@pytest.mark.parametrize(
    ("source", "why"),
    {
        "import not_installed": "importing plugged_heap:entry raised ModuleNotFoundError",
        "raise SystemExit(3)": "raised SystemExit",
        "": "raised AttributeError",
        "def entry(rules=None): 1 / 0": "calling its entry raised ZeroDivisionError",
        "def entry(rules=None): return 7": "returned 7, which lacks format_move",
        "def entry(rules=None): return Heap(name='boop')": "its game is named 'boop'",
    }.items(),
)
def test_a_broken_plug_in_says_why_and_harms_no_other(plug_in, source, why):
    plug_in("heap", source)
    plug_in("pile", "def entry(rules=None): return Heap(name='pile')")
    with pytest.raises(ag.PluginError, match=why):
        ag.load("heap")
    assert {"boop", "heap", "pile"} <= set(ag.available())
    assert (ag.load("pile").name, ag.load("boop").name) == ("pile", "boop")


def test_a_plug_in_cannot_shadow_a_built_in(plug_in):
    plug_in("Boop", "def entry(rules=None): return Heap(name='boop')")
    assert ag.available().count("boop") == 1
    assert type(ag.load("Boop")).__name__ == "Boop"


def test_a_plug_in_keeps_the_name_of_a_classic(plug_in):
    plug_in("othello", "def entry(rules=None): return Heap(name='othello')")
    assert ag.available().count("othello") == 1
    assert type(ag.load("Othello")).__name__ == "Heap"


def test_two_packages_cannot_claim_one_name(plug_in):
    plug_in("heap", HEAP, "one")
    plug_in("heap", HEAP, "two")
    with pytest.raises(ag.PluginError, match="one:entry and two:entry"):
        ag.load("heap")


def test_the_tools_are_imported_when_first_named():
    assert output_of("import abstract_games as ag; print(ag.records.loads(''))") == "[]"
    assert not hasattr(ag, "nothing_of_the_kind")
