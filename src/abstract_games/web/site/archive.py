"""The Python that a site carries: this library, attrs, and the user's games as plug-ins."""

from __future__ import annotations

import io
import os
import subprocess
import sys
import tempfile
import warnings
import zipfile
from importlib import metadata
from pathlib import Path

from abstract_games import registry
from abstract_games.core.errors import GameError
from abstract_games.core.extras import has_extra
from abstract_games.core.importing import import_name, imported
from abstract_games.core.protocols import Game
from abstract_games.core.wording import printable, quoted
from abstract_games.web.site.sources import root_of, sources

_GROUP = "abstract_games.games"
_LIBRARY = Path(__file__).parents[2]
_UNUSED = {"__pycache__", "adapters", "cli", "testing", "site", "static"}
_TRIAL = """
import sys, warnings
sys.path.insert(0, "")
warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
import abstract_games as ag
from abstract_games.web import catalogue, guide, views
for name, made_by in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        game = ag.load(name)
    except ag.PluginError as error:
        raise error.__cause__ or error
    if type(game).__module__ != made_by:
        sys.exit(f"the name {name} is taken by a built-in game; give yours another")
    session = catalogue.Catalogue().new_session({"game": name, "first": "mcts:2"})
    guide.clicking(session.record.game)
    session.reply()
    views.view(session)
"""


class Archive:
    """``own`` holds the user's files, by their paths inside. Nothing else of theirs is taken."""

    def __init__(self) -> None:
        self.own: dict[str, Path] = {}
        self._modules: dict[str, str] = {}
        self._entries: dict[str, str] = {}
        self._roots: list[Path] = []

    def add_game(self, asked: str) -> str:
        """Take in a game that is installed, or given as ``file.py:Class``. Gives its name."""
        entry: str | None
        if ":" in asked:
            game, entry = _made(asked), import_name(asked)
        else:
            game = registry.load(asked)
            plug_ins = {it.name.lower(): it.value for it in metadata.entry_points(group=_GROUP)}
            entry = plug_ins.get(game.name.lower())
        if game.name in self._modules and self._entries.get(game.name) != entry:
            raise GameError(f"two of the games are named {quoted(game.name)}")
        self._modules[game.name] = type(game).__module__
        if entry:
            self._entries[game.name], module = entry, entry.partition(":")[0]
            if (root := root_of(module)) != _LIBRARY.parent or not module.startswith(_LIBRARY.name):
                self._roots.append(root)
                for path in sources(module, root):
                    self._add(path, root)
        return game.name

    def include(self, path: Path) -> None:
        """Take in a file that a game reads, at the same place beside its code."""
        file = path.resolve()
        roots = [root for root in self._roots if file.is_relative_to(root)]
        if not (file.is_file() and roots):
            raise GameError(f"{path} is not a file in the folder of one of your games")
        self._add(file, roots[0])

    def try_out(self) -> None:
        """Play each game with nothing but the archive, so that a visitor is not the first to."""
        arguments = [word for pair in self._modules.items() for word in pair]
        with tempfile.TemporaryDirectory() as folder:
            zipfile.ZipFile(io.BytesIO(self.zipped())).extractall(folder)
            command = [sys.executable, "-I", "-S", "-X", "utf8", "-c", _TRIAL, *arguments]
            trial = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        remarks = trial.stderr.replace(folder + os.sep, "").splitlines()
        if trial.returncode:
            cause = printable("".join(remarks[-1:]))
            raise GameError(
                f"{cause} (a site has only the standard library, attrs, the modules beside your"
                " game, and the files given with --include)"
            )
        for remark in remarks:
            warnings.warn(f"in the site, {printable(remark)}", stacklevel=2)

    def zipped(self) -> bytes:
        entries = "".join(f"{name} = {entry}\n" for name, entry in self._entries.items())
        contents = {name: path.read_bytes() for name, path in (self.own | _library()).items()} | {
            "site_games-0.dist-info/METADATA": b"Name: site-games\nVersion: 0\n",
            "site_games-0.dist-info/entry_points.txt": f"[{_GROUP}]\n{entries}".encode(),
        }
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name in sorted(contents):  # with no dates, so that equal sites are equal files
                archive.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def _add(self, path: Path, root: Path) -> None:
        name = path.relative_to(root).as_posix()
        if self.own.setdefault(name, path) != path:
            raise GameError(f"{path} and {self.own[name]} cannot both be {name} in one site")


def _made(asked: str) -> Game[object]:
    make = imported(asked, "game")
    try:
        game = make() if callable(make) else None
    except Exception as error:
        raise GameError(f"calling {quoted(asked)} raised {quoted(error)}") from error
    if not isinstance(game, Game):
        raise GameError(f"{quoted(asked)} must be a game's class, or a function that makes a game")
    return game


def _library() -> dict[str, Path]:
    own = (path.relative_to(_LIBRARY.parent) for path in _LIBRARY.rglob("*") if path.is_file())
    files = {it.as_posix(): _LIBRARY.parent / it for it in own if _UNUSED.isdisjoint(it.parts)}
    # With sgfmill, which is pure Python, visitors can open SGF files too.
    for package in ("attrs", "sgfmill") if has_extra("sgf") else ("attrs",):
        for file in metadata.files(package) or ():
            if "__pycache__" not in file.parts and file.name != "direct_url.json":
                files[file.as_posix()] = Path(file.locate())
    return files
