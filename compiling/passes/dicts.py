"""Remembers what was found in a dict that never changes."""

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import Branch, CallC, LoadStatic, Op

from compiling.passes.ir import c_calls, ops_of

_DICT_READS = {"CPyDict_GetItem": "Recall_Item", "PyDict_Contains": "Recall_Contains"}


def recall_items(module: list[FuncIR], busy: list[FuncIR]) -> None:
    """For a private `Final` dict that its module does nothing with but look things up, as in `_RULES[kind]`."""
    changeable = {
        source.identifier
        for function in module
        for op in ops_of(function)
        for place, source in enumerate(op.sources())
        if isinstance(source, LoadStatic) and not isinstance(op, Branch) and not (place == 0 and _reads_a_dict(op))
    }
    for function in module:
        for call in c_calls(function, *_DICT_READS) if function in busy else ():
            table = call.args[0]
            if isinstance(table, LoadStatic) and table.identifier[0] == "_" and table.identifier not in changeable:
                call.function_name = _DICT_READS[call.function_name]


def _reads_a_dict(op: Op) -> bool:
    return isinstance(op, CallC) and op.function_name in _DICT_READS
