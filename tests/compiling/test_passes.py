"""Compiles `sample.py` with every pass, and asks it and its interpreted twin the same things."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, missing

SAMPLE = Path(__file__).with_name("sample.py")
# The line of a function that is not busy.
SELDOM = SAMPLE.read_text("utf-8").splitlines().index("def copies() -> object:") + 1
BUILD = """
import sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from setuptools import setup
from compiling.translate import extensions_for

busy = {("compiled.sample", line): 100 for line in range(400) if line - int(sys.argv[2]) not in (-1, 0)}
extensions = extensions_for([Path("compiled/sample.py"), Path("compiled/refused.py")], busy, "compiled.engine")
setup(packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--inplace"])
"""
ASK = """
import gc, sys, weakref
from types import SimpleNamespace
from compiled import refused, sample
from sample_structs import *

class Late(Raise, frozen=True):
    more: int = 0

class Collected(Move, frozen=True, gc=True):
    pass

class Member:
    pass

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
    show(sample.moved, value)
for way in range(4):
    show(sample.build_by_name, way)
show(lambda: [repr(Collected(1)), repr(Late(1, 2)), sample.is_a_move(Collected(2))])
held = sys.getrefcount(Move)
for _ in range(100):
    list(sample.built_late())
print(sys.getrefcount(Move) - held in range(40), list(sample.built_late()))
things = (None, 1, True, 1.0, 1030, int("1030"), -1030, 2**80, "ab", "".join("ab"), "ac", float("nan"), (1,))
for first in things:
    for second in things:
        show(sample.compare, first, second, 1 if first else None)
        show(sample.distinct, (first, 7, second))
        show(sample.in_order, [first, 7, second, -2])
        show(sample.place_of, (first, second, 7), 1030 if first else 7)
        show(sample.search, [first, second, 1], 1, "ab")
for texts in (("ab", "".join("ab")), ("".join("ab"), "ac"), ("ab", "ac"), ("", "a")):
    show(sample.same_text, *texts)
for items in ([], [[]], "aba", range(30), (9, 3, 7, 3, 1)):
    show(sample.distinct, items)
    show(sample.in_order, items)
    show(sample.paired_strictly, items, [1, 2, 3, 4, 5])
    for size in (0, 1, 6, 12, 13, 70):
        for place in (0, 1, -1, 12, 2**70):
            show(sample.reshaped, list(range(1000, 1000 + size)), items, place)
for first in (250, -5, 2**30 - 10, 2**62 - 10):
    show(sample.amounts, first)
show(sample.nested, 200_000)
member = Member()
show(sample.in_a_circle, member)
show(sample.in_a_circle, member)
member = weakref.ref(member)
gc.collect()
print(member(), len([list(each) for each in gc.get_objects() if type(each) is tuple]) > 0)  # None is half made.
sample.amounts(7)
empty = [each for each in gc.get_objects() if type(each) is list and not each]
made = sample.amounts(7)
print(any(empty))  # No spare was among them.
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
    checked = {**os.environ, "PYTHONMALLOC": "debug"}  # Freed memory is spoiled, and a write past an end is fatal.
    command = [sys.executable, "-c", script, ROOT, str(SELDOM)]
    done = subprocess.run(command, cwd=folder, env=checked, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_every_pass_applies_and_none_changes_an_answer(tmp_path):
    pytest.importorskip("mypyc")
    if sys.platform != "win32" and not shutil.which("cc"):
        missing("a C compiler")
    (tmp_path / "compiled").mkdir()
    (tmp_path / "compiled" / "__init__.py").touch()
    (tmp_path / "compiled" / "refused.py").write_text("def outer() -> None:\n    class Inner: ...\n", "utf-8")
    shutil.copy(SAMPLE, tmp_path / "compiled")
    shutil.copy(Path(__file__).with_name("sample_structs.py"), tmp_path)
    *expected, interpreted = _run(ASK, tmp_path)
    _run(BUILD, tmp_path)
    *answers, still_interpreted = _run(ASK, tmp_path)
    assert (interpreted, still_interpreted) == ("True", "False")
    assert answers == expected

    code = next((tmp_path / "build").rglob("__native_*.c")).read_text("utf-8")
    called = """
        Struct_Passes Struct_Read Struct_New Struct_NewByName Struct_Replace Constant_Global Call_0 Spare_Drop
        Spare_DropAny Tuple_Of Recall_Item Recall_Contains Text_IsLiteral Text_Equal Any_Add Any_Compare Number_Add
        Number_Subtract Number_Box Number_InList Number_InTupleLoop Number_InStruct Tuple_New Tuple_Slice
        Tuple_FromList Tuple_JoinSlices List_New List_Append List_Extend List_From List_Copy List_Slice List_Get
        List_Set List_Delete Sequence_Contains Sequence_HasNumber Sequence_PlaceOfNumber Sequence_CountDistinct
        Sequence_Sorted Sequence_Concat Sequence_Extend Sequence_Repeat Sequence_Zip
    """
    assert [name for name in called.split() if f"{name}(" not in code] == []
    assert code.count("/* ('strict',) */") == 1  # `strict=False` is gone.
    fold = code[code.index("PyObject *CPyDef_fold(") : code.index("PyObject *CPyPy_fold(")]
    assert fold.count("Struct_Passes(") == 1  # `apply` is skipped where it is idle, and `count` never is.
    assert "PyObject *CPyDef_copies(" in next((tmp_path / "build").rglob("seldom.c")).read_text("utf-8")
