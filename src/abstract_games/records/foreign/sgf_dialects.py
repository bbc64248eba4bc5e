"""What differs between Go and Hex in SGF. A dialect object follows one game through its file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from operator import or_
from string import ascii_lowercase as letters
from typing import Any, ClassVar, NamedTuple

from abstract_games.core.errors import GameError
from abstract_games.core.wording import quoted

TAGS = {"PB": "First", "PW": "Second", "BR": "FirstRank", "WR": "SecondRank", "DT": "Date"}
TAGS |= {"EV": "Event", "PC": "Site", "RO": "Round"}
OTHER_TAG = "TAG"
"""Our own property for a tag that SGF has no name for: ``TAG[Level:3]``."""
SET_UP = ("AB", "AW", "AE")
STRUCTURE = ("B", "W", "C", "PL", *SET_UP, "FF", "CA", "GM", "SZ", "KM", "RE", OTHER_TAG, *TAGS)
"""The properties that are understood. Any other is kept as it is."""
OTHER = {"B": "W", "W": "B"}

_WIN = re.compile(r"(b|w)(?:lack|hite)?(?:\s*\+\s*(.?).*|\s+w[io]n.*|)", re.DOTALL)
_LOSS = re.compile(r"(b|w)(?:lack|hite)?\s+(?:(r)esign|los[et]|(f)orfeit).*", re.DOTALL)
REASONS = {"r": "resigned", "t": "time", "f": "forfeit"}


class Turn(NamedTuple):
    colour: str
    value: str


def result_of(text: str, first: str = "B") -> tuple[str, str | None] | None:
    """The result and any reason in a value of ``RE``, where ``first`` stands for player 1."""
    text = text.strip().lower()
    if text in ("0", "draw", "jigo"):
        return "draw", None
    if found := _WIN.fullmatch(text):
        winner, reason = found[1].upper(), found[2] or ""
    elif found := _LOSS.fullmatch(text):
        winner, reason = OTHER[found[1].upper()], found[2] or found[3] or ""
    else:
        return None
    why = "agreed" if reason.isdigit() or reason == "." else REASONS.get(reason)
    return "first" if winner == first else "second", why


class Dialect:
    game: ClassVar[str]
    number: ClassVar[str]
    usual_size: ClassVar[str]

    def __init__(self, turns: Sequence[Turn] = (), has_set_up: bool = False) -> None:
        self.first_named = "B"
        """The letter of player 1 in ``PB``, ``PW`` and ``RE``."""
        self.first_colour = "B"
        """The colour of player 1's moves by now."""
        self.is_reflected = False
        self.is_respelt = False
        """Whether we would write the moves so far in another way."""

    def rules(self, info: dict[str, str]) -> str:
        """The game's rules, for the properties that describe it."""
        files, _, ranks = info.get("SZ", self.usual_size).replace(" ", "").partition(":")
        if not files.isdecimal() or ranks not in ("", files):
            raise GameError(f"SZ is the side of a square board, not {quoted(info['SZ'])}")
        return f"size={files}"

    def properties(self, game: Any) -> dict[str, str]:
        return {"GM": self.number, "SZ": str(game.size)}

    def cells(self, game: Any, value: str) -> Any:
        """The cells of a value in a list of points, which may be a rectangle's two corners."""
        corners = [self.coordinates(game, each.strip()) for each in value.split(":", 1)]
        files, ranks = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
        return reduce(or_, map(game.board.file, files)) & reduce(or_, map(game.board.rank, ranks))

    def coordinates(self, game: Any, point: str) -> tuple[int, int]:
        """The file and the rank from the top, both from 0."""
        if len(point) != 2 or not set(point) <= set(letters[: game.size]):
            raise GameError(f"{quoted(point)} is no point on a board of size {game.size}")
        return letters.index(point[0]), letters.index(point[1])

    def read_move(self, game: Any, turn: Turn, following: Turn | None) -> str:
        """The text of our move."""
        raise NotImplementedError

    def write_move(self, game: Any, text: str) -> str:
        """The value for one of our moves, or for a cell."""
        raise NotImplementedError


