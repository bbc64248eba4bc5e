"""Turning a missing optional dependency into advice."""

from importlib import import_module
from importlib.util import find_spec

from abstract_games.core.errors import MissingExtraError

_MODULES = {
    "cli": ("typer", "rich"),
    "fast": ("numba", "numpy"),
    "gymnasium": ("gymnasium", "numpy"),
    "matches": ("filelock", "loky", "psutil"),
    "notebook": ("anywidget",),
    "openspiel": ("pyspiel", "numpy"),
    "pettingzoo": ("pettingzoo", "numpy"),
    "sgf": ("sgfmill",),
    "testing": ("hypothesis",),
    "web": ("starlette", "uvicorn"),
}


def has_extra(extra: str) -> bool:
    """Whether the extra is installed. Imports none of it."""
    try:
        return all(find_spec(module) is not None for module in _MODULES[extra])
    except ImportError:
        return False


def can_import(extra: str) -> bool:
    """Whether the extra is installed and works. Numba fails on import beside too new a NumPy."""
    try:
        for module in _MODULES[extra]:
            import_module(module)
    except Exception:
        return False
    return True


def require_extra(extra: str, feature: str) -> None:
    """Raise :class:`MissingExtraError` unless the extra that ``feature`` needs is installed."""
    if not has_extra(extra):
        raise MissingExtraError(
            f"{feature} needs the extra '{extra}'."
            f' In the folder of your clone, run: pip install ".[{extra}]"'
        )
