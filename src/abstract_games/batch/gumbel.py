"""Searching many states at once, guided by a network of the user's."""

from __future__ import annotations

import math
from numbers import Real
from typing import Protocol, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from abstract_games.batch import rows
from abstract_games.batch import trees as loops
from abstract_games.batch.array import StateArray
from abstract_games.batch.pasts import Branches
from abstract_games.batch.trees import NONE, Floats
from abstract_games.compiler.machine.drivers import compiled
from abstract_games.core.arguments import whole_number
from abstract_games.core.errors import GameError
from abstract_games.core.protocols import M
from abstract_games.core.seeds import derived_seed, seed_or_entropy
from abstract_games.core.wording import quoted

MOST_SIMULATIONS = 1_000_000


class Evaluator(Protocol):
    """A function that judges a batch of unfinished positions, usually with a neural network."""

    def __call__(
        self, observations: NDArray[np.int8], mask: NDArray[np.bool_], /
    ) -> tuple[ArrayLike, ArrayLike]:
        """Given :meth:`StateArray.observe` and :meth:`StateArray.legal_mask`, the pair of:

        - logits in the shape of ``mask``. Those of illegal actions are ignored;
        - one value for each row, from -1 (the mover loses) to 1 (the mover wins).
        """
        ...


@final
@attrs.frozen(eq=False)
class SearchResult:
    """What :func:`search` found, with one row for each state."""

    action: NDArray[np.int64]
    """The action to play; -1 in a finished row."""
    policy: NDArray[np.float32]
    """The improved policy, to train towards. Each row sums to 1, over the legal actions only.
    A finished row has none, and is uniform."""
    value: NDArray[np.float32]
    """What the mover can expect under that policy, from -1 to 1; in a finished row, the result."""


def search(
    states: StateArray[M],
    evaluator: Evaluator,
    *,
    simulations: int = 64,
    seed: int | None = None,
    considered: int | None = None,
    noise: float = 1.0,
) -> SearchResult:
    """Search every row by Gumbel search (Danihelka, Guez, Schrittwieser and Silver, 2022).

    >>> def uniform(observations, mask):
    ...     return np.zeros(mask.shape), np.zeros(len(mask))
    >>> states = StateArray.initial(ag.load("boop"), 5)
    >>> found = search(states, uniform, simulations=16, seed=0)
    >>> found.policy.shape, len(states.apply(found.action))
    ((5, 188), 5)

    :param evaluator: called for the states, and then once for each simulation, always with one row
        for each state. In place of a finished position it is shown the initial one.
    :param simulations: for each row, at most 1,000,000.
    :param seed: for the noise, which is all that is random.
    :param considered: how many actions of each state share the simulations; by default 16, or a
        quarter of the simulations if that is more.
    :param noise: the scale of the Gumbel noise: 1 explores, and 0 plays the best action found.
    :raises GameError: if the evaluator's answer has the wrong shape, a NaN, or a value out of
        range. It names the row.
    :raises TypeError: if an argument has the wrong type.
    :raises ValueError: if a number is out of range.
    """
    if not isinstance(states, StateArray):
        raise TypeError(f"states must be a StateArray, not {quoted(states)}")
    simulations, considered, noise = checked_settings(evaluator, simulations, considered, noise)
    rng = np.random.default_rng(derived_seed(seed_or_entropy(seed), "gumbel"))
    game, count = states.game, len(states)
    shape = count, game.action_count
    found = SearchResult(
        np.empty(count, np.int64), np.zeros(shape, np.float32), np.empty(count, np.float32)
    )
    if not states.finished.all():
        trees = _simulate(
            states, evaluator, simulations, considered, noise * rng.gumbel(size=shape)
        )
        compiled(loops.make_conclude, game)(trees, found.action, found.policy, found.value)
    over = states.finished
    found.action[over], found.policy[over] = NONE, 1 / game.action_count
    found.value[over] = states.rewards[over, states.to_move[over] - 1]
    return found


