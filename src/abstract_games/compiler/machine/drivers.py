"""Compiling a *driver*, a loop that closes over a kernel's functions."""

from __future__ import annotations

import gc
import re
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import numba
from numba.core.compiler import Compiler
from numba.core.errors import NumbaError, UnsupportedBytecodeError
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.cache import Cache
from abstract_games.compiler.machine.dependencies import Dependencies, is_ours
from abstract_games.compiler.machine.pipelines import InlinedOnly, LightlyOptimised
from abstract_games.compiler.machine.stopping import StoppedError
from abstract_games.compiler.machine.tables import registered
from abstract_games.compiler.switch import machine_code_obstacle
from abstract_games.core.abilities import require_ability
from abstract_games.core.errors import CompileError
from abstract_games.core.kernel import Compilable, Kernel
from abstract_games.core.protocols import Game, M
from abstract_games.core.waiting import LOGGER, announced

F = TypeVar("F", bound=Callable[..., object])
_Entry = Callable[[tuple[object, ...]], object]
_MakeDriver = Callable[[Kernel[Any], int], FunctionType]

# No driver allocates or divides by zero, so reference counts and checks would be pure cost.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_lock = threading.Lock()
_loaded: WeakValueDictionary[tuple[str, object], _Entry] = WeakValueDictionary()


def compilable(game: Game[M], tool: str) -> Compilable[M]:
    """The game, once it is known to have a kernel."""
    require_ability(game, Compilable, tool)
    return cast("Compilable[M]", game)


def require_jit() -> None:
    if obstacle := machine_code_obstacle():
        raise CompileError(f"nothing can be compiled while {obstacle}")


def announce(name: str) -> None:
    LOGGER.info("compiling %s...", name)


def compiling(name: str) -> AbstractContextManager[None]:
    """For whoever does not listen to :func:`announce`, it says the same if the wait grows long."""
    return announced(f"compiling {name}...")


def compiled(make_driver: Callable[[Kernel[Any], int], F], game: Compilable[M]) -> F:
    """A driver for the game's kernel as it is now. It is compiled when first called."""
    require_jit()
    driver = _driver(make_driver, cast("Hashable", game), game.kernel)
    driver.forget_if_stale()
    return cast("F", driver)


def shared(function: F) -> F:
    """A driver that closes over no kernel, and so is compiled once for all games."""
    return cast("F", _shared(function))


@cache
def _shared(function: FunctionType) -> _Driver:
    return _Driver(lambda: function, "the search, for all games", LightlyOptimised)


def entry_point(driver: object, *arguments: object) -> tuple[int, list[KernelFunction]]:
    """Where machine code can call a driver with such arguments, and the rules that it calls."""
    assert isinstance(driver, _Driver)
    entry: Any = driver.entry(arguments)
    (made,) = entry.overloads.values()
    return made.library.get_pointer_to_function(made.fndesc.llvm_func_name), driver.rules


@lru_cache(maxsize=256)
def _driver(make_driver: _MakeDriver, game: Compilable[Any], kernel: Kernel[Any]) -> _Driver:
    size = len(game.pack(game.initial_state()))
    return _Driver(partial(make_driver, kernel, size), game.name, Compiler)


class _Driver:
    def __init__(self, make: Callable[[], FunctionType], name: str, pipeline: type) -> None:
        self._make, self._name, self._pipeline = make, name, pipeline
        self.rules: list[KernelFunction] = []
        self._function = make()
        self._dependencies: Dependencies | None = None
        self._entry: _Entry | None = None

    def forget_if_stale(self) -> None:
        if self._dependencies and self._dependencies.have_changed():
            with _lock:
                self._function, self._dependencies, self._entry = self._make(), None, None

    def __call__(self, *arguments: object) -> object:
        try:
            return self.entry(arguments)(arguments)
        except StoppedError as error:
            if not self.rules:  # it called them by address
                raise
            stop = error
        stop.run_as_written(self.rules)

    def entry(self, arguments: tuple[object, ...]) -> _Entry:
        return self._entry or self._compile((numba.typeof(arguments),))

    def _compile(self, signature: tuple[object]) -> _Entry:
        with compiling(self._name), _lock:
            if self._entry is None:
                found = Dependencies(self._function)
                key = found.key and f"{self._function.__name__}_{found.key}"
                if not key or (entry := _loaded.get((key, signature))) is None:
                    before = partial(_before_compiling, found, self._name)
                    entry = _entry(self._function, key, signature, before, self._pipeline)
                    _loaded[key or "", signature] = entry
                self.rules = found.kernel_functions
                self._dependencies, self._entry = found, entry
            return self._entry


def _before_compiling(found: Dependencies, game_name: str) -> None:
    announce(game_name)
    for function in found.kernel_functions:
        function.check()
    _register(found)


def _register(found: Dependencies) -> None:
    """Let Numba inline the functions. It must forget what it made of any that are not ours."""
    for function in found.functions:
        if function not in registered:
            options = {"pipeline_class": InlinedOnly} if is_ours(function) else {}
            register_jitable(forceinline=True, **options, **_OPTIONS)(function)
            registered.add(function)
    if not found.key:
        cpu_target.typing_context.refresh()
        for function in found.foreign_callers():
            for template in cpu_target.typing_context.resolve_value_type(function).templates:
                template._impl_cache.clear()
                template._compiled_overloads.clear()


def _call_driver(arguments: tuple[object, ...]) -> object:
    return driver(*arguments)  # type: ignore[name-defined]  # noqa: F821


def _entry(
    function: FunctionType,
    key: str | None,
    signature: tuple[object],
    on_miss: Callable[[], None],
    pipeline: type,
) -> _Entry:
    # Numba's cache misses whenever a closure pickles differently, so the cached function finds the
    # driver as a global instead. Its name decides its file.
    caller = FunctionType(_call_driver.__code__, {"__name__": __name__, "driver": function})
    caller.__qualname__ = key or function.__name__
    entry = numba.njit(nogil=True, pipeline_class=pipeline, **_OPTIONS)(caller)
    with suppress(RuntimeError):  # if there is nowhere to write
        if key:
            entry._cache = Cache(caller, on_miss)
    if not isinstance(entry._cache, Cache):
        on_miss()
    try:
        with suppress(OSError), _no_collecting():
            entry.compile(signature)
    except (NumbaError, UnsupportedBytecodeError, OverflowError) as error:
        raise CompileError(_in_brief(error)) from error
    return cast("_Entry", entry)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Numba keeps most of the objects that it makes, so looking through them is time lost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _in_brief(error: Exception) -> str:
    """The innermost place and cause in Numba's long report, which stays as the ``__cause__``."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    innermost = re.split(r"Failed in nopython mode pipeline.*\n", report)[-1]
    cause = next((line.strip() for line in innermost.splitlines() if line.strip()), repr(error))
    ours = f"{Path(__file__).parents[2].name}/"
    places = re.findall(r'File "(.+?)", line (\d+)', innermost)
    place = next((f"{file}:{line}: " for file, line in places if ours not in file), "")
    return f"{place}the game's kernel cannot be compiled: {cause[:200]}"
