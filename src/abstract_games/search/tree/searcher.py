"""One graph on one backend: keeping it within its size, searching it in slices, and reading it."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeAlias

import attrs

from abstract_games.core.kernel import UNFINISHED
from abstract_games.core.protocols import Game, M, State
from abstract_games.search.tree.graph import NOWHERE, Edge, Graph, Node, Tally
from abstract_games.search.tree.history import REMEMBERED
from abstract_games.search.tree.iteration import DEEPEST, ONLY_JUDGE
from abstract_games.search.tree.rules import WITH_PLAYOUTS, Settings
from abstract_games.search.tree.swapping import offers_swap

if TYPE_CHECKING:
    from abstract_games.search.tree.compiled_backend import CompiledBackend
    from abstract_games.search.tree.python_backend import PythonBackend

    _Backend: TypeAlias = PythonBackend[M] | CompiledBackend[M]

_LONGEST_SLICE = 0.02  # seconds; Ctrl-C gets through between slices
_EDGES_PER_NODE = 8
_FEWEST_NODES, _FEWEST_EDGES = 2 * REMEMBERED + 56, 1000
_GROWTH = 4
_PROVERS_MEMORY = 1 / 32  # of what the solver may take


@attrs.frozen
class Budget:
    iterations: int
    deadline: float
    stop: Callable[[], bool]


class Searcher(Generic[M]):
    def __init__(self, game: Game[M], backend: _Backend[M], max_edges: int | None) -> None:
        self.game, self.backend = game, backend
        self._most_edges = max_edges or backend.default_size
        self._most_nodes = max(self._most_edges // _EDGES_PER_NODE, _FEWEST_NODES)
        self._seconds_per_edge = 0.0  # what making room last took
        self.prover = backend.prover(_PROVERS_MEMORY)
        self.turns_to_win = 0
        """In how many turns the prover showed the last root to be won, if it did."""
        self.graph = Graph(
            backend.records(Tally, 1),
            backend.records(Node, _FEWEST_NODES),
            backend.records(Edge, _FEWEST_EDGES),
            backend.positions(_FEWEST_NODES),
            backend.numbers(2 * _FEWEST_NODES),
        )
        self.tally = self.graph.tally[0]

    def compile(self, state: State[M]) -> Searcher[M]:
        """Call each driver, so that no clock runs while it is compiled."""
        self.start(state, WITH_PLAYOUTS, 0, (), afresh=True)
        self.backend.search(self.graph, self._space, self.settings, self._root, NOWHERE, 0)
        return self

    def suits(self, game: Game[M]) -> bool:
        return game == self.game and self.backend.is_current()

    def start(
        self,
        state: State[M],
        settings: Settings,
        seed: int,
        earlier: Sequence[State[M]],
        *,
        afresh: bool,
    ) -> None:
        """Take a new root. What is known of it is kept, unless earlier positions change scores."""
        backend, tally = self.backend, self.tally
        self.state, self.settings = state, settings
        self._root, self._space = backend.pack(state), backend.workspace(state, seed)
        if afresh:
            self.prover, self.turns_to_win = backend.prover(_PROVERS_MEMORY), 0
        if afresh or earlier or tally.earlier:
            for row, each in enumerate(earlier):
                self.graph.positions.rows[row] = backend.pack(each)
                self.graph.nodes[row].edge_count = self.graph.nodes[row].move_count = 0
            tally.nodes = tally.earlier = len(earlier)
            tally.root = NOWHERE
            backend.compact(self.graph, self._most_nodes, self._most_edges)
        tally.iterations = tally.edges_wanted = tally.strays = 0

    def expand_root(self) -> None:
        while True:
            self.backend.search(self.graph, self._space, self.settings, self._root, NOWHERE, 1)
            if not self.tally.edges_wanted:
                break
            self._make_room()
        root = self.graph.nodes[self.tally.root]
        root.offers_swap = offers_swap(self.game, self.state)
        if root.offers_swap and self.settings.guidance:  # a policy likes moves that get swapped
            for edge in self.graph.edges[root.first_edge : root.first_edge + root.edge_count]:
                edge.appeal = 1 / math.sqrt(edge.visits + 1)

    def judge_every_move(self) -> None:
        """Give the root the edges that it lacks: of moves that are twins, the search takes one."""
        settings, end = self.settings._replace(patience=0.0), int(self.tally.iterations) + 1
        self.backend.search(self.graph, self._space, settings, self._root, ONLY_JUDGE, end)

    def run(self, budget: Budget, through: int = NOWHERE) -> None:
        """Search in slices, each sized by the last, so that the final one ends on time."""
        tally, step = self.tally, 4
        now = started = time.perf_counter()
        done = int(tally.iterations)
        while now < budget.deadline and done < budget.iterations and not budget.stop():
            if tally.edges_wanted:
                size = int(tally.edges)
                if budget.deadline - now < min(size * self._seconds_per_edge, now - started):
                    return  # too late to make room
                self._make_room()
                before, now = now, time.perf_counter()
                self._seconds_per_edge = (now - before) / (size + _FEWEST_EDGES)
            end = min(done + step, budget.iterations)
            self.backend.search(self.graph, self._space, self.settings, self._root, through, end)
            added = int(tally.iterations) - done
            before, now, done = now, time.perf_counter(), done + added
            if done < end and not tally.edges_wanted:
                return  # proven
            if added:  # a slice that only ran out of room says nothing of the pace
                seconds = min(_LONGEST_SLICE, (budget.deadline - now) / 2)
                step = max(1, min(4 * step, math.floor(seconds * added / (now - before + 1e-9))))

    def _make_room(self) -> None:
        """Leave half of the graph free: drop what is out of reach, then grow, then prune."""
        backend, tally, graph = self.backend, self.tally, self.graph
        wanted, tally.edges_wanted = int(tally.edges_wanted), 0
        root_edges = 0 if tally.root == NOWHERE else int(graph.nodes[tally.root].move_count)
        self._most_edges = max(self._most_edges, 2 * wanted, 2 * root_edges)
        half = self._most_nodes // 2, self._most_edges // 2
        backend.compact(graph, *half)
        nodes, edges = int(tally.nodes), int(tally.edges)
        if 2 * (edges + wanted) > len(graph.edges) < self._most_edges:
            size = _grown(edges + wanted, self._most_edges)
            graph = graph._replace(edges=backend.records(Edge, size, graph.edges[:edges]))
        if 2 * nodes > len(graph.nodes) < self._most_nodes:
            size = _grown(nodes, self._most_nodes)
            graph = graph._replace(
                nodes=backend.records(Node, size, graph.nodes[:nodes]),
                positions=backend.positions(size, graph.positions.rows[:nodes]),
                trail=backend.numbers(2 * size),
            )
            backend.compact(graph, *half)  # fills the new lookup
        self.graph = graph

    def root(self) -> tuple[Node, Sequence[Edge]]:
        node = self.graph.nodes[self.tally.root]
        edges = self.graph.edges[node.first_edge : node.first_edge + node.edge_count]
        plain = Node(int(node.visits), edge_count=len(edges), move_count=int(node.move_count))
        plain.spread = float(node.spread)
        plain.mover, plain.proof = int(node.mover), int(node.proof)
        plain.offers_swap = int(node.offers_swap)
        return plain, self.backend.read(edges)

    def line(self, edge: Edge) -> tuple[M, ...]:
        """An edge's move and the favourites after it, up to a repeat."""
        line, seen = [self.backend.move(edge.move)], {self.tally.root}
        while (row := edge.child) != NOWHERE and row not in seen and len(line) <= 2 * DEEPEST:
            seen.add(row)
            node = self.graph.nodes[row]
            if not node.edge_count:
                break
            edge = self.graph.edges[node.first_edge + node.favourite]
            if not (self.settings.evaluating or edge.visits or node.proof != UNFINISHED):
                break
            line.append(self.backend.move(edge.move))
        return tuple(line)


def _grown(used: int, most: int) -> int:
    """The last step is from half or less, so that the old array and its copy are within the cap."""
    return _GROWTH * used if 2 * _GROWTH * used <= most else most
