"""What the passes over mypyc's intermediate code have in common."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from mypyc.analysis.blockfreq import frequently_executed_blocks
from mypyc.common import GENERATOR_HELPER_NAME
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_NEVER, CallC, Integer, LoadLiteral, Op, Value
from mypyc.ir.rtypes import RType, c_int_rprimitive

_T = TypeVar("_T")


def ops_of(function: FuncIR) -> Iterator[Op]:
    for block in function.blocks:
        yield from block.ops


def usual_ops(function: FuncIR) -> list[Op]:
    """Those that are not for handling an error."""
    usual = frequently_executed_blocks(function.blocks[0])
    return [op for block in function.blocks if block in usual for op in block.ops]


def is_generator(function: FuncIR) -> bool:
    """It keeps its values while it is paused, and so must own them."""
    return function.name == GENERATOR_HELPER_NAME


def c_calls(function: FuncIR, *names: str) -> list[CallC]:
    return [op for op in ops_of(function) if isinstance(op, CallC) and op.function_name in names]


def used_in(function: FuncIR) -> set[Value]:
    return {source for op in ops_of(function) for source in op.sources()}


def text_of(value: Value) -> str | None:
    return value.value if isinstance(value, LoadLiteral) and isinstance(value.value, str) else None


def _values(arguments: tuple[Value | int, ...]) -> list[Value]:
    return [Integer(each, c_int_rprimitive) if isinstance(each, int) else each for each in arguments]


def c_call(name: str, result: RType, *arguments: Value | int, fails: int = ERR_NEVER, line: int = -1) -> CallC:
    """A call that borrows its arguments and owns its result."""
    return CallC(name, _values(arguments), result, steals=False, is_borrowed=False, error_kind=fails, line=line)


def redirect(call: CallC, name: str, *arguments: Value | int) -> None:
    """The new function must return, fail and own its result as the old one did."""
    call.function_name, call.args = name, _values(arguments)


def insert_before(function: FuncIR, op: Op, new: Op) -> None:
    ops = next(block.ops for block in function.blocks if op in block.ops)
    ops.insert(ops.index(op), new)


def insert_after(function: FuncIR, op: Op, new: Op) -> None:
    ops = next(block.ops for block in function.blocks if op in block.ops)
    ops.insert(ops.index(op) + 1, new)


def replace(function: FuncIR, changes: Mapping[Value, Op]) -> None:
    for block in function.blocks:
        block.ops = [changes.get(op, op) for op in block.ops]
        for op in block.ops:
            if any(source in changes for source in op.sources()):
                op.set_sources([changes.get(source, source) for source in op.sources()])


def drop_unused(function: FuncIR, harmless: Callable[[Op], bool]) -> None:
    while True:
        used = used_in(function)
        unused = {op for op in ops_of(function) if op not in used and harmless(op)}
        if not unused:
            return
        for block in function.blocks:
            block.ops = [op for op in block.ops if op not in unused]


def place_of(item: _T, known: list[_T]) -> int:
    """The number by which the C code knows this item. A new one is added."""
    if item not in known:
        known.append(item)
    return known.index(item)
