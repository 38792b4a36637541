"""Changes to mypy's checked tree, each of which leads mypyc to write better code for the same meaning."""

from mypy.nodes import (
    ARG_NAMED,
    CallExpr,
    ClassDef,
    ConditionalExpr,
    Expression,
    FuncDef,
    IntExpr,
    MypyFile,
    NameExpr,
    RefExpr,
    StrExpr,
    TupleExpr,
    Var,
)
from mypy.server.subexpr import get_subexpressions
from mypy.types import Instance, LiteralType, NoneType, TupleType, Type, UnionType, get_proper_type

Types = dict[Expression, Type]

_DATA = {f"builtins.{name}" for name in ("bool", "int", "float", "str", "bytes", "tuple", "list", "set", "dict")}


def apply(trees: list[MypyFile], types: Types) -> None:
    for tree in trees:
        for statement in tree.defs:
            if isinstance(statement, ClassDef):
                _mark(statement)
        for expression in get_subexpressions(tree):
            _drop_default_strictness(expression)
            _box_each_branch(expression, types)


def _name(fullname: str) -> NameExpr:
    name = NameExpr(fullname.rpartition(".")[2])
    name.fullname = fullname
    return name


def _mark(defined: ClassDef) -> None:
    """With `mypyc_attr`, as if the source had."""
    info = defined.info
    if info.is_protocol or info.is_named_tuple or defined.decorators:
        return
    marks: dict[str, Expression] = {}
    start = info.get_method("__init__")
    if isinstance(start, FuncDef) and any(kind.is_required() for kind in start.arg_kinds[1:]):
        marks["serializable"] = _name("builtins.True")  # Or `copy` and `pickle` would call it with no arguments.
    fields = [symbol.node for symbol in info.names.values() if isinstance(symbol.node, Var)]
    if len(info.mro) == 2 and all(_is_data(field.type) for field in fields):
        marks |= {"acyclic": _name("builtins.True"), "free_list_len": IntExpr(1)}  # The collector need not know it.
    marker = _name("mypy_extensions.mypyc_attr")
    defined.decorators.append(CallExpr(marker, list(marks.values()), [ARG_NAMED] * len(marks), list(marks)))


def _is_data(kind: Type | None) -> bool:
    """Whether a value of this type cannot lead back to what holds it."""
    match get_proper_type(kind):
        case NoneType() | LiteralType():
            return True
        case UnionType(items=parts) | TupleType(items=parts):
            return all(map(_is_data, parts))
        case Instance(type=info, args=parts):
            return info.fullname in _DATA and all(map(_is_data, parts))
    return False


def _drop_default_strictness(call: Expression) -> None:
    """mypyc makes a plain loop of `zip(a, b)`, but not of `zip(a, b, strict=False)`."""
    if not (isinstance(call, CallExpr) and _refers_to(call.callee, "builtins.zip")):
        return
    if call.arg_names[-1:] == ["strict"] and _refers_to(call.args[-1], "builtins.False"):
        del call.args[-1], call.arg_kinds[-1], call.arg_names[-1]


def _box_each_branch(choice: Expression, types: Types) -> None:
    """In `("a", "b") if x else ("c", "d")`, each tuple can then be made once, as a constant."""
    if not isinstance(choice, ConditionalExpr) or not (_lists_words(choice.if_expr) and _lists_words(choice.else_expr)):
        return
    if isinstance(kind := get_proper_type(types.get(choice.if_expr)), TupleType):
        types[choice] = kind.partial_fallback


def _lists_words(expression: Expression) -> bool:
    return isinstance(expression, TupleExpr) and all(isinstance(item, StrExpr) for item in expression.items)


def _refers_to(expression: Expression, fullname: str) -> bool:
    return isinstance(expression, RefExpr) and expression.fullname == fullname
