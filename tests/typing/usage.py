"""Checked by mypy and pyright, and never run. Both fail on an ``ignore`` that is not needed."""

from functools import partial
from typing import Any, TypeVar, assert_never, assert_type

import abstract_games as ag
from abstract_games import agents, batch, kit, records, testing
from abstract_games.games import boop, highrise, othello

M = TypeVar("M")


def loading_gives_the_concrete_types(name: str) -> None:
    assert_type(ag.load("boop"), boop.Boop)
    assert_type(ag.load("highrise", rules="online").initial_state(), highrise.HighriseState)
    assert_type(ag.load(name), ag.Game[Any])
    state = ag.play(boop.Boop(), "Kc3")
    assert_type(state, boop.BoopState)
    assert_type(next(ag.turns(state)), tuple[tuple[boop.BoopMove, ...], boop.BoopState])
    assert_type(state.bed[boop.Square.C3].kind, boop.Kind)


def the_wrong_game_is_a_type_error(state: boop.BoopState, move: highrise.HighriseMove) -> None:
    state.apply(move)  # type: ignore[arg-type]
    state.apply("Kc3")  # type: ignore[arg-type]
    highrise.Highrise().format_state(state)  # type: ignore[arg-type]
    records.Record(boop.Boop()).with_move(move)  # type: ignore[arg-type]


def values_are_read_only(state: boop.BoopState, move: boop.Place) -> None:
    state.to_move = ag.Player.FIRST  # type: ignore[misc]
    move.square = boop.Square.A1  # type: ignore[misc]


def moves_and_set_ups_take_plain_data(state: highrise.HighriseState) -> None:
    boop.Place("cat", "c3")
    highrise.Transfer(3, "g")
    highrise.Build([3, 3, 7])
    boop.Boop().setup({"a1": "K"}, [(7, 0), (8, 0)], to_move=2)
    highrise.Highrise().setup({1: "xo", 2: [1, 2]})
    highrise.Highrise().setup(state.sites, state.supplies)


def boop_is_matched_exhaustively(move: boop.BoopMove, event: boop.BoopEvent) -> None:
    match move:
        case boop.Place(_, square) | boop.Lift(square) | boop.Graduate(square, _):
            assert_type(square, boop.Square)
        case _:
            assert_never(move)
    match event:
        case boop.Placed() | boop.Booped() | boop.BoopedOff():
            pass
        case boop.GraduationDue() | boop.Graduated() | boop.Won():
            pass
        case _:
            assert_never(event)


def highrise_is_matched_exhaustively(
    move: highrise.HighriseMove, event: highrise.HighriseEvent
) -> None:
    match move:
        case highrise.Transfer() | highrise.Build() | highrise.Pass() | highrise.Swap():
            pass
        case _:
            assert_never(move)
    match event:
        case highrise.Transferred() | highrise.Built() | highrise.Completed():
            pass
        case highrise.Swapped() | highrise.Passed() | highrise.Won() | highrise.Drawn():
            pass
        case _:
            assert_never(event)


def a_forgotten_case_is_a_type_error(move: boop.BoopMove) -> None:
    match move:
        case boop.Place() | boop.Graduate():
            pass
        case _:
            assert_never(move)  # type: ignore[arg-type]


def generic_code_needs_no_cast(game: ag.Game[M], agent: agents.Agent[M]) -> list[M]:
    state = ag.play(game, [])
    assert_type(state, ag.State[M])
    record = records.Record(game, start=state).with_move(agent.choose(game, state))
    testing.check_game(game)
    assert_type(batch.StateArray(game, record.states())[0], ag.State[M])
    return [*record.moves, *next(ag.turns(state))[0], *agents.solve(game, state, 2).line]


def the_built_in_games_fit_the_protocols(game: boop.Boop, other: highrise.Highrise) -> None:
    state = game.initial_state()
    searcher: agents.Agent[boop.BoopMove] = agents.Mcts()
    assert_type(generic_code_needs_no_cast(game, searcher), list[boop.BoopMove])
    assert_type(agents.RandomAgent().choose(game, state), boop.BoopMove)
    result = agents.play_match(other, partial(agents.Mcts, iterations=9), agents.RandomAgent)
    assert_type(result, agents.MatchResult[highrise.HighriseMove])
    _compilable: ag.Compilable[boop.BoopMove] = game
    _symmetric: ag.Symmetric[boop.BoopMove] = game
    _also_symmetric: ag.Symmetric[highrise.HighriseMove] = other
    _evaluable: ag.Evaluable[highrise.HighriseMove] = other
    _foreseeable: ag.Foreseeable[highrise.HighriseMove] = other
    _explainable: ag.Explainable[boop.BoopMove] = state
    _drawable: ag.Drawable[boop.BoopMove] = state
    _summarizable: ag.Summarizable = state
    _colourable: ag.Colourable = state


def a_kit_game_has_exact_types(move: boop.BoopMove) -> None:
    game = batch.accelerated(ag.load("othello", size=6))
    assert_type(game, othello.Othello)
    assert_type(game.size, int)
    state = game.initial_state()
    assert_type(state.position.mine, kit.Cells)
    assert_type(state.legal_moves(), tuple[othello.Place | othello.Pass, ...])
    assert_type(
        state.apply(othello.Place("d3")), kit.State[othello.Position, othello.Place | othello.Pass]
    )
    assert_type(batch.accelerated(boop.Boop()).initial_state(), boop.BoopState)
    protocol: ag.Encodable[othello.Place | othello.Pass] = game
    protocol.observe(state)
    state.apply(move)  # type: ignore[arg-type]
    othello.Othello(size="large")  # type: ignore[arg-type]
    othello.Position(mine=game.board.none)  # type: ignore[call-arg]
