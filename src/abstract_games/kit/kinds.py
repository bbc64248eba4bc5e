"""Kinds of piece: what a field's name calls them, and the letters that stand for them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_lowercase

from abstract_games.core.wording import quoted
from abstract_games.kit.position import partner_of
from abstract_games.render.look import Look

_ENDINGS = (
    ("man", "men"),
    ("goose", "geese"),
    ("wolf", "wolves"),
    ("sheep", "sheep"),
    *((ending, f"{ending}es") for ending in ("ss", "x", "ch", "sh")),
    ("", "s"),
)


def label_of(name: str) -> str:
    """A field's name without its owner."""
    return name.removeprefix("my_").removeprefix("their_")


def kind_of(name: str, look: Look) -> str:
    """``my_kings`` holds the kind ``king``."""
    if name in ("mine", "theirs"):
        return look.piece
    words = label_of(name).replace("_", " ")
    for one, many in _ENDINGS:
        if words.endswith(many) and not words.endswith("ss"):
            return words.removesuffix(many) + one
    return words


def several(count: int, kind: str) -> str:
    one, many = next(pair for pair in _ENDINGS if kind.endswith(pair[0]))
    return f"{count} {kind if count == 1 else kind.removesuffix(one) + many}"


def cased(letter: str | tuple[str, str], *, for_both: bool) -> tuple[str, str]:
    """A figure's letter as it stands for player 1, and for player 2."""
    if isinstance(letter, tuple):
        return letter
    return (letter.upper(), letter.lower()) if for_both else (letter, letter)


def letters_of(names: Sequence[str], look: Look) -> dict[str, tuple[str, str]]:
    """The look's letters, or else ``x`` and ``o``, or the first free letter of a field's name.

    :raises ValueError: if the look's letters cannot be told apart in the notation.
    """
    letters = {name: ("x", "o") for name in names if name in ("mine", "theirs")}
    for name in names:
        if (figure := look.figures.get(kind_of(name, look))) and figure.letter:
            letters[name] = cased(figure.letter, for_both=bool(partner_of(name)))
    _check(letters, look)
    for name in names:
        if name not in letters:
            used = "".join(map("".join, letters.values())).lower()
            stem = re.sub("men$", "man", label_of(name)).removesuffix("s").lower()
            free = next(it for it in stem + ascii_lowercase if it in {*ascii_lowercase} - {*used})
            letters[name] = cased(free, for_both=bool(partner_of(name)))
            letters[partner_of(name) or name] = letters[name]
    return {name: letters[name] for name in names}


def _check(letters: dict[str, tuple[str, str]], look: Look) -> None:
    kinds: dict[str, str] = {}
    for name, both in letters.items():
        kind = kind_of(name, look)
        if partner_of(name) and both[0] == both[1]:
            raise ValueError(f"the players' letters for {kind} are both {quoted(both[0])}")
        for letter in both:
            if not re.fullmatch("[^0-9./]", letter):
                raise ValueError(
                    f"the letter for {kind} goes into the notation, so it must be one character,"
                    f" and no digit, '.' or '/', unlike {quoted(letter)}"
                )
            if kinds.setdefault(letter, kind) != kind:
                raise ValueError(
                    f"{kinds[letter]} and {kind} both have the letter {quoted(letter)}"
                )
