"""Reading the parts of an evaluation's file. Damage raises a ValueError, or the like."""

from __future__ import annotations

from typing import Any

from abstract_games.evaluation.network import HIDDEN, LARGEST, WIDTH, Filter, Network, Rows
from abstract_games.evaluation.policy import ALWAYS, Policy

MOST_VIEWS = 64
MOST_POLICY_VIEWS = 8192
_WIDEST_POLICY = 4 * WIDTH


def read_network(data: dict[str, Any], entries: int) -> Network:
    if not 0 < sum(len(each["views"]) for each in data["filters"]) <= MOST_VIEWS:
        raise ValueError(f"there must be from 1 to {MOST_VIEWS} views")
    filters = tuple(_filter(each, entries) for each in data["filters"])
    levels: dict[int, int] = {}
    for each in filters:
        for view in each.views:
            for entry, level in zip(view, each.levels, strict=True):
                if levels.setdefault(entry, level) != level:
                    raise ValueError(f"the levels of entry {entry} disagree")
    scales = data["scales"]
    if len(scales) != 3 or not all(type(each) in (int, float) and 0 < each <= 1 for each in scales):
        raise ValueError("scales must be three numbers above 0 and at most 1")
    hidden = _rows("hidden", data["hidden"], 1 + WIDTH, HIDDEN)
    return Network(filters, hidden, read_numbers("output", data["output"], 1 + HIDDEN), (*scales,))


def read_policy(data: dict[str, Any], entries: int) -> Policy:
    if len(data["weights"]) != 2 or not data["weights"][0]:
        raise ValueError("a policy needs weights for two seats")
    rows, width, count = len(data["weights"][0]), len(data["weights"][0][0]), len(data["views"])
    if width not in range(WIDTH, _WIDEST_POLICY + 1, WIDTH):
        raise ValueError(f"a policy's rows have {WIDTH} weights, or up to four times as many")
    if not 0 < count <= MOST_POLICY_VIEWS or len(data["neighbours"]) not in (0, count):
        raise ValueError(
            f"a policy has 1 to {MOST_POLICY_VIEWS} views, and neighbours for all or none"
        )
    if type(data["scale"]) not in (int, float) or not 0 < data["scale"] <= 1:
        raise ValueError("a policy's scale must be above 0 and at most 1")
    for view in filter(len, data["views"]):
        read_numbers("a view's entries", view[::2], None, ALWAYS, entries - 1)
        read_numbers("a view's rows", view[1::2], len(view[::2]), 0, rows - 1)
    for neighbours in filter(len, data["neighbours"]):
        read_numbers("neighbours", neighbours, None, 0, count - 1)
    for action in data["actions"]:
        read_numbers("an action's row", action[:1], 1, 0, rows - 1)
        read_numbers("an action's views", action[1:], 4, 0, count - 1)
    tables = (tuple(map(tuple, data[name])) for name in ("views", "actions", "neighbours"))
    views, actions, neighbours = tables
    weights = tuple(_rows("weights", each, rows, width) for each in data["weights"])
    return Policy(views, actions, neighbours, weights, data["scale"])


def _filter(data: dict[str, Any], entries: int) -> Filter:
    levels = read_numbers("levels", data["levels"], None, 1, 127)
    views = tuple(
        read_numbers("views", view, len(levels), 0, entries - 1) for view in data["views"]
    )
    weights = tuple(_rows("weights", rows, 1 + sum(levels), WIDTH) for rows in data["weights"])
    if len(weights) != 2 or not views:
        raise ValueError("a filter needs a view, and weights for two seats")
    found = Filter(views, levels, weights)
    if found.largest_sum() > LARGEST:
        raise ValueError(f"a filter's weights add up to more than {LARGEST}")
    return found


def _rows(name: str, rows: Any, count: int, width: int) -> Rows:
    if not isinstance(rows, list) or len(rows) != count:
        raise ValueError(f"{name} must have {count} rows")
    return tuple(read_numbers(name, row, width) for row in rows)


def read_numbers(
    name: str, numbers: Any, count: int | None, least: int = -LARGEST, most: int = LARGEST
) -> tuple[int, ...]:
    if not isinstance(numbers, list) or not numbers or count not in (None, len(numbers)):
        raise ValueError(f"{name} must be a list of {count or 'some'} numbers")
    if set(map(type, numbers)) != {int} or min(numbers) < least or max(numbers) > most:
        raise ValueError(f"{name} must hold whole numbers from {least} to {most}")
    return tuple(numbers)
