"""The routes, as a site builder would call them."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

import abstract_games as ag
from abstract_games import agents, records, web
from abstract_games.records import Record
from abstract_games.web import requests, routes, service
from tests.support.clickable import Frogs
from tests.support.toys import AgainState, Heap

HOME = "http://127.0.0.1:8642"
AGAIN = Heap(AgainState, name="again")
TOYS = [Frogs(), Heap(), AGAIN]
SOLO = {"First": "human", "Second": "computer", "Level": "8"}


@pytest.fixture(scope="module")
def client():
    with TestClient(web.create_app(TOYS), base_url=HOME) as made:
        yield made


@pytest.fixture
def post(client):
    def call(route, record=None, status=200, **fields):
        if record is not None:
            fields["record"] = record if isinstance(record, str) else records.dumps(record)
        response = client.post(f"/api/{route}", json=fields)
        assert response.status_code == status, response.text
        return response.json()

    return call


def record_of(view):
    (record,) = records.loads(view["record"], TOYS)
    return record


def test_the_catalogue_lists_every_game_and_names_a_broken_plug_in(client, plug_in):
    plug_in("cracked", "raise RuntimeError('no good')")
    listing = client.get("/api/games").json()
    games = {each["name"]: each for each in listing["games"]}
    assert games.keys() == {*ag.available(), "frogs", "heap", "again"} - {"cracked"}
    assert games["highrise"]["rule_sets"] == [*ag.rule_sets("highrise")]
    (size,) = games["hex"]["parameters"]
    assert (size["name"], size["choices"]) == ("size", [str(each) for each in range(3, 20)])
    assert listing["levels"] == [*agents.LEVELS]
    assert "no good" in listing["broken"][0]["error"]


def test_a_game_against_the_computer_keeps_its_level(post):
    view = post("new", game="heap", position="6 1", first="computer", level=8)
    assert (view["computer_to_move"], view["people"]) == (True, [2])
    assert "computer's turn" in post("move", view["record"], 400, move="1")["error"]
    view = post("computer", view["record"])
    assert view["state"] == ag.to_data(Heap(), Heap().parse_state("4 2"))
    assert "not the computer's turn" in post("computer", view["record"], 400)["error"]
    assert record_of(post("move", view["record"], move="1")).tags["Level"] == "8"


def test_undo_takes_back_a_whole_turn_and_the_reply(post):
    assert record_of(post("undo", Record(AGAIN, "1 1 2 3 2 1", tags=SOLO))).moves == (1, 1)
    assert record_of(post("undo", Record(AGAIN, "1 1 2 3 2 1"))).moves == (1, 1, 2, 3)
    assert "nothing to take back" in post("undo", Record(AGAIN), 400)["error"]


def test_it_is_the_person_who_resigns_and_may_think_again(post):
    record = Record(Heap(), "1", tags=SOLO)
    view = post("resign", record)
    assert (view["result"], view["computer_to_move"]) == ("second", False)
    assert "over" in post("resign", view["record"], 400)["error"]
    assert record_of(post("undo", view["record"])) == record
    assert post("resign", Record(Heap(), "1"))["result"] == "first"


def test_hints_frames_and_reviews(post):
    record = Record(Heap(), "1 1 1", start=Heap().parse_state("6 1"))
    assert post("hint", record) == {
        "move": "3",
        "clicks": ["3"],
        "orders": [["3"]],
        "value": 1,
        "proven": "win",
    }
    assert [post("frame", record, number=n)["position"] for n in (0, 2)] == ["6 1", "4 1"]
    assert post("review", record) == {
        "scores": [1, 0, 0, 0],
        "blunders": [{"number": 1, "loss": 1, "best": "2"}],
    }


def test_a_review_stops_at_its_limit(post, monkeypatch):
    monkeypatch.setattr(requests, "REVIEW_SECONDS", 1e-9)
    assert "analyse" in post("review", Record(Heap(), "1 1 1"), 400)["error"]


@pytest.mark.parametrize(
    ("clicks", "code"),
    [("a", None), ("ac", None), ("b", "not-yours"), ("ab", "taken"), ("z", "no-such-move")],
)
def test_clicks_are_refused_by_the_rule_of_the_move_they_meant(post, clicks, code):
    refusal = post("refusal", Record(Frogs()), clicks=list(clicks))["refusal"]
    assert (refusal and refusal["code"]) == code


@pytest.mark.parametrize(
    ("name", "position", "task"),
    [
        ("boop", None, "to place"),
        ("boop", "6/6/KKKK2/6/6/6 4,0 8,0 1 graduate", "must graduate"),
        ("heap", None, "to move"),
    ],
)
def test_a_view_says_what_the_mover_is_to_do(post, name, position, task):
    assert post("new", game=name, position=position)["task"] == task


def test_a_view_says_when_to_take_and_when_to_pass(post):
    assert (
        post("view", Record(ag.load("nine-mens-morris"), "a1 a7 d1 d7 g1"))["task"] == "must take"
    )
    assert post("view", Record(AGAIN, "2"))["task"] == "to move again"
    assert post("view", Record(ag.load("highrise"), "+5 5-g"))["task"] == "to build"
    stuck = Record(ag.load("othello"), "d3 c3 b3 b2 f5 a3 a1 c1")
    assert post("view", stuck)["task"] == "must pass"


def test_every_kind_of_move_is_told_with_its_clicks(post):
    told = " ".join(post("clicking", Record(ag.load("boop")))["sentences"])
    assert all(f"To {verb}" in told for verb in ("place", "graduate", "lift"))
    assert "swap" not in str(post("clicking", Record(ag.load("hex", "no-swap,size=3"))))


def test_only_whoever_starts_the_server_names_an_agent(post):
    name = "os:abort"
    assert post("new", game="heap", first=name)["people"] == [1, 2]
    with pytest.raises(ag.GameError, match="no agent 'nobody'"):
        web.create_app(agents=["nobody"])
    client = TestClient(web.create_app(TOYS, agents=["MCTS:5"]), base_url=HOME)
    assert client.get("/api/games").json()["agents"] == ["MCTS:5"]
    view = client.post("/api/new", json={"game": "heap", "first": "MCTS:5"}).json()
    assert len(client.post("/api/computer", json={"record": view["record"]}).json()["moves"]) == 1


def test_an_illegal_move_has_its_code(post):
    assert post("move", Record(Frogs()), 400, move="ab") == {"error": "b is taken", "code": "taken"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_it_was_saved(client, encoding):
    games = [Record(Heap(), "1", tags={"First": "Zoë"}), Record(Frogs())]
    content = records.dumps(games).replace("\n", "\r\n").encode(encoding)
    answer = client.post("/api/open", content=content).json()
    assert ([record_of(each) for each in answer["games"]], answer["warnings"]) == (games, [])


@pytest.mark.parametrize(
    ("query", "content", "moves"),
    [
        ("name=a.SGF&game=boop", b"(;GM[11]SZ[5];B[a1](;W[b2])(;W[c3]))", ["a1", "b2"]),
        ("name=a.pgn&game=othello", b"1. f5 d6 (1... f6) *", ["f5", "d6"]),
    ],
)
def test_a_file_in_another_format_opens_by_its_name(client, query, content, moves):
    answer = client.post(f"/api/open?{query}", content=content).json()
    assert [*map(str, record_of(answer["games"][0]).moves)] == moves
    assert answer["warnings"][0].startswith("left out")


def test_a_file_that_was_cut_off_says_so(client):
    answer = client.post("/api/open", content=b'[Format "1"]\n[Game "heap"]\n').json()
    assert "cut off" in answer["warnings"][0]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("new", b"", "JSON"),
        ("new", b"\xff\xfe\xfd", "JSON"),
        ("new", b"[" * 100_000, "JSON"),
        ("new", b"[]", "JSON object"),
        ("new", b"{}", "lacks the field game"),
        ("new", b'{"game": 3}', "game must be text"),
        ("new", b'{"game": "\\ud800"}', "there is no game"),
        ("new", b'{"game": "boop", "rule": "rulebook"}', "no field 'rule'"),
        ("new", b'{"game": "boop", "rules": "mine"}', "'mine'"),
        ("new", b'{"game": "boop", "level": 99}', "level"),
        ("new", b'{"game": "boop", "level": true}', "whole number"),
        ("view", b'{"record": "examples/sample.game"}', "line 1"),
        ("view", b'{"record": ""}', "one game, not 0"),
        ("frame", b'{"record": "[Game \\"heap\\"]", "number": 1}', "number"),
        ("refusal", b'{"record": "[Game \\"heap\\"]", "clicks": [[]]}', "list of texts"),
        ("open", b"", "no games"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_its_cause(client, route, body, cause):
    response = client.post(f"/api/{route}", content=body)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_a_request_may_be_as_large_as_the_limit_and_no_larger(client):
    body = b'{"game": "heap"}'.ljust(service.MOST_BYTES)
    assert client.post("/api/new", content=body).status_code == 200
    assert client.post("/api/new", content=body + b" ").status_code == 413
    assert client.post("/api/new", content=iter([body, b" "])).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": HOME}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "games.example"}, 403),
        ({"Host": "127.0.0.1.example:8642"}, 403),
        ({"Host": "games.example", "Origin": "http://games.example"}, 403),
        ({"Origin": "http://games.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/new", json={"game": "heap"}, headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/page.html", "/static/page.js", "/%2e%2e/routes.py"])
def test_no_path_names_a_file(client, path):
    assert client.get(path).status_code == 404


def test_moves_are_answered_while_every_search_is_busy(post, monkeypatch):
    started, finish = threading.Semaphore(0), threading.Event()

    def think(*_arguments, **_options):
        started.release()
        assert finish.wait(60)
        return 1

    monkeypatch.setattr(agents.Level, "choose", think)
    with ThreadPoolExecutor(8) as pool:
        replies = [pool.submit(post, "computer", Record(Heap(), "1", tags=SOLO)) for _ in range(8)]
        assert all(started.acquire(timeout=60) for _ in range(routes.MOST_THINKERS))
        assert post("move", Record(Heap()), move="2")["state"]["position"] == "19 2"
        assert not started.acquire(blocking=False)
        finish.set()
    assert [len(each.result()["moves"]) for each in replies] == [2] * 8
