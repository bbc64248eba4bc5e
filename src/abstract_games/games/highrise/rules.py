"""The rules of Snatch Highrise, H1 to H12."""

from __future__ import annotations

from collections import Counter
from typing import cast

from abstract_games import kit
from abstract_games.core.errors import ParameterError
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

MOST_IDLE = 2

# H2: the first turn is exactly one block on any site. This refuses every other move then.
_NOT_AN_OPENING = kit.Rule(
    "opening-is-one-block", "the first turn is exactly one block, such as +5", False
)


class HighriseRules(kit.Game[HighrisePosition, HighriseMove, HighriseState]):
    rule_sets = ("standard", "movement-only", "online")

    # H1: there are ten sites, and each player has 70 blocks.
    sites: int = kit.parameter(default=10, choices=range(4, 11))
    """How many sites there are, with the golden one, from 4 to 10."""
    height: int = kit.parameter(default=11, choices=range(4, 16))
    """How many blocks complete a site, from 4 to 15."""
    blocks: int = kit.parameter(default=70, choices=range(4, 128))
    """How many blocks each player has, from 4 to 127. It cannot be changed under ``online``."""

    def __init__(self, rules: str | None = None, **parameters: int | bool | str) -> None:
        super().__init__(rules, **parameters)  # type: ignore[arg-type]
        if self.is_online and ",blocks=" in self.rules:
            problem = f"{self.name}'s blocks cannot be set under online, where they are unlimited"
            raise ParameterError(self.rules, self.rule_sets, self.name, problem)

    @property
    def board(self) -> kit.Row:
        """The sites: ``g``, then ``1`` and up."""
        return kit.Row(site.value for site in SITES[: self.sites])

    @property
    def is_online(self) -> bool:
        """Whether the rule set is ``online``."""
        return self.rule_set == "online"

    @property
    def majority(self) -> int:
        """How many buildings are more than half of the sites."""
        return self.sites // 2 + 1

    def start(self) -> HighrisePosition:
        """The empty sites."""
        return HighrisePosition(
            towers=self.board.stacks(tallest=self.height - 1),
            my_buildings=self.board.none,
            their_buildings=self.board.none,
            my_supply=self.blocks,
            their_supply=self.blocks,
        )

    def limits(self) -> dict[str, int]:
        """A supply holds all of a player's blocks at most."""
        return {"supply": self.blocks, "idle_turns": MOST_IDLE}

    def moves(self) -> kit.Moves[HighrisePosition, HighriseMove]:
        """Transfers, builds on one site and on two, the pass and the swap."""
        yield kit.pair_moves(Transfer, self.may_transfer, self.transfer)
        for blocks in (1, 2, 3):
            yield kit.cell_moves(_on_one_site, self.may_build, self._build, blocks)
        ascending = self.board.none.to(self.board.none)
        for site in self.board.all:
            ascending |= self.board.up_to(site.index).to(site)
        yield kit.pair_moves(
            _on_two_sites, self.may_build, self._build_twice, 1, 1, among=ascending
        )
        yield kit.pair_moves(_on_two_sites, self.may_build, self._build_twice, 2, 1)
        yield kit.single_move(Pass(), self.may_pass, self.pass_turn)
        yield kit.single_move(Swap(), self.may_swap, self.swap)

    def may_swap(self, p: HighrisePosition) -> kit.Conditions:
        """H3: player 2 may swap in place of their whole first turn."""
        if p.phase is Phase.OPENING:
            yield _NOT_AN_OPENING
        message = "a swap can only replace player 2's whole first turn"
        yield kit.Rule("swap-not-offered", message, p.phase is Phase.REPLY)

    def swap(self, p: HighrisePosition) -> HighrisePosition:
        """H3: the opening block becomes player 2's, as if it had come from their supply."""
        kit.report(Swapped(Site(str(p.towers.occupied))))
        p = kit.replace(
            p, towers=p.towers.exchanged(), my_supply=p.their_supply, their_supply=p.my_supply
        )
        return self.end_turn(p)

    def may_transfer(self, p: HighrisePosition) -> kit.Conditions:
        """H4: a top group goes to another open site that is empty or has its colour on top."""
        if p.phase is Phase.OPENING:
            yield _NOT_AN_OPENING
        yield kit.Rule(
            "already-transferred",
            "this turn has had its one transfer, and ends with a build",
            p.phase not in (Phase.BUILD, Phase.COMPLETED),
        )
        mine, theirs, open_sites = p.towers.my_tops, p.towers.their_tops, p.open_sites
        yield kit.Rule(
            "site-completed",
            lambda move: _completed_site(p, move.source, move.target),
            open_sites.to(open_sites),
        )
        yield kit.Rule(
            "source-empty",
            lambda move: f"site {move.source} has no blocks to transfer",
            (mine | theirs).to(self.board.all),
        )
        yield kit.Rule(
            "colour-mismatch",
            lambda move: (
                f"{_open(p, move.source).top}'s blocks from site {move.source} cannot go"
                f" on {_open(p, move.target).top}'s on site {move.target}"
            ),
            ~(mine.to(theirs) | theirs.to(mine)),
        )
        if self.is_online and len(theirs) > 1:
            yield self._own_colour_only(p)

    def transfer(self, p: HighrisePosition, source: kit.Cell, target: kit.Cell) -> HighrisePosition:
        """H4: the top group moves, and the same player goes on to build."""
        blocks, mine = p.towers.top_group(source), source in p.towers.my_tops
        kit.report(Transferred(p.owner(mine), blocks, Site(source.name), Site(target.name)))
        p = self.stack(
            kit.replace(p, towers=p.towers.removed(source, blocks)), target, blocks, mine
        )
        if target in p.open_sites:
            return kit.replace(p, phase=Phase.BUILD)
        if self.ends_at_once(p):
            return self.end_turn(p)
        return kit.replace(p, phase=Phase.COMPLETED, idle_turns=0)

    def stack(
        self, p: HighrisePosition, site: kit.Cell, blocks: int, mine: bool
    ) -> HighrisePosition:
        """H5: at 11 blocks a site is completed for the colour on top. Any more leave the game."""
        height = p.towers.height(site) + blocks
        if height < self.height:
            return kit.replace(p, towers=p.towers.added(site, blocks, mine=mine))
        kit.report(Completed(p.owner(mine), Site(site.name), height - self.height))
        p = kit.replace(p, towers=p.towers.removed(site, self.height))
        if mine:
            return kit.replace(p, my_buildings=p.my_buildings | site)
        return kit.replace(p, their_buildings=p.their_buildings | site)

    def _own_colour_only(self, p: HighrisePosition) -> kit.Rule:
        """Online, a transfer may complete a site only in the mover's own colour."""
        completing = self.board.none.to(self.board.none)
        for source in p.towers.their_tops:
            completing |= source.to(
                p.towers.taller_than(self.height - 1 - p.towers.top_group(source))
            )
        return kit.Rule(
            "own-colour-only",
            lambda move: (
                f"this would complete site {move.target} for {p.mover.opponent},"
                " and the online rules let you complete only your own colour"
            ),
            ~completing,
        )

    def may_build(self, p: HighrisePosition, *blocks: int) -> kit.Conditions:
        """H6: blocks from the supply go on one open site or two, with ``blocks`` for each."""
        open_sites = p.open_sites
        if blocks != (1,) and p.phase is Phase.OPENING:
            yield _NOT_AN_OPENING
        yield kit.Rule(
            "site-completed",
            lambda move: _completed_site(p, *move.sites),
            open_sites.to(open_sites) if blocks[1:] else open_sites,
        )
        if p.my_supply < sum(blocks):
            yield kit.Rule(
                "not-enough-blocks",
                lambda _: f"{p.mover} has {counted(p.my_supply, 'block')} left",
                False,
            )
        yield kit.Rule(
            "site-overflows",
            lambda move: f"{_tallest_after(p, move)}, past {self.height}",
            _within(p, self.height, blocks),
        )
        completing_none = _within(p, self.height - 1, blocks)
        # H7: a build may not bring a site past 10 blocks, unless H8 lets it complete one.
        if not self.may_complete_by_building(p):
            yield kit.Rule(
                "cannot-complete-by-building",
                lambda move: (
                    f"{_tallest_after(p, move)}, and only a transfer may do that"
                    + " while more than two sites are open" * (self.rule_set != "movement-only")
                ),
                completing_none,
            )
        # H9: at most one site is completed in a turn. Online, there is no limit.
        elif not self.is_online:
            message = "at most one site may be completed in a turn"
            if p.phase is Phase.COMPLETED:
                yield kit.Rule("one-completion", message, completing_none)
            elif blocks[1:]:
                first = p.towers.taller_than(self.height - 1 - blocks[0])
                second = p.towers.taller_than(self.height - 1 - blocks[1])
                yield kit.Rule("one-completion", message, ~first.to(second))

    def may_complete_by_building(self, p: HighrisePosition) -> bool:
        """H8: with at most two sites open, a build may complete one. Never in ``movement-only``."""
        return self.rule_set != "movement-only" and len(p.open_sites) <= 2

    def _build(self, p: HighrisePosition, blocks: int, site: kit.Cell) -> HighrisePosition:
        return self.end_turn(self.from_supply(p, blocks, site))

    def _build_twice(
        self, p: HighrisePosition, blocks: int, more: int, site: kit.Cell, other: kit.Cell
    ) -> HighrisePosition:
        return self._build(self.from_supply(p, blocks, site), more, other)

    def from_supply(self, p: HighrisePosition, blocks: int, site: kit.Cell) -> HighrisePosition:
        """H6: blocks go from the supply to one site. Online, a supply never runs down."""
        kit.report(Built(p.mover, blocks, Site(site.name)))
        p = p if self.is_online else kit.replace(p, my_supply=p.my_supply - blocks)
        return self.stack(p, site, blocks, True)

    def may_pass(self, p: HighrisePosition) -> kit.Conditions:
        """H6: a pass is for when no build is legal. Online, it is always allowed."""
        if p.phase is Phase.OPENING:
            yield _NOT_AN_OPENING
        message = "a pass is allowed only when no build is legal"
        yield kit.Rule("must-build", message, self.is_online or not self.can_move(p, Build))

    def pass_turn(self, p: HighrisePosition) -> HighrisePosition:
        """H11: a turn that neither builds, swaps nor completes is idle. Online, none counts."""
        kit.report(Passed(p.mover))
        is_idle = not self.is_online and p.phase is not Phase.COMPLETED
        return self.end_turn(p, p.idle_turns + is_idle)

    def end_turn(self, p: HighrisePosition, idle_turns: int = 0) -> HighrisePosition:
        """Every turn ends here. Only the opening one is followed by the offer of a swap."""
        phase = Phase.REPLY if p.phase is Phase.OPENING else Phase.MOVE
        return kit.replace(p, phase=phase, idle_turns=idle_turns).end_turn()

    def is_decided(self, p: HighrisePosition) -> bool:
        """H10: the game ends when a player has a majority of the sites, or all are completed."""
        mine, theirs = len(p.my_buildings), len(p.their_buildings)
        if mine + theirs < self.majority:
            return False
        return mine >= self.majority or theirs >= self.majority or mine + theirs == self.sites

    def ends_at_once(self, p: HighrisePosition) -> bool:
        """H10: a transfer that decides the game ends the turn too, except online."""
        return not self.is_online and self.is_decided(p)

    def outcome(self, p: HighrisePosition) -> Outcome | None:
        """H12: more buildings win; on equal counts the golden site does; without it, nobody."""
        if p.phase is not Phase.MOVE or not (self.is_decided(p) or p.idle_turns == MOST_IDLE):
            return None
        lead, golden = len(p.my_buildings) - len(p.their_buildings), self.board.cell(Site.GOLDEN)
        if lead:
            return Outcome(p.owner(lead > 0), "majority")
        if golden in p.occupied:
            return Outcome(p.owner(golden in p.my_buildings), "golden-site")
        return Outcome(None, "stalled")

    def may_end(self, p: HighrisePosition) -> bool:
        """An end takes a majority, the last few sites, or a second idle turn."""
        nearly_won = max(len(p.my_buildings), len(p.their_buildings)) >= self.majority - 1
        return nearly_won or len(p.open_sites) <= 3 or p.idle_turns > 0


def _within(p: HighrisePosition, height: int, blocks: tuple[int, ...]) -> kit.Cells | kit.Pairs:
    """Where a build can go and bring no site past a height."""
    first = ~p.towers.taller_than(height - blocks[0])
    return first.to(~p.towers.taller_than(height - blocks[1])) if blocks[1:] else first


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
