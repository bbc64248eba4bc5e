"""Set-up positions: editing texts, and playing on from those that the parser takes."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from typing import Any

from abstract_games.core.protocols import State
from abstract_games.testing.case import Broken, raised, shown, under
from abstract_games.testing.examiner import Examiner
from abstract_games.testing.exploring import edited
from abstract_games.testing.report import LAWS, LawViolation
from abstract_games.testing.shrinking import Moves, as_code

_FULLY_CHECKED_ONE_IN = 16
_FULLY_CHECKED_AT_FIRST = 40
_MOVES_PLAYED_ON = 12  # from a position that is fully checked
_MOST_MOVES_TRIED = 24  # in any other, each for progress alone
_CHEAP_LAWS = ("progress", "round-trip", "printing", "encoding", "observation", "observer")
_LAWS_OF_PLAY = ("progress", "round-trip", "encoding", "compiling")
# A fault under any other law shows that the parser should have refused the position.
_NOT_THE_PARSERS = ("observation", "observer", "compiling")


def check_set_ups(examiner: Examiner, rng: random.Random, count: int) -> Iterator[None]:
    """Edit texts of the moves and states met so far, yielding after each try.

    A text that is taken is edited further, so the positions drift away from those of play.

    :raises LawViolation: if a parser crashes, or takes a position from which a law does not hold.
    """
    game, visits = examiner.game, list(examiner.known.visits.values())
    played = [text for text, _ in visits]
    moves = [game.format_move(rng.choice(legal)) for _, legal in visits if legal] or [""]
    set_ups: list[str] = []
    tried = set(played)
    lookalike: LawViolation | None = None
    for _ in range(count):
        yield
        _read(game.parse_move, "move", edited(rng.choice(moves), rng.choice(moves), rng))
        text = edited(rng.choice(rng.choice((played, set_ups or played))), rng.choice(played), rng)
        if text in tried:
            continue
        tried.add(text)
        if (state := _read(game.parse_state, "state", text)) is None:
            continue
        set_ups.append(text)
        fully = len(set_ups) <= _FULLY_CHECKED_AT_FIRST or not rng.randrange(_FULLY_CHECKED_ONE_IN)
        try:
            _explore(examiner, text, state, rng, fully)
        except LawViolation as violation:
            if violation.law not in ("observation", "observer"):
                raise
            lookalike = lookalike or violation
    # Either the observation misses something or the position is impossible. Had it been the
    # parser's fault, a plainer one would most likely have turned up.
    if lookalike:
        raise lookalike


def _read(parse: Callable[[str], Any], what: str, text: str) -> Any:
    try:
        return parse(text)
    except ValueError:
        return None
    except Exception as error:
        problem = f"parse_{what} refuses {shown(text)} with {raised(error)}, not a NotationError"
        raise LawViolation(
            "validation", problem, (), f"{what} = game.parse_{what}({text!r})"
        ) from error


def _explore(
    examiner: Examiner, text: str, start: State[Any], rng: random.Random, fully: bool
) -> None:
    """Check a position, look one move ahead and, if ``fully``, play on at random."""
    moves: Moves = ()
    try:
        with under("soundness"):
            case = examiner.check(start, only=LAWS if fully else _CHEAP_LAWS)
            for move in rng.sample(case.legal, min(len(case.legal), _MOST_MOVES_TRIED)):
                moves = (move,)
                examiner.check(start.apply(move), only=["progress"])
            moves, state = (), start
            while fully and len(moves) < _MOVES_PLAYED_ON and (legal := state.legal_moves()):
                moves += (rng.choice(legal),)
                state = state.apply(moves[-1])
                examiner.check(state, only=_CHEAP_LAWS if len(moves) <= 2 else _LAWS_OF_PLAY)
    except Broken as first:
        broken = first
        if first.law not in ("observation", "observer"):  # those two may yet be passed over
            broken, moves = examiner.shortened(first, start, moves)
        problem = (
            f"parse_state takes {shown(text)}, {'after which' if moves else 'where'} the law"
            f" '{broken.law}' fails: {broken.problem}"
        )
        law = str(broken.law) if broken.law in _NOT_THE_PARSERS else "validation"
        code = as_code(examiner.game, moves, text)
        raise LawViolation(law, problem, moves, code) from broken.__cause__
