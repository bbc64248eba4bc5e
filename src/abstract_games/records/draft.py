"""One game while it is being read: its tags, comments and moves, each checked as it comes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from abstract_games import kit
from abstract_games.core.errors import (
    GameError,
    IllegalMoveError,
    InvalidStateError,
    NotationError,
    PluginError,
    UnknownGameError,
)
from abstract_games.core.player import Player
from abstract_games.core.protocols import Game, State
from abstract_games.core.reading import Steps, forced_pass, read_moves
from abstract_games.core.wording import quoted
from abstract_games.records import limits, syntax, tags
from abstract_games.records.finder import GameFinder
from abstract_games.records.record import Record, of_checked_moves
from abstract_games.records.syntax import Fault, Token

_CHESS_RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½")


@contextmanager
def blaming(token: Token, prefix: str = "") -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise Fault(token.line, token.text, f"{prefix}{error}") from error


class _Tag(NamedTuple):
    token: Token
    name: str
    value: str


class Draft:
    """The game being read."""

    def __init__(self, find: GameFinder) -> None:
        self.find = find
        self.first_token: Token | None = None
        self.tags: dict[str, _Tag] = {}
        self.comments: dict[int, list[Token]] = {}
        self.comment_length = 0  # of the latest move's comments, joined
        self.play: _Play | None = None

    @property
    def may_be_cut_off(self) -> bool:
        return "format" in self.tags and "final" not in self.tags and self.play is None

    def successor(self, token: Token, key: str) -> Draft | None:
        """The next game, with what was read as this one's but is its own, if this tag starts it."""
        keys = [] if self.play else list(self.tags)[:2]
        if key == "game" and keys == ["game", "format"]:
            return self.split_at_format()
        if key == "game" and ("game" in self.tags or self.play):
            return self.split_at_blank_line()
        if key == "format" and self.tags and keys != ["game"]:
            return self.split_at_blank_line()
        if key == "game" and any(tag.token.line == token.line for tag in self.tags.values()):
            raise Fault(token.line, token.text, syntax.ONE_TAG_A_LINE)
        return None

    def split_at_format(self) -> Draft:
        """A second ``Game`` shows that the first stood alone, and that ``Format`` began a game."""
        following, line = Draft(self.find), self.tags["format"].token.line
        for key in list(self.tags)[1:]:
            following.add_tag(*self.tags.pop(key))
        earlier = sum(comment.line <= line for comment in self.comments.get(0, ()))
        self.hand_over_comments(0, earlier, following)
        return following

    def split_at_blank_line(self) -> Draft:
        following = Draft(self.find)
        if self.play:
            last = len(self.play.moves)
            parted = [comment.after_blank_line for comment in self.comments.get(last, ())]
            if any(parted):
                self.hand_over_comments(last, parted.index(True), following)
        return following

    def hand_over_comments(self, number: int, kept: int, following: Draft) -> None:
        parts = self.comments.pop(number, [])
        if kept:
            self.comments[number] = parts[:kept]
        for comment in parts[kept:]:
            following.add_comment(comment)

    def add_tag(self, token: Token, name: str, value: str) -> None:
        self.first_token = self.first_token or token
        with blaming(token):
            key = tags.key_of(name)
            if not self.tags and key not in ("format", "game"):
                raise GameError(f"a game's first tag is Format or Game, not {name}")
            if self.play:
                raise GameError(
                    f"the tag {name} comes after moves; a game starts with Format or Game"
                )
            if key in self.tags:
                raise GameError(f"the tag {name} is already on line {self.tags[key].token.line}")
            if len(self.tags) == limits.MOST_TAGS:
                raise GameError(limits.TOO_MANY_TAGS)
            if key == "format":
                tags.check_format(value)
        self.tags[key] = _Tag(token, name, value)

    def add_comment(self, token: Token) -> None:
        self.first_token = self.first_token or token
        parts = self.comments.setdefault(len(self.play.moves) if self.play else 0, [])
        self.comment_length = len(token.text) + (self.comment_length + 1 if parts else 0)
        if self.comment_length > limits.LONGEST_COMMENT:
            raise Fault(token.line, token.text, limits.COMMENT_TOO_LONG)
        parts.append(token)

    def add_word(self, token: Token) -> None:
        if not self.tags:
            problem = f'expected a tag such as [Game "boop"], not {quoted(token.text)}'
            raise Fault(token.line, token.text, problem)
        self.play = self.play or self.begin()
        self.play.add(token)

    def begin(self) -> _Play:
        if "game" not in self.tags:
            assert self.first_token
            raise Fault(self.first_token.line, self.first_token.text, "the game has no Game tag")
        game_token, _, name = self.tags["game"]
        rules_token, _, rules = self.tags.get("rules", (game_token, "", None))
        try:
            game = self.find(name, rules)
        except ValueError as error:
            no_game = isinstance(error, UnknownGameError) and error.game is None
            token = game_token if no_game or isinstance(error, PluginError) else rules_token
            raise Fault(token.line, token.text, error) from error
        self.refuse_lookalikes("Rules", lambda value: self.find(name, value))
        if not {"rules", "final"} <= self.tags.keys():  # the writer keeps such a tag as any other
            self.refuse_lookalikes("Start", game.parse_state)
            self.refuse_parameters(game)
        if "start" not in self.tags:
            return _Play(game, game.initial_state())
        token, _, position = self.tags["start"]
        with blaming(token, "in Start: "):
            return _Play(game, game.parse_state(position))

    def refuse_lookalikes(self, meant: str, parse: Callable[[str], object]) -> None:
        if meant.lower() in self.tags:
            return
        for key, (token, name, value) in self.tags.items():
            if tags.looks_like(key, meant) and _is_understood(parse, value):
                raise Fault(token.line, token.text, tags.mistaken(name, meant))

    def refuse_parameters(self, game: Game[Any]) -> None:
        """``[Size "5"]`` would be kept as a note, and the game played on another board."""
        for key in kit.parameters(game):
            if tag := self.tags.get(key.lower()):
                setting = f"{key}={tag.value.strip()}"
                is_in_force = tag.value.strip().lower() == str(getattr(game, key)).lower()
                if not is_in_force and _is_understood(partial(self.find, game.name), setting):
                    problem = f"a parameter belongs in Rules: {syntax.tag_line('Rules', setting)}"
                    raise Fault(tag.token.line, tag.token.text, problem)

    def finish(self) -> Record[Any]:
        play = self.play or self.begin()
        if waiting := play.turn_number:
            raise Fault(waiting.line, waiting.text, "no move follows this turn number")
        comments = {
            number: "\n".join(part.text for part in parts)
            for number, parts in self.comments.items()
        }
        record = of_checked_moves(play.game, play.start, play.state, play.moves, comments)
        own = {
            name: value for key, (_, name, value) in self.tags.items() if key not in tags.DERIVED
        }
        record = record.with_tags(own)
        for key in ("final", "finalaftermoves", "result"):
            if key in self.tags:
                token, name, value = self.tags[key]
                with blaming(token):
                    record = record.with_tags({name: value})
        return record


