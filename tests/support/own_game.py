"""A designer's folder: a game in one file, which imports another and reads a third."""

from pathlib import Path

from tests.support import toys

GAME = """
from pathlib import Path
import attrs
from toys import Heap

@attrs.frozen
class MyGame(Heap):
    name: str = "my-game"
    size: int = int(Path(__file__).with_name("size.txt").read_text())
"""


def write_own_game(folder):
    (folder / "mygame.py").write_text(GAME)
    (folder / "toys.py").write_bytes(Path(toys.__file__).read_bytes())
    (folder / "size.txt").write_text("9")
    (folder / "private.py").write_text("diary = True")
