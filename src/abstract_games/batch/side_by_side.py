"""Playouts of a game with short rules, in the lanes of a processor's vectors.

They are the very games that the ordinary loop plays. Whatever goes wrong is left to that loop.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from abstract_games.batch.sampling import FRACTION_BITS, MIXERS, STEP
from abstract_games.batch.threads import SLICE
from abstract_games.compiler.bits import ones, words_in
from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.cache import digest
from abstract_games.compiler.machine.drivers import announce, compiling
from abstract_games.compiler.machine.emitter import WORD, Value
from abstract_games.compiler.machine.intrinsics import Ints, Position
from abstract_games.compiler.machine.lanes import (
    FLAGS,
    LANES,
    WORDS,
    Lanes,
    bit_counts,
    each_lane,
    pays,
    suits,
)
from abstract_games.compiler.machine.lowered import fingerprint
from abstract_games.compiler.machine.objects import function_address
from abstract_games.compiler.machine.processor import has_long_vectors
from abstract_games.compiler.program import Program, mask_of
from abstract_games.core.kernel import SET_SHIFT, UNFINISHED, Kernel

Player = Callable[[Position, int, int, int, int], Ints | None]
"""Takes the start, the first game, how many there are, the key and the most moves in a game. Gives
the counts of the four results and of the moves, or ``None`` if it has not played them all."""

_COUNTS = 5
_NUMBERS = 4
_MOST_ROUNDS = SLICE // 2
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * _NUMBERS)


@lru_cache(maxsize=256)
def player_for(kernel: Kernel[Any], game_name: str) -> Player | None:
    """For a kit game's own kernel. There is none where the ordinary loop would be as quick."""
    rules: Any = kernel.legal_sets, kernel.play
    if not has_long_vectors():
        return None
    with compiling(game_name):
        programs = [each.program() for each in rules]
        if not (all(map(suits, programs)) and pays(programs)):
            return None
        source = digest(Path(__file__).read_bytes())
        facts = *map(fingerprint, rules), source, STEP, MIXERS, FRACTION_BITS, SET_SHIFT, SLICE
        function = _FUNCTION(function_address(facts, partial(_write, rules, game_name)))

    def play(start: Position, *numbers: int) -> Ints | None:
        words, counts = np.array(start, np.int64), np.zeros((_COUNTS, LANES), np.int64)
        is_done = function(words.ctypes.data, counts.ctypes.data, *numbers)
        return counts.sum(axis=1) if is_done else None

    return play


def _write(rules: Sequence[KernelFunction], game_name: str, module: Any, name: str) -> None:
    announce(game_name)
    for each in rules:
        each.check()
    kind = ir.FunctionType(WORD, [WORD.as_pointer(), WORDS.as_pointer(), *[WORD] * _NUMBERS])
    function = ir.Function(module, kind, name)
    builder = ir.IRBuilder(function.append_basic_block())
    given, counts = function.args[:2]
    first, games, key, longest = (each_lane(builder, each) for each in function.args[2:])
    widths = list(map(words_in, rules[0].shape.bounds))
    start = [builder.load(builder.gep(given, [WORD(at)])) for at in range(sum(widths))]
    start = [each_lane(builder, word) for word in start]

    def seed_of(game: Value) -> Value:
        return _mixed(builder, builder.add(key, builder.mul(builder.add(first, game), WORDS(STEP))))

    # Lane i plays the games i, i + LANES and so on.
    numbers = WORDS(list(range(LANES)))
    variables = [numbers, WORDS(0), seed_of(numbers), *start]
    slots = [cgutils.alloca_once_value(builder, each) for each in variables]
    with cgutils.for_range(builder, WORD(_MOST_ROUNDS)):
        game, length, counter, *words = map(builder.load, slots)
        playing = builder.icmp_signed("<", game, games)
        with builder.if_then(builder.not_(_any(builder, playing)), likely=False):
            builder.ret(WORD(1))
        length, counter = builder.add(length, WORDS(1)), builder.add(counter, WORDS(STEP))
        *after, result, stopped = _moved(builder, rules, widths, words, counter)
        with builder.if_then(_any(builder, builder.and_(playing, stopped)), likely=False):
            builder.ret(WORD(0))
        is_over = builder.or_(
            builder.icmp_signed("!=", result, WORDS(UNFINISHED)),
            builder.icmp_signed("==", length, longest),
        )
        endings = (builder.icmp_signed("==", result, WORDS(each)) for each in range(_COUNTS - 1))
        for at, flags in enumerate([*(builder.and_(is_over, it) for it in endings), FLAGS(1)]):
            place, more = builder.gep(counts, [WORD(at)]), builder.and_(playing, flags)
            total = builder.add(builder.load(place, align=8), builder.zext(more, WORDS))
            builder.store(total, place, align=8)
        following = builder.add(game, WORDS(LANES))
        anew, going_on = [following, WORDS(0), seed_of(following), *start], [game, length, counter]
        for slot, *both in zip(slots, anew, [*going_on, *after], strict=True):
            builder.store(builder.select(is_over, *both), slot)
    builder.ret(WORD(0))


