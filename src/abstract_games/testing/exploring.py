"""What to try a game with: moves that may be illegal, and texts that may be wrong."""

from __future__ import annotations

import random
import re
import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from abstract_games.core.protocols import Game

_GAMES = 20
_MOST_VARIED = 100
_PART = re.compile(r"[A-Za-z0-9]+")
_NUMBER = re.compile(r"[0-9]+")
_SEPARATOR = re.compile(r"([ /,])")


def known_moves(game: Game[Any], rng: random.Random, max_moves: int) -> dict[Any, None]:
    """Errors are ignored here: the checks meet them again, and can name the law and the state."""
    moves: dict[Any, None] = {}
    with suppress(Exception):
        anything: Any = game
        return dict.fromkeys(anything.move_at(n) for n in range(anything.action_count))
    for _ in range(_GAMES):
        with suppress(Exception):
            state = game.initial_state()
            for _ in range(max_moves):
                moves.update(dict.fromkeys(state.legal_moves()))
                state = state.apply(rng.choice(state.legal_moves()))
    for move in list(moves)[:_MOST_VARIED]:
        with suppress(Exception):
            for text in _neighbours(game.format_move(move)):
                with suppress(Exception):
                    if game.format_move(near := game.parse_move(text)) == text:
                        moves[near] = None
    return moves


def _neighbours(text: str) -> Iterator[str]:
    """Texts one letter or digit away, some of which are moves that are legal nowhere."""
    for at, character in enumerate(text):
        if character in string.digits + string.ascii_letters:
            for step in (-1, 1):
                yield text[:at] + chr(ord(character) + step) + text[at + 1 :]


def edited(text: str, donor: str, rng: random.Random) -> str:
    """A text, changed as a slip or a composer of problems might, or with a piece of another."""
    donor = donor or " "
    at = rng.randrange(len(text) + 1)
    character = rng.choice(rng.choice((donor, donor, string.digits, "-z")))
    match rng.randrange(14):
        case 0 | 1:
            return text[:at] + character + text[at + 1 :]
        case 2:
            return text[:at] + character + text[at:]
        case 3:
            return text[:at] + text[rng.choice((at + 1, len(text))) :]
        case 4 | 5:  # keeps the numbers of pieces, so most games take the result
            end = at + rng.choice((2, 3))
            return text[:at] + text[at:end][::-1] + text[end:]
        case 6 if parts := list(_PART.finditer(text)):
            part = rng.choice(parts)
            new = rng.choice(("0", "99", f"-{part[0]}", *_PART.findall(donor)[-2:], part[0][::-1]))
            return text[: part.start()] + new + text[part.end() :]
        case 7 | 8:  # takes pieces off, or turns them into others
            return _with_pieces_replaced(text, rng.choice(("1", "1", character)), rng)
        case 9 | 10:  # a row or a count from another position
            rows, donors = _SEPARATOR.split(text), _SEPARATOR.split(donor)
            at = rng.randrange(min(len(rows), len(donors)))
            return "".join([*rows[:at], donors[at], *rows[at + 1 :]])
        case 11 if numbers := list(_NUMBER.finditer(text)):
            number = rng.choice(numbers)
            new = str(max(0, int(number[0][:9]) + rng.choice((-3, -2, -1, 1))))
            return text[: number.start()] + new + text[number.end() :]
        case _:
            fields, donors = text.split(" "), donor.split(" ")
            # From the end, where the mover and the counts stand even if the fields before vary.
            field = -1 - rng.randrange(min(len(fields), len(donors)))
            fields[field] = donors[field]
            return " ".join(fields)


def _with_pieces_replaced(text: str, new: str, rng: random.Random) -> str:
    """Some or all of one letter of the first field. A digit is taken for a run of empty cells."""
    board, space, rest = text.partition(" ")
    old, share = rng.choice(re.findall(r"[^\d/]", board) or "x"), rng.choice((0.3, 0.7, 1))
    cells = [
        new if each == old and rng.random() < share else each
        for each in re.findall(r"[0-9]{1,9}|.", board)
    ]
    runs = groupby(cells, str.isdecimal)
    board = "".join(str(sum(map(int, run))) if empty else "".join(run) for empty, run in runs)
    return board + space + rest
