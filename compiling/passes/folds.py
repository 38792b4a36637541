"""Every projection is told of every event, and ignores most. This leaves out each call that would do nothing."""

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import (
    BasicBlock,
    Branch,
    CallC,
    ComparisonOp,
    GetAttr,
    Goto,
    Integer,
    LoadLiteral,
    LoadStatic,
    MethodCall,
    Return,
    Truncate,
)
from mypyc.ir.rtypes import bit_rprimitive

from compiling.passes.ir import c_call, insert_before, ops_of, place_of, used_in
from compiling.passes.structs import layout_of

Tests = list[tuple[str, ...]]


def skip_idle_calls(function: FuncIR, tests: Tests) -> None:
    """`self.pot.apply(event)` is made only if some `case` of `Pot.apply` takes this class of event."""
    used = used_in(function)
    for call in [op for op in ops_of(function) if isinstance(op, MethodCall) and op not in used]:
        owner = call.receiver_type.class_ir
        method = owner.get_method(call.method)
        if method is None or len(call.args) != 1 or not owner.is_method_final(call.method):
            continue
        if classes := _classes_heeded(method, tests):
            _guard(call, place_of(classes, tests), function)


def _classes_heeded(method: FuncIR, tests: Tests) -> tuple[str, ...]:
    """Follows the method as if its argument failed every test. Empty if it would do anything at all."""
    classes: tuple[str, ...] = ()
    block, passed = method.blocks[0], set()
    while block not in passed:
        passed.add(block)
        for op in block.ops:
            match op:
                case CallC(function_name="Struct_Layout", args=[value]) if value is method.arg_regs[1]:
                    pass
                case CallC(function_name="Struct_Passes", args=[_, Integer(value=test)]):
                    classes += tests[test]
                case ComparisonOp() | Truncate() | LoadStatic() | LoadLiteral():  # What is left of naming the class.
                    pass
                case Branch(value=Truncate(src=CallC(function_name="Struct_Passes")), negated=False):
                    block = op.false
                case Goto():
                    block = op.label
                case Return(value=Integer()):
                    return classes
                case _:
                    return ()
    return ()


def _guard(call: MethodCall, test: int, function: FuncIR) -> None:
    block = next(block for block in function.blocks if call in block.ops)
    before = block.ops[max(0, block.ops.index(call) - 1)]
    only_for_the_call = isinstance(before, GetAttr) and sum(before in op.sources() for op in ops_of(function)) == 1
    plain_field = isinstance(before, GetAttr) and not before.class_type.class_ir.has_method(before.attr)
    first = before if before is call.obj and only_for_the_call and plain_field else call
    passes = c_call("Struct_Passes", bit_rprimitive, layout_of(call.args[0], first, function), test)
    insert_before(function, first, passes)

    start, stop = block.ops.index(first), block.ops.index(call) + 1
    heeded, rest = BasicBlock(), BasicBlock()
    heeded.error_handler = rest.error_handler = block.error_handler
    heeded.ops, rest.ops = [*block.ops[start:stop], Goto(rest)], block.ops[stop:]
    block.ops = [*block.ops[:start], Branch(passes, heeded, rest, Branch.BOOL)]
    after = function.blocks.index(block) + 1
    function.blocks[after:after] = [heeded, rest]
