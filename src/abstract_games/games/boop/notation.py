"""Reading boop.'s moves from text, and its positions from plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar, cast

from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.games.boop.moves import BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.rules import BoopRules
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
from abstract_games.games.common.names import on_board
from abstract_games.kit import reading

K = TypeVar("K", bound=str)

_KINDS = {"k": Kind.KITTEN, "c": Kind.CAT}


def _square(game: BoopRules, name: str) -> Square:
    names = game.board.names
    return on_board(Square, game.board, name, f"{names[0]} to {names[-1]}")


def typed_move(game: BoopRules, word: str) -> BoopMove:
    square = partial(_square, game)
    if word.startswith("x") and len(word) > 1:
        start, dash, end = word[1:].partition("-")
        return Graduate(square(start), square(end)) if dash else Lift(square(start))
    if word[0].isalpha() and word[1:].isdigit():
        return Place(Kind.KITTEN, square(word))
    if word[0] in _KINDS and word[2:].isdigit():
        return Place(_KINDS[word[0]], square(word[1:]))
    raise GameError(
        "a move looks like Kc3 (a kitten), Cc3 (a cat), xa1-c3 (a line) or xb2 (a lift)"
    )


def from_data(
    game: BoopRules,
    bed: Mapping[K, object],
    pools: Mapping[Player, object] | Sequence[object] | None,
    to_move: Player | int,
    phase: str,
) -> BoopPosition:
    """The position for the arguments of ``Boop.setup``."""
    faults: list[str] = []
    pieces = plain_data.entries(bed, partial(_square, game), _as_piece, faults)
    read_pools = []
    with plain_data.noting(faults):
        if pools is None:
            read_pools = [_rest_as_kittens(game, pieces.values(), player) for player in PLAYERS]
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
    squares = {
        letter: game.board.cells(at for at, it in pieces.items() if it == piece)
        for letter, piece in PIECE_OF_LETTER.items()
    }
    p = game.start().replace(
        my_kittens=squares["K"],
        my_cats=squares["C"],
        their_kittens=squares["k"],
        their_cats=squares["c"],
        my_spare_kittens=read_pools[0].kittens,
        my_spare_cats=read_pools[0].cats,
        their_spare_kittens=read_pools[1].kittens,
        their_spare_cats=read_pools[1].cats,
        phase=read_phase,
        mover=Player.FIRST,
    )
    return p if mover is Player.FIRST else p.end_turn()


def _rest_as_kittens(game: BoopRules, pieces: Iterable[Piece], player: Player) -> Pool:
    return Pool(max(0, game.pieces - sum(piece.owner is player for piece in pieces)), 0)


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
