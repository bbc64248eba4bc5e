"""The compiled loops of Gumbel search, over one tree for each row. They know no game.

All the untried actions of a node get the same value, so only the one with the best rank can be
chosen next. A node therefore keeps its tried edges first and that one after them, and a visit
costs nothing for the rest.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abstract_games.compiler.machine.intrinsics import Ints
from abstract_games.core.kernel import SCORES, UNFINISHED, Kernel

Floats = NDArray[np.float64]

NONE = -1
"""In place of a node, an action or a row."""

_NODE = np.dtype(
    [
        ("first_edge", "i8"),
        ("edges", "i4"),  # one for each legal action
        ("tried", "i4"),
        ("parent", "i4"),
        ("visits", "i4"),
        ("untried_prior", "f8"),
        ("sign", "f8"),  # 1 if the first player is to move, else -1
        ("guess", "f8"),  # the evaluator's value or the game's result, for the first player
        ("total", "f8"),  # the sum of the guesses of all visits
    ],
    align=True,
)
# The rank is the logit, with the noise added at a root. Priors need not add up to 1.
_EDGE = np.dtype([("action", "i4"), ("child", "i4"), ("rank", "f4"), ("prior", "f4")], align=True)

# The paper's c_visit and c_scale: how far the values may outweigh the logits.
_VISIT_OFFSET, _VALUE_SCALE = 50.0, 0.1
_LEAST_SPREAD = 1e-8
_LEAST_LOGIT = -80.0  # below the best one, so that its prior is still above zero
_ROUNDING = 1e-6


class Trees(NamedTuple):
    nodes: Any
    """By row, and by the simulation that added them. Simulation 0 adds the roots."""
    edges: Any
    edges_used: Ints
    parents: Ints
    """For each row, the node at which the current simulation left the tree or the game ended."""
    actions: Ints
    """And the action by which it left."""
    values: Floats
    """Scratch: for the mover, the value of each tried edge of one node, and then of the others."""
    weights: Floats
    """Scratch: likewise, how many times its prior an edge's share of the improved policy is."""


def empty_trees(rows: int, actions: int, simulations: int) -> Trees:
    return Trees(
        nodes=np.empty((rows, simulations + 1), _NODE),
        edges=np.empty(0, _EDGE),
        edges_used=np.zeros(1, np.int64),
        parents=np.full(rows, NONE, np.int64),
        actions=np.full(rows, NONE, np.int64),
        values=np.empty(actions + 1),
        weights=np.empty(actions + 1),
    )


