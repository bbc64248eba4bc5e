"""The command ``play``: setting the table, and keeping the game however it is left."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

import abstract_games as ag
from abstract_games import agents, records
from abstract_games.cli import options, output
from abstract_games.cli.saving import Saver
from abstract_games.cli.table import Table


class Seat(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"
    RANDOM = "random"


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Not needed with --resume.")
    ] = None,
    rules: options.Rules = None,
    position: options.Position = None,
    first: Annotated[Seat | None, typer.Option(help="Player 1. Default: human.")] = None,
    second: Annotated[Seat | None, typer.Option(help="Player 2. Default: the other kind.")] = None,
    seconds: options.Seconds = None,
    iterations: options.Iterations = None,
    seed: options.Seed = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save here on leaving.")] = None,
    force: options.Force = False,
) -> None:
    """Play a game against the computer or another person."""
    searcher = options.searcher(seconds, iterations)
    options.check_free(save, force)
    record = (
        _new(game, rules, position) if resume is None else _resumed(resume, game, rules, position)
    )
    first = first or _seat_in(record, "First") or Seat.HUMAN
    second = (
        second
        or _seat_in(record, "Second")
        or (Seat.COMPUTER if first is Seat.HUMAN else Seat.HUMAN)
    )
    for tag, seat in (("First", first), ("Second", second)):
        if tag not in record.tags or _seat_in(record, tag):  # a person's name stays
            record = record.with_tags({tag: seat.value})

    seats: dict[ag.Player, agents.Agent[Any]] = {}
    for player, seat in zip(ag.Player, (first, second), strict=True):
        if seat is not Seat.HUMAN:
            own_seed = None if seed is None else 2 * seed + player.value
            seats[player] = (
                searcher(own_seed) if seat is Seat.COMPUTER else agents.RandomAgent(own_seed)
            )
    output.say(
        f"{record.game.name} ({record.game.rules}): player 1 is {first}, player 2 is {second}."
    )
    if len(seats) < 2:
        _welcome(record)
    saver = Saver(record, save, resume)
    _sit_at(Table(record, seats, searcher(seed), saver), saver)


def _sit_at(table: Table, saver: Saver) -> None:
    keep = True
    try:
        with _hang_up_as_interrupt():
            table.run()
        keep = saver.path is not None
    except (EOFError, KeyboardInterrupt) as reason:
        with suppress(OSError):
            output.say()
        if isinstance(reason, KeyboardInterrupt):
            raise
    finally:
        if keep and saver.is_behind(table.record):
            saver.rescue(table.record)


@contextmanager
def _hang_up_as_interrupt() -> Iterator[None]:
    """Closing the terminal, or being told to stop, keeps the game as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = [signal.signal(number, signal.default_int_handler) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def _welcome(record: records.Record[Any]) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # gives the prompt editing and history
    moves = record.final_state.legal_moves()
    example = f", such as {record.game.format_move(moves[len(moves) // 2])}" if moves else ""
    output.say(f"Type a move{example}, or: help, moves, hint, undo, save, quit.")


def _new(name: str | None, rules: str | None, position: str | None) -> records.Record[Any]:
    if name is None:
        raise ag.GameError(f"name a game ({', '.join(ag.available())}), or give --resume FILE")
    game, start = options.set_up(name, rules, position)
    return records.Record(game, start=start)


def _resumed(
    path: Path, name: str | None, rules: str | None, position: str | None
) -> records.Record[Any]:
    if position is not None:
        raise ag.GameError("give --resume or --position, not both")
    found = list(islice(records.read(path), 2))
    if len(found) != 1:
        raise ag.GameError(
            f"{path} holds {'several games' if found else 'no game'}; --resume takes one"
        )
    record = found[0]
    game = record.game
    if (name or game.name).lower() != game.name or (rules or game.rules).lower() != game.rules:
        raise ag.GameError(f"{path} is a game of {game.name} under the {game.rules} rules")
    if record.final_state.outcome is None and record.result != "unfinished":
        raise ag.GameError(f"the game in {path} has ended: {record.tags['Termination']}")
    return record if record.final_state.outcome else record.with_tags({"Termination": None})


def _seat_in(record: records.Record[Any], tag: str) -> Seat | None:
    return next((seat for seat in Seat if seat == record.tags.get(tag)), None)
