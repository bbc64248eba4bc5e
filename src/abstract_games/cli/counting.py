"""The command ``perft``."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games.cli import options, output
from abstract_games.core.play import DEEPEST_PERFT
from abstract_games.search.backends import Backend, on_backend


def perft(
    game: options.GameName,
    depth: Annotated[
        int, typer.Argument(min=0, max=DEEPEST_PERFT, metavar="DEPTH", help="How many whole turns.")
    ],
    rules: options.Rules = None,
    position: options.Position = None,
    threads: Annotated[int | None, typer.Option(min=1, help="Default: all processors.")] = None,
    json: options.Json = False,
) -> None:
    """Count the sequences of so many whole turns. Compiled, if the extra fast is installed."""
    played, state = options.set_up(game, rules, position)

    def compiled(_: object) -> int:
        from abstract_games import batch

        return batch.perft(played, state, depth, threads=threads, progress=advance)

    with output.progress_bar("Counting") as advance:
        backend: Backend = "auto" if depth > 2 else "python"
        count = on_backend(
            played, backend, "perft", compiled, lambda: _interpreted_perft(state, depth, advance)
        )
    if json:
        output.say_json(output.state_json(played, state) | {"depth": depth, "count": count})
    else:
        output.say(count)


def _interpreted_perft(
    state: ag.State[Any], depth: int, advance: Callable[[int, int], None]
) -> int:
    if depth == 0:
        return ag.perft(state, depth)
    afters, count = [after for _, after in ag.turns(state)], 0
    for done, after in enumerate(afters):
        advance(done, len(afters))
        count += ag.perft(after, depth - 1)
    return count


COMMANDS = (perft,)
