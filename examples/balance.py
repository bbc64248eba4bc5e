"""Who wins from each opening under random play, with 95% intervals and a plot.

Usage: balance.py [GAMES_FOR_EACH_OPENING]   Needs the extra fast, and matplotlib.

Random play shows a game's built-in tilt, not the value of an opening between good players.
"""

import math
import sys
from typing import Any

from matplotlib.figure import Figure

import abstract_games as ag
from abstract_games import batch


def openings(game: ag.Symmetric[Any]) -> dict[str, ag.State[Any]]:
    """One first move from each set that symmetry makes alike."""
    start, distinct = game.initial_state(), {}
    for move in reversed(start.legal_moves()):
        distinct[game.canonical(start.apply(move))[0]] = move
    return {game.format_move(move): start.apply(move) for move in reversed(distinct.values())}


def score_and_margin(result: batch.Playouts) -> tuple[float, float]:
    """Player 1's mean score in the finished games, and half its 95% interval."""
    finished = result.games - result.unfinished
    mean = (result.first_wins + result.draws / 2) / finished
    variance = (result.first_wins + result.draws / 4) / finished - mean**2
    return mean, 1.96 * math.sqrt(variance / finished)


games = int(sys.argv[1]) if sys.argv[1:] else 200_000
figure = Figure(figsize=(9, 3.6), layout="constrained")
axes = figure.subplots(1, 2, sharey=True, width_ratios=(3, 1))
studied: list[ag.Symmetric[Any]] = [ag.load("boop"), ag.load("highrise")]
for game, plot in zip(studied, axes, strict=True):
    for seed, (move, state) in enumerate(sorted(openings(game).items())):
        result = batch.playouts(game, state, games=games, seed=seed)
        mean, margin = score_and_margin(result)
        print(f"{game.name:9}{move:4} {mean:.2%} +- {margin:.2%}, {result.unfinished} unfinished")
        plot.errorbar([move], [100 * mean], 100 * margin, fmt="o", color="#33507e", capsize=4)
    plot.axhline(50, color="grey", linestyle="--", linewidth=1)
    plot.set(title=game.name, xlabel="first move")
    plot.margins(x=0.3 if game.name == "highrise" else 0.08)
axes[0].set_ylabel("player 1's score (%)")
figure.suptitle(f"{games:,} random games from each opening, with 95% intervals")
figure.savefig("balance.png", dpi=150)
print("wrote balance.png")
