"""A record as the data that ``viewer.js`` shows."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import islice
from typing import Protocol, TypedDict, TypeVar

from abstract_games.core.abilities import Described, Drawable, Explainable
from abstract_games.core.arguments import whole_number
from abstract_games.core.data import pieces_of, to_data
from abstract_games.core.errors import GameError
from abstract_games.core.narration import narrated, text_board
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import counted, printable
from abstract_games.records.record import Record
from abstract_games.records.replay.motions import Motion, motions

M_co = TypeVar("M_co", covariant=True)

_RESULTS = {
    "first": "player 1 won",
    "second": "player 2 won",
    "draw": "drawn",
    "unfinished": "unfinished",
}


class MoveScores(Protocol[M_co]):
    """What a page shows of a reviewed move. :func:`~abstract_games.agents.review` gives these."""

    @property
    def best(self) -> M_co:
        """The move to have played."""
        ...

    @property
    def loss(self) -> float:
        """How much of the mover's expected score the move gave away."""
        ...

    @property
    def score_before(self) -> float:
        """The first player's expected score before the move, from 0 to 1."""
        ...

    @property
    def score_after(self) -> float:
        """The same after the move."""
        ...

    @property
    def is_blunder(self) -> bool:
        """Whether to mark the move."""
        ...


class Frame(TypedDict):
    """A position, and how the last move led to it."""

    board: str
    position: str
    events: list[str]
    motions: list[Motion]


def first_frame(game: Game[M], state: State[M]) -> Frame:
    board = state.svg() if isinstance(state, Drawable) else _text_picture(game, state)
    return {"board": board, "position": game.format_state(state), "events": [], "motions": []}


def frame_after(game: Game[M], state: State[M], move: M) -> Frame:
    after = state.apply(move)
    events = state.explain(move) if isinstance(state, Explainable) else ()
    return {
        "board": state.svg(move) if isinstance(state, Drawable) else _text_picture(game, after),
        "position": game.format_state(after),
        "events": narrated(game, state, move),
        "motions": motions(
            pieces_of(state), pieces_of(after), (to_data(game, event) for event in events)
        ),
    }


def frame_at(record: Record[M], number: int) -> Frame:
    """The frame after so many moves."""
    if not whole_number("number", number, most=len(record.moves)):
        return first_frame(record.game, record.start)
    before = next(islice(record.states(), number - 1, None))
    return frame_after(record.game, before, record.moves[number - 1])


def history(record: Record[M]) -> dict[str, object]:
    """The move list, and what is said about the game as a whole."""
    steps = zip(record.moves, record.turn_numbers(), record.states(), strict=False)
    return {
        "title": title_of(record.game),
        "summary": summary(record),
        "comment": _shown(record.comments.get(0, "")),
        "tags": {name: _shown(value) for name, value in record.tags.items() if name != "Format"},
        "moves": [
            {
                "move": record.game.format_move(move),
                "turn": turn,
                "player": state.to_move.value,
                "comment": _shown(record.comments.get(number, "")),
            }
            for number, (move, turn, state) in enumerate(steps, 1)
        ],
    }


def graph(record: Record[M], review: Sequence[MoveScores[M]]) -> dict[str, object]:
    """The first player's expected score in each position, and the blunders."""
    if len(review) != len(record.moves):
        raise GameError(
            f"the review has {counted(len(review), 'move')}, but its record has {len(record.moves)}"
        )
    scores = [each.score_before for each in review[:1]] + [each.score_after for each in review]
    return {
        "scores": [round(float(score), 3) for score in scores],
        "blunders": [
            {"number": number, "loss": float(each.loss), "best": record.game.format_move(each.best)}
            for number, each in enumerate(review, 1)
            if each.is_blunder
        ],
    }


def title_of(game: Game[M]) -> str:
    return game.title if isinstance(game, Described) else game.name


def summary(record: Record[M]) -> str:
    players = [record.tags.get(tag) for tag in ("First", "Second")]
    first, second = (
        name if name and name != "human" else f"player {number}"
        for number, name in enumerate(players, 1)
    )
    names = f"{first} against {second}, " if any(players) else ""
    return printable(names + _RESULTS[record.result])


def _text_picture(game: Game[M], state: State[M]) -> str:
    return f"<pre>{escape(text_board(game, state))}</pre>"


def _shown(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
