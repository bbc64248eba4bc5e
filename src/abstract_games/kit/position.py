"""The bases of an author's position, moves and events, which make each a frozen record."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self, dataclass_transform

import attrs

from abstract_games.compiler.marks import same_as
from abstract_games.core.player import Player
from abstract_games.kit.cells import Cell, Cells
from abstract_games.kit.piles import Counts, Stacks


def partner_of(name: str) -> str | None:
    """The field that holds the same thing for the other player."""
    for own, other in (("my_", "their_"), ("their_", "my_")):
        if name.startswith(own):
            return other + name.removeprefix(own)
    return {"mine": "theirs", "theirs": "mine"}.get(name)


@same_as(attrs.evolve)
def _replace(p: Position, /, **changes: object) -> Position:
    """A position with new values for some fields: ``kit.replace(p, mine=p.mine | cell)``.

    mypy checks the names and types of the fields. ``p.replace(...)`` is the same function, but no
    type checker can check that.
    """
    cls, fields = type(p), p.__dict__ | changes
    if len(fields) != cls._stored:
        return attrs.evolve(p, **changes)  # type: ignore[misc]
    _set(changed := _new(cls), "__dict__", fields)
    return changed


_new, _set = object.__new__, object.__setattr__

if TYPE_CHECKING:  # mypy checks the fields in a call of this function alone
    from dataclasses import replace as replace
else:
    replace = _replace
    replace.__name__ = replace.__qualname__ = "replace"


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(attrs.field,))
class _KeywordRecord:
    __slots__ = ("__dict__", "_empty")

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        attrs.frozen(cls, slots=False, kw_only=True)


class Position(_KeywordRecord):
    """All that decides how a game goes on, seen from the side of the player to move.

    Subclass it with a field for each thing: :class:`Cells` (where a kind of piece is),
    :class:`Stacks`, :class:`Counts`, :class:`Walls`, ``int``, ``bool`` or an ``Enum``. What each
    player has one of is a pair of fields, ``mine`` and ``theirs`` or ``my_kings`` and
    ``their_kings``.

    :raises TypeError: for a subclass that has one field of a pair without the other.
    """

    mover: Player = Player.FIRST
    """The player to move."""

    marks: ClassVar[tuple[str, ...]] = ()
    """The names of any :class:`Cells` fields that are no pieces, such as the cell last played."""

    __attrs_attrs__: ClassVar[tuple[attrs.Attribute[object], ...]]
    _partners: ClassVar[tuple[tuple[str, str], ...]] = ()
    _names: ClassVar[tuple[str, ...]] = ()
    _may_be_pieces: ClassVar[tuple[str, ...]] = ()
    _may_be_stacks: ClassVar[tuple[str, ...]] = ()
    _stored: ClassVar[int] = 0
    """How many fields there are, if they can be copied with no call of the constructor."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        cls._names = tuple(field.name for field in attrs.fields(cls) if field.name != "mover")
        cls._partners = tuple((name, other) for name in cls._names if (other := partner_of(name)))
        cls._may_be_pieces = tuple(it for it in _that_may_be(Cells, cls) if it not in cls.marks)
        cls._may_be_stacks = _that_may_be(Stacks, cls)
        cls._stored = len(attrs.fields(cls)) * _only_stores(cls)
        if unknown := {*cls.marks} - {*cls._names}:
            raise TypeError(
                f"{cls.__name__}.marks is a tuple of its fields, unlike {min(unknown)!r}"
            )
        for name, other in cls._partners:
            if other not in cls._names:
                raise TypeError(f"{cls.__name__} has the field {name}, so it needs {other} too")

    if TYPE_CHECKING:

        def replace(self, **changes: object) -> Self: ...

    else:
        replace = _replace

    def end_turn(self) -> Self:
        """The same position with the opponent to move, so that mine and theirs change places."""
        turned = {name: getattr(self, other) for name, other in self._partners}
        for name in self._may_be_stacks:
            if isinstance(value := turned.get(name, getattr(self, name)), Stacks):
                turned = {**turned, name: value.exchanged()}
        return self.replace(mover=self.mover.opponent, **turned)

    def _pieces(self) -> dict[str, Cells]:
        names = self._may_be_pieces
        return {
            name: getattr(self, name) for name in names if isinstance(getattr(self, name), Cells)
        }

    @property
    def occupied(self) -> Cells:
        """The cells that hold a piece of any :class:`Cells` field."""
        board, found = None, 0
        for name in self._may_be_pieces:
            if isinstance(cells := getattr(self, name), Cells):
                board, found = cells._board, found | cells._bits
        if board is None:
            raise TypeError(f"{type(self).__name__} has no Cells field, so no cell is occupied")
        return Cells(board, found)

    @property
    @same_as(lambda p: ~p.occupied)
    def empty(self) -> Cells:
        """The cells that are not :attr:`occupied`."""
        if (empty := getattr(self, "_empty", None)) is None:
            _set(self, "_empty", empty := ~self.occupied)
        return empty

    def without(self, cells: Cells, /) -> Self:
        """With whatever pieces are on these cells taken off the board."""
        return self.replace(**{name: each - cells for name, each in self._pieces().items()})

    def _moved(self, source: Cell, target: Cells, /) -> Self:
        change = source | target
        pieces = self._pieces().items()
        return self.replace(**{name: it ^ change if source in it else it for name, it in pieces})

    @same_as(_moved)
    def moved(self, source: Cell, target: Cells, /) -> Self:
        """With the piece on one cell moved to an empty one, or off the board if there is none."""
        change, changed = source | target, {}
        for name in self._may_be_pieces:
            if isinstance(cells := getattr(self, name), Cells) and source in cells:
                changed[name] = cells ^ change
        return self.replace(**changed)

    def turned(self, part: Cells, turns: int = 1, /) -> Self:
        """With a part of the grid turned, as by :meth:`Cells.turned`. Walls stay where they are."""
        turned = {
            name: getattr(self, name).turned(part, turns)
            for name in self._names
            if isinstance(getattr(self, name), (Cells, Stacks, Counts))
        }
        return self.replace(**turned)


def _that_may_be(kind: type, cls: type[Position]) -> tuple[str, ...]:
    """The fields that are not declared to be of another of the kit's own types."""
    others = {"int", "bool", "Player", "Cells", "Stacks", "Counts", "Walls"} - {kind.__name__}
    return tuple(
        field.name
        for field in cls.__attrs_attrs__
        if getattr(field.type, "__name__", str(field.type)).removeprefix("kit.") not in others
    )


def _only_stores(cls: type[Position]) -> bool:
    return not any(
        hasattr(cls, hook) for hook in ("__attrs_pre_init__", "__attrs_post_init__")
    ) and all(
        field.init and field.alias == field.name and not (field.converter or field.validator)
        for field in cls.__attrs_attrs__
    )


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
class _Record:
    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        attrs.frozen(cls, slots=False)


class Event(_Record):
    """Something that a move does, for :func:`report`. Subclass it with a field for each fact.

    Define ``__str__`` to give it as a sentence.
    """


class Move(_Record):
    """A kind of move. Subclass it with a field for each thing that the player chooses.

    A move is written as its fields with hyphens between them, or as its class's name in small
    letters if it has none. Define ``__str__`` for any other notation.

    >>> class Step(kit.Move):
    ...     source: str
    ...     target: str
    >>> print(Step("a2", "a3"))
    a2-a3
    """

    def __str__(self) -> str:
        fields = attrs.astuple(self, recurse=False)  # type: ignore[arg-type]
        return "-".join(map(str, fields)) or type(self).__name__.lower()
