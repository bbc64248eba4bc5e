"""A game at the terminal: whose turn it is, and what each typed line does."""

from __future__ import annotations

import sys
from itertools import groupby, islice
from typing import Any

import abstract_games as ag
from abstract_games import agents
from abstract_games.cli import output
from abstract_games.core.narration import narrated
from abstract_games.core.wording import counted
from abstract_games.session import Session, level_named
from abstract_games.session.saving import Saver

_LONGEST_HINT = 4  # moves

_HELP = (
    "Type a move, or all the moves of your turn with spaces between.",
    "  moves        what you can play (moves all lists each one)",
    "  hint         what the computer would play",
    "  undo         take back your last turn",
    "  board        show the board again",
    "  history      list the moves so far",
    "  rules        how the game is played",
    "  level [N]    show or change how well the computer plays",
    "  resign       give the game up",
    "  save [FILE]  write the game to a file, to resume or replay",
    "  quit         leave",
)


class Table:
    """Each change to the session is on disk before it is shown."""

    def __init__(self, session: Session[Any], adviser: agents.Mcts, saver: Saver) -> None:
        self._session, self._game = session, session.record.game
        self._adviser, self._saver = adviser, saver
        self._shown: ag.State[Any] | None = None

    @property
    def _state(self) -> ag.State[Any]:
        return self._session.state

    @property
    def _ending(self) -> str | None:
        if self._state.outcome:
            return str(self._state.outcome)
        winner = self._session.record.winner
        return winner and f"{winner.opponent} has resigned"

    def run(self) -> None:
        """Play until the person quits, or two computers have finished."""
        session = self._session
        while True:
            while session.agent_to_move:
                before = self._state
                with output.progress_bar("Thinking"):
                    session.reply()
                self._announce_move(before)
            self._show()
            if not session.people:
                if not self._ending:
                    moves = counted(len(session.record.moves), "move")
                    output.say(f"Unfinished: no result after {moves}.")
                self._saver.discard(session.record)
                return
            prompt = "undo, save or quit" if self._ending else self._state.to_move
            if not self._obey(_ask(f"{prompt}> ")):
                return

    def _announce(self, news: str, player: ag.Player | None = None) -> None:
        self._saver.keep(self._session.record)
        output.say(news, player=player)

    def _announce_move(self, before: ag.State[Any]) -> None:
        move = self._session.record.moves[-1]
        self._announce(f"{before.to_move}: {self._game.format_move(move)}", before.to_move)
        output.say(*(f"  {event}" for event in narrated(self._game, before, move)))

    def _show(self) -> None:
        if self._shown is not self._state:
            self._shown = self._state
            output.say()
            output.say_board(self._game, self._state)

    def _obey(self, line: str) -> bool:
        """Carry out a line, and say whether to go on."""
        word, _, rest = line.partition(" ")
        is_move = word in map(self._game.format_move, self._state.legal_moves())
        match None if is_move else word.lower():
            case "":
                output.say("Type a move, or help.")
            case "help" | "?":
                output.say(*_HELP)
            case "moves" | "hint" | "resign" if self._ending:
                output.say(f"The game is over: {self._ending}.")
            case "moves":
                output.say_moves(
                    self._game, self._state, rest.strip().lower() == "all", "moves all"
                )
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case "board":
                self._shown = None
            case "history":
                output.say(*self._history())
            case "rules":
                self._say_rules()
            case "level":
                self._level(rest)
            case "resign":
                self._resign()
            case "save":
                self._saver.save(self._session.record, rest.strip().strip("'\""), _agrees)
            case "quit" | "exit" | "q":
                self._saver.ask_before_leaving(self._session.record, _ask)
                return False
            case _ if self._ending and not self._state.outcome:
                output.say(f"The game is over: {self._ending}. To play on: undo")
            case _:
                self._play_typed(line)
        return True

    def _play_typed(self, line: str) -> None:
        try:
            moves = self._session.read(line)
        except ag.GameError as error:
            whole_line = " Nothing was played." if " " in line else ""
            output.say_wrapped(f"Sorry, {error}.{whole_line} Try moves, or help.")
            return
        for move in moves:
            before = self._state
            self._session.play(move)
            self._announce_move(before)

    def _hint(self) -> None:
        with output.progress_bar("Thinking"):
            turn = list(islice(self._session.hints(self._adviser), _LONGEST_HINT))
        best, line = turn[0], " ".join(self._game.format_move(each.move) for each in turn)
        verdict = f"a proven {best.proven}" if best.proven else f"your chances: {best.value:.0%}"
        output.say(f"Try {line} ({verdict}).")

    def _undo(self) -> None:
        if self._session.can_undo:
            taken = " ".join(map(self._game.format_move, self._session.undo()))
            self._announce(f"Took back {taken or 'the resignation'}.")
        else:
            output.say("There is nothing to take back.")

    def _history(self) -> list[str]:
        """A line for each turn."""
        record, lines = self._session.record, []
        steps = zip(record.turn_numbers(), record.states(), record.moves, strict=False)
        for (turn, mover), made in groupby(steps, lambda step: (step[0], step[1].to_move)):
            texts = (self._game.format_move(move) for _, _, move in made)
            lines.append(f"{turn:3}. {mover}: {' '.join(texts)}")
        if self._ending:
            lines.append(f"The game is over: {self._ending}.")
        return lines or ["No move has been played."]

    def _say_rules(self) -> None:
        game = self._game
        if not isinstance(game, ag.Described):
            output.say(f"{game.name} does not describe its rules. For what you can play: moves")
            return
        output.say(f"{game.title} ({game.rules})")
        for paragraph in game.describe():
            output.say()
            output.say_wrapped(" ".join(paragraph.split()))

    def _level(self, text: str) -> None:
        if not self._session.has_computer:
            output.say("Levels are the computer's, and no seat is computer.")
            return
        if text:
            try:
                self._session.set_level(level_named(text))
            except ag.GameError as error:
                output.say(f"Sorry, {error}.")
                return
        level = self._session.level
        now = f"plays at level {level}" if level else "has no level, and plays as well as it can"
        choice = f" To change that: level {agents.LEVELS[0]} to level {agents.LEVELS[-1]}"
        self._announce(f"The computer {now}.{'' if text else choice}")

    def _resign(self) -> None:
        loser = self._state.to_move
        self._session.resign()
        self._announce(f"{loser} resigns, and {loser.opponent} wins.")


def _ask(prompt: str) -> str:
    line = input(prompt)
    if not sys.stdin.isatty():
        output.say(line)  # as a terminal would have shown it
    return " ".join(line.split("\t")).strip()


def _agrees(question: str) -> bool:
    return _ask(question).lower() in ("y", "yes")
