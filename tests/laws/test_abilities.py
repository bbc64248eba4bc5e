"""A fault planted in any ability is caught, under that ability's law."""

import attrs
import pytest

import abstract_games as ag
from abstract_games.testing import LawViolation, check_game
from tests.support.noughts import MARKS, NAMES, Noughts, NoughtsState
from tests.support.toys import AgainState, EncodedHeap, Heap, HeapState

PLANTED = []


def breaks(law, words):
    """Marks a game, or a state of noughts and crosses, as broken, with words of the report."""

    def plant(kind):
        game = Noughts(kind) if issubclass(kind, NoughtsState) else kind()
        PLANTED.append(pytest.param(game, law, words, id=kind.__name__))
        return kind

    return plant


@breaks("printing", "KeyError")
class TextRaises(NoughtsState):
    def __str__(self):
        return {True: self.cells}[self.outcome is None]


@breaks("picture", "ZeroDivisionError")
class PictureRaisesAtTheEnd(NoughtsState):
    def svg(self, move=None):
        return super().svg(move) * (9 // self.cells.count(".") > 0)


@breaks("picture", r"svg\('c3'\) is not well-formed")
class MoveDrawnBadly(NoughtsState):
    def svg(self, move=None):
        return super().svg(move).replace("</svg>", "&" * (move == 8) + "</svg>")


@breaks("picture", "as 'not-free', but svg takes it")
class IllegalMoveDrawn(NoughtsState):
    def svg(self, move=None):
        return super().svg()


@breaks("colours", "'X.*' against 'x")
class OtherSpans(NoughtsState):
    def text_spans(self):
        return [(mark.upper(), owner) for mark, owner in super().text_spans()]

    def __str__(self):
        return self.cells.replace("o", "O")


@breaks("colours", "stands for 1")
class NumberedSpans(NoughtsState):
    def text_spans(self):
        return [(mark, owner and owner.value) for mark, owner in super().text_spans()]


@breaks("summary", "0 legal moves")
class SummaryAfterTheEnd(NoughtsState):
    def summarize_moves(self):
        return ["mark any free cell"]


@breaks("summary", "not a sequence of strings")
class SummaryInOneString(NoughtsState):
    def summarize_moves(self):
        return "".join(super().summarize_moves())


@breaks("clicks", r"only the picture has \['c3'\]")
class MissingTarget(NoughtsState):
    def targets(self):
        return NAMES[:8]


@breaks("clicks", "cannot tell 'b2' from 'c3'")
class ClicksStartAlike(NoughtsState):
    def clicks(self, move):
        return ["b2", "c3"] if move == 8 else [NAMES[move]]


@breaks("clicks", "'a1' has no clicks")
class NoClicks(NoughtsState):
    def clicks(self, move):
        return super().clicks(move)[not move :]


@breaks("clicks", "not owners and kinds")
class EmptyCellsListed(NoughtsState):
    def pieces(self):
        return dict.fromkeys(NAMES, ()) | super().pieces()


@breaks("description", "title")
class Untitled(Noughts):
    title = ""


@breaks("description", "not a sequence of strings")
class OneLongString(Noughts):
    def describe(self):
        return "Three in a line win."


@breaks("encoding", "holds 0.5")
class Fractions(Noughts):
    def observe(self, state):
        return [0.5, *super().observe(state)[1:]]


@breaks("observation", "two states have one observation")
class BlindToTwoCells(Noughts):
    def observe_as(self, state, player):
        return super().observe_as(attrs.evolve(state, cells=state.cells[:7] + ".."), player)


@breaks("observation", "have one observation")
class BlindToTheHeap(EncodedHeap):
    def observe(self, state):
        return min(state.heap, 10), 0


@breaks("observation", "from one player's side")
class AlwaysTheFirstPlayers(Noughts):
    def observe_as(self, state, player):
        return [*super().observe_as(state, ag.Player.FIRST)[:18], player.value - 1]


@breaks("observation", "from one player's side")
class MarksByNumberAndNoSeat(Noughts):
    observation_shape, observation_max = (3, 3), 2

    def observe_as(self, state, player):
        return [".xo".index(cell) for cell in state.cells]


@breaks("observer", "at index 18, 0 against 1")
class ObservedByTheOpponent(Noughts):
    def observe(self, state):
        return self.observe_as(state, state.to_move.opponent)


@breaks("observer", "is from the mover's side")
class WhoeverAsks(Noughts):
    def observe_as(self, state, player):
        return super().observe_as(state, state.to_move)


@breaks("observer", "index 18 tells the seat")
class TheMoversSeat(Noughts):
    def observe_as(self, state, player):
        return [*super().observe_as(state, player)[:18], state.to_move.value - 1]


@breaks("observer", "look the same to the player who waits")
class NothingWhileWaiting(Noughts):
    def observe_as(self, state, player):
        return super().observe_as(state, player) if player is state.to_move else [0] * 19


@breaks("symmetry", "canonical form changes")
class NoCanonicalForm(Noughts):
    def canonical(self, state):
        return state, super().canonical(self.initial_state())[1]


@breaks("evaluation", "gives -0.4, not a number from 0 to 1")
class FromMinusOne(Noughts):
    def evaluate(self, state):
        return {"x": 0.4, "o": -0.4, ".": 0}[state.cells[4]]


@breaks("evaluation", "gives nan")
class NotANumber(Noughts):
    def evaluate(self, state):
        return float("nan") if state.outcome else 0.5


@breaks("evaluation", "gives 0.[56] for '.*', but 0.[56] for its image")
class FondOfOneCorner(Noughts):
    def evaluate(self, state):
        return 0.6 if state.cells[0] == "x" else 0.5


@breaks("foresight", "false, but after '..': player . wins")
class OneMarkLate(Noughts):
    def may_end_this_turn(self, state):
        return state.cells.count(MARKS[state.to_move]) >= 3


@breaks("foresight", "after '2' then")
class ForgetsTheSecondMove(Heap):
    def __init__(self):
        super().__init__(AgainState)

    def may_end_this_turn(self, state):
        return state.heap <= 3


@breaks("validation", "parse_state takes")
class AnyBoard(Noughts):
    def parse_state(self, text):
        cells, mover = text.split()
        return self.state_type(cells, ag.Player(int(mover)))


@breaks("validation", "takes '-.*'progress' fails")
class AnyHeap(Heap):
    def parse_state(self, text):
        heap, mover = text.split()
        return HeapState(int(heap), ag.Player(int(mover)))


@breaks("validation", "not a whole number from 0 to observation_max, 21")
class LargerThanCanBeObserved(EncodedHeap):
    observation_max = 21


@breaks("reading", "is how a move is written, but also reads as")
class ReadsTwoWays(Noughts):
    def readings(self, state, word):
        return [[word[0] + "1"]] if word in NAMES else []


@breaks("reading", "not a list of texts")
class ReadsAsOneText(Noughts):
    def readings(self, state, word):
        return [word]


@breaks("reading", "IndexError")
class CrashesOnAnEmptyWord(Noughts):
    def readings(self, state, word):
        return [["b2"]] if word[0] == "*" else []


@breaks("validation", "with KeyError.*not a NotationError")
class CrashesOnBadText(Noughts):
    def parse_move(self, text):
        return {name: at for at, name in enumerate(NAMES)}[text]


@pytest.mark.parametrize(("game", "law", "words"), PLANTED)
def test_a_planted_fault_is_caught_under_its_law(game, law, words):
    with pytest.raises(LawViolation, match=f"(?s)^the law '{law}' is broken: .*{words}") as caught:
        check_game(game, max_moves=30)
    if law != "validation":
        exec(caught.value.code, {"ag": ag, "game": game})


def test_an_impossible_position_comes_with_the_code_that_reads_it():
    with pytest.raises(LawViolation) as caught:
        check_game(AnyHeap())
    scope = {"ag": ag, "game": AnyHeap()}
    exec(caught.value.code, scope)
    assert scope["state"].heap < 0


class Seatless(EncodedHeap):
    """The players have the same moves, so the mover's side is the heap alone."""

    observation_shape = (1,)

    def observe(self, state):
        return (state.heap,)


class Cautious(Heap):
    def may_end_this_turn(self, state):
        return state.heap <= 3 or state.heap % 2 == 0


@pytest.mark.parametrize(
    ("game", "law"), [(Seatless(size=90), "observation"), (Cautious(), "foresight")]
)
def test_what_a_law_leaves_open_passes(game, law):
    assert law in check_game(game).ran


class Unreachable(HeapState):
    def legal_moves(self):
        return () if self.heap == 92 else super().legal_moves()


class StuckAfterASetUp(Heap):
    """Play starts below 90, and the parser refuses the one bad heap, but not those above it."""

    def parse_state(self, text):
        if (state := super().parse_state(text)).heap == 92:
            raise ag.InvalidStateError("nobody could move")
        return state


def test_play_goes_on_from_a_set_up_position():
    game = StuckAfterASetUp(Unreachable)
    with pytest.raises(LawViolation, match="after which the law") as caught:
        check_game(game)
    scope = {"ag": ag, "game": game}
    exec(caught.value.code, scope)
    assert (caught.value.law, scope["state"].heap) == ("validation", 92)
