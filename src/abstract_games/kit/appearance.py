"""The hooks for how a game is shown to people. Each has a default, and none changes a rule."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

from abstract_games.core.errors import GameError
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import PLAYERS, Player
from abstract_games.kit import clicks, events
from abstract_games.kit.cells import Cells
from abstract_games.kit.encoding import Encoding
from abstract_games.kit.look import Region, check_look
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry

if TYPE_CHECKING:  # they are imported on first use, since many programs show nothing
    from abstract_games.kit.scenery import Scenery
    from abstract_games.render.pictures import Painter
    from abstract_games.render.scene import Scene

P = TypeVar("P", bound=Position)
M = TypeVar("M")

_LONGEST_LISTING = 16


class Appearance(Encoding[P, M]):
    def describe(self) -> Sequence[str]:
        """The rules, as paragraphs of plain text: those of the class's docstring."""
        authors = (cls for cls in type(self).__mro__[::-1] if issubclass(cls, Appearance))
        texts = (
            vars(cls)["__doc__"] for cls in authors if not cls.__module__.startswith(__package__)
        )
        whole = "\n\n".join(inspect.cleandoc(each) for each in texts if each)
        prose = (each for each in whole.split("\n\n") if each[:1] not in (">", ":", ""))
        return tuple(" ".join(each.replace("``", "").split()) for each in prose) or (self.title,)

    def status(self, p: P, /) -> str:
        """The line under the board: the outcome, or whose move it is."""
        return str(self.outcome(p) or self._scenery.turn(p))

    def caption(self, p: P, player: Player | None, /) -> Iterable[str]:
        """The phrases under the board about one player, or with ``None`` about neither.

        By default they count the pieces, and give the fields that the look does not hide.
        """
        return self._scenery.holdings(p, player) if player else self._scenery.shared_facts(p)

    def marked_regions(self, p: P, /) -> Iterable[Region]:
        """The parts of the board that are outlined, tinted, dotted or claimed. By default none."""
        return ()

    def marked_win(self, p: P, /) -> Cells:
        """The cells that the picture of a won game marks, such as a line. By default none."""
        return self.board.none

    def ending(self, p: P, outcome: Outcome, /) -> object:
        """The last event of the move that ended the game in this position."""
        return events.Ended(outcome.winner, outcome.reason)

    def summarize_moves(self, p: P, moves: Sequence[M], /) -> Iterator[str]:
        """A few lines that cover these legal moves."""
        for label, run in groupby(moves, lambda move: clicks.label_of(self._entry(move).family)):
            texts = list(map(str, run))
            if len(texts) > _LONGEST_LISTING:
                yield f"{label}: any of {len(texts)} moves, such as {texts[0]} or {texts[-1]}"
            else:
                yield label if texts == [label] else f"{label}: {' '.join(texts)}"

    def text_spans(self, p: P, /) -> Iterable[tuple[str, Player | None]]:
        """The text of a state in pieces, each with the player that it stands for, or ``None``."""
        from abstract_games.render import text

        return text.spans(self._scenery.plan, self._scene(p))

    def svg(self, p: P, events: Sequence[object], /) -> str:
        """An ``<svg>`` element for a position, with the events that have just led to it."""
        title = f"{self.title}: {self.write_position(p)}"
        return self._painter.draw(self._scene(p), self._scenery.traces(events), title)

    def _scene(self, p: P) -> Scene:
        outcome = self.outcome(p)
        won = self.marked_win(p) if outcome and outcome.winner else self.board.none
        captions = {about: self.caption(p, about) for about in (*PLAYERS, None)}
        regions, status = self.marked_regions(p), self.status(p)
        return self._scenery.scene(self.pieces_in(p), regions, won, captions, status)

    @cached_property
    def _scenery(self) -> Scenery[P]:
        from abstract_games.kit.scenery import Scenery

        check_look(type(self).__name__, self.look)
        has_own_pieces = type(self).pieces_in is not Appearance.pieces_in
        return Scenery(self._rulebook.layout, self.start(), self.look, has_own_pieces)

    @cached_property
    def _painter(self) -> Painter:
        from abstract_games.render.pictures import Painter

        return Painter(self._scenery.plan, self.targets())

    def pieces_in(self, p: P, /) -> Mapping[str, Sequence[tuple[Player | None, str]]]:
        """For each occupied cell, the owner and kind of each piece on it, bottom first."""
        return self._scenery.contents(p)

    def targets(self) -> Sequence[str]:
        """The ``data-target`` of each element of the picture that can be clicked."""
        return self._targets

    @cached_property
    def _targets(self) -> tuple[str, ...]:
        named = {name for entry in self._rulebook.entries for name in entry.action.clicks}
        in_trays = (it for places in self.look.trays.values() for it in places if it in named)
        return (*clicks.targets(self._rulebook), *in_trays)

    def clicks(self, p: P, move: M, /) -> Iterable[str]:
        """What a person clicks to try a move: its cells, after a button if they are not enough."""
        return clicks.clicks(self._rulebook, p, self._entry(move))

    def click_orders(self, p: P, move: M, /) -> Iterable[Sequence[str]]:
        """Every order of a move's clicks. By default, its button may come at any point."""
        return clicks.orders(tuple(self.clicks(p, move)), self._entry(move).family)

    def move_meant(self, p: P, clicked: Sequence[str], /) -> M | None:
        """The move to refuse for clicks that start no legal one, or ``None`` for a change of mind.

        By default it is the move with these clicks that comes nearest to being legal.

        :raises GameError: with the reason, if the clicks try what is a move in no position.
        """
        if clicks.picks_another_piece(self.pieces_in(p), p.mover, clicked) and any(
            order[0] == clicked[-1]
            for move in self._rulebook.legal_moves(p)
            for order in self.click_orders(p, move)
        ):
            return None
        book, cls = self._rulebook, type(self)
        is_usual = cls.clicks is Appearance.clicks and cls.click_orders is Appearance.click_orders
        entries = (
            clicks.moves_with(book, p.mover, clicked) if is_usual and clicked else book.entries
        )
        return clicks.meant(book, p, tuple(clicked), entries, partial(self.click_orders, p))

    def _entry(self, move: M) -> Entry[P, M]:
        if (entry := self._rulebook.entry(move)) is None:
            raise GameError(self._rulebook.not_a_move(move))
        return entry
