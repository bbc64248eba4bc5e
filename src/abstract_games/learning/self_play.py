"""Compiled games of self-play, and the examples that they give.

A side takes the move that its network likes best, once it has looked at the replies: if one of them
makes the move worse than another seems, it looks at that one too. Every position whose moves were
judged is an example, so the network learns most about the moves that it overrates.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from abstract_games.batch.sampling import STEP, below
from abstract_games.batch.walking import Line, walk_of
from abstract_games.compiler.machine.intrinsics import (
    Position,
    in_memory,
    lowest_bit,
    store_position,
)
from abstract_games.core.kernel import SCORES, SET_SHIFT, UNFINISHED, Kernel
from abstract_games.evaluation.compiled import Array, Evaluator, make_evaluate

LONGEST_GAME = 400
MOST_TRIES = 8
_CHANCES = 1 << 16
_CLOSE = 0.1  # in log-odds: a move that is this much worse than the best has 1/e of its merit

# What came after an example.
_BEST_MOVE, _RANDOM_MOVE, _NOTHING = range(3)


class Style(NamedTuple):
    opening: int
    """At most this many moves at the start are random, and short openings are the likelier."""
    exploration: float
    """The share of later moves that are, on average. A search has to judge bad moves too."""
    tries: int
    """How many moves' replies to look at, at most."""
    thorough: bool
    """Whether to go on once the best move has held, and so find those that are underrated."""
    look_ahead: float
    """TD(λ)'s λ: how much of a label comes from later in the game."""
    discount: float
    """What is left of an advantage that is one move further off: winning sooner is better."""


class Examples(NamedTuple):
    """Positions in a ring, each with the first player's score that the network should give it."""

    positions: Array
    observations: Array
    seats: Array
    labels: Array
    sequels: Array
    moves: Array
    """For a policy: the codes of the moves to choose from, up to a -1."""
    merits: Array
    """How far each of them is to be made likelier."""
    drawn: Array
    """How many of the first were drawn in a playout."""


class Judged(NamedTuple):
    """Working memory: a row of moves for the position in play, and one for each move tried."""

    counts: Array
    codes: Array
    scores: Array
    tried: Array
    """For each row but the first, the index of its move in the first."""
    line: Line | None


def blank_examples(count: int, position_size: int, padded_entries: int, moves: int) -> Examples:
    return Examples(
        np.zeros((count, position_size), np.int64),
        np.zeros((count, padded_entries), np.int8),
        np.zeros(count, np.int8),
        np.zeros(count, np.float32),
        np.zeros(count, np.int8),
        np.zeros((count, moves + 1), np.int16),
        np.zeros((count, moves + 1), np.float32),
        np.zeros(count, np.int8),
    )


def blank_judged(action_count: int, line: Line | None) -> Judged:
    rows = 1 + MOST_TRIES
    codes = np.zeros((rows, action_count), np.int64)
    counts, tried = np.zeros(rows, np.int64), np.zeros(rows, np.int64)
    return Judged(counts, codes, codes.astype(float), tried, line)


def _best_index(judged: Judged, row: int, seat: int) -> int:
    sign, best, highest = 1.0 - 2 * seat, 0, -2.0
    for index in range(judged.counts[row]):
        if sign * judged.scores[row, index] > highest:
            best, highest = index, sign * judged.scores[row, index]
    return best


def _row_of(judged: Judged, tries: int, index: int) -> int:
    """Where the replies to a move are, or 0 if it has not been tried."""
    for row in range(1, tries + 1):
        if judged.tried[row] == index:
            return row
    return 0


def _best_untried(judged: Judged, tries: int, seat: int) -> int:
    """The index of a move, or -1 if all have been tried."""
    sign, best, highest = 1.0 - 2 * seat, -1, -2.0
    for index in range(judged.counts[0]):
        if sign * judged.scores[0, index] > highest and not _row_of(judged, tries, index):
            best, highest = index, sign * judged.scores[0, index]
    return best


def _keep_merits(judged: Judged, row: int, examples: Examples, at: int) -> None:
    """Share out among a row's best moves what they gain over a random one.

    Of too many moves, the last are left out.
    """
    seat, moves, merits = examples.seats[at], examples.moves[at], examples.merits[at]
    count = min(judged.counts[row], len(moves) - 1)
    best, total, stake = judged.scores[row, _best_index(judged, row, seat)], 1e-9, 0.0
    close = _CLOSE * (best * (1 - best) + 0.01)
    for index in range(count):
        gap = abs(judged.scores[row, index] - best) / close
        moves[index], merits[index] = judged.codes[row, index], math.exp(-gap) if gap < 8 else 0
        total, stake = total + merits[index], stake + gap * close / count
    for index in range(count):
        merits[index] *= 4 * stake / total
    moves[count] = -1


