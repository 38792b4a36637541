"""Small deliberate faults in the functions of a source file."""

import ast
from copy import deepcopy
from typing import NamedTuple

_SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Mutant(NamedTuple):
    function: str  # Its qualified name.
    lines: range  # Of the statement that changed.
    change: str
    definition: ast.FunctionDef


def mutants_of(source):
    for top in ast.parse(source).body:
        for definition in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(definition, ast.FunctionDef) and definition.name != "__repr__":
                name = definition.name if definition is top else f"{top.name}.{definition.name}"
                yield from _in_function(name, definition)


def _in_function(name, definition):
    for place, (node, statement) in enumerate(_nodes(definition)):
        for changed in _changes(node):
            copy = deepcopy(definition)
            _Swap(list(_nodes(copy))[place][0], changed).visit(copy)
            before, after = (ast.unparse(each).splitlines()[0] for each in (node, changed))
            if isinstance(node, ast.Constant | ast.Name):
                before = f"{before} (column {node.col_offset - statement.col_offset} of {_head(statement)})"
            last = statement.body[0].lineno - 1 if hasattr(statement, "body") else statement.end_lineno
            lines = range(statement.lineno, max(last, statement.lineno) + 1)
            yield Mutant(name, lines, f"{before} => {after}", ast.fix_missing_locations(copy))


def _head(statement):
    return ast.unparse(statement).splitlines()[0][:50]


def _nodes(node, statement=None):
    """Each node of a function's body with its statement, leaving out annotations."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list") or (field == "args" and statement is None):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                within = child if isinstance(child, ast.stmt) else statement
                yield child, within
                yield from _nodes(child, within)


def _changes(node):
    if isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            changed = deepcopy(node)
            changed.ops[place] = _SWAPS[type(operator)]()
            yield changed
    elif isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign) and type(node.op) in _SWAPS:
        changed = deepcopy(node)
        changed.op = _SWAPS[type(node.op)]()
        yield changed
    elif isinstance(node, ast.UnaryOp):
        yield deepcopy(node.operand)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield ast.Name(_OPPOSITES[node.id], ast.Load())
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        yield ast.Pass()


class _Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self._old, self._new = old, new

    def visit(self, node):
        return self._new if node is self._old else self.generic_visit(node)
