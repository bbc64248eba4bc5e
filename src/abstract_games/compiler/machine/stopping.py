"""Machine code that cannot go on hands its position to Python, which runs the rule as written."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.kernel import KernelFunction
from abstract_games.compiler.machine.emitter import MOST_ROUNDS, WORD, Value
from abstract_games.core.errors import CompileError

_ROLES = ("legal_sets", "play", "observe", "may_end", "likeness", "repeated", "hint", "margin")

_thread = threading.local()


class StoppedError(Exception):
    """Its argument holds the function's role, and then that function's own arguments, as words."""

    functions: Sequence[KernelFunction] = ()

    def run_as_written(self, functions: Sequence[KernelFunction]) -> NoReturn:
        """Raise what the rule raises. Only the caller's thread may, as only it hears Ctrl-C."""
        self.functions = functions
        if getattr(_thread, "is_worker", False):
            raise self
        number, *words = array("q", self.args[0])
        function = next(each for each in functions if each.role == _ROLES[number])
        if function.role == "play":
            function(tuple(words[:-1]), words[-1])
        elif function.role == "observe":
            function(tuple(words), [0] * function.shape.cells * len(function.shape.planes))
        else:
            function(tuple(words))
        raise CompileError(
            "the rules cannot go on in compiled code, where a number has at most 64 bits and one"
            f" rule's loops make at most {MOST_ROUNDS:,} rounds; use the game's plain states"
        )


@contextmanager
def postponed_stops() -> Iterator[Callable[[], None]]:
    """Gives a function by which a worker thread leaves its stops to the thread that is in here."""
    try:
        yield lambda: setattr(_thread, "is_worker", True)
    except StoppedError as error:
        stop = error
    else:
        return
    stop.run_as_written(stop.functions)


def emit_stop(context: Any, builder: Any, role: str, arguments: Sequence[Value]) -> None:
    """Instructions that end a Numba function with a ``StoppedError``."""
    words = cgutils.alloca_once(builder, WORD, 1 + len(arguments))
    for place, word in enumerate([WORD(_ROLES.index(role)), *arguments]):
        builder.store(word, builder.gep(words, [WORD(place)]))
    start = builder.bitcast(words, cgutils.voidptr_t)
    builder.call(_raiser(context, builder.module), [start, WORD(8 * (1 + len(arguments)))])
    context.call_conv.return_exc(builder)


def _raiser(context: Any, module: Any) -> Any:
    """A function of its own, so that the rules around it stay small."""
    name = "abstract_games.stop"
    if name not in module.globals:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, WORD])
        function = ir.Function(module, kind, name)
        function.linkage = "internal"
        function.attributes.add("noinline")
        function.attributes.add("cold")
        builder = ir.IRBuilder(function.append_basic_block())
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        error = python.unserialize(python.serialize_object(StoppedError))
        words = python.bytes_from_string_and_size(*function.args)
        python.err_set_object(error, words)
        python.decref(words)
        python.decref(error)
        python.gil_release(lock)
        builder.ret_void()
    return module.globals[name]
