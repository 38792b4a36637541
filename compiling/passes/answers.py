"""Remembers answers that cannot change. The source still works out each one, the first time that it is asked."""

from mypyc.common import NATIVE_PREFIX, TOP_LEVEL_NAME
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_MAGIC, Branch, Call, CallC, LoadAddress, LoadStatic, Op, Value
from mypyc.ir.rtypes import c_pointer_rprimitive, int_rprimitive, tuple_rprimitive
from mypyc.namegen import NameGenerator

from compiling.passes.ir import c_call, c_calls, insert_before, ops_of, replace

# Each takes seats and a seat, returns seats, and depends on nothing else.
OF_SEATS = {f"tallador.projections.seat_order.{name}" for name in ("clockwise", "including", "without")}
_DICT_READS = {"CPyDict_GetItem": "Recall_Item", "PyDict_Contains": "Recall_Contains"}


def recall_seats(function: FuncIR, c_names: NameGenerator) -> None:
    """`without(self.live, seat)` then costs no new tuple."""
    changes: dict[Value, Op] = {}
    for call in [op for op in ops_of(function) if isinstance(op, Call) and op.fn.fullname in OF_SEATS]:
        shape = [call.type, *(argument.type for argument in call.fn.sig.args)]
        if shape == [tuple_rprimitive, tuple_rprimitive, int_rprimitive]:
            source = LoadAddress(c_pointer_rprimitive, NATIVE_PREFIX + call.fn.cname(c_names))
            insert_before(function, call, source)
            changes[call] = c_call("Recall_Seats", call.type, source, *call.args, fails=ERR_MAGIC, line=call.line)
    replace(function, changes)


def recall_items(module: list[FuncIR]) -> None:
    """For a private `Final` dict that its module does nothing with but look things up, as in `_RULES[kind]`."""
    changeable = {
        source.identifier
        for function in module
        for op in ops_of(function)
        for place, source in enumerate(op.sources())
        if isinstance(source, LoadStatic) and not isinstance(op, Branch) and not (place == 0 and _reads_a_dict(op))
    }
    for function in module:
        for call in c_calls(function, *_DICT_READS) if function.name != TOP_LEVEL_NAME else ():
            table = call.args[0]
            if isinstance(table, LoadStatic) and table.identifier[0] == "_" and table.identifier not in changeable:
                call.function_name = _DICT_READS[call.function_name]


def _reads_a_dict(op: Op) -> bool:
    return isinstance(op, CallC) and op.function_name in _DICT_READS
