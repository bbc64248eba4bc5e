"""A game of random moves in PettingZoo's usual loop. Needs the extra pettingzoo."""

import abstract_games as ag
from abstract_games import adapters

env = adapters.pettingzoo.env(ag.load("highrise"), max_moves=500, render_mode="ansi")
env.reset()
for seed, agent in enumerate(env.possible_agents):
    env.action_space(agent).seed(seed)

for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    if terminated or truncated:
        print(f"{agent} gets {reward}")
        env.step(None)
    else:
        env.step(env.action_space(agent).sample(observation["action_mask"]))
print(env.render())
