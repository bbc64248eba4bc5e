"""Compiling a kernel's lookup tables as arrays.

A kernel imports no NumPy, so its tables are tuples. Numba indexes a tuple by jumping to one of its
elements, and a jump that cannot be predicted costs far more than a load.
"""

from __future__ import annotations

from types import FunctionType
from typing import Any
from weakref import WeakSet

import numpy as np
from numba.core import ir, rewrites

registered: WeakSet[FunctionType] = WeakSet()
"""The functions that have been handed to Numba. No others are rewritten."""


def _is_table(definition: Any) -> bool:
    values = definition.value if isinstance(definition, ir.Global) else None
    return type(values) is tuple and {type(each) for each in values} == {int}


class _TablesAsArrays(rewrites.Rewrite):  # type: ignore[misc]
    def match(self, function: Any, block: Any, *_types: object) -> bool:
        if function.func_id.func not in registered:
            return False
        indexed = {each.value.name for each in block.find_exprs("getitem") if each.value.is_temp}
        self._block = block
        self._loads = [
            load
            for load in block.find_insts(ir.Assign)
            if load.target.name in indexed and _is_table(load.value)
        ]
        return bool(self._loads)

    def apply(self) -> Any:
        for load in self._loads:
            load.value.value = np.array(load.value.value, np.int64)
        return self._block


rewrites.register_rewrite("before-inference")(_TablesAsArrays)
