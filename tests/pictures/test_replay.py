"""The replay page, in headless Chromium."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

import abstract_games as ag
from abstract_games import records
from abstract_games.records import Record
from tests.support.chromium import chromium
from tests.support.clickable import Frogs
from tests.support.names import NAMES
from tests.support.positions import random_game
from tests.support.toys import Heap

BOOP = ag.load("boop")
MARKUP = "</script><img src=x onerror=alert(1)><!-- <script> $data &amp; \u2028 \"'"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, and afterwards checks that it asked for nothing and reported no error."""
    context, noise = browser.new_context(offline=True), []
    path = tmp_path / "replay.html"

    def open_page(games, width=1200, **options):
        records.write_html(games, path, **options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 700})
        page.on(
            "request", lambda request: request.url == path.as_uri() or noise.append(request.url)
        )
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda happening: noise.append(str(happening)))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert noise == []


def test_buttons_keys_and_the_list_step_through_the_game(visit):
    record = Record(BOOP, "c3 d4 a1", comments={2: "a push"})
    page, positions = visit(record), [BOOP.format_state(state) for state in record.states()]
    for act, number in [
        (lambda: page.keyboard.press("ArrowLeft"), 0),
        (lambda: page.click("#next"), 1),
        (lambda: page.keyboard.press("End"), 3),
        (lambda: page.keyboard.press("ArrowRight"), 3),
        (lambda: page.click("#previous"), 2),
        (lambda: page.click("#first"), 0),
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: page.click("#moves >> text=Kd4"), 2),
    ]:
        act()
        assert page.inner_text("#position") == positions[number]
        assert page.text_content("#board svg title").endswith(positions[number])
    assert "kitten is booped from c3 to b2" in page.inner_text("#events")
    assert (page.inner_text("#comment"), page.inner_text("[aria-current]")) == ("a push", "Kd4")


def test_tags_and_comments_stay_text(visit):
    page = visit([Record(BOOP, "c3", tags={"First": MARKUP}, comments={0: MARKUP})] * 2)
    assert page.text_content("#comment") == MARKUP
    assert MARKUP in page.text_content("#tags")
    assert "</script><img" in page.title()
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_in_the_title_as_it_was_written(name):
    assert f"<title>boop.: {name} against" in records.to_html(Record(BOOP, tags={"First": name}))


class Marked(Heap):
    def format_state(self, state):
        return f"<b>{state.heap}</b>"


def test_a_game_with_no_drawing_shows_its_text_and_games_can_be_switched(visit):
    page = visit([Record(BOOP), Record(Marked(), "3")])
    page.select_option("#games", index=1)
    page.click("#last")
    assert page.inner_text("#board pre") == "<b>18</b>"
    assert page.text_content("#events") == "player 1 plays 3"


@pytest.mark.parametrize("width", [320, 1200])
def test_the_board_and_buttons_fit_the_screen(visit, default_game, width):
    moves, _ = random_game(default_game, 0)
    page = visit(
        Record(default_game, moves, tags={"First": "x" * 200}, comments={0: "y" * 300}), width
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for part in ("#board svg", "#first", "#last"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= width


def test_no_games_are_refused():
    with pytest.raises(ag.GameError, match="no games"):
        records.to_html([])


def scored(before, after, best=None):
    loss = abs(after - before)
    return SimpleNamespace(
        score_before=before, score_after=after, loss=loss, best=best, is_blunder=best is not None
    )


def test_a_review_gives_a_graph_and_marks_the_blunders(visit):
    review = [scored(0.5, 0.5), scored(0.5, 0.9, BOOP.parse_move("f6")), scored(0.9, 0.9)]
    page = visit(Record(BOOP, "c3 d4 a1"), reviews=[review])
    assert page.locator("#moves .blunder").all_inner_texts() == ["Kd4"]
    page.click("#graph .blunder")
    assert page.inner_text("#counter") == "Turn 2 of 3"
    assert "40%" in page.inner_text("#verdict")
    assert "Kf6" in page.inner_text("#verdict")
    assert "90%" in page.inner_text("#chances")
    assert not visit(Record(BOOP, "c3")).is_visible("#graph")


def test_the_marks_of_blunders_in_a_row_do_not_overlap(visit):
    record = Record(Heap(size=60), "1 " * 60)
    page = visit(record, 320, reviews=[[scored(0.5, 0.5, 2)] * 60])
    boxes = [each.bounding_box() for each in page.locator("#graph .blunder").all()]
    assert len(boxes) == 60
    assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(boxes))


def test_a_long_comment_is_shown_whole(visit):
    page = visit(Record(BOOP, "c3", comments={0: "word " * 200}))
    assert page.eval_on_selector("#now", "(it) => it.scrollHeight <= it.clientHeight")


@pytest.mark.parametrize("reviews", [[], [[]], [scored(0.5, 0.5)], [[scored(0.5, 0.5)]] * 2])
def test_reviews_must_match_their_records(reviews):
    with pytest.raises(ag.GameError, match="review"):
        records.to_html(Record(BOOP, "c3"), reviews=reviews)


def test_a_step_forward_slides_the_piece_from_where_it_was(visit):
    page = visit(Record(Frogs(), "ac"))
    was = page.locator("[data-at=a]").bounding_box()
    page.evaluate("last.click(); document.getAnimations().forEach((each) => each.pause())")
    assert page.locator("[data-at=c]").bounding_box() == pytest.approx(was, abs=1)
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    there = page.locator("[data-target=c]").bounding_box()
    assert (
        there["x"] < page.locator("[data-at=c]").bounding_box()["x"] < there["x"] + there["width"]
    )
