"""Choosing what the network reads, from a sample of positions and the game's symmetries."""

from __future__ import annotations

import random
from typing import Any

import numpy as np

from abstract_games.core.abilities import Symmetric
from abstract_games.core.errors import GameError
from abstract_games.core.kernel import Compilable
from abstract_games.evaluation.compiled import Array
from abstract_games.evaluation.network import Rows
from abstract_games.evaluation.parts import MOST_VIEWS

_SYMMETRIES_DRAWN = 24  # they fail to generate the whole group about once in a million times
_MOST_WHOLE_VIEWS = 24
_WANTED_VIEWS = 8
_WANTED_ROWS = 600  # of weights for each seat: a file of about 130 kB


def filters_for(
    game: Compilable[Any], positions: Array, observations: Array, size: int = 1
) -> list[tuple[Rows, tuple[int, ...]]]:
    """Each filter's views and levels, for a network of so many times the usual size.

    Of entries that are equal throughout the sample, such as those of a plane that holds one count,
    the first is read. One that never changes is not.
    """
    telling = _telling_rows(observations)
    columns = observations[telling].T
    entry_of = {column.tobytes(): entry for entry, column in reversed(list(enumerate(columns)))}
    inputs = {entry for entry in entry_of.values() if np.ptp(columns[entry])}

    states = [game.unpack(tuple(position)) for position in positions[telling].tolist()]
    images = []
    rng = random.Random(0)
    for _ in range(_SYMMETRIES_DRAWN if isinstance(game, Symmetric) else 0):
        symmetry = game.random_symmetry(rng)  # type: ignore[attr-defined]
        moved = np.array([game.observe(symmetry.transform_state(each)) for each in states], np.int8)
        images.append([entry_of.get(column.tobytes(), -1) for column in moved.T])
    # An entry goes if a symmetry takes it to one that the sample says nothing of.
    while lost := {entry for entry in inputs for image in images if image[entry] not in inputs}:
        inputs -= lost
    if not inputs:
        raise GameError(
            f"there is nothing to learn from in {game.name}: its observations never change, or its"
            " symmetries do more to them than reorder their entries"
        )

    whole = _orbit(tuple(sorted(inputs)), images, _MOST_WHOLE_VIEWS)
    orbits = [whole] if whole else _local_orbits(inputs, images)
    view_count = sum(map(len, orbits))
    if view_count > MOST_VIEWS:
        raise GameError(f"the symmetries of {game.name} need more than {MOST_VIEWS} views")
    greatest = observations.max(axis=0).tolist()
    while uneven := [(e, i[e]) for e in inputs for i in images if greatest[e] < greatest[i[e]]]:
        for entry, image in uneven:
            greatest[entry] = max(greatest[entry], greatest[image])
    # Good play may take a count further than random play did.
    levels = [1 if most == 1 else min(2 * most, game.observation_max) for most in greatest]
    filters = [(views, tuple(levels[entry] for entry in views[0])) for views in orbits]
    rows = sum(1 + sum(levels) for _, levels in filters)
    copies = size * max(1, min(_WANTED_VIEWS // view_count, _WANTED_ROWS // rows))
    return filters * min(copies, MOST_VIEWS // view_count)


def _telling_rows(observations: Array) -> list[int]:
    """A few rows in which any entry changes, and any two differ, if they do so anywhere."""
    rows = [0]
    while True:
        kept = observations[rows]
        _, first, kind = np.unique(kept, axis=1, return_index=True, return_inverse=True)
        unlike = observations != observations[:, first[kind.ravel()]]
        unlike |= (observations != kept[0]) & (np.ptp(kept, axis=0) == 0)
        if not unlike.any():
            return rows
        # Some rows for each pass over the sample, each chosen for an entry still in doubt.
        doubtful = np.flatnonzero(unlike.any(axis=0))
        rows.append(int(unlike.sum(axis=1).argmax()))
        rows += sorted({int(unlike[:, entry].argmax()) for entry in doubtful[::16]} - {rows[-1]})


def _orbit(view: tuple[int, ...], images: list[list[int]], limit: int) -> Rows:
    """All that the symmetries make of a view, or nothing if that is over the limit."""
    views = [view]
    for known in views:
        for image in images:
            if (moved := tuple(image[entry] for entry in known)) not in views:
                views.append(moved)
        if len(views) > limit:
            return ()
    return tuple(views)


def _local_orbits(inputs: set[int], images: list[list[int]]) -> list[Rows]:
    """For a great many symmetries: views of one site each, with the entries that no site owns.

    Such a view holds an entry, and all that stay in place whenever that one does.
    """
    orbits: list[Rows] = []
    whole = tuple(sorted(inputs))
    moving = [entry for entry in whole if any(image[entry] != entry for image in images)]
    while moving:
        anchor = whole.index(moving[0])
        views, follows = [whole], np.ones(len(whole), bool)
        view_at = {moving[0]: whole}
        for known in views:
            for image in images:
                moved = tuple(image[entry] for entry in known)
                if moved[anchor] not in view_at:
                    views.append(moved)
                follows &= np.equal(moved, view_at.setdefault(moved[anchor], moved))
        orbits.append(tuple(map(tuple, np.array(views)[:, follows].tolist())))
        read = {entry for view in orbits[-1] for entry in view}
        moving = [entry for entry in moving if entry not in read]
    return orbits
