"""The commands ``match`` and ``tournament``."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import options, output, scores
from abstract_games.cli.balancing import balance
from abstract_games.cli.engine import engine
from abstract_games.cli.stopping import stoppable
from abstract_games.cli.workers import Workers, playing_on
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.wording import quoted
from abstract_games.matches import naming
from abstract_games.records.lines import lines_of

_GAMES, _GAMES_FOR_A_TEST = 10, 10_000
_DEFAULT_GAMES = f"Default: {_GAMES}, or with --sprt at most {_GAMES_FOR_A_TEST:,}."

_Agents = Annotated[list[str] | None, typer.Argument(metavar="AGENT", help=f"{naming.HELP}.")]
_Games = Annotated[
    int | None, typer.Option(min=1, help=f"How many each two agents play. {_DEFAULT_GAMES}")
]
_Seconds = Annotated[
    float | None, typer.Option(help="For an engine or a plain mcts, with no clock. Default: 0.1.")
]
_Clock = Annotated[
    str | None,
    typer.Option(metavar="SECONDS+INCREMENT", help="Each agent's time for a game, such as 60+1."),
]
_Seed = Annotated[int | None, typer.Option(help="Repeats a match of iteration budgets.")]
_MaxMoves = Annotated[int, typer.Option(min=1, help="A longer game is unfinished.")]
_Records = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the games.")]
_Openings = Annotated[
    str | None,
    typer.Option(
        metavar="N|FILE",
        help="Begin each pair of games with N random turns, or from a position in FILE.",
    ),
]
_TimeLimit = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="A longer move forfeits the game.")
]
_Sprt = Annotated[
    str | None,
    typer.Option(metavar="ELO0,ELO1", help="Stop once a sequential test decides, such as 0,20."),
]
_KeepGoing = Annotated[
    bool, typer.Option("--keep-going", help="Play on after an agent fails and forfeits.")
]
_Resume = Annotated[bool, typer.Option("--resume", help="Go on with the games in --records.")]


def _command(name: str, summary: str) -> Callable[..., None]:
    """The two commands take the same options."""

    def command(
        game: options.GameName,
        names: _Agents = None,
        rules: options.Rules = None,
        position: options.Position = None,
        games: _Games = None,
        openings: _Openings = None,
        sprt: _Sprt = None,
        seconds: _Seconds = None,
        iterations: options.Iterations = None,
        seed: _Seed = None,
        max_moves: _MaxMoves = MAX_MOVES,
        time_limit: _TimeLimit = None,
        clock: _Clock = None,
        keep_going: _KeepGoing = False,
        workers: Workers = 1,
        records: _Records = None,
        resume: _Resume = False,
        force: options.Force = False,
        json: options.Json = False,
        csv: scores.Csv = False,
    ) -> None:
        form = scores.form(json, csv)
        played, start = options.set_up(game, rules, position)
        names = _two(names or []) if name == "match" else _distinct(names or [])
        games = games or (_GAMES if sprt is None else _GAMES_FOR_A_TEST)
        if seconds is None and iterations is None and clock is None:
            seconds = 0.1
        naming.factory("mcts", seconds, iterations)  # a bad budget is refused even if none uses it
        with playing_on(1, form != "lines"):  # a module may print as it is imported
            factories = [naming.factory(each, seconds, iterations) for each in names]
        settings: dict[str, Any] = {
            "games": games,
            "start": None if position is None else start,
            "openings": _openings(played, openings),
            "sprt": _sprt(sprt),
            "seed": seed,
            "max_moves": max_moves,
            "time_limit": time_limit,
            "clock": _clock(clock),
            "keep_going": keep_going,
        }
        play: Callable[..., object]
        report: Callable[[Any], None]
        if name == "match":
            settings["names"] = tuple(names)
            play = partial(agents.play_match, played, *factories, **settings)
            report = partial(scores.report_match, played, form)
        else:
            field = dict(zip(names, factories, strict=True))
            play = partial(agents.tournament, played, field, **settings)
            report = partial(scores.report_tournament, played, form)
        total = games * math.comb(len(names), 2)
        _run(play, report, total, workers, records, resume, force, form != "lines")

    command.__name__, command.__doc__ = name, summary
    return command


@stoppable()
def _run(
    play: Callable[..., object],
    report: Callable[[Any], None],
    total: int,
    workers: int,
    records: Path | None,
    resume: bool,
    force: bool,
    for_a_script: bool,
) -> None:
    if resume and records is None:
        raise ag.GameError("--resume needs --records, the file to go on with")
    options.check_free(records, force or resume)
    earlier = records.read_bytes() if resume and records and records.is_file() else b""
    ended = count(earlier.count(b"\n[Round ") + 1)
    try:
        with (
            playing_on(workers, for_a_script) as pool,
            output.progress_bar("Playing", total) as advance,
        ):
            result = play(
                executor=pool,
                records=records,
                resume=resume,
                progress=lambda _: advance(next(ended), total),
                keep_records=False,
            )
    except agents.MatchInterrupted as stopped:
        report(stopped.result)
        advice = ", and --resume plays the rest" if records else ""
        output.complain(f"interrupted; the result counts the games that ended{advice}")
        raise typer.Exit(130) from None
    except agents.MatchError as stopped:
        report(stopped.result)
        if os.environ.get("ABSTRACT_GAMES_TRACEBACK") or stopped.__cause__:
            raise
        output.complain(f"{stopped}; ABSTRACT_GAMES_TRACEBACK=1 shows where, --keep-going plays on")
        raise typer.Exit(1) from None
    report(result)


def _two(names: list[str]) -> list[str]:
    if len(names) > 2:
        raise ag.GameError(
            f"a match takes two agents, not {len(names)}; use tournament for more,"
            " and put quotes around an engine's command"
        )
    return names + ["mcts", "random"][len(names) :]


def _distinct(names: list[str]) -> list[str]:
    for repeated in (name for place, name in enumerate(names) if name in names[:place]):
        raise ag.GameError(f"the agent {quoted(repeated)} is named twice")
    return names


def _clock(given: str | None) -> tuple[float, float] | None:
    if given is None:
        return None
    seconds, _, increment = given.partition("+")
    try:
        return float(seconds), float(increment or 0)
    except ValueError:
        problem = f"--clock takes SECONDS+INCREMENT, such as 60+0.5, not {quoted(given)}"
        raise ag.GameError(problem) from None


def _openings(game: ag.Game[Any], given: str | None) -> int | list[ag.State[Any]]:
    if given is None or given.removeprefix("-").isdecimal():
        return int(given or 0)
    if not Path(given).exists():
        raise ag.GameError(f"--openings takes a number of turns or a file, not {quoted(given)}")
    positions, number = [], 1
    with Path(given).open("rb") as file:
        try:
            for line in lines_of(file):
                if text := line.removeprefix("\ufeff").strip():
                    positions.append(game.parse_state(text))
                number += 1
        except ValueError as error:
            raise ag.GameError(f"{given}, line {number}: {error}") from error
    return positions


def _sprt(given: str | None) -> agents.Sprt | None:
    if given is None:
        return None
    try:
        numbers = [float(each) for each in given.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) not in (2, 4):
        raise ag.GameError(f"--sprt takes ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, not {quoted(given)}")
    return agents.Sprt(*numbers)


COMMANDS = (
    _command("match", "Play two agents against each other: by default, mcts and random."),
    _command("tournament", "Play two or more agents, all against all, and rate them."),
    balance,
    engine,
)
