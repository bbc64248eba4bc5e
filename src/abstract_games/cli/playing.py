"""The command ``play``: setting the table, and keeping the game however it is left."""

from __future__ import annotations

import re
import sys
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents, records
from abstract_games.cli import options, output, own_games
from abstract_games.cli.stopping import stoppable, undisturbed
from abstract_games.cli.table import Table
from abstract_games.matches import naming
from abstract_games.records.reader import Reading
from abstract_games.session import COMPUTER, HUMAN, Session, level_named
from abstract_games.session.saving import Saver

_FIRST_HELP = f"Player 1: human (the default), computer, {naming.HELP}."
_LEVEL = re.compile(r"level:?([0-9]+)", re.IGNORECASE)


def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help=f"{options.GAME_HELP} With --resume, only your own.",
            callback=own_games.named,
        ),
    ] = None,
    rules: options.Rules = None,
    position: options.Position = None,
    first: Annotated[str | None, typer.Option(metavar="SEAT", help=_FIRST_HELP)] = None,
    second: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Player 2. Default: the other kind.")
    ] = None,
    level: Annotated[
        str | None,
        typer.Option(metavar="N", help=f"The computer's level, from 1 to {agents.LEVELS[-1]}."),
    ] = None,
    seconds: options.Seconds = None,
    iterations: options.Iterations = None,
    evaluation: options.Evaluation = None,
    seed: options.Seed = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the game here.")] = None,
    force: options.Force = False,
) -> None:
    """Play a game against the computer or another person."""
    if resume is None:
        record = _new(game, rules, position)
    else:
        reading = Reading(resume, default_game=game)
        record = _resumed(reading, resume, game, rules, position)
        # Another format may hold more than a record does, so its file is not offered for saving.
        resume = resume if reading.format == "game" else None
    searcher = options.searcher(
        seconds, iterations, options.evaluation_for(record.game, evaluation)
    )
    sets_search = (seconds, iterations, evaluation) != (None, None, None)
    session = _seated(record, [first, second], searcher, seed)
    if level is not None:
        if sets_search:
            raise ag.GameError("--level cannot go with --seconds, --iterations or --evaluation")
        if not session.has_computer:
            raise ag.GameError("--level is the computer's, but no seat is computer")
        session.set_level(level_named(level))
    elif sets_search and session.has_computer and not any(map(_level_in, (first, second))):
        session.set_level(None)
    for warning in session.warnings:
        output.warn(warning)
    record, attended = session.record, bool(session.people)
    if attended:
        options.require_input()

    saver = Saver(record, resume, output)
    table = Table(session, searcher(seed), saver)
    with stoppable(), closing(session):
        if save is not None:
            saver.choose(save, partial(options.claim, force=force))
        try:
            saver.keep(record)
            sides = ", ".join(_described(session, side) for side in ag.Player)
            output.say(f"{record.game.name} ({record.game.rules}): {sides}.")
            if attended:
                _welcome(record)
            table.run()
        except (EOFError, KeyboardInterrupt) as reason:
            with suppress(OSError):
                output.say()
            if isinstance(reason, KeyboardInterrupt):
                raise
        finally:
            with undisturbed():
                saver.close(session.record)


def _seated(
    record: records.Record[Any], asked: list[str | None], searcher: naming.Factory, seed: int | None
) -> Session[Any]:
    """The seats that the command line does not give are as the record says."""
    offered = {COMPUTER: searcher, "mcts": searcher}
    seats = [_folded(seat) if seat else None for seat in asked]
    offered |= {it: naming.factory(it) for it in seats if it and it not in (HUMAN, *offered)}
    session = Session(record, offered, seed=seed)
    first, second = ag.Player
    session.sit(first, seats[0] or session.seat(first))
    other_kind = COMPUTER if first in session.people else HUMAN
    session.sit(second, seats[1] or record.tags.get("Second") or other_kind)
    levels = {side: level for side in ag.Player if (level := _level_in(session.seat(side)))}
    if len(levels) == 1 and not session.has_computer:  # then it is just the computer at a level
        side, level = levels.popitem()
        if side not in session.people:
            session.sit(side, COMPUTER)
            session.set_level(level)
    return session


def _folded(seat: str) -> str:
    """A built-in seat in small letters. In a module's or a file's name, the case matters."""
    is_built_in = re.fullmatch(r"(?i)human|computer|random|level:\d+|mcts(:[0-9.]+s?)?", seat)
    return seat.lower() if is_built_in else seat


def _level_in(seat: str | None) -> int | None:
    found = _LEVEL.fullmatch(seat or "")
    return int(found[1]) if found else None


def _described(session: Session[Any], side: ag.Player) -> str:
    seat = session.seat(side)
    if side in session.people and seat != HUMAN:
        return f"{side} is {HUMAN} ({seat})"
    level = f" at level {session.level}" if session.level and seat == COMPUTER else ""
    return f"{side} is {seat}{level}"


def _welcome(record: records.Record[Any]) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # gives the prompt editing and history
    moves = record.final_state.legal_moves()
    example = f", such as {record.game.format_move(moves[len(moves) // 2])}" if moves else ""
    output.say(f"Type a move{example}, or: help, rules, moves, hint, undo, save, quit.")


def _new(name: str | None, rules: str | None, position: str | None) -> records.Record[Any]:
    if name is None:
        raise ag.GameError(f"name a game ({', '.join(ag.available())}), or give --resume FILE")
    game, start = options.set_up(name, rules, position)
    return records.Record(game, start=start)


def _resumed(
    reading: Reading, path: Path, name: str | None, rules: str | None, position: str | None
) -> records.Record[Any]:
    if position is not None:
        raise ag.GameError("give --resume or --position, not both")
    found = list(islice(reading, 2))
    if len(found) != 1:
        raise ag.GameError(
            f"{path} holds {'several games' if found else 'no game'}; --resume takes one"
        )
    record = found[0]
    game = record.game
    asked = ag.load(name or game.name, rules)
    if asked.name != game.name or (rules is not None and asked.rules != game.rules):
        raise ag.GameError(f"{path} is a game of {game.name} under the {game.rules} rules")
    if record.final_state.outcome is None and record.result != "unfinished":
        raise ag.GameError(f"the game in {path} has ended: {record.tags['Termination']}")
    return record
