"""Playing moves, and walking whole turns, in any game."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar, cast

from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.history import without_past
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.reading import steps_of
from abstract_games.core.wording import quoted

DEEPEST_PERFT = 10_000

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
M_co = TypeVar("M_co", covariant=True)


# Python cannot tie a state type to a move type, so these two read both off the methods. That is
# how ``play(Boop(), ...)`` is known to give a ``BoopState``.
class _GameOf(Protocol[S_co, M_co]):
    @property
    def rules(self) -> str: ...
    def initial_state(self) -> S_co: ...
    def parse_move(self, text: str, /) -> M_co: ...


class _StateOf(Protocol[S_co, M]):
    def legal_moves(self) -> tuple[M, ...]: ...
    def apply(self, move: M, /) -> S_co: ...


def play(game: _GameOf[S, M], moves: str | Iterable[M | str], start: S | None = None) -> S:
    """The state after some moves, played from ``start`` or else from the initial state.

    The moves are one string, separated by white space, or an iterable of moves and their texts.
    A word may also be a whole turn, or in the notation of the game's players, such as ``Nf3``.

    >>> play(ag.load("boop"), "Kc3 Kd4")
    <BoopState standard '6/6/3k2/6/1K4/6 7,0 7,0 1 place'>

    :raises NotationError: if a text is no move, or could be two.
    :raises IllegalMoveError: if a move is illegal. A note on either error says which move it was.
    :raises InvalidStateError: if ``start`` belongs to another game or rule set.
    """
    state = start_of(cast("Game[M]", game), cast("State[M] | None", start))
    for number, move in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
        try:
            _, state = steps_of(cast("Game[M]", game), state, move)[-1]
        except GameError as error:
            error.add_note(f"in move {number}, {quoted(move)}")
            raise
    return cast("S", state)


def turns(state: _StateOf[S, M]) -> Iterator[tuple[tuple[M, ...], S]]:
    """Each whole turn of the mover, lazily and in move order: its moves, and the state after it.

    A turn ends when the other player is to move or the game is over.

    >>> moves, after = next(turns(ag.play(ag.load("highrise"), "+5")))
    >>> print(*moves)
    5-g +g
    """
    start = cast("State[M]", state)
    mover = start.to_move
    # A stack in place of recursion, since another game's turn may have any length.
    stack: list[tuple[tuple[M, ...], State[M], Iterator[M]]]
    stack = [((), start, iter(start.legal_moves()))]
    while stack:
        so_far, current, untried = stack[-1]
        for move in untried:
            after = current.apply(move)
            if after.to_move is mover and after.outcome is None:
                stack.append(((*so_far, move), after, iter(after.legal_moves())))
                break
            yield (*so_far, move), cast("S", after)
        else:
            stack.pop()


def reachable(state: _StateOf[S, M]) -> Iterator[S]:
    """This state and each that moves can lead to, once each, lazily and nearest first.

    It remembers every state that it has yielded, so only a small game can be walked to its end.
    """
    start = cast("State[M]", state)
    seen, waiting = {start}, deque([start])
    yield cast("S", start)
    while waiting:
        current = waiting.popleft()
        for after in map(current.apply, current.legal_moves()):
            if after not in seen:
                seen.add(after)
                waiting.append(after)
                yield cast("S", after)


def perft(state: State[M], depth: int) -> int:
    """Count the sequences of exactly ``depth`` whole turns, to compare one engine with another.

    >>> [perft(ag.load("boop").initial_state(), depth) for depth in range(3)]
    [1, 36, 1260]

    :raises TypeError: if the depth is no whole number.
    :raises ValueError: if it is negative or over 10,000.
    """
    depth = whole_number("depth", depth, most=DEEPEST_PERFT)
    if depth == 0:
        return 1
    count = 0
    stack = [turns(state)]
    while stack:
        if len(stack) == depth:
            count += sum(1 for _ in stack.pop())
        elif turn := next(stack[-1], None):
            stack.append(turns(turn[1]))
        else:
            stack.pop()
    return count


def start_of(game: Game[M], state: State[M] | None) -> State[M]:
    """The initial state for ``None``; otherwise the state, once it is known to be this game's."""
    if state is None:
        return game.initial_state()
    try:
        belongs = game.parse_state(game.format_state(state)) == without_past(game, state)
    except Exception as error:  # another package's game may fail on a stranger in any way
        raise foreign_state(game, state) from error
    if not belongs:
        raise foreign_state(game, state)
    return state


def foreign_state(game: Game[M], state: object) -> InvalidStateError:
    """The error for something that is not a state of this game and rule set."""
    advice = "; use parse_state to read a position" if isinstance(state, str) else ""
    return InvalidStateError(
        f"{quoted(state)} is not a state of {game.name} under the {game.rules} rules{advice}"
    )
