"""A boop. position as SVG: a quilted bed between the two pools."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from abstract_games.core.player import Player
from abstract_games.games.boop.events import Booped, BoopedOff, Graduated, Placed
from abstract_games.games.boop.figures import figure
from abstract_games.games.boop.moves import Graduate, Lift
from abstract_games.games.boop.rules import BoopRules
from abstract_games.games.boop.views import BoopPosition, Kind, Piece, Square
from abstract_games.games.common.captions import extras
from abstract_games.render import svg
from abstract_games.render.svg import Point

_CELL = 56
_SMALLEST_WIDTH, _TOP = 412, 84
_PATCHES = ("#cfe3f4", "#eaf2fa")
_SEAM = "#6f93b8"


class Painter:
    def __init__(self, game: BoopRules) -> None:
        self._game, self._squares = game, [Square(cell.name) for cell in game.board.all]
        self._across, self._down = game.board.files * _CELL, game.board.ranks * _CELL
        self._width = max(_SMALLEST_WIDTH, self._across + 76)
        self._left, self._bottom = (self._width - self._across) / 2, _TOP + self._down

    def draw(self, p: BoopPosition, events: Sequence[object]) -> str:
        """A position, with the events that have just led to it."""
        game, lines = self._game, extras(self._game, p, drawn=1)
        height = self._bottom + 108 + svg.NOTE * len(lines)
        corners = (
            (it, x - _CELL / 2, y - _CELL / 2)
            for it in self._squares
            for x, y in [self._centre(it)]
        )
        parts = [
            *self._pool(p, Player.SECOND, 32),
            *self._bed(),
            *self._highlights(p),
            *self._under_pieces(events),
            *(svg.piece(figure(piece), self._centre(at), at) for at, piece in p.bed().items()),
            *self._boops(events),
            *self._pool(p, Player.FIRST, self._bottom + 54),
            *svg.footing(self._width, height - 12, lines, game.status(p)),
            "".join(svg.target(square, svg.box(x, y, _CELL, _CELL)) for square, x, y in corners),
        ]
        return svg.document(self._width, height, f"{game.title}: {game.write_position(p)}", parts)

    def _centre(self, square: Square) -> Point:
        return self._left + (square.file + 0.5) * _CELL, self._bottom - (square.rank + 0.5) * _CELL

    def _patch(self, square: Square, side: float, **attributes: str | float) -> str:
        x, y = self._centre(square)
        return svg.rect(x - side / 2, y - side / 2, side, side, **attributes)

    def _bed(self) -> Iterator[str]:
        yield svg.rect(self._left - 14, _TOP - 22, self._across + 28, 40, rx=12, fill="#a9784e")
        yield svg.rect(
            self._left - 7, _TOP - 7, self._across + 14, self._down + 14, rx=10, fill=_SEAM
        )
        for square in self._squares:
            seam = self._patch(
                square, 48, rx=5, fill="none", stroke="#9db9d5", stroke_dasharray="3 4"
            )
            yield (
                self._patch(square, 55, rx=7, fill=_PATCHES[(square.file + square.rank) % 2]) + seam
            )
            x, y = self._centre(square)
            if square.rank == 0:
                yield svg.label(x, self._bottom + 23, square[0])
            if square.file == 0:
                yield svg.label(self._left - 24, y + 5, square[1])

    def _band(self, first: Square, last: Square, width: float, opacity: float) -> str:
        (x0, y0), (x1, y1) = self._centre(first), self._centre(last)
        return svg.stroke(f"M{x0:g} {y0:g}L{x1:g} {y1:g}", svg.GOLD, width, opacity=opacity)

    def _highlights(self, p: BoopPosition) -> Iterator[str]:
        """The cats that won, or the groups to choose from."""
        if self._game.outcome(p):
            won = (Square(cell.name) for cell in self._game.marked_win(p))
            yield svg.winning("".join(self._patch(it, 54, rx=7, fill=svg.VICTORY) for it in won))
        for choice in self._game.moves_in(p):
            if isinstance(choice, Graduate):
                yield self._band(choice.start, choice.end, 44, 0.5)
            elif isinstance(choice, Lift):
                yield svg.stroke(svg.disc(self._centre(choice.square), 25), "#b98500", 3)

    def _under_pieces(self, events: Sequence[object]) -> Iterator[str]:
        for event in events:
            match event:
                case Placed(_, square):
                    yield self._patch(
                        square, 54, rx=7, fill="none", stroke=svg.ACTION, stroke_width=3
                    )
                case Booped(piece, source, _) | BoopedOff(piece, source):
                    yield svg.placed(figure(piece), self._centre(source), opacity=0.28)
                case Graduated(_, squares):
                    yield self._band(squares[0], squares[-1], 40, 0.55)
                    yield from (svg.star(self._centre(square), 14) for square in squares)

    def _boops(self, events: Sequence[object]) -> Iterator[str]:
        for event in events:
            if isinstance(event, Placed):
                x0, y0 = self._centre(event.square)
            elif isinstance(event, Booped | BoopedOff):
                x, y = self._centre(event.source)
                reach = 0.68 if isinstance(event, Booped) else 0.64
                yield svg.arrow((x, y), (x + reach * (x - x0), y + reach * (y - y0)))

    def _pool(self, p: BoopPosition, player: Player, y: float) -> Iterator[str]:
        pool, kitten = p.pools()[player], figure(Piece(player, Kind.KITTEN))
        yield svg.emblem(svg.placed(kitten, (22, y - 8), 0.55), player.value)
        yield svg.label(35, y - 3, player, "start", font_weight="bold")
        yield svg.label(14, y + 13, str(pool).replace(" and", ","), "start", font_size=12)
        kinds = [Kind.KITTEN] * pool.kittens + [Kind.CAT] * pool.cats
        pitch = min(35, (self._width - 167) / max(len(kinds) - 1, 1))
        for place, kind in enumerate(kinds):
            shortcut = {"data_presses": kind.name.lower()} if player is p.mover else {}
            drawn = svg.placed(figure(Piece(player, kind)), (140 + pitch * place, y), 0.76)
            yield svg.element("g", drawn, **shortcut)
