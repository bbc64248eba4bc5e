"""The rules of Snatch Highrise, H1 to H12."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import cast

from abstract_games import kit
from abstract_games.core.outcome import Outcome
from abstract_games.core.wording import counted
from abstract_games.games.highrise.events import Built, Completed, Passed, Swapped, Transferred
from abstract_games.games.highrise.moves import Build, HighriseMove, Pass, Swap, Transfer
from abstract_games.games.highrise.state import HighriseState
from abstract_games.games.highrise.views import (
    SITES,
    Building,
    HighrisePosition,
    OpenSite,
    Phase,
    Site,
)

SUPPLY = 70
FULL = 11
MAJORITY = 6
MOST_IDLE = 2


class HighriseRules(kit.Game[HighrisePosition, HighriseMove, HighriseState]):
    """There are ten sites, one of them golden, and each player has 70 blocks. The first turn is one
    block on any site, which player 2 may take over by a swap.

    Every later turn may start with a transfer: the top group of one colour, yours or not, moves to
    another open site that is empty or has that colour on top. It ends with a build: one to three
    of your blocks, on at most two open sites. You may pass only if you cannot build.

    A transfer that brings a site to 11 blocks completes it, for the colour on top. A build may
    reach 11 only when at most two sites are open, and never under ``movement-only``. At most one
    site is completed in a turn.

    The game ends when a player has six buildings, when all ten are completed, or after two turns
    in a row that neither build nor complete. More buildings win, or else the golden site does.

    Under ``online`` the blocks are unlimited, you may always pass, a transfer may complete only
    your own colour, a turn may complete several sites, and idle turns do not end the game.
    """

    rule_sets = ("standard", "movement-only", "online")

    # H1: there are ten sites, and each player has 70 blocks.
    board = kit.Row(site.value for site in SITES)

    def start(self) -> HighrisePosition:
        """Ten empty sites."""
        return HighrisePosition(
            towers=self.board.stacks(tallest=FULL - 1),
            my_buildings=self.board.none,
            their_buildings=self.board.none,
            my_supply=SUPPLY,
            their_supply=SUPPLY,
        )

    def limits(self) -> dict[str, int]:
        """A supply holds 70 blocks at most."""
        return {"supply": SUPPLY, "idle_turns": MOST_IDLE}

    def moves(self) -> kit.Moves[HighrisePosition, HighriseMove]:
        """Transfers, builds on one site and on two, the pass and the swap."""
        yield kit.pair_moves(Transfer, self._may_transfer, self._transfer)
        for blocks in (1, 2, 3):
            yield kit.cell_moves(_on_one_site, self._may_build, self._build, blocks)
        ascending = self.board.none.to(self.board.none)
        for site in self.board.all:
            ascending |= self.board.up_to(site.index).to(site)
        yield kit.pair_moves(
            _on_two_sites, self._may_build, self._build_twice, 1, 1, among=ascending
        )
        yield kit.pair_moves(_on_two_sites, self._may_build, self._build_twice, 2, 1)
        yield kit.single_move(Pass(), self._may_pass, self._pass)
        yield kit.single_move(Swap(), self._may_swap, self._swap)

    @property
    def _online(self) -> bool:
        return self.rule_set == "online"

    def _unless_opening(self, p: HighrisePosition, is_one_block: bool = False) -> kit.Rule:
        """H2: the first turn is exactly one block on any site."""
        message = "the first turn is exactly one block, such as +5"
        return kit.Rule(
            "opening-is-one-block", message, is_one_block or p.phase is not Phase.OPENING
        )

    def _may_swap(self, p: HighrisePosition) -> kit.Conditions:
        """H3: player 2 may swap in place of their whole first turn."""
        yield self._unless_opening(p)
        message = "a swap can only replace player 2's whole first turn"
        yield kit.Rule("swap-not-offered", message, p.phase is Phase.REPLY)

    def _swap(self, p: HighrisePosition) -> HighrisePosition:
        """The opening block becomes player 2's, as if it had come from their supply."""
        kit.report(Swapped(Site(str(p.towers.occupied))))
        p = p.replace(
            towers=p.towers.exchanged(), my_supply=p.their_supply, their_supply=p.my_supply
        )
        return self._end_turn(p)

    def _may_transfer(self, p: HighrisePosition) -> kit.Conditions:
        """H4: a top group goes to another open site that is empty or has its colour on top."""
        mine, theirs, anywhere = p.towers.my_tops, p.towers.their_tops, self.board.all
        yield self._unless_opening(p)
        yield kit.Rule(
            "already-transferred",
            "this turn has had its one transfer, and ends with a build",
            p.phase not in (Phase.BUILD, Phase.COMPLETED),
        )
        yield kit.Rule(
            "site-completed",
            lambda move: _completed_site(p, move.source, move.target),
            p.open_sites.to(p.open_sites),
        )
        yield kit.Rule(
            "source-empty",
            lambda move: f"site {move.source} has no blocks to transfer",
            (mine | theirs).to(anywhere),
        )
        yield kit.Rule(
            "colour-mismatch",
            lambda move: (
                f"{_open(p, move.source).top}'s blocks from site {move.source} cannot go"
                f" on {_open(p, move.target).top}'s on site {move.target}"
            ),
            ~(mine.to(theirs) | theirs.to(mine)),
        )
        if self._online and len(theirs) > 1:
            yield self._own_colour_only(p)

    def _transfer(
        self, p: HighrisePosition, source: kit.Cell, target: kit.Cell
    ) -> HighrisePosition:
        blocks, mine = p.towers.top_group(source), source in p.towers.my_tops
        kit.report(Transferred(p.owner(mine), blocks, Site(source.name), Site(target.name)))
        p = self._stack(p.replace(towers=p.towers.removed(source, blocks)), target, blocks, mine)
        if target in p.open_sites:
            return p.replace(phase=Phase.BUILD)
        if self._ends_at_once(p):
            return self._end_turn(p)
        return p.replace(phase=Phase.COMPLETED, idle_turns=0)

    def _stack(
        self, p: HighrisePosition, site: kit.Cell, blocks: int, mine: bool
    ) -> HighrisePosition:
        """H5: at 11 blocks a site is completed for the colour on top. Any more leave the game."""
        height = p.towers.height(site) + blocks
        if height < FULL:
            return p.replace(towers=p.towers.added(site, blocks, mine=mine))
        kit.report(Completed(p.owner(mine), Site(site.name), height - FULL))
        p = p.replace(towers=p.towers.removed(site, FULL))
        if mine:
            return p.replace(my_buildings=p.my_buildings | site)
        return p.replace(their_buildings=p.their_buildings | site)

    def _own_colour_only(self, p: HighrisePosition) -> kit.Rule:
        """Online, a transfer may complete a site only in the mover's own colour."""
        completing = self.board.none.to(self.board.none)
        for source in p.towers.their_tops:
            completing |= source.to(~self._stays_under(p, FULL, p.towers.top_group(source)))
        return kit.Rule(
            "own-colour-only",
            lambda move: (
                f"this would complete site {move.target} for {p.mover.opponent},"
                " and the online rules let you complete only your own colour"
            ),
            ~completing,
        )

    def _stays_under(self, p: HighrisePosition, height: int, blocks: int) -> kit.Cells:
        return ~p.towers.taller_than(height - 1 - blocks)

    def _may_build(self, p: HighrisePosition, *blocks: int) -> kit.Conditions:
        """H6: blocks from the supply go on one open site or two, with ``blocks`` for each."""

        def each_site(takes: Callable[[int], kit.Cells]) -> kit.Cells | kit.Pairs:
            return takes(blocks[0]).to(takes(blocks[1])) if blocks[1:] else takes(blocks[0])

        yield self._unless_opening(p, is_one_block=blocks == (1,))
        yield kit.Rule(
            "site-completed",
            lambda move: _completed_site(p, *move.sites),
            each_site(lambda _: p.open_sites),
        )
        yield kit.Rule(
            "not-enough-blocks",
            lambda _: f"{p.mover} has {counted(p.my_supply, 'block')} left",
            sum(blocks) <= p.my_supply,
        )
        yield kit.Rule(
            "site-overflows",
            lambda move: f"{_tallest_after(p, move)}, past 11",
            each_site(lambda count: self._stays_under(p, FULL + 1, count)),
        )
        completing_none = each_site(lambda count: self._stays_under(p, FULL, count))
        # H7: a build may not bring a site past 10 blocks, unless H8 lets it complete one.
        if not self._may_complete_by_building(p):
            unless = " while more than two sites are open" * (self.rule_set != "movement-only")
            yield kit.Rule(
                "cannot-complete-by-building",
                lambda move: f"{_tallest_after(p, move)}, and only a transfer may do that{unless}",
                completing_none,
            )
        # H9: at most one site is completed in a turn. Online, there is no limit.
        elif not self._online:
            message = "at most one site may be completed in a turn"
            if p.phase is Phase.COMPLETED:
                yield kit.Rule("one-completion", message, completing_none)
            elif len(blocks) == 2:
                completing_both = each_site(lambda count: ~self._stays_under(p, FULL, count))
                yield kit.Rule("one-completion", message, ~completing_both)

    def _may_complete_by_building(self, p: HighrisePosition) -> bool:
        """H8: with at most two sites open, a build may complete one. Never in ``movement-only``."""
        return self.rule_set != "movement-only" and len(p.open_sites) <= 2

    def _build(self, p: HighrisePosition, blocks: int, site: kit.Cell) -> HighrisePosition:
        return self._end_turn(self._from_supply(p, blocks, site))

    def _build_twice(
        self, p: HighrisePosition, blocks: int, more: int, site: kit.Cell, other: kit.Cell
    ) -> HighrisePosition:
        return self._build(self._from_supply(p, blocks, site), more, other)

    def _from_supply(self, p: HighrisePosition, blocks: int, site: kit.Cell) -> HighrisePosition:
        """Online, a supply never runs down."""
        kit.report(Built(p.mover, blocks, Site(site.name)))
        p = p if self._online else p.replace(my_supply=p.my_supply - blocks)
        return self._stack(p, site, blocks, True)

    def _may_pass(self, p: HighrisePosition) -> kit.Conditions:
        """A pass is for when no build is legal. Online, it is always allowed."""
        yield self._unless_opening(p)
        message = "a pass is allowed only when no build is legal"
        yield kit.Rule("must-build", message, self._online or not self.can_move(p, Build))

    def _pass(self, p: HighrisePosition) -> HighrisePosition:
        """H11: a turn that neither builds, swaps nor completes is idle. Online, none counts."""
        kit.report(Passed(p.mover))
        is_idle = not self._online and p.phase is not Phase.COMPLETED
        return self._end_turn(p, p.idle_turns + is_idle)

    def _end_turn(self, p: HighrisePosition, idle_turns: int = 0) -> HighrisePosition:
        phase = Phase.REPLY if p.phase is Phase.OPENING else Phase.MOVE
        return p.replace(phase=phase, idle_turns=idle_turns).end_turn()

    def _is_decided(self, p: HighrisePosition) -> bool:
        """H10: the game ends when a player has six buildings, or all ten are completed."""
        if len(p.occupied) < MAJORITY:
            return False
        return len(p.my_buildings) >= MAJORITY or len(p.their_buildings) >= MAJORITY or not p.empty

    def _ends_at_once(self, p: HighrisePosition) -> bool:
        """A transfer that decides the game ends the turn too, except online."""
        return not self._online and self._is_decided(p)

    def outcome(self, p: HighrisePosition) -> Outcome | None:
        """H12: more buildings win; on equal counts the golden site does; without it, nobody."""
        if p.phase is not Phase.MOVE or not (self._is_decided(p) or p.idle_turns == MOST_IDLE):
            return None
        lead, golden = len(p.my_buildings) - len(p.their_buildings), self.board.cell(Site.GOLDEN)
        if lead:
            return Outcome(p.owner(lead > 0), "majority")
        if golden in p.occupied:
            return Outcome(p.owner(golden in p.my_buildings), "golden-site")
        return Outcome(None, "stalled")

    def may_end(self, p: HighrisePosition) -> bool:
        """An end takes a sixth building, the last few sites, or a second idle turn."""
        nearly_won = max(len(p.my_buildings), len(p.their_buildings)) >= MAJORITY - 1
        return nearly_won or len(p.open_sites) <= 3 or p.idle_turns > 0


def _on_one_site(blocks: int, site: str) -> Build:
    return Build(site * blocks)


def _on_two_sites(blocks: int, more: int, site: str, other: str) -> Build:
    return Build(site * blocks + other * more)


def _open(p: HighrisePosition, site: Site) -> OpenSite:
    return cast("OpenSite", p.sites()[site])


def _completed_site(p: HighrisePosition, *sites: Site) -> str:
    site = next(site for site in sites if isinstance(p.sites()[site], Building))
    return f"site {site} is completed, and never changes again"


def _tallest_after(p: HighrisePosition, move: Build) -> str:
    height, site = max((_open(p, site).height + n, site) for site, n in Counter(move.sites).items())
    return f"this would bring site {site} to {height} blocks"
