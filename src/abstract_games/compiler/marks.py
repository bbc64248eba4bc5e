"""How the kit tells the compiler what its own classes and functions are. It is quick to import."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

SAME_AS: dict[object, object] = {}
LEFT_OUT: dict[object, tuple[int, str]] = {}


class Fixed:
    """An object whose attributes are set once, so that a rule may read them."""

    __slots__ = ()


class Pure(Fixed):
    """One that holds none of an author's code, so that its methods may run while compiling."""

    __slots__ = ()

    def __fingerprint__(self) -> str:
        """Text that two of them share only if they are equal."""
        return repr(self)


class Packed(Pure):
    """One that dissolves into its slots. Its constructor takes them in order, and does no more."""

    __slots__ = ()


def same_as(meaning: object) -> Callable[[F], F]:
    """Mark a function as a quicker way to do what another, which the compiler knows, does."""

    def marked(function: F) -> F:
        SAME_AS[function] = meaning
        return function

    return marked


def leaves_out(place: int, name: str) -> Callable[[F], F]:
    """Mark an argument that is only ever shown to people, so that compiled code skips it."""

    def marked(function: F) -> F:
        LEFT_OUT[function] = place, name
        return function

    return marked


def either(first: Callable[[], T], _second: Callable[[], T]) -> T:
    """Two ways to get the same value. The compiler takes the second if it refuses the first."""
    return first()
