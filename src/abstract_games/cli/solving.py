"""The command ``solve``."""

from __future__ import annotations

from typing import Annotated, Any

import typer

from abstract_games import agents
from abstract_games.cli import options, output
from abstract_games.core.protocols import Game, State
from abstract_games.core.waiting import announced
from abstract_games.core.wording import counted
from abstract_games.search.solving.prover import MOST_TURNS


def solve(
    game: options.GameName,
    rules: options.Rules = None,
    position: options.Position = None,
    moves: options.Moves = "",
    turns: Annotated[
        int, typer.Option(min=0, max=MOST_TURNS, help="How far to look, counting both players.")
    ] = MOST_TURNS,
    seconds: Annotated[float | None, typer.Option(help="A time limit. Default: none.")] = None,
    margin: Annotated[
        bool, typer.Option("--margin", help="Search to the end, for the best final margin.")
    ] = False,
    threads: Annotated[
        int | None, typer.Option(min=1, help="Default: one for each processor.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Prove who wins a position, or that it is drawn.

    Ctrl-C says how many turns it has searched, unless it is solving for the margin.
    """
    played, state = options.set_up(game, rules, position, moves)
    if margin:
        if turns != MOST_TURNS:
            raise typer.BadParameter("it does not go with --margin", param_hint="--turns")
        _say_margin(played, state, seconds, threads, json)
        return
    searched, interrupted = [0], False
    try:
        with output.progress_bar("Solving; turns searched", turns) as show:

            def progress(done: int, total: int) -> None:
                searched.append(done)
                show(done, total)

            found = agents.solve(
                played, state, turns, seconds=seconds, threads=threads, progress=progress
            )
    except KeyboardInterrupt:
        found, interrupted = agents.Solution(None, (), None, searched=searched[-1]), True
    line = [played.format_move(move) for move in found.line]
    if json:
        answer = {
            "winner": found.winner and found.winner.value,
            "turns": found.turns,
            "line": line,
            "drawn": found.drawn,
            "searched": found.searched,
            "timed_out": found.timed_out,
        }
        output.say_json(output.state_json(played, state) | answer)
    else:
        output.say(_verdict(found, line) + ("; the time ran out" if found.timed_out else ""))
    if interrupted:
        raise KeyboardInterrupt


def _verdict(found: agents.Solution[Any], line: list[str]) -> str:
    if found.winner and not found.turns:
        return f"{found.winner} has already won"
    if found.winner:
        moves = " ".join(line + ["..."] * found.timed_out)
        return f"{found.winner} wins in {counted(found.turns or 0, 'turn')}: {moves}"
    if found.drawn:
        return "a proven draw: neither player can force a win at any depth"
    return f"neither player can force a win within {counted(found.searched, 'turn')}"


def _say_margin(
    game: Game[Any], state: State[Any], seconds: float | None, threads: int | None, json: bool
) -> None:
    with announced("searching to the end of the game..."):
        found = agents.solve_margin(game, state, seconds=seconds, threads=threads)
    line = [game.format_move(move) for move in found.line]
    if json:
        answer = {
            "winner": found.winner and found.winner.value,
            "margin": found.margin,
            "line": line,
            "timed_out": found.timed_out,
        }
        output.say_json(output.state_json(game, state) | answer)
        return
    if found.margin is None:
        verdict = f"{found.winner} wins, by a margin not yet known" if found.winner else "undecided"
    else:
        verdict = f"{found.winner} wins by {found.margin}" if found.winner else "a proven draw"
        if moves := " ".join(line + ["..."] * found.timed_out):
            verdict += f": {moves}"
    output.say(verdict + ("; the time ran out" if found.timed_out else ""))
