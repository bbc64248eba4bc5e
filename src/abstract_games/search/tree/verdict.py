"""From a searched graph to the move to play, and to a rating of every move."""

from __future__ import annotations

import time
from collections.abc import Container, Iterable
from math import sqrt
from typing import Literal

import attrs

from abstract_games.core.kernel import DRAWN, UNFINISHED
from abstract_games.core.protocols import M
from abstract_games.search.tree.analysis import RatedMove
from abstract_games.search.tree.graph import Edge, Node
from abstract_games.search.tree.iteration import doubt, worth
from abstract_games.search.tree.searcher import Budget, Searcher

_ITERATIONS_FOR_A_RIVAL = 24


def best_move(searcher: Searcher[M], budget: Budget) -> RatedMove[M]:
    """Search, unless the turn can be won. A move that loses to the reply is the last resort."""
    searcher.expand_root()
    if win := searcher.winning_turn(searcher.state):
        return RatedMove(win[0], 0, 1.0, "win", win)
    searcher.run(budget)
    return _first_sound(searcher, *_ranked(searcher))


def best_among(searcher: Searcher[M], moves: Container[M]) -> RatedMove[M]:
    """The best of some moves, by a search that has been made."""
    root, edges = _ranked(searcher)
    among = (edge for edge in edges if searcher.backend.move(edge.move) in moves)
    return _first_sound(searcher, root, among)


def _first_sound(searcher: Searcher[M], root: Node, edges: Iterable[Edge]) -> RatedMove[M]:
    losses = []
    for edge in edges:
        rated = _checked(searcher, _rated(searcher, root, edge))
        if rated.proven != "loss":
            return rated
        losses.append(rated)
        if edge.proof != UNFINISHED:
            break  # the slowest of the losses that the search had proved
    return max(losses, key=lambda each: len(each.line))


def every_move(
    searcher: Searcher[M], best: RatedMove[M], budget: Budget, grace: float
) -> tuple[RatedMove[M], ...]:
    """The best move and then the others, each looked at for as long as ``grace`` allows."""
    if best.proven == "win":
        # The search ended early, and may know no more of the others than a first guess.
        rivals = [
            number
            for number, edge in enumerate(searcher.root()[1])
            if edge.proof == UNFINISHED and searcher.backend.move(edge.move) != best.move
        ]
        for left, number in zip(range(len(rivals), 0, -1), rivals, strict=True):
            done = int(searcher.tally.iterations)
            share = min(_ITERATIONS_FOR_A_RIVAL, -((done - budget.iterations) // left))
            searcher.run(attrs.evolve(budget, iterations=done + share), through=number)

    deadline = time.perf_counter() + grace
    root, edges = _ranked(searcher)
    others = []
    for edge in edges:
        rated = _rated(searcher, root, edge)
        if rated.move == best.move:
            continue
        if time.perf_counter() < deadline and not budget.stop():
            rated = _checked(searcher, rated)
        if not rated.visits and not rated.proven:
            # A first guess is no ground for rating it above the move that was preferred.
            rated = attrs.evolve(rated, value=min(rated.value, best.value))
        others.append(rated)
    return best, *sorted(others, key=lambda each: each.proven == "loss")


def _ranked(searcher: Searcher[M]) -> tuple[Node, list[Edge]]:
    """Wins first, fastest first; then by a lower confidence bound; then losses, slowest first."""
    root, edges = searcher.root()
    settings = searcher.settings
    margin = settings.wariness * doubt(root, settings)

    def rank(edge: Edge) -> tuple[int, float]:
        if edge.proof == root.mover:
            return 0, edge.distance
        if edge.proof < DRAWN:
            return 3, -edge.distance
        if edge.proof == DRAWN:
            return 1, -0.5
        return 1 if edge.visits else 2, margin / sqrt(edge.visits + 1) - worth(edge, root, settings)

    return root, sorted(edges, key=rank)


def _rated(searcher: Searcher[M], root: Node, edge: Edge) -> RatedMove[M]:
    proofs: dict[int, Literal["win", "loss", "draw"]]
    proofs = {root.mover: "win", 1 - root.mover: "loss", DRAWN: "draw"}
    line, value = searcher.line(edge), worth(edge, root, searcher.settings)
    return RatedMove(line[0], edge.visits, value, proofs.get(edge.proof), line)


def _checked(searcher: Searcher[M], rated: RatedMove[M]) -> RatedMove[M]:
    """The rating, corrected if the next turn, or the rest of this one, can win outright."""
    if rated.proven:
        return rated
    after = searcher.state.apply(rated.move)
    if not (win := searcher.winning_turn(after)):
        return rated
    if after.to_move is searcher.state.to_move:
        return RatedMove(rated.move, rated.visits, 1.0, "win", (rated.move, *win))
    return RatedMove(rated.move, rated.visits, 0.0, "loss", (rated.move, *win))
