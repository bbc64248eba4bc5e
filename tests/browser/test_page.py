"""What the play page does for any game, shown on small ones."""

import pytest
from playwright.sync_api import expect

import abstract_games as ag
from abstract_games import records
from abstract_games.records import Record
from tests.support.clickable import Frogs
from tests.support.toys import Heap

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def test_legal_targets_are_shown_and_half_a_move_can_be_cancelled(visit):
    me = visit().start("frogs")
    me.wait_for_turn()
    for cancel in (
        lambda: me.page.click("#cancel"),
        lambda: me.page.keyboard.press("Escape"),
        lambda: me.click("a"),
    ):
        assert me.marked("legal") == {"a", "rest"}
        me.click("a")
        assert (me.marked("picked"), me.marked("legal")) == ({"a"}, {"c"})
        cancel()
        me.sees_marked("picked", [])
    me.click("a", "c")
    me.sees_moves("ac")
    me.sees("#events", "the frog hops from a to c")


def test_an_illegal_click_names_the_rule(visit):
    me = visit().start("frogs")
    me.click("b")
    me.sees("#status", "you have no frog on b")
    me.click("a", "e")
    me.sees("#status", "a frog hops one or two cells forward")
    me.click("b")
    me.sees("#status", "b is taken")
    me.click("c")
    me.sees_moves("ac")


def test_a_game_of_eleven_members_is_played_by_buttons_or_typing(visit):
    me = visit().start("heap", position="5 1")
    me.click("3")
    me.sees("#board pre", "2 2")
    me.page.fill("#typed", "3")
    me.page.keyboard.press("Enter")
    me.sees("#status", "cannot take 3")
    me.page.fill("#typed", "2")
    me.page.keyboard.press("Enter")
    me.sees("#status", "Player 2 wins")


def test_the_keyboard_alone_starts_and_plays_a_game(visit):
    me = visit()
    keyboard = me.page.keyboard

    def tab_to(selector):
        me.page.wait_for_selector(selector)
        for _ in range(40):
            if me.page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("[data-game=frogs]")
    keyboard.press("Enter")
    tab_to("[name=opponent]")
    for key in ("ArrowRight", "Enter"):
        keyboard.press(key)
    me.wait_for_turn()
    tab_to("#board [data-target=a]")
    for key in ("Enter", "ArrowRight", "ArrowRight", "Space"):
        keyboard.press(key)
    me.sees_moves("ac")
    me.wait_for_turn()
    for key in ("ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)
    me.sees_moves("ac", "bd")


def test_the_computer_replies_and_undo_hint_and_resign_work(visit):
    me = visit().start("heap", level=8, side="Second", position="9 1")
    me.sees_moves("1")  # a multiple of 4 is lost for the mover
    me.wait_for_turn()
    me.click("2")
    me.sees_moves("1", "2", "2")
    me.page.click("#undo")
    me.sees_moves("1")
    me.page.click("#hint")
    me.sees("#status", "a proven loss")
    assert len(me.marked("advised")) == 1
    me.page.click("#resign")
    me.sees("#status", "Computer wins by resignation")
    record = me.saved([Heap()])
    assert (record.result, record.moves, record.tags["Level"]) == ("first", (1,), "8")
    me.page.click("#undo")
    me.sees("#status", "Your turn")
    me.sees_moves("1")


def test_the_page_answers_while_the_computer_thinks_and_drops_a_late_move(visit):
    me, held = visit().start("heap", level=1), []
    me.page.route("**/api/computer", lambda route: held.append(route))
    me.click("3")
    me.sees("#status", "thinking")
    me.page.click("#undo")
    me.sees_moves()
    with me.page.expect_response("**/api/computer") as late:
        held[0].continue_()
    late.value.finished()
    me.click("1")
    me.sees_moves("1")


def test_a_review_marks_the_blunder_and_earlier_positions_can_be_seen(visit):
    me = visit()
    me.open(records.dumps(Record(Heap(), "1 1 3", start=Heap().parse_state("6 1"))).encode())
    me.page.click("#analyse")
    me.sees("#blunders", "1 blunder")
    me.page.click("#moves .blunder")
    me.sees("#verdict", "Better was 2")
    me.sees_position("5 2")
    me.page.click("#resume")
    me.sees_position("1 2")


def test_names_and_comments_stay_text(visit):
    me = visit()
    record = Record(Frogs(), "ac", tags={"First": MARKUP}, comments={1: MARKUP})
    me.open(records.dumps([Record(Heap()), record]).encode("utf-16"))
    me.sees("#sheet", MARKUP)
    me.page.click("#sheet >> text=2. frogs")
    for place in ("#seats", "#comment", "#moves", "#tags"):
        me.sees(place, MARKUP)
    assert me.saved([Frogs()]) == record
    me.page.click("#home")
    me.sees("#kept", MARKUP)
    assert me.page.locator("img, b").count() == 0


def test_a_bad_file_or_position_is_explained_and_the_game_stays(visit):
    me = visit().start("boop", rules="rulebook")
    me.open(b'[Game "boop"]\n1. c3\n2. c3')
    me.sees("#trouble", "Cannot open club.game: line 3")
    me.page.click("#new")
    me.page.click("text=Set up from a position")
    me.page.fill("#start", "6/6")
    me.page.click("#begin")
    me.sees("#setup-error", "cannot read '6/6'")
    me.page.keyboard.press("Escape")
    assert me.saved().game == ag.load("boop", "rulebook")


def test_a_double_click_moves_for_one_person_only(visit):
    me = visit().start("heap")
    me.wait_for_turn()
    for count in (1, 2):  # the second click comes after the first has been played
        me.page.dispatch_event('[data-button="3"]', "click", {"detail": count})
        me.sees_moves("3")
        me.wait_for_turn()
    me.click("1")
    me.sees_moves("3", "1")


def test_the_events_of_both_turns_stay_whole_and_readable(visit):
    me = visit()
    me.open(Record(Heap(), "1 2 3", comments={3: "word " * 200}))
    expect(me.page.locator("#events li")).to_have_text(["player 2 plays 2", "player 1 plays 3"])
    assert me.page.eval_on_selector("#now", "(it) => it.scrollHeight <= it.clientHeight")


def test_the_focus_shows_and_is_never_lost(visit):
    me = visit().start("frogs")
    me.wait_for_turn()

    def has_focus(name):
        expect(me.page.locator(f"#board [data-target={name}]")).to_be_focused()
        expect(me.page.locator(".marks .focus")).to_be_attached()

    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        me.page.keyboard.press(key)
    has_focus("a")
    for button in ("#cancel", "[data-button=rest]", "#previous", "#resume"):
        me.page.press(button, "Enter")
        if button in ("#cancel", "#resume"):  # these vanish when they are pressed
            has_focus("a")
        else:
            me.sees("#counter", "Turn 0 of 1" if button == "#previous" else "Turn 1 of 1")


def test_the_agent_that_the_server_offers_can_be_played_and_its_failure_is_named(visit):
    me = visit()
    me.page.click("[data-game=heap]")
    me.page.get_by_label("Greedy").check()
    me.page.click("text=Set up from a position")
    me.page.fill("#start", "7 1")
    me.page.click("#begin")
    me.wait_for_turn()
    me.click("1")
    me.sees_moves("1", "3")
    me.wait_for_turn()
    me.click("1")
    me.sees("#status.alarm", "Greedy could not move: cannot take 3")
    me.page.click("#undo")
    me.sees_moves("1", "3")
