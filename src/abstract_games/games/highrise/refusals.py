"""Why the kernel did not offer a move, as a code and a sentence."""

from __future__ import annotations

from collections import Counter

from abstract_games.core.player import PLAYERS
from abstract_games.core.wording import counted
from abstract_games.games.common.refusals import Refusal, game_over, not_a_move
from abstract_games.games.highrise import kernel, towers, views
from abstract_games.games.highrise.moves import TABLE, Build, Pass, Swap, Transfer
from abstract_games.games.highrise.views import Phase, Site


def refusal(position: kernel.Position, move: object) -> Refusal:
    """The first refusal that applies to something which is not a legal move."""
    if not isinstance(move, Transfer | Build | Pass | Swap) or type(move) not in TABLE.types:
        return not_a_move("highrise", move)
    if outcome := views.outcome_of(position):
        return game_over(outcome)
    if views.phase_of(position) is Phase.OPENING:
        return "opening-is-one-block", "the first turn is exactly one block, such as +5"
    match move:
        case Swap():
            return "swap-not-offered", "a swap can only replace player 2's whole first turn"
        case Pass():
            return "must-build", "a pass is allowed only when no build is legal"
        case Transfer():
            return _of_transfer(position, move)
        case Build():
            return _of_build(position, move)


def _stack(position: kernel.Position, site: Site) -> int:
    return towers.stack_at(position[:3], site.number)


def _of_completed_site(position: kernel.Position, *sites: Site) -> Refusal | None:
    for site in sites:
        if towers.height(_stack(position, site)) == towers.FULL:
            return "site-completed", f"site {site} is completed, and never changes again"
    return None


def _of_transfer(position: kernel.Position, move: Transfer) -> Refusal:
    if views.phase_of(position) in (Phase.BUILD, Phase.COMPLETED):
        return "already-transferred", "this turn has had its one transfer, and ends with a build"
    if refused := _of_completed_site(position, move.source, move.target):
        return refused
    source, target = _stack(position, move.source), _stack(position, move.target)
    if source == towers.EMPTY:
        return "source-empty", f"site {move.source} has no blocks to transfer"
    owner = PLAYERS[source & 1]
    if source & 1 != target & 1:
        return "colour-mismatch", (
            f"{owner}'s blocks from site {move.source} cannot go"
            f" on {owner.opponent}'s on site {move.target}"
        )
    return "own-colour-only", (
        f"this would complete site {move.target} for {owner},"
        " and the online rules let you complete only your own colour"
    )


def _of_build(position: kernel.Position, move: Build) -> Refusal:
    _, _, survey, supply, _, mover, _, _, rules = position
    if refused := _of_completed_site(position, *move.sites):
        return refused
    if len(move.sites) > supply:
        return "not-enough-blocks", f"{PLAYERS[mover]} has {counted(supply, 'block')} left"
    height, site = max(
        (towers.height(_stack(position, site)) + blocks, site)
        for site, blocks in Counter(move.sites).items()
    )
    if height > towers.FULL:
        return "site-overflows", f"this would bring site {site} to {height} blocks, past 11"
    if kernel.may_complete_by_building(survey, rules):
        return "one-completion", "at most one site may be completed in a turn"
    unless = "" if rules == kernel.MOVEMENT_ONLY else " while more than two sites are open"
    return "cannot-complete-by-building", (
        f"this would bring site {site} to 11 blocks, and only a transfer may do that{unless}"
    )
