"""The public API as lines of text. Run this to add new lines to the snapshot; it removes none."""

import enum
import importlib
import inspect
import re
import sys
from pathlib import Path

import attrs
import typer

from abstract_games.cli.app import app

SNAPSHOT = Path(__file__).with_name("api.snapshot.txt")
MODULES = [
    "abstract_games",
    *(
        f"abstract_games.{name}"
        for name in (
            "games.boop",
            "games.highrise",
            "records",
            "batch",
            "agents",
            "testing",
            "adapters.pettingzoo",
            "adapters.openspiel",
        )
    ),
]
PRIVATE_CONSTRUCTORS = {"BoopState", "HighriseState"}
PUBLIC_DUNDERS = {"__len__", "__iter__", "__getitem__", "_repr_svg_"}


def public_objects():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def members(cls):
    """Those that this package defines, inherited or not, with their annotations."""
    found = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("abstract_games"):
            hints = inspect.get_annotations(base)
            found |= {
                name: (getattr(base, name, None), hints.get(name))
                for name in {**vars(base), **hints}
            }
    return {name: each for name, each in found.items() if name[0] != "_" or name in PUBLIC_DUNDERS}


def signature(function, annotated=True):
    found = inspect.signature(function)
    if not annotated:  # attrs writes these, differently in each of its versions
        bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
        found = inspect.Signature(bare)
    return re.sub(r"""(: |-> )(['"])(.*?)\2""", r"\1\3", str(found))


def class_lines(path, cls):
    named = [base for base in cls.__mro__[1:] if base.__name__ in BASES_OF_NOTE]
    yield f"{path}: class({', '.join(base.__name__ for base in named)})"
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in cls)
    elif inspect.isfunction(cls.__init__) and not getattr(cls, "_is_protocol", False):
        generated = attrs.has(cls) and not hasattr(cls, "__attrs_init__")
        if cls.__name__ not in PRIVATE_CONSTRUCTORS:
            yield f"{path}{signature(cls.__init__, annotated=not generated)}"
    for name, (member, hint) in members(cls).items():
        if isinstance(member, property):
            yield f"{path}.{name}: {member.fget.__annotations__['return']}"
        elif inspect.isfunction(member) or inspect.ismethod(member):
            yield f"{path}.{name}{signature(member)}"
        elif not isinstance(member, enum.Enum):
            yield f"{path}.{name}: {hint or 'attribute'}"


BASES_OF_NOTE = {
    "GameError",
    "ValueError",
    "ImportError",
    "AssertionError",
    "KeyboardInterrupt",
    "str",
}


def api_lines():
    for path, value in public_objects():
        if inspect.isclass(value):
            yield from class_lines(path, value)
        elif inspect.isfunction(value):
            yield f"{path}{signature(value)}"
        else:
            yield from (
                f"{path} includes {each.__name__}" for each in getattr(value, "__args__", ())
            )
            yield path
    for name, command in typer.main.get_command(app).commands.items():
        for place, option in enumerate(command.params):
            spelt = (
                f"argument {place + 1}" if option.param_type_name == "argument" else option.opts[0]
            )
            yield f"abstract-games {name} {spelt} {'required' if option.required else 'optional'}"


def released():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) if SNAPSHOT.exists() else set()


if __name__ == "__main__":
    current = set(api_lines())
    SNAPSHOT.write_text("\n".join(sorted(current | released())) + "\n", encoding="utf-8")
    sys.exit("\n".join(f"gone or changed: {line}" for line in released() - current) or 0)
