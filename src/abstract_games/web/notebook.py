"""The board as a widget."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Generic

import anywidget
import traitlets

from abstract_games.core.agents import Agent
from abstract_games.core.errors import GameError
from abstract_games.core.protocols import Game, M, State
from abstract_games.core.wording import quoted
from abstract_games.matches import naming
from abstract_games.records import Record
from abstract_games.records.replay.assets import script, style
from abstract_games.session import COMPUTER, Session
from abstract_games.web import requests
from abstract_games.web.assets import STATIC
from abstract_games.web.views import view

_AGENT_NAME = re.compile(r"(?i)random|level\d+|mcts(,.*)?|.+:\S.*")


class BoardWidget(anywidget.AnyWidget, Generic[M]):  # type: ignore[misc]
    """A board to click on in a notebook. Two people play, unless a seat or a level says otherwise.

    >>> board = BoardWidget(ag.load("boop"))
    >>> board.play("Kc3")
    >>> board.state.to_move, board.record
    (<Player.SECOND: 2>, <Record boop standard, 1 move, unfinished>)

    :param game: a game, or a record, whose tags say who plays. Showing a record makes no move.
    :param start: the first state of a new game.
    :param first: ``human``, ``computer``, a person's name, or an agent. An agent is given by a
        name that the command ``match`` takes, as itself, or as a function of a seed that makes it.
    :param second: the same for player 2.
    :param level: one of :data:`~abstract_games.agents.LEVELS`. The computer then takes the second
        seat, or else the first, if it has none and that one is not given.
    :raises TypeError: for something that is neither a game nor a record, or a record with a start.
    :raises ValueError: for a level or an agent that does not exist, or a start from another game.
    :raises MissingExtraError: without the extra ``notebook``.
    """

    _esm = script(STATIC / "widget.js")
    # Not anywidget's _css, which would restyle the whole notebook.
    _style = traitlets.Unicode(style(STATIC / "widget.css")).tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    record: Record[M] = traitlets.Instance(Record)
    """The game so far. Assign another to show it, or ``observe`` it to hear of each move."""

    def __init__(
        self,
        game: Game[M] | Record[M],
        *,
        start: State[M] | None = None,
        first: str | Agent[M] | Callable[[int], Agent[M]] | None = None,
        second: str | Agent[M] | Callable[[int], Agent[M]] | None = None,
        level: int | None = None,
    ) -> None:
        if not isinstance(game, Game | Record):
            raise TypeError(f"a board shows a game from load, or a Record, not {quoted(game)}")
        if isinstance(game, Record) and start is not None:
            raise TypeError("a record has its own start")
        record = game if isinstance(game, Record) else Record(game, start=start)
        self._offered: dict[str, naming.Factory] = {}
        first, second = self._seat_for(first), self._seat_for(second)
        seats = first or record.tags.get("First"), second or record.tags.get("Second")
        if level is not None and COMPUTER not in seats:
            if first and second:
                raise GameError("a level is for the computer, which has neither seat")
            first, second = (COMPUTER, second) if second else (first, COMPUTER)
        self._open(record)
        requests.seat(self._session, first, second, level)
        super().__init__()
        self.observe(self._show, "record")
        self.on_msg(self._answer)
        if isinstance(game, Record):
            self.record = self._session.record
        else:
            self.play_on()

    @property
    def state(self) -> State[M]:
        """The state as it stands."""
        return self.record.final_state

    def play(self, move: M | str) -> None:
        """Make a move as a click would, and let the computer reply.

        :raises GameError: if the move cannot be read or is illegal, or the computer cannot reply.
        """
        self._session.play(move)
        self.play_on()

    def play_on(self) -> None:
        """Let the computer move for as long as it is its turn, as the button *Play on* does.

        :raises GameError: if an agent fails, or chooses an illegal move.
        """
        self._paused = False
        try:
            self.record = self._session.record
            while self._session.agent_to_move:
                self._session.reply()
                self.record = self._session.record
        except BaseException:
            self._paused = True
            self._show()
            raise

    def close(self) -> None:
        """Close the widget, and any of its agents that has a ``close`` method."""
        if hasattr(self, "_session"):  # a widget is closed even if it could not be made
            self._session.close()
        super().close()

    def _seat_for(self, player: object) -> str | None:
        if player is None or (isinstance(player, str) and not _AGENT_NAME.fullmatch(player)):
            return player
        if isinstance(player, str):
            name, factory = player, naming.factory(player)
        elif isinstance(player, Agent) and not isinstance(player, type):
            name, factory = type(player).__name__, lambda _: player
        elif callable(player):
            name, factory = getattr(player, "__name__", "agent"), naming.with_seed(player)
        else:
            raise TypeError(f"a seat takes a name or an agent, not {quoted(player)}")
        name += " 2" * (name in self._offered and not isinstance(player, str))
        self._offered[name] = factory
        return name

    def _open(self, record: Record[M]) -> None:
        self._session = Session(record, self._offered, max_seconds=requests.MOVE_SECONDS)
        self._paused = True

    def _show(self, _change: object = None) -> None:
        if self.record != self._session.record:
            self._session.close()
            self._open(self.record)
        self._view = view(self._session) | {"paused": self._paused}

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        action, reply = request["action"], {"id": request["id"]}
        try:
            if request["record"] != self._view["record"]:  # a click made while Python was busy
                reply["answer"] = None
            elif action in requests.QUESTIONS:
                reply["answer"] = requests.QUESTIONS[action](self._session, request)
            else:
                requests.CHANGES[action](self._session, request)
                self.play_on()
        except Exception as error:  # a notebook shows nothing of what a message handler raises
            reply["error"] = str(error)
        self.send(reply)
