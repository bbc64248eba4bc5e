"""Monte Carlo search over a graph of positions, written once for both backends.

An iteration walks down by an upper confidence bound, gives the position where it ends all its
moves, and carries the news back up. A move's worth mixes its average with a second opinion. With an
evaluation that is its minimax value (Lanctot, Winands, Pepels and Sturtevant's implicit minimax
backups); with playouts, how the move did when made later (Gelly and Silver's RAVE).

A policy says which moves to explore most. With an evaluation, its unlikely moves are not even
judged until their position has had enough visits (Coulom's progressive widening).

A walk that meets itself, or a position from earlier in the game, ends there with the score of a
repetition. That is a guess like any other: no proof rests on it.
"""

from collections.abc import Callable, MutableSequence
from math import log, sqrt
from typing import Any

from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.kernel import DRAWN, SCORES, UNFINISHED
from abstract_games.search.tree.graph import (
    NOWHERE,
    Edge,
    Graph,
    Node,
    Store,
    refresh,
    score_of,
)
from abstract_games.search.tree.rules import Rules, Settings, Workspace

DEEPEST = 128
"""The longest walk, which bounds the time that an iteration takes."""
ONLY_JUDGE = -2
"""In place of a move to search through: judge the root's moves, and run no iteration."""

_DETOUR = 3
_TWINS_APPEAL = 1 / 32
_MOVES_PER_PLAYOUT = 16  # expanding costs about as much as a playout for so many moves


def worth(edge: Edge, node: Node, settings: Settings) -> float:
    """The mover's expected score after a move."""
    trust = settings.trust
    if not settings.evaluating:
        # The more moves there are, the longer each must wait for playouts of its own.
        evidence = edge.samples * trust * node.edge_count * node.edge_count
        trust = evidence / (evidence + edge.visits * (edge.samples + evidence / edge.samples))
    return after_any_swap(edge.average + trust * (edge.outlook - edge.average), edge, node)


def after_any_swap(score: float, edge: Edge, node: Node) -> float:
    """An opponent who may swap takes the better side."""
    return min(score, 1 - score) if node.offers_swap and edge.proof == UNFINISHED else score


def doubt(node: Node, settings: Settings) -> float:
    """How much more than it seems an untried move may be worth."""
    # Among many moves, go deep. Scaling by how much the moves differ lets one setting suit both a
    # sharp game and a quiet one.
    return settings.exploration * node.spread * sqrt(log(node.visits + 2) / node.move_count)


def select(node: Node, edges: MutableSequence[Edge], settings: Settings, shunned: int) -> int:
    """The edge with the highest upper confidence bound. None that is proven lost or won."""
    bonus, highest, chosen = doubt(node, settings), -1.0, shunned
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = edges[index]
        if edge.proof >= DRAWN:
            bound = worth(edge, node, settings) + bonus * edge.appeal
            if bound > highest and index != shunned:
                chosen, highest = index, bound
    return chosen


def next_edge(graph: Graph, node: Node, settings: Settings) -> int:
    """As ``select``, but a draw or a repeat teaches nothing, so the runner-up gets a share."""
    index = select(node, graph.edges, settings, NOWHERE)
    edge = graph.edges[index]
    repeats = edge.child != NOWHERE and is_repeat(graph.nodes[edge.child], graph.tally[0].stamp)
    if (repeats or edge.proof == DRAWN) and edge.visits and node.visits % _DETOUR == 0:
        return select(node, graph.edges, settings, index)
    return index


def seen_by(player: int, score: float, scorer: int) -> float:
    return score if player == scorer else 1 - score


def learn_from_child(edge: Edge, mover: int, child: Node, settings: Settings) -> None:
    if child.proof != UNFINISHED:
        edge.proof, edge.distance = child.proof, child.distance
        edge.average = edge.outlook = score_of(child.proof, mover)
        return
    kept = 1 - settings.discount if child.mover == mover else settings.discount - 1
    edge.average = 0.5 + kept * (child.average - 0.5)
    if settings.evaluating:
        edge.outlook = 0.5 + kept * (child.minimax - 0.5)


def share_playout(graph: Graph, played: Any, node: Node, score: float) -> None:
    """Count a playout for each of a node's moves that its mover made in it."""
    stamp, mover = graph.tally[0].stamp, node.mover
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = graph.edges[index]
        if played[mover, edge.move] == stamp and edge.proof == UNFINISHED:
            edge.samples += 1
            edge.outlook += (score - edge.outlook) / edge.samples


