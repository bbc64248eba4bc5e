"""Kinds of move: which moves there are, the conditions on them, and what they do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from types import GeneratorType, NoneType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar, TypeVarTuple, final

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Fixed, Packed, leaves_out, same_as
from abstract_games.core.wording import quoted
from abstract_games.kit.boards import Board
from abstract_games.kit.cells import Cell, Cells, Direction, Pairs
from abstract_games.kit.grids import Grid
from abstract_games.kit.numbering import Numbering
from abstract_games.kit.position import Position
from abstract_games.kit.walls import Walls

P = TypeVar("P", bound=Position)
M = TypeVar("M")
M_co = TypeVar("M_co", covariant=True)
Given = TypeVarTuple("Given")
Candidates: TypeAlias = Cells | Pairs | Walls

if TYPE_CHECKING:  # Python 3.11 has no defaults for type variables, but its checkers have
    import typing_extensions

    Refused = typing_extensions.TypeVar("Refused", contravariant=True, default=Any)
else:
    Refused = TypeVar("Refused", contravariant=True)


@final
@leaves_out(1, "message")
class Rule(Packed, Generic[Refused]):
    """One condition on a kind of move. A move is refused by the first that leaves it out."""

    __slots__ = ("_code", "_message", "_allowed")  # noqa: RUF023

    def __init__(
        self,
        code: str,
        message: str | Callable[[Refused], str],
        allowed: bool | Cells | Pairs | Walls,
    ) -> None:
        self._code, self._message, self._allowed = code, message, allowed

    @property
    def code(self) -> str:
        """The refusal's stable name, such as ``square-occupied``."""
        return self._code

    @property
    def message(self) -> str | Callable[[Refused], str]:
        """Its sentence, or a function that makes one from the refused move."""
        return self._message

    @property
    def allowed(self) -> bool | Cells | Pairs | Walls:
        """What the condition lets through: all or nothing, or some cells, pairs or walls."""
        return self._allowed


Conditions: TypeAlias = Iterator[Rule[Refused]]
Faults: TypeAlias = Iterator[str]

_NOT_RULES = (Rule, Cells, Pairs, Walls, bool, NoneType)
_MOST_CELLS_OF_A_MATRIX = 64


class Action(NamedTuple):
    """One move of a kind."""

    move: object
    bit: int
    cells: tuple[Cells | Walls, ...]
    clicks: tuple[str, ...]


def wrong_result(rule: object, wanted: str) -> TypeError:
    code = getattr(rule, "__code__", None)
    name = f"{code.co_filename}:{code.co_firstlineno}: {code.co_name}()" if code else repr(rule)
    return TypeError(f"{name} must {wanted}")


class MoveKind(Fixed, Generic[P, M_co]):
    """What :func:`cell_moves` and its like make, for :meth:`Game.moves` to yield."""

    is_sparse = False
    """Whether it has many bits, of which few are ever legal at once."""

    def __init__(
        self,
        conditions: Callable[..., Iterable[Rule]],
        effect: Callable[..., P],
        given: tuple[object, ...],
        listing: Callable[[Board], tuple[Candidates, Iterable[Action]]],
    ) -> None:
        self._conditions, self._effect = by_name(conditions), by_name(effect)
        self.listing = listing
        self.given = self.given_to_conditions = given

    @property
    def conditions(self) -> Callable[..., Iterable[Rule]]:
        """The function that yields each :class:`Rule`."""
        owner, name = self._conditions
        return getattr(owner, name) if name else owner  # type: ignore[return-value]

    @property
    def effect(self) -> Callable[..., P]:
        """The function that gives the position after the move."""
        owner, name = self._effect
        return getattr(owner, name) if name else owner  # type: ignore[return-value]

    def on(self, board: Board) -> MoveKind[P, M_co]:
        """The same moves, in the form that suits this board."""
        return self

    def signature(self) -> tuple[object, ...]:
        """Equal for two kinds of one game's class only if they do the same."""
        functions = (name or owner for owner, name in (self._conditions, self._effect))
        return type(self), *functions, self.given, self.given_to_conditions

    def _legal(self, position: P, left: Candidates) -> int:
        conditions = self.conditions
        return self._sifted(conditions, conditions(position, *self.given_to_conditions), left)

    @same_as(_legal)
    def legal(self, position: P, left: Candidates) -> int:
        """The bits of the legal moves, among these candidates. The usual rules take a short cut."""
        owner, name = self._conditions
        conditions: Any = getattr(owner, name) if name else owner
        rules = conditions(position, *self.given_to_conditions)
        if type(rules) is not GeneratorType:
            return self._sifted(conditions, rules, left)
        for rule in rules:
            if (allowed := rule._allowed if type(rule) is Rule else None) is False:
                return 0
            if type(allowed) is type(left):
                left &= allowed  # type: ignore[operator]
            elif allowed is not True:
                return self._sifted(conditions, chain([rule], rules), left)
        return self._bits_of(left)

    def any_legal(self, position: P, left: Candidates) -> bool:
        """Whether :meth:`legal` has any bit."""
        return self.legal(position, left) != 0

    def allows(self, position: P, left: Candidates, bit: int) -> bool:
        """Whether :meth:`legal` has this bit."""
        return self.legal(position, left) >> bit & 1 != 0

    def refusing(self, position: P, left: Candidates, bit: int) -> Rule:
        """The first rule that leaves out a move which is not legal."""
        for rule in self.conditions(position, *self.given_to_conditions):
            if not isinstance(rule.allowed, bool):
                left &= rule.allowed  # type: ignore[operator]
            if rule.allowed is False or not self._bits_of(left) >> bit & 1:
                return rule
        raise inconstant(self.conditions)

    def _sifted(self, conditions: object, rules: Iterable[Rule], left: Candidates) -> int:
        """The bits of those candidates that pass the rules, which came from these conditions."""
        if isinstance(rules, _NOT_RULES):
            raise _no_rule(conditions, rules)
        kind = Cells if isinstance(left, Cells) else Pairs if isinstance(left, Pairs) else Walls
        for rule in rules:
            if not isinstance(rule, Rule):
                raise _no_rule(conditions, rule)
            if (allowed := rule._allowed) is False:
                return 0
            if isinstance(allowed, kind):
                left &= allowed  # type: ignore[operator]
            elif allowed is not True:
                raise _wrong_kind(rule, kind)
        return self._bits_of(left)

    def _bits_of(self, allowed: Candidates) -> int:
        return allowed._matrix if isinstance(allowed, Pairs) else allowed._bits


