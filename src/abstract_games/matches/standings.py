"""What a tournament reports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Generic, final

import attrs

from abstract_games.core.protocols import M
from abstract_games.core.seeds import derived_seed
from abstract_games.core.wording import counted, printable
from abstract_games.matches.ratings import pooled
from abstract_games.matches.results import (
    MatchError,
    MatchGame,
    MatchInterrupted,
    MatchResult,
    Row,
    repetition,
    tally,
)
from abstract_games.matches.statistics import Elo


def pairing_seed(seed: int, first: str, second: str) -> int:
    return derived_seed(seed, first, second) >> 15  # few enough bits to come through JSON whole


@final
@attrs.frozen(repr=False)
class TournamentResult(Generic[M]):
    """All against all. ``str()`` is a cross table, with each row's points against each column."""

    names: tuple[str, ...]
    """The agents, in the order that they were given."""
    seed: int
    """The tournament's seed, also when none was given."""
    matches: tuple[MatchResult[M], ...]
    """One for each two agents, from the side of the one that was given first."""

    @property
    def games(self) -> tuple[MatchGame[M], ...]:
        """The games of every match."""
        return tuple(game for match in self.matches for game in match.games)

    @property
    def ratings(self) -> Mapping[str, Elo]:
        """Each agent's rating above the average of them all, best first. It is always finite."""
        place = self.names.index
        tallies = {(place(m.names[0]), place(m.names[1])): tally(m.games) for m in self.matches}
        rated = zip(self.names, pooled(len(self.names), tallies), strict=True)
        return dict(sorted(rated, key=lambda each: -round(each[1].difference, 6)))

    def rows(self) -> list[dict[str, str | int | float | None]]:
        """One row for each agent, best first, as ``pandas.DataFrame`` takes them.

        The columns are ``agent``, ``elo``, ``elo_low``, ``elo_high``, ``games``, ``points``,
        ``wins``, ``losses``, ``draws``, ``unfinished`` and ``forfeits``. For one row for each
        game, see the ``rows`` of each of the :attr:`matches`.
        """
        rows: list[Row] = []
        for name, elo in self.ratings.items():
            own = [
                (game.score if name == match.names[0] else 1 - game.score, game.result)
                for match in self.matches
                if name in match.names
                for game in match.games
            ]
            scores = [score for score, _ in own]
            rows.append(
                {
                    "agent": name,
                    "elo": elo.difference,
                    "elo_low": elo.low,
                    "elo_high": elo.high,
                    "games": len(own),
                    "points": sum(scores),
                    "wins": scores.count(1),
                    "losses": scores.count(0),
                    "draws": own.count((0.5, "draw")),
                    "unfinished": own.count((0.5, "unfinished")),
                    "forfeits": own.count((0, "failed")),
                }
            )
        return rows

    def __str__(self) -> str:
        cells: dict[tuple[str, str], tuple[float, int]] = {}
        for match in self.matches:
            points, games = sum(game.score for game in match.games), len(match.games)
            cells[match.names], cells[match.names[::-1]] = (points, games), (games - points, games)
        ratings = self.ratings
        rows = [["", "Elo", "95%", "score", *(str(n + 1) for n in range(len(ratings)))]]
        for number, (name, elo) in enumerate(ratings.items(), 1):
            own = [cells.get((name, other), (0, 0)) for other in ratings]
            points, games = (sum(column) for column in zip(*own, strict=True))
            rows.append(
                [
                    f"{number} {printable(name)}",
                    f"{elo.difference:+z.0f}",
                    f"{elo.low:+z.0f} to {elo.high:+z.0f}",
                    f"{points / games:.0%}" if games else "-",
                    *(f"{points:.10g}/{games}" if games else "-" for points, games in own),
                ]
            )
        return "\n".join([*aligned(rows), *self._remarks()])

    def _remarks(self) -> list[str]:
        remarks = []
        if unfinished := sum(match.unfinished for match in self.matches):
            remarks.append(f"{unfinished} unfinished, at half a point each")
        losers = [m.names[game.score > 0] for m in self.matches for game in m.failures]
        for name in dict.fromkeys(losers):
            remarks.append(f"{printable(name)} forfeited {counted(losers.count(name), 'game')}")
        return remarks + list(filter(None, [repetition(self.matches)]))

    def __repr__(self) -> str:
        agents, games = counted(len(self.names), "agent"), counted(len(self.games), "game")
        return f"<TournamentResult of {agents} and {games}>"


class TournamentError(MatchError[M]):
    """A :class:`MatchError` that stopped a tournament."""

    result: TournamentResult[M]  # type: ignore[assignment]
    """The games played until then."""

    def __init__(self, message: str, result: TournamentResult[M]) -> None:
        super().__init__(message, result)  # type: ignore[arg-type]


class TournamentInterrupted(MatchInterrupted[M]):
    """A :class:`MatchInterrupted` that stopped a tournament."""

    result: TournamentResult[M]  # type: ignore[assignment]
    """The games that had ended."""

    def __init__(self, result: TournamentResult[M]) -> None:
        super().__init__(result)  # type: ignore[arg-type]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table's lines, with the first column to the left and the others to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([head.ljust(first), *map(str.rjust, cells, others)]).rstrip()
        for head, *cells in rows
    ]
