"""The one release of Pyodide that a site runs, and the digests by which its files are known."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path
from typing import NamedTuple

from abstract_games.core.errors import GameError


class _File(NamedTuple):
    type: str
    size: int
    integrity: str


VERSION = "314.0.8"
FOLDER = "pyodide/"

# The official distribution, and then the npm package from which the digests were taken.
_SOURCES = (
    f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/",
    f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/",
)
_FILES = {
    "pyodide.mjs": _File(
        "text/javascript", 17_758, "sha256-G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA="
    ),
    "pyodide.asm.mjs": _File(
        "text/javascript", 1_250_259, "sha256-IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI="
    ),
    "pyodide.asm.wasm": _File(
        "application/wasm", 9_597_892, "sha256-4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk="
    ),
    "python_stdlib.zip": _File(
        "application/zip", 2_545_550, "sha256-K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg="
    ),
}
# In place of Pyodide's list of packages, of which a site loads none.
_LOCK = {"info": {"abi_version": "2026_0", "arch": "wasm32", "python": "3.14.2"}, "packages": {}}


def settings(*, is_local: bool) -> dict[str, object]:
    """What ``worker.js`` needs to fetch and check it."""
    return {
        "sources": [FOLDER] if is_local else _SOURCES,
        "files": {name: file._asdict() for name, file in _FILES.items()},
        "lock": _LOCK,
    }


def copies(folder: Path) -> dict[str, bytes]:
    """The files of a local copy, by their paths in a site."""
    advice = f"run npm install pyodide@{VERSION}, and give the folder node_modules/pyodide"
    found = {}
    for name, file in _FILES.items():
        if not (folder / name).is_file():
            raise GameError(f"there is no {name} in {folder}: {advice}")
        content = found[FOLDER + name] = (folder / name).read_bytes()
        if (
            file.integrity
            != f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        ):
            raise GameError(f"{folder / name} is not that of Pyodide {VERSION}: {advice}")
    return found
