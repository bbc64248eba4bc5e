"""Functions that Python calls as it does its own built-in ones, written as LLVM instructions.

Numba's way in costs more than a move does. The code finds each Python object that it needs in a
tuple, which is the function's ``self``, so it holds no address and can be kept on disk.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from abstract_games.compiler.machine.cache import digest
from abstract_games.compiler.machine.emitter import WORD, Emitter, Value, resized, selected, type_of
from abstract_games.compiler.machine.objects import function_address
from abstract_games.compiler.program import Atom, least_of, most_of

OBJECT = ir.IntType(8).as_pointer()
_INT, _VOID = ir.IntType(32), ir.VoidType()
_METH_FASTCALL = 0x80
_LITTLE_ENDIAN = _INT(int(sys.byteorder == "little"))
# Later releases have immortal objects, and a debug build keeps a total of all references.
_COUNTS_PLAINLY = sys.version_info < (3, 12) and not hasattr(sys, "gettotalrefcount")
_ALWAYS_AT_HAND = {"none": None, "int": int}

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


def offset_of(member: object) -> int:
    """Where an object holds one of its class's ``__slots__``."""
    offset: int = _MemberDescriptor.from_address(id(member)).member.contents.offset
    return offset


def builtin(
    source: str, facts: object, write: Callable[[Builtin], object], constants: Mapping[str, object]
) -> Callable[..., Any]:
    """A function, written only if its code is not kept on disk.

    :param source: the file that has the code which writes it.
    :param facts: plain data that decides all else about the instructions.
    :param constants: the objects that it uses. When it gives up, ``otherwise`` is called.
    """
    python = sys.version, getattr(sys, "abiflags", ""), tuple(sys.int_info)[:2], _COUNTS_PLAINLY
    address = function_address(
        (_digest_of(source), python, facts, list(constants)),
        lambda module, name: write(Builtin(module, name, list(constants))),
    )
    return builtin_at(address, constants.values())


def builtin_at(address: int, constants: Iterable[object]) -> Callable[..., Any]:
    definition = _MethodDef(b"machine_code", address, _METH_FASTCALL)
    owner = (*_ALWAYS_AT_HAND.values(), *constants, definition)
    function: Callable[..., Any] = _new_function(ctypes.addressof(definition), owner, None)
    return function


@cache
def _digest_of(source: str) -> str:
    return digest(Path(source).read_bytes())


class Builtin:
    """One function, being written. It does not count its arguments."""

    def __init__(self, module: Any, name: str, constants: Sequence[str]) -> None:
        self._module, self._names = module, [*_ALWAYS_AT_HAND, *constants]
        kind = ir.FunctionType(OBJECT, [OBJECT, OBJECT.as_pointer(), WORD])
        function = ir.Function(module, kind, name)
        self._constants, self._given, self._count = function.args
        self.builder = ir.IRBuilder(function.append_basic_block())

    @cached_property
    def emitter(self) -> Emitter:
        def give_up() -> None:
            self.call("PyErr_Clear", _VOID)
            call = self.constant("otherwise"), self._given, self._count, OBJECT(None)
            self.builder.ret(self.call("PyObject_Vectorcall", OBJECT, *call))

        return Emitter(self.builder, give_up)

    def argument(self, place: int) -> Value:
        return self.builder.load(self.builder.gep(self._given, [WORD(place)]))

    def call(self, name: str, result: Any, *arguments: Value) -> Value:
        """Call a function of Python's C API."""
        kind = ir.FunctionType(result, [each.type for each in arguments])
        return self.builder.call(
            cgutils.get_or_insert_function(self._module, kind, name), arguments
        )

    def constant(self, name: str) -> Value:
        return self.item(self._constants, WORD(self._names.index(name)))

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

    def field(self, thing: Value, offset: int) -> Value:
        return self.builder.bitcast(self.builder.gep(thing, [WORD(offset)]), OBJECT.as_pointer())

    def new_tuple(self, items: Sequence[Value]) -> Value:
        """A tuple that takes over the references."""
        values = self.made(self.call("PyTuple_New", OBJECT, WORD(len(items))))
        for at, each in enumerate(items):
            self.builder.store(each, self.slot(values, WORD(at)))
        return values

    def number(self, thing: Value, like: Atom) -> Value:
        """An ``int`` as a machine integer. It must be within the bounds of ``like``."""
        if least_of(like) < 0:
            return self.call("PyLong_AsUnsignedLongLongMask", WORD, thing)
        # The C API would go through a long one byte by byte, so its digits are read directly.
        builder, kind, width = self.builder, type_of(like), sys.int_info.bits_per_digit
        count, most = self._digit_count(thing), -(-most_of(like).bit_length() // width)
        self.emitter.require(builder.icmp_unsigned("<=", count, WORD(most)))
        digit = ir.IntType(8 * sys.int_info.sizeof_digit)
        digits = builder.bitcast(builder.gep(thing, [WORD(int.__basicsize__)]), digit.as_pointer())
        value, zero = kind(0), cgutils.alloca_once_value(builder, digit(0))
        for at in range(most):
            is_there = builder.icmp_unsigned(">", count, WORD(at))
            place = selected(builder, is_there, builder.gep(digits, [WORD(at)]), zero)
            part = builder.shl(builder.zext(builder.load(place), kind), kind(at * width))
            value = builder.or_(value, part)
        return value

    def _digit_count(self, thing: Value) -> Value:
        """It is huge for a negative number. For anything but an ``int``, the function gives up."""
        builder = self.builder
        kind = builder.load(self.field(thing, object.__basicsize__ - 8))
        self.emitter.require(builder.icmp_unsigned("==", kind, self.constant("int")))
        size = builder.ptrtoint(builder.load(self.field(thing, object.__basicsize__)), WORD)
        if sys.version_info < (3, 12):
            return size
        # The three lowest bits are flags, and the second of them is the sign.
        sign = builder.shl(builder.and_(size, WORD(2)), WORD(62))
        return builder.or_(builder.lshr(size, WORD(3)), sign)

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
