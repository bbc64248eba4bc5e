"""A Highrise position for a terminal: the board, and its legal moves in a few words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from abstract_games.core.player import Player
from abstract_games.core.wording import counted
from abstract_games.games.highrise.moves import Build, HighriseMove, Pass, Swap, Transfer
from abstract_games.games.highrise.views import (
    Building,
    HighrisePosition,
    OpenSite,
    Phase,
    Site,
)

_TASKS = {
    Phase.OPENING: "build one block",
    Phase.REPLY: "move or swap",
    Phase.MOVE: "move",
    Phase.BUILD: "build",
    Phase.COMPLETED: "build",
}


def board_spans(p: HighrisePosition, unlimited: bool) -> Iterator[tuple[str, Player | None]]:
    sites = p.sites()
    for level in reversed(range(p.towers.tallest + 1)):
        yield f"{level + 1:2} |", None
        yield from (_cell(contents, level) for contents in sites.values())
        yield "\n", None
    yield f"   +{'-' * 2 * len(sites)}\n     {' '.join(sites)}\n", None
    for (player, score), letter in zip(p.score().items(), "xo", strict=True):
        supply = "" if unlimited else f", {counted(p.supplies()[player], 'block')} left"
        yield f"{player} ({letter})", player
        yield f": {counted(score, 'building')}{supply}\n", None


def _cell(contents: OpenSite | Building, level: int) -> tuple[str, Player | None]:
    if isinstance(contents, Building):
        return f" {contents}", contents.owner
    if level < contents.height:
        return f" {str(contents)[level]}", contents.blocks[level]
    return " .", None


def task(p: HighrisePosition) -> str:
    return f"{p.mover} to {_TASKS[p.phase]}{', after an idle turn' if p.idle_turns else ''}"


def move_summary(moves: Sequence[HighriseMove]) -> Iterator[str]:
    if transfers := [move for move in moves if isinstance(move, Transfer)]:
        yield f"transfer first, if you like, as in {transfers[0]}:"
        for source in dict.fromkeys(move.source for move in transfers):
            targets = " ".join(move.target for move in transfers if move.source is source)
            yield f"  from {source} to {targets}"
    if builds := [move for move in moves if isinstance(move, Build)]:
        yield from _build_summary(builds)
    yield from (str(move) for move in moves if isinstance(move, Pass | Swap))


def _build_summary(builds: list[Build]) -> Iterator[str]:
    example = max(builds, key=lambda build: (len(build.sites), len(set(build.sites))))
    most = len(example.sites)
    where = "one site" if len(set(example.sites)) == 1 else "one or two sites"
    yield f"build {'1 block' if most == 1 else f'1 to {most} blocks'} on {where}, as in {example}:"
    room: Counter[Site] = Counter()
    for build in builds:
        room |= Counter(build.sites)
    for blocks in sorted(set(room.values()), reverse=True):
        sites = " ".join(site for site in Site if room[site] == blocks)
        yield f"  {'' if blocks == 1 else 'up to '}{blocks} on {sites}"
