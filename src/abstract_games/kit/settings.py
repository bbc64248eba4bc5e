"""A game's typed parameters, and their place in the text of its rules: ``no-swap,size=13``."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from numbers import Real
from operator import index
from typing import SupportsIndex, TypeVar, cast, final

import attrs

from abstract_games.compiler.marks import Pure
from abstract_games.core.errors import ParameterError, UnknownGameError
from abstract_games.core.wording import listed, quoted

T = TypeVar("T", int, float, bool, str)
Setting = int | float | bool | str

_LONGEST_RULES = 1000
_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")


@final
@attrs.frozen
class Parameter(Pure):
    """What a game's parameter can be."""

    default: int | float | bool | str
    """Its value unless another is given."""
    choices: Sequence[int | float | bool | str]
    """Every value that it can have."""

    def __str__(self) -> str:
        choices = self.choices
        numbers = [it for it in choices if not isinstance(it, bool | str)]
        steps = {round(later - it, 9) for it, later in pairwise(numbers)}
        if len(numbers) == len(choices) > 2 and len(steps) == 1 and (step := steps.pop()) > 0:
            in_steps = f", in steps of {_word(step)}" if step != 1 else ""
            return f"from {_word(choices[0])} to {_word(choices[-1])}{in_steps}"
        return listed(map(_word, choices), "or")


def parameter(*, default: T, choices: Iterable[T]) -> T:
    """Declare a field of a game that its user may set: a number, a truth value or a word.

    :raises ValueError: if the default is not among the choices.
    """
    declared = Parameter(default, choices if isinstance(choices, range) else tuple(choices))
    if default not in declared.choices:
        raise ValueError(f"the default {default!r} is not among its choices, {declared}")
    return cast("T", declared)  # each game holds its own value under the same name


def parameters(game: object, /) -> Mapping[str, Parameter]:
    """A game's parameters by name. A game that is not made with the kit has none.

    >>> print(kit.parameters(ag.load("hex"))["size"])
    from 3 to 19
    """
    return dict(_declared(game if isinstance(game, type) else type(game)))


@lru_cache(maxsize=256)
def _declared(cls: type) -> Mapping[str, Parameter]:
    members = {name: it for base in cls.__mro__[::-1] for name, it in vars(base).items()}
    return {name: it for name, it in members.items() if isinstance(it, Parameter)}


def _word(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def settled(
    name: str,
    rule_sets: Sequence[str],
    declared: Mapping[str, Parameter],
    rules: str | None,
    keywords: Mapping[str, object],
) -> tuple[str, dict[str, Setting]]:
    """The text of a game's rules in its one written form, and the value of each parameter."""
    if rules is not None and (not isinstance(rules, str) or len(rules) > _LONGEST_RULES):
        raise UnknownGameError(rules, rule_sets, name)
    parts = [] if rules is None else [part.strip().lower() for part in rules.split(",")]
    wanted = parts.pop(0) if parts and "=" not in parts[0] else _word(rule_sets[0])
    rule_set = next((each for each in rule_sets if _word(each) == wanted), None)
    if rule_set is None:
        raise UnknownGameError(rules or "", rule_sets, name)

    def refuse(problem: str) -> ParameterError:
        return ParameterError(rules or rule_set, rule_sets, name, problem)

    given: list[tuple[str, object, bool]] = [(key, it, False) for key, it in keywords.items()]
    for part in parts:
        key, equals, text = part.partition("=")
        if not equals:
            raise refuse(f"write a parameter of {name} as name=value, not {quoted(part)}")
        given.append((key.strip(), text.strip(), True))

    values: dict[str, Setting] = {}
    for key, value, is_text in given:
        if key not in declared:
            known = f"; it has {listed(declared)}" if declared else "; it has none"
            raise refuse(f"{name} has no parameter named {quoted(key)}{known}")
        choice = next((it for it in declared[key].choices if _means(value, is_text, it)), None)
        if choice is None:
            raise refuse(f"{name}'s {key} must be {declared[key]}, not {quoted(value)}")
        if values.setdefault(key, choice) != choice:
            raise refuse(f"{name}'s {key} is given twice, as {values[key]} and as {choice}")
    values = {key: values.get(key, each.default) for key, each in declared.items()}
    changed = (f"{key}={_word(it)}" for key, it in values.items() if it != declared[key].default)
    return ",".join([rule_set, *changed]), values


def _means(value: object, is_text: bool, choice: Setting) -> bool:
    if type(choice) is float:
        if is_text:
            return bool(_DECIMAL.fullmatch(str(value))) and float(str(value)) == choice
        return isinstance(value, Real) and not isinstance(value, bool) and value == choice
    if is_text:
        return value == _word(choice)
    if type(choice) is int and not isinstance(value, bool) and isinstance(value, SupportsIndex):
        return index(value) == choice
    return type(value) is type(choice) and value == choice
