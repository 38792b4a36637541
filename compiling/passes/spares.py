"""A hand makes and drops hundreds of short tuples, lists, numbers and Structs. The dead are kept, to fill again."""

from itertools import pairwise

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_MAGIC, Box, DecRef, GetAttr, Op, SetAttr, TupleSet, Value
from mypyc.ir.rtypes import RType, RUnion, is_list_rprimitive, is_object_rprimitive, is_tuple_rprimitive, void_rtype

from compiling.passes.ir import c_call, drop_unused, insert_after, insert_before, replace, usual_ops


def fill_tuples(function: FuncIR) -> None:
    """`(event.card,)`."""
    filled: dict[Value, Op] = {}
    for block in function.blocks:
        for items, op in pairwise(block.ops):
            if isinstance(op, Box) and op.src is items and isinstance(items, TupleSet) and _are_objects(items.items):
                filled[op] = c_call("Tuple_Of", op.type, len(items.items), *items.items, fails=ERR_MAGIC, line=op.line)
    replace(function, filled)
    drop_unused(function, lambda op: isinstance(op, TupleSet))


def keep_the_dropped(function: FuncIR) -> None:
    """It runs when references have been counted, and leaves the counts as they are."""
    drops: dict[Value, Op] = {}
    for op in usual_ops(function):
        if isinstance(op, DecRef) and not op.is_xdec and _may_be_spared(op.src.type):
            drops[op] = c_call("Spare_Drop", void_rtype, op.src)
        elif isinstance(op, SetAttr) and _replaces_a_spare(op):
            old = GetAttr(op.obj, op.attr, op.line, borrow=True, allow_error_value=True)
            op.is_init = True  # So mypyc does not drop the old value too.
            insert_before(function, op, old)
            insert_after(function, op, c_call("Spare_DropAny", void_rtype, old))
    replace(function, drops)


def _are_objects(items: list[Value]) -> bool:
    return bool(items) and not any(item.type.is_unboxed for item in items)


def _replaces_a_spare(op: SetAttr) -> bool:
    owner = op.class_type.class_ir
    is_field = owner.is_ext_class and not owner.is_trait and op.propset is None and not owner.has_method(op.attr)
    return is_field and not op.is_init and _may_be_spared(owner.attr_type(op.attr))


def _may_be_spared(kind: RType) -> bool:
    if isinstance(kind, RUnion):
        return any(map(_may_be_spared, kind.items))
    return is_list_rprimitive(kind) or is_tuple_rprimitive(kind) or is_object_rprimitive(kind)
