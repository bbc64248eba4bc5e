"""Reading boop.'s moves from text, and its positions from plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, cast

from abstract_games import kit
from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.games.boop.moves import BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.rules import PIECES
from abstract_games.games.boop.views import (
    PIECE_OF_LETTER,
    BoopPosition,
    Kind,
    Phase,
    Piece,
    Pool,
    Square,
)
from abstract_games.games.common import plain_data
from abstract_games.kit import reading

K = TypeVar("K", bound=str)

_KINDS = {"k": Kind.KITTEN, "c": Kind.CAT}


def typed_move(word: str) -> BoopMove:
    if word.startswith("x") and len(word) > 1:
        start, dash, end = word[1:].partition("-")
        return Graduate(start, end) if dash else Lift(start)
    if word[0].isalpha() and word[1:].isdigit():
        return Place(Kind.KITTEN, word)
    if word[0] in _KINDS and word[2:].isdigit():
        return Place(_KINDS[word[0]], word[1:])
    raise GameError(
        "a move looks like Kc3 (a kitten), Cc3 (a cat), xa1-c3 (a line) or xb2 (a lift)"
    )


def from_data(
    board: kit.Grid,
    bed: Mapping[K, object],
    pools: Mapping[Player, object] | Sequence[object] | None,
    to_move: Player | int,
    phase: str,
) -> BoopPosition:
    """The position for the arguments of ``Boop.setup``."""
    faults: list[str] = []
    pieces = plain_data.entries(bed, lambda name: board.cell(Square(name)), _as_piece, faults)
    read_pools = []
    with plain_data.noting(faults):
        if pools is None:
            read_pools = [_rest_as_kittens(pieces.values(), player) for player in PLAYERS]
        else:
            for pool in plain_data.for_each_player(pools, "a pool"):
                with plain_data.noting(faults):
                    read_pools.append(_as_pool(pool))
    with plain_data.noting(faults):
        mover = reading.as_player(to_move)
    with plain_data.noting(faults):
        read_phase = Phase(phase)
    if faults:
        raise InvalidStateError(faults)
    return _position(board, pieces, read_pools, mover, read_phase)


def _position(
    board: kit.Grid, bed: Mapping[kit.Cell, Piece], pools: list[Pool], mover: Player, phase: Phase
) -> BoopPosition:
    def squares(owner: Player, kind: Kind) -> kit.Cells:
        return board.cells(
            at.name for at, it in bed.items() if it.owner is owner and it.kind is kind
        )

    own, other = pools if mover is Player.FIRST else pools[::-1]
    return BoopPosition(
        my_kittens=squares(mover, Kind.KITTEN),
        my_cats=squares(mover, Kind.CAT),
        their_kittens=squares(mover.opponent, Kind.KITTEN),
        their_cats=squares(mover.opponent, Kind.CAT),
        my_spare_kittens=own.kittens,
        my_spare_cats=own.cats,
        their_spare_kittens=other.kittens,
        their_spare_cats=other.cats,
        phase=phase,
        mover=mover,
    )


def _rest_as_kittens(pieces: Iterable[Piece], player: Player) -> Pool:
    return Pool(max(0, PIECES - sum(piece.owner is player for piece in pieces)), 0)


def _as_piece(value: object) -> Piece:
    if isinstance(value, Piece):
        return value
    if isinstance(value, str) and value in PIECE_OF_LETTER:
        return PIECE_OF_LETTER[value]
    owner, kind = plain_data.as_pair(value, "a piece: K, C, k, c or (owner, kind)")
    return Piece(cast("int", owner), cast("str", kind))


def _as_pool(value: object) -> Pool:
    if isinstance(value, Pool):
        return value
    return Pool(*cast("Sequence[int]", plain_data.as_pair(value, "a pool: (kittens, cats)")))
