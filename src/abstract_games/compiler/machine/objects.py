"""Machine code for LLVM instructions that we write ourselves, kept on disk."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from abstract_games.compiler.machine.cache import back_end, digest, kept

_addresses: dict[str, int] = {}


def function_address(facts: object, write: Callable[[Any, str], object]) -> int:
    """Where a function is in memory, for as long as the process lasts.

    :param facts: plain data whose ``repr``, with this package's files, decides all of the code.
    :param write: adds the function to a module, under a name. It is called only if no code is
        kept, and must put no address of this process in it.
    """
    codegen = cpu_target.target_context.codegen()
    machine = codegen.magic_tuple(), numba.__version__, repr(numba.config.OPT), back_end()
    name = f"function_{digest(repr((facts, machine)).encode())}"

    def make() -> object:
        library = codegen.create_library(name)
        library.enable_object_caching()
        write(module := library.create_ir_module(name), name)
        library.add_ir_module(module)
        _addresses[name] = library.get_pointer_to_function(name)
        return library.serialize_using_object_code()

    with global_compiler_lock:
        if name not in _addresses:
            code = kept(name, make)
        if name not in _addresses:
            _addresses[name] = codegen.unserialize_library(code).get_pointer_to_function(name)
    return _addresses[name]
