"""How a game ships learned weights. Nothing is read, or even imported, until it is needed."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, final, overload

import attrs

from abstract_games.core.kernel import Compilable
from abstract_games.core.protocols import M, State

if TYPE_CHECKING:
    from abstract_games.evaluation.file import Evaluation


@final
class Learned:
    """A game's method ``evaluate``, from files that ``abstract-games train`` wrote.

    In the class, write ``evaluate = Learned({"standard": "weights/othello.json"})``. Under other
    rules or parameters the game has no ``evaluate``, and neither has a subclass with another name
    or another shape of observation. Nor has it, after a warning, while the file is missing.
    A file with a policy and no value gives no ``evaluate`` either, but the search uses it.

    :param files: for each value of ``game.rules``, a path from the folder of the class's module.
    """

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = dict(files)
        self._last_bound: _Shipped | None = None

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._module_file = (
            owner,
            getattr(sys.modules[owner.__module__], "__file__", ""),
        )

    @overload
    def __get__(self, game: None, owner: type) -> Callable[[Any, State[M]], float]: ...
    @overload
    def __get__(self, game: Compilable[M], owner: type) -> Callable[[State[M]], float]: ...
    def __get__(self, game: Any, owner: type) -> Callable[..., float]:
        return self._unbound() if game is None else self._bound(game)

    if TYPE_CHECKING:  # Pyright matches a protocol's method without calling __get__

        def __call__(self, state: State[Any], /) -> float: ...

    def _bound(self, game: Any) -> _Shipped:
        if (bound := self._last_bound) is not None and bound.game is game:
            return bound
        if not self._suits(game) or not self._file(game).has_value:
            raise AttributeError(f"{game.name} ({game.rules}) has no learned evaluation")
        bound = self._last_bound = _Shipped(game, self._module_file, self._files[game.rules])
        return bound

    def _file(self, game: Any) -> Evaluation:
        return _for_rules(self._module_file, self._files[game.rules], game.rules)

    def _unbound(learned) -> Callable[[Any, State[M]], float]:
        def evaluate(self: Any, state: State[M], /) -> float:
            """A guess at player 1's score, from 0 to 1; exact if the game is over.

            Later releases may guess better.

            :raises InvalidStateError: if the state is of another game or rule set.
            """
            return learned._bound(self)(state)

        return evaluate

    def _suits(self, game: Any) -> bool:
        path = self._files.get(game.rules)
        if path is None or not _is_there(self._module_file, path):
            return False
        if type(game) is self._owner:
            return True
        file = _loaded(self._module_file, path)
        if file._policy and len(file._policy.actions) != game.action_count:
            return False
        return (file.game, file._observation_shape) == (game.name, game.observation_shape)


@lru_cache(maxsize=32)
def _is_there(module_file: str, path: str) -> bool:
    """A game must be able to play before it is trained, and when its module has been copied."""
    from pathlib import Path

    file = Path(module_file).parent / path
    if not (found := file.exists()):
        message = f"{file} is missing, so the game has no evaluation until one is trained"
        warnings.warn(message, RuntimeWarning, stacklevel=4)
    return found


@lru_cache(maxsize=32)
def _loaded(module_file: str, path: str) -> Evaluation:
    from pathlib import Path

    from abstract_games.evaluation.file import Evaluation

    return Evaluation.load(Path(module_file).parent / path)


@lru_cache(maxsize=32)
def _for_rules(module_file: str, path: str, rules: str) -> Evaluation:
    """Rule sets that differ little may share a file."""
    from abstract_games.evaluation.file import assembled

    game, _, *rest = attrs.astuple(_loaded(module_file, path), recurse=False)
    return assembled(game, rules, *rest)


@attrs.frozen(slots=False)
class _Shipped:
    """A game's ``evaluate``, bound to it."""

    game: Any
    module_file: str
    path: str

    def evaluation(self) -> Evaluation:
        return _for_rules(self.module_file, self.path, self.game.rules)

    def __call__(self, state: State[Any], /) -> float:
        return self._guess(state)

    @cached_property
    def _guess(self) -> Callable[[State[Any]], float]:
        return self.evaluation()._guesser(self.game)

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (self.game, "evaluate")


def shipped_evaluation(game: object) -> Evaluation | None:
    """The weights that a game names in its ``evaluate``, if that is :class:`Learned`."""
    from inspect import getattr_static

    learned = getattr_static(game, "evaluate", None)
    if isinstance(learned, Learned):
        return learned._file(game) if learned._suits(game) else None
    evaluate = getattr(game, "evaluate", None)
    return evaluate.evaluation() if isinstance(evaluate, _Shipped) else None