def _carry_labels_back(examples: Examples, start: int, end: int, style: Style) -> None:
    later = -1.0
    for number in range(end - 1, start - 1, -1):
        row = number % len(examples.labels)
        label = examples.labels[row]
        # What follows a random move says nothing about the best one.
        if examples.sequels[row] == _BEST_MOVE and later >= 0:
            label += style.look_ahead * (later - label)
        examples.labels[row] = 0.5 + style.discount * (label - 0.5)
        if examples.sequels[row] != _NOTHING:
            later = examples.labels[row]


def make_self_play(kernel: Kernel[Any], size: int) -> Callable[..., tuple[int, float]]:
    kernel, _, step = walk_of(kernel, size)
    mover, result, legal_sets = kernel.mover, kernel.result, kernel.legal_sets
    observe, evaluate = kernel.observe, make_evaluate(kernel)

    def judge(position: Position, player: Evaluator, judged: Judged, row: int) -> float:
        """Fill a row with the position's moves. Returns the best one's score."""
        count = 0
        for number, bit_set in enumerate(in_memory(legal_sets(position))):
            while bit_set:
                code = number << SET_SHIFT | lowest_bit(bit_set)
                bit_set &= bit_set - 1
                after = step(judged.line, position, code)
                ending = result(after)
                score = evaluate(after, player) if ending == UNFINISHED else SCORES[ending]
                judged.codes[row, count], judged.scores[row, count] = code, score
                count += 1
        judged.counts[row] = count
        return judged.scores[row, _best_index(judged, row, mover(position))]  # type: ignore[no-any-return]

    def keep(
        position: Position, label: float, sequel: int, entries: int, examples: Examples, count: int
    ) -> int:
        row = count % len(examples.labels)
        store_position(examples.positions, row, position)
        observation = examples.observations[row]
        for entry in range(entries):
            observation[entry] = 0
        observe(position, observation[:entries])
        examples.seats[row], examples.labels[row] = mover(position), label
        examples.sequels[row] = sequel
        return count + 1

    def choose(
        position: Position, player: Evaluator, judged: Judged, most: int, thorough: bool
    ) -> tuple[int, int]:
        """The index of the best move, and how many were tried."""
        tries, seat = 0, mover(position)
        while True:
            best, index = _best_index(judged, 0, seat), _best_untried(judged, tries, seat)
            if tries == most or index < 0 or (index != best and not thorough):
                return best, tries
            after = step(judged.line, position, judged.codes[0, index])
            if result(after) != UNFINISHED:
                return best, tries
            tries += 1
            judged.tried[tries] = index
            judged.scores[0, index] = judge(after, player, judged, tries)

    def self_play(
        start: Position,
        players: tuple[Evaluator, Evaluator],
        alike: bool,
        style: Style,
        seed: int,
        games: int,
        judged: Judged,
        examples: Examples,
        count: int,
    ) -> tuple[int, float]:
        """Add games to the ``count`` examples so far. Returns the count and player 1's points."""
        points, entries = 0.0, len(players[0].observation)
        for game in range(games):
            counter = seed + game * 4 * LONGEST_GAME * STEP
            opening = below(1 + below(style.opening + 1, counter - STEP), counter)
            chance = 2 * style.exploration * below(_CHANCES, counter + STEP)
            position, moves, first, known_row = start, 0, count, 0
            while result(position) == UNFINISHED and moves < LONGEST_GAME:
                counter += 2 * STEP
                player = players[mover(position)]
                if known_row and alike:
                    judged.counts[0] = judged.counts[known_row]
                    for index in range(judged.counts[0]):
                        judged.codes[0, index] = judged.codes[known_row, index]
                        judged.scores[0, index] = judged.scores[known_row, index]
                else:
                    judge(position, player, judged, 0)
                explores = moves < opening or below(_CHANCES, counter) < chance
                most = 0 if explores else style.tries
                index, tries = choose(position, player, judged, most, style.thorough)
                sequel = _RANDOM_MOVE if explores else _BEST_MOVE
                count = keep(position, judged.scores[0, index], sequel, entries, examples, count)
                _keep_merits(judged, 0, examples, (count - 1) % len(examples.labels))
                if explores:
                    index = below(judged.counts[0], counter + STEP)
                for row in range(1, tries + 1):
                    other = judged.tried[row]
                    if other != index:
                        after, score = (
                            step(judged.line, position, judged.codes[0, other]),
                            judged.scores[0, other],
                        )
                        count = keep(after, score, _NOTHING, entries, examples, count)
                        _keep_merits(judged, row, examples, (count - 1) % len(examples.labels))
                known_row = _row_of(judged, tries, index)
                position = step(judged.line, position, judged.codes[0, index])
                moves += 1
            points += SCORES[result(position)]
            _carry_labels_back(examples, first, count, style)
        return count, points

    return self_play
