"""The Snatch Highrise game object."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, TypeVar

from abstract_games import kit
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.games.common.captions import extras
from abstract_games.games.highrise import clicks, notation, text, validation, words
from abstract_games.games.highrise.events import Drawn, Won
from abstract_games.games.highrise.moves import Build, HighriseMove, Transfer
from abstract_games.games.highrise.rules import HighriseRules
from abstract_games.games.highrise.state import HighriseState
from abstract_games.games.highrise.views import Building, HighrisePosition, OpenSite, Phase, Site

SiteName = TypeVar("SiteName", bound=str | int)


class Highrise(HighriseRules, name="highrise", title="Snatch Highrise", lowered=True):
    """Snatch Highrise is self-published by its designer.

    >>> Highrise("online").initial_state()
    <HighriseState online './././././././././. unlimited 1 opening 0'>

    :raises UnknownGameError: if there is no such rule set.
    :raises ParameterError: if ``sites``, ``height`` or ``blocks`` is outside its limits.
    """

    state_type: ClassVar[type[HighriseState]] = HighriseState
    """The class of the states."""
    look = kit.Look(piece="block", hidden=("towers", "buildings", "supply", "phase", "idle_turns"))
    planes_last = True
    evaluate = kit.Learned(dict.fromkeys(HighriseRules.rule_sets, "../weights/highrise.json"))

    def setup(
        self,
        sites: Mapping[SiteName, OpenSite | Building | str | Sequence[Player | int]],
        supplies: Mapping[Player, int] | Sequence[int] | None = None,
        *,
        to_move: Player | int = Player.FIRST,
        phase: Phase | str = Phase.MOVE,
        idle_turns: int = 0,
    ) -> HighriseState:
        """A validated state, from a state's views or from plain data such as JSON holds.

        >>> Highrise().setup({"g": "X", "1": "xxo", "4": [2, 2]}, supplies=[52, 53], to_move=2)
        <HighriseState standard 'X/xxo/././oo/././././. 52,53 2 move 0'>

        :param sites: for each site that is not empty, a view, its notation, or its blocks' owners.
        :param supplies: each player's blocks. By default, all but those on open sites; under
            ``online`` there are none to give.
        :raises InvalidStateError: with every fault in the data or the position.
        """
        given = notation.from_data(self, sites, supplies, to_move, phase, idle_turns)
        return self.state(validation.position_of(self, given))

    @property
    def interchangeable(self) -> kit.Cells:
        """The plain sites. Each order of them is a symmetry."""
        return ~self.board.cell(Site.GOLDEN)

    def canonical_order(self, p: HighrisePosition, /) -> Iterable[kit.Cells]:
        """In the canonical state, the plain sites are sorted by their notation."""
        towers, buildings = p.towers, (p.their_buildings, p.my_buildings)
        if p.mover is Player.SECOND:
            towers, buildings = towers.exchanged(), buildings[::-1]
        alike: dict[tuple[bool, ...], kit.Cells] = {}
        for site in (built := towers.occupied):
            blocks = towers[site]
            alike[blocks] = alike[blocks] | site if blocks in alike else site
        return p.open_sites - built, *buildings, *map(alike.__getitem__, sorted(alike))

    def faults(self, p: HighrisePosition, /) -> kit.Faults:
        """What makes a position invalid."""
        return validation.faults(self, p)

    def read_move(self, word: str, /) -> HighriseMove:
        """A build's sites come in any order, and ``g`` and ``-`` have other spellings."""
        return notation.typed_move(self, word)

    def read_position(self, text: str, /) -> HighrisePosition:
        """The position of a text."""
        return validation.position_of(self, notation.from_text(self, text))

    def write_position(self, p: HighrisePosition, /) -> str:
        """The sites, the supplies, the mover, the phase, the idle count and a variant's fields."""
        return notation.to_text(self, p)

    def planes(self, p: HighrisePosition, /) -> Iterable[kit.Cells | kit.Counts | int]:
        """The position's fields, with the golden site after the buildings."""
        planes, split = tuple(super().planes(p)), 2 * p.towers.tallest + 2
        return (*planes[:split], self.board.cell(Site.GOLDEN), *planes[split:])

    def describe(self) -> Sequence[str]:
        """The rules under this rule set and these parameters, then any variant's docstring."""
        return (*words.rules_in_words(self), *super().describe())

    def ending(self, p: HighrisePosition, outcome: Outcome, /) -> Won | Drawn:
        """The win or the draw."""
        return Won(outcome.winner, outcome.reason) if outcome.winner else Drawn(outcome.reason)

    def status(self, p: HighrisePosition, /) -> str:
        """The outcome, or what the mover is to do."""
        return str(self.outcome(p) or text.task(p))

    def text_spans(self, p: HighrisePosition, /) -> Iterator[tuple[str, Player | None]]:
        """The towers, and the score under them."""
        yield from text.board_spans(p, self.is_online)
        yield from ((f"{line}\n", None) for line in extras(self, p))
        yield self.status(p), None

    def summarize_moves(
        self, p: HighrisePosition, moves: Sequence[HighriseMove], /
    ) -> Iterator[str]:
        """Where transfers and builds can go."""
        return text.move_summary(moves)

    def svg(self, p: HighrisePosition, events: Sequence[object], /) -> str:
        """The towers, above the supplies and the score."""
        from abstract_games.games.highrise.picture import Painter

        return Painter(self, p).draw(events)

    def targets(self) -> Sequence[str]:
        """Each tower, such as ``3``, and the pad under it, ``+3``."""
        return (*self.board.names, *(f"+{name}" for name in self.board.names))

    def clicks(self, p: HighrisePosition, move: HighriseMove, /) -> Iterable[str]:
        """A transfer is two towers. A build is a pad for each block, then perhaps ``end build``."""
        if not isinstance(move, Build):
            return (
                (move.source.value, move.target.value)
                if isinstance(move, Transfer)
                else (str(move),)
            )
        may_go_on = len(move.sites) < 3 and p.phase is not Phase.OPENING
        return [*(f"+{site}" for site in move.sites), *["end build"] * may_go_on]

    def click_orders(self, p: HighrisePosition, move: HighriseMove, /) -> Iterable[Sequence[str]]:
        """The pads of a build may be clicked in any order."""
        return clicks.orders(list(self.clicks(p, move)))

    def move_meant(self, p: HighrisePosition, clicked: Sequence[str], /) -> HighriseMove | None:
        """The build or the transfer that is under way."""
        return clicks.meant(clicked, self.board.names) or super().move_meant(p, clicked)