def back_up(graph: Graph, played: Any, settings: Settings, depth: int, playout: float) -> None:
    """Along the trail to the root. ``playout`` is the first player's score, or else negative."""
    stamp = graph.tally[0].stamp
    for level in range(depth - 1, -1, -1):
        node, edge = graph.nodes[graph.trail[2 * level]], graph.edges[graph.trail[2 * level + 1]]
        node.visits += 1
        edge.visits += 1
        edge.appeal *= sqrt(edge.visits / (edge.visits + 1))
        if edge.proof != UNFINISHED:
            pass
        elif edge.child == NOWHERE:
            edge.average += (seen_by(node.mover, playout, 0) - edge.average) / (edge.visits + 1)
        elif level == depth - 1 and is_repeat(graph.nodes[edge.child], stamp):
            edge.average = edge.outlook = seen_by(node.mover, settings.repetition, 0)
        else:
            learn_from_child(edge, node.mover, graph.nodes[edge.child], settings)
        if playout >= 0:
            played[node.mover, edge.move] = stamp
            share_playout(graph, played, node, seen_by(node.mover, playout, 0))
        refresh(node, graph.edges)


def is_repeat(node: Node, stamp: int) -> bool:
    return node.stamp == stamp or node.move_count == 0


def spread_of(node: Node, edges: MutableSequence[Edge], settings: Settings) -> float:
    best, total, weight = node.minimax, 0.0, 0.0
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = edges[index]
        total, weight = total + edge.appeal * edge.outlook, weight + edge.appeal
    return max(best - total / weight, 0.0) + settings.least_spread * (4 * best * (1 - best) + 0.01)


def bring_forward(node: Node, edges: MutableSequence[Edge], settings: Settings) -> None:
    """Put the likeliest of the moves that wait at their front, and note when it is due."""
    first = best = node.first_edge + node.edge_count
    highest = edges[first].appeal
    for index in range(first + 1, node.first_edge + node.move_count):
        if edges[index].appeal > highest:
            best, highest = index, edges[index].appeal
    one, other = edges[first], edges[best]
    one.move, one.appeal, other.move, other.appeal = other.move, highest, one.move, one.appeal
    # Twins, which have the very same prior, nearly always lead to symmetric positions.
    if highest * highest > 1.01 * (1 - settings.guidance):
        for index in range(first + 1, node.first_edge + node.move_count):
            if edges[index].appeal == highest:
                edges[index].appeal = _TWINS_APPEAL
    node.due = settings.patience * node.move_count / (highest * highest)


def is_due(node: Node, settings: Settings) -> bool:
    """Whether to judge another move. It comes sooner if those so far are a disappointment."""
    shortfall = max(node.prior - node.minimax, 0.0) / (node.prior + 0.02)
    return node.is_stuck != 0 or (node.visits + 1) * (1 + settings.alarm * shortfall) >= node.due


