"""The part of a game that is its rules: four members that every game writes, and a few more."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Generic, NoReturn, TypeVar, dataclass_transform

import attrs

from abstract_games.compiler.marks import Fixed
from abstract_games.core.abilities import MOST_MARGIN
from abstract_games.core.errors import ParameterError
from abstract_games.core.outcome import Outcome
from abstract_games.kit.boards import Board
from abstract_games.kit.identity import Identity, identity_of, settings_of
from abstract_games.kit.layout import Layout
from abstract_games.kit.look import check_look, notation_look
from abstract_games.kit.moves import MoveKind, wrong_result
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Rulebook
from abstract_games.kit.settings import parameter, parameters, settled
from abstract_games.render.look import Look

P = TypeVar("P", bound=Position)
M = TypeVar("M")


@dataclass_transform(
    frozen_default=True, kw_only_default=True, field_specifiers=(parameter, attrs.field)
)
class _Declared(Fixed):
    """So that type checkers take a game's parameters for the arguments of its constructor."""

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    __delattr__ = __setattr__


class Rules(_Declared, ABC, Generic[P, M]):
    if TYPE_CHECKING:
        rules: str = attrs.field(default="standard", kw_only=False)

    rule_sets: ClassVar[tuple[str, ...]] = ("standard",)
    """The names of the rule sets, the default first."""
    look: ClassVar[Look] = Look()
    """How the game is drawn."""

    _identity: ClassVar[Identity]
    _is_lowered: ClassVar[bool]

    def __init__(self, rules: str | None = None, **given: int | float | bool | str) -> None:
        text, values = settled(self.name, self.rule_sets, parameters(self), rules, given)
        vars(self).update(values, rules=text)
        for problem in self.parameter_faults():
            raise ParameterError(text, self.rule_sets, self.name, problem)

    def __init_subclass__(
        cls,
        name: str | None = None,
        title: str | None = None,
        lowered: bool = False,
        **options: object,
    ) -> None:
        super().__init_subclass__(**options)
        check_look(cls.__name__, cls.look)
        cls._identity, cls._is_lowered = identity_of(cls, name, title), lowered
        for base in cls.__mro__[: cls.__mro__.index(Rules)]:
            if isinstance(board := vars(base).get("board"), property) and board.fget:
                made_once = cached_property(board.fget)
                made_once.__set_name__(base, "board")
                base.board = made_once  # type: ignore[attr-defined]

    # What every game writes.

    @property
    @abstractmethod
    def board(self) -> Board:
        """The board: a class attribute, or a property if it depends on a parameter."""

    @abstractmethod
    def start(self) -> P:
        """The position before the first move."""

    @abstractmethod
    def moves(self) -> Iterable[MoveKind[P, M]]:
        """Each kind of move. Their order is that of the action indices."""

    @abstractmethod
    def outcome(self, p: P, /) -> Outcome | None:
        """How the game has ended, or ``None`` if it goes on. Then some move must be legal."""

    # What some games add.

    def limits(self) -> Mapping[str, int]:
        """The greatest value of an ``int`` or :class:`Counts` field, by name. By default 127.

        ``"seeds"`` stands for both ``my_seeds`` and ``their_seeds``. An ``int`` can have a limit of
        up to 16,383. A move that takes a count below 0, or past its limit, is a ``ValueError``.
        """
        return {}

    def faults(self, p: P, /) -> Iterable[str]:
        """Why a position that a user gives cannot be, if it cannot. By default nothing."""
        return ()

    def parameter_faults(self) -> Iterable[str]:
        """Why these parameters together make no game, if they do not. By default nothing."""
        return ()

    def may_end(self, p: P, /) -> bool:
        """``False`` only if the mover's turn cannot end the game, which saves searches work."""
        return True

    def final_margin(self, p: P, /) -> int:
        """By how much the winner of a finished game has won, from 1 to a million.

        A game that defines it is :class:`~abstract_games.Scored`. A subclass that has another
        :meth:`outcome` does not inherit it.
        """
        raise NotImplementedError

    def solver_hint(self, p: P, /) -> int:
        """A quick guess at how well the mover stands: the greater, the better.

        The solver tries the moves in the order that this suggests. A poor guess costs time, but
        cannot change an answer. A subclass that has another :meth:`outcome` does not inherit it.
        """
        return 0

    # What rules may ask.

    @property
    def name(self) -> str:
        """The name that :func:`~abstract_games.load` and records know the game by."""
        return self._identity.name

    @property
    def title(self) -> str:
        """The name that people know the game by."""
        return self._identity.title

    @cached_property
    def rule_set(self) -> str:
        """The name of the rule set, without the parameters."""
        return self.rules.partition(",")[0]

    def can_move(self, p: P, kind: type = object, /) -> bool:
        """Whether the conditions allow any move, or any of one class. Rules may call it.

        It does not ask whether the game is over, so :meth:`outcome` can use it.
        """
        for family in self._rulebook.families:
            if issubclass(family.move_type, kind) and family.any_legal(p):
                return True
        return False

    def moves_in(self, p: P, /) -> tuple[M, ...]:
        """The legal moves of a position. For messages and events: it cannot be compiled."""
        return () if self.outcome(p) else self._rulebook.legal_moves(p)

    @cached_property
    def _rulebook(self) -> Rulebook[P, M]:
        return self._new_rulebook()

    def _new_rulebook(self) -> Rulebook[P, M]:
        if not isinstance(self.board, Board):
            raise TypeError(f"the board of {self.name} must be a kit.Board, such as kit.Grid(8, 8)")
        look = notation_look(self, self._identity.makers)
        layout = Layout(self.board, self.start(), self.limits(), look)
        return Rulebook(self.name, layout, self.moves())

    def _outcome(self, p: P) -> Outcome | None:
        outcome = self.outcome(p)
        if outcome is not None and not isinstance(outcome, Outcome):
            raise wrong_result(self.outcome, "return an ag.Outcome, or None while the game goes on")
        return outcome

    def _margin(self, p: P) -> int:
        margin = self.final_margin(p)
        if not 1 <= margin <= MOST_MARGIN:
            raise ValueError(f"final_margin must be from 1 to {MOST_MARGIN:,}, not {margin}")
        return margin

    def _defines(self, hook: str) -> bool:
        """Whether the game has a hook of its own, and one that was written for its outcome."""
        last = next(it for it in type(self).__mro__ if hook in vars(it) or "outcome" in vars(it))
        return last is not Rules and hook in vars(last)

    def __eq__(self, other: object) -> bool:
        return other is self or (
            type(other) is type(self) and settings_of(other) == settings_of(self)
        )

    def __hash__(self) -> int:
        return hash((type(self), self.rules))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(rules={self.rules!r})"

    def __getstate__(self) -> dict[str, object]:
        return settings_of(self)
