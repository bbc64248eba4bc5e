"""Reading SGF."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from abstract_games import kit
from abstract_games.core.errors import GameError
from abstract_games.core.extras import require_extra
from abstract_games.core.player import Player
from abstract_games.core.wording import quoted
from abstract_games.records.finder import GameFinder
from abstract_games.records.foreign import sgf_dialects, sgf_syntax
from abstract_games.records.foreign.importing import UNSTATED, Import, at_line, built_in
from abstract_games.records.foreign.sgf_dialects import OTHER, OTHER_TAG, SET_UP, STRUCTURE, Turn
from abstract_games.records.foreign.sgf_syntax import Node
from abstract_games.records.notes import Notes
from abstract_games.records.record import Record
from abstract_games.records.tags import STATED

_GIVING_UP = {"resign": "resigned", "forfeit": "forfeit"}


def records_in(
    lines: Iterable[str], format: str, default_game: str | None, find: GameFinder, notes: Notes
) -> Iterator[Record[Any]]:
    require_extra("sgf", "Reading SGF")
    for nodes in sgf_syntax.main_lines(lines, notes):
        with at_line(nodes[0].line):
            record = _Reader(nodes, format, default_game, find, notes).record()
        yield record


def _turns_of(node: Node) -> list[Turn]:
    moves = ((name, values) for name, values in node.properties.items() if name in OTHER)
    return [Turn(colour, value.strip()) for colour, values in moves for value in values]


class _Reader:
    """Of one game."""

    def __init__(
        self, nodes: list[Node], format: str, default: str | None, find: GameFinder, notes: Notes
    ) -> None:
        self.nodes, self.notes = nodes, notes
        self.head = max(1, len(list(takewhile(lambda node: not _turns_of(node), nodes))))
        self.info = self.take_info()
        dialect = sgf_dialects.dialect_of(format, self.info, default)
        if dialect is sgf_dialects.Go:
            self.set_up_handicap()
        self.turns = [turn for node in nodes for turn in _turns_of(node)]
        has_set_up = any(name in node.properties for node in nodes for name in SET_UP)
        self.dialect = dialect(self.turns, has_set_up)
        self.game = built_in(find(dialect.game, self.dialect.rules(self.info)))
        self.read = Import(self.game, self.start())
        self.given_up: tuple[str, str] | None = None

    def take_info(self) -> dict[str, str]:
        """Take out of the nodes what describes the whole game."""
        info: dict[str, str] = {}
        for number, (_, properties) in enumerate(self.nodes):
            for name, values in list(properties.items()):
                if name in ("B", "W", "C", "PL", *SET_UP, OTHER_TAG):
                    continue
                if name in STRUCTURE:
                    if {info.setdefault(name, values[0])} != set(properties.pop(name)):
                        raise GameError(f"{name} has more than one value")
                elif number < self.head and len(values) == 1 and name not in info:
                    info[name] = properties.pop(name)[0]
        return info

    def set_up_handicap(self) -> None:
        """Some programs write a handicap as Black's first moves."""
        stones = self.info.get("HA", "").strip()
        count = int(stones) if stones.isdecimal() and len(stones) < 4 else 0
        if count < 2 or any("AB" in node.properties for node in self.nodes):
            return
        opening = self.nodes[self.head : self.head + count]
        colours = "".join(turn.colour for node in opening for turn in _turns_of(node))
        if colours == "B" * count:
            for node in opening:
                node.properties["AB"] = node.properties.pop("B")
            self.head += count
        elif colours.startswith("W"):
            problem = f"the handicap is {count}, but no stones are set up"
            self.notes.doubts.append((self.nodes[0].line, problem))

    def start(self) -> Any:
        stones = dict.fromkeys(SET_UP, self.game.board.none)
        stated = None
        for line, properties in self.nodes[: self.head]:
            for name in (each for each in properties if each in SET_UP):
                for value in filter(None, properties[name]):
                    with at_line(line, value, f"in {name}: "):
                        cells = self.dialect.cells(self.game, value)
                    stones = {key: others - cells for key, others in stones.items()}
                    stones[name] |= cells
            stated = properties.get("PL", [stated])[0]
        mover = self.turns[0].colour if self.turns else stated or ("W" if stones["AB"] else "B")
        p = kit.replace(self.game.start(), mine=stones["AB"], theirs=stones["AW"])
        is_first = mover.strip().upper() in (self.dialect.first_colour, "1")
        return self.game.state(p if is_first else p.end_turn())

    def record(self) -> Record[Any]:
        self.add_tags()
        done = 0
        for number, node in enumerate(self.nodes):
            before = len(self.read.moves)
            with at_line(node.line):
                if number >= self.head and any(any(node.properties.get(it, ())) for it in SET_UP):
                    raise GameError("stones are set up after a move, which a record cannot hold")
                for turn in _turns_of(node):
                    done += 1
                    self.play(turn, self.turns[done] if done < len(self.turns) else None, node.line)
                self.add_notes(node, has_moved=len(self.read.moves) > before)
        if self.dialect.is_respelt:
            self.notes.respelt.add("the cells and colours as the players had them")
            self.notes.left_out["annotation"] += sum(map(len, self.read.marks.values()))
            self.read.marks.clear()
        return self.finish()

    def add_tags(self) -> None:
        names = dict(sgf_dialects.TAGS)
        if self.dialect.first_named == "W":
            names |= {"PB": "Second", "PW": "First", "BR": "SecondRank", "WR": "FirstRank"}
        for name, value in self.info.items():
            if name in names or name not in STRUCTURE:
                self.read.add_tag(names.get(name, name), value)

    def play(self, turn: Turn, following: Turn | None, line: int) -> None:
        written, state = f"{turn.colour}[{turn.value}]", self.read.state
        where = f"move {len(self.read.moves) + 1}, {quoted(written)},"
        player = Player.FIRST if turn.colour == self.dialect.first_colour else Player.SECOND
        if self.given_up:
            raise GameError(f"{where} is illegal: a player has given up")
        if reason := _GIVING_UP.get(turn.value.lower()):
            self.given_up = "second" if player is Player.FIRST else "first", reason
            self.notes.respelt.add(f"the move {turn.value.lower()}")
            return
        with at_line(line, written, f"{where} is no move here: "):
            word = self.dialect.read_move(self.game, turn, following)
        if state.outcome and word == "pass":
            self.notes.respelt.add("the passes after the end")
        elif state.outcome or player is state.to_move:
            self.read.play(word, line, written)
        else:
            raise GameError(f"{where} is illegal: it is {OTHER[turn.colour]}'s turn")

    def add_notes(self, node: Node, has_moved: bool) -> None:
        opening = "" if has_moved else ";"  # so that it is written as a node of its own again
        for name, values in node.properties.items():
            if name == "C":
                for value in filter(None, values):
                    self.read.add_comment(value)
            elif name == OTHER_TAG:
                for value in values:
                    self.read.add_tag(*value.partition(":")[::2])
            elif name not in STRUCTURE:
                self.read.add_mark(opening + sgf_syntax.written(name, *values))
                opening = ""

    def finish(self) -> Record[Any]:
        text, outcome = self.info.get("RE", "").strip(), self.read.state.outcome
        stated = sgf_dialects.result_of(text, self.dialect.first_named)
        if not stated and text.lower() not in ("", "?", "void", "unknown", "unfinished"):
            problem = f"the result {quoted(text)} is not understood"
            self.notes.doubts.append((self.nodes[0].line, problem))
        if text.lstrip("BW") not in ("", "+", "+R", "+T", "+F", "0"):
            self.read.add_tag(STATED, text)
        if self.dialect.is_reflected and (outcome or self.given_up):
            stated = None  # RE could mean the player or the colour, and the moves leave no doubt
        if self.given_up and not outcome:
            if stated and stated[0] != self.given_up[0]:
                raise GameError(f"RE is {quoted(text)}, but that player gives up")
            stated = self.given_up
        result, reason = stated or (None, None)
        return self.read.finish(result, reason or UNSTATED)