class Go(Dialect):
    game, number, usual_size = "go", "1", "19"

    def rules(self, info: dict[str, str]) -> str:
        komi = info.get("KM", "").strip().replace(",", ".") or "0"
        return f"{super().rules(info)},komi={komi}"

    def properties(self, game: Any) -> dict[str, str]:
        return super().properties(game) | {"KM": f"{game.komi:g}"}

    def coordinates(self, game: Any, point: str) -> tuple[int, int]:
        file, from_top = super().coordinates(game, point)
        return file, game.size - 1 - from_top

    def read_move(self, game: Any, turn: Turn, following: Turn | None) -> str:
        if turn.value.lower() in ("", "tt", "pass"):
            return "pass"
        return str(game.board.at(*self.coordinates(game, turn.value)).name)

    def write_move(self, game: Any, text: str) -> str:
        if text == "pass":
            return ""
        file, rank = game.board.coordinates(game.board.cell(text))
        return letters[file] + letters[game.size - 1 - rank]


class Hex(Dialect):
    """Our player 1 always joins the top to the bottom. While theirs does not, we reflect."""

    game, number, usual_size = "hex", "11", "11"

    def __init__(self, turns: Sequence[Turn] = (), has_set_up: bool = False) -> None:
        super().__init__()
        if turns and turns[0].colour == "W" and not has_set_up:
            self.first_colour, self.is_respelt = "W", True
            # Little Golem, known by its cells, only exchanges the letters of the moves.
            if not re.fullmatch("[a-z]{2}", turns[0].value):
                self.first_named, self.is_reflected = "W", True

    def rules(self, info: dict[str, str]) -> str:
        rule_set = info.pop("RU") if info.get("RU") == "no-swap" else "standard"
        return f"{rule_set},{super().rules(info)}"

    def properties(self, game: Any) -> dict[str, str]:
        return super().properties(game) | ({"RU": "no-swap"} if game.rule_set == "no-swap" else {})

    def coordinates(self, game: Any, point: str) -> tuple[int, int]:
        found = re.fullmatch("([a-z])([1-9][0-9]?)", point.lower())
        if found and max(letters.index(found[1]) + 1, int(found[2])) <= game.size:
            file, rank = letters.index(found[1]), int(found[2]) - 1
        else:
            file, rank = super().coordinates(game, point)
        return (rank, file) if self.is_reflected else (file, rank)

    def read_move(self, game: Any, turn: Turn, following: Turn | None) -> str:
        word = turn.value.lower()
        if word not in ("swap", "swap-pieces", "swap-sides"):
            return str(game.board.at(*self.coordinates(game, turn.value)).name)
        if following.colour == turn.colour if following else word == "swap-sides":
            self.first_colour, self.is_reflected = OTHER[self.first_colour], not self.is_reflected
            self.is_respelt = True
        return "swap"

    def write_move(self, game: Any, text: str) -> str:
        return "swap-pieces" if text == "swap" else text


def dialect_for(game: str) -> type[Dialect]:
    if game not in (Go.game, Hex.game):
        raise GameError(f"SGF holds go or hex, not {game}")
    return Go if game == Go.game else Hex


def dialect_of(format: str, info: dict[str, str], default_game: str | None) -> type[Dialect]:
    """The one that a game's properties call for."""
    if "GM" not in info:
        is_hex = format == "hsgf" or info.get("EV", "").startswith("hex.")  # as on Little Golem
        return Hex if is_hex else dialect_for(default_game or Go.game)
    if info["GM"].strip() not in (Go.number, Hex.number):
        raise GameError(f"GM is 1 for Go or 11 for Hex, and {quoted(info['GM'])} is neither")
    return Go if info["GM"].strip() == Go.number else Hex
