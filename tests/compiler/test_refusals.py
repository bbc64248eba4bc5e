"""What the compiler does not know it refuses, in bounded time, with the author's line."""

import ast
import importlib
import linecache
import random

import pytest

import abstract_games as ag
from abstract_games import batch, kit
from tests.support.kit_games import Filling
from tests.support.snippets import Snippet


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("n = 2 ** 10 ** 9", "power"),
        ("n = (((9 ** 60) ** 60) ** 60) ** 60", "steps"),
        ("n = len('x' * 10 ** 11)", "too long"),
        ("n = len((0,) * 10 ** 11)", "too long"),
        ("n = len(kit.NORTH * 10 ** 11)", "operator"),
        ("n = len(tuple(range(10 ** 11)))", "too long"),
        ("for _ in range(60): n = (n, n)", "holds too many"),
        ("for _ in range(60): a = Span(a, a)", "holds too many"),
        ("n = sum(len(TABLE * 999) for _ in ROWS * 999)", "steps"),
        ("n = (lambda f: f(f))(lambda f: f(f))", "without end"),
        ("while a: n = (n,)", "keeps growing"),
        ("n = next(x for x in itertools.count(1) if x > a)", r"count\(\) cannot be called"),
        ("n = random.random()", r"random\(\) cannot be called"),
        ("n = Bag(a).is_large", "cached_property"),
        ("n = a in ARRAY", "ndarray, which could change"),
        ("n = Box(a).low", r"Box\(\) cannot be called"),
        ("n = Sly.ONE == a", "Sly, which could change; use .* no operators"),
        ("n = [a]; n += [1]", "cannot change list in place"),
        ("n = [a]; n.append(1)", r"append\(\) cannot be called"),
        ("g = evens(a); n = sum(g) + sum(g)", "more than once"),
        ("g = evens(a); n = sum(sum(g) for _ in range(a))", "more than once"),
        ("n = (a > 3 or a) is True", "with is"),
        ("n = isinstance(cell if a else p.mine, kit.Cell)", "depends on the position"),
        ("n = (cell if a else p.mine).index", r"has no \.index"),
        ("n = (1 << 70) + a", "64 bits"),
        ("n = mispelt", "mispelt is not defined"),
        ("n = p.mien", "always raises AttributeError.*mien"),
        ("n = kit.replace(p, mien=1).score", "no field mien"),
        ("n = helper()", "does not fit"),
        ("n = Span(a).__class__(1).low", "one underscore"),
        ("kit.report(n := 1)", "cannot set a name"),
        ("g = evens(a); kit.report(tuple(g)); n = sum(g)", "use up a generator"),
    ],
)
def test_a_refusal_names_the_line_the_cause_and_a_way_out(line, words):
    with pytest.raises(ag.CompileError, match=words) as caught:
        Snippet(f"n = 0\n{line}\nreturn (n,)", kit.Grid(4, 3)).program()
    place, _, advice = str(caught.value).partition(" cannot be compiled: ")
    assert place.split(":")[1] in ("3", "4")
    assert "; " in advice
    assert "\n" not in advice


@pytest.mark.parametrize(
    "line",
    [
        "n = TWINS[0](a) + 10 * TWINS[1](a) + 100 * TWINS[2](a) + 1000 * TWINS[3](a)",
        "60 // a",
        "TABLE[a]",
        "1 << a",
        "kit.report(Rounded(60 // a))",
        "kit.report(f'{str(a)} and {TABLE[a]:3}')",
        "kit.Rule('code', WORDS[a], True)",
        "n = b + b - 5 < 0",
        "n = b // a + b % a",
        "n = -b",
        "n = abs(b)",
        "n = (b * b * b).bit_length()",
        "n = len(Colour) + Colour(Colour.RED if a else 9).value",
        "n = max(x.index for x in p.mine & p.theirs & p.empty.step(kit.EAST) | cell)",
        "n = sum(x if x % 2 else 0 for x in range(100, 0, -1))",
        "for x in range(40):\n    if TABLE[x % 8] * a == b + x: return (x,)",
    ],
)
def test_errors_and_large_numbers_are_part_of_the_meaning(line):
    rule, rng = Snippet(f"n = 0\n{line}\nreturn (n,)", kit.Grid(4, 3)), random.Random(0)
    back_ends = rule.back_ends()
    for _ in range(300):
        assert not rule.disagreement(back_ends, rule.random_numbers(rng))


def test_a_rule_that_unrolls_too_far_is_refused(monkeypatch):
    monkeypatch.setattr("abstract_games.compiler.flow.MOST_OPERATIONS", 100)
    with pytest.raises(ag.CompileError, match=r":2: rule .* over 100 operations; loop over"):
        Snippet("return (sum(a % x for x in range(1, 64)),)", kit.Grid(4, 3)).program()


SOURCE = """
from abstract_games import kit
from tests.support.kit_games import Filling

class Edited(Filling):
    def outcome(self, p):
        return super().outcome(p) if {}p.mine else None
"""


def test_source_that_is_not_what_is_running_is_never_used(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (file := tmp_path / "edited_game.py").write_text(SOURCE.format("~"))
    game = importlib.import_module("edited_game").Edited()
    file.write_text(SOURCE.format("not "))
    with pytest.raises(ag.CompileError, match=r"edited_game\.py:6: outcome .* was edited"):
        batch.accelerated(game)


def test_a_rule_with_no_source_is_refused():
    exec(SOURCE.format(""), scope := {"__name__": "typed"})
    with pytest.raises(ag.CompileError, match=r"source is missing.*in a file or a notebook"):
        batch.accelerated(scope["Edited"]())


def test_a_notebooks_cell_compiles():
    text = SOURCE.format("kit.replace(p, mine=p.mine | p.theirs).mine and ")
    linecache.cache["<cell>"] = (len(text), None, text.splitlines(keepends=True), "<cell>")
    scope = {"__name__": "notebook"}
    for statement in ast.parse(text).body:  # as IPython does
        exec(compile(ast.Module([statement], []), "<cell>", "exec"), scope)
    game = batch.accelerated(scope["Edited"]())
    assert ag.play(game, "a b c d e f g h i j k l").outcome.reason == "filled"


class Wordy(Filling, lowered=True):
    def put(self, p, cell):
        return super().put(p, {str(cell): cell}[str(cell)])


def test_a_class_that_cannot_be_lowered_says_why_once_and_plays():
    with pytest.warns(RuntimeWarning, match="runs as written.*put cannot be compiled") as heard:
        assert ag.perft(Wordy().initial_state(), 3) == 27
    assert len(heard) == 1
    with pytest.raises(ag.CompileError, match="put cannot be compiled"):
        batch.playouts(Wordy())
