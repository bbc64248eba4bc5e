"""The rules of boop. for players, under one rule set and its parameters."""

from __future__ import annotations

from collections.abc import Iterator

from abstract_games.games.boop.rules import BoopRules


def rules_in_words(game: BoopRules) -> Iterator[str]:
    every = game.pieces
    yield (
        f"The bed has {game.board.files} x {game.board.ranks} squares. Each player has {every}"
        " pieces, all kittens at first. Take turns to place one from your pool on an empty square."
    )
    yield (
        "The placed piece boops each neighbour one square straight away, unless that square is"
        " occupied. A kitten cannot boop a cat. A piece booped off the bed returns to its owner's"
        " pool."
    )
    lift = (
        f"With all {every} on the bed, lift any one of them for a cat, or graduate a line if you"
        " have one."
        if game.rule_set == "rulebook"
        else f"With all {every} on the bed and no line, lift any one of them for a cat instead."
    )
    yield (
        "A line is three squares side by side in a row, a column or a diagonal. Three of your"
        f" pieces in a line graduate: they leave the bed, and three cats join your pool. {lift}"
    )
    yield (
        f"You win if your turn ends with three of your cats in a line, or with {every} of your cats"
        " on the bed."
    )
