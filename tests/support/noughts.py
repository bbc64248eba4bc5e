"""Noughts and crosses, written by hand with every ability but a kernel. Tests break it."""

import re

import attrs

import abstract_games as ag

MARKS = {ag.Player.FIRST: "x", ag.Player.SECOND: "o"}
OWNERS = {mark: player for player, mark in MARKS.items()}
NAMES = [file + rank for rank in "123" for file in "abc"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@attrs.frozen
class NoughtsState:
    cells: str = "." * 9
    to_move: ag.Player = ag.Player.FIRST

    def has_line(self, player):
        cells, mark = self.cells, MARKS[player]
        return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES)

    @property
    def outcome(self):
        if self.has_line(self.to_move.opponent):
            return ag.Outcome(self.to_move.opponent, "line")
        return None if "." in self.cells else ag.Outcome(None, "full")

    def legal_moves(self):
        return () if self.outcome else tuple(at for at in range(9) if self.cells[at] == ".")

    def apply(self, move):
        if move not in range(9) or self.cells[move] != "." or self.outcome:
            raise ag.IllegalMoveError(self, move, "not-free", "that cell is not free")
        cells = self.cells[:move] + MARKS[self.to_move] + self.cells[move + 1 :]
        return type(self)(cells, self.to_move.opponent)

    def explain(self, move):
        self.apply(move)
        return (f"{self.to_move} marks {NAMES[move]}",)

    def svg(self, move=None):
        cells = self.cells if move is None else self.apply(move).cells
        texts = (f'<text data-target="{NAMES[at]}">{cells[at]}</text>' for at in range(9))
        return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(texts)}</svg>'

    def __str__(self):
        return self.cells

    def text_spans(self):
        return [(mark, OWNERS.get(mark)) for mark in self.cells]

    def summarize_moves(self):
        return [] if self.outcome else ["mark any free cell"]

    def pieces(self):
        marks = zip(NAMES, self.cells, strict=True)
        return {name: [(OWNERS[mark], "mark")] for name, mark in marks if mark in OWNERS}

    def targets(self):
        return NAMES

    def clicks(self, move):
        return [NAMES[move]]


@attrs.frozen
class Mirror:
    """Files a and c change places, or nothing does."""

    order: tuple[int, ...]

    def transform_state(self, state):
        return attrs.evolve(state, cells="".join(state.cells[at] for at in self.order))

    def transform_move(self, move):
        return self.order[move]

    transform_action = transform_move

    def inverse(self):
        return self


MIRRORS = Mirror(tuple(range(9))), Mirror((2, 1, 0, 5, 4, 3, 8, 7, 6))


@attrs.frozen
class Noughts:
    state_type: type = NoughtsState
    name, rules, title = "noughts", "standard", "Noughts and crosses"
    action_count, observation_shape, observation_max, observation_version = 9, (19,), 1, 1

    def describe(self):
        return ["Three in a line win."]

    def initial_state(self):
        return self.state_type()

    def parse_move(self, text):
        if text not in NAMES:
            raise ag.NotationError(text, "a move is a cell, as in b2")
        return NAMES.index(text)

    def readings(self, state, word):
        """A square's number, from 1."""
        return [[name] for number, name in enumerate(NAMES, 1) if word == str(number)]

    def format_move(self, move):
        return NAMES[move]

    def parse_state(self, text):
        if not re.fullmatch("[xo.]{9} [12]", text):
            raise ag.NotationError(text, "a position is nine cells and the mover")
        state = self.state_type(text[:9], ag.Player(int(text[-1])))
        if text.count("x") - text.count("o") != state.to_move.value - 1:
            raise ag.InvalidStateError("the players have not taken turns")
        if state.has_line(state.to_move):
            raise ag.InvalidStateError("the mover has won already")
        return state

    def format_state(self, state):
        return f"{state.cells} {state.to_move.value}"

    def action_index(self, move):
        return move

    def move_at(self, action):
        return NAMES.index(NAMES[action])

    def legal_mask(self, state):
        legal = state.legal_moves()
        return [move in legal for move in range(9)]

    def observe(self, state):
        return self.observe_as(state, state.to_move)

    def observe_as(self, state, player):
        marks = MARKS[player], MARKS[player.opponent]
        return [*(int(cell == mark) for mark in marks for cell in state.cells), player.value - 1]

    def random_symmetry(self, rng):
        return rng.choice(MIRRORS)

    def canonical(self, state):
        mirror = min(MIRRORS, key=lambda each: each.transform_state(state).cells)
        return mirror.transform_state(state), mirror

    def evaluate(self, state):
        return {"x": 0.7, "o": 0.3, ".": 0.5}[state.cells[4]]

    def may_end_this_turn(self, state):
        return state.cells.count(MARKS[state.to_move]) >= 2

    def margin_of(self, state):
        """One more than the cells that the winner did not need."""
        return 1 + state.cells.count(".") if state.outcome and state.outcome.winner else 0
