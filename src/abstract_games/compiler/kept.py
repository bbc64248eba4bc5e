"""The lowered rules of this library's own games, kept on disk so that no process waits for them.

The wheel comes with those of each default game. An entry lists everything that was read to make
it, and is used only if each of those is still what it was. An author's code is never kept, as only
of our own files do we know that a function's name and line say what it does.
"""

from __future__ import annotations

import marshal
import os
import sys
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property, partial, reduce
from hashlib import blake2b
from importlib.util import MAGIC_NUMBER
from os import path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, NoneType

import attrs

from abstract_games.compiler.marks import Fixed, Packed, Pure
from abstract_games.compiler.watch import ABSENT, Watch

# Importing pathlib would take longer than all that is done here.
_ROOT = path.dirname(path.dirname(__file__))
FOLDER = path.join(_ROOT, "games", "lowered")
_FOLDERS_READ = ("compiler", "kit", path.join("kit", "compiling"))
_CHECKSUM_BYTES = 16


class _UnknownError(Exception):
    """Nothing that can be written down says for certain what this object is."""


class Entry:
    """One lowered function of one game. ``signature`` is whatever else decides its code."""

    def __init__(self, name: str, game: object, signature: object) -> None:
        self._file, self._game, self._signature = path.join(FOLDER, name), game, signature

    def load(self, watch: Watch) -> CodeType | None:
        """The code, if it is kept and still right. The watch then knows all that it depends on."""
        with suppress(OSError, LookupError, AttributeError, _UnknownError):
            key = self._key()
            with open(self._file, "rb") as file:
                checksum, content = file.read(_CHECKSUM_BYTES), file.read()
            if checksum == _digest(key + content):
                reads, text, magic, code = marshal.loads(content)
                if all(self._holds(watch, *read) for read in reads):
                    return marshal.loads(code) if magic == MAGIC_NUMBER else compiled(text)
        return None

    def save(self, watch: Watch, text: str, code: CodeType) -> None:
        """If that cannot be done, the next process lowers the rules again."""
        with suppress(OSError, _UnknownError):
            key = self._key()
            reads = [
                (self._address(owner), name, _described(value))
                for owner, name, value in watch.reads.values()
                if not isinstance(owner, FunctionType | CellType)  # a function's description has it
            ]
            content = marshal.dumps((reads, text, MAGIC_NUMBER, marshal.dumps(code)))
            os.makedirs(FOLDER, exist_ok=True)
            with open(self._file, "wb") as file:  # the checksum tells if this is cut short
                file.write(_digest(key + content) + content)

    def _key(self) -> bytes:
        cls = type(self._game)
        facts = repr((_described(cls.__mro__), _described(self._signature), __debug__))
        own = path.dirname(str(sys.modules[cls.__module__].__file__))
        return b"".join([facts.encode(), *map(_sources, (*_FOLDERS_READ, own))])

    def _holds(
        self, watch: Watch, address: tuple[str, ...], name: str, description: object
    ) -> bool:
        owner = reduce(getattr, address[1:], sys.modules[address[0]]) if address else self._game
        if isinstance(getattr(type(owner), name, None), cached_property):
            getattr(owner, name)
        value = watch.read(owner, name)
        if isinstance(function := getattr(value, "fget", value), FunctionType):
            watch.read(function, "__code__")
        return _described(value) == description

    def _address(self, owner: object) -> tuple[str, ...]:
        if owner is self._game:
            return ()
        if isinstance(owner, dict | ModuleType):
            return (owner["__name__"] if isinstance(owner, dict) else owner.__name__,)
        if isinstance(owner, Enum):
            return *self._address(type(owner)), owner.name
        if isinstance(owner, type):
            return owner.__module__, *owner.__qualname__.split(".")
        raise _UnknownError


def compiled(text: str) -> CodeType:
    return compile(text, "<lowered rules>", "exec")


def _described(value: object) -> object:
    """Plain data that two objects share only if they mean the same, our files being the same."""
    if value is ABSENT:
        return None
    if isinstance(value, Packed):
        names = (name for base in type(value).__mro__ for name in vars(base).get("__slots__", ()))
        return _described((type(value), *(getattr(value, name) for name in names)))
    if type(value) in (int, bool, str, range, NoneType) or isinstance(value, Pure):
        return value.__fingerprint__() if isinstance(value, Pure) else ascii(value)
    if isinstance(value, tuple):
        return _described(type(value)), *map(_described, value)
    if isinstance(value, Enum):
        return _described(type(value)), value.name
    if isinstance(value, FunctionType):
        return _described_function(value)
    if isinstance(value, MethodType):
        return _described((value.__func__, value.__self__))
    if isinstance(value, partial):
        return _described((value.func, value.args, *value.keywords.items()))
    if isinstance(value, property | cached_property):
        return "property", _described(value.fget if isinstance(value, property) else value.func)
    if isinstance(value, Fixed):  # the game and its rulebook, whose parts are listed one by one
        return _described(type(value))
    if type(value) in (dict, list, set, float):  # only ever in a message, as a rule is refused it
        return _described(type(value))
    if attrs.has(type(value)):
        return _described((type(value), *attrs.astuple(value, recurse=False)))  # type: ignore[arg-type]
    if isinstance(value, frozenset):
        return "frozenset", *(ascii(_described(each)) for each in value)
    module = getattr(value, "__module__", "builtins")
    name = getattr(value, "__qualname__", None)
    module, name = (value.__name__, "") if isinstance(value, ModuleType) else (module, name)
    package = str(module).partition(".")[0]
    if name is None or not (package == "abstract_games" or package in sys.stdlib_module_names):
        raise _UnknownError
    return module, name


def _described_function(function: FunctionType) -> object:
    code = function.__code__
    if code.co_filename.startswith("<attrs generated") or function.__module__ == "typing":
        return code.co_name, code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    if not code.co_filename.startswith(_ROOT + os.sep):
        raise _UnknownError
    held = tuple(cell.cell_contents for cell in function.__closure__ or ())
    defaults = function.__defaults__, *(function.__kwdefaults__ or {}).items()
    return function.__module__, code.co_qualname, code.co_firstlineno, _described((held, defaults))


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=_CHECKSUM_BYTES).digest()


@cache
def _sources(folder: str) -> bytes:
    folder, texts = path.join(_ROOT, folder), []
    for name in sorted(os.listdir(folder)):
        if name.endswith(".py"):
            with open(path.join(folder, name), "rb") as file:
                texts.append(file.read())
    return _digest(b"".join(texts))
