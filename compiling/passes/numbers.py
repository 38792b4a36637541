"""Seats and chips are objects in lists, tuples and events, and machine words in between. This cheapens each change."""

from collections import Counter
from typing import TypeGuard

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_MAGIC, Box, CallC, Op, Unbox, Value
from mypyc.ir.rtypes import is_int_rprimitive, is_tagged

from compiling.passes.ir import c_call, c_calls, drop_unused, ops_of, redirect, replace

_ARITHMETIC = {"PyNumber_InPlaceAdd": "Number_Add", "PyNumber_InPlaceSubtract": "Number_Subtract"}
# What gets an object, and what gets the number in it at one go.
_GETTERS = {
    "CPyList_GetItem": "Number_InList",
    "CPyList_GetItemBorrow": "Number_InList",
    "CPySequenceTuple_GetItemUnsafe": "Number_InTupleLoop",
    "Struct_Read": "Number_InStruct",
}


def add_directly(function: FuncIR) -> None:
    """`chips[seat] += amount`."""
    for call in c_calls(function, *_ARITHMETIC):
        if _boxes_a_number(call.args[1]):
            redirect(call, _ARITHMETIC[call.function_name], call.args[0], *call.args[1].sources())


def box_and_unbox(function: FuncIR) -> None:
    drop_unused(function, _boxes_a_number)
    uses = Counter(source for op in ops_of(function) for source in op.sources())
    changes: dict[Value, Op] = {}
    merged: set[Op] = set()
    for block in function.blocks:
        for before, op in zip([None, *block.ops], block.ops, strict=False):
            if _boxes_a_number(op):
                changes[op] = c_call("Number_Box", op.type, *op.sources(), line=op.line)
            elif isinstance(op, Unbox) and is_int_rprimitive(op.type):
                name, arguments = "Number_Unbox", op.sources()
                if (
                    isinstance(before, CallC)
                    and before is op.src
                    and before.function_name in _GETTERS
                    and uses[before] == 1
                ):
                    name, arguments = _GETTERS[before.function_name], before.args
                    merged.add(before)
                changes[op] = c_call(name, op.type, *arguments, fails=ERR_MAGIC, line=op.line)
    replace(function, changes)
    drop_unused(function, merged.__contains__)


def _boxes_a_number(value: Value) -> TypeGuard[Box]:
    return isinstance(value, Box) and is_tagged(value.src.type)