def checked_settings(
    evaluator: Evaluator, simulations: int, considered: int | None, noise: float
) -> tuple[int, int, float]:
    if not callable(evaluator):
        raise TypeError(f"the evaluator must be a function, not {quoted(evaluator)}")
    simulations = whole_number("simulations", simulations, 1, MOST_SIMULATIONS)
    if considered is None:
        considered = max(16, simulations // 4)
    if isinstance(noise, bool) or not isinstance(noise, Real):
        raise TypeError(f"noise must be a number, not {quoted(noise)}")
    if not 0 <= float(noise) <= 1000:
        raise ValueError(f"noise must be from 0 to 1000, not {noise}")
    return simulations, whole_number("considered", considered, least=1), float(noise)


def _simulate(
    states: StateArray[M], evaluator: Evaluator, simulations: int, considered: int, noise: Floats
) -> loops.Trees:
    game, (count, actions) = states.game, noise.shape
    descend, step, grow = (
        compiled(loops.make_descend, game),
        compiled(rows.make_leaves, game),
        compiled(loops.make_grow, game),
    )
    choices = states.legal_mask().sum(axis=1).clip(1, min(considered, actions))
    widths, width_of_row = np.unique(choices, return_inverse=True)
    due = np.array([_halving(width, simulations) for width in widths.tolist()]).T

    trees = loops.empty_trees(count, actions, simulations)
    positions = np.empty(((simulations + 1) * count + 1, states._positions.shape[1]), np.int64)
    positions[:count], positions[-1] = states._positions, game.pack(game.initial_state())
    status, mask = np.empty((2, count), np.int8), np.empty((count, actions), np.bool_)
    shape = count, *game.observation_shape
    branches = (
        Branches(game, states._pasts, simulations, positions.shape[1]) if states._pasts else None
    )

    for simulation in range(simulations + 1):
        if simulation:
            descend(trees, simulation, due[simulation - 1].take(width_of_row))
        observations = np.zeros(shape, np.int8)
        flat = observations.reshape(count, -1)
        step(positions, simulation, trees.parents, trees.actions, status, mask, flat)
        if branches:
            leaves = positions[simulation * count :][:count]
            branches.add(simulation, leaves, trees.parents)
            compiled(rows.make_status, game)(leaves, status)
        logits, values = _arrays(evaluator(observations, mask.copy()), mask.shape)
        trees = loops.with_room(trees, int(np.count_nonzero(mask)), simulations - simulation)
        row = grow(trees, simulation, status, mask, logits, values, noise)
        if row != NONE:
            raise GameError(f"row {row}: the evaluator gave {_fault(logits[row], values[row])}")
    return trees


def _halving(width: int, simulations: int) -> list[int]:
    """Sequential halving: for each simulation, the visits so far of the action that is due."""
    phases, visits = max(1, math.ceil(math.log2(width))), 0
    due: list[int] = []
    while len(due) < simulations:
        for _ in range(max(1, simulations // (phases * width))):
            due += [visits] * width
            visits += 1
        width = min(width, max(2, width // 2))
    return due[:simulations]


def _arrays(answer: object, shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise GameError(f"the evaluator must return (logits, values), not {quoted(answer)}")
    return _numbers("logits", answer[0], shape), _numbers("values", answer[1], shape[:1])


def _numbers(name: str, given: ArrayLike, shape: tuple[int, ...]) -> Floats:
    try:
        numbers = np.array(given, np.float64, order="C")
    except (TypeError, ValueError) as error:
        each = enumerate(given if isinstance(given, list | tuple) else ())
        place = next((f"row {at}: " for at, row in each if np.shape(row) != shape[1:]), "")
        raise GameError(
            f"{place}the evaluator's {name} are no array of numbers of shape {shape}: {error}"
        ) from error
    if numbers.shape != shape:
        rows_alike = numbers.ndim and numbers.shape[1:] == shape[1:]
        row = min(len(numbers), shape[0]) if rows_alike else 0
        raise GameError(
            f"row {row}: the evaluator's {name} have shape {numbers.shape}, not {shape}"
        )
    return numbers


def _fault(logits: Floats, value: float) -> str:
    for action, logit in enumerate(logits):
        if not logit < math.inf:
            return f"{'NaN' if math.isnan(logit) else logit} as the logit of action {action}"
    if math.isnan(value):
        return "NaN as the value"
    if abs(value) > 1:
        return f"the value {value}, which is outside -1 to 1"
    return "-inf as the logit of every legal action"
