"""Compiled pairs of playouts, from which a policy learns by Williams's REINFORCE.

Both games of a pair start from the same position. If a side wins just one of them, its moves in
that game are made likelier, and its moves in the other less likely. A draw is worth no more than a
loss, since playouts that run into a repetition tell a search nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from abstract_games.batch.sampling import STEP, below
from abstract_games.batch.walking import Line, walk_of
from abstract_games.compiler.machine.intrinsics import Position, in_memory, lowest_bit
from abstract_games.core.kernel import SET_SHIFT, UNFINISHED, Kernel
from abstract_games.evaluation.compiled import Array
from abstract_games.evaluation.compiled_policy import DRAWN_MOVES, Adviser, look
from abstract_games.learning.self_play import Examples
from abstract_games.search.tree.picking import pick

LONGEST_PLAYOUT = 1000
_RANDOM_ONE_IN = 4  # of the moves before a pair starts, since a search tries bad moves too


def make_play_out(kernel: Kernel[Any], size: int) -> Callable[..., tuple[int, int]]:
    kernel, _, step = walk_of(kernel, size)
    mover, result, legal_sets = kernel.mover, kernel.result, kernel.legal_sets
    observe = kernel.observe

    def play(
        position: Position,
        last: int,
        most: int,
        is_opening: bool,
        line: Line | None,
        adviser: Adviser,
        moves: Array,
        rng: Array,
        examples: Examples,
        row: int,
    ) -> tuple[Position, int, int]:
        """Write an example for each move. Returns the last position and move, and the next row."""
        for _ in range(most):
            if result(position) != UNFINISHED:
                break
            count, seat = 0, mover(position)
            for number, bit_set in enumerate(in_memory(legal_sets(position))):
                while bit_set:
                    moves[count] = number << SET_SHIFT | lowest_bit(bit_set)
                    bit_set &= bit_set - 1
                    count += 1
            observe(position, adviser.observation)  # type: ignore[arg-type]
            observation = examples.observations[row]
            for entry in range(len(observation)):
                observation[entry] = adviser.observation[entry]
            look(adviser, seat)
            last = pick(adviser, seat, moves, count, last, rng)
            size, is_found = 0, False
            while moves[count + size] >= 0:
                code = moves[count + size]
                examples.moves[row, size], examples.merits[row, size] = code, 0
                if code == last and not is_found:
                    examples.merits[row, size], is_found = 1, True
                size += 1
            examples.moves[row, size], examples.seats[row] = -1, seat
            examples.drawn[row] = 0 if size == count else DRAWN_MOVES
            rng[0] += STEP
            if is_opening and below(_RANDOM_ONE_IN, rng[0]) == 0:
                last = moves[below(count, rng[0] + 1)]
            position, row = step(line, position, last), row + 1
        return position, last, row

    def play_out(
        start: Position,
        opening: int,
        line: Line | None,
        adviser: Adviser,
        moves: Array,
        rng: Array,
        examples: Examples,
        wanted: int,
    ) -> tuple[int, int]:
        """Play about so many moves. Returns how many examples they gave, and how many they were."""
        kept = played = 0
        while played < wanted:
            rng[0] += STEP
            fork, last, row, middle = start, 0, kept, kept
            earlier = later = UNFINISHED
            for game in range(3):  # the opening, and then the pair
                most = LONGEST_PLAYOUT if game else below(opening + 1, rng[0])
                middle = row
                end, move, row = play(
                    fork, last, most, game == 0, line, adviser, moves, rng, examples, row
                )
                played += row - middle
                if game == 0:
                    fork, last, row = end, move, kept
                earlier, later = later, result(end)
            if earlier != later:
                for each in range(kept, row):
                    number, seat = 0, examples.seats[each]
                    lead = int(earlier == seat) - int(later == seat)
                    while examples.moves[each, number] >= 0:
                        examples.merits[each, number] *= lead if each < middle else -lead
                        number += 1
                kept = row
        return kept, played

    return play_out
