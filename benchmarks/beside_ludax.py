"""Playouts beside those of Ludax's same games, on one core of the CPU."""

import os
from functools import partial
from typing import Any

if hasattr(os, "sched_setaffinity"):  # before JAX sizes its pool of threads
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import jax
import ludax
import ludax.games
from compiled import our_games
from measuring import Work, compare, print_machine

import abstract_games as ag

ROWS = 1024
GAMES: dict[str, ag.Game[Any]] = {
    "connect_four": ag.load("connect-four"),
    "reversi": ag.load("othello"),
    "hex": ag.load("hex", "no-swap"),
}


def their_games(name: str) -> Work:
    """Whole games inside one compiled loop, with one random number for each move."""
    environment = ludax.LudaxEnvironment(game_str=getattr(ludax.games, name))

    def advance(carried: tuple[Any, Any]) -> tuple[Any, Any]:
        state, key = carried
        key, drawn = jax.random.split(key)
        so_far = state.legal_action_mask.astype("int32").cumsum()
        action = (so_far > jax.random.uniform(drawn) * so_far[-1]).argmax()
        return environment.step(state, action), key

    def play(key: Any) -> Any:
        start = environment.init(key), key
        return jax.lax.while_loop(lambda it: ~it[0].terminated, advance, start)[0].winners

    play_all = jax.jit(jax.vmap(play))

    def work(seed: int) -> int:
        jax.block_until_ready(play_all(jax.random.split(jax.random.PRNGKey(seed), ROWS)))
        return ROWS

    return work


def main() -> None:
    print_machine()
    for name, game in GAMES.items():
        compare(
            game.name,
            partial(our_games, game, 1000, 30_000),
            their_games(name),
            rounds=7,
            unit="games",
            has_threads=True,
        )


if __name__ == "__main__":
    main()
