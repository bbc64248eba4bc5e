"""The boop. game object."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, TypeVar

from abstract_games import kit
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.games.boop import notation, words
from abstract_games.games.boop.events import Won
from abstract_games.games.boop.moves import BoopMove, Graduate, Lift, Place
from abstract_games.games.boop.rules import LINE, BoopRules
from abstract_games.games.boop.state import BoopState
from abstract_games.games.boop.views import BoopPosition, Kind, Phase, Piece, Pool, Square

SquareName = TypeVar("SquareName", bound=str)


class Boop(BoopRules, name="boop", title="boop.", lowered=True):
    """boop. is designed by Scott Brady, and published by Smirk & Dagger.

    >>> Boop("rulebook").initial_state()
    <BoopState rulebook '6/6/6/6/6/6 8,0 8,0 1 place'>

    :raises UnknownGameError: if there is no such rule set.
    :raises ParameterError: if ``size`` or ``pieces`` is outside its limits.
    """

    state_type: ClassVar[type[BoopState]] = BoopState
    """The class of the states."""
    symmetric_under = ("quarter-turn", "mirror")
    look = kit.Look(hidden=("kittens", "cats", "spare_kittens", "spare_cats", "phase"))
    evaluate = kit.Learned(dict.fromkeys(BoopRules.rule_sets, "../weights/boop.json"))

    def setup(
        self,
        bed: Mapping[SquareName, Piece | str | Sequence[Player | int | str]],
        pools: Mapping[Player, Pool] | Sequence[Pool | Sequence[int]] | None = None,
        *,
        to_move: Player | int = Player.FIRST,
        phase: Phase | str = Phase.PLACE,
    ) -> BoopState:
        """A validated state, from a state's views or from plain data such as JSON holds.

        >>> Boop().setup({"a1": "K", "c3": (2, "cat")}, pools=[(7, 0), (6, 1)], to_move=2)
        <BoopState standard '6/6/6/2c3/6/K5 7,0 6,1 2 place'>

        :param bed: for each occupied square, a piece, its letter, or its owner and kind.
        :param pools: each player's kittens and cats. By default the rest are all kittens.
        :raises InvalidStateError: with every fault in the data or the position.
        """
        return self.state(notation.from_data(self, bed, pools, to_move, phase))

    def canonical_order(self, p: BoopPosition, /) -> Iterable[kit.Cells]:
        """The mover's pieces, then the opponent's, then the cats.

        In the canonical state they lie earliest in the order ``a1``, ``b1``, ..., comparing the
        last of them first.
        """
        return p.mine, p.theirs, p.my_cats | p.their_cats

    def read_move(self, word: str, /) -> BoopMove:
        """A bare square is a kitten, and a line's ends come in either order."""
        return notation.typed_move(self, word)

    def describe(self) -> Sequence[str]:
        """The rules under this rule set and these parameters, then any variant's docstring."""
        return (*words.rules_in_words(self), *super().describe())

    def ending(self, p: BoopPosition, outcome: Outcome, /) -> Won:
        """The win, with the cats that made it."""
        cats = self.marked_win(p)
        return Won(p.mover.opponent, outcome.reason, tuple(Square(cat.name) for cat in cats))

    def status(self, p: BoopPosition, /) -> str:
        """The outcome, or who is to place or graduate."""
        return str(self.outcome(p) or f"{p.mover} to {p.phase}")

    def caption(self, p: BoopPosition, player: Player | None, /) -> Iterator[str]:
        """A player's pool, and then any fields that a variant adds."""
        if player:
            yield f"{p.pools()[player]} in the pool"
        yield from super().caption(p, player)

    def marked_win(self, p: BoopPosition, /) -> kit.Cells:
        """The line of cats, or else all of them."""
        return self.board.lines(p.their_cats, LINE) or p.their_cats

    def summarize_moves(self, p: BoopPosition, moves: Sequence[BoopMove], /) -> Iterator[str]:
        """A line for each kind of move."""
        for kind in Kind:
            if places := [move for move in moves if isinstance(move, Place) and move.kind is kind]:
                yield f"place a {kind} on any of the {len(places)} empty squares, as in {places[0]}"
        for move_type, action in ((Graduate, "graduate a line"), (Lift, "lift one piece")):
            if choices := [str(move) for move in moves if isinstance(move, move_type)]:
                yield f"{action}: {' '.join(choices)}"

    def click_orders(self, p: BoopPosition, move: BoopMove, /) -> Iterator[Sequence[str]]:
        """A line may be clicked from either end."""
        for order in super().click_orders(p, move):
            yield order
            if isinstance(move, Graduate):
                other_end = {str(move.start): str(move.end), str(move.end): str(move.start)}
                yield [other_end.get(name, name) for name in order]

    def svg(self, p: BoopPosition, events: Sequence[object], /) -> str:
        """A quilted bed between the two pools."""
        from abstract_games.games.boop.picture import Painter

        return Painter(self).draw(p, events)
