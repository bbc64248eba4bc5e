"""One state under examination, and how a check reports a fault in it."""

from __future__ import annotations

import copy
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import attrs

from abstract_games import kit
from abstract_games.core.abilities import Drawable, Encodable, Symmetric, Symmetry
from abstract_games.core.history import without_past
from abstract_games.core.kernel import Compilable
from abstract_games.core.protocols import Game, State
from abstract_games.core.wording import printable
from abstract_games.testing.pictures import PictureReader

if TYPE_CHECKING:  # it needs Numba
    from abstract_games.testing.compiled_kernel import CompiledKernel

T = TypeVar("T")

MOST_UNLISTED = 16

_LONGEST_SHOWN = 500
_LIBRARIES = {"abstract_games", "attr", "numba", "numpy", *sys.stdlib_module_names}
_OUR_GAMES = "abstract_games.games."
_SYMMETRIES_DRAWN, _SYMMETRIES_KEPT = 300, 24
_STATES_REMEMBERED = 1 << 16  # an exhaustive check asks about each state several times


class Broken(Exception):
    """A law does not hold in the state at hand."""

    def __init__(self, problem: str, law: str | None = None) -> None:
        self.problem, self.law = problem, law


@contextmanager
def under(law: str) -> Iterator[None]:
    """Charge this law with any fault in the block, the game's own errors included."""
    try:
        yield
    except Broken as broken:
        broken.law = broken.law or law
        raise
    except Exception as error:
        raise Broken(f"the game raised {raised(error)}", law) from error


def shown(value: object) -> str:
    """Longer than a quote in other errors, since two positions may differ only at their ends."""
    text = printable(repr(value))
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def raised(error: Exception) -> str:
    """An error with the last line of the game's own code that it passed through."""
    text = printable(f"{type(error).__name__}: {error}")[:_LONGEST_SHOWN]
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module, file = frame.f_globals.get("__name__", ""), frame.f_code.co_filename
        is_library = module.partition(".")[0] in _LIBRARIES
        if not file.startswith("<") and (not is_library or module.startswith(_OUR_GAMES)):
            return f"{text} ({printable(file)}:{line})"
    return text


