"""Agents as people write them, for mypy and pyright. An ``ignore`` marks what must be an error."""

from typing import TypeVar, assert_type

import abstract_games as ag
from abstract_games import agents
from abstract_games.adapters import gymnasium
from abstract_games.games.boop import Boop, BoopMove, BoopState
from abstract_games.games.highrise import Highrise

M = TypeVar("M")


class ForBoop:
    def __init__(self, seed: int = 0) -> None: ...

    def choose(self, game: Boop, state: BoopState) -> BoopMove:
        return state.legal_moves()[0]


class ForAnyGame:
    def __init__(self, seed: int = 0) -> None: ...

    def choose(self, game: ag.Game[M], state: ag.State[M]) -> M:
        return state.legal_moves()[0]


class WithoutTheGame:
    def choose(self, state: BoopState) -> BoopMove:
        return state.legal_moves()[0]


def each_is_an_agent() -> list[agents.Agent[BoopMove]]:
    return [ForBoop(), ForAnyGame(), agents.Mcts(), agents.Level(1)]


def each_is_taken() -> None:
    assert_type(agents.play_match(Boop(), ForBoop, ForAnyGame), agents.MatchResult[BoopMove])
    assert_type(agents.play_match(Boop(), agents.Mcts, agents.Mcts), agents.MatchResult[BoopMove])
    agents.tournament(Boop(), {"mine": ForBoop, "random": agents.RandomAgent})
    gymnasium.env(Boop(), ForBoop)


def by_cats(state: BoopState) -> float:
    return len(state.bed) / 16


def an_evaluation_may_name_its_state() -> tuple[float, ...]:
    return agents.Mcts(evaluation=by_cats).analyse(Boop(), Boop().initial_state()).policy(Boop())


def mistakes() -> agents.Agent[BoopMove]:
    agents.play_match(Highrise(), ForBoop, ForAnyGame)  # type: ignore[arg-type]
    return WithoutTheGame()  # type: ignore[return-value]
