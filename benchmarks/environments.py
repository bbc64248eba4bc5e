"""Random play through the adapters, on the compiled rules beside the plain ones."""

import random
import time

from measuring import Work, compare, print_machine

import abstract_games as ag
from abstract_games import batch
from abstract_games.adapters import openspiel, pettingzoo
from abstract_games.core.protocols import M

MOVES = 500  # in all the rounds, too few for an environment to compile by itself


def through_pettingzoo(game: ag.Game[M]) -> Work:
    env = pettingzoo.env(game)

    def play(seed: int) -> int:
        rng = random.Random(seed)
        env.reset()
        for _ in range(MOVES):
            if any(env.last(observe=False)[2:4]):
                env.reset()
            env.step(rng.choice(env.last()[0]["action_mask"].nonzero()[0]))
        return MOVES

    return play


def through_openspiel(game: ag.Game[M]) -> Work:
    adapted = openspiel.load(game)

    def play(seed: int) -> int:
        rng, state = random.Random(seed), adapted.new_initial_state()
        for _ in range(MOVES):
            if state.is_terminal():
                state = adapted.new_initial_state()
            state.apply_action(rng.choice(state.legal_actions()))
        return MOVES

    return play


def main() -> None:
    print_machine()
    for name in ("boop", "highrise", "connect-four", "othello", "hex"):
        plain, started = ag.load(name), time.process_time()
        fast = batch.accelerated(plain)
        print(f"{name}, compiled in {time.process_time() - started:.1f} s")
        for label, through in ("PettingZoo", through_pettingzoo), ("OpenSpiel", through_openspiel):
            compare(f"  {label}", through(fast), through(plain))


if __name__ == "__main__":
    main()
