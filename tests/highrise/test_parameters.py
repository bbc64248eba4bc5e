"""Other numbers of sites, floors and blocks, and variants."""

import attrs
import pytest

import abstract_games as ag
from abstract_games import Outcome, Player, kit
from abstract_games.games.highrise import Highrise, HighrisePosition

SMALL = Highrise(sites=7, height=6, blocks=20).as_written()


class Tallied(HighrisePosition):
    my_transfers: int = 0
    their_transfers: int = 0
    last_target: kit.Cells
    marks = ("last_target",)


class Tallying(Highrise):
    def start(self):
        return Tallied(last_target=self.board.none, **attrs.asdict(super().start(), recurse=False))

    def transfer(self, p, source, target):
        p = p.replace(my_transfers=p.my_transfers + 1, last_target=target)
        return super().transfer(p, source, target)


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("sites=3", "sites must be from 4 to 10"),
        ("sites=11", "sites must be from 4 to 10"),
        ("height=3", "height must be from 4 to 15"),
        ("height=16", "height must be from 4 to 15"),
        ("blocks=3", "blocks must be from 4 to 127"),
        ("blocks=128", "blocks must be from 4 to 127"),
        ("online,blocks=20", "cannot be set under online"),
    ],
)
def test_limits(rules, why):
    with pytest.raises(ag.ParameterError, match=why) as caught:
        ag.load("highrise", rules)
    assert (caught.value.game, caught.value.name) == ("highrise", rules)


def test_four_of_seven_sites_win():
    state = SMALL.parse_state("./X/X/X/oxxx/xx/. 5,9 1 move 0")
    assert ag.play(SMALL, "5-4", state).outcome == Outcome(Player.FIRST, "majority")


def test_messages_have_these_figures():
    state = SMALL.setup({1: "xxxxx"})
    assert list(state.supplies.values()) == [15, 20]
    with pytest.raises(ag.IllegalMoveError, match="site 1 to 7 blocks, past 6"):
        ag.play(SMALL, "+11", state)
    for text in ("+7", "1-7", "0-1"):
        with pytest.raises(ag.NotationError, match="is not a site: use g or 1 to 6"):
            SMALL.parse_move(text)
    with pytest.raises(ag.NotationError, match="there are 7 sites, not 3"):
        SMALL.parse_state("././. 20,20 1 move 0")
    with pytest.raises(ag.InvalidStateError, match="use g or 1 to 6"):
        SMALL.setup({7: "x"})
    with pytest.raises(ag.InvalidStateError) as caught:
        SMALL.setup({1: "xxxxxx"}, [15, 20])
    assert list(caught.value.faults) == [
        "site 1 is open with 6 blocks, more than 5",
        "player 1 has over 20 blocks: 6 on open sites and 15 in supply",
    ]


def test_views_observations_and_symmetries_follow():
    state = SMALL.initial_state()
    assert (list(state.sites), len(SMALL.symmetries)) == (list("g123456"), 720)
    assert SMALL.observation_shape == (7, 2 * 5 + 12)
    assert SMALL.observe(state)[12::22] == (1, 0, 0, 0, 0, 0, 0)
    assert Highrise("online,sites=4").as_written().initial_state().supplies is None


def test_the_words_are_for_this_rule_set_and_these_parameters():
    def words(game):
        return " ".join(game.describe())

    assert all(it in words(SMALL) for it in ("7 sites", "20 blocks", "to 6 blocks", "4 buildings"))
    assert not any(it in words(SMALL) for it in ("10", "11", "70", "online", "own colour"))
    assert "never bring a site past 10" in words(Highrise("movement-only"))
    assert "own colour" in words(Highrise("online"))
    assert not any(it in words(Highrise("online")) for it in ("70", "in a row", "At most one"))


def test_a_variant_adds_fields():
    game = Tallying(sites=4)
    state = ag.play(game, "+1 1-2 +3")
    texts = {
        state: "././x/o 69,69 1 move 0 0 1 2",
        ag.play(game, "+g", state): "x/./x/o 68,69 2 move 0 0 1 2",
        ag.play(game, "+1"): "./x/./. 69,70 2 reply 0 0 0 -",
    }
    for each, text in texts.items():
        assert (game.format_state(each), game.parse_state(text)) == (text, each)
    with pytest.raises(ag.NotationError, match=r"8 fields.*the last target"):
        game.parse_state("././x/o 69,69 1 move 0")
    assert game.setup({}, phase="opening") == game.initial_state()


def test_an_added_field_tells_images_apart():
    game = Tallying(sites=4)
    state = game.parse_state("./x/x/x 9,9 1 move 0 0 1 2")
    assert len({game.canonical(it.transform_state(state))[0] for it in game.symmetries}) == 1
