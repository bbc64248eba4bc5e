"""Tag names, and what the tags that describe the game itself have to say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches

from abstract_games import kit
from abstract_games.core.abilities import Described
from abstract_games.core.errors import GameError, UnknownGameError
from abstract_games.core.history import without_past
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import listed, quoted
from abstract_games.kit.settings import settled

FORMAT = "1"
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
WINNERS = {"first": Player.FIRST, "second": Player.SECOND, "draw": None, "unfinished": None}

# A record works these out for itself. The last is written only when the final position also arose
# earlier in the game, where ``Final`` alone would not notice a cut.
DERIVED = frozenset({"format", "game", "rules", "start", "result", "final", "finalaftermoves"})

STATED = "StatedResult"
"""The tag for a result in another format's words, where those say more: ``W+2.5``, ``41-23``."""

# Go's count takes every stone as alive, where the players agree on which are dead.
_BY_AREA = "area"

_MISTAKEN = {"rule": "Rules", "variant": "Rules", "position": "Start", "fen": "Start"}
# Words that a name may hold, and names that it may be a slip of the pen for.
_LOOKALIKES = {
    "Rules": (re.compile("rule|varia|param"), ("rules", "ruleset", "variant")),
    "Start": (re.compile("start|set_?up|init|begin"), ("start", "setup", "position", "board")),
}


class Tags(Mapping[str, str]):
    """Tags in order and as spelt, which are found by their names in any letter case."""

    __slots__ = ("_by_key",)

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._by_key = {name.lower(): (name, value) for name, value in pairs}

    def __getitem__(self, name: str) -> str:
        if not isinstance(name, str) or name.lower() not in self._by_key:
            raise KeyError(name)
        return self._by_key[name.lower()][1]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def __repr__(self) -> str:
        return repr(dict(self))


def key_of(name: str) -> str:
    """A tag's name in lower case, once it is known to be allowed."""
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise GameError(f"a tag's name is a letter, then letters, digits or _, not {quoted(name)}")
    if meant := _MISTAKEN.get(name.lower()):
        raise mistaken(name, meant)
    return name.lower()


def is_free(name: str) -> bool:
    """Whether a tag of one's own may have this name."""
    return bool(NAME.fullmatch(name)) and name.lower() not in DERIVED | _MISTAKEN.keys()


def own(tags: Mapping[str, str]) -> dict[str, str]:
    """Those that a record does not work out for itself."""
    return {name: value for name, value in tags.items() if name.lower() not in DERIVED}


def mistaken(name: str, meant: str) -> GameError:
    return GameError(f"there is no tag {name}: the tag that was meant is {meant}")


def looks_like(key: str, meant: str) -> bool:
    """Whether a name in lower case could have been meant as ``Rules``, or as ``Start``."""
    words, names = _LOOKALIKES[meant]
    as_long = [name for name in names if abs(len(name) - len(key)) <= 2]
    return key not in DERIVED and bool(
        words.search(key) or get_close_matches(key, as_long, 1, 0.75)
    )


def names_of(game: Game[M]) -> set[str]:
    """What a ``Game`` tag may call the game, in lower case."""
    return {game.name.lower(), *([game.title.lower()] if isinstance(game, Described) else [])}


def names_rules_of(game: Game[M], text: str) -> bool:
    """Whether a ``Rules`` tag means this game's, with its parameters in any order."""
    if isinstance(game, kit.Game):
        with suppress(UnknownGameError):
            text, _ = settled(game.name, game.rule_sets, kit.parameters(game), text, {})
    return text.strip().lower() == game.rules.lower()


def result_of(outcome: Outcome | None) -> str:
    if outcome is None:
        return "unfinished"
    return {Player.FIRST: "first", Player.SECOND: "second", None: "draw"}[outcome.winner]


def check_format(value: str) -> None:
    if value.strip() != FORMAT:
        raise GameError(f"this is format {quoted(value)}, and only format {FORMAT} can be read")


def check_final(value: str, game: Game[M], final: State[M]) -> None:
    reached = game.format_state(final)
    # Writing is quicker than reading.
    if value != reached and game.parse_state(value) != without_past(game, final):
        raise GameError(
            f"Final is {quoted(value)}, but the moves lead to {quoted(reached)};"
            " the game may have been cut off"
        )


def check_move_count(value: str, count: int) -> None:
    if value.strip() != str(count):
        raise GameError(
            f"FinalAfterMoves is {quoted(value)}, but there are {count} moves;"
            " the game may have been cut off"
        )


def checked_result(value: str, outcome: Outcome | None, terminated: bool) -> str:
    result, on_board = value.strip().lower(), result_of(outcome)
    if result not in WINNERS:
        raise GameError(f"Result is {listed(WINNERS, 'or')}, not {quoted(value)}")
    is_open_to_agreement = terminated and outcome is not None and outcome.reason == _BY_AREA
    if outcome is not None and result != on_board and not is_open_to_agreement:
        raise GameError(f"Result is {result}, but the moves end the game: {outcome}")
    if result != on_board and not terminated:
        raise GameError(
            f"Result is {result}, but the game is not over: it may have been cut off,"
            ' or it needs a tag such as [Termination "resigned"]'
        )
    return result
