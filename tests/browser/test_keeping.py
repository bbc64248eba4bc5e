"""No game is lost, and none is invented."""

import json

from playwright.sync_api import expect

from abstract_games.records import Record
from tests.support.clicking import Person
from tests.support.serving import Server
from tests.support.toys import Heap


def kept_games(me):
    """The moves of each game in the browser's storage."""
    entries = me.page.evaluate("Object.values(localStorage).map(JSON.parse)")
    return sorted(each["record"].partition("\n\n")[2].strip() for each in entries)


def play(me, *moves):
    for move in moves:
        count = me.page.locator("#moves button").count()
        me.wait_for_turn()
        me.click(move)
        expect(me.page.locator("#moves button")).to_have_count(count + 1)
    return me


def test_reloading_and_restarting_lose_no_game(visit):
    first = Server.with_toys()
    try:
        me = play(visit(first.address).start("heap"), "3")
        me.page.reload()
        me.sees_moves("3")
    finally:
        first.stop()
    me.click("1")
    me.sees("#status", f"serve --port {first.port}")
    assert me.saved([Heap()]).moves == (3,)
    second = Server.with_toys(first.port)
    try:
        play(me, "2").page.close()
        later = visit(second.address)
        later.page.click("#kept >> text=heap")
        later.sees_moves("3", "2")
    finally:
        second.stop()


def test_two_tabs_that_go_different_ways_keep_both_games(visit, context):
    one = play(visit().start("heap"), "1")
    with context.expect_page() as opened:
        one.page.evaluate("void open(location.href)")  # copies the tab, with its session
    two = Person(opened.value)
    two.sees_moves("1")
    for person, move in ((two, "3"), (one, "2")):
        play(person, move)
    for person, move in ((two, "3"), (one, "2")):
        person.page.reload()
        person.sees_moves("1", move)
    assert kept_games(one) == ["1. 1 2. 2", "1. 1 2. 3"]


def test_undo_in_another_tab_leaves_the_game_whole(visit):
    one = play(visit().start("heap"), "1", "2", "3")
    one.page.click("#undo")
    one.sees_moves("1", "2")
    assert kept_games(one) == ["1. 1 2. 2"]
    two = visit()
    two.page.click("#kept >> text=heap")
    two.page.click("#undo")
    two.sees_moves("1")
    assert kept_games(two) == ["1. 1", "1. 1 2. 2"]


def test_the_list_is_live_tells_games_apart_and_back_returns_to_it(visit):
    watcher, me = visit(), play(visit().start("heap", names=["Ada", "Ben"]), "1", "3")
    watcher.page.bring_to_front()
    watcher.sees("#kept", "Ada against Ben")
    watcher.sees("#kept", "turn 2: 3")
    me.page.bring_to_front()
    me.page.evaluate("history.back()")
    expect(me.page.locator("#kept li")).to_be_visible()
    me.page.evaluate("history.forward()")
    me.sees("#status", "Ada to move")
    expect(me.page.locator("#table")).to_be_visible()


def test_opening_a_record_makes_no_move_until_play_on(visit):
    me, asked = visit(), []
    me.page.on("request", lambda it: asked.append(it.url.rpartition("/")[2]))
    tags = {"First": "random", "Second": "mcts:50", "Termination": "move limit"}
    stopped = Record(Heap(), "1", start=Heap().parse_state("4 1"), tags=tags)
    me.open(stopped)
    for again in (me.page.reload, lambda: (me.page.click("#home"), me.page.click("#kept strong"))):
        me.sees("#status", "The game is stopped")
        again()
    assert (me.saved([Heap()]), "computer" in asked) == (stopped, False)
    me.page.click("#play-on")
    me.sees("#status", "mcts:50 wins")
    assert "Termination" not in me.saved([Heap()]).tags


def test_an_unknown_level_is_named_and_the_game_goes_on(visit):
    me, tags = visit(), {"Second": "computer", "Level": "9"}
    me.open(Record(Heap(), start=Heap().parse_state("4 1"), tags=tags))
    me.sees("#trouble", "not '9'")
    me.click("1")
    me.sees_moves("1", "3")


def test_a_set_up_position_lasts_and_new_game_remembers_everything(visit):
    me = visit().start("heap", level=4, side="Second", position="9 2", names=["Ada"])
    me.page.click("#home")
    me.page.reload()
    me.page.click("#kept >> text=heap")
    me.sees_position("9 2")
    me.page.click("#new")
    me.page.fill("#start", "8 2")
    me.page.reload()
    me.page.click("#begin")
    me.sees_position("8 2")
    tags = me.saved([Heap()]).tags
    assert (tags["First"], tags["Second"], tags["Level"]) == ("computer", "Ada", "4")


def test_a_person_is_not_mistaken_for_the_agent_of_that_name(visit):
    me = visit()
    me.page.click("[data-game=heap]")
    me.page.fill("#name-1", "random")
    me.sees("#setup-error", "“random” is the name of a program")


def test_what_version_0_2_0_kept_still_opens(visit):
    head = '[Format "1"]\n[Game "heap"]\n[Rules "standard"]\n[First "human"]\n[Second "human"]\n'
    record = head + '[Result "unfinished"]\n[Final "17 1"]\n\n1. 3 2. 1\n'
    entry = {"record": record, "title": "heap", "summary": "unfinished", "moves": 2, "time": 1}
    key = "abstract-games:0b7d5d0e-6d0c-4c57-9f4e-3a2f1c9b8e11"
    me = visit()
    me.page.evaluate("([key, it]) => localStorage.setItem(key, it)", [key, json.dumps(entry)])
    me.page.reload()
    me.page.click("#kept >> text=heap")
    me.sees_moves("3", "1")
    me.page.evaluate(  # a tab that was left open
        """(game) => {
          sessionStorage.setItem("abstract-games:", JSON.stringify(game));
          history.replaceState(null, "");
        }""",
        {"id": key, "record": record},
    )
    me.page.reload()
    me.sees_moves("3", "1")
    assert kept_games(play(me, "2")) == ["1. 3 2. 1 3. 2"]
