"""The rules of Snatch Highrise for players, under one rule set and its parameters."""

from __future__ import annotations

from collections.abc import Iterator

from abstract_games.games.highrise.rules import HighriseRules


def rules_in_words(game: HighriseRules) -> Iterator[str]:
    online, height = game.is_online, game.height
    supply = "as many blocks as they need" if online else f"{game.blocks} blocks"
    yield (
        f"There are {game.sites} sites, one of them golden, and each player has {supply}. The first"
        " turn is one block on any site, which player 2 may take over by a swap."
    )
    passing = "You may pass instead." if online else "You may pass only if you cannot build."
    yield (
        "Every later turn may start with a transfer: the top group of one colour, yours or not,"
        " moves to another open site that is empty or has that colour on top. The turn ends with a"
        f" build: one to three of your blocks, on at most two open sites. {passing}"
    )
    building = (
        f"A build may never bring a site past {height - 1} blocks."
        if game.rule_set == "movement-only"
        else f"A build may bring a site to exactly {height}, and so complete it, only when at most"
        " two sites are open."
    )
    limit = (
        "A transfer may complete a site only in your own colour."
        if online
        else "At most one site is completed in a turn."
    )
    yield (
        f"A transfer that brings a site to {height} blocks or more completes it, as a building for"
        f" the colour on top. {building} {limit}"
    )
    idle = (
        "" if online else " It also ends after two turns in a row that neither build nor complete."
    )
    yield (
        f"The game ends when a player has {game.majority} buildings, or when all {game.sites} sites"
        f" are completed.{idle} The player with more buildings wins, or else the owner of the"
        " golden building does."
    )
