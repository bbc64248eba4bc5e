"""The network as a built-in function, for accelerated games. One function serves every network.

It gives the very same number as plain Python does, to the last bit.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.machine.builtin import OBJECT, Builtin, builtin
from abstract_games.compiler.machine.emitter import WORD, Value
from abstract_games.core.kernel import SCORES, result_of
from abstract_games.core.protocols import State
from abstract_games.evaluation.network import HIDDEN, WIDTH, Network, logistic

Observer = Callable[[State[Any]], tuple[bytes, int]]
"""Gives a state's observation, and the mover's seat."""

_BYTE, _SHORT, _INT, _REAL = ir.IntType(8), ir.IntType(16), ir.IntType(32), ir.DoubleType()
_ROW, _TOTAL = ir.VectorType(_SHORT, WIDTH), ir.VectorType(_INT, WIDTH)
_UNITS = ir.VectorType(_REAL, HIDDEN)


def guesser(network: Network) -> Callable[[Observer, State[Any]], float]:
    """A function that gives player 1's score."""
    filter_scale, hidden_scale, output_scale = network.scales
    output = [weight * hidden_scale * output_scale for weight in network.output[1:]]
    reals = [filter_scale, network.output[0] * output_scale, *output, *chain(*network.hidden)]
    head = array("d", reals).tobytes()
    log_odds = builtin(__file__, (WIDTH, HIDDEN), _log_odds, {})
    first, second = (partial(log_odds, *_first_layer(network, seat), head) for seat in (0, 1))
    last_entry = max(max(view) for each in network.filters for view in each.views)

    def guess(observed: Observer, state: State[Any]) -> float:
        observation, seat = observed(state)
        if state.outcome is not None:
            return SCORES[result_of(state.outcome)]
        if len(observation) <= last_entry:  # machine code would read past its end
            raise IndexError("the observation is shorter than its shape says")
        return 1 - logistic(second(observation)) if seat else logistic(first(observation))

    return guess


def _first_layer(network: Network, seat: int) -> tuple[bytes, bytes]:
    """The wiring, and the rows of weights that it points to.

    The wiring is the number of views, and then for each its bias and its number of inputs, and for
    each of those its entry, its level and the row for the value 0.
    """
    wiring = array("i", [sum(len(each.views) for each in network.filters)])
    rows: list[tuple[int, ...]] = []
    for each in network.filters:
        bias, firsts = len(rows), []
        rows.append(each.weights[seat][0])
        for input_rows in each.rows_by_input(seat):
            firsts.append(len(rows))
            rows += (0,) * WIDTH, *input_rows
        for view in each.views:
            wiring.extend([bias, len(view), *chain(*zip(view, each.levels, firsts, strict=True))])
    return wiring.tobytes(), array("h", chain(*rows)).tobytes()


class _Stream:
    """Instructions that read the items of a ``bytes`` object, one after another."""

    def __init__(self, code: Builtin, content: Value) -> None:
        self._builder = code.builder
        self._place = cgutils.alloca_once_value(code.builder, code.bytes_of(content))

    def next(self, kind: Any) -> Value:
        builder = self._builder
        place = builder.bitcast(builder.load(self._place), kind.as_pointer())
        builder.store(builder.bitcast(builder.gep(place, [WORD(1)]), OBJECT), self._place)
        return builder.load(place, align=1)


def _log_odds(code: Builtin) -> None:
    builder, (wiring, rows, head, observation) = code.builder, map(code.argument, range(4))
    total = _total(code, _Stream(code, wiring), code.bytes_of(rows), code.bytes_of(observation))
    reals = _Stream(code, head)
    filter_scale, log_odds = reals.next(_REAL), reals.next(_REAL)
    output, bias, units = reals.next(_UNITS), reals.next(_UNITS), _UNITS(None)
    for lane in range(WIDTH):  # whole numbers this small are exact as reals
        factor = builder.sitofp(builder.extract_element(total, _INT(lane)), _REAL)
        units = builder.fadd(units, builder.fmul(reals.next(_UNITS), _spread(builder, factor)))
    units = builder.fadd(builder.fmul(units, _spread(builder, filter_scale)), bias)
    units = builder.select(builder.fcmp_ordered(">", units, _UNITS(None)), units, _UNITS(None))
    terms = builder.fmul(units, output)
    for lane in range(HIDDEN):
        log_odds = builder.fadd(log_odds, builder.extract_element(terms, _INT(lane)))
    builder.ret(code.call("PyFloat_FromDouble", OBJECT, log_odds))


def _total(code: Builtin, wiring: _Stream, rows: Value, observation: Value) -> Value:
    """The views' positive sums, added up."""
    builder = code.builder

    def row(number: Value) -> Value:
        return builder.load(
            builder.gep(builder.bitcast(rows, _ROW.as_pointer()), [number]), align=1
        )

    total = cgutils.alloca_once_value(builder, _TOTAL(None))
    with cgutils.for_range(builder, wiring.next(_INT)):
        sums = cgutils.alloca_once_value(builder, row(wiring.next(_INT)))
        with cgutils.for_range(builder, wiring.next(_INT)):
            entry, level, first = (wiring.next(_INT) for _ in range(3))
            value = builder.zext(builder.load(builder.gep(observation, [entry])), _INT)
            value = builder.select(builder.icmp_unsigned("<", value, level), value, level)
            builder.store(builder.add(builder.load(sums), row(builder.add(first, value))), sums)
        found = builder.load(sums)
        found = builder.select(builder.icmp_signed(">", found, _ROW(None)), found, _ROW(None))
        builder.store(builder.add(builder.load(total), builder.zext(found, _TOTAL)), total)
    return builder.load(total)


def _spread(builder: Any, real: Value) -> Value:
    first = builder.insert_element(_UNITS(None), real, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, HIDDEN)(None))
