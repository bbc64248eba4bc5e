"""Whatever rule the compiler takes, each back end does what CPython does, errors included."""

import os
import random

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


@settings(max_examples=150 * SCALE, phases=PHASES)
@given(grammar.rules(), st.sampled_from(BOARDS), st.integers(0, 1000))
def test_random_rules(rule, board, seed):
    event(check(*rule, board, random.Random(seed)))
