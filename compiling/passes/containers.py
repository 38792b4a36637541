"""Makes short tuples and lists cheap to make and to search."""

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import (
    ERR_MAGIC,
    AssignMulti,
    Box,
    CallC,
    Cast,
    Integer,
    IntOp,
    KeepAlive,
    LoadAddress,
    LoadLiteral,
    Op,
    TupleSet,
    Unbox,
    Value,
)
from mypyc.ir.rtypes import is_int_rprimitive, is_tagged

from compiling.passes.ir import c_call, c_calls, drop_unused, ops_of, redirect, replace, text_of
from compiling.passes.names import Names

# Each takes what the function that it stands for takes.
_QUICKER = {
    "CPyList_Copy": "List_Copy",
    "CPyList_Extend": "List_Extend",
    "CPyList_GetItem": "List_Get",
    "CPyList_GetSlice": "List_Slice",
    "CPyList_SetItem": "List_Set",
    "CPySequenceTuple_GetSlice": "Tuple_Slice",
    "CPySequence_Concat": "Sequence_Concat",
    "CPySequence_Multiply": "Sequence_Repeat",
    "CPySequence_Sort": "Sequence_Sorted",
    "CPyStr_Equal": "Text_Equal",
    "CPyStr_EqualLiteral": "Text_IsLiteral",
    "PyList_Append": "List_Append",
    "PyList_AsTuple": "Tuple_FromList",
    "PyList_New": "List_New",
    "PyNumber_InPlaceAdd": "Any_Add",
    "PyObject_DelItem": "List_Delete",
    "PyObject_RichCompare": "Any_Compare",
    "PySequence_Contains": "Sequence_Contains",
    "CPySequence_InPlaceConcat": "Sequence_Extend",
    "PySequence_List": "List_From",
    "PyTuple_New": "Tuple_New",
}


def call_the_quicker(function: FuncIR) -> None:
    """It runs last, since mypyc chooses some of these functions only then."""
    for call in c_calls(function, *_QUICKER):
        call.function_name = _QUICKER[call.function_name]


def apply(function: FuncIR, names: Names) -> None:
    _search_directly(function)
    _find_places_directly(function)
    _count_without_a_set(function)
    _join_slices(function)
    _make_constant_tuples_once(function)
    for call in c_calls(function, "PyObject_Vectorcall"):
        keywords = call.args[3]
        if (
            isinstance(keywords, LoadLiteral)
            and keywords.value == ("strict",)
            and names.is_called(call, "builtins.zip")
        ):
            call.function_name = "Sequence_Zip"


def _search_directly(function: FuncIR) -> None:
    """`seat in seats`."""
    for call in c_calls(function, "PySequence_Contains"):
        sequence, sought = call.args
        if isinstance(sought, Box) and is_tagged(sought.src.type):
            redirect(call, "Sequence_HasNumber", sequence, sought.src)


def _find_places_directly(function: FuncIR) -> None:
    """`seats.index(seat)`, which mypyc makes a call of any method, with a number boxed on the way in and out."""
    for block in function.blocks:
        for place in reversed(range(len(block.ops))):
            match block.ops[place : place + 6]:
                case [
                    Box(src=number),
                    AssignMulti(src=[sequence, Box() as sought]),
                    LoadAddress(),
                    CallC(function_name="PyObject_VectorcallMethod", args=[name, _, _, Integer()]) as call,
                    KeepAlive(),
                    Unbox() as found,
                ] if text_of(name) == "index" and sought.src is number and found.src is call:
                    if is_tagged(number.type) and is_int_rprimitive(found.type):
                        del block.ops[place + 1 : place + 5]
                        arguments = ("Sequence_PlaceOfNumber", found.type, sequence, name, number)
                        replace(function, {found: c_call(*arguments, fails=ERR_MAGIC, line=call.line)})


def _count_without_a_set(function: FuncIR) -> None:
    """`len(set(cards))`, which mypyc makes of five steps: the set, its field, a read, the set's end, and a shift."""
    for block in function.blocks:
        for place in reversed(range(len(block.ops))):
            match block.ops[place : place + 5]:
                case [CallC(function_name="PySet_New") as made, field, read, KeepAlive() as kept, IntOp() as size]:
                    users = [op for op in ops_of(function) if made in op.sources()]
                    if users == [field, kept] and read.sources() == [field] and size.lhs is read:
                        del block.ops[place : place + 4]
                        count = c_call("Sequence_CountDistinct", size.type, *made.args, fails=ERR_MAGIC, line=made.line)
                        replace(function, {size: count})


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
