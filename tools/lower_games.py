"""A step in building the wheel: lower each built-in game, so that no user has to wait for that."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MOST_PROCESSES = 4
SCRIPT = """
import sys
import abstract_games as ag

share, shares = map(int, sys.argv[1:])
for name in ag.available()[share::shares]:
    for rules in ag.rule_sets(name):
        game = ag.load(name, rules)
        state = game.initial_state()
        state.apply(state.legal_moves()[0])
        game.observe(state), game.may_end_this_turn(state)
"""


class LowerGames(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        if version == "editable":
            return
        source = Path(self.root, "src")
        for entry in (source / "abstract_games" / "games" / "lowered").glob("*=*"):
            entry.unlink()  # other parameters, which somebody has played in this clone
        environment = {**os.environ, "ABSTRACT_GAMES_NO_COMPILE": ""}
        shares = min(os.cpu_count() or 1, MOST_PROCESSES)

        def lower(share: int) -> None:
            command = [sys.executable, "-B", "-c", SCRIPT, str(share), str(shares)]
            subprocess.run(command, cwd=source, env=environment, check=True)

        with ThreadPoolExecutor(shares) as threads:
            list(threads.map(lower, range(shares)))
