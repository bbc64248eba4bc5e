"""What differs between the games that are kept in PGN and PDN."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from abstract_games import kit
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.wording import quoted
from abstract_games.records.record import Record


class Word(NamedTuple):
    """A move or a turn, as it is written."""

    text: str
    last_move: int
    """The number in the record of the last move that it covers."""
    opens_pair: bool


class Dialect:
    game: ClassVar[str]
    format: ClassVar[str] = "pgn"
    players: ClassVar[dict[str, str]] = {"Black": "First", "White": "Second"}
    naming_tag: ClassVar[str] = "Variant"
    """The tag that says which game it is."""
    names: ClassVar[str]
    """A pattern for the values of that tag."""
    written_name: ClassVar[str | None] = None
    has_endings: ClassVar[bool] = True
    """Whether a game's moves are followed by its result, so that one without may be cut off."""

    def read_position(self, game: Any, text: str) -> Any:
        return game.parse_state(text)

    def write_position(self, game: Any, state: Any) -> str:
        return str(game.format_state(state))

    def first_number(self, record: Record[Any]) -> int:
        return 1

    def score(self, record: Record[Any]) -> str | None:
        """The result, if it is not written as in chess."""
        return None

    def words(self, record: Record[Any]) -> Iterator[Word]:
        raise NotImplementedError


class Chess(Dialect):
    game = "chess"
    players: ClassVar = {"White": "First", "Black": "Second"}
    names = "standard|chess|normal|classical|from position|"

    def first_number(self, record: Record[Any]) -> int:
        return int(record.game.format_state(record.start).split()[-1])

    def words(self, record: Record[Any]) -> Iterator[Word]:
        game: Any = record.game
        for number, (move, state) in enumerate(zip(record.moves, record.states(), strict=False), 1):
            yield Word(game.algebraic(state, move), number, state.to_move is Player.FIRST)


class Othello(Dialect):
    game = "othello"
    names = "othello|reversi"
    written_name = "Othello"
    has_endings = False

    def write_position(self, game: Any, state: Any) -> str:
        black, white = _discs(state)
        squares = ("X" if it in black else "O" if it in white else "-" for it in game.board.all)
        return f"{''.join(squares)} {'X' if state.to_move is Player.FIRST else 'O'}"

    def score(self, record: Record[Any]) -> str | None:
        """The count of discs, with any empty squares going to the winner, as in tournaments."""
        state: Any = record.final_state
        if state.outcome is None:
            return None
        black, white = map(len, _discs(state))
        empty = len(state.position.empty)
        share = empty if black > white else 0 if black < white else empty // 2
        return f"{black + share}-{white + empty - share}"

    def words(self, record: Record[Any]) -> Iterator[Word]:
        """A pass is left out, unless that would lose it or its comment."""
        written = 0
        for number, text in enumerate(map(record.game.format_move, record.moves), 1):
            if text != "pass" or number == len(record.moves) or number in record.comments:
                yield Word(text.upper(), number, written % 2 == 0)
                written += 1


def _discs(state: Any) -> tuple[Any, Any]:
    p = state.position
    return (p.mine, p.theirs) if p.mover is Player.FIRST else (p.theirs, p.mine)


class Checkers(Dialect):
    game = "checkers"
    format = "pdn"
    naming_tag = "GameType"
    names = "21(,.*)?"
    written_name = "21"

    def read_position(self, game: Any, text: str) -> Any:
        """The mover, and each colour's squares, with ``K`` for a king: ``B:W18,K27:B1-4``."""
        mover, *sides = "".join(text.upper().split()).removesuffix(".").split(":")
        squares = {side[:1]: side[1:] for side in sides}
        if mover not in ("B", "W") or len(sides) != 2 or squares.keys() != {"B", "W"}:
            raise GameError(f"a position looks like B:W18,K27:B1-4, not {quoted(text)}")
        men, kings = _men_and_kings(game.board, squares["B"])
        other_men, other_kings = _men_and_kings(game.board, squares["W"])
        p = kit.replace(
            game.start(), my_men=men, my_kings=kings, their_men=other_men, their_kings=other_kings
        )
        return game.state(p if mover == "B" else p.end_turn())

    def write_position(self, game: Any, state: Any) -> str:
        def squares(p: Any) -> str:
            cells = sorted(p.mine, key=lambda cell: int(cell.name))
            return ",".join("K" * (cell in p.my_kings) + cell.name for cell in cells)

        is_black = state.to_move is Player.FIRST
        black = state.position if is_black else state.position.end_turn()
        return f"{'B' if is_black else 'W'}:W{squares(black.end_turn())}:B{squares(black)}"

    def words(self, record: Record[Any]) -> Iterator[Word]:
        """Each whole turn, with every square of its jumps: ``26x17x10``."""
        states, text = list(record.states()), ""
        for number, move in enumerate(map(record.game.format_move, record.moves), 1):
            text += move[move.index("x") :] if text else move
            mover = states[number - 1].to_move
            if states[number].to_move is not mover or number == len(record.moves):
                yield Word(text, number, mover is Player.FIRST)
                text = ""


def _men_and_kings(board: kit.Board, text: str) -> tuple[kit.Cells, kit.Cells]:
    pieces = {"": board.none, "K": board.none}
    for part in filter(None, text.split(",")):
        found = re.fullmatch("(K?)([0-9]{1,2})(?:-([0-9]{1,2}))?", part)
        if not found or not 1 <= int(found[2]) <= int(found[3] or found[2]) <= len(board):
            raise GameError(f"{quoted(part)} is no square from 1 to {len(board)}")
        numbers = range(int(found[2]), int(found[3] or found[2]) + 1)
        pieces[found[1]] |= board.cells(map(str, numbers))
    return pieces[""], pieces["K"]


DIALECTS = {each.game: each for each in (Chess(), Othello(), Checkers())}


def result_of(text: str) -> str | None:
    """What a result such as ``1-0`` or ``41-23`` says, player 1's share first, if it is one."""
    if text in ("1/2-1/2", "½-½", "1/2", "0.5-0.5"):
        return "draw"
    if not (found := re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", text)):
        return None
    first, second = map(int, found.groups())
    return "first" if first > second else "second" if second > first else "draw" if first else None


def dialect_of(format: str, tags: dict[str, str], default_game: str | None) -> Dialect:
    """The one that a game's tags, with their names in lower case, call for."""
    held = [each for each in DIALECTS.values() if each.format == format]
    if (name := tags.get(held[0].naming_tag.lower())) is None:
        return dialect_for(format, default_game or held[0].game)
    for each in held:
        if re.fullmatch(each.names, name.strip().lower()):
            return each
    raise GameError(f"the {held[0].naming_tag} {quoted(name)} is no game that can be read")


def dialect_for(format: str, game: str) -> Dialect:
    if game not in DIALECTS or DIALECTS[game].format != format:
        held = " or ".join(each.game for each in DIALECTS.values() if each.format == format)
        raise GameError(f"{format.upper()} holds {held}, not {game}")
    return DIALECTS[game]
