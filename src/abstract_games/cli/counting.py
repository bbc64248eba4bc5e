"""The command ``perft``."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games.cli import options, output
from abstract_games.core.play import DEEPEST_PERFT
from abstract_games.search.backends import on_backend


def perft(
    game: options.GameName,
    depth: Annotated[
        int, typer.Argument(min=0, max=DEEPEST_PERFT, metavar="DEPTH", help="How many whole turns.")
    ],
    rules: options.Rules = None,
    position: options.Position = None,
    moves: options.Moves = "",
    divide: Annotated[
        bool, typer.Option("--divide", help="Give the count for each first move too.")
    ] = False,
    threads: Annotated[int | None, typer.Option(min=1, help="Default: all processors.")] = None,
    json: options.Json = False,
) -> None:
    """Count the sequences of so many whole turns. Compiled, if the extra fast is installed."""
    played, state = options.set_up(game, rules, position, moves)
    if divide and not depth:
        raise typer.BadParameter("it needs a DEPTH of 1 or more", param_hint="--divide")
    counts: dict[str, int] = {}

    def by_first_move(perft: Callable[[ag.State[Any], int], int]) -> int:
        legal = state.legal_moves()
        for done, move in enumerate(legal):
            advance(done, len(legal))
            after = state.apply(move)
            goes_on = after.to_move is state.to_move and after.outcome is None
            counts[played.format_move(move)] = perft(after, depth if goes_on else depth - 1)
        return sum(counts.values())

    def compiled(_: object) -> int:
        from abstract_games import batch

        if divide:
            return by_first_move(partial(batch.perft, played, threads=threads))
        return batch.perft(played, state, depth, threads=threads, progress=advance)

    def in_python() -> int:
        return by_first_move(ag.perft) if depth else ag.perft(state, depth)

    with output.progress_bar("Counting") as advance:
        count = on_backend(played, "auto" if depth > 2 else "python", "perft", compiled, in_python)
    if json:
        found = {"depth": depth, "count": count} | ({"divide": counts} if divide else {})
        output.say_json(output.state_json(played, state) | found)
    elif divide:
        output.say(*(f"{move}: {each}" for move, each in counts.items()), f"total: {count}")
    else:
        output.say(count)


COMMANDS = (perft,)
