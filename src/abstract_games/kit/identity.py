"""Which game a class is, and when two game objects are the same."""

from __future__ import annotations

import re
from functools import cached_property
from types import FunctionType
from typing import NamedTuple

APPEARANCE = frozenset(
    {
        "look",
        "describe",
        "status",
        "caption",
        "marked_regions",
        "marked_win",
        "ending",
        "summarize_moves",
        "text_spans",
        "svg",
        "pieces_in",
        "targets",
        "clicks",
        "click_orders",
        "move_meant",
        "readings",
        "evaluate",
        "solver_hint",
    }
)
"""The hooks that only show or judge a game. A class that defines no more makes no new game."""

_RENAMED = {
    "pieces": "pieces_in",
    "picture": "svg",
    "summary": "summarize_moves",
    "text_board": "text_spans",
}
_BOOKKEEPING = ("_abc_impl", "_identity", "_is_lowered", "__annotate_func__", "__repr__")


class Identity(NamedTuple):
    name: str
    title: str
    makers: tuple[type, ...]
    """The classes that have a say in the rules, in the order in which Python asks them."""


def identity_of(cls: type, name: str | None, title: str | None) -> Identity:
    """That of a base with the same rules, if there is one; or else a new one, from the class."""
    for old, new in _RENAMED.items():
        if callable(getattr(cls, old, None)):  # or else it would silently have no effect
            raise TypeError(f"{cls.__name__} defines {old}, but that hook is named {new}")
    _check_hooks_are_methods(cls)
    bases: list[Identity] = [vars(it)["_identity"] for it in cls.__mro__ if "_identity" in vars(it)]
    named = {maker for each in bases for maker in each.makers} | {cls if name else object}
    makers = tuple(base for base in cls.__mro__ if base in named or _has_rules(base))
    if same := next((each for each in bases if each.makers == makers), None):
        return same._replace(title=title or same.title)
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+", cls.__name__)
    made = Identity(name or "-".join(words).lower(), title or " ".join(words), makers)
    for base in bases:
        is_elsewhere = base.makers[0].__module__ not in (cls.__module__, f"{__package__}.game")
        if not name and base.name == made.name and is_elsewhere:
            raise TypeError(
                f"{cls.__name__} changes the rules of {base.name}, and would be taken for it in"
                " records: give the class another name, or name=... among its bases"
            )
    return made


def _check_hooks_are_methods(cls: type) -> None:
    for base in cls.__mro__:
        for name, hook in vars(base).items() if base.__module__.startswith(__package__) else ():
            given = getattr(cls, name, hook) if isinstance(hook, FunctionType) else None
            if given is not None and not callable(given):
                raise TypeError(
                    f"{cls.__name__}.{name} must be a method: write def {name}(self, ...), or"
                    " choose another name"
                )


def _has_rules(cls: type) -> bool:
    return any(
        name not in APPEARANCE
        and name not in _BOOKKEEPING
        and (callable(member) or not name.startswith("__"))
        for name, member in vars(cls).items()
    )


def settings_of(game: object) -> dict[str, object]:
    """What a game object holds: its rules, its parameters, and whatever its ``__init__`` added."""
    return {
        name: value
        for name, value in vars(game).items()
        if not isinstance(getattr(type(game), name, None), cached_property)
    }
