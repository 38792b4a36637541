"""Calls a compiled function directly even when it comes from a table or a field, as a rule or a player does."""

from mypyc.common import NATIVE_PREFIX, PREFIX
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import AssignMulti, Box, CallC, Integer, KeepAlive, LoadAddress, Value
from mypyc.ir.rtypes import RInstance, RType, is_tagged
from mypyc.namegen import NameGenerator

from compiling.passes.ir import c_calls, drop_unused, ops_of, place_of, redirect

Shape = tuple[RType, ...]

_CALLER = """
static PyObject *Call_{place}(PyObject *callee, {parameters}) {{
    void (*known)(void) = PyCFunction_CheckExact(callee) ? (void (*)(void))PyCFunction_GET_FUNCTION(callee) : NULL;
{tries}
    PyObject *boxed[] = {{{boxed}}};
    PyObject *result = PyObject_Vectorcall(callee, boxed, Py_ARRAY_LENGTH(boxed), NULL);
    for (size_t place = 0; place < Py_ARRAY_LENGTH(boxed); place++) Py_DECREF(boxed[place]);
    return result;
}}
"""
_WITH_NOTHING = """
static inline PyObject *Call_WithNothing(PyObject *callee) { /* As a seeded `random` is. */
    int direct = PyCFunction_CheckExact(callee) && PyCFunction_GET_FLAGS(callee) == METH_NOARGS;
    return direct ? PyCFunction_GET_FUNCTION(callee)(PyCFunction_GET_SELF(callee), NULL) : PyObject_CallNoArgs(callee);
}
"""
_TRY = "    if (known == (void (*)(void)){wrapper}) return {native}({arguments});"


class DirectCalls:
    def __init__(self, functions: list[FuncIR], c_names: NameGenerator) -> None:
        """`functions` are tried in their order, so the busiest should lead."""
        self._c_names = c_names
        self._callable: dict[Shape, list[FuncIR]] = {}
        self._shapes: list[Shape] = []
        for function in functions:
            shape = tuple(argument.type for argument in function.args)
            required = all(argument.kind.is_positional() and not argument.optional for argument in function.args)
            if function.class_name is None and required and _is_telling(shape) and not function.ret_type.is_unboxed:
                self._callable.setdefault(shape, []).append(function)

    def apply(self, function: FuncIR) -> None:
        """`judge_it(table, command, at)`. Any callee but those known here is called in the usual way."""
        lists: dict[object, list[Value]] = {op.dest: op.src for op in ops_of(function) if isinstance(op, AssignMulti)}
        for call in c_calls(function, "PyObject_Vectorcall"):
            callee, boxed, _, keywords = call.args
            if isinstance(boxed, Integer) and isinstance(keywords, Integer):
                redirect(call, "Call_WithNothing", callee)
            if not isinstance(boxed, LoadAddress) or not isinstance(keywords, Integer):
                continue
            arguments = [each.src if isinstance(each, Box) else each for each in lists.get(boxed.src, [])]
            if (shape := tuple(each.type for each in arguments)) in self._callable:
                redirect(call, f"Call_{place_of(shape, self._shapes)}", callee, *arguments)
                _forget_the_boxed(function, call, boxed)

    def callers(self) -> str:
        return _WITH_NOTHING + "".join(self._caller(place, shape) for place, shape in enumerate(self._shapes))

    def _caller(self, place: int, shape: Shape) -> str:
        names = [f"argument{index}" for index in range(len(shape))]
        c_types = ["CPyTagged" if is_tagged(kind) else "PyObject *" for kind in shape]
        known = [function.cname(self._c_names) for function in self._callable[shape]]
        tries = [_TRY.format(wrapper=PREFIX + c, native=NATIVE_PREFIX + c, arguments=", ".join(names)) for c in known]
        parameters = ", ".join(f"{c_type} {name}" for c_type, name in zip(c_types, names, strict=True))
        boxes = ["Number_Box" if is_tagged(kind) else "Py_NewRef" for kind in shape]
        boxed = ", ".join(f"{box}({name})" for box, name in zip(boxes, names, strict=True))
        return _CALLER.format(place=place, parameters=parameters, tries="\n".join(tries), boxed=boxed)


def _forget_the_boxed(function: FuncIR, call: CallC, boxed: LoadAddress) -> None:
    """The list of arguments that mypyc made for this call, and the step after it that kept them alive."""
    ops = next(block.ops for block in function.blocks if call in block.ops)
    after = ops[ops.index(call) + 1]
    filling = next(op for op in ops_of(function) if isinstance(op, AssignMulti) and op.dest is boxed.src)
    if isinstance(after, KeepAlive) and after.src == filling.src:
        drop_unused(function, lambda op: op in (boxed, filling, after))


def _is_telling(shape: Shape) -> bool:
    """One of our classes is among the arguments, and each is an object or an int."""
    simple = all(is_tagged(kind) or not kind.is_unboxed for kind in shape)
    return simple and any(isinstance(kind, RInstance) for kind in shape)
