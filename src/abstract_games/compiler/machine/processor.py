"""What the processor that code is compiled for can do."""

from __future__ import annotations

from functools import cache

from numba.core.registry import cpu_target


@cache
def _has(feature: str) -> bool:
    triple, _, features = cpu_target.target_context.codegen().magic_tuple()
    return bool(triple.startswith("x86_64")) and f"+{feature}" in features.split(",")


@cache
def has_quick_bmi2() -> bool:
    """Whether it has x86's PDEP and PEXT, other than as the slow microcode of early AMD ones."""
    name = cpu_target.target_context.codegen().magic_tuple()[1]
    return _has("bmi2") and name not in ("bdver4", "znver1", "znver2")


def has_long_vectors() -> bool:
    return _has("avx2")
