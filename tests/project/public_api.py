"""The names that the package exports, and their members."""

import importlib
import inspect

MODULES = [
    "abstract_games",
    *(
        f"abstract_games.{name}"
        for name in (
            "kit",
            "games.boop",
            "games.highrise",
            "records",
            "batch",
            "agents",
            "testing",
            "adapters.pettingzoo",
            "adapters.openspiel",
            "adapters.gymnasium",
            "web",
        )
    ),
]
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
                name: (getattr(base, name, None), hints.get(name) or found.get(name, (0, None))[1])
                for name in {**vars(base), **hints}
            }
    return {name: each for name, each in found.items() if name[0] != "_" or name in PUBLIC_DUNDERS}


def types_of(member):
    """The annotations of a function or a property, as text."""
    function = member.fget if isinstance(member, property) else member
    hints = getattr(function, "__annotations__", {}) if inspect.isroutine(function) else {}
    return str([hint for name, hint in hints.items() if name != "self"])


def signatures():
    """Each public function, constructor, method and attribute, with its types as text."""
    for path, value in public_objects():
        yield path, types_of(value)
        if inspect.isclass(value):
            if not hasattr(value, "__attrs_attrs__"):
                yield path, types_of(value.__init__)
            for name, (member, hint) in members(value).items():
                yield f"{path}.{name}", f"{types_of(member)} {hint}"
