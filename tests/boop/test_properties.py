"""What holds for every move of boop., from played states and from arbitrary set-ups."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abstract_games import Outcome, Player
from abstract_games.games import boop
from tests.support.positions import any_state

for_both_rule_sets = pytest.mark.parametrize("game", [boop.Boop(), boop.Boop("rulebook")], ids=str)


def owned(state, player):
    pool = state.pools[player]
    on_bed = Counter(piece.kind for piece in state.bed.values() if piece.owner is player)
    return on_bed + Counter(kitten=pool.kittens, cat=pool.cats)


@for_both_rule_sets
@given(st.data())
def test_eight_pieces_always_cats_never_fewer_and_only_the_mover_gains(game, data):
    state = data.draw(any_state(game))
    mover = state.to_move
    for after in map(state.apply, state.legal_moves()):
        assert [owned(after, player).total() for player in Player] == [8, 8]
        assert owned(after, mover)["cat"] >= owned(state, mover)["cat"]
        assert owned(after, mover.opponent) == owned(state, mover.opponent)
        assert after.outcome is None or after.outcome.winner is mover


@for_both_rule_sets
@given(st.data())
def test_events_replayed_on_the_views_give_the_next_state(game, data):
    state = data.draw(any_state(game))
    for move in state.legal_moves():
        bed, mover, phase, outcome = dict(state.bed), state.to_move.opponent, "place", None
        pools = {p: Counter(kitten=pool.kittens, cat=pool.cats) for p, pool in state.pools.items()}
        for event in state.explain(move):
            match event:
                case boop.Placed(piece, square):
                    pools[piece.owner][piece.kind] -= 1
                    bed[square] = piece
                case boop.Booped(piece, source, target):
                    assert bed.pop(source) == piece
                    bed[target] = piece
                case boop.BoopedOff(piece, source):
                    assert bed.pop(source) == piece
                    pools[piece.owner][piece.kind] += 1
                case boop.Graduated(player, squares):
                    assert {bed.pop(square).owner for square in squares} == {player}
                    pools[player]["cat"] += len(squares)
                case boop.GraduationDue(mover, choices):
                    phase = "graduate"
                    assert choices == state.apply(move).legal_moves()
                case boop.Won(player, reason, squares):
                    outcome = Outcome(player, reason)
                    assert len(squares) >= 3
                    assert {bed[square] for square in squares} == {boop.Piece(player, "cat")}
        counts = [(pool["kitten"], pool["cat"]) for pool in pools.values()]
        assert game.setup(bed, counts, to_move=mover, phase=phase) == state.apply(move)
        assert outcome == state.apply(move).outcome


@for_both_rule_sets
@given(st.data())
def test_the_state_can_be_rebuilt_from_its_observation_as_documented(game, data):
    state = data.draw(any_state(game))
    values = game.observe(state)
    planes = [values[at : at + 36] for at in range(0, 360, 36)]
    assert all(len(set(plane)) == 1 for plane in planes[4:])
    own_kittens, own_cats, kittens, cats, graduating, second = (plane[0] for plane in planes[4:])
    mover = Player(1 + second)
    pieces = [(owner, kind) for owner in (mover, mover.opponent) for kind in ("kitten", "cat")]
    bed = {
        square: piece
        for piece, plane in zip(pieces, planes, strict=False)
        for square in map(boop.Square, game.board.names)
        if plane[6 * square.rank + square.file]
    }
    pools = {mover: (own_kittens, own_cats), mover.opponent: (kittens, cats)}
    assert game.setup(bed, pools, to_move=mover, phase=("place", "graduate")[graduating]) == state


def test_the_eight_symmetries_send_a_square_to_its_eight_images():
    images = [each.transform_cell("b1") for each in boop.Boop().symmetries]
    assert images == ["b1", "a5", "e6", "f2", "e1", "a2", "b6", "f5"]


def test_the_canonical_form_has_the_movers_pieces_earliest():
    game = boop.Boop()
    state, _ = game.canonical(game.setup({"f5": "K", "c3": "k"}))
    assert state == game.setup({"b1": "K", "d4": "k"})
