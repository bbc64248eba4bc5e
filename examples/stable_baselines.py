"""Train sb3-contrib's MaskablePPO at Connect Four: stable_baselines.py [STEPS [processes]]"""

import sys

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

import abstract_games as ag
from abstract_games import adapters, agents

if __name__ == "__main__":  # each process of a SubprocVecEnv imports this file
    steps = int(sys.argv[1]) if sys.argv[1:] else 20_000
    envs = make_vec_env(
        adapters.gymnasium.env,
        n_envs=4,
        seed=0,
        env_kwargs={
            "game": ag.load("connect-four"),
            "opponent_factory": agents.RandomAgent,
            "player": None,
            "on_illegal": "raise",
        },
        vec_env_cls=SubprocVecEnv if "processes" in sys.argv else DummyVecEnv,
    )
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, seed=0).learn(steps)
    reward, _ = evaluate_policy(model, envs, n_eval_episodes=200)
    print(f"mean reward against a random player: {reward:.2f}")
    envs.close()
