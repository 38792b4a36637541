"""Compiles `sample.py` with every pass, and asks it and its interpreted twin the same things."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, missing

BUILD = """
import sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from setuptools import setup
from compiling.translate import extensions_for

busy = {("compiled.sample", line): 100 for line in range(200)}
extensions = extensions_for([Path("compiled/sample.py"), Path("compiled/refused.py")], busy, "compiled.engine")
setup(packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--inplace"])
"""
ASK = """
from types import SimpleNamespace
from compiled import refused, sample
from sample_structs import *

class Late(Raise, frozen=True):
    more: int = 0

def show(function, *arguments):
    for _ in range(2):  # The second time, from whatever was remembered.
        try:
            print(function.__name__, function(*arguments))
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            print(function.__name__, type(error).__name__)

values = [Move(1), Raise(2, 2**62), Raise(2, 2**62), Late(3, 1030), Other(), Listed(), Checked(14)]
show(sample.fold, values)
show(sample.copies)
for value in [*values, None, 5, Move, SimpleNamespace(seat=4)]:
    show(sample.is_a_move, value)
    show(sample.seat_of, value)
for number in (0, 6, 1030, -1018, 2**80):
    show(sample.build, number)
    for items in ((), (6, 1030, "ab"), (False, 6.0, -1018), (2**80, "a" + str(number)), (None, "b")):
        show(sample.search, items, number, "ab")
for flag in (False, True):
    show(sample.build_wrongly, flag)
    show(sample.moves, flag)
for pair in ((1, 2), (2**62, 2**62), (2**80, -(2**80)), (True, True), ((), (1,)), ((1,), (2,)), ("a", "b"), ((), [1])):
    show(sample.add, *pair)
for times in (-1, 0, 1, 12, 13, 100):
    for items in ([], [5], [5, 6]):
        show(sample.repeat, items, times)
for chips in ((), (0, -1, True, 2**30, -(2**30), 2**62, 2**80)):
    show(sample.total, chips)
for first in (1, 0, -2, 99):
    show(sample.forget, first)
for place in (0, 1, 2, 3, 9, -1, -2, 2**70):
    show(sample.cut, (4, 5, 6), place)
show(sample.kept_lists)
show(sample.pairs, (1, 2, 3), ["a", "b"])
for name in ("small", "big", "".join("big"), "none"):
    show(sample.size, name)
for rule in (None, lambda counter, seat: -seat, divmod):
    for seat in (1, -1, 11, -12, 2**70):
        show(sample.ask, rule, seat)
print(refused.outer(), refused.__file__)  # mypyc cannot compile it, and the build goes on.
print(sample.__file__.endswith(".py"))
"""


def _run(script, folder):
    done = subprocess.run([sys.executable, "-c", script, ROOT], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_every_pass_applies_and_none_changes_an_answer(tmp_path):
    pytest.importorskip("mypyc")
    if sys.platform != "win32" and not shutil.which("cc"):
        missing("a C compiler")
    (tmp_path / "compiled").mkdir()
    (tmp_path / "compiled" / "__init__.py").touch()
    (tmp_path / "compiled" / "refused.py").write_text("def outer() -> None:\n    class Inner: ...\n", "utf-8")
    shutil.copy(Path(__file__).with_name("sample.py"), tmp_path / "compiled")
    shutil.copy(Path(__file__).with_name("sample_structs.py"), tmp_path)
    *expected, interpreted = _run(ASK, tmp_path)
    _run(BUILD, tmp_path)
    *answers, still_interpreted = _run(ASK, tmp_path)
    assert (interpreted, still_interpreted) == ("True", "False")
    assert answers == expected

    code = next((tmp_path / "build").rglob("__native*.c")).read_text("utf-8")
    called = """
        Struct_Passes Struct_Read Struct_New Constant_Global Tuple_HasNumber Tuple_Extend Sequence_Contains
        Sequence_Index Sequence_Repeat Number_Add Number_Subtract Number_Box Number_InList Number_InTupleLoop
        Number_InStruct List_New List_Append List_Spare Recall_Item Recall_Contains Call_0 Struct_Spare
        Structs_Delete Tuple_JoinSlices Text_IsLiteral
    """
    assert [name for name in called.split() if f"{name}(" not in code] == []
    assert "'strict'" not in code
    fold = code[code.index("PyObject *CPyDef_fold(") : code.index("PyObject *CPyPy_fold(")]
    assert fold.count("Struct_Passes(") == 1  # `apply` is skipped where it is idle, and `count` never is.
