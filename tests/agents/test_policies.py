"""Learned policies: their patterns, what they compute and learn, and how the search uses them."""

import json
import random
from collections import Counter

import numpy as np
import pytest

import abstract_games as ag
from abstract_games import kit
from abstract_games.agents import Evaluation, Mcts, solve, train
from abstract_games.evaluation.compiled_policy import adviser_for
from abstract_games.evaluation.file import assembled
from abstract_games.evaluation.learned import shipped_evaluation
from abstract_games.evaluation.policy import ALWAYS, Policy, pairs
from abstract_games.learning.patterns import patterns_for
from tests.agents.test_evaluations import BOOP, SHIPPED, game_of, unfinished_states, with_part
from tests.support.toys import FullHeap

both_backends = pytest.mark.parametrize("backend", ["python", "compiled"])
HEX = BOOP.with_stem("hex")


def as_the_manual_says(policy, observation, seat, actions):
    """The priors, worked out naively from a file's JSON."""
    weights, odds = np.array(policy["weights"][seat]) * policy["scale"], []
    for output, *views in (policy["actions"][action] for action in actions):
        read = [number for view in views for number in policy["views"][view]]
        sums = np.array([*observation, 1])[read[::2]] @ weights[read[1::2]]
        odds.append(np.exp(np.maximum(sums, 0) @ weights[output]))
    return np.array(odds) / sum(odds)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_the_priors_are_those_of_the_file(path):
    game, evaluation, data = game_of(path), Evaluation.load(path), json.loads(path.read_text())
    assert shipped_evaluation(game) == evaluation
    for state in list(unfinished_states(game, 40))[::5]:
        moves, priors = state.legal_moves(), evaluation.priors(game, state)
        expected = np.full(len(moves), 1 / len(moves))
        if "policy" in data:
            seen = game.observe(state), state.to_move.value - 1, map(game.action_index, moves)
            expected = as_the_manual_says(data["policy"], *seen)
        assert tuple(priors) == tuple(moves)
        assert [*priors.values()] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("name", ["boop", "highrise", "hex"])
def test_compiled_code_agrees_in_whatever_order_it_meets_positions(name):
    game, agent = ag.load(name), Mcts(0, iterations=1, backend="compiled")
    compared = 0
    for state in random.Random(0).sample(list(unfinished_states(game, 60))[1:], 20):
        expected = shipped_evaluation(game).priors(game, state)
        agent.analyse(game, state)
        searcher = agent._idle["searcher"]
        guidance, edges = searcher.settings.guidance, searcher.root()[1]
        for edge in edges:
            if not edge.visits and edge.appeal > 0.2:  # and so no twin
                prior = (edge.appeal**2 - 1 + guidance) / guidance / len(edges)
                assert prior == pytest.approx(expected[searcher.backend.move(edge.move)], abs=1e-4)
                compared += 1
    assert compared > 200


def patterns_of(game, radius):
    sample = np.array([game.observe(each) for each in unfinished_states(game, 200)], np.int8)
    return patterns_for(game, sample, radius)


