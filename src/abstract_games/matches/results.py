"""What a match reports."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Generic, Literal, TypeAlias, final

import attrs

from abstract_games.core.errors import GameError
from abstract_games.core.player import PLAYERS, Player
from abstract_games.core.protocols import M
from abstract_games.core.seeds import derived_seed
from abstract_games.core.wording import counted, quoted
from abstract_games.matches.pairing import TIMES_TAG
from abstract_games.matches.statistics import Elo, Sprt, Tally, verdict
from abstract_games.records import Record

Row: TypeAlias = dict[str, str | int | float | None]

_SCORES = {"win": 1.0, "loss": 0.0, "draw": 0.5, "unfinished": 0.5}


def _fingerprint(played: MatchGame[M]) -> int | None:
    if (record := played.record) is None:
        return None
    game = record.game
    return derived_seed(game.format_state(record.start), *map(game.format_move, record.moves))


def _untimed(record: Record[M] | None) -> Record[M] | None:
    return record and record.with_tags({TIMES_TAG: None})


@final
@attrs.frozen
class MatchGame(Generic[M]):
    """One game of a match."""

    index: int
    """Its place in the match, from 0. Games 0 and 1 are a pair, then 2 and 3, and so on."""
    seat: Player
    """Where the match's first agent sat."""
    result: Literal["win", "loss", "draw", "unfinished", "failed"]
    """For the match's first agent. ``failed`` is a forfeit by either agent."""
    record: Record[M] | None = attrs.field(eq=_untimed)
    """Its moves, up to any failure. ``None`` only if the match was told to keep no records."""
    error: str | None = None
    """Which agent failed, and how."""
    traceback: str | None = attrs.field(default=None, eq=False, repr=False)
    """Where it failed, as Python prints it."""
    forfeited_by: Player | None = attrs.field(default=None, kw_only=True)
    """The seat of the agent that raised, played an illegal move or ran out of time."""
    fingerprint: int | None = attrs.field(
        default=attrs.Factory(_fingerprint, takes_self=True), kw_only=True, repr=False
    )
    """A hash of the start and the moves, by which a repeated game is known without its record."""
    times: tuple[float, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    """The seconds that each move of the record took, with 0 for a move of the opening."""
    length: int = attrs.field(default=0, kw_only=True, repr=False)
    """How many moves it has, the opening's included."""
    ending: str = attrs.field(default="", kw_only=True, repr=False)
    """Why it ended: the outcome's reason, ``move limit``, ``resigned`` or the forfeit."""

    @property
    def score(self) -> float:
        """The first agent's points: 1 or 0, by forfeit too, or a half if drawn or unfinished."""
        if self.forfeited_by is not None:
            return float(self.forfeited_by is not self.seat)
        return _SCORES.get(self.result, 0.5)


def game_of(
    record: Record[M], index: int, traceback: str | None = None, times: Iterable[float] = ()
) -> MatchGame[M]:
    """The game of a match that a record holds."""
    seat, end = PLAYERS[index % 2], record.final_state
    ending = end.outcome.reason if end.outcome else record.tags.get("Termination", "")
    game = partial(
        MatchGame,
        index,
        seat,
        times=tuple(times) or _times_in(record),
        length=len(record.moves),
        ending=ending,
    )
    if not end.outcome and ending.startswith("at move "):  # as the referee words a forfeit
        return game("failed", record, ending, traceback, forfeited_by=end.to_move)
    if record.winner:
        return game("win" if record.winner is seat else "loss", record)
    return game("draw" if record.result == "draw" else "unfinished", record)


def _times_in(record: Record[M]) -> tuple[float, ...]:
    text = record.tags.get(TIMES_TAG, "")
    try:
        return tuple(map(float, text.split()))
    except ValueError:
        raise GameError(f"cannot read {TIMES_TAG} {quoted(text)}") from None


@final
@attrs.frozen(repr=False)
class MatchResult(Generic[M]):
    """A match, from its first agent's side. ``str()`` sums it up in a line."""

    names: tuple[str, str]
    """The two agents."""
    seed: int
    """The match's seed, also when none was given."""
    games: tuple[MatchGame[M], ...]
    """The games that were played, by index."""
    sprt: Sprt | None = attrs.field(default=None, kw_only=True)
    """The match's sequential test, if it had one."""

    @property
    def wins(self) -> int:
        """Games that the first agent won, by forfeit too."""
        return sum(game.score == 1 for game in self.games)

    @property
    def losses(self) -> int:
        """Games that the second agent won, by forfeit too."""
        return sum(game.score == 0 for game in self.games)

    @property
    def draws(self) -> int:
        """Games that ended with no winner."""
        return sum(game.result == "draw" for game in self.games)

    @property
    def unfinished(self) -> int:
        """Games that reached the move limit. Each scores a half, as a draw does."""
        return sum(game.result == "unfinished" for game in self.games)

    @property
    def failures(self) -> tuple[MatchGame[M], ...]:
        """Games that an agent forfeited. They are among the wins and the losses too."""
        return tuple(game for game in self.games if game.result == "failed")

    @property
    def distinct_games(self) -> int:
        """How many games differ in their start or their moves."""
        prints = [game.fingerprint for game in self.games]
        return len(set(prints) - {None}) + prints.count(None)

    @property
    def by_seat(self) -> Mapping[Player, MatchResult[M]]:
        """For each seat, the result of the games in which the first agent sat there."""
        return {
            seat: MatchResult(self.names, self.seed, tuple(g for g in self.games if g.seat is seat))
            for seat in Player
        }

    @property
    def score(self) -> float | None:
        """The first agent's share of the points; ``None`` if no game finished."""
        if self.unfinished == len(self.games):
            return None
        return sum(game.score for game in self.games) / len(self.games)

    @property
    def elo(self) -> Elo | None:
        """How much stronger the first agent is; ``None`` if no game finished.

        The interval is worked out over pairs of games. A repeated game does not narrow it.
        """
        return None if self.score is None else tally(self.games).elo()

    @property
    def llr(self) -> float | None:
        """The sequential test's log-likelihood ratio, over whole pairs; ``None`` with no test."""
        return self.sprt and tally(self.games, whole_pairs=True).llr(self.sprt)

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        """The hypothesis that the sequential test accepted, if it came to a decision."""
        return self.sprt and verdict(self.sprt, self.llr or 0.0)

    def rows(self) -> list[dict[str, str | int | float | None]]:
        """One row for each game, as ``pandas.DataFrame`` and ``csv.DictWriter`` take them.

        The columns are ``round``, ``first`` and ``second`` (the players' names), ``winner``,
        ``first_score``, ``moves``, ``ending`` and ``forfeited_by``.
        """
        rows: list[Row] = []
        for game in self.games:
            name = dict(zip((game.seat, game.seat.opponent), self.names, strict=True))
            rows.append(
                {
                    "round": game.index + 1,
                    "first": name[Player.FIRST],
                    "second": name[Player.SECOND],
                    "winner": {1.0: self.names[0], 0.0: self.names[1]}.get(game.score),
                    "first_score": game.score if game.seat is Player.FIRST else 1 - game.score,
                    "moves": game.length,
                    "ending": game.ending,
                    "forfeited_by": game.forfeited_by and name[game.forfeited_by],
                }
            )
        return rows

    def __str__(self) -> str:
        counts = [f"{self.wins} won, {self.losses} lost, {self.draws} drawn"]
        counts += [f"{self.unfinished} unfinished"] if self.unfinished else []
        parts = [", ".join(counts)]
        if failures := self.failures:
            own = sum(game.forfeited_by is game.seat for game in failures)
            parts.append(
                f"{len(failures)} failed ({len(failures) - own} won and {own} lost by forfeit)"
            )
        if elo := self.elo:
            parts.append(str(elo))
        if test := self.sprt:
            decision = f"accepts {self.accepted}" if self.accepted else "is undecided"
            parts.append(
                f"SPRT of {test.elo0:+g} against {test.elo1:+g} {decision} (LLR {self.llr:+.2f})"
            )
        if remark := repetition([self]):
            parts.append(remark)
        return f"{self.names[0]} against {self.names[1]}: {'; '.join(parts)}"

    def __repr__(self) -> str:
        return f"<MatchResult of {counted(len(self.games), 'game')}: {self}>"


def tally(games: Iterable[MatchGame[M]], whole_pairs: bool = False) -> Tally:
    """A game whose partner is missing is a sample by itself."""
    pairs: defaultdict[int, list[MatchGame[M]]] = defaultdict(list)
    for game in games:
        pairs[game.index // 2].append(game)
    counted_so_far = Tally()
    for pair in pairs.values():
        if len(pair) == 2 and pair[0].seat is not pair[1].seat:
            add_sample(counted_so_far, *pair)
        elif not whole_pairs:
            for game in pair:
                add_sample(counted_so_far, game)
    return counted_so_far


def add_sample(to: Tally, *games: MatchGame[M]) -> None:
    # The same moves from the other seat are no repeat: they have the opposite score.
    to.add(
        [((g.seat, object() if g.fingerprint is None else g.fingerprint), g.score) for g in games]
    )


def repetition(matches: Iterable[MatchResult[M]]) -> str | None:
    """A remark for the summary, if games were repeated."""
    games = distinct = evidence = 0
    for match in matches:
        games += len(match.games)
        distinct += match.distinct_games
        evidence += tally(match.games).distinct_games
    if distinct == games:
        return None
    advice = ": vary them with openings" if evidence < games else ""
    return (
        f"only {distinct} of the {games} games {'is' if distinct == 1 else 'are'} distinct{advice}"
    )


class MatchError(GameError, Generic[M]):
    """An agent, the executor or the record file failed, and the match stopped."""

    result: MatchResult[M]
    """The games played until then. Any at fault is in its ``failures``."""

    def __init__(self, message: str, result: MatchResult[M]) -> None:
        super().__init__(message, result)
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0])


class MatchInterrupted(KeyboardInterrupt, Generic[M]):
    """Ctrl-C stopped a match. Uncaught, it ends the program as Ctrl-C does."""

    result: MatchResult[M]
    """The games that had ended."""

    def __init__(self, result: MatchResult[M]) -> None:
        super().__init__(result)
        self.result = result
