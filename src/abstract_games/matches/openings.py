"""Where each pair of games begins."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Generic

import attrs

from abstract_games.core.arguments import whole_number
from abstract_games.core.history import without_past
from abstract_games.core.play import start_of
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.seeds import derived_seed
from abstract_games.core.wording import counted, quoted

_ATTEMPTS = 1000


@attrs.frozen
class Openings(Generic[M]):
    """Positions, taken in rotation, and the number of random turns to play from them."""

    starts: tuple[State[M], ...]
    turns: int
    description: str | None

    def start(self, pair: int) -> State[M]:
        return self.starts[pair % len(self.starts)]


def openings_of(
    game: Game[M], start: State[M] | None, given: int | Iterable[State[M] | str]
) -> Openings[M]:
    if isinstance(given, str):
        raise TypeError(
            f"openings is a number of turns or a list of positions, not {quoted(given)}"
        )
    if not isinstance(given, Iterable):
        turns = whole_number("openings", given)
        description = counted(turns, "random turn") if turns else None
        return Openings((_start(game, start),), turns, description)
    if start is not None:
        raise ValueError("give a start or a list of openings, not both")
    starts = []
    for number, each in enumerate(given, 1):
        try:
            starts.append(game.parse_state(each) if isinstance(each, str) else _start(game, each))
        except ValueError as error:
            error.add_note(f"in opening {number}")
            raise
        if outcome := starts[-1].outcome:
            raise ValueError(f"in opening {number} the game is over: {outcome}")
    if not starts:
        raise ValueError("the list of openings is empty")
    digest = derived_seed(*map(game.format_state, starts))
    return Openings(tuple(starts), 0, f"{counted(len(starts), 'position')}, hash {digest:016x}")


def _start(game: Game[M], given: State[M] | None) -> State[M]:
    """A record's ``Start`` holds no past, and the game must be the one that it reads back as."""
    return without_past(game, start_of(game, given))


def random_turns(
    start: State[M], turns: int, seed: int, max_moves: int
) -> tuple[list[M], State[M]]:
    """Random moves for so many whole turns, after which the game goes on, and where they lead."""
    rng = random.Random(seed)
    for _ in range(_ATTEMPTS):
        state, left = start, turns
        moves: list[M] = []
        while left and state.outcome is None and len(moves) < max_moves:
            mover = state.to_move
            moves.append(rng.choice(state.legal_moves()))
            state = state.apply(moves[-1])
            left -= state.to_move is not mover
        if not turns or (state.outcome is None and len(moves) < max_moves):
            return moves, state
    raise ValueError(
        f"openings of {counted(turns, 'turn')} are too long: in {_ATTEMPTS:,} attempts, each ended"
        " the game or reached the move limit"
    )