def _is_understood(parse: Callable[[str], object], value: str) -> bool:
    try:
        parse(value)
    except InvalidStateError:
        return True
    except Exception:  # another package's game may fail on a stray text in any way
        return False
    return bool(value.strip())


class _Play:
    """The moves read so far, and where they lead."""

    def __init__(self, game: Game[Any], start: State[Any]) -> None:
        self.game = game
        self.start = self.state = start
        self.moves: list[Any] = []
        self.turn = 0
        self.last_mover: Player | None = None
        self.turn_number: Token | None = None

    def add(self, token: Token) -> None:
        word = token.text
        try:
            if numbered := syntax.TURN_NUMBER.match(word):
                self.check_turn_number(numbered[1])
                self.turn_number, word = token, word[numbered.end() :]
            if word:
                self.add_move(word)
        except IllegalMoveError as error:
            raise Fault(token.line, token.text, f"{quoted(word)} is illegal: {error}") from error
        except GameError as error:
            raise Fault(token.line, token.text, error) from error

    def check_turn_number(self, number: str) -> None:
        if self.turn_number:
            raise GameError(f"no move follows the turn number {self.turn_number.text}")
        is_next = self.state.to_move is not self.last_mover and number == str(self.turn + 1)
        if not is_next and (left_out := forced_pass(self.game, self.state)):
            self.take([left_out])
        if self.state.to_move is self.last_mover:
            problem = f"{self.last_mover} has not finished turn {self.turn}"
        elif number != str(self.turn + 1):
            problem = f"this is turn {self.turn + 1}"
        else:
            return
        raise GameError(f"the turn number is {quoted(number)}, but {problem}; is a move missing?")

    def add_move(self, word: str) -> None:
        try:
            self.take(read_moves(self.game, self.state, word))
        except NotationError as error:
            if word.replace("–", "-") in _CHESS_RESULTS:
                raise GameError(
                    f'{word} is not a move: use a tag such as [Result "first"]'
                ) from error
            raise
        self.turn_number = None

    def take(self, steps: Steps[Any]) -> None:
        if len(self.moves) + len(steps) > limits.MOST_MOVES:
            raise GameError(limits.TOO_MANY_MOVES)
        for move, after in steps:
            self.moves.append(move)
            self.turn += self.state.to_move is not self.last_mover
            self.last_mover, self.state = self.state.to_move, after
