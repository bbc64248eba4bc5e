"""A game at the terminal: whose turn it is, and what each typed line does."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any

import abstract_games as ag
from abstract_games import agents, records
from abstract_games.cli import output
from abstract_games.cli.saving import Saver
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.narration import narrated
from abstract_games.core.wording import quoted

_HELP = (
    "Type a move, or all the moves of your turn with spaces between.",
    "  moves        what you can play (moves all lists each one)",
    "  hint         what the computer would play",
    "  undo         take back your last turn",
    "  board        show the board again",
    "  save [FILE]  write the game to a file, to resume or replay",
    "  quit         leave",
)


class Table:
    """``seats`` has an agent for each player that the computer plays."""

    def __init__(
        self,
        record: records.Record[Any],
        seats: Mapping[ag.Player, agents.Agent[Any]],
        adviser: agents.Mcts,
        saver: Saver,
    ) -> None:
        self.record, self._game = record, record.game
        self._seats, self._adviser, self._saver = seats, adviser, saver
        self._shown: ag.State[Any] | None = None

    @property
    def _state(self) -> ag.State[Any]:
        return self.record.final_state

    def run(self) -> None:
        """Play until the person quits, or two computers have finished."""
        unattended, limit = len(self._seats) == 2, len(self.record.moves) + MAX_MOVES
        while True:
            agent = None if self._state.outcome else self._seats.get(self._state.to_move)
            if agent and not (unattended and len(self.record.moves) >= limit):
                with output.progress_bar("Thinking"):
                    move = agent.choose(self._game, self._state)
                self._play(move)
                continue
            self._show()
            if unattended:
                if agent:
                    output.say(f"Unfinished: no result after {MAX_MOVES} moves.")
                return
            prompt = "undo, save or quit" if self._state.outcome else self._state.to_move
            if not self._obey(_ask(f"{prompt}> ")):
                return

    def _show(self) -> None:
        if self._shown is not self._state:
            self._shown = self._state
            output.say()
            output.say_board(self._game, self._state)

    def _play(self, move: object) -> None:
        before = self._state
        self.record = self.record.with_move(move)
        output.say(f"{before.to_move}: {self._game.format_move(move)}", player=before.to_move)
        output.say(*(f"  {event}" for event in narrated(self._game, before, move)))

    def _obey(self, line: str) -> bool:
        """Carry out a line, and say whether to go on."""
        word, _, rest = line.partition(" ")
        is_move = word in map(self._game.format_move, self._state.legal_moves())
        match None if is_move else word.lower():
            case "":
                output.say("Type a move, or help.")
            case "help" | "?":
                output.say(*_HELP)
            case "moves" | "hint" if self._state.outcome:
                output.say(f"The game is over: {self._state.outcome}.")
            case "moves":
                output.say_moves(self._game, self._state, every=rest.strip().lower() == "all")
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case "board":
                self._shown = None
            case "save":
                self._saver.save(self.record, rest.strip().strip("'\""), _agrees)
            case "quit" | "exit" | "q":
                return not self._may_leave()
            case _:
                self._play_typed(line.split())
        return True

    def _play_typed(self, words: list[str]) -> None:
        """Play all the moves, or none."""
        state = self._state
        moves: list[object] = []
        for word in words:
            try:
                if moves and (state.outcome or state.to_move is not self._state.to_move):
                    raise ag.GameError(f"your turn is over before {quoted(word)}")
                moves.append(self._game.parse_move(word))
                state = state.apply(moves[-1])
            except ag.GameError as error:
                whole_line = " Nothing was played." if len(words) > 1 else ""
                output.say_wrapped(f"Sorry, {error}.{whole_line} Try moves, or help.")
                return
        for move in moves:
            self._play(move)

    def _hint(self) -> None:
        state, best = self._state, None
        line: list[str] = []
        with output.progress_bar("Thinking"):
            while state.to_move is self._state.to_move and not state.outcome and len(line) < 4:
                rated = self._adviser.analyse(self._game, state).best
                line.append(self._game.format_move(rated.move))
                state, best = state.apply(rated.move), best or rated
        assert best is not None
        verdict = f"a proven {best.proven}" if best.proven else f"your chances: {best.value:.0%}"
        output.say(f"Try {' '.join(line)} ({verdict}).")

    def _undo(self) -> None:
        """Go back to the start of the latest turn in which a person moved."""
        movers = [state.to_move for state in self.record.states()][:-1]
        turns = list(self.record.turn_numbers())
        own = [turn for turn, mover in zip(turns, movers, strict=True) if mover not in self._seats]
        if not own:
            output.say("There is nothing to take back.")
            return
        kept = turns.index(own[-1])
        output.say(f"Took back {' '.join(map(self._game.format_move, self.record.moves[kept:]))}.")
        self.record = self.record.up_to(kept)

    def _may_leave(self) -> bool:
        if not self._saver.is_behind(self.record):
            return True
        if self._saver.path is None and _ask("Save the game first? [Y/n] ").lower() in ("n", "no"):
            return True
        return self._saver.save(self.record, "", _agrees)


def _ask(prompt: str) -> str:
    line = input(prompt)
    if not sys.stdin.isatty():
        output.say(line)  # as a terminal would have shown it
    return " ".join(line.split("\t")).strip()


def _agrees(question: str) -> bool:
    return _ask(question).lower() in ("y", "yes")
