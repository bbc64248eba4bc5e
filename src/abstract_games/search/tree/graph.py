"""The search's memory: a node for each position that it has expanded, and an edge for each move.

All the ways to a position share its node. The records are objects in lists for Python, and rows of
arrays for compiled code, so that the same functions serve both.
"""

from collections.abc import Callable, MutableSequence
from typing import Annotated, Any, NamedTuple

import attrs

from abstract_games.core.kernel import DRAWN, UNFINISHED

NOWHERE = -1
_LONGEST_PROOF = 30_000

# Each with its NumPy type.
Count = Annotated[int, "i8"]
Index = Annotated[int, "i4"]
Score = Annotated[float, "f4"]
Small = Annotated[int, "i2"]


@attrs.define
class Edge:
    """A move. Its scores are for the player who makes it."""

    move: Annotated[Any, "i8"] = 0
    visits: Count = 0
    child: Index = 0
    average: Score = 0.0
    outlook: Score = 0.0
    """A second opinion. With an evaluation, the minimax value. With playouts, the average of those
    in which the player made this move at any time."""
    samples: Score = 0.0
    """How many playouts the outlook rests on."""
    appeal: Score = 0.0
    """To explore: the square root of its prior, as a multiple of the average, for each visit."""
    proof: Small = 0
    """A kernel result: the winner under best play, a draw, or not known."""
    distance: Small = 0
    """How many further moves the proof takes."""


@attrs.define
class Node:
    """A position. Its scores are for its mover. One with no moves arose earlier in the game."""

    visits: Count = 0
    stamp: Count = 0
    """The last walk that came by."""
    first_edge: Index = 0
    edge_count: Index = 0
    move_count: Index = 0
    """It has an edge for each move, but only the first ``edge_count`` have been judged."""
    due: Score = 0.0
    """After how many visits the next is judged."""
    favourite: Index = 0
    """Which of its edges is expected to be played, counting from the first."""
    forward: Index = 0
    """Its new place, while the graph is being compacted."""
    prior: Score = 0.0
    prior_weight: Score = 0.0
    """What it was thought to be worth before any of its edges was visited, and how firmly."""
    average: Score = 0.0
    minimax: Score = 0.0
    spread: Score = 0.0
    """How far its edges fell short of the best of them, on average, when first judged."""
    is_stuck: Small = 0
    """Whether all its judged moves are proven, and it is not."""
    mover: Small = 0
    proof: Small = 0
    distance: Small = 0
    offers_swap: Small = 0
    """Whether the opponent may swap after its moves. Known only of a root."""


@attrs.define
class Tally:
    """What a search keeps between its slices."""

    nodes: Count = 0
    edges: Count = 0
    earlier: Count = 0
    """How many nodes, at the front, are positions from earlier in the game."""
    root: Count = 0
    iterations: Count = 0
    stamp: Count = 0
    edges_wanted: Count = 0
    """Not 0 if the search has stopped for lack of room."""
    strays: Count = 0
    """How many evaluations were not from 0 to 1."""


class Positions(NamedTuple):
    rows: Any
    lookup: Any


class Store(NamedTuple):
    """How a backend keeps positions and records."""

    find: Callable[[Positions, Any], int]
    """A position's row, or ``NOWHERE``."""
    get: Callable[[Positions, int], Any]
    put: Callable[[Positions, int, Any], None]
    forget: Callable[[Positions], None]
    """After this no position is found, but ``get`` still gives each."""
    move_record: Callable[[MutableSequence[Any], int, int], None]
    """From one index to another. What is left at the first is of no use."""


class Graph(NamedTuple):
    tally: MutableSequence[Tally]
    """Just one."""
    nodes: MutableSequence[Node]
    edges: MutableSequence[Edge]
    """A node's are adjacent, and in the order of the nodes."""
    positions: Positions
    """A row for each node."""
    trail: MutableSequence[int]
    """Working space, twice as long as ``nodes``."""


def score_of(result: int, player: int) -> float:
    return 0.5 if result >= DRAWN else 1.0 if result == player else 0.0


