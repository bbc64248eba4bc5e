"""From a searched graph to the move to play, and to a rating of every move."""

from __future__ import annotations

import time
from collections.abc import Container, Iterable
from contextlib import suppress
from math import sqrt
from typing import Literal

import attrs

from abstract_games.core.kernel import DRAWN, UNFINISHED
from abstract_games.core.protocols import M, State
from abstract_games.search.solving.prover import MOST_TURNS, Allowance, OutOfTime, Prover, best_line
from abstract_games.search.tree.analysis import RatedMove
from abstract_games.search.tree.graph import Edge, Node
from abstract_games.search.tree.iteration import doubt, worth
from abstract_games.search.tree.searcher import Budget, Searcher
from abstract_games.search.tree.swapping import swap_in

_ITERATIONS_FOR_A_RIVAL = 24
_MEANS_SHARE = 0.35
_STEPS_FOR_A_TURN = 200_000
_STEPS_AN_ITERATION, _MOST_ITERATIONS_PROVING = 30, 200_000


def best_move(searcher: Searcher[M], budget: Budget) -> RatedMove[M]:
    """Search, unless the turn can be won. A move that loses to the reply is the last resort."""
    searcher.expand_root()
    if win := _winning_turn(searcher, searcher.state):
        return RatedMove(win[0], 0, 1.0, "win", win)
    # The tree may know nothing of the quicker win that the prover found last time.
    turns, searcher.turns_to_win = searcher.turns_to_win, 0
    halfway = attrs.evolve(budget, deadline=(time.perf_counter() + budget.deadline) / 2)
    if turns and (quickest := _quickest_win(searcher, halfway, turns)):
        return quickest
    searcher.run(budget)
    best = _first_sound(searcher, *_ranked(searcher))
    if best.proven == "win":
        return _quickest_win(searcher, budget, MOST_TURNS) or best
    return _longest_defence(searcher, budget, best) if best.proven == "loss" else best


def _quickest_win(searcher: Searcher[M], budget: Budget, most_turns: int) -> RatedMove[M] | None:
    """The tree's proofs are the first that it met, so the prover gets what budget is left."""
    prover, state = _allowed(searcher, budget), searcher.state
    with suppress(OutOfTime):
        for turns in range(1, most_turns + 1):
            if prover.needed((state.to_move, False), state, turns) <= turns:
                line = tuple(best_line(prover, state.to_move, state, turns))
                searcher.turns_to_win = turns
                return RatedMove(line[0], _visits(searcher, line[0]), 1.0, "win", line)
    return None


def _longest_defence(searcher: Searcher[M], budget: Budget, best: RatedMove[M]) -> RatedMove[M]:
    """If the budget runs out, a move that holds for as many turns as were searched."""
    prover, state = _allowed(searcher, budget), searcher.state
    winner, (root, edges) = state.to_move.opponent, _ranked(searcher)

    def holds(move: M, turns: int) -> bool:
        after = state.apply(move)
        left = turns - (after.to_move is winner)
        return prover.needed((winner, False), after, left) > left

    with suppress(OutOfTime):
        for turns in range(1, MOST_TURNS + 1):
            if prover.needed((winner, False), state, turns) <= turns:
                line = tuple(best_line(prover, winner, state, turns))
                return RatedMove(line[0], _visits(searcher, line[0]), 0.0, "loss", line)
            if not holds(best.move, turns):
                rivals = (_rated(searcher, root, edge) for edge in edges)
                best = next((each for each in rivals if holds(each.move, turns)), best)
    return best


def _allowed(searcher: Searcher[M], budget: Budget) -> Prover[M]:
    left = min(budget.iterations - int(searcher.tally.iterations), _MOST_ITERATIONS_PROVING)
    searcher.prover.allowance = Allowance(budget.deadline, left * _STEPS_AN_ITERATION, budget.stop)
    return searcher.prover


def _visits(searcher: Searcher[M], move: M) -> int:
    edges = searcher.root()[1]
    return next((edge.visits for edge in edges if searcher.backend.move(edge.move) == move), 0)


def _winning_turn(searcher: Searcher[M], state: State[M]) -> tuple[M, ...]:
    """The shortest way for the mover to win within this turn, or no moves."""
    prover = searcher.prover
    prover.allowance = Allowance(steps=_STEPS_FOR_A_TURN)
    with suppress(OutOfTime):
        if prover.needed((state.to_move, False), state, 1) <= 1:
            return tuple(best_line(prover, state.to_move, state, 1))
    return ()


def best_among(searcher: Searcher[M], moves: Container[M]) -> RatedMove[M]:
    """The best of some moves, by a search that has been made."""
    searcher.judge_every_move()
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
    searcher.judge_every_move()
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

    ranked = sorted(edges, key=rank)
    if (swap := swap_in(searcher.game, searcher.state)) is not None:
        _place_swap(searcher, root, ranked, swap)
    return root, ranked


def _place_swap(searcher: Searcher[M], root: Node, ranked: list[Edge], swap: M) -> None:
    """A swap is worth what the state is worth to the opponent.

    So it comes before all the other unproven moves, or after them.
    """
    settings = searcher.settings
    unproven = [at for at, edge in enumerate(ranked) if edge.proof == UNFINISHED]
    found = [at for at in unproven if searcher.backend.move(ranked[at].move) == swap]
    if not found or len(unproven) == 1:
        return
    edge = ranked.pop(found[0])
    others = [each for each in ranked if each.proof == UNFINISHED]
    value = 1 - worth(others[0], root, settings)
    if not settings.evaluating and (visits := sum(each.visits for each in (edge, *others))):
        # Random games flatter the best of many moves, while their mean is lowered by the bad ones.
        # A policy spends few visits on those, so then the mean will do.
        share = 1.0 if settings.guidance else _MEANS_SHARE
        total = sum(each.visits * (1 - each.average) for each in others)
        value += share * ((total + edge.visits * edge.average) / visits - value)
    place = unproven[0] if value > 0.5 else unproven[-1]
    ranked.insert(place, attrs.evolve(edge, average=value, outlook=value))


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
    if not (win := _winning_turn(searcher, after)):
        return rated
    if after.to_move is searcher.state.to_move:
        return RatedMove(rated.move, rated.visits, 1.0, "win", (rated.move, *win))
    return RatedMove(rated.move, rated.visits, 0.0, "loss", (rated.move, *win))
