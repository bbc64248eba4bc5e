"""The page as static files, with the rules running in the browser."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from abstract_games.web import assets
from abstract_games.web.site import pyodide
from abstract_games.web.site.archive import Archive


def site_files(
    games: Iterable[str], included: Iterable[Path], pyodide_folder: Path | None
) -> tuple[dict[str, bytes], list[str]]:
    """Each file of the site by its path, and the paths of the user's own files inside it."""
    runtime = pyodide.copies(pyodide_folder) if pyodide_folder else {}
    archive = Archive()
    names = list(dict.fromkeys(map(archive.add_game, games)))
    for path in included:
        archive.include(path)
    archive.try_out()
    settings = {"games": names, "pyodide": pyodide.settings(is_local=bool(runtime))}
    texts = assets.page_files("published.js") | {
        "worker.js": (assets.STATIC / "worker.js").read_text(encoding="utf-8"),
        "site.json": json.dumps(settings, indent=2),
    }
    files = {name: text.encode() for name, text in texts.items()}
    return runtime | {"python.zip": archive.zipped()} | files, sorted(archive.own)
