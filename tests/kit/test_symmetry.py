"""Declaring symmetries, and the canonical state that follows from them."""

import random
from itertools import islice, permutations

import pytest

import abstract_games as ag
from abstract_games import kit
from abstract_games.games.boop import Boop
from abstract_games.games.highrise import Highrise
from abstract_games.kit.motions import generated
from tests.support.positions import set_up_at_random


class Bowls(kit.Position):
    seeds: kit.Counts


class Drop(kit.Move):
    bowl: str


class Sowing(kit.Game[Bowls, Drop]):
    board = kit.Row("abcd")
    interchangeable = board.cells("a c d")

    def start(self):
        return Bowls(seeds=self.board.counts())

    def moves(self):
        yield kit.cell_moves(
            Drop, lambda p: (), lambda p, bowl: p.replace(seeds=p.seeds.added(bowl, 1)).end_turn()
        )

    def outcome(self, p):
        return ag.Outcome(None, "full") if p.seeds.total() > 9 else None


@pytest.mark.parametrize(
    ("declared", "why"),
    [
        (("mirror", "spin"), "Wrong.symmetric_under has 'spin', which is no motion.*quarter-turn"),
        ("mirror", r"must be a tuple of names, as \('mirror',\) is, not 'mirror'"),
        (None, "must be a tuple of names"),
    ],
)
def test_a_wrong_declaration_is_refused_when_the_class_is_defined(declared, why):
    with pytest.raises(TypeError, match=why):

        class Wrong(Boop):
            symmetric_under = declared


def test_motions_and_interchangeable_cells_do_not_combine():
    class Both(Sowing):
        symmetric_under = ("mirror",)

    with pytest.raises(TypeError, match="not both"):
        Both().random_symmetry(random.Random(0))


def test_a_regular_hexagon_has_twelve_symmetries():
    rise = 3**0.5 / 2
    places = [(1, 0), (0.5, rise), (-0.5, rise), (-1, 0), (-0.5, -rise), (0.5, -rise)]
    ring = kit.Board("abcdef", places)
    assert len(generated(ring, ("sixth-turn", "mirror"))) == 12
    assert generated(ring, ("third-turn",))[1] == (2, 3, 4, 5, 0, 1)


def test_every_order_of_the_interchangeable_cells_is_listed():
    assert [each.images for each in Sowing().symmetries] == [
        (a, 1, c, d) for a, c, d in permutations((0, 2, 3))
    ]
    every = Highrise().symmetries
    assert len(every) == 362_880
    assert [it.images[1:] for it in every[:30]] == list(islice(permutations(range(1, 10)), 30))
    assert every[-1].images == (0, *range(9, 0, -1))


def test_the_images_of_counts_share_one_canonical_state_and_others_do_not():
    game = Sowing()
    state = ag.play(game, "a a a b c d d")
    assert len({game.canonical(it.transform_state(state))[0] for it in game.symmetries}) == 1
    assert game.canonical(state)[0] != game.canonical(ag.play(game, "b b b a c d d"))[0]


def test_boops_canonical_state_is_the_documented_image():
    def order(state):
        places = {6 * at.rank + at.file: piece for at, piece in state.bed.items()}
        sets = [
            [at for at, piece in places.items() if piece.owner is state.to_move],
            [at for at, piece in places.items() if piece.owner is not state.to_move],
            [at for at, piece in places.items() if piece.kind == "cat"],
        ]
        return [sorted(each, reverse=True) for each in sets]

    game, rng = Boop(), random.Random(0)
    for state in (set_up_at_random(game, rng) for _ in range(60)):
        images = [each.transform_state(state) for each in game.symmetries]
        assert game.canonical(state)[0] == min(images, key=order)


def test_a_symmetry_takes_a_state_of_any_rule_set_but_of_no_other_game():
    turn, state = Boop().symmetries[1], ag.play(Boop("rulebook"), "a1")
    assert turn.transform_state(state) == ag.play(Boop("rulebook"), "a6")
    for other in (Highrise().initial_state(), "a1"):
        with pytest.raises(ag.InvalidStateError, match="is not a state of boop"):
            turn.transform_state(other)
