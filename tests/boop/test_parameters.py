"""Other beds, other numbers of pieces, and variants."""

import attrs
import pytest

import abstract_games as ag
from abstract_games import Outcome, Player, kit
from abstract_games.games.boop import Boop, BoopPosition, Place


class SmallBoop(Boop):
    """The bed is small."""

    board = kit.Grid(5, 5)


class BoldKittens(Boop):
    def boopable(self, p, kind):
        return p.occupied


class WithRugs(BoopPosition):
    rugs: kit.Cells
    my_placements: int = 0
    their_placements: int = 0


class Rugged(Boop):
    def start(self):
        fields = attrs.asdict(super().start(), recurse=False)
        return WithRugs(rugs=self.board.cells("c3"), **fields)

    def place(self, p, kind, square):
        return super().place(p.replace(my_placements=p.my_placements + 1), kind, square)


@pytest.mark.parametrize(
    ("parameters", "why"),
    [
        ({"size": 3}, "size must be from 4 to 9"),
        ({"size": 10}, "size must be from 4 to 9"),
        ({"pieces": 3}, "pieces must be from 4 to 12"),
        ({"pieces": 13}, "pieces must be from 4 to 12"),
        ({"size": 4, "pieces": 9}, "at most half the squares, 8, not 9"),
    ],
)
def test_limits(parameters, why):
    for make in (Boop, lambda **given: ag.load("boop", **given)):
        with pytest.raises(ag.ParameterError, match=why) as caught:
            make(**parameters)
        assert (caught.value.game, caught.value.name.split(",")[0]) == ("boop", "standard")
    assert Boop(size=4, pieces=8).rules == "standard,size=4"


def test_with_nine_pieces_it_takes_nine_cats():
    game = Boop(size=7, pieces=9).as_written()
    apart = ["a1", "c1", "e1", "g1", "a3", "c3", "e3"]
    state = ag.play(game, "Cg7", game.setup(dict.fromkeys(apart, "C"), [(0, 2), (9, 0)]))
    assert (state.outcome, state.phase) == (None, "place")
    state, last = ag.play(game, "Kc5", state), game.parse_move("Ca7")
    assert state.apply(last).outcome == Outcome(Player.FIRST, "all-cats")
    assert str(state.explain(last)[-1]) == "player 1 wins with all their pieces as cats on the bed"


def test_a_square_must_be_on_this_bed():
    game = Boop(size=5)
    for text in ("Kf1", "a6", "xf1", "xd1-f1"):
        with pytest.raises(ag.NotationError, match="is not a square: use a1 to e5"):
            game.parse_move(text)
    with pytest.raises(ag.InvalidStateError, match="use a1 to e5"):
        game.setup({"f1": "K"})
    with pytest.raises(ag.IllegalMoveError, match="not a move of boop"):
        game.as_written().initial_state().apply(Place("kitten", "f1"))
    with pytest.raises(ag.InvalidStateError):
        game.canonical(Boop().initial_state())


def test_the_words_are_for_this_rule_set_and_these_parameters():
    usual, other = (
        " ".join(Boop().describe()),
        " ".join(Boop("rulebook,size=7,pieces=9").describe()),
    )
    assert all(part in usual for part in ("6 x 6", "all 8 on the bed and no line", "diagonal"))
    assert all(part in other for part in ("7 x 7", "has 9 pieces", "or graduate a line"))
    assert not any(part in other for part in ("6", "8", "no line"))
    assert "5 x 5" in SmallBoop().describe()[0]
    assert SmallBoop().describe()[-1] == "The bed is small."


def test_a_variant_with_its_own_bed_has_no_size_to_set():
    class Both(SmallBoop, BoldKittens):
        pass

    class Pretty(SmallBoop):
        def status(self, p):
            return "pretty"

    with pytest.raises(ag.ParameterError, match="no parameter named 'size'"):
        Both(size=7)
    game = Both(pieces=6)
    after = ag.play(game, "Kc3", game.setup({"b3": "c"}))
    assert game.format_state(after) == "5/5/c1K2/5/5 5,0 5,0 2 place"
    assert (game.name, Pretty().name) == ("both", "small-boop")


def test_a_variant_adds_fields():
    game = Rugged()
    state = ag.play(game, "Kb3 Ka3 Kd4")
    assert game.format_state(state) == "6/6/3K2/kKr3/6/6 6,0,2 7,0,1 2 place"
    assert game.parse_state(game.format_state(state)) == state
    assert list(state.bed) == ["a3", "b3", "d4"]
    assert game.setup({}) == game.initial_state()
    assert len({game.canonical(it.transform_state(state))[0] for it in game.symmetries}) == 1
    with pytest.raises(ag.IllegalMoveError, match="c3 already holds a piece"):
        ag.play(game, "Kc3")