@pytest.mark.parametrize(
    ("name", "move", "cells"),
    [
        ("hex:size=5", "c3", "c3 b3 d3 c2 d2 b4 c4"),
        ("hex:size=5", "a1", "a1 b1 a2"),
        ("havannah:size=4", "c3", "c3 b2 c2 b3 d3 c4 d4"),
        ("go:size=5", "a3", "a3 a2 a4 b3"),
        ("breakthrough", "d2-e3", "e3 d3 f3 e2 e4"),
        ("highrise", "3-7", "7"),
    ],
)
def test_a_pattern_is_the_cells_around_a_target_on_any_board(name, move, cells):
    game = ag.load(*name.split(":"))
    patterns, size = patterns_of(game, 1.1), len(game.board.names)
    view = patterns.views[patterns.actions[game.action_index(game.parse_move(move))][-1]]
    entries = [entry for entry, _ in pairs(view) if entry != ALWAYS]
    planes = len(game.observe(game.initial_state())) // size
    read = {entry // planes if game.planes_last else entry % size for entry in entries}
    assert {game.board.names[index] for index in read} == {*cells.split()}


def test_all_cells_share_their_weights():
    game = ag.load("hex", size=5)
    patterns = patterns_of(game, 1.1)

    def rows(move):
        view = patterns.views[patterns.actions[game.action_index(game.parse_move(move))][-1]]
        return [row for entry, row in pairs(view) if entry != ALWAYS]

    assert rows("b2") == rows("d3")
    assert len(rows("b2")) == 2 * 7  # each player's stones on seven cells


def test_playouts_teach_it_to_save_a_bridge_and_to_like_the_centre():
    game = ag.load("hex", "no-swap", size=6)
    learned = train(game, positions=3_000_000, seed=0, games=0, value=False).evaluation
    assert (learned.has_policy, learned.has_value) == (True, False)
    for moves, reply in (("c3 a6 d4 d3", "c4"), ("c3 a6 d4 c4", "d3")):
        priors = learned.priors(game, ag.play(game, moves))
        assert priors[game.parse_move(reply)] > 3 / len(priors)
    priors = learned.priors(game, game.initial_state())
    assert priors[game.parse_move("c4")] > 3 * priors[game.parse_move("a1")]


def test_a_value_teaches_it_to_complete_a_line():
    game = ag.load("boop")
    learned = train(game, positions=150_000, seed=0, games=0).evaluation
    priors = learned.priors(game, game.parse_state("6/6/6/1CC3/6/5k 0,6 7,0 1 place"))
    assert priors[game.parse_move("Cd3")] > 2 / len(priors)


@pytest.mark.parametrize(
    ("name", "has_value"), [("hex:size=9", False), ("hex:size=8", True), ("amazons", True)]
)
def test_by_default_only_a_large_board_of_placements_gets_no_value(name, has_value, monkeypatch):
    monkeypatch.setattr("abstract_games.learning.trainer.Trainer", lambda *_: True)
    monkeypatch.setattr("abstract_games.learning.playout_trainer.PlayoutTrainer", lambda *_: False)
    from abstract_games.learning.training import _trainer

    assert _trainer(ag.load(*name.split(":")), None, 0, 1) is has_value


def test_among_few_moves_it_learns_no_policy():
    assert not train(ag.load("kalah"), positions=3000, games=0).evaluation.has_policy


def test_playouts_follow_no_policy_in_a_game_that_can_repeat():
    game = ag.load("go", size=5)
    learned = train(game, positions=1, games=0, value=False).evaluation
    for played, evaluation, follows in ((game, learned, False), (ag.load("hex"), None, True)):
        agent = Mcts(0, iterations=20, evaluation=evaluation, backend="compiled")
        agent.analyse(played, played.initial_state())
        backend = agent._idle["searcher"].backend
        assert (backend.has_policy, backend.plays_out_by_policy) == (True, follows)


def test_a_game_with_no_board_learns_a_value_alone():
    learned = train(FullHeap(), positions=3000, games=0).evaluation
    assert (learned.has_policy, learned.has_value) == (False, True)
    with pytest.raises(ag.GameError, match="needs a board"):
        train(FullHeap(), value=False)


def test_a_policy_alone_is_no_evaluate_and_yet_guides_the_search():
    game = ag.load("hex")
    state = ag.play(game, "a1 k11 f6 k10 g7 g6")
    assert not hasattr(game, "evaluate")
    with pytest.raises(ag.GameError, match="no value"):
        Evaluation.load(HEX).evaluate(game, state)

    def visits(**options):
        moves = Mcts(0, iterations=30, **options).analyse(game, state).moves
        return next(each.visits for each in moves if str(each.move) == "f7")  # saves the bridge

    assert visits(backend="python") > 2 >= visits(backend="python", use_evaluation=False)
    assert visits(backend="compiled") > 2


def test_a_playout_weighs_the_replies_and_a_few_other_legal_moves():
    from abstract_games.compiler.machine.drivers import shared
    from abstract_games.search.tree.picking import pick, room_for_moves

    game = ag.load("hex")
    code_of = {str(game.move_at(at)): code for at, code in enumerate(game.kernel.codes)}
    legal = [code_of[name] for name in ["a1", "b1", "c1", "e6", "g6", "k11"]]
    adviser, rng = adviser_for(Evaluation.load(HEX), game.kernel.codes), np.array([1])
    moves, drawn = np.zeros(room_for_moves(game.action_count), np.int32), Counter()
    moves[:6] = legal
    for _ in range(300):
        picked = shared(pick)(adviser, 0, moves, 6, code_of["f6"], rng)
        assert moves[8:11].tolist() == [code_of["e6"], code_of["g6"], -1]
        assert picked in moves[6:10]
        drawn.update(moves[6:8].tolist())
    assert sorted(drawn) == legal
    assert min(drawn.values()) > 60  # of 100 expected


@both_backends
def test_proofs_stay_true_under_a_policy_that_is_sure_and_wrong(backend):
    game, rng = ag.load("connect-four"), random.Random(0)
    rows = (((256,) * 32, (0,) * 32),) * 2
    actions = tuple((int(action > 0), 1, 0, 0, 0) for action in range(game.action_count))
    stubborn = Policy(((), (ALWAYS, 0)), actions, ((), ()), rows, 1 / 256)  # for the first column
    network = shipped_evaluation(game)._network
    evaluation = assembled(game.name, game.rules, game.observation_shape, 1, network, stubborn)
    states = [each for each in unfinished_states(game, 3000) if sum(game.observe(each)[:84]) >= 33]
    proven = 0
    for state in rng.sample(states, 8):
        agent = Mcts(0, iterations=3000, backend=backend, evaluation=evaluation)
        analysis = agent.analyse(game, state)
        assert {each.move for each in analysis.moves} == {*state.legal_moves()}
        proven += analysis.best.proven is not None
        for each in (each for each in analysis.moves if each.proven):
            after = state.apply(each.move)
            winner = after.outcome.winner if after.outcome else solve(game, after, 9).winner
            assert each.proven == {None: "draw", state.to_move: "win"}.get(winner, "loss")
    assert proven == 8


def test_unlikely_moves_are_left_unjudged_except_at_the_root(default_game):
    agent = Mcts(0, iterations=300, backend="compiled")
    state = list(unfinished_states(default_game, 9))[-1]
    for _ in range(3):  # the later roots were inner nodes
        move = agent.choose(default_game, state)
        searcher = agent._idle["searcher"]
        priors = shipped_evaluation(default_game).priors(default_game, state)
        judged = {searcher.backend.move(edge.move) for edge in searcher.root()[1]}
        assert {priors[move] for move in judged} == {*priors.values()}
        state = state.apply(move)
    nodes = searcher.graph.nodes[: searcher.tally.nodes]
    assert nodes["edge_count"].sum() < nodes["move_count"].sum() / 2


@both_backends
def test_one_of_several_symmetric_moves_is_searched_and_all_are_rated(backend):
    game = ag.load("highrise")
    state = ag.play(game, "+g +gg")
    moves = Mcts(0, iterations=60, backend=backend).analyse(game, state).moves
    assert {each.move for each in moves} == {*state.legal_moves()}
    searched = [game.canonical(state.apply(each.move))[0] for each in moves if each.visits]
    assert len(searched) == len({*searched}) > 1


def test_the_centre_is_swapped_and_a_corner_is_not():
    game = ag.load("hex")

    def swaps(opening):
        state = ag.play(game, opening)
        answers = (Mcts(seed, iterations=500).choose(game, state) for seed in range(10))
        return [*map(str, answers)].count("swap")

    assert (swaps("f6"), swaps("a1"), swaps("k11")) == (10, 0, 0)


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["views", 1, 0], 360, "entries must hold whole numbers from -1 to 359"),
        (["views", 1], [0, 0, 0], "rows must be a list of 2"),
        (["views", 1, 1], 10**6, "rows must hold"),
        (["actions", 0, 0], 10**6, "row must hold"),
        (["actions", 0, 4], 10**6, "views must hold"),
        (["neighbours"], [[]], "neighbours for all or none"),
        (["neighbours", 0], [-1], "neighbours must hold"),
        (["weights", 0, 0], [0] * 33, "rows have 32"),
        (["weights", 1], [], "weights must have"),
        (["scale"], 0, "scale must be"),
    ],
)
def test_damage_is_described(keys, value, cause, tmp_path):
    with pytest.raises(ag.GameError, match=cause):
        Evaluation.load(with_part(["policy", *keys], value, tmp_path))


@pytest.mark.parametrize("value", [None, "text", {"a": 1}, [[]], -1], ids=repr)
def test_no_part_of_a_policy_goes_unchecked(value, tmp_path):
    parts = [["policy", key] for key in ("views", "actions", "neighbours", "weights", "scale")]
    for keys in [["policy"], *parts]:
        with pytest.raises(ag.GameError, match="damaged"):
            Evaluation.load(with_part(keys, value, tmp_path))


def test_a_policy_for_other_moves_is_refused(tmp_path):
    fewer = json.loads(BOOP.read_text())["policy"]["actions"][:-1]
    other, game = (
        Evaluation.load(with_part(["policy", "actions"], fewer, tmp_path)),
        ag.load("boop"),
    )
    with pytest.raises(ag.GameError, match="knows 187 moves, but boop has 188"):
        Mcts(iterations=1, evaluation=other).choose(game, game.initial_state())


def test_a_variant_that_judges_for_itself_does_without_the_shipped_policy():
    class Judged(type(ag.load("hex"))):
        def evaluate(self, state):
            return 0.5

    class Renamed(type(ag.load("hex")), name="other"):
        look = kit.Look()

    assert shipped_evaluation(Judged()) is shipped_evaluation(Renamed()) is None
