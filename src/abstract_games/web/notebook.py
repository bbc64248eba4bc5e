"""The board as a widget."""

from __future__ import annotations

from typing import Any, Generic

import anywidget
import traitlets

from abstract_games.core.errors import GameError
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.records import Record
from abstract_games.session import Session
from abstract_games.web import assets, table


class BoardWidget(anywidget.AnyWidget, Generic[M]):  # type: ignore[misc]
    """A board to click on in a notebook. Two people play, unless a seat or a level says otherwise.

    >>> board = BoardWidget(ag.load("boop"))
    >>> board.play("Kc3")
    >>> board.state.to_move, board.record
    (<Player.SECOND: 2>, <Record boop standard, 1 move, unfinished>)

    :param game: a game, or a record to go on with, whose tags say who plays.
    :param start: the first state of a new game.
    :param first: ``human``, ``computer``, ``random`` or a person's name.
    :param second: the same for player 2.
    :param level: one of :data:`~abstract_games.agents.LEVELS`. The computer then takes the second
        seat, or else the first, if it has none and that one is not given.
    :raises TypeError: for something that is neither a game nor a record, or a record with a start.
    :raises ValueError: for a level that does not exist, or a start from another game.
    :raises MissingExtraError: without the extra ``notebook``.
    """

    _esm = assets.bundle("js", "clicks", "table", "widget")
    # Not anywidget's _css, which would restyle the whole notebook.
    _style = traitlets.Unicode(assets.bundle("css", "table", "widget")).tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    record: Record[M] = traitlets.Instance(Record)
    """The game so far. Assign another to show it, or ``observe`` it to hear of each move."""

    def __init__(
        self,
        game: Game[M] | Record[M],
        *,
        start: State[M] | None = None,
        first: str | None = None,
        second: str | None = None,
        level: int | None = None,
    ) -> None:
        if not isinstance(game, Game | Record):
            raise TypeError(f"a board shows a game from load, or a Record, not {quoted(game)}")
        if isinstance(game, Record) and start is not None:
            raise TypeError("a record has its own start")
        record = game if isinstance(game, Record) else Record(game, start=start)
        seats = first or record.tags.get("First"), second or record.tags.get("Second")
        if level is not None and "computer" not in seats:
            if first and second:
                raise GameError("a level is for the computer, which has neither seat")
            first, second = ("computer", second) if second else (first, "computer")
        self._session = Session(record)
        table.seat(self._session, first, second, level)
        super().__init__()
        self.observe(self._show, "record")
        self.on_msg(self._answer)
        self._go_on()

    @property
    def state(self) -> State[M]:
        """The position as it stands."""
        return self.record.final_state

    def play(self, move: M | str) -> None:
        """Make a move as a click would, and let the computer reply.

        :raises GameError: if the move cannot be read or is illegal.
        """
        self._session.play(move)
        self._go_on()

    def _go_on(self) -> None:
        self.record = self._session.record
        while self._session.agent_to_move:
            self._session.reply()
            self.record = self._session.record

    def _show(self, _change: object) -> None:
        if self.record is not self._session.record:
            self._session = Session(self.record)
        self._view = table.view(self._session)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        action, reply = request["action"], {"id": request["id"]}
        try:
            if request["record"] != self._view["record"]:  # a click made while Python was busy
                reply["answer"] = None
            elif action in table.QUESTIONS:
                reply["answer"] = table.QUESTIONS[action](self._session, request)
            else:
                table.CHANGES[action](self._session, request)
                self._go_on()
        except Exception as error:  # a notebook shows nothing of what a message handler raises
            reply["error"] = str(error)
        self.send(reply)