def make_search(rules: Rules, store: Store) -> Callable[..., None]:
    mover, result, step, enter, list_moves, evaluate, random_move, advise, uniform = rules
    find, get, put, _, _ = store

    def play_out(position: Any, move: Any, space: Workspace, stamp: int) -> float:
        for _ in range(MAX_MOVES):
            if result(position) != UNFINISHED:
                break
            move = random_move(space, position, move)
            space.played[mover(position), move] = stamp
            position = step(space.calls, position, move)
        return SCORES[result(position)]

    def judge_moves(
        graph: Graph, space: Workspace, settings: Settings, row: int, is_root: bool
    ) -> None:
        """Judge a node's moves that are due, until one wins. At the root, judge all but twins."""
        node, edges, position = graph.nodes[row], graph.edges, get(graph.positions, row)
        while node.edge_count < node.move_count:
            edge = edges[node.first_edge + node.edge_count]
            if settings.patience:
                bring_forward(node, edges, settings)
                if not (is_due(node, settings) or (is_root and edge.appeal > _TWINS_APPEAL)):
                    break
            after = step(space.calls, position, edge.move)
            ending = result(after)
            score = SCORES[ending]
            if ending == UNFINISHED:
                if settings.evaluating:
                    score = evaluate(space.calls, after, space.evaluator)
                    if not 0 <= score <= 1:
                        graph.tally[0].strays += 1
                        score = 1.0 if score > 1 else 0.0 if score < 0 else 0.5
                # In proportion, so that it does not drown the differences between good moves.
                score += settings.noise * 4 * score * (1 - score) * (uniform(space.rng) - 0.5)
            enough = ending == node.mover and not is_root
            if enough:
                edges[node.first_edge].move, edge = edge.move, edges[node.first_edge]
                node.edge_count, node.move_count = 0, 1
            edge.child, edge.visits, edge.samples = NOWHERE, 0, 1.0
            edge.average = edge.outlook = seen_by(node.mover, score, 0)
            edge.proof, edge.distance = ending, 0
            node.edge_count += 1
            node.minimax = max(node.minimax, edge.outlook)
            node.is_stuck &= ending != UNFINISHED
        refresh(node, edges)

    def expand(
        graph: Graph, space: Workspace, settings: Settings, position: Any, depth: int
    ) -> int:
        """A new node for the position at the trail's end, or ``NOWHERE`` if there is no room."""
        tally = graph.tally[0]
        row, count = tally.nodes, list_moves(space.calls, position, space.moves)
        if row == len(graph.nodes) or tally.edges + count > len(graph.edges):
            tally.edges_wanted = count
            return NOWHERE
        node = graph.nodes[row]
        node.first_edge, node.edge_count, node.move_count = tally.edges, 0, count
        node.mover, node.visits, node.stamp, node.offers_swap = mover(position), 0, 0, 0
        node.proof, node.distance, node.is_stuck = UNFINISHED, 0, 1
        node.prior, node.prior_weight, node.minimax, node.spread = 0.5, 1.0, 0.0, 1.0
        if depth:
            parent = graph.nodes[graph.trail[2 * depth - 2]]
            edge = graph.edges[graph.trail[2 * depth - 1]]
            node.prior = seen_by(node.mover, edge.average, parent.mover)
            node.prior_weight = edge.visits + 1
        share = settings.guidance and settings.guidance * count / advise(space, position, count)
        for number in range(count):
            edge = graph.edges[tally.edges + number]
            edge.move, edge.child = space.moves[number], NOWHERE
            edge.appeal = sqrt(1 - settings.guidance + share * space.odds[number]) if share else 1.0
        put(graph.positions, row, position)
        judge_moves(graph, space, settings, row, depth == 0)
        tally.nodes += 1
        tally.edges += node.move_count
        if settings.evaluating:
            node.spread = spread_of(node, graph.edges, settings)
        return row

    def search(
        graph: Graph, space: Workspace, settings: Settings, root: Any, through: int, end: int
    ) -> None:
        """Run iterations up to ``end``, or until the root is proven or the graph needs room.

        Unless ``through`` is ``NOWHERE``, all of them take that move of the root's, until it is
        proven.
        """
        tally, nodes, edges, trail = graph.tally[0], graph.nodes, graph.edges, graph.trail
        tally.root = find(graph.positions, root)
        while tally.iterations < end:
            tally.stamp += 1
            row, position, depth, index, ripe = tally.root, root, 0, NOWHERE, True
            while row != NOWHERE and depth < DEEPEST and not is_repeat(nodes[row], tally.stamp):
                node, forced = nodes[row], depth == 0 and through != NOWHERE
                enter(space.calls, get(graph.positions, row))
                if node.edge_count < node.move_count and (
                    (depth == 0 and (tally.iterations == 0 or forced))
                    or (node.proof == UNFINISHED and is_due(node, settings))
                ):
                    judge_moves(graph, space, settings, row, depth == 0)
                if through == ONLY_JUDGE:
                    return
                if (edges[node.first_edge + through].proof if forced else node.proof) != UNFINISHED:
                    if depth == 0:
                        return
                    break
                node.stamp = tally.stamp
                index = node.first_edge + through if forced else next_edge(graph, node, settings)
                trail[2 * depth], trail[2 * depth + 1] = row, index
                depth += 1
                edge = edges[index]
                if edge.proof != UNFINISHED:
                    break
                if edge.child == NOWHERE:
                    position = step(space.calls, get(graph.positions, row), edge.move)
                    edge.child = find(graph.positions, position)
                    ripe = (
                        settings.evaluating or edge.visits >= node.edge_count // _MOVES_PER_PLAYOUT
                    )
                row = edge.child

            playout = -1.0
            if row == NOWHERE:
                if ripe:
                    row = expand(graph, space, settings, position, depth)
                    if row == NOWHERE:
                        return
                if depth == 0:
                    tally.root = row
                else:
                    if not settings.evaluating and not (ripe and nodes[row].proof != UNFINISHED):
                        playout = play_out(position, edges[index].move, space, tally.stamp)
                    if ripe:
                        edges[index].child = row
                        settle(nodes[row], settings, playout)
            back_up(graph, space.played, settings, depth, playout)
            tally.iterations += 1

    return search


def settle(node: Node, settings: Settings, playout: float) -> None:
    """Mix what a new node has found with what was known of the move that leads to it."""
    if settings.evaluating:
        node.minimax += settings.caution * (node.prior - node.minimax)
        node.prior = node.minimax
    else:
        node.prior_weight += 1
        node.prior += (seen_by(node.mover, playout, 0) - node.prior) / node.prior_weight
    node.average = node.prior
