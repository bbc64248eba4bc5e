"""What an author declares about how a game is drawn. Each part is checked when it is made."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol, TypeAlias, TypeVar, final, get_args

import attrs

from abstract_games.core.player import Player
from abstract_games.core.wording import listed, printable, quoted
from abstract_games.render.colours import is_colour

Shape: TypeAlias = Literal[
    "disc", "stone", "crowned", "ring", "cross", "square", "triangle", "diamond", "star", "dome",
    "pawn", "knight", "bishop", "rook", "queen", "king",
    "seed", "level",
]  # fmt: skip
Pattern: TypeAlias = Literal["plain", "checkered", "holes", "dimples", "sides", "lines"]
Style: TypeAlias = Literal["outline", "tint", "dot", "claimed"]

T = TypeVar("T")
_Check: TypeAlias = Callable[[str, object], object]


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def checked(check: _Check) -> Callable[[object, _Named, T], object]:
    """A validator for attrs, whose errors begin like ``Look.colours``."""
    return lambda made, field, value: check(f"{type(made).__name__}.{field.name}", value)


def of_type(kind: type, wanted: str) -> _Check:
    def check(what: str, value: object) -> None:
        if not isinstance(value, kind):
            raise TypeError(f"{what} must be {wanted}, not {quoted(value)}")

    return check


def optional(check: _Check) -> _Check:
    return lambda what, value: value is None or check(what, value)


def one_of(choices: object) -> _Check:
    def check(what: str, value: object) -> None:
        if value not in get_args(choices):
            known = listed(map(quoted, get_args(choices)), "or")
            raise ValueError(f"{what} must be {known}, not {quoted(value)}")

    return check


def _text(wanted: str, is_right: Callable[[str], object]) -> _Check:
    def check(what: str, value: object) -> None:
        of_type(str, wanted)(what, value)
        if not is_right(str(value)) or printable(str(value)) != value:
            raise ValueError(f"{what} must be {wanted}, not {quoted(value)}")

    return check


a_colour = _text("a colour, such as 'teal', '#c8372d' or 'rgb(200 55 45)'", is_colour)
a_player = of_type(Player, "an ag.Player")
_words = _text("a word or a few, on one line", str.strip)
_letters = _text("one to four characters with no space", lambda it: re.fullmatch(r"\S{1,4}", it))
_glyph = _text("a character or a few, with no space", lambda it: re.fullmatch(r"\S{0,12}", it))


def _pair(check: _Check) -> _Check:
    def check_both(what: str, value: object) -> None:
        if not isinstance(value, tuple) or len(value) != 2:
            error = ValueError if isinstance(value, tuple) else TypeError
            raise error(f"{what} must be a pair, player 1's and player 2's, not {quoted(value)}")
        for each in value:
            check(f"each of {what}", each)

    return check_both


def _one_or_pair(check: _Check) -> _Check:
    return lambda what, value: (_pair(check) if isinstance(value, tuple) else check)(what, value)


def _names(what: str, value: object) -> None:
    if isinstance(value, str) or not isinstance(value, Sequence):
        raise TypeError(f"{what} must be a tuple of names, not {quoted(value)}")
    for each in value:
        _words(f"each of {what}", each)


def _by_name(check: _Check) -> _Check:
    def check_all(what: str, value: object) -> None:
        if not isinstance(value, Mapping):
            raise TypeError(f"{what} must be a dict, not {quoted(value)}")
        for name, each in value.items():
            _words(f"each key of {what}", name)
            check(f"{what}[{quoted(name)}]", each)

    return check_all


def _size(what: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{what} must be a number, not {quoted(value)}")
    if not 0.1 <= value <= 1.5:
        raise ValueError(f"{what} must be from 0.1 to 1.5, not {value}")


@final
@attrs.frozen
class Figure:
    """How one kind of piece is shown.

    The shape, letter, glyph and colour can each be a pair: player 1's, and player 2's.

    :raises TypeError: if a value is of the wrong type.
    :raises ValueError: for an unknown shape, text that is no colour, or a size out of range.
    """

    shape: Shape | tuple[Shape, Shape] | None = attrs.field(
        default=None, validator=checked(optional(_one_or_pair(one_of(Shape))))
    )
    """Its outline in the picture. By default that is the look's."""
    letter: str | tuple[str, str] | None = attrs.field(
        default=None, kw_only=True, validator=checked(optional(_one_or_pair(_letters)))
    )
    """What stands for it in the text board and the notation. Where both players have the kind, one
    letter is a capital for player 1 and small for player 2."""
    glyph: str | tuple[str, str] = attrs.field(
        default="", kw_only=True, validator=checked(_one_or_pair(_glyph))
    )
    """A character that the picture prints on it."""
    colour: str | tuple[str, str] | None = attrs.field(
        default=None, kw_only=True, validator=checked(optional(_one_or_pair(a_colour)))
    )
    """Its colour, if that is not its owner's."""
    size: float = attrs.field(default=1, kw_only=True, validator=checked(_size))
    """How large it is beside other pieces, from 0.1 to 1.5."""
    hollow: bool = attrs.field(
        default=False, kw_only=True, validator=checked(of_type(bool, "True or False"))
    )
    """Whether it has a hole in its top."""
    owner: Player | None = attrs.field(
        default=None, kw_only=True, validator=checked(optional(a_player))
    )
    """For a kind that only one player has, such as the fox among geese: whose it is."""


def _frozen_list(value: tuple[str, str]) -> tuple[str, str]:
    return tuple(value) if isinstance(value, list) else value


@final
@attrs.frozen(kw_only=True)
class Look:
    """How a game is shown: its picture, its text board, and what is clicked.

    A colour is a name of CSS, ``#`` with hexadecimal digits, or a call such as ``rgb(200 55 45)``.

    :raises TypeError: if a value is of the wrong type.
    :raises ValueError: for an unknown shape or pattern, or text that is no colour.
    """

    piece: str = attrs.field(default="piece", validator=checked(_words))
    """What one of ``mine`` and ``theirs``, or of a stack, is called."""
    colours: tuple[str, str] = attrs.field(
        default=("#2f2b3a", "#fbf6ea"), converter=_frozen_list, validator=checked(_pair(a_colour))
    )
    """The pieces of player 1 and of player 2."""
    surface: str = attrs.field(default="#e4bd7d", validator=checked(a_colour))
    """The board."""
    shape: Shape | tuple[Shape, Shape] = attrs.field(
        default="disc", validator=checked(_one_or_pair(one_of(Shape)))
    )
    """The outline of the players' pieces, unless their figure has its own."""
    pattern: Pattern = attrs.field(default="plain", validator=checked(one_of(Pattern)))
    """A grid's cells. ``lines`` puts the pieces on intersections. ``sides`` paints the first and
    last rank's edges in player 1's colour, and the other two in player 2's."""
    figures: Mapping[str, Figure] = attrs.field(
        factory=dict, hash=False, validator=checked(_by_name(of_type(Figure, "a kit.Figure")))
    )
    """The figure of each kind of piece. The kind of ``my_kings`` is ``king``."""
    trays: Mapping[str, Sequence[str]] = attrs.field(
        factory=dict, hash=False, validator=checked(_by_name(_names))
    )
    """Rows of places beside the board: each tray's title, and the names of its places."""
    hidden: Sequence[str] = attrs.field(default=(), hash=False, validator=checked(_names))
    """The fields that are not to be listed under the board."""
