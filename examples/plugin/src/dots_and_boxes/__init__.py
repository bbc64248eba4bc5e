"""Dots and Boxes. Draw a line; if it closes a box, score and draw again. More boxes win.

A line is named by its two dots, as in ``a1b1``.
"""

from __future__ import annotations

from itertools import product
from typing import ClassVar

import attrs

import abstract_games as ag

FILES = "abcd"
ROWS = [f"{FILES[x]}{y}{FILES[x + 1]}{y}" for y, x in product((1, 2, 3, 4), range(3))]
COLUMNS = [f"{file}{y}{file}{y + 1}" for y, file in product((1, 2, 3), FILES)]
LINES = ROWS + COLUMNS
BOXES = [
    {ROWS[3 * y + x], ROWS[3 * y + x + 3], COLUMNS[4 * y + x], COLUMNS[4 * y + x + 1]}
    for y, x in product(range(3), range(3))
]


def closed(lines: frozenset[str]) -> int:
    return sum(box <= lines for box in BOXES)


@attrs.frozen
class Line:
    name: str = attrs.field(validator=attrs.validators.in_(LINES))


@attrs.frozen
class DotsState:
    drawn: frozenset[str] = frozenset()
    first_score: int = 0
    to_move: ag.Player = ag.Player.FIRST

    @property
    def outcome(self) -> ag.Outcome | None:
        if len(self.drawn) < len(LINES):
            return None
        return ag.Outcome(ag.Player.FIRST if self.first_score > 4 else ag.Player.SECOND, "boxes")

    def legal_moves(self) -> tuple[Line, ...]:
        return tuple(Line(name) for name in LINES if name not in self.drawn)

    def apply(self, move: Line, /) -> DotsState:
        if not isinstance(move, Line):
            raise ag.IllegalMoveError(self, move, "not-a-move", f"{move!r} is not a line")
        if move.name in self.drawn:
            raise ag.IllegalMoveError(self, move, "drawn", f"{move.name} is already drawn")
        drawn = self.drawn | {move.name}
        won = closed(drawn) - closed(self.drawn)
        score = self.first_score + won * (self.to_move is ag.Player.FIRST)
        return DotsState(drawn, score, self.to_move if won else self.to_move.opponent)

    def __str__(self) -> str:
        text = []
        for y in (3, 2, 1, 0):
            across = ("--" if name in self.drawn else "  " for name in ROWS[3 * y : 3 * y + 3])
            down = ("|" if name in self.drawn else " " for name in COLUMNS[4 * y - 4 : 4 * y])
            text += [f"{y + 1} +{'+'.join(across)}+", "  " + "  ".join(down if y else FILES)]
        second_score = closed(self.drawn) - self.first_score
        return "\n".join([*text, f"boxes: {self.first_score} to {second_score}"])


@attrs.frozen
class Dots:
    rule_sets: ClassVar = ("standard",)
    name: ClassVar[str] = "dots"
    rules: str = "standard"

    def initial_state(self) -> DotsState:
        return DotsState()

    def parse_move(self, text: str, /) -> Line:
        if text.lower() not in LINES:
            raise ag.NotationError(text, "a line joins two neighbouring dots, as in a1b1 or c2c3")
        return Line(text.lower())

    def format_move(self, move: Line, /) -> str:
        return move.name

    def parse_state(self, text: str, /) -> DotsState:
        match text.split():
            case [*names, score, "1" | "2" as mover] if score in tuple("0123456789"):
                drawn = frozenset(self.parse_move(name).name for name in names)
            case _:
                raise ag.NotationError(text, "expected the lines, player 1's score and the mover")
        if int(score) > closed(drawn):
            raise ag.InvalidStateError(f"player 1 has {score} boxes, but fewer are closed")
        return DotsState(drawn, int(score), ag.Player(int(mover)))

    def format_state(self, state: ag.State[Line], /) -> str:
        assert isinstance(state, DotsState)
        return " ".join([*sorted(state.drawn), str(state.first_score), str(state.to_move.value)])
