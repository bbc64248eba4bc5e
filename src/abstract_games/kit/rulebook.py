"""One game's moves and fields, gathered once from what its class declares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from abstract_games.compiler import bits
from abstract_games.compiler.marks import Fixed
from abstract_games.core.kernel import BIT_MASK, SET_SHIFT
from abstract_games.core.wording import quoted
from abstract_games.kit.layout import Layout
from abstract_games.kit.moves import Action, Candidates, MoveKind
from abstract_games.kit.position import Position

P = TypeVar("P", bound=Position)
M = TypeVar("M")

MOST_ACTIONS = 16_384
SET_WIDTH = BIT_MASK
_WIDEST_RUN = 12
_MOST_RUNS = 90_000


class Runs(dict[int, tuple[M, ...]]):
    """The moves for each pattern of a few neighbouring bits, made when it is first met."""

    def __init__(self, moves: dict[int, M]) -> None:
        super().__init__({0: ()})
        self._moves = moves

    def __missing__(self, pattern: int) -> tuple[M, ...]:
        last = pattern.bit_length() - 1
        earlier = self[pattern ^ 1 << last]
        run = self[pattern] = (*earlier, self._moves[last]) if last in self._moves else earlier
        return run

    def every(self, width: int) -> list[tuple[M, ...]]:
        """All of them, by pattern. A list is quicker to look in, for code that does little else."""
        runs: list[tuple[M, ...]] = [()]
        for at in range(width):
            added = (self._moves[at],) if at in self._moves else ()
            runs += [run + added for run in runs]
        return runs


class Family(Fixed, Generic[P, M]):
    """A kind of move on this board. The families' bits lie end to end, cut into the move sets."""

    def __init__(
        self,
        kind: MoveKind[P, M],
        candidates: Candidates,
        actions: tuple[Action, ...],
        offset: int,
    ) -> None:
        self.kind, self.candidates, self.actions, self.offset = kind, candidates, actions, offset
        self.move_type = type(actions[0].move)
        self.width = actions[-1].bit + 1
        self.last_code = self.code(actions[-1])

    def code(self, action: Action) -> int:
        move_set, bit = divmod(self.offset + action.bit, SET_WIDTH)
        return move_set << SET_SHIFT | bit

    def legal(self, position: P) -> int:
        """The bits of the moves that the conditions allow."""
        return self.kind.legal(position, self.candidates)

    def any_legal(self, position: P) -> bool:
        return self.kind.any_legal(position, self.candidates)

    def allows(self, position: P, bit: int) -> bool:
        return self.kind.allows(position, self.candidates, bit)

    def runs(self, width: int) -> Iterator[tuple[int, Runs[M]]]:
        """Tables that cover all the moves, each with the first of the bits that it is for."""
        waiting: dict[int, M] = {action.bit: action.move for action in self.actions}  # type: ignore[misc]
        while waiting:
            first = next(iter(waiting))
            covered = (at for at in range(width) if first + at in waiting)
            yield first, Runs({at: waiting.pop(first + at) for at in covered})


class Entry(NamedTuple, Generic[P, M]):
    """All that is known of one move."""

    action: Action
    family: Family[P, M]
    number: int
    code: int