Moves: TypeAlias = Iterator[MoveKind[P, M_co]]


def _wrong_kind(rule: Rule, kind: type) -> TypeError:
    wanted = "Pairs, such as sources.to(targets)" if kind is Pairs else kind.__name__
    return TypeError(f"the rule {rule.code} must allow True, False or {wanted}")


def by_name(function: Callable[..., object]) -> tuple[object, str]:
    """A method is looked up each time that it is called, so that one can replace it."""
    owner, plain = getattr(function, "__self__", None), getattr(function, "__func__", function)
    if isinstance(owner, Fixed):
        # A lambda that has been put in a method's place does not bear its name.
        held = (name for it in type(owner).__mro__ for name in vars(it) if vars(it)[name] is plain)
        for name in chain([getattr(function, "__name__", "")], held):
            if getattr(owner, name, None) == function:
                return owner, name
    return function, ""


def inconstant(conditions: object) -> TypeError:
    return wrong_result(conditions, "give the same rules each time, for one position")


def _no_rule(conditions: object, thing: object) -> TypeError:
    given = "a Rule that is not yielded" if isinstance(thing, Rule) else quoted(thing)
    wanted = f"yield a kit.Rule(code, message, allowed) for each condition, not give {given}"
    return wrong_result(conditions, wanted)


def pair_action(move: object, bit: int, source: Cell, target: Cell) -> Action:
    return Action(move, bit, (source, target), (source.name, target.name))


def cell_moves(
    make: Callable[[*Given, str], M_co],
    conditions: Callable[[P, *Given], Iterable[Rule[M_co]]],
    effect: Callable[[P, *Given, Cell], P],
    *given: *Given,
    on: Cells | None = None,
) -> MoveKind[P, M_co]:
    """A move for each cell, such as placing a piece there. Its conditions allow cells.

    :param make: makes the move from the cell's name. Usually it is the move's class.
    :param conditions: yields each :class:`Rule`, given the position.
    :param effect: gives the position after the move, given the position and the cell.
    :param given: any further values, such as a kind of piece, which all three functions then get
        before the cell.
    :param on: the only cells on which such a move can ever be made; by default, all.
    """

    def listing(board: Board) -> tuple[Cells, Iterable[Action]]:
        cells = board.all if on is None else board.all & on
        return cells, (Action(make(*given, c.name), c.index, (c,), (c.name,)) for c in cells)

    return MoveKind(conditions, effect, given, listing)


class _PairKind(MoveKind[P, M_co]):
    def on(self, board: Board) -> MoveKind[P, M_co]:
        return self if board._size <= _MOST_CELLS_OF_A_MATRIX else _NumberedPairKind(self, board)


