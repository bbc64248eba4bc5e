"""What a person can do at a board: move, wait for a reply, undo, resign and ask for a hint."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Generic

from abstract_games import agents
from abstract_games.core.arguments import MAX_MOVES
from abstract_games.core.errors import GameError
from abstract_games.core.player import Player
from abstract_games.core.protocols import M, State
from abstract_games.core.reading import read_moves
from abstract_games.core.seeds import seed_or_entropy
from abstract_games.core.wording import quoted
from abstract_games.matches.naming import Factory
from abstract_games.records import Record
from abstract_games.session.seats import COMPUTER, HUMAN, TAGS, built_in, level_named

RESIGNED = "resigned"


class Session(Generic[M]):
    """All that lasts of a session is in its record, whose tags hold the seats and the level.

    :param offered: agents that a seat may name besides the built-in ones, which they hide.
    :param max_seconds: the longest that a built-in agent may think.
    """

    def __init__(
        self,
        record: Record[M],
        offered: Mapping[str, Factory] | None = None,
        *,
        seed: int | None = None,
        max_seconds: float | None = None,
    ) -> None:
        self.record = record
        self._offered, self._seed, self._max_seconds = offered or {}, seed, max_seconds
        self._agents: dict[Player, agents.Agent[M]] = {}

    @property
    def state(self) -> State[M]:
        return self.record.final_state

    @property
    def is_over(self) -> bool:
        return self.record.result != "unfinished"

    # Seats

    def seat(self, player: Player) -> str:
        return self.record.tags.get(TAGS[player], "").strip() or HUMAN

    @property
    def people(self) -> list[Player]:
        return [player for player in Player if not self._factory(self.seat(player))]

    @property
    def has_computer(self) -> bool:
        return COMPUTER in map(self.seat, Player)

    @property
    def level(self) -> int | None:
        """Without one, the computer plays as well as it can."""
        text = self.record.tags.get("Level", "").strip()
        return int(text) if text in map(str, agents.LEVELS) else None

    @property
    def warnings(self) -> list[str]:
        """What the record asks for and does not get."""
        try:
            if self.has_computer and "Level" in self.record.tags:
                level_named(self.record.tags["Level"])
        except GameError as error:
            return [f"the tag Level is not followed: {error}"]
        return []

    def sit(self, player: Player, seat: str) -> None:
        """A person keeps their name, and no agent plays under it."""
        tag, former = TAGS[player], self.seat(player)
        is_named = former != HUMAN and player in self.people
        if is_named and self._factory(seat):
            self.record = self.record.with_tags({tag: seat, f"Former{tag}": former})
        elif not (is_named and seat == HUMAN):
            self.record = self.record.with_tags({tag: seat})
        self._dismiss(player)

    def set_level(self, level: int | None) -> None:
        text = None if level is None else str(agents.Level(level).number)
        self.record = self.record.with_tags({"Level": text})
        self._dismiss(*(player for player in Player if self.seat(player) == COMPUTER))

    def close(self) -> None:
        """Let the agents go. One that is needed again is made anew."""
        self._dismiss(*Player)

    def _dismiss(self, *players: Player) -> None:
        for player in players:
            if close := getattr(self._agents.pop(player, None), "close", None):
                close()

    def _factory(self, seat: str) -> Factory | None:
        if seat == COMPUTER and self.level:
            return partial(agents.Level, self.level)
        return self._offered.get(seat) or built_in(seat, self._max_seconds)

    # Moves

    @property
    def agent_to_move(self) -> bool:
        people = self.people
        if not people and len(self.record.moves) >= MAX_MOVES:  # two agents might never finish
            return False
        return not self.is_over and self.state.to_move not in people

    def read(self, text: str) -> list[M]:
        """The moves of what a person has typed, once they are all known to be theirs to make."""
        self._require_persons_turn()
        state, people = self.state, self.people
        moves: list[M] = []
        for word in text.split() or [text]:
            if moves and (state.outcome or state.to_move is not self.state.to_move):
                raise GameError(f"your turn is over before {quoted(word)}")
            for move, after in read_moves(self.record.game, state, word):
                if state.to_move not in people:
                    raise GameError(f"{quoted(word)} would also move for the computer")
                moves.append(move)
                state = after
        return moves

    def play(self, move: M | str) -> None:
        """Make a person's move, or all of those in a text, or none."""
        self._require_persons_turn()
        for each in self.read(move) if isinstance(move, str) else [move]:
            self._add(each)

    def _require_persons_turn(self) -> None:
        if self.agent_to_move:
            raise GameError("it is the computer's turn")

    def reply(self) -> None:
        """Let the agent whose turn it is make one move."""
        if not self.agent_to_move:
            raise GameError("it is not the computer's turn")
        try:
            self._add(self._choice())
        except (Exception, SystemExit) as error:
            cause = error if isinstance(error, GameError) else f"it raised {quoted(error)}"
            raise GameError(f"{self.seat(self.state.to_move)} could not move: {cause}") from error

    def _choice(self) -> M:
        *history, state = self.record.states()
        player = state.to_move
        if player not in self._agents and (factory := self._factory(self.seat(player))):
            seed = None if self._seed is None else 2 * self._seed + player.value
            self._agents[player] = factory(seed_or_entropy(seed))
        agent = self._agents[player]
        if isinstance(agent, agents.Engine):
            return agent.choose_after(self.record.game, self.record.start, self.record.moves)
        if isinstance(agent, agents.Level | agents.Mcts):
            return agent.choose(self.record.game, state, history=history)
        return agent.choose(self.record.game, state)

    def _add(self, move: M) -> None:
        # A game that goes on is no longer one that was stopped.
        going_on = self.record if self.is_over else self.record.with_tags({"Termination": None})
        self.record = going_on.with_move(move)

    def hints(self, adviser: agents.Mcts) -> Iterator[agents.RatedMove[M]]:
        """The best moves for the rest of the turn. Each is searched for when it is asked for."""
        self._require_unfinished()
        *history, state = self.record.states()
        while state.to_move is self.state.to_move and not state.outcome:
            best = adviser.analyse(self.record.game, state, history=history).best
            yield best
            history.append(state)
            state = state.apply(best.move)

    # Giving up, and taking back

    @property
    def has_resigned(self) -> bool:
        ended_early = self.is_over and not self.state.outcome
        return ended_early and self.record.tags["Termination"] == RESIGNED

    def resign(self) -> None:
        """The only person resigns, or of two, the one to move."""
        self._require_unfinished()
        if not (people := self.people):
            raise GameError("only a person can resign")
        loser = people[0] if len(people) == 1 else self.state.to_move
        self.record = self.record.with_tags(
            {"Termination": RESIGNED, "Result": loser.opponent.name}
        )

    @property
    def can_undo(self) -> bool:
        return self._moves_kept_by_undo() is not None

    def undo(self) -> tuple[M, ...]:
        """Take back a resignation, or else a person's latest turn. Gives the moves that went."""
        if (kept := self._moves_kept_by_undo()) is None:
            raise GameError("there is nothing to take back")
        taken = self.record.moves[kept:]
        self.record = self.record.up_to(kept).with_tags({"Termination": None})
        return taken

    def _moves_kept_by_undo(self) -> int | None:
        turns, people = list(self.record.turn_numbers()), self.people
        if self.has_resigned and people:
            return len(turns)
        pairs = zip(turns, self.record.states(), strict=False)
        own = [turn for turn, state in pairs if state.to_move in people]
        return turns.index(own[-1]) if own else None

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise GameError("the game is over")
