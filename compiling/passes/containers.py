"""Makes short tuples and lists cheap to make and to search."""

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import Box, CallC, Cast, DecRef, GetAttr, LoadLiteral, Op, SetAttr, TupleSet, Value
from mypyc.ir.rtypes import RUnion, is_list_rprimitive, is_tagged, is_tuple_rprimitive, void_rtype

from compiling.passes.ir import (
    c_call,
    c_calls,
    drop_unused,
    insert_before,
    ops_of,
    redirect,
    replace,
    text_of,
    usual_ops,
)

# Each takes what the function that it stands for takes.
_QUICKER = {
    "CPyStr_EqualLiteral": "Text_IsLiteral",
    "PyList_New": "List_New",
    "PyList_Append": "List_Append",
    "PyNumber_InPlaceAdd": "Tuple_Extend",
    "CPySequence_Multiply": "Sequence_Repeat",
}


def apply(function: FuncIR) -> None:
    for call in c_calls(function, *_QUICKER):
        call.function_name = _QUICKER[call.function_name]
    _search_directly(function)
    _join_slices(function)
    _make_constant_tuples_once(function)


def _search_directly(function: FuncIR) -> None:
    """`seat in seats` and `seats.index(seat)`."""
    for call in c_calls(function, "PySequence_Contains"):
        sequence, sought = call.args
        if is_tuple_rprimitive(sequence.type) and isinstance(sought, Box) and is_tagged(sought.src.type):
            redirect(call, "Tuple_HasNumber", sequence, sought.src)
        else:
            call.function_name = "Sequence_Contains"
    for call in c_calls(function, "PyObject_VectorcallMethod"):
        if text_of(call.args[0]) == "index":
            call.function_name = "Sequence_Index"


def _join_slices(function: FuncIR) -> None:
    """`seats[:place] + seats[place + 1 :]` makes one tuple, not three."""
    slices = set(c_calls(function, "CPySequenceTuple_GetSlice"))
    pure = slices | set(c_calls(function, "CPyTagged_Add", "CPyTagged_Subtract"))
    joined: set[Value] = set()
    for call in c_calls(function, "CPySequence_Concat"):
        first, second = (each.src if isinstance(each, Cast) else each for each in call.args)
        ops = next(block.ops for block in function.blocks if call in block.ops)
        if not (isinstance(first, CallC) and isinstance(second, CallC) and {first, second} <= slices & set(ops)):
            continue
        if all(op in pure or isinstance(op, Cast) for op in ops[ops.index(first) : ops.index(call)]):
            joined |= {first, second, *call.args}
            redirect(call, "Tuple_JoinSlices", *first.args, *second.args)
    drop_unused(function, joined.__contains__)


def _make_constant_tuples_once(function: FuncIR) -> None:
    """`("fold", "call")`."""
    constants: dict[Value, Op] = {}
    for op in ops_of(function):
        if isinstance(op, Box) and isinstance(op.src, TupleSet) and op.src.items and all(map(text_of, op.src.items)):
            constants[op] = LoadLiteral(tuple(map(text_of, op.src.items)), op.type, op.line)
    replace(function, constants)
    drop_unused(function, lambda op: isinstance(op, Box | TupleSet))


def recycle(function: FuncIR) -> None:
    """A rule's faults and a command's events are lists that die at once. It runs when references have been counted."""
    for op in usual_ops(function):
        if isinstance(op, DecRef) and not op.is_xdec and _may_be_list(op.src):
            insert_before(function, op, c_call("List_Spare", void_rtype, op.src))
        elif isinstance(op, SetAttr) and _replaces_a_list(op):
            old = GetAttr(op.obj, op.attr, op.line, borrow=True, allow_error_value=True)
            insert_before(function, op, old)
            insert_before(function, op, c_call("List_Spare", void_rtype, old))


def _replaces_a_list(op: SetAttr) -> bool:
    owner = op.class_type.class_ir
    is_field = owner.is_ext_class and not owner.is_trait and not owner.has_method(op.attr)
    return is_field and not op.is_init and is_list_rprimitive(owner.attr_type(op.attr))


def _may_be_list(value: Value) -> bool:
    return any(map(is_list_rprimitive, value.type.items if isinstance(value.type, RUnion) else [value.type]))
