"""What a reader notices about a file, beside its games."""

from __future__ import annotations

from collections import Counter

from abstract_games.core.wording import counted, listed


class Notes:
    def __init__(self) -> None:
        self.doubts: list[tuple[int, str]] = []
        """Each line of the game at hand that calls for a warning, and why."""
        self.left_out: Counter[str] = Counter()
        """What the file holds and the records do not, such as ``side variation``."""
        self.respelt: set[str] = set()
        """What the records hold in another form, so that writing them would not restore it."""

    @property
    def omissions(self) -> list[str]:
        return [counted(count, thing) for thing, count in self.left_out.items() if count]

    @property
    def losses(self) -> str:
        """All that writing the records over the file would lose, if anything."""
        losses = [*self.omissions, *sorted(self.respelt)]
        return listed(losses) if losses else ""
