"""The command ``compile``."""

from __future__ import annotations

import abstract_games as ag
from abstract_games import kit
from abstract_games.cli import options, output


def compile(game: options.GameName, rules: options.Rules = None) -> None:
    """Print the code that a game's rules compile to, or why there is none."""
    from abstract_games.kit.printing import generated_code

    played, _ = options.set_up(game, rules, None)
    if not isinstance(played, kit.Game):
        raise ag.MissingAbilityError(
            f"compile needs a game made with the kit, unlike {played.name}"
        )
    for text in generated_code(played):
        output.say(*text.splitlines(), "")


COMMANDS = (compile,)