def contrast(one: object, other: object) -> str:
    """Both values or, of two long sequences, the first elements that differ."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) > 8:
        for at, (here, there) in enumerate(zip(one, other, strict=False)):
            if here != there:
                return f"at index {at}, {shown(here)} against {shown(there)}"
        return f"{len(one)} values against {len(other)}"
    return f"{shown(one)} against {shown(other)}"


def error_of(call: Callable[[Any], object], argument: object) -> Exception | None:
    try:
        call(argument)
    except Exception as error:
        return error
    return None


def _remembering(function: Callable[[State[Any]], T]) -> Callable[[State[Any]], T]:
    return cast("Callable[[State[Any]], T]", lru_cache(_STATES_REMEMBERED)(function))


@attrs.frozen(slots=False)
class Rearrangement:
    symmetry: Symmetry[Any]
    image_of: Callable[[State[Any]], State[Any]]

    @cached_property
    def inverse(self) -> Symmetry[Any]:
        return self.symmetry.inverse()


@attrs.define(slots=False)
class Knowledge:
    """What has been learnt of a game across states."""

    game: Game[Any]
    rng: random.Random
    laws: frozenset[str]
    """Those that apply to it."""
    moves: dict[Any, None]
    """Moves of the game, legal somewhere or not, to offer where they are not."""
    sound_moves: set[Any] = attrs.Factory(set)
    """The moves whose own laws have been checked, which need not be done in every state."""
    visits: dict[State[Any], tuple[str, tuple[Any, ...]]] = attrs.Factory(dict)
    """The text and the legal moves of each state met."""
    observed: dict[tuple[str, int], list[State[Any]]] = attrs.Factory(dict)
    """The states that have been observed, by whose observation it was and by its hash."""
    quicker_forms: dict[str, kit.Game[Any, Any]] = attrs.Factory(dict)
    """A kit game in each form that does not run its rules as they are written."""
    pictures: PictureReader = attrs.Factory(PictureReader)

    @cached_property
    def kernel(self) -> CompiledKernel:
        from abstract_games.testing.compiled_kernel import CompiledKernel

        return CompiledKernel(cast("Compilable[Any]", self.game))

    @cached_property
    def symmetries(self) -> list[Rearrangement]:
        """All of them, if they are few. A game need not list them, so many are drawn."""
        found: list[Symmetry[Any]] = []
        for _ in range(_SYMMETRIES_DRAWN):
            drawn = cast("Symmetric[Any]", self.game).random_symmetry(self.rng)
            if len(found) < _SYMMETRIES_KEPT and drawn not in found:
                found.append(drawn)
        return [Rearrangement(each, _remembering(each.transform_state)) for each in found]

    def forget_identity(self, states: Sequence[State[Any]]) -> None:
        """Spare the later checks a symmetry that changes no move, and none of these states."""
        with suppress(Exception):  # the checks meet it too, and can name the law and the state
            self.symmetries = [
                each
                for each in self.symmetries
                if any(each.symmetry.transform_move(move) != move for move in self.moves)
                or any(each.symmetry.transform_state(state) != state for state in states)
            ]

    @cached_property
    def as_written(self) -> kit.Game[Any, Any]:
        return cast("kit.Game[Any, Any]", self.game).as_written()

    @cached_property
    def canonical(self) -> Callable[[State[Any]], tuple[State[Any], Symmetry[Any]]]:
        return _remembering(cast("Symmetric[Any]", self.game).canonical)


@attrs.define(slots=False)
class Case:
    known: Knowledge
    state: State[Any]
    thorough: bool
    """Whether the costlier checks take every move and symmetry, or only a sample."""
    first: bool = False
    """Whether to check too what is the same in every state."""
    _refusals: dict[object, Exception | None] = attrs.field(factory=dict, init=False)

    @property
    def game(self) -> Game[Any]:
        return self.known.game

    @cached_property
    def legal(self) -> tuple[Any, ...]:
        return self.state.legal_moves()

    @cached_property
    def bare(self) -> State[Any]:
        """The state without its past, which neither its text nor its observation holds."""
        return without_past(self.game, self.state)

    @cached_property
    def text(self) -> str:
        with under("round-trip"):
            return self.game.format_state(self.state)

    def unlisted(self, count: int, *, or_all: bool = True) -> Sequence[Any]:
        """So many of the known moves that are not legal or, in a thorough check, all of them."""
        return self._unlisted if self.thorough and or_all else self._unlisted[:count]

    @cached_property
    def _unlisted(self) -> list[Any]:
        """In a random order. The laws take the same few, so that each is refused only once."""
        others = self.known.moves.copy()  # quicker than hashing each again
        for move in self.legal:
            others.pop(move, None)
        count = len(others) if self.thorough else min(len(others), MOST_UNLISTED)
        return self.known.rng.sample(list(others), count)

    def refusal(self, move: object) -> Exception | None:
        """What ``apply`` raises."""
        if move not in self._refusals:
            self._refusals[move] = error_of(self.state.apply, move)
        return self._refusals[move]

    @cached_property
    def new_moves(self) -> list[Any]:
        return [move for move in self.legal if move not in self.known.sound_moves]

    @cached_property
    def after(self) -> dict[Any, State[Any]]:
        """The state after each legal move."""
        return {move: self.state.apply(move) for move in self.legal}

    @cached_property
    def images(self) -> list[tuple[Rearrangement, State[Any]]]:
        """Symmetries, if the game has them, each with what it makes of the state."""
        if "symmetry" not in self.known.laws:
            return []
        if not self.thorough:
            drawn = cast("Symmetric[Any]", self.game).random_symmetry(self.known.rng)
            return [
                (Rearrangement(drawn, drawn.transform_state), drawn.transform_state(self.state))
            ]
        return [(each, each.image_of(self.state)) for each in self.known.symmetries]

    @cached_property
    def picture(self) -> object:
        return cast("Drawable[Any]", self.state).svg()

    @cached_property
    def twin(self) -> State[Any]:
        return copy.copy(self.state)

    @cached_property
    def printed(self) -> str:
        return str(self.state)

    @cached_property
    def observation(self) -> Sequence[int]:
        return cast("Encodable[Any]", self.game).observe(self.state)

    @cached_property
    def mask(self) -> Sequence[bool]:
        return cast("Encodable[Any]", self.game).legal_mask(self.state)

    @cached_property
    def actions(self) -> list[int]:
        return list(map(cast("Encodable[Any]", self.game).action_index, self.legal))

    def some(self, things: Sequence[Any], count: int = 8) -> Sequence[Any]:
        return things if self.thorough else self.sample(things, count)

    def sample(self, things: Sequence[Any], count: int) -> Sequence[Any]:
        return things if len(things) <= count else self.known.rng.sample(things, count)

    def name(self, move: object) -> str:
        try:
            return shown(self.game.format_move(move))
        except Exception:
            return shown(move)

    def position(self, state: State[Any]) -> str:
        return shown(self.game.format_state(state))

    def contrast(self, one: State[Any], other: State[Any]) -> str:
        """Two states as they are written, unless that hides the difference."""
        texts = self.game.format_state(one), self.game.format_state(other)
        if texts[0] != texts[1]:
            return contrast(*texts)
        if isinstance(one, kit.State) and isinstance(other, kit.State):
            return contrast(one.position, other.position)
        return contrast(one, other)


Check = Callable[[Case], None]
