"""Makes msgspec's Structs, which events and commands are, nearly as quick to use as mypyc's own classes."""

from mypy.nodes import SymbolNode, TypeInfo, Var
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import Assign, Box, CallC, Integer, Op, TupleSet, Value
from mypyc.ir.rtypes import c_pointer_rprimitive

from compiling.passes.ir import (
    c_call,
    c_calls,
    drop_unused,
    insert_before,
    ops_of,
    place_of,
    redirect,
    text_of,
)
from compiling.passes.names import Names

ENCODE = "tallador.events.codec.encode"
_REPLACE = "msgspec.structs.replace"


class Structs:
    def __init__(self, names: Names) -> None:
        self._names = names
        named = [symbol.node for module in names.modules.values() for symbol in module.names.values()]
        structs = [each for each in named if isinstance(each, TypeInfo) and _is_struct(each)]
        self._field_names = {name for each in structs for name in each.names if isinstance(each[name].node, Var)}
        self._fields: list[str] = []  # Those that are read.
        self.tests: list[tuple[str, ...]] = []  # For each `isinstance`, the full names of the classes that pass it.

    def apply(self, function: FuncIR) -> None:
        self._test_by_layout(function)
        self._read_by_offset(function)
        self._build_and_encode(function)

    def _test_by_layout(self, function: FuncIR) -> None:
        """`isinstance(event, Bet | Raised)`, and `case Bet():`."""
        for call in c_calls(function, "PyObject_IsInstance"):
            if classes := self._structs_in(call.args[1]):
                redirect(call, "Struct_Passes", layout_of(call.args[0], call, function), place_of(classes, self.tests))
        drop_unused(function, lambda op: bool(self._structs_in(op)))

    def _read_by_offset(self, function: FuncIR) -> None:
        """`event.seat`. Whatever turns out not to be a Struct's field is read in the usual way."""
        for call in c_calls(function, "CPyObject_GetAttr"):
            owner, name = call.args[0], text_of(call.args[1]) or ""
            if name in self._field_names and name.isascii() and self._names.meaning(call) is None:
                layout = layout_of(owner, call, function)
                redirect(call, "Struct_Read", layout, *call.args, place_of(name, self._fields))

    def _build_and_encode(self, function: FuncIR) -> None:
        """`Folded(at, seat)`, `replace(event, inferred=True)` and `codec.encode(events)`."""
        for call in c_calls(function, "PyObject_Vectorcall"):
            *positional, keywords = call.args
            callee, named = self._names.meaning(call.args[0]), not isinstance(keywords, Integer)
            if callee is not None and _is_struct(callee):
                if named:
                    call.function_name = "Struct_NewByName"
                else:
                    redirect(call, "Struct_New", *positional)
            elif named and self._names.is_called(call, _REPLACE):
                call.function_name = "Struct_Replace"
            elif not named and self._names.is_called(call, ENCODE):
                redirect(call, "Structs_Encode", *positional)

    def _structs_in(self, value: Value) -> tuple[str, ...]:
        """The full names, if this value is a Struct class, or a union or a tuple of them."""
        if isinstance(value, Box | TupleSet) or (isinstance(value, CallC) and value.function_name == "PyNumber_Or"):
            parts = [self._structs_in(part) for part in value.sources()]
            return tuple(name for part in parts for name in part) if all(parts) else ()
        named = self._names.meaning(value)
        if named is None or not _is_struct(named) or named.fullname.rpartition(".")[0] not in self._names.modules:
            return ()
        return (named.fullname,)

    def tables(self) -> str:
        """What `structs.h` must know of the code that was rewritten. Each list ends with an empty entry."""
        fields = "".join(f'"{name}", ' for name in self._fields)
        tested = "".join(
            '{{{}, "{}", "{}"}},\n'.format(place, *name.rsplit(".", 1))
            for place, names in enumerate(self.tests)
            for name in names
        )
        return f"""
#define FIELDS {len(self._fields) + 1}
#define TESTS {len(self.tests) + 1}
static const char *const field_names[] = {{{fields}NULL}};
static const struct {{ int test; const char *module, *name; }} tested_classes[] = {{{tested}{{0, NULL, NULL}}}};
"""


def layout_of(value: Value, user: Op, function: FuncIR) -> CallC:
    """An argument that is never assigned has its layout found once, on the way in."""
    found = c_call("Struct_Layout", c_pointer_rprimitive, value)
    if value not in function.arg_regs or any(isinstance(op, Assign) and op.dest is value for op in ops_of(function)):
        insert_before(function, user, found)
        return found
    for known in c_calls(function, "Struct_Layout"):
        if known.args[0] is value:
            return known
    function.blocks[0].ops.insert(0, found)
    return found


def _is_struct(node: SymbolNode) -> bool:
    return isinstance(node, TypeInfo) and node.has_base("msgspec.Struct")
