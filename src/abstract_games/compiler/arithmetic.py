"""The operations of a program: how Python spells each, and what can be known of its result."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product

from abstract_games.compiler.bits import gathered, ones
from abstract_games.compiler.program import (
    LARGEST,
    SMALLEST,
    Assign,
    Atom,
    Variable,
    is_wide,
    least_of,
    mask_of,
    most_of,
)
from abstract_games.compiler.refusal import RefusalError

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
    "least": "{0} if {0} < {1} else {1}",
    "greatest": "{0} if {0} > {1} else {1}",
    "narrow": "{0}",
    "bit_count": "({0}).bit_count()",
    "bit_length": "({0}).bit_length()",
    # Those of the module ``bits``.
    "lowest": "{0} & -{0}",
    "index_of": "({0}).bit_length() - 1",
    "shifted_up": "{0} << {1} & {2}",
    "product": "{0} * {1} & {2}",
    "total": "{0} + {1} & {2}",
    "difference": "{0} - {1} & {2}",
    "field": "{0} >> {1} & {2}",
    "with_field": "{0} | {1} << {2}",
    "gathered": "gathered({0}, {1})",
}
COMPARISONS = ("equal", "unequal", "less", "at_most")
BITWISE = ("and", "or", "xor")
RELY_ON_A_CHECK = ("divide", "remainder", "shift_left", "narrow", "look_up")

_OPPOSITES = {"equal": "unequal", "unequal": "equal", "less": "at_most", "at_most": "less"}
_COUNTING = ("add", "subtract", "multiply", "shift_left")
_MONOTONIC = (*_COUNTING, "shift_right", "least", "greatest")
_ON_NUMBERS = (*_COUNTING, "divide", "remainder", "less", "at_most", "least", "greatest")
_COMMUTATIVE = (*BITWISE, "add", "multiply", "equal", "unequal")
_NEUTRAL_ZERO = ("or", "xor", "add", "subtract", "shift_left", "shift_right")

_FURTHEST_FIELD = 1 << 20

Emit = Callable[..., Atom]


@cache
def _function(operation: str) -> Callable[..., int]:
    function: Callable[..., int] = eval(
        f"lambda a, b=0, c=0: +({SPELLINGS[operation].format(*'abc')})", {"gathered": gathered}
    )
    return function


def in_order(operation: str, operands: tuple[Atom, ...]) -> tuple[Atom, ...]:
    """With a constant last, where the order does not matter."""
    swap = operation in _COMMUTATIVE and isinstance(operands[0], int)
    return operands[::-1] if swap else operands


def _too_wide() -> RefusalError:
    return RefusalError(
        "this number does not fit in 64 bits", "keep numbers smaller, or use a set of cells"
    )


def _require_one_width(atoms: Iterable[Atom]) -> None:
    """A wide bit set has no sign, so it cannot meet a number that has."""
    if any(map(is_wide, atoms)) and min(map(least_of, atoms)) < 0:
        raise _too_wide()


def simplified(operation: str, operands: tuple[Atom, ...], emit: Emit) -> Atom | None:
    """The result, if it takes less than the operation itself."""
    if all(isinstance(each, int) for each in operands):
        return _function(operation)(*operands)
    first, second, last = operands[0], operands[:2][-1], operands[-1]
    if operation == "select":
        return _selected(*operands)
    if operation in _ON_NUMBERS and any(map(is_wide, operands)):
        raise _too_wide()
    _require_one_width(operands)
    if operation in COMPARISONS:
        return _compared(operation, first, second, emit)
    if (operation in _NEUTRAL_ZERO and second == 0) or (
        operation in ("multiply", "divide") and second == 1
    ):
        return first
    if operation in ("and", "or") and first is second:
        return first
    if operation == "and" and isinstance(second, int) and _inside(first, second):
        return first
    if operation in ("least", "greatest"):
        for low, high in (operands, operands[::-1]):
            if most_of(low) <= least_of(high):
                return low if operation == "least" else high
    if (operation, second) in (("shifted_up", 0), ("product", 1)):
        return emit("and", first, last)
    return None


def _selected(test: Atom, yes: Atom, no: Atom) -> Atom | None:
    if isinstance(test, int):
        return yes if test else no
    if yes == no:
        return yes
    return test if (yes, no, test.mask) == (1, 0, 1) else None


def _compared(operation: str, first: Atom, second: Atom, emit: Emit) -> Atom | None:
    if first is second:
        return int(operation in ("equal", "at_most"))
    if most_of(first) < least_of(second):
        return int(operation != "equal")
    if least_of(first) > most_of(second):
        return int(operation == "unequal")
    if operation == "at_most" and most_of(first) == least_of(second):
        return 1
    if operation == "less" and least_of(first) == most_of(second):
        return 0
    if operation == "at_most" and second == 0 == least_of(first):
        return emit("equal", first, 0)
    if operation == "less" and first == 0 == least_of(second):
        return emit("unequal", second, 0)
    if (operation, second) in (("unequal", 0), ("equal", 1)) and mask_of(first) == 1:
        return first
    return _of_earlier(operation, first, second, emit)


def _of_earlier(operation: str, first: Atom, second: Atom, emit: Emit) -> Atom | None:
    """A test of what is itself a comparison, or a choice of two constants, as a test of that."""
    origin = first.origin if isinstance(first, Variable) else None
    if origin is None or operation not in ("equal", "unequal") or not isinstance(second, int):
        return None
    if origin.operation in COMPARISONS and (operation, second) == ("equal", 0):
        is_order = origin.operation in ("less", "at_most")
        return emit(_OPPOSITES[origin.operation], *origin.operands[:: -1 if is_order else 1])
    test, *options = origin.operands
    if origin.operation == "select" and all(isinstance(each, int) for each in options):
        yes, no = (_function(operation)(each, second) for each in options)
        return yes if yes == no else emit("unequal" if yes else "equal", test, 0)
    return None


def _inside(atom: Atom, bits: int) -> bool:
    mask = mask_of(atom)
    return mask is not None and mask & bits == mask


def assignment(operation: str, operands: tuple[Atom, ...]) -> Assign:
    """The operation, with a variable that can hold whatever it gives."""
    if operation not in _MONOTONIC or (operation == "shift_right" and least_of(operands[0]) >= 0):
        return Assign(_result(operation, operands), operation, operands)
    bounds = [(least_of(each), most_of(each)) for each in operands]
    corners = [_function(operation)(*corner) for corner in product(*bounds)]
    least, most = (min(max(each, SMALLEST), LARGEST) for each in (min(corners), max(corners)))
    made = Assign(Variable(least, most), operation, operands)
    made.target.counts = True
    made.may_overflow = (least, most) != (min(corners), max(corners))
    return made


def _result(operation: str, operands: tuple[Atom, ...]) -> Variable:
    if operation in COMPARISONS:
        return Variable(0, 1)
    if operation == "select":
        return any_of(operands[1:])
    if operation in BITWISE:
        return _bitwise(operation, *operands)
    first, second, last = operands[0], operands[:2][-1], operands[-1]
    mask, size = mask_of(first) or 0, max(-least_of(first), most_of(first))
    match operation:
        case "bit_count" | "bit_length":
            return Variable(0, size.bit_length())
        case "index_of":
            return Variable(0, max(size.bit_length() - 1, 0))
        case "divide" if least_of(second) > 0:
            corners = product(
                (least_of(first), most_of(first)), (least_of(second), most_of(second))
            )
            quotients = [one // other for one, other in corners]
            return Variable(min(quotients), max(quotients))
        case "divide":  # a check has ruled out the one dividend whose opposite does not fit
            return Variable(-min(size, LARGEST), min(size, LARGEST))
        case "remainder":
            return Variable(min(least_of(second) + 1, 0), max(most_of(second) - 1, 0))
        case "lowest":
            return Variable(0, mask, mask)
        case "shift_right":
            shifted = mask >> second if isinstance(second, int) else None
            return Variable(0, most_of(first) >> least_of(second), shifted)
        case "gathered":
            if max(mask, most_of(second)) > ones(64):
                raise _too_wide()
            return Variable(0, ones((mask_of(second) or 0).bit_count()))
        case "with_field":
            if most_of(last) > _FURTHEST_FIELD:
                raise _too_wide()
            mask |= ones(most_of(second).bit_length() + most_of(last))
            return Variable(0, mask, mask)
    within = mask_of(last) or 0
    if operation == "field" and isinstance(second, int):
        within &= mask >> second
    if operation == "shifted_up" and isinstance(second, int):
        within &= mask << min(second, within.bit_length())
    is_zero = 0 in (first, second) if operation == "product" else False
    return Variable(0, 0 if is_zero or (operation, first) == ("shifted_up", 0) else within, within)


def _bitwise(operation: str, first: Atom, second: Atom) -> Variable:
    masks = [mask for mask in map(mask_of, (first, second)) if mask is not None]
    if operation == "and" and masks:
        return Variable(0, masks[0] & masks[-1], masks[0] & masks[-1])
    if len(masks) == 2:
        return Variable(0, masks[0] | masks[1], masks[0] | masks[1])
    width = max(max(~least_of(each), most_of(each)).bit_length() for each in (first, second))
    return Variable(-1 << width, ones(width))


def any_of(atoms: Iterable[Atom]) -> Variable:
    """A variable that can hold each of these."""
    atoms, union = set(atoms), 0
    _require_one_width(atoms)
    for atom in atoms:
        union |= mask_of(atom) or 0
    variable = Variable(min(map(least_of, atoms)), max(map(most_of, atoms)), union)
    variable.counts = any(isinstance(atom, Variable) and atom.counts for atom in atoms)
    return variable


def widened(before: Atom, both: Variable, attempt: int) -> Variable:
    """Bounds for a loop's variable that has outgrown those it had: wide enough to settle soon."""
    least, most = both.least, both.most
    if (least, most, both.mask) == (least_of(before), most_of(before), mask_of(before)):
        return both
    if least < least_of(before):
        least = 0 if least >= 0 else SMALLEST
    if is_wide(both) or not (both.counts or least < 0):
        width = most.bit_length()
        most = ones(width if attempt <= 2 else 63 if width < 64 else -(-width // 64) * 64)
    elif most > most_of(before):
        most = LARGEST
    variable = Variable(least, most)
    variable.counts = both.counts
    return variable
