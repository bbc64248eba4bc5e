"""Play one game of each, a search against random moves, and show how it ends."""

import abstract_games as ag
from abstract_games.agents import Mcts, RandomAgent

for name in ("boop", "highrise"):
    game = ag.load(name)
    searcher, novice = Mcts(seed=1, iterations=20, backend="python"), RandomAgent(seed=2)
    state = game.initial_state()
    moves: list[object] = []
    while state.outcome is None and len(moves) < 1000:  # boop. can go on for ever
        agent = searcher if state.to_move is ag.Player.FIRST else novice
        moves.append(agent.choose(game, state))
        before, state = state, state.apply(moves[-1])

    print(f"{name}, {len(moves)} moves:", *map(game.format_move, moves))
    if isinstance(before, ag.Explainable):
        print("The last move:", "; ".join(map(str, before.explain(moves[-1]))))
    print(f"\n{state}\n")