class _NumberedPairKind(MoveKind[P, M_co]):
    """Only the pairs that are moves have a bit."""

    is_sparse = True

    def __init__(self, kind: MoveKind[P, M_co], board: Board) -> None:
        pairs, actions = kind.listing(board)
        assert isinstance(pairs, Pairs)
        numbered = (action._replace(bit=bit) for bit, action in enumerate(actions))
        every = board.all.to(board.all)
        super().__init__(kind.conditions, kind.effect, kind.given, lambda _: (every, numbered))
        self._numbering = Numbering(pairs)

    def signature(self) -> tuple[object, ...]:
        return *super().signature(), self._numbering.rows

    def _bits_of(self, allowed: Candidates) -> int:
        assert isinstance(allowed, Pairs)
        return self._numbering.bits_of(allowed)


def pair_moves(
    make: Callable[[*Given, str, str], M_co],
    conditions: Callable[[P, *Given], Iterable[Rule[M_co]]],
    effect: Callable[[P, *Given, Cell, Cell], P],
    *given: *Given,
    among: Pairs | None = None,
) -> MoveKind[P, M_co]:
    """A move from each cell to each other. Its conditions allow pairs.

    The parameters are those of :func:`cell_moves`, with a source and a target for the cell.

    :param among: the only pairs that can ever be such a move; by default, all.
    """

    def listing(board: Board) -> tuple[Pairs, Iterable[Action]]:
        pairs = board.all.to(board.all)
        pairs = pairs if among is None else pairs & among
        return pairs, (
            pair_action(make(*given, a.name, b.name), a.index * board._size + b.index, a, b)
            for a, b in pairs
        )

    return _PairKind(conditions, effect, given, listing)


def step_moves(
    make: Callable[[*Given, str, str], M_co],
    conditions: Callable[[P, *Given, Direction], Iterable[Rule[M_co]]],
    effect: Callable[[P, *Given, Cell, Cell], P],
    direction: Direction,
    *given: *Given,
    on: Cells | None = None,
) -> MoveKind[P, M_co]:
    """A move from each cell of a grid to the one that lies this step away.

    The conditions get the direction, and allow the cells to start from. ``make`` and ``effect``
    get the source and the target. Any ``given`` values come before those, as in :func:`cell_moves`.

    :param on: the only cells from which such a move can ever start; by default, all.
    """

    def listing(board: Board) -> tuple[Cells, Iterable[Action]]:
        sources = board.all.step(direction.times(-1)) & (board.all if on is None else on)
        steps = ((source, source.step(direction).first()) for source in sources)
        return sources, (pair_action(make(*given, a.name, b.name), a.index, a, b) for a, b in steps)

    kind: MoveKind[P, M_co] = MoveKind(conditions, effect, given, listing)
    kind.given_to_conditions = (*given, direction)
    return kind


class _ColumnKind(MoveKind[P, M_co]):
    def _bits_of(self, allowed: Candidates) -> int:
        grid, found = allowed._board, super()._bits_of(allowed)
        assert isinstance(grid, Grid)
        for doubling in range((grid.ranks - 1).bit_length()):
            found |= found >> (grid.files << doubling)
        return found & bits.ones(grid.files)


def column_moves(
    make: Callable[[*Given, str], M_co],
    conditions: Callable[[P, *Given], Iterable[Rule[M_co]]],
    effect: Callable[[P, *Given, Cells], P],
    *given: *Given,
) -> MoveKind[P, M_co]:
    """A move for each file of a grid, which is legal if the conditions allow a cell of it.

    ``make`` gets the file's letter, and ``effect`` its cells. Any ``given`` values come before
    those, as in :func:`cell_moves`.
    """

    def listing(board: Board) -> tuple[Cells, Iterable[Action]]:
        if not isinstance(board, Grid) or not board.letters:
            raise TypeError(f"only a grid with lettered files has columns, unlike {board!r}")
        files = ((at, letter, board.file(at)) for at, letter in enumerate(board.letters))
        return board.all, (
            Action(make(*given, letter), at, (cells,), (letter,))
            for at, letter, cells in files
            if cells
        )

    return _ColumnKind(conditions, effect, given, listing)


class _SingleKind(MoveKind[P, M_co]):
    def _bits_of(self, allowed: Candidates) -> int:
        return 1 if allowed else 0


def single_move(
    move: M,
    conditions: Callable[[P, *Given], Iterable[Rule[M]]],
    effect: Callable[[P, *Given], P],
    *given: *Given,
) -> MoveKind[P, M]:
    """One move that names no cell, such as a pass. It is made by a button.

    ``conditions`` and ``effect`` get the position, and then any ``given`` values.
    """
    return _SingleKind(
        conditions, effect, given, lambda board: (board.all, [Action(move, 0, (), (str(move),))])
    )
