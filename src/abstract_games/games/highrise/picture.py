"""A Highrise position as SVG: the towers, above the supplies and the score.

Player 1's blocks are pale and marked with a cross, and player 2's dark with a ring, as in the
notation.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from abstract_games.core.player import Player
from abstract_games.core.wording import counted
from abstract_games.games.common.captions import extras
from abstract_games.games.highrise.events import Built, Completed, Swapped, Transferred
from abstract_games.games.highrise.rules import HighriseRules
from abstract_games.games.highrise.views import HighrisePosition, OpenSite, Site
from abstract_games.render import svg
from abstract_games.render.svg import ACTION, INK, Point

_PITCH, _BLOCK_WIDTH, _STOREY = 39, 31, 21
_WIDTH, _MARGIN, _SKY = 434, 32, 69
_PAINT = {Player.FIRST: "#ffc978", Player.SECOND: "#33507e"}
_MARKS = {Player.FIRST: INK, Player.SECOND: "#ffffff"}


class Painter:
    def __init__(self, game: HighriseRules, p: HighrisePosition) -> None:
        self._game, self._p, self._sites = game, p, p.sites()
        self._full, self._across = p.towers.tallest + 1, len(self._sites) * _PITCH
        self._left = (_WIDTH - self._across) / 2 + 10
        self._ground = _SKY + self._full * _STOREY

    def draw(self, events: Sequence[object]) -> str:
        """The position, with the events that have just led to it."""
        game, p, lines = self._game, self._p, extras(self._game, self._p)
        height = self._ground + 162 + svg.NOTE * len(lines)
        parts = [
            *self._plots(),
            *self._pavement(),
            *(part for site in self._sites for part in self._tower(site)),
            *(part for event in events for part in self._event(event)),
            *self._players(),
            *svg.footing(_WIDTH, height - 12, lines, game.status(p)),
            "".join(self._targets()),
        ]
        return svg.document(_WIDTH, height, f"{game.title}: {game.write_position(p)}", parts)

    def _x(self, site: Site) -> float:
        return self._left + (site.number + 0.5) * _PITCH

    def _y(self, level: float) -> float:
        return self._ground - level * _STOREY

    def _height(self, site: Site) -> int:
        contents = self._sites[site]
        return contents.height if isinstance(contents, OpenSite) else self._full

    def _storeys(self, site: Site, bottom: int, top: int, grow: float = 0) -> str:
        width, height = _BLOCK_WIDTH + 2 * grow, (top - bottom) * _STOREY
        return svg.rounded(self._x(site) - width / 2, self._y(top), width, height, 2)

    def _floor(self, level: int) -> str:
        return f"M{self._left:g} {self._y(level):g}h{self._across}"

    def _plots(self) -> Iterator[str]:
        for site in self._sites:
            colour = "#fde9a2" if site is Site.GOLDEN else "#f0e9da"
            yield svg.filled(self._storeys(site, 0, self._full, 2), colour)
        for level in range(1, self._full + 1):
            y = self._y(level) + 15
            yield svg.label(self._left - 6, y, level, "end", font_size=11, fill="#655d6e")
            yield svg.stroke(self._floor(level), svg.PAPER, 1.5)
        yield svg.stroke(self._floor(self._full - 1), "#8d8497", 1, stroke_dasharray="3 4")

    def _pavement(self) -> Iterator[str]:
        ground = self._ground
        yield svg.rect(self._left, ground, self._across, 28, rx=4, fill="#d8d2c4")
        yield svg.rect(self._left, ground, _PITCH, 28, rx=4, fill=svg.GOLD)
        yield svg.star((self._x(Site.GOLDEN) - 8, ground + 14), 8)
        for site in self._sites:
            x = self._x(site)
            yield svg.label(x + 9 * (site is Site.GOLDEN), ground + 19, site, font_weight="bold")
            pad = svg.rect(x - 16, ground + 32.5, 32, 31, rx=8, fill="#f0e9da", stroke="#c9bfae")
            yield pad + svg.stroke(f"M{x - 6:g} {ground + 48}h12m-6 -6v12", "#655d6e", 2)

    def _targets(self) -> Iterator[str]:
        for site in self._sites:
            left = self._x(site) - _PITCH / 2
            yield svg.target(site, svg.box(left, _SKY, _PITCH, self._full * _STOREY + 28))
            pad = svg.rounded(left + 2, self._ground + 31, _PITCH - 4, 34, 9)
            yield svg.target(f"+{site}", pad, "outline")

    def _tower(self, site: Site) -> Iterator[str]:
        x, contents = self._x(site), self._sites[site]
        if isinstance(contents, OpenSite):
            for level, owner in enumerate(contents.blocks):
                yield svg.piece(_block(owner, (0, 0)), (x, self._y(level + 0.5)), site)
            return
        owner, levels = contents.owner, range(self._full - 1)
        walls = f"M{x - 15.5:g} {self._ground}V{_SKY}l15.5 -16l15.5 16V{self._ground}Z"
        windows = (f"M{x - 10:g} {self._y(it) - 15:g}h7v9h-7zm13 0h7v9h-7z" for it in levels)
        shell = svg.filled(walls, _PAINT[owner], stroke=INK, stroke_width=1.8)
        glass = svg.filled("".join(windows), _MARKS[owner], opacity=0.6)
        yield svg.piece(shell + glass + _mark(owner, (x, self._y(self._full - 0.3))), (0, 0), site)

    def _outline(self, site: Site, blocks: int) -> str:
        top = self._height(site)
        bottom = 0 if top == self._full else top - blocks
        return svg.stroke(self._storeys(site, bottom, top, 1.5), ACTION, 3)

    def _above(self, site: Site) -> Point:
        """Just clear of a site's top block or roof."""
        height = self._height(site)
        return self._x(site), self._y(height) - (21 if height == self._full else 6)

    def _event(self, event: object) -> Iterator[str]:
        match event:
            case Transferred(_, blocks, source, target):
                left, sky = self._height(source), _SKY - 38
                gone = self._storeys(source, left, left + blocks)
                yield svg.stroke(gone, ACTION, 1.5, stroke_dasharray="4 4")
                yield self._outline(target, blocks)
                start, end = (self._x(source), self._y(left + blocks) - 5), self._above(target)
                yield svg.arrow(start, (start[0], sky), (end[0], sky), end)
            case Built(_, blocks, site):
                yield self._outline(site, blocks)
                yield svg.label(*self._above(site), f"+{blocks}", fill=ACTION, font_weight="bold")
            case Swapped(site):
                yield self._outline(site, 1)
                at = self._above(site)
                yield svg.label(*at, "swap", fill=ACTION, font_size=12, font_weight="bold")
            case Completed(_, _, discarded) if discarded:
                words = f"{counted(discarded, 'block')} discarded"
                yield svg.label(_WIDTH / 2, 20, words, fill=ACTION)

    def _players(self) -> Iterator[str]:
        for row, (player, score) in enumerate(self._p.score().items()):
            y, supply = self._ground + 88 + 26 * row, counted(self._p.supplies()[player], "block")
            left = "unlimited blocks" if self._game.rule_set == "online" else f"{supply} left"
            yield svg.emblem(_block(player, (_MARGIN + _PITCH / 2, y)), player.value)
            yield svg.label(_MARGIN + 46, y + 5, player, "start", font_weight="bold")
            yield svg.label(_MARGIN + 140, y + 5, counted(score, "building"), "start")
            yield svg.label(_WIDTH - 14, y + 5, left, "end")


def _mark(owner: Player, at: Point) -> str:
    x, y = at
    if owner is Player.FIRST:
        return svg.stroke(f"M{x - 4:g} {y - 4:g}l8 8m0 -8l-8 8", _MARKS[owner], 1.8)
    return svg.circle(x, y, 4.5, fill="none", stroke=_MARKS[owner], stroke_width=1.8)


def _block(owner: Player, at: Point) -> str:
    x, y = at[0] - _BLOCK_WIDTH / 2, at[1] - _STOREY / 2
    block = svg.rect(x, y, _BLOCK_WIDTH, _STOREY, rx=3, fill=_PAINT[owner], stroke=INK)
    return block + _mark(owner, at)
