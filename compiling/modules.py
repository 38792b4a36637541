"""Which modules are compiled. A new one in the engine is found by itself."""

import ast
from collections.abc import Collection
from pathlib import Path

# Compiled if the training keeps any of its functions busy. Each module adds to the time that an install takes.
IF_BUSY = (
    "events/chain.py",
    "rules/**/*.py",
    "simulator/**/*.py",
    "audit/**/*.py",
    "histories/source.py",
    "histories/values.py",
    "histories/phh/actions.py",
    "histories/phh/fields.py",
    "histories/phh/reader.py",
)
ALWAYS = "projections/**/[a-z]*.py"  # Each is a field of `Table`, which would otherwise hold an unknown object.


def compiled_modules(package: Path, busy: Collection[str]) -> list[Path]:
    """Of those, the ones whose classes are all plain. Compiling would break a Struct, a model or an error."""
    wanted = sorted(package.glob(ALWAYS))
    for pattern in IF_BUSY:
        wanted += [path for path in sorted(package.glob(pattern)) if module_name(path, package) in busy]
    classes = {path: _classes_in(path) for path in wanted}
    while True:
        plain = {each.name for defined in classes.values() for each in defined} | {"Protocol", "NamedTuple"}
        kept = {path: defined for path, defined in classes.items() if all(_is_plain(each, plain) for each in defined)}
        if len(kept) == len(classes):
            return list(kept)
        classes = kept


def module_name(path: Path, package: Path) -> str:
    return ".".join(("tallador", *path.relative_to(package).with_suffix("").parts))


def _classes_in(path: Path) -> list[ast.ClassDef]:
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ClassDef)]


def _is_plain(defined: ast.ClassDef, plain: set[str]) -> bool:
    return not defined.keywords and all(ast.unparse(base) in plain for base in defined.bases)
