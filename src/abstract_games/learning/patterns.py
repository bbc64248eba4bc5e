"""Choosing what a policy reads: the pattern around each cell, on any board of the kit's."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from abstract_games import kit
from abstract_games.evaluation.compiled import Array
from abstract_games.evaluation.network import Rows
from abstract_games.evaluation.policy import ALWAYS, NO_CELL
from abstract_games.kit.walls import SIDES

_NEXT_TO = 1.5  # cell widths


class Patterns(NamedTuple):
    """All of a policy but its weights."""

    views: Rows
    actions: Rows
    neighbours: Rows
    sizes: tuple[int, ...]
    """For each row, about how great the entries that multiply it get."""


def patterns_for(game: kit.Game[Any, Any], observations: Array, radius: float) -> Patterns:
    """The pattern of a move's target takes in the cells within the radius; its source is one cell.

    A sample of observations shows which planes vary over the board, and which hold one number.
    """
    board, alike = game.board, game.interchangeable
    entries = np.arange(observations.shape[1])
    planes = (
        entries.reshape(board._size, -1).T if game.planes_last else entries.reshape(-1, board._size)
    )
    cells = [cell.index for cell in board]
    local = [plane for plane in planes if np.ptp(observations[:, plane[cells]], axis=1).any()]
    shared = [plane[cells[0]] for plane in planes if not any(plane[0] == it[0] for it in local)]
    greatest = observations.max(axis=0)

    rows: dict[Hashable, int] = {}
    sizes: list[int] = []
    views: dict[tuple[int, ...], int] = {(): NO_CELL}

    def row(name: Hashable, size: int = 1) -> int:
        if name not in rows:
            rows[name] = len(sizes)
            sizes.append(max(1, size))
        return rows[name]

    def view(pairs: Iterable[tuple[int, int]]) -> int:
        return views.setdefault(tuple(int(each) for pair in pairs for each in pair), len(views))

    def contents(cell: int, role: Hashable, times: int = 1) -> list[tuple[int, int]]:
        return [(it[cell], row((role, it[0]), times * int(greatest[it].max()))) for it in local]

    def offset(start: int, end: int) -> tuple[float, ...]:
        places = zip(board._places[start], board._places[end], strict=True)
        return tuple(round(to - at, 3) for at, to in places)

    def around(centre: int, reach: float) -> dict[tuple[float, ...], int]:
        near = (it for it in cells if math.dist(board._places[centre], board._places[it]) <= reach)
        return {offset(centre, cell): cell for cell in ([centre] if alike else near)}

    windows = {cell: around(cell, radius) for cell in cells}
    offsets = sorted({each for window in windows.values() for each in window})

    def target_view(cell: int) -> int:
        pairs = [] if alike else [(ALWAYS, row(("cell", cell)))]
        for step in offsets:
            there = windows[cell].get(step)
            pairs += [(ALWAYS, row(("edge", step)))] if there is None else contents(there, step)
        return view(pairs)

    whole = view(
        [(entry, row(entry, int(greatest[entry]))) for entry in shared if greatest[entry]]
        + [pair for cell in alike for pair in contents(cell.index, "any", len(alike) // 2)]
    )
    targets = {cell: target_view(cell) for cell in cells}
    actions = []
    for action, family, *_ in game._rulebook.entries:
        named = [_indices(each) for each in action.cells]
        shape = [offset(named[0][0], cell) for some in named for cell in some]
        kind = family.offset, tuple(shape) if isinstance(board, kit.Grid) else ()
        middles = [some[len(some) // 2] for some in named]
        source = view(contents(middles[0], "source")) if len(middles) > 1 else NO_CELL
        target = targets[middles[-1]] if middles else NO_CELL
        actions.append((row(("output", kind)), whole, view([(ALWAYS, row(kind))]), source, target))
    neighbours: list[tuple[int, ...]] = [()] * len(views)
    for cell, target in targets.items():
        neighbours[target] = tuple(map(targets.__getitem__, around(cell, _NEXT_TO).values()))
    return Patterns(tuple(views), tuple(actions), tuple(neighbours), tuple(sizes))


def _indices(named: kit.Cells | kit.Walls) -> list[int]:
    sets = map(named.facing, SIDES) if isinstance(named, kit.Walls) else [named]
    return [cell.index for cells in sets for cell in cells]
