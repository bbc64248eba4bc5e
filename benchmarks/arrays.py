"""Arrays of states beside pgx, and their search beside mctx: on one core."""

import os

# XLA sizes its pool of threads when it starts.
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

from typing import Any

import jax
import mctx
import numpy as np
import pgx
from measuring import RULE_SETS, Work, compare, print_machine

import abstract_games as ag
from abstract_games import batch

ROWS, STEPS = 4096, 8
SEARCHED_ROWS, SIMULATIONS = 256, 64
PEERS = {"connect-four": "connect_four", "othello": "othello", "hex": "hex"}


def our_stages(game: ag.Game[Any], rows: int) -> batch.StateArray[Any]:
    """Unfinished states from all stages of random games."""
    states, rng = batch.StateArray.initial(game, rows), np.random.default_rng(0)
    for step in range(400):
        moving = rng.random(rows) < step / 400
        states = states.apply(states.random_actions(step), where=moving).restart_finished()
    return states


def their_actions(states: Any, rng: np.random.Generator) -> Any:
    mask = np.asarray(states.legal_action_mask)
    return jax.numpy.asarray(((1 + rng.random(mask.shape)) * mask).argmax(axis=1))


def their_stages(env: Any, rows: int) -> Any:
    """Likewise."""

    def advance(state: Any, start: Any, action: Any, moving: Any) -> Any:
        def pick(condition: Any, yes: Any, no: Any) -> Any:
            return jax.tree.map(lambda a, b: jax.numpy.where(condition, a, b), yes, no)

        after = env.step(state, action)
        return pick(moving, pick(after.terminated, start, after), state)

    states = start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), rows))
    step_all, rng = jax.jit(jax.vmap(advance)), np.random.default_rng(0)
    for step in range(400):
        states = step_all(states, start, their_actions(states, rng), rng.random(rows) < step / 400)
    return states


def our_steps(game: ag.Game[Any]) -> Work:
    """Apply, mask and observe, and see who moves and who has won, with actions chosen before."""
    states = our_stages(game, ROWS)
    actions = [states.random_actions(seed) for seed in range(STEPS)]

    def work(_seed: int) -> int:
        for each in actions:
            after = states.apply(each)
            _ = after.legal_mask(), after.observe(), after.to_move, after.finished, after.rewards
        return ROWS * STEPS

    return work


def their_steps(env: Any) -> Work:
    """The same: a pgx step gives the next state with all of those."""
    states, rng = their_stages(env, ROWS), np.random.default_rng(0)
    actions, step = [their_actions(states, rng) for _ in range(STEPS)], jax.jit(jax.vmap(env.step))

    def work(_seed: int) -> int:
        for each in actions:
            jax.block_until_ready(step(states, each))
        return ROWS * STEPS

    return work


def our_search(game: ag.Game[Any]) -> Work:
    states = our_stages(game, SEARCHED_ROWS)

    def uniform(_observations: Any, mask: Any) -> tuple[Any, Any]:
        return np.zeros(mask.shape, np.float32), np.zeros(len(mask), np.float32)

    def work(seed: int) -> int:
        batch.search(states, uniform, simulations=SIMULATIONS, seed=seed)
        return SEARCHED_ROWS * SIMULATIONS

    return work


def their_search(env: Any) -> Work:
    """The whole search is one compiled function, evaluator included."""
    states, jnp = their_stages(env, SEARCHED_ROWS), jax.numpy

    def uniform(states: Any) -> dict[str, Any]:
        logits = jnp.where(states.legal_action_mask, 0.0, jnp.finfo(jnp.float32).min)
        return {"prior_logits": logits, "value": jnp.zeros(SEARCHED_ROWS)}

    def recurrent(_parameters: Any, _key: Any, actions: Any, before: Any) -> Any:
        after = jax.vmap(env.step)(before, actions)
        reward = after.rewards[jnp.arange(SEARCHED_ROWS), before.current_player]
        discount = jnp.where(after.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(reward=reward, discount=discount, **uniform(after)), after

    def search(key: Any, states: Any) -> Any:
        root = mctx.RootFnOutput(embedding=states, **uniform(states))
        found = mctx.gumbel_muzero_policy(
            (), key, root, recurrent, SIMULATIONS, ~states.legal_action_mask
        )
        return found.action, found.action_weights

    compiled = jax.jit(search)

    def work(seed: int) -> int:
        jax.block_until_ready(compiled(jax.random.key(seed), states))
        return SEARCHED_ROWS * SIMULATIONS

    return work


def main() -> None:
    print_machine()
    print(f"{ROWS} states: apply, mask and observation, against pgx {pgx.__version__}")
    for name, peer in PEERS.items():
        compare(name, our_steps(ag.load(name)), their_steps(pgx.make(peer)), has_threads=True)
    print("The same for the games that pgx lacks, against its Connect Four")
    theirs = their_steps(pgx.make("connect_four"))
    for name, rules in RULE_SETS:
        compare(f"{name} {rules}", our_steps(ag.load(name, rules)), theirs, has_threads=True)
    print(f"{SEARCHED_ROWS} states, {SIMULATIONS} simulations, against mctx {mctx.__version__}")
    game, env = ag.load("connect-four"), pgx.make("connect_four")
    compare("connect-four, simulations", our_search(game), their_search(env), has_threads=True)


if __name__ == "__main__":
    main()
