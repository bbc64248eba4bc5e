"""OpenSpiel's Python MCTS against random moves. Needs the extra openspiel."""

import numpy as np
from open_spiel.python.algorithms import mcts

import abstract_games as ag
from abstract_games import adapters

game = adapters.openspiel.load(ag.load("boop"), max_moves=200)
rng = np.random.RandomState(0)
evaluator = mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=rng)
bot = mcts.MCTSBot(game, uct_c=2, max_simulations=40, evaluator=evaluator, random_state=rng)

state = game.new_initial_state()
while not state.is_terminal():
    searching = state.current_player() == 0
    state.apply_action(bot.step(state) if searching else rng.choice(state.legal_actions()))
print(state.position)
print("truncated" if state.truncated else f"returns: {state.returns()}")
