"""Functions that Python calls as it does its own built-in ones, written as LLVM instructions.

Numba's way in costs more than a move does. The code finds each Python object that it needs in a
tuple, which is the function's ``self``, so it holds no address and can be kept on disk.
"""

from __future__ import annotations

import ctypes
import itertools
import sys
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from abstract_games.compiler.machine.emitter import WORD, Emitter, Value, resized, type_of
from abstract_games.compiler.program import Atom, least_of

OBJECT = ir.IntType(8).as_pointer()
_INT, _VOID = ir.IntType(32), ir.VoidType()
_METH_FASTCALL = 0x80
_LITTLE_ENDIAN = _INT(int(sys.byteorder == "little"))
# Later releases have immortal objects, and a debug build keeps a total of all references.
_COUNTS_PLAINLY = sys.version_info < (3, 12) and not hasattr(sys, "gettotalrefcount")

_serial = itertools.count()
_new_function = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
)(("PyCFunction_NewEx", ctypes.pythonapi))


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


class _MemberDef(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("type", ctypes.c_int), ("offset", ctypes.c_ssize_t))


class _MemberDescriptor(ctypes.Structure):
    _fields_ = (
        ("head", ctypes.c_char * object.__basicsize__),
        ("type_and_names", ctypes.c_void_p * 3),
        ("member", ctypes.POINTER(_MemberDef)),
    )


class Builtin:
    """One function, being written. When it gives up, ``otherwise`` is called in its place."""

    def __init__(self, name: str, parameters: int, otherwise: object = None) -> None:
        self._name, self._kept = name, list[object]()
        with global_compiler_lock:
            self._library = cpu_target.target_context.codegen().create_library(name)
            self._module = self._library.create_ir_module(name)
        kind = ir.FunctionType(OBJECT, [OBJECT, OBJECT.as_pointer(), WORD])
        self._function = ir.Function(self._module, kind, f"abstract_games.{name}.{next(_serial)}")
        self.builder = builder = ir.IRBuilder(self._function.append_basic_block())
        given = self._function.args[1]
        self.arguments = [builder.load(builder.gep(given, [WORD(at)])) for at in range(parameters)]

        def give_up() -> None:
            self.call("PyErr_Clear", _VOID)
            call = self.constant(otherwise), given, WORD(parameters), OBJECT(None)
            builder.ret(self.call("PyObject_Vectorcall", OBJECT, *call))

        self.emitter = Emitter(builder, give_up)

    def finished(self) -> Callable[..., Any]:
        with global_compiler_lock:
            self._library.add_ir_module(self._module)
            address = self._library.get_pointer_to_function(self._function.name)
        definition = _MethodDef(self._name.encode(), address, _METH_FASTCALL)
        owner = (*self._kept, definition, self._library)
        function: Callable[..., Any] = _new_function(ctypes.addressof(definition), owner, None)
        return function

    def call(self, name: str, result: Any, *arguments: Value) -> Value:
        """Call a function of Python's C API."""
        kind = ir.FunctionType(result, [each.type for each in arguments])
        return self.builder.call(
            cgutils.get_or_insert_function(self._module, kind, name), arguments
        )

    def constant(self, thing: object) -> Value:
        self._kept.append(thing)
        return self.item(self._function.args[0], WORD(len(self._kept) - 1))

    def shared(self, thing: Value) -> Value:
        if _COUNTS_PLAINLY:
            count = self.builder.bitcast(thing, WORD.as_pointer())
            self.builder.store(self.builder.add(self.builder.load(count), WORD(1)), count)
        else:
            self.call("Py_IncRef", _VOID, thing)
        return thing

    def release(self, thing: Value) -> None:
        self.call("Py_DecRef", _VOID, thing)

    def made(self, thing: Value) -> Value:
        """An object that the C API has returned. If there is none, its error is passed on."""
        with cgutils.if_unlikely(self.builder, cgutils.is_null(self.builder, thing)):
            self.builder.ret(OBJECT(None))
        return thing

    def slot(self, values: Value, index: Value) -> Value:
        """Where a tuple holds an item."""
        first = self.builder.gep(values, [WORD(tuple.__basicsize__)])
        return self.builder.gep(self.builder.bitcast(first, OBJECT.as_pointer()), [index])

    def item(self, values: Value, index: Value) -> Value:
        return self.builder.load(self.slot(values, index))

    def bytes_of(self, thing: Value) -> Value:
        """Where a ``bytes`` object holds its content."""
        return self.builder.gep(thing, [WORD(bytes.__basicsize__ - 1)])

    def field(self, thing: Value, member: object) -> Value:
        """Where an object holds one of its class's ``__slots__``."""
        descriptor = _MemberDescriptor.from_address(id(member))
        place = self.builder.gep(thing, [WORD(descriptor.member.contents.offset)])
        return self.builder.bitcast(place, OBJECT.as_pointer())

    def new_tuple(self, items: Sequence[Value]) -> Value:
        """A tuple that takes over the references."""
        values = self.made(self.call("PyTuple_New", OBJECT, WORD(len(items))))
        for at, each in enumerate(items):
            self.builder.store(each, self.slot(values, WORD(at)))
        return values

    def number(self, thing: Value, like: Atom) -> Value:
        """An ``int`` as a machine integer. It must be within the bounds of ``like``."""
        builder, kind = self.builder, type_of(like)
        if kind.width > WORD.width:
            place = cgutils.alloca_once(builder, kind)
            size, address = WORD(kind.width // 8), builder.bitcast(place, OBJECT)
            # The last argument is there for Python 3.13 and later. Earlier ones do not look at it.
            flags = _LITTLE_ENDIAN, _INT(0), _INT(1)
            status = self.call("_PyLong_AsByteArray", _INT, thing, address, size, *flags)
            self.emitter.require(builder.icmp_signed("==", status, _INT(0)))
            return builder.load(place)
        return self.call("PyLong_AsUnsignedLongLongMask", WORD, thing)

    def new_int(self, value: Value, like: Atom) -> Value:
        builder = self.builder
        if value.type.width > WORD.width:
            address = builder.bitcast(cgutils.alloca_once_value(builder, value), OBJECT)
            size = WORD(value.type.width // 8)
            return self.made(
                self.call("_PyLong_FromByteArray", OBJECT, address, size, _LITTLE_ENDIAN, _INT(0))
            )
        name = "PyLong_FromLongLong" if least_of(like) < 0 else "PyLong_FromUnsignedLongLong"
        return self.made(self.call(name, OBJECT, resized(builder, value, WORD)))
