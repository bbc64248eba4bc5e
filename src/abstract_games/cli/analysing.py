"""The commands ``analyse``, ``perft`` and ``check``."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import options, output
from abstract_games.core.extras import has_extra
from abstract_games.core.wording import counted


def analyse(
    game: options.GameName,
    rules: options.Rules = None,
    position: options.Position = None,
    moves: options.Moves = "",
    seconds: options.Seconds = None,
    iterations: options.Iterations = None,
    seed: options.Seed = None,
    top: Annotated[int, typer.Option(min=1, help="How many moves to show. JSON has all.")] = 8,
    solve: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="TURNS", help="Look for a forced win in so many turns instead."
        ),
    ] = None,
    json: options.Json = False,
) -> None:
    """Rate the moves in a position."""
    played, state = options.set_up(game, rules, position, moves)
    if solve is not None:
        _solve(played, state, solve, json)
        return
    with output.progress_bar("Searching"):
        analysis = options.searcher(seconds, iterations)(seed).analyse(played, state)
    rows: list[dict[str, Any]] = [
        {
            "move": played.format_move(each.move),
            "visits": each.visits,
            "value": each.value,
            "proven": each.proven,
        }
        for each in analysis.moves
    ]
    if json:
        search = {"iterations": analysis.iterations, "backend": analysis.backend, "moves": rows}
        output.say_json(output.state_json(played, state) | search)
        return
    output.say_board(played, state)
    output.say("", f"{'move':10}{'visits':>10}  expected score for {state.to_move}")
    for row in rows[:top]:
        verdict = f"proven {row['proven']}" if row["proven"] else f"{row['value']:.0%}"
        output.say(f"{row['move']:10}{row['visits']:10,}  {verdict}")
    shown = f"{min(top, len(rows))} of {counted(len(rows), 'move')}"
    output.say(f"{shown}; {analysis.iterations:,} iterations, {analysis.backend} backend")


def _solve(game: ag.Game[Any], state: ag.State[Any], turns: int, json: bool) -> None:
    with output.progress_bar("Solving"):
        found = agents.solve(game, state, turns)
    line = [game.format_move(move) for move in found.line]
    if json:
        answer = {"winner": found.winner and found.winner.value, "turns": found.turns, "line": line}
        output.say_json(output.state_json(game, state) | answer)
    elif found.winner:
        output.say(f"{found.winner} wins in {counted(found.turns or 0, 'turn')}: {' '.join(line)}")
    else:
        output.say(f"neither player can force a win within {counted(turns, 'turn')}")


def perft(
    game: options.GameName,
    depth: Annotated[int, typer.Argument(min=0, metavar="DEPTH", help="How many whole turns.")],
    rules: options.Rules = None,
    position: options.Position = None,
    threads: Annotated[int | None, typer.Option(min=1, help="Default: all processors.")] = None,
    json: options.Json = False,
) -> None:
    """Count the sequences of so many whole turns. Compiled, if the extra fast is installed."""
    played, state = options.set_up(game, rules, position)
    with output.progress_bar("Counting") as advance:
        if depth > 2 and hasattr(played, "kernel") and has_extra("fast"):
            from abstract_games import batch

            count = batch.perft(played, state, depth, threads=threads, progress=advance)
        else:
            count = _interpreted_perft(state, depth, advance)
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


def check(
    game: options.GameName,
    rules: Annotated[str | None, typer.Option(help="One rule set, in place of all.")] = None,
    effort: Annotated[int, typer.Option(min=1, help="10 checks ten times the states.")] = 1,
    seed: Annotated[int, typer.Option(help="Another seed tries other games.")] = 0,
    json: options.Json = False,
) -> None:
    """Check that a game obeys the laws. Needs the extra testing."""
    from abstract_games.testing import LawViolation, check_game

    reports: list[dict[str, object]] = []
    for name in ag.rule_sets(game) if rules is None else [rules]:
        played = ag.load(game, name)
        about = {"game": played.name, "rules": played.rules}
        try:
            with output.progress_bar(f"Checking the laws, rule set {len(reports) + 1}"):
                report = check_game(played, seed=seed, effort=effort)
        except LawViolation as broken:
            if json:
                fault = {"law": broken.law, "problem": broken.problem, "code": broken.code}
                output.say_json([*reports, about | {"violation": fault}])
            else:
                output.say(*str(broken).splitlines())
            output.complain(f"{played.name} ({played.rules}) breaks the law '{broken.law}'")
            raise typer.Exit(1) from None
        found = {"ran": report.ran, "skipped": dict(report.skipped), "states": report.states}
        reports.append(about | found | {"violation": None})
        if not json:
            output.say(
                f"{played.name} ({played.rules})",
                *(f"  {line}" for line in str(report).splitlines()),
            )
    if json:
        output.say_json(reports)
