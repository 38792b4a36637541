"""Which modules are compiled. A new one in these folders is found by itself."""

import ast
from pathlib import Path

# What runs for every hand. Each module adds to the time that an install takes.
HOT = (
    "events/chain.py",
    "projections/*.py",
    "rules/*.py",
    "rules/hand/*.py",
    "rules/pot/*.py",
    "rules/session/*.py",
    "simulator/*.py",
    "simulator/players/strength.py",
    "simulator/players/styles.py",
    "simulator/session/*.py",
    "audit/hands/examiner.py",
    "audit/hands/implied_lineup.py",
    "audit/hands/record_audit.py",
    "audit/hands/recorded_session.py",
    "audit/hands/settlement.py",
    "audit/hands/transcript.py",
    "histories/source.py",
    "histories/values.py",
    "histories/phh/actions.py",
    "histories/phh/reader.py",
)
# In those folders, but seldom run.
COLD = ("__init__.py", "from_seed.py")


def compiled_modules(package: Path) -> list[Path]:
    """The hot modules whose classes are all plain. Compiling would break a Struct, a model or an error."""
    hot = [path for pattern in HOT for path in sorted(package.glob(pattern)) if path.name not in COLD]
    classes = {path: _classes_in(path) for path in hot}
    while True:
        plain = {each.name for defined in classes.values() for each in defined} | {"Protocol", "NamedTuple"}
        kept = {path: defined for path, defined in classes.items() if all(_is_plain(each, plain) for each in defined)}
        if len(kept) == len(classes):
            return list(kept)
        classes = kept


def _classes_in(path: Path) -> list[ast.ClassDef]:
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ClassDef)]


def _is_plain(defined: ast.ClassDef, plain: set[str]) -> bool:
    return not defined.keywords and all(ast.unparse(base) in plain for base in defined.bases)
