import runpy
import sys
from pathlib import Path

from support import ROOT
from tallador.projections.state import State

compiled_modules = runpy.run_path(str(ROOT / "compiling" / "modules.py"))["compiled_modules"]


def test_a_new_module_is_compiled_unless_one_of_its_classes_would_break(tmp_path):
    sources = {
        "plain": "class Seats: ...",
        "heir": "class Table(Seats): ...",
        "struct": "class Entry(Struct): ...",
        "heir_of_a_struct": "class Line(Entry): ...",
        "error": "class Refused(Exception): ...",
    }
    (tmp_path / "projections").mkdir()
    for name, source in sources.items():
        (tmp_path / "projections" / f"{name}.py").write_text(source, "utf-8")
    assert [path.stem for path in compiled_modules(tmp_path, ())] == ["heir", "plain"]


def test_a_new_rule_is_compiled_once_the_training_keeps_it_busy(tmp_path):
    (tmp_path / "rules" / "new").mkdir(parents=True)
    for name in ("often", "seldom"):
        (tmp_path / "rules" / "new" / f"{name}.py").touch()
    assert [path.stem for path in compiled_modules(tmp_path, {"tallador.rules.new.often"})] == ["often"]


def test_every_projection_in_the_fold_is_compiled():
    """One that shares its module with a Struct would be interpreted, and would slow every event."""
    state = State()
    kinds = {type(getattr(state, name)) for name in dir(state) if hasattr(getattr(state, name), "apply")}
    modules = {Path(sys.modules[kind.__module__].__file__).name.partition(".")[0] for kind in kinds}
    compiled = {path.stem for path in compiled_modules(ROOT, ()) if path.is_relative_to(ROOT / "projections")}
    assert len(modules) >= 8
    assert modules - compiled == set()
