"""The compiled path beside OpenSpiel's C++ rollouts and pgx, both on Connect Four."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from typing import Any

import jax
import numpy as np
import pgx
import pyspiel
from measuring import RULE_SETS, Work, compare, print_machine

import abstract_games as ag
from abstract_games import batch

ROWS, STEPS = 4096, 30
MOVES_IN_A_ROLLOUT = 20.4


def our_playouts(game: ag.Game[Any], threads: int, seed: int) -> int:
    return batch.playouts(game, games=60_000 * threads, seed=seed, threads=threads).moves


def their_rollouts(seed: int, simulations: int = 8, rollouts: int = 3000) -> int:
    """Few simulations of many rollouts each, so that nearly none of the time goes to the tree."""
    game = pyspiel.load_game("connect_four")
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, False, seed, False)
    bot.step(game.new_initial_state())
    return round(simulations * rollouts * MOVES_IN_A_ROLLOUT)


def our_steps(game: ag.Game[Any]) -> Work:
    """Apply, mask and observe, on arrays from all stages of a game, with actions chosen before."""
    states, steps = batch.StateArray.initial(game, ROWS), []
    for step in range(100 + STEPS):
        actions = states.random_actions(step)
        steps.append((states, actions))
        states = states.apply(actions).restart_finished()

    def work(_seed: int) -> int:
        for states, actions in steps[-STEPS:]:
            after = states.apply(actions)
            after.legal_mask()
            after.observe()
        return ROWS * STEPS

    return work


def their_steps() -> Work:
    """The same: a pgx step gives the next state with its mask and observation."""
    env, rng = pgx.make("connect_four"), np.random.default_rng(0)
    step = jax.jit(jax.vmap(env.step))
    states, steps = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), ROWS)), []
    for _ in range(15):
        mask = np.asarray(states.legal_action_mask)
        actions = jax.numpy.asarray((rng.random(mask.shape) * mask).argmax(axis=1))
        steps.append((states, actions))
        states = step(states, actions)

    def work(_seed: int) -> int:
        for states, actions in steps:
            jax.block_until_ready(step(states, actions))
        return ROWS * len(steps)

    return work


def start_up_seconds(name: str, cache: str) -> float:
    script = f"from abstract_games import batch, load; batch.playouts(load({name!r}), games=1)"
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True
    )
    return time.perf_counter() - started


def main() -> None:
    print_machine()
    games = {f"{name} {rules}": ag.load(name, rules) for name, rules in RULE_SETS}
    print("Playouts on one thread, against OpenSpiel's rollouts")
    for label, game in games.items():
        compare(label, partial(our_playouts, game, 1), their_rollouts, 8 if "boop" in label else 2)
    print("Playouts on two threads, against one")
    for label, game in games.items():
        compare(label, partial(our_playouts, game, 2), partial(our_playouts, game, 1), 1.7)
    print(f"{ROWS} states: apply, mask and observation, against pgx")
    theirs = their_steps()
    for label, game in games.items():
        compare(label, our_steps(game), theirs, 1 if "boop" in label else 0.5)
    with tempfile.TemporaryDirectory() as cache:
        for name in ("boop", "highrise"):
            first, later = start_up_seconds(name, cache), start_up_seconds(name, cache)
            print(f"{name}: first process {first:.1f} s, later {later:.1f} s; targets 15 and 2")


if __name__ == "__main__":
    main()