class Rulebook(Fixed, Generic[P, M]):
    def __init__(self, name: str, layout: Layout[P], kinds: Iterable[MoveKind[P, M]]) -> None:
        self.name, self.layout = name, layout
        self.families = tuple(self._families(kinds))
        pairs = [(action, family) for family in self.families for action in family.actions]
        if not pairs:
            raise TypeError(f"{name} has 0 moves, not 1 to {MOST_ACTIONS:,}")
        if len(pairs) > MOST_ACTIONS:
            raise TypeError(
                f"{name} has over {MOST_ACTIONS:,} moves: leave out those that can never be made,"
                " or split a choice into several moves of one turn"
            )
        self.entries = tuple(
            Entry(*pair, at, pair[1].code(pair[0])) for at, pair in enumerate(pairs)
        )
        self.moves: tuple[M, ...] = tuple(action.move for action, _ in pairs)  # type: ignore[misc]
        self.move_types = frozenset(map(type, self.moves))
        self.written = {str(move): move for move in self.moves}
        self.typed = {text.lower(): move for text, move in self.written.items()}
        self._check_texts()
        self.by_identity = {id(entry.action.move): entry for entry in self.entries}
        self.by_code = {entry.code: entry for entry in self.entries}
        self.last_code = self.entries[-1].code
        total = sum(family.width for family in self.families)
        widths = range(_WIDEST_RUN, 4, -1)
        self.run_width = next((it for it in widths if total << it <= _MOST_RUNS * it), 4)
        self.runs = tuple(tuple(family.runs(self.run_width)) for family in self.families)
        self._listings = tuple(
            (family.kind, family.candidates, tables, bits.ones(self.run_width))
            for family, tables in zip(self.families, self.runs, strict=True)
        )

    def _families(self, kinds: Iterable[MoveKind[P, M]]) -> Iterator[Family[P, M]]:
        offset = 0
        for kind in kinds:
            if not isinstance(kind, MoveKind):
                raise TypeError(f"moves() must yield what kit.cell_moves and its like make: {kind}")
            suited = kind.on(self.layout.board)
            candidates, listed = suited.listing(self.layout.board)
            if actions := tuple(islice(listed, MOST_ACTIONS + 1)):
                yield (family := Family(suited, candidates, actions, offset))
                offset += family.width

    def _check_texts(self) -> None:
        if len(self.typed) < len(self.moves) or any(len(it.split()) != 1 for it in self.written):
            for move in self.moves:
                if len(str(move).split()) != 1 or self.typed[str(move).lower()] is not move:
                    break
            raise TypeError(
                f"{move!r} is written {quoted(str(move))}: each move of {self.name} needs"
                " one word of its own, whatever the letter case"
            )

    @cached_property
    def _by_value(self) -> dict[object, Entry[P, M]]:
        return {entry.action.move: entry for entry in self.entries}

    @cached_property
    def signature(self) -> tuple[object, ...]:
        """Equal for two rulebooks of one class only if code compiled for one suits the other."""
        fields = tuple((it.name, it.kind, it.bounds, it.most) for it in self.layout.fields)
        families = tuple((*it.kind.signature(), it.candidates) for it in self.families)
        return self.layout.board, self.layout.position_type, fields, families, tuple(self.written)

    def entry(self, move: object) -> Entry[P, M] | None:
        """What is known of a move, or ``None`` for anything that is no move of this game."""
        if (entry := self.by_identity.get(id(move))) or type(move) not in self.move_types:
            return entry
        try:
            return self._by_value.get(move)
        except TypeError:  # one of its fields cannot be hashed
            return None

    def not_a_move(self, thing: object) -> str:
        if isinstance(thing, str):
            return f"{quoted(thing)} is text, not a move; use game.parse_move to read it"
        return f"{quoted(thing)} is not a move of {self.name}"

    def legal_bits(self, position: P) -> tuple[int, ...]:
        """For each family, the bits of the moves that its conditions allow."""
        return tuple([family.legal(position) for family in self.families])

    def legal_moves(self, position: P) -> tuple[M, ...]:
        """The moves that the conditions allow, whether or not the game is over."""
        moves: list[M] = []
        for kind, candidates, tables, pattern in self._listings:
            if legal := kind.legal(position, candidates):
                if kind.is_sparse:
                    moves += self.scattered(legal, tables)
                    continue
                for first, runs in tables:
                    moves += runs[legal >> first & pattern]
        return tuple(moves)

    def scattered(self, legal: int, tables: Sequence[tuple[int, Runs[M]]]) -> tuple[M, ...]:
        """The moves of a sparse family, which has no gaps, from only the runs that have any."""
        moves: tuple[M, ...] = ()
        width = self.run_width
        while legal:
            first, runs = tables[(legal.bit_length() - 1) // width]
            moves = runs[pattern := legal >> first] + moves
            legal ^= pattern << first
        return moves