def with_room(trees: Trees, new_edges: int, simulations_left: int) -> Trees:
    """Memory follows the legal actions, which in some games are a hundredth of them all."""
    used = trees.edges_used.item()
    if used + new_edges <= len(trees.edges):
        return trees
    edges = np.empty(used + used // 2 + new_edges * (simulations_left + 1), _EDGE)
    edges[:used] = trees.edges[:used]
    return trees._replace(edges=edges)


def make_descend(_kernel: Kernel[Any], _size: int) -> Callable[..., None]:
    return _descend


def make_grow(_kernel: Kernel[Any], _size: int) -> Callable[..., int]:
    return _grow


def make_conclude(_kernel: Kernel[Any], _size: int) -> Callable[..., None]:
    return _conclude


def _descend(trees: Trees, simulation: int, due: Ints) -> None:
    """Walk down to an untried edge, from one at the root that has ``due`` visits, and take it."""
    for row in range(len(due)):
        nodes, number, action = trees.nodes[row], 0, NONE
        while nodes[number].edges:
            node = nodes[number]
            if not node.tried:
                at = 0
                if number:
                    _set_priors(trees, node)
            elif number:
                at = _furthest_behind(trees, nodes, node)
            else:
                at = _best_at_root(trees, nodes, due[row]) if due[row] else node.tried
            edge = trees.edges[node.first_edge + at]
            if at == node.tried:
                edge.child, action = simulation, edge.action
                node.tried += 1
                _line_up(trees, node)
                break
            number = edge.child
        trees.parents[row], trees.actions[row] = number, action


def _grow(
    trees: Trees,
    simulation: int,
    status: NDArray[np.int8],
    mask: NDArray[np.bool_],
    logits: Floats,
    values: Floats,
    noise: Floats,
) -> int:
    """Add the leaves and pass their values up. Returns the first row with an unusable answer."""
    for row in range(len(values)):
        top = -math.inf
        for action in range(mask.shape[1]):
            if not logits[row, action] < math.inf:
                return row
            top = max(top, logits[row, action] if mask[row, action] else top)
        if top == -math.inf or not abs(values[row]) <= 1 + _ROUNDING:
            return row

        nodes, number = trees.nodes[row], trees.parents[row]
        if simulation == 0 or trees.actions[row] != NONE:
            node = nodes[simulation]
            node.parent, node.first_edge, number = number, trees.edges_used[0], simulation
            node.edges, node.tried, node.visits, node.total = 0, 0, 0, 0.0
            node.sign = 1 - 2 * status[0, row]
            if status[1, row] == UNFINISHED:
                node.guess = node.sign * values[row]
                _add_edges(trees, node, mask[row], logits[row], top)
                if simulation == 0:
                    _set_priors(trees, node)
                    _add_noise(trees, node, noise[row])
            else:
                node.guess = 2 * SCORES[status[1, row]] - 1

        guess = nodes[number].guess
        while number != NONE:
            node = nodes[number]
            node.visits += 1
            node.total += guess
            number = node.parent
    return NONE


def _conclude(
    trees: Trees, actions: Ints, policy: NDArray[np.float32], values: NDArray[np.float32]
) -> None:
    for row in range(len(actions)):
        nodes = trees.nodes[row]
        root, most_visits, value = nodes[0], 0, 0.0
        if root.edges:
            _improve_policy(trees, nodes, root)
            for at in range(root.edges):
                edge, place = trees.edges[root.first_edge + at], min(at, root.tried)
                policy[row, edge.action] = edge.prior * trees.weights[place]
                value += edge.prior * trees.weights[place] * trees.values[place]
                if at < root.tried:
                    most_visits = max(most_visits, nodes[edge.child].visits)
            best = _best_at_root(trees, nodes, most_visits)
            actions[row] = trees.edges[root.first_edge + best].action
            values[row] = min(max(value, -1.0), 1.0)


def _add_edges(
    trees: Trees, node: Any, legal: NDArray[np.bool_], logits: Floats, top: float
) -> None:
    end = node.first_edge
    for action in range(len(legal)):
        if legal[action]:
            edge = trees.edges[end]
            edge.action, edge.rank = action, max(logits[action] - top, _LEAST_LOGIT)
            end += 1
    node.edges, trees.edges_used[0] = end - node.first_edge, end


def _set_priors(trees: Trees, node: Any) -> None:
    """Put off until a node is left for the first time, as most never are."""
    for at in range(node.first_edge, node.first_edge + node.edges):
        trees.edges[at].prior = math.exp(trees.edges[at].rank)
    _line_up(trees, node)


def _add_noise(trees: Trees, root: Any, noise: Floats) -> None:
    for at in range(root.first_edge, root.first_edge + root.edges):
        trees.edges[at].rank += noise[trees.edges[at].action]
    _line_up(trees, root)


def _line_up(trees: Trees, node: Any) -> None:
    """Move the best untried edge to the front of them; of equal ones, the lowest action."""
    node.untried_prior = 0.0
    if node.tried < node.edges:
        front = best = trees.edges[node.first_edge + node.tried]
        for at in range(node.first_edge + node.tried, node.first_edge + node.edges):
            edge = trees.edges[at]
            node.untried_prior += edge.prior
            if edge.rank > best.rank or (edge.rank == best.rank and edge.action < best.action):
                best = edge
        front.action, best.action = best.action, front.action
        front.rank, best.rank = best.rank, front.rank
        front.prior, best.prior = best.prior, front.prior


def _complete_values(trees: Trees, nodes: Any, node: Any) -> float:
    """Fill in the values, and return the factor that puts them on the scale of the logits."""
    most_visits, priors, weighted, low, high = 0, 0.0, 0.0, math.inf, -math.inf
    for at in range(node.tried):
        edge = trees.edges[node.first_edge + at]
        child = nodes[edge.child]
        trees.values[at] = value = node.sign * child.total / child.visits
        most_visits, low, high = max(most_visits, child.visits), min(low, value), max(high, value)
        priors, weighted = priors + edge.prior, weighted + edge.prior * value
    # Any other action, legal or not, is worth a mix of the node's own guess and those values.
    mixed = (node.sign * node.guess + (node.visits - 1) * weighted / priors) / node.visits
    trees.values[node.tried] = mixed
    if node.tried < len(trees.values) - 1:
        low, high = min(low, mixed), max(high, mixed)
    return (_VISIT_OFFSET + most_visits) * _VALUE_SCALE / max(high - low, _LEAST_SPREAD)


def _improve_policy(trees: Trees, nodes: Any, node: Any) -> None:
    """Fill in the values and the weights: the policy is the softmax of logit plus scaled value."""
    scale, choices = _complete_values(trees, nodes, node), min(node.tried + 1, node.edges)
    top, total = -math.inf, 0.0
    for at in range(choices):
        top = max(top, trees.values[at])
    for at in range(choices):
        trees.weights[at] = math.exp(scale * (trees.values[at] - top))
        prior = trees.edges[node.first_edge + at].prior if at < node.tried else node.untried_prior
        total += prior * trees.weights[at]
    for at in range(choices):
        trees.weights[at] /= total


def _best_at_root(trees: Trees, nodes: Any, visits: int) -> int:
    """The best of the edges with so many visits, which are those still in the running."""
    root = nodes[0]
    scale, best, best_score = _complete_values(trees, nodes, root), 0, -math.inf
    for at in range(root.tried):
        edge = trees.edges[root.first_edge + at]
        score = edge.rank + scale * trees.values[at]
        if nodes[edge.child].visits == visits and score > best_score:
            best, best_score = at, score
    return best


def _furthest_behind(trees: Trees, nodes: Any, node: Any) -> int:
    """The edge whose share of the visits is furthest below the improved policy."""
    _improve_policy(trees, nodes, node)
    best, best_score = 0, -math.inf
    for at in range(min(node.tried + 1, node.edges)):
        edge = trees.edges[node.first_edge + at]
        visits = nodes[edge.child].visits if at < node.tried else 0
        score = edge.prior * trees.weights[at] - visits / node.visits
        if score > best_score:
            best, best_score = at, score
    return best
