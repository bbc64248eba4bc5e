"""What runs a game's rules for its states, just as they are written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, NoReturn, TypeVar

import attrs

from abstract_games.core.errors import IllegalMoveError
from abstract_games.core.outcome import Outcome
from abstract_games.kit.appearance import Appearance
from abstract_games.kit.cells import Cells
from abstract_games.kit.history import History, Repeats
from abstract_games.kit.identity import settings_of
from abstract_games.kit.motions import Rearrangement
from abstract_games.kit.moves import wrong_result
from abstract_games.kit.past import NO_PAST, LeavesWithPast, Past, past_of
from abstract_games.kit.past import Leaves as Leaves
from abstract_games.kit.piles import Counts
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Entry, Rulebook

P = TypeVar("P", bound=Position)
M = TypeVar("M")


class Held(Generic[P, M]):
    """All that a state holds. Only an engine makes one."""

    __slots__ = ("_engine", "_leaves", "_position", "outcome")

    _engine: Engine[P, M]
    _leaves: Leaves
    _position: P
    """Set only by an engine that runs the rules as they are written."""
    outcome: Outcome | None
    """How the game ended, or ``None`` while it goes on."""

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    __delattr__ = __setattr__


_set_engine, _set_leaves, _set_position, _set_outcome = (
    vars(Held)[name].__set__ for name in Held.__slots__
)


class Engine(Generic[P, M]):
    """States of one game are equal whichever engine they have, so a subclass can be quicker."""

    is_machine_code = False

    def __init__(
        self, game: Appearance[P, M], rulebook: Rulebook[P, M], state_type: type[Held[P, M]]
    ) -> None:
        self.game, self.rulebook, self.state_type = game, rulebook, state_type
        self.layout = rulebook.layout
        self.identity = game._identity.makers, settings_of(game)
        self.repeats: Repeats[P] | None = None
        if isinstance(game, History):
            self.repeats = Repeats(game, self.layout, game.start())

    def is_like(self, other: Engine[P, M]) -> bool:
        """Whether the two play the same game, under the same rules."""
        return other is self or other.identity == self.identity

    def legal_moves(self, state: Held[P, M]) -> tuple[M, ...]:
        return () if state.outcome else self.rulebook.legal_moves(self.position(state))

    def apply(self, state: Held[P, M], move: M) -> Held[P, M]:
        position = self.position(state)
        action, family, _, _ = self._legal_entry(state, position, move)
        after = family.kind.effect(position, *family.kind.given, *action.cells)
        if not isinstance(after, self.layout.position_type):
            raise wrong_result(family.kind.effect, f"return a {self.layout.position_type.__name__}")
        return self.following(state, self.state(after)) if self.repeats else self.state(after)

    def following(self, before: Held[P, M], after: Held[P, M]) -> Held[P, M]:
        """In a game with a history, give a state that a move has just made its past."""
        compared = self.compared(after._leaves)
        if compared[-1]:
            return after
        return self._given(after, compared[:-1], past_of(before._leaves).plus(self.key(before)))

    def with_past(self, leaves: Leaves, keys: Iterable[Leaves]) -> Held[P, M]:
        state, past = self.restored(leaves, self.outcome_of(leaves)), Past.of(keys)
        return state if past == NO_PAST else self._given(state, self.key(state), past)

    def _given(self, new: Held[P, M], key: Leaves, past: Past) -> Held[P, M]:
        leaves = LeavesWithPast(new._leaves)
        leaves.key, leaves.past = key, past
        _set_leaves(new, leaves)
        if self.repeats and not new.outcome and (earlier := past.times(key)):
            _set_outcome(new, self.repeats.outcome(leaves, earlier + 1))
        return new

    def key(self, state: Held[P, M]) -> Leaves:
        """What stands for the state's position in the past of later ones."""
        leaves = state._leaves
        return leaves.key if isinstance(leaves, LeavesWithPast) else self.compared(leaves)[:-1]

    def compared(self, leaves: Leaves) -> tuple[int, ...]:
        assert self.repeats
        return self.repeats.compared(leaves)

    def rearranged(self, state: Held[P, M], by: Rearrangement) -> Held[P, M]:
        """The state with everything on the board moved, in its past too."""
        now = self.layout.rearranged(state._leaves, by)
        if not isinstance(state._leaves, LeavesWithPast):
            return self.restored(now, self.outcome_of(now))
        keys = state._leaves.past.keys()
        earlier = (self.layout.rearranged(each, by) for each in keys)
        return self.with_past(now, (self.compared(each)[:-1] for each in earlier))

    def _legal_entry(self, state: Held[P, M], position: P, move: M) -> Entry[P, M]:
        """The move's entry, or else its refusal, by the first rule that leaves it out."""
        if (entry := self.rulebook.entry(move)) is None:
            raise IllegalMoveError(state, move, "not-a-move", self.rulebook.not_a_move(move))
        if state.outcome:
            raise IllegalMoveError(state, move, "game-over", f"the game is over: {state.outcome}")
        family, bit = entry.family, entry.action.bit
        if not family.allows(position, bit):
            rule = family.kind.refusing(position, family.candidates, bit)
            message = rule.message if isinstance(rule.message, str) else rule.message(move)
            raise IllegalMoveError(state, move, rule.code, message)
        return entry

    def state(self, position: P) -> Held[P, M]:
        leaves = self.layout.leaves(position)
        if not self.layout.is_exact(position):
            position = self.layout.position(leaves)
        state = self.holding(leaves, self.game._outcome(position))
        _set_position(state, position)
        return state

    def restored(self, leaves: Leaves, outcome: Outcome | None) -> Held[P, M]:
        """The state with these leaves, whose outcome is known."""
        state = self.holding(leaves, outcome)
        _set_position(state, self.layout.position(leaves))
        return state

    def holding(self, leaves: Leaves, outcome: Outcome | None) -> Held[P, M]:
        state = object.__new__(self.state_type)
        _set_engine(state, self)
        _set_leaves(state, leaves)
        _set_outcome(state, outcome)
        return state

    def position(self, state: Held[P, M]) -> P:
        return state._position

    def start(self) -> Held[P, M]:
        return self.state(self.game.start())

    def refresh(self) -> None:
        """Notice any change to the rules' code. As written, they need do nothing."""

    def outcome_of(self, leaves: Sequence[int]) -> Outcome | None:
        return self.game._outcome(self.layout.position(leaves))

    def may_end(self, leaves: Sequence[int]) -> bool:
        return bool(self.game.may_end(self.layout.position(leaves)))

    def planes(self, leaves: Sequence[int]) -> tuple[int, ...]:
        """Each plane of the observation as one integer, to be read by :attr:`plane_types`."""
        return self.game._plane_integers(self.layout.position(leaves), self.plane_types)

    @cached_property
    def plane_types(self) -> tuple[type, ...]:
        planes = self.game.planes(self.game.start())
        return tuple(next((it for it in (Cells, Counts) if isinstance(p, it)), int) for p in planes)

    def observed(self, leaves: Sequence[int]) -> bytes:
        """The observation, a byte for each entry."""
        cells = self.layout.board._size
        flat = b"".join(
            [
                f"{plane:0{cells}b}".encode().translate(_DIGITS)[::-1]
                if kind is Cells
                else plane.to_bytes(cells, "little")
                if kind is Counts
                else plane.to_bytes() * cells
                for kind, plane in zip(self.plane_types, self.planes(leaves), strict=True)
            ]
        )
        if self.game.planes_last:
            return b"".join([flat[cell::cells] for cell in range(cells)])
        return flat

    def observation(self, leaves: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.observed(leaves))


_DIGITS = bytes.maketrans(b"01", b"\0\1")
