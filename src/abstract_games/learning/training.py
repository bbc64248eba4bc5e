"""Training an evaluation: its budget, its file, and the match that measures it."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, final

import attrs

from abstract_games import kit
from abstract_games.core.abilities import require_ability
from abstract_games.core.agents import positive
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.extras import require_extra
from abstract_games.core.files import Claim, is_stream
from abstract_games.core.kernel import Compilable
from abstract_games.core.protocols import Game, M
from abstract_games.core.seeds import derived_seed, seed_or_entropy
from abstract_games.core.wording import counted, quoted
from abstract_games.evaluation.file import MOST_ENTRIES, Evaluation, json_of
from abstract_games.matches import MatchGame, MatchResult, play_match
from abstract_games.search.backends import trusted_kernel
from abstract_games.search.tree.mcts import Mcts

if TYPE_CHECKING:
    from abstract_games.learning.playout_trainer import PlayoutTrainer
    from abstract_games.learning.trainer import Trainer

MATCH_SECONDS = 0.01
_CHECKPOINTS = 20
_MOST_CELLS_FOR_A_VALUE = 64
# With a budget of so many seconds or positions, a larger network has time to overtake a small one.
_LONG_SECONDS, _LONG_RUN, _LONG_RUNS_SIZE = 600, 20_000_000, 3
_LONGEST_UNSAVED = 10.0  # seconds


@final
@attrs.frozen
class Training(Generic[M]):
    """How far training has come. ``str()`` sums it up."""

    evaluation: Evaluation
    """The best so far."""
    seed: int
    """The seed, also when none was given."""
    positions: int
    """How many positions it has learned from."""
    seconds: float
    """How long that took, without compiling."""
    fraction: float
    """How much of the budget is spent, up to 1."""
    match: MatchResult[M] | None = None
    """At the end, the search with this evaluation against the search with random playouts."""

    def __str__(self) -> str:
        learned = f"learned from {self.positions:,} positions in {self.seconds:.0f} s"
        if self.match is None or self.match.score is None:
            return learned
        games = counted(len(self.match.games), "game")
        return (
            f"{learned}; scores {self.match.score:.0%} against playouts"
            f" in {games} at {MATCH_SECONDS} s a move"
        )


class TrainingInterrupted(KeyboardInterrupt, Generic[M]):
    """Ctrl-C stopped training. Uncaught, it ends the program as Ctrl-C does."""

    result: Training[M]
    """The best so far, which is also in the file, if there is one."""

    def __init__(self, result: Training[M]) -> None:
        super().__init__(result)
        self.result = result


def train(
    game: Game[M],
    *,
    minutes: float | None = None,
    positions: int | None = None,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    games: int = 40,
    progress: Callable[[Training[M]], object] | None = None,
    value: bool | None = None,
) -> Training[M]:
    """Learn an evaluation by self-play, on one processor. It needs the extra ``fast``.

    :param minutes: how long to learn, not counting compiling or the match. With no budget given, 1.
    :param positions: the budget in place of a time. With a seed, it makes the result repeatable.
    :param out: a file that always holds the best so far. An older one is replaced.
    :param games: how many to play at the end against playouts, at 0.01 s a move; 0 for no match.
    :param progress: called at each checkpoint, of which there are about 20, and with ``minutes``
        at least one every 10 s; and after each game of the match.
    :param value: whether to learn a value as well as a policy. Without one, a search plays games
        out. By default there is one, unless the board has over 64 cells and no move
        names more than one of them, as in Hex and Go.
    :raises TrainingInterrupted: on Ctrl-C, once there has been a checkpoint.
    :raises MissingAbilityError: if the game has no kernel.
    :raises CompileError: if its kernel cannot be compiled.
    :raises GameError: if its observations give nothing to learn from, or if there is to be no
        value and the game is not made with the kit.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if one is out of range, or both budgets are given.
    :raises OSError: if the file cannot be written, or is in use.
    """
    seconds, most_positions = _budget(minutes, positions)
    games, seed = whole_number("games", games), seed_or_entropy(seed)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {quoted(progress)}")
    if not isinstance(out, str | os.PathLike | None):
        raise TypeError(f"out must be a path, not {quoted(out)}")
    if not isinstance(value, bool | None):
        raise TypeError(f"value must be True, False or None, not {quoted(value)}")
    report = progress or (lambda _: None)
    require_ability(game, Compilable, "training")
    require_extra("fast", "training")

    with ExitStack() as stack:
        claim = None if out is None else stack.enter_context(Claim(out))
        can_replace = out is not None and not is_stream(Path(out))
        is_long = _LONG_SECONDS <= seconds < math.inf or _LONG_RUN <= most_positions < math.inf
        kernel, size = trusted_kernel(game, "training"), _LONG_RUNS_SIZE if is_long else 1
        trainer = _trainer(kernel, value, derived_seed(seed, "training"), size)
        result: Training[M] | None = None
        written = None

        def write() -> None:
            nonlocal written
            if claim and result and result.evaluation is not written:
                claim.replace(json_of(result.evaluation))
                written = result.evaluation

        try:
            for result in _checkpoints(trainer, seed, seconds, most_positions):
                if can_replace or result.fraction == 1:
                    write()
                report(result)
            assert result is not None
            return _measured(game, result, games, report) if games else result
        except KeyboardInterrupt:
            if result is None:
                raise
            write()
            raise TrainingInterrupted(result) from None


def _trainer(
    game: Compilable[Any], value: bool | None, seed: int, size: int
) -> Trainer | PlayoutTrainer:
    # These need the extra.
    from abstract_games.learning.playout_trainer import PlayoutTrainer
    from abstract_games.learning.trainer import Trainer

    if math.prod(game.observation_shape) > MOST_ENTRIES:
        raise GameError(f"to learn from, an observation has at most {MOST_ENTRIES} entries")
    if game.initial_state().outcome is not None:
        raise GameError(f"there is nothing to learn in {game.name}: it is over at the start")
    if value or (value is None and not _is_better_played_out(game)):
        return Trainer(game, seed, size)
    if not isinstance(game, kit.Game):
        raise GameError(f"a policy needs a board, and {game.name} is not made with the kit")
    return PlayoutTrainer(game, seed)


def _is_better_played_out(game: Game[M]) -> bool:
    """A small network cannot follow chains of stones across a large board."""
    if not isinstance(game, kit.Game) or len(game.board) <= _MOST_CELLS_FOR_A_VALUE:
        return False
    named = (entry.action.cells for entry in game._rulebook.entries)
    return all(len(each) <= 1 and all(isinstance(it, kit.Cell) for it in each) for each in named)


def _budget(minutes: float | None, positions: int | None) -> tuple[float, float]:
    if positions is not None:
        if minutes is not None:
            raise ValueError("give minutes or positions, not both")
        return math.inf, whole_number("positions", positions, 1, 1 << 60)
    return 60 * (1.0 if minutes is None else positive("minutes", minutes)), math.inf


def _checkpoints(
    trainer: Trainer | PlayoutTrainer, seed: int, seconds: float, positions: float
) -> Iterator[Training[Any]]:
    started, best = time.perf_counter(), None
    gap = min(1 / _CHECKPOINTS, _LONGEST_UNSAVED / seconds or 1)
    fraction, due = 0.0, gap
    while fraction < 1:
        trainer.learn(fraction)
        elapsed = time.perf_counter() - started
        fraction = min(1.0, max(elapsed / seconds, trainer.positions / positions))
        if fraction >= min(due, 1):
            best, due = trainer.candidate() or best, (fraction // gap + 1) * gap
            assert best is not None  # the first has no rival
            yield Training(best, seed, trainer.positions, elapsed, fraction)


def _measured(
    game: Game[M], result: Training[M], games: int, report: Callable[[Training[M]], object]
) -> Training[M]:
    names, seed = ("learned", "playouts"), result.seed
    played = []

    def ended(each: MatchGame[M]) -> None:
        played.append(each)
        report(attrs.evolve(result, match=MatchResult(names, seed, tuple(played))))

    searcher = partial(Mcts, seconds=MATCH_SECONDS)
    match = play_match(
        game,
        partial(searcher, evaluation=result.evaluation),
        partial(searcher, use_evaluation=False),
        games=games,
        seed=seed,
        openings=2,
        max_moves=400,
        names=names,
        progress=ended,
    )
    return attrs.evolve(result, match=match)
