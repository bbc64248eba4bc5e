"""What holds for every move of Highrise, from played states and from arbitrary set-ups."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abstract_games import Outcome, Player, kit
from abstract_games.games import highrise
from abstract_games.games.highrise import Building, Highrise, OpenSite
from tests.support.positions import any_state

for_all_rule_sets = pytest.mark.parametrize("game", [*map(Highrise, Highrise.rule_sets)], ids=str)
with_supplies = pytest.mark.parametrize("game", [Highrise(), Highrise("movement-only")], ids=str)


def blocks(state):
    standing = sum(getattr(contents, "height", 11) for contents in state.sites.values())
    return standing + sum(state.supplies.values())


@with_supplies
@given(st.data())
def test_blocks_are_conserved(game, data):
    state = data.draw(any_state(game))
    for move in state.legal_moves():
        discarded = sum(getattr(event, "discarded", 0) for event in state.explain(move))
        assert blocks(state.apply(move)) + discarded == blocks(state)


@for_all_rule_sets
@given(st.data())
def test_a_completed_site_never_changes(game, data):
    state = data.draw(any_state(game))
    done = {site: each for site, each in state.sites.items() if isinstance(each, Building)}
    for move in state.legal_moves():
        assert done.items() <= state.apply(move).sites.items()


@with_supplies
@given(st.data())
def test_every_game_ends_because_each_move_lowers_a_count_that_cannot_go_below_zero(game, data):
    def to_go(state):
        phases = ["completed", "build", "move", "reply", "opening"]
        open_sites = sum(isinstance(each, OpenSite) for each in state.sites.values())
        early, phase = max(phases.index(state.phase), 2), phases.index(state.phase)
        # A pass after a completion is not idle, so that phase stands above a fresh turn.
        turns = 3 if state.phase == "completed" else 2 - state.idle_turns
        return early, open_sites + sum(state.supplies.values()), turns, phase

    state = data.draw(any_state(game))
    assert min(to_go(state)) >= 0
    for move in state.legal_moves():
        assert to_go(state.apply(move)) < to_go(state)


@for_all_rule_sets
@given(st.data())
def test_events_replayed_on_the_views_give_the_next_state(game, data):
    state = data.draw(any_state(game))
    for move in state.legal_moves():
        sites = {site: getattr(each, "blocks", each) for site, each in state.sites.items()}
        supplies, outcome = dict(state.supplies or dict.fromkeys(Player, 0)), None
        for event in state.explain(move):
            match event:
                case highrise.Transferred(owner, count, source, target):
                    assert sites[source][-count:] == (owner,) * count
                    sites[source] = sites[source][:-count]
                    sites[target] += (owner,) * count
                case highrise.Built(player, count, site):
                    sites[site] += (player,) * count
                    supplies[player] -= count
                case highrise.Completed(owner, site, discarded):
                    assert len(sites[site]) == 11 + discarded
                    sites[site] = Building(owner)
                case highrise.Swapped(site):
                    sites[site] = (Player.SECOND,)
                    supplies = {player: supplies[player.opponent] for player in Player}
                case highrise.Won(player, reason):
                    outcome = Outcome(player, reason)
                case highrise.Drawn(reason):
                    outcome = Outcome(None, reason)
        after = state.apply(move)
        rest = {"to_move": after.to_move, "phase": after.phase, "idle_turns": after.idle_turns}
        assert game.setup(sites, state.supplies and supplies, **rest) == after
        assert outcome == after.outcome


@for_all_rule_sets
@given(st.data())
def test_the_state_can_be_rebuilt_from_its_observation_as_documented(game, data):
    state = data.draw(any_state(game))
    values = game.observe(state)
    rows = [values[at : at + 32] for at in range(0, 320, 32)]
    assert [row[22] for row in rows] == [1] + [0] * 9
    (shared,) = {row[23:] for row in rows}
    own_supply, other_supply, *phases, idle, second = shared
    mover, sites = Player(1 + second), {}
    for site, row in zip("g123456789", rows, strict=True):
        from_top = [mover if row[n] else mover.opponent for n in range(10) if row[n] or row[10 + n]]
        owner = mover if row[20] else mover.opponent if row[21] else None
        sites[site] = Building(owner) if owner else from_top[::-1]
    supplies = {mover: own_supply, mover.opponent: other_supply}
    if game.rules == "online":
        assert (own_supply, other_supply) == (70, 70)
        supplies = None
    phase = ["opening", "reply", "move", "build", "completed"][phases.index(1)]
    assert game.setup(sites, supplies, to_move=mover, phase=phase, idle_turns=idle) == state


def test_symmetries_are_sampled_from_all_reorderings_and_keep_the_golden_site():
    rng = random.Random(0)
    drawn = [Highrise().random_symmetry(rng) for _ in range(500)]
    assert len(set(drawn)) > 490
    assert {each.transform_cell("g") for each in drawn} == {"g"}
    assert {each.transform_cell("4") for each in drawn} == set("123456789")
    with pytest.raises(ValueError, match="no symmetry with the images"):
        kit.Symmetry(Highrise(), [1, 0, *range(2, 10)])


def test_the_canonical_form_sorts_the_plain_sites():
    state, _ = Highrise().canonical(Highrise().setup({"g": "x", 2: "xo", 5: "O", 7: "o"}))
    assert [str(each) for each in state.sites.values()] == ["x", *"......", "O", "o", "xo"]
