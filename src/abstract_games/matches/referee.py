"""One game of a match. This is what runs on a worker."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import TypeVar
from uuid import UUID

from abstract_games.core.agents import Agent
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import printable, quoted
from abstract_games.matches.clock import Clock, OutOfTime
from abstract_games.matches.entrants import Entrant
from abstract_games.matches.pairing import STOPPED_TAG, Pairing
from abstract_games.matches.results import MatchGame, game_of
from abstract_games.records.record import of_checked_moves

T = TypeVar("T")

WARM_UP_SECONDS = 30
_WARM_UP_MOVES = 3  # the first may be forced, and so need no search
_warm: set[UUID] = set()


class _Forfeit(Exception):
    """Its argument says what the agent did. Any error of the agent's is its cause."""


def play_game(pairing: Pairing[M], index: int) -> MatchGame[M]:
    terms = pairing.conditions
    moves, state = pairing.opening(index)
    tags, trace = pairing.tags(index), None
    if terms.time_limit is not None:
        for entrant in pairing.entrants:
            _warm_up(entrant, terms.game, state, terms.time_limit)

    agents: dict[Player, Agent[M]] = {}
    with nullcontext() if terms.time_limit is None else Clock() as clock:
        try:
            while state.outcome is None and len(moves) < terms.max_moves:
                mover = state.to_move
                entrant = pairing.entrant(index, mover)
                if mover not in agents:
                    make = partial(entrant.factory, pairing.agent_seed(index, mover))
                    agents[mover] = _ask(make, clock, None)
                choose = partial(_choose, agents[mover], terms.game, state)
                move = _ask(choose, clock, terms.time_limit)
                state = _after(state, move)
                moves.append(move)
            tags["Termination"] = None if state.outcome else "move limit"
        except _Forfeit as forfeit:
            how = f"at move {len(moves) + 1}, {entrant.name} ({mover}) {forfeit}"
            tags["Termination"] = printable(how)
            tags["Result"] = mover.opponent.name.lower()
            if forfeit.__cause__:  # a loss on time is a result like any other, and no bug
                trace = "".join(traceback.format_exception(forfeit.__cause__))
                tags[STOPPED_TAG] = None if terms.keep_going else "yes"

    record = of_checked_moves(terms.game, pairing.start(index), state, moves, {})
    return game_of(record.with_tags(tags), index, trace)


def _choose(agent: Agent[M], game: Game[M], state: State[M]) -> M:
    return agent.choose(game, state)  # a factory may have made something that cannot choose


def _ask(function: Callable[[], T], clock: Clock | None, seconds: float | None) -> T:
    try:
        return clock.call(function, seconds) if clock else function()
    except OutOfTime:
        raise _Forfeit(f"passed the time limit of {seconds:g} s") from None
    except (Exception, SystemExit) as error:
        raise _Forfeit(f"raised {quoted(error)}") from error


def _after(state: State[M], move: M) -> State[M]:
    try:
        return state.apply(move)
    except Exception as error:
        if any(type(each) is type(move) and each == move for each in state.legal_moves()):
            raise  # the game is at fault
        raise _Forfeit(f"played {quoted(move)}: {error}") from error


def _warm_up(entrant: Entrant[M], game: Game[M], state: State[M], time_limit: float) -> None:
    """Once in each process, let a spare agent do its importing and compiling off the clock."""
    if entrant.identity in _warm:
        return
    with Clock(patient=True) as clock, suppress(_Forfeit):  # the game itself will show any fault
        agent = _ask(partial(entrant.factory, 0), clock, None)
        for _ in range(_WARM_UP_MOVES):
            choose = partial(_choose, agent, game, state)
            state = _after(state, _ask(choose, clock, time_limit + WARM_UP_SECONDS))
            if state.outcome:
                break
    _warm.add(entrant.identity)
