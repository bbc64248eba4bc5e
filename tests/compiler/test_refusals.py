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
        ("n = min(a, 2, default=3)", "does not fit"),
        ("n = Span(a).__class__(1).low", "one underscore"),
        ("n = Tools.size", "is no constant"),
        ("n = Tools.mispelt", "has no .mispelt"),
        ("n = ANYTHING.low", "special members"),
        ("n = Budget().low", "works out its fields"),
        ("n = Folded(a) == Folded(1)", "cannot compare Folded"),
        ("n = Near(a) in (Near(1),)", "== of its own"),
        ("n = not Near(a)", "truth of Near"),
        ("n = Man(a) + 1 + (1 + Man(a))", "operator __add__"),
        ("n = -Span(a)", "no __neg__"),
        ("n = a in Man(a)", "cannot look in Man"),
        ("n = [a] in ODD", "cannot be a key"),
        ("n = {[1]: 2}[a]", "cannot be a key"),
        ("n = {a: 2}[1]", "key depends on the position"),
        ("n = cell in range(a)", "only a number"),
        ("n = a * HALF", "only whole numbers"),
        ("n = len(f'{MEN[0]}')", "cannot turn Man into text"),
        ("n = len(f'{evens(a)}')", "into text"),
        ("n = len(f'{a}')", "text cannot depend"),
        ("n = len(f'{a:3}')", "cannot use a format"),
        ("n = len({a})", "a set only after in"),
        ("n = helper.count", "of a function"),
        ("n = evens(a).close", "generator has no .close"),
        ("n = next(TABLE)", "needs a generator"),
        ("n = sum(x for x in a)", "cannot run through int"),
        ("n = ord(chr(a))", "depends on the position"),
        ("n = Right(a).value", "may make up a member"),
        ("n = ag.Outcome(None, f'{a}')", "Outcome.. is given what depends"),
        ("n = isinstance(a, typing.Sized)", "only for plain classes"),
        ("n = a(1)", "cannot call int"),
        ("n = helper(1, **a)", "cannot unpack int"),
        ("n = (evens(1) if a else evens(2)); n = sum(n)", "decides which generator"),
        ("n = [1] if a else [a, 2]; n = len(n)", "length depends"),
        ("TABLE[0] = 1", "cannot change an object"),
        ("kit.report(n := 1)", "cannot set a name"),
        ("g = evens(a); kit.report(tuple(g)); n = sum(g)", "use up a generator"),
    ],
)
def test_a_refusal_names_the_line_the_cause_and_a_way_out(line, words):
    with pytest.raises(ag.CompileError, match=words) as caught:
        Snippet(f"n = 0\n{line}\nreturn (n,)", kit.Grid(4, 3)).program()
    place, _, advice = str(caught.value).partition(" cannot be compiled: ")
    assert place.split(":")[1] in ("3", "4") or place.endswith(" __bool__")
    assert "; " in advice
    assert "\n" not in advice


@pytest.mark.parametrize(
    "line",
    [
        "n = TWINS[0](a) + 10 * TWINS[1](a) + 100 * TWINS[2](a) + 1000 * TWINS[3](a)",
        "60 // a",
        "n = (next((x for x in p.mine if x.index > a), None) or p.theirs) < p.empty",
        "n = Tools.scaled(a) + Tools.less(a) + Tools.SIZE + Colour.twice(a) + Colour.RED.twice(1)",
        "n = Pile.full().size() + Pile(a).full().low + PILE.less(a) + Pile(a).FULL - Pile(1, a)[1]",
        "n = -Pile(1, a) + (a in PILE) + 2 * (a not in Pile(b))",
        "n = (Near(a) == Near(3)) + 2 * (Near(a) != Near(4))",
        "n = SUM().size() + SUM(high=a).size() + SIZE_OF()",
        "n = bool(MEN) + 2 * bool(MEN[:0]) + MEN[a % 2].size() + (not (Man(1),))",
        "n = (Mood.WILD == a) + 2 * (a == 'a') + 4 * (Right.JUMP == a) + (-Mood.WILD < a)",
        "n = (a is True) + 2 * (cell is None) + 4 * (Span(a) is a) + 8 * (board is board)",
        "n = len(f'{WORDS[1]}-{3}') + len('ab' * 3) + len(WORDS[a % 3] + 'x') + ('a' in cell.name)",
        "n = ord(chr(65 + 1)) + int('12') + issubclass(King, Man) + typing.cast(int, a)",
        "n = sum({1: a, 2: b % 3}) + sum({1: a}.values()) + sum({4: a}.keys()) + len({**{1: a}})",
        "n = [a, 2].index(2) + [a, 2].count(a) + list((a, 1))[::-1][0] + len([a] * 3 + [1])",
        "n = helper(1, third=a, **{'third': 2}) if a > 0 else 0",
        "x, *y, z = (a, 1) if a else (1, a); n = len(y) + x - z",
        "x, y, z = RAGGED[4] if a else RAGGED[2] + (b % 5,); n = z",
        "n = TABLE[::0][0] if a else (a, 1)[::0][0] if b else 1",
        "n = sum(1 for _ in board.all) + sum(x.index for x in board.rank(a))",
        "n = sum(x.value for x in Colour) + len(ODD) + len(range(2, 9))",
        "n = TABLE[a] + (255, 254, 0)[a % 3] + (256, 1, 0)[b % 3]",
        "n: int = a\nif a > 9: raise KeyError\nelif a > 5:\n    n = 2\n    raise KeyError",
        "k = 0\nwhile k < 1000: k += 1\nn = k",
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
