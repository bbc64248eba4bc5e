"""Going over a game, to find where it was won and lost."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Generic, TypeVar, final

import attrs

from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.evaluation.file import Evaluation
from abstract_games.records import Record
from abstract_games.search.tree.analysis import Analysis
from abstract_games.search.tree.mcts import Mcts

S = TypeVar("S")

_ITERATIONS = 2000
_BLUNDER = 0.2
_MOST_RIVALS = 4
_NOISE = 0.05  # about how far two searches of one move differ


@final
@attrs.frozen(kw_only=True)
class ReviewedMove(Generic[M]):
    """One move of a record, as :func:`review` judges it. Scores run from 0 to 1."""

    number: int
    """Its place in the record, from 1, as in :attr:`Record.comments`."""
    player: Player
    """Who played it."""
    move: M
    """The move played."""
    line: tuple[M, ...]
    """The best move found, and the play expected after it."""
    loss: float
    """How much of the mover's expected score it gave away: 0 if it was the best."""
    score_before: float
    """The first player's expected score before it."""
    score_after: float
    """The first player's expected score after it."""

    @property
    def best(self) -> M:
        """The best move found, which is the move played if none was better."""
        return self.line[0]

    @property
    def is_blunder(self) -> bool:
        """Whether it gave away 0.2 or more."""
        return self.loss >= _BLUNDER


def review(
    record: Record[M],
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    seed: int | None = 0,
    evaluation: str | os.PathLike[str] | Evaluation | Callable[[S], float] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[ReviewedMove[M], ...]:
    """Judge each move of a record, with about two searches for each.

    >>> game = ag.load("boop")
    >>> start = game.parse_state("6/6/6/6/6/CC4 5,1 8,0 1 place")
    >>> (missed,) = review(ag.records.Record(game, "Kf6", start=start), iterations=50)
    >>> print(missed.best, missed.loss > 0)
    Cc1 True

    :param iterations: the budget of each search. With no budget given, 2,000.
    :param seconds: the budget in place of iterations.
    :param seed: with ``iterations`` and one backend, the same seed gives the same review.
    :param evaluation: as for :class:`Mcts`.
    :param progress: called with the moves done and the moves in all. It may raise, to stop.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if one is out of range, or both budgets are given.
    :raises GameError: if the evaluation is none, or is for another game or rules.
    """
    if not isinstance(record, Record):
        raise TypeError(f"review takes one Record, not {quoted(record)}")
    if iterations is None and seconds is None:
        iterations = _ITERATIONS
    searcher = Mcts(seed, iterations=iterations, seconds=seconds, evaluation=evaluation)
    if not record.moves:
        return ()
    reviewed = []
    before = _searched(record.game, record.start, searcher)
    for number, move in enumerate(record.moves, 1):
        after = _searched(record.game, before.state.apply(move), searcher)
        line, loss = _better_than(move, record.game, before, after, searcher)
        reviewed.append(
            ReviewedMove(
                number=number,
                player=before.state.to_move,
                move=move,
                line=line,
                loss=loss,
                score_before=before.score(Player.FIRST),
                score_after=after.score(Player.FIRST),
            )
        )
        before = after
        if progress:
            progress(number, len(record.moves))
    return tuple(reviewed)


@attrs.frozen
class _Searched(Generic[M]):
    state: State[M]
    analysis: Analysis[M] | None
    """``None`` when the game is over."""

    @property
    def line(self) -> tuple[M, ...]:
        return self.analysis.best.line if self.analysis else ()

    def score(self, player: Player) -> float:
        if self.analysis:
            value = self.analysis.best.value
            return value if self.state.to_move is player else 1 - value
        winner = self.state.outcome and self.state.outcome.winner
        return 0.5 if winner is None else float(winner is player)


def _searched(game: Game[M], state: State[M], searcher: Mcts) -> _Searched[M]:
    """With no history, as a position is worth the same however often it has come up."""
    return _Searched(state, None if state.outcome else searcher.analyse(game, state, history=()))


def _better_than(
    move: M, game: Game[M], before: _Searched[M], after: _Searched[M], searcher: Mcts
) -> tuple[tuple[M, ...], float]:
    """The best line, and by how much it beats the move.

    A search says little of the moves that it does not like, and may be wrong about its favourite.
    So the move played has a search of its own, as has each rival that might beat it.
    """
    assert before.analysis
    mover, favourite = before.state.to_move, before.analysis.best
    played = next(each for each in before.analysis.moves if each.move == move)
    line = (move, *after.line)
    score = highest = played.value if played.proven else after.score(mover)
    for rival in [each for each in before.analysis.moves if each is not played][:_MOST_RIVALS]:
        if rival is favourite or rival.value > highest + _NOISE:
            instead = _searched(game, before.state.apply(rival.move), searcher)
            worth = rival.value if rival.proven else instead.score(mover)
            if worth > highest:
                line, highest = (rival.move, *instead.line), worth
    return line, highest - score
