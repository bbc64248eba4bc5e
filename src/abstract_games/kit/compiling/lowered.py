"""The engine of a class that says ``lowered=True``: each rule is one flat Python function."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import cached_property, partial
from types import CodeType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from abstract_games.compiler import kept
from abstract_games.compiler.watch import Watch
from abstract_games.core.errors import CompileError
from abstract_games.core.outcome import Outcome
from abstract_games.core.player import Player
from abstract_games.kit.appearance import Appearance
from abstract_games.kit.engine import Engine, Held, Leaves
from abstract_games.kit.identity import settings_of
from abstract_games.kit.position import Position
from abstract_games.kit.rulebook import Rulebook

if TYPE_CHECKING:
    from abstract_games.kit.compiling.programs import Programs

P = TypeVar("P", bound=Position)
M = TypeVar("M")

ROLES = ("legal_moves", "apply", "outcome_of", "planes", "may_end")
_READ_ONCE = ("board", "start", "moves", "limits", "ignored_in_repetition")

_shared: dict[tuple[type, str], LoweredEngine[Any, Any]] = {}


def engine_for(game: Appearance[P, M], state_type: type[Held[P, M]]) -> LoweredEngine[P, M]:
    """Equal games share one, so that making a game object costs little."""
    engine = _shared.get(key := (type(game), game.rules))
    if engine is None or engine.identity[1] != settings_of(game) or engine.watch.changed():
        engine = _shared[key] = LoweredEngine(game, game._new_rulebook(), state_type)
    return engine


def _open_twin(state_type: type) -> type:
    """The same class, but not frozen. Filling one and changing its class is the quickest way."""
    members = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    return type("Open", (state_type,), {"__slots__": (), **members})


class LoweredEngine(Engine[P, M]):
    """Each of ``ROLES`` is lowered, or read from the disk, when it is first called."""

    roles: tuple[str, ...] = ROLES

    def __init__(
        self, game: Appearance[P, M], rulebook: Rulebook[P, M], state_type: type[Held[P, M]]
    ) -> None:
        super().__init__(game, rulebook, state_type)
        self._has_warned = False
        self._renew()

    def _renew(self) -> None:
        self.watch = Watch()
        vars(self).pop("programs", None)
        for base in type(self.game).__mro__:
            for name in () if base in Appearance.__mro__ else _READ_ONCE:
                self.watch.read(base, name)
        for role in (*self.roles, "compared") if self.repeats else self.roles:
            setattr(self, role, partial(self._first_call, role))

    def refresh(self) -> None:
        if self.watch.changed():
            self._renew()

    @cached_property
    def programs(self) -> Programs[P, M]:
        from abstract_games.kit.compiling.programs import Programs

        return Programs(self, self.watch)

    def position(self, state: Held[P, M]) -> P:
        return self.layout.position(state._leaves)

    def state(self, position: P) -> Held[P, M]:
        leaves = self.layout.leaves(position)
        return self.holding(leaves, self.outcome_of(leaves))

    def restored(self, leaves: Leaves, outcome: Outcome | None) -> Held[P, M]:
        return self.holding(leaves, outcome)

    def as_written(self, role: str) -> Callable[..., object]:
        """What a quick function calls when it cannot go on."""
        return self._apply_otherwise if role == "apply" else partial(getattr(Engine, role), self)

    def _apply_otherwise(self, state: Held[P, M], move: M) -> Held[P, M]:
        """The quick way knows only the game's own object for each move."""
        entry = self.rulebook.entry(move)
        if entry is None or entry.action.move is move:
            return Engine.apply(self, state, move)
        return self.apply(state, entry.action.move)  # type: ignore[arg-type]

    def _first_call(self, role: str, *arguments: object) -> object:
        try:
            function = self.quick(role)
        except CompileError as error:
            function = partial(getattr(Engine, role), self)
            self.cannot_lower(error)
        setattr(self, role, function)
        if role == "apply":
            self.keep_past()
        return getattr(self, role)(*arguments)

    def keep_past(self) -> None:
        """The quick ``apply`` knows only positions. Wrap it, if the game has a history."""
        if self.repeats and not isinstance(quick := self.apply, partial):
            vars(self)["apply"] = partial(self._apply_with_past, quick)

    def _apply_with_past(
        self, quick: Callable[[Held[P, M], M], Held[P, M]], state: Held[P, M], move: M
    ) -> Held[P, M]:
        return self.following(state, quick(state, move))

    def cannot_lower(self, error: CompileError) -> None:
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(f"{self.game.name} runs as written, as {error}", RuntimeWarning, 4)

    def quick(self, role: str) -> Callable[..., object]:
        function: Callable[..., object] = self.lowered(role)[role]
        return function

    def lowered(self, role: str) -> dict[str, Any]:
        """The names that a role's text defines."""
        scope: dict[str, Any] = {
            "as_written": self.as_written(role),
            "engine": self,
            "codes": {key: entry.code for key, entry in self.rulebook.by_identity.items()},
            "runs": self.rulebook.runs,
            "Open": _open_twin(cast("type", self.state_type)),
            "State": self.state_type,
            "Outcome": Outcome,
            "Player": Player,
        }
        exec(self._code(role), scope)
        return scope

    def _code(self, role: str) -> CodeType:
        name = f"{self.game.name}.{self.game.rules}.{role}"
        entry = kept.Entry(name, self.game, (self.rulebook.signature, self.plane_types))
        if (code := entry.load(self.watch)) is None:
            self.programs.check(role)
            code = kept.compiled(text := self.text(role))
            entry.save(self.watch, text, code)
        return code

    def text(self, role: str) -> str:
        from abstract_games.compiler.digest import digest_of
        from abstract_games.kit.compiling.text import text_of

        made = self.programs[role]
        return f"{text_of(role, made, self.rulebook)}digest = {digest_of(made.program)!r}\n"
