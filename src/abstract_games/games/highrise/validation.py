"""Refusing a Highrise position that breaks the rules."""

from __future__ import annotations

from collections.abc import Iterator

from abstract_games.core.errors import InvalidStateError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.games.highrise.notation import Given, blocks_of
from abstract_games.games.highrise.rules import MOST_IDLE, HighriseRules
from abstract_games.games.highrise.views import Building, HighrisePosition, OpenSite, Phase


def position_of(game: HighriseRules, given: Given) -> HighrisePosition:
    """Raises, with all its faults, for one that has any which a position cannot show."""
    board, start = game.board, game.start()
    towers, owned = board.stacks(start.towers.tallest), dict.fromkeys(PLAYERS, board.none)
    for site, contents in given.sites.items():
        if isinstance(contents, Building):
            owned[contents.owner] |= board.cell(site)
        else:  # one that is too tall is reported as that, and stays open for the other checks
            for owner in contents.blocks[: towers.tallest]:
                towers = towers.added(board.cell(site), 1, mine=owner is Player.FIRST)
    supplies = given.supplies or (game.blocks, game.blocks)
    p = start.replace(
        towers=towers,
        my_buildings=owned[Player.FIRST],
        their_buildings=owned[Player.SECOND],
        my_supply=supplies[0],
        their_supply=supplies[1],
        phase=given.phase,
        idle_turns=given.idle_turns,
        mover=Player.FIRST,
        **given.added,
    )
    p = p if given.mover is Player.FIRST else p.end_turn()
    if found := list(_block_faults(game, given)):
        raise InvalidStateError([*found, *_phase_faults(game, p), *_idle_faults(game, p)])
    return p


def faults(game: HighriseRules, p: HighrisePosition) -> Iterator[str]:
    unlimited = game.is_online and p.my_supply == p.their_supply == game.blocks
    supplies = None if unlimited else list(p.supplies().values())
    yield from _block_faults(game, Given(p.sites(), supplies, p.mover, p.phase, p.idle_turns))
    if both := p.occupied & p.towers.occupied:
        yield f"there are blocks on a building: {both}"
    yield from _phase_faults(game, p)
    yield from _idle_faults(game, p)


def _block_faults(game: HighriseRules, given: Given) -> Iterator[str]:
    for site, contents in given.sites.items():
        if isinstance(contents, OpenSite) and contents.height >= game.height:
            yield f"site {site} is open with {contents.height} blocks, more than {game.height - 1}"
    if given.supplies is None:
        if not game.is_online:
            yield "the supplies are unlimited only under the online rules"
        return
    if game.is_online:
        yield "the supplies must be unlimited under the online rules"
    for player, supply in zip(PLAYERS, given.supplies, strict=True):
        if supply + (built := blocks_of(player, given.sites)) > game.blocks:
            yield (
                f"{player} has over {game.blocks} blocks:"
                f" {built} on open sites and {supply} in supply"
            )


def _phase_faults(game: HighriseRules, p: HighrisePosition) -> Iterator[str]:
    if p.phase is Phase.OPENING and p != game.start():
        yield "the phase is opening, but this is not the start position"
    if p.phase is Phase.REPLY and p not in _after_the_opening(game):
        yield "the phase is reply, but player 1's opening block does not lead to this position"
    if p.phase is Phase.COMPLETED and not p.occupied:
        yield "the phase is completed, but no site is"
    if p.phase in (Phase.BUILD, Phase.COMPLETED):
        if not p.open_sites:
            yield f"the phase is {p.phase}, but no site is open"
        if game.ends_at_once(p) and (most := max(p.score().values())) >= game.majority:
            yield f"the phase is {p.phase}, but a player has {most} buildings, which ends the game"


def _after_the_opening(game: HighriseRules) -> Iterator[HighrisePosition]:
    start = game.initial_state()
    return (start.apply(move).position for move in start.legal_moves())


def _idle_faults(game: HighriseRules, p: HighrisePosition) -> Iterator[str]:
    if p.idle_turns > MOST_IDLE:
        yield f"the idle count is {p.idle_turns}, over 2"
    if p.idle_turns == MOST_IDLE and p.phase is not Phase.MOVE:
        yield f"the idle count is 2, which ends the game, but the phase is {p.phase}"
    if p.idle_turns and p.phase is Phase.COMPLETED:
        yield "the idle count must be 0 after a completion"
    if p.idle_turns and game.is_online:
        yield "the idle count must be 0 under the online rules"