def _moved(
    builder: Any,
    rules: Sequence[KernelFunction],
    widths: Sequence[int],
    words: Sequence[Value],
    counter: Value,
) -> list[Value]:
    """The words after a random move, the result, and the lanes that have stopped."""
    legal_sets, play = (each.program() for each in rules)
    rest = iter(words)
    inputs = [*([next(rest) for _ in range(width)] for width in widths), [WORDS(UNFINISHED)]]
    for number, variable in zip(inputs, play.inputs, strict=False):
        masks = (WORDS((variable.mask or 0) >> 64 * at & ones(64)) for at in range(len(number)))
        number[:] = map(builder.and_, number, masks)
    legal = Lanes(builder, legal_sets, inputs)
    code, is_stuck = _random_code(builder, legal_sets, [it for (it,) in legal.outputs], counter)
    played = Lanes(builder, play, [*inputs, [code]])
    leaves = zip(played.outputs, [*widths, 1], strict=True)
    after = [word for leaf, width in leaves for word in [*leaf, *[WORDS(0)] * width][:width]]
    return [*after, reduce(builder.or_, (legal.stopped, is_stuck, played.stopped))]


def _random_code(
    builder: Any, program: Program, sets: Sequence[Value], counter: Value
) -> tuple[Value, Value]:
    """As ``sampling.random_code``, with the lanes that have no move."""
    sizes = [bit_counts(builder, each) for each in sets]
    total = reduce(builder.add, sizes)
    fraction = builder.and_(_mixed(builder, counter), WORDS(ones(FRACTION_BITS)))
    n = builder.lshr(builder.mul(fraction, total), WORDS(FRACTION_BITS))
    found = [WORDS(0), sets[0], n]

    def going_on(passed: Value, code: Value, bits: Value, n: Value) -> list[Value]:
        is_later, rest = builder.icmp_signed(">=", n, passed), builder.sub(n, passed)
        return [builder.select(is_later, *it) for it in zip((code, bits, rest), found, strict=True)]

    for number in range(1, len(sets)):
        found = going_on(sizes[number - 1], WORDS(number << SET_SHIFT), sets[number], n)
        n = builder.sub(n, sizes[number - 1])
    widest = max(mask_of(each) or 0 for each in program.outputs).bit_length()
    for width in (half for half in (32, 16, 8, 4, 2, 1) if half < widest):
        code, bits, n = found
        lower = bit_counts(builder, builder.and_(bits, WORDS(ones(width))))
        found = going_on(
            lower, builder.or_(code, WORDS(width)), builder.lshr(bits, WORDS(width)), n
        )
    return found[0], builder.icmp_signed("==", total, WORDS(0))


def _mixed(builder: Any, counter: Value) -> Value:
    """As ``sampling.mixed``."""
    for places, factor in zip((30, 27, 31), (*MIXERS, 1), strict=True):
        counter = builder.xor(counter, builder.lshr(counter, WORDS(places)))
        counter = builder.mul(counter, WORDS(factor))
    return counter


def _any(builder: Any, flags: Value) -> Value:
    return builder.icmp_unsigned(
        "!=", builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(LANES)(0)
    )
