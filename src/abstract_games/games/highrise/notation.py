"""Highrise's moves and positions as text, and its positions from plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar, cast

from abstract_games.core.errors import GameError, InvalidStateError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.wording import quoted
from abstract_games.games.common import plain_data
from abstract_games.games.common.names import on_board
from abstract_games.games.highrise.moves import Build, HighriseMove, Transfer
from abstract_games.games.highrise.rules import HighriseRules
from abstract_games.games.highrise.views import (
    SITES,
    Building,
    HighrisePosition,
    OpenSite,
    Phase,
    Site,
)
from abstract_games.kit import reading
from abstract_games.kit.variant_fields import VariantFields

K = TypeVar("K", bound=str | int)
Sites = Mapping[Site, OpenSite | Building]

_SYNONYMS = {"*": "g", "★": "g", "->": "-", ">": "-", "→": "-"}
_BLOCKS = {"x": Player.FIRST, "o": Player.SECOND}
_WITHOUT_BLOCKS = {".": OpenSite(), "X": Building(Player.FIRST), "O": Building(Player.SECOND)}


class Given(NamedTuple):
    """A position as a user gave it, which may be one that the rules cannot hold."""

    sites: Sites
    supplies: Sequence[int] | None
    mover: Player
    phase: Phase
    idle_turns: int
    added: Mapping[str, object] = {}
    """Any fields of a variant, from player 1's side."""


def _site(game: HighriseRules, name: object) -> Site:
    return on_board(Site, game.board, name, f"g or 1 to {game.sites - 1}")


def typed_move(game: HighriseRules, text: str) -> HighriseMove:
    word = reading.move_word(text, _SYNONYMS)
    if word.startswith("+"):
        return Build([_site(game, name) for name in word[1:]])
    source, _, target = word.partition("-")
    if source and target:
        return Transfer(_site(game, source), _site(game, target))
    raise GameError("a move looks like 3-7 (a transfer), +337 (a build), pass or swap")


def to_text(game: HighriseRules, p: HighrisePosition) -> str:
    sites = "/".join(map(str, p.sites().values()))
    supplies = "unlimited" if game.is_online else ",".join(map(str, p.supplies().values()))
    added = VariantFields(game, HighrisePosition).write(p)
    return " ".join([sites, supplies, str(p.mover.value), p.phase, str(p.idle_turns), *added])


def from_text(game: HighriseRules, text: str) -> Given:
    added = VariantFields(game, HighrisePosition)
    sites, supplies, mover, phase, idle, *rest = reading.fields(
        text, "the sites", "the supplies", "the mover", "the phase", "the idle count", *added.labels
    )
    stacks = sites.split("/")
    if len(stacks) != game.sites:
        raise GameError(f"there are {game.sites} sites, not {len(stacks)}")
    return Given(
        dict(zip(SITES, map(_as_contents, stacks), strict=False)),
        None if supplies.lower() == "unlimited" else reading.two_numbers(supplies, "the supplies"),
        reading.mover(mover),
        Phase(phase),
        reading.number(idle, "the idle count"),
        added.read(rest),
    )


def from_data(
    game: HighriseRules,
    sites: Mapping[K, object],
    supplies: Mapping[Player, int] | Sequence[int] | None,
    to_move: Player | int,
    phase: str,
    idle: int,
) -> Given:
    """The arguments of ``Highrise.setup``, read."""
    faults: list[str] = []
    contents = plain_data.entries(sites, partial(_site, game), _as_contents, faults)
    counts = None
    with plain_data.noting(faults):
        if supplies is not None:
            counts = list(
                map(plain_data.as_count, plain_data.for_each_player(supplies, "a supply"))
            )
        elif not game.is_online:
            counts = [max(0, game.blocks - blocks_of(player, contents)) for player in PLAYERS]
    with plain_data.noting(faults):
        mover = reading.as_player(to_move)
    with plain_data.noting(faults):
        read_phase = Phase(phase)
    with plain_data.noting(faults):
        idle = plain_data.as_count(idle)
    if faults:
        raise InvalidStateError(faults)
    return Given(contents, counts, mover, read_phase, idle)


def blocks_of(player: Player, sites: Sites) -> int:
    return sum(each.blocks.count(player) for each in sites.values() if isinstance(each, OpenSite))


def _as_contents(value: object) -> OpenSite | Building:
    """What stands on a site: a view, its notation, or its blocks' owners."""
    if isinstance(value, OpenSite | Building):
        return value
    if not isinstance(value, str):
        return OpenSite(cast("Iterable[int]", value))
    if value in _WITHOUT_BLOCKS:
        return cast("OpenSite | Building", _WITHOUT_BLOCKS[value])
    if not value or not set(value) <= _BLOCKS.keys():
        raise GameError(f"a site is '.', 'X', 'O' or a run of 'x' and 'o', not {quoted(value)}")
    return OpenSite(_BLOCKS[letter] for letter in value)
