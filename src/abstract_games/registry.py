"""Finding games by name: the built-in ones, and plug-ins from other packages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, overload

from abstract_games.core.abilities import lacking
from abstract_games.core.errors import GameError, ParameterError, PluginError, UnknownGameError
from abstract_games.core.protocols import Game
from abstract_games.core.wording import listed, printable, quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from abstract_games.games.amazons import Amazons
    from abstract_games.games.boop import Boop
    from abstract_games.games.breakthrough import Breakthrough
    from abstract_games.games.checkers import Checkers
    from abstract_games.games.chess import Chess
    from abstract_games.games.connect_four import ConnectFour
    from abstract_games.games.go import Go
    from abstract_games.games.havannah import Havannah
    from abstract_games.games.hex import Hex
    from abstract_games.games.highrise import Highrise
    from abstract_games.games.kalah import Kalah
    from abstract_games.games.nine_mens_morris import NineMensMorris
    from abstract_games.games.othello import Othello
    from abstract_games.games.quoridor import Quoridor

Setting = int | float | bool | str

_GROUP = "abstract_games.games"
_RESERVED = ("boop", "highrise")
_OTHER_NAMES = {
    "boop.": "boop",
    "snatch highrise": "highrise",
    "connect four": "connect-four",
    "nine men's morris": "nine-mens-morris",
    "nine men’s morris": "nine-mens-morris",
    "connect4": "connect-four",
    "draughts": "checkers",
    "mancala": "kalah",
    "reversi": "othello",
}

_offered: dict[str, Callable[..., Any]] = {}


def available() -> tuple[str, ...]:
    """The sorted names of the built-in games and the installed plug-ins.

    No plug-in is imported, so a broken one is listed too.

    >>> {"boop", "highrise"} <= set(available())
    True
    """
    return tuple(sorted({*_RESERVED, *_classics(), *_plugins(), *_offered}))


def rule_sets(name: str) -> tuple[str, ...]:
    """The names of a game's rule sets, the default first.

    >>> rule_sets("highrise")
    ('standard', 'movement-only', 'online')

    :raises UnknownGameError: if there is no such game.
    :raises PluginError: if its plug-in is broken.
    """
    name, factory = _factory(name)
    return _declared_rule_sets(name, factory) or (_make(name, factory, None).rules,)


@overload
def load(
    name: Literal["boop"], rules: str | None = None, *, size: int = ..., pieces: int = ...
) -> Boop: ...
@overload
def load(
    name: Literal["highrise"],
    rules: str | None = None,
    *,
    sites: int = ...,
    height: int = ...,
    blocks: int = ...,
) -> Highrise: ...
@overload
def load(
    name: Literal["breakthrough"], rules: str | None = None, *, size: int = ...
) -> Breakthrough: ...
@overload
def load(
    name: Literal["connect-four"],
    rules: str | None = None,
    *,
    columns: int = ...,
    rows: int = ...,
    line: int = ...,
) -> ConnectFour: ...
@overload
def load(name: Literal["hex"], rules: str | None = None, *, size: int = ...) -> Hex: ...
@overload
def load(
    name: Literal["kalah"], rules: str | None = None, *, pits: int = ..., seeds: int = ...
) -> Kalah: ...
@overload
def load(name: Literal["nine-mens-morris"], rules: str | None = None) -> NineMensMorris: ...
@overload
def load(name: Literal["othello"], rules: str | None = None, *, size: int = ...) -> Othello: ...
@overload
def load(name: Literal["amazons"], rules: str | None = None) -> Amazons: ...
@overload
def load(name: Literal["checkers"], rules: str | None = None) -> Checkers: ...
@overload
def load(name: Literal["chess"], rules: str | None = None) -> Chess: ...
@overload
def load(
    name: Literal["go"], rules: str | None = None, *, size: int = ..., komi: float = ...
) -> Go: ...
@overload
def load(name: Literal["havannah"], rules: str | None = None, *, size: int = ...) -> Havannah: ...
@overload
def load(
    name: Literal["quoridor"], rules: str | None = None, *, size: int = ..., walls: int = ...
) -> Quoridor: ...
@overload
def load(name: str, rules: str | None = None, **parameters: Setting) -> Game[Any]: ...
def load(name: str, rules: str | None = None, **parameters: Setting) -> Game[Any]:
    """The game with this name or title, under a rule set or its default. Letter case is ignored.

    ``reversi``, ``connect4``, ``mancala`` and ``draughts`` are names too.

    >>> load("boop", rules="rulebook")
    Boop(rules='rulebook')
    >>> load("hex", "no-swap", size=13) == load("hex", "no-swap,size=13")
    True

    :param rules: a rule set, parameters, or both, as a game's ``rules`` has them.
    :param parameters: values for a kit game's parameters.
    :raises UnknownGameError: if there is no such game or rule set.
    :raises ParameterError: if the game has no such parameter, or its value is outside the limits.
    :raises PluginError: if the game's plug-in is broken.
    """
    from abstract_games import kit  # not at the top, so that importing the package stays quick
    from abstract_games.kit.settings import settled

    name, factory = _factory(name)
    known = _declared_rule_sets(name, factory)
    if isinstance(factory, type) and issubclass(factory, kit.Game):
        text, _ = settled(name, known, kit.parameters(factory), rules, parameters)
        return _make(name, factory, text)
    if parameters:
        problem = f"{name} has no parameter named {quoted(min(parameters))}; it has none"
        raise ParameterError(rules or "", known, name, problem)
    if rules is None:
        return _make(name, factory, None)
    for candidate in known:
        if _folded(candidate) == _folded(rules):
            return _make(name, factory, candidate)
    if known:
        raise UnknownGameError(rules, known, name)
    return _with_undeclared_rules(name, factory, rules)


@contextmanager
def offered(factory: object, source: str) -> Iterator[str]:
    """Within the block, a game's class is found by its name, ahead of any installed game.

    :param source: where the class is from, for errors.
    """
    if not callable(factory):
        raise GameError(f"{quoted(source)} must be a game's class, or a function that makes a game")
    try:
        game = factory()
        missing = lacking(game, Game)
    except (Exception, SystemExit) as error:
        raise GameError(f"calling {quoted(source)} raised {quoted(error)}") from error
    if missing:
        raise GameError(f"{quoted(source)} makes no game: what it gives lacks {listed(missing)}")
    name = _folded(game.name)
    if name in _offered:
        raise GameError(f"two of the games are named {quoted(name)}")
    _offered[name] = factory
    try:
        yield name
    finally:
        del _offered[name]


def _with_undeclared_rules(name: str, factory: Callable[..., Any], rules: str) -> Game[Any]:
    """Ask a plug-in that lists no rule sets for one. It may refuse it, or ignore the request."""
    default = _make(name, factory, None)
    if _folded(default.rules) == _folded(rules):
        return default
    try:
        return _make(name, factory, _folded(rules))
    except PluginError as error:
        raise UnknownGameError(rules, (default.rules,), name) from error


def _folded(name: object) -> str:
    return name.strip().lower() if isinstance(name, str) else quoted(name)


def _classics() -> list[str]:
    """One for each file in ``games``. A plug-in that has one of these names keeps it."""
    from pkgutil import iter_modules

    modules = iter_modules(import_module("abstract_games.games").__path__)
    return [each.name.replace("_", "-") for each in modules if not each.ispkg]


def _plugins() -> dict[str, list[EntryPoint]]:
    # Importing this takes as long as the whole library, so boop. and Highrise never come here.
    from importlib.metadata import entry_points

    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=_GROUP):
        found.setdefault(_folded(entry.name), []).append(entry)
    return found


def _factory(asked: str) -> tuple[str, Callable[..., Any]]:
    name = _folded(asked)
    if name in _offered:
        return name, _offered[name]
    if _OTHER_NAMES.get(name, name) in _RESERVED:
        return _built_in(_OTHER_NAMES.get(name, name))
    plugins = _plugins()
    if name not in plugins:
        name = _OTHER_NAMES.get(name, "-".join(name.split()))
    if not (entries := plugins.get(name)):
        if name in _classics():
            return _built_in(name)
        raise UnknownGameError(asked, available())
    if len(targets := sorted({entry.value for entry in entries})) > 1:
        raise _broken(name, f"several packages claim that name: {listed(targets)}")
    try:
        return name, entries[0].load()
    except (Exception, SystemExit) as error:
        raise _broken(name, f"importing {targets[0]} raised {quoted(error)}") from error


def _built_in(name: str) -> tuple[str, Callable[..., Any]]:
    module = import_module(f"abstract_games.games.{name.replace('-', '_')}")
    return name, getattr(module, name.title().replace("-", ""))


def _declared_rule_sets(name: str, factory: object) -> tuple[str, ...]:
    known = getattr(factory, "rule_sets", ())
    if not isinstance(known, tuple | list) or not all(isinstance(each, str) for each in known):
        raise _broken(name, f"its rule_sets is {quoted(known)}, not a tuple of names")
    return tuple(known)


def _make(name: str, factory: Callable[..., Any], rules: str | None) -> Game[Any]:
    try:
        game: Game[Any] = factory() if rules is None else factory(rules=rules)
        missing = lacking(game, Game)
    except UnknownGameError:
        raise
    except (Exception, SystemExit) as error:
        raise _broken(name, f"calling its entry raised {quoted(error)}") from error
    if missing:
        raise _broken(name, f"its entry returned {quoted(game)}, which lacks {listed(missing)}")
    if _folded(game.name) != name:
        raise _broken(name, f"its game is named {quoted(game.name)}, so no record could be read")
    if rules is not None and _folded(game.rules) != _folded(rules):
        raise _broken(name, f"asked for the rules {quoted(rules)}, it gave {quoted(game.rules)}")
    return game


def _broken(name: str, problem: str) -> PluginError:
    what = "the game" if name in _offered else "the plug-in for"
    return PluginError(printable(f"{what} {name} is broken: {problem}"))
