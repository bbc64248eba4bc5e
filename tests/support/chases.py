"""Small games that can repeat, and a naive model of what their history means."""

import attrs

import abstract_games as ag
from abstract_games import kit


class Position(kit.Position):
    mine: kit.Cells
    theirs: kit.Cells
    quiet: int = 0


class Step(kit.Move):
    source: str
    target: str


class Rest(kit.Move):
    pass


class Forgetful(kit.Game[Position, Step | Rest]):
    """Step to the next cell, taking any opposing piece there, or rest. No pieces left loses."""

    board = kit.Grid(3, 2, diagonals=False)
    symmetric_under = ("mirror",)

    def start(self):
        return Position(mine=self.board.cells("a1 b1"), theirs=self.board.cells("b2 c2"))

    def moves(self):
        yield kit.pair_moves(Step, self.may_step, self.step)
        yield kit.single_move(Rest(), self.may_rest, self.rest)

    def may_step(self, p):
        yield kit.Rule("no-step", "step a piece of yours", p.mine.to(~p.mine))
        yield kit.Rule("too-far", "step to the next cell", self.board.links)

    def step(self, p, source, target):
        quiet = 0 if target in p.theirs else min(p.quiet + 1, 100)
        return p.replace(
            mine=p.mine - source | target, theirs=p.theirs - target, quiet=quiet
        ).end_turn()

    def may_rest(self, p):
        yield kit.Rule("no-rest", "only a lone piece may rest", len(p.mine) == 1)

    def rest(self, p):
        return p.replace(quiet=min(p.quiet + 1, 100)).end_turn()

    def outcome(self, p):
        return None if p.mine else ag.Outcome(p.mover.opponent, "took-all")


class Threefold(kit.History[Position], Forgetful):
    """As in chess: a third occurrence draws, and a capture ends the past."""

    ignored_in_repetition = ("quiet",)

    def is_irreversible(self, p):
        return p.quiet == 0

    def outcome_of_repetition(self, p, times):
        return ag.Outcome(None, "threefold") if times >= 3 else None


class Superko(kit.History[Position], Forgetful, lowered=True):
    """As in Go: whoever brings an arrangement back loses, whoever was to move in it."""

    ignored_in_repetition = ("quiet", "mover")

    def outcome_of_repetition(self, p, times):
        return ag.Outcome(p.mover, "repeated")


@attrs.frozen
class Model:
    """A state of ``Forgetful`` with every state before it."""

    kind: type
    states: tuple

    def key(self, state):
        p = state.position
        pieces = (str(p.mine), str(p.theirs))
        if self.kind is Threefold:
            return pieces, p.mover
        return pieces if p.mover is ag.Player.FIRST else pieces[::-1]

    @property
    def to_move(self):
        return self.states[-1].to_move

    @property
    def outcome(self):
        times = list(map(self.key, self.states)).count(self.key(self.states[-1]))
        if self.states[-1].outcome or times < (3 if self.kind is Threefold else 2):
            return self.states[-1].outcome
        if self.kind is Threefold:
            return ag.Outcome(None, "threefold")
        return ag.Outcome(self.to_move, "repeated")

    def legal_moves(self):
        return () if self.outcome else self.states[-1].legal_moves()

    def apply(self, move):
        return Model(self.kind, (*self.states, self.states[-1].apply(move)))


def model_of(game, moves=""):
    plain = Forgetful()
    model = Model(type(game), (plain.initial_state(),))
    for word in moves.split():
        model = model.apply(plain.parse_move(word))
    return model