def refresh(node: Node, edges: MutableSequence[Edge]) -> None:
    """Work out a node's scores from its edges, and any proof that they add up to.

    Nothing is kept from before, so it does not matter by which way the node was reached.
    """
    first, mover = node.first_edge, node.mover
    total, weight = 1.0 * node.prior * node.prior_weight, 1.0 * node.prior_weight
    minimax, claim, unproven = 0.0, -1.0, False
    favourite = win = loss = NOWHERE
    for index in range(first, first + node.edge_count):
        edge = edges[index]
        if edge.proof >= DRAWN:  # a refuted move will not be played, so it is left out
            unproven |= edge.proof == UNFINISHED
            minimax = max(minimax, edge.outlook)
            total += edge.visits * edge.average
            weight += edge.visits
            if edge.visits + edge.average > claim:
                favourite, claim = index, edge.visits + edge.average
        elif edge.proof == mover:
            if win == NOWHERE or edge.distance < edges[win].distance:
                win = index
        elif loss == NOWHERE or edge.distance > edges[loss].distance:
            loss = index
    node.average, node.minimax = total / weight, minimax
    favourite = win if win != NOWHERE else loss if favourite == NOWHERE else favourite
    node.favourite = favourite - first
    if win == NOWHERE and not unproven and node.edge_count < node.move_count:
        node.is_stuck = 1
    elif win != NOWHERE or not unproven:
        node.proof = edges[favourite].proof
        node.distance = min(edges[favourite].distance + 1, _LONGEST_PROOF)


def mark(graph: Graph, least_visits: int) -> tuple[int, int]:
    """Stamp the nodes that the root leads to by well-visited ones. Counts them and their edges."""
    tally, nodes, waiting = graph.tally[0], graph.nodes, graph.trail
    tally.stamp += 1
    for earlier in range(tally.earlier):
        nodes[earlier].stamp = tally.stamp
    done = found = edge_count = 0
    if tally.root != NOWHERE:
        waiting[0], nodes[tally.root].stamp, found = tally.root, tally.stamp, 1
    while done < found:
        node = nodes[waiting[done]]
        done += 1
        edge_count += node.move_count
        for index in range(node.first_edge, node.first_edge + node.edge_count):
            child = graph.edges[index].child
            fresh = child != NOWHERE and nodes[child].stamp != tally.stamp
            if fresh and nodes[child].visits >= least_visits:
                waiting[found], nodes[child].stamp = child, tally.stamp
                found += 1
    return tally.earlier + found, edge_count


def make_compact(store: Store) -> Callable[[Graph, int, int], None]:
    _, get, put, forget, move_record = store

    def compact(graph: Graph, most_nodes: int, most_edges: int) -> None:
        """Drop what the root does not lead to, and then the least visited, down to these sizes."""
        tally, nodes, edges = graph.tally[0], graph.nodes, graph.edges
        least_visits = 0
        while True:
            node_count, edge_count = mark(graph, least_visits)
            if node_count <= most_nodes and edge_count <= most_edges:
                break
            least_visits = 2 * least_visits + 1

        kept = 0
        for row in range(tally.nodes):
            stays = nodes[row].stamp == tally.stamp
            nodes[row].forward = kept if stays else NOWHERE
            kept += stays
        if tally.root != NOWHERE:
            tally.root = nodes[tally.root].forward

        tally.edges = 0
        for row in range(tally.nodes):
            node = nodes[row]
            if node.forward != NOWHERE:
                first, node.first_edge = node.first_edge, tally.edges
                for index in range(first, first + node.move_count):
                    if edges[index].child != NOWHERE:
                        edges[index].child = nodes[edges[index].child].forward
                    move_record(edges, index, tally.edges)
                    tally.edges += 1

        forget(graph.positions)
        for row in range(tally.nodes):
            forward = nodes[row].forward
            if forward != NOWHERE:
                put(graph.positions, forward, get(graph.positions, row))
                move_record(nodes, row, forward)
        tally.nodes = kept

    return compact
