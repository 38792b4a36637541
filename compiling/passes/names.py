"""What a global name stands for. mypyc would look up a class or a module by name each time that it is used."""

from mypy.nodes import Decorator, FuncBase, MypyFile, SymbolNode, TypeInfo, Var
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import NAMESPACE_MODULE, CallC, LoadStatic, Value

from compiling.passes.ir import c_calls, is_generator, redirect, text_of

_LOOKUPS = {"CPyDict_GetItem": "Constant_Global", "CPyObject_GetAttr": "Constant_Attribute"}


class Names:
    def __init__(self, modules: dict[str, MypyFile]) -> None:
        self.modules = modules
        self._constants = 0

    def meaning(self, value: Value) -> SymbolNode | None:
        """What mypy knows this value as, if it is a module or a name in one."""
        if isinstance(value, LoadStatic) and value.namespace == NAMESPACE_MODULE:
            return self.modules.get(value.identifier)
        if not isinstance(value, CallC) or value.function_name not in _LOOKUPS:
            return None
        source, name = value.args
        is_global = isinstance(source, LoadStatic) and source.identifier == "globals"
        owner = self.modules.get(getattr(source, "module_name", "")) if is_global else self.meaning(source)
        symbol = owner.names.get(text_of(name) or "") if isinstance(owner, MypyFile) else None
        return None if symbol is None else symbol.node

    def is_called(self, call: CallC, fullname: str) -> bool:
        callee = self.meaning(call.args[0])
        return callee is not None and callee.fullname == fullname

    def look_up_once(self, function: FuncIR) -> None:
        """For classes, modules, functions and constants."""
        if is_generator(function):
            return
        for call in [call for call in c_calls(function, *_LOOKUPS) if _is_constant(self.meaning(call))]:
            redirect(call, _LOOKUPS[call.function_name], *call.args, self._constants)
            call.is_borrowed = True
            self._constants += 1

    def tables(self) -> str:
        return f"#define CONSTANTS {self._constants + 1}\n"


def _is_constant(named: SymbolNode | None) -> bool:
    if isinstance(named, Var):
        return named.is_final or (named.name.startswith("_") and named.name.isupper())
    return isinstance(named, TypeInfo | MypyFile | FuncBase | Decorator)
