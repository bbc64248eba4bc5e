"""Words for a newcomer about any game: what the mover is to do, and what to click for it."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from abstract_games.core.abilities import Clickable, Encodable
from abstract_games.core.clicks import orders_of
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed
from abstract_games.records import Record

_STATES_SAMPLED = 150
_MOST_EXAMPLES = 8


def task(record: Record[M]) -> str:
    """Such as ``to place``. It is ``must pass`` where no move is of a kind that opens the game."""
    if not (verbs := _verbs(record.final_state)):
        return ""
    if set(verbs).isdisjoint(_verbs(record.game.initial_state())):
        return f"must {listed(verbs, 'or')}"
    movers = [state.to_move for state in record.states()][-2:]
    is_again = record.moves and movers[0] is movers[1] and verbs == [_verb(record.moves[-1])]
    return f"to {listed(verbs, 'or')}{' again' if is_again else ''}"


def clicking(game: Game[M]) -> list[str]:
    """A sentence for each way of clicking a move."""
    start = game.initial_state()
    if not isinstance(start, Clickable):
        return ["To move, press one of the buttons under the board."]
    targets = set(start.targets())
    examples: dict[tuple[object, ...], str] = {}
    for state in islice(random_states(game), _STATES_SAMPLED):
        moves = state.legal_moves()
        for move in (*_one_of_each(moves), *_one_of_each(reversed(moves))):
            clicks = orders_of(game, state, move)[0]
            shape = type(move), *(name in targets for name in clicks)
            examples.setdefault(shape, _example(game, move, clicks, targets))
    # A kind of move on the board may be too rare to have turned up.
    seen = {shape[0] for shape in examples}
    every = map(game.move_at, range(game.action_count)) if isinstance(game, Encodable) else ()
    for move in _one_of_each(every):
        cells = [name for name in start.clicks(move) if name in targets]
        if cells and type(move) not in seen:
            examples[type(move),] = _example(game, move, cells, targets)
    return list(dict.fromkeys(examples.values()))[:_MOST_EXAMPLES]


def random_states(game: Game[M]) -> Iterator[State[M]]:
    """The states of one random game after another, always the same ones."""
    rng, state = random.Random(0), game.initial_state()
    while True:
        yield state
        moves = state.legal_moves()
        state = state.apply(rng.choice(moves)) if moves else game.initial_state()


def _example(game: Game[M], move: M, clicks: Sequence[str], targets: set[str]) -> str:
    names = [name if name in targets else f"the button “{name}”" for name in clicks]
    if len(names) == 1:
        return (
            f"To {_verb(move)}, click {'one of the marks' if clicks[0] in targets else names[0]}."
        )
    return f"To {_verb(move)}, as in {game.format_move(move)}, click {', then '.join(names)}."


def _one_of_each(moves: Iterable[M]) -> Iterable[M]:
    firsts: dict[type, M] = {}
    for move in moves:
        firsts.setdefault(type(move), move)
    return firsts.values()


def _verbs(state: State[M]) -> list[str]:
    verbs = map(_verb, _one_of_each(state.legal_moves()))
    return list(dict.fromkeys(each if isinstance(state, Clickable) else "move" for each in verbs))


def _verb(move: object) -> str:
    """Each kind of move is a class, and one that is named by a single word is named by its verb."""
    name = type(move).__name__
    return name.lower() if re.fullmatch("[A-Z][a-z]+", name) else "move"
