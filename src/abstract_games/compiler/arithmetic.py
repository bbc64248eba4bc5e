"""The operations of a program: how Python spells each, and what can be known of its result."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from abstract_games.compiler.program import (
    Atom,
    Variable,
    is_boolean,
    is_wide,
    mask_of,
    most_of,
)
from abstract_games.compiler.values import UnsupportedError
from abstract_games.kit.bits import ones

SPELLINGS = {
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "add": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "{0} * {1}",
    "divide": "{0} // {1}",
    "remainder": "{0} % {1}",
    "shift_left": "{0} << {1}",
    "shift_right": "{0} >> {1}",
    "equal": "{0} == {1}",
    "unequal": "{0} != {1}",
    "less": "{0} < {1}",
    "at_most": "{0} <= {1}",
    "select": "{1} if {0} else {2}",
    "bit_count": "({0}).bit_count()",
    "bit_length": "({0}).bit_length()",
    # Those of the module ``bits``.
    "without": "{0} ^ {0} & {1}",
    "lowest": "{0} & -{0}",
    "index_of": "({0}).bit_length() - 1",
    "shifted_up": "{0} << {1} & {2}",
    "shifted_down": "{0} >> {1}",
    "product": "{0} * {1} & {2}",
    "total": "{0} + {1} & {2}",
    "difference": "{0} - {1} & {2}",
}
COMPARISONS = ("equal", "unequal", "less", "at_most")
_OPPOSITES = {"equal": "unequal", "unequal": "equal", "less": "at_most", "at_most": "less"}
CAN_FAIL = ("divide", "remainder", "shift_left", "shift_right", "multiply", "look_up")
_ON_NUMBERS = (*CAN_FAIL, "add", "subtract", "less", "at_most")
_COMMUTATIVE = ("and", "or", "xor", "add", "multiply", "equal", "unequal")
_NEUTRAL_ZERO = ("or", "xor", "add", "subtract", "without", "shift_left", "shifted_down")

Emit = Callable[..., Atom]


@cache
def _function(operation: str) -> Callable[..., int]:
    function: Callable[..., int] = eval(
        f"lambda a, b=0, c=0: {SPELLINGS[operation].format(*'abc')}"
    )
    return function


def in_order(operation: str, operands: tuple[Atom, ...]) -> tuple[Atom, ...]:
    """With a constant last, where the order does not matter."""
    swap = operation in _COMMUTATIVE and isinstance(operands[0], int)
    return operands[::-1] if swap else operands


def simplified(operation: str, operands: tuple[Atom, ...], emit: Emit) -> Atom | None:
    """The result, if it takes less than the operation itself."""
    if all(isinstance(each, int) for each in operands):
        return _function(operation)(*operands)
    first, second, last = operands[0], operands[:2][-1], operands[-1]
    if operation in _ON_NUMBERS and any(map(is_wide, operands)):
        raise UnsupportedError("this number does not fit in 64 bits")
    if operation in _NEUTRAL_ZERO and second == 0 and is_boolean(first) <= is_boolean(second):
        return first
    if operation in ("multiply", "divide") and second == 1:
        return first
    if operation in ("and", "or") and first is second:
        return first
    if operation in COMPARISONS and first is second:
        return operation in ("equal", "at_most")
    if operation == "unequal" and second == 0 and is_boolean(first):
        return first
    if (shorter := _of_earlier(operation, first, second, emit)) is not None:
        return shorter
    if operation in ("less", "at_most") and second == 0 and mask_of(first) is not None:
        return False if operation == "less" else emit("equal", first, 0)
    if operation == "and" and isinstance(second, int) and _inside(first, second):
        return first
    if operation == "without" and isinstance(second, int) and (mask := mask_of(first)):
        return emit("and", first, mask ^ mask & second)
    if operation == "without" and isinstance(first, int) and _inside(second, first):
        return emit("xor", second, first)
    if operation == "shifted_up" and second == 0:
        return emit("and", first, last)
    if operation == "product" and second == 1:
        return emit("and", first, last)
    if operation == "select" and (second is last or (type(second), second) == (type(last), last)):
        return second
    if operation == "select" and second is True and last is False:
        return first
    return None


def _of_earlier(operation: str, first: Atom, second: Atom, emit: Emit) -> Atom | None:
    """A test of what is itself a comparison, or a choice of two constants, as a test of that."""
    origin = first.origin if isinstance(first, Variable) else None
    if origin is None or operation not in ("equal", "unequal") or not isinstance(second, int):
        return None
    if origin.operation in COMPARISONS and (operation, second) == ("equal", 0):
        return emit(_OPPOSITES[origin.operation], *origin.operands[::-1])
    test, *options = origin.operands
    if origin.operation == "select" and all(isinstance(each, int) for each in options):
        yes, no = (_function(operation)(each, second) for each in options)
        return yes if yes == no else emit("unequal" if yes else "equal", test, 0)
    return None


def _inside(atom: Atom, bits: int) -> bool:
    mask = mask_of(atom)
    return mask is not None and mask & bits == mask


def result_of(operation: str, operands: tuple[Atom, ...]) -> Variable:
    """A variable for the result, with the bits that it can have."""
    if operation in COMPARISONS:
        return Variable(1, boolean=True)
    if operation == "select":
        return any_of(operands[1:])
    first, second, last = map(mask_of, (operands[0], operands[:2][-1], operands[-1]))
    places = operands[:2][-1]
    mask: int | None = None
    if operation in ("bit_count", "bit_length", "index_of"):
        most = 64 if first is None else first.bit_length() - (operation == "index_of")
        return Variable(ones(most.bit_length()), most)
    if operation in ("add", "multiply") and first is not None and second is not None:
        most = _function(operation)(*map(most_of, operands))
        bounded = Variable(ones(most.bit_length()), most) if most < 1 << 32 else Variable(None)
        bounded.counts = True
        return bounded
    if operation == "divide" and first is not None and isinstance(places, int) and places > 0:
        most = (most_of(operands[0]) or 0) // places
        return Variable(ones(most.bit_length()), most)
    if operation == "and":
        mask = second if first is None else first if second is None else first & second
    elif operation in ("or", "xor"):
        mask = any_of(operands).mask
    elif operation in ("without", "lowest"):
        mask = first
    elif operation == "shifted_down" and first is not None:
        mask = first >> places if isinstance(places, int) else ones(first.bit_length())
    elif operation == "shifted_up" and isinstance(places, int) and first and last:
        mask = first << places & last
    elif operation in ("shifted_up", "product", "total", "difference"):
        mask = 0 if first == 0 and operation in ("shifted_up", "product") else last
    elif operation == "remainder" and isinstance(places, int) and places > 0:
        return Variable(ones((places - 1).bit_length()), places - 1)
    boolean = operation in ("and", "or", "xor") and all(map(is_boolean, operands))
    return Variable(mask, boolean=boolean)


def any_of(atoms: tuple[Atom, ...]) -> Variable:
    """A variable that can hold each of these."""
    union = most = 0
    for atom in set(atoms):
        if (mask := mask_of(atom)) is None:
            if any(map(is_wide, atoms)):
                raise UnsupportedError("this number does not fit in 64 bits")
            return Variable(None)
        union, most = union | mask, max(most, most_of(atom) or 0)
    variable = Variable(union, most, all(map(is_boolean, atoms)))
    variable.counts = any(isinstance(atom, Variable) and atom.counts for atom in atoms)
    return variable
