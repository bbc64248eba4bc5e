"""Whatever rule the compiler takes, each back end does what CPython does, errors included."""

import os
import random

import pytest
from hypothesis import Phase, event, given, settings
from hypothesis import strategies as st

import abstract_games as ag
from abstract_games import kit
from tests.support import grammar
from tests.support.scale import SCALE
from tests.support.snippets import Snippet

BOARDS = (kit.Grid(4, 3), kit.Grid(8, 8), kit.HexGrid(9, 8))
PHASES = [Phase.generate] if "TEST_WITHOUT_SHRINKING" in os.environ else list(Phase)

# What the manual says is refused, and a rule that is made at random can well be.
EXCUSES = ("always raises", "64 bits", "depends on the position")


def check(body, has_strayed, board, rng):
    snippet = Snippet(body, board)
    try:
        back_ends = snippet.back_ends()
    except ag.CompileError as error:
        message = str(error)
    else:
        for _ in range(40):
            assert not snippet.disagreement(back_ends, snippet.random_numbers(rng))
        return "compiled"
    assert "the compiler failed" not in message, snippet.text
    assert has_strayed or any(each in message for each in EXCUSES), f"{message}\n{snippet.text}"
    if "always raises" in message:
        for _ in range(40):
            assert "stops" in (snippet.expected(snippet.random_numbers(rng)) or ["stops"]), body
    return "refused"


def test_each_form_of_the_grammar():
    rng, verdicts = random.Random(0), []
    for form, has_strayed in grammar.every_form():
        verdict = check(grammar.rule_with(form, rng), has_strayed, BOARDS[0], rng)
        verdicts += [] if has_strayed else [verdict]
    assert verdicts.count("compiled") > 0.9 * len(verdicts)


@pytest.mark.parametrize("board", [kit.Grid(15, 15), kit.HexGrid(19, 19)], ids=repr)
def test_sets_that_are_kept_in_vectors(board):
    body = """\
s = p.mine.step(kit.Direction(1, -4)) | p.theirs.neighbours() - cell.neighbours()
s ^= board.rank(a % 9)
t = (s if a > 0 else p.empty) & board.up_to(20 * a).step(kit.Direction(-2, 5))
flooded = board.flood(cell, p.empty).slide(kit.NORTH, over=s)
sums = [sum(each.index * each.index for each in cells) for cells in (s, t, flooded)]
return (*sums, len(t), s == t, t <= s, bool(t), (t or s or cell).first().index)"""
    assert check(body, False, board, random.Random(0)) == "compiled"


def test_an_overflow_counts_only_in_the_arm_that_is_taken():
    body = "n, m = (b + b, b * a) if a > 0 else (a, a - b * b)\nreturn (n, m)"
    snippet = Snippet(body, BOARDS[0])
    zeros = [0] * (len(snippet.bounds) - 2)
    for function in snippet.back_ends().values():
        assert function(*zeros, 1, 1 << 40) == (1 << 41, 1 << 40)
        assert function(*zeros, 0, 1 << 40) == function(*zeros, 1, 1 << 62) == "stops"


@settings(max_examples=150 * SCALE, phases=PHASES)
@given(grammar.rules(), st.sampled_from(BOARDS), st.integers(0, 1000))
def test_random_rules(rule, board, seed):
    event(check(*rule, board, random.Random(seed)))
